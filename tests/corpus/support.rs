//! Finds the files of the corpus.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

/// The folder that `TURNWRIGHT_CORPUS` names.
pub fn root() -> PathBuf {
    let root = std::env::var_os("TURNWRIGHT_CORPUS").expect("TURNWRIGHT_CORPUS names a folder");
    PathBuf::from(root)
}

/// Every file under `part`, a folder or file of the corpus, whose name ends in one of `endings`.
///
/// A corpus need not have every part, so an absent one gives no files. It is a failure if the part
/// is there and holds none, or if the corpus has no part at all.
pub fn files(part: &str, endings: &[&str]) -> Vec<PathBuf> {
    const PARTS: [&str; 6] = ["luau", "movingai", "tiled", "wesnoth", "gems", "perft.csv"];
    let root = root();
    assert!(PARTS.iter().any(|part| root.join(part).exists()), "{} is no corpus", root.display());
    if !root.join(part).exists() {
        println!("{part}: not in this corpus");
        return Vec::new();
    }
    let is_wanted = |path: &Path| endings.iter().any(|end| path.to_string_lossy().ends_with(end));
    let entries = WalkDir::new(root.join(part)).sort_by_file_name().into_iter();
    let paths = entries.map(|entry| entry.expect("the corpus is readable").into_path());
    let files: Vec<_> = paths.filter(|path| is_wanted(path)).collect();
    println!("{part}: trying {} files", files.len());
    assert!(!files.is_empty(), "{part} has no file that ends in {endings:?}");
    files
}
