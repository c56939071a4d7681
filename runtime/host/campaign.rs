//! Going on from one chapter of a campaign to the next.

use std::ops::RangeInclusive;

use super::history::{Segment, reports};
use super::{Host, Player, Start};
use crate::rules::{Problems, Value};

impl Host {
    /// Starts the scenario that the outcome names as `next`, with its `carry`, the following seed
    /// and a history of its own. Returns false, and changes nothing, if there is no such outcome.
    ///
    /// Each seat keeps its player, and the default AI takes the seats that the chapter adds. A player
    /// whose seat it lacks sits out until a chapter has that seat again; but if that would leave no
    /// person in play, the first changes places with seat 1. A match that was autosaved still is.
    ///
    /// # Errors
    /// If the chapter cannot be set up. The finished match then stays.
    pub fn next_chapter(&mut self) -> Result<bool, Problems> {
        let Some((next, carry)) = self.game.outcome().and_then(|outcome| Some((outcome.next?, outcome.carry.clone())))
        else {
            return Ok(false);
        };
        let scenarios = &self.game.rules().scenarios;
        let (players, sitting_out) = seated([&self.players[..], &self.sitting_out].concat(), &scenarios[next].seats);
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
        chapter.sitting_out = sitting_out;
        (chapter.watch, chapter.broken) = (self.watch.take(), self.broken.take());
        (chapter.undo_limit, chapter.warnings) = (self.undo_limit, std::mem::take(&mut self.warnings));
        if let Some(autosave) = self.autosave.take() {
            chapter.take_over_autosave(autosave);
        }
        *self = chapter;
        Ok(true)
    }
}

/// The players of a chapter with so many seats, and those who sit it out.
fn seated(mut players: Vec<Player>, seats: &RangeInclusive<u8>) -> (Vec<Player>, Vec<Player>) {
    let count = players.len().clamp((*seats.start()).into(), (*seats.end()).into());
    players.resize(players.len().max(count), Player::ai());
    if let Some(first) = players.iter().position(|player| *player == Player::Human).filter(|&first| first >= count) {
        players.swap(0, first);
    }
    let sitting_out = players.split_off(count);
    (players, sitting_out)
}
