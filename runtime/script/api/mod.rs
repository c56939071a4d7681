//! The methods of `game`: flat lists of named functions. `scripts/turnwright.d.luau` has their
//! types and documentation.

mod board;
mod choices;
mod effects;
mod flow;
mod pieces;
mod relief;

pub(super) use board::MAP_METAMETHODS;

use super::call::{Call, Native};
use crate::engine::{Holder, Match, Secret};

/// No field of the match can have the name of one of these.
const RESERVED: [&[Native]; 4] = [board::METHODS, effects::METHODS, pieces::METHODS, flow::METHODS];
/// Each of these gives way to a field of its name.
const YIELDING: [&[Native]; 2] = [relief::METHODS, choices::METHODS];

/// The methods of `game`.
pub(super) fn methods() -> impl Iterator<Item = &'static Native> {
    RESERVED.into_iter().chain(YIELDING).flatten()
}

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
    methods().map(|native| native.name)
}

/// Those of them that no field of the match can have.
pub fn reserved_method_names() -> impl Iterator<Item = &'static str> {
    RESERVED.into_iter().flatten().map(|native| native.name)
}
