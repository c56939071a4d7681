//! The fixed shape of a board: which cells exist, their names, neighbours and distances.

use compact_str::{CompactString, ToCompactString};

use super::Topology;
use super::graph::Graph;

/// The most columns, and the most rows, of a grid.
pub const MAX_SIDE: u32 = 4096;

/// A column and a row, or a difference between two of them.
pub type Offset = (i32, i32);

/// A cell of one board. Cells are ordered by row, then column; a graph's in the order of its file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub u32);

impl Cell {
    /// The cell's position in arrays that have an element for each cell.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Which cells exist and how they are joined.
///
/// ```
/// use turnwright::board::{Board, Topology};
///
/// let board = Board::grid(Topology::HexOddR, 5, 5, |_| true);
/// let (a, b) = (board.parse("0,0").unwrap(), board.parse("2,3").unwrap());
/// assert_eq!(board.distance(a, b), 4);
/// ```
#[derive(Debug, PartialEq, Eq)]
pub struct Board {
    topology: Topology,
    width: u32,
    height: u32,
    /// Multiplying by this and shifting by `RECIPROCAL_BITS` divides a cell's index by the width.
    reciprocal: u64,
    /// For each cell: a bit for each direction that has a neighbour, then `ODD` and `PRESENT`.
    exits: Vec<u16>,
    /// What each direction adds to a cell's index, by parity.
    deltas: [[i32; 8]; 2],
    pub(super) graph: Graph,
}

/// An index has at most 24 bits and a width at most 16, so the quotient is exact.
const RECIPROCAL_BITS: u32 = 40;
const ODD: u16 = 1 << 8;
const PRESENT: u16 = 1 << 9;

impl Board {
    /// A grid of at most [`MAX_SIDE`] cells each way, with a cell wherever `present` says so.
    pub fn grid(topology: Topology, width: u32, height: u32, present: impl Fn(Cell) -> bool) -> Self {
        let mut steps = [[(0, 0); 8]; 2];
        for (parity, steps) in steps.iter_mut().enumerate() {
            let origin = (parity as i32, parity as i32);
            let (q, r) = topology.axial(origin);
            for (step, (dq, dr)) in steps.iter_mut().zip(topology.directions()) {
                let (x, y) = topology.position((q + dq, r + dr));
                *step = (x - origin.0, y - origin.1);
            }
        }
        let deltas = steps.map(|steps| steps.map(|(dx, dy)| dy * width as i32 + dx));
        let exits = (0..width * height).map(|index| if present(Cell(index)) { PRESENT } else { 0 }).collect();
        let mut board =
            Self { topology, width, height, reciprocal: reciprocal(width), exits, deltas, graph: Graph::default() };
        for cell in (0..width * height).map(Cell).filter(|&cell| present(cell)) {
            let (x, y) = board.position(cell);
            let parity = topology.parity((x, y));
            let mut exits = parity as u16 * ODD;
            for (direction, (dx, dy)) in steps[parity][..topology.directions().len()].iter().enumerate() {
                exits |= u16::from(board.cell((x + dx, y + dy)).is_some()) << direction;
            }
            board.exits[cell.index()] |= exits;
        }
        board
    }

    /// A graph of distinct names, with links that work both ways.
    pub fn graph(names: Vec<String>, links: &[(Cell, Cell)]) -> Self {
        Self {
            topology: Topology::Graph,
            width: names.len() as u32,
            height: 1,
            reciprocal: reciprocal(names.len() as u32),
            exits: vec![PRESENT; names.len()],
            deltas: Default::default(),
            graph: Graph::new(names, links),
        }
    }

    /// How the cells are joined.
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// The number of columns; for a graph, of cells.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows; 1 for a graph.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The length of an array that is indexed by cell. Absent cells count.
    pub fn slots(&self) -> usize {
        self.exits.len()
    }

    /// The cells that exist, in order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        (0..self.slots() as u32).map(Cell).filter(|&cell| self.has(cell))
    }

    /// Whether the cell exists on this board.
    #[inline]
    pub fn has(&self, cell: Cell) -> bool {
        self.exits.get(cell.index()).is_some_and(|exits| exits & PRESENT != 0)
    }

    /// The cell at a column and row, if there is one.
    #[inline]
    pub fn cell(&self, (x, y): Offset) -> Option<Cell> {
        let inside = (x as u32) < self.width && (y as u32) < self.height;
        inside.then(|| Cell(y as u32 * self.width + x as u32)).filter(|&cell| self.has(cell))
    }

    /// A cell's column and row.
    #[inline]
    pub fn position(&self, cell: Cell) -> Offset {
        let row = ((u64::from(cell.0) * self.reciprocal) >> RECIPROCAL_BITS) as u32;
        ((cell.0 - row * self.width) as i32, row as i32)
    }

    #[inline]
    pub(super) fn axial(&self, cell: Cell) -> Offset {
        self.topology.axial(self.position(cell))
    }

    #[inline]
    pub(super) fn at_axial(&self, axial: Offset) -> Option<Cell> {
        self.cell(self.topology.position(axial))
    }

    /// The axial offset that leads from one cell to another.
    #[inline]
    pub(super) fn offset(&self, from: Cell, to: Cell) -> Offset {
        let (from, to) = (self.axial(from), self.axial(to));
        (to.0 - from.0, to.1 - from.1)
    }

    /// The cell at an offset from another. On hexes the offset is axial, so a shape keeps its form
    /// wherever it stands. Graphs have no offsets.
    #[inline]
    pub fn shifted(&self, cell: Cell, offset: Offset) -> Option<Cell> {
        self.shifts_of(cell)(offset)
    }

    /// [`Board::shifted`] for many offsets from one cell.
    #[inline(always)]
    pub(crate) fn shifts_of(&self, cell: Cell) -> impl Fn(Offset) -> Option<Cell> {
        let ((q, r), topology) = (self.axial(cell), self.topology);
        #[inline(always)]
        move |(dq, dr)| {
            let axial = (q.checked_add(dq)?, r.checked_add(dr)?);
            match topology {
                Topology::Graph => None,
                Topology::Square4 | Topology::Square8 => self.cell(axial),
                _ => self.at_axial(axial),
            }
        }
    }

    /// The number of steps between two cells, whatever lies between them.
    #[inline]
    pub fn distance(&self, a: Cell, b: Cell) -> u32 {
        match self.topology {
            Topology::Graph => self.graph.distance(a, b),
            grid => grid.length(self.offset(a, b)),
        }
    }

    /// Visits a cell's neighbours in a fixed order, each with the index of its direction.
    #[inline(always)]
    pub fn for_each_neighbour(&self, cell: Cell, mut visit: impl FnMut(usize, Cell)) {
        if self.topology == Topology::Graph {
            return self.graph.links[cell.index()].iter().for_each(|&next| visit(0, next));
        }
        let exits = self.exits[cell.index()];
        let deltas = &self.deltas[usize::from(exits & ODD != 0)];
        let mut open = exits as u8;
        while open != 0 {
            let direction = open.trailing_zeros() as usize;
            visit(direction, Cell(cell.0.wrapping_add_signed(deltas[direction & 7])));
            open &= open - 1;
        }
    }

    /// The same for a `visit` of a few instructions, which is unrolled away from the edges. A caller that
    /// knows `has_diagonals` when it is compiled gets fewer copies of it.
    #[inline(always)]
    pub(super) fn sweep_neighbours(&self, has_diagonals: bool, cell: Cell, mut visit: impl FnMut(usize, Cell)) {
        let exits = self.exits[cell.index()];
        let deltas = &self.deltas[usize::from(exits & ODD != 0)];
        macro_rules! toward {
            ($($direction:literal)*) => {{ $(visit($direction, Cell(cell.0.wrapping_add_signed(deltas[$direction])));)* }};
        }
        match exits as u8 {
            0b1111 if !has_diagonals => toward!(0 1 2 3),
            0b11_1111 if !has_diagonals => toward!(0 1 2 3 4 5),
            0b1111_1111 if has_diagonals => toward!(0 1 2 3 4 5 6 7),
            _ => self.for_each_neighbour(cell, visit),
        }
    }

    /// No cell has more neighbours than this.
    #[inline(always)]
    pub(super) fn most_neighbours(&self) -> usize {
        self.graph.names.len().max(8)
    }

    /// For two squares that touch at a corner, the two beside both; none for any other pair of neighbours.
    #[inline]
    pub(super) fn sides_of_diagonal(&self, a: Cell, b: Cell) -> Option<[Option<Cell>; 2]> {
        let (a, b) = (self.position(a), self.position(b));
        let is_square = matches!(self.topology, Topology::Square4 | Topology::Square8);
        (is_square && a.0 != b.0 && a.1 != b.1).then(|| [self.cell((a.0, b.1)), self.cell((b.0, a.1))])
    }

    /// Visits, in order, the cells whose distance from `centre` is from `min` to `max`.
    #[inline]
    pub fn for_each_within(&self, centre: Cell, min: u32, max: u32, mut visit: impl FnMut(Cell)) {
        if self.topology == Topology::Graph {
            let near = |cell| self.graph.connected(centre, cell) && (min..=max).contains(&self.distance(centre, cell));
            return self.cells().filter(|&cell| near(cell)).for_each(visit);
        }
        let radius = max.min(2 * MAX_SIDE) as i32;
        let (x, y) = self.position(centre);
        let (q, r) = self.topology.axial((x, y));
        for row in (y - radius).max(0)..=(y + radius).min(self.height as i32 - 1) {
            let is_near = |column| {
                let axial = self.topology.axial((column, row));
                (min..=max).contains(&self.topology.length((axial.0 - q, axial.1 - r)))
            };
            let span = self.topology.span((x, y), row, radius);
            let (first, last) = span.unwrap_or((x - radius, x + radius));
            let hole = self.topology.span((x, y), row, min.min(2 * MAX_SIDE + 1) as i32 - 1);
            let (hole_first, hole_last) = hole.filter(|hole| hole.0 <= hole.1).unwrap_or((last + 1, last));
            for (from, to) in [(first, last.min(hole_first - 1)), (hole_last + 1, last)] {
                for column in from.max(0)..(to + 1).min(self.width as i32) {
                    let cell = Cell(row as u32 * self.width + column as u32);
                    if self.has(cell) && (span.is_some() || is_near(column)) {
                        visit(cell);
                    }
                }
            }
        }
    }

    /// No cell has more others than this at a distance from `min` to `max`.
    #[inline]
    pub(crate) fn most_within(&self, min: u32, max: u32) -> usize {
        if self.topology == Topology::Graph {
            return self.slots();
        }
        // The ring at distance r has r cells for each direction.
        let nearer_than = |distance: u32| {
            let distance = u64::from(distance.min(4 * MAX_SIDE));
            distance.min(1) + self.topology.directions().len() as u64 * (distance * distance.saturating_sub(1) / 2)
        };
        nearer_than(max.saturating_add(1)).saturating_sub(nearer_than(min.min(2 * MAX_SIDE))).min(self.slots() as u64)
            as usize
    }

    /// The length of the longest straight line of cells through `start` that all `belong`.
    #[inline]
    pub(crate) fn longest_line(&self, start: Cell, belongs: impl Fn(Cell) -> bool) -> u32 {
        let axes: &[Offset] = match self.topology {
            Topology::Graph => &[],
            Topology::Square4 | Topology::Square8 => &[(1, 0), (0, 1), (1, -1), (1, 1)],
            _ => &[(1, 0), (0, 1), (1, -1)],
        };
        let (shifted, mut longest) = (self.shifts_of(start), 1);
        for &axis in axes {
            let mut length = 1;
            for (dq, dr) in [axis, (-axis.0, -axis.1)] {
                let mut next = (dq, dr);
                while shifted(next).is_some_and(&belongs) {
                    (length, next) = (length + 1, (next.0 + dq, next.1 + dr));
                }
            }
            longest = longest.max(length);
        }
        longest
    }

    /// A cell's text form: `x,y`, or its id in a graph.
    pub fn name(&self, cell: Cell) -> String {
        self.compact_name(cell).into()
    }

    /// The same, mostly without allocating.
    pub(crate) fn compact_name(&self, cell: Cell) -> CompactString {
        if self.topology == Topology::Graph {
            return self.graph.names[cell.index()].as_str().into();
        }
        let (x, y) = self.position(cell);
        x.to_compact_string() + "," + &y.to_compact_string()
    }

    /// The cell with this text form.
    ///
    /// # Errors
    /// Says why there is no such cell.
    pub fn parse(&self, text: &str) -> Result<Cell, String> {
        if self.topology == Topology::Graph {
            return self.graph.by_name.get(text).copied().ok_or_else(|| format!("the board has no cell `{text}`"));
        }
        let position = text.split_once(',').and_then(|(x, y)| Some((x.trim().parse().ok()?, y.trim().parse().ok()?)));
        let position =
            position.ok_or_else(|| format!("`{text}` is not a cell; write its column and row, as in 3,4"))?;
        self.cell(position).ok_or_else(|| {
            format!("the board has no cell {text}; it runs from 0,0 to {},{}", self.width - 1, self.height - 1)
        })
    }
}

fn reciprocal(width: u32) -> u64 {
    (1 << RECIPROCAL_BITS) / u64::from(width.max(1)) + 1
}
