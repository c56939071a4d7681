//! A command that has been played, with all that is needed to play it again.

use std::rc::Rc;

use crate::engine::{Match, Rejection, Scripts, Snapshot, following, restore};
use crate::formats::Played;
use crate::rules::{Diagnostic, Fault, ModInfo, Ruleset};
use crate::session::{Player, Segment, Session};

/// One command of a history, and the match before it. It can be sent to another thread.
#[derive(Clone, Debug)]
pub struct Past {
    /// The command, and what it brought about.
    pub played: Played,
    /// Who plays the seat that gave it.
    pub player: Player,
    before: Snapshot,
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
        Self::in_segment(session.history.segment_mut(segment), position, &session.seating.players)
    }

    pub(crate) fn in_segment(segment: &mut Segment, position: usize, players: &[Player]) -> Result<Self, Fault> {
        let played = segment.commands[position].clone();
        let player = usize::from(played.seat.0).checked_sub(1).and_then(|index| players.get(index));
        Ok(Self {
            player: player.cloned().unwrap_or(Player::Human),
            played,
            before: segment.snapshot_after(position)?,
            rules: segment.opening.rules.clone(),
            mods: segment.opening.mods.clone(),
        })
    }

    /// Whether it was played under these rules.
    pub(crate) fn is_under(&self, rules: &Ruleset) -> bool {
        self.rules == rules.hash
    }

    /// The match before it, under rules that may be newer.
    pub(crate) fn match_before(&self, rules: &Rc<Ruleset>, scripts: &Rc<dyn Scripts>) -> Result<Match, Fault> {
        let restore = |snapshot: &Snapshot| Match::restore(rules.clone(), scripts.clone(), snapshot);
        // A match that has been brought up to date has listed its options, and would not check the command.
        let game = match self.is_under(rules) {
            true => restore(&self.before),
            false => restore::up_to_date(&self.before, &self.mods, restore).and_then(|game| restore(&game.snapshot())),
        };
        game.map_err(|problems| {
            Diagnostic::new(format!("the match before `{}` does not fit the mods as they are now", self.played.command))
                .help(problems.to_string())
        })
    }

    /// Plays it on that match. The dice are part of a match, so they fall as they did.
    pub(crate) fn play(&self, game: &mut Match) -> Result<(), Rejection> {
        game.as_seat(self.played.seat, |game| {
            let command = game.parse(&self.played.command)?;
            following::audited(game, |game| game.play(&command).map(drop))
        })?
    }
}
