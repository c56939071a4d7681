//! The mods, maps and Lua library that ship with the runtime.

use std::path::Path;
use std::sync::OnceLock;

use rust_embed::Embed;

use super::{IN_BROWSER, Tree};
use crate::rules::Fault;

#[derive(Embed)]
#[folder = "mods"]
struct Mods;

#[derive(Embed)]
#[folder = "maps"]
struct Maps;

#[derive(Embed)]
#[folder = "scripts"]
struct Scripts;

/// An exported site brings its own mods, each in a folder named by its id, and its player embeds none.
static SITE_MODS: OnceLock<Tree> = OnceLock::new();

/// Content that is embedded in the binary. In a checkout the files on disk win, so that they reload.
pub struct Bundled;

impl Bundled {
    /// The Lua library.
    ///
    /// # Errors
    /// If a checkout's files cannot be read.
    pub fn scripts() -> Result<Tree, Fault> {
        tree::<Scripts>("scripts", "")
    }

    /// The maps.
    ///
    /// # Errors
    /// If a checkout's files cannot be read.
    pub fn maps() -> Result<Tree, Fault> {
        tree::<Maps>("maps", "")
    }

    /// Gives an exported site its mods. Only the first call counts.
    pub(crate) fn set_site_mods(mods: Tree) {
        _ = SITE_MODS.set(mods);
    }

    /// The ids of the mods, in order.
    pub fn mod_ids() -> Vec<String> {
        let id = |path: &str| path.strip_suffix("/mod.toml").filter(|id| !id.contains('/')).map(str::to_owned);
        let mut ids: Vec<_> = match checkout() {
            _ if IN_BROWSER => {
                SITE_MODS.get().into_iter().flat_map(Tree::files).filter_map(|file| id(file.0)).collect()
            }
            Some(root) => {
                let folders = std::fs::read_dir(root.join("mods")).into_iter().flatten().flatten();
                folders
                    .filter(|entry| entry.path().is_dir())
                    .map(|entry| entry.file_name().to_string_lossy().into_owned())
                    .collect()
            }
            None => Mods::iter().filter_map(|path| id(&path)).collect(),
        };
        ids.sort();
        ids
    }

    /// The files of the mod with this id, if there is one.
    pub fn find_mod(id: &str) -> Option<Result<Tree, Fault>> {
        let folder = Self::mod_ids().iter().any(|known| known == id).then(|| format!("{id}/"))?;
        Some(if IN_BROWSER { Ok(SITE_MODS.get()?.folder(&folder)) } else { tree::<Mods>("mods", &folder) })
    }

    /// The id of the game that is played when none is named.
    pub fn default_game() -> String {
        Mods::get("default.txt").map(|file| String::from_utf8_lossy(&file.data).trim().to_owned()).unwrap_or_default()
    }
}

fn tree<E: Embed>(folder: &str, prefix: &str) -> Result<Tree, Fault> {
    if let Some(root) = checkout() {
        return Tree::read(&root.join(folder).join(prefix));
    }
    let file = |path: &str| {
        Some((path.strip_prefix(prefix).filter(|path| Tree::is_content(path))?.to_owned(), E::get(path)?.data))
    };
    Ok(Tree::in_memory(format!("{folder}/{prefix}").trim_end_matches('/'), E::iter().filter_map(|path| file(&path))))
}

/// The checkout that this program was built from, if it is being run there or by Cargo from there.
/// An installed copy ignores it, because the checkout may have moved on.
pub(crate) fn checkout() -> Option<&'static Path> {
    if IN_BROWSER {
        return None;
    }
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let run_by_cargo = std::env::var_os("CARGO_MANIFEST_DIR").is_some_and(|folder| root == folder);
    (run_by_cargo || std::env::current_exe().is_ok_and(|program| program.starts_with(root))).then_some(root)
}
