//! The commands that play: `play --text`, `simulate` and `engine`.

use serde_json::json;

use crate::support::{Folder, assert_says};

fn with_frost() -> Folder {
    let folder = Folder::new();
    folder.copy_in("tests/fixtures/frost", "frost");
    folder.copy_in("maps", "maps");
    folder
}

#[test]
fn a_person_plays_the_ai_to_the_end_and_the_ai_casts_an_add_ons_spell() {
    let arguments = "play skirmish --text --map maps/map_01.txt --mod frost --seed 1";
    let (status, output, errors) = with_frost().run(arguments, &"end\n".repeat(60));
    assert_eq!((status, errors.as_str()), (0, ""));
    assert_says(
        &output,
        &["The cold deepens in round 2.", "Mage b2 uses Frost Bolt", "Seat 2 wins: the enemy is destroyed."],
    );
    assert!(!output.contains('\x1b'), "a pipe gets no colours");
}

#[test]
fn text_play_has_help_forecasts_undo_and_the_log() {
    let folder = Folder::new();
    folder.write("strip.txt", "1 4\nPPPP");
    let input = "help\nshow a1\nmove a1 1,0\nundo\nredo\nfly\n? attack a1 b1\nattack a1 b1\nundo\nlog\n";
    let (status, output, errors) = folder.run("play --text --map strip.txt --option army=archer, --seed 1", input);
    assert_eq!(status, 0);
    let expected = [
        "attack PIECE ENEMY",
        "range 2 to 3",
        "Took back `move a1 1,0`.",
        "there is no command `fly`",
        "Archer b1 loses 11 to 14 health",
    ];
    assert_says(&output, &expected);
    assert_says(
        output.split("> log").nth(1).unwrap(),
        &["Archer a1 moves to 1,0 (cost 1, 3 left).", "Archer a1 uses Attack on Archer b1."],
    );
    assert_says(&errors, &["`attack a1 b1` rolled dice", "--rewind"]);
    assert_says(
        &folder.run("play --text --map strip.txt --option army=archer, --rewind", input).1,
        &["Took back `attack a1 b1`."],
    );
}

#[test]
fn help_puts_a_slash_before_a_word_that_the_game_has_taken() {
    let folder = Folder::new();
    folder.write("own/mod.toml", "id = 'own'\nversion = '1.0.0'\ndepends = ['tic_tac_toe']");
    folder.write("own/main.lua", "require('@turnwright').command('hint', { apply = function() end })");
    assert_says(&folder.run("play ./own --text", "help\n").1, &["  /hint ", "  auto [all] "]);
}

#[test]
fn simulate_gives_one_hash_in_any_process_and_for_any_number_of_jobs() {
    let folder = with_frost();
    let run =
        |more: &str| folder.json(&format!("simulate skirmish --mod frost --games 6 --seats ai,random --json {more}"));
    let first = run("--jobs 1");
    assert_eq!(
        (&first["games"], &first["wins"], &first["draws"], &first["unfinished"]),
        (&json!(6), &json!([6, 0]), &json!(0), &json!(0))
    );
    for jobs in ["--jobs 1", "--jobs 2", "--jobs 5"] {
        let again = run(jobs);
        assert_eq!((&again["hash"], &again["commands"]), (&first["hash"], &first["commands"]));
    }
    assert_ne!(run("--seed 1")["hash"], first["hash"]);
    assert_eq!(run("--max-rounds 1")["unfinished"], 6);
}

#[test]
fn the_engine_answers_every_line_with_one_line() {
    let folder = Folder::new();
    let mut engine = folder.engine("skirmish --scenario escort --seed 3");
    let start = engine.state();
    assert_eq!((&start["over"], &start["winners"]), (&json!(false), &json!([])));
    for bad in [
        "",
        "nonsense",
        "{}",
        r#"{"op": "fly"}"#,
        r#"{"op": "do"}"#,
        r#"{"op": "view", "seat": 0}"#,
        r#"{"op": "undo"}"#,
        &"[".repeat(2 << 20),
    ] {
        let answer = engine.send(bad);
        assert!(answer["ok"] == false && answer["error"].is_string(), "{answer}");
    }
    let legal = engine.ask(json!({ "op": "legal" }));
    let command = engine.ask(json!({ "op": "suggest", "agent": "ai" }))["command"].take();
    assert!(legal["seat"] == 1 && legal["commands"].as_array().unwrap().contains(&command));
    let seen = engine.ask(json!({ "op": "view", "seat": 1 }))["view"]["pieces"].take();
    assert!(seen.as_array().unwrap().iter().all(|piece| piece["owner"] == 1), "the enemy starts in fog");
    assert_eq!(engine.state()["hash"], start["hash"]);
    assert!(engine.give("end")[0]["text"].is_string());
    assert_ne!(engine.state()["hash"], start["hash"]);
    engine.ask(json!({ "op": "undo" }));
    assert_eq!(engine.state()["hash"], start["hash"]);
}

#[test]
fn the_exit_status_tells_bad_content_from_bad_usage() {
    let folder = Folder::new();
    folder.write("tiny.txt", "1 3\nPPP");
    let cases = [
        ("simulate skirmsh", 1, "did you mean `skirmish`?"),
        ("simulate skirmish --scenario seiz", 1, "did you mean `seize`?"),
        ("simulate skirmish --seats ai,simpel", 1, "skirmish:simple"),
        ("simulate skirmish --scenario seize --seats ai,ai,ai", 1, "is for 2 seats, not 3"),
        ("simulate skirmish --map nowhere.txt", 1, "cannot read nowhere.txt"),
        ("simulate skirmish --map tiny.txt", 1, "no room"),
        ("simulate skirmish --option colour=red", 1, "has no option `colour`"),
        ("simulate skirmish --seats human,ai", 2, "no seat for a human"),
        ("simulate skirmish --games 0", 2, "--games"),
        ("dance", 2, "dance"),
    ];
    for (arguments, expected, message) in cases {
        let (status, output, errors) = folder.run(arguments, "");
        assert_eq!((status, output.as_str()), (expected, ""), "{arguments}: {errors}");
        assert_says(&errors, &[message]);
    }
}

#[test]
fn what_the_help_suggests_works_in_an_empty_folder() {
    let folder = Folder::new();
    assert_eq!(folder.json("map info maps/map_01.txt --json")["topology"], "square4");
    folder.write("maps/map_01.txt", "1 3\nPPP");
    assert_eq!(folder.json("map info maps/map_01.txt --json")["width"], 3);
    assert_eq!(folder.json("simulate skirmish --sweep rider.move=4..5 --games 1 --max-rounds 1 --json")["games"], 1);
    assert_says(&folder.run("play gems --text --seats human,guest", "").2, &["leave out `--text`"]);
    let made = folder.program("new").arg("My Mod").output().unwrap().stdout;
    let quoted = if cfg!(windows) { r#"test "./My Mod""# } else { "test './My Mod'" };
    assert_says(&String::from_utf8(made).unwrap(), &[quoted]);
}
