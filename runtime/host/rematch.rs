//! The same match again.

use super::{Host, Player, Start};
use crate::rules::Problems;

impl Host {
    /// A new match with this one's mods, scenario, players and setup, and other dice.
    ///
    /// # Errors
    /// As for [`Host::start`].
    pub fn rematch(&self, seed: u64) -> Result<Self, Problems> {
        let setup = self.game.setup();
        let scenario = Some(self.game.rules().scenarios.label(setup.scenario).id.to_string());
        let (players, options, carry) = (self.players.clone(), setup.options.clone(), setup.carry.clone());
        let mut host =
            Self::start(self.selection.clone(), Start { scenario, players, seed, options, carry }, Player::Human)?;
        (host.undo_limit, host.sitting_out) = (self.undo_limit, self.sitting_out.clone());
        Ok(host)
    }
}
