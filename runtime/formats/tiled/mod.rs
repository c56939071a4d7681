//! Maps from the Tiled editor, in XML or JSON.
//!
//! The `tiled` crate (0.16) cannot serve for untrusted maps. It reads no JSON maps or tilesets, it
//! unpacks a compressed layer with no limit on its size, and its errors have no line or column.

mod borders;
mod classes;
mod element;
mod file;
mod frame;
mod images;
mod json;
mod layers;
mod map;
mod objects;
mod picture;
mod properties;
mod shape;
mod tileset;
mod xml;

pub use classes::is_class_file;
pub(super) use file::references;
pub(super) use map::read_tiled_map;
