//! What the step rule says of one cell or one step.
//!
//! It is written once, and compiled for each common case without the tests that the case has no need of.

use super::{Cell, Diagonals, Entry, Offset, Presence, StepRule};

/// A case is the set of things that it may have to allow for. This one has none.
pub const SMALL: u8 = 0;
/// A mover with a footprint, or that can board a carrier.
pub const LARGE: u8 = 1;
pub const DIAGONALS: u8 = 2;
pub const RELIEF: u8 = 4;
pub const ANY: u8 = LARGE | DIAGONALS | RELIEF;

/// A rule that needs nothing outside its `CASE`.
#[derive(Clone, Copy)]
pub(super) struct Stepping<'a, const CASE: u8>(pub &'a StepRule<'a>);

/// What a step depends on, apart from the cell that it enters.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub far_end: Cell,
    /// Whether no corner, edge or elevation bars it.
    pub is_open: bool,
    is_link: bool,
    /// What edges add to the cost, and what the direction then multiplies it by.
    toll: u32,
    weight: u32,
}

impl Way {
    /// The whole cost, given that of entering the cell; 0 if the step cannot be taken.
    #[inline(always)]
    fn cost(self, entering: u32) -> u32 {
        (entering + self.toll) * self.weight * u32::from(self.is_open & (entering > 0))
    }
}

impl StepRule<'_> {
    /// The least case that serves this rule.
    #[inline]
    pub(super) fn case(&self) -> u8 {
        (u8::from(!self.is_small) * LARGE)
            | (u8::from(self.has_diagonals) * DIAGONALS)
            | (u8::from(self.has_relief) * RELIEF)
    }
}

impl<'a, const CASE: u8> Stepping<'a, CASE> {
    /// Visits each neighbour and each end of a link with the cost of stepping to it, which is 0 where the mover cannot.
    #[inline(always)]
    pub fn for_each_step(self, from: Cell, mut visit: impl FnMut(Cell, u32)) {
        self.for_each_way::<true>(
            from,
            #[inline(always)]
            |way| visit(way.far_end, way.cost(self.cost_to_enter(way.far_end))),
        );
    }

    /// The same for steps from each neighbour to `to`. A goal that the mover cannot enter counts as
    /// the cheapest terrain, so that it can still be approached.
    #[inline(always)]
    pub fn for_each_step_back(self, to: Cell, mut visit: impl FnMut(Cell, u32)) {
        let entering = self.cost_to_enter(to).max(self.0.cheapest_step());
        self.for_each_way::<false>(
            to,
            #[inline(always)]
            |way| visit(way.far_end, way.cost(entering) * self.cost_to_enter(way.far_end).min(1)),
        );
    }

    /// Visits the ways that lead from a cell or, if not `OUTWARD`, to it.
    #[inline(always)]
    pub fn for_each_way<const OUTWARD: bool>(self, cell: Cell, mut visit: impl FnMut(Way)) {
        let Diagonals { straight, diagonal, cut_corners } = self.diagonals();
        let straight = Way { far_end: cell, is_open: true, is_link: false, toll: 0, weight: straight.into() };
        // A bit for each of the four sides that is open, and the first again. They come before the diagonals.
        let mut open = if cut_corners { u32::MAX } else { 0 };
        self.for_each_neighbour(
            cell,
            #[inline(always)]
            |direction, far_end| {
                let mut way = Way { far_end, ..straight };
                if self.has_diagonals() && direction < 4 {
                    open |= (u32::from(self.entry(far_end).cost > 0) * 0b1_0001) << direction;
                } else if self.has_diagonals() {
                    (way.is_open, way.weight) = (open >> (direction - 4) & 0b11 == 0b11, diagonal.into());
                }
                if self.has_relief() {
                    let (from, to) = if OUTWARD { (cell, far_end) } else { (far_end, cell) };
                    let toll = self.0.crossing().toll(from, to);
                    (way.is_open, way.toll) = (way.is_open & toll.is_ok(), toll.unwrap_or(0));
                }
                visit(way);
            },
        );
        if self.has_relief() {
            self.0
                .crossing()
                .for_each_link(cell, OUTWARD, |far_end, toll| visit(Way { far_end, is_link: true, toll, ..straight }));
        }
    }

    /// The cost of a straight step into a cell, with no toll; 0 if the mover cannot enter it.
    #[inline(always)]
    pub fn least_cost(self, cell: Cell) -> u32 {
        self.cost_to_enter(cell) * u32::from(self.diagonals().straight)
    }

    /// How much more than that a way costs; none for one to a neighbour that costs no more.
    #[inline(always)]
    pub fn surcharge(self, way: Way) -> Option<u32> {
        let extra_weight = way.weight - u32::from(self.diagonals().straight);
        if extra_weight > 0 || way.toll > 0 || way.is_link {
            Some(self.cost_to_enter(way.far_end) * extra_weight + way.toll * way.weight)
        } else {
            None
        }
    }

    #[inline(always)]
    pub fn can_stop(self, cell: Cell) -> bool {
        if self.footprint().is_empty() {
            return self.is_free(cell) || self.is_berth(cell);
        }
        let shifted = self.0.board.shifts_of(cell);
        let has_room = || {
            self.footprint().iter().all(|&offset| shifted(offset).is_some_and(|part| self.is_free(part)))
                && (!self.has_relief() || self.0.crossing().check_not_astride(cell).is_ok())
        };
        (self.is_free(cell) && has_room()) || self.is_berth(cell)
    }

    #[inline(always)]
    pub fn halts(self, cell: Cell) -> bool {
        let is_controlled = self.0.mover.halted_by != 0
            && (self.is_controlled(cell)
                || (!self.footprint().is_empty() && self.parts(cell).any(|part| self.is_controlled(part))));
        is_controlled || (self.is_berth(cell) && self.cost_of_ground(cell) == 0)
    }

    #[inline(always)]
    fn is_free(self, cell: Cell) -> bool {
        self.entry(cell).can_stop & !self.meets(cell, self.0.mover.crowded_by)
    }

    #[inline(always)]
    fn is_berth(self, cell: Cell) -> bool {
        CASE & LARGE != 0 && !self.0.mover.berths.is_empty() && self.0.mover.berths.binary_search(&cell).is_ok()
    }

    #[inline(always)]
    fn is_controlled(self, cell: Cell) -> bool {
        // `CONTROLS` is the highest bit, so only it and a side together come to more than it.
        let (wanted, mut most) = (Presence::CONTROLS | self.0.mover.halted_by, 0);
        self.0.board.sweep_neighbours(
            self.has_diagonals(),
            cell,
            #[inline(always)]
            |_, next| most = most.max(self.0.ground.presence(next).0 & wanted),
        );
        most > Presence::CONTROLS && (!self.has_relief() || self.is_controlled_in_the_open(cell, wanted))
    }

    /// A zone of control does not reach through an edge that the mover cannot cross.
    #[inline(never)]
    fn is_controlled_in_the_open(self, cell: Cell, wanted: u16) -> bool {
        let mut found = false;
        self.0.board.for_each_neighbour(cell, |_, next| {
            found |= self.0.ground.presence(next).0 & wanted > Presence::CONTROLS
                && self.0.crossing().toll_of_edges(cell, next).is_ok();
        });
        found
    }

    #[inline(always)]
    fn cost_to_enter(self, cell: Cell) -> u32 {
        if self.is_berth(cell) {
            return u32::from(self.entry(cell).cost).max(self.0.cheapest_step());
        }
        self.cost_of_ground(cell)
    }

    /// The dearest terrain under the footprint, or 0 if any part of it cannot go there.
    #[inline(always)]
    fn cost_of_ground(self, cell: Cell) -> u32 {
        let cost = |part| u32::from(!self.meets(part, self.0.mover.blocked_by)) * u32::from(self.entry(part).cost);
        let (mut cheapest, mut dearest) = (cost(cell), cost(cell));
        if !self.footprint().is_empty() {
            let shifted = self.0.board.shifts_of(cell);
            for part in self.footprint().iter().map(|&offset| shifted(offset).map_or(0, cost)) {
                (cheapest, dearest) = (cheapest.min(part), dearest.max(part));
            }
        }
        dearest * cheapest.min(1)
    }

    #[inline(always)]
    fn entry(self, cell: Cell) -> Entry {
        self.0.mover.costs.entry(self.0.ground.terrain(cell))
    }

    /// Whether a piece of one of these sides, other than the mover, stands on the cell.
    #[inline(always)]
    fn meets(self, cell: Cell, sides: u16) -> bool {
        let is_taken = (self.0.ground.presence(cell).0 & sides != 0) & (self.0.mover.origin != Some(cell));
        if self.footprint().is_empty() { is_taken } else { is_taken && !self.holds(cell) }
    }

    #[inline(never)]
    fn holds(self, cell: Cell) -> bool {
        self.0.mover.origin.is_some_and(|origin| self.parts(origin).any(|part| part == cell))
    }

    #[inline]
    fn parts(self, cell: Cell) -> impl Iterator<Item = Cell> {
        let shifted = self.0.board.shifts_of(cell);
        self.footprint().iter().filter_map(move |&offset| shifted(offset))
    }

    /// Unrolled, but for the case that allows for everything and so has much code.
    #[inline(always)]
    fn for_each_neighbour(self, cell: Cell, visit: impl FnMut(usize, Cell)) {
        if CASE == ANY {
            self.0.board.for_each_neighbour(cell, visit);
        } else {
            self.0.board.sweep_neighbours(self.has_diagonals(), cell, visit);
        }
    }

    #[inline(always)]
    fn footprint(self) -> &'a [Offset] {
        if CASE & LARGE == 0 { &[] } else { self.0.mover.footprint }
    }

    #[inline(always)]
    fn diagonals(self) -> Diagonals {
        if CASE & DIAGONALS == 0 { Diagonals::default() } else { self.0.diagonals }
    }

    #[inline(always)]
    fn has_diagonals(self) -> bool {
        CASE & DIAGONALS != 0 && (CASE != ANY || self.0.has_diagonals)
    }

    #[inline(always)]
    fn has_relief(self) -> bool {
        CASE & RELIEF != 0 && (CASE != ANY || self.0.has_relief)
    }
}
