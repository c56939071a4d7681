//! Playing many matches to learn about a ruleset.

mod simulate;

pub use simulate::{Simulation, Summary};
