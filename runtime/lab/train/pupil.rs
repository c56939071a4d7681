//! Matches between AIs that are still learning.

use std::sync::Arc;

use super::crew::Crew;
use crate::ai::{any_command, play};
use crate::engine::{Command, Match};
use crate::rules::{Fault, Seats};

/// A match is a draw after this many commands, since weights that are half learnt can go round in circles.
const LONGEST_MATCH: u64 = 5000;
/// The first commands of a duel are random, or a game with no dice would repeat one match.
const RANDOM_OPENING: u64 = 4;
/// What playing a command costs besides the thought, as work.
const COMMAND_WORK: u64 = 400;

pub(super) trait Pupil: Send + Sync {
    /// Its work is added to `spent`.
    fn decide(&self, game: &mut Match, spent: &mut u64) -> Result<Command, Fault>;
}

/// Plays the match of a seed with the commands that `decide` gives. Returns the winners and the work.
pub(super) fn play_match(
    game: &mut Match,
    seed: u64,
    mut decide: impl FnMut(&mut Match, &mut u64) -> Result<Command, Fault>,
) -> Result<(Seats, u64), Fault> {
    let mut spent = 0;
    let mut play_out = || {
        game.restart(seed)?;
        while game.deciding().is_some() && game.command_count() < LONGEST_MATCH {
            let command = decide(game, &mut spent)?;
            play(game, &command)?;
            spent += COMMAND_WORK;
        }
        Ok(game.outcome().map_or(Seats::NONE, |outcome| outcome.winners))
    };
    let winners = play_out().map_err(|mut fault: Fault| {
        fault.message += &format!(" (in the match with seed {seed})");
        fault
    })?;
    Ok((winners, spent))
}

/// Plays a match in which two pupils take the teams in turn, the first starting with team `shift`. Returns the first's
/// score from 0 to 1, and the work.
pub(super) fn bout(
    game: &mut Match,
    pupils: &[Arc<dyn Pupil>; 2],
    seed: u64,
    shift: u64,
    random_opening: u64,
) -> Result<(f64, u64), Fault> {
    let leaders: Vec<_> = game.seats().filter(|&seat| game.team(Some(seat)).iter().next() == Some(seat)).collect();
    let teams = leaders.iter().enumerate().filter(|(position, _)| *position as u64 % 2 == shift);
    let firsts = teams.fold(Seats::NONE, |seats, (_, &leader)| seats | game.team(Some(leader)));
    let (winners, work) = play_match(game, seed, |game, spent| {
        let (entropy, is_first) = (game.entropy(), game.deciding().is_some_and(|seat| firsts.contains(seat)));
        if game.command_count() < random_opening {
            return any_command(game, entropy);
        }
        pupils[usize::from(!is_first)].decide(game, spent)
    })?;
    let (own, all) = ((winners & firsts).iter().count(), winners.iter().count());
    Ok((if all == 0 { 0.5 } else { own as f64 / all as f64 }, work))
}

/// The first pupil's score over an even number of matches, of which each two have one seed.
pub(super) fn duel(crew: &Crew, pupils: [Arc<dyn Pupil>; 2], seed: u64, matches: u64) -> Result<f64, Fault> {
    let play =
        move |game: &mut Match, index| bout(game, &pupils, seed.wrapping_add(index / 2), index % 2, RANDOM_OPENING);
    Ok(crew.map(matches, play)?.iter().map(|result| result.0).sum::<f64>() / matches as f64)
}
