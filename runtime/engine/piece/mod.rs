//! Pieces and cells: their stats and statuses, and what can be done to them.

pub mod cargo;
pub mod cells;
pub mod damage;
pub mod facing;
pub mod movement;
pub mod paths;
pub mod placing;
pub mod queries;
pub mod readiness;
pub mod records;
pub mod stats;
pub mod statuses;
pub mod threat;
