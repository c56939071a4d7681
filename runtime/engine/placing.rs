//! Making pieces, putting them somewhere, changing them and taking them out.
//!
//! An effect that cannot happen, such as placing on a full cell, does nothing and says so. It is no
//! error, because the seat that ordered it may not have been able to see what was in the way.

use super::event::Seen;
use super::hidden::{origin, tracking};
use super::state::Change;
use super::{Body, Holder, Life, Match, Piece, PileRef, Place};
use crate::board::Cell;
use crate::rules::{Diagnostic, Fault, KindId, PieceId, Seat, Seats};

const MOST_PIECES: usize = 10_000;
pub(super) const DEEPEST_CARRYING: usize = 16;

/// Where a script sends a piece.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Destination {
    Nowhere,
    Cell(Cell),
    Carrier(PieceId),
    /// At `position` from the top, or else at the bottom. Everyone sees a piece that is `face_up`.
    Pile {
        pile: PileRef,
        position: Option<usize>,
        face_up: bool,
    },
}

impl Match {
    /// Makes a piece. Returns none if there is no room for it.
    pub(crate) fn spawn(
        &mut self,
        kind: KindId,
        owner: Option<Seat>,
        destination: Destination,
    ) -> Result<Option<PieceId>, Fault> {
        let series = PieceId::series_of(owner);
        let serial = self.state.counters().made[series];
        let secret_id = origin::secret_id(self, destination);
        let id = secret_id.unwrap_or(PieceId::new(series, serial as usize));
        if self.pieces().len() >= MOST_PIECES || id.serial() >= PieceId::PER_SERIES {
            let limit =
                format!("a match has at most {MOST_PIECES} pieces at once, and a seat {} in all", PieceId::PER_SERIES);
            return Err(Diagnostic::new(limit));
        }

        let fresh = Piece { kind, owner, life: Life::Alive, ..Piece::GONE };
        let Some((piece, position)) = self.arrival(id, fresh, destination) else { return Ok(None) };
        self.state.write(if secret_id.is_some() {
            Change::SecretId(secret_id)
        } else {
            Change::Made(series, serial + 1)
        });
        self.state.write(Change::Piece { id, piece, position });
        tracking::after_making(self, id)?;
        let mention = self.mention(id)?;
        self.emit(Body::Spawned { piece: mention, to: seen_at(piece.place, mention.1) }).map(|()| Some(id))
    }

    /// Puts a piece somewhere at once. Returns false if it is dead or there is no room.
    pub(crate) fn place(&mut self, id: PieceId, destination: Destination) -> Result<bool, Fault> {
        let old = self.piece(id);
        let Some((piece, position)) = self.arrival(id, old, destination).filter(|_| old.alive()) else {
            return Ok(false);
        };
        let (piece, from, to) = self.relocate(id, piece, position)?;
        self.hand_over_load(id);
        self.emit(Body::Placed { piece, from, to }).map(|()| true)
    }

    /// Writes a piece's new place. Returns it and both places, each with who saw it.
    pub(super) fn relocate(
        &mut self,
        id: PieceId,
        piece: Piece,
        position: usize,
    ) -> Result<(super::event::Mention, Seen<Place>, Seen<Place>), Fault> {
        let (from, before) = (self.piece(id).place, self.mention(id)?);
        self.state.write(Change::Piece { id, piece, position });
        tracking::after_moving(self, id, from, before.1)?;
        let after = self.mention(id)?;
        Ok((Seen(after.0, before.1 | after.1), seen_at(from, before.1), seen_at(piece.place, after.1)))
    }

    /// The piece as it would be at a destination, if it fits there. What lies in a seat's pile or
    /// is carried belongs to that seat or carrier, and what lies in a shared pile to nobody.
    fn arrival(&self, id: PieceId, piece: Piece, destination: Destination) -> Option<(Piece, usize)> {
        let at = |place, owner| Piece { place, owner, shown: Seats::NONE, ..piece };
        match destination {
            Destination::Nowhere => Some((at(Place::Nowhere, piece.owner), 0)),
            Destination::Cell(cell) => self.fits(id, &piece, cell).then(|| (at(Place::Cell(cell), piece.owner), 0)),
            Destination::Carrier(carrier) => {
                let holder = |&inner: &PieceId| {
                    if let Place::Carried(outer) = self.piece(inner).place { Some(outer) } else { None }
                };
                let chain: Vec<_> = std::iter::successors(Some(carrier), holder).collect();
                let possible = !chain.contains(&id)
                    && chain.len() + self.load_depth(id) <= DEEPEST_CARRYING
                    && self.piece(carrier).alive();
                possible.then(|| (at(Place::Carried(carrier), self.piece(carrier).owner), 0))
            }
            Destination::Pile { pile, position, face_up } => {
                let shown = if face_up { Seats::ALL } else { Seats::NONE };
                Some((Piece { shown, ..at(Place::Pile(pile), pile.seat) }, position.unwrap_or(usize::MAX)))
            }
        }
    }

    /// Gives all that a piece carries, however deep, to its owner.
    fn hand_over_load(&mut self, id: PieceId) {
        for item in self.carried(id).to_vec() {
            self.rewrite(item, Piece { owner: self.piece(id).owner, ..self.piece(item) });
            self.hand_over_load(item);
        }
    }

    fn load_depth(&self, id: PieceId) -> usize {
        self.carried(id).iter().map(|&inner| 1 + self.load_depth(inner)).max().unwrap_or(0)
    }

    /// Gives a piece another kind or owner. It keeps its id, wounds, variables and statuses.
    /// Returns false if it is dead or no longer fits where it is.
    pub(crate) fn transform(&mut self, id: PieceId, kind: KindId, owner: Option<Seat>) -> Result<bool, Fault> {
        let piece = Piece { kind, owner, ..self.piece(id) };
        if !piece.alive() || piece.cell().is_some_and(|cell| !self.has_room(id, &piece, cell)) {
            return Ok(false);
        }
        let before = self.mention(id)?;
        tracking::before_changing(self, Holder::Piece(id))?;
        self.rewrite(id, piece);
        self.hand_over_load(id);
        let seers = before.1 | self.mention(id)?.1;
        self.emit(Body::Changed { piece: Seen(before.0, seers), kind, owner }).map(|()| true)
    }

    /// Lets seats see a piece until it next moves.
    pub(crate) fn reveal(&mut self, id: PieceId, seats: Seats) {
        let piece = self.piece(id);
        self.rewrite(id, Piece { shown: piece.shown | seats, ..piece });
        tracking::hide(self, id, self.state.hidden_from(id) & !seats);
    }

    /// Takes a piece out of the match without its dying.
    pub(crate) fn remove(&mut self, id: PieceId) -> Result<(), Fault> {
        if self.piece(id).alive() {
            let piece = self.mention(id)?;
            self.emit(Body::Removed { piece })?;
            self.take_out(id)?;
        }
        Ok(())
    }

    /// Frees a piece's place. What it carries stays within the reach of triggers, and goes with it
    /// when the command ends.
    pub(super) fn take_out(&mut self, id: PieceId) -> Result<(), Fault> {
        tracking::before_losing(self, id)?;
        self.rewrite(id, Piece { life: Life::Dead, ..self.piece(id) });
        self.work.dead.push(id);
        Ok(())
    }

    /// Shuffles a pile with the match's dice, and turns its pieces face down.
    pub(crate) fn shuffle(&mut self, pile: PileRef) -> Result<(), Fault> {
        let mut order = self.pile(pile).to_vec();
        self.shuffle_items(&mut order)?;
        for &id in &order {
            let piece = self.piece(id);
            if piece.shown != Seats::NONE {
                self.rewrite(id, Piece { shown: Seats::NONE, ..piece });
            }
        }
        self.state.write(Change::Order(pile, order));
        Ok(())
    }

    /// Changes a piece where it lies.
    pub(super) fn rewrite(&mut self, id: PieceId, piece: Piece) {
        let position = if let Place::Pile(pile) = piece.place {
            self.pile(pile).iter().position(|&other| other == id)
        } else {
            None
        };
        self.state.write(Change::Piece { id, piece, position: position.unwrap_or(0) });
    }
}

/// Everyone sees that something went into or out of a pile, if not what.
fn seen_at(place: Place, seers: Seats) -> Seen<Place> {
    Seen(place, if matches!(place, Place::Pile(_)) { Seats::ALL } else { seers })
}
