//! Writing a file so that a crash leaves the old one or the new one, never a part.

use std::io::Write;
use std::path::Path;

use crate::rules::{Diagnostic, Fault};

/// Replaces a file, or makes it and its folder.
///
/// # Errors
/// If it cannot be written. What was there is then untouched.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Fault> {
    let write = || {
        // A link is followed, so that it stays a link.
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        std::fs::create_dir_all(folder)?;
        let create = |path: &Path| std::fs::File::create_new(path);
        let mut file = tempfile::Builder::new().make_in(folder, create)?;
        if let Ok(old) = path.metadata() {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(&path).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|error: std::io::Error| Diagnostic::new(format!("cannot write {}: {error}", path.display())))
}
