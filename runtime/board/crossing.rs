//! The part of the step rule that is about elevation and edges.

use std::hint::select_unpredictable;

use super::{Board, Cell, EdgeId, Mover, Relief, Topology};

/// Why a step cannot be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hindrance {
    /// The cells are not neighbours, and no link leads from the first to the second.
    Apart,
    /// The terrain, a corner of it, or a piece is in the way.
    Blocked,
    /// An edge of this kind is in the way.
    Edge(EdgeId),
    /// It rises by this much, which is more than the mover can climb.
    Climb(u32),
    /// It falls by this much, which is more than the mover can drop.
    Drop(u32),
}

#[derive(Clone, Copy)]
pub(super) struct Crossing<'a> {
    pub board: &'a Board,
    pub relief: &'a Relief,
    pub mover: &'a Mover<'a>,
    pub cut_corners: bool,
}

impl Crossing<'_> {
    /// What edges add to the cost of a step to a neighbour. Each cell of a footprint takes the step.
    #[inline(always)]
    pub fn toll(self, from: Cell, to: Cell) -> Result<u32, Hindrance> {
        let toll = self.toll_of_one(from, to)?;
        if self.mover.footprint.is_empty() { Ok(toll) } else { Ok(toll.max(self.toll_of_footprint(from, to)?)) }
    }

    #[inline(never)]
    fn toll_of_footprint(self, from: Cell, to: Cell) -> Result<u32, Hindrance> {
        self.check_not_astride(to)?;
        let ends = |&offset| self.board.shifted(from, offset).zip(self.board.shifted(to, offset));
        self.mover.footprint.iter().filter_map(ends).try_fold(0, |most, (a, b)| Ok(self.toll_of_one(a, b)?.max(most)))
    }

    /// Checks that no edge which the mover cannot cross runs between the cells that it would hold.
    pub fn check_not_astride(self, cell: Cell) -> Result<(), Hindrance> {
        let parts = || self.mover.footprint.iter().filter_map(|&offset| self.board.shifted(cell, offset)).chain([cell]);
        for part in parts() {
            for edge in self.relief.edges_at(part).iter().filter(|edge| !edge.is_link) {
                if parts().any(|other| other == edge.other(part)) {
                    self.toll_of_edge(part, edge.other(part))?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn toll_of_one(self, from: Cell, to: Cell) -> Result<u32, Hindrance> {
        // An edge is named before a drop, which a push may ignore.
        let toll = self.toll_of_edges(from, to)?;
        let rise = i32::from(self.relief.elevation(to)) - i32::from(self.relief.elevation(from));
        let (is_up, height) = (rise > 0, rise.unsigned_abs());
        let (most, hindrance) = select_unpredictable(
            is_up,
            (self.mover.climb, Hindrance::Climb(height)),
            (self.mover.drop, Hindrance::Drop(height)),
        );
        if height > most { Err(hindrance) } else { Ok(toll) }
    }

    /// The same without regard to elevation.
    #[inline(always)]
    pub fn toll_of_edges(self, from: Cell, to: Cell) -> Result<u32, Hindrance> {
        if self.board.topology() != Topology::Square8 {
            return self.toll_of_edge(from, to);
        }
        if self.relief.edges_at(from).is_empty() && self.relief.edges_at(to).is_empty() {
            return Ok(0);
        }
        Ok(self.toll_of_edge(from, to)? + self.toll_of_corner(from, to)?)
    }

    /// A diagonal step goes round a corner by the cheaper side, so that it slips through no wall.
    fn toll_of_corner(self, from: Cell, to: Cell) -> Result<u32, Hindrance> {
        let Some(sides) = self.board.sides_of_diagonal(from, to) else { return Ok(0) };
        let by_way_of = |side| Ok(self.toll_of_edge(from, side)? + self.toll_of_edge(side, to)?);
        match sides.map(|side| side.map_or(Ok(0), by_way_of)) {
            [Ok(one), Ok(other)] => Ok(one.min(other)),
            [Ok(toll), Err(_)] | [Err(_), Ok(toll)] if self.cut_corners => Ok(toll),
            [Err(hindrance), _] | [_, Err(hindrance)] => Err(hindrance),
        }
    }

    #[inline(always)]
    fn toll_of_edge(self, from: Cell, to: Cell) -> Result<u32, Hindrance> {
        match self.relief.edge(from, to).filter(|edge| edge.counts_from(from)) {
            Some(edge) => self.mover.costs.toll(edge).ok_or(Hindrance::Edge(edge.kind)),
            None => Ok(0),
        }
    }

    /// Visits the far end and the toll of each link that leads from a cell or, if not `outward`, to it.
    #[inline(always)]
    pub fn for_each_link(self, cell: Cell, outward: bool, mut visit: impl FnMut(Cell, u32)) {
        let edges = if self.relief.has_links() { self.relief.edges_at(cell) } else { &[] };
        for edge in edges.iter().filter(|edge| edge.is_link) {
            let other = edge.other(cell);
            let (from, to) = if outward { (cell, other) } else { (other, cell) };
            if let Some(toll) = self.mover.costs.toll(edge).filter(|_| edge.counts_from(from))
                && (self.mover.footprint.is_empty() || self.check_not_astride(to).is_ok())
            {
                visit(other, toll);
            }
        }
    }
}
