//! Scripts written for Luau itself.

use turnwright::files::Tree;
use turnwright::lab::lint;
use turnwright::mods::{Mod, Pack};

use crate::support::files;

fn pack(lua: &str) -> Pack {
    let manifest = "id = 'corpus'\nversion = '1.0.0'\ndepends = ['tic_tac_toe']";
    let files = Tree::in_memory("corpus", [("mod.toml", manifest), ("main.luau", lua)]);
    Pack::of(vec![Mod::new(files).unwrap()], None).unwrap()
}

/// Each script that Luau's compiler accepts, with its path.
fn scripts() -> Vec<(String, String)> {
    let read = |path: std::path::PathBuf| {
        (path.display().to_string(), String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned())
    };
    let scripts = files("luau", &[".lua", ".luau"]).into_iter().map(read);
    scripts.filter(|(_, text)| mlua::chunk::Compiler::new().compile(text).is_ok()).collect()
}

#[test]
#[ignore = "needs the corpus"]
fn what_luau_compiles_is_rewritten_and_compiled() {
    let scripts = scripts();
    println!("Luau compiles {}", scripts.len());
    for (path, text) in scripts {
        // Most use what the sandbox leaves out, so they are not run.
        let pack = pack(&format!("if select('#') == 0 then return end;{text}"));
        pack.load().unwrap_or_else(|problems| panic!("{path}: {problems}"));
    }
}

/// A script may also be stopped for breaking a rule of the sandbox, but none of its own checks may fail.
#[test]
#[ignore = "needs the corpus"]
fn what_passes_in_luau_passes_in_the_sandbox() {
    const REFUSALS: [&str; 4] = ["there is no global", "needs a match", "is read-only", "has no order"];
    let mut passed = 0;
    for (path, text) in scripts() {
        let pack = pack(&text);
        let problems = lint(&pack, pack.mods().last().unwrap());
        let is_refused = problems.0.iter().any(|problem| REFUSALS.iter().any(|words| problem.message.contains(words)));
        if !is_refused && mlua::Lua::new().load(&text).exec().is_ok() {
            pack.load().unwrap_or_else(|problems| panic!("{path}: {problems}"));
            passed += 1;
        }
    }
    println!("{passed} keep to the sandbox's rules, and pass");
}
