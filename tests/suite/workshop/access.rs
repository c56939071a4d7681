//! Who may use the workshop, and where a new mod goes.

use serde_json::json;
use turnwright::files::Tree;

use super::{Workshop, answer, refusal};
use crate::support::assert_says;

#[test]
fn a_guest_can_do_none_of_it() {
    let mut workshop = Workshop::open(&[], "./duel --seats human,guest --listen 127.0.0.1");
    workshop.play(&["hit a1 b1"]);
    let mut guest = workshop.server.open(workshop.page.state()["seats"][1]["link"].as_str().unwrap());
    let (seen, map) = (workshop.ask(json!("numbers"))["seen"].take(), workshop.ask(json!({ "map": null })));
    let files = |workshop: &Workshop| Tree::read(&workshop.server.folder.path("duel")).unwrap();
    let before = (files(&workshop), workshop.page.state()["view"].take());

    let asks = [
        json!({ "set_number": { "sort": "unit", "id": "duel:imp", "key": "power", "value": "1", "seen": seen } }),
        json!({ "save_map": { "scenario": "duel:yard", "sketch": map["sketch"], "copy": "mine", "seen": map["seen"] } }),
        json!({ "keep_test": { "name": "mine", "commands": [[1, "hit a1 b1"]] } }),
        json!({ "evaluate": "game:remove(a1)" }),
        json!({ "rewind": { "after": 0, "command": "hit a1 b1" } }),
        json!({ "map": null }),
        json!({ "balance": 1 }),
        json!({ "cancel": "tests" }),
    ];
    let reads = ["look", "numbers", "problems", "tests", "recent", "last_edit"].map(|ask| json!(ask));
    let others = [
        json!({ "op": "make_mod", "name": "mine", "mods": null }),
        json!({ "op": "add_mod", "name": "gems" }),
        json!({ "op": "play_scenario", "scenario": "duel:yard" }),
    ];
    for request in asks.into_iter().chain(reads).map(|ask| json!({ "op": "workshop", "ask": ask })).chain(others) {
        assert_eq!(refusal(guest.request(&request)), "only the host can do that", "{request}");
    }
    assert!(before == (files(&workshop), workshop.page.state()["view"].take()));
    assert!(!workshop.server.folder.path("home/mods").exists());
    assert_eq!(guest.heard.iter().find(|message| message["type"] == "rules").unwrap()["folders"], json!([]));
}

#[test]
fn the_host_is_shown_what_its_seat_may_not_know_only_once_it_asks_to_look() {
    let mut workshop = Workshop::open(&[], "gems --seats human,guest");
    for ask in [json!({ "evaluate": "1" }), json!("recent"), json!({ "rewind": { "after": 0, "command": "" } })] {
        assert_eq!(workshop.reply(ask)["refusal"]["code"], "refusal-look-first");
    }
    workshop.ask(json!("look"));
    assert_eq!(workshop.ask(json!({ "evaluate": "1" }))["text"], "1");
    answer(workshop.page.request(&json!({ "op": "rematch" })));
    assert_eq!(workshop.reply(json!("recent"))["refusal"]["code"], "refusal-look-first");
}

#[test]
fn a_new_mod_takes_a_free_id_in_the_users_folder() {
    let mut workshop = Workshop::open(&[], "");
    let mut make =
        |name: &str| workshop.page.request(&json!({ "op": "make_mod", "name": name, "mods": ["connect_four"] }));
    assert_eq!(answer(make("../My \"Mod\""))["id"], "my_mod");
    for (name, reason) in
        [("my mod", "already"), ("gems", "already"), ("模组", "must start with a letter"), ("", "a letter")]
    {
        assert_says(&refusal(make(name)), &[reason]);
    }
    assert_eq!(std::fs::read_dir(workshop.server.folder.path("home/mods")).unwrap().count(), 1);
    assert_says(&workshop.run("test my_mod"), &["1 passed, 0 failed"]);
}
