//! A map as its file has it, before any ruleset has said what its marks mean.

use std::sync::Arc;

use super::graph_map::read_graph_map;
use super::read_text_map;
use crate::board::{Board, Topology};
use crate::rules::{Fault, Source, Span, Value};

/// A board, and the mark that the file has for each cell.
#[derive(Debug)]
pub struct MapFile {
    /// The shape.
    pub board: Board,
    /// Each distinct mark, with the first place where it stands. A mark is a terrain's letter or id.
    pub marks: Vec<(String, Span)>,
    /// An index into `marks` for each slot of the board; none where the file says nothing.
    pub cells: Vec<Option<u16>>,
    /// The tags of each cell of a graph.
    pub tags: Vec<Value>,
}

/// Reads a map in the format that its name ends in. A grid that names no topology has `topology`.
///
/// # Errors
/// The first thing that is wrong with it.
pub fn read_map(source: &Arc<Source>, topology: Topology) -> Result<MapFile, Fault> {
    match super::extension(source).as_str() {
        "json" => read_graph_map(source),
        _ => read_text_map(source, topology),
    }
}
