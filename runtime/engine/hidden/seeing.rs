//! Who sees what.

use smallvec::SmallVec;

use super::audit::Audit;
use crate::board::{Cell, CellSet};
use crate::engine::event::{Mention, Seen};
use crate::engine::{Actor, Holder, Match, PileRef, Place};
use crate::rules::{Fault, PieceId, Seat, Seats, Value, Visibility, builtin};

/// A cell that a piece looks from, how far it sees, and who learns of it.
type Eye = (Cell, u32, Seats);

/// The eyes of some seats in cell order, and the farthest that any sees.
struct Eyes(SmallVec<[Eye; 16]>, u32);

impl Match {
    /// Whether seats see only what their pieces see.
    pub fn has_fog(&self) -> bool {
        self.fog
    }

    /// Whether any seat can fail to see anything.
    #[inline]
    pub fn has_secrets(&self) -> bool {
        self.fog || self.rules.uses.secrets
    }

    /// The seats that see something now.
    ///
    /// # Errors
    /// If a modifier's script fails.
    pub fn seers(&mut self, holder: Holder) -> Result<Seats, Fault> {
        self.seers_through(holder, None)
    }

    /// Whether a seat sees each of some things. In fog that is much quicker than asking one by one.
    pub(in crate::engine) fn sees_each(&mut self, seat: Seat, holders: &[Holder]) -> Result<Vec<bool>, Fault> {
        let eyes = self.fog.then(|| self.eyes(self.team(Some(seat)))).transpose()?;
        holders.iter().map(|&holder| Ok(self.seers_through(holder, eyes.as_ref())?.contains(seat))).collect()
    }

    /// Given `eyes`, the answer is right only for their seats.
    fn seers_through(&mut self, holder: Holder, eyes: Option<&Eyes>) -> Result<Seats, Fault> {
        match holder {
            _ if !self.has_secrets() => Ok(Seats::ALL),
            Holder::Seat(_) | Holder::Match => Ok(Seats::ALL),
            Holder::Cell(cell) => self.seers_of_cells(&[cell], Seats::NONE, eyes),
            Holder::Piece(id) => {
                let piece = self.piece(id);
                let sure = piece.shown | self.team(piece.owner);
                let seers = match piece.place {
                    Place::Pile(pile) => return Ok(piece.shown | self.seers_of_pile(pile)),
                    _ if self.is_hiding(id) => sure,
                    Place::Nowhere if self.fog && piece.owner.is_some() => sure,
                    Place::Nowhere => Seats::ALL,
                    Place::Carried(carrier) => self.seers_through(Holder::Piece(carrier), eyes)?,
                    Place::Cell(_) => self.seers_of_cells(&self.state.cells_of(&piece), sure, eyes)?,
                };
                Ok(piece.shown | (seers & !self.state.hidden_from(id)))
            }
        }
    }

    /// Whether a status hides a piece.
    pub(super) fn is_hiding(&self, id: PieceId) -> bool {
        self.rules.uses.hiding
            && self.applying(Holder::Piece(id)).iter().any(|&status| self.rules.statuses[status].hides)
    }

    /// The seats that see which pieces a pile holds.
    #[inline]
    pub(super) fn seers_of_pile(&self, pile: PileRef) -> Seats {
        self.allowed(self.rules.piles[pile.pile].visible, pile.seat)
    }

    fn seers_of_cells(&mut self, cells: &[Cell], mut seers: Seats, eyes: Option<&Eyes>) -> Result<Seats, Fault> {
        if !self.fog {
            return Ok(Seats::ALL);
        }
        let Some(Eyes(eyes, farthest)) = eyes else {
            let others = self.eyes(!seers)?;
            return self.seers_of_cells(cells, seers, Some(&others));
        };
        let (board, sight) = (self.board(), self.sight());
        // A step changes the row by one at most, so only the eyes in some rows need be asked.
        let span = (u64::from(*farthest) + 1) * u64::from(board.width());
        for &cell in cells {
            let first = eyes.partition_point(|eye| u64::from(eye.0.0) + span < u64::from(cell.0));
            for &(eye, range, team) in
                eyes[first..].iter().take_while(|eye| u64::from(eye.0.0) <= u64::from(cell.0) + span)
            {
                if seers & team != team && board.distance(eye, cell) <= range && sight.clear(eye, cell) {
                    seers = seers | team;
                }
            }
        }
        Ok(seers)
    }

    fn eyes(&mut self, of: Seats) -> Result<Eyes, Fault> {
        let (mut eyes, mut farthest) = (SmallVec::<[Eye; 16]>::new(), 0);
        for index in 0..self.pieces().len() {
            let id = self.pieces()[index];
            let piece = self.piece(id);
            if piece.cell().is_some() && piece.owner.is_some_and(|owner| of.contains(owner)) {
                let (range, team) =
                    (Audit::suspended(self, |game| game.count(id, builtin::SIGHT))?, self.team(piece.owner));
                eyes.extend(self.state.cells_of(&piece).into_iter().map(|cell| (cell, range, team)));
                farthest = farthest.max(range);
            }
        }
        eyes.sort_unstable_by_key(|eye| eye.0);
        Ok(Eyes(eyes, farthest))
    }

    /// The cells that a seat's team sees, in order; none where there is no fog.
    pub(in crate::engine) fn cells_in_sight(&mut self, seat: Seat) -> Result<Option<Vec<Cell>>, Fault> {
        if !self.fog {
            return Ok(None);
        }
        let mut seen = CellSet::default();
        seen.reset(self.board().slots());
        for (eye, range, _) in self.eyes(self.team(Some(seat)))?.0 {
            self.sight().add_seen(eye, (0, range), &mut seen);
        }
        let mut cells = seen.cells().to_vec();
        cells.sort_unstable();
        Ok(Some(cells))
    }

    /// The seats that a visibility lets in, for something with this owner.
    pub(in crate::engine) fn allowed(&self, visibility: Visibility, owner: Option<Seat>) -> Seats {
        match visibility {
            Visibility::All => Seats::ALL,
            Visibility::Team => self.team(owner),
            Visibility::Owner => owner.into_iter().collect(),
            Visibility::None => Seats::NONE,
        }
    }

    pub(in crate::engine) fn owner_of(&self, holder: Holder) -> Option<Seat> {
        match holder {
            // A piece that is gone is not saved, so nothing may depend on whose it was.
            Holder::Piece(id) => Some(self.piece(id)).filter(|piece| piece.life != crate::engine::Life::Gone)?.owner,
            Holder::Seat(seat) => Some(seat),
            Holder::Cell(_) | Holder::Match => None,
        }
    }

    /// On a seat's fork, whether it knows of a piece. Only piles and guesses hold any that it does not.
    pub(in crate::engine) fn is_known(&self, seat: Seat, id: PieceId) -> bool {
        let piece = self.piece(id);
        piece.alive()
            && !self.state.hidden_from(id).contains(seat)
            && match piece.place {
                Place::Pile(pile) => (piece.shown | self.seers_of_pile(pile)).contains(seat),
                Place::Carried(carrier) => piece.shown.contains(seat) || self.is_known(seat, carrier),
                Place::Cell(_) | Place::Nowhere => true,
            }
    }

    /// The seats that see something happen. On a fork nobody reads that, so it is not worked out.
    #[inline]
    pub(in crate::engine) fn witnesses(&mut self, holder: Holder) -> Result<Seats, Fault> {
        if self.forks > 0 || !self.has_secrets() { Ok(Seats::ALL) } else { self.seers(holder) }
    }

    #[inline]
    pub(in crate::engine) fn witnesses_of_value(&mut self, value: &Value) -> Result<Seats, Fault> {
        if self.forks > 0 || !self.has_secrets() { Ok(Seats::ALL) } else { self.seers_of_value(value) }
    }

    /// The seats that see every piece and cell in a value.
    pub(in crate::engine) fn seers_of_value(&mut self, value: &Value) -> Result<Seats, Fault> {
        match value {
            Value::Piece(id) => self.seers(Holder::Piece(*id)),
            Value::Cell(cell) => self.seers(Holder::Cell(*cell)),
            Value::List(items) => {
                items.iter().try_fold(Seats::ALL, |seats, item| Ok(seats & self.seers_of_value(item)?))
            }
            Value::Map(entries) => entries.iter().try_fold(Seats::ALL, |seats, (key, value)| {
                Ok(seats & self.seers_of_value(key)? & self.seers_of_value(value)?)
            }),
            _ => Ok(Seats::ALL),
        }
    }

    #[inline]
    pub(in crate::engine) fn mention(&mut self, id: PieceId) -> Result<Mention, Fault> {
        Ok(Seen((id, self.piece(id).kind), self.witnesses(Holder::Piece(id))?))
    }

    #[inline]
    pub(in crate::engine) fn mention_any(&mut self, id: Option<PieceId>) -> Result<Option<Mention>, Fault> {
        id.map(|id| self.mention(id)).transpose()
    }

    #[inline]
    pub(in crate::engine) fn mention_actor(&mut self, actor: Actor) -> Result<Option<Mention>, Fault> {
        self.mention_any(if let Actor::Piece(id) = actor { Some(id) } else { None })
    }
}
