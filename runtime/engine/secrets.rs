//! Who sees what, and forks in which a seat's blind spots are emptied or dealt afresh.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::dice::Luck;
use super::event::{Mention, Seen};
use super::state::{Actor, Change, Choice, Frame};
use super::{Holder, Life, Match, Piece, PileRef, Place, Stream};
use crate::board::{Cell, CellSet};
use crate::rules::{Fault, PieceId, Seat, Seats, Value, Visibility, builtin};

const DEALING_STREAM: u64 = 2;

impl Match {
    /// Runs `look` on a fork that holds only what a seat knows, then takes it all back. Hidden
    /// pieces on the board are gone, hidden variables and statuses are unset, hidden pieces in
    /// piles are dealt afresh, and the dice are others. `entropy` decides the deal and the dice.
    ///
    /// # Errors
    /// If a script fails.
    pub fn fork<T, E: From<Fault>>(
        &mut self,
        seat: Seat,
        entropy: u64,
        look: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        self.with_luck(Luck::Seeded(Stream::new(entropy, 0)), |game| {
            game.try_out(|game| {
                if game.has_secrets() {
                    game.conceal(seat, entropy)?;
                }
                // Even the number of dice rolled so far may tell of something unseen.
                game.state.write(Change::Rolls(0));
                look(game)
            })
        })
    }

    /// Runs `play` on a seat's fork as if that were the whole match, so nothing is concealed again
    /// for each command. Victories of the `doubted` seats do not end it.
    pub(crate) fn imagine<T>(
        &mut self,
        seat: Seat,
        entropy: u64,
        doubted: Seats,
        play: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        self.fork(seat, entropy, |game| {
            let outer = game.imagined.replace(doubted);
            let result = play(game);
            game.imagined = outer;
            result
        })
    }

    /// Whether seats see only what their pieces see.
    pub fn has_fog(&self) -> bool {
        self.fog
    }

    /// Runs a question that rolls no dice on what a seat knows. Without secrets that needs no fork.
    #[inline]
    pub(super) fn as_known_to<T, E: From<Fault>>(
        &mut self,
        seat: Seat,
        look: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        if self.has_secrets() && self.imagined.is_none() { self.fork(seat, 0, look) } else { look(self) }
    }

    /// The same for a question to the deciding seat, which may be put twice. Where only piles hold
    /// secrets it is first put to the match as it is: if no script was handed a piece that the seat
    /// cannot see, dealing those afresh could have made no difference.
    #[inline]
    pub(super) fn as_known_to_decider<T, E: From<Fault>>(
        &mut self,
        seat: Seat,
        mut look: impl FnMut(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        if self.has_secrets()
            && !self.fog
            && !self.rules.uses.secrets_outside_piles
            && self.scripts.start_noting_pieces()
        {
            let answer = look(self);
            let mut has_peeked = false;
            self.scripts.take_noted_pieces(&mut |piece| has_peeked |= !self.is_known(seat, piece));
            if !has_peeked {
                return answer;
            }
        }
        self.as_known_to(seat, look)
    }

    pub(crate) fn with_luck<T>(&mut self, luck: Luck, run: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.luck, luck);
        let result = run(self);
        self.luck = outer;
        result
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
        match holder {
            _ if !self.has_secrets() => Ok(Seats::ALL),
            Holder::Seat(_) | Holder::Match => Ok(Seats::ALL),
            Holder::Cell(cell) => self.seers_of_cells(&[cell], Seats::NONE),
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
                    Place::Carried(carrier) => Ok(piece.shown | self.seers(Holder::Piece(carrier))?),
                    Place::Cell(_) => self.seers_of_cells(&self.state.cells_of(&piece), sure),
                }
            }
        }
    }

    fn seers_of_cells(&mut self, cells: &[Cell], mut seers: Seats) -> Result<Seats, Fault> {
        if !self.fog {
            return Ok(Seats::ALL);
        }
        for index in 0..self.pieces().len() {
            let id = self.pieces()[index];
            let piece = self.piece(id);
            if piece.owner.is_none_or(|owner| seers.contains(owner)) || piece.cell().is_none() {
                continue;
            }
            let (range, eyes) = (self.count(id, builtin::SIGHT)?, self.state.cells_of(&piece));
            let sees = |eye, cell| self.board().distance(eye, cell) <= range && self.sight().clear(eye, cell);
            if eyes.iter().any(|&eye| cells.iter().any(|&cell| sees(eye, cell))) {
                seers = seers | self.team(piece.owner);
            }
        }
        Ok(seers)
    }

    /// The cells that a seat's team sees, in order; none where there is no fog.
    pub(super) fn cells_in_sight(&mut self, seat: Seat) -> Result<Option<Vec<Cell>>, Fault> {
        if !self.fog {
            return Ok(None);
        }
        let mut seen = CellSet::default();
        seen.reset(self.board().slots());
        for id in self.pieces().to_vec() {
            if self.team(self.piece(id).owner).contains(seat) {
                let range = self.count(id, builtin::SIGHT)?;
                self.cells_of(id).into_iter().for_each(|eye| self.sight().add_seen(eye, (0, range), &mut seen));
            }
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
            for holder in self.pieces().iter().map(|&id| Holder::Piece(id)).collect::<Vec<_>>() {
                seen.extend(self.seers(holder)?.contains(seat).then_some(holder));
            }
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
    fn seers_of_value(&mut self, value: &Value) -> Result<Seats, Fault> {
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

    fn conceal(&mut self, seat: Seat, entropy: u64) -> Result<(), Fault> {
        // First, while the pieces that these name are still where they really are.
        self.forget_intentions(seat)?;
        if self.fog || self.rules.uses.secrets_outside_piles {
            let mut holders = Vec::new();
            for holder in self.state.holders(self.seat_count()) {
                holders.push((holder, self.seers(holder)?.contains(seat)));
            }
            for (holder, seen) in holders {
                match holder {
                    Holder::Piece(id) if !seen && !matches!(self.piece(id).place, Place::Pile(_)) => {
                        self.state.write(Change::Piece {
                            id,
                            piece: Piece { life: Life::Gone, ..self.piece(id) },
                            position: 0,
                        });
                    }
                    Holder::Piece(_) if !seen => {}
                    _ => self.forget_fields(holder, seen, seat),
                }
            }
        }
        self.deal_afresh(seat, entropy);
        Ok(())
    }

    /// Unsets the variables and statuses that a seat may not see (all of them, on a cell in fog), and
    /// the cooldowns of other teams' secret verbs.
    fn forget_fields(&mut self, holder: Holder, seen: bool, seat: Seat) {
        let owner = self.owner_of(holder);
        let shows = |visibility| seen && self.allowed(visibility, owner).contains(seat);
        let fields = self.state.variables(holder).iter().map(|entry| entry.0);
        let secret: Vec<_> = fields.filter(|&field| !shows(self.rules.fields[field].visible)).collect();
        let statuses = self.state.statuses(holder);
        let open: Vec<_> =
            statuses.iter().copied().filter(|applied| shows(self.rules.statuses[applied.status].visible)).collect();
        if open.len() < statuses.len() {
            self.state.write(Change::Statuses(holder, open));
        }
        let (uses, is_ours) = (self.state.uses(holder), self.team(owner).contains(seat));
        let told: Vec<_> = uses.iter().copied().filter(|used| is_ours || !self.rules.verbs[used.0].secret).collect();
        if told.len() < uses.len() {
            self.state.write(Change::Cooldowns(holder, told));
        }
        for field in secret {
            self.state.write(Change::Variable(holder, field, Value::Nil));
        }
    }

    /// Deals the pieces that a seat cannot tell apart back into the slots that they fill. The deal
    /// starts from id order, so it does not depend on where they really are.
    fn deal_afresh(&mut self, seat: Seat, entropy: u64) {
        let look = |id: PieceId| (id.series(), self.rules.kinds[self.piece(id).kind].look_alikes);
        let is_hidden = |pile: &PileRef| !self.allowed(self.rules.piles[pile.pile].visible, pile.seat).contains(seat);
        let mut orders: Vec<_> =
            self.pile_refs().filter(is_hidden).map(|pile| (pile, self.pile(pile).to_vec())).collect();
        let is_unseen = |id: &PieceId| !self.piece(*id).shown.contains(seat);
        let mut stocks = BTreeMap::<_, Vec<PieceId>>::new();
        for id in orders.iter().flat_map(|(_, order)| order).copied().filter(is_unseen) {
            stocks.entry(look(id)).or_default().push(id);
        }
        stocks.values_mut().for_each(|stock| stock.sort_unstable());
        let (mut stream, mut drawn, mut moves) = (Stream::new(entropy, DEALING_STREAM), 0.., Vec::new());
        for (pile, order) in &mut orders {
            for (slot, draw) in order.iter_mut().filter(|slot| is_unseen(slot)).zip(&mut drawn) {
                let Some(stock) = stocks.get_mut(&look(*slot)) else { continue };
                *slot = stock.swap_remove(Stream::scale(stream.at(draw), stock.len() as u64) as usize);
                let piece =
                    Piece { place: Place::Pile(*pile), owner: pile.seat, shown: Seats::NONE, ..self.piece(*slot) };
                moves.extend((piece != self.piece(*slot)).then_some(Change::Piece {
                    id: *slot,
                    piece,
                    position: usize::MAX,
                }));
            }
        }
        for change in moves.into_iter().chain(orders.into_iter().map(|(pile, order)| Change::Order(pile, order))) {
            self.state.write(change);
        }
    }

    /// Drops where other teams' pieces are heading, the data of choices put to other seats, and the
    /// waiting effects whose data names a piece or a cell that the seat does not see.
    fn forget_intentions(&mut self, seat: Seat) -> Result<(), Fault> {
        if self.state.top_frame().is_none() && self.state.agenda().is_empty() {
            return Ok(());
        }
        let (frames, mut known) = (self.state.schedule().frames.clone(), Vec::new());
        for frame in &frames {
            known.extend(match frame {
                Frame::Move { piece, .. } if !self.team(self.piece(*piece).owner).contains(seat) => None,
                Frame::Choice(choice) if choice.seat != seat => {
                    Some(Frame::Choice(Arc::new(Choice { data: Value::Nil, prompt: None, ..Choice::clone(choice) })))
                }
                Frame::Effect { data, .. } if !self.seers_of_value(data)?.contains(seat) => None,
                other => Some(other.clone()),
            });
        }
        if known != frames {
            (0..frames.len()).for_each(|_| self.state.write(Change::Frame(None)));
            known.into_iter().for_each(|frame| self.state.write(Change::Frame(Some(frame))));
        }
        let (agenda, mut expected) = (self.state.agenda().to_vec(), Vec::new());
        for due in &agenda {
            expected.extend(self.seers_of_value(&due.data)?.contains(seat).then(|| due.clone()));
        }
        if expected.len() < agenda.len() {
            self.state.write(Change::Agenda(expected));
        }
        Ok(())
    }
}
