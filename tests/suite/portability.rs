//! What differs between systems: the names that files can have, their case, and replacing them.

use turnwright::files::{Tree, zip};
use turnwright::host::{Host, Player, Start};
use turnwright::mods::{Mod, Pack, Selection};

use crate::support::{Folder, Playing, assert_says, inline_mod, start};

#[test]
fn a_zip_takes_only_names_that_every_system_can_hold() {
    let packed = |names: &[&str]| zip([("m", &Tree::in_memory("m", names.iter().map(|&name| (name, ""))))]);
    for name in ["aux.lua", "lib/Com1.tar.txt", "nul/a.lua", "a:b.md", "a\\b.lua", "why?.md", "old./a.lua", "a /b.lua"]
    {
        assert_says(&packed(&[name]).unwrap_err().to_string(), &[&format!("m/{name}"), "Windows"]);
    }
    for names in [["Main.lua", "main.lua"], ["Lib/a.lua", "lib/b.lua"]] {
        assert_says(&packed(&names).unwrap_err().to_string(), &["differ only in case"]);
    }
    let bytes = packed(&["auxiliary.lua", "com10.lua", "lib/a.lua", "lib/b.lua", "霜 v2.txt"]).unwrap();
    assert_eq!(Tree::unzip("zip", &bytes).unwrap().files().count(), 5);
}

#[test]
fn a_mod_cannot_have_the_name_of_a_windows_device() {
    let named = |id: &str| Mod::new(Tree::in_memory(id, [("mod.toml", format!("id = '{id}'\nversion = '1.0.0'"))]));
    assert_says(&named("con").unwrap_err().to_string(), &["cannot be the id of a mod", "Windows"]);
    assert_eq!(named("conquest").unwrap().manifest.id, "conquest");
}

#[test]
fn the_files_that_are_found_by_name_may_have_capitals() {
    let script = "require('@turnwright').patch('skirmish:mage', { max_hp = 77 })";
    let pack = Pack::of(vec![inline_mod("test", &["skirmish"], &[("Main.LUA", script)])], None).unwrap();
    assert_eq!(start(&pack, None, 0).health("a2"), 77);
    assert!(inline_mod("test", &[], &[("Game.TOML", "")]).is_game());

    let folder = Folder::new();
    folder.write("look/mod.toml", "id = 'look'\nversion = '1.0.0'\ndepends = ['tic_tac_toe']");
    folder.write("look/art/dart.PNG", "");
    folder.write("look/presentation.toml", "[events.used]\nprojectile = 'dart'");
    assert_eq!(folder.json("check ./look --games 0 --json")["problems"], serde_json::json!([]));
}

#[test]
fn saving_over_the_autosave_keeps_it_going() {
    let (folder, selection) = (Folder::new(), Selection::of("tic_tac_toe"));
    let (mut host, path) = (Host::start(selection, Start::default(), Player::Human).unwrap(), folder.path("a.save"));
    host.autosave(path.clone());
    host.play("mark 0,0").unwrap();
    host.save(&path).unwrap();
    host.play("mark 1,1").unwrap();
    assert_eq!(Host::load(&path, &[]).unwrap().commands().count(), 2);
}

#[test]
fn two_programs_that_continue_one_match_do_not_share_its_file() {
    use std::io::{BufRead, BufReader, Write};

    let folder = Folder::new();
    folder.run("play tic_tac_toe --text --seats human,human", "mark 0,0\n");
    let mut first = folder.program("play --text --continue").spawn().unwrap();
    let mut lines = BufReader::new(first.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains("seat 2 to play")));
    assert_eq!(folder.run("play --text --continue", "mark 1,1\nmark 2,2\n").0, 0);
    writeln!(first.stdin.take().unwrap(), "mark 0,1").unwrap();
    assert!(first.wait().unwrap().success());

    let length = |entry: std::fs::DirEntry| Host::load(&entry.path(), &[]).unwrap().commands().count();
    let mut lengths: Vec<_> = folder.path("home/saves").read_dir().unwrap().flatten().map(length).collect();
    lengths.sort_unstable();
    assert_eq!(lengths, [2, 3]);
}

#[cfg(unix)]
#[test]
fn what_is_not_a_plain_file_is_never_replaced() {
    let folder = Folder::new();
    let _socket = std::os::unix::net::UnixListener::bind(folder.path("out")).unwrap();
    let (status, _, errors) = folder.run("mods pack tic_tac_toe -o out", "");
    assert_says(&errors, &["cannot write out: it is not a plain file"]);
    assert_eq!((status, folder.path("out").is_file()), (1, false));
}
