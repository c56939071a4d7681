//! Who sees what.

use smallvec::SmallVec;

use super::event::{Mention, Seen};
use super::{Actor, Holder, Match, Place};
use crate::board::{Cell, CellSet};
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
    pub(super) fn sees_each(&mut self, seat: Seat, holders: &[Holder]) -> Result<Vec<bool>, Fault> {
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
                let hidden = self.rules.uses.hiding
                    && self.applying(holder).iter().any(|&status| self.rules.statuses[status].hides);
                match piece.place {
                    Place::Pile(pile) => Ok(piece.shown | self.allowed(self.rules.piles[pile.pile].visible, pile.seat)),
                    _ if hidden => Ok(sure),
                    Place::Nowhere if self.fog && piece.owner.is_some() => Ok(sure),
                    Place::Nowhere => Ok(Seats::ALL),
                    Place::Carried(carrier) => Ok(piece.shown | self.seers_through(Holder::Piece(carrier), eyes)?),
                    Place::Cell(_) => self.seers_of_cells(&self.state.cells_of(&piece), sure, eyes),
                }
            }
        }
    }

    fn seers_of_cells(&mut self, cells: &[Cell], mut seers: Seats, eyes: Option<&Eyes>) -> Result<Seats, Fault> {
        if !self.fog {
            return Ok(Seats::ALL);
        }
        let Some(Eyes(eyes, farthest)) = eyes else {
            let others = self.eyes(Seats(Seats::ALL.0 & !seers.0))?;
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
                let (range, team) = (self.count(id, builtin::SIGHT)?, self.team(piece.owner));
                eyes.extend(self.state.cells_of(&piece).into_iter().map(|cell| (cell, range, team)));
                farthest = farthest.max(range);
            }
        }
        eyes.sort_unstable_by_key(|eye| eye.0);
        Ok(Eyes(eyes, farthest))
    }

    /// The cells that a seat's team sees, in order; none where there is no fog.
    pub(super) fn cells_in_sight(&mut self, seat: Seat) -> Result<Option<Vec<Cell>>, Fault> {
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

    /// The pieces and cells that a seat sees, in order; none where nothing can be hidden. A command
    /// after which there is more has told the seat something.
    ///
    /// # Errors
    /// If a modifier's script fails.
    pub(crate) fn in_sight_of(&mut self, seat: Seat) -> Result<Vec<Holder>, Fault> {
        let mut seen = Vec::new();
        if self.has_secrets() {
            self.renew_budget();
            seen.extend(self.pieces().iter().map(|&id| Holder::Piece(id)));
            let mut sees = self.sees_each(seat, &seen)?.into_iter();
            seen.retain(|_| sees.next() == Some(true));
            seen.extend(self.cells_in_sight(seat)?.into_iter().flatten().map(Holder::Cell));
        }
        Ok(seen)
    }

    /// The seats that a visibility lets in, for something with this owner.
    pub(super) fn allowed(&self, visibility: Visibility, owner: Option<Seat>) -> Seats {
        match visibility {
            Visibility::All => Seats::ALL,
            Visibility::Team => self.team(owner),
            Visibility::Owner => owner.into_iter().collect(),
            Visibility::None => Seats::NONE,
        }
    }

    pub(super) fn owner_of(&self, holder: Holder) -> Option<Seat> {
        match holder {
            Holder::Piece(id) => self.piece(id).owner,
            Holder::Seat(seat) => Some(seat),
            Holder::Cell(_) | Holder::Match => None,
        }
    }

    /// On a seat's fork, whether it knows of a piece. Only piles still hold any that it does not.
    pub(super) fn is_known(&self, seat: Seat, id: PieceId) -> bool {
        let piece = self.piece(id);
        piece.alive()
            && match piece.place {
                Place::Pile(pile) => {
                    (piece.shown | self.allowed(self.rules.piles[pile.pile].visible, pile.seat)).contains(seat)
                }
                Place::Carried(carrier) => piece.shown.contains(seat) || self.is_known(seat, carrier),
                Place::Cell(_) | Place::Nowhere => true,
            }
    }

    /// The seats that see something happen. On a fork nobody reads that, so it is not worked out.
    #[inline]
    pub(super) fn witnesses(&mut self, holder: Holder) -> Result<Seats, Fault> {
        if self.forks > 0 || !self.has_secrets() { Ok(Seats::ALL) } else { self.seers(holder) }
    }

    #[inline]
    pub(super) fn witnesses_of_value(&mut self, value: &Value) -> Result<Seats, Fault> {
        if self.forks > 0 || !self.has_secrets() { Ok(Seats::ALL) } else { self.seers_of_value(value) }
    }

    /// The seats that see every piece and cell in a value.
    pub(super) fn seers_of_value(&mut self, value: &Value) -> Result<Seats, Fault> {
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
    pub(super) fn mention(&mut self, id: PieceId) -> Result<Mention, Fault> {
        Ok(Seen((id, self.piece(id).kind), self.witnesses(Holder::Piece(id))?))
    }

    #[inline]
    pub(super) fn mention_any(&mut self, id: Option<PieceId>) -> Result<Option<Mention>, Fault> {
        id.map(|id| self.mention(id)).transpose()
    }

    #[inline]
    pub(super) fn mention_actor(&mut self, actor: Actor) -> Result<Option<Mention>, Fault> {
        self.mention_any(if let Actor::Piece(id) = actor { Some(id) } else { None })
    }
}
