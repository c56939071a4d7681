//! Packing, installing and removing mods.
//!
//! An installed mod is one zip, `mods/ID.zip` in the user's folder, so that installing, replacing
//! and removing it are each one rename. A folder `mods/ID` that a user has put there is left alone.

use std::path::Path;

use super::Mod;
use super::store::{available, installed_at, installed_folder, mods_in};
use crate::files::{Bundled, Tree, write_together, zip};
use crate::rules::{Diagnostic, Fault, Problems, did_you_mean};

/// Installs every mod of a pack in place of any earlier version, and returns them.
///
/// # Errors
/// If any of them is unsound or cannot be written. None is then installed.
pub fn install(pack: &Tree) -> Result<Vec<Mod>, Problems> {
    let (folder, mods) = (installed_folder().ok_or_else(no_home)?, mods_in(pack)?);
    let mut zips = Vec::new();
    for each in &mods {
        let id = &each.manifest.id;
        if folder.join(id).exists() {
            return Err(own_folder(&folder.join(id)).into());
        }
        zips.push((folder.join(format!("{id}.zip")), zip([(id.as_str(), &each.files)])?));
    }
    write_together(&zips)?;
    Ok(mods)
}

/// Removes an installed mod.
///
/// # Errors
/// If it is not installed, or is a folder that the user put there.
pub fn remove(id: &str) -> Result<(), Fault> {
    match installed_at(id) {
        Some(folder) if folder.is_dir() => Err(own_folder(&folder)),
        Some(file) => std::fs::remove_file(&file)
            .map_err(|error| Diagnostic::new(format!("cannot remove {}: {error}", file.display()))),
        None if Bundled::find_mod(id).is_some() => {
            Err(Diagnostic::new(format!("`{id}` is bundled, and cannot be removed")))
        }
        None => {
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

fn own_folder(folder: &Path) -> Fault {
    Diagnostic::new(format!("{} is a folder that may hold your own work, so it is left alone", folder.display()))
        .help("move or delete it yourself".to_owned())
}

fn no_home() -> Fault {
    Diagnostic::new("there is no folder to install mods in").help("set TURNWRIGHT_HOME".to_owned())
}
