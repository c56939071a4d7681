//! The files of one mod, read once, so that every VM that loads it sees the same.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::kinds::is_content;
use super::names::composed;
use super::remark::Remark;
use super::text::decode;
use crate::rules::{Diagnostic, Fault, Source};

pub(crate) const MOST_FILES: usize = 10_000;
pub(crate) const MOST_BYTES: usize = 256 << 20;

/// Files by their paths, which have forward slashes and no `..`. A path finds its file however its accents are encoded.
#[derive(Clone, Debug, Default, Eq)]
pub struct Tree {
    /// What a user calls the root.
    label: String,
    /// Where it is on disk, if it is.
    origin: Option<PathBuf>,
    files: BTreeMap<String, Arc<[u8]>>,
    /// By path. That of a folder ends with a slash.
    remarks: BTreeMap<String, Remark>,
}

/// What was left out does not count, or an editor's swap file would look like an edit.
impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        (&self.label, &self.origin, &self.files) == (&other.label, &other.origin, &other.files)
    }
}

impl Tree {
    /// Files that are not on disk.
    pub fn in_memory<B: AsRef<[u8]>>(label: &str, files: impl IntoIterator<Item = (impl Into<String>, B)>) -> Self {
        let files = files.into_iter().map(|(path, bytes)| (composed(&path.into()).into(), bytes.as_ref().into()));
        Self { label: label.into(), files: files.collect(), ..Self::default() }
    }

    /// Whether a file with this name can be part of a mod.
    pub fn is_content(path: &str) -> bool {
        is_content(path)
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
        fn under<T: Clone>(all: &BTreeMap<String, T>, folder: &str) -> BTreeMap<String, T> {
            let from_folder = all.range(folder.to_owned()..);
            from_folder.map_while(|(path, item)| Some((path.strip_prefix(folder)?.to_owned(), item.clone()))).collect()
        }
        let origin = self
            .origin
            .as_ref()
            .map(|origin| if origin.is_dir() && !folder.is_empty() { origin.join(folder) } else { origin.clone() });
        let label = format!("{}/{folder}", self.label).trim_end_matches('/').into();
        Self { label, origin, files: under(&self.files, folder), remarks: under(&self.remarks, folder) }
    }

    /// Adds a file or replaces it, here and not on disk.
    pub(crate) fn put(&mut self, path: &str, bytes: Vec<u8>) {
        self.files.insert(composed(path).into(), bytes.into());
    }

    /// The same files, under another name for their root.
    pub(crate) fn called(&self, label: &str) -> Self {
        Self { label: label.into(), ..self.clone() }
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

    /// What was left out or may be misnamed, in order of path.
    pub(crate) fn remarks(&self) -> impl Iterator<Item = (&str, Remark)> {
        self.remarks.iter().map(|(path, &remark)| (path.as_str(), remark))
    }

    /// One of its remarks as a problem.
    pub(crate) fn remarked(&self, path: &str, remark: Remark) -> Fault {
        let message = format!("{}/{} {}", self.label, path.replace(char::is_control, " "), remark.cause());
        Diagnostic::new(message).help(remark.remedy().map(str::to_owned))
    }

    /// A file's contents.
    pub fn bytes(&self, path: &str) -> Option<&[u8]> {
        self.files.get(&*composed(path)).map(|bytes| &**bytes)
    }

    /// A file's text, as one of the mod `owner`; none if there is no such file.
    pub fn source(&self, path: &str, owner: Option<&str>) -> Option<Result<Arc<Source>, Fault>> {
        Some(decode(format!("{}/{path}", self.label), owner.map(str::to_owned), self.bytes(path)?))
    }
}

/// A tree while its folder or zip is being read. Only the files that it takes count toward the limits.
#[derive(Default)]
pub(super) struct Gathering {
    tree: Tree,
    bytes: usize,
}

impl Gathering {
    pub fn add(&mut self, path: &str, bytes: Vec<u8>) -> Result<(), String> {
        self.bytes += bytes.len();
        let earlier = self.tree.files.insert(composed(path).into(), bytes.into());
        earlier.map_or(Ok(()), |_| Err(format!("{path:?} is in it twice")))
    }

    pub fn remark(&mut self, path: &str, remark: Remark) {
        self.tree.remarks.insert(composed(path).into(), remark);
    }

    pub fn is_too_much(&self) -> bool {
        self.tree.files.len() > MOST_FILES || self.bytes > MOST_BYTES
    }

    pub fn into_tree(self, label: &str) -> Tree {
        Tree { label: label.into(), ..self.tree }
    }
}
