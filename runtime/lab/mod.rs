//! Learning about a ruleset by running it: simulations, mods' own tests, and checks that any mod gets.

mod api;
mod conformance;
mod lint;
mod mod_tests;
mod perft;
mod probe;
mod profile;
mod scaffold;
mod simulate;
mod trace;

pub use api::Api;
pub use conformance::{Conformance, playthrough};
pub use lint::lint;
pub use mod_tests::{Coverage, TestResult, TestRun};
pub use perft::{DEEPEST_PERFT, perft};
pub use probe::Probe;
pub use profile::{HookTime, Profile};
pub use scaffold::{Scaffold, Template};
pub use simulate::{Simulation, Summary};
