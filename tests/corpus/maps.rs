//! Other people's maps, read with the legends of the default game.

use std::path::Path;

use turnwright::ai::Agent;
use turnwright::board::{Ground, Mover, Search, StepRule};
use turnwright::files::{Bundled, read_text};
use turnwright::formats::{MapFile, MapFiles, read_map};
use turnwright::host::{Player, Start};
use turnwright::mods::{CustomMap, Loaded, MapChoice, Pack, Selection};

use crate::support::{files, root};

fn load(map: &Path) -> Loaded {
    let selection = Selection { map: Some(MapChoice::File(map.into())), ..Selection::of(&Bundled::default_game()) };
    Pack::gather(&selection).and_then(|pack| pack.load()).unwrap_or_else(|problems| panic!("{problems}"))
}

#[test]
#[ignore = "needs TURNWRIGHT_CORPUS"]
fn every_moving_ai_scenario_gets_its_optimal_length() {
    for scenarios in files("movingai", &[".scen"]) {
        let rules = load(&scenarios.with_extension("")).rules;
        rules.check_map(rules.game.scenario).unwrap();
        let map = rules.map(rules.game.scenario);
        let (board, ground, mut search) = (&map.board, Ground::new(&map.terrain), Search::default());
        let rule = StepRule::new(board, &ground, map.measure.unwrap(), Mover::alone(rules.costs(None)));
        let source = read_text(&scenarios).unwrap();
        let lines: Vec<_> = source.text.lines().skip(1).filter(|line| !line.trim().is_empty()).collect();
        for line in &lines {
            // The map's name comes before these, and may have spaces.
            let numbers: Vec<f64> = line.split_whitespace().rev().take(5).map(|word| word.parse().unwrap()).collect();
            let [from, to] = [4, 2].map(|x| board.cell((numbers[x] as i32, numbers[x - 1] as i32)).unwrap());
            search.path(&rule, from, to, u32::MAX).unwrap_or_else(|| panic!("no path: {line}"));
            let steps = search.way().array_windows().map(|&[a, b]| (board.position(a), board.position(b)));
            let length: f64 = steps.map(|(a, b)| f64::from(a.0 - b.0).hypot(f64::from(a.1 - b.1))).sum();
            assert!((length - numbers[0]).abs() <= 0.02, "{}: found {length} for {line}", scenarios.display());
        }
        println!("{}: {} paths", scenarios.display(), lines.len());
        assert!(!lines.is_empty());
    }
}

fn read(path: &Path) -> MapFile {
    let map = CustomMap::read(path).unwrap_or_else(|fault| panic!("{fault}"));
    let source = map.source(&map.name).unwrap().unwrap();
    read_map(&source, &map.name, &map, turnwright::board::Topology::Square4).unwrap_or_else(|fault| panic!("{fault}"))
}

#[test]
#[ignore = "needs TURNWRIGHT_CORPUS"]
fn tiled_layers_hold_the_tiles_that_were_counted() {
    #[derive(serde::Deserialize)]
    struct Counted {
        map: String,
        layer: String,
        cells: usize,
        nonzero: usize,
        sum_gid_without_flags: u64,
    }
    for list in files("tiled/layers.csv", &[".csv"]) {
        let rows: Vec<Counted> = csv::Reader::from_path(list).unwrap().deserialize().map(Result::unwrap).collect();
        for rows in rows.chunk_by(|a, b| a.map == b.map) {
            let map = read(&root().join("tiled").join(&rows[0].map));
            let found = map.tile_layers.iter().map(|layer| {
                let ids = || layer.stamps.iter().filter_map(|stamp| stamp.id());
                (layer.name.as_str(), layer.stored, ids().count(), ids().map(u64::from).sum::<u64>())
            });
            let counted = rows.iter().map(|row| (row.layer.trim(), row.cells, row.nonzero, row.sum_gid_without_flags));
            assert_eq!(found.collect::<Vec<_>>(), counted.collect::<Vec<_>>(), "{}", rows[0].map);
        }
        println!("{} layers", rows.len());
        assert!(!rows.is_empty());
    }
}

#[test]
#[ignore = "needs TURNWRIGHT_CORPUS"]
fn every_tiled_map_loads() {
    for path in files("tiled", &[".tmx", ".tmj", ".json"]) {
        // Tilesets and templates end in `.json` too.
        let json = serde_json::from_str::<serde_json::Value>(&read_text(&path).unwrap().text);
        if json.ok().is_none_or(|json| json["layers"].is_array()) {
            let rules = load(&path).rules;
            assert!(rules.map(rules.game.scenario).board.slots() > 0, "{}", path.display());
        }
    }
}

#[test]
#[ignore = "needs TURNWRIGHT_CORPUS"]
fn ais_play_a_match_to_its_end_on_every_wesnoth_map() {
    for path in files("wesnoth", &[".map"]) {
        let loaded = load(&path);
        let rules = loaded.rules.clone();
        let (map, allowed) = (rules.map(rules.game.scenario), &rules.scenarios[rules.game.scenario].seats);
        let seats = map.starts.len().clamp(usize::from(*allowed.start()), usize::from(*allowed.end()));
        let start = Start { players: vec![Player::Agent("ai".into()); seats], ..Start::default() };
        let mut game = loaded.start(start.setup(&rules).unwrap()).unwrap_or_else(|fault| panic!("{fault}"));
        for (&seat, &cell) in map.starts.iter().filter(|start| usize::from(*start.0) <= seats) {
            let owner = game.occupants(cell).next().and_then(|piece| game.piece(piece).owner);
            assert_eq!(owner.map(|owner| owner.0), Some(seat), "{}", path.display());
        }
        let (agent, mut commands) = (Agent::named("ai", &rules).unwrap(), 0);
        while game.outcome().is_none() {
            let command = agent.decide(&mut game).unwrap_or_else(|fault| panic!("{fault}"));
            game.play(&command).unwrap_or_else(|rejection| panic!("{rejection}"));
            commands += 1;
        }
        println!("{}: {seats} seats, {commands} commands, {:?}", path.display(), game.outcome().unwrap());
    }
}
