//! A live match: who sits where, its history, undo, and reloading the mods while it runs.
//!
//! ```
//! use turnwright::host::{Host, Player, Start, Undo};
//! use turnwright::mods::Selection;
//!
//! let mut host = Host::start(Selection::of("connect_four"), Start::default(), Player::Human)?;
//! host.play("drop 3")?;
//! host.play("drop 4")?;
//! let folder = tempfile::tempdir()?;
//! host.save(&folder.path().join("match.save"))?;
//!
//! let mut loaded = Host::load(&folder.path().join("match.save"), &[])?;
//! assert_eq!(loaded.game().hash(), host.game().hash());
//! loaded.undo(1, Undo::Rewind)?;
//! assert_eq!(loaded.commands().count(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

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
