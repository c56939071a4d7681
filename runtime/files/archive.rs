//! Zips, as people make them and as `mods pack` does.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{System, ZipArchive, ZipWriter};

use super::Tree;
use super::names::check_portable;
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
        check_size(archive.len(), 0).map_err(|why| refuse(&why))?;
        // The library shows only one of the entries that share a name, and other tools may show another.
        if archive.has_duplicate_names() {
            return Err(refuse(&"a file is in it twice"));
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
            check_size(files.len(), total).map_err(|why| refuse(&why))?;
            if files.insert(path, contents).is_some() {
                return Err(refuse(&format!("{name:?} is in it twice")));
            }
        }
        Ok(Self::in_memory(label, files))
    }
}

/// A zip with each tree in a folder of its own. The same files give the same bytes on every system.
///
/// # Errors
/// If some system could not unpack it, or it would be too large to read again.
pub fn zip<'a>(folders: impl IntoIterator<Item = (&'a str, &'a Tree)>) -> Result<Vec<u8>, Fault> {
    let entries: Vec<_> = folders
        .into_iter()
        .flat_map(|(folder, tree)| tree.files().map(move |(path, bytes)| (format!("{folder}/{path}"), bytes)))
        .collect();
    let refuse = |why: &dyn std::fmt::Display| Diagnostic::new(format!("cannot make the zip: {why}"));
    check_portable(entries.iter().map(|entry| entry.0.as_str()))?;
    check_size(entries.len(), entries.iter().map(|entry| entry.1.len()).sum()).map_err(|why| refuse(&why))?;
    let write = || {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in &entries {
            writer.start_file(path.as_str(), SimpleFileOptions::DEFAULT.system(System::Unix))?;
            writer.write_all(bytes)?;
        }
        writer.finish().map(Cursor::into_inner)
    };
    let bytes = write().map_err(|error| refuse(&error))?;
    if bytes.len() as u64 > LARGEST_FILE { Err(too_large("the zip")) } else { Ok(bytes) }
}

fn check_size(files: usize, bytes: usize) -> Result<(), String> {
    let limit = || format!("a pack has at most {MOST_FILES} files, and unpacks to at most {} MB", MOST_BYTES >> 20);
    if files <= MOST_FILES && bytes <= MOST_BYTES { Ok(()) } else { Err(limit()) }
}
