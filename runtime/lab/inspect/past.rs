//! A command that has been played, with all that is needed to play it again.

use std::rc::Rc;

use crate::engine::{Match, Rejection, Scripts, Snapshot, following, restore};
use crate::formats::Played;
use crate::rules::{Diagnostic, Fault, ModInfo, Ruleset, Seat};
use crate::session::{Player, Segment, Session};

/// One command of a history, and the match before it. It can be sent to another thread.
#[derive(Clone, Debug)]
pub struct Past {
    /// The command, and what it brought about.
    pub played: Played,
    /// Who plays the seat that gave it.
    pub player: Player,
    pub(super) before: SavedState,
}

/// A match as a history has it.
#[derive(Clone, Debug)]
pub struct SavedState {
    snapshot: Snapshot,
    /// The hash of the rules that it was played under, and their mods.
    rules: String,
    mods: Vec<ModInfo>,
}

impl Past {
    /// The command at a position of [`Session::commands`], counted from 0.
    ///
    /// # Errors
    /// If there is no such command, or the history is damaged.
    pub fn of(session: &mut Session, position: usize) -> Result<Self, Fault> {
        let count = session.commands().count();
        if position >= count {
            return Err(Diagnostic::new(format!(
                "there is no command {}; the match has had {count}",
                position.saturating_add(1)
            )));
        }
        session.record()?;
        let (segment, position) = session.history.before_last(count - position);
        let segment = session.history.segment_mut(segment);
        let (played, before) = (segment.commands[position].clone(), SavedState::in_segment(segment, position)?);
        let player = usize::from(played.seat.0).checked_sub(1).and_then(|index| session.players().get(index));
        Ok(Self { player: player.cloned().unwrap_or(Player::Human), played, before })
    }
}

impl SavedState {
    /// The match after the first `count` commands of a segment.
    pub fn in_segment(segment: &mut Segment, count: usize) -> Result<Self, Fault> {
        let (rules, mods) = (segment.opening.rules.clone(), segment.opening.mods.clone());
        Ok(Self { snapshot: segment.snapshot_after(count)?, rules, mods })
    }

    /// Whether it was played under these rules.
    pub fn is_under(&self, rules: &Ruleset) -> bool {
        self.rules == rules.hash
    }

    /// The match, under rules that may be newer.
    pub fn restore(&self, rules: &Rc<Ruleset>, scripts: &Rc<dyn Scripts>) -> Result<Match, Fault> {
        let restore = |snapshot: &Snapshot| Match::restore(rules.clone(), scripts.clone(), snapshot);
        // A match that has been brought up to date has listed its options, and would not check a command.
        let game = match self.is_under(rules) {
            true => restore(&self.snapshot),
            false => {
                restore::up_to_date(&self.snapshot, &self.mods, restore).and_then(|game| restore(&game.snapshot()))
            }
        };
        game.map_err(|problems| {
            Diagnostic::new("the match as it was then does not fit the mods as they are now").help(problems.to_string())
        })
    }
}

/// Plays a command so that each of its hooks runs once. The dice are part of a match, so they fall as they did.
pub fn play_again(game: &mut Match, seat: Seat, command: &str) -> Result<(), Rejection> {
    game.as_seat(seat, |game| {
        let command = game.parse(command)?;
        following::audited(game, |game| game.play(&command).map(drop))
    })?
}
