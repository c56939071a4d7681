//! The one step rule. Reach, paths, distance maps and the move itself all ask it.

use super::crossing::Crossing;
use super::{Board, Cell, Diagonals, Entry, Ground, Hindrance, Mover, Presence, Topology};

/// One mover on one board.
#[derive(Clone, Copy, Debug)]
pub struct StepRule<'a> {
    pub(super) board: &'a Board,
    ground: &'a Ground,
    mover: Mover<'a>,
    diagonals: Diagonals,
    /// Whether the mover holds one cell and boards nothing. The rule is compiled a second time for that case.
    is_plain: bool,
    has_diagonals: bool,
    /// Whether any edge or elevation could hinder the mover.
    has_relief: bool,
}

impl<'a> StepRule<'a> {
    /// The rule for this mover, as the ground is now.
    #[inline]
    pub fn new(board: &'a Board, ground: &'a Ground, diagonals: Diagonals, mover: Mover<'a>) -> Self {
        let has_diagonals = board.topology() == Topology::Square8;
        let diagonals = if has_diagonals { diagonals } else { Diagonals::default() };
        let minds_elevation = !ground.relief.is_level() && mover.climb.min(mover.drop) < u32::MAX;
        let has_relief = minds_elevation || ground.relief.has_edges();
        let is_plain = mover.footprint.is_empty() && mover.berths.is_empty();
        Self { board, ground, mover, diagonals, is_plain, has_diagonals, has_relief }
    }

    /// Visits each neighbour and each end of a link with the cost of stepping to it, which is 0 where the mover cannot.
    #[inline(always)]
    pub(crate) fn for_each_step(&self, from: Cell, visit: impl FnMut(Cell, u32)) {
        if self.is_plain {
            self.steps::<true>(from, visit);
        } else {
            self.steps::<false>(from, visit);
        }
    }

    /// The same for steps from each neighbour to `to`. A goal that the mover cannot enter counts as
    /// the cheapest terrain, so that it can still be approached.
    #[inline(always)]
    pub(super) fn for_each_step_back(&self, to: Cell, mut visit: impl FnMut(Cell, u32)) {
        let entering = self.cost_to_enter::<false>(to).max(self.cheapest_step());
        let can_leave = |from| self.cost_to_enter::<false>(from).min(1);
        self.for_each_weighted_neighbour(
            to,
            #[inline(always)]
            |from, weight| {
                let cost = if self.has_relief { self.with_toll(entering, from, to) } else { entering };
                visit(from, cost * weight * can_leave(from));
            },
        );
        let straight = u32::from(self.diagonals.straight);
        self.crossing()
            .for_each_link(to, false, |from, toll| visit(from, (entering + toll) * straight * can_leave(from)));
    }

    #[inline(always)]
    fn steps<const PLAIN: bool>(&self, from: Cell, mut visit: impl FnMut(Cell, u32)) {
        if !self.has_relief {
            return self.for_each_weighted_neighbour(
                from,
                #[inline(always)]
                |to, weight| visit(to, self.cost_to_enter::<PLAIN>(to) * weight),
            );
        }
        self.for_each_weighted_neighbour(
            from,
            #[inline(always)]
            |to, weight| visit(to, self.with_toll(self.cost_to_enter::<PLAIN>(to), from, to) * weight),
        );
        self.crossing().for_each_link(from, true, |to, toll| {
            let entering = self.cost_to_enter::<PLAIN>(to);
            visit(to, (entering + toll) * entering.min(1) * u32::from(self.diagonals.straight));
        });
    }

    /// The cost of entering a neighbour with what edges add to it, or 0 if anything bars the step.
    #[inline(always)]
    fn with_toll(&self, entering: u32, from: Cell, to: Cell) -> u32 {
        self.crossing().toll(from, to).map_or(0, |toll| (entering + toll) * entering.min(1))
    }

    #[inline(always)]
    fn crossing(&self) -> Crossing<'_> {
        let (board, relief, cut_corners) = (self.board, &self.ground.relief, self.diagonals.cut_corners);
        Crossing { board, relief, mover: &self.mover, cut_corners }
    }

    /// Whether the way back from any cell costs about what the way there does.
    pub(super) fn is_two_way(&self) -> bool {
        !self.has_relief
    }

    /// Where a step costs the same from every side, what it costs to enter a cell; 0 if the mover cannot.
    #[inline(always)]
    pub(super) fn uniform_cost(&self) -> Option<impl Fn(Cell) -> u32> {
        (!self.has_relief && !self.has_diagonals).then_some(
            #[inline(always)]
            |cell| if self.is_plain { self.cost_to_enter::<true>(cell) } else { self.cost_to_enter::<false>(cell) },
        )
    }

    /// The least that one step can cost.
    pub(super) fn cheapest_step(&self) -> u32 {
        self.mover.costs.cheapest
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
    #[inline(always)]
    pub fn can_stop(&self, cell: Cell) -> bool {
        if self.is_plain {
            return self.is_free::<true>(cell);
        }
        let (free, shifted) = (|part| self.is_free::<false>(part), self.board.shifts_of(cell));
        let has_room = || {
            self.mover.footprint.iter().all(|&offset| shifted(offset).is_some_and(free))
                && (self.mover.footprint.is_empty()
                    || !self.has_relief
                    || self.crossing().check_not_astride(cell).is_ok())
        };
        (free(cell) && has_room()) || self.is_berth(cell)
    }

    #[inline(always)]
    fn is_free<const PLAIN: bool>(&self, cell: Cell) -> bool {
        self.entry(cell).can_stop & !self.meets::<PLAIN>(cell, self.mover.crowded_by)
    }

    #[inline(always)]
    fn is_berth(&self, cell: Cell) -> bool {
        !self.mover.berths.is_empty() && self.mover.berths.binary_search(&cell).is_ok()
    }

    /// Whether entering this cell ends the move: it is in a zone of control, or only a carrier lets the mover in.
    #[inline(always)]
    pub fn halts(&self, cell: Cell) -> bool {
        let is_controlled = self.mover.halted_by != 0
            && (self.is_controlled(cell)
                || (!self.mover.footprint.is_empty() && self.parts(cell).any(|part| self.is_controlled(part))));
        is_controlled || (self.is_berth(cell) && self.cost_of_ground::<false>(cell) == 0)
    }

    #[inline(always)]
    fn is_controlled(&self, cell: Cell) -> bool {
        // `CONTROLS` is the highest bit, so only it and a side together come to more than it.
        let (wanted, mut most) = (Presence::CONTROLS | self.mover.halted_by, 0);
        self.board.sweep_neighbours(cell, |next| most = most.max(self.ground.presence(next).0 & wanted));
        most > Presence::CONTROLS && (!self.has_relief || self.is_controlled_in_the_open(cell, wanted))
    }

    /// A zone of control does not reach through an edge that the mover cannot cross.
    #[inline(never)]
    fn is_controlled_in_the_open(&self, cell: Cell, wanted: u16) -> bool {
        let mut found = false;
        self.board.for_each_neighbour(cell, |_, next| {
            found |= self.ground.presence(next).0 & wanted > Presence::CONTROLS
                && self.crossing().toll_of_edges(cell, next).is_ok();
        });
        found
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

    #[inline(always)]
    fn cost_to_enter<const PLAIN: bool>(&self, cell: Cell) -> u32 {
        if !PLAIN && self.is_berth(cell) {
            return u32::from(self.entry(cell).cost).max(self.cheapest_step());
        }
        self.cost_of_ground::<PLAIN>(cell)
    }

    /// The dearest terrain under the footprint, or 0 if any part of it cannot go there.
    #[inline(always)]
    fn cost_of_ground<const PLAIN: bool>(&self, cell: Cell) -> u32 {
        let cost =
            |part| u32::from(!self.meets::<PLAIN>(part, self.mover.blocked_by)) * u32::from(self.entry(part).cost);
        let (mut cheapest, mut dearest) = (cost(cell), cost(cell));
        if !PLAIN && !self.mover.footprint.is_empty() {
            let shifted = self.board.shifts_of(cell);
            for part in self.mover.footprint.iter().map(|&offset| shifted(offset).map_or(0, cost)) {
                (cheapest, dearest) = (cheapest.min(part), dearest.max(part));
            }
        }
        dearest * cheapest.min(1)
    }

    /// Visits each neighbour with what a step to it multiplies the cost by, or 0 where a corner forbids it.
    #[inline(always)]
    fn for_each_weighted_neighbour(&self, from: Cell, mut visit: impl FnMut(Cell, u32)) {
        let Diagonals { straight, diagonal, cut_corners } = self.diagonals;
        // A bit for each of the four sides that is open, and the first again. They come before the diagonals.
        let mut open = if cut_corners { u32::MAX } else { 0 };
        self.board.for_each_neighbour(
            from,
            #[inline(always)]
            |direction, to| {
                let mut weight = u32::from(straight);
                if self.has_diagonals && direction < 4 {
                    open |= (u32::from(self.entry(to).cost > 0) * 0b1_0001) << direction;
                } else if self.has_diagonals {
                    weight = u32::from(diagonal) * u32::from(open >> (direction - 4) & 0b11 == 0b11);
                }
                visit(to, weight);
            },
        );
    }

    #[inline(always)]
    fn entry(&self, cell: Cell) -> Entry {
        self.mover.costs.entry(self.ground.terrain(cell))
    }

    /// Whether a piece of one of these sides, other than the mover, stands on the cell.
    #[inline(always)]
    fn meets<const PLAIN: bool>(&self, cell: Cell, sides: u16) -> bool {
        let is_taken = (self.ground.presence(cell).0 & sides != 0) & (self.mover.origin != Some(cell));
        if PLAIN { is_taken } else { is_taken && (self.mover.footprint.is_empty() || !self.holds(cell)) }
    }

    #[inline(never)]
    fn holds(&self, cell: Cell) -> bool {
        self.mover.origin.is_some_and(|origin| self.parts(origin).any(|part| part == cell))
    }

    #[inline]
    fn parts(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let shifted = self.board.shifts_of(cell);
        self.mover.footprint.iter().filter_map(move |&offset| shifted(offset))
    }
}
