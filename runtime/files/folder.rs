//! Reading a folder into a tree.

use std::path::Path;

use walkdir::WalkDir;

use super::Tree;
use super::kinds::{belongs_to_a_tool, is_content};
use super::remark::Remark;
use super::text::read_bytes;
use super::tree::{Gathering, MOST_BYTES, MOST_FILES};
use crate::rules::{Diagnostic, Fault};

const DEEPEST_FOLDER: usize = 16;
/// Ends the search of a folder that is no mod, such as a whole disk.
const MOST_VISITED: usize = 500_000;

impl Tree {
    /// Reads the content files under a folder. Links are followed while they stay within it.
    ///
    /// # Errors
    /// If one cannot be read, or there is too much.
    pub fn read(folder: &Path) -> Result<Self, Fault> {
        let unreadable =
            |error: &dyn std::fmt::Display| Diagnostic::new(format!("cannot read {}: {error}", folder.display()));
        let root = folder.canonicalize().map_err(|error| unreadable(&error))?;
        let within = |path: &Path| {
            let parts = path.strip_prefix(&root).unwrap_or(path).iter().map(|part| part.to_string_lossy());
            parts.collect::<Vec<_>>().join("/")
        };
        let mut found = Gathering::default();
        let mut walk = WalkDir::new(&root).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
        for visited in 0.. {
            if found.is_too_much() {
                return Err(unreadable(&format!("a mod has at most {MOST_FILES} files and {} MB", MOST_BYTES >> 20)));
            }
            if visited > MOST_VISITED {
                return Err(unreadable(&format!("it holds more than {MOST_VISITED} files and folders")));
            }
            let Some(entry) = walk.next() else { break };
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let path = error.path().unwrap_or(&root);
                    match (
                        belongs_to_a_tool(&path.file_name().unwrap_or_default().to_string_lossy()),
                        path.is_symlink(),
                    ) {
                        (true, _) => found.remark(&within(path), Remark::Private),
                        (_, true) => found.remark(&within(path), Remark::BrokenLink),
                        _ => return Err(unreadable(&error)),
                    }
                    continue;
                }
            };
            let (path, is_folder) = (within(entry.path()), entry.file_type().is_dir());
            let is_wanted = entry.file_type().is_file() && is_content(&path);
            let leads_outside = || !entry.path().canonicalize().is_ok_and(|target| target.starts_with(&root));
            let remark = if belongs_to_a_tool(&entry.file_name().to_string_lossy()) {
                Remark::Private
            } else if !is_folder && !is_wanted {
                Remark::OtherType
            } else if entry.path_is_symlink() && leads_outside() {
                Remark::LinkOutside
            } else if !is_folder {
                found.add(&path, read_bytes(entry.path())?).map_err(|why| unreadable(&why))?;
                continue;
            } else if entry.depth() >= DEEPEST_FOLDER {
                Remark::TooDeep
            } else {
                continue;
            };
            if is_folder {
                walk.skip_current_dir();
            }
            found.remark(&if is_folder { path + "/" } else { path }, remark);
        }
        let shown = std::env::current_dir().ok().and_then(|here| folder.strip_prefix(here).ok()).unwrap_or(folder);
        let label = shown.display().to_string();
        let label = label.trim_end_matches(['/', '\\']);
        Ok(found.into_tree(if label.is_empty() { "." } else { label }).found_at(folder))
    }
}
