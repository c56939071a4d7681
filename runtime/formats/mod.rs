//! The file formats: maps, tables of data, and saves.

mod data;
mod graph_map;
mod graph_map_writer;
mod history;
mod image;
mod json;
mod map;
mod map_reader;
mod markup;
mod moving_ai;
mod relief;
mod save;
mod splice;
mod svg;
mod table;
mod table_writer;
mod text_map;
mod text_map_writer;
mod text_relief;
mod tiled;
mod toml_data;
mod toml_writer;
mod wesnoth;

pub use data::read_data;
pub(crate) use graph_map_writer::write_graph_map;
pub(crate) use history::Opening;
pub use history::{Played, Report};
pub(crate) use image::{image_size, raster_type};
pub use map::{MapFile, MapFiles, MapFormat, MapObject, Symbol, Unexplained};
pub use map_reader::read_map;
pub(crate) use map_reader::{check_map_name, is_tiled, map_format, map_references};
pub(crate) use markup::markup_text;
pub(crate) use save::{
    ChosenMod, LARGEST_SAVE, Lineup, SaveRecord, SaveWriter, SavedFile, looks_like_save, parse_save, read_save,
    starts_like_save,
};
pub(crate) use svg::{Layout, draw_map};
pub(crate) use table::SECTION_ROW;
pub use table::read_table;
pub(crate) use table_writer::set_in_table;
pub(crate) use text_map::read_text_map;
pub(crate) use text_map_writer::{TextMap, write_text_map};
pub(crate) use tiled::is_class_file;
pub use toml_data::read_toml;
pub(crate) use toml_writer::{ListedTable, set_in_toml, set_list_in_toml};

pub use relief::{MapEdge, MapRelief, read_elevation};
