//! Decoding text as editors save it, and saving it again as they did.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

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
    let (text, _, malformed) = UTF_8.decode(bytes);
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

/// An edited text as bytes, in the manner of the file that it was decoded from: with its encoding, its byte-order
/// mark, the end of each line that it had, and no end to its last line if that had none.
pub(crate) fn encode_like(old: &[u8], edited: &str) -> Vec<u8> {
    let (encoding, mark) = Encoding::for_bom(old).unwrap_or((UTF_8, 0));
    let raw = encoding.decode_without_bom_handling(&old[mark..]).0;
    let before = lines_with_ends(&raw);
    let is_open = before.last().is_some_and(|last| !last.0.is_empty());
    let lines: Vec<_> = edited.strip_suffix('\n').filter(|_| is_open).unwrap_or(edited).split('\n').collect();
    let tail = lines.iter().rev().zip(before.iter().rev()).take_while(|(new, old)| **new == old.0).count();
    let count = |end: &&str| before.iter().filter(|line| line.1 == *end).count();
    let usual = ["\r", "\r\n", "\n"].into_iter().max_by_key(count).unwrap_or("\n");

    let mut text = String::from(if mark > 0 { "\u{feff}" } else { "" });
    for (index, line) in lines.iter().enumerate() {
        let from_end = lines.len() - index;
        let old = before.get(if from_end <= tail { before.len() - from_end } else { index });
        text += line;
        text += if from_end == 1 { "" } else { old.map(|old| old.1).filter(|end| !end.is_empty()).unwrap_or(usual) };
    }
    match encoding {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into_bytes(),
    }
}

/// The last has no end, and may be empty.
fn lines_with_ends(mut text: &str) -> Vec<(&str, &str)> {
    let mut lines = Vec::new();
    while let Some(at) = text.find(['\r', '\n']) {
        let next = at + if text[at..].starts_with("\r\n") { 2 } else { 1 };
        lines.push((&text[..at], &text[at..next]));
        text = &text[next..];
    }
    lines.push((text, ""));
    lines
}
