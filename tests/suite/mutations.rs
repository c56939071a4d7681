//! Damaged input of every kind gets an error or works. It never panics.

use proptest::prelude::*;
use serde_json::Value as Json;
use turnwright::ai::Agent;
use turnwright::engine::{Match, Snapshot};
use turnwright::files::{Bundled, Tree, zip};
use turnwright::host::{Host, Player, Start, Undo};
use turnwright::mods::{self, Mod, Pack, Selection};

use crate::support::{Folder, Playing, bundled, repository, seeded, start, try_start};

type Edit = (prop::sample::Index, u8, prop::sample::Index);

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    prop::collection::vec(any::<Edit>(), 1..4)
}

fn cases(usual: u32) -> ProptestConfig {
    seeded(std::env::var("TURNWRIGHT_RUNS").map_or(usual, |runs| runs.parse().unwrap()))
}

const SCRAPS: [&str; 14] =
    ["", "0", "-1", "99999999999999999999", "4294967295", "\"", "\n", "é", "[", "]", "=", ",", "false", "[]"];

fn mutated(original: &[u8], edits: &[Edit]) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for (place, kind, other) in edits {
        let at = place.index(bytes.len() + 1);
        let end = (at + other.index(6)).min(bytes.len());
        // A number is most often replaced by another, which gets past the parser to the rules.
        let digits = bytes[at..].iter().position(u8::is_ascii_digit).map(|offset| at + offset);
        match (kind % 4, digits) {
            (0 | 1, Some(digit)) => drop(bytes.splice(digit..=digit, SCRAPS[1 + other.index(4)].bytes())),
            (2, _) => drop(bytes.splice(at..end, other.get(&SCRAPS).bytes())),
            _ => drop(bytes.splice(at..end, [*kind])),
        }
    }
    bytes
}

/// Whatever loads must also be safe to look at and to play, though its scripts may fail.
fn exercise(game: &mut Match) {
    for _ in 0..12 {
        let _ = game.view(game.deciding());
        let Ok(command) = Agent::Random.decide(game) else { return };
        let _ = game.play(&command);
        game.hash();
    }
}

#[test]
fn manifests_and_data_files() {
    let all: Vec<_> = Bundled::mod_ids().iter().map(|id| mods::find(id).unwrap().remove(0)).collect();
    proptest!(cases(120), |(which: prop::sample::Index, file: prop::sample::Index, edits in edits())| {
        let files: Vec<_> = which.get(&all).files.files().collect();
        let data: Vec<_> = files.iter().filter(|file| file.0.ends_with(".toml") || file.0.ends_with(".csv")).collect();
        let chosen = file.get(&data).0;
        let files = files.iter().map(|&(path, bytes)| (path, if path == chosen { mutated(bytes, &edits) } else { bytes.to_vec() }));
        let started = Mod::new(Tree::in_memory("mutant", files)).and_then(|each| try_start(&Pack::of(vec![each], None)?, None, 0));
        match started {
            Ok(mut game) => exercise(&mut game),
            Err(problems) => prop_assert!(problems.to_string().contains("error")),
        }
    });
}

#[test]
fn maps() {
    let maps = [("skirmish", "map_01.txt"), ("lanes", "standard_24_lanes.json")];
    proptest!(cases(60), |(which: prop::sample::Index, edits in edits())| {
        let (game, name) = which.get(&maps);
        let (folder, bytes) = (Folder::new(), std::fs::read(repository("maps").join(name)).unwrap());
        folder.write(name, mutated(&bytes, &edits));
        let selection = Selection { map: Some(mods::MapChoice::File(folder.path(name))), ..Selection::of(game) };
        match Pack::gather(&selection).and_then(|pack| try_start(&pack, None, 0)) {
            Ok(mut game) => exercise(&mut game),
            Err(problems) => prop_assert!(problems.to_string().contains("error")),
        }
    });
}

#[test]
fn commands() {
    for id in ["skirmish", "legions", "lanes", "gems"] {
        let game = std::cell::RefCell::new(start(&bundled(&[id]), None, 0));
        proptest!(cases(200), |(which: prop::sample::Index, edits in edits())| {
            let game = &mut *game.borrow_mut();
            if game.outcome().is_some() {
                game.restart(1).unwrap();
            }
            let (before, legal) = (game.hash(), game.legal());
            let text = String::from_utf8_lossy(&mutated(which.get(&legal).as_bytes(), &edits)).into_owned();
            let listed = game.parse(&text).is_ok_and(|command| legal.contains(&game.text(&command)));
            prop_assert_eq!(game.attempt(&text).is_ok(), listed);
            prop_assert!(listed || game.hash() == before);
        });
    }
}

#[test]
fn zips() {
    let frost = Tree::read(&repository("tests/fixtures/frost")).unwrap();
    let whole = zip([("frost", &frost)]).unwrap();
    proptest!(cases(500), |(edits in edits())| {
        if let Ok(tree) = Tree::unzip("mutant.zip", &mutated(&whole, &edits)) {
            prop_assert!(tree.files().all(|(path, _)| !path.starts_with('/') && !path.split('/').any(|part| part == "..")));
        }
    });
}

#[test]
fn saves() {
    let folder = Folder::new();
    let mut host = Host::start(Selection::of("skirmish"), Start::default(), Player::Human).unwrap();
    let mut hashes = vec![host.game().hash()];
    for _ in 0..6 {
        let command = host.suggest(&Player::Human).unwrap();
        host.play(&command).unwrap();
        hashes.push(host.game().hash());
    }
    host.save(&folder.path("whole.save")).unwrap();
    let whole = folder.read("whole.save");
    proptest!(cases(100), |(edits in edits())| {
        folder.write("mutant.save", mutated(whole.as_bytes(), &edits));
        if let Ok(mut host) = Host::load(&folder.path("mutant.save"), &[]) {
            prop_assert!(hashes.contains(&host.game().hash()), "a damaged save opened as another match");
            let _ = host.undo(1, Undo::Rewind);
        }
    });
}

/// Checksums stop accidents. A snapshot that was edited on purpose gets past them.
#[test]
fn snapshots() {
    fn leaves<'a>(json: &'a mut Json, found: &mut Vec<&'a mut Json>) {
        match json {
            Json::Array(items) => items.iter_mut().for_each(|item| leaves(item, found)),
            Json::Object(object) => object.values_mut().for_each(|value| leaves(value, found)),
            leaf => found.push(leaf),
        }
    }
    let odd = serde_json::json!([
        0,
        1,
        2,
        9,
        255,
        4_294_967_295_u32,
        -1,
        null,
        true,
        "a1",
        "n1",
        "b99",
        "0,0",
        "over",
        "setup",
        "nowhere",
        []
    ]);
    for id in ["skirmish", "legions", "lanes", "gems"] {
        let mut game = start(&bundled(&[id]), None, 0);
        game.play_out(Agent::Random, 14);
        let (whole, game) = (serde_json::json!(game.snapshot()), std::cell::RefCell::new(game));
        proptest!(cases(150), |(edits in edits())| {
            let mut json = whole.clone();
            let mut found = Vec::new();
            leaves(&mut json, &mut found);
            for (place, _, other) in edits {
                **place.get_mut(&mut found) = other.get(odd.as_array().unwrap()).clone();
            }
            if let Some(mut game) = serde_json::from_value::<Snapshot>(json).ok().and_then(|snapshot| game.borrow_mut().restored(&snapshot).ok()) {
                exercise(&mut game);
            }
        });
    }
}
