//! Writing several files under one folder so that a failure or a crash leaves all of them, or none.
//!
//! First `unfinished/` gets a numbered copy of each file that will be replaced, and then the list of all paths.
//! Deleting that list is the one step that makes the change stand. Whoever finds a list puts the old files back.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::IN_BROWSER;
use super::write::{unwritable, write_atomically};
use crate::rules::Fault;

const JOURNAL: &str = "unfinished";
const LIST: &str = "unfinished/list.json";

/// Writes all of some files under `root`, or none.
pub(crate) fn write_together(root: &Path, files: &[(PathBuf, Vec<u8>)]) -> Result<(), Fault> {
    let _lock = lock(root).map_err(|error| unwritable(root, &error))?;
    undo(root)?;
    let written = write_journalled(root, files);
    match (written, undo(root)) {
        (Err(mut fault), Err(second)) => {
            fault.message += &format!("; and the files could not be put back yet: {}", second.message);
            Err(fault)
        }
        (written, _) => written,
    }
}

/// Takes back what a crash left of [`write_together`], or waits for one that is under way. Call it before reading.
pub(crate) fn undo_unfinished(root: &Path) {
    if root.join(LIST).exists() {
        // If this fails, the list stays and the next reader tries again.
        _ = lock(root).map(|_lock| undo(root));
    }
}

fn write_journalled(root: &Path, files: &[(PathBuf, Vec<u8>)]) -> Result<(), Fault> {
    for (number, (path, _)) in files.iter().enumerate().filter(|(_, file)| file.0.is_file()) {
        write_atomically(&copy_of(root, number), &fs::read(path).map_err(|error| unwritable(path, &error))?)?;
    }
    let paths = files.iter().map(|(path, _)| path.strip_prefix(root).unwrap_or(path).to_string_lossy());
    let list = root.join(LIST);
    write_atomically(&list, serde_json::json!(paths.collect::<Vec<_>>()).to_string().as_bytes())?;
    files.iter().try_for_each(|(path, bytes)| write_atomically(path, bytes))?;
    fs::remove_file(&list).map_err(|error| unwritable(&list, &error))
}

/// Puts back the files of the list, if there is one, and clears the journal. A crash in here does no harm.
fn undo(root: &Path) -> Result<(), Fault> {
    let (list, journal) = (root.join(LIST), root.join(JOURNAL));
    if list.exists() {
        let paths = fs::read(&list).and_then(|json| Ok(serde_json::from_slice::<Vec<PathBuf>>(&json)?));
        for (number, path) in paths.map_err(|error| unwritable(&list, &error))?.iter().enumerate() {
            put_back(&root.join(path), &copy_of(root, number))?;
        }
        fs::remove_file(&list).map_err(|error| unwritable(&list, &error))?;
    }
    if journal.exists() { fs::remove_dir_all(&journal).map_err(|error| unwritable(&journal, &error)) } else { Ok(()) }
}

fn put_back(path: &Path, copy: &Path) -> Result<(), Fault> {
    let failed = |error| unwritable(path, &error);
    if !copy.exists() {
        return if path.is_file() { fs::remove_file(path).map_err(failed) } else { Ok(()) };
    }
    let old = fs::read(copy).map_err(failed)?;
    // The file that could not be replaced could not be put back either, and need not be.
    if fs::read(path).is_ok_and(|now| now == old) { Ok(()) } else { write_atomically(path, &old) }
}

fn copy_of(root: &Path, number: usize) -> PathBuf {
    root.join(JOURNAL).join(number.to_string())
}

/// The system lets go of it when its holder dies. A browser has no locks, and lets nobody else at the files.
fn lock(root: &Path) -> io::Result<File> {
    fs::create_dir_all(root.join("locks"))?;
    let file = File::create(root.join("locks").join(JOURNAL))?;
    if IN_BROWSER { Ok(file) } else { file.lock().map(|()| file) }
}
