//! The saves in the user's folder.

use std::path::PathBuf;

use super::loading::read_history;
use crate::files::home;
use crate::rules::{Diagnostic, Fault};

pub(super) const EXTENSION: &str = "save";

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
    let entries = saves_folder().into_iter().flat_map(std::fs::read_dir).flatten().flatten();
    let entries = entries.filter(|entry| entry.path().extension().is_some_and(|extension| extension == EXTENSION));
    let mut files: Vec<_> =
        entries.filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()))).collect();
    files.sort();
    files.into_iter().rev().map(|(modified, path)| {
        let (lineup, segments) = read_history(&path)?;
        let mut events = segments.iter().flat_map(|segment| {
            [&segment.opening.events].into_iter().chain(segment.commands.iter().map(|played| &played.events)).flatten()
        });
        let over = events.any(|report| report.is("over"));
        let mods = segments.last().iter().flat_map(|last| &last.opening.mods).map(|each| each.id.clone()).collect();
        Ok(SaveInfo { path, modified, title: lineup.title, mods, over })
    })
}
