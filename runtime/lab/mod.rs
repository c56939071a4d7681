//! A modder's tools: simulations, mods' own tests, the checks that any mod gets, a debugger, and a new mod's files.
//!
//! ```
//! use turnwright::host::{Player, Start};
//! use turnwright::lab::Simulation;
//! use turnwright::mods::{Pack, Selection};
//!
//! let pack = Pack::gather(&Selection::of("tic_tac_toe"))?;
//! let players = ["mcts:200", "random"].map(|name| Player::Agent(name.into())).into();
//! let start = Start { players, ..Start::default() };
//! let summary = Simulation { pack, start, games: 10, jobs: 2, max_rounds: None }.run(|_| {})?;
//! assert!(summary.wins[0] > summary.wins[1]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod authoring;
mod check;
mod debug;
mod inspect;
mod report;
mod shards;
mod simulate;
mod train;
pub(crate) mod workshop;

pub use authoring::Api;
pub(crate) use authoring::{Scaffold, Template, mod_id};
pub use check::{Conformance, Coverage, DEEPEST_PERFT, TestResult, TestRun, decide_blindly, lint, perft, playthrough};
pub use debug::serve_debugger;
pub(crate) use inspect::Profile;
pub use inspect::{
    CandidateWhy, CommandWhy, DecisionWhy, FunctionRun, Heat, HookRun, Location, ModifierSource, ModifierWhy, Past,
    Probe, StatWhy, Variable, Writing,
};
pub(crate) use report::Spreadsheet;
pub(crate) use shards::{Shard, ShardWriter};
pub(crate) use simulate::{Collector, Comparison, Design, Entry, Outline, Results, Shards, Study, Sweep};
pub use simulate::{Rate, Simulation, Standing, Summary};

pub(crate) use train::{Subject, Trained, Training};
