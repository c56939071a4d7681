//! The saves in the user's folder.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::loading::read_history;
use super::summary::Summary;
use crate::files::home;
use crate::rules::{Diagnostic, Fault};

pub const SAVE_EXTENSION: &str = "save";

/// A save in the user's folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SaveInfo {
    /// Where it is.
    pub path: PathBuf,
    /// When it was last written.
    pub modified: SystemTime,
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
    save_files().into_iter().map(|file| file.info())
}

/// Their files, newest first.
pub(crate) fn save_files() -> Vec<SaveFile> {
    let entries = saves_folder().into_iter().flat_map(std::fs::read_dir).flatten().flatten();
    let paths = entries.map(|entry| entry.path());
    let paths = paths.filter(|path| path.extension().is_some_and(|extension| extension == SAVE_EXTENSION));
    let mut files: Vec<_> = paths.filter_map(|path| SaveFile::at(&path)).collect();
    files.sort_by(|first, second| second.cmp(first));
    files
}

/// A file of the user's folder as it is at one moment. Two that are equal are taken to hold the same.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SaveFile {
    modified: SystemTime,
    pub path: PathBuf,
    length: u64,
}

impl SaveFile {
    pub fn at(path: &Path) -> Option<Self> {
        let metadata = path.metadata().or_else(|_| path.symlink_metadata()).ok()?;
        Some(Self { modified: metadata.modified().ok()?, path: path.into(), length: metadata.len() })
    }

    /// What it holds. It is read only if it has changed since it was last summed up.
    pub fn info(&self) -> Result<SaveInfo, Fault> {
        let Summary { title, mods, awaits_chapter, round, last_word } = match Summary::recall(&self.path, self.stamp())
        {
            Some(summary) => summary,
            None => {
                let (lineup, segments) = read_history(&self.path)?;
                self.remember(Summary::of(&lineup, segments.iter()))
            }
        };
        let (path, modified, over) = (self.path.clone(), self.modified, last_word.is_some());
        Ok(SaveInfo { path, modified, title, mods, over, can_go_on: !over || awaits_chapter, round, last_word })
    }

    pub(super) fn remember(&self, summary: Summary) -> Summary {
        summary.keep(&self.path, self.stamp());
        summary
    }

    fn stamp(&self) -> (SystemTime, u64) {
        (self.modified, self.length)
    }
}
