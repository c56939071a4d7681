//! Saves, autosaves, replays and undo. `TURNWRIGHT_RUNS` sets how many random cases are tried.

use std::io::{BufRead, BufReader};

use serde_json::json;
use turnwright::engine::Stream;
use turnwright::files::Bundled;
use turnwright::host::{Host, Player, Replay, Start, Undo};
use turnwright::mods::{self, Selection};

use crate::support::{Folder, assert_says, repository};

fn runs(usual: u64) -> u64 {
    std::env::var("TURNWRIGHT_RUNS").map_or(usual, |runs| runs.parse().unwrap())
}

fn games() -> impl Iterator<Item = String> {
    Bundled::mod_ids().into_iter().filter(|id| mods::find(id).unwrap()[0].is_game())
}

fn random() -> Player {
    Player::Agent("random".into())
}

fn host(mods: &[&str], scenario: Option<&str>, seed: u64) -> Host {
    let selection = Selection { mods: mods.iter().map(|&name| name.into()).collect(), ..Selection::default() };
    let start = Start { scenario: scenario.map(Into::into), seed, ..Start::default() };
    Host::start(selection, start, Player::Human).unwrap_or_else(|problems| panic!("{problems}"))
}

fn play(host: &mut Host, player: &Player, count: u64) {
    for _ in 0..count {
        if host.game().outcome().is_none() {
            let command = host.suggest(player).unwrap();
            host.play(&command).unwrap();
        }
    }
}

/// Long matches are followed for so many commands past the save, unless a full run is asked for.
#[test]
fn a_match_saved_at_a_random_step_goes_on_alike_in_another_process() {
    let folder = Folder::new();
    let followed = if runs(0) == 0 { 40 } else { u64::MAX };
    for game in games() {
        let mut engine = folder.engine(&game);
        let scenarios = host(&[&game], None, 0).game().rules().clone();
        for seed in 0..runs(4) {
            let scenario = scenarios.scenarios.ids().map(|id| &*scenarios.scenarios.label(id).id).collect::<Vec<_>>();
            let mut unbroken = host(&[&game], Some(scenario[seed as usize % scenario.len()]), seed);
            let longest = 1 << (seed % 8);
            play(&mut unbroken, &random(), Stream::new(seed, 9).at(0) % longest + 1);
            unbroken.save(&folder.path("match.save")).unwrap();
            engine.ask(json!({ "op": "load", "path": "match.save" }));
            let mut played = 0;
            while unbroken.game().outcome().is_none() && played < followed {
                let command = turnwright::ai::Agent::Random.decide(unbroken.game()).unwrap();
                let text = unbroken.game().text(&command);
                unbroken.game().play(&command).unwrap();
                engine.give(&text);
                played += 1;
            }
            assert_eq!(engine.state()["hash"], unbroken.game().hash(), "{game}, seed {seed}");
        }
    }
}

#[test]
fn killing_the_program_at_any_moment_leaves_a_save_that_opens() {
    for run in 0..runs(20) {
        let folder = Folder::new();
        let mut child =
            folder.program(&format!("play skirmish --text --seats random,random --seed {run}")).spawn().unwrap();
        // The pipe holds more than is read here, so the program is at some later point of its own.
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        lines.nth(22 + (Stream::new(run, 0).at(0) % 100) as usize).unwrap().unwrap();
        child.kill().unwrap();
        child.wait().unwrap();
        let saves: Vec<_> = folder.path("home/saves").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
        assert_eq!(saves.len(), 1);
        let mut host = Host::load(&saves[0], &[]).unwrap_or_else(|problems| panic!("{problems}"));
        assert_eq!(host.commands().count() as u64, host.game().command_count());
        assert!(host.game().command_count() > 0);
    }
}

#[test]
fn an_autosave_only_grows_follows_undos_and_drops_a_torn_last_record() {
    let (folder, mut host) = (Folder::new(), host(&["skirmish"], None, 1));
    host.autosave(folder.path("auto.save"));
    let (mut hashes, mut before) = (Vec::new(), String::new());
    for step in 0..12 {
        if step % 5 == 4 {
            host.undo(2, Undo::Rewind).unwrap()
        } else {
            play(&mut host, &random(), 1)
        }
        let now = folder.read("auto.save");
        assert!(now.starts_with(&before) && now.len() > before.len());
        hashes.push((now.len(), host.game().hash()));
        before = now;
    }
    for pair in hashes.windows(2) {
        for (length, expected) in [
            (pair[0].0, &pair[0].1),
            (pair[0].0 + 9, &pair[0].1),
            (pair[1].0 - 3, &pair[0].1),
            (pair[1].0 - 1, &pair[1].1),
        ] {
            folder.write("torn.save", &before[..length]);
            assert_eq!(Host::load(&folder.path("torn.save"), &[]).unwrap().game().hash(), *expected);
        }
    }
}

#[test]
fn a_damaged_or_newer_file_is_refused_and_left_alone() {
    let (folder, mut host) = (Folder::new(), host(&["skirmish"], None, 1));
    play(&mut host, &random(), 5);
    host.save(&folder.path("good.save")).unwrap();
    let good = folder.read("good.save");
    let without_line = |lost: usize| {
        good.split_inclusive('\n').enumerate().filter(|line| line.0 != lost).map(|line| line.1).collect::<String>()
    };
    let cases = [
        (good.replace("\"format\":2", "\"format\":3"), "is a save of format 3, and this version reads up to 2"),
        (good.replace("\"seed\":1", "\"seed\":2"), "is damaged at line 3"),
        (without_line(4), "is damaged at line 5"),
        (good[..60].to_owned(), "it ends before the match's start"),
        (String::new(), "is not a Turnwright save"),
        ("id = 'frost'".into(), "is not a Turnwright save"),
    ];
    for (text, message) in cases {
        folder.write("bad.save", &text);
        let (status, _, errors) = folder.run("play --text --load bad.save", "end\n");
        assert_says(&errors, &[message]);
        assert_eq!((status, folder.read("bad.save")), (1, text));
    }
    assert_says(&host.save(&folder.path("bad.save")).unwrap_err().message, &["is not a save"]);
    folder.write("windows.save", format!("\u{feff}{}\r\n", good.replace('\n', " \r\n")));
    assert_eq!(Host::load(&folder.path("windows.save"), &[]).unwrap().game().hash(), host.game().hash());
}

/// A match with the frost sample, saved after a bolt has chilled a piece.
fn frosty() -> Folder {
    let folder = Folder::new();
    folder.copy_in("tests/fixtures/frost", "frost");
    folder.write("strip.txt", "1 4\nPPPP");
    let mut engine = folder.engine("skirmish --mod frost --map strip.txt --option army=mage,");
    engine.give("move a1 1,0");
    engine.give("frost_bolt a1 b1");
    engine.ask(json!({ "op": "save", "path": "match.save" }));
    std::fs::remove_file(folder.path("strip.txt")).unwrap();
    folder
}

#[test]
fn a_save_opens_after_its_mod_renames_things_and_is_migrated_once() {
    let folder = frosty();
    let update = folder
        .read("frost/main.lua")
        .replace("\"chilled\"", "\"numb\"")
        .replace("turns = 2,", "turns = 2, formerly = 'chilled',")
        + "tw.variable('thaws', { on = 'match', default = 0 })
        tw.migration('1.0.0', function(game) game:add(game, 'thaws', 100) end)
        tw.migration('1.1.0', function(game) game:add(game, 'thaws', 1) end)";
    folder.write("frost/main.lua", update);
    folder.write("frost/mod.toml", folder.read("frost/mod.toml").replace("1.0.0", "1.2.0"));
    let mut engine = folder.engine("skirmish");
    for _ in 0..2 {
        engine.ask(json!({ "op": "load", "path": "match.save" }));
        let view = engine.ask(json!({ "op": "view", "seat": 1 }))["view"].take();
        assert_eq!(
            (&view["pieces"][1]["statuses"][0]["id"], &view["holders"]["match"]["fields"]["thaws"]),
            (&json!("frost:numb"), &json!(1))
        );
        engine.ask(json!({ "op": "save", "path": "match.save" }));
    }
    engine.ask(json!({ "op": "undo" }));
    let view = engine.ask(json!({ "op": "view", "seat": 1 }))["view"].take();
    assert_eq!((&view["pieces"][1]["statuses"], &view["holders"]["match"]["fields"]["thaws"]), (&json!([]), &json!(1)));
}

#[test]
fn all_that_a_save_misses_is_listed() {
    let folder = frosty();
    let saved = folder.read("match.save");
    folder.write("frost/main.lua", "-- nothing");
    let (status, _, errors) = folder.run("play --text --load match.save", "");
    assert_says(&errors, &["the status `frost:chilled`", "the ability `frost:frost_bolt`"]);
    std::fs::remove_dir_all(folder.path("frost")).unwrap();
    assert_says(&folder.run("play --text --load match.save", "").2, &["needs the mod `frost` 1.0.0", "--mod"]);
    assert_eq!((status, folder.read("match.save")), (1, saved));
    assert_says(&folder.run("replay match.save --log", "").1, &["seat 1> frost_bolt a1 b1", "Mage b1 is Chilled"]);
}

#[test]
fn replay_names_the_first_event_that_differs_and_the_rules_that_it_lacks() {
    let folder = frosty();
    let (status, output, _) = folder.run("replay match.save", "");
    assert_eq!((status, output.lines().last()), (0, Some("Segment 1 (commands 1 to 2): every event is the same.")));
    folder.copy_in("tests/fixtures/frost", "edited");
    folder.write("edited/main.lua", folder.read("frost/main.lua").replace("caster.attack + game:roll(1, 4)", "7"));
    let (status, output, _) = folder.run("replay match.save --mod edited", "");
    assert_eq!(status, 1);
    assert_says(
        &output,
        &[
            "rules that are not at hand (the files of `frost` differ)",
            "Command 2, `frost_bolt a1 b1`",
            "now: Mage b1 takes 7 damage",
        ],
    );
}

#[test]
fn undo_stops_at_a_roll_or_a_discovery_and_rewinding_gives_the_same_dice() {
    let mut host = host(&["skirmish"], Some("escort"), 4);
    host.play("wait a1").unwrap();
    host.undo(1, Undo::Fair).unwrap();
    assert_eq!(host.next_redo(), Some("wait a1"));
    let scout = host
        .game()
        .options()
        .unwrap()
        .iter()
        .filter(|command| command.piece.is_some_and(|piece| piece.to_string() == "a4"))
        .nth(9)
        .unwrap();
    let scout = host.game().text(&scout);
    host.play(&scout).unwrap();
    assert_says(&host.undo(1, Undo::Fair).unwrap_err().to_string(), &["revealed something"]);

    play(&mut host, &Player::Agent("ai".into()), 80);
    assert!(host.game().roll_count() > 0);
    let (count, end) = (host.commands().count(), host.game().hash());
    host.undo(count, Undo::Rewind).unwrap();
    while let Some(command) = host.next_redo().map(str::to_owned) {
        host.play(&command).unwrap();
    }
    assert_eq!(host.game().hash(), end);
}

/// These files were written by the version that brought each format. Never write them again.
#[test]
fn saves_of_every_format_open_and_play_on() {
    for format in 1..=2 {
        let saves = repository(&format!("tests/fixtures/saves/format-{format}"));
        let mut opened = 0;
        for path in saves.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let mut host = Host::load(&path, &[]).unwrap_or_else(|problems| panic!("{}: {problems}", path.display()));
            let count = host.commands().count();
            assert!(count > 3 && Replay::transcript_of(&path).unwrap().len() > count);
            assert_eq!(host.snapshot_after(count).unwrap().hash(), host.game().hash());
            host.undo(2, Undo::Rewind).unwrap();
            play(&mut host, &random(), 20);
            opened += 1;
        }
        assert!(opened >= 4);
    }
}

#[test]
fn a_save_is_refused_if_newer_mods_wall_a_piece_in() {
    let folder = Folder::new();
    for (name, map) in [("before", "GGG"), ("after", "GWG"), ("elsewhere", "GGW")] {
        folder.write(&format!("{name}/mod.toml"), "id = 'edit'\nversion = '1.0.0'");
        folder.write(&format!("{name}/main.lua"), format!("local tw = require('@turnwright')
            tw.terrain('grass', {{ cost = 1, letter = 'G' }}) tw.terrain('wall', {{ cost = 'impassable', letter = 'W' }})
            tw.unit('ogre', {{ max_hp = 9 }})
            tw.command('entomb', {{ apply = function(game) game:set_terrain(game:cell(0, 0), 'wall') end }})
            tw.game({{ order = 'sides', rounds = 9, map = {{ text = '1 3\\n{map}' }}, setup = function(game)
                game:spawn('ogre', 1, game:cell(0, 0)) game:spawn('ogre', 2, game:cell(1, 0))
            end }})"));
    }
    folder.run("play ./before --text", "entomb\nsave match.save\n");
    let saved = folder.read("match.save");
    let (status, _, errors) = folder.run("play --text --load match.save --mod ./after", "");
    assert_says(&errors, &["Ogre b1 stands on 1,0, which would be Wall"]);
    assert_eq!((status, folder.read("match.save")), (1, saved));
    // The ogre that the rules themselves walled in is no obstacle.
    assert_eq!(folder.run("play --text --load match.save --mod ./elsewhere", "").0, 0);
}

#[test]
fn a_resignation_stays_in_the_history_when_the_mods_change() {
    let folder = Folder::new();
    folder.copy_in("tests/fixtures/frost", "frost");
    let mut host = host(&["skirmish", folder.path("frost").to_str().unwrap()], None, 0);
    host.resign(turnwright::rules::Seat(1)).unwrap();
    folder.write("frost/main.lua", folder.read("frost/main.lua") + "-- edited");
    host.reload();
    assert_eq!(host.log().last().unwrap().event["type"], "over");
}

#[test]
fn play_goes_on_after_a_command_has_run_out_of_budget() {
    let folder = Folder::new();
    folder.write("bad/mod.toml", "id = 'bad'\nversion = '1.0.0'\ndepends = ['skirmish']");
    folder.write(
        "bad/main.lua",
        "local tw = require('@turnwright')
        tw.status('keen', { modify = { sight = function() return math.max(1, #tostring(1)) end } })
        tw.on('start', function(game) game:add_status(game, 'keen') end)
        tw.command('hang', { apply = function() while true do end end })",
    );
    let mut host = host(&["skirmish", folder.path("bad").to_str().unwrap()], Some("escort"), 0);
    host.play("hang").unwrap_err();
    host.play("end").unwrap();
}

#[test]
fn no_save_is_written_that_is_too_large_to_read() {
    let (folder, mut host) = (Folder::new(), host(&["skirmish"], None, 1));
    host.autosave(folder.path("auto.save"));
    play(&mut host, &random(), 3);
    host.save(&folder.path("own.save")).unwrap();
    play(&mut host, &random(), 1);
    let (saved, hash) = (["auto.save", "own.save"].map(|name| folder.read(name)), host.game().hash());
    host.limit_saves(saved[0].len() as u64 + 1);
    play(&mut host, &random(), 3);
    assert_says(&host.save(&folder.path("own.save")).unwrap_err().message, &["has outgrown", "last save is kept"]);
    assert_eq!(["auto.save", "own.save"].map(|name| folder.read(name)), saved);
    assert_eq!(Host::load(&folder.path("auto.save"), &[]).unwrap().game().hash(), hash);
    // The match itself has lost nothing, and is autosaved again once it fits.
    assert_eq!(host.commands().count(), 7);
    host.undo(4, Undo::Rewind).unwrap();
    assert_eq!(Host::load(&folder.path("auto.save"), &[]).unwrap().game().hash(), host.game().hash());
}

#[test]
fn continuing_does_not_read_finished_matches() {
    let folder = Folder::new();
    let saves = || folder.path("home/saves").read_dir().unwrap().map(|entry| entry.unwrap().path());
    folder.run("play connect_four --text --seats human,human", "drop 3\n");
    let unfinished = saves().next().unwrap();
    folder.run("play tic_tac_toe --text --seats random,random", "");
    folder.spoil_unnoticed(&saves().find(|path| *path != unfinished).unwrap());
    let (status, output, errors) = folder.run("play --text --continue", "drop 4\n");
    assert_eq!(status, 0, "{errors}");
    assert_says(&output, &["Drop 4"]);
}

#[test]
fn saves_of_every_format_replay() {
    for (format, game) in [(1, "lanes"), (2, "lanes"), (1, "gems"), (2, "gems")] {
        let replay =
            Replay::of(&repository(&format!("tests/fixtures/saves/format-{format}/{game}.save")), &[]).unwrap();
        assert_eq!(replay.segments.iter().find_map(|segment| segment.difference.clone()), None, "{game}, {format}");
    }
}
