//! A live match: who sits where, its history, undo, and reloading the mods while it runs.

mod autosave;
mod campaign;
mod history;
mod live;
mod loading;
mod reload;
mod rematch;
mod replay;
mod resign;
mod saves;
mod saving;
mod start;
mod watch;

pub use live::{Host, Undo};
pub use reload::{Reload, changed_files};
pub use replay::{Difference, Replay, Rerun};
pub use saves::{SaveInfo, saves, saves_folder};
pub(crate) use start::title;
pub use start::{Player, Start, fresh_seed};
#[cfg(feature = "app")]
pub(crate) use watch::Watch;
