//! Zips, as people make them and as `mods pack` does.

use std::io::{Cursor, Read, Write};
use std::path::Path;

use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, System, ZipArchive, ZipWriter};

use super::Tree;
use super::kinds::{belongs_to_a_tool, is_content};
use super::names::check_portable;
use super::remark::Remark;
use super::text::{LARGEST_FILE, read_bytes, too_large};
use super::tree::{Gathering, MOST_BYTES, MOST_FILES};
use crate::rules::{Diagnostic, Fault};

const ZIP_AGAIN: &str = "unpack it, and give the folder; `turnwright mods pack` makes a zip of that";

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
    /// If it is damaged, unpacks to too much, or has a path that leads out of it.
    pub fn unzip(label: &str, bytes: &[u8]) -> Result<Self, Fault> {
        let refuse = |why: &dyn std::fmt::Display| Diagnostic::new(format!("cannot read {label}: {why}"));
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| no_zip(label, bytes, &error))?;
        // The library shows only one of the entries that share a name, and other tools may show another.
        if archive.has_duplicate_names() {
            return Err(refuse(&"a file is in it twice"));
        }
        let mut found = Gathering::default();
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index).map_err(|error| refuse(&error))?;
            // Many tools write names in UTF-8 without saying so.
            let unicode = str::from_utf8(entry.name_raw()).ok();
            let name = unicode.map_or_else(|| entry.name(), |name| Ok(name.into())).map_err(|error| refuse(&error))?;
            let parts: Vec<_> = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
            let has_drive = matches!(name.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
            if name.starts_with(['/', '\\']) || has_drive || parts.contains(&"..") {
                return Err(refuse(&format!("{name:?} is a path that leads outside the zip")));
            }
            let path = parts.join("/");
            if let Some(at) = parts.iter().position(|part| belongs_to_a_tool(part)) {
                let slash = if at + 1 < parts.len() || entry.is_dir() { "/" } else { "" };
                found.remark(&(parts[..=at].join("/") + slash), Remark::Private);
            } else if entry.is_symlink() {
                found.remark(&path, Remark::LinkInZip);
            } else if entry.is_dir() {
                continue;
            } else if !is_content(&path) {
                found.remark(&path, Remark::OtherType);
            } else {
                if str::from_utf8(entry.name_raw()).is_err() {
                    found.remark(&path, Remark::LegacyName);
                }
                drop(entry);
                let contents = unpack(&mut archive, index, &format!("{label}/{path}"))?;
                found.add(&path, contents).map_err(|why| refuse(&why))?;
                if found.is_too_much() {
                    return Err(refuse(&limit()));
                }
            }
        }
        Ok(found.into_tree(label))
    }
}

fn unpack(archive: &mut ZipArchive<Cursor<&[u8]>>, index: usize, name: &str) -> Result<Vec<u8>, Fault> {
    let refuse = |why: &dyn std::fmt::Display| Diagnostic::new(format!("cannot read {name}: {why}"));
    let entry = archive.by_index(index).map_err(|error| match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
            refuse(&"it has a password").help(ZIP_AGAIN.to_owned())
        }
        _ => refuse(&error),
    })?;
    let method = entry.compression();
    if !matches!(method, CompressionMethod::Stored | CompressionMethod::Deflated | CompressionMethod::Deflate64) {
        return Err(refuse(&format!("it is compressed with {method}, not with Deflate")).help(ZIP_AGAIN.to_owned()));
    }
    // The size that an entry claims is checked first, and then not trusted.
    let mut contents = Vec::new();
    let is_too_large = entry.size() > LARGEST_FILE
        || entry.take(LARGEST_FILE + 1).read_to_end(&mut contents).map_err(|error| refuse(&error))? as u64
            > LARGEST_FILE;
    if is_too_large { Err(too_large(name)) } else { Ok(contents) }
}

/// Says what a file is that does not open as a zip.
fn no_zip(label: &str, bytes: &[u8], error: &ZipError) -> Fault {
    let (cause, remedy) = match infer::get(bytes).map(|kind| (kind.matcher_type(), kind.extension())) {
        Some((_, "zip")) => (format!("the zip is damaged or cut short ({error})"), "download it or make it again"),
        Some((infer::MatcherType::Archive, kind)) => (format!("it is a {kind} file, not a zip"), ZIP_AGAIN),
        Some((_, kind)) => (format!("it is a .{kind} file, not a zip"), "give a mod's folder, or a zip of it"),
        None => ("it is not a zip".into(), "give a mod's folder, or a zip of it"),
    };
    Diagnostic::new(format!("cannot read {label}: {cause}")).help(remedy.to_owned())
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
    check_portable(entries.iter().map(|entry| entry.0.as_str()))?;
    if entries.len() > MOST_FILES || entries.iter().map(|entry| entry.1.len()).sum::<usize>() > MOST_BYTES {
        return Err(unzippable(&limit()));
    }
    let bytes = zip_files(&entries)?;
    if bytes.len() as u64 > LARGEST_FILE { Err(too_large("the zip")) } else { Ok(bytes) }
}

/// A zip of any files, each with its path.
pub(crate) fn zip_files(entries: &[(String, impl AsRef<[u8]>)]) -> Result<Vec<u8>, Fault> {
    let write = || {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in entries {
            writer.start_file(path.as_str(), SimpleFileOptions::DEFAULT.system(System::Unix))?;
            writer.write_all(bytes.as_ref())?;
        }
        writer.finish().map(Cursor::into_inner)
    };
    write().map_err(|error| unzippable(&error))
}

fn unzippable(why: &dyn std::fmt::Display) -> Fault {
    Diagnostic::new(format!("cannot make the zip: {why}"))
}

fn limit() -> String {
    format!("a pack has at most {MOST_FILES} files, and unpacks to at most {} MB", MOST_BYTES >> 20)
}
