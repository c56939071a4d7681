//! A running match as a target: its autosave, which is read again whenever it changes.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::rc::Rc;

use super::configuration::Configuration;
use super::saved_match::SavedMatch;
use super::target::{Follower, News, Program, Target};
use crate::host::{Opened, SaveFile, is_being_played, save_files};
use crate::rules::{Diagnostic, Problems};

pub struct LiveMatch {
    configuration: Configuration,
    /// The saves that were there before the debugger came, and those that it has followed.
    known_saves: BTreeSet<PathBuf>,
    /// The file as it was at the last try to read it.
    file: Option<SaveFile>,
    /// The last that could be read.
    followed: Option<(PathBuf, SavedMatch)>,
}

impl LiveMatch {
    /// Follows the save that the configuration names, or else that of whichever match is being played.
    pub fn new(configuration: &Configuration) -> Result<Self, Problems> {
        if let Some(path) = &configuration.save {
            Opened::read(path, &configuration.mods)?;
        }
        let known_saves = save_files().into_iter().map(|file| file.path).chain(configuration.save.clone()).collect();
        Ok(Self { configuration: configuration.clone(), known_saves, file: None, followed: None })
    }

    /// The match that is followed stays the same for as long as it is played.
    fn file_to_follow(&self) -> Option<SaveFile> {
        if let Some(path) = &self.configuration.save {
            return SaveFile::at(path);
        }
        let present = self.file.as_ref().and_then(|file| SaveFile::at(&file.path));
        let others = std::iter::once_with(save_files).flatten();
        present.clone().into_iter().chain(others).find(|file| is_being_played(&file.path)).or(present)
    }

    fn save(&self) -> Option<&SavedMatch> {
        self.followed.as_ref().map(|(_, save)| save)
    }
}

impl Target for LiveMatch {
    fn program(&self) -> Option<Program> {
        self.save()?.program()
    }

    fn part_count(&self) -> usize {
        self.save().map_or(0, Target::part_count)
    }

    fn title(&self, part: usize) -> String {
        self.save().map(|save| save.title(part)).unwrap_or_default()
    }

    fn run(&mut self, part: usize, follower: Rc<dyn Follower>) -> Result<Vec<String>, Problems> {
        self.followed.as_mut().map_or(Ok(Vec::new()), |(_, save)| save.run(part, follower))
    }

    fn is_live(&self) -> bool {
        true
    }

    fn refresh(&mut self, attempt: Option<String>) -> Result<Option<News>, Problems> {
        let file = match (self.file_to_follow(), &attempt) {
            (None, Some(_)) => {
                return Err(
                    Diagnostic::new("there is no match to try that on; one is saved at its first command").into()
                );
            }
            (Some(file), _) if attempt.is_some() || Some(&file) != self.file.as_ref() => self.file.insert(file),
            _ => return Ok(None),
        };
        let (path, earlier) = (file.path.clone(), self.followed.as_ref());
        let mut save = SavedMatch::read(&path, &self.configuration, earlier.map(|(_, save)| save))?;
        let (next_part, note) = match earlier.filter(|(known, _)| *known == path) {
            Some((_, earlier)) => (save.first_part_after(earlier), None),
            None => {
                // What was played before the debugger came does not run, and is there to go back to.
                let is_new = self.known_saves.insert(path.clone());
                (if is_new { 0 } else { save.part_count() }, Some(format!("Following {}.", path.display())))
            }
        };
        let next_part = attempt.map_or(next_part, |command| save.attempt(command).min(next_part));
        self.followed = Some((path, save));
        Ok(Some(News { next_part, note }))
    }
}
