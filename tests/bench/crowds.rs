//! What ten times the pieces, commands or cells cost.

use std::path::Path;

use serde_json::json;
use tempfile::TempDir;
use turnwright::host::{Host, Player, Start};
use turnwright::mods::Selection;

use crate::matches::{pack, side_turn, start};
use crate::program::Engine;
use crate::{Table, rate};

const MOST_GROWTH: f64 = 15.0;
const FAULTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/growth");

/// What a crowd has besides its pieces: declarations, and a function of the match and every fifth unit.
#[derive(Clone, Copy)]
struct Flavour(&'static str, &'static str);

const PLAIN: Flavour = Flavour("", "");
const FOG: Flavour = Flavour("tw.patch('skirmish:melee50', { fog = true })", "");
const AURAS: Flavour = Flavour(
    "tw.status('drums', { aura = { range = 2, affects = 'allies', modify = { attack = 1 } } }) tw.status('mud', {})",
    "game:add_status(unit, 'drums') game:add_status(game:cell(0, 0), 'mud')",
);
const WATCHERS: Flavour =
    Flavour("tw.status('wary', { watch = { died = function() end } })", "game:add_status(unit, 'wary')");
const QUAKE: Flavour = Flavour(
    "tw.command('quake', { apply = function(game)
        local amount = game:roll(1, 2)
        for _, unit in game:units() do game:damage(unit, amount) end
    end })",
    "",
);

/// An add-on that has `melee50` side by side until there are so many pieces.
fn crowd(pieces: usize, Flavour(declarations, for_some): Flavour) -> TempDir {
    let (across, down) = (pieces.div_ceil(1000), (pieces / 50).min(20));
    let rows = include_str!("../../maps/melee50.txt").lines().skip(2).map(|row| row.repeat(across) + "\n");
    let map = format!("{} {}\n{}", 32 * down, 32 * across, rows.collect::<String>().repeat(down));
    let lua = format!(
        "local tw = require('@turnwright')
        {declarations}
        tw.patch('skirmish:melee50', {{ map = 'wide.txt', setup = {{ wrap = function(previous, game)
            previous(game)
            for _, unit in game:units() do
                for copy = 0, {across} * {down} - 1 do
                    local x, y = unit.cell.x % 32 + 32 * (copy // {down}), unit.cell.y + 32 * (copy % {down})
                    if game:cell(x, y) ~= unit.cell then game:spawn(unit.kind, unit.owner, game:cell(x, y)) end
                end
            end
            for index, unit in game:units() do
                if index % 5 == 0 then {for_some} end
            end
        end }} }})"
    );
    let folder = tempfile::tempdir().unwrap();
    let manifest = "id = 'crowd'\nversion = '1.0.0'\ndepends = ['skirmish']".to_owned();
    for (name, text) in [("mod.toml", manifest), ("main.lua", lua), ("wide.txt", map)] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn name(folder: &TempDir) -> &str {
    folder.path().to_str().unwrap()
}

fn each(mut work: impl FnMut()) -> f64 {
    1000.0
        / rate(|| {
            work();
            1
        })
}

fn growth([small, large]: [f64; 2], unit: &str) -> String {
    let verdict = if large / small <= MOST_GROWTH { "met" } else { "MISSED" };
    format!("{large:9.2} {unit} {:7.1} × that of {small:.2} (at most {MOST_GROWTH}: {verdict})", large / small)
}

pub fn run(table: &Table) {
    let melee = |pieces, flavour| start(&pack(name(&crowd(pieces, flavour))), Some("melee50"));
    for (title, flavour) in [("auras and a cell status", AURAS), ("watch statuses", WATCHERS), ("fog", FOG)] {
        table.row(&format!("growth: a view with {title}, 10,000 pieces"), || {
            let view = |pieces| {
                let mut game = melee(pieces, flavour);
                each(|| drop(game.view(game.deciding()).unwrap()))
            };
            growth([1000, 10_000].map(view), "ms")
        });
    }
    table.row("growth: a forecast that hits all, 10,000 pieces", || {
        let forecast = |pieces| {
            let mut game = melee(pieces, QUAKE);
            let quake = game.parse("quake").unwrap();
            each(|| assert_eq!(game.forecast(&quake).unwrap().pieces.len(), pieces))
        };
        growth([1000, 10_000].map(forecast), "ms")
    });
    table.row("growth: loading and setup in fog, 10,000 pieces", || {
        let set_up = |pieces| {
            let pack = pack(name(&crowd(pieces, FOG)));
            each(|| drop(start(&pack, Some("melee50"))))
        };
        growth([1000, 10_000].map(set_up), "ms")
    });
    for (title, flavour) in [("plain", PLAIN), ("auras", AURAS), ("fog", FOG)] {
        table.row(&format!("growth: the AI's turn, {title}, 1,000 pieces"), || {
            growth([100, 1000].map(|pieces| side_turn(&mut melee(pieces, flavour))), "ms")
        });
    }
    for (title, flavour) in [("autosaved", PLAIN), ("autosaved in fog", FOG)] {
        table.row(&format!("growth: the AI's turn, {title}, 1,000 pieces"), || {
            growth([100, 1000].map(|pieces| autosaved_turn(&crowd(pieces, flavour))), "ms")
        });
    }
    run_on_data(table);
}

fn autosaved_turn(folder: &TempDir) -> f64 {
    let times = (0..3).map(|seed| {
        let start = Start { scenario: Some("melee50".into()), seed, ..Start::default() };
        let mut host = Host::start(Selection::of(name(folder)), start, Player::Human).unwrap();
        let saves = tempfile::tempdir().unwrap();
        host.autosave(saves.path().join("match.save"));
        let (first, began) = (host.game().active_seat(), cpu_time::ProcessTime::now());
        while host.game().active_seat() == first {
            let command = host.suggest(&Player::Human).unwrap();
            host.play(&command).unwrap();
        }
        began.elapsed().as_secs_f64() * 1000.0
    });
    times.fold(f64::INFINITY, f64::min)
}

fn run_on_data(table: &Table) {
    let after = std::cell::LazyCell::new(|| {
        let (mut engine, folder) =
            (Engine::start(&[&format!("{FAULTS}/history_variable")]), tempfile::tempdir().unwrap());
        let (save, at_start) = (folder.path().join("match.save"), engine.peak_megabytes());
        [300, 2700].map(|commands| {
            (0..commands).for_each(|_| assert_eq!(engine.play("go")["ok"], true));
            engine.ask(&json!({ "op": "save", "path": save }));
            (engine.peak_megabytes() - at_start, Path::new(&save).metadata().unwrap().len() as f64 / 1e6)
        })
    });
    table.row("growth: memory with a list that grows, 3,000 commands", || growth(after.map(|each| each.0), "MB"));
    table.row("growth: its save", || growth(after.map(|each| each.1), "MB"));
    table.row("a question after a sweep of 1,300² cells, against before", || {
        let mut engine = Engine::start(&[&format!("{FAULTS}/cells_slow")]);
        let [before, after] = ["end", "survey"].map(|command| {
            assert_eq!(engine.play(command)["ok"], true);
            let began = engine.milliseconds();
            for _ in 0..100 {
                engine.play("end");
                engine.ask(&json!({ "op": "legal" }));
                engine.ask(&json!({ "op": "undo" }));
            }
            (engine.milliseconds() - began) / 100.0
        });
        format!("{after:9.2} ms {:7.1} × the time", after / before)
    });
    table.row("memory: a million new numbers a command, until refused", || {
        let (mut engine, folder) =
            (Engine::start(&[&format!("{FAULTS}/abort_big_variable")]), tempfile::tempdir().unwrap());
        let accepted = (0..30).filter(|_| engine.play("go")["ok"] == true).count();
        for op in ["save", "load"] {
            assert_eq!(engine.ask(&json!({ "op": op, "path": folder.path().join("match.save") }))["ok"], true);
        }
        format!(
            "{} after {accepted} commands, a save and a load",
            crate::growth::within(engine.peak_megabytes(), 1024.0, "MB")
        )
    });
}
