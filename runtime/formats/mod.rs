//! The file formats: maps, tables of data, and saves.

mod graph_map;
mod history;
mod json;
mod map;
mod markup;
mod moving_ai;
mod save;
mod svg;
mod table;
mod text_map;
mod tiled;
mod toml_data;
mod wesnoth;

pub(crate) use history::Opening;
pub use history::{Played, Report};
pub(crate) use map::map_references;
pub use map::{MapFile, MapFiles, MapFormat, MapObject, Mark, Unexplained, read_map};
pub(crate) use markup::markup_text;
pub(crate) use save::{ChosenMod, Lineup, SaveRecord, SaveWriter, SavedFile, looks_like_save, read_save};
pub(crate) use svg::{Layout, draw_map};
pub use table::read_table;
pub(crate) use text_map::read_text_map;
pub use toml_data::read_toml;

use std::sync::Arc;

use crate::rules::{Diagnostic, Fault, Node, Source};

/// Each value takes about a hundred times its text once it is read.
const LARGEST_DATA: usize = 4 << 20;

/// Reads a TOML or CSV file; none for a file of another kind.
pub fn read_data(source: &Arc<Source>) -> Option<Result<Node, Fault>> {
    let read = match extension(source).as_str() {
        "toml" => read_toml,
        "csv" | "tsv" => read_table,
        _ => return None,
    };
    let too_large =
        || Diagnostic::new(format!("a data file has at most {} MB", LARGEST_DATA >> 20)).at(&source.span(0..0));
    Some(if source.text.len() > LARGEST_DATA { Err(too_large()) } else { read(source) })
}

fn extension(source: &Source) -> String {
    source.name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default()
}
