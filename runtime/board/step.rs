//! The one step rule. Reach, paths, distance maps and the move itself all ask it.

use super::{Board, Cell, Ground, Offset, Presence, TerrainId, Topology};

/// What one kind of terrain means to one movement class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Points to enter; 0 where it cannot be entered.
    pub cost: u8,
    /// Whether a move may end there. A flier crosses some terrain that it cannot land on.
    pub can_stop: bool,
}

impl Entry {
    /// Terrain that cannot be entered.
    pub const IMPASSABLE: Self = Self { cost: 0, can_stop: false };

    /// Ordinary terrain that costs this much, which must be at least 1.
    pub const fn costing(cost: u8) -> Self {
        Self { cost, can_stop: true }
    }
}

/// A movement class's [`Entry`] for each kind of terrain.
#[derive(Clone, Debug)]
pub struct Costs {
    entries: Vec<Entry>,
    cheapest: u32,
    dearest: u32,
}

impl Costs {
    /// Takes one entry for each [`TerrainId`].
    pub fn new(entries: Vec<Entry>) -> Self {
        let costs = || entries.iter().map(|entry| u32::from(entry.cost)).filter(|&cost| cost > 0);
        Self { cheapest: costs().min().unwrap_or(1), dearest: costs().max().unwrap_or(1), entries }
    }

    /// What this terrain means to the class.
    #[inline]
    pub fn entry(&self, terrain: TerrainId) -> Entry {
        self.entries[usize::from(terrain.0)]
    }
}

/// How direction counts on [`Topology::Square8`]. Other topologies ignore it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Diagonals {
    /// Multiplies the cost of a step across an edge. At least 1.
    pub straight: u8,
    /// Multiplies the cost of a step across a corner. From `straight` to twice that.
    pub diagonal: u8,
    /// Whether a diagonal step may pass beside impassable terrain.
    pub cut_corners: bool,
}

impl Default for Diagonals {
    fn default() -> Self {
        Self { straight: 1, diagonal: 1, cut_corners: false }
    }
}

/// Everything about a piece that decides where it can go. Sides are bits of [`Presence`].
#[derive(Clone, Copy, Debug)]
pub struct Mover<'a> {
    /// What terrain costs it.
    pub costs: &'a Costs,
    /// The cells that it holds besides the one that it is said to stand on.
    pub footprint: &'a [Offset],
    /// Where it stands now, so that it is not in its own way.
    pub origin: Option<Cell>,
    /// Sides whose cells it cannot enter.
    pub blocked_by: u16,
    /// Sides on whose cells it cannot end a move.
    pub crowded_by: u16,
    /// Sides whose zone of control ends its move.
    pub halted_by: u16,
}

impl<'a> Mover<'a> {
    /// A mover of one cell that takes no notice of pieces.
    pub fn alone(costs: &'a Costs) -> Self {
        Self { costs, footprint: &[], origin: None, blocked_by: 0, crowded_by: 0, halted_by: 0 }
    }
}

/// One mover on one board.
#[derive(Clone, Copy, Debug)]
pub struct StepRule<'a> {
    pub(super) board: &'a Board,
    ground: &'a Ground,
    mover: Mover<'a>,
    diagonals: Diagonals,
    /// Whether there is no footprint and no diagonal. The rule is compiled a second time for that case.
    is_plain: bool,
}

impl<'a> StepRule<'a> {
    /// The rule for this mover, as the ground is now.
    #[inline]
    pub fn new(board: &'a Board, ground: &'a Ground, diagonals: Diagonals, mover: Mover<'a>) -> Self {
        let diagonals = if board.topology() == Topology::Square8 { diagonals } else { Diagonals::default() };
        Self {
            board,
            ground,
            mover,
            diagonals,
            is_plain: mover.footprint.is_empty() && board.topology() != Topology::Square8,
        }
    }

    /// Visits each neighbour with the cost of stepping to it, which is 0 where the mover cannot.
    #[inline(always)]
    pub(crate) fn for_each_step(&self, from: Cell, visit: impl FnMut(Cell, u32)) {
        if self.is_plain { self.steps::<true>(from, visit) } else { self.steps::<false>(from, visit) }
    }

    /// The same for steps from each neighbour to `to`. A goal that the mover cannot enter counts as
    /// the cheapest terrain, so that it can still be approached.
    #[inline(always)]
    pub(super) fn for_each_step_back(&self, to: Cell, mut visit: impl FnMut(Cell, u32)) {
        let entering = self.cost_to_enter::<false>(to).max(self.cheapest_step());
        self.board.for_each_neighbour(
            to,
            #[inline(always)]
            |direction, from| {
                visit(from, entering * self.weight::<false>(to, direction) * self.cost_to_enter::<false>(from).min(1));
            },
        );
    }

    #[inline(always)]
    fn steps<const PLAIN: bool>(&self, from: Cell, mut visit: impl FnMut(Cell, u32)) {
        self.board.for_each_neighbour(
            from,
            #[inline(always)]
            |direction, to| {
                visit(to, self.cost_to_enter::<PLAIN>(to) * self.weight::<PLAIN>(from, direction));
            },
        );
    }

    /// Where a step costs the same from every side, what it costs to enter a cell; 0 if the mover cannot.
    #[inline(always)]
    pub(super) fn uniform_cost(&self) -> Option<impl Fn(Cell) -> u32> {
        self.is_plain.then_some(
            #[inline(always)]
            |cell| self.cost_to_enter::<true>(cell),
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

    /// Whether the mover can stand on this cell.
    #[inline(always)]
    pub fn can_stop(&self, cell: Cell) -> bool {
        let free = |part| self.entry(part).can_stop && !self.meets::<false>(part, self.mover.crowded_by);
        free(cell) && self.mover.footprint.iter().all(|&offset| self.board.shifted(cell, offset).is_some_and(free))
    }

    /// Whether entering this cell ends the move, because it is in a zone of control.
    #[inline(always)]
    pub fn halts(&self, cell: Cell) -> bool {
        self.mover.halted_by != 0
            && (self.is_controlled(cell)
                || (!self.mover.footprint.is_empty() && self.parts(cell).any(|part| self.is_controlled(part))))
    }

    #[inline(always)]
    fn is_controlled(&self, cell: Cell) -> bool {
        // `CONTROLS` is the highest bit, so only it and a side together come to more than it.
        let (wanted, mut most) = (Presence::CONTROLS | self.mover.halted_by, 0);
        self.board.sweep_neighbours(cell, |next| most = most.max(self.ground.presence(next).0 & wanted));
        most > Presence::CONTROLS
    }

    /// A cost that no way between two cells can beat.
    #[inline]
    pub(super) fn estimate(&self, from: Cell, to: Cell) -> u32 {
        let steps = if self.board.topology() == Topology::Square8 {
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
        self.mover.costs.dearest * u32::from(self.diagonals.diagonal)
    }

    /// The dearest terrain under the footprint, or 0 if any part of it cannot go there.
    #[inline(always)]
    fn cost_to_enter<const PLAIN: bool>(&self, cell: Cell) -> u32 {
        let cost =
            |part| u32::from(!self.meets::<PLAIN>(part, self.mover.blocked_by)) * u32::from(self.entry(part).cost);
        let mut dearest = cost(cell);
        for &offset in if PLAIN { &[] } else { self.mover.footprint } {
            let part = self.board.shifted(cell, offset).map_or(0, cost);
            dearest = if part == 0 || dearest == 0 { 0 } else { dearest.max(part) };
        }
        dearest
    }

    /// What a step in this direction multiplies the cost by, or 0 where a corner forbids it.
    #[inline(always)]
    fn weight<const PLAIN: bool>(&self, from: Cell, direction: usize) -> u32 {
        if PLAIN {
            return 1;
        }
        if direction < 4 || self.board.topology() != Topology::Square8 {
            return u32::from(self.diagonals.straight);
        }
        let open = |side| self.board.toward(from, side).is_some_and(|cell| self.entry(cell).cost > 0);
        let allowed = self.diagonals.cut_corners || (open(direction - 4) && open((direction - 3) % 4));
        if allowed { u32::from(self.diagonals.diagonal) } else { 0 }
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
        self.mover.footprint.iter().filter_map(move |&offset| self.board.shifted(cell, offset))
    }
}
