//! Text, graph, Wesnoth and Moving AI maps, legends, and the `map` commands.

use serde_json::{Value as Json, json};
use turnwright::mods::{CustomMap, Pack};
use turnwright::rules::PieceId;

use crate::support::{Folder, assert_says, inline_mod, problems, start};

/// What `map COMMAND` prints for a file.
fn ask(command: &str, name: &str, text: &str) -> Json {
    let folder = Folder::new();
    folder.write(name, text);
    folder.json(&format!("map {command} {name} --json"))
}

/// The default game on a map, with an add-on of these files.
fn on_map(name: &str, text: &str, files: &[(&str, &str)]) -> Pack {
    Pack::of(vec![inline_mod("test", &["skirmish"], files)], Some(CustomMap::in_memory(name, [(name, text)]))).unwrap()
}

const FIELD: &str = "2 3\nPFP\nPWR\n";

#[test]
fn the_commands_print_their_json() {
    let info = ask("info", "a.txt", FIELD);
    assert_eq!([&info["topology"], &info["width"], &info["height"]], [&json!("square4"), &json!(3), &json!(2)]);
    assert_eq!(info["terrain"], json!({ "plain": 3, "forest": 1, "wall": 1, "river": 1 }));
    let path = json!({ "cost": 4, "path": [[0, 1], [0, 0], [1, 0], [2, 0]] });
    assert_eq!(ask("path --from 0,1 --to 2,0", "a.txt", FIELD), path);
    assert_eq!(ask("path --from 0,1 --to 2,0 --class rider", "a.txt", FIELD)["cost"], 5);
    assert_eq!(ask("path --from 0,0 --to 2,1", "a.txt", FIELD), json!({ "cost": null, "path": null }));
    assert_eq!(
        ask("reach --from 0,0 --budget 2", "a.txt", FIELD),
        json!({ "cells": [[0, 0, 0], [0, 1, 1], [1, 0, 2]] })
    );
}

#[test]
fn a_wrong_cell_fails_and_a_malformed_one_is_wrong_usage() {
    let folder = Folder::new();
    folder.write("a.txt", FIELD);
    assert_eq!(folder.run("map path a.txt --from 0,0 --to 9,9", "").0, 1);
    assert_eq!(folder.run("map path a.txt --from 0,0 --to north", "").0, 2);
    assert_eq!(folder.run("map info absent.txt", "").0, 1);
}

#[test]
fn case_spaces_and_comments_make_no_difference() {
    assert_eq!(ask("info", "a.txt", "# A field\n 2\t3\np f p\np\tw r\n"), ask("info", "a.txt", FIELD));
    let grid = "type octile\nheight 1\nwidth 3\nmap\n.GT\n";
    assert_eq!(ask("info", "a.map", "TYPE Octile\nWidth 3\nHeight 1\nMap\n. g t\n"), ask("info", "a.map", grid));
    assert_eq!(ask("info", "a.map", &VALLEY.to_lowercase().replace(", ", ",")), ask("info", "a.map", VALLEY));
}

#[test]
fn a_malformed_map_is_refused_with_its_place_and_cause() {
    let grid = |rest: &str| format!("type octile\n{rest}");
    let cases = [
        ("a.txt", "", "a.txt:1", "this map is empty"),
        ("a.json", "{\"positions\": [{\"id\": 1}],\n\"Links\": []}", "a.json:2", "did you mean `links`"),
        ("a.txt", "PPP\n", "a.txt:1", "its numbers of rows and columns"),
        ("a.txt", "2 3\nPPP\nPP\n", "a.txt:3", "this row has 2 cells, and the map has 3 columns"),
        ("a.txt", "2 3\nPPP\nPQP\n", "a.txt:3:2", "no terrain has the letter 'Q'"),
        ("a.txt", "3 2\nPPP\nPPP\n", "write `2 3`", "rows and columns are swapped"),
        ("a.txt", "3 1\nP\nP\n", "a.txt:1", "the size says 3 rows, but the map has 2"),
        ("a.txt", "1 1\nP\nP\n", "a.txt:3", "more than its 1 rows"),
        ("a.txt", "1 1 hex-od-r\nP\n", "a.txt:1", "did you mean `hex-odd-r`"),
        ("a.txt", "4097 4097\n", "a.txt:1", "from 1 to 4096"),
        ("a.json", "{\"positions\": [\n{\"id\": 1},\n{\"id\": 1}]}", "a.json:3", "the id `1` is used twice"),
        ("a.json", "{\"positions\": [{\"id\": 1}],\n\"links\": [[1, 2]]}", "a.json:2", "there is no position `2`"),
        ("a.json", "{\"positions\": [\n{\"id\": 1, \"terrain\": \"forrest\"}]}", "a.json:2", "did you mean `forest`"),
        ("a.json", "/* A\nboard */\n{\"positions\": [\n{\"id\": 1},]}", "a.json:4", "trailing comma"),
        ("a.map", &grid("height 2\nwidth 1\nmap\n..\n"), "swap `height` and `width`", "rows and columns are swapped"),
        ("a.map", &grid("height 99999\nwidth 1\nmap\n"), "a.map:2", "from 1 to 4096"),
        ("a.map", &grid("height 1\nmap\n.\n"), "a.map:1", "the line `width` is missing"),
        ("a.map", &grid("height 1\nwidth 1\nmap\nP\n"), "a.map:5", "no terrain is known for `P`"),
        ("a.map", "type tile\nheight 1\nwidth 1\nmap\n.\n", "a.map:1", "`tile` are not supported"),
        ("a.map", "Gg, Gg, Gg\nGg, Gg\nGg, Gg, Gg\n", "a.map:2", "this row has 2 cells, and the first has 3"),
        ("a.map", "Gg, Gg, Gg\nGg, , Gg\nGg, Gg, Gg\n", "a.map:2", "expected a terrain code"),
        ("a.map", "Gg, Gg\nGg, Gg\n", "a.map:1", "the outer ring"),
        ("a.map", &VALLEY.replace("2 Kh", "1 Kh"), "a.map:6", "seat 1 has two starts"),
        ("a.map", &VALLEY.replace("usage=map", "usage=mask"), "a.map:2", "not supported"),
    ];
    for (name, text, place, cause) in cases {
        assert_says(&problems(&on_map(name, text, &[])), &[place, cause]);
    }
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let folder = Folder::new();
    std::fs::File::create(folder.path("huge.txt")).unwrap().set_len((64 << 20) + 1).unwrap();
    assert_says(&folder.run("map info huge.txt", "").2, &["larger than 64 MB"]);
}

#[test]
fn a_graph_goes_by_its_ids() {
    let graph =
        r#"{"positions": [{"id": "a"}, {"id": "b", "terrain": "hill"}, {"id": 3}], "links": [["a", "b"], ["b", 3]]}"#;
    assert_eq!(ask("info", "a.json", graph)["topology"], "graph");
    assert_eq!(ask("path --from a --to 3", "a.json", graph), json!({ "cost": 4, "path": ["a", "b", "3"] }));
}

const VALLEY: &str = "border_size=1
usage=map

Xu, Xu, Xu, Xu, Xu, Xu
Xu, Gg^Efm, Gs^Fp, Wo^Bw|, 1 Kh, Xu
Xu, 2 Kh, Mm^Xm, lake Wo, _off^_usr, Xu
Xu, Xu, Xu, Xu, Xu, Xu
";

#[test]
fn a_wesnoth_map_loses_its_ring_and_overlays_decide() {
    let info = ask("info", "a.map", VALLEY);
    assert_eq!([&info["topology"], &info["width"], &info["height"]], [&json!("hex-odd-q"), &json!(4), &json!(2)]);
    assert_eq!(info["terrain"], json!({ "plain": 4, "forest": 1, "wall": 1, "river": 1 }));
    assert_eq!(info["starts"], json!({ "1": [3, 0], "2": [0, 1] }));
    assert_eq!(info["regions"], json!({ "lake": 1 }));
}

#[test]
fn armies_gather_at_their_starts_even_on_an_islet() {
    let mut rows = vec![vec!["Gg"; 10]; 10];
    rows[1..4].iter_mut().for_each(|row| row[1..4].fill("Wo"));
    (rows[2][2], rows[5][6]) = ("2 Kh", "1 Kh");
    let text: String = rows.iter().map(|row| row.join(", ") + "\n").collect();
    let game = start(&on_map("a.map", &text, &[]), None, 0);
    let cell = |piece| game.board().name(game.piece(PieceId::parse(piece).unwrap()).cell().unwrap());
    assert_eq!([cell("a1"), cell("b1")], ["5,4", "1,1"]);
}

#[test]
fn an_exact_entry_beats_a_pattern_and_a_longer_pattern_a_shorter() {
    let terrain = |legend: &str| {
        let patch = format!("[\"skirmish:battle\".legend]\n{legend}");
        let rules = on_map("a.map", VALLEY, &[("scenarios.toml", &patch)]).load().unwrap().rules;
        let map = rules.map(rules.game.scenario);
        let name = |cell: turnwright::board::Cell| rules.terrains.label(map.terrain[cell.index()]).short.to_string();
        map.board.cell((1, 0)).map(name)
    };
    assert_eq!(terrain("'G*' = 'wall'").unwrap(), "forest");
    assert_eq!(terrain("'G*^F*' = 'wall'").unwrap(), "wall");
    assert_eq!(terrain("'Gs^Fp' = 'hill'\n'Gs^Fp*' = 'wall'").unwrap(), "hill");
    assert_eq!(terrain("'*^F?' = false").unwrap(), "plain");
    assert_eq!(terrain("tiled.'Gs^Fp' = 'wall'").unwrap(), "forest");
    assert_eq!(terrain("wesnoth.'Gs^Fp' = '-'"), None);
}

#[test]
fn a_moving_ai_map_has_diagonals_and_cuts_no_corners() {
    let grid = "type octile\nheight 3\nwidth 3\nmap\n.@.\n.S.\n..G\n";
    let found = ask("path --from 0,0 --to 2,2", "a.map", grid);
    assert_eq!((&found["cost"], &found["unit"]), (&json!(70 + 70 + 99), &json!(70)));
    assert_eq!(found["path"][1], json!([0, 1]));

    // In a match a step costs what the game says, or no piece could afford one.
    let open = format!("type octile\nheight 9\nwidth 9\nmap\n{}", ".........\n".repeat(9));
    let mut game = start(&on_map("a.map", &open, &[]), None, 0);
    let mut cells = 0;
    game.reach(PieceId::parse("a7").unwrap(), 1, |reached| cells = reached.len()).unwrap();
    assert!(cells > 1);
}

#[test]
fn render_draws_each_terrain_and_keeps_names_as_text() {
    let folder = Folder::new();
    folder.write("a.map", VALLEY);
    folder.write("a.json", r#"{"positions": [{"id": "<b>&"}, {"id": 2}], "links": [["<b>&", 2]]}"#);
    assert_eq!(folder.run("map render a.map -o a.svg", "").0, 0);
    assert_says(&folder.read("a.svg"), &["<svg xmlns", "<title>Forest</title>", "The start of seat 2"]);
    assert_eq!(folder.read("a.svg").matches("zM").count(), 7 - 4, "seven hexes in four paths");
    assert_eq!(folder.run("map render a.json -o a.svg", "").0, 0);
    assert_says(&folder.read("a.svg"), &[">&lt;b&gt;&amp;</text>"]);
    assert_eq!(folder.run("map render a.map -o a.map", "").0, 2);
    assert_eq!(folder.read("a.map"), VALLEY);
}

#[test]
fn wesnoths_codes_count_as_its_terrain_table_has_them() {
    let terrain = |code: &str, legend: &str| {
        let map = format!("Gg, Gg, Gg\nGg, {code}, Gg\nGg, Gg, Gg\n");
        let patch = format!("[\"skirmish:battle\".legend]\n{legend}");
        let rules = on_map("a.map", &map, &[("scenarios.toml", &patch)]).load().unwrap().rules;
        rules.terrains.label(rules.map(rules.game.scenario).terrain[0]).short.to_string()
    };
    let cases = [
        ("Rr^Qhh", "plain"),
        ("Hh^Qhu", "hill"),
        ("Gg^Qhhf", "forest"),
        ("Gg^Qov", "river"),
        ("Gg^Eqf", "river"),
        ("Mv", "river"),
        ("Rr^Pr|", "wall"),
        ("Rr^Pw\\", "wall"),
        ("Rr^Pw\\o", "plain"),
    ];
    for (code, expected) in cases {
        assert_eq!(terrain(code, ""), expected, "{code}");
    }
    assert_eq!([terrain("Rr^Qhh", "'*^Qh*' = 'hill'"), terrain("Rr^Pr|", "'*^P*' = 'hill'")], ["hill", "hill"]);
}

#[test]
fn another_programs_file_is_named_as_such() {
    let folder = Folder::new();
    let cases = [
        ("w.ldtk", r#"{"levels": []}"#, "an LDtk project"),
        ("w.json", r#"{"jsonVersion": "1.5.3", "levels": []}"#, "an LDtk project"),
        ("w.json", r#"{"ogmoVersion": "3.4.0", "layers": []}"#, "an Ogmo level"),
        ("w.world", r#"{"maps": []}"#, "give one of its maps"),
        ("w.xlsx", "PK\x03\x04\0", "a spreadsheet"),
    ];
    for (name, text, what) in cases {
        folder.write(name, text);
        let (status, _, errors) = folder.run(&format!("map info {name}"), "");
        assert_eq!(status, 1);
        assert_says(&errors, &[name, what]);
    }
    let in_a_mod = inline_mod("test", &["skirmish"], &[("scenarios.toml", "[mine]\nmap = 'w.ldtk'")]);
    assert_says(&problems(&Pack::of(vec![in_a_mod], None).unwrap()), &["scenarios.toml:2", "LDtk"]);
}
