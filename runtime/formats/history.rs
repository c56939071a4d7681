//! The records of a match's history. They name everything by string ids and carry their own
//! states, so that a history can be watched and undone without the rules that it was played under.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::rules::{ModInfo, Seat};

/// The start of a segment: a stretch of a match under one ruleset.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opening {
    /// The ruleset's hash.
    pub rules: String,
    /// Its mods, in load order.
    pub mods: Vec<ModInfo>,
    /// The snapshot that the segment starts from.
    pub state: Json,
    /// What the setup brought about, in the first segment.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<Report>,
}

/// One command that was played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Played {
    /// Who gave it.
    pub seat: Seat,
    /// Its text form.
    pub command: String,
    /// What it brought about.
    pub events: Vec<Report>,
    /// Whether no seat may take it back, as when it rolled dice.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub revealing: bool,
    /// The seats that may not take it back, because something hidden could have changed what they were shown.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub informs: Vec<Seat>,
    /// The seats that saw nothing of it, in a match with secrets.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub missed_by: Vec<Seat>,
    /// A JSON Patch from the snapshot before it to the one after.
    pub change: json_patch::Patch,
}

/// An event as JSON, for a referee and for each seat that saw less of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// All of it.
    pub event: Json,
    /// By the number of the seat: what it saw, or null for nothing.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub partial: BTreeMap<String, Json>,
}

impl Played {
    /// Whether taking it back would let a seat cheat.
    pub fn is_final_for(&self, seat: Seat) -> bool {
        self.revealing || self.informs.contains(&seat)
    }

    /// Whether a seat, or a referee, knows that it was played.
    pub fn is_known_to(&self, viewer: Option<Seat>) -> bool {
        viewer.is_none_or(|seat| !self.missed_by.contains(&seat))
    }
}

impl Report {
    /// Whether the event is of this type.
    pub(crate) fn is(&self, name: &str) -> bool {
        self.event["type"] == name
    }

    /// The event as a seat saw it, if it did; for no seat, all of it.
    pub fn seen_by(&self, seat: Option<Seat>) -> Option<&Json> {
        Some(seat.and_then(|seat| self.partial.get(&seat.0.to_string())).unwrap_or(&self.event))
            .filter(|event| !event.is_null())
    }
}
