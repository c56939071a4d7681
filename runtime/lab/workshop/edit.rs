//! Changes to a mod's files that are still in memory, so that they can be tried before they are written.

use std::sync::Arc;

use super::own_mod::{OwnMod, Seen};
use crate::files::{encode_like, extension};
use crate::formats::{set_in_table, set_in_toml};
use crate::mods::{Mod, Pack};
use crate::rules::{Fault, Source, Value};
use crate::session::Refusal;

/// How a data file that the workshop makes begins.
const HEADING: &str = "# A section whose id names another mod is a patch: it changes only the keys that it has.\n";

pub(super) struct Edit<'a> {
    own: OwnMod<'a>,
    seen: &'a Seen,
    /// The mod with the changes so far.
    edited: Mod,
    /// In the order in which they are written.
    paths: Vec<String>,
}

impl<'a> Edit<'a> {
    pub fn new(own: OwnMod<'a>, seen: &'a Seen) -> Self {
        Self { edited: own.found.clone(), own, seen, paths: Vec::new() }
    }

    /// A file as it would be now; none if there is no such file.
    pub fn source(&self, path: &str) -> Result<Option<Arc<Source>>, Fault> {
        self.edited.source(path).transpose()
    }

    /// A file keeps its encoding and its line ends.
    pub fn set_text(&mut self, path: &str, text: &str) -> Result<(), Refusal> {
        self.own.check_seen(path, self.seen)?;
        let bytes = encode_like(self.edited.files.bytes(path).unwrap_or_default(), text);
        self.edited.files.put(path, bytes);
        self.paths.extend(Some(path.to_owned()).filter(|path| !self.paths.contains(path)));
        Ok(())
    }

    /// Puts a value in a data file, or takes it out if it is nil. Only the game has no `section`.
    pub fn set(&mut self, path: &str, section: Option<&str>, key: &str, value: &Value) -> Result<(), Refusal> {
        let blank = || Source::new(path, None, if section.is_some_and(|id| id.contains(':')) { HEADING } else { "" });
        let source = self.source(path)?.unwrap_or_else(blank);
        let text = match section.filter(|_| extension(path) != "toml") {
            Some(id) => set_in_table(&source, id, key, value)?,
            None => set_in_toml(&source, &section.into_iter().chain(key.split('.')).collect::<Vec<_>>(), value)?,
        };
        self.set_text(path, &text)
    }

    /// A path without its extension under which the mod has no file with any of these: `stem`, or that with a number.
    pub fn free_stem(&self, stem: &str, extensions: &[&str]) -> String {
        let has = |path: String| self.edited.files.files().any(|file| file.0.eq_ignore_ascii_case(&path));
        let mut stems = std::iter::once(stem.to_owned()).chain((2_u32..).map(|number| format!("{stem}_{number}")));
        stems.find(|stem| !extensions.iter().any(|extension| has(format!("{stem}.{extension}")))).unwrap_or_default()
    }

    /// The mod as it would be.
    pub fn edited(&self) -> &Mod {
        &self.edited
    }

    /// A pack as it would be.
    pub fn applied_to(&self, pack: &Pack) -> Pack {
        pack.with(self.edited.clone())
    }

    pub fn write(self) -> Result<(), Refusal> {
        let changed =
            self.paths.iter().filter(|path| self.edited.files.bytes(path) != self.own.found.files.bytes(path));
        let files = changed.filter_map(|path| Some((path.clone(), self.edited.files.bytes(path)?.to_vec())));
        self.own.write(&files.collect::<Vec<_>>(), self.seen)
    }
}

/// A name as part of a file's, or as an id: small letters, digits and `_`.
pub(super) fn slug(name: &str) -> String {
    const LONGEST: usize = 48;
    let name: String = name.to_lowercase().chars().take(LONGEST).collect();
    name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}
