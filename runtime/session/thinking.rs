//! Slow work as data, so that it can be done on another thread, or in another worker.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize};

use super::protocol::Plan;
use crate::ai::Agent;
use crate::engine::{Match, Rejection, Snapshot};
use crate::mods::{Loaded, Pack};
use crate::present::Preview;
use crate::rules::{Diagnostic, Problems, Seat};

/// A question, with all that it takes to answer it.
pub struct Job {
    pub(super) pack: Pack,
    /// The hash of the pack's rules.
    pub(super) rules: String,
    pub(super) snapshot: Arc<Snapshot>,
    /// Who asks, or is to decide.
    pub(super) seat: Seat,
    pub(super) question: Question,
}

pub enum Question {
    Decide(Agent),
    Preview(Plan),
}

pub enum Thought {
    /// In its text form.
    Command(String),
    Preview(Box<Preview>),
}

impl Job {
    pub fn is_preview(&self) -> bool {
        matches!(self.question, Question::Preview(_))
    }

    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    /// None for a forecast.
    pub fn decision(&self) -> Option<Decision> {
        let Question::Decide(agent) = self.question else { return None };
        Some(Decision { rules: self.rules.clone(), snapshot: self.snapshot.clone(), seat: self.seat, agent })
    }
}

/// An agent's job without its mods, which can be sent to a program that shares no memory with this one.
#[derive(Serialize, Deserialize)]
pub struct Decision {
    /// The hash of the rules.
    pub rules: String,
    snapshot: Arc<Snapshot>,
    seat: Seat,
    agent: Agent,
}

impl Decision {
    pub fn into_job(self, pack: Pack) -> Job {
        Job {
            pack,
            rules: self.rules,
            snapshot: self.snapshot,
            seat: self.seat,
            question: Question::Decide(self.agent),
        }
    }
}

/// Does jobs on a copy of the match, which it keeps for as long as it is of use.
#[derive(Default)]
pub struct Thinker {
    loaded: Option<Loaded>,
    copy: Option<(Arc<Snapshot>, Match)>,
}

impl Thinker {
    /// # Errors
    /// If a command is refused, a script fails, or `cancelled` is set meanwhile.
    pub fn think(&mut self, job: Job, cancelled: Arc<AtomicBool>) -> Result<Thought, Rejection> {
        let unusable = |problems: Problems| Diagnostic::new("the match cannot be copied").help(problems.to_string());
        let game = self.copy_for(&job).map_err(unusable)?;
        game.cancel_by(cancelled);
        game.as_seat(job.seat, |game| {
            Ok(match job.question {
                Question::Decide(agent) => Thought::Command(agent.decide(game).map(|command| game.text(&command))?),
                Question::Preview(Plan { first, picks, command }) => {
                    let first =
                        first.iter().chain(&picks).map(|text| game.parse(text)).collect::<Result<Vec<_>, _>>()?;
                    let command = game.parse(&command)?;
                    Thought::Preview(Box::new(Preview::of(game, &first, &command)?))
                }
            })
        })?
    }

    fn copy_for(&mut self, job: &Job) -> Result<&mut Match, Problems> {
        let copy = match self.copy.take().filter(|copy| Arc::ptr_eq(&copy.0, &job.snapshot)) {
            Some(copy) => copy,
            None => {
                let loaded = self.loaded.take().filter(|loaded| loaded.rules.hash == job.rules);
                let loaded = self.loaded.insert(loaded.map_or_else(|| job.pack.load(), Ok)?);
                (job.snapshot.clone(), Match::restore(loaded.rules.clone(), loaded.scripts.clone(), &job.snapshot)?)
            }
        };
        Ok(&mut self.copy.insert(copy).1)
    }
}
