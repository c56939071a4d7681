//! The names that a file can have on every system.

use std::borrow::Cow;
use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use crate::rules::{Diagnostic, Fault};

/// A name with each accent joined to its letter. macOS keeps them apart, and keyboards join them.
pub(crate) fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { name.into() } else { name.nfc().collect() }
}

/// A name as macOS keeps it.
pub(crate) fn decomposed(name: &str) -> String {
    name.nfd().collect()
}

/// Whether Windows takes a name for a device, as it does `nul` and `com1.txt`.
pub(crate) fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_lowercase();
    let port = stem.strip_prefix("com").or_else(|| stem.strip_prefix("lpt"));
    ["con", "prn", "aux", "nul"].contains(&&*stem) || port.is_some_and(|port| matches!(port.as_bytes(), [b'0'..=b'9']))
}

fn is_barred(name: &str) -> bool {
    is_device(name) || name.ends_with(['.', ' ']) || name.contains(|c: char| c < ' ' || r#"<>:"\|?*"#.contains(c))
}

/// Whether a file in a folder can have this name on every system, and is not hidden by it.
pub(crate) fn is_plain_name(name: &str) -> bool {
    !(name.is_empty() || name.starts_with('.') || name.contains('/') || is_barred(name))
}

/// Checks that files with these paths can lie side by side on Linux, macOS and Windows.
pub(super) fn check_portable<'a>(paths: impl Iterator<Item = &'a str>) -> Result<(), Fault> {
    let mut spellings = BTreeMap::new();
    for path in paths {
        if let Some(name) = path.split('/').find(|name| is_barred(name)) {
            let help = r#"avoid < > : " \ | ? *, a dot or a space at the end, and con, prn, aux, nul, com1 and lpt1"#;
            return Err(Diagnostic::new(format!("{path}: Windows allows no name {name:?}")).help(help.to_owned()));
        }
        for own in path.match_indices('/').map(|(end, _)| &path[..end]).chain([path]) {
            if let Some(other) = spellings.insert(own.to_lowercase(), own).filter(|&other| other != own) {
                let help = "rename one, since macOS and Windows take them for the same".to_owned();
                return Err(Diagnostic::new(format!("{other} and {own} differ only in case")).help(help));
            }
        }
    }
    Ok(())
}
