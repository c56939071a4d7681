//! Keeping a save up to date, by appending to it after every command.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use super::save_folder::{SAVE_EXTENSION, SaveFile, saves_folder};
use super::saving::check_size;
use super::summary::Summary;
use super::{Host, Player, fresh_seed};
use crate::files::{IN_BROWSER, home};
use crate::formats::{Lineup, SaveRecord, SaveWriter};
use crate::rules::{Diagnostic, Fault, Message, message};

pub const AUTOSAVE_PREFIX: &str = "auto-";

/// A file that follows the match.
pub(super) struct Autosave {
    path: PathBuf,
    /// Keeps other matches from a file in the user's folder.
    claim: Option<NamedTempFile>,
    /// None until the first command, and after a write has failed.
    open: Option<Appender>,
    /// The save that the match was loaded from, until the first write.
    loaded_from: Option<PathBuf>,
    /// Why the last write failed, if it did.
    problem: Option<Fault>,
}

struct Appender {
    file: same_file::Handle,
    writer: SaveWriter,
    lineup: Lineup,
    /// How many openings and commands of the history the file has.
    written: usize,
}

impl Appender {
    fn write(&mut self, records: impl IntoIterator<Item = SaveRecord>, limit: u64) -> Result<(), Fault> {
        let mut text = String::new();
        records.into_iter().for_each(|record| self.writer.write(&record, &mut text));
        let failed = |error: std::io::Error| Diagnostic::new(error.to_string());
        check_size(self.file.as_file().metadata().map_err(failed)?.len() + text.len() as u64, limit)?;
        self.file.as_file_mut().write_all(text.as_bytes()).map_err(failed)
    }

    /// A file that has been deleted or replaced can still be written to, but nobody would find it.
    fn is_at(&self, path: &Path) -> bool {
        same_file::Handle::from_path(path).is_ok_and(|there| there == self.file)
    }
}

impl Autosave {
    fn new(path: PathBuf, claim: Option<NamedTempFile>) -> Self {
        Self { path, claim, open: None, loaded_from: None, problem: None }
    }
}

impl Host {
    /// From the next command on, keeps a file up to date by appending to it.
    pub fn autosave(&mut self, path: PathBuf) {
        self.autosave = Some(Autosave::new(path, None));
    }

    /// Autosaves to the user's folder: to the file that the match was loaded from if it lies there
    /// and no other match is writing to it, and else to a new one.
    pub(crate) fn autosave_at_home(&mut self, loaded_from: Option<&Path>) {
        let Ok(folder) = saves_folder() else { return };
        let is_automatic = |path: &PathBuf| {
            path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(AUTOSAVE_PREFIX))
                && path.parent() == dunce::canonicalize(&folder).ok().as_deref()
        };
        let resumed = loaded_from.and_then(|path| dunce::canonicalize(path).ok()).filter(is_automatic);
        let resumed = resumed.and_then(|path| claim(&path).map(|claim| Autosave::new(path, Some(claim))));
        let autosave = resumed.unwrap_or_else(|| {
            let game = self.game.rules().label.span.owner();
            let path = folder.join(format!("{AUTOSAVE_PREFIX}{game}-{:012x}.{SAVE_EXTENSION}", fresh_seed() >> 5));
            Autosave::new(path.clone(), claim(&path))
        });
        self.autosave = Some(Autosave { loaded_from: loaded_from.map(Path::to_owned), ..autosave });
    }

    /// Autosaves a chapter as the one before it was: to a new file in the user's folder, or else to
    /// the same. It is written at once, since the finished chapter is no match to continue.
    pub(super) fn take_over_autosave(&mut self, before: Autosave) {
        if let Some(mut appender) = before.open {
            // If this fails, the finished chapter is merely offered again.
            let lineup = Lineup { awaits_chapter: false, ..appender.lineup.clone() };
            _ = appender.write([SaveRecord::Lineup(lineup)], self.largest_save);
        }
        if before.claim.is_some() {
            self.autosave_at_home(None)
        } else {
            self.autosave(before.path)
        }
        self.write_autosave();
    }

    /// Leaves the file to another match.
    pub(crate) fn stop_autosaving(&mut self) {
        self.autosave = None;
    }

    /// The file that the match has been autosaved to.
    pub(crate) fn autosaved_to(&self) -> Option<&Path> {
        self.autosave.as_ref().filter(|autosave| autosave.open.is_some()).map(|autosave| autosave.path.as_path())
    }

    /// The save that holds the match as it is now. If none does yet, the autosave is written.
    pub(crate) fn saved_in(&mut self) -> Option<&Path> {
        let autosave = self.autosave.as_ref()?;
        if autosave.open.is_none() && autosave.loaded_from.is_none() && autosave.problem.is_none() {
            self.write_autosave();
        }
        self.autosaved_to().or(self.autosave.as_ref()?.loaded_from.as_deref())
    }

    /// Why autosaving does not work, for as long as it does not. It is tried again at every command.
    pub(crate) fn autosave_problem(&self) -> Option<Message> {
        Some(message!("trouble-autosave", reason = &*self.autosave.as_ref()?.problem.as_ref()?.message))
    }

    /// Lets go of the file, which the next command then writes afresh.
    pub(super) fn close_autosave(&mut self) {
        self.autosave.iter_mut().for_each(|autosave| autosave.open = None);
    }

    /// Brings the autosave up to date, once anything has happened.
    pub(crate) fn update_autosave(&mut self) {
        if self.autosaved_to().is_some() || self.history.record_count() > 1 {
            self.write_autosave();
        }
    }

    fn write_autosave(&mut self) {
        let Some(mut autosave) = self.autosave.take() else { return };
        autosave.loaded_from = None;
        let appender = autosave.open.take().filter(|appender| appender.is_at(&autosave.path));
        // A file that is written afresh lacks what was undone, so it may fit where an appended one does not.
        let appended = appender.and_then(|appender| self.append(appender).ok());
        let appended = appended.map_or_else(|| self.open_appender(&autosave.path), Ok);
        (autosave.problem, autosave.open) = (appended.as_ref().err().cloned(), appended.ok());
        // `--continue` passes over finished matches, and should not have to read them to know.
        let is_finished = autosave.claim.is_some() && self.game.outcome().is_some();
        if let Some(appender) = autosave.open.as_ref().filter(|_| is_finished)
            && let Some(file) = SaveFile::at(&autosave.path)
        {
            file.remember(Summary::of(&appender.lineup, self.history.segments()));
        }
        self.autosave = Some(autosave);
    }

    fn open_appender(&mut self, path: &Path) -> Result<Appender, Fault> {
        let (writer, count) = (self.write_whole(path)?, self.history.record_count());
        let file = File::options()
            .append(true)
            .open(path)
            .and_then(same_file::Handle::from_file)
            .map_err(|error| Diagnostic::new(error.to_string()))?;
        self.history.take_standing();
        Ok(Appender { file, writer, lineup: self.lineup(), written: count })
    }

    fn append(&mut self, mut appender: Appender) -> Result<Appender, Fault> {
        self.record()?;
        let standing = self.history.take_standing().min(appender.written);
        let keep = (standing < appender.written).then_some(SaveRecord::Keep(standing));
        let records: Vec<_> = self.records_from(standing).collect();
        // The lineup can change only with the rules, the players or the outcome, and may hold a large map.
        let may_differ = Player::names(self.players()) != appender.lineup.players
            || self.guest_keys() != appender.lineup.guests
            || self.awaits_chapter() != appender.lineup.awaits_chapter
            || records.iter().any(|record| matches!(record, SaveRecord::Opening(_)));
        let lineup = may_differ.then(|| self.lineup()).filter(|lineup| *lineup != appender.lineup);
        appender
            .write(lineup.clone().map(SaveRecord::Lineup).into_iter().chain(keep).chain(records), self.largest_save)?;
        let count = self.history.record_count();
        Ok(Appender { lineup: lineup.unwrap_or(appender.lineup), written: count, ..appender })
    }
}

/// Takes a save for this match, unless another has it. The lock is on a file of its own, because on
/// Windows nobody else can read a file that is locked.
fn claim(save: &Path) -> Option<NamedTempFile> {
    let path = lock_of(save)?;
    let file = std::fs::create_dir_all(path.parent()?).and_then(|()| File::create(&path)).ok()?;
    // A browser has no locks, and only one match at a time can reach its files.
    (IN_BROWSER || file.try_lock().is_ok()).then_some(())?;
    Some(NamedTempFile::from_parts(file, TempPath::try_from_path(path).ok()?))
}

/// Whether a match has claimed a save of the user's folder. A lock ends with its process, however that ends.
pub fn is_being_played(save: &Path) -> bool {
    let lock = lock_of(save).and_then(|path| File::open(path).ok());
    lock.is_some_and(|file| matches!(file.try_lock_shared(), Err(std::fs::TryLockError::WouldBlock)))
}

fn lock_of(save: &Path) -> Option<PathBuf> {
    Some(home()?.join("locks").join(save.file_name()?).with_extension("lock"))
}
