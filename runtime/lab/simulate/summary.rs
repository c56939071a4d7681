//! Summing matches up as they come, in memory that does not grow with their number.

use std::collections::BTreeMap;

use serde::Serialize;

use super::finished::rotation;
use super::{Finished, Rate, Statistics};
use crate::engine::Ending;

/// What came of some matches.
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
    /// How each seat did.
    pub seats: Vec<Standing>,
    /// How each player did, wherever it sat, in the order in which they were given.
    pub agents: Vec<Standing>,
    /// How many matches had each number of rounds.
    pub lengths: BTreeMap<u32, u64>,
    /// What pieces and abilities did, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) statistics: Option<Statistics>,
}

/// How a seat or an agent did.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standing {
    /// What it is called.
    pub name: String,
    /// How many matches it won, alone or with others.
    pub wins: u64,
    /// The share that it won.
    pub win_rate: Rate,
    /// The same, with each match that nobody won shared equally: a half each for two seats.
    pub score: Rate,
}

/// A [`Summary`] in the making.
pub(super) struct Digest {
    players: Vec<String>,
    rotate: bool,
    counts: Summary,
    agent_wins: Vec<u64>,
    hasher: blake3::Hasher,
    pub seconds: f64,
    pub statistics: Option<Statistics>,
}

impl Digest {
    pub fn new(players: &[String], rotate: bool) -> Self {
        let wins = vec![0; players.len()];
        let counts = Summary { wins: wins.clone(), ..Summary::default() };
        let (hasher, seconds, statistics) = Default::default();
        Self { players: players.to_vec(), rotate, counts, agent_wins: wins, hasher, seconds, statistics }
    }

    /// Counts the next match. Its winners must be among the seats.
    pub fn count(&mut self, finished: &Finished) {
        let (counts, seats) = (&mut self.counts, self.players.len());
        self.hasher.update(finished.hash.as_bytes());
        counts.games += 1;
        counts.commands = counts.commands.saturating_add(finished.commands);
        counts.rounds += u64::from(finished.rounds);
        *counts.lengths.entry(finished.rounds).or_default() += 1;
        counts.unfinished += u64::from(finished.ending.is_none());
        counts.draws += u64::from(finished.ending.is_some() && finished.winners.is_empty());
        counts.round_limit += u64::from(finished.ending == Some(Ending::RoundLimit));
        for seat in finished.winners.iter().map(|&seat| usize::from(seat) - 1) {
            counts.wins[seat] += 1;
            self.agent_wins[(seat + seats - rotation(finished.index, seats, self.rotate)) % seats] += 1;
        }
    }

    pub fn summary(self) -> Summary {
        let counts = self.counts;
        let shared = (counts.draws + counts.unfinished) as f64 / self.players.len().max(2) as f64;
        let standing = |(name, &wins): (String, &u64)| Standing {
            name,
            wins,
            win_rate: Rate::of(wins as f64, counts.games),
            score: Rate::of(wins as f64 + shared, counts.games),
        };
        Summary {
            seats: (1..).map(|seat| format!("Seat {seat}")).zip(&counts.wins).map(standing).collect(),
            agents: self.players.into_iter().zip(&self.agent_wins).map(standing).collect(),
            hash: self.hasher.finalize().to_hex()[..32].to_owned(),
            seconds: self.seconds,
            statistics: self.statistics,
            ..counts
        }
    }
}
