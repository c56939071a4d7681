//! The workshop's tools, with no server in them: editing a mod's numbers and maps, keeping a test, and reviewing the result.
//!
//! Each edit is made in memory, loaded, and only then written, by [`own_mod::OwnMod::write`]. None of them
//! touches a match: its watcher sees the files change.

mod balance;
mod edit;
mod keep_test;
mod map_reading;
mod map_writing;
mod numbers;
mod own_mod;
mod review;
mod set_number;
mod sketch;
mod target;

pub use balance::{Balance, balance};
pub use keep_test::{KeptTest, Recording, keep_test};
pub use map_reading::{MapSheet, read_map_sheet};
pub use map_writing::{MapEdit, write_map};
pub use numbers::{NumberChange, Numbers};
pub use own_mod::{OwnMod, make_mod};
pub use review::{TestOutcome, run_tests, subjects};
pub use set_number::{NumberEdit, set_number};
