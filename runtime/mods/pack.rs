//! Choosing mods, and reading all their files at one moment.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::order::in_load_order;
use super::store::{ById, find, find_by_id, find_editable, find_with, is_installed_zip};
use super::{CustomMap, Mod, Need};
use crate::files::{Bundled, Tree};
use crate::rules::{Diagnostic, Problems};

/// Stands in for a mod's id in the names of the runtime's own files.
pub(super) const RUNTIME: &str = "@";

/// What a user asks to play. Each mod is an id, or the path of a folder or zip.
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
    /// Its files, as a save holds them.
    Held(CustomMap),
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Contents {
    pub mods: Vec<Mod>,
    /// For the id of each mod that was chosen, the name that it was chosen by.
    pub names: BTreeMap<String, String>,
    pub scripts: Tree,
    pub maps: Tree,
    pub map: Option<CustomMap>,
}

impl Pack {
    /// Reads the selected mods and those that they depend on.
    ///
    /// # Errors
    /// If a mod cannot be found or read, or the mods do not go together.
    pub fn gather(selection: &Selection) -> Result<Self, Problems> {
        Self::gather_with(selection, &find, &find_by_id)
    }

    /// Reads again what a modder may have edited. Installing, updating and removing mods change nothing of it:
    /// a mod from an installed zip stays as it was read, and a new zip hides none that is in play.
    ///
    /// # Errors
    /// As for [`Pack::gather`].
    pub(crate) fn gather_edits(&self, selection: &Selection) -> Result<Self, Problems> {
        let by_id = |id: &str| match self.mods().iter().find(|each| each.manifest.id == id) {
            Some(old) if is_installed_zip(old) => Some(Ok(old.clone())),
            Some(_) => find_editable(id),
            None => find_by_id(id),
        };
        let by_name = |name: &str| match self.chosen().find(|chosen| chosen.1 == name) {
            Some((old, _)) if is_installed_zip(old) => Ok(vec![old.clone()]),
            _ => find_with(name, &by_id),
        };
        Self::gather_with(selection, &by_name, &by_id)
    }

    fn gather_with(
        selection: &Selection,
        by_name: &dyn Fn(&str) -> Result<Vec<Mod>, Problems>,
        by_id: ById,
    ) -> Result<Self, Problems> {
        let mut mods = Vec::new();
        for name in &selection.mods {
            mods.extend(by_name(name)?.into_iter().map(|each| (each, name.clone())));
        }
        let map = selection.map.as_ref().map(|map| match map {
            MapChoice::File(path) => CustomMap::read(path),
            MapChoice::Held(map) => Ok(map.clone()),
        });
        Self::of_named(mods, map.transpose()?, by_id)
    }

    /// The mods that one name stands for, and a pack of them with a selection of others.
    ///
    /// # Errors
    /// As for [`Pack::gather`].
    pub fn around(name: &str, others: &Selection) -> Result<(Self, Vec<Mod>), Problems> {
        let mods = [name.to_owned()].into_iter().chain(others.mods.clone()).collect();
        Ok((Self::gather(&Selection { mods, ..others.clone() })?, find(name)?))
    }

    /// These mods, with the installed and bundled ones that they depend on.
    ///
    /// # Errors
    /// As for [`Pack::gather`].
    pub fn of(given: Vec<Mod>, map: Option<CustomMap>) -> Result<Self, Problems> {
        Self::of_named(given.into_iter().map(|each| (each.clone(), each.manifest.id)).collect(), map, &find_by_id)
    }

    fn of_named(given: Vec<(Mod, String)>, map: Option<CustomMap>, by_id: ById) -> Result<Self, Problems> {
        let (mut chosen, mut names) = (BTreeMap::<String, Mod>::new(), BTreeMap::new());
        for (each, name) in given {
            names.insert(each.manifest.id.clone(), name);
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
            let Some((needy, need)) = unmet_needs(&chosen).next() else { break };
            let found = by_id(&need.id).ok_or_else(|| {
                let message = format!("`{}` needs the mod `{}`, which is not installed", needy.manifest.id, need.id);
                Diagnostic::new(message).at(&need.span).help("install it, or give its folder with --mod".to_owned())
            })??;
            chosen.insert(need.id.clone(), found);
        }
        Ok(Self(Arc::new(Contents {
            mods: in_load_order(chosen)?,
            names,
            scripts: Bundled::scripts()?,
            maps: Bundled::maps()?,
            map,
        })))
    }

    /// The same with other files for one of its mods, whose manifest has not changed.
    pub(crate) fn with(&self, edited: Mod) -> Self {
        let mut contents = (*self.0).clone();
        if let Some(old) = contents.mods.iter_mut().find(|old| old.manifest.id == edited.manifest.id) {
            *old = edited;
        }
        Self(Arc::new(contents))
    }

    /// The same with each mod's files named by its id, so that no place in them tells where it is on disk.
    pub(crate) fn without_paths(&self) -> Self {
        let mut contents = (*self.0).clone();
        contents.mods.iter_mut().for_each(|each| each.files = each.files.called(&each.manifest.id));
        contents.scripts = contents.scripts.called("scripts");
        Self(Arc::new(contents))
    }

    /// The mods, in load order.
    pub fn mods(&self) -> &[Mod] {
        &self.0.mods
    }

    /// The mods that were chosen, not only depended on, each with the id or path that it was chosen by.
    pub(crate) fn chosen(&self) -> impl Iterator<Item = (&Mod, &str)> {
        self.0.mods.iter().filter_map(|each| Some((each, self.0.names.get(&each.manifest.id)?.as_str())))
    }

    /// The map that replaces the scenario's, if any.
    pub fn map(&self) -> Option<&CustomMap> {
        self.0.map.as_ref()
    }

    /// The trees that scripts come from, each with what its chunks' names start with.
    pub(crate) fn script_trees(&self) -> impl Iterator<Item = (&str, &Tree)> {
        self.0.mods.iter().map(|each| (&*each.manifest.id, &each.files)).chain([(RUNTIME, &self.0.scripts)])
    }

    /// Every tree of files that the pack holds.
    pub fn trees(&self) -> impl Iterator<Item = &Tree> {
        self.0.mods.iter().map(|each| &each.files).chain([&self.0.scripts, &self.0.maps])
    }
}

/// A mod, and those of `others` that it depends on, directly or not.
pub fn with_dependencies(first: &Mod, others: &[Mod]) -> Vec<Mod> {
    let (mut found, mut next) = (BTreeMap::new(), Some(first));
    while let Some(each) = next {
        found.insert(each.manifest.id.clone(), each.clone());
        next = unmet_needs(&found).find_map(|(_, need)| others.iter().find(|other| other.manifest.id == need.id));
    }
    found.into_values().collect()
}

/// The dependencies of some mods that are not among them, each with the mod that has it.
fn unmet_needs(mods: &BTreeMap<String, Mod>) -> impl Iterator<Item = (&Mod, &Need)> {
    let needs = mods.values().flat_map(|each| each.manifest.depends.iter().map(move |need| (each, need)));
    needs.filter(|(_, need)| !mods.contains_key(&need.id))
}
