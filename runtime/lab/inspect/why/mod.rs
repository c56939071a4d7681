//! Why a command, a stat or an AI's move came out as it did, as data. [`Probe`](super::Probe) says how to ask.

mod command;
mod decision;
mod recorder;
mod stat;

pub use command::CommandWhy;
pub use decision::{CandidateWhy, DecisionWhy, Heat};
pub use recorder::{FunctionRun, HookRun};
use serde::Serialize;
pub use stat::{ModifierSource, ModifierWhy, StatWhy, Writing};

use crate::rules::Span;

/// A line of a mod's file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "FileLine"))]
pub struct Location {
    /// The id of the mod; none for the Lua library that comes with the runtime.
    pub owner: Option<String>,
    /// The file's path as errors show it: [`Tree::label`](crate::files::Tree::label), a slash, and its path in the mod.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
}

impl From<&Span> for Location {
    fn from(span: &Span) -> Self {
        Self { owner: span.source.owner.clone(), file: span.source.name.clone(), line: span.line() }
    }
}

impl std::fmt::Display for Location {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}
