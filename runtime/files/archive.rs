//! Zips, as people make them and as `mods pack` does.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::Tree;
use super::text::{LARGEST_FILE, read_bytes, too_large};
use super::tree::{MOST_BYTES, MOST_FILES};
use crate::rules::{Diagnostic, Fault};

impl Tree {
    /// Reads the content files of a zip on disk.
    ///
    /// # Errors
    /// As for [`Tree::unzip`].
    pub fn read_zip(path: &Path) -> Result<Self, Fault> {
        Ok(Self::unzip(&path.display().to_string(), &read_bytes(path)?)?.found_at(path))
    }

    /// Reads the content files of a zip. Nothing is ever written to the paths that it names.
    ///
    /// # Errors
    /// If it is damaged, unpacks to too much, or has a link or a path that leads out of it.
    pub fn unzip(label: &str, bytes: &[u8]) -> Result<Self, Fault> {
        let refuse = |why: &dyn std::fmt::Display| Diagnostic::new(format!("cannot read {label}: {why}"));
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| refuse(&error))?;
        if archive.len() > MOST_FILES {
            return Err(refuse(&format!("a pack has at most {MOST_FILES} files")));
        }
        let (mut files, mut total) = (BTreeMap::new(), 0);
        for index in 0..archive.len() {
            let entry = archive.by_index(index).map_err(|error| refuse(&error))?;
            // Many tools write names in UTF-8 without saying so.
            let name = str::from_utf8(entry.name_raw()).map(str::to_owned).or_else(|_| entry.name().map(String::from));
            let name = name.map_err(|error| refuse(&error))?;
            let parts: Vec<_> = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
            if name.starts_with(['/', '\\']) || name.contains(':') || parts.contains(&"..") || entry.is_symlink() {
                return Err(refuse(&format!("{name:?} is a link, or a path that leads outside the zip")));
            }
            let path = parts.join("/");
            if entry.is_dir()
                || !Self::is_content(&path)
                || parts.iter().any(|part| part.starts_with('.') || *part == "__MACOSX")
            {
                continue;
            }
            // The size that an entry claims is checked first, and then not trusted.
            let mut contents = Vec::new();
            let claimed = entry.size();
            if claimed > LARGEST_FILE
                || entry.take(LARGEST_FILE + 1).read_to_end(&mut contents).map_err(|error| refuse(&error))? as u64
                    > LARGEST_FILE
            {
                return Err(too_large(&format!("{label}/{path}")));
            }
            total += contents.len();
            if total > MOST_BYTES {
                return Err(refuse(&format!("a pack unpacks to at most {} MB", MOST_BYTES >> 20)));
            }
            if files.insert(path, contents).is_some() {
                return Err(refuse(&format!("{name:?} is in it twice")));
            }
        }
        Ok(Self::in_memory(label, files))
    }
}

/// A zip with each tree in a folder of its own. The same files always give the same bytes.
///
/// # Errors
/// If the result would be too large to read again.
pub fn zip<'a>(folders: impl IntoIterator<Item = (&'a str, &'a Tree)>) -> Result<Vec<u8>, Fault> {
    let write = || {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        for (folder, tree) in folders {
            for (path, bytes) in tree.files() {
                writer.start_file(format!("{folder}/{path}"), SimpleFileOptions::DEFAULT)?;
                writer.write_all(bytes)?;
            }
        }
        writer.finish().map(Cursor::into_inner)
    };
    let bytes = write().map_err(|error| Diagnostic::new(format!("cannot make the zip: {error}")))?;
    if bytes.len() as u64 > LARGEST_FILE { Err(too_large("the zip")) } else { Ok(bytes) }
}
