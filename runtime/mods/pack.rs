//! Choosing mods, and reading all their files at one moment.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Mod;
use super::manifest::is_mod_id;
use super::order::in_load_order;
use crate::files::{Bundled, Tree, home, read_text};
use crate::rules::{Diagnostic, Fault, Problems, Source, did_you_mean};

/// What a user asks to play. Each mod is an id or the path of a folder.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    /// The game, and any add-ons. Their order makes no difference.
    pub mods: Vec<String>,
    /// A map to play on, in place of the scenario's.
    pub map: Option<MapChoice>,
}

/// Where a map that replaces the scenario's comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MapChoice {
    /// A file, which is read again at each reload.
    File(PathBuf),
    /// Its text, as a save holds it.
    Text(Arc<Source>),
}

impl Selection {
    /// One game with no add-ons.
    pub fn of(game: &str) -> Self {
        Self { mods: vec![game.into()], map: None }
    }
}

/// All the files of a ruleset. It is cheap to clone and can be sent to other threads, where
/// [`Pack::load`] gives the same ruleset with a VM of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pack(pub(super) Arc<Contents>);

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Contents {
    pub mods: Vec<Mod>,
    pub scripts: Tree,
    pub maps: Tree,
    pub map: Option<Arc<Source>>,
}

impl Pack {
    /// Reads the selected mods and those that they depend on.
    ///
    /// # Errors
    /// If a mod cannot be found or read, or the mods do not go together.
    pub fn gather(selection: &Selection) -> Result<Self, Problems> {
        let mods = selection.mods.iter().map(|name| find(name)).collect::<Result<_, _>>()?;
        let map = selection.map.as_ref().map(|map| match map {
            MapChoice::File(path) => read_text(path),
            MapChoice::Text(source) => Ok(source.clone()),
        });
        Self::of(mods, map.transpose()?)
    }

    /// The mods that one name stands for, and a pack of them with a selection of others.
    ///
    /// # Errors
    /// As for [`Pack::gather`].
    pub fn around(name: &str, others: &Selection) -> Result<(Self, Vec<Mod>), Problems> {
        let mods = [name.to_owned()].into_iter().chain(others.mods.clone()).collect();
        Ok((Self::gather(&Selection { mods, ..others.clone() })?, vec![find(name)?]))
    }

    /// These mods, with the installed and bundled ones that they depend on.
    ///
    /// # Errors
    /// As for [`Pack::gather`].
    pub fn of(given: Vec<Mod>, map: Option<Arc<Source>>) -> Result<Self, Problems> {
        let mut chosen = BTreeMap::<String, Mod>::new();
        for each in given {
            if let Some(other) =
                chosen.get(&each.manifest.id).filter(|other| !other.files.files().eq(each.files.files()))
            {
                let message = format!(
                    "{} and {} are both the mod `{}`",
                    other.files.label(),
                    each.files.label(),
                    each.manifest.id
                );
                return Err(Diagnostic::new(message).help("leave one out, or give it another id".to_owned()).into());
            }
            chosen.insert(each.manifest.id.clone(), each);
        }
        loop {
            let mut needs = chosen.values().flat_map(|each| each.manifest.depends.iter().map(move |need| (each, need)));
            let Some((needy, need)) = needs.find(|(_, need)| !chosen.contains_key(&need.id)) else { break };
            let found = find_by_id(&need.id).ok_or_else(|| {
                let message = format!("`{}` needs the mod `{}`, which is not installed", needy.manifest.id, need.id);
                Diagnostic::new(message).at(&need.span).help("install it, or give its folder with --mod".to_owned())
            })??;
            chosen.insert(need.id.clone(), found);
        }
        Ok(Self(Arc::new(Contents {
            mods: in_load_order(chosen)?,
            scripts: Bundled::scripts()?,
            maps: Bundled::maps()?,
            map,
        })))
    }

    /// The mods, in load order.
    pub fn mods(&self) -> &[Mod] {
        &self.0.mods
    }

    /// The map that replaces the scenario's, if any.
    pub fn map(&self) -> Option<&Arc<Source>> {
        self.0.map.as_ref()
    }

    /// Every tree of files that the pack holds.
    pub fn trees(&self) -> impl Iterator<Item = &Tree> {
        self.0.mods.iter().map(|each| &each.files).chain([&self.0.scripts, &self.0.maps])
    }
}

/// A name is a path if a mod is there, so that a working copy wins over an installed one.
fn find(name: &str) -> Result<Mod, Problems> {
    let path = Path::new(name);
    if path.join("mod.toml").exists() || (path.is_dir() && !is_mod_id(name)) {
        return Mod::new(Tree::read(path)?);
    }
    find_by_id(name)
        .unwrap_or_else(|| if path.is_dir() { Mod::new(Tree::read(path)?) } else { Err(not_found(name).into()) })
}

fn find_by_id(id: &str) -> Option<Result<Mod, Problems>> {
    let installed = home().map(|home| home.join("mods").join(id)).filter(|folder| is_mod_id(id) && folder.is_dir());
    let files = installed.map(|folder| Tree::read(&folder)).or_else(|| Bundled::find_mod(id))?;
    Some(files.map_err(Problems::from).and_then(Mod::new).and_then(|found| {
        let misplaced = || {
            Diagnostic::new(format!("{} holds the mod `{}`, not `{id}`", found.files.label(), found.manifest.id)).into()
        };
        if found.manifest.id == id { Ok(found) } else { Err(misplaced()) }
    }))
}

fn not_found(name: &str) -> Fault {
    Diagnostic::new(format!("there is no mod or folder `{name}`"))
        .help(did_you_mean(name, Bundled::mod_ids()).filter(|_| is_mod_id(name)))
}
