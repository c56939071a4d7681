//! Decoding text as editors save it.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use crate::rules::{Diagnostic, Fault, Source};

pub(super) const LARGEST_FILE: u64 = 64 << 20;

/// Reads a text file that belongs to no mod.
///
/// # Errors
/// If it cannot be read, is too large, or is not Unicode.
pub fn read_text(path: &Path) -> Result<Arc<Source>, Fault> {
    decode(path.display().to_string(), None, &read_bytes(path)?)
}

/// Reads a file, unless it is too large.
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, Fault> {
    let unreadable = |error| Diagnostic::new(format!("cannot read {}: {error}", path.display()));
    let file = std::fs::File::open(path).map_err(unreadable)?;
    let mut bytes = Vec::new();
    let too_large = file.metadata().map_err(unreadable)?.len() > LARGEST_FILE
        || file.take(LARGEST_FILE + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64 > LARGEST_FILE;
    if too_large { Err(self::too_large(&path.display().to_string())) } else { Ok(bytes) }
}

pub(super) fn too_large(name: &str) -> Fault {
    Diagnostic::new(format!("{name} is larger than {} MB, the most that a file can be", LARGEST_FILE >> 20))
}

/// UTF-8, or UTF-16 with its byte-order mark. Line ends become `\n`, so a file means and hashes
/// the same whichever system saved it.
pub(crate) fn decode(name: String, owner: Option<String>, bytes: &[u8]) -> Result<Arc<Source>, Fault> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    let source = Source::new(name, owner, text.replace("\r\n", "\n").replace('\r', "\n"));
    match source.text.find(|c| c == '\0' || (malformed && c == char::REPLACEMENT_CHARACTER)) {
        Some(at) => Err(Diagnostic::new(
            "this file is not UTF-8 text: it is in a legacy encoding such as Windows-1252 or GBK, or is no text at all",
        )
        .at(&source.span(at..at + 1))
        .help("save it as UTF-8; a spreadsheet calls that \"CSV UTF-8\"".to_owned())),
        None => Ok(source),
    }
}
