//! `mcts`: information-set Monte Carlo tree search, for any game.
//!
//! Each simulation plays real commands on a fresh fork of the deciding seat, so what that seat
//! cannot see is sampled anew, and dice, choices and any number of seats need no code here.

use super::tree::{ROOT, Rewards, Tree};
use super::{Thinker, any_command, match_is_over};
use crate::engine::{Actor, Command, Input, Match, Reply, Stream, fork};
use crate::rules::{Fault, SearchHints, Seat, Seats};

const FORK_STREAM: u64 = 5;
const PLAYOUT_STREAM: u64 = 6;
/// How much doubt counts against results. A guide's commands differ by less than random ones do.
const EXPLORATION: f64 = 0.9;
const GUIDED_EXPLORATION: f64 = 0.2;
/// Below the root, a guide's n-th choice is tried once its parent has had this many visits times (n - 1)².
const WIDENING: u32 = 32;
/// A simulation is evaluated after this many commands, whatever the horizon.
const LONGEST_PLAYOUT: u64 = 2000;

pub(super) fn decide(game: &mut Match, simulations: u32, entropy: u64) -> Result<Command, Fault> {
    let (seat, rules) = (game.deciding().ok_or_else(match_is_over)?, game.rules().clone());
    if game.options()?.len() == 1 {
        return any_command(game, entropy);
    }
    let hints = &rules.game.search;
    // With the hidden pieces gone, their side may seem beaten already. In fog it may seem so at any time.
    let blind = game.has_secrets() && game.fork(seat, entropy, crate::engine::outcome::verdict)?.is_some();
    let mut searcher = Searcher {
        hints,
        seat,
        guide: hints.guide.map(|ai| Thinker::of_deciding_seat(game, ai)).transpose()?,
        doubted: if blind || game.has_fog() { game.team(Some(seat)) } else { Seats::NONE },
        forks: Stream::new(entropy, FORK_STREAM),
        tree: Tree::new(),
    };
    let Some(guide) = &searcher.guide else {
        (0..simulations).try_for_each(|sample| searcher.simulate(game, None, sample))?;
        return searcher.tree.favourite().cloned().ok_or_else(match_is_over);
    };
    let mut shortlist = game.fork(seat, entropy, |game| guide.shortlist(game))?;
    // Playing on against nobody would teach nothing.
    shortlist.truncate(if blind { 1 } else { simulations as usize });
    searcher.halve(game, shortlist, simulations)
}

struct Searcher<'a> {
    hints: &'a SearchHints,
    seat: Seat,
    guide: Option<Thinker>,
    doubted: Seats,
    /// The entropy of each sample of the hidden state and the dice.
    forks: Stream,
    tree: Tree,
}

/// How far one simulation has come.
struct Playout {
    chance: Stream,
    commands: u64,
    turns: u32,
    turn: (u32, Option<Actor>),
}

impl Playout {
    #[inline]
    fn entropy(&mut self) -> u64 {
        self.chance.at(self.commands)
    }

    #[inline]
    fn play(&mut self, game: &mut Match, command: &Command) -> Result<(), Fault> {
        if let Some(rejection) = game.play(command).err() {
            return Err(rejection.into_fault(&game.text(command)));
        }
        let turn = (game.round(), game.active());
        self.turns += u32::from(std::mem::replace(&mut self.turn, turn) != turn);
        self.commands += 1;
        Ok(())
    }
}

impl Searcher<'_> {
    /// Sequential halving: each heat shares out an equal part of the simulations, and the better
    /// half goes on. All commands meet the same samples, so luck cancels out of their comparison.
    fn halve(&mut self, game: &mut Match, shortlist: Vec<Command>, simulations: u32) -> Result<Command, Fault> {
        let mut field: Vec<_> = shortlist.into_iter().map(|first| self.tree.add(ROOT, self.seat, first)).collect();
        let mut left = simulations;
        while field.len() > 1 {
            let (size, heats) = (field.len() as u32, field.len().next_power_of_two().ilog2());
            let each = (left / heats / size).max(1).min(left / size);
            for &first in &field {
                (0..each).try_for_each(|_| self.simulate(game, Some(first), self.tree.node(first).visits))?;
            }
            left -= each * size;
            // Of equals, the one that the guide put first stays.
            field.sort_by(|&a, &b| self.tree.node(b).mean().total_cmp(&self.tree.node(a).mean()).then(a.cmp(&b)));
            field.truncate(field.len().div_ceil(2));
        }
        field.first().map(|&first| self.tree.node(first).command.clone()).ok_or_else(match_is_over)
    }

    /// Goes down the tree from the root, or from its child `first`, adds a node, and plays on from there.
    fn simulate(&mut self, game: &mut Match, mut first: Option<usize>, sample: u32) -> Result<(), Fault> {
        let entropy = self.forks.at(sample.into());
        let (seat, doubted) = (self.seat, self.doubted);
        let simulate = |game: &mut Match| {
            // What was guessed this time may rule out the command that is on trial.
            if let Some(first) = first.filter(|_| game.rules().game.guess.is_some())
                && game.check(&self.tree.node(first).command).is_err()
            {
                return self.rewards(game).map(|rewards| self.tree.credit(first, &rewards));
            }
            let chance = Stream::new(entropy, PLAYOUT_STREAM);
            let mut playout = Playout { chance, commands: 0, turns: 0, turn: (game.round(), game.active()) };
            let mut leaf = ROOT;
            while let Some(seat) = game.deciding().filter(|_| leaf == ROOT || self.tree.node(leaf).visits > 0) {
                leaf = first.take().map_or_else(|| self.descend(game, leaf, seat, playout.entropy()), Ok)?;
                playout.play(game, &self.tree.node(leaf).command)?;
                if self.guide.is_some() && !self.is_within_horizon(&playout) {
                    break;
                }
            }
            while let Some(seat) = game.deciding().filter(|_| self.is_within_horizon(&playout)) {
                let command = match &self.guide {
                    Some(guide) => guide.in_seat(seat).choose(game, None)?,
                    None => any_command(game, playout.entropy())?,
                };
                playout.play(game, &command)?;
            }
            self.rewards(game).map(|rewards| self.tree.credit(leaf, &rewards))
        };
        game.fork(seat, entropy, |game| fork::imagine(game, doubted, simulate))
    }

    fn is_within_horizon(&self, playout: &Playout) -> bool {
        playout.commands < LONGEST_PLAYOUT && self.hints.horizon.is_none_or(|horizon| playout.turns < horizon)
    }

    /// The child to try next, which is new if a command that is worth trying has none.
    fn descend(&mut self, game: &mut Match, parent: usize, seat: Seat, entropy: u64) -> Result<usize, Fault> {
        let tree = &mut self.tree;
        let untried = if let Some(guide) = &self.guide {
            let (guide, width) = (guide.in_seat(seat), 1 + (tree.node(parent).visits / WIDENING).isqrt() as usize);
            let mut listed = if width == 1 { vec![guide.choose(game, None)?] } else { guide.shortlist(game)? };
            listed.truncate(width);
            let allowed = (listed.len(), |command: &Command| listed.contains(command));
            if let Some(child) = tree.select(parent, seat, allowed, GUIDED_EXPLORATION) {
                return Ok(child);
            }
            listed.into_iter().find(|command| !tree.has_child(parent, seat, command))
        } else {
            let options = game.options()?;
            let count = options.len();
            if let Some(child) = tree.select(parent, seat, (count, |command| options.contains(command)), EXPLORATION) {
                return Ok(child);
            }
            let start = Stream::scale(entropy, count as u64) as usize;
            let mut commands = (start..count).chain(0..start).filter_map(|index| options.get(index));
            commands.find(|command| !tree.has_child(parent, seat, command))
        };
        Ok(tree.add(parent, seat, untried.ok_or_else(match_is_over)?))
    }

    /// A win is 1, a loss 0 and a draw an equal share. A match that goes on is evaluated.
    fn rewards(&self, game: &mut Match) -> Result<Rewards, Fault> {
        let (mut rewards, share) = (Rewards::default(), 1.0 / f64::from(game.seat_count().max(2)));
        for seat in game.seats() {
            rewards[seat.index()] = match (game.outcome().map(|outcome| outcome.winners), self.hints.evaluate) {
                (Some(Seats::NONE), _) => share,
                (Some(winners), _) => f64::from(winners.contains(seat)),
                (None, None) => share_of_health(game, seat)?.unwrap_or(share),
                (None, Some(hook)) => {
                    let mut standing = 0.0;
                    game.with_budget(|game| {
                        game.consult(hook, &[Input::Value(seat.into())], Reply::Number(&mut standing))
                    })?;
                    if !(0.0..=1.0).contains(&standing) {
                        let message = format!("`evaluate` must return a number from 0 to 1, not {standing}");
                        return Err(game.rules().blame(hook, message));
                    }
                    standing
                }
            };
        }
        Ok(rewards)
    }
}

/// A team's part of the health of all seats' pieces; none if they have none.
fn share_of_health(game: &mut Match, seat: Seat) -> Result<Option<f64>, Fault> {
    let (mut own, mut all) = (0.0, 0.0);
    for id in game.pieces().to_vec() {
        if let Some(owner) = game.piece(id).owner {
            let hp = game.hp(id)?.max(0) as f64;
            all += hp;
            own += if game.team(Some(seat)).contains(owner) { hp } else { 0.0 };
        }
    }
    Ok((all > 0.0).then(|| own / all))
}
