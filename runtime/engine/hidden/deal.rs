//! Dealing the pieces that a seat cannot see back into the hidden piles.
//!
//! The pieces that the seat cannot tell apart form a stock, in an order that does not depend on
//! where they really are. Each slot of a pile draws from one stock. For all that the seat knows, a
//! piece which left a pile unseen is still there and another has left, so it stays in the stock.

use std::collections::{BTreeMap, BTreeSet};

use super::references;
use super::tracking::{believe, face_of, hide};
use crate::engine::state::{Activity, Belief, Change, Face};
use crate::engine::{Holder, Life, Match, Piece, PileRef, Place, Stream, seeing};
use crate::rules::{FieldId, KindId, PieceId, Seat, Seats, Value};

const DEALING_STREAM: u64 = 2;

/// The hidden slots of all piles, and what a seat believes could be in them.
pub struct Deal {
    seat: Seat,
    /// The hidden piles as they really are.
    piles: Vec<(PileRef, Vec<PieceId>)>,
    slots: Vec<Slot>,
    stocks: Vec<Stock>,
}

struct Slot {
    pile: usize,
    /// None for a piece that left the pile unseen, and is dealt aside.
    position: Option<usize>,
    stock: usize,
    /// The piece that is really there.
    actual: PieceId,
}

struct Stock {
    /// The group of piles and the back that its pieces share.
    key: (usize, usize),
    cards: Vec<Card>,
    /// The variables of the cards to which something has happened unseen, as they were before.
    believed: BTreeMap<PieceId, Vec<(FieldId, Value)>>,
    /// Whether the seat has known the kind of each card. It must not depend on what has happened unseen since.
    is_known: bool,
}

/// A piece of a stock. One of no kind could be any with its back.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Card {
    kind: Option<KindId>,
    id: PieceId,
}

/// Decides which piece some slots get. It is given the weight of each alternative, and returns one.
pub type Choose<'a> = &'a mut dyn FnMut(&mut Match, &[u64]) -> usize;

impl Deal {
    /// Takes stock on a fork. `removed` are the hidden pieces outside piles, which are gone from it. The
    /// `kept` pieces stay where they are.
    pub fn new(game: &Match, seat: Seat, removed: &[PieceId], kept: &BTreeSet<PieceId>) -> Self {
        let hidden =
            crate::engine::inspect::piles(game).filter(|&pile| !seeing::seers_of_pile(game, pile).contains(seat));
        let piles: Vec<_> = hidden.map(|pile| (pile, game.pile(pile).to_vec())).collect();
        let groups = mixed_groups(game, seat, &piles);
        let mut deal = Self { seat, piles: Vec::new(), slots: Vec::new(), stocks: Vec::new() };
        let beliefs = &game.state.knowledge().beliefs;
        let look = |kind: KindId| game.rules.kinds[kind].look_alikes;
        let is_dealt = |id: &PieceId| !game.piece(*id).shown.contains(seat) && !kept.contains(id);
        for (pile, (_, pieces)) in piles.iter().enumerate() {
            for (position, &id) in pieces.iter().enumerate().filter(|entry| is_dealt(entry.1)) {
                let kind = game.piece(id).kind;
                let stock = deal.stock((groups[pile], look(kind)));
                deal.slots.push(Slot { pile, position: Some(position), stock, actual: id });
                let stock = &mut deal.stocks[stock];
                match beliefs.get(&id).filter(|belief| belief.seats.contains(seat)) {
                    None => stock.cards.push(Card { kind: Some(kind), id }),
                    Some(belief) => {
                        stock.add_believed(id, belief.face.as_ref().filter(|face| look(face.kind) == look(kind)));
                    }
                }
            }
        }
        let in_piles = deal.slots.len();
        for (&id, belief) in
            beliefs.iter().filter(|entry| entry.1.seats.contains(seat) && !game.piece(*entry.0).alive())
        {
            let is_in_play = removed.binary_search(&id).is_ok();
            let kind = belief.face.as_ref().map(|face| face.kind).or(is_in_play.then(|| game.piece(id).kind));
            let Some((pile, kind)) = piles.iter().position(|pile| pile.0 == belief.pile).zip(kind) else { continue };
            let stock = deal.stock((groups[pile], look(kind)));
            deal.slots.extend(is_in_play.then_some(Slot { pile, position: None, stock, actual: id }));
            deal.stocks[stock].add_believed(id, belief.face.as_ref());
        }
        deal.slots[in_piles..].sort_by_key(|slot| (slot.pile, deal.stocks[slot.stock].key));
        deal.stocks.iter_mut().for_each(|stock| stock.cards.sort_unstable());
        Self { piles, ..deal }
    }

    fn stock(&mut self, key: (usize, usize)) -> usize {
        self.stocks.iter().position(|stock| stock.key == key).unwrap_or_else(|| {
            self.stocks.push(Stock { key, cards: Vec::new(), believed: BTreeMap::new(), is_known: true });
            self.stocks.len() - 1
        })
    }

    /// Whether the seat knows which pieces a slot could hold.
    pub fn is_known(&self, slot: usize) -> bool {
        self.stocks[self.slots[slot].stock].is_known
    }

    /// Fills the slots: first those that are `chosen`, then the others as `entropy` says. Returns
    /// the piece in each.
    pub fn carry_out(&self, game: &mut Match, entropy: u64, chosen: &[usize], choose: Choose) -> Vec<PieceId> {
        let mut stocks: Vec<_> = self.stocks.iter().map(|stock| stock.cards.clone()).collect();
        let mut dealt = vec![None; self.slots.len()];
        for &slot in chosen {
            let (stock, cards) = (&self.stocks[self.slots[slot].stock], &mut stocks[self.slots[slot].stock]);
            let card = cards.remove(stock.choose(game, cards, choose));
            let kinds = card.kind.map_or_else(|| look_alikes(game, card.id), |kind| vec![kind]);
            dealt[slot] = Some((card.id, kinds[choose(game, &vec![1; kinds.len()])]));
        }
        let (mut stream, mut drawn) = (Stream::new(entropy, DEALING_STREAM), 0..);
        let mut below = |bound: usize| Stream::scale(stream.at(drawn.next().unwrap_or(0)), bound as u64) as usize;
        let mut draw = |slot: &Slot| {
            let cards = &mut stocks[slot.stock];
            let card = cards.swap_remove(below(cards.len()));
            let kind = card.kind.unwrap_or_else(|| {
                let kinds = look_alikes(game, card.id);
                kinds[below(kinds.len())]
            });
            (card.id, kind)
        };
        let dealt: Vec<_> =
            dealt.into_iter().zip(&self.slots).map(|(card, slot)| card.unwrap_or_else(|| draw(slot))).collect();
        self.take_away(game, &stocks);
        self.put_in_slots(game, &dealt);
        let pieces: Vec<_> = dealt.into_iter().map(|card| card.0).collect();
        if !pieces.is_empty() && references::may_exist(game) {
            references::redirect(game, &self.successors(game, &pieces));
        }
        pieces
    }

    /// Takes out the pieces that no slot drew, as those that were removed unseen.
    fn take_away(&self, game: &mut Match, left_over: &[Vec<Card>]) {
        for &Card { id, .. } in left_over.iter().flatten() {
            if let piece @ Piece { place: Place::Pile(pile), life: Life::Alive, .. } = game.piece(id) {
                believe(game, id, Belief { seats: self.seat.into(), pile, face: Some(face_of(game, id)) });
                game.state.write(Change::Piece { id, piece: Piece { life: Life::Gone, ..piece }, position: 0 });
            }
        }
    }

    fn put_in_slots(&self, game: &mut Match, dealt: &[(PieceId, KindId)]) {
        let mut orders = self.piles.clone();
        for (slot, &(id, kind)) in self.slots.iter().zip(dealt) {
            let ((pile, order), stock) = (&mut orders[slot.pile], &self.stocks[slot.stock]);
            if let Some(position) = slot.position {
                order[position] = id;
            } else {
                believe(game, id, Belief { seats: self.seat.into(), pile: *pile, face: Some(face_of(game, id)) });
            }
            let place = if slot.position.is_some() { Place::Pile(*pile) } else { Place::Nowhere };
            let piece = Piece { kind, place, owner: pile.seat, life: Life::Alive, ..Piece::GONE };
            if piece != game.piece(id) {
                game.state.write(Change::Piece { id, piece, position: usize::MAX });
            }
            if !stock.believed.is_empty() || game.rules.uses.secrets_outside_piles {
                hide(game, id, if place == Place::Nowhere { !seeing::seers_of_pile(game, *pile) } else { Seats::NONE });
                stock.restore_face(game, id);
            }
            if game.state.has_statuses() && !game.state.statuses(Holder::Piece(id)).is_empty() {
                game.state.write(Change::Statuses(Holder::Piece(id), Vec::new()));
            }
        }
        orders.into_iter().for_each(|(pile, order)| game.state.write(Change::Order(pile, order)));
    }

    /// A name that stayed with a hidden piece would tell what it is, and one that followed its slot
    /// would tell where. So the pieces that are named give way, in the order of the naming, to
    /// those that were dealt first to the same pile.
    fn successors(&self, game: &Match, dealt: &[PieceId]) -> BTreeMap<PieceId, PieceId> {
        let place = |slot: &Slot| (slot.pile, slot.position.is_some(), slot.stock);
        let places: BTreeMap<_, _> = self.slots.iter().map(|slot| (slot.actual, place(slot))).collect();
        let mut free = BTreeMap::<_, Vec<_>>::new();
        self.slots.iter().zip(dealt).rev().for_each(|(slot, &id)| free.entry(place(slot)).or_default().push(id));
        let mut successors = BTreeMap::new();
        // The pieces that were dealt go by their slots, since their ids say where they really are.
        let others = game.state.holders(game.seat_count()).into_iter();
        let others = others.filter(|holder| !matches!(holder, Holder::Piece(id) if places.contains_key(id)));
        references::for_each(game, others.chain(dealt.iter().map(|&id| Holder::Piece(id))), &mut |id| {
            if let Some(free) = places.get(&id).and_then(|place| free.get_mut(place)) {
                successors.entry(id).or_insert_with(|| free.pop().unwrap_or(id));
            }
        });
        successors
    }
}

impl Stock {
    fn add_believed(&mut self, id: PieceId, face: Option<&Face>) {
        self.cards.push(Card { kind: face.map(|face| face.kind), id });
        self.is_known &= face.is_some();
        self.believed.insert(id, face.map(|face| face.variables.clone()).unwrap_or_default());
    }

    fn variables_of(&self, game: &Match, id: PieceId) -> Vec<(FieldId, Value)> {
        self.believed.get(&id).cloned().unwrap_or_else(|| face_of(game, id).variables)
    }

    /// The position of one of some cards. Equal cards are one alternative, weighed by their number.
    fn choose(&self, game: &mut Match, cards: &[Card], choose: Choose) -> usize {
        let mut alike = BTreeMap::new();
        for (position, card) in cards.iter().enumerate() {
            alike.entry((card.kind, self.variables_of(game, card.id))).or_insert((position, 0)).1 += 1;
        }
        let (positions, weights): (Vec<_>, Vec<_>) = alike.into_values().unzip();
        positions[choose(game, &weights)]
    }

    /// Leaves a piece only the variables that the seat believes it to have.
    fn restore_face(&self, game: &mut Match, id: PieceId) {
        let variables = self.variables_of(game, id);
        game.state.replace_variables(Holder::Piece(id), &variables);
        if game.state.activity(id) != Activity::default() {
            game.state.write(Change::Activity(id, Activity::default()));
        }
    }
}

/// The kinds that a hidden piece could be, going by its back. Kinds that name no back go by category.
pub fn look_alikes(game: &Match, id: PieceId) -> Vec<KindId> {
    let own = &game.rules.kinds[game.piece(id).kind];
    let kinds = game.rules.kinds.iter().filter(|(_, kind)| {
        kind.look_alikes == own.look_alikes && (!own.back.is_empty() || kind.category == own.category)
    });
    kinds.map(|entry| entry.0).collect()
}

/// For each hidden pile, a number that it shares with those whose pieces the seat cannot tell from its own.
fn mixed_groups(game: &Match, seat: Seat, piles: &[(PileRef, Vec<PieceId>)]) -> Vec<usize> {
    let mut groups: Vec<_> = (0..piles.len()).collect();
    for (&(first, second), _) in game.state.knowledge().mixed_piles.iter().filter(|entry| entry.1.contains(seat)) {
        let group_of = |pile| piles.iter().position(|known| known.0 == pile).map(|index| groups[index]);
        if let Some((kept, joined)) = group_of(first).zip(group_of(second)) {
            groups.iter_mut().filter(|group| **group == joined).for_each(|group| *group = kept);
        }
    }
    groups
}
