//! A modder's tools: simulations, mods' own tests, the checks that any mod gets, and the files of a new mod.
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

mod api;
mod census;
mod charts;
mod claims;
mod conformance;
mod findings;
mod interpose;
mod lint;
mod mod_tests;
mod perft;
mod playthrough;
mod probe;
mod profile;
mod rate;
mod report;
mod results;
mod scaffold;
mod shards;
mod simulate;
mod spreadsheet;
mod study;
mod summary;
mod sweep;
mod tables;
mod trace;
mod twins;

pub use api::Api;
pub(crate) use census::{Census, Tally};
pub use conformance::Conformance;
pub use lint::lint;
pub use mod_tests::{Coverage, TestResult, TestRun};
pub use perft::{DEEPEST_PERFT, perft};
pub use playthrough::playthrough;
pub(crate) use probe::Probe;
pub(crate) use profile::Profile;
pub use rate::Rate;
pub(crate) use results::{Collector, Results};
pub(crate) use scaffold::{Scaffold, Template};
pub(crate) use shards::{ShardWriter, Shards};
pub(crate) use simulate::Finished;
pub use simulate::Simulation;
pub(crate) use spreadsheet::Spreadsheet;
pub(crate) use study::{Comparison, Design, Entry, Outline, Shard, Study};
pub use summary::{Standing, Summary};
pub(crate) use sweep::Sweep;
pub use twins::decide_blindly;
