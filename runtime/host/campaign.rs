//! Going on from one chapter of a campaign to the next.

use super::history::{Segment, reports};
use super::{Host, Player, Start};
use crate::rules::{Problems, Value};

impl Host {
    /// Starts the scenario that the outcome names as `next`, with its `carry`, the following seed
    /// and a history of its own. Returns false, and changes nothing, if there is no such outcome.
    ///
    /// Each seat keeps its player. The default AI takes the seats that the chapter adds, and those
    /// that it lacks are dropped. A match that was autosaved still is.
    ///
    /// # Errors
    /// If the chapter cannot be set up. The finished match then stays.
    pub fn next_chapter(&mut self) -> Result<bool, Problems> {
        let Some((next, carry)) = self.game.outcome().and_then(|outcome| Some((outcome.next?, outcome.carry.clone())))
        else {
            return Ok(false);
        };
        let scenarios = &self.game.rules().scenarios;
        let (seats, mut players) = (&scenarios[next].seats, self.players.clone());
        players.resize(players.len().clamp((*seats.start()).into(), (*seats.end()).into()), Player::ai());
        let start = Start {
            scenario: Some(scenarios.label(next).id.to_string()),
            players,
            seed: self.game.setup().seed.wrapping_add(1),
            options: Value::Nil,
            carry,
        };
        let loaded = self.pack.load()?;
        let setup = start.setup(&loaded.rules)?;
        let game = loaded.start(setup)?;
        let current = Segment::open(&game, reports(&game));
        let mut chapter = Self::resume(self.selection.clone(), self.pack.clone(), game, start.players, current);
        (chapter.watch, chapter.broken) = (self.watch.take(), self.broken.take());
        (chapter.undo_limit, chapter.warnings) = (self.undo_limit, std::mem::take(&mut self.warnings));
        if let Some(autosave) = self.autosave.take() {
            chapter.take_over_autosave(autosave);
        }
        *self = chapter;
        Ok(true)
    }
}
