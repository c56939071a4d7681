//! Straight lines and line of sight.
//!
//! A line runs between the centres of two cells. Where it passes exactly between two others it can
//! lean either way, and sight is clear if either leaning is. A leaning is a fixed direction on the
//! board, not left or right of the viewer, which is what makes sight symmetric.
//!
//! The line runs one level above the ground at both ends, and ground that is higher than it blocks it.

use super::{Board, Cell, CellSet, Ground, Offset, Topology};

/// Line of sight on one board.
#[derive(Clone, Copy, Debug)]
pub struct Sight<'a> {
    /// The board.
    pub board: &'a Board,
    /// Its terrain.
    pub ground: &'a Ground,
    /// For each kind of terrain, whether it blocks sight; empty if no cell does.
    pub opaque: &'a [bool],
}

impl Sight<'_> {
    /// Whether nothing opaque and no higher ground lies between two cells. The cells themselves do not count, so a wall
    /// can be seen. On a graph, any shortest way will do, and unlinked cells see each other.
    #[inline]
    pub fn clear(&self, a: Cell, b: Cell) -> bool {
        if self.is_open() {
            return true;
        }
        if self.board.topology() == Topology::Graph {
            return self.clear_on_graph(a, b);
        }
        let line = Line::new(self.board, a, b);
        let open = |lean| (1..line.steps).all(|step| line.cell(step, lean).is_none_or(|cell| !self.blocks(cell)));
        let passes = |lean| open(lean) && (!self.has_relief() || self.clears_relief(&line, [a, b], lean));
        passes(1) || passes(-1)
    }

    /// Whether every cell sees every other.
    #[inline]
    pub(super) fn is_open(&self) -> bool {
        self.opaque.is_empty() && !self.has_relief()
    }

    /// Whether any two cells see each other that are at most so far apart.
    #[inline]
    pub(crate) fn is_open_within(&self, distance: u32) -> bool {
        self.is_open() || (distance <= 1 && !self.ground.relief.has_opaque_edges())
    }

    #[inline]
    fn has_relief(&self) -> bool {
        !self.ground.relief.is_level() || self.ground.relief.has_opaque_edges()
    }

    fn clears_relief(&self, line: &Line, ends: [Cell; 2], lean: i64) -> bool {
        let mut last = Some(ends[0]);
        (1..=line.steps).all(|step| {
            // A line that leans off the board would slip round the end of a wall.
            let cell = line.cell(step, lean).or_else(|| line.cell(step, -lean));
            let is_walled = std::mem::replace(&mut last, cell).zip(cell).is_some_and(|(a, b)| self.is_walled(a, b));
            !is_walled && !cell.is_some_and(|cell| self.rises_above(cell, ends, step, line.steps))
        })
    }

    /// Whether a cell that is `step` of `steps` along the line between two others is higher than it.
    #[inline]
    fn rises_above(&self, cell: Cell, [a, b]: [Cell; 2], step: i32, steps: i32) -> bool {
        let height = |cell| i32::from(self.ground.relief.elevation(cell));
        height(cell) * steps > (height(a) + 1) * (steps - step) + (height(b) + 1) * step
    }

    /// Whether edges block the sight between two cells that touch. Across a corner, either side will do.
    fn is_walled(&self, a: Cell, b: Cell) -> bool {
        let wall = |a, b| self.ground.relief.edge(a, b).is_some_and(|edge| edge.blocks_sight);
        let is_shut = |side: &Option<Cell>| side.is_some_and(|side| wall(a, side) || wall(side, b));
        self.ground.relief.has_opaque_edges()
            && (wall(a, b) || self.board.sides_of_diagonal(a, b).is_some_and(|sides| sides.iter().all(is_shut)))
    }

    /// Adds to `seen` the cells that can be seen from `eye` at a distance from `min` to `max`.
    pub(crate) fn add_seen(&self, eye: Cell, (min, max): (u32, u32), seen: &mut CellSet) {
        let is_open = self.is_open_within(max);
        self.board.for_each_within(
            eye,
            min,
            max,
            #[inline(always)]
            |cell| {
                if !seen.contains(cell) && (is_open || self.clear(eye, cell)) {
                    seen.insert(cell);
                }
            },
        );
    }

    #[inline]
    pub(super) fn blocks(&self, cell: Cell) -> bool {
        self.opaque.get(usize::from(self.ground.terrain(cell).0)) == Some(&true)
    }

    fn clear_on_graph(&self, a: Cell, b: Cell) -> bool {
        let graph = &self.board.graph;
        if !graph.connected(a, b) {
            return true;
        }
        let (mut front, steps) = (vec![a], graph.distance(a, b) as i32);
        for step in 1..=steps {
            let is_open = |&cell: &Cell| {
                graph.distance(cell, b) as i32 == steps - step
                    && (cell == b || !(self.blocks(cell) || self.rises_above(cell, [a, b], step, steps)))
            };
            let onward = |&cell: &Cell| {
                graph.links[cell.index()].iter().copied().filter(move |&next| !self.is_walled(cell, next))
            };
            front = front.iter().flat_map(onward).filter(is_open).collect();
            front.sort_unstable();
            front.dedup();
        }
        !front.is_empty()
    }
}

impl Board {
    /// The cells of the straight line from `from` through `through`, without `from`, to the edge of
    /// the board or the first absent cell. On a graph it follows links that lead straight away.
    pub fn ray(&self, from: Cell, through: Cell) -> impl Iterator<Item = Cell> + '_ {
        let line = Line::new(self, from, through);
        let (mut step, mut last) = (0, from);
        std::iter::from_fn(move || {
            step += 1;
            last = match self.topology() {
                _ if from == through => return None,
                Topology::Graph => *self.graph.links[last.index()].iter().find(|&&next| {
                    self.distance(from, next) == step as u32
                        && (self.graph.between(from, next, through) || self.graph.between(from, through, next))
                })?,
                _ => line.cell(step, 1)?,
            };
            Some(last)
        })
    }
}

struct Line<'a> {
    board: &'a Board,
    origin: Offset,
    span: Offset,
    steps: i32,
}

impl<'a> Line<'a> {
    #[inline]
    fn new(board: &'a Board, from: Cell, to: Cell) -> Self {
        let span = board.offset(from, to);
        let metric = if board.topology().is_hex() { board.topology() } else { Topology::Square8 };
        Self { board, origin: board.axial(from), span, steps: metric.length(span) as i32 }
    }

    /// The cell at `step / steps` of the way. Coordinates are scaled so that the lean is smaller
    /// than any true difference, and decides exact ties only.
    #[inline]
    fn cell(&self, step: i32, lean: i64) -> Option<Cell> {
        let scale = 16 * i64::from(self.steps);
        let q = 16 * i64::from(self.span.0) * i64::from(step) + lean;
        let r = 16 * i64::from(self.span.1) * i64::from(step) + 2 * lean;
        let round = |scaled: i64| (scaled + scale / 2).div_euclid(scale);
        let (mut near_q, mut near_r) = (round(q), round(r));
        if self.board.topology().is_hex() {
            let near_s = round(-q - r);
            let [off_q, off_r, off_s] =
                [(near_q, q), (near_r, r), (near_s, -q - r)].map(|(near, exact)| (near * scale - exact).abs());
            if off_q > off_r && off_q > off_s {
                near_q = -near_r - near_s;
            } else if off_r > off_s {
                near_r = -near_q - near_s;
            }
        }
        self.board.at_axial((self.origin.0 + near_q as i32, self.origin.1 + near_r as i32))
    }
}
