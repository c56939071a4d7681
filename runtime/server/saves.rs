//! The host's saves: making, opening, renaming and deleting them, and moving them in and out as files.
//!
//! A page names a save by its file's name, which is looked up in the folder and never used as a path.

use std::path::{Path, PathBuf};

use crate::files::{extension, is_plain_name, write_atomically};
use crate::formats::starts_like_save;
use crate::host::{AUTOSAVE_PREFIX, Host, SAVE_EXTENSION, check_save, forget_summary, save_files, saves_folder};
use crate::rules::{Diagnostic, Fault, message};
use crate::session::Refusal;

/// File systems allow 255 bytes.
const LONGEST_NAME: usize = 200;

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
    forget_summary(&path);
    Ok(std::fs::rename(&path, new).map_err(|error| Diagnostic::new(format!("cannot rename {name}: {error}")))?)
}

pub(super) fn delete(name: &str) -> Result<(), Refusal> {
    let path = find(name)?;
    forget_summary(&path);
    Ok(std::fs::remove_file(path).map_err(|error| Diagnostic::new(format!("cannot delete {name}: {error}")))?)
}

pub(super) fn download(name: &str) -> Result<String, Refusal> {
    Ok(std::fs::read_to_string(find(name)?).map_err(|error| Diagnostic::new(format!("cannot read {name}: {error}")))?)
}

/// Whether a player's file is meant as a save. Mail and browsers change names, and damage changes contents.
pub(super) fn is_meant(name: &str, bytes: &[u8]) -> bool {
    extension(name) == SAVE_EXTENSION || starts_like_save(bytes)
}

/// Puts a player's file among the saves, in the place of none, and returns the name that it has there.
pub(super) fn upload(name: &str, bytes: &[u8]) -> Result<String, Fault> {
    check_save(name, bytes)?;
    let (folder, ending) = (saves_folder()?, format!(".{SAVE_EXTENSION}"));
    let stem = name.split(&ending).next().filter(|stem| is_plain_name(stem) && stem.len() <= LONGEST_NAME);
    let stem = stem.unwrap_or("uploaded");
    let mut names =
        [format!("{stem}{ending}")].into_iter().chain((2_u64..).map(|copy| format!("{stem}-{copy}{ending}")));
    let is_free = |path: &Path| !path.exists() || std::fs::read(path).is_ok_and(|there| there == bytes);
    let name = names.find(|name| is_free(&folder.join(name))).unwrap_or_default();
    let path = folder.join(&name);
    if !path.exists() {
        write_atomically(&path, bytes)?;
    }
    Ok(name)
}

fn find(name: &str) -> Result<PathBuf, Refusal> {
    let mut paths = save_files().into_iter().map(|file| file.path);
    paths.find(|path| file_name(path) == name).ok_or_else(|| message!("refusal-no-save").into())
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
