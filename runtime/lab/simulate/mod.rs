//! Playing many matches between agents, and summing them up.

mod finished;
mod rate;
mod results;
mod run;
mod shards;
mod statistics;
mod study;
mod summary;
mod sweep;

pub(crate) use finished::{Finished, rotation};
pub use rate::Rate;
pub(crate) use results::{Collector, Results};
pub use run::Simulation;
pub(super) use run::WORKER_STACK;
pub(crate) use shards::{ShardWriter, Shards};
pub(crate) use statistics::{Statistics, Tally};
pub(crate) use study::{Comparison, Design, Entry, Outline, Shard, Study};
pub use summary::{Standing, Summary};
pub(crate) use sweep::Sweep;
