//! The shape of the source: modules depend one way, and the runtime knows no game.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use turnwright::files::Bundled;

use crate::support::repository;

/// Each file under a folder of the runtime, without its comments and help texts.
pub fn code_under(folder: &str) -> Vec<(String, String)> {
    let files =
        walkdir::WalkDir::new(repository("runtime").join(folder)).into_iter().map(|entry| entry.unwrap().into_path());
    let code = |path: std::path::PathBuf| {
        let text = std::fs::read_to_string(&path).ok()?;
        let is_code = |line: &&str| !line.trim_start().starts_with("//") && !line.contains("Example");
        Some((path.display().to_string(), text.lines().filter(is_code).collect::<Vec<_>>().join("\n")))
    };
    files.filter_map(code).collect()
}

#[test]
fn a_module_uses_only_those_before_it() {
    let library = std::fs::read_to_string(repository("runtime/lib.rs")).unwrap();
    let modules: Vec<_> = library
        .lines()
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'))
        .collect();
    assert_eq!(modules[..3], ["board", "rules", "engine"]);
    for (position, module) in modules.iter().enumerate() {
        for (path, code) in code_under(module) {
            // The views are also named beside `Match`, for programs.
            let is_engine_root = Path::new(&path).ends_with("engine/mod.rs");
            let code = if is_engine_root { code.replace("pub use crate::present::", "") } else { code };
            for later in &modules[position + 1..] {
                assert!(!code.contains(&format!("crate::{later}")), "{path} uses {later}");
            }
            assert!(!code.contains("crate::{"), "{path} hides what it uses from this test");
            assert!(*module == "script" || !code.contains("mlua"), "{path} names mlua");
            let has_effects =
                ["std::fs", "std::thread", "std::time", "std::io", "std::env"].iter().any(|name| code.contains(name));
            let is_pure = ["board", "rules", "engine", "ai", "present", "session"].contains(module);
            assert!(!(is_pure && has_effects), "{path} has files, a clock or threads");
        }
    }
}

#[test]
fn the_files_of_a_folder_do_not_import_each_other_in_a_circle() {
    for folder in [
        "formats",
        "formats/tiled",
        "mods",
        "mods/compile",
        "cli/play",
        "lab/simulate",
        "lab/report",
        "lab/check",
        "lab/inspect",
        "lab/debug",
        "lab/workshop",
        "server/workshop",
    ] {
        let mut imports = imports_within(folder);
        assert!(imports.values().any(|used| !used.is_empty()), "{folder} has no imports");
        while let Some(leaf) = imports.iter().find(|entry| entry.1.is_empty()).map(|entry| entry.0.clone()) {
            imports.remove(&leaf);
            imports.values_mut().for_each(|used| _ = used.remove(&leaf));
        }
        assert!(imports.is_empty(), "in {folder}: {imports:?}");
    }
}

/// For each module of a folder, the others that it names: by their path, or by what `mod.rs` takes from them.
fn imports_within(folder: &str) -> BTreeMap<String, BTreeSet<String>> {
    let words = |text: &str| -> Vec<String> {
        text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
            .filter(|word| !word.is_empty())
            .map(Into::into)
            .collect()
    };
    let root = repository("runtime").join(folder);
    let (mut homes, mut uses) = (BTreeMap::new(), BTreeMap::<String, Vec<String>>::new());
    for (path, code) in code_under(folder) {
        let path = Path::new(&path).strip_prefix(&root).unwrap().with_extension("");
        let module = path.iter().next().unwrap().to_str().unwrap().to_owned();
        let up = "super::".repeat(path.iter().count() - usize::from(path.ends_with("mod")));
        let absolute = format!("crate::{}::", folder.replace('/', "::"));
        uses.entry(module.clone()).or_default();
        for used in code.split(';').filter_map(|statement| Some(statement.rsplit_once("use ")?.1)) {
            if module == "mod" {
                homes.extend(words(used).into_iter().map(|name| (name, words(used)[0].clone())));
            } else if let Some(rest) = used.strip_prefix(&up).or(used.strip_prefix(&absolute)) {
                let count = if rest.starts_with('{') { usize::MAX } else { 1 };
                uses.entry(module.clone()).or_default().extend(words(rest).into_iter().take(count));
            }
        }
    }
    let others = |(module, names): (&String, &Vec<String>)| {
        let named = names.iter().map(|name| homes.get(name).unwrap_or(name));
        (module.clone(), named.filter(|&other| other != module && uses.contains_key(other)).cloned().collect())
    };
    uses.iter().map(others).collect()
}

#[test]
fn the_runtime_names_no_game() {
    for (path, code) in code_under("") {
        for id in Bundled::mod_ids() {
            assert!(
                !["\"", "'", "`"]
                    .iter()
                    .any(|quote| code.contains(&format!("{quote}{id}{quote}"))
                        || code.contains(&format!("{quote}{id}:"))),
                "{path} names {id}"
            );
        }
    }
}
