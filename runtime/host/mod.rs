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
pub use reload::Reload;
pub(crate) use reload::changed_files;
pub use replay::{Difference, Replay, Rerun};
pub(crate) use saves::saves_folder;
pub use saves::{SaveInfo, saves};
pub(crate) use start::fresh_seed;
pub(crate) use start::title;
pub use start::{Player, Start};
#[cfg(feature = "app")]
pub(crate) use watch::Watch;

#[doc(inline)]
pub use crate::formats::{Played, Report};
