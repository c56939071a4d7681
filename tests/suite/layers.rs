//! The shape of the source: modules depend one way, and the runtime knows no game.

use turnwright::files::Bundled;

use crate::support::repository;

/// Each file under a folder of the runtime, without its comments and help texts.
fn code_under(folder: &str) -> Vec<(String, String)> {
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
            for later in &modules[position + 1..] {
                assert!(!code.contains(&format!("crate::{later}")), "{path} uses {later}");
            }
            assert!(!code.contains("crate::{"), "{path} hides what it uses from this test");
            assert!(*module == "script" || !code.contains("mlua"), "{path} names mlua");
            let has_effects =
                ["std::fs", "std::thread", "std::time", "std::io", "std::env"].iter().any(|name| code.contains(name));
            assert!(position > 2 || !has_effects, "{path} has files, a clock or threads");
        }
    }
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
