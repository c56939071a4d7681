//! Budgets of thought as counts of work, so that a decision is the same on every machine.
//!
//! Only what is done within a fork is counted. The work of making one depends on what it hides.

use crate::engine::{Match, fork};
use crate::rules::{Fault, Seat, Seats};

/// The work that takes about a millisecond on a desktop machine.
pub(crate) const MILLISECOND: u64 = 100_000;

/// Runs `think` on an imagined fork of a seat, and adds its work to `spent`.
pub(super) fn on_fork<T>(
    game: &mut Match,
    (seat, doubted): (Seat, Seats),
    entropy: u64,
    spent: &mut u64,
    think: impl FnOnce(&mut Match) -> Result<T, Fault>,
) -> Result<T, Fault> {
    game.fork(seat, entropy, |game| counted(game, spent, |game| fork::imagine(game, doubted, think)))
}

/// The same on a fork that the caller has just made.
pub(super) fn counted<T>(game: &mut Match, spent: &mut u64, think: impl FnOnce(&mut Match) -> T) -> T {
    let concealing = if game.has_secrets() { 25 * game.pieces().len() as u64 } else { 0 };
    let before = game.work_so_far();
    let result = think(game);
    *spent += 30 + concealing + (game.work_so_far() - before);
    result
}
