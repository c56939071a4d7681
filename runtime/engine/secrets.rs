//! Forks in which a seat's blind spots are emptied or dealt afresh.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::dice::Luck;
use super::state::{Change, Choice, Frame};
use super::{Holder, Life, Match, Piece, PileRef, Place, Stream};
use crate::rules::{Fault, PieceId, Seat, Seats, Value};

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

    fn conceal(&mut self, seat: Seat, entropy: u64) -> Result<(), Fault> {
        // First, while the pieces that these name are still where they really are.
        self.forget_intentions(seat)?;
        if self.fog || self.rules.uses.secrets_outside_piles {
            let holders = self.state.holders(self.seat_count());
            for (seen, holder) in self.sees_each(seat, &holders)?.into_iter().zip(holders) {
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
