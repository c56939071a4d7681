//! How far a seat may follow the hooks of a command: up to the first thing that may be hidden from it.
//!
//! Until then the command goes the same way in every match that the seat cannot tell from this one.
//! Afterwards any value may rest on the secret, and so may whether a hook runs at all.

use std::collections::BTreeSet;

use super::audit::{Audit, Secrecy, Secret};
use crate::engine::state::Cause;
use crate::engine::{Action, Body, Command, Match, seeing};
use crate::rules::{Fault, Seat, Seats, Value};

/// Stands for anything that no seat has been shown.
pub const UNSHOWN: Secret = Secret::Waiting(Seats::NONE);

/// Whether every seat knows all there is of the match, apart from the dice to come.
pub fn is_open(game: &Match) -> bool {
    let holds_dice =
        game.pause().is_some_and(|pause| !pause.run.chance.rolls.is_empty() || !pause.run.chance.shuffles.is_empty());
    !game.hides_anything() && !game.has_secret_plans() && !holds_dice
}

/// Whether a seat is shown all of a command that is about to be given, or of the one that it answers.
///
/// # Errors
/// If a modifier's script fails.
pub fn sees_command(game: &mut Match, seat: Seat, command: &Command) -> Result<bool, Fault> {
    let command = match game.pause().map(|pause| pause.run.cause.clone()) {
        Some(Some(Cause::Command(first, _))) => first,
        Some(_) => return Ok(false),
        None if game.deciding() == Some(seat) => return Ok(true),
        None => command.clone(),
    };
    let is_secret = match command.action {
        Action::Verb(verb) => game.rules.verbs[verb].secret,
        // Where a move was heading does not show if it is cut short.
        action => action == Action::Move,
    };
    let given: Value = command.piece.map(Value::Piece).into_iter().chain(command.arguments.iter().cloned()).collect();
    Ok(!is_secret && game.with_budget(|game| seeing::seers_of_value(game, &given))?.contains(seat))
}

/// Runs `job` under an audit, for [`secrets_so_far`]. A command then also runs only once.
pub fn audited<T>(game: &mut Match, job: impl FnOnce(&mut Match) -> T) -> T {
    Audit::of(game, job).0
}

/// What the command under way has read, rolled or gone through that may be hidden.
pub fn secrets_so_far(game: &Match) -> BTreeSet<Secret> {
    let has_rolled = game.work.has_ever_rolled || !game.recording.chance.shuffles.is_empty();
    // Between turns the engine goes through all pieces and statuses, seen or not.
    let has_moved_on = game.events().iter().any(|event| matches!(event.0, Body::TurnEnd { .. }));
    let read = game.audit.iter().flat_map(|audit| audit.all());
    read.chain((has_rolled || has_moved_on).then_some(UNSHOWN)).collect()
}

/// Whether any of some secrets is hidden from a seat.
///
/// # Errors
/// If a modifier's script fails.
pub fn is_hidden(game: &mut Match, seat: Seat, secrets: impl IntoIterator<Item = Secret>) -> Result<bool, Fault> {
    Ok(game.with_budget(|game| Secrecy::of(game).ignorant_of(secrets))?.contains(seat))
}
