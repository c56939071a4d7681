//! Playing by a model's evaluation one command deep, which is quick enough to learn from.

use super::{Feature, Model};
use crate::ai::answers::Follower;
use crate::ai::likeness::distinct;
use crate::ai::{match_is_over, play, work};
use crate::engine::{Command, Match};
use crate::rules::{Fault, Seat, Seats};

/// Of more commands than this, only those that the ordering puts first are evaluated.
const MOST_EVALUATED: usize = 48;

/// The features of a position, by seat.
pub(crate) type Sample = Vec<(Seat, Feature)>;

/// The commands of one decision, each as its features, and which was found best.
pub(crate) struct Lesson {
    pub commands: Vec<Vec<Feature>>,
    pub best: usize,
}

impl Model {
    /// The prompts and words in the deciding seat's commands.
    pub fn words_offered(game: &mut Match) -> Result<Vec<String>, Fault> {
        let commands: Vec<_> = game.options()?.iter().collect();
        Ok(commands.iter().flat_map(|command| super::commands::Features::words_in(game, command)).collect())
    }

    pub fn sample(&self, game: &mut Match) -> Result<Sample, Fault> {
        let mut sample = Vec::new();
        let take = |seat, index: usize, amount| sample.push((seat, Feature { index: index as u32, amount }));
        self.senses.position.for_each(game, take).map(|()| sample)
    }

    /// The command after which the deciding seat stands best, with what there is to learn from that.
    pub fn choose_greedily(&self, game: &mut Match, spent: &mut u64) -> Result<(Command, Option<Lesson>), Fault> {
        let (seat, entropy) = (game.deciding().ok_or_else(match_is_over)?, game.entropy());
        let mut evaluated = 0;
        let chosen = work::on_fork(game, (seat, Seats::NONE), entropy, spent, |game| {
            let mut commands = self.candidates(game, seat)?;
            if commands.len() == 1 {
                return Ok((commands.remove(0), None));
            }
            let mut best = (f64::MIN, 0);
            for (index, command) in commands.iter().enumerate() {
                let standing = game.try_out(|game| self.follow(game, seat, command, &mut evaluated))?;
                best = if standing > best.0 { (standing, index) } else { best };
            }
            let features = |command| {
                let mut features = Vec::new();
                let take = |index: usize, amount| features.push(Feature { index: index as u32, amount });
                self.senses.commands.for_each(game, seat, command, take);
                features
            };
            let lesson = Lesson { commands: commands.iter().map(features).collect(), best: best.1 };
            Ok((commands.swap_remove(best.1), Some(lesson)))
        });
        *spent += evaluated;
        chosen
    }

    /// Plays a command and answers its choices, and says how the seat then stands.
    pub(super) fn follow(
        &self,
        game: &mut Match,
        seat: Seat,
        command: &Command,
        spent: &mut u64,
    ) -> Result<f64, Fault> {
        let judge = &mut |game: &mut Match| {
            *spent += self.senses.position.cost(game);
            Ok(self.rewards(game, 0)?[seat.index()])
        };
        play(game, command)?;
        Follower { seat, play, is_open: |game| game.pause().is_some() }.answer_well(game, judge)?;
        judge(game)
    }

    /// The seat's commands that differ, in the order listed.
    pub(super) fn candidates(&self, game: &mut Match, seat: Seat) -> Result<Vec<Command>, Fault> {
        let listed: Vec<_> = game.options()?.iter().collect();
        let commands = distinct(game, listed.into_iter());
        if commands.len() <= MOST_EVALUATED {
            return Ok(commands);
        }
        let priors = self.priors(game, seat, &commands);
        let mut order: Vec<_> = (0..commands.len()).collect();
        order.sort_by(|&a, &b| priors[b].total_cmp(&priors[a]));
        order.truncate(MOST_EVALUATED);
        order.sort_unstable();
        Ok(order.into_iter().map(|index| commands[index].clone()).collect())
    }
}
