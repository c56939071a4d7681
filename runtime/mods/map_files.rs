//! The files that a map refers to, read through the library so that the ruleset's hash covers them.

use std::sync::Arc;

use super::library::{Library, normalised};
use super::{CustomMap, Pack};
use crate::files::Tree;
use crate::formats::MapFiles;
use crate::rules::{Diagnostic, Fault, Source, did_you_mean};

/// The files of the mod that holds a map. No path leads out of them.
pub(super) struct InTree<'a> {
    pub library: &'a Library,
    pub tree: &'a Tree,
    pub owner: &'a str,
}

impl Library {
    /// The files among which a map is, a mod's or else the bundled maps, and its id there.
    pub fn find_map<'a>(&'a self, owner: &'a str, path: &str) -> Result<(InTree<'a>, String), Fault> {
        let path = normalised("", path)?;
        let trees = || self.tree(owner).map(|tree| (tree, owner)).into_iter().chain([(&self.pack.0.maps, "@maps")]);
        let Some((tree, owner)) = trees().find(|(tree, _)| tree.bytes(&path).is_some()) else {
            let known = trees().flat_map(|(tree, _)| tree.files()).map(|file| file.0);
            return Err(Diagnostic::new(format!("there is no map `{path}`")).help(did_you_mean(&path, known)));
        };
        Ok((InTree { library: self, tree, owner }, path))
    }
}

impl Pack {
    /// The map that a mod means by a path, and its path among that mod's files or the bundled maps.
    pub(crate) fn map_source(&self, owner: &str, path: &str) -> Result<(Arc<Source>, String), Fault> {
        let library = Library::new(self.clone());
        let (files, id) = library.find_map(owner, path)?;
        Ok((files.source(&id).ok_or_else(|| Diagnostic::new(format!("there is no map `{id}`")))??, id))
    }
}

impl MapFiles for InTree<'_> {
    fn locate(&self, from: &str, path: &str) -> Result<String, Fault> {
        normalised(from.rsplit_once('/').map_or("", |parts| parts.0), path)
    }

    fn source(&self, id: &str) -> Option<Result<Arc<Source>, Fault>> {
        Some(self.library.open_in(self.tree, self.owner, id)?.map(|opened| opened.1))
    }

    fn image(&self, id: &str) -> Option<Arc<[u8]>> {
        let bytes = self.tree.bytes(id)?;
        self.library.note(format!("{}/{id}", self.owner), stand_in(id, Some(self.owner), bytes));
        Some(bytes.into())
    }

    fn ids(&self) -> Vec<&str> {
        self.tree.files().map(|file| file.0).collect()
    }
}

/// The files of the map that replaces the scenario's.
pub(super) struct Custom<'a> {
    pub library: &'a Library,
    pub map: &'a CustomMap,
}

impl Custom<'_> {
    /// What the map itself is called makes no difference to the rules.
    fn note(&self, id: &str, source: Arc<Source>) {
        self.library.note(format!("@map/{}", if id == self.map.name { "" } else { id }), source);
    }
}

impl MapFiles for Custom<'_> {
    fn locate(&self, from: &str, path: &str) -> Result<String, Fault> {
        self.map.locate(from, path)
    }

    fn source(&self, id: &str) -> Option<Result<Arc<Source>, Fault>> {
        Some(self.map.source(id)?.inspect(|source| self.note(id, source.clone())))
    }

    fn image(&self, id: &str) -> Option<Arc<[u8]>> {
        self.map.image(id).inspect(|bytes| self.note(id, stand_in(id, None, bytes)))
    }

    fn ids(&self) -> Vec<&str> {
        self.map.ids()
    }
}

/// A text that changes whenever an image does.
fn stand_in(id: &str, owner: Option<&str>, bytes: &[u8]) -> Arc<Source> {
    Source::new(id, owner.map(str::to_owned), blake3::hash(bytes).to_string())
}
