//! A live match: who sits where, its history, undo, and reloading the mods while it runs.

mod campaign;
mod history;
mod live;
mod reload;
mod start;
mod watch;

pub use live::{Host, Undo};
pub use reload::Reload;
pub use start::{Player, Start};
pub(crate) use watch::Watch;
