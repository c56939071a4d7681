//! `mcts`: information-set Monte Carlo tree search, for any game.
//!
//! Each simulation plays real commands on a fresh fork of the deciding seat, so what that seat
//! cannot see is sampled anew, and dice, choices and any number of seats need no code here.

use super::standing::Judge;
use super::tree::{ROOT, Tree};
use super::{Thinker, any_command, match_is_over, play, work};
use crate::engine::{Actor, Command, Match, Stream};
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

/// A search that is given no horizon looks so many turns of each seat ahead, if the rules show how a seat stands.
const TURNS_EACH: u32 = 2;

/// How much a decision may cost.
#[derive(Clone, Copy)]
pub(super) enum Budget {
    Simulations(u32),
    /// The work of a whole turn, which its commands share, and the most simulations for one.
    Work {
        turn: u64,
        most: u32,
    },
}

pub(super) fn decide(game: &mut Match, hints: &SearchHints, budget: Budget, entropy: u64) -> Result<Command, Fault> {
    let seat = game.deciding().ok_or_else(match_is_over)?;
    if game.options()?.len() == 1 {
        return any_command(game, entropy);
    }

    // With the hidden pieces gone, their side may seem beaten already. In fog it may seem so at any time.
    let blind = game.has_secrets() && game.fork(seat, entropy, crate::engine::outcome::verdict)?.is_some();
    let mut searcher = Searcher {
        judge: hints.evaluate.map_or(Judge::Health, Judge::Hook),
        horizon: hints.horizon,
        budget,
        spent: 0,
        decisions: (0, 0),
        commands_in_turn: game.commands_in_turn(),
        seat,
        guide: hints.guide.map(|ai| Thinker::of_deciding_seat(game, ai)).transpose()?,
        doubted: if blind || game.has_fog() { game.team(Some(seat)) } else { Seats::NONE },
        forks: Stream::new(entropy, FORK_STREAM),
        tree: Tree::new(),
    };
    let is_stock = hints.guide.is_some_and(|guide| game.rules().is_stock(guide));
    if (is_stock || matches!(budget, Budget::Work { .. })) && hints.evaluate.is_none() {
        let derive = |game: &mut Match| Judge::by_the_rules(game, entropy);
        if let Some(judge) = work::on_fork(game, (seat, searcher.doubted), entropy, &mut 0, derive)? {
            (searcher.judge, searcher.horizon) = (judge, hints.horizon.or(Some(TURNS_EACH * turns_of_all(game))));
        }
    }
    let Some(guide) = &searcher.guide else {
        let mut done = 0;
        while done == 0 || done < searcher.affordable(done) {
            searcher.simulate(game, None, done)?;
            done += 1;
        }
        return searcher.tree.favourite().cloned().ok_or_else(match_is_over);
    };
    let mut shortlist = game.fork(seat, entropy, |game| guide.shortlist(game))?;
    // Playing on against nobody would teach nothing.
    let simulations = if blind || shortlist.len() == 1 { 1 } else { searcher.count_for_guide(game, &shortlist[0])? };
    shortlist.truncate(simulations.max(1) as usize);
    searcher.halve(game, shortlist, simulations)
}

/// How many turns it takes until everyone has had one, or near enough where each unit has its own.
fn turns_of_all(game: &Match) -> u32 {
    u32::from(game.seat_count()) * if matches!(game.active(), Some(Actor::Piece(_))) { 3 } else { 1 }
}

struct Searcher {
    judge: Judge,
    horizon: Option<u32>,
    budget: Budget,
    spent: u64,
    /// How many commands the seat has given in the simulations, and in how many turns.
    decisions: (u64, u64),
    /// As [`Match::commands_in_turn`] has it.
    commands_in_turn: u64,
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
    seat: Seat,
    /// As in the searcher, with the last turn in which the seat gave a command.
    decisions: (u64, u64),
    decided_in: Option<u32>,
    /// It stops once the match's count of work has come to this.
    deadline: u64,
}

impl Playout {
    #[inline]
    fn entropy(&mut self) -> u64 {
        self.chance.at(self.commands)
    }

    #[inline]
    fn play(&mut self, game: &mut Match, command: &Command) -> Result<(), Fault> {
        if game.deciding() == Some(self.seat) {
            self.decisions.0 += 1;
            self.decisions.1 += u64::from(self.decided_in.replace(self.turns) != Some(self.turns));
        }
        play(game, command)?;
        let turn = (game.round(), game.active());
        self.turns += u32::from(std::mem::replace(&mut self.turn, turn) != turn);
        self.commands += 1;
        Ok(())
    }
}

impl Searcher {
    /// How many simulations the decision can have in all, by what the first `done` have cost.
    fn affordable(&self, done: u32) -> u32 {
        match self.budget {
            Budget::Simulations(count) => count,
            Budget::Work { turn, most } => {
                let share = turn * self.decisions.1.max(1) / self.decisions.0.max(1);
                // A simulation of a large battle stops before the turn's end, and so counts too few commands.
                let share = share.min(turn / (2 * self.commands_in_turn - 1));
                (share * u64::from(done) / self.spent.max(1)).min(most.into()) as u32
            }
        }
    }

    /// Heats need their count beforehand, so one simulation is run to learn what they cost.
    fn count_for_guide(&mut self, game: &mut Match, first: &Command) -> Result<u32, Fault> {
        if matches!(self.budget, Budget::Work { .. }) {
            let trial = self.tree.add(ROOT, self.seat, first.clone());
            self.simulate(game, Some(trial), 0)?;
            self.tree = Tree::new();
        }
        Ok(self.affordable(1) - u32::from(self.spent > 0).min(self.affordable(1)))
    }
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
        let (seat, doubted, mut spent) = (self.seat, self.doubted, 0);
        // Even one simulation of a large battle could take longer than the whole decision should.
        let allowance = match self.budget {
            Budget::Simulations(_) => u64::MAX,
            Budget::Work { turn, .. } => turn / (2 * self.commands_in_turn).max(4),
        };
        let simulate = |game: &mut Match| {
            // What was guessed this time may rule out the command that is on trial.
            if let Some(first) = first.filter(|_| game.rules().game.guess.is_some())
                && game.check(&self.tree.node(first).command).is_err()
            {
                return self.judge.rewards(game, 0).map(|rewards| self.tree.credit(first, &rewards));
            }
            let chance = Stream::new(entropy, PLAYOUT_STREAM);
            let (turn, deadline) = ((game.round(), game.active()), game.work_so_far().saturating_add(allowance));
            let mut playout = Playout {
                chance,
                commands: 0,
                turns: 0,
                turn,
                seat,
                decisions: self.decisions,
                decided_in: None,
                deadline,
            };
            let mut leaf = ROOT;
            while let Some(seat) = game.deciding().filter(|_| leaf == ROOT || self.tree.node(leaf).visits > 0) {
                leaf = first.take().map_or_else(|| self.descend(game, leaf, seat, playout.entropy()), Ok)?;
                playout.play(game, &self.tree.node(leaf).command)?;
                if self.guide.is_some() && !self.is_within_horizon(game, &playout) {
                    break;
                }
            }
            while let Some(seat) = game.deciding().filter(|_| self.is_within_horizon(game, &playout)) {
                let command = match &self.guide {
                    Some(guide) => guide.in_seat(seat).choose(game, None)?,
                    None => any_command(game, playout.entropy())?,
                };
                playout.play(game, &command)?;
            }
            self.decisions = playout.decisions;
            self.judge.rewards(game, playout.commands).map(|rewards| self.tree.credit(leaf, &rewards))
        };
        let simulated = work::on_fork(game, (seat, doubted), entropy, &mut spent, simulate);
        self.spent += spent;
        simulated
    }

    #[inline]
    fn is_within_horizon(&self, game: &Match, playout: &Playout) -> bool {
        playout.commands < LONGEST_PLAYOUT
            && self.horizon.is_none_or(|horizon| playout.turns < horizon)
            && (playout.deadline == u64::MAX || game.work_so_far() < playout.deadline)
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
}
