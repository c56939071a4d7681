//! The modder's commands, through the program: `new`, `check`, `test`, `console`, `why` and `--profile`.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value as Json, json};
use turnwright::files::Bundled;

use crate::support::{Folder, assert_says};

const GAME: &str = r#"local tw = require("@turnwright")
tw.game({ order = "sides", rounds = 9, map = { width = 4, height = 2 }, abilities = { "hit" }, pieces = {
	{ kind = "imp", seat = 1, at = "0,0" }, { kind = "imp", seat = 2, at = "1,0", statuses = { "shield" } } } })
tw.stat("power")
tw.unit("imp", { max_hp = 20, move = 2, power = 6 })
tw.status("rage", { modify = { power = { percent = 50 } } })
tw.status("shield", { on = { before_damage = function(_, _, event) return event.amount - 2 end } })
tw.ability("hit", { target = "enemy", range = 1, apply = function(game, user, target)
	if user.power > 100 then
		game:log("unheard of")
	end
	game:damage(target, user.power, { by = user })
end })
tw.ai("brute", { terms = { damage = require("@turnwright/considerations").damage,
	east = function(_, plan) return plan.piece and plan.piece.cell.x end }, weights = { damage = 10 } })
"#;
const TESTS: &str = r#"local test = require("@turnwright/test")
test("a shield helps", {}, function(_, t)
	t.play("hit a1 b1")
	t.equal(t.piece("b1").hp, 16)
end)
"#;

fn with_game() -> Folder {
    let folder = Folder::new();
    folder.write("duel/mod.toml", "id = 'duel'\nversion = '1.0.0'");
    folder.write("duel/main.lua", GAME);
    folder.write("duel/tests/rules.lua", TESTS);
    folder
}

/// Runs the program, and checks its status and what it says on either stream.
#[track_caller]
fn expect(folder: &Folder, arguments: &str, input: &str, status: i32, parts: &[&str]) -> String {
    let (actual, output, errors) = folder.run(arguments, input);
    let said = output + &errors;
    assert_eq!(actual, status, "{arguments}\n{said}");
    assert_says(&said, parts);
    said
}

#[test]
fn whatever_new_makes_passes_its_tests_and_checks_and_plays() {
    let is_game = |id: &String| turnwright::mods::find(id).unwrap()[0].manifest.depends.is_empty();
    let for_each_game = Bundled::mod_ids().into_iter().filter(is_game).flat_map(|game| {
        [
            (format!("--for {game}"), format!("{game} --mod ./mine --seats random,random")),
            (format!("--for {game} --ai"), format!("{game} --mod ./mine --seats mine:rookie,random")),
        ]
    });
    for (options, play) in for_each_game.chain([("--game".into(), "./mine".into())]) {
        let folder = Folder::new();
        expect(&folder, &format!("new mine {options}"), "", 0, &["turnwright test ./mine"]);
        expect(&folder, "test ./mine", "", 0, &[" passed, 0 failed"]);
        expect(&folder, "check ./mine --games 1 --commands 1", "", 0, &["0 errors and 0 warnings"]);
        expect(&folder, &format!("simulate {play} --games 1 --max-rounds 2"), "", 0, &["Hash"]);
    }
}

#[test]
fn new_keeps_a_users_files() {
    let folder = Folder::new();
    folder.write("taken/main.lua", "-- mine");
    expect(&folder, "new taken", "", 1, &["main.lua exists already"]);
    assert_eq!(std::fs::read_dir(folder.path("taken")).unwrap().count(), 1);
    folder.write("My.Mod/.luaurc", "{}");
    expect(&folder, "new My.Mod", "", 0, &["`my_mod`", ".luaurc stayed"]);
    assert_eq!(folder.read("My.Mod/.luaurc"), "{}");
    expect(&folder, "new 7up", "", 2, &["cannot be the id"]);
    expect(&folder, "new other --for skirmihs", "", 1, &["skirmish"]);
    assert!(!folder.path("other").exists());
}

#[test]
fn an_editor_gets_the_types_and_schemas_with_the_declared_fields() {
    let folder = with_game();
    expect(&folder, "new extra --for ./duel", "", 0, &["test ./extra --mod ./duel"]);
    let read = |path: &str| serde_json::from_str::<Json>(&folder.read(&format!("extra/{path}"))).unwrap();
    for (alias, file) in [("turnwright", "init.luau"), ("turnwright", "tactics.luau"), ("duel", "main.lua")] {
        assert!(folder.path("extra").join(read(".luaurc")["aliases"][alias].as_str().unwrap()).join(file).is_file());
    }
    let types = folder.read("extra/.turnwright/turnwright.d.luau");
    let ability = types.split("export type AbilityKeys = {").nth(1).and_then(|rest| rest.split("\n}").next());
    assert_says(ability.unwrap(), &["\tdescription: ", "\tapply: ", "\trange: "]);
    let keys = || read(".turnwright/schemas/units.json")["additionalProperties"]["properties"].take();
    assert_eq!(keys()["power"]["anyOf"][0]["type"], "integer");
    assert_eq!(keys()["solid"]["anyOf"][0], json!({ "type": "boolean" }));
    let order = &read(".turnwright/schemas/game.json")["properties"]["order"];
    assert_eq!(order["anyOf"][0]["enum"], json!(["sides", "initiative", "seats", "timeline"]));

    folder.write(
        "extra/main.lua",
        "require('@turnwright').property('mood', { default = 'calm', one_of = { 'calm', 'wild' } })",
    );
    expect(&folder, "new extra --editor --for ./duel", "", 0, &[]);
    assert_eq!(keys()["mood"]["anyOf"][0]["enum"], json!(["calm", "wild"]));
}

#[test]
fn the_schema_of_presentation_has_the_keys_and_words_that_are_read() {
    let folder = with_game();
    expect(&folder, "new duel --editor", "", 0, &[]);
    assert_says(&folder.read("duel/.taplo.toml"), &["presentation.toml", "schemas/presentation.json"]);
    let schema: Json = serde_json::from_str(&folder.read("duel/.turnwright/schemas/presentation.json")).unwrap();
    let keys = |table: &Json| table["properties"].as_object().unwrap().keys().cloned().collect::<Json>();
    // The reader's complaint quotes the stranger, and then all that it would have taken.
    let taken = |toml: &str| {
        folder.write("duel/presentation.toml", toml);
        let message = folder.json("check ./duel --games 0 --json")["problems"][0]["message"].take();
        message.as_str().unwrap().split('`').skip(3).step_by(2).collect::<Json>()
    };
    assert_eq!(keys(&schema), taken("[stranger]"));
    for (section, entries) in schema["properties"].as_object().unwrap() {
        let (table, header) = match &entries["additionalProperties"] {
            Json::Bool(false) => (entries, section.clone()),
            entry => (entry, format!("{section}.hit")),
        };
        assert_eq!(keys(table), taken(&format!("[{header}]\nstranger = 1")));
        for (key, value) in table["properties"].as_object().unwrap() {
            if value["enum"].is_array() {
                assert_eq!(value["enum"], taken(&format!("[{header}]\n{key} = 'stranger'")));
            } else if value["properties"].is_object() {
                assert_eq!(keys(value), taken(&format!("[{header}.{key}]\nstranger = 1")));
            }
        }
    }
}

#[cfg(unix)]
#[test]
fn check_shows_its_progress_on_a_terminal_and_only_there() {
    let folder = with_game();
    assert_eq!(folder.run("check ./duel --games 2", "").2, "");
    let terminal = nix::pty::openpty(None, None).unwrap();
    let mut child =
        folder.program("check ./duel --games 2").env("TERM", "xterm").stderr(terminal.slave).spawn().unwrap();
    let mut shown = Vec::new();
    // Reading ends with an error when the program has closed its side.
    _ = std::io::Read::read_to_end(&mut std::fs::File::from(terminal.master), &mut shown);
    assert!(child.wait().unwrap().success());
    assert_says(&String::from_utf8_lossy(&shown), &["0/2 matches", "1/2 matches"]);
}

#[test]
fn check_finds_mistakes_by_reading_and_by_playing() {
    let folder = with_game();
    assert_eq!(folder.json("check ./duel --json --games 1")["problems"], json!([]));
    folder.write(
        "duel/main.lua",
        GAME.replace("game:log(\"unheard of\")", "game:lgo(usr) game:add_status(user, \"rgae\")"),
    );
    expect(
        &folder,
        "check ./duel",
        "",
        1,
        &["did you mean `log`", "no global `usr`", "did you mean `rage`", "3 errors"],
    );
    let problem = &serde_json::from_str::<Json>(&folder.run("check ./duel --json", "").1).unwrap()["problems"][0];
    assert_eq!(
        [&problem["severity"], &problem["file"], &problem["line"]],
        [&json!("error"), &json!("./duel/main.lua"), &json!(10)]
    );
    folder.write(
        "duel/main.lua",
        format!("{GAME}tw.invariant('brief', function(game) return game.round < 2, 'too late' end)"),
    );
    expect(&folder, "check ./duel", "", 1, &["too late", "seed"]);
}

#[test]
fn check_warns_of_gaps_in_art_and_translations_that_have_been_begun() {
    let folder = with_game();
    let check = |parts: &[&str]| expect(&folder, "check ./duel --games 0", "", 0, parts);
    folder.write("duel/art/cover.svg", "<svg/>");
    check(&["0 warnings"]);
    folder.write("duel/art/shield.png", "");
    check(&["no art for these pieces: `imp`", "no art for these statuses: `rage`", "2 warnings"]);
    folder.write("duel/art/imp.svg", "<svg/>");
    folder.write("duel/art/rage.svg", "<svg/>");
    folder.write("duel/presentation.toml", "[abilities.hit]\nsound = 'thud'");
    folder
        .write("duel/locale/de.ftl", "mod = Duell\nkind-imp = Kobold\nstatus-rgae = Wut\ntext-unheard-of = unerhört\n");
    let missing =
        "de.ftl does not translate `ability-hit`, `ai-brute`, `field-power`, `status-rage`, `status-shield`\n";
    check(&["no `thud` in sounds/", missing, "de.ftl:3", "did you mean `status-rage`", "3 warnings"]);
    folder.write("duel/presentation.toml", "[abilities.hitt]\n[kinds.'duel:imp']\n[events.damaged]\n[events.damagd]");
    check(&["presentation.toml:1", "did you mean `duel:hit`", "did you mean `damaged`", "4 warnings"]);
}

#[test]
fn a_failed_test_shows_its_line_the_board_and_the_log_and_can_be_filtered_out() {
    let folder = with_game();
    folder.write("duel/tests/wrong.lua", TESTS.replace("16", "15").replace("helps", "hinders"));
    expect(
        &folder,
        "test ./duel",
        "",
        1,
        &["wrong.lua:4", "expected 15, got 16", "Ia1", "> hit a1 b1", "1 passed, 1 failed"],
    );
    expect(&folder, "test ./duel --filter helps --coverage", "", 0, &["1 passed, 0 failed", "not run: 10"]);
    expect(&folder, "test ./duel --filter nothing", "", 1, &["no test fits"]);
}

#[test]
fn a_snapshot_is_written_only_when_asked_for() {
    let folder = with_game();
    folder.write("duel/tests/rules.lua", TESTS.replace("t.equal(t.piece(\"b1\").hp, 16)", "t.snapshot()"));
    expect(&folder, "test ./duel", "", 1, &["--update"]);
    expect(&folder, "test ./duel --update", "", 0, &[]);
    assert_says(&folder.read("duel/tests/rules.snap"), &["takes 4 damage"]);
    expect(&folder, "test ./duel", "", 0, &[]);
    folder.write("duel/main.lua", GAME.replace("power = 6", "power = 7"));
    expect(&folder, "test ./duel", "", 1, &["takes 5 damage"]);
}

/// Runs the program, and gives `talk` its input and a way to wait for a line of its output.
fn converse(folder: &Folder, arguments: &str, talk: impl FnOnce(&mut dyn Write, &dyn Fn(&str) -> bool) -> bool) {
    let mut child = folder.program(arguments).spawn().unwrap();
    let (output, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), std::sync::mpsc::channel());
    std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
    let next = || lines.recv_timeout(std::time::Duration::from_secs(60)).ok();
    let heard = talk(child.stdin.as_mut().unwrap(), &|part| std::iter::from_fn(next).any(|line| line.contains(part)));
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(heard, "`{arguments}` did not say all that was expected");
}

#[test]
fn watched_tests_and_the_console_take_up_edits() {
    let folder = with_game();
    let set_power = |power: &str| folder.write("duel/main.lua", GAME.replace("power = 6", power));
    converse(&folder, "test ./duel --watch", |_, says| {
        let passed = says("1 passed");
        set_power("power = 7");
        passed && says("1 failed")
    });
    converse(&folder, "console ./duel", |input, says| {
        let before = writeln!(input, "'is ' .. a1.power").is_ok() && says("is 7");
        set_power("power = 9");
        before && writeln!(input, "'is ' .. a1.power").is_ok() && says("Reloaded") && says("is 9")
    });
}

#[test]
fn the_console_runs_lua_and_commands_and_its_changes_are_saved_and_replayed() {
    let folder = with_game();
    let input = "log = 3\nhit a1 b1\ngame:damage(a1, log)\nend\nhit b1 a1\nundo\n{ a1.hp, b1.hp }\nsave x.save\n";
    expect(&folder, "console ./duel", input, 0, &["Imp a1 takes 3 damage", "Took back", "{ 17, 16 }"]);
    expect(&folder, "replay x.save", "", 0, &[]);
    let input = "game:damage(a1, 5) error('halt')\n'hp ' .. a1.hp\n";
    expect(&folder, "console --load x.save", input, 1, &["halt", "hp 17"]);
    expect(
        &folder,
        "console ./duel",
        "while true do end\nhit a1 a1\nauto all\ngame.phase\n",
        1,
        &["Refused", "\"over\""],
    );
}

#[test]
fn why_explains_stats_keys_damage_and_the_ai() {
    let folder = with_game();
    folder.write("buff/mod.toml", "id = 'buff'\nversion = '1.0.0'\ndepends = ['duel']");
    folder.write("buff/units.toml", "['duel:imp']\npower = { add = 2 }");
    let why = |question: &str, parts: &[&str]| {
        let input = format!("game:add_status(a1, 'duel:rage') game:add(a1, 'power', 1)\nwhy {question}\n");
        expect(&folder, "console ./duel --mod ./buff", &input, 0, parts);
    };
    why("a1.power", &["power = 13", "+1 from a lasting bonus", "+50% from Rage  ./duel/main.lua:6", "(8 +1) × 150%"]);
    why("imp.power", &["power = 8", "6 by `duel`  ./duel/main.lua:5", "{ add = 2 } by `buff`  ./buff/units.toml:2"]);
    why("hit a1 b1", &["ability duel:hit apply", "    status duel:shield on.before_damage", "changes 13 damage to 11"]);
    why("ai", &["hit a1 b1", "damage +110.0  east +1.0", "from 0 (worst) to 9 (best)"]);
    let input = "game:spawn('imp', 1, game:cell(3, 1))\nwhy ai brute a2\nwhy ai b1\n";
    expect(&folder, "console ./duel", input, 1, &["move a2 2,0, hit a2 b1", "scores nothing for b1"]);
    expect(&folder, "play ./duel --text", "why imp.powr\nwhy a1\n", 0, &["did you mean `power`", "max_hp = 20"]);
}

#[test]
fn why_keeps_secrets_from_a_player() {
    let folder = with_game();
    folder.write("duel/main.lua", format!("{GAME}tw.patch('shield', {{ hides = true }}) tw.patch('game', {{ pieces = {{ add = {{ {{ kind = 'imp', seat = 2, at = '3,1', statuses = {{ 'shield' }} }} }} }} }})"));
    expect(&folder, "play ./duel --text", "why b2\n", 0, &["no piece `b2` is seen"]);
    expect(&folder, "console ./duel", "why b2\n", 0, &["Imp b2"]);
}

#[test]
fn a_profile_counts_the_calls_of_each_hook() {
    let folder = with_game();
    for command in ["console ./duel --profile", "play ./duel --text --seats human,human --profile"] {
        let said = expect(&folder, command, "hit a1 b1\nend\nhit b1 a1\n", 0, &[]);
        let calls =
            |hook| said.lines().find(|line| line.contains(hook)).and_then(|line| line.split_whitespace().nth(2));
        assert_eq!([calls("duel:hit apply"), calls("on.before_damage")], [Some("2"), Some("1")], "{said}");
    }
    let profile = folder.json("simulate ./duel --games 1 --profile --json")["profile"].take();
    assert!(profile.as_array().unwrap().iter().any(|time| time["hook"] == "ai duel:brute terms.east"), "{profile}");
}

#[test]
fn every_command_has_an_example_and_is_completed() {
    let folder = Folder::new();
    let (completions, mut commands) =
        (expect(&folder, "completions bash", "", 0, &["--coverage"]), vec![String::new()]);
    while let Some(command) = commands.pop() {
        let help = expect(&folder, &format!("{command} --help"), "", 0, &["Example: "]);
        let listed = help
            .lines()
            .skip_while(|line| *line != "Commands:")
            .skip(1)
            .map_while(|line| line.split_whitespace().next());
        for name in listed.filter(|name| *name != "help") {
            assert_says(&completions, &[name]);
            commands.push(format!("{command} {name}"));
        }
    }
}

#[test]
fn a_failure_in_random_play_is_saved_one_command_earlier() {
    let folder = with_game();
    folder.write(
        "duel/main.lua",
        format!("{GAME} tw.on('round_start', function(game) assert(game.round < 3, 'too late') end)"),
    );
    let said = expect(&folder, "check duel", "", 1, &["too late", "console --load", ", and give: end"]);
    let save = said.split("--load ").nth(1).and_then(|rest| rest.split('`').next()).unwrap();
    expect(&folder, &format!("console --load {save}"), "`round {game.round}`\nend\n", 1, &["round 2", "too late"]);
}

#[test]
fn the_console_restarts() {
    let input = "game:damage(a1, 5)\n`before {a1.hp}`\nrestart\n`after {a1.hp}`\n";
    expect(&with_game(), "console duel", input, 0, &["before 15", "starts again", "after 20"]);
}

#[test]
fn a_match_that_is_cut_off_counts_the_rounds_that_it_played() {
    expect(
        &with_game(),
        "simulate duel --games 2 --seats random,random --max-rounds 2",
        "",
        0,
        &["2.0 rounds (2 to 2)"],
    );
}

#[test]
fn an_error_names_each_caller() {
    let folder = with_game();
    let chain = (1..=4).map(|depth| format!("local function f{depth}(x) return f{}(x) + 1 end\n", depth - 1));
    let main = format!(
        "local tw = require('@turnwright')\nlocal function f0(x) return x.price * 2 end\n{}{}",
        chain.collect::<String>(),
        "tw.command('go', { apply = function() f4(nil) end })\ntw.game({ order = 'seats', rounds = 5 })"
    );
    folder.write("duel/main.lua", main);
    let said = expect(&folder, "console duel", "go\n", 1, &["main.lua:2", "main.lua:3", "main.lua:6", "main.lua:7"]);
    assert_eq!(said.matches("called from here").count(), 5, "{said}");
}
