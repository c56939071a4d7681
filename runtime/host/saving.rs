//! A match as the records of a save, and writing them all at once.

use std::path::Path;

use super::{Host, Player, Undo};
use crate::files::write_atomically;
use crate::formats::{ChosenMod, LARGEST_SAVE, Lineup, SaveRecord, SaveWriter};
use crate::mods::CustomMap;
use crate::rules::{Diagnostic, Fault};
use crate::session::title;

impl Host {
    /// Writes the match and its whole history to a file, all at once or not at all.
    ///
    /// # Errors
    /// If the file cannot be written, would be too large, or is something other than a save.
    pub fn save(&mut self, path: &Path) -> Result<(), Fault> {
        let is_other = path.metadata().is_ok_and(|file| file.len() > 0) && !crate::formats::looks_like_save(path);
        if is_other {
            return Err(Diagnostic::new(format!("{} is there already, and is not a save", path.display()))
                .help("choose another name".to_owned()));
        }
        // This may be the file that is being appended to, and Windows replaces none that is open.
        self.close_autosave();
        self.write_whole(path).map(drop)
    }

    /// Lowers the most bytes that a save or an autosave of this match may have, from the most that can be read.
    pub fn limit_saves(&mut self, bytes: u64) {
        self.largest_save = bytes.min(LARGEST_SAVE);
    }

    pub(super) fn write_whole(&mut self, path: &Path) -> Result<SaveWriter, Fault> {
        self.record()?;
        let (mut writer, mut text) = (SaveWriter::default(), String::new());
        for record in [SaveRecord::Lineup(self.lineup())].into_iter().chain(self.records_from(0)) {
            writer.write(&record, &mut text);
            check_size(text.len() as u64, self.largest_save)?;
        }
        write_atomically(path, text.as_bytes()).map(|()| writer)
    }

    pub(super) fn records_from(&self, mut first: usize) -> impl Iterator<Item = SaveRecord> {
        self.history.segments().flat_map(move |segment| {
            let skipped = first.min(1 + segment.commands.len());
            first -= skipped;
            let opening = (skipped == 0).then(|| SaveRecord::Opening(segment.opening.clone()));
            opening
                .into_iter()
                .chain(segment.commands[skipped.saturating_sub(1)..].iter().cloned().map(SaveRecord::Played))
        })
    }

    pub(super) fn awaits_chapter(&self) -> bool {
        self.game.outcome().is_some_and(|outcome| outcome.next.is_some())
    }

    pub(super) fn lineup(&self) -> Lineup {
        let chosen = self.pack.chosen().map(|(each, name)| ChosenMod {
            id: each.manifest.id.clone(),
            optional: each.has_no_rules(),
            // Players are shown this path, so it is spared the `\\?\` that Windows puts before it.
            path: dunce::canonicalize(name)
                .ok()
                .filter(|_| each.files.origin().is_some_and(|origin| origin.starts_with(name)))
                .map(|path| path.display().to_string()),
        });
        Lineup {
            title: title(self.game.rules(), self.game.setup().scenario),
            players: Player::names(self.players()),
            sitting_out: Player::names(&self.seating.sitting_out),
            guests: self.guest_keys(),
            awaits_chapter: self.awaits_chapter(),
            rewind: self.undo_limit == Undo::Rewind,
            mods: chosen.collect(),
            map: self.pack.map().map(CustomMap::to_saved).unwrap_or_default(),
        }
    }
}

/// A save that could not be opened must not take the place of one that can.
pub(super) fn check_size(bytes: u64, limit: u64) -> Result<(), Fault> {
    if bytes <= limit {
        return Ok(());
    }
    let limit = if limit >> 20 > 0 { format!("{} MB", limit >> 20) } else { format!("{limit} bytes") };
    Err(Diagnostic::new(format!("this match has outgrown the {limit} that a save can have; its last save is kept")))
}
