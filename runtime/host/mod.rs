//! A session on a real machine: its saves on disk, and reloading the mods while it runs.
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
mod live;
mod loading;
mod reload;
mod replay;
mod save_folder;
mod saving;
mod summary;
mod watch;

pub(crate) use autosave::{AUTOSAVE_PREFIX, is_being_played};
pub use live::Host;
pub(crate) use live::fresh_seed;
pub(crate) use loading::{Opened, check_save};
pub use reload::Reload;
pub(crate) use reload::changed_files;
pub use replay::{Difference, Replay, Rerun};
pub(crate) use replay::{compare_events, same_event};
pub(crate) use save_folder::{SAVE_EXTENSION, SaveFile, read_saves, save_files, saves_folder};
pub use save_folder::{SaveInfo, saves};
pub(crate) use summary::forget_summary;
#[cfg(feature = "app")]
pub(crate) use watch::Watch;

#[doc(inline)]
pub use crate::formats::{Played, Report};
#[doc(inline)]
pub use crate::session::{Player, Start, Undo};
