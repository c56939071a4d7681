//! The versions of installed mods that others have replaced. They are kept for the saves that need them.

use std::path::PathBuf;

use super::store::{installed_at, replaced_folder};
use super::{Loaded, MapChoice, Pack, Selection};
use crate::rules::ModInfo;

/// The zip `replaced/ID@VERSION@HASH.zip` in the user's folder. The hash tells apart two that share a version.
pub struct Replaced {
    pub id: String,
    pub version: String,
    pub path: PathBuf,
}

impl Replaced {
    /// In order of id.
    pub fn all() -> Vec<Self> {
        let entries = replaced_folder().into_iter().flat_map(std::fs::read_dir).flatten().flatten();
        let read = |path: PathBuf| {
            let (id, rest) = path.file_name()?.to_str()?.strip_suffix(".zip")?.split_once('@')?;
            Some(Self { id: id.into(), version: rest.split_once('@')?.0.into(), path })
        };
        let mut all: Vec<_> = entries.filter_map(|entry| read(entry.path())).collect();
        all.sort_by(|first, second| first.path.cmp(&second.path));
        all
    }

    /// What a user removes it by.
    pub fn key(&self) -> String {
        format!("{}@{}", self.id, self.version)
    }

    /// Where a zip of a mod is kept.
    pub(super) fn path_for(id: &str, version: &semver::Version, zip: &[u8]) -> Option<PathBuf> {
        Some(replaced_folder()?.join(format!("{id}@{version}@{}.zip", &blake3::hash(zip).to_hex()[..8])))
    }
}

impl Pack {
    /// This pack with replaced versions in the place of its installed mods, if that gives the very rules
    /// that have this hash and were made of these mods.
    pub(crate) fn as_played(&self, rules: &str, played: &[ModInfo]) -> Option<(Selection, Self, Loaded)> {
        let is_installed = |id: &str| {
            let origin = self.mods().iter().find(|each| each.manifest.id == id).map(|each| each.files.origin());
            origin.is_none_or(|origin| origin.zip(installed_at(id)).is_some_and(|(own, zip)| own.starts_with(zip)))
        };
        let all = Replaced::all();
        let versions_of = |info: &ModInfo| -> Vec<_> {
            all.iter().filter(|old| old.id == info.id && old.version == info.version.to_string()).collect()
        };
        let mut untried: Vec<_> =
            played.iter().filter(|info| is_installed(&info.id)).map(|info| (info, versions_of(info))).collect();
        loop {
            let trying: Vec<_> = untried.iter().filter_map(|entry| entry.1.last()).collect();
            if trying.is_empty() {
                return None;
            }
            let others = self.chosen().filter(|(each, _)| trying.iter().all(|old| old.id != each.manifest.id));
            let names =
                others.map(|(_, name)| name.to_owned()).chain(trying.iter().map(|old| old.path.display().to_string()));
            let selection = Selection { mods: names.collect(), map: self.map().cloned().map(MapChoice::Held) };
            let pack = Self::gather(&selection).ok()?;
            let loaded = pack.load().ok()?;
            if loaded.rules.hash == rules {
                return Some((selection, pack, loaded));
            }
            let wrong = untried.iter_mut().filter(|entry| !loaded.rules.mods.contains(entry.0));
            if wrong.filter_map(|entry| entry.1.pop()).count() == 0 {
                return None;
            }
        }
    }
}
