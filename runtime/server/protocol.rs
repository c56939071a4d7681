//! What a page may ask of the server, and what it is sent. A test makes `web/protocol.d.ts` from these types.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::lobby::{Offering, Shelf};
use super::media::Media;
use super::save_list::SaveList;
use super::tiles::Tiles;
use super::workshop::{SourceFolder, WhyAsk, WorkshopAnswer, WorkshopAsk};
use crate::present::{PageWords, Rulebook};
use crate::rules::{Message, Seat, message};
use crate::session::{Answer, Ask, Problem, Refusal, State};

/// A request, with the number that its reply carries.
pub struct Envelope {
    pub(super) id: u64,
    pub(super) request: Result<Request, Refusal>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ServerRequest"))]
#[serde(tag = "op", rename_all = "snake_case")]
pub(super) enum Request {
    /// Has all be worded in another language from now on.
    Language {
        language: String,
    },
    /// The mods to choose from.
    Lobby,
    /// The newest saves that have these words.
    Saves {
        search: String,
        count: usize,
    },
    RenameSave {
        name: String,
        to: String,
    },
    DeleteSave {
        name: String,
    },
    /// The text of a save's file.
    DownloadSave {
        name: String,
    },
    RemoveMod {
        key: String,
    },
    /// The scenarios and agents of some mods, or why they do not go together.
    Describe {
        mods: Vec<String>,
    },
    Start {
        mods: Vec<String>,
        scenario: Option<String>,
        seats: Vec<String>,
        seed: Option<u64>,
        /// Whether moves can be taken back past dice and discoveries.
        #[serde(default)]
        rewind: bool,
    },
    Load {
        name: String,
    },
    Save,
    /// Reads the mods again now.
    Reload,
    /// Gives a seat that was played at the host's screen to a guest.
    Invite {
        seat: Seat,
    },
    Rematch,
    NextChapter,
    /// Starts a match of a scenario, with the same mods and players.
    PlayScenario {
        scenario: String,
    },
    /// Makes an add-on for some mods or, given none, for those of the match.
    MakeMod {
        name: String,
        mods: Option<Vec<String>>,
    },
    /// Goes on with the match under one more mod.
    AddMod {
        name: String,
    },
    Workshop {
        ask: WorkshopAsk,
    },
    Why {
        ask: WhyAsk,
    },
    /// A save or a zip of mods. It comes as a binary message: this request on one line, and then the file.
    Upload {
        name: String,
        #[serde(skip)]
        bytes: Vec<u8>,
    },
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

/// What a page is sent.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Push {
    /// The first message, and again whenever the language or the mods change.
    Words(PageWords),
    Welcome {
        playing: bool,
    },
    /// Why an exported site shows the lobby, and not the match that it opens with.
    Unopened(Box<Refused>),
    /// The link does not hold, or no longer does.
    Denied,
    /// Comes every few seconds, so that a page can tell a dead connection from a quiet one.
    Heartbeat,
    Rules(Box<Rules>),
    State(Box<State>),
    /// A guest is told only whether there are any.
    Problems {
        broken: bool,
        problems: Vec<Problem>,
    },
    /// What fails on the host's machine, such as autosaving; none once it works again.
    Trouble {
        text: Option<String>,
    },
    /// How far the work on a request has come.
    Progress {
        id: u64,
        done: u64,
        total: Option<u64>,
    },
    Reply(Box<Reply>),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Rules {
    /// Tells this match from others.
    #[serde(rename = "match")]
    pub match_number: u64,
    pub rulebook: Rulebook,
    pub media: Media,
    pub tiles: Option<Tiles>,
    /// The files that have just been edited, for the host.
    pub changed: Vec<String>,
    /// The further addresses at which guests' links work, for the host.
    pub other_origins: Vec<String>,
    /// Where the files are, for the host.
    pub folders: Vec<SourceFolder>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Reply {
    pub id: u64,
    #[serde(flatten)]
    pub result: ReplyResult,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub(super) enum ReplyResult {
    Done { ok: Success },
    Refused(Refused),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub(super) enum Success {
    Answer(Answer),
    Shelf(Shelf),
    Saves(SaveList),
    Offering(Offering),
    /// The name of a save, or its contents.
    Text(String),
    Uploaded(Uploaded),
    /// Whether a reload brought anything new.
    IsNews(bool),
    Workshop(WorkshopAnswer),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(super) enum Uploaded {
    /// The name that it has among the saves.
    Save(String),
    /// The names of the mods that were installed.
    Mods(String),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Refused {
    /// The reason in the page's language.
    pub error: String,
    pub refusal: Message,
    /// Whether it was asked of a state that has passed.
    pub stale: bool,
    /// What is wrong in the mods, for the host.
    pub problems: Option<Vec<Problem>>,
}

impl Envelope {
    pub fn read(text: &str) -> Self {
        let json = serde_json::from_str::<Json>(text);
        let id = json.as_ref().ok().and_then(|json| json["id"].as_u64()).unwrap_or(0);
        let request = json.and_then(serde_json::from_value);
        Self { id, request: request.map_err(|error| message!("refusal-bad-request", error = error.to_string()).into()) }
    }

    pub fn read_upload(message: &[u8]) -> Self {
        let mut parts = message.splitn(2, |&byte| byte == b'\n');
        let mut envelope = Self::read(&String::from_utf8_lossy(parts.next().unwrap_or_default()));
        match &mut envelope.request {
            Ok(Request::Upload { bytes, .. }) => *bytes = parts.next().unwrap_or_default().to_vec(),
            other => *other = Err(message!("refusal-bad-request", error = "it is not an upload").into()),
        }
        envelope
    }
}

impl Push {
    pub fn to_text(&self) -> String {
        serde_json::to_string(self).expect("the protocol has only text and number keys")
    }
}

impl Request {
    pub fn is_for_guests(&self) -> bool {
        matches!(
            self,
            Self::Language { .. } | Self::Shown { .. } | Self::Replay { .. } | Self::At { .. } | Self::Why { .. }
        )
    }
}

/// The reason for a request that was made on an earlier state.
pub(super) fn stale() -> Message {
    message!("refusal-stale")
}

#[cfg(test)]
pub fn visit_types(visitor: &mut impl ts_rs::TypeVisitor) {
    visitor.visit::<Push>();
    visitor.visit::<Request>();
}
