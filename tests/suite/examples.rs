//! The mods in `examples/mods`, found and not listed, through the program as a modder runs it.

use crate::support::{Folder, assert_says, repository};

/// A scratch folder with a copy of each example, and their names.
fn examples() -> (Folder, Vec<String>) {
    let folder = Folder::new();
    folder.copy_in("examples/mods", ".");
    let entries = std::fs::read_dir(repository("examples/mods")).unwrap();
    let names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    assert!(!names.is_empty());
    (folder, names)
}

#[test]
fn their_own_tests_pass() {
    let (folder, names) = examples();
    for name in names {
        let (status, output, errors) = folder.run(&format!("test ./{name}"), "");
        assert!(status == 0 && output.contains("ok  "), "{name}: {output}{errors}");
    }
}

#[test]
fn they_conform() {
    let (folder, names) = examples();
    for name in names {
        // An add-on would otherwise play every scenario of its game.
        let scenario = match name.as_str() {
            "hill" => "--scenario summit",
            "lightning" | "overwatch" => "--scenario battle",
            _ => "",
        };
        let report = folder.json(&format!("check ./{name} --games 1 --commands 24 --json {scenario}"));
        assert_eq!(report["problems"], serde_json::json!([]), "{name}");
        assert!((1..=24).contains(&report["commands"].as_u64().unwrap()), "{name}: {report}");
    }
}

#[test]
fn check_refuses_an_unknown_scenario() {
    let (status, _, errors) = examples().0.run("check ./hill --scenario sumit", "");
    assert_eq!(status, 1);
    assert_says(&errors, &["sumit", "summit"]);
}
