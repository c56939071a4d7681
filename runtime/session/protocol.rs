//! What a client may ask about a match, and what it is told. `web/protocol.d.ts` is made from these types.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::engine::Rejection;
use crate::present::{Offer, Phrases, PiecePreview, Preview, View};
use crate::rules::{Fault, Message, Problems, Seat};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Ask {
    Play(Plan),
    Preview(Plan),
    /// Where the piece with this id can go, and what it can do there.
    Piece(String),
    Danger,
    /// The default AI's command for the seat.
    Hint,
    Undo,
    Redo,
    Resign,
    /// The next player at a shared screen has taken it.
    Sit,
}

/// A command, and perhaps a move to make first, in their text forms.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Plan {
    #[cfg_attr(test, ts(optional))]
    pub first: Option<String>,
    /// The `choose` commands that come before a `done`.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
    pub picks: Vec<String>,
    pub command: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Answer {
    Done,
    Piece(PiecePreview),
    /// By cell, how many enemies could strike it.
    Danger(BTreeMap<String, u32>),
    Preview(Box<Preview>),
    Hint(Offer),
    Replay(Box<ReplayFrame>),
}

/// The match as one seat knows it.
#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct State {
    /// Each client counts for itself, so that this tells nothing of what happened unseen.
    pub number: u64,
    pub view: View,
    /// What this seat may order now. Moves are many, and come with the piece that is picked.
    pub offers: Vec<Offer>,
    /// How the mods describe the arguments of those, and of some that are refused.
    pub described: Vec<crate::present::ArgumentOption>,
    pub outcome: Option<Ending>,
    /// What is new or, if `afresh`, the log.
    #[cfg_attr(test, ts(type = "GameEvent[]"))]
    pub events: Vec<Json>,
    pub afresh: bool,
    /// How many commands the seat knows of.
    pub length: usize,
    pub host: bool,
    pub seats: Vec<SeatInfo>,
    /// The seat that waits to take this screen.
    pub handover: Option<Seat>,
    /// Why nothing can be undone.
    pub no_undo: Option<String>,
    pub redo: bool,
    /// For the mods' strings in the rest.
    pub phrases: Phrases,
}

#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ending {
    pub reason: Option<String>,
    /// Whether a chapter follows.
    pub next: bool,
    /// Of each seat, in a game that has them.
    pub scores: Option<Vec<i64>>,
}

#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SeatInfo {
    /// `human`, `guest` or the name of an agent.
    pub player: String,
    /// What players call that.
    pub name: String,
    /// Whether it is a guest who is not connected.
    pub away: bool,
    /// A guest's link, for the host.
    pub link: Option<String>,
}

/// The match after some of its commands, as a seat saw it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReplayFrame {
    pub view: View,
    /// Those of the last of the commands.
    #[cfg_attr(test, ts(type = "GameEvent[]"))]
    pub events: Vec<Json>,
    #[cfg_attr(test, ts(type = "GameEvent[]"))]
    pub log: Vec<Json>,
    pub phrases: Phrases,
}

/// Why a request was not carried out.
pub enum Refusal {
    Because(Message),
    /// A mod is at fault.
    Broken(Problems),
}

/// An error in a mod.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Problem {
    message: String,
    help: Option<String>,
    place: Option<Excerpt>,
    /// Whether the mod works in spite of it.
    warning: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Excerpt {
    file: String,
    line: usize,
    /// The number of the first line of `source`.
    first: usize,
    source: Vec<String>,
}

impl Problem {
    /// The first few.
    pub fn list(problems: &Problems) -> Vec<Self> {
        Self::first(5, problems)
    }

    /// As many as anyone will read.
    pub fn all(problems: &Problems) -> Vec<Self> {
        Self::first(100, problems)
    }

    fn first(count: usize, problems: &Problems) -> Vec<Self> {
        let each = problems.0.iter().take(count).map(|problem| {
            let place = problem.span.as_ref().map(|span| {
                let (line, first) = (span.line(), span.line().saturating_sub(2).max(1));
                let source = span.source.text.lines().skip(first - 1).take(line - first + 3).map(Into::into).collect();
                Excerpt { file: span.source.name.clone(), line, first, source }
            });
            Self { message: problem.message.clone(), help: problem.help.clone(), place, warning: problem.warning }
        });
        each.collect()
    }
}

impl From<Message> for Refusal {
    fn from(reason: Message) -> Self {
        Self::Because(reason)
    }
}

impl From<Problems> for Refusal {
    fn from(problems: Problems) -> Self {
        Self::Broken(problems)
    }
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self::Broken(fault.into())
    }
}

impl From<Rejection> for Refusal {
    fn from(rejection: Rejection) -> Self {
        match rejection {
            Rejection::Refused(reason) => Self::Because(reason),
            Rejection::Failed(fault) => fault.into(),
        }
    }
}
