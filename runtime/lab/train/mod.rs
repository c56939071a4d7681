//! Learning to play a game by self-play.
//!
//! Matches are played in batches with frozen weights, and learnt from in the order of their seeds. The length of
//! a training is a count of work. So the result is the same on any machine, with any number of threads.

mod add_on;
mod crew;
mod descent;
mod evaluation;
mod pupil;
mod weights;

use std::sync::Arc;

use crew::Crew;
use pupil::Pupil;

use crate::ai::MILLISECOND;
use crate::host::Start;
use crate::mods::Pack;
use crate::rules::{Brain, Diagnostic, Fault, Problems};

/// Self-play has seeds from here on, far from those that people type.
const FIRST_SEED: u64 = 1 << 40;
/// The part of the work that goes to measuring, and at how many points of the training.
const MEASURING: f64 = 0.08;
const CHECKPOINTS: usize = 8;
const MOST_MEASURED: u64 = 400;

/// What is learnt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The weights of the game's scoring AI.
    Weights,
    /// An evaluation and a move ordering for a search.
    Evaluation,
}

pub struct Training {
    pub pack: Pack,
    /// Its players say only how many seats there are.
    pub start: Start,
    /// Unless given, the weights if the game's AI has any.
    pub subject: Option<Subject>,
    /// Its work, as about how many seconds one core takes.
    pub seconds: u64,
    pub jobs: usize,
}

pub struct Trained {
    pub subject: Subject,
    pub matches: u64,
    pub strength: Vec<Checkpoint>,
    /// The keys of the AI.
    definition: toml::Table,
}

/// How the AI played part of the way through its training.
pub struct Checkpoint {
    /// How many matches it had learnt from.
    pub matches: u64,
    /// Its score against the finished AI from 0 to 1, and over how many matches.
    pub score: f64,
    pub measured: u64,
}

/// One way to learn.
trait Course {
    /// Plays a batch of matches from a seed on, and learns from them. `progress` is from 0 to 1.
    fn teach(&mut self, crew: &Crew, seed: u64, progress: f64) -> Result<Batch, Fault>;

    fn pupil(&self) -> Arc<dyn Pupil>;

    fn definition(&self) -> toml::Table;
}

struct Batch {
    matches: u64,
    work: u64,
}

impl Training {
    /// `progress` is told how far it is, from 0 to 1.
    ///
    /// # Errors
    /// If the mods do not load, or a match fails.
    pub fn run(&self, mut progress: impl FnMut(f64)) -> Result<Trained, Problems> {
        let mut game = crew::set_up(&self.pack, &self.start)?;
        let (rules, first_seed) = (game.rules().clone(), FIRST_SEED.wrapping_add(self.start.seed << 24));
        let scoring = if let Brain::Score(scoring) = &rules.ais[rules.game.ai].brain { Some(scoring) } else { None };
        let subject = self.subject.unwrap_or(if scoring.is_some() { Subject::Weights } else { Subject::Evaluation });
        let mut course: Box<dyn Course> = match (subject, scoring) {
            (Subject::Evaluation, _) => Box::new(evaluation::Course::new(&mut game, first_seed)?),
            (Subject::Weights, Some(scoring)) => Box::new(weights::Course::new(&rules, scoring)),
            (Subject::Weights, None) => return Err(Diagnostic::new("this game's AI has no weights to tune").into()),
        };
        let crew = Crew::new(&self.pack, &self.start, self.jobs)?;
        let budget = (self.seconds * 1000 * MILLISECOND) as f64;
        let (mut done, mut matches, mut pupils) = (0.0, 0, Vec::new());
        while done < 1.0 {
            // Most is learnt early, so the checkpoints are closer there.
            if done >= (pupils.len() as f64 / CHECKPOINTS as f64).powi(2) {
                pupils.push((matches, course.pupil()));
            }
            let batch = course.teach(&crew, first_seed.wrapping_add(matches), done)?;
            (done, matches) = (done + batch.work.max(1) as f64 / (budget * (1.0 - MEASURING)), matches + batch.matches);
            progress(done.min(1.0) * (1.0 - MEASURING));
        }
        let measured = ((matches as f64 * MEASURING) as u64 / pupils.len() as u64).clamp(2, MOST_MEASURED) & !1;
        let (mut strength, count) = (Vec::new(), pupils.len());
        for (learnt_from, pupil) in pupils {
            let score = pupil::duel(&crew, [pupil, course.pupil()], first_seed.wrapping_add(matches), measured)?;
            strength.push(Checkpoint { matches: learnt_from, score, measured });
            progress(1.0 - MEASURING * (1.0 - strength.len() as f64 / count as f64));
        }
        Ok(Trained { subject, matches, strength, definition: course.definition() })
    }
}
