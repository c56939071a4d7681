//! The one step rule. Reach, paths, distance maps and the move itself all ask it.
//!
//! This is its outside, and the bounds that searches need. What it says of one cell or one step is in `stepping`.

use super::crossing::Crossing;
use super::stepping::{ANY, SMALL, Stepping};
use super::{Board, Cell, Diagonals, Ground, Hindrance, Mover, Topology};

/// One mover on one board.
#[derive(Clone, Copy, Debug)]
pub struct StepRule<'a> {
    pub(super) board: &'a Board,
    pub(super) ground: &'a Ground,
    pub(super) mover: Mover<'a>,
    pub(super) diagonals: Diagonals,
    /// Whether the mover holds one cell and boards nothing.
    pub(super) is_small: bool,
    pub(super) has_diagonals: bool,
    /// Whether any edge or elevation could hinder the mover.
    pub(super) has_relief: bool,
}

impl<'a> StepRule<'a> {
    /// The rule for this mover, as the ground is now.
    #[inline]
    pub fn new(board: &'a Board, ground: &'a Ground, diagonals: Diagonals, mover: Mover<'a>) -> Self {
        let has_diagonals = board.topology() == Topology::Square8;
        let diagonals = if has_diagonals { diagonals } else { Diagonals::default() };
        let minds_elevation = !ground.relief.is_level() && mover.climb.min(mover.drop) < u32::MAX;
        let has_relief = minds_elevation || ground.relief.has_edges();
        let is_small = mover.footprint.is_empty() && mover.berths.is_empty();
        Self { board, ground, mover, diagonals, is_small, has_diagonals, has_relief }
    }

    /// Visits each neighbour and each end of a link with the cost of stepping to it, which is 0 where the mover cannot.
    #[inline(always)]
    pub(super) fn for_each_step(&self, from: Cell, visit: impl FnMut(Cell, u32)) {
        if self.is_small && self.is_uniform() {
            Stepping::<SMALL>(self).for_each_step(from, visit);
        } else {
            Stepping::<ANY>(self).for_each_step(from, visit);
        }
    }

    /// The cost of one step, if the mover can take it.
    pub fn step_cost(&self, from: Cell, to: Cell) -> Option<u32> {
        let mut found = None;
        self.for_each_step(from, |next, cost| found = found.or((next == to && cost > 0).then_some(cost)));
        found
    }

    /// The cost of one step.
    ///
    /// # Errors
    /// Why the mover cannot take it.
    pub fn try_step(&self, from: Cell, to: Cell) -> Result<u32, Hindrance> {
        self.step_cost(from, to).ok_or_else(|| match self.ground.relief.edge(from, to) {
            _ if self.board.distance(from, to) == 1 => {
                self.crossing().toll(from, to).err().unwrap_or(Hindrance::Blocked)
            }
            Some(link) if link.counts_from(from) && self.mover.costs.toll(link).is_some() => Hindrance::Blocked,
            Some(link) if link.counts_from(from) => Hindrance::Edge(link.kind),
            _ => Hindrance::Apart,
        })
    }

    /// Whether the mover can stand on this cell, or board a carrier there.
    #[inline]
    pub fn can_stop(&self, cell: Cell) -> bool {
        Stepping::<ANY>(self).can_stop(cell)
    }

    /// Whether entering this cell ends the move: it is in a zone of control, or only a carrier lets the mover in.
    #[inline(always)]
    pub fn halts(&self, cell: Cell) -> bool {
        Stepping::<ANY>(self).halts(cell)
    }

    #[inline(always)]
    pub(super) fn crossing(&self) -> Crossing<'_> {
        let (board, relief, cut_corners) = (self.board, &self.ground.relief, self.diagonals.cut_corners);
        Crossing { board, relief, mover: &self.mover, cut_corners }
    }

    /// Whether the way back from any cell costs about what the way there does.
    pub(super) fn is_two_way(&self) -> bool {
        !self.has_relief
    }

    /// Whether a step into a cell costs the same from every side.
    #[inline]
    pub(super) fn is_uniform(&self) -> bool {
        !self.has_relief && !self.has_diagonals
    }

    /// The least that one step can cost.
    pub(super) fn cheapest_step(&self) -> u32 {
        self.mover.costs.cheapest
    }

    /// A cost that no way between two cells can beat.
    #[inline]
    pub(super) fn estimate(&self, from: Cell, to: Cell) -> u32 {
        let steps = if self.has_relief && self.ground.relief.has_links() {
            0
        } else if self.has_diagonals {
            let (dx, dy) = self.board.offset(from, to);
            let (dx, dy) = (dx.unsigned_abs(), dy.unsigned_abs());
            dx.abs_diff(dy) * u32::from(self.diagonals.straight) + dx.min(dy) * u32::from(self.diagonals.diagonal)
        } else {
            self.board.distance(from, to)
        };
        steps * self.mover.costs.cheapest
    }

    /// The most that one step can cost.
    pub(super) fn dearest_step(&self) -> u32 {
        // A diagonal step pays for an edge of its own, and for two at the corner.
        let tolls = if self.has_relief { 3 * self.mover.costs.dearest_toll } else { 0 };
        (self.mover.costs.dearest + tolls) * u32::from(self.diagonals.diagonal)
    }
}
