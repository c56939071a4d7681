//! The places where a match names a piece: variables, the `by` of statuses, and the data of choices. Everyone
//! may be able to read such a name, while the piece is hidden.
//!
//! A waiting effect that names a hidden piece is not among them, because a fork drops it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::audit::{Audit, Secret};
use crate::engine::state::{Applied, Change, Choice, Frame};
use crate::engine::{Holder, Match, Place, fork, listing, placing};
use crate::rules::{PieceId, Seat, Value};

/// False if nothing names a piece.
pub fn may_exist(game: &Match) -> bool {
    game.state.has_stored_pieces() || game.state.has_statuses() || game.state.top_frame().is_some()
}

/// Visits the pieces that some holders name, in their order, and then those that choices name.
pub fn for_each(game: &Match, holders: impl Iterator<Item = Holder>, visit: &mut dyn FnMut(PieceId)) {
    for holder in holders {
        let mut variables: Vec<_> = game.state.variables(holder).iter().collect();
        variables.sort_by_key(|entry| entry.0);
        variables.into_iter().for_each(|entry| entry.1.for_each_piece(visit));
        game.state.statuses(holder).iter().filter_map(|applied| applied.by).for_each(&mut *visit);
    }
    for frame in &game.state.schedule().frames {
        if let Frame::Choice(choice) = frame {
            choice.data.for_each_piece(visit);
        }
    }
}

/// Has all that names some pieces name their successors.
pub fn redirect(game: &mut Match, successors: &BTreeMap<PieceId, PieceId>) {
    if successors.is_empty() {
        return;
    }
    let successor = |id| Some(successors.get(&id).copied().unwrap_or(id));
    for holder in game.state.holders(game.seat_count()) {
        let naming = game.state.variables(holder).iter().filter(|entry| entry.1.holds_pieces());
        for (field, value) in naming.cloned().collect::<Vec<_>>() {
            let redirected = value.with_pieces(&successor);
            if redirected != value {
                game.state.write(Change::Variable(holder, field, redirected));
            }
        }
        let statuses = game.state.statuses(holder);
        let redirected: Vec<_> =
            statuses.iter().map(|&applied| Applied { by: applied.by.and_then(successor), ..applied }).collect();
        if redirected != statuses {
            game.state.write(Change::Statuses(holder, redirected));
        }
    }
    let redirected = game.state.schedule().frames.iter().map(|frame| match frame {
        Frame::Choice(choice) => {
            Frame::Choice(Arc::new(Choice { data: choice.data.with_pieces(&successor), ..Choice::clone(choice) }))
        }
        other => other.clone(),
    });
    game.state.replace_frames(redirected.collect());
}

/// The hidden cards in the data of a seat's choice that its answers are made from. The seat knows those, so
/// its forks leave them as they are.
pub fn known_from_answers(game: &mut Match, seat: Seat) -> BTreeSet<PieceId> {
    let mut cards = BTreeSet::new();
    if let Some(choice) = game.choice().filter(|choice| choice.seat == seat && game.pause().is_none()) {
        let is_hidden_card = |id| matches!(game.piece(id).place, Place::Pile(_)) && !game.is_known(seat, id);
        choice
            .data
            .for_each_piece(&mut |id| cards.extend((game.piece(id).alive() && is_hidden_card(id)).then_some(id)));
    }
    if cards.is_empty() {
        return cards;
    }
    let list_with_cards_shown = |game: &mut Match| {
        cards.iter().for_each(|&id| placing::reveal(game, id, seat.into()));
        fork::without_guess(game, seat, 0, |game| listing::afresh(game, seat))
    };
    // A hook that fails here fails again when the answers are really listed.
    let (_, read) = Audit::suspended(game, |game| Audit::of(game, |game| game.try_out(list_with_cards_shown)));
    cards.retain(|&id| read.contains(&Secret::Asked) && read.contains(&Secret::Piece(id)));
    cards
}

impl Match {
    /// Notes that a hook has read a value that was stored. A fork lacks the unseen pieces outside piles, so
    /// it matters even whether the value still names one.
    #[inline]
    pub(crate) fn note_references(&self, value: &Value) {
        if self.is_audited() {
            value.for_each_piece(&mut |id| {
                if !matches!(self.piece(id).place, Place::Pile(_)) {
                    self.note(Secret::Piece(id));
                }
            });
        }
    }
}
