//! The save file: lines of JSON, so that playing on only appends.
//!
//! The first line names the format. Each other is `[CHECKSUM, RECORD]`, and the checksum covers the
//! one before, so a changed, lost or moved line shows. docs/saves.md has the records.

use std::io::Read;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{Opening, Played};
use crate::rules::{Diagnostic, Fault, Seat};

/// The format that is written. Every earlier one must open for ever.
pub const SAVE_FORMAT: u32 = 2;
/// The most bytes that are read, and so the most that may be written.
pub const LARGEST_SAVE: u64 = 1 << 30;
const MARK: &str = "save";

#[derive(Serialize, Deserialize)]
struct Header {
    turnwright: String,
    format: u32,
}

/// One line of a save.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SaveRecord {
    /// Who plays with what. The last one holds.
    #[serde(rename = "table")]
    Lineup(Lineup),
    /// A segment starts.
    Opening(Opening),
    /// A command was played.
    Played(Played),
    /// Only so many of the openings and commands so far still stand.
    Keep(usize),
}

/// What is needed to sit down to a match again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lineup {
    /// What players call the game and the scenario.
    pub title: String,
    /// For each seat, `human` or the name of an agent.
    pub players: Vec<String>,
    /// The same for the further seats that earlier chapters of a campaign had.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sitting_out: Vec<String>,
    /// The seats that are played from elsewhere, each with the key of its link.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub guests: Vec<(Seat, String)>,
    /// Whether the match is over and names a next chapter, which has not been started.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub awaits_chapter: bool,
    /// Whether players may undo past a roll or a discovery.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rewind: bool,
    /// The mods that were chosen. They bring those that they depend on.
    pub mods: Vec<ChosenMod>,
    /// The files of a map that replaces the scenario's, the map's own first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub map: Vec<SavedFile>,
}

/// A mod in a [`Lineup`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChosenMod {
    /// Its id.
    pub id: String,
    /// Its folder or zip, if it was chosen by one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    /// Whether it has no rules, so that the match can go on without it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub optional: bool,
}

/// A file in a [`Lineup`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedFile {
    /// Its name.
    pub name: String,
    /// Its contents.
    pub text: String,
    /// Whether they are in Base64, because they are not UTF-8.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub base64: bool,
}

impl SavedFile {
    /// A file with these contents.
    pub fn new(name: &str, bytes: &[u8]) -> Self {
        let text = str::from_utf8(bytes).ok();
        let (base64, text) = (text.is_none(), text.map_or_else(|| BASE64_STANDARD.encode(bytes), str::to_owned));
        Self { name: name.into(), text, base64 }
    }

    /// Its contents.
    ///
    /// # Errors
    /// If their Base64 is damaged.
    pub fn bytes(&self) -> Result<Vec<u8>, Fault> {
        let damaged = |_| Diagnostic::new(format!("the copy of {} in this save is damaged", self.name));
        if self.base64 { BASE64_STANDARD.decode(&self.text).map_err(damaged) } else { Ok(self.text.clone().into()) }
    }
}

/// Turns records into the lines of one file.
#[derive(Clone, Debug, Default)]
pub struct SaveWriter {
    /// That of the last line; none before the first.
    checksum: Option<String>,
}

impl SaveWriter {
    /// Appends a record's line to `text`, after the file's first line if this is its first record.
    pub fn write(&mut self, record: &SaveRecord, text: &mut String) {
        if self.checksum.is_none() {
            *text += &format!("{}\n", serde_json::json!(Header { turnwright: MARK.into(), format: SAVE_FORMAT }));
        }
        let json = serde_json::to_string(record).expect("a record has only text keys");
        let checksum = self.checksum.insert(checksum(self.checksum.as_deref().unwrap_or_default(), &json));
        text.extend(["[\"", checksum, "\",", &json, "]\n"]);
    }
}

fn checksum(previous: &str, json: &str) -> String {
    blake3::Hasher::new().update(previous.as_bytes()).update(json.as_bytes()).finalize().to_hex()[..12].to_owned()
}

/// Reads a save's records. A last line that was cut short, as by a crash, is left out.
///
/// # Errors
/// If the file is no save, is of a newer format, or is damaged anywhere else.
pub fn read_save(path: &Path) -> Result<Vec<SaveRecord>, Fault> {
    let name = path.display();
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| match file.metadata()?.len() {
        size if size > LARGEST_SAVE => {
            Err(std::io::Error::other(format!("a save has at most {} MB", LARGEST_SAVE >> 20)))
        }
        size => file.take(size).read_to_end(&mut bytes),
    });
    read.map_err(|error| Diagnostic::new(format!("cannot read {name}: {error}")))?;
    parse_save(&name.to_string(), &bytes)
}

/// The same, from the contents of the file with this name.
///
/// # Errors
/// The same.
pub fn parse_save(name: &str, bytes: &[u8]) -> Result<Vec<SaveRecord>, Fault> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let mut lines = (1..).zip(text.split_inclusive('\n')).filter(|(_, line)| !line.trim().is_empty());
    match lines
        .next()
        .and_then(|(_, line)| serde_json::from_str::<Header>(line).ok())
        .filter(|header| header.turnwright == MARK)
    {
        Some(Header { format: 1..=SAVE_FORMAT, .. }) => {}
        Some(Header { format, .. }) if format > SAVE_FORMAT => {
            let message = format!("{name} is a save of format {format}, and this version reads up to {SAVE_FORMAT}");
            return Err(Diagnostic::new(message).help("open it with a newer Turnwright".to_owned()));
        }
        _ => return Err(Diagnostic::new(format!("{name} is not a Turnwright save"))),
    }
    let (mut records, mut previous) = (Vec::new(), "");
    for (number, line) in lines {
        let damaged =
            |why: &dyn std::fmt::Display| Diagnostic::new(format!("{name} is damaged at line {number}: {why}"));
        let (written, json) = match serde_json::from_str::<(&str, &RawValue)>(line) {
            Ok(parts) => parts,
            Err(_) if !line.ends_with('\n') => break,
            Err(_) => return Err(damaged(&"it is not a record")),
        };
        if written != checksum(previous, json.get()) {
            return Err(damaged(&"it has been changed, or a line before it is missing"));
        }
        records.push(serde_json::from_str(json.get()).map_err(|error| damaged(&error))?);
        previous = written;
    }
    Ok(records)
}

/// How many bytes it takes to tell a save.
const OPENING: usize = 64;

/// Whether a file starts as a save does, so that saving over it loses nothing else.
pub fn looks_like_save(path: &Path) -> bool {
    let mut start = Vec::new();
    std::fs::File::open(path).and_then(|file| file.take(OPENING as u64).read_to_end(&mut start)).is_ok()
        && starts_like_save(&start)
}

/// The same of a file's contents.
pub fn starts_like_save(bytes: &[u8]) -> bool {
    encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(OPENING)]).0.trim_start().starts_with("{\"turnwright\"")
}
