//! The file formats: maps, tables of data, and saves.

mod data;
mod graph_map;
mod history;
mod image;
mod json;
mod map;
mod map_reader;
mod markup;
mod moving_ai;
mod relief;
mod save;
mod svg;
mod table;
mod text_map;
mod text_relief;
mod tiled;
mod toml_data;
mod wesnoth;

pub use data::read_data;
pub(crate) use history::Opening;
pub use history::{Played, Report};
pub(crate) use image::{image_size, raster_type};
pub use map::{MapFile, MapFiles, MapFormat, MapObject, Mark, Unexplained};
pub use map_reader::read_map;
pub(crate) use map_reader::{check_map_name, is_tiled, map_references};
pub(crate) use markup::markup_text;
pub(crate) use save::{ChosenMod, LARGEST_SAVE, Lineup, SaveRecord, SaveWriter, SavedFile, looks_like_save, read_save};
pub(crate) use svg::{Layout, draw_map};
pub(crate) use table::SECTION_ROW;
pub use table::read_table;
pub(crate) use text_map::read_text_map;
pub(crate) use tiled::is_class_file;
pub use toml_data::read_toml;

pub use relief::{MapEdge, MapRelief, read_elevation};
