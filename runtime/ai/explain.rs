//! Why a scoring AI does what it does.

use std::sync::Arc;

use super::{Agent, Thinker};
use crate::board::Cell;
use crate::engine::{Command, Match};
use crate::rules::{Brain, Fault, PieceId};

/// Something that a scoring AI thought of doing.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    /// One command, or several that go together.
    pub commands: Vec<Command>,
    /// The piece that moves or acts.
    pub piece: Option<PieceId>,
    /// Where that piece ends.
    pub cell: Option<Cell>,
    /// The sum of the terms, with the AI's noise.
    pub score: f64,
    /// Each term's name, and its measure times its weight.
    pub terms: Vec<(Arc<str>, f64)>,
}

impl Agent {
    /// The best `count` candidates of the scoring or trained AI that this agent is or leans on, best first. The
    /// first starts with the command that this AI would give. Any other agent has none.
    ///
    /// # Errors
    /// If the match is over, or a script fails.
    pub fn explain(self, game: &mut Match, count: usize) -> Result<Vec<Candidate>, Fault> {
        let Some(ai) = self.scripted_ai(game.rules()) else { return Ok(Vec::new()) };
        if crate::engine::is_choosing_blindly(game)? {
            return Ok(Vec::new());
        }
        let (thinker, entropy) = (Thinker::of_deciding_seat(game, ai)?, game.entropy());
        if let Brain::Learnt(learnt) = &game.rules().clone().ais[ai].brain {
            return Ok(super::learnt::explain(game, learnt, entropy)?.into_iter().take(count).collect());
        }
        let mut candidates = Vec::new();
        game.fork(thinker.seat, entropy, |game| {
            thinker.score(game, Some(entropy), &mut |game, scored| {
                let terms = scored.terms.iter().zip(scored.measures);
                candidates.push(Candidate {
                    commands: scored.commands.into(),
                    piece: scored.piece,
                    cell: scored.piece.and_then(|piece| game.piece(piece).cell()),
                    score: scored.score,
                    // Adding zero turns -0 into 0.
                    terms: terms.map(|(term, value)| (term.name.clone(), term.factor() * value + 0.0)).collect(),
                });
            })
        })?;
        candidates.sort_by(|a, b| (b.score + 0.0).total_cmp(&(a.score + 0.0)));
        candidates.truncate(count);
        Ok(candidates)
    }
}
