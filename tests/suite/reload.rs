//! Hot reload, through the program and real files, however an editor saves them.

use std::io::{BufRead, BufReader, Write};
use std::time::Duration;

use serde_json::{Value as Json, json};

use crate::support::{Engine, Folder, assert_says};

const BOLT: &str = "caster.attack + game:roll(1, 4)";
const DUEL: &str = "[duel]\nmap = 'duel.txt'\npieces = [{ seat = 1, kind = 'skirmish:mage', at = '0,0' }, { seat = 2, kind = 'dummy', at = '2,0' }]";
const DUMMY: &str = "[dummy]\nmax_hp = 900\nattack = 1\ndefense = 0\n";

/// The frost sample, with a duel against a piece that outlasts many bolts.
fn workshop() -> Folder {
    let folder = Folder::new();
    folder.copy_in("tests/fixtures/frost", "frost");
    folder.write("frost/scenarios.toml", DUEL);
    folder.write("frost/units.toml", DUMMY);
    folder.write("frost/duel.txt", "1 4\nPPPP");
    folder
}

fn duel(folder: &Folder) -> Engine {
    folder.engine("skirmish --mod frost --scenario duel")
}

fn with_damage(damage: i64) -> String {
    let original = std::fs::read_to_string(crate::support::repository("tests/fixtures/frost/main.lua")).unwrap();
    assert!(original.contains(BOLT));
    original.replace(BOLT, &damage.to_string())
}

/// Asks for the state until the watcher has done its work.
#[track_caller]
fn wait_for(engine: &mut Engine, done: impl Fn(&Json) -> bool) -> Json {
    for _ in 0..2000 {
        let state = engine.state();
        if done(&state) {
            return state;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("nothing was reloaded: {}", engine.state());
}

#[track_caller]
fn reloaded(engine: &mut Engine, save: impl FnOnce()) {
    let before = engine.state()["rules"].clone();
    save();
    wait_for(engine, |state| state["rules"] != before && state["reload_error"].is_null());
}

#[track_caller]
fn refused(engine: &mut Engine, save: impl FnOnce()) -> String {
    let before = engine.state();
    save();
    let state =
        wait_for(engine, |state| state["reload_error"].is_string() && state["reload_error"] != before["reload_error"]);
    assert_eq!((&state["rules"], &state["hash"]), (&before["rules"], &before["hash"]));
    state["reload_error"].as_str().unwrap().into()
}

/// Casts the bolt, waits until it is ready again, and returns its damage.
fn cast(engine: &mut Engine) -> Json {
    let damage = engine.give("frost_bolt a1 b1")[1]["amount"].clone();
    (0..4).for_each(|_| _ = engine.give("end"));
    damage
}

fn dummy(engine: &mut Engine) -> Json {
    engine.ask(json!({ "op": "view", "seat": 1 }))["view"]["pieces"][1].take()
}

#[test]
fn every_way_of_saving_changes_the_next_cast() {
    let folder = workshop();
    let (mut engine, main) = (duel(&folder), folder.path("frost/main.lua"));
    let in_place = |text: String| folder.write("frost/main.lua", text);
    let renamed_over = |text: String| {
        folder.write("frost/.main.lua.tmp", text);
        std::fs::rename(folder.path("frost/.main.lua.tmp"), &main).unwrap();
    };
    let truncated_first = |text: String| {
        let mut file = std::fs::File::create(&main).unwrap();
        std::thread::sleep(Duration::from_millis(100));
        file.write_all(text.as_bytes()).unwrap();
    };
    let backed_up_first = |text: String| {
        std::fs::rename(&main, folder.path("frost/main.lua~")).unwrap();
        in_place(text);
    };
    let folder_replaced = |text: String| {
        std::fs::rename(folder.path("frost"), folder.path("old")).unwrap();
        std::fs::create_dir(folder.path("frost")).unwrap();
        for name in ["mod.toml", "scenarios.toml", "units.toml", "duel.txt"] {
            folder.write(&format!("frost/{name}"), folder.read(&format!("old/{name}")));
        }
        in_place(text);
    };
    let ways: [&dyn Fn(String); 6] =
        [&in_place, &renamed_over, &truncated_first, &backed_up_first, &folder_replaced, &renamed_over];
    for (damage, save) in (41..).zip(ways) {
        reloaded(&mut engine, || save(with_damage(damage)));
        assert_eq!(cast(&mut engine), damage);
    }
}

#[test]
fn pieces_take_new_numbers_and_keep_their_wounds_and_statuses() {
    let folder = workshop();
    folder.write("frost/main.lua", with_damage(50));
    let mut engine = duel(&folder);
    engine.give("frost_bolt a1 b1");
    reloaded(&mut engine, || {
        // Each of these is broken without the other.
        folder.write("frost/units.toml", DUMMY.replace("900", "200") + "move = 7\ngrit = 2");
        folder.write("frost/main.lua", with_damage(50) + "tw.stat('grit', { default = 0 })");
    });
    let piece = dummy(&mut engine);
    assert_eq!((&piece["hp"], &piece["max_hp"], &piece["fields"]["move"]), (&json!(150), &json!(200), &json!(5)));
    assert_eq!((&piece["statuses"][0]["id"], &piece["statuses"][0]["turns"]), (&json!("frost:chilled"), &json!(2)));
    assert_eq!(
        engine.send(r#"{"op": "do", "command": "frost_bolt a1 b1"}"#)["error"],
        "Frost Bolt is ready in round 3, and this is round 1"
    );

    engine.ask(json!({ "op": "undo" }));
    assert_eq!(dummy(&mut engine)["hp"], 200, "an undo goes back past a reload, and keeps the new rules");
}

#[test]
fn a_broken_edit_leaves_the_old_rules_until_the_next_good_save() {
    let folder = workshop();
    folder.write("frost/main.lua", with_damage(50));
    let mut engine = duel(&folder);
    engine.give("frost_bolt a1 b1");
    let edits = [
        (
            "main.lua",
            with_damage(50).replace("cooldown = 2,", "cooldown = = 2,"),
            vec!["frost/main.lua:9", "cooldown = = 2,"],
        ),
        ("main.lua", with_damage(50).replace("chilled", "cold"), vec!["Dummy b1 uses the status `frost:chilled`"]),
        ("main.lua", String::new(), vec!["frost/main.lua is empty"]),
        ("units.toml", DUMMY.replace("attack", "atack"), vec!["frost/units.toml:3", "unknown key `atack`"]),
        ("duel.txt", "1 4\nPPP".into(), vec!["frost/duel.txt:2", "this row has 3 cells"]),
        ("duel.txt", "1 2\nPP".into(), vec!["b1 stands on 2,0"]),
        ("duel.txt", "1 4\nPPWP".into(), vec!["Dummy b1 stands on 2,0, which would be Wall"]),
    ];
    for (name, text, expected) in edits {
        let (path, good) = (format!("frost/{name}"), folder.read(&format!("frost/{name}")));
        assert_says(&refused(&mut engine, || folder.write(&path, text)), &expected);
        folder.write(&path, good);
        wait_for(&mut engine, |state| state["reload_error"].is_null());
    }
    refused(&mut engine, || folder.write("frost/main.lua", "error('no')"));
    (0..4).for_each(|_| _ = engine.give("end"));
    assert_eq!(cast(&mut engine), 50);
    reloaded(&mut engine, || folder.write("frost/main.lua", with_damage(60)));
    assert_eq!(cast(&mut engine), 60);
}

#[test]
fn a_map_that_was_given_on_the_command_line_reloads() {
    let folder = workshop();
    folder.write("own.txt", "1 4\nPPPP");
    let mut engine = folder.engine("skirmish --mod frost --scenario duel --map own.txt");
    reloaded(&mut engine, || {
        folder.write("own.new", "2 5\nPWPPP\nPPPPP");
        std::fs::rename(folder.path("own.new"), folder.path("own.txt")).unwrap();
    });
    assert_eq!(dummy(&mut engine)["cells"], json!(["2,0"]));
    assert_says(&engine.send(r#"{"op": "do", "command": "frost_bolt a1 b1"}"#).to_string(), &["no line of sight"]);
    engine.give("move a1 2,1");
}

#[test]
fn text_play_takes_an_edit_while_it_waits_and_offers_to_rewind() {
    let folder = workshop();
    folder.write("frost/main.lua", with_damage(50));
    let mut child =
        folder.program("play skirmish --text --mod frost --scenario duel --seats human,human").spawn().unwrap();
    let (mut input, mut lines) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let mut expect = |part: &str| assert!(lines.any(|line| line.unwrap().contains(part)), "{part:?} was never printed");
    writeln!(input, "frost_bolt a1 b1\nend").unwrap();
    expect("takes 50 damage");
    expect("seat 2 to play");
    folder.write("frost/main.lua", with_damage(70));
    for part in
        ["Reloaded frost/main.lua", "Command 1, `frost_bolt a1 b1`", "was: Dummy b1 takes 50", "now: Dummy b1 takes 70"]
    {
        expect(part);
    }
    writeln!(input, "rewind\nfrost_bolt a1 b1\nquit").unwrap();
    expect("takes 70 damage from Mage a1 (830 left)");
    assert!(child.wait().unwrap().success());
}

/// Whether a match of the workshop is told of a change when `act` is done, and then when a script is edited.
#[cfg(unix)]
fn wakings(folder: &Folder, act: impl FnOnce()) -> [bool; 2] {
    use turnwright::host::{Host, Player, Start};

    let selection = turnwright::mods::Selection::of(folder.path("frost").to_str().unwrap());
    let mut host = Host::start(selection, Start::default(), Player::Human).unwrap();
    let (sender, woken) = std::sync::mpsc::channel();
    host.watch(move || _ = sender.send(())).unwrap();
    act();
    let early = woken.recv_timeout(Duration::from_millis(300)).is_ok();
    folder.write("frost/main.lua", with_damage(1));
    [early, early || woken.recv_timeout(Duration::from_secs(60)).is_ok()]
}

#[cfg(unix)]
#[test]
fn the_watch_does_not_follow_a_link_out_of_a_mod() {
    let folder = workshop();
    folder.write("elsewhere/notes.txt", "");
    std::os::unix::fs::symlink(folder.path("elsewhere"), folder.path("frost/link")).unwrap();
    assert_eq!(wakings(&folder, || folder.write("elsewhere/notes.txt", "changed")), [false, true]);
}

/// A path that is too long is the one kind that not even root can watch.
#[cfg(unix)]
#[test]
fn a_folder_that_cannot_be_watched_does_not_set_off_reloads() {
    let folder = workshop();
    std::fs::create_dir(folder.path("frost/.cache")).unwrap();
    for _ in 0..20 {
        std::fs::create_dir(folder.path("outer")).unwrap();
        std::fs::rename(folder.path("frost/.cache"), folder.path("outer").join("x".repeat(250))).unwrap();
        std::fs::rename(folder.path("outer"), folder.path("frost/.cache")).unwrap();
    }
    assert_eq!(wakings(&folder, || {}), [false, true]);
}

/// A watch on a folder is not told of a write through a hard link that lies elsewhere.
#[cfg(target_os = "linux")]
#[test]
fn an_edit_of_which_the_system_sends_no_event_is_found_by_polling() {
    let folder = workshop();
    std::fs::create_dir(folder.path("away")).unwrap();
    std::fs::hard_link(folder.path("frost/main.lua"), folder.path("away/main.lua")).unwrap();
    let mut engine = duel(&folder);
    reloaded(&mut engine, || folder.write("away/main.lua", with_damage(77)));
    assert_eq!(cast(&mut engine), 77);
}

#[test]
fn text_play_reloads_by_hand() {
    let (status, output, _) = workshop().run("play skirmish --text --mod frost --scenario duel", "reload\nquit\n");
    assert_says(&output, &["The rules are up to date."]);
    assert_eq!(status, 0);
}

#[test]
fn installing_and_removing_never_reach_into_a_match_but_edits_do() {
    let folder = Folder::new();
    let write = |id: &str, manifest: &str, lua: &str| {
        folder.write(&format!("work/{id}/mod.toml"), format!("id = '{id}'\nversion = '1.0.0'\n{manifest}"));
        folder.write(&format!("work/{id}/main.lua"), lua);
    };
    let saying = |id: &str, line: &str| {
        let lua =
            format!("require('@turnwright').command('{id}', {{ apply = function(game) game:log('{line}') end }})");
        write(id, "depends = ['tic_tac_toe']", &lua);
    };
    saying("shout", "old shout");
    saying("whisper", "old whisper");
    assert_eq!(folder.run("mods install work/shout", "").0, 0);
    let mut engine = folder.engine("tic_tac_toe --mod shout --mod work/whisper");
    engine.state();

    saying("shout", "new shout");
    folder.copy_in("mods/tic_tac_toe", "work/tic_tac_toe");
    folder.write("work/tic_tac_toe/main.lua", folder.read("work/tic_tac_toe/main.lua").replace("\"mark\"", "\"put\""));
    assert_eq!(
        (folder.run("mods install work/shout", "").0, folder.run("mods install work/tic_tac_toe", "").0),
        (0, 0)
    );
    saying("whisper", "new whisper");
    engine.ask(json!({ "op": "reload" }));
    assert_says(&engine.give("shout").to_string(), &["old shout"]);
    assert_says(&engine.give("whisper").to_string(), &["new whisper"]);
    engine.give("mark 0,0");

    assert_eq!(folder.run("mods remove shout", "").0, 0);
    engine.ask(json!({ "op": "reload" }));
    assert_says(&engine.give("shout").to_string(), &["old shout"]);
}
