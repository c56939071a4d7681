//! Giving up. It is not a command, so no agent is offered it and no ruleset can forbid it.

use super::Host;
use super::history::{Segment, reports};
use crate::rules::{Problems, Seat};

impl Host {
    /// Gives up a seat. Against one other team that ends the match; against several, the default
    /// AI takes the seat, so that they can play on.
    ///
    /// # Errors
    /// If a script fails. The match is then unchanged.
    pub fn resign(&mut self, seat: Seat) -> Result<(), Problems> {
        if self.game.outcome().is_some() {
            return Ok(());
        }
        let (game, own) = (&self.game, self.game.team(Some(seat)));
        let mut rivals = game.seats().filter(|&other| !own.contains(other)).map(|other| game.team(Some(other)));
        let winners = rivals.next().unwrap_or_default();
        if rivals.any(|team| team != winners) {
            self.hand_to_agent(seat, "ai");
        } else {
            self.record()?;
            self.game.award(winners, &format!("{seat} resigns"))?;
            // No command leads to this state, so it opens a segment, with a journal of its own.
            let ending = Segment::open(&self.game, reports(&self.game));
            let snapshot = self.game.snapshot();
            let game = self.game.restored(&snapshot)?;
            self.earlier.push(std::mem::replace(&mut self.current, ending));
            self.go_on_with(game);
        }
        self.follow();
        Ok(())
    }
}
