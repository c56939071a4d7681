//! The files of one mod, read once, so that every VM that loads it sees the same.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::text::{decode, read_bytes};
use crate::rules::{Diagnostic, Fault, Source};

pub(crate) const MOST_FILES: usize = 10_000;
pub(crate) const MOST_BYTES: usize = 256 << 20;
const DEEPEST_FOLDER: usize = 16;
/// Editors leave backups and swap files beside these, and those are none of our business.
const EXTENSIONS: [&str; 21] = [
    "lua", "luau", "toml", "csv", "tsv", "json", "txt", "map", "tmx", "tsx", "tx", "tmj", "tsj", "tj", "ftl", "svg",
    "png", "wav", "ogg", "snap", "md",
];

/// Files by their paths, which have forward slashes and no `..`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tree {
    /// What a user calls the root.
    label: String,
    /// Where it is on disk, if it is.
    origin: Option<PathBuf>,
    files: BTreeMap<String, Arc<[u8]>>,
}

impl Tree {
    /// Files that are not on disk.
    pub fn in_memory<B: AsRef<[u8]>>(label: &str, files: impl IntoIterator<Item = (impl Into<String>, B)>) -> Self {
        Self {
            label: label.into(),
            origin: None,
            files: files.into_iter().map(|(path, bytes)| (path.into(), bytes.as_ref().into())).collect(),
        }
    }

    /// Reads the content files under a folder.
    ///
    /// # Errors
    /// If one cannot be read, a link leads out of the folder, or there is too much.
    pub fn read(folder: &Path) -> Result<Self, Fault> {
        let unreadable =
            |error: &dyn std::fmt::Display| Diagnostic::new(format!("cannot read {}: {error}", folder.display()));
        let root = folder.canonicalize().map_err(|error| unreadable(&error))?;
        let shown = std::env::current_dir().ok().and_then(|here| folder.strip_prefix(here).ok()).unwrap_or(folder);
        let label = shown.display().to_string().trim_end_matches(['/', '\\']).to_owned();
        let mut tree = Self {
            label: if label.is_empty() { ".".into() } else { label },
            origin: Some(folder.into()),
            files: BTreeMap::new(),
        };
        let walk = walkdir::WalkDir::new(&root).min_depth(1).max_depth(DEEPEST_FOLDER).sort_by_file_name();
        let mut total = 0;
        for (count, entry) in
            walk.into_iter().filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.')).enumerate()
        {
            let entry = entry.map_err(|error| unreadable(&error))?;
            if count >= MOST_FILES || total > MOST_BYTES {
                return Err(unreadable(&format!("a mod has at most {MOST_FILES} files and {} MB", MOST_BYTES >> 20)));
            }
            let parts: Vec<_> = entry
                .path()
                .strip_prefix(&root)
                .unwrap_or(entry.path())
                .iter()
                .map(|part| part.to_string_lossy())
                .collect();
            let path = parts.join("/");
            if !Self::is_content(&path) {
                continue;
            }
            if entry.path_is_symlink() && !entry.path().canonicalize().is_ok_and(|target| target.starts_with(&root)) {
                return Err(Diagnostic::new(format!("{}/{path} is a link that leads outside its mod", tree.label)));
            }
            if entry.path().is_file() {
                let bytes = read_bytes(entry.path())?;
                total += bytes.len();
                tree.files.insert(path, bytes.into());
            }
        }
        Ok(tree)
    }

    /// Whether a file with this name can be part of a mod.
    pub fn is_content(path: &str) -> bool {
        let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
        let known = |(_, extension): (&str, &str)| EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension));
        let is_licence = ["LICENSE", "LICENCE", "COPYING", "README"].iter().any(|start| name.starts_with(start));
        !name.starts_with('.') && name.rsplit_once('.').map_or(is_licence, known)
    }

    /// Whether a file with this name is Lua that can be run, which type definitions are not.
    pub(crate) fn is_script(path: &str) -> bool {
        let path = path.to_ascii_lowercase();
        (path.ends_with(".lua") || path.ends_with(".luau")) && !path.ends_with(".d.luau")
    }

    pub(super) fn found_at(self, origin: &Path) -> Self {
        Self { origin: Some(origin.into()), ..self }
    }

    /// The files under `folder`, which is empty or ends with a slash.
    #[must_use]
    pub fn folder(&self, folder: &str) -> Self {
        let files =
            self.files.iter().filter_map(|(path, bytes)| Some((path.strip_prefix(folder)?.to_owned(), bytes.clone())));
        let origin = self
            .origin
            .as_ref()
            .map(|origin| if origin.is_dir() && !folder.is_empty() { origin.join(folder) } else { origin.clone() });
        Self { label: format!("{}/{folder}", self.label).trim_end_matches('/').into(), origin, files: files.collect() }
    }

    /// What a user calls the root.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Where the files are on disk, if they are.
    pub fn origin(&self) -> Option<&Path> {
        self.origin.as_deref()
    }

    /// Each path with its contents, in order.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.files.iter().map(|(path, bytes)| (path.as_str(), &**bytes))
    }

    /// A file's contents.
    pub fn bytes(&self, path: &str) -> Option<&[u8]> {
        self.files.get(path).map(|bytes| &**bytes)
    }

    /// A file's text, as one of the mod `owner`; none if there is no such file.
    pub fn source(&self, path: &str, owner: Option<&str>) -> Option<Result<Arc<Source>, Fault>> {
        Some(decode(format!("{}/{path}", self.label), owner.map(str::to_owned), self.bytes(path)?))
    }
}
