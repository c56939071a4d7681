//! What a piece can still do this round.

use crate::engine::state::{Activity, Change};
use crate::engine::{Holder, Match, Secret, cargo, stats};
use crate::rules::{Fault, PieceId, Status, StatusId, builtin};

/// The movement points that a piece would have in a fresh round.
pub fn full_move(game: &mut Match, id: PieceId) -> Result<u32, Fault> {
    if forbidding(game, id, |status| status.forbids_moving).is_some() { Ok(0) } else { game.count(id, builtin::MOVE) }
}

/// The points that a piece could still spend on a move that is under way.
#[inline]
pub fn unspent(game: &mut Match, id: PieceId) -> Result<u32, Fault> {
    let activity = game.state.activity(id);
    if activity.done || cargo::is_passenger(game, id) {
        Ok(0)
    } else {
        Ok(full_move(game, id)?.saturating_sub(activity.spent))
    }
}

/// Whether a piece has an action left, and nothing forbids it.
pub fn has_action(game: &mut Match, id: PieceId) -> Result<bool, Fault> {
    let activity = game.state.activity(id);
    Ok(!activity.done
        && activity.acted < game.count(id, builtin::ACTIONS)?
        && forbidding(game, id, |status| status.forbids_acting).is_none())
}

/// The movement points that a piece has spent this round, and the actions that it has taken.
pub fn used_up(game: &Match, id: PieceId) -> (u32, u32) {
    let activity = game.state.activity(id);
    (activity.spent, activity.acted)
}

/// Ends a piece's part in this round.
pub fn exhaust(game: &mut Match, id: PieceId) {
    game.state.write(Change::Activity(id, Activity { done: true, ..game.state.activity(id) }));
}

/// The first status on a piece that forbids something.
#[inline]
pub fn forbidding(game: &Match, id: PieceId, forbids: impl Fn(&Status) -> bool) -> Option<StatusId> {
    game.note(Secret::Restraints(id));
    let statuses =
        (game.rules.uses.forbidding && !game.state.is_plain(id)).then(|| stats::applying(game, Holder::Piece(id)))?;
    statuses.into_iter().find(|&status| forbids(&game.rules.statuses[status]))
}

/// Whether a piece has finished its turn.
pub fn is_done(game: &Match, id: PieceId) -> bool {
    game.state.activity(id).done
}
