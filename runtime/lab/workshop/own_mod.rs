//! A mod that is the modder's own, and the one way in which the workshop writes to it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::files::{Bundled, Tree, checkout, is_plain_name, read_bytes, write_atomically};
use crate::lab::authoring::{Scaffold, Template, mod_id};
use crate::mods::{Mod, Pack, Selection, available, folder_for};
use crate::rules::{Diagnostic, Fault, message};
use crate::session::Refusal;

/// The hashes of some files as a page last saw them, by `mod/path`. A file that was not there has none.
pub type Seen = BTreeMap<String, String>;

/// A mod in a folder that the modder chose or made. One that is bundled is not, and nor is a zip, which is what
/// installing makes.
#[derive(Clone)]
pub struct OwnMod<'a> {
    pub found: &'a Mod,
    /// Its folder, with no links in the path.
    pub root: PathBuf,
}

impl<'a> OwnMod<'a> {
    pub fn of(found: &'a Mod) -> Option<Self> {
        let root = dunce::canonicalize(found.files.origin()?).ok().filter(|root| root.is_dir())?;
        let bundled = checkout().and_then(|checkout| dunce::canonicalize(checkout.join("mods")).ok());
        bundled.is_none_or(|bundled| !root.starts_with(bundled)).then_some(Self { found, root })
    }

    /// Those of a pack, in load order.
    pub fn all(pack: &'a Pack) -> Vec<Self> {
        pack.mods().iter().filter_map(Self::of).collect()
    }

    pub fn id(&self) -> &'a str {
        &self.found.manifest.id
    }

    /// Whether it may patch and be `like` what another mod defines.
    pub(super) fn may_use(&self, other: &str) -> bool {
        self.id() == other || self.found.manifest.declared().any(|need| need.id == other)
    }

    /// The hashes of those of its files that are `wanted`.
    pub(super) fn hashes(&self, wanted: impl Fn(&str) -> bool) -> Seen {
        let files = self.found.files.files().filter(|file| wanted(file.0));
        files.map(|(path, bytes)| (self.key(path), hash(bytes))).collect()
    }

    /// Refuses if a file was read with other contents than the page saw.
    pub(super) fn check_seen(&self, path: &str, seen: &Seen) -> Result<(), Refusal> {
        self.compare(path, self.found.files.bytes(path), seen)
    }

    /// Writes some files, each all at once, if none of them has changed since the page saw it.
    ///
    /// # Errors
    /// If one has, or a path leads out of the mod. Nothing is then written.
    pub(super) fn write(&self, files: &[(String, Vec<u8>)], seen: &Seen) -> Result<(), Refusal> {
        // Two pages must not both pass the check before either writes.
        static WRITING: Mutex<()> = Mutex::new(());
        let _alone = WRITING.lock().unwrap_or_else(PoisonError::into_inner);
        let places = files.iter().map(|(path, _)| self.locate(path)).collect::<Result<Vec<_>, _>>()?;
        for ((path, _), place) in files.iter().zip(&places) {
            self.compare(path, place.exists().then(|| read_bytes(place)).transpose()?.as_deref(), seen)?;
        }
        Ok(files.iter().zip(&places).try_for_each(|((_, bytes), place)| write_atomically(place, bytes))?)
    }

    fn compare(&self, path: &str, contents: Option<&[u8]>, seen: &Seen) -> Result<(), Refusal> {
        let is_same = contents.map(hash).as_ref() == seen.get(&self.key(path));
        if is_same { Ok(()) } else { Err(message!("refusal-file-changed", file = self.key(path)).into()) }
    }

    fn key(&self, path: &str) -> String {
        format!("{}/{path}", self.id())
    }

    /// Where a file of the mod is on disk. Each link on the way must lead to something within the mod.
    fn locate(&self, path: &str) -> Result<PathBuf, Fault> {
        let refused = |why: &str| Diagnostic::new(format!("{} is not written, because {why}", self.key(path)));
        if !path.split('/').all(is_plain_name) || !Tree::is_content(path) {
            return Err(refused("a mod can have no such file"));
        }
        let mut place = self.root.clone();
        for name in path.split('/') {
            place.push(name);
            if place.is_symlink() {
                let target = dunce::canonicalize(&place).ok().filter(|target| target.starts_with(&self.root));
                place = target.ok_or_else(|| refused("a link leads out of the mod's folder"))?;
            }
        }
        let is_locked = place.metadata().is_ok_and(|file| file.permissions().readonly());
        if is_locked { Err(refused("it is read-only")) } else { Ok(place) }
    }
}

fn hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex()[..32].to_owned()
}

/// Makes an add-on for some mods, in a folder where the lobby finds it. Returns its id and that folder.
///
/// # Errors
/// If the name makes no id, or a mod has that id already.
pub fn make_mod(name: &str, base: &Selection) -> Result<(String, PathBuf), Refusal> {
    let id = mod_id(name).ok_or_else(|| message!("refusal-mod-name"))?;
    let (pack, folder) = (Pack::gather(base)?, folder_for(&id)?);
    let in_play = pack.mods().iter().map(|each| each.manifest.id.clone());
    let mut ids = available().into_iter().map(|each| each.id).chain(Bundled::mod_ids()).chain(in_play);
    if ids.any(|taken| taken == id) {
        return Err(message!("refusal-mod-exists", name = id).into());
    }
    let scaffold = Scaffold::new(&id, Template::AddOn(&pack))?;
    // It is made aside and then moved in, so that the lobby never lists a part of it.
    let unwritable = |error| Diagnostic::new(format!("cannot make {}: {error}", folder.display()));
    let parent = folder.parent().unwrap_or(Path::new("."));
    std::fs::create_dir_all(parent).map_err(unwritable)?;
    let aside = tempfile::tempdir_in(parent).map_err(unwritable)?;
    scaffold.write(&aside.path().join(&id))?;
    std::fs::rename(aside.path().join(&id), &folder).map_err(unwritable)?;
    Ok((id, folder))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(result: Result<(), Refusal>) -> String {
        match result {
            Ok(()) => "written".into(),
            Err(Refusal::Because(reason)) => reason.to_string(),
            Err(Refusal::Broken(problems)) => problems.to_string(),
        }
    }

    #[test]
    fn a_write_stays_in_the_mod_and_overwrites_nothing_unseen() {
        let folder = tempfile::tempdir().unwrap();
        let (root, outside) = (folder.path().join("own"), folder.path().join("outside"));
        write_atomically(&root.join("mod.toml"), b"id = 'own'\nversion = '1.0.0'").unwrap();
        write_atomically(&root.join("units.toml"), b"# first").unwrap();
        write_atomically(&outside.join("kept.txt"), b"kept").unwrap();
        let found = Mod::new(Tree::read(&root).unwrap()).unwrap();
        let own = OwnMod::of(&found).unwrap();
        let seen = own.hashes(|_| true);
        let write = |path: &str| refusal(own.write(&[("new.txt".into(), vec![1]), (path.into(), vec![2])], &seen));

        let absolute = outside.join("new.txt").display().to_string();
        for path in ["../outside/new.txt", "maps/../../new.txt", &absolute, "a\\b.txt", ".vscode/tasks.json", "run.sh"]
        {
            assert!(write(path).contains("can have no such file"), "{path}");
        }
        #[cfg(unix)]
        for (link, target, path) in
            [("maps", "", "maps/new.txt"), ("a.txt", "kept.txt", "a.txt"), ("b.txt", "missing.txt", "b.txt")]
        {
            std::os::unix::fs::symlink(outside.join(target), root.join(link)).unwrap();
            assert!(write(path).contains("leads out of the mod"), "{path}");
        }
        std::fs::write(root.join("units.toml"), "# second").unwrap();
        std::fs::write(root.join("terrain.toml"), "# new").unwrap();
        assert!(write("units.toml").contains("own/units.toml has changed"));
        assert!(write("terrain.toml").contains("own/terrain.toml has changed"));

        assert!(!root.join("new.txt").exists());
        assert_eq!(std::fs::read_dir(&outside).unwrap().count(), 1);
        assert_eq!(std::fs::read(root.join("units.toml")).unwrap(), b"# second");
        assert_eq!(write("tests/first.lua"), "written");
        assert_eq!(std::fs::read(root.join("tests/first.lua")).unwrap(), [2]);
    }

    #[test]
    fn a_bundled_mod_is_nobodys_own_however_it_is_named() {
        let id = Bundled::default_game();
        for name in [id.clone(), format!("{}/examples/../mods/{id}", env!("CARGO_MANIFEST_DIR"))] {
            assert!(OwnMod::all(&Pack::gather(&Selection::of(&name)).unwrap()).is_empty(), "{name}");
        }
    }
}
