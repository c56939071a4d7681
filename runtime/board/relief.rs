//! The elevation of cells, and the edges between them.

use super::{Board, Cell};

/// No cell is higher than this, or lower than its negative.
pub const MAX_ELEVATION: i16 = 1000;

/// A kind of edge: an index into tables that the caller owns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct EdgeId(pub u16);

/// What lies between two cells: a wall between neighbours, or a link between any others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    /// One end. For an edge that counts both ways, the lesser.
    pub from: Cell,
    /// The other end.
    pub to: Cell,
    /// What it is.
    pub kind: EdgeId,
    /// Whether it counts only for a step from `from` to `to`.
    pub one_way: bool,
    /// Whether it blocks sight, which it does from both sides.
    pub blocks_sight: bool,
    /// Whether its ends are not neighbours.
    pub is_link: bool,
}

impl Edge {
    /// An edge between two different cells of a board.
    pub fn new(board: &Board, [from, to]: [Cell; 2], kind: EdgeId, one_way: bool, blocks_sight: bool) -> Self {
        let is_link = board.distance(from, to) != 1;
        let [from, to] = if one_way { [from, to] } else { Self::pair(from, to) };
        Self { from, to, kind, one_way, blocks_sight: blocks_sight && !is_link, is_link }
    }

    /// Two cells with the lesser first, which is how an edge between them is filed.
    pub fn pair(a: Cell, b: Cell) -> [Cell; 2] {
        [a.min(b), a.max(b)]
    }

    /// The end that is not `end`.
    #[inline]
    pub fn other(&self, end: Cell) -> Cell {
        if end == self.from { self.to } else { self.from }
    }

    /// Whether it counts for a step that starts on this end.
    #[inline]
    pub fn counts_from(&self, end: Cell) -> bool {
        !self.one_way || end == self.from
    }
}

/// Elevations and edges. It takes no room until it has some.
///
/// ```
/// use turnwright::board::*;
///
/// let board = Board::grid(Topology::Square4, 3, 1, |_| true);
/// let mut relief = Relief::default();
/// relief.set_elevation(Cell(1), 2);
/// let ground = Ground::new(&[TerrainId(0); 3]).with_relief(relief);
/// assert!(!Sight { board: &board, ground: &ground, opaque: &[] }.clear(Cell(0), Cell(2)));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Relief {
    /// By cell. Those past the end are at 0.
    elevations: Vec<i16>,
    positions: Vec<Position>,
    /// The edges of a cell, in the order of their other ends, so that no path depends on their age.
    edges: Vec<Vec<Edge>>,
    uneven_cells: usize,
    edge_count: usize,
    link_count: usize,
    opaque_count: usize,
}

/// Where a cell's edges are.
#[derive(Clone, Copy, Debug, Default)]
struct Position {
    /// In `edges`, plus one, or 0 if it has never had an edge.
    number: u32,
    /// The [`end_bit`] of each cell that it has had an edge to. Most steps cross none, and this spares them a search.
    ends: u32,
}

#[inline(always)]
fn end_bit(from: Cell, to: Cell) -> u32 {
    1 << (to.0.wrapping_sub(from.0).wrapping_mul(0x9E37_79B9) >> 27)
}

impl Relief {
    /// How high a cell is.
    #[inline]
    pub fn elevation(&self, cell: Cell) -> i16 {
        self.elevations.get(cell.index()).copied().unwrap_or(0)
    }

    /// Changes how high a cell is, and returns how high it was.
    pub fn set_elevation(&mut self, cell: Cell, elevation: i16) -> i16 {
        let old = self.elevation(cell);
        if old != elevation {
            self.elevations.resize(self.elevations.len().max(cell.index() + 1), 0);
            self.elevations[cell.index()] = elevation;
            self.uneven_cells = self.uneven_cells + usize::from(elevation != 0) - usize::from(old != 0);
        }
        old
    }

    /// The edges that end on a cell.
    #[inline]
    pub fn edges_at(&self, cell: Cell) -> &[Edge] {
        match self.positions.get(cell.index()).map_or(0, |position| position.number) {
            0 => &[],
            number => &self.edges[number as usize - 1],
        }
    }

    /// The edge between two cells, whichever way it counts.
    #[inline(always)]
    pub fn edge(&self, a: Cell, b: Cell) -> Option<&Edge> {
        let position = *self.positions.get(a.index())?;
        if position.ends & end_bit(a, b) == 0 {
            return None;
        }
        let edges = self.edges_at(a);
        edges.binary_search_by_key(&b, |edge| edge.other(a)).ok().map(|position| &edges[position])
    }

    /// Every edge, in the order of its pair of cells.
    pub fn edges(&self) -> impl Iterator<Item = &Edge> {
        let cells = (0..self.positions.len() as u32).map(Cell);
        cells.flat_map(|cell| self.edges_at(cell).iter().filter(move |edge| edge.other(cell) > cell))
    }

    /// Puts an edge, or none, between two cells, and returns the one that was there.
    pub fn set_edge(&mut self, [a, b]: [Cell; 2], edge: Option<Edge>) -> Option<Edge> {
        self.set_end(b, a, edge);
        let old = self.set_end(a, b, edge);
        let count = |edge: Option<Edge>, has: fn(Edge) -> bool| usize::from(edge.is_some_and(has));
        let recount = |total: &mut usize, has| *total = *total + count(edge, has) - count(old, has);
        recount(&mut self.edge_count, |_| true);
        recount(&mut self.link_count, |edge| edge.is_link);
        recount(&mut self.opaque_count, |edge| edge.blocks_sight);
        old
    }

    fn set_end(&mut self, end: Cell, other: Cell, edge: Option<Edge>) -> Option<Edge> {
        self.positions.resize(self.positions.len().max(end.index() + 1), Position::default());
        let position = &mut self.positions[end.index()];
        if position.number == 0 {
            self.edges.push(Vec::new());
            position.number = self.edges.len() as u32;
        }
        position.ends |= end_bit(end, other);
        let edges = &mut self.edges[position.number as usize - 1];
        let found = edges.binary_search_by_key(&other, |edge| edge.other(end));
        let old = found.ok().map(|position| edges.remove(position));
        edge.into_iter().for_each(|edge| edges.insert(found.unwrap_or_else(|position| position), edge));
        old
    }

    /// Whether every cell is at elevation 0.
    #[inline]
    pub fn is_level(&self) -> bool {
        self.uneven_cells == 0
    }

    /// Whether there is any edge.
    #[inline]
    pub fn has_edges(&self) -> bool {
        self.edge_count > 0
    }

    /// Whether any edge is a link.
    #[inline]
    pub fn has_links(&self) -> bool {
        self.link_count > 0
    }

    /// Whether any edge blocks sight.
    #[inline]
    pub fn has_opaque_edges(&self) -> bool {
        self.opaque_count > 0
    }
}
