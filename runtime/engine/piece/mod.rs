//! Pieces: their stats and statuses, and what can be done to them.

pub mod damage;
pub mod movement;
pub mod paths;
pub mod placing;
pub mod queries;
pub mod readiness;
pub mod stats;
pub mod statuses;
