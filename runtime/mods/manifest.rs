//! `mod.toml`: who a mod is, and which others it needs or cannot stand.

use std::sync::Arc;

use semver::{Version, VersionReq};

use super::keys::Keys;
use super::sort::{Sort, has_only_patches, is_main};
use crate::files::{MediaFolder, Remark, Tree, extension, file_name, is_device};
use crate::formats::read_data;
use crate::rules::{Content, Diagnostic, Fault, Node, Problems, Source, Span};
use crate::script::seems_to_declare;

/// A mod's files, with its manifest read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mod {
    /// What `mod.toml` says.
    pub manifest: Manifest,
    /// All its files.
    pub files: Tree,
}

/// What `mod.toml` says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Manifest {
    /// The prefix of the mod's ids.
    pub id: String,
    /// What players call it.
    pub name: String,
    /// Its version.
    pub version: Version,
    /// A sentence for players; may be empty.
    pub description: String,
    /// Mods that load with it, before it.
    pub depends: Vec<Need>,
    /// Mods that load before it if they are chosen.
    pub optional: Vec<Need>,
    /// Mods that cannot load with it.
    pub conflicts: Vec<Need>,
}

/// Another mod, in some of its versions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Need {
    /// Its id.
    pub id: String,
    /// The versions meant.
    pub versions: VersionReq,
    /// Where this was written.
    pub span: Span,
}

impl Need {
    /// Whether a version is among those meant. `*` includes pre-releases, which semver's does not.
    pub fn covers(&self, version: &Version) -> bool {
        self.versions == VersionReq::STAR || self.versions.matches(version)
    }
}

impl Mod {
    /// Reads the manifest of a tree.
    ///
    /// # Errors
    /// If there is none, or anything in it is wrong.
    pub fn new(files: Tree) -> Result<Self, Problems> {
        let missing = || no_manifest(&files);
        // Without such a file the mod would load, and be another mod.
        let is_needed = |path: &str| is_main(path) || Sort::of_file(path).is_some();
        if let Some((path, remark)) = files.remarks().find(|(path, remark)| remark.is_link() && is_needed(path)) {
            return Err(files.remarked(path, remark).into());
        }
        let node = read_data(&files.source("mod.toml", None).ok_or_else(missing)??).ok_or_else(missing)??;
        let problems = std::cell::RefCell::default();
        let mut keys = Keys::new(&node, &problems);
        let id = keys.required("id", read_id);
        let name = keys.optional("name", Node::text);
        let version = keys.required("version", read_version);
        let description = keys.optional("description", Node::text).unwrap_or_default().into();
        for informative in ["authors", "license", "homepage"] {
            keys.optional(informative, Node::value);
        }
        let [depends, optional, conflicts] =
            ["depends", "optional", "conflicts"].map(|key| keys.optional(key, read_needs).unwrap_or_default());
        keys.finish();
        let mut problems = problems.take();
        problems.check()?;
        let (id, version) = id.zip(version).ok_or(problems)?;
        let manifest = Manifest {
            name: name.unwrap_or(&id).replace(char::is_control, " "),
            id,
            version,
            description,
            depends,
            optional,
            conflicts,
        };
        Ok(Self { manifest, files })
    }

    /// Whether the mod seems to declare a game, judging by its files without running them.
    pub fn is_game(&self) -> bool {
        let declares =
            |path: &str| self.source(path).and_then(Result::ok).is_some_and(|script| seems_to_declare(&script, "game"));
        let patches = |path: &str| {
            let file = self.source(path).and_then(|source| read_data(&source.ok()?)?.ok());
            file.is_some_and(|file| has_only_patches(&file))
        };
        self.files.files().any(|(path, _)| {
            (path.eq_ignore_ascii_case("game.toml") && !patches(path)) || (Tree::is_script(path) && declares(path))
        })
    }

    /// Whether it has only art, sounds, translations and notes, so that a match is the same without it.
    pub(crate) fn has_no_rules(&self) -> bool {
        // A text file can be a map, but only of a scenario that another file declares.
        let is_note = |path| ["", "md", "txt"].contains(&&*extension(path));
        let is_about_the_mod = |path: &str| ["mod.toml", "presentation.toml"].contains(&&*path.to_lowercase());
        self.files.files().all(|(path, _)| MediaFolder::of(path).is_some() || is_note(path) || is_about_the_mod(path))
    }

    /// The text of one of the mod's files; none if there is no such file.
    pub fn source(&self, path: &str) -> Option<Result<Arc<Source>, Fault>> {
        self.files.source(path, Some(&self.manifest.id))
    }
}

impl Manifest {
    /// The mods that this one may `require` and patch, if they are there.
    pub fn declared(&self) -> impl Iterator<Item = &Need> {
        self.depends.iter().chain(&self.optional)
    }
}

pub(super) fn no_manifest(files: &Tree) -> Fault {
    let misnamed = files.files().map(|file| file.0).find(|path| file_name(path).to_lowercase().starts_with("mod.toml"));
    let telling =
        |&(path, remark): &(&str, Remark)| remark.is_link() || ["zip", "7z", "rar"].contains(&&*extension(path));
    let left_out = || {
        let (path, remark) = files.remarks().find(telling)?;
        Some(if remark.is_link() { format!("{path} {}", remark.cause()) } else { format!("unpack {path} first") })
    };
    let help = misnamed.map(|path| format!("rename {path} to mod.toml")).or_else(left_out);
    Diagnostic::new(format!("{} is not a mod: it has no mod.toml", files.label())).help(help)
}

/// A mod's id also names its folder, so it is plain on every file system.
pub(super) fn is_mod_id(id: &str) -> bool {
    let plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_' || c == '-';
    id.len() <= 64
        && id.starts_with(|c: char| c.is_ascii_lowercase())
        && id.chars().all(plain)
        && id != "turnwright"
        && !is_device(id)
}

fn check_id(id: &str, node: &Node) -> Result<String, Fault> {
    let help = if is_device(id) {
        "Windows allows no file of that name"
    } else {
        "use small letters, digits, `_` and `-`, starting with a letter"
    };
    let refusal = || node.fault(format!("{id:?} cannot be the id of a mod")).help(help.to_owned());
    if is_mod_id(id) { Ok(id.into()) } else { Err(refusal()) }
}

fn read_id(node: &Node) -> Result<String, Fault> {
    check_id(node.text()?, node)
}

pub(super) fn read_version(node: &Node) -> Result<Version, Fault> {
    node.text()?.parse().map_err(|_| node.expected("a version of three numbers, such as \"1.0.0\""))
}

fn read_needs(node: &Node) -> Result<Vec<Need>, Fault> {
    let need =
        |id: &str, versions, node: &Node| Ok(Need { id: check_id(id, node)?, versions, span: node.span.clone() });
    if let Content::List(ids) = &node.content {
        return ids.iter().map(|id| need(id.text()?, VersionReq::STAR, id)).collect();
    }
    let versions = |node: &Node| {
        node.text()?.parse().map_err(|_| node.expected("versions such as \"*\", \"1.2\" or \">=1.2, <3\""))
    };
    node.entries()?.iter().map(|(id, node)| need(id, versions(node)?, node)).collect()
}
