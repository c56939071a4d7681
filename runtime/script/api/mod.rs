//! The methods of `game`: flat lists of named functions. `scripts/turnwright.d.luau` has their
//! types and documentation.

mod board;
mod effects;
mod flow;
mod pieces;

pub(super) use board::MAP_METAMETHODS;

use super::call::{Call, Native};
use crate::engine::{Holder, Match, Secret};

pub(super) const METHODS: [&[Native]; 4] = [board::METHODS, effects::METHODS, pieces::METHODS, flow::METHODS];

/// Notes the pieces that a native function is handed. Whatever it does with one may depend on what it is.
#[cold]
pub(super) fn note_pieces(call: Call, game: &Match) {
    for slot in 1..=call.stack.top() {
        if let Some(Holder::Piece(piece)) = call.object(slot) {
            game.note(Secret::Piece(piece));
        }
    }
}

/// The names of the methods of `game`.
pub fn method_names() -> impl Iterator<Item = &'static str> {
    METHODS.into_iter().flatten().map(|native| native.name)
}
