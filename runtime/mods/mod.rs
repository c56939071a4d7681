//! From files to a ruleset: finding mods, ordering them, running them, patching and checking.

mod compile;
mod custom_map;
mod drafts;
mod library;
mod load;
mod manifest;
mod map_files;
mod order;
mod origins;
mod pack;
mod patch;
mod store;

pub use custom_map::CustomMap;
pub use load::{Loaded, TestCase, TestFile};
pub use manifest::{Manifest, Mod, Need};
pub use origins::{Origins, Setting, data_files};
pub use pack::{MapChoice, Pack, Selection};
pub use store::{Available, available, find, install, pack, read_files, remove};
