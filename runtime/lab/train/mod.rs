//! Learning to play a game by self-play.
//!
//! Matches are played in batches with frozen weights, and learnt from in the order of their seeds. The length of
//! a training is a count of work. So the result is the same on any machine, with any number of threads.

mod add_on;
mod crew;
mod descent;
mod evaluation;
mod pupil;
mod sharing;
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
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

    /// All that it has learnt so far, for [`Course::mix_in`].
    fn learnt(&self) -> serde_json::Value;

    /// Takes the mean of what one shard has learnt and what so many `earlier` ones have. None if that is not such data.
    fn mix_in(&mut self, learnt: serde_json::Value, earlier: usize) -> Option<()>;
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
    pub fn run(&self, progress: impl FnMut(f64)) -> Result<Trained, Problems> {
        Schooling::new(self, 1)?.finish(progress)
    }
}

/// A training that is under way.
struct Schooling {
    subject: Subject,
    course: Box<dyn Course>,
    crew: Crew,
    /// Those of the opening position and of the rules.
    hashes: (String, String),
    first_seed: u64,
    /// The work that takes it from 0 to 1, and how far it is.
    budget: f64,
    done: f64,
    /// How many matches it has learnt from, and how many of those it has played itself.
    matches: u64,
    played: u64,
    /// Earlier stages, each with its count of matches.
    pupils: Vec<(u64, Arc<dyn Pupil>)>,
}

impl Schooling {
    /// One of so many that share the work.
    fn new(training: &Training, sharers: u32) -> Result<Self, Problems> {
        let Training { pack, start, subject, seconds, jobs } = training;
        let mut game = crew::set_up(pack, start)?;
        let (rules, first_seed) = (game.rules().clone(), FIRST_SEED.wrapping_add(start.seed << 24));
        let hashes = (game.hash(), rules.hash.clone());
        let scoring = if let Brain::Score(scoring) = &rules.ais[rules.game.ai].brain { Some(scoring) } else { None };
        let subject = subject.unwrap_or(if scoring.is_some() { Subject::Weights } else { Subject::Evaluation });
        let course: Box<dyn Course> = match (subject, scoring) {
            (Subject::Evaluation, _) => Box::new(evaluation::Course::new(&mut game, first_seed)?),
            (Subject::Weights, Some(scoring)) => Box::new(weights::Course::new(&rules, scoring)),
            (Subject::Weights, None) => return Err(Diagnostic::new("this game's AI has no weights to tune").into()),
        };
        let budget = (seconds * 1000 * MILLISECOND) as f64 * (1.0 - MEASURING) / f64::from(sharers);
        let (crew, pupils) = (Crew::new(pack, start, *jobs)?, Vec::new());
        Ok(Self { subject, course, crew, hashes, first_seed, budget, done: 0.0, matches: 0, played: 0, pupils })
    }

    fn note_checkpoint(&mut self) {
        self.pupils.push((self.matches, self.course.pupil()));
    }

    fn teach_until(&mut self, end: f64, mut progress: impl FnMut(f64)) -> Result<(), Fault> {
        // Most is learnt early, so the checkpoints are closer there.
        let (stage, mut noted) = (|done: f64| (done.sqrt() * CHECKPOINTS as f64) as usize, None);
        while self.done < end {
            if noted.replace(stage(self.done)) != Some(stage(self.done)) {
                self.note_checkpoint();
            }
            let batch = self.course.teach(&self.crew, self.first_seed.wrapping_add(self.played), self.done)?;
            self.done += batch.work.max(1) as f64 / self.budget;
            (self.matches, self.played) = (self.matches.saturating_add(batch.matches), self.played + batch.matches);
            progress(self.done.min(end));
        }
        Ok(())
    }

    /// Learns to the end, and measures the earlier stages against the result.
    fn finish(mut self, mut progress: impl FnMut(f64)) -> Result<Trained, Problems> {
        self.teach_until(1.0, |done| progress(done * (1.0 - MEASURING)))?;
        let Self { subject, course, crew, first_seed, matches, played, pupils, .. } = self;
        let measured = ((played as f64 * MEASURING) as u64 / pupils.len() as u64).clamp(2, MOST_MEASURED) & !1;
        let (mut strength, count) = (Vec::new(), pupils.len());
        for (learnt_from, pupil) in pupils {
            let score = pupil::duel(&crew, [pupil, course.pupil()], first_seed.wrapping_add(played), measured)?;
            strength.push(Checkpoint { matches: learnt_from, score, measured });
            progress(1.0 - MEASURING * (1.0 - strength.len() as f64 / count as f64));
        }
        Ok(Trained { subject, matches, strength, definition: course.definition() })
    }
}
