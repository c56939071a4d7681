//! Why, for the host and for a guest. `crate::why` tests what the answers may hold.

use serde_json::{Value as Json, json};

use super::{DUEL, Workshop, answer, refusal};
use crate::served::{Page, Server};
use crate::support::{Folder, assert_says};

fn why(page: &mut Page, ask: Json) -> Json {
    page.request(&json!({ "op": "why", "ask": ask }))
}

/// The `log_index` of the last event of a type that a page has been sent.
fn last_line(page: &mut Page, sort: &str) -> Json {
    page.state();
    let mut events = page.heard.iter().filter_map(|message| message["events"].as_array()).flatten();
    events.rfind(|event| event["type"] == sort).unwrap_or_else(|| panic!("no {sort}"))["log_index"].clone()
}

#[test]
fn a_line_has_its_hooks_and_its_pieces_as_they_were_and_a_guest_is_told_no_path() {
    let folder = Folder::new();
    DUEL.iter().for_each(|(path, text)| folder.write(&format!("private/{path}"), text));
    let server = Server::start_in(folder, "./private/duel --seats human,guest");
    let (mut host, mut guest) = server.pair();
    answer(host.request(&json!({ "op": "workshop", "ask": { "evaluate": "game:add_status(a1, 'rage')" } })));
    assert_eq!(host.play("hit a1 b1"), Json::Null);

    let line = last_line(&mut host, "damaged");
    let told = answer(why(&mut host, json!({ "line": line })));
    let hook = &told["why"]["hooks"][0];
    assert_eq!((&told["command"], &hook["name"]), (&json!([1, "hit a1 b1"]), &json!("ability duel:hit apply")));
    assert_says(&hook["location"].to_string(), &["private/duel/main.lua", "\"line\":9"]);
    let roll: i64 = hook["locals"][2]["text"].as_str().unwrap().parse().unwrap();
    let asked = told["lines"][told["event"].as_u64().unwrap() as usize].as_str().unwrap();
    assert_says(asked, &[&format!("takes {} damage", 9 + roll)]);
    assert_says(&told["parties"][0]["stats"].to_string(), &["duel:rage", "\"percent\":50"]);
    assert_eq!(told["parties"][1]["piece"]["hp"], 30);

    assert_eq!(answer(why(&mut guest, json!({ "line": line })))["why"]["hooks"][0]["locals"], hook["locals"]);
    assert_says(&answer(why(&mut guest, json!({ "piece": "a1" }))).to_string(), &["\"duel/units.toml\""]);
    assert!(!json!(guest.heard).to_string().contains("private"));

    let from_console = last_line(&mut host, "status_added");
    assert_says(&refusal(why(&mut host, json!({ "line": from_console }))), &["no command did that"]);
    assert_eq!(why(&mut guest, json!({ "line": 9999 }))["stale"], true);
    assert_says(&refusal(why(&mut guest, json!({ "piece": "a9" }))), &["not in sight"]);
}

#[test]
fn a_secret_is_kept_from_a_guest_and_from_a_host_that_has_not_asked_to_look() {
    let game = br#"local tw = require("@turnwright")
        tw.game({ order = "seats", rounds = 3, setup = function(game) game:set(game, "number", 918273) end })
        tw.variable("number", { on = "match", visible = "none", default = 0 })
        tw.event("knock", { text = "Knock." })
        tw.command("whisper", { secret = true, apply = function(game) game:emit("knock", {}) end })
        tw.command("guess", { apply = function(game) local secret = game.number game:log("wrong") end })"#;
    let files = [("riddle/mod.toml", "id = 'riddle'\nversion = '1.0.0'".as_bytes()), ("riddle/main.lua", game)];
    let mut workshop = Workshop::open(&files, "./riddle --seats guest,human");
    let mut guest = workshop.server.open(workshop.page.state()["seats"][0]["link"].as_str().unwrap());
    assert_eq!(guest.play("whisper"), Json::Null);
    workshop.play(&["guess"]);

    // The guest has seen more, so the same event has another place in its log.
    let lines = [last_line(&mut workshop.page, "log"), last_line(&mut guest, "log")];
    assert_ne!(lines[0], lines[1]);
    for (page, line) in [&mut workshop.page, &mut guest].into_iter().zip(&lines) {
        assert_eq!(answer(why(page, json!({ "line": line })))["why"]["is_guarded"], true);
        assert_eq!(why(page, json!({ "decision": line }))["refusal"]["code"], "refusal-why-hidden");
        assert!(!json!(page.heard).to_string().contains("918273"));
    }
    workshop.ask(json!("look"));
    let told = answer(why(&mut workshop.page, json!({ "line": lines[0] })));
    assert_says(&told["why"]["hooks"].to_string(), &["918273"]);
    assert_says(&told["lines"][told["event"].as_u64().unwrap() as usize].to_string(), &["wrong"]);
    assert!(!answer(why(&mut guest, json!({ "line": lines[1] }))).to_string().contains("918273"));
}

#[test]
fn an_ais_move_has_its_candidates_and_the_board_as_it_was() {
    let runner = format!(
        "{}tw.ai('runner', {{ terms = {{ east = function(_, plan) return plan.piece and plan.piece.cell.x end }}, weights = {{ east = 10 }} }})",
        DUEL[4].1
    );
    let mut workshop = Workshop::open(&[("duel/main.lua", runner.as_bytes())], "./duel --seats human,runner");
    workshop.play(&["end"]);
    while workshop.page.next("state").unwrap()["length"].as_u64() < Some(2) {}
    let line = last_line(&mut workshop.page, "step");
    let told = answer(why(&mut workshop.page, json!({ "line": line })));
    let decision = answer(why(&mut workshop.page, json!({ "decision": line })));
    let best = &decision["why"]["candidates"][0];
    assert_eq!((&told["by_agent"], &best["commands"][0]), (&json!(true), &told["command"][1]));
    assert_eq!((&best["terms"], &decision["why"]["heat"]["3,0"]["rank"]), (&json!([["east", 30.0]]), &json!(9)));
    assert_eq!(decision["view"]["pieces"][1]["cells"], json!(["1,0"]));
}
