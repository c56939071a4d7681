//! What a page may ask of the workshop, and what it is answered.

use serde::{Deserialize, Serialize};

use crate::engine::{PieceView, View};
use crate::lab::workshop::{Balance, KeptTest, MapEdit, MapSheet, NumberChange, NumberEdit, Numbers, TestOutcome};
use crate::lab::{CommandWhy, DecisionWhy, StatWhy};
use crate::rules::Seat;
use crate::session::Problem;

/// Only the host may ask these.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum WorkshopAsk {
    /// The host chooses to be shown what its seat may not know, until the match ends or the screen passes on.
    Look,
    Numbers,
    SetNumber(NumberEdit),
    /// The map of a scenario or, given none, of the match's.
    Map(Option<String>),
    SaveMap(Box<MapEdit>),
    /// Runs a line of Lua on the match.
    Evaluate(String),
    Problems,
    Tests,
    /// The commands that a test can be made of.
    Recent,
    /// `commands` are the last of those.
    KeepTest {
        name: String,
        commands: Vec<(Seat, String)>,
    },
    LastEdit,
    /// Goes back to before a command, which has so many before it.
    Rewind {
        after: usize,
        command: String,
    },
    /// So many matches under each ruleset.
    Balance(u64),
    Cancel(Lane),
}

/// A sort of slow request. Each has a thread of its own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Lane {
    Files,
    Console,
    Problems,
    LastEdit,
    Tests,
    Balance,
    Why,
}

/// Any page may ask these.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum WhyAsk {
    /// The hooks behind the event with this `log_index`.
    Line(usize),
    /// What the AI weighed before the command of that event.
    Decision(usize),
    /// Where the numbers of the piece with this id come from.
    Piece(String),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum WorkshopAnswer {
    Done,
    Made(MadeMod),
    Numbers(Numbers),
    Map(Box<MapSheet>),
    Evaluated(Evaluated),
    Problems(Vec<Problem>),
    Tests(Vec<TestOutcome>),
    Recent(Vec<(Seat, String)>),
    Kept(KeptTest),
    LastEdit(Box<LastEdit>),
    Balance(Balance),
    Line(Box<LineWhy>),
    Decision(Box<Decision>),
    Piece(Box<PieceWhy>),
}

/// The command behind a line of the log, run again.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LineWhy {
    /// Who gave it, and its text form; none if that could tell a secret.
    pub command: Option<(Seat, String)>,
    /// Whether an AI is known to have given it.
    pub by_agent: bool,
    pub why: CommandWhy,
    /// Each of its events in the page's language.
    pub lines: Vec<String>,
    /// Which of them was asked about; none if they are no longer those of the log.
    pub event: Option<usize>,
    /// The pieces of that event, as they were before the command.
    pub parties: Vec<PieceWhy>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Decision {
    pub why: DecisionWhy,
    /// The match as it was then.
    pub view: View,
    /// Those of `why`, in the page's language.
    pub stand_ins: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PieceWhy {
    pub piece: PieceView,
    pub stats: Vec<StatWhy>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MadeMod {
    pub id: String,
    pub folder: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Evaluated {
    /// The line's values.
    pub text: String,
    pub events: Vec<String>,
}

/// What the last change of the rules did.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LastEdit {
    /// Empty if the rules have not changed in this match.
    pub files: Vec<String>,
    pub numbers: Vec<NumberChange>,
    /// The first command that would now come out otherwise.
    pub difference: Option<crate::host::Difference>,
    /// Whether that was not looked for, because it could tell a secret.
    pub secret: bool,
}

/// The folder of a mod, or of the bundled maps or scripts, for links to its files.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SourceFolder {
    /// What the names of its files start with.
    pub label: String,
    pub path: String,
    /// The id of its mod, if that is the modder's own.
    pub own: Option<String>,
}
