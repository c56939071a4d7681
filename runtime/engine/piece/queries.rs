//! Questions about pieces and cells.

use smallvec::SmallVec;

use crate::board::{Cell, Sight, TerrainId};
use crate::engine::{Aspect, Holder, Match, Piece, PileRef, cargo, readiness, stats};
use crate::rules::{Fault, PieceId, Seat, Seats, Value, VerbId, builtin};

/// How two sides stand to each other. Targeting, zones of control, fog and the AI all use it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// They are of one team.
    Ally,
    /// They are of different teams.
    Enemy,
    /// One of them belongs to no seat.
    Neutral,
}

impl Match {
    /// What a piece is, whose, and where.
    #[inline]
    pub fn piece(&self, id: PieceId) -> Piece {
        self.state.piece(id)
    }

    /// The living pieces, in id order.
    pub fn pieces(&self) -> &[PieceId] {
        self.state.living()
    }

    /// The pieces on a cell: the solid one first, then the others in id order.
    #[inline]
    pub fn occupants(&self, cell: Cell) -> impl Iterator<Item = PieceId> + '_ {
        self.state.occupants(cell)
    }

    /// What a piece carries, in id order.
    pub fn carried(&self, carrier: PieceId) -> &[PieceId] {
        self.state.carried(carrier)
    }

    /// The pieces of a pile, top first.
    pub fn pile(&self, pile: PileRef) -> &[PieceId] {
        self.state.pile(pile)
    }

    /// The terrain of a cell.
    pub fn terrain(&self, cell: Cell) -> TerrainId {
        self.state.ground().terrain(cell)
    }

    /// The tags that the map gives a cell.
    pub(crate) fn tags(&self, cell: Cell) -> Value {
        self.state
            .map()
            .tags
            .get(cell.index())
            .filter(|tags| **tags != Value::Nil)
            .cloned()
            .unwrap_or_else(|| Value::map([]))
    }

    /// A seat and its allies; nobody for no seat.
    #[inline]
    pub fn team(&self, seat: Option<Seat>) -> Seats {
        self.teams[seat.map_or(0, |seat| usize::from(seat.0))]
    }

    /// How two owners stand to each other.
    #[inline]
    pub fn relation(&self, a: Option<Seat>, b: Option<Seat>) -> Relation {
        match (a, b) {
            (Some(_), Some(b)) if self.team(a).contains(b) => Relation::Ally,
            (Some(_), Some(_)) => Relation::Enemy,
            _ => Relation::Neutral,
        }
    }

    /// A piece's health: 0 if it is dead or has none. A living piece keeps at least 1, even if its
    /// `max_hp` falls below its wounds.
    ///
    /// # Errors
    /// If a modifier's script fails.
    pub fn hp(&mut self, id: PieceId) -> Result<i64, Fault> {
        if !self.piece(id).alive() {
            return Ok(0);
        }
        let max = self.stat(Holder::Piece(id), builtin::MAX_HP)?;
        Ok((max - self.wounds(id)).max(1).min(max))
    }

    pub(in crate::engine) fn wounds(&self, id: PieceId) -> i64 {
        self.state.variable(Holder::Piece(id), builtin::WOUNDS).and_then(Value::as_int).unwrap_or(0).max(0)
    }

    /// The movement points that a piece has left: its current move less those spent.
    ///
    /// # Errors
    /// If a modifier's script fails.
    pub fn points(&mut self, id: PieceId) -> Result<u32, Fault> {
        if self.rules.game.one_move && self.state.activity(id).spent > 0 { Ok(0) } else { readiness::unspent(self, id) }
    }

    /// Whether a piece can still move or act this round.
    ///
    /// # Errors
    /// If a modifier's script fails.
    pub fn is_ready(&mut self, id: PieceId) -> Result<bool, Fault> {
        let is_aboard = cargo::is_passenger(self, id);
        let can_use =
            |game: &Self| game.abilities(id).iter().any(|&verb| !is_aboard || game.rules.verbs[verb].while_carried);
        Ok(self.piece(id).alive() && (self.points(id)? > 0 || (readiness::has_action(self, id)? && can_use(self))))
    }

    /// A piece's abilities: its kind's, then those that its statuses give.
    pub fn abilities(&self, id: PieceId) -> SmallVec<[VerbId; 8]> {
        let mut abilities = SmallVec::from_slice(&self.rules.kinds[self.piece(id).kind].abilities);
        if self.state.is_plain(id) {
            return abilities;
        }
        for status in stats::applying(self, Holder::Piece(id)) {
            for ability in &self.rules.statuses[status].abilities {
                if !abilities.contains(ability) {
                    abilities.push(*ability);
                }
            }
        }
        abilities
    }

    /// The cells that a piece holds; none if it is off the board.
    #[inline]
    pub fn cells_of(&self, id: PieceId) -> SmallVec<[Cell; 4]> {
        self.state.cells_of(&self.piece(id))
    }

    /// The cell of a piece that holds just one.
    #[inline]
    pub(crate) fn only_cell(&self, id: PieceId) -> Option<Cell> {
        let piece = self.piece(id);
        piece.cell().filter(|_| self.state.footprint(&piece).is_empty())
    }

    /// The distance between the nearest of two groups of cells; none if either is empty.
    #[inline]
    pub(crate) fn distance_between(&self, a: &[Cell], b: &[Cell]) -> Option<u32> {
        match (a, b) {
            (&[a], &[b]) => Some(self.board().distance(a, b)),
            _ => a.iter().flat_map(|&a| b.iter().map(move |&b| self.board().distance(a, b))).min(),
        }
    }

    /// The pieces within a distance of some cells, in id order. None if it is quicker to go through `count` pieces.
    #[inline]
    pub(crate) fn pieces_near(&self, cells: &[Cell], distance: u32, count: usize) -> Option<SmallVec<[PieceId; 32]>> {
        /// Looking at a piece costs about as much as looking at this many cells.
        const CELLS_PER_PIECE: usize = 4;
        (cells.len() * self.board().most_within(0, distance) < CELLS_PER_PIECE * count).then(|| {
            let mut near = SmallVec::new();
            for &cell in cells {
                self.board().for_each_within(cell, 0, distance, |other| {
                    self.occupants(other).for_each(|piece| near.push(piece));
                });
            }
            near.sort_unstable();
            near.dedup();
            near
        })
    }

    /// Whether any cell of one group has line of sight to any of the other.
    pub(crate) fn sight_between(&self, a: &[Cell], b: &[Cell]) -> bool {
        let sight = self.sight();
        a.iter().any(|&a| b.iter().any(|&b| sight.clear(a, b)))
    }

    /// Line of sight over the terrain as it is now.
    #[inline]
    pub fn sight(&self) -> Sight<'_> {
        Sight {
            board: self.board(),
            ground: self.state.ground(),
            opaque: if self.state.has_opaque_cells() { &self.rules.opaque } else { &[] },
        }
    }

    /// Hands over what changed since scripts last looked. Returns false if everything may have.
    #[inline]
    pub(crate) fn take_stale(&mut self, mut visit: impl FnMut(&Self, Holder, Aspect)) -> bool {
        let listed = self
            .state
            .stale()
            .inspect(|stale| stale.iter().for_each(|&(holder, aspect)| visit(self, holder, aspect)))
            .is_some();
        self.state.clear_stale();
        listed
    }

    /// Whether anything has changed since scripts last looked.
    #[inline]
    pub(crate) fn has_stale(&self) -> bool {
        self.state.stale().is_none_or(|stale| !stale.is_empty())
    }
}
