//! The history of a match: segments of commands, from which any earlier state can be had again.

use serde_json::Value as Json;

use crate::engine::{Match, Snapshot};
use crate::formats::{Opening, Played, Report};
use crate::rules::{Diagnostic, Fault};

/// A state is kept whole at every so many commands, so that no look back costs more than that.
const CHECKPOINT_EVERY: usize = 128;

#[derive(Clone)]
pub(super) struct Segment {
    pub opening: Opening,
    pub commands: Vec<Played>,
    /// The state after each full stretch of commands, as far as it has been needed.
    checkpoints: Vec<Json>,
}

impl Segment {
    /// A segment that starts from a match as it is now.
    pub fn open(game: &Match, events: Vec<Report>) -> Self {
        Self::from(Opening {
            rules: game.rules().hash.clone(),
            mods: game.rules().mods.clone(),
            state: state_of(game),
            events,
        })
    }

    /// The state after the first `count` commands, whose changes must have been recorded.
    pub fn state_after(&mut self, count: usize) -> Result<Json, Fault> {
        let known = self.checkpoints.len().min(count / CHECKPOINT_EVERY);
        let mut state = self.checkpoints[..known].last().unwrap_or(&self.opening.state).clone();
        for index in known * CHECKPOINT_EVERY..count {
            json_patch::patch_unsafe(&mut state, &self.commands[index].change).map_err(damaged)?;
            if index + 1 == (self.checkpoints.len() + 1) * CHECKPOINT_EVERY {
                self.checkpoints.push(state.clone());
            }
        }
        Ok(state)
    }

    pub fn snapshot_after(&mut self, count: usize) -> Result<Snapshot, Fault> {
        serde_json::from_value(self.state_after(count)?).map_err(damaged)
    }

    pub fn pop(&mut self) -> Option<Played> {
        let played = self.commands.pop();
        self.checkpoints.truncate(self.commands.len() / CHECKPOINT_EVERY);
        played
    }
}

impl From<Opening> for Segment {
    fn from(opening: Opening) -> Self {
        Self { opening, commands: Vec::new(), checkpoints: Vec::new() }
    }
}

pub(super) fn state_of(game: &Match) -> Json {
    serde_json::to_value(game.snapshot()).expect("a snapshot has only text keys")
}

/// The events of a match's last command, as each seat saw them.
pub(super) fn reports(game: &Match) -> Vec<Report> {
    let report = |event| {
        let whole = game.event_json(event, None).unwrap_or_default();
        let views =
            game.seats().map(|seat| (seat.0.to_string(), game.event_json(event, Some(seat)).unwrap_or_default()));
        Report { partial: views.filter(|view| view.1 != whole).collect(), event: whole }
    };
    game.events().iter().map(report).collect()
}

fn damaged(error: impl std::fmt::Display) -> Fault {
    Diagnostic::new(format!("the match's history is damaged: {error}"))
}
