//! Packing, installing and removing mods.
//!
//! An installed mod is one zip, `mods/ID.zip` in the user's folder, and a pack's
//! zips are written together or not at all. A folder `mods/ID` that a user has put there is left alone.

use std::path::{Path, PathBuf};

use super::pack::with_dependencies;
use super::removed::note_removal;
use super::store::{available, find_by_id, installed_at, installed_folder, mods_in, read_mods};
use super::syntax::check_syntax;
use super::{Mod, Pack, Replaced};
use crate::files::{Bundled, Tree, home, write_together, zip};
use crate::rules::{Diagnostic, Fault, Problems, did_you_mean};

/// Installs every mod of a pack in place of any earlier version, which is kept for old saves, and returns them.
///
/// # Errors
/// If any of them does not load, or cannot be written. None is then installed.
pub fn install(pack: &Tree) -> Result<Vec<Mod>, Problems> {
    let (folder, mods) = (installed_folder().ok_or_else(no_home)?, mods_in(pack)?);
    let mut zips = Vec::new();
    for each in &mods {
        let id = &each.manifest.id;
        if folder.join(id).exists() {
            return Err(own_folder(&folder.join(id)).into());
        }
        let (path, new) = (folder.join(format!("{id}.zip")), zip([(id.as_str(), &each.files)])?);
        let earlier = read_mods(&path).into_iter().flatten().find(|old| old.manifest.id == *id);
        let earlier = earlier.filter(|old| !old.files.files().eq(each.files.files()));
        if let Some((found, old)) = earlier.zip(std::fs::read(&path).ok()) {
            zips.extend(Replaced::path_for(id, &found.manifest.version, &old).map(|kept| (kept, old)));
        }
        zips.push((path, new));
    }
    mods.iter().try_for_each(|each| check_before_installing(each, &mods))?;
    write_together(&home().ok_or_else(no_home)?, &zips)?;
    Ok(mods)
}

/// A mod must load, with what it needs of its pack or else with all of it. One that cannot be tried, for want of a
/// game or a dependency, may come in only if it has no syntax error and takes the place of none that works.
fn check_before_installing(new: &Mod, pack: &[Mod]) -> Result<(), Problems> {
    let old = find_by_id(&new.manifest.id).and_then(Result::ok);
    let is_bundled = Bundled::find_mod(&new.manifest.id).is_some();
    if is_bundled && old.as_ref().is_some_and(Mod::is_game) && !new.is_game() {
        let message = format!("`{}` is a game, and this mod with its id is not", new.manifest.id);
        return Err(Diagnostic::new(message).help("give the mod another id".to_owned()).into());
    }
    let needed = Pack::of(with_dependencies(new, pack), None);
    let can_be_tried = needed.as_ref().is_ok_and(|pack| pack.mods().iter().any(Mod::is_game));
    let Err(problems) = needed.and_then(|pack| pack.load()) else { return Ok(()) };
    let loads = |mods| Pack::of(mods, None).and_then(|pack| pack.load()).is_ok();
    let matters = can_be_tried || old.is_some_and(|old| loads(vec![old]));
    if matters && !loads(pack.to_vec()) { Err(problems) } else { check_syntax(new) }
}

/// Removes an installed mod with its replaced versions or, given `ID@VERSION`, just that replaced version.
///
/// # Errors
/// If it is not installed, or is a folder that the user put there.
pub fn remove(id: &str) -> Result<(), Fault> {
    let delete = |file: &Path| {
        read_mods(file).iter().flatten().try_for_each(note_removal)?;
        std::fs::remove_file(file)
            .map_err(|error| Diagnostic::new(format!("cannot remove {}: {error}", file.display())))
    };
    let mut replaced = Replaced::all();
    replaced.retain(|old| old.id == id || old.key() == id);
    match installed_at(id) {
        Some(folder) if folder.is_dir() => Err(own_folder(&folder)),
        file if file.is_some() || !replaced.is_empty() => {
            file.into_iter().chain(replaced.into_iter().map(|old| old.path)).try_for_each(|path| delete(&path))
        }
        _ if Bundled::find_mod(id).is_some() => {
            Err(Diagnostic::new(format!("`{id}` is bundled, and cannot be removed")))
        }
        _ => {
            let installed = available().into_iter().filter(|each| each.installed).map(|each| each.id);
            Err(Diagnostic::new(format!("no mod `{id}` is installed")).help(did_you_mean(id, installed)))
        }
    }
}

/// A zip of some mods.
///
/// # Errors
/// If it would be too large, or some system could not unpack it.
pub fn pack(mods: &[Mod]) -> Result<Vec<u8>, Fault> {
    zip(mods.iter().map(|each| (each.manifest.id.as_str(), &each.files)))
}

/// Where a mod that is the user's own work is found by its id.
pub fn folder_for(id: &str) -> Result<PathBuf, Fault> {
    Ok(installed_folder().ok_or_else(no_home)?.join(id))
}

fn own_folder(folder: &Path) -> Fault {
    Diagnostic::new(format!("{} is a folder that may hold your own work, so it is left alone", folder.display()))
        .help("move or delete it yourself".to_owned())
}

fn no_home() -> Fault {
    Diagnostic::new("there is no folder to install mods in").help("set TURNWRIGHT_HOME".to_owned())
}
