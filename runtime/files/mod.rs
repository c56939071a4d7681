//! Folders, zips and embedded content as one kind of tree, and the one place where bytes become text.

mod archive;
mod bundled;
mod folder;
mod home;
mod kinds;
mod media_folders;
mod names;
mod remark;
mod text;
mod together;
mod tree;
mod write;

pub use archive::zip;
pub(crate) use archive::zip_files;
pub use bundled::Bundled;
pub(crate) use bundled::checkout;
pub(crate) use home::home;
pub(crate) use kinds::{extension, file_name, is_site_folder, media_extensions, media_type, site_folder};
pub(crate) use media_folders::{MediaFolder, media_name};
pub(crate) use names::{composed, decomposed, is_device, is_plain_name};
pub(crate) use remark::Remark;
pub use text::read_text;
pub(crate) use text::{decode, encode_like, read_bytes};
pub(crate) use together::{undo_unfinished, write_together};
pub use tree::Tree;
pub(crate) use tree::{MOST_BYTES, MOST_FILES};
pub(crate) use write::{unwritable, write_atomically};

/// Whether this is the player of an exported site. Its files are in memory, and it has one thread.
pub(crate) const IN_BROWSER: bool = cfg!(target_os = "emscripten");
