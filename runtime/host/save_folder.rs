//! The saves in the user's folder.

use std::path::PathBuf;

use super::loading::read_history;
use crate::files::home;
use crate::rules::{Diagnostic, Fault};
use crate::session::Segment;

pub const SAVE_EXTENSION: &str = "save";

/// A save in the user's folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SaveInfo {
    /// Where it is.
    pub path: PathBuf,
    /// When it was last written.
    pub modified: std::time::SystemTime,
    /// What players call its game and scenario.
    pub title: String,
    /// The ids of its mods, in load order.
    pub mods: Vec<String>,
    /// Whether its match is over.
    pub over: bool,
    /// Whether there is more to play: the match is not over, or the next chapter has yet to be started.
    pub can_go_on: bool,
    /// The round that it has come to.
    pub round: u64,
    /// The event that says how it ended.
    pub(crate) last_word: Option<serde_json::Value>,
}

/// The folder for saves.
///
/// # Errors
/// If the user has none.
pub fn saves_folder() -> Result<PathBuf, Fault> {
    let missing = || Diagnostic::new("there is no folder for saves; set TURNWRIGHT_HOME");
    Ok(home().ok_or_else(missing)?.join("saves"))
}

/// The saves in the user's folder that can be read, newest first. Each is read when it is asked for.
pub fn saves() -> impl Iterator<Item = SaveInfo> {
    read_saves().flatten()
}

/// The same, with why each of the others cannot be read in its place.
pub(crate) fn read_saves() -> impl Iterator<Item = Result<SaveInfo, Fault>> {
    save_files().into_iter().map(|(modified, path)| {
        let (lineup, segments) = read_history(&path)?;
        let last = |name| {
            segments.iter().flat_map(Segment::events).rfind(|report| report.is(name)).map(|report| &report.event)
        };
        let (last_word, round) = (last("over").cloned(), last("round_start").and_then(|event| event["round"].as_u64()));
        let (over, round) = (last_word.is_some(), round.unwrap_or(0));
        let mods = segments.last().iter().flat_map(|last| &last.opening.mods).map(|each| each.id.clone()).collect();
        Ok(SaveInfo {
            can_go_on: !over || lineup.awaits_chapter,
            round,
            last_word,
            path,
            modified,
            title: lineup.title,
            mods,
            over,
        })
    })
}

/// Their files, each with when it was last written, newest first.
pub(crate) fn save_files() -> Vec<(std::time::SystemTime, PathBuf)> {
    let entries = saves_folder().into_iter().flat_map(std::fs::read_dir).flatten().flatten();
    let entries = entries.filter(|entry| entry.path().extension().is_some_and(|extension| extension == SAVE_EXTENSION));
    let mut files: Vec<_> =
        entries.filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()))).collect();
    files.sort_by(|first, second| second.cmp(first));
    files
}
