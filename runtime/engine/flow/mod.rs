//! The course of a match. After a command, `resolve` runs the `triggers` and whatever is `waiting`,
//! and `turns` goes on to the next decision or the `outcome`.

pub mod actors;
pub mod dice;
pub mod event;
pub mod memory;
pub mod outcome;
pub mod queue;
pub mod resolve;
pub mod setup;
pub mod speech;
pub mod timeline;
pub mod triggers;
pub mod turns;
pub mod waiting;
