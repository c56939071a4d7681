//! The tools that work on the match: kept tests, the console, the last edit, and balance.

use serde_json::{Value as Json, json};

use super::{Workshop, refusal};
use crate::served::Server;
use crate::support::{Folder, assert_says};

impl Workshop {
    /// Keeps all that can be kept.
    fn keep(&mut self, name: &str) -> Json {
        let commands = self.ask(json!("recent"));
        self.ask(json!({ "keep_test": { "name": name, "commands": commands } }))
    }

    #[track_caller]
    pub(super) fn play(&mut self, commands: &[&str]) {
        commands.iter().for_each(|command| assert_eq!(self.page.play(command), Json::Null, "{command}"));
    }
}

#[test]
fn a_kept_test_passes_until_the_rules_change_and_its_name_stays_text() {
    let mut workshop = Workshop::duel(&[]);
    workshop.play(&["end"]);
    workshop.ask(json!({ "evaluate": "game:add_status(b1, 'rage')" }));
    workshop.play(&["hit b1 a1", "end", "hit a1 b1"]);
    let name = "../小鬼 \"hits\"\\\n\") os.exit() --";
    let kept = workshop.keep(name);
    assert!(kept["file"].as_str().unwrap().ends_with("duel/tests/小鬼_hits_os_exit.lua"), "{kept}");
    let text = workshop.read("duel/tests/小鬼_hits_os_exit.lua");
    assert_eq!((text.matches("t.play(").count(), text.matches(".hp, ").count()), (3, 2), "{text}");
    assert!(workshop.keep(name)["file"].as_str().unwrap().ends_with("_2.lua"));
    assert_says(&workshop.run("test ./duel"), &["2 passed, 0 failed"]);
    let outcomes = workshop.ask(json!("tests"));
    assert_eq!((&outcomes[0]["name"], &outcomes[0]["problems"]), (&json!(name), &json!([])));

    workshop.set("unit duel:imp power", "7");
    assert_says(&workshop.ask(json!("tests"))[0]["problems"].to_string(), &["damage"]);
    assert_eq!(workshop.server.folder.run("test ./duel", "").0, 1);
    let gone = json!({ "keep_test": { "name": "gone", "commands": [[2, "end"]] } });
    assert_eq!(workshop.reply(gone)["stale"], true);
}

#[test]
fn tests_are_kept_from_card_games_and_from_the_middle_of_a_choice() {
    for example in ["bazaar", "kuhn", "tricks", "goofspiel"] {
        let folder = Folder::new();
        folder.copy_in(&format!("examples/mods/{example}"), "game");
        let server = Server::start_in(folder, "./game --seats human,guest --seed 4");
        let (page, mut guest) = server.pair();
        let mut workshop = Workshop { server, page };
        for _ in 0..3 {
            // Where both choose together, the second seat answers first.
            let mut pages = [&mut guest, &mut workshop.page].into_iter();
            let due = pages.find_map(|page| Some((page.state()["offers"][0]["text"].as_str()?.to_owned(), page)));
            due.into_iter().for_each(|(command, page)| assert_eq!(page.play(&command), Json::Null));
        }
        workshop.ask(json!("look"));
        let text = workshop.keep("kept")["text"].to_string();
        assert_eq!(text.contains("t.play_as(2, "), example == "goofspiel", "{text}");
        assert_says(&workshop.run("test ./game --filter kept.lua"), &["1 passed, 0 failed"]);
    }
}

#[test]
fn the_console_changes_the_match_unless_its_line_fails() {
    let mut workshop = Workshop::duel(&[]);
    let result = workshop.ask(json!({ "evaluate": "wound = 5 game:damage(a1, wound)" }));
    assert_says(&result["events"].to_string(), &["takes 5 damage"]);
    assert_says(&refusal(workshop.reply(json!({ "evaluate": "game:damage(a1, 1) error('no')" }))), &["no"]);
    assert_eq!(workshop.ask(json!({ "evaluate": "a1.hp, wound" }))["text"], "25, 5");
    assert_eq!(workshop.page.state()["view"]["pieces"][0]["hp"], 25);
}

#[test]
fn the_last_edit_names_its_numbers_and_the_command_to_rewind_to() {
    let mut workshop = Workshop::duel(&[]);
    assert_eq!(workshop.ask(json!("last_edit"))["files"], json!([]));
    workshop.play(&["end", "hit b1 a1", "end"]);
    // The console's lines, before the edit and after it, each start a new part of the history.
    workshop.ask(json!({ "evaluate": "game:damage(b1, 1)" }));
    workshop.play(&["end"]);
    workshop.set("unit duel:imp power", "9");
    workshop.reload();
    workshop.play(&["end"]);
    workshop.ask(json!({ "evaluate": "game:damage(b1, 1)" }));
    let edit = workshop.ask(json!("last_edit"));
    assert_eq!(edit["numbers"], json!([{ "sort": "unit", "id": "duel:imp", "key": "power", "was": "6", "now": "9" }]));
    assert_eq!((&edit["difference"]["after"], &edit["difference"]["command"]), (&json!(1), &json!("hit b1 a1")));

    assert_eq!(workshop.reply(json!({ "rewind": { "after": 2, "command": "hit b1 a1" } }))["stale"], true);
    workshop.ask(json!({ "rewind": { "after": 1, "command": "hit b1 a1" } }));
    let state = workshop.page.state();
    let imp = &state["view"]["pieces"][0];
    assert_eq!((&state["length"], &imp["hp"], &imp["fields"]["power"]), (&json!(1), &json!(30), &json!(9)));
    assert_eq!(workshop.ask(json!("last_edit"))["difference"], Json::Null);
}

#[test]
fn problems_are_those_of_the_files_as_they_are_now() {
    let mut workshop = Workshop::duel(&[]);
    assert_eq!(workshop.ask(json!("problems")), json!([]));
    workshop.server.folder.write("duel/units.toml", "[imp]\nmax_hp = 30\npowr = 6\n");
    let problems = workshop.ask(json!("problems"));
    assert_eq!(problems[0]["place"]["line"], 3, "{problems}");
}

#[test]
fn balance_compares_the_game_with_and_without_its_add_ons() {
    let cheat = b"require('@turnwright').on('round_start', function(game)
        for _, piece in game:units(2) do game:remove(piece) end
    end)";
    let victory = format!("{}tw.victory('rout', require('@turnwright/tactics').last_team_standing)", super::DUEL[4].1);
    let files = [
        ("mine/mod.toml", "id = 'mine'\nversion = '1.0.0'\ndepends = ['duel']".as_bytes()),
        ("mine/main.lua", cheat),
        ("duel/main.lua", victory.as_bytes()),
    ];
    let mut workshop = Workshop::open(&files, "./duel --mod ./mine --seats human,human");
    let balance = workshop.ask(json!({ "balance": 6 }));
    assert_eq!(
        (&balance["seats"][0]["score"]["rate"], &balance["seats"][1]["score"]["rate"]),
        (&json!(1.0), &json!(0.0))
    );
    assert!(balance["seats"][0]["base"][0]["rate"].is_number());
    let last = workshop.page.heard.iter().rfind(|message| message["type"] == "progress").unwrap();
    assert_eq!((&last["done"], &last["total"]), (&json!(12), &json!(12)));
    let report = format!("/{}", balance["report"].as_str().unwrap().trim_start_matches('/'));
    assert_says(&workshop.server.get(&report, &format!("Host: {}", workshop.server.address)), &["sandbox", "<svg"]);
}
