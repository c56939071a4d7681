//! From files to a ruleset: finding mods, ordering them, running them, patching and checking.

mod columns;
mod compile;
mod custom_map;
mod drafts;
mod findings;
mod ids;
mod install;
mod keys;
mod library;
mod load;
mod manifest;
mod map_files;
mod order;
mod origins;
mod pack;
mod patch;
mod removed;
mod replaced;
mod sort;
mod store;
mod syntax;
mod test_case;
mod unread;

pub use custom_map::CustomMap;
pub use install::{install, pack, remove};
pub use load::Loaded;
pub(crate) use load::TestFile;
pub use manifest::{Manifest, Mod, Need};
pub(crate) use origins::{Origins, Setting, data_files};
pub use pack::{MapChoice, Pack, Selection};
pub(crate) use removed::had_no_rules;
pub(crate) use replaced::Replaced;
pub use store::find;
pub(crate) use store::find_by_id;
pub(crate) use store::{Available, available, read_files};
pub(crate) use test_case::TestCase;
