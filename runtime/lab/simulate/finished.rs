//! What is kept of one simulated match.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::engine::Ending;

/// How one match went.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finished {
    /// Its position among the simulation's matches, from 0.
    pub index: u64,
    /// The seats that won.
    pub winners: Vec<u8>,
    /// What ended it; none if it was left unfinished.
    pub ending: Option<Ending>,
    /// Why, in the mod's words.
    pub reason: Option<Arc<str>>,
    /// How many rounds it had.
    pub rounds: u32,
    /// How many commands it had.
    pub commands: u64,
    /// The hash of its final state.
    pub hash: String,
}

/// By how many seats the players have moved on in a match.
pub fn rotation(index: u64, seats: usize, rotate: bool) -> usize {
    if rotate { (index % seats.max(1) as u64) as usize } else { 0 }
}
