//! Whose turn an actor's turn is.

use crate::engine::state::{Activity, Actor, Change};
use crate::engine::{Holder, Match, Place};
use crate::rules::{PieceId, Seat};

/// Gives a piece back its points and actions. This is the only place that does.
pub fn refresh(game: &mut Match, piece: PieceId) {
    if game.state.activity(piece) != Activity::default() {
        game.state.write(Change::Activity(piece, Activity::default()));
    }
}

/// The seat that plays an actor's turn; none for a piece that is unowned, dead, or about to go
/// with its dead carrier.
pub fn seat_of(game: &Match, actor: Actor) -> Option<Seat> {
    match actor {
        Actor::Seat(seat) => Some(seat),
        Actor::Piece(id) => game.piece(id).owner.filter(|_| is_staying(game, id)),
    }
}

#[inline]
pub fn is_staying(game: &Match, id: PieceId) -> bool {
    let piece = game.piece(id);
    piece.alive() && !matches!(piece.place, Place::Carried(carrier) if !is_staying(game, carrier))
}

/// Whether an actor's turn is also that of a holder.
pub fn acts_for(game: &Match, actor: Actor, holder: Holder) -> bool {
    holder == actor.into() || matches!(actor, Actor::Seat(seat) if game.owner_of(holder) == Some(seat))
}

/// The pieces whose turn an actor's turn is.
pub fn pieces_of(game: &Match, actor: Actor) -> Vec<PieceId> {
    match actor {
        Actor::Piece(piece) => vec![piece],
        Actor::Seat(seat) => {
            let mut pieces = Vec::with_capacity(game.pieces().len());
            pieces.extend(game.pieces().iter().filter(|&&id| game.piece(id).owner == Some(seat)));
            pieces
        }
    }
}

/// Everything whose turn an actor's turn is.
pub fn holders_of(game: &Match, actor: Actor) -> Vec<Holder> {
    let seat = if let Actor::Seat(seat) = actor { Some(Holder::Seat(seat)) } else { None };
    pieces_of(game, actor).into_iter().map(Holder::Piece).chain(seat).collect()
}
