//! AIs that `train` has made: a linear evaluation and move ordering over features that the ruleset
//! suggests, and a search that those two steer.

mod commands;
mod falling;
mod greedy;
mod position;
mod search;
mod table;

use std::sync::Arc;

pub(crate) use falling::Arrivals;
pub(crate) use greedy::{Lesson, Sample};
pub(super) use search::{decide, explain};
pub(crate) use table::{Feature, Table};

use super::tree::Rewards;
use crate::engine::{Command, Match};
use crate::rules::{Fault, Learnt, MAX_SEATS, Seat};

/// The features of one scenario of a game.
pub(crate) struct Senses {
    pub position: position::Features,
    pub commands: commands::Features,
}

/// Features with a weight for each.
#[derive(Clone)]
pub(crate) struct Model {
    pub senses: Arc<Senses>,
    pub evaluation: Vec<f32>,
    pub ordering: Vec<f32>,
}

impl Model {
    /// Weights for features that the match does not have, as on another map, are left out.
    pub fn read(game: &Match, learnt: &Learnt) -> Self {
        let position = position::Features::of(game, learnt.falls);
        let commands = commands::Features::of(game, &learnt.words);
        let (evaluation, ordering) = (position.table.zeros(), commands.table.zeros());
        let mut model = Self { senses: Senses { position, commands }.into(), evaluation, ordering };
        model.senses.position.table.read(&learnt.evaluation, &mut model.evaluation);
        model.senses.commands.table.read(&learnt.ordering, &mut model.ordering);
        model
    }

    /// Each seat's chance that its team wins. `commands` is how many have been tried to get here.
    fn rewards(&self, game: &mut Match, commands: u64) -> Result<Rewards, Fault> {
        if let Some(outcome) = game.outcome() {
            return Ok(super::standing::of_result(game, outcome.winners, commands));
        }
        let mut sums = [0.0; MAX_SEATS as usize];
        let add = |seat: Seat, index: usize, amount: f32| sums[seat.index()] += self.evaluation[index] * amount;
        self.senses.position.for_each(game, add)?;
        // A seat that plays alone plays against a sum of 0.
        let (chances, mut rewards) = (&mut sums[..game.seat_count().max(2).into()], Rewards::default());
        softmax(chances);
        for seat in game.seats() {
            let chance: f32 = game.team(Some(seat)).iter().map(|ally| chances[ally.index()]).sum();
            // No guess is as good as a result.
            rewards[seat.index()] = 0.05 + 0.9 * f64::from(chance);
        }
        Ok(rewards)
    }

    /// How likely each command is to be the best.
    fn priors(&self, game: &Match, seat: Seat, commands: &[Command]) -> Vec<f32> {
        let sum = |command| {
            let mut sum = 0.0;
            self.senses.commands.for_each(game, seat, command, |index, amount| sum += self.ordering[index] * amount);
            sum
        };
        let mut priors: Vec<_> = commands.iter().map(sum).collect();
        softmax(&mut priors);
        priors
    }
}

/// Turns sums of weights into chances that add up to 1.
pub(crate) fn softmax(sums: &mut [f32]) {
    let highest = sums.iter().copied().fold(f32::MIN, f32::max);
    sums.iter_mut().for_each(|sum| *sum = libm::expf(*sum - highest));
    let total: f32 = sums.iter().sum();
    sums.iter_mut().for_each(|sum| *sum /= total);
}

/// From 0 at the start of a match towards 1, at a half in round 10.
fn lateness(game: &Match) -> f32 {
    game.round() as f32 / (game.round() as f32 + 10.0)
}
