//! Matches between agents, on several threads, with a result that does not depend on how many.
//!
//! The threads are our own, not rayon's: each keeps a VM that cannot leave it, and results are handed
//! on in order as they come.

#![expect(clippy::disallowed_methods, reason = "reports how long the matches took")]

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{OnceLock, mpsc};
use std::time::Instant;

use super::finished::{Finished, rotation};
use super::statistics::{Observer, Statistics};
use super::summary::{Digest, Summary};
use crate::ai::{Agent, play};
use crate::engine::Match;
use crate::host::{Player, Start};
use crate::mods::Pack;
use crate::rules::{Diagnostic, Fault, Problems};

/// Agents that never end a round are given up on after this many commands in it.
const LONGEST_ROUND: u64 = 100_000;
/// Threads take matches in batches, each a small part of the whole, so that all finish together.
const LARGEST_BATCH: u64 = 256;
pub(in crate::lab) const WORKER_STACK: usize = 16 << 20;

/// A number of matches with consecutive seeds.
#[derive(Clone, Debug)]
pub struct Simulation {
    /// The mods.
    pub pack: Pack,
    /// The first match. Every player must be an agent.
    pub start: Start,
    /// How many matches.
    pub games: u64,
    /// How many threads.
    pub jobs: usize,
    /// A match that outlasts this round is left unfinished.
    pub max_rounds: Option<u32>,
}

/// Which of a simulation's matches to play, and how.
pub(super) struct Portion {
    pub indices: Range<u64>,
    pub rotate: bool,
    /// Empty statistics, if any are to be gathered.
    pub statistics: Option<Statistics>,
}

/// Why a simulation stopped.
pub(super) struct Stop {
    pub problems: Problems,
    /// If a match failed after its setup: its start, and how many commands went well.
    pub failed: Option<Box<(Start, u64)>>,
}

impl<T: Into<Problems>> From<T> for Stop {
    fn from(problems: T) -> Self {
        Self { problems: problems.into(), failed: None }
    }
}

impl Simulation {
    /// Plays the matches. `progress` is told how many are done.
    ///
    /// # Errors
    /// If the mods do not load, or else the failure of the match with the lowest seed.
    pub fn run(&self, mut progress: impl FnMut(u64)) -> Result<Summary, Problems> {
        let mut digest = Digest::new(&Player::names(&self.start.players), false);
        let played = self.play(Portion { indices: 0..self.games, rotate: false, statistics: None }, |finished| {
            digest.count(&finished);
            progress(finished.index + 1);
            Ok(())
        });
        digest.seconds = played.map_err(|stop| stop.problems)?.0;
        Ok(digest.summary())
    }

    /// Hands the matches to `take` in order. Returns the seconds that they took, and their statistics.
    pub(super) fn play(
        &self,
        portion: Portion,
        mut take: impl FnMut(Finished) -> Result<(), Fault>,
    ) -> Result<(f64, Option<Statistics>), Stop> {
        let Range { start, end } = portion.indices;
        let jobs = (self.jobs as u64).clamp(1, (end - start).max(1));
        let batch = ((end - start) / jobs / 64).clamp(1, LARGEST_BATCH);
        let (next, began) = (AtomicU64::new(start), OnceLock::new());
        std::thread::scope(|scope| {
            // A bounded channel holds the threads back if `take` is slow, which keeps memory flat.
            let (sender, batches) = mpsc::sync_channel(4 * jobs as usize);
            let mut threads = Vec::new();
            for _ in 0..jobs {
                let (sender, next, began, portion) = (sender.clone(), &next, &began, &portion);
                let thread = std::thread::Builder::new().stack_size(WORKER_STACK).spawn_scoped(scope, move || {
                    let observer = portion.statistics.clone().map(Observer::new);
                    let mut worker = Worker {
                        simulation: self,
                        rotate: portion.rotate,
                        began,
                        by_rotation: BTreeMap::new(),
                        observer,
                    };
                    loop {
                        let first = next.fetch_add(batch, Ordering::Relaxed);
                        let matches: Result<Vec<_>, _> =
                            (first..end.min(first + batch)).map(|index| worker.play(index)).collect();
                        let failed = matches.is_err();
                        if first >= end || sender.send((first, matches)).is_err() || failed {
                            return worker.observer.map(|observer| observer.statistics);
                        }
                    }
                });
                threads.push(thread.map_err(|error| Diagnostic::new(format!("cannot start {jobs} threads: {error}")))?);
            }
            drop(sender);
            let (mut due, mut early) = (start, BTreeMap::new());
            for (first, matches) in batches {
                early.insert(first, matches);
                while let Some(matches) = early.remove(&due) {
                    matches?.into_iter().try_for_each(&mut take)?;
                    due += batch;
                }
            }
            let seconds = began.get().map_or(0.0, |began: &Instant| began.elapsed().as_secs_f64());
            let parts = threads
                .into_iter()
                .filter_map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            Ok((seconds, parts.reduce(Statistics::plus)))
        })
    }
}

/// One thread's means to play matches.
struct Worker<'a> {
    simulation: &'a Simulation,
    rotate: bool,
    /// When the first thread was ready to play.
    began: &'a OnceLock<Instant>,
    /// For each rotation of the players: a match, with its VM and its world, and the agent of each seat.
    by_rotation: BTreeMap<usize, (Match, Vec<Agent>)>,
    observer: Option<Observer>,
}

impl Worker<'_> {
    fn play(&mut self, index: u64) -> Result<Finished, Stop> {
        let Simulation { pack, start, max_rounds, .. } = self.simulation;
        let (seed, shift) = (start.seed.wrapping_add(index), rotation(index, start.players.len(), self.rotate));
        let own_start = || {
            let mut start = Start { seed, ..start.clone() };
            start.players.rotate_right(shift);
            start
        };
        let with_seed = |mut fault: Fault| {
            fault.message += &format!(" (in the match with seed {seed})");
            fault
        };
        let (game, agents) = match self.by_rotation.entry(shift) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(set_up(pack, &own_start())?),
        };
        self.began.get_or_init(Instant::now);
        game.restart(seed).map_err(with_seed)?;
        let mut sound = 0;
        play_out(game, agents, *max_rounds, self.observer.as_mut(), &mut sound)
            .map_err(|fault| Stop { problems: with_seed(fault).into(), failed: Some((own_start(), sound).into()) })?;
        let outcome = game.outcome();
        Ok(Finished {
            index,
            winners: outcome.iter().flat_map(|outcome| outcome.winners.iter()).map(|seat| seat.0).collect(),
            ending: outcome.map(|outcome| outcome.ending),
            reason: outcome.and_then(|outcome| outcome.reason.clone()),
            // A match is cut off when the round after its last has begun.
            rounds: game.round().min(max_rounds.unwrap_or(u32::MAX)),
            commands: game.command_count(),
            hash: game.fingerprint(),
        })
    }
}

fn set_up(pack: &Pack, start: &Start) -> Result<(Match, Vec<Agent>), Problems> {
    let loaded = pack.load()?;
    let person = || Diagnostic::new("a simulation has no seat for a human");
    let agents = start.players.iter().map(|player| player.agent(&loaded.rules)?.ok_or_else(person));
    let (agents, setup) = (agents.collect::<Result<_, _>>()?, start.setup(&loaded.rules)?);
    Ok((loaded.start(setup)?, agents))
}

/// Plays a match to its end, and counts the commands that went well in `sound`.
fn play_out(
    game: &mut Match,
    agents: &[Agent],
    max_rounds: Option<u32>,
    mut observer: Option<&mut Observer>,
    sound: &mut u64,
) -> Result<(), Fault> {
    let checks_invariants = !game.rules().invariants.is_empty();
    let (mut round, mut in_round) = (0, 0);
    observer.iter_mut().for_each(|observer| observer.open(game));
    while let Some(seat) = game.deciding() {
        in_round = if std::mem::replace(&mut round, game.round()) == round { in_round + 1 } else { 0 };
        if max_rounds.is_some_and(|max| round > max) || in_round > LONGEST_ROUND {
            break;
        }
        let command = agents[seat.index()].decide(game)?;
        play(game, &command)?;
        observer.iter_mut().for_each(|observer| observer.watch(game));
        if checks_invariants {
            game.check_invariants()?;
        }
        *sound += 1;
    }
    observer.iter_mut().for_each(|observer| observer.close(game));
    Ok(())
}
