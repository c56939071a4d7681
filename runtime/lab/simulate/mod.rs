//! Playing many matches between agents, and summing them up.

mod finished;
mod merging;
mod rate;
mod results;
mod run;
mod statistics;
mod study;
mod summary;
mod sweep;

pub(crate) use finished::{Finished, rotation};
pub(crate) use merging::Shards;
pub use rate::Rate;
pub(crate) use results::{Collector, Results};
pub use run::Simulation;
pub(super) use run::WORKER_STACK;
pub(crate) use statistics::{Statistics, Tally};
pub(crate) use study::{Comparison, Design, Entry, Outline, Study};
pub use summary::{Standing, Summary};
pub(crate) use sweep::Sweep;
