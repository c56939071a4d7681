//! Listing and searching the host's saves, on a worker so that no match waits for the disk.

use std::collections::BTreeMap;

use serde::Serialize;

use super::lobby::available_mods;
use super::saves::file_name;
use super::worker::Worker;
use crate::host::{AUTOSAVE_PREFIX, SaveFile, SaveInfo, save_files};
use crate::mods::Manifest;
use crate::present::Wording;
use crate::rules::{Fault, Problems};
use crate::session::Problem;

/// Answers requests in their order.
#[derive(Default)]
pub(super) struct SaveLister(Worker<Known>);

impl SaveLister {
    /// Has `reply` called with the newest `count` saves that fit a search.
    pub fn list(
        &mut self,
        search: String,
        count: usize,
        languages: Vec<String>,
        reply: impl FnOnce(SaveList) + Send + 'static,
    ) -> Result<(), Fault> {
        self.0.queue(move |known, _| reply(known.list(&search, count, languages)))
    }

    /// Has the next list read the mods' names again.
    pub fn forget_mods(&mut self) -> Result<(), Fault> {
        self.0.queue(|known, _| known.names = None)
    }
}

/// What is kept from one keystroke of a search to the next.
#[derive(Default)]
struct Known {
    saves: BTreeMap<SaveFile, Result<SaveInfo, Fault>>,
    names: Option<Names>,
}

impl Known {
    fn list(&mut self, search: &str, count: usize, languages: Vec<String>) -> SaveList {
        let names = self.names.take().filter(|names| names.languages == languages);
        let names = self.names.insert(names.unwrap_or_else(|| Names::read(languages)));
        let (files, mut unreadable) = (save_files(), Problems::default());
        self.saves = files.iter().filter_map(|file| self.saves.remove_entry(file)).collect();
        let entries = files.into_iter().filter_map(|file| {
            let save = self.saves.entry(file).or_insert_with_key(SaveFile::info);
            Some(SaveEntry::new(unreadable.keep(save.as_ref().map_err(Fault::clone))?, names))
        });
        let mut fitting = entries.filter(|entry| entry.fits(search));
        let saves = fitting.by_ref().take(count).collect();
        SaveList { saves, more: fitting.next().is_some(), problems: Problem::list(&unreadable) }
    }
}

/// What the mods are called, for a page that prefers these languages.
struct Names {
    languages: Vec<String>,
    manifests: BTreeMap<String, Manifest>,
    wording: Wording,
}

impl Names {
    fn read(languages: Vec<String>) -> Self {
        let mods = available_mods().0;
        let wording = Wording::new(&languages, mods.iter());
        let manifests = mods.into_iter().map(|each| (each.manifest.id.clone(), each.manifest)).collect();
        Self { languages, manifests, wording }
    }
}

/// The newest saves that fit a search.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SaveList {
    saves: Vec<SaveEntry>,
    /// Whether there are older ones.
    more: bool,
    /// Why the files between them cannot be read.
    problems: Vec<Problem>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SaveEntry {
    /// That of its file.
    name: String,
    title: String,
    /// The id and the name of each.
    mods: Vec<(String, String)>,
    /// In seconds since 1970.
    time: u64,
    round: u64,
    /// How it ended, if it has.
    result: Option<String>,
    can_go_on: bool,
    automatic: bool,
}

impl SaveEntry {
    fn new(save: &SaveInfo, Names { manifests, wording, .. }: &Names) -> Self {
        let manifest = |id: &String| manifests.get(id);
        let name_of = |id| manifest(id).map_or(id.clone(), |manifest| wording.name("mod", id, &manifest.name));
        // A save's mods are not loaded to list it, so of its title only the game's name is translated.
        let title = save.mods.iter().find_map(|id| Some(name_of(id) + save.title.strip_prefix(&*manifest(id)?.name)?));
        let name = file_name(&save.path);
        Self {
            automatic: name.starts_with(AUTOSAVE_PREFIX),
            name,
            title: title.unwrap_or_else(|| save.title.clone()),
            mods: save.mods.iter().map(|id| (id.clone(), name_of(id))).collect(),
            time: save.modified.duration_since(std::time::UNIX_EPOCH).unwrap_or_default().as_secs(),
            round: save.round,
            can_go_on: save.can_go_on,
            result: save.last_word.as_ref().map(|event| wording.event(event)),
        }
    }

    /// Whether each word is somewhere in what a player is shown of it.
    fn fits(&self, search: &str) -> bool {
        let own_name = (!self.automatic).then_some(&self.name);
        let texts =
            [&self.title].into_iter().chain(own_name).chain(&self.result).chain(self.mods.iter().map(|each| &each.1));
        let text = texts.map(|text| text.to_lowercase()).collect::<Vec<_>>().join(" ");
        search.to_lowercase().split_whitespace().all(|word| text.contains(word))
    }
}
