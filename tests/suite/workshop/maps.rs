//! Saving a painted map as a mod's ordinary files.

use serde_json::{Value as Json, json};

use super::{SAVINGS, Workshop, answer, refusal};
use crate::support::assert_says;

impl Workshop {
    /// Reads a scenario's map, or the match's, lets `paint` change its sketch, and saves it.
    fn paint(&mut self, scenario: Option<&str>, copy: Option<&str>, paint: impl FnOnce(&mut Json)) -> Json {
        let mut sheet = self.ask(json!({ "map": scenario }));
        paint(&mut sheet["sketch"]);
        self.save_map(&sheet, copy)
    }

    fn save_map(&mut self, sheet: &Json, copy: Option<&str>) -> Json {
        let edit =
            json!({ "scenario": sheet["scenario"], "sketch": sheet["sketch"], "copy": copy, "seen": sheet["seen"] });
        self.reply(json!({ "save_map": edit }))
    }
}

fn set_terrain(sketch: &mut Json, slot: usize, id: &str) {
    sketch["terrain"][slot] = json!(sketch["legend"].as_array().unwrap().iter().position(|each| each == id).unwrap());
}

fn list(json: &mut Json) -> &mut Vec<Json> {
    json.as_array_mut().unwrap()
}

const YARD: &str = "# The yard, côté cour.\n2 4\np p p p\n# The south.\np p f p\n\nelevation\n0 0  0 1\n0 0 0 0\n\
    edge wall 2,0 1,0\n# Gates\nowner 1 0,0 0,1\nedge wall 0,0 0,1\n";

#[test]
fn a_text_map_changes_only_where_it_was_painted_however_it_was_saved() {
    let mut workshop = Workshop::duel(&[]);
    let scenarios = workshop.read("duel/scenarios.toml");
    for (name, save) in SAVINGS {
        workshop.server.folder.write("duel/maps/yard.txt", save(YARD));
        answer(workshop.paint(None, None, |sketch| {
            set_terrain(sketch, 3, "duel:forest");
            sketch["elevation"][5] = json!(2);
            list(&mut sketch["edges"]).retain(|edge| edge["from"] != "0,0");
            sketch["owners"] = json!({ "0,0": 1 });
            sketch["starts"] = json!({ "3,1": 2 });
            sketch["regions"] = json!({ "goal": ["2,1"] });
        }));
        let expected = "# The yard, côté cour.\n2 4\np p p f\n# The south.\np p f p\n\nelevation\n0 0  0 1\n0 2 0 0\n\
            edge wall 2,0 1,0\n# Gates\nowner 1 0,0\nstart 2 3,1\nregion goal 2,1\n";
        assert_eq!(
            workshop.bytes("duel/maps/yard.txt"),
            save(expected),
            "{name}: {}",
            workshop.read("duel/maps/yard.txt")
        );
    }
    assert_eq!(workshop.read("duel/scenarios.toml"), scenarios);
}

#[test]
fn a_map_is_resized_and_a_terrain_with_no_letter_gets_one() {
    let mut workshop =
        Workshop::duel(&[("duel/maps/yard.txt", b"# Small.\n2 4 hex-odd-r\nPPPP\n# Second row.\nPPFP\n")]);
    answer(workshop.paint(None, None, |sketch| {
        (sketch["width"], sketch["height"]) = (json!(3), json!(3));
        (sketch["terrain"], sketch["elevation"]) = (json!([0, 0, 0, 0, 0, 0, 0, 0, null]), json!(vec![0; 9]));
        set_terrain(sketch, 4, "duel:swamp");
    }));
    assert_eq!(workshop.read("duel/maps/yard.txt"), "# Small.\n3 3 hex-odd-r\nPPP\n# Second row.\nPSP\nPP-\n");
    assert_says(&workshop.read("duel/scenarios.toml"), &["legend.S = \"swamp\""]);
}

#[test]
fn pieces_that_stay_keep_their_lines_comments_and_other_keys() {
    let listed = "[yard]\nmap = 'maps/yard.txt'\npieces = [\n  # Ours\n  { kind = 'imp', seat = 1, at = '0,0', statuses = ['rage'] }, # angry\n  \
        { kind = 'imp', seat = 1, at = '0,1' }, # spare\n  # Theirs\n  { kind = 'imp', seat = 2, at = '1,0' }, # last\n]\n";
    let sections = "[yard]\nmap = 'maps/yard.txt'\n\n# Ours\n[[yard.pieces]]\nkind = 'imp'\nseat = 1\nat = '0,0' # angry\nstatuses = ['rage']\n\n\
        # spare\n[[yard.pieces]]\nkind = 'imp'\nseat = 1\nat = '0,1'\n\n# Theirs\n[[yard.pieces]]\nkind = 'imp'\nseat = 2\nat = '1,0'\n\n\
        [other]\nlike = 'yard'\n";
    let results = [
        "[yard]\nmap = 'maps/yard.txt'\npieces = [\n  # Ours\n  { kind = 'imp', seat = 1, at = \"1,1\", statuses = ['rage'] }, # angry\n  \
        # Theirs\n  { kind = 'imp', seat = 2, at = '1,0' }, # last\n  { seat = 2, kind = \"imp\", at = \"3,1\" },\n]\n",
        "[yard]\nmap = 'maps/yard.txt'\n\n# Ours\n[[yard.pieces]]\nkind = 'imp'\nseat = 1\nat = \"1,1\" # angry\nstatuses = ['rage']\n\n\
        # Theirs\n[[yard.pieces]]\nkind = 'imp'\nseat = 2\nat = '1,0'\n\n[[yard.pieces]]\nseat = 2\nkind = \"imp\"\nat = \"3,1\"\n\n\
        [other]\nlike = 'yard'\n",
    ];
    let mut workshop = Workshop::duel(&[]);
    for (before, after) in [listed, sections].into_iter().zip(results) {
        workshop.server.folder.write("duel/scenarios.toml", before);
        answer(workshop.paint(None, None, |sketch| {
            let pieces = list(&mut sketch["pieces"]);
            pieces[0]["at"] = json!("1,1");
            pieces.remove(1);
            pieces.push(json!({ "kind": "duel:imp", "seat": 2, "at": "3,1" }));
        }));
        assert_eq!(workshop.read("duel/scenarios.toml"), after);
    }
}

#[test]
fn a_graph_keeps_its_layout_and_tags() {
    let board = "{\n  // Three rooms.\n  \"positions\": [\n    { \"id\": \"gate\", \"zone\": \"ours\" },\n    \
        { \"terrain\": \"forest\", \"id\": 2, \"elevation\": 1 },\n    { \"id\": 3 }\n  ],\n  \"links\": [\n    [\"gate\", 2],\n    [2, 3]\n  ]\n}\n";
    let scenario = b"[yard]\nmap = 'maps/rooms.json'\npieces = [{ kind = 'imp', seat = 1, at = 'gate' }]";
    let mut workshop = Workshop::duel(&[
        ("duel/maps/rooms.json", board.as_bytes()),
        ("duel/scenarios.toml", scenario),
        ("duel/movement.toml", b"[foot]\nclimb = 1"),
    ]);
    answer(workshop.paint(None, None, |sketch| {
        set_terrain(sketch, 0, "duel:swamp");
        sketch["elevation"][1] = json!(0);
        sketch["links"] = json!([["2", "gate"]]);
        sketch["edges"] = json!([{ "kind": "duel:wall", "from": "gate", "to": "3", "one_way": true }]);
    }));
    let expected = board
        .replace("\"ours\"", "\"ours\", \"terrain\": \"swamp\"")
        .replace(", \"elevation\": 1", "")
        .replace("[2, 3]", "[\"gate\", 3, \"wall\", \"one_way\"]");
    assert_eq!(workshop.read("duel/maps/rooms.json"), expected);
}

#[test]
fn every_bundled_board_comes_back_from_a_copy_as_it_was() {
    for game in ["skirmish", "legions", "lanes", "frontline", "citadel", "breakthrough"] {
        let mut workshop = Workshop::open(&[], &format!("{game} --seats human,human"));
        workshop.make_mod();
        let scenarios = workshop.ask(json!({ "map": null }))["scenarios"].take();
        for (index, scenario) in scenarios.as_array().unwrap().iter().enumerate() {
            let sheet = workshop.ask(json!({ "map": scenario[0] }));
            let copy = answer(workshop.save_map(&sheet, Some(&format!("Copy \"{index}\"\n[x]"))));
            assert_eq!(copy["scenario"], format!("mine:copy_{index}_x"), "{scenario}");
            assert_eq!((&copy["sketch"], &copy["own"]), (&sheet["sketch"], &json!(true)), "{scenario}");
        }
        assert_says(&workshop.run("check mine --games 0"), &["0 errors and 0 warnings"]);
    }
}

#[test]
fn a_map_that_is_wrong_late_or_tileds_is_not_written() {
    let tiled = br#"<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="ground" tilewidth="8" tileheight="8" tilecount="1" columns="1"/>
        <layer name="plain" width="2" height="1"><data encoding="csv">1,1</data></layer></map>"#;
    let mut workshop = Workshop::duel(&[("duel/maps/ford.tmx", tiled)]);
    let (map, scenarios) = (workshop.read("duel/maps/yard.txt"), workshop.read("duel/scenarios.toml"));
    for (key, value, reason) in [
        ("width", json!(0), "from 1 to 256"),
        ("terrain", json!([0]), "lacks cells"),
        ("regions", json!({ "a\nedge wall": ["0,0"] }), "cannot be a region"),
        ("owners", json!({ "9,9": 1 }), "9,9"),
        ("pieces", json!([{ "kind": "duel:bat", "seat": 1, "at": "0,0" }]), "duel:bat"),
        ("pieces", json!(vec![json!({ "kind": "duel:imp", "seat": 1, "at": "0,0" }); 2]), "0,0"),
    ] {
        assert_says(&refusal(workshop.paint(None, None, |sketch| sketch[key] = value)), &[reason]);
    }
    assert_says(&refusal(workshop.paint(None, Some("Yard"), |_| {})), &["has a scenario called yard"]);
    assert_eq!((workshop.read("duel/maps/yard.txt"), workshop.read("duel/scenarios.toml")), (map, scenarios.clone()));

    let mut sheet = workshop.ask(json!({ "map": null }));
    set_terrain(&mut sheet["sketch"], 7, "duel:forest");
    workshop.server.folder.write("duel/maps/yard.txt", "2 4\nPPFF\nPPPP\n");
    assert_says(&refusal(workshop.save_map(&sheet, None)), &["duel/maps/yard.txt has changed"]);
    assert_eq!(workshop.read("duel/maps/yard.txt"), "2 4\nPPFF\nPPPP\n");

    workshop.server.folder.write(
        "duel/scenarios.toml",
        scenarios.replace("yard.txt'", "ford.tmx'\nlegend = { 'layer:plain' = 'plain' }"),
    );
    let theirs = workshop.ask(json!({ "map": null }));
    assert_eq!((&theirs["tiled"], &theirs["sketch"]), (&json!(true), &Json::Null));
    assert_says(&refusal(workshop.save_map(&sheet, None)), &["ford.tmx is edited in Tiled"]);
}

#[test]
fn a_board_that_lua_declares_is_saved_as_a_new_scenario() {
    let game = b"local tw = require('@turnwright')
        tw.piece('stone')
        tw.game({ order = 'seats', rounds = 3, map = { width = 3, height = 2 }, pieces = { { kind = 'stone', seat = 1, at = '0,0' } } })
        tw.command('pass', { apply = function() end })";
    let files = [("bare/mod.toml", "id = 'bare'\nversion = '1.0.0'".as_bytes()), ("bare/main.lua", game)];
    let mut workshop = Workshop::open(&files, "./bare --seats human,human");
    let mut sheet = workshop.ask(json!({ "map": null }));
    assert_eq!((&sheet["own"], &sheet["copies_to"]), (&json!(false), &json!("bare")));
    (sheet["sketch"]["terrain"][5], sheet["sketch"]["pieces"][0]["at"]) = (Json::Null, json!("1,1"));
    assert_says(&refusal(workshop.save_map(&sheet, None)), &["is set in Lua"]);
    let copy = answer(workshop.save_map(&sheet, Some("Notched")));
    assert_eq!((&copy["sketch"], workshop.bytes("bare/main.lua")), (&sheet["sketch"], game.to_vec()));

    workshop.reload();
    answer(workshop.page.request(&json!({ "op": "play_scenario", "scenario": "bare:notched" })));
    assert_eq!(workshop.page.state()["view"]["pieces"][0]["cells"], json!(["1,1"]));
    assert_says(&workshop.run("check ./bare --games 1"), &["0 errors and 0 warnings"]);
}

#[test]
fn a_wesnoth_map_stays_as_it_is_beside_the_text_map_that_takes_its_place() {
    let wesnoth = "Gg, Gg, Gg, Gg, Gg\nGg, 1 Gg, Gg, Gg^Fp, Gg\nGg, Gg, Gg, 2 Gg, Gg\nGg, Gg, Gg, Gg, Gg\n";
    let scenario = "[yard]\nmap = 'maps/yard.map'\nlegend.wesnoth = { Gg = 'plain', '*^F*' = 'forest' }\n";
    let mut workshop =
        Workshop::duel(&[("duel/maps/yard.map", wesnoth.as_bytes()), ("duel/scenarios.toml", scenario.as_bytes())]);
    answer(workshop.paint(None, None, |sketch| set_terrain(sketch, 3, "duel:forest")));
    assert_eq!(workshop.read("duel/scenarios.toml"), scenario.replace("'maps/yard.map'", "\"maps/yard_2.txt\""));
    assert_eq!(workshop.read("duel/maps/yard_2.txt"), "2 3 hex-odd-q\nPPF\nFPP\n\nstart 1 0,0\nstart 2 2,1\n");
    assert_eq!(workshop.read("duel/maps/yard.map"), wesnoth);
}
