//! Remembering which removed mods had no rules.
//!
//! A save of format 1 does not say which of its mods it can do without, but it has the hash of each one's rules.
//! For a mod with none, that is the hash of its manifest alone. So removing one leaves the empty file `removed/HASH`.

use std::path::PathBuf;

use super::Mod;
use super::library::hash_of;
use crate::files::{home, write_atomically};
use crate::rules::{Fault, ModInfo};

/// Whether a mod of a save is known to have had only art, sounds and translations.
pub(crate) fn had_no_rules(played: &ModInfo) -> bool {
    let is_hash = !played.hash.is_empty() && played.hash.bytes().all(|digit| digit.is_ascii_hexdigit());
    is_hash && note_for(&played.hash).is_some_and(|note| note.exists())
}

pub(super) fn note_removal(removed: &Mod) -> Result<(), Fault> {
    let Some(Ok(manifest)) = removed.source("mod.toml").filter(|_| removed.has_no_rules()) else { return Ok(()) };
    let hash = hash_of([(&format!("{}/mod.toml", removed.manifest.id), &manifest)]);
    note_for(&hash).map_or(Ok(()), |note| write_atomically(&note, &[]))
}

fn note_for(hash: &str) -> Option<PathBuf> {
    Some(home()?.join("removed").join(hash))
}
