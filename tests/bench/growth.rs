//! Waiting times, and how costs grow with commands, mods and reloads.

use std::path::Path;
use std::time::Instant;

use turnwright::files::Tree;
use turnwright::host::{Host, Player, Reload, Start, Undo};
use turnwright::mods::{Mod, Pack, Selection};

use crate::Table;
use crate::matches::{pack, simulate, start};
use crate::program::Engine;

pub fn median(count: usize, mut measure: impl FnMut(usize) -> f64) -> f64 {
    let mut times: Vec<_> = (0..count).map(&mut measure).collect();
    times.sort_by(f64::total_cmp);
    times[count / 2]
}

fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64() * 1000.0
}

pub fn within(value: f64, limit: f64, unit: &str) -> String {
    format!("{value:9.2} {unit} (at most {limit}: {})", if value <= limit { "met" } else { "MISSED" })
}

/// The memory that this process holds, where the system tells.
fn megabytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:")?.trim_end_matches("kB").trim().parse::<f64>().ok())
        .unwrap_or(f64::NAN)
        / 1024.0
}

fn add_on(id: &str, files: &[(&str, String)]) -> Mod {
    let manifest = ("mod.toml", format!("id = '{id}'\nversion = '1.0.0'\ndepends = ['skirmish']"));
    Mod::new(Tree::in_memory(id, files.iter().cloned().chain([manifest]))).unwrap()
}

/// A host of skirmish with a copy of the frost sample in `folder`, whose match never ends.
fn workshop(folder: &Path) -> (Host, impl Fn(usize)) {
    let frost = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/frost");
    std::fs::copy(frost.join("mod.toml"), folder.join("mod.toml")).unwrap();
    let endless = "tw.patch('skirmish:game', { rounds = 100000 }) tw.patch('winter', { check = function() end })";
    let (script, main) = (std::fs::read_to_string(frost.join("main.lua")).unwrap() + endless, folder.join("main.lua"));
    let edit = move |version: usize| {
        std::fs::write(&main, script.replace("roll(1, 4)", &format!("roll(1, {})", 4 + version))).unwrap()
    };
    edit(0);
    (Host::start(Selection::of(folder.to_str().unwrap()), Start::default(), Player::Human).unwrap(), edit)
}

pub fn run(table: &Table) {
    table.row("from launch to the first command", || within(median(9, |_| milliseconds(launch)), 100.0, "ms"));
    table.row("from saving a file to the new rules", || {
        let folder = tempfile::tempdir().unwrap();
        let ((mut host, edit), (sender, woken)) = (workshop(folder.path()), std::sync::mpsc::channel());
        host.watch(move || _ = sender.send(())).unwrap();
        let reload = |version| {
            milliseconds(|| {
                edit(version + 1);
                while !matches!(host.reload_if_changed(), Reload::Applied(_)) {
                    woken.recv().unwrap();
                }
            })
        };
        within(median(9, reload), 100.0, "ms")
    });

    table.row("a command, autosaved, and an undo: at 10,000 against 100", || {
        let folder = tempfile::tempdir().unwrap();
        let (mut host, _) = workshop(folder.path());
        host.autosave(folder.path().join("match.save"));
        let mut cost_at = |count: usize| {
            (host.commands().count()..count).for_each(|_| _ = host.play("end").unwrap());
            median(199, |_| {
                milliseconds(|| host.play("end").map(drop).map(|()| host.undo(1, Undo::Rewind).unwrap()).unwrap())
            })
        };
        let (early, late) = (cost_at(100), cost_at(10_000));
        format!("{late:9.2} ms {:7.3} × the time", late / early)
    });
    table.row("loading 100 mods with 5,000 definitions", || within(milliseconds(load_many), 1000.0, "ms"));
}

/// These come before all else, because memory that other rows have freed would hide growth.
pub fn run_memory(table: &Table) {
    table.row("memory: one match of melee50", || {
        let before = megabytes();
        let mut games: Vec<_> = (0..10).map(|_| start(&pack("skirmish"), Some("melee50"))).collect();
        for game in &mut games {
            turnwright::lab::playthrough(game).unwrap();
        }
        within((megabytes() - before) / 10.0, 50.0, "MB")
    });
    table.row("memory: growth over 1,000 reloads", || {
        let folder = tempfile::tempdir().unwrap();
        let (mut host, edit) = workshop(folder.path());
        let mut after = |versions: std::ops::Range<usize>| {
            versions.for_each(|version| assert!(matches!((edit(version), host.reload()).1, Reload::Applied(_))));
            megabytes()
        };
        let settled = after(1..50);
        format!("{:9.2} MB", after(50..1050) - settled)
    });
    table.row("memory: growth over a million matches", || {
        let after = |games| (simulate("tic_tac_toe", games, 1), megabytes()).1;
        let settled = after(10_000);
        format!("{:9.2} MB", after(1_000_000) - settled)
    });
}

fn launch() {
    assert_eq!(Engine::start(&["skirmish"]).play("end")["ok"], true);
}

/// Each mod has 40 units in TOML and 10 abilities in Lua.
fn load_many() {
    let each = |number: usize| {
        let unit = |unit: usize| {
            format!(
                "[unit_{unit}]\nlike = 'skirmish:soldier'\nmax_hp = 9\nattack = {unit}\ndefense = 1\nabilities = ['spell_{}']\n",
                unit % 10
            )
        };
        let spell = |spell: usize| {
            format!(
                "tw.ability('spell_{spell}', {{\n target = 'enemy',\n range = 2,\n apply = function(game, caster, target)\n  game:damage(target, caster.attack + {number}, {{ by = caster }})\n end,\n}})\n"
            )
        };
        let lua = "local tw = require('@turnwright')\n".to_owned() + &(0..10).map(spell).collect::<String>();
        add_on(&format!("mod-{number}"), &[("units.toml", (0..40).map(unit).collect()), ("main.lua", lua)])
    };
    assert!(Pack::of((0..100).map(each).collect(), None).unwrap().load().unwrap().rules.kinds.ids().len() > 4000);
}
