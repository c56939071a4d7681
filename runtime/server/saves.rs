//! The host's saves: listing, making, opening, renaming and deleting them.
//!
//! A page names a save by its file's name, which is looked up in the folder and never used as a path.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::lobby::available_mods;
use crate::files::is_plain_name;
use crate::host::{AUTOSAVE_PREFIX, Host, SAVE_EXTENSION, SaveInfo, read_saves, save_files, saves_folder};
use crate::mods::Mod;
use crate::present::Wording;
use crate::rules::{Diagnostic, Fault, Problems, message};
use crate::session::{Problem, Refusal};

/// File systems allow 255 bytes.
const LONGEST_NAME: usize = 200;

/// The newest saves that fit a search.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct SaveList {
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
    fn new(save: &SaveInfo, available: &[Mod], wording: &Wording) -> Self {
        let manifest = |id: &String| available.iter().map(|each| &each.manifest).find(|manifest| manifest.id == *id);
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

pub(super) fn list(search: &str, count: usize, languages: &[String]) -> SaveList {
    let (available, mut unreadable) = (available_mods().0, Problems::default());
    let wording = Wording::new(languages, available.iter());
    let entries = read_saves().filter_map(|save| Some(SaveEntry::new(&unreadable.keep(save)?, &available, &wording)));
    let mut fitting = entries.filter(|entry| entry.fits(search));
    let saves = fitting.by_ref().take(count).collect();
    SaveList { saves, more: fitting.next().is_some(), problems: Problem::list(&unreadable) }
}

/// Keeps the match as it is now in a file of its own, and returns that file's name.
pub(super) fn save(host: &mut Host) -> Result<String, Fault> {
    let folder = saves_folder()?;
    let game = host.game().rules().label.span.owner().to_owned();
    let mut names = (1_u64..).map(|number| format!("{game}-{number}.{SAVE_EXTENSION}"));
    let name = names.find(|name| !folder.join(name).exists()).unwrap_or_default();
    host.save(&folder.join(&name)).map(|()| name)
}

/// Opens a save in the place of the `present` match, which lets go of its autosave in case this is it.
pub(super) fn load(name: &str, present: Option<&mut Host>) -> Result<Host, Refusal> {
    let path = find(name)?;
    let mut host = Host::load(&path, &[])?;
    present.into_iter().for_each(Host::stop_autosaving);
    host.autosave_at_home(Some(&path));
    Ok(host)
}

/// `to` is as a player types it. An autosave so becomes a save that no match writes to.
pub(super) fn rename(name: &str, to: &str) -> Result<(), Refusal> {
    let (path, ending) = (find(name)?, format!(".{SAVE_EXTENSION}"));
    let stem = to.trim().trim_end_matches(&ending);
    if !is_plain_name(stem) || stem.len() > LONGEST_NAME || stem.starts_with(AUTOSAVE_PREFIX) {
        return Err(message!("refusal-save-name", prefix = AUTOSAVE_PREFIX).into());
    }
    let new = path.with_file_name(format!("{stem}{ending}"));
    // Where case does not count, a file's new name can be its old one.
    if new.exists() && !same_file::is_same_file(&path, &new).unwrap_or(false) {
        return Err(message!("refusal-save-exists", name = stem).into());
    }
    Ok(std::fs::rename(&path, new).map_err(|error| Diagnostic::new(format!("cannot rename {name}: {error}")))?)
}

pub(super) fn delete(name: &str) -> Result<(), Refusal> {
    Ok(std::fs::remove_file(find(name)?).map_err(|error| Diagnostic::new(format!("cannot delete {name}: {error}")))?)
}

fn find(name: &str) -> Result<PathBuf, Refusal> {
    let mut paths = save_files().into_iter().map(|file| file.1);
    paths.find(|path| file_name(path) == name).ok_or_else(|| message!("refusal-no-save").into())
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
