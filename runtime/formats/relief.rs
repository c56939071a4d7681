//! What a map file says of elevations, edges and owners, before any ruleset has said what its edges are.

use crate::board::{Cell, MAX_ELEVATION};
use crate::rules::{Content, Fault, Node, Span};

/// What a file says outright. Tiled's objects and a graph's positions say more in their properties.
#[derive(Debug, Default)]
pub struct MapRelief {
    /// The elevation of each slot; empty if the file gives none.
    pub elevations: Vec<i16>,
    /// The edges.
    pub edges: Vec<MapEdge>,
    /// Cells, each with the number of its owner.
    pub owners: Vec<(Cell, Node)>,
}

/// Edges of one kind.
#[derive(Debug)]
pub struct MapEdge {
    /// The name of their kind.
    pub kind: Node,
    /// The cells that each lies between.
    pub ends: Vec<[Cell; 2]>,
    /// Whether each counts only from its first cell to its second.
    pub one_way: bool,
}

/// Reads an elevation.
///
/// # Errors
/// If it is no whole number, or is too great.
pub fn read_elevation(node: &Node) -> Result<i16, Fault> {
    node.within(-MAX_ELEVATION, MAX_ELEVATION)
}

/// A word of a file, as what it looks like.
pub(super) fn word_at(word: &str, span: &Span) -> Node {
    Node { content: Content::of_word(word), span: span.clone() }
}
