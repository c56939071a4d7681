//! What a study found.

use serde_json::{Value as Json, json};

use super::summary::Digest;
use super::{Entry, Outline, Rate, Statistics, Summary};

/// Sums up a study's entries, from one run or from its shards.
pub struct Collector {
    outline: Outline,
    digests: Vec<Digest>,
}

impl Collector {
    /// A collector that has seen nothing.
    pub fn new(outline: &Outline) -> Self {
        let digests = outline.variants.iter().map(|_| Digest::new(&outline.players, outline.rotate)).collect();
        Self { outline: outline.clone(), digests }
    }

    /// Takes the study's next entry.
    pub fn take(&mut self, entry: Entry) {
        match entry {
            Entry::Match(variant, finished) => self.digests[variant].count(&finished),
            Entry::Done(variant, seconds, statistics) => {
                let digest = &mut self.digests[variant];
                digest.seconds += seconds;
                digest.statistics = digest.statistics.take().into_iter().chain(statistics).reduce(Statistics::plus);
            }
        }
    }

    /// What the entries come to.
    pub fn finish(self) -> Results {
        Results { outline: self.outline, summaries: self.digests.into_iter().map(Digest::summary).collect() }
    }
}

/// What a study found.
#[derive(Clone, Debug, PartialEq)]
pub struct Results {
    /// What was studied.
    pub outline: Outline,
    /// A summary for each of its rulesets, of which there is at least one.
    pub summaries: Vec<Summary>,
}

impl Results {
    /// The summary that is shown in full: that of the last ruleset.
    pub fn main(&self) -> &Summary {
        &self.summaries[self.summaries.len() - 1]
    }

    /// The names of the seats and, if they change seats, the agents; each with its score under every ruleset.
    pub fn scores(&self) -> Vec<(String, Vec<Rate>)> {
        let standings = |summary: &Summary| {
            let agents = summary.agents.iter().filter(|_| self.outline.rotate);
            agents.chain(&summary.seats).map(|standing| (standing.name.clone(), standing.score)).collect::<Vec<_>>()
        };
        let all: Vec<_> = self.summaries.iter().map(standings).collect();
        (0..all[0].len()).map(|row| (all[0][row].0.clone(), all.iter().map(|each| each[row].1).collect())).collect()
    }

    /// The main summary's fields; in a comparison, also every summary under `variants`.
    pub fn json(&self, statistics: bool) -> Json {
        let object = |summary: &Summary| {
            if !statistics {
                return json!(Summary { statistics: None, ..summary.clone() });
            }
            let mut object = json!(summary);
            object["findings"] = summary.findings().into();
            object
        };
        let mut all = object(self.main());
        if self.summaries.len() > 1 || self.outline.swept.is_some() {
            let variant = |((label, _), summary): (&(String, String), &Summary)| {
                let changes = |standings: fn(&Summary) -> &[super::Standing]| {
                    let pairs = standings(summary).iter().zip(standings(&self.summaries[0]));
                    pairs.map(|(own, first)| own.score.minus(first.score)).collect::<Vec<_>>()
                };
                let mut object = object(summary);
                object["label"] = json!(label);
                object["change"] =
                    json!({ "seats": changes(|each| &each.seats), "agents": changes(|each| &each.agents) });
                object
            };
            all["variants"] = self.outline.variants.iter().zip(&self.summaries).map(variant).collect();
        }
        all
    }
}
