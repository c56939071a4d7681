//! Tuning a scoring AI. All its weights are nudged at random, the result plays its mirror image, and the
//! weights move towards the winner. That is simultaneous perturbation, on the weights' logarithms.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Batch;
use super::crew::Crew;
use super::pupil::{Pupil, bout};
use crate::ai::decide_tuned;
use crate::engine::{Command, Match, Stream};
use crate::rules::{Ai, AiId, Fault, Ruleset, Scoring};

const PAIRS_PER_BATCH: u64 = 8;
const NUDGE_STREAM: u64 = 13;
/// How far a weight is nudged, and the furthest that it goes from where it was set, as logarithms.
const NUDGE: f64 = 0.4;
const FURTHEST: f64 = 3.0;
/// The first steps are this long, divided by the root of the pairs that the whole training will have.
const PACE: f64 = 6.0;

pub(super) struct Course {
    ai: AiId,
    /// The full id of that AI.
    id: String,
    scoring: Scoring,
    /// For each term: its name, and the logarithm of its scale.
    scales: Vec<(String, f64)>,
    pairs: u64,
}

struct Tuned(AiId, Arc<Scoring>);

impl Pupil for Tuned {
    fn decide(&self, game: &mut Match, spent: &mut u64) -> Result<Command, Fault> {
        decide_tuned(game, self.0, &self.1, spent)
    }
}

impl Course {
    pub fn new(rules: &Ruleset, scoring: &Scoring) -> Self {
        let terms = scoring.terms.iter().chain(scoring.duties.iter().flat_map(|duty| &duty.terms));
        let terms: BTreeSet<_> = terms.map(|term| (term.name.to_string(), term.percent.max(1))).collect();
        let mut scales: Vec<_> =
            terms.into_iter().map(|(name, percent)| (name, libm::log(percent as f64 / 100.0))).collect();
        scales.dedup_by(|a, b| a.0 == b.0);
        let ai = rules.game.ai;
        Self { ai, id: rules.ais.label(ai).id.to_string(), scoring: scoring.clone(), scales, pairs: 0 }
    }

    fn percentages(&self, nudges: impl Fn(usize) -> f64) -> Vec<(String, i64)> {
        let percent = |index, scale: f64| (100.0 * libm::exp(scale + nudges(index))).round() as i64;
        self.scales.iter().enumerate().map(|(index, (name, scale))| (name.clone(), percent(index, *scale))).collect()
    }

    fn nudged(&self, nudges: impl Fn(usize) -> f64) -> Arc<dyn Pupil> {
        let mut scoring = self.scoring.clone();
        scoring.tune(&self.percentages(nudges));
        Arc::new(Tuned(self.ai, scoring.into()))
    }
}

impl super::Course for Course {
    fn teach(&mut self, crew: &Crew, seed: u64, progress: f64) -> Result<Batch, Fault> {
        let nudges_of = |pair: u64| {
            let mut draws = Stream::new(seed.wrapping_add(pair), NUDGE_STREAM);
            (0..self.scales.len() as u64).map(|term| if draws.at(term) & 1 == 0 { NUDGE } else { -NUDGE }).collect()
        };
        let nudges: Vec<Vec<_>> = (0..PAIRS_PER_BATCH).map(nudges_of).collect();
        let rivals: Vec<_> =
            nudges.iter().map(|own| [self.nudged(|term| own[term]), self.nudged(|term| -own[term])]).collect();
        // Both have each side of one seed, so the luck of the dice mostly cancels.
        let play = move |game: &mut Match, index: u64| {
            bout(game, &rivals[index as usize / 2], seed.wrapping_add(index / 2), index % 2, 0)
        };
        let results = crew.map(2 * PAIRS_PER_BATCH, play)?;
        // Until one batch is done, nothing tells how many there will be.
        let pace = if progress > 0.0 {
            PACE * (1.0 - progress) / (self.pairs as f64 / progress).max(100.0).sqrt()
        } else {
            0.0
        };
        for (nudges, pair) in nudges.iter().zip(results.chunks(2)) {
            for ((_, scale), nudge) in self.scales.iter_mut().zip(nudges) {
                *scale = (*scale + pace * (pair[0].0 + pair[1].0 - 1.0) * nudge).clamp(-FURTHEST, FURTHEST);
            }
        }
        self.pairs += PAIRS_PER_BATCH;
        Ok(Batch { matches: results.len() as u64, work: results.iter().map(|result| result.1).sum() })
    }

    fn pupil(&self) -> Arc<dyn Pupil> {
        self.nudged(|_| 0.0)
    }

    fn learnt(&self) -> serde_json::Value {
        serde_json::json!((self.pairs, self.scales.iter().map(|scale| scale.1 as f32).collect::<Vec<_>>()))
    }

    fn mix_in(&mut self, learnt: serde_json::Value, earlier: usize) -> Option<()> {
        let (pairs, scales): (u32, Vec<f32>) = serde_json::from_value(learnt).ok()?;
        for ((_, mean), &scale) in self.scales.iter_mut().zip(&scales) {
            *mean += (f64::from(scale).clamp(-FURTHEST, FURTHEST) - *mean) / (earlier + 1) as f64;
        }
        self.pairs += u64::from(pairs);
        (scales.len() == self.scales.len()).then_some(())
    }

    fn definition(&self) -> toml::Table {
        let base = if self.id == Ai::STOCK { ("stock", true.into()) } else { ("like", self.id.clone().into()) };
        let tuning: toml::Table =
            self.percentages(|_| 0.0).into_iter().map(|(name, percent)| (name, percent.into())).collect();
        [base, ("tuning", tuning.into())].into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
    }
}
