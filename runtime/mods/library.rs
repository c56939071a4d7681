//! Which file a name means, for `require` and for a scenario's map. No name leads out of the pack.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::pack::RUNTIME;
use super::{Mod, Pack};
use crate::files::Tree;
use crate::formats::read_data;
use crate::rules::{Diagnostic, Fault, Node, Source, did_you_mean};
use crate::script::{BUILT_IN_MODULES, Modules};

/// What a file's path has after the path of its module.
const SUFFIXES: [&str; 4] = ["/init.luau", "/init.lua", ".luau", ".lua"];

/// A pack's files, and a record of those that were opened, which are what a ruleset's hash covers.
#[derive(Clone)]
pub(super) struct Library {
    pub pack: Pack,
    opened: Rc<RefCell<BTreeMap<String, Arc<Source>>>>,
}

impl Library {
    pub fn new(pack: Pack) -> Self {
        Self { pack, opened: Rc::default() }
    }

    pub fn mod_named(&self, id: &str) -> Option<&Mod> {
        self.pack.mods().iter().find(|each| each.manifest.id == id)
    }

    /// Whether one mod may use the files and patch the definitions of another.
    pub fn may_use(&self, user: &str, used: &str) -> bool {
        user == used || self.mod_named(user).is_some_and(|user| user.manifest.declared().any(|need| need.id == used))
    }

    /// A file of a mod or of the runtime, with its chunk name; none if there is no such file.
    pub fn open(&self, owner: &str, path: &str) -> Option<Result<(String, Arc<Source>), Fault>> {
        self.open_in(self.tree(owner)?, owner, path)
    }

    /// Records that a file was used, so that the hash covers it.
    pub fn note(&self, chunk: String, source: Arc<Source>) {
        self.opened.borrow_mut().insert(chunk, source);
    }

    /// Whether a file of a mod has been opened.
    pub fn was_opened(&self, owner: &str, path: &str) -> bool {
        self.opened.borrow().contains_key(&format!("{owner}/{path}"))
    }

    /// A hash of the opened files of one mod or, given none, of all.
    pub fn hash(&self, owner: Option<&str>) -> String {
        let opened = self.opened.borrow();
        hash_of(opened.iter().filter(|(_, source)| owner.is_none() || source.owner.as_deref() == owner))
    }

    pub fn tree(&self, owner: &str) -> Option<&Tree> {
        self.pack.script_trees().find(|entry| entry.0 == owner).map(|entry| entry.1)
    }

    pub fn open_in(&self, tree: &Tree, owner: &str, path: &str) -> Option<Result<(String, Arc<Source>), Fault>> {
        let chunk = format!("{owner}/{path}");
        let known = self.opened.borrow().get(&chunk).cloned();
        let source =
            known.map(Ok).or_else(|| tree.source(path, Some(owner).filter(|owner| !owner.starts_with(RUNTIME))))?;
        Some(source.map(|source| {
            self.note(chunk.clone(), source.clone());
            (chunk, source)
        }))
    }

    /// The file with this very path, or else the one script that is the module at this path.
    fn module_file(&self, owner: &str, path: &str) -> Result<Option<String>, Fault> {
        let tree = self.tree(owner).ok_or_else(|| Diagnostic::new(format!("the mod `{owner}` is not loaded")))?;
        if tree.bytes(path).is_some() {
            return Ok(Some(path.into()));
        }
        let files = SUFFIXES.iter().map(|suffix| format!("{path}{suffix}").trim_start_matches('/').to_owned());
        let mut files = files.filter(|file| tree.bytes(file).is_some());
        match (files.next(), files.next()) {
            (Some(one), Some(other)) => {
                Err(Diagnostic::new(format!("`{path}` could be {one} or {other}"))
                    .help("rename one of them".to_owned()))
            }
            (file, _) => Ok(file),
        }
    }

    fn no_module(&self, owner: &str, path: &str) -> Fault {
        let files = self.tree(owner).into_iter().flat_map(Tree::files);
        let label = self.tree(owner).map_or(owner, Tree::label);
        Diagnostic::new(format!("{label} has no file `{path}`"))
            .help(did_you_mean(path, files.map(|file| module_path(file.0))))
    }
}

/// Luau's rules: `./` starts from the folder that holds the module, and `@self/` from the module
/// itself. The module of `lib/init.luau` is `lib`. Other names start from the root of the mod.
impl Modules for Library {
    fn find(&self, from: &str, name: &str) -> Result<(String, Arc<Source>), Fault> {
        let (user, file) = from.split_once('/').unwrap_or((RUNTIME, ""));
        let module = module_path(file);
        let alias = name.strip_prefix('@').map(|rest| rest.split_once('/').unwrap_or((rest, "")));
        let alias = alias.map(|(alias, path)| (alias.to_ascii_lowercase(), path));
        // For a mod that means by `./` what Luau calls `@self/`.
        let inner = || {
            let (rest, path) = (name.strip_prefix("./")?, normalised(module, name).ok()?);
            self.module_file(user, &path)
                .ok()?
                .map(|_| format!("write `@self/{rest}`: `./` starts from the folder that holds this module"))
        };
        let (owner, path) = match alias.as_ref().map(|(alias, path)| (alias.as_str(), *path)) {
            Some(("turnwright", "")) => return Ok((format!("{RUNTIME}/api"), Source::new(name, None, ""))),
            Some(("turnwright", path)) if user == RUNTIME && BUILT_IN_MODULES.contains(&path) => {
                return Ok((format!("{RUNTIME}/{path}"), Source::new(name, None, "")));
            }
            Some(("turnwright", path)) => (RUNTIME, normalised("", path)?),
            Some(("self", path)) => (user, normalised(module, path)?),
            Some((other, _)) if !self.may_use(user, other) => {
                let help = format!("add `{other} = \"*\"` under `[depends]` in its mod.toml");
                return Err(Diagnostic::new(format!(
                    "`{user}` cannot require a file of `{other}`, which it does not depend on"
                ))
                .help(help));
            }
            Some((other, path)) => (other, normalised("", path)?),
            None if name.starts_with('.') => {
                (user, normalised(module, &format!("../{name}")).map_err(|_| outside(name).help(inner()))?)
            }
            None => {
                // Dots may stand for slashes, as in other Luas and in a module's `...`.
                let path = normalised("", name)?;
                let dotted = path.replace('.', "/");
                let is_dotted = self.module_file(user, &path)?.is_none() && self.module_file(user, &dotted)?.is_some();
                (user, if is_dotted { dotted } else { path })
            }
        };
        let private = owner == RUNTIME && !from.is_empty() && path.starts_with("prelude");
        let file = self.module_file(owner, &path)?.filter(|_| !private);
        file.and_then(|file| self.open(owner, &file)).unwrap_or_else(|| Err(self.no_module(owner, &path).help(inner())))
    }

    fn data(&self, source: &Arc<Source>) -> Option<Result<Node, Fault>> {
        read_data(source)
    }
}

/// A hash of some files, each with its chunk name.
pub(super) fn hash_of<'a>(files: impl IntoIterator<Item = (&'a String, &'a Arc<Source>)>) -> String {
    let mut hasher = blake3::Hasher::new();
    for (name, source) in files {
        hasher.update(format!("{name}\0{}\0", source.text.len()).as_bytes()).update(source.text.as_bytes());
    }
    hasher.finalize().to_hex()[..32].to_owned()
}

/// The path of the module that a file is.
fn module_path(file: &str) -> &str {
    let is_root = SUFFIXES.iter().any(|suffix| suffix.strip_prefix('/') == Some(file));
    if is_root { "" } else { SUFFIXES.iter().find_map(|suffix| file.strip_suffix(suffix)).unwrap_or(file) }
}

fn outside(path: &str) -> Fault {
    Diagnostic::new(format!("`{path}` leads outside the mod"))
}

/// A path from the root of a mod, given one from a folder of it.
pub(super) fn normalised(folder: &str, path: &str) -> Result<String, Fault> {
    let mut parts: Vec<_> = folder.split('/').filter(|part| !part.is_empty()).collect();
    if path.starts_with(['/', '\\']) || path.contains(':') {
        return Err(outside(path));
    }
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop().ok_or_else(|| outside(path))?),
            _ => parts.push(part),
        }
    }
    Ok(parts.join("/"))
}
