//! What seats know of the pieces that the setup puts in hidden piles.
//!
//! A deck that is the same whatever the dice do is a known set, however it was shuffled. One whose
//! pieces depend on the dice is not. The setup is run again with other dice to tell them apart.

use std::collections::{BTreeMap, BTreeSet};

use super::tracking::{believe, face_of, mix};
use crate::engine::flow::dice::Luck;
use crate::engine::state::{Belief, Face};
use crate::engine::{Body, Holder, Match, PileRef, Place, Stream, dice, seeing};
use crate::rules::{Fault, KindId, PieceId, Seats};

const RERUNS: u64 = 8;

/// What one run of the setup made in piles.
pub struct Stock {
    /// For each pile, the kinds that were made in it, sorted.
    made: BTreeMap<PileRef, Vec<KindId>>,
    faces: BTreeSet<Face>,
}

impl Stock {
    /// That of the setup which has just run.
    pub fn of(game: &Match) -> Self {
        let mut made = BTreeMap::<_, Vec<_>>::new();
        for event in game.events() {
            if let Body::Spawned { piece, to } = &event.0
                && let Place::Pile(pile) = to.0
            {
                made.entry(pile).or_default().push(piece.0.1);
            }
        }
        made.values_mut().for_each(|kinds| kinds.sort_unstable());
        Self { made, faces: game.pieces().iter().map(|&id| face_of(game, id)).collect() }
    }

    /// Those of the setup under some fixed dice, which say nothing of the match's own. A run that
    /// fails with its dice is left out.
    pub fn of_reruns(game: &mut Match, set_up: impl Fn(&mut Match) -> Result<(), Fault>) -> Vec<Self> {
        let rerun = |run| {
            let luck = Luck::Seeded(Stream::spread(run, RERUNS));
            dice::with_luck(game, luck, |game| game.try_out(|game| set_up(game).ok().map(|()| Self::of(game))))
        };
        (0..RERUNS).filter_map(rerun).collect()
    }

    /// The kinds with one back that were made in some piles, sorted.
    fn kinds_in(&self, game: &Match, piles: &[PileRef], look: usize) -> Vec<KindId> {
        let kinds = piles.iter().filter_map(|pile| self.made.get(pile)).flatten().copied();
        let mut kinds: Vec<_> = kinds.filter(|&kind| game.rules.kinds[kind].look_alikes == look).collect();
        kinds.sort_unstable();
        kinds
    }
}

/// Whether dice could have decided what the hidden piles hold, and not only in which order.
pub fn may_depend_on_dice(game: &Match) -> bool {
    let has_variables = |id| !game.state.variables(Holder::Piece(id)).is_empty();
    game.roll_count() > 0 && hidden_pieces(game).any(|(id, ..)| game.work.has_ever_rolled || has_variables(id))
}

/// Notes what seats cannot know of the setup that has just run, given what other dice made of it.
pub fn compare(game: &mut Match) {
    let Some(reruns) = game.other_openings.clone() else { return };
    let actual = Stock::of(game);
    let mut varying: Vec<_> = reruns.iter().chain([&actual]).flat_map(|stock| stock.made.keys().copied()).collect();
    varying.retain(|pile| reruns.iter().any(|rerun| rerun.made.get(pile) != actual.made.get(pile)));
    varying.sort_unstable();
    varying.dedup();
    for pair in varying.windows(2) {
        mix(game, pair[0], pair[1], Seats::ALL);
    }
    let mut is_known_by_look = BTreeMap::new();
    for (id, pile, seats) in hidden_pieces(game).collect::<Vec<_>>() {
        let face = face_of(game, id);
        let look = game.rules.kinds[face.kind].look_alikes;
        let is_known = *is_known_by_look.entry(look).or_insert_with(|| {
            let kinds = actual.kinds_in(game, &varying, look);
            reruns.iter().all(|rerun| rerun.kinds_in(game, &varying, look) == kinds)
        });
        if !is_known {
            believe(game, id, Belief { seats, pile, face: None });
        } else if !face.variables.is_empty() && !reruns.iter().all(|rerun| rerun.faces.contains(&face)) {
            believe(game, id, Belief { seats, pile, face: Some(Face { variables: Vec::new(), ..face }) });
        }
    }
}

/// The pieces of piles that some seat does not see, each with those seats.
fn hidden_pieces(game: &Match) -> impl Iterator<Item = (PieceId, PileRef, Seats)> {
    game.pieces().iter().filter_map(|&id| {
        let Place::Pile(pile) = game.piece(id).place else { return None };
        let seats = game.seated() & !(game.piece(id).shown | seeing::seers_of_pile(game, pile));
        (seats != Seats::NONE).then_some((id, pile, seats))
    })
}
