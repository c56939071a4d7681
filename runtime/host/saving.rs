//! Saving a match, once or after every command.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::{Host, Undo};
use crate::files::{home, write_atomically};
use crate::formats::{ChosenMod, SaveRecord, SaveWriter, SavedFile, Table};
use crate::mods::CustomMap;
use crate::rules::{Diagnostic, Fault};

const EXTENSION: &str = "save";

/// A file that follows the match.
pub(super) struct Autosave {
    path: PathBuf,
    /// None until the first command, and after a write has failed.
    open: Option<Appender>,
    /// Whether the last write failed, which is reported once.
    failing: bool,
    problem: Option<Fault>,
}

struct Appender {
    file: File,
    writer: SaveWriter,
    table: Table,
    /// How many openings and commands of the history the file has, and how many of those still stand.
    written: usize,
    standing: usize,
}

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

/// The folder for saves, if the user has one.
pub fn saves_folder() -> Option<PathBuf> {
    Some(home()?.join("saves"))
}

/// The saves in the user's folder that can be read, newest first. Each is read when it is asked for.
pub fn saves() -> impl Iterator<Item = SaveInfo> {
    let entries = saves_folder().into_iter().flat_map(std::fs::read_dir).flatten().flatten();
    let entries = entries.filter(|entry| entry.path().extension().is_some_and(|extension| extension == EXTENSION));
    let mut files: Vec<_> =
        entries.filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()))).collect();
    files.sort();
    files.into_iter().rev().filter_map(|(modified, path)| {
        let (table, segments) = super::loading::read_history(&path).ok()?;
        let mut events = segments.iter().flat_map(|segment| {
            [&segment.opening.events].into_iter().chain(segment.commands.iter().map(|played| &played.events)).flatten()
        });
        let over = events.any(|report| report.event["type"] == "over");
        let mods = segments.last()?.opening.mods.iter().map(|each| each.id.clone()).collect();
        Some(SaveInfo { path, modified, title: table.title, mods, over })
    })
}

impl Host {
    /// Writes the match and its whole history to a file, all at once or not at all.
    ///
    /// # Errors
    /// If the file cannot be written, or is something other than a save.
    pub fn save(&mut self, path: &Path) -> Result<(), Fault> {
        let is_other = path.metadata().is_ok_and(|file| file.len() > 0) && !crate::formats::looks_like_save(path);
        if is_other {
            return Err(Diagnostic::new(format!("{} is there already, and is not a save", path.display()))
                .help("choose another name".to_owned()));
        }
        self.write_whole(path)?;
        // The file that was being appended to may be the one that has just been replaced.
        self.autosave.iter_mut().for_each(|autosave| autosave.open = None);
        Ok(())
    }

    /// From the next command on, keeps a file up to date by appending to it.
    pub fn autosave(&mut self, path: PathBuf) {
        self.autosave = Some(Autosave { path, open: None, failing: false, problem: None });
    }

    /// Autosaves to the user's folder: to the file that the match was loaded from if it lies there
    /// and no other match is writing to it, and else to a new one.
    pub fn autosave_at_home(&mut self, loaded_from: Option<&Path>) {
        let Some(folder) = saves_folder() else { return };
        let game = self.game.rules().label.id.split(':').next().unwrap_or_default().to_owned();
        let is_own = |path: &&Path| {
            let is_automatic = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("auto-"));
            is_automatic
                && path.parent().and_then(|parent| parent.canonicalize().ok()) == folder.canonicalize().ok()
                && File::open(path).is_ok_and(|file| file.try_lock().is_ok())
        };
        // The standard library seeds its hashers from the system.
        let unique = std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()) >> 16;
        self.autosave(
            loaded_from
                .filter(is_own)
                .map_or_else(|| folder.join(format!("auto-{game}-{unique:012x}.{EXTENSION}")), Path::to_owned),
        );
    }

    /// Autosaves a chapter as the one before it was: to a new file in the user's folder, or else to
    /// the same. It is written at once, since the finished chapter is no match to continue.
    pub(super) fn take_over_autosave(&mut self, before: Autosave) {
        if before.path.parent() == saves_folder().as_deref() {
            self.autosave_at_home(None)
        } else {
            self.autosave(before.path)
        }
        self.write_autosave();
    }

    /// The file that the match has been autosaved to.
    pub fn autosaved_to(&self) -> Option<&Path> {
        self.autosave.as_ref().filter(|autosave| autosave.open.is_some()).map(|autosave| autosave.path.as_path())
    }

    /// Why autosaving has stopped working, once. It is tried again at every command.
    pub fn take_autosave_problem(&mut self) -> Option<Fault> {
        self.autosave.as_mut()?.problem.take()
    }

    /// Notes that only the first `count` openings and commands still stand.
    pub(super) fn note_cut(&mut self, count: usize) {
        if let Some(appender) = self.autosave.as_mut().and_then(|autosave| autosave.open.as_mut()) {
            appender.standing = appender.standing.min(count);
        }
    }

    /// Brings the autosave up to date, once anything has happened.
    pub(super) fn follow(&mut self) {
        if self.autosaved_to().is_some() || self.record_count() > 1 {
            self.write_autosave();
        }
    }

    fn write_autosave(&mut self) {
        let Some(mut autosave) = self.autosave.take() else { return };
        let appended = match autosave.open.take() {
            Some(appender) => self.append(appender),
            None => self.write_whole(&autosave.path).and_then(|writer| {
                let file = File::options()
                    .append(true)
                    .open(&autosave.path)
                    .map_err(|error| Diagnostic::new(error.to_string()))?;
                // The lock only tells another match to choose another file.
                _ = file.try_lock();
                Ok(Appender {
                    file,
                    writer,
                    table: self.table(),
                    written: self.record_count(),
                    standing: self.record_count(),
                })
            }),
        };
        let was_failing = std::mem::replace(&mut autosave.failing, appended.is_err());
        match appended {
            Ok(appender) => autosave.open = Some(appender),
            Err(fault) if !was_failing => {
                autosave.problem = Some(Diagnostic::new(format!("the match is not being autosaved: {}", fault.message)))
            }
            Err(_) => {}
        }
        self.autosave = Some(autosave);
    }

    fn append(&mut self, mut appender: Appender) -> Result<Appender, Fault> {
        self.record()?;
        let mut text = String::new();
        let keep = (appender.standing < appender.written).then_some(SaveRecord::Keep(appender.standing));
        let records: Vec<_> = self.records_from(appender.standing).collect();
        // The table can change only with the rules or the players, and may hold a large map.
        let players: Vec<String> = self.players.iter().cloned().map(String::from).collect();
        let may_differ =
            players != appender.table.players || records.iter().any(|record| matches!(record, SaveRecord::Opening(_)));
        let table = may_differ.then(|| self.table()).filter(|table| *table != appender.table);
        for record in table.clone().map(SaveRecord::Table).into_iter().chain(keep).chain(records) {
            appender.writer.write(&record, &mut text);
        }
        appender.file.write_all(text.as_bytes()).map_err(|error| Diagnostic::new(error.to_string()))?;
        Ok(Appender {
            table: table.unwrap_or(appender.table),
            written: self.record_count(),
            standing: self.record_count(),
            ..appender
        })
    }

    fn write_whole(&mut self, path: &Path) -> Result<SaveWriter, Fault> {
        self.record()?;
        let (mut writer, mut text) = (SaveWriter::default(), String::new());
        for record in [SaveRecord::Table(self.table())].into_iter().chain(self.records_from(0)) {
            writer.write(&record, &mut text);
        }
        write_atomically(path, text.as_bytes()).map(|()| writer)
    }

    /// How many openings and commands the history has.
    pub(super) fn record_count(&self) -> usize {
        self.segments().map(|segment| 1 + segment.commands.len()).sum()
    }

    fn records_from(&self, mut first: usize) -> impl Iterator<Item = SaveRecord> {
        self.segments().flat_map(move |segment| {
            let skipped = first.min(1 + segment.commands.len());
            first -= skipped;
            let opening = (skipped == 0).then(|| SaveRecord::Opening(segment.opening.clone()));
            opening
                .into_iter()
                .chain(segment.commands[skipped.saturating_sub(1)..].iter().cloned().map(SaveRecord::Played))
        })
    }

    fn table(&self) -> Table {
        let rules = self.game.rules();
        let scenario = &rules.scenarios.label(self.game.setup().scenario).name;
        let chosen = self.pack.chosen().map(|(each, name)| ChosenMod {
            id: each.manifest.id.clone(),
            path: Path::new(name)
                .canonicalize()
                .ok()
                .filter(|_| each.files.origin().is_some_and(|origin| origin.starts_with(name)))
                .map(|path| path.display().to_string()),
        });
        Table {
            title: if *scenario == rules.label.name {
                scenario.to_string()
            } else {
                format!("{}: {scenario}", rules.label.name)
            },
            players: self.players.iter().cloned().map(String::from).collect(),
            rewind: self.reach == Undo::Rewind,
            mods: chosen.collect(),
            map: self
                .pack
                .map()
                .into_iter()
                .flat_map(CustomMap::own_first)
                .map(|(name, bytes)| SavedFile::new(name, bytes))
                .collect(),
        }
    }
}
