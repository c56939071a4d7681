//! Matches between agents, on several threads, with a result that does not depend on how many.

#![expect(clippy::disallowed_methods, reason = "reports how long the matches took")]

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;
use std::time::Instant;

use serde::Serialize;

use crate::ai::Agent;
use crate::engine::{Ending, Match};
use crate::host::Start;
use crate::mods::Pack;
use crate::rules::{Diagnostic, Fault, Problems, Seats};

/// Agents that never end a round are given up on after this many commands in it.
const LONGEST_ROUND: u64 = 100_000;
/// Threads take matches in batches, each a small part of the whole, so that all finish together.
const LARGEST_BATCH: u64 = 256;
const WORKER_STACK: usize = 16 << 20;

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

/// What came of a [`Simulation`].
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Summary {
    /// How many matches were played.
    pub games: u64,
    /// How many each seat won, alone or with others.
    pub wins: Vec<u64>,
    /// How many ended with no winner.
    pub draws: u64,
    /// How many were stopped before their end.
    pub unfinished: u64,
    /// How many of the draws came of the game's round limit.
    pub round_limit: u64,
    /// The commands of all matches.
    pub commands: u64,
    /// The rounds of all matches.
    pub rounds: u64,
    /// The time that playing took, without loading.
    pub seconds: f64,
    /// A hash over all final states, in seed order.
    pub hash: String,
}

struct Finished {
    result: Option<(Seats, Ending)>,
    commands: u64,
    rounds: u32,
    hash: String,
}

enum Message {
    Loaded(Instant),
    /// The index of a batch's first match, and its matches or the first failure among them.
    Batch(u64, Result<Vec<Finished>, Problems>),
}

impl Simulation {
    /// Plays the matches. `progress` is told how many are done.
    ///
    /// # Errors
    /// If the mods do not load, or else the failure of the match with the lowest seed.
    pub fn run(&self, mut progress: impl FnMut(u64)) -> Result<Summary, Problems> {
        let jobs = (self.jobs as u64).clamp(1, self.games.max(1));
        let (batch, next) = ((self.games / jobs / 16).clamp(1, LARGEST_BATCH), AtomicU64::new(0));
        let mut summary = Summary { wins: vec![0; self.start.players.len()], ..Summary::default() };
        let (mut hasher, mut early, mut began) = (blake3::Hasher::new(), BTreeMap::new(), None);
        std::thread::scope(|scope| {
            let (sender, messages) = mpsc::channel();
            for _ in 0..jobs {
                let (sender, next) = (sender.clone(), &next);
                let worker = std::thread::Builder::new()
                    .stack_size(WORKER_STACK)
                    .spawn_scoped(scope, move || self.work(batch, next, &sender));
                worker.map_err(|error| Diagnostic::new(format!("cannot start {jobs} threads: {error}")))?;
            }
            drop(sender);
            for message in messages {
                match message {
                    Message::Loaded(at) => _ = began.get_or_insert(at),
                    Message::Batch(first, matches) => _ = early.insert(first, matches),
                }
                while let Some(matches) = early.remove(&summary.games) {
                    for finished in matches? {
                        hasher.update(finished.hash.as_bytes());
                        summary.count(&finished);
                    }
                    progress(summary.games);
                }
            }
            Ok::<_, Problems>(())
        })?;
        summary.seconds = began.map_or(0.0, |began: Instant| began.elapsed().as_secs_f64());
        summary.hash = hasher.finalize().to_hex()[..32].to_owned();
        Ok(summary)
    }

    /// Plays batches on one thread, with one VM and one world, until none is left or nobody listens.
    fn work(&self, batch: u64, next: &AtomicU64, sender: &mpsc::Sender<Message>) {
        let mut table = None;
        loop {
            let first = next.fetch_add(batch, Ordering::Relaxed);
            if first >= self.games {
                return;
            }
            let play = |index| {
                let seed = self.start.seed.wrapping_add(index);
                let (game, agents) = match &mut table {
                    Some(table) => table,
                    empty => {
                        let table = empty.insert(self.set_up(seed)?);
                        _ = sender.send(Message::Loaded(Instant::now()));
                        table
                    }
                };
                Ok(self.play(game, agents, seed).map_err(|mut fault| {
                    fault.message += &format!(" (in the match with seed {seed})");
                    fault
                })?)
            };
            let matches: Result<Vec<_>, Problems> = (first..self.games.min(first + batch)).map(play).collect();
            let failed = matches.is_err();
            if sender.send(Message::Batch(first, matches)).is_err() || failed {
                return;
            }
        }
    }

    fn set_up(&self, seed: u64) -> Result<(Match, Vec<Agent>), Problems> {
        let loaded = self.pack.load()?;
        let person = || Diagnostic::new("a simulation has no seat for a human");
        let agents = self
            .start
            .players
            .iter()
            .map(|player| player.agent(&loaded.rules)?.ok_or_else(person))
            .collect::<Result<_, _>>()?;
        let setup = Start { seed, ..self.start.clone() }.setup(&loaded.rules)?;
        Ok((loaded.start(setup)?, agents))
    }

    fn play(&self, game: &mut Match, agents: &[Agent], seed: u64) -> Result<Finished, Fault> {
        game.restart(seed)?;
        let checks_invariants = !game.rules().invariants.is_empty();
        let (mut round, mut in_round) = (0, 0);
        while let Some(seat) = game.deciding() {
            in_round = if std::mem::replace(&mut round, game.round()) == round { in_round + 1 } else { 0 };
            if self.max_rounds.is_some_and(|max| round > max) || in_round > LONGEST_ROUND {
                break;
            }
            let command = agents[seat.index()].decide(game)?;
            if let Some(rejection) = game.play(&command).err() {
                return Err(rejection.into_fault(&game.text(&command)));
            }
            if checks_invariants {
                game.check_invariants()?;
            }
        }
        let result = game.outcome().map(|outcome| (outcome.winners, outcome.ending));
        Ok(Finished { result, commands: game.command_count(), rounds: game.round(), hash: game.hash() })
    }
}

impl Summary {
    fn count(&mut self, finished: &Finished) {
        self.games += 1;
        self.commands += finished.commands;
        self.rounds += u64::from(finished.rounds);
        match finished.result {
            None => self.unfinished += 1,
            Some((Seats::NONE, ending)) => {
                self.draws += 1;
                self.round_limit += u64::from(ending == Ending::RoundLimit);
            }
            Some((winners, _)) => winners.iter().for_each(|seat| self.wins[seat.index()] += 1),
        }
    }
}
