//! Commands that differ only in which of several equal cards they name.

use crate::engine::{Command, Holder, Match, Place};
use crate::rules::Value;

/// A command in which each plain piece in a pile is replaced by its kind and its pile. It cannot be played.
pub(super) fn likeness(game: &Match, command: &Command) -> Command {
    let mut likeness = command.clone();
    for argument in &mut likeness.arguments {
        if let Some((id, piece)) = argument.as_piece().map(|id| (id, game.piece(id)))
            && let Place::Pile(pile) = piece.place
            && game.is_as_defined(Holder::Piece(id))
        {
            let (seat, pile) = (pile.seat.map_or(0, |seat| seat.0), i64::from(pile.pile.0));
            *argument = Value::Int(i64::MIN | i64::from(piece.kind.0) << 32 | pile << 8 | i64::from(seat));
        }
    }
    likeness
}

/// The first of each likeness.
pub(super) fn distinct(game: &Match, commands: impl Iterator<Item = Command>) -> Vec<Command> {
    let mut seen = Vec::new();
    let is_new = |command: &Command| {
        let likeness = likeness(game, command);
        likeness == *command || (!seen.contains(&likeness)).then(|| seen.push(likeness)).is_some()
    };
    if game.rules().piles.ids().len() == 0 { commands.collect() } else { commands.filter(is_new).collect() }
}
