//! Learning about a ruleset by running it: simulations, mods' own tests, and checks that any mod gets.

mod conformance;
mod lint;
mod mod_tests;
mod perft;
mod simulate;

pub use conformance::{Conformance, playthrough};
pub use lint::lint;
pub use mod_tests::{Coverage, TestResult, TestRun};
pub use perft::{DEEPEST_PERFT, perft};
pub use simulate::{Simulation, Summary};
