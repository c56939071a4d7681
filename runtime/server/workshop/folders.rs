//! Where the files of a match are on the host's disk, so that its page can link to them.

use super::protocol::SourceFolder;
use crate::files::Tree;
use crate::lab::Scaffold;
use crate::lab::workshop::OwnMod;
use crate::mods::Pack;

pub fn folders(pack: &Pack) -> Vec<SourceFolder> {
    let own = OwnMod::all(pack);
    let folder = |tree: &Tree| {
        let on_disk = tree.origin().and_then(|origin| dunce::canonicalize(origin).ok()).filter(|path| path.is_dir());
        // A mod that is in a zip or in the program has a copy for reading in each add-on that was made for it.
        let copy = || {
            let id = &pack.mods().iter().find(|each| each.files.label() == tree.label())?.manifest.id;
            own.iter().map(|own| own.root.join(Scaffold::GENERATED).join("mods").join(id)).find(|path| path.is_dir())
        };
        Some(SourceFolder {
            label: tree.label().into(),
            path: on_disk.or_else(copy)?.display().to_string(),
            own: own.iter().find(|own| own.found.files.label() == tree.label()).map(|own| own.id().into()),
        })
    };
    pack.trees().filter_map(folder).collect()
}
