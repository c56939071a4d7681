//! What a page may ask, and how it is refused. `web/types.d.ts` describes what it is sent.

use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::engine::Rejection;
use crate::rules::{Fault, Problems, Seat};

/// A request, with the number that its reply carries.
pub(super) struct Envelope {
    pub id: u64,
    pub request: Result<Request, Refusal>,
}

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
pub(super) enum Request {
    /// The mods and saves to choose from.
    Lobby,
    /// The scenarios and agents of some mods, or why they do not go together.
    Describe {
        mods: Vec<String>,
    },
    Start {
        mods: Vec<String>,
        scenario: Option<String>,
        seats: Vec<String>,
        seed: Option<u64>,
    },
    Load {
        name: String,
    },
    Save,
    /// Gives a seat that was played at the host's screen to a guest.
    Invite {
        seat: Seat,
    },
    Rematch,
    /// Reads the mods again now.
    Reload,
    NextChapter,
    /// A zip, which comes as a binary message.
    #[serde(skip)]
    Install(Vec<u8>),
    /// The page has finished animating this state.
    Shown {
        state: u64,
    },
    /// The match after so many commands.
    Replay {
        index: usize,
    },
    /// Something about the state with this number, which is refused if the match has moved on.
    At {
        state: u64,
        ask: Ask,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Ask {
    Play(Plan),
    Preview(Plan),
    Outlook(String),
    Danger,
    /// The default AI's command for the seat.
    Hint,
    Undo,
    Redo,
    Resign,
    /// The next player at a shared screen has taken it.
    Sit,
}

/// A command, and perhaps a move to make first.
#[derive(Deserialize)]
pub(super) struct Plan {
    pub first: Option<String>,
    pub command: String,
}

pub(super) enum Refusal {
    /// The request was made on an earlier state.
    Stale,
    /// A reason for the player.
    Because(String),
    /// A mod is at fault.
    Broken(Problems),
}

impl Envelope {
    pub fn read(text: &str) -> Self {
        let json = serde_json::from_str::<Json>(text);
        let id = json.as_ref().ok().and_then(|json| json["id"].as_u64()).unwrap_or(0);
        let request = json.and_then(serde_json::from_value);
        Self { id, request: request.map_err(|error| Refusal::Because(format!("that is not a request: {error}"))) }
    }
}

impl Request {
    pub fn is_for_guests(&self) -> bool {
        matches!(self, Self::Shown { .. } | Self::Replay { .. } | Self::At { .. })
    }
}

impl Refusal {
    /// A script's error may quote a secret or name the host's files, so a guest is not shown it.
    pub fn to_json(&self, for_host: bool) -> Json {
        match self {
            Self::Stale => json!({ "error": "the match has moved on", "stale": true }),
            Self::Because(reason) => json!({ "error": reason }),
            Self::Broken(problems) if for_host => json!({
                "error": problems.0.first().map(|first| &first.message), "problems": problems_json(problems),
            }),
            Self::Broken(_) => json!({ "error": "a mod has failed" }),
        }
    }
}

pub(super) fn problems_json(problems: &Problems) -> Json {
    const SHOWN: usize = 5;
    let each = problems.0.iter().take(SHOWN).map(|problem| {
        let place = problem.span.as_ref().map(|span| {
            let (line, first) = (span.line(), span.line().saturating_sub(2).max(1));
            let source: Vec<_> = span.source.text.lines().skip(first - 1).take(line - first + 3).collect();
            json!({ "file": span.source.name, "line": line, "first": first, "source": source })
        });
        json!({ "message": problem.message, "help": problem.help, "place": place })
    });
    each.collect()
}

impl From<&str> for Refusal {
    fn from(reason: &str) -> Self {
        Self::Because(reason.into())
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
