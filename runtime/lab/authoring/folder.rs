//! A new mod on disk: its id, and writing its files.

use std::path::Path;

use super::Scaffold;
use crate::files::write_atomically;
use crate::rules::Fault;

/// A name in the letters that a mod's id can have; none unless it starts with one from a to z.
pub fn mod_id(name: &str) -> Option<String> {
    let name = name.to_lowercase();
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-');
    let id = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    id.starts_with(|letter: char| letter.is_ascii_lowercase()).then_some(id)
}

impl Scaffold {
    /// Writes all but those of the modder's own files that exist. Returns those of them that differ.
    ///
    /// # Errors
    /// If a file cannot be written.
    pub fn write(&self, folder: &Path) -> Result<Vec<&str>, Fault> {
        let mut kept = Vec::new();
        for (name, bytes) in self.own.iter().chain(&self.generated) {
            let path = folder.join(name);
            if self.generated.contains_key(name) || path.symlink_metadata().is_err() {
                write_atomically(&path, bytes)?;
            } else if std::fs::read(&path).ok().as_ref() != Some(bytes) {
                kept.push(name.as_str());
            }
        }
        Ok(kept)
    }
}
