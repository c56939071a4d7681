//! Why an AI gives the command that it does: its candidates, term by term.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::ai::{Agent, Candidate};
use crate::engine::{Action, Command, Match, Rejection, audit, following};
use crate::lab::inspect::past::Past;
use crate::lab::inspect::probe::Probe;
use crate::rules::{Fault, Message, PieceId, Seat, message};

const MOST_CANDIDATES: usize = 50;

/// What an AI weighed. One that has no terms, such as a search, has no candidates.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DecisionWhy {
    /// The best fifty, best first.
    pub candidates: Vec<CandidateWhy>,
    /// How many there were.
    pub count: usize,
    /// By cell, how good it would be for the best candidate's piece to end there.
    pub heat: BTreeMap<String, Heat>,
    /// The hidden things for which its hooks read a stand-in.
    pub stand_ins: Vec<Message>,
}

/// Something that an AI thought of doing.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CandidateWhy {
    /// One command, or several that go together, in their text forms.
    pub commands: Vec<String>,
    /// The piece that moves or acts.
    pub piece: Option<String>,
    /// Where that piece ends.
    pub cell: Option<String>,
    /// The sum of the terms, with the AI's noise.
    pub score: f64,
    /// Each term's name, and its measure times its weight.
    pub terms: Vec<(String, f64)>,
}

/// One cell of a heat map.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Heat {
    /// The best score of a candidate that ends there.
    pub score: f64,
    /// The rank of that score, from 0 for the worst to 9 for the best. One winning move would flatten a linear scale.
    pub rank: u32,
}

impl Probe {
    /// What the agent that gave a past command weighed. For a person's command, it is the default AI that is asked.
    ///
    /// # Errors
    /// As for [`DecisionWhy::of`], or if the mods no longer have that agent or fit that match.
    pub fn why_decided(&self, past: &Past, viewer: Option<Seat>) -> Result<DecisionWhy, Rejection> {
        let rules = &self.loaded.rules;
        let agent = past.player.agent(rules)?.map_or_else(|| Agent::named("ai", rules), Ok)?;
        self.match_before(past)?.as_seat(past.played.seat, |game| DecisionWhy::of(game, agent, None, viewer))?
    }
}

impl DecisionWhy {
    /// What an agent would weigh now for the deciding seat. If a piece is given, those that would go before it wait.
    ///
    /// # Errors
    /// If a script fails. An agent knows its seat's secrets, so in a match that has any, every other seat is refused.
    pub fn of(game: &mut Match, agent: Agent, piece: Option<PieceId>, viewer: Option<Seat>) -> Result<Self, Rejection> {
        if viewer.is_some() && viewer != game.deciding() && !following::is_open(game) {
            return Err(Rejection::Refused(message!("refusal-why-hidden")));
        }
        let (candidates, stand_ins) =
            audit::with_stand_ins(game, |game| game.try_out(|game| candidates(game, agent, piece)))?;
        let candidates = candidates?;
        let shown = |candidate: &Candidate| CandidateWhy {
            commands: candidate.commands.iter().map(|command| game.text(command)).collect(),
            piece: candidate.piece.map(|piece| piece.to_string()),
            cell: candidate.cell.map(|cell| game.board().name(cell)),
            score: candidate.score,
            terms: candidate.terms.iter().map(|(name, value)| (name.to_string(), *value)).collect(),
        };
        Ok(Self {
            candidates: candidates.iter().take(MOST_CANDIDATES).map(shown).collect(),
            count: candidates.len(),
            heat: heat(game, &candidates),
            stand_ins,
        })
    }
}

/// All that an agent scores, best first.
fn candidates(game: &mut Match, agent: Agent, wanted: Option<PieceId>) -> Result<Vec<Candidate>, Fault> {
    let turn = (game.round(), game.active());
    while (game.round(), game.active()) == turn && game.deciding().is_some() {
        let mut all = agent.explain(game, usize::MAX)?;
        let first = all.first().and_then(|candidate| candidate.piece);
        all.retain(|candidate| wanted.is_none() || candidate.piece == wanted);
        if !all.is_empty() || first.is_none() || game.play(&Command::bare(Action::Wait, first)).is_err() {
            return Ok(all);
        }
    }
    Ok(Vec::new())
}

fn heat(game: &Match, candidates: &[Candidate]) -> BTreeMap<String, Heat> {
    let mut best = BTreeMap::new();
    for candidate in candidates.iter().filter(|candidate| candidate.piece == candidates[0].piece) {
        candidate.cell.into_iter().for_each(|cell| _ = best.entry(cell).or_insert(candidate.score));
    }
    let mut scores: Vec<_> = best.values().copied().collect();
    scores.sort_by(f64::total_cmp);
    scores.dedup();
    let rank = |score| 9 * scores.partition_point(|&other| other < score) / (scores.len() - 1).max(1);
    best.into_iter().map(|(cell, score)| (game.board().name(cell), Heat { score, rank: rank(score) as u32 })).collect()
}
