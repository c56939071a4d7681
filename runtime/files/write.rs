//! Writing a file so that a crash leaves the old one or the new one, never a part.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use crate::rules::{Diagnostic, Fault};

/// Replaces a file, or makes it and its folder.
///
/// # Errors
/// If it cannot be written. What was there is then untouched.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Fault> {
    replace(path, bytes).map_err(|error| unwritable(path, &error))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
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
    Ok(file.into_temp_path().persist(target)?)
}

pub fn unwritable(path: &Path, error: &impl std::fmt::Display) -> Fault {
    Diagnostic::new(format!("cannot write {}: {error}", path.display()))
}
