//! `simulate` as a balance lab, and `merge`.

use serde_json::{Value as Json, json};
use turnwright::lab::Rate;

use crate::support::{Folder, assert_says};

/// Each seat has one fighter, who hits for `numbers.power`. Seat 1 starts, and needs three hits.
const DUEL: &str = r#"local tw = require("@turnwright")
local hit = tw.numbers("hit")
tw.game({ order = "seats", rounds = 9, map = { width = 2, height = 1 }, pieces = {
    { kind = "knight", seat = 1, at = "0,0" }, { kind = "troll", seat = 2, at = "1,0" },
} })
tw.unit("knight", { name = "<script>alert(1)</script>", max_hp = 30, abilities = { "hit", "pray" } })
tw.unit("troll", { max_hp = 30, abilities = { "hit" } })
tw.unit("ghost", { max_hp = 1 })
tw.ability("hit", { target = "enemy", numbers = { power = 10 }, apply = function(game, user, target)
    game:damage(target, hit.power, { by = user })
end })
tw.ability("pray", { usable = function() return false end, apply = function() end })
tw.victory("rout", require("@turnwright/tactics").last_team_standing, { name = "=1+1;@SUM(A1)" })
"#;

fn with_duel() -> Folder {
    let folder = Folder::new();
    folder.write("duel/mod.toml", "id = \"duel\"\nname = \"A & <b>\"\nversion = \"1.0.0\"\n");
    folder.write("duel/main.lua", DUEL);
    folder.write("more/mod.toml", "id = \"more\"\nversion = \"1.0.0\"\ndepends = [\"duel\"]\n");
    folder
}

#[track_caller]
fn output(folder: &Folder, arguments: &str) -> String {
    let (status, output, errors) = folder.run(arguments, "");
    assert_eq!(status, 0, "{errors}");
    output
}

fn untimed(mut result: Json) -> Json {
    assert!(result["seconds"].take().is_number());
    for variant in result.get_mut("variants").and_then(Json::as_array_mut).into_iter().flatten() {
        variant["seconds"].take();
    }
    result
}

#[test]
fn intervals_have_their_known_values() {
    // Wilson's intervals for 81/263 and 0/20, and Newcombe's for 56/70 against 48/80.
    let ends = |rate: Rate| format!("{:.4} {:.4}", rate.low, rate.high);
    assert_eq!(ends(Rate::of(81.0, 263)), "0.2553 0.3662");
    assert_eq!(ends(Rate::of(0.0, 20)), "0.0000 0.1611");
    assert_eq!(ends(Rate::of(56.0, 70).minus(Rate::of(48.0, 80))), "0.0524 0.3339");
}

#[test]
fn statistics_count_what_happened_and_only_on_request() {
    let folder = with_duel();
    assert!(folder.json("simulate duel --games 1 --json").get("statistics").is_none());
    let result = folder.json("simulate duel --games 40 --json --stats");
    let figures = |sort: &str, index: usize| {
        ["fielded", "survived", "uses", "damage", "taken", "kills"]
            .map(|key| result["statistics"][sort][index][key].as_u64().unwrap())
    };
    assert_eq!(figures("pieces", 0), [40, 40, 120, 1200, 800, 40]);
    assert_eq!(figures("pieces", 1), [40, 0, 80, 800, 1200, 0]);
    assert_eq!(figures("abilities", 0), [80, 0, 200, 2000, 0, 40]);
    assert_eq!(result["statistics"]["cells"], json!({ "0": [40, 800, 0], "1": [40, 1200, 40] }));
    assert_eq!(result["lengths"], json!({ "3": 40 }));
    assert_says(
        &result["findings"].to_string(),
        &["Dominates: <script>", "Never used: Pray.", "Never in play: Ghost."],
    );
    assert_says(&output(&folder, "simulate duel --games 40"), &["100.0% (91.2 to 100.0)", "Never used: Pray."]);
}

#[test]
fn rotating_credits_each_agent_wherever_it_sits() {
    let folder = Folder::new();
    folder.write("race/mod.toml", "id = \"race\"\nversion = \"1.0.0\"\n");
    let lua = "local tw = require('@turnwright') tw.game({ order = 'seats', seats = 3, rounds = 1 })
        tw.command('win', { apply = function(game, seat) game:finish({ winners = { seat } }) end })
        tw.command('pass', { apply = function() end })
        for _, verb in { 'win', 'pass' } do tw.ai(verb, { choose = function() return { verb } end }) end";
    folder.write("race/main.lua", lua);
    let result = folder.json("simulate race --seats pass,win,pass --games 7 --rotate --json --csv out.csv");
    assert_eq!(result["wins"], json!([2, 3, 2]));
    assert_eq!([0, 1, 2].map(|agent| result["agents"][agent]["wins"].as_u64().unwrap()), [0, 7, 0]);
    assert_says(&folder.read("out.csv"), &[",0,pass,win,pass,win,2,", ",1,pass,pass,win,win,3,"]);
    let drawn = folder.json("simulate race --seats pass,pass,pass --games 3 --json");
    assert_eq!(drawn["seats"][0]["score"]["rate"], 1.0 / 3.0);
}

#[test]
fn comparisons_play_each_ruleset() {
    let folder = with_duel();
    folder.write("more/units.toml", "[\"duel:knight\"]\nmax_hp = 20\n");
    let wins = |result: &Json| {
        result["variants"].as_array().unwrap().iter().map(|each| json!([each["label"], each["wins"]])).collect::<Json>()
    };
    let compared = folder.json("simulate duel --mod more --against-base --games 4 --json");
    assert_eq!(wins(&compared), json!([["base", [4, 0]], ["with mods", [0, 4]]]));
    assert_eq!(compared["variants"][1]["change"]["seats"][0]["rate"], -1.0);
    let swept = folder.json("simulate duel --sweep troll.max_hp=20..40:10 --games 2 --json");
    assert_eq!(wins(&swept), json!([["20", [2, 0]], ["30", [2, 0]], ["40", [0, 2]]]));
    let swept = folder.json("simulate duel --sweep duel:hit.numbers.power=3..4 --games 2 --json");
    assert_eq!(wins(&swept), json!([["3", [0, 0]], ["4", [2, 0]]]));
}

#[test]
fn shards_merge_into_exactly_one_run() {
    let folder = Folder::new();
    let study = "simulate lanes --seats random,random --games 5 --seed 3 --rotate --sweep warden.attack=10..11";
    let whole = folder.json(&format!("{study} --jobs 2 --json --stats --csv whole.csv --report whole.html"));
    for shard in 1..=3 {
        folder.write(&format!("{shard}.jsonl"), output(&folder, &format!("{study} --jobs 1 --shard {shard}/3")));
    }
    let merged = folder.json("merge 3.jsonl 1.jsonl 2.jsonl --json --stats --csv merged.csv --report merged.html");
    assert_eq!(untimed(merged), untimed(whole));
    assert_eq!(folder.read("merged.csv"), folder.read("whole.csv"));
    assert_eq!(folder.read("merged.csv").lines().count(), 11);
    assert!(folder.read("merged.html") == folder.read("whole.html"));

    let second = folder.read("2.jsonl");
    folder.write("cut.jsonl", &second[..second.len() - 20]);
    folder.write("other.jsonl", second.replacen("\"seed\":3", "\"seed\":4", 1));
    folder.write("altered.jsonl", second.replacen("\"winners\":[", "\"winners\":[0,", 1));
    for (second, why) in [
        ("", "shard 2/3 is missing"),
        ("1.jsonl", "are both shard 1/3"),
        ("cut.jsonl", "it ends early"),
        ("other.jsonl", "different studies"),
        ("altered.jsonl", "altered.jsonl is not a whole shard"),
        ("whole.csv", "whole.csv is not a whole shard"),
    ] {
        let (status, _, errors) = folder.run(&format!("merge 1.jsonl {second} 3.jsonl"), "");
        assert_eq!(status, 1);
        assert_says(&errors, &[why]);
    }
}

#[test]
fn a_mods_text_stays_text_in_the_report_and_the_spreadsheet() {
    let folder = with_duel();
    output(&folder, "simulate duel --games 30 --report out.html --csv out.csv");
    let page = folder.read("out.html");
    assert_says(&page, &["<title>A &amp; &lt;b&gt;</title>", "<td>&lt;script&gt;alert(1)", "Deaths a match"]);
    assert!(!["<script", "<b>", "src=", "href="].iter().any(|markup| page.contains(markup)));
    assert_says(&folder.read("out.csv"), &[",'=1+1;'@SUM(A1),"]);
}

#[test]
fn a_failing_match_leaves_a_save_that_fails_again() {
    let folder = with_duel();
    let lua = "require('@turnwright').on('damaged', function(game)
        if game.round == 2 and game:roll(1, 8) == 1 then error('fumble') end
    end)";
    folder.write("more/main.lua", lua);
    for more in ["", "--sweep troll.max_hp=50..50"] {
        let (status, _, errors) = folder.run(&format!("simulate duel --mod more --games 50 {more}"), "");
        assert_eq!(status, 1);
        assert_says(&errors, &["fumble", "in the match with seed"]);
        let path = errors.split_once("--load ").unwrap().1.lines().next().unwrap();
        let mut engine = folder.engine("duel");
        engine.ask(json!({ "op": "load", "path": path }));
        let command = engine.ask(json!({ "op": "suggest" }))["command"].take();
        assert_says(&engine.send(&json!({ "op": "do", "command": command }).to_string()).to_string(), &["fumble"]);
    }
}

#[test]
fn mistakes_in_a_study_are_explained() {
    let folder = with_duel();
    for (options, status, why) in [
        ("--against-base", 2, "--mod"),
        ("--shard 0/3", 2, "I from 1 to N"),
        ("--shard 1/3 --csv out.csv", 2, "cannot be used with"),
        ("--sweep troll=1..2", 2, "ID.FIELD=A..B"),
        ("--sweep troll.max_hp=9..1", 2, "9 is greater than 1"),
        ("--sweep troll.max_hp=1..2000000000", 2, "at most 100 values"),
        ("--sweep trol.max_hp=1..2", 1, "duel:troll"),
        ("--sweep troll.max_hpp=1..2", 1, "did you mean `max_hp`"),
        ("--sweep hit.numbers.powr=1..2", 1, "did you mean `power`"),
        ("--csv duel", 1, "cannot write duel"),
    ] {
        let (actual, _, errors) = folder.run(&format!("simulate duel {options}"), "");
        assert_eq!(actual, status, "{options}: {errors}");
        assert_says(&errors, &[why]);
    }
}

#[test]
fn a_player_is_called_random_if_that_is_what_it_is() {
    let folder = with_duel();
    let names = |arguments: &str| {
        let agents = folder.json(&format!("simulate duel --games 1 --json {arguments}"))["agents"].take();
        [agents[0]["name"].clone(), agents[1]["name"].clone()]
    };
    assert_eq!(names("--seats mcts:2,ai"), ["mcts:2", "ai"]);
    folder.write("more/main.lua", "require('@turnwright').patch('duel:game', { levels = { easy = 'random' } })");
    assert_eq!(names("--mod more --seats easy,ai"), ["random", "ai"]);
}
