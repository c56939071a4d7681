//! Where mods are found: by path, among those installed, or bundled.

use std::path::{Path, PathBuf};

use super::Mod;
use super::manifest::{is_mod_id, no_manifest};
use crate::files::{Bundled, Tree, home, undo_unfinished};
use crate::rules::{Diagnostic, Fault, Problems, did_you_mean};

/// A mod that can be chosen by its id.
#[derive(Clone, Debug)]
pub struct Available {
    /// Its id.
    pub id: String,
    /// Whether it is in the user's folder, not bundled. Such a mod hides a bundled one with its id.
    pub installed: bool,
    /// The mod, or why it cannot be read.
    pub found: Result<Mod, Problems>,
}

/// The bundled and the installed mods, in order of id.
pub fn available() -> Vec<Available> {
    let entries = installed_folder().into_iter().flat_map(std::fs::read_dir).flatten().flatten();
    let installed = entries.map(|entry| entry.file_name().to_string_lossy().trim_end_matches(".zip").to_owned());
    let ids: std::collections::BTreeSet<_> = installed.chain(Bundled::mod_ids()).collect();
    ids.into_iter()
        .filter_map(|id| Some(Available { installed: installed_at(&id).is_some(), found: find_by_id(&id)?, id }))
        .collect()
}

/// The mods that a user's name stands for: an id, or a folder or zip that holds one or several. A
/// path wins, so that a working copy hides an installed one.
///
/// # Errors
/// If there is no such mod, or it cannot be read.
pub fn find(name: &str) -> Result<Vec<Mod>, Problems> {
    find_with(name, &find_by_id)
}

/// A way to find a mod by its id.
pub(super) type ById<'a> = &'a dyn Fn(&str) -> Option<Result<Mod, Problems>>;

pub(super) fn find_with(name: &str, by_id: ById) -> Result<Vec<Mod>, Problems> {
    let path = Path::new(name);
    match by_id(name).filter(|_| !path.join("mod.toml").exists()) {
        Some(found) => Ok(vec![found?]),
        None if path.exists() => read_mods(path),
        None => {
            let known = available().into_iter().map(|each| each.id).filter(|_| is_mod_id(name));
            Err(Diagnostic::new(format!("there is no mod, folder or zip `{name}`"))
                .help(did_you_mean(name, known))
                .into())
        }
    }
}

/// The installed or bundled mod with this id, if there is one.
pub(crate) fn find_by_id(id: &str) -> Option<Result<Mod, Problems>> {
    find_at(id, installed_at(id))
}

/// The same as if no zip had been installed with that id.
pub(super) fn find_editable(id: &str) -> Option<Result<Mod, Problems>> {
    find_at(id, installed_at(id).filter(|path| path.is_dir()))
}

fn find_at(id: &str, installed: Option<PathBuf>) -> Option<Result<Mod, Problems>> {
    let found = match installed {
        Some(path) => read_mods(&path),
        None => Bundled::find_mod(id)?.map_err(Problems::from).and_then(|files| mods_in(&files)),
    };
    let misplaced = || Diagnostic::new(format!("what is installed as `{id}` holds no mod with that id")).into();
    Some(found.and_then(|mods| mods.into_iter().find(|each| each.manifest.id == id).ok_or_else(misplaced)))
}

/// The files of a folder or a zip.
///
/// # Errors
/// If they cannot be read.
pub fn read_files(path: &Path) -> Result<Tree, Fault> {
    if path.is_dir() { Tree::read(path) } else { Tree::read_zip(path) }
}

pub(super) fn read_mods(path: &Path) -> Result<Vec<Mod>, Problems> {
    mods_in(&read_files(path)?)
}

/// The mods of a tree: itself, or those in its folders, however deep.
pub(super) fn mods_in(tree: &Tree) -> Result<Vec<Mod>, Problems> {
    let roots: Vec<_> = tree
        .files()
        .filter_map(|(path, _)| path.strip_suffix("mod.toml").filter(|root| root.is_empty() || root.ends_with('/')))
        .collect();
    let outermost = roots.iter().filter(|root| !roots.iter().any(|other| other != *root && root.starts_with(other)));
    let mods = outermost.map(|root| Mod::new(tree.folder(root))).collect::<Result<Vec<_>, _>>()?;
    let mut ids = std::collections::BTreeSet::new();
    match mods.iter().find(|each| !ids.insert(&each.manifest.id)) {
        Some(twin) => {
            Err(Diagnostic::new(format!("{} holds the mod `{}` twice", tree.label(), twin.manifest.id)).into())
        }
        None if mods.is_empty() => Err(no_manifest(tree).into()),
        None => Ok(mods),
    }
}

/// Every look at the installed mods starts here, so none sees a part of a pack.
pub(super) fn installed_folder() -> Option<PathBuf> {
    let home = home()?;
    undo_unfinished(&home);
    Some(home.join("mods"))
}

/// Whether a mod was read from a zip that installing made: a present version, or a replaced one.
pub(super) fn is_installed_zip(found: &Mod) -> bool {
    let zip = found.files.origin().filter(|origin| origin.extension().is_some_and(|extension| extension == "zip"));
    let mut folders = installed_folder().into_iter().chain(replaced_folder());
    zip.and_then(Path::parent)
        .is_some_and(|own| folders.any(|folder| same_file::is_same_file(own, folder).unwrap_or(false)))
}

pub(super) fn replaced_folder() -> Option<PathBuf> {
    Some(home()?.join("replaced"))
}

pub(super) fn installed_at(id: &str) -> Option<PathBuf> {
    let folder = installed_folder().filter(|_| is_mod_id(id))?;
    [folder.join(id), folder.join(format!("{id}.zip"))].into_iter().find(|path| path.exists())
}
