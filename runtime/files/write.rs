//! Writing files so that a crash leaves the old one or the new one, never a part.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::rules::{Diagnostic, Fault};

/// Replaces a file, or makes it and its folder.
///
/// # Errors
/// If it cannot be written. What was there is then untouched.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Fault> {
    Staged::new(path, bytes).and_then(Staged::commit).map_err(|error| unwritable(path, &error))
}

/// Writes all of some files, or none. All are on the disk before the first takes its place.
pub(crate) fn write_together(files: &[(PathBuf, Vec<u8>)]) -> Result<(), Fault> {
    commit_together(stage_together(files)?)
}

/// A file's new contents, and its old ones if it has any.
struct Replacement {
    new: Staged,
    old: Option<Staged>,
}

fn stage_together(files: &[(PathBuf, Vec<u8>)]) -> Result<Vec<Replacement>, Fault> {
    let stage = |path: &Path, bytes| {
        let new = Staged::new(path, bytes)?;
        let old = path.exists().then(|| Staged::new(path, &std::fs::read(path)?)).transpose()?;
        Ok(Replacement { new, old })
    };
    files.iter().map(|(path, bytes)| stage(path, bytes).map_err(|error| unwritable(path, &error))).collect()
}

fn commit_together(replacements: Vec<Replacement>) -> Result<(), Fault> {
    let mut done = Vec::<(PathBuf, Option<Staged>)>::new();
    for Replacement { new, old } in replacements {
        let target = new.target.clone();
        if let Err(error) = new.commit() {
            let mut fault = unwritable(&target, &error);
            for (path, old) in done {
                if let Err(error) = old.map_or_else(|| std::fs::remove_file(&path), Staged::commit) {
                    fault.message += &format!("; and {} could not be put back: {error}", path.display());
                }
            }
            return Err(fault);
        }
        done.push((target, old));
    }
    Ok(())
}

/// A whole file beside the one that it is to become. It is deleted if it is dropped.
struct Staged {
    file: TempPath,
    target: PathBuf,
}

impl Staged {
    fn new(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        // A link is followed, so that it stays a link.
        let target = dunce::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let old = path.metadata().ok();
        // A rename would put a file in the place of a device or a pipe.
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("it is not a plain file"));
        }
        let folder = target.parent().unwrap_or(&target);
        std::fs::create_dir_all(folder)?;
        // The library's own way of making a file lets only its owner read it.
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        old.map_or(Ok(()), |old| file.as_file().set_permissions(old.permissions()))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        Ok(Self { file: file.into_temp_path(), target })
    }

    fn commit(self) -> io::Result<()> {
        Ok(self.file.persist(self.target)?)
    }
}

fn unwritable(path: &Path, error: &io::Error) -> Fault {
    Diagnostic::new(format!("cannot write {}: {error}", path.display()))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_rename_that_fails_takes_back_those_before_it() {
        let folder = tempfile::tempdir().unwrap();
        let files = ["replaced", "made", "blocked"].map(|name| (folder.path().join(name), b"new".to_vec()));
        std::fs::write(&files[0].0, "old").unwrap();
        let staged = super::stage_together(&files).unwrap();
        std::fs::create_dir(&files[2].0).unwrap();
        assert!(super::commit_together(staged).unwrap_err().message.contains("blocked"));
        assert_eq!(std::fs::read(&files[0].0).unwrap(), b"old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    }
}
