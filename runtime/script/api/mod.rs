//! The methods of `game`: flat lists of named functions. `scripts/turnwright.d.luau` has their
//! types and documentation.

mod board;
mod effects;
mod flow;
mod pieces;

pub(super) use board::MAP_METAMETHODS;

use super::call::Native;

pub(super) const METHODS: [&[Native]; 4] = [board::METHODS, effects::METHODS, pieces::METHODS, flow::METHODS];

/// The names of the methods of `game`.
pub fn method_names() -> impl Iterator<Item = &'static str> {
    METHODS.into_iter().flatten().map(|native| native.name)
}
