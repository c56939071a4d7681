//! Changing what a seat cannot see, so that a test can show that nothing it is told depends on it.

use super::state::Change;
use super::{Holder, Match, Piece, Place, Stream};
use crate::rules::{Fault, PieceId, Role, Seat, Value, builtin};

impl Match {
    /// On a fork: changes the coming dice, moves and wounds pieces that the seat does not see,
    /// swaps hidden pieces in piles, and changes hidden numbers.
    pub(crate) fn scramble(&mut self, seat: Seat, entropy: u64) -> Result<(), Fault> {
        let (mut stream, mut drawn) = (Stream::new(entropy, 0), 0);
        let mut below = |bound: usize| {
            drawn += 1;
            Stream::scale(stream.at(drawn), bound as u64) as usize
        };
        self.state.write(Change::Rolls(self.roll_count() + 1 + below(1000) as u64));
        let (mut piled, cells): (Vec<PieceId>, Vec<_>) = (Vec::new(), self.board().cells().collect());
        for holder in self.state.holders(self.seat_count()) {
            let seen = self.seers(holder)?.contains(seat);
            match holder {
                Holder::Piece(id) if !seen && matches!(self.piece(id).place, Place::Pile(_)) => piled.push(id),
                Holder::Piece(id) if !seen && self.piece(id).cell().is_some() => {
                    let (mark, cell) = (self.state.mark(), cells[below(cells.len())]);
                    if self.fits(id, &self.piece(id), cell) {
                        self.rewrite(id, Piece { place: Place::Cell(cell), ..self.piece(id) });
                    }
                    if self.seers(holder)?.contains(seat) {
                        self.state.roll_back(mark);
                    }
                    self.state.write(Change::Variable(holder, builtin::WOUNDS, Value::Int(self.wounds(id) + 1)));
                }
                _ => self.change_hidden_numbers(holder, seat),
            }
        }
        for index in 0..piled.len() {
            self.swap_alike(piled[index], piled[below(piled.len())]);
        }
        Ok(())
    }

    fn change_hidden_numbers(&mut self, holder: Holder, seat: Seat) {
        for (id, field) in self.rules.clone().fields.of(holder.scope()) {
            let hidden =
                field.role == Role::Variable && !self.allowed(field.visible, self.owner_of(holder)).contains(seat);
            if let (true, Some(number)) = (hidden, self.state.variable(holder, id).and_then(Value::as_int)) {
                self.state.write(Change::Variable(holder, id, Value::Int(number + 1)));
            }
        }
    }

    /// Has two pieces in piles change places, if they look the same from behind.
    fn swap_alike(&mut self, a: PieceId, b: PieceId) {
        let look = |id: PieceId| (id.series(), self.rules.kinds[self.piece(id).kind].look_alikes);
        let slot = |id: PieceId| match self.piece(id).place {
            Place::Pile(pile) => Some((pile, self.pile(pile).iter().position(|&other| other == id)?)),
            _ => None,
        };
        let (Some(slot_a), Some(slot_b), true) = (slot(a), slot(b), a != b && look(a) == look(b)) else { return };
        let mut moves = [(b, slot_a), (a, slot_b)];
        moves.sort_by_key(|(_, (_, position))| *position);
        for (id, _) in moves {
            self.state.write(Change::Piece {
                id,
                piece: Piece { place: Place::Nowhere, ..self.piece(id) },
                position: 0,
            });
        }
        for (id, (pile, position)) in moves {
            let piece = Piece { place: Place::Pile(pile), owner: pile.seat, ..self.piece(id) };
            self.state.write(Change::Piece { id, piece, position });
        }
    }
}
