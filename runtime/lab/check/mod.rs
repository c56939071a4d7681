//! Finding mistakes in a mod: its own tests, and the checks that any mod gets.

mod claims;
mod conformance;
mod lint;
mod mod_tests;
mod perft;
mod playthrough;
mod twins;

pub use conformance::Conformance;
pub use lint::lint;
pub use mod_tests::{Coverage, TestResult, TestRun};
pub(super) use mod_tests::{LoadedTests, test_files};
pub use perft::{DEEPEST_PERFT, perft};
pub use playthrough::playthrough;
pub use twins::decide_blindly;
