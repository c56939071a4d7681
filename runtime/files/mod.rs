//! Folders, zips and embedded content as one kind of tree, and the one place where bytes become text.

mod archive;
mod bundled;
mod text;
mod tree;
mod write;

pub use archive::zip;
#[cfg(feature = "app")]
pub(crate) use bundled::checkout;
pub use bundled::{Bundled, home};
pub use text::read_text;
pub(crate) use text::{decode, read_bytes};
pub use tree::Tree;
pub use write::write_atomically;
