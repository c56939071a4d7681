//! Changing what a seat cannot see, so that a test can show that nothing it is told depends on it.

use super::deal::look_alikes;
use super::{references, tracking};
use crate::board::Cell;
use crate::engine::state::{Applied, Change, Due};
use crate::engine::{Holder, Match, Piece, PileRef, Place, Stream, guessing, paths, placing, seeing};
use crate::rules::{Fault, PieceId, Role, Seat, Value, builtin};

/// How many cells get other hidden variables and statuses, besides those that have some.
const FURTHER_CELLS: usize = 4;

/// Makes a match into one that a seat cannot tell from it. It moves and wounds the pieces that the
/// seat does not see, shuffles the hidden piles, and changes hidden kinds, variables, statuses and
/// waiting effects.
///
/// # Errors
/// If a modifier's script fails.
pub fn scramble(game: &mut Match, seat: Seat, entropy: u64) -> Result<(), Fault> {
    if game.pause().is_some() {
        guessing::scramble_run(game, seat, entropy, |game| scramble(game, seat, entropy));
        return Ok(());
    }
    let cells = game.board().cells().take(1 << 16).collect();
    Scrambler { game, seat, cells, stream: Stream::new(entropy, 0), drawn: 0 }.run()
}

/// Changes the dice that are to come.
pub fn scramble_dice(game: &mut Match, entropy: u64) {
    game.state.write(Change::Rolls(0, game.state.counters().rolls[0] + 1 + entropy % 1000));
}

struct Scrambler<'a> {
    game: &'a mut Match,
    seat: Seat,
    cells: Vec<Cell>,
    stream: Stream,
    drawn: u64,
}

impl Scrambler<'_> {
    fn run(mut self) -> Result<(), Fault> {
        let mut holders = self.game.state.holders(self.game.seat_count());
        holders.extend((0..FURTHER_CELLS).filter_map(|_| self.any_cell()).map(Holder::Cell));
        let (mut piled, known) = (Vec::new(), references::known_from_answers(self.game, self.seat));
        for holder in holders {
            match holder {
                Holder::Piece(id) if !self.sees(holder)? => match self.game.piece(id).place {
                    Place::Pile(_) => piled.extend((!known.contains(&id)).then_some(id)),
                    _ => self.displace(id)?,
                },
                _ => self.change_hidden_state(holder)?,
            }
        }
        for index in 0..piled.len() {
            let other = piled[self.below(piled.len())];
            self.change_unknown_kind(piled[index]);
            self.swap_alike(piled[index], other);
        }
        let is_known = |due: &&Due| due.origin.known_to.contains(self.seat);
        let known = self.game.state.agenda().iter().filter(is_known).cloned().collect();
        if self.below(2) == 0 {
            self.game.state.write(Change::Agenda(known));
        }
        Ok(())
    }

    fn displace(&mut self, id: PieceId) -> Result<(), Fault> {
        let (holder, piece) = (Holder::Piece(id), self.game.piece(id));
        let Some(cell) = self.any_cell().filter(|_| piece.cell().is_some()) else { return Ok(()) };
        let mark = self.game.state.mark();
        if paths::fits(self.game, id, &piece, cell) {
            placing::rewrite(self.game, id, Piece { place: Place::Cell(cell), ..piece });
        }
        if self.sees(holder)? {
            self.game.state.roll_back(mark);
        }
        self.game.state.write(Change::Variable(holder, builtin::WOUNDS, Value::Int(self.game.wounds(id) + 1)));
        Ok(())
    }

    fn change_hidden_state(&mut self, holder: Holder) -> Result<(), Fault> {
        let (rules, owner, is_in_fog) = (self.game.rules.clone(), self.game.owner_of(holder), !self.sees(holder)?);
        if is_in_fog {
            tracking::remember(self.game, holder)?;
        }
        for (id, field) in rules.fields.of(holder.scope()).filter(|entry| entry.1.role == Role::Variable) {
            let is_hidden = !seeing::allowed(self.game, field.visible, owner).contains(self.seat);
            let other = match self.game.get(holder, id)? {
                _ if !is_hidden && (field.shows_in_fog || !is_in_fog) => continue,
                // Another owner might be this seat, which would then see the cell.
                _ if id == rules.cell_owner => continue,
                _ if !field.one_of.is_empty() => field.one_of[self.below(field.one_of.len())].clone(),
                Value::Int(number) => Value::Int(number + 1),
                Value::Bool(flag) => Value::Bool(!flag),
                Value::Cell(_) => self.any_cell().into(),
                _ => continue,
            };
            self.game.state.write(Change::Variable(holder, id, other));
        }
        let mut statuses = self.game.state.statuses(holder).to_vec();
        for (status, definition) in rules.statuses.iter() {
            let is_hidden = !seeing::allowed(self.game, definition.visible, owner).contains(self.seat);
            // One that hides its bearer or changes sight would be seen by what it does.
            let affects_sight =
                definition.hiding.is_some() || definition.modifiers.iter().any(|each| each.field == builtin::SIGHT);
            if is_hidden && !affects_sight && self.below(2) == 0 {
                match statuses.iter().position(|applied| applied.status == status) {
                    Some(position) => drop(statuses.remove(position)),
                    None => statuses.push(Applied { status, turns: definition.turns, fresh: false, by: None }),
                }
            }
        }
        self.game.state.write(Change::Statuses(holder, statuses));
        Ok(())
    }

    fn change_unknown_kind(&mut self, id: PieceId) {
        let belief = self.game.state.knowledge().beliefs.get(&id);
        if belief.is_some_and(|belief| belief.seats.contains(self.seat) && belief.face.is_none()) {
            let kinds = look_alikes(self.game, id);
            let kind = kinds[self.below(kinds.len())];
            placing::rewrite(self.game, id, Piece { kind, ..self.game.piece(id) });
        }
    }

    /// Has two pieces in piles change places, if the seat cannot tell them apart.
    fn swap_alike(&mut self, a: PieceId, b: PieceId) {
        let game = &mut *self.game;
        let look = |id: PieceId| game.rules.kinds[game.piece(id).kind].look_alikes;
        let slot = |id: PieceId| match game.piece(id).place {
            Place::Pile(pile) => Some((pile, game.pile(pile).iter().position(|&other| other == id)?)),
            _ => None,
        };
        let (Some(slot_a), Some(slot_b), true) = (slot(a), slot(b), a != b && look(a) == look(b)) else { return };
        let are_mixed = |a: PileRef, b: PileRef| {
            let unaware = game.state.knowledge().mixed_piles.get(&(a.min(b), a.max(b)));
            a == b || unaware.is_some_and(|seats| seats.contains(self.seat))
        };
        if !are_mixed(slot_a.0, slot_b.0) {
            return;
        }
        let mut moves = [(b, slot_a, game.piece(a).shown), (a, slot_b, game.piece(b).shown)];
        moves.sort_by_key(|(_, (_, position), _)| *position);
        for (id, ..) in moves {
            game.state.write(Change::Piece {
                id,
                piece: Piece { place: Place::Nowhere, ..game.piece(id) },
                position: 0,
            });
        }
        for (id, (pile, position), shown) in moves {
            let piece = Piece { place: Place::Pile(pile), owner: pile.seat, shown, ..game.piece(id) };
            game.state.write(Change::Piece { id, piece, position });
        }
        // What names one of them names its slot, as far as the seat knows.
        references::redirect(game, &[(a, b), (b, a)].into());
    }

    fn sees(&mut self, holder: Holder) -> Result<bool, Fault> {
        Ok(self.game.seers(holder)?.contains(self.seat))
    }

    fn any_cell(&mut self) -> Option<Cell> {
        let index = self.below(self.cells.len());
        self.cells.get(index).copied()
    }

    fn below(&mut self, bound: usize) -> usize {
        self.drawn += 1;
        Stream::scale(self.stream.at(self.drawn), bound as u64) as usize
    }
}
