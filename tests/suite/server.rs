//! The server, as a page and as a guest talk to it. The pages themselves are tested in tests/browser.

use serde_json::{Value as Json, json};
use tungstenite::Message;

use crate::served::{Page, Server};
use crate::support::{Folder, assert_says};

#[test]
fn the_page_is_served_under_a_policy_and_only_to_its_own_site() {
    let server = Server::start("");
    let own = format!("Host: {}", server.address);
    assert!(server.address.starts_with("127.0.0.1:"));
    assert_says(&server.get("/", &own), &["200 OK", "script-src 'self'", "nosniff", "<title>Turnwright"]);
    assert_says(&server.get("/", "Host: elsewhere.invalid"), &["403"]);
    assert_says(&server.get("/socket", &format!("{own}\r\nOrigin: http://elsewhere.invalid")), &["403"]);
    assert_says(&server.get("/../lib.rs", &own), &["404"]);
}

#[test]
fn a_page_is_answered_while_an_agent_thinks_and_an_undo_stops_the_agent() {
    // So many playouts outlast the page's patience, which is a minute.
    let server = Server::start("breakthrough --seats human,mcts:1000000");
    let mut host = server.host();
    let command = host.state()["offers"][0]["text"].take();
    assert_eq!(host.play(command.as_str().unwrap()), Json::Null);
    assert!(host.request(&json!({ "op": "save" }))["ok"].is_string());
    assert_eq!(host.state()["length"], 1);
    assert_eq!(host.ask(json!("undo"))["error"], Json::Null);
    let preview = host.ask(json!({ "preview": { "command": command } }));
    assert_eq!((&preview["ok"]["offer"]["text"], &host.state()["length"]), (&command, &json!(0)));
    // The one worker is free for the next match's agent.
    host.request(&json!({ "op": "start", "mods": ["connect_four"], "seats": ["random", "human"] }));
    // Agents wait for a page that is far behind.
    host.request(&json!({ "op": "shown", "state": 1000 }));
    while host.heard.iter().rfind(|message| message["type"] == "state").unwrap()["length"] == 0 {
        host.next("state").expect("the agent never plays");
    }
}

#[test]
fn a_refusal_is_a_code_and_is_worded_in_the_pages_language() {
    let server = Server::start("tic_tac_toe --seats human,guest");
    let (mut host, mut guest) = server.pair();
    guest.request(&json!({ "op": "language", "language": "zh" }));
    let refused = guest.ask(json!({ "play": { "command": "mark 0,0" } }));
    assert_eq!(refused["refusal"], json!({ "code": "refusal-not-your-turn" }));
    assert!(!refused["error"].as_str().unwrap().is_ascii());
    assert_eq!(host.ask(json!("undo"))["error"], "there is nothing to undo");
}

#[test]
fn a_command_on_a_stale_state_or_out_of_turn_is_refused() {
    let server = Server::start("tic_tac_toe --seats human,guest");
    let (mut host, mut guest) = server.pair();
    assert_eq!(guest.play("mark 0,0"), "it is not your turn");
    let play = json!({ "op": "at", "state": host.state()["number"], "ask": { "play": { "command": "mark 0,0" } } });
    assert_eq!(host.request(&play)["error"], Json::Null);
    assert_eq!(host.request(&play)["stale"], true);
    assert_eq!(host.play("mark 1,1"), "it is not your turn");
    assert_eq!(guest.ask(json!("undo"))["error"], "another player has played since");
    assert_eq!(guest.play("mark 1,1"), Json::Null);
    assert_eq!(host.state()["length"], 2);
}

#[test]
fn with_listen_every_page_needs_a_key_and_a_guest_has_no_powers_of_the_host() {
    let server = Server::start("gems --seats human,guest --seed 918273645 --listen 127.0.0.1");
    for link in ["", "#0123456789abcdef0123456789abcdef"] {
        let mut stranger = server.open(link);
        assert_eq!(stranger.next("state"), None);
        assert_eq!(stranger.heard.iter().map(|message| &message["type"]).collect::<Vec<_>>(), ["words", "denied"]);
    }
    let (mut host, mut guest) = server.pair();
    for request in [
        json!({ "op": "lobby" }),
        json!({ "op": "save" }),
        json!({ "op": "saves", "search": "", "count": 1 }),
        json!({ "op": "delete_save", "name": "gems-1.save" }),
        json!({ "op": "rename_save", "name": "gems-1.save", "to": "mine" }),
        json!({ "op": "download_save", "name": "gems-1.save" }),
        json!({ "op": "remove_mod", "key": "mine" }),
        json!({ "op": "rematch" }),
        json!({ "op": "load", "name": "gems-1.save" }),
        json!({ "op": "invite", "seat": 1 }),
        json!({ "op": "start", "mods": ["gems"], "seats": [] }),
    ] {
        assert_eq!(guest.request(&request)["error"], "only the host can do that");
    }
    assert_eq!(guest.upload("mine.zip", b"PK")["error"], "only the host can do that");
    assert_eq!(host.play("reserve_top 1"), Json::Null);
    assert_eq!(guest.request(&json!({ "op": "replay", "index": 1 }))["ok"]["view"]["seat"], 2);
    let heard = json!(guest.heard).to_string();
    assert!(!heard.contains("918273645") && !heard.contains("http://"), "the guest was sent the seed or a link");

    host.request(&json!({ "op": "start", "mods": ["gems"], "seats": ["human", "guest"] }));
    assert!(guest.next("denied").is_some());
}

#[test]
fn bad_requests_are_answered_and_long_or_endless_ones_end_the_connection() {
    let server = Server::start("tic_tac_toe --seats human,guest");
    let (mut host, mut guest) = server.pair();
    assert_says(host.request(&json!({ "op": "dance" }))["error"].as_str().unwrap(), &["not a request", "dance"]);
    for ask in [json!({ "piece": "a999" }), json!({ "piece": "?" }), json!({ "preview": { "command": "" } })] {
        assert!(host.ask(ask)["ok"]["reach"][0].is_null());
    }
    assert!(host.request(&json!({ "op": "invite", "seat": 0 }))["error"].is_string());
    guest.socket.send(Message::text(" ".repeat(9000))).unwrap();
    assert_eq!(guest.next("reply"), None);
    let answered = (0..100_000).take_while(|_| {
        host.socket.send(Message::text(r#"{"op":"shown","state":0}"#)).is_ok() && host.next("reply").is_some()
    });
    assert!((300..100_000).contains(&answered.count()));
    assert_eq!(server.host().play("mark 0,0"), Json::Null);
}

#[test]
fn a_shared_screen_shows_the_next_seat_nothing_until_it_sits_down() {
    let server = Server::start("gems --seats human,human");
    let mut host = server.host();
    assert_eq!(host.play("reserve_top 1"), Json::Null);
    let state = host.state();
    assert_eq!((&state["handover"], &state["view"]["seat"], &state["offers"]), (&json!(2), &json!(1), &json!([])));
    host.ask(json!("sit"));
    let state = host.state();
    assert_eq!((&state["handover"], &state["view"]["seat"], &state["afresh"]), (&Json::Null, &json!(2), &json!(true)));
}

/// Stops a server, and goes on with its match in another.
fn resumed(mut server: Server) -> Server {
    let folder = std::mem::replace(&mut server.folder, Folder::new());
    drop(server);
    Server::start_in(folder, "--continue")
}

#[test]
fn a_resumed_match_has_everyone_in_their_own_seat_by_the_same_link() {
    for (seats, invites) in [("human,guest", false), ("human,human", true)] {
        let server = Server::start(&format!("gems --seats {seats}"));
        let mut host = server.host();
        assert_eq!(host.play("reserve_top 1"), Json::Null);
        if invites {
            host.request(&json!({ "op": "invite", "seat": 2 }));
        }
        let link = host.state()["seats"][1]["link"].as_str().unwrap().to_owned();
        let server = resumed(server);
        let (mut host, mut guest) = (server.host(), server.open(&link));
        assert_eq!(guest.play("reserve_top 1"), Json::Null);
        assert_eq!((&host.state()["handover"], &guest.state()["view"]["seat"]), (&Json::Null, &json!(2)));
        assert!(host.heard.iter().filter(|message| message["type"] == "state").all(|state| state["view"]["seat"] == 1));
    }
}

#[test]
fn a_resumed_match_at_a_shared_screen_opens_under_the_cover() {
    for (seats, next) in [("human,human", json!(2)), ("human,ai", Json::Null)] {
        let server = Server::start(&format!("gems --seats {seats}"));
        assert_eq!(server.host().play("reserve_top 1"), Json::Null);
        let server = resumed(server);
        let mut host = server.host();
        assert_eq!(host.state()["handover"], next);
        host.ask(json!("sit"));
        assert_eq!(host.state()["handover"], Json::Null);
    }
}

#[test]
fn an_autosave_that_is_deleted_or_replaced_is_written_afresh() {
    let server = Server::start("connect_four --seats human,human");
    let (mut host, saves) = (server.host(), server.folder.path("home/saves"));
    host.play("drop 0");
    let path = saves.read_dir().unwrap().next().unwrap().unwrap().path();
    let early = std::fs::read(&path).unwrap();
    for (count, put_back) in [(2, false), (3, true)] {
        std::fs::remove_dir_all(&saves).unwrap();
        if put_back {
            std::fs::create_dir(&saves).and_then(|()| std::fs::write(&path, &early)).unwrap();
        }
        host.play("drop 1");
        assert_eq!(turnwright::host::Host::load(&path, &[]).unwrap().commands().count(), count);
    }
}

/// That is what becomes of a file that is put in the Recycle Bin.
#[test]
fn an_autosave_that_is_moved_away_is_written_afresh() {
    let server = Server::start("connect_four --seats human,human");
    let (mut host, moved) = (server.host(), server.folder.path("moved.save"));
    host.play("drop 0");
    let path = server.folder.path("home/saves").read_dir().unwrap().next().unwrap().unwrap().path();
    std::fs::rename(&path, &moved).unwrap();
    host.play("drop 1");
    assert_eq!([moved, path].map(|save| turnwright::host::Host::load(&save, &[]).unwrap().commands().count()), [1, 2]);
}

#[test]
fn a_save_that_cannot_be_read_is_named_and_no_older_one_is_continued() {
    let folder = Folder::new();
    folder.run("play connect_four --text --seats human,human", "drop 0\n");
    folder.write("home/saves/next.save", "{\"turnwright\":\"save\",\"format\":99}\n");
    let (status, _, errors) = folder.run("play --text --continue", "");
    assert_eq!(status, 1);
    assert_says(&errors, &["next.save", "format 99"]);
    let shelf = Server::start_in(folder, "").host().saves();
    assert_eq!(shelf["saves"].as_array().unwrap().len(), 1);
    assert_says(&shelf["problems"].to_string(), &["next.save", "format 99"]);
}

#[test]
fn loading_the_autosave_of_the_present_match_makes_no_second() {
    let server = Server::start("connect_four --seats human,human");
    let mut host = server.host();
    host.play("drop 0");
    let name = host.saves()["saves"][0]["name"].take();
    for request in [
        json!({ "op": "rename_save", "name": name, "to": "../out" }),
        json!({ "op": "rename_save", "name": name, "to": "auto-mine" }),
        json!({ "op": "delete_save", "name": format!("../saves/{}", name.as_str().unwrap()) }),
    ] {
        assert!(host.request(&request)["refusal"].is_object(), "{request}");
    }
    host.request(&json!({ "op": "load", "name": name }));
    assert_eq!(host.play("drop 1"), Json::Null);
    assert_eq!(host.saves()["saves"].as_array().unwrap().iter().map(|save| &save["name"]).collect::<Vec<_>>(), [&name]);
}

#[test]
fn a_guest_whose_connection_dies_in_silence_is_shown_as_away() {
    let server = Server::start("tic_tac_toe --seats human,guest");
    let (mut host, mut guest) = server.pair();
    guest.state();
    assert_eq!(host.state()["seats"][1]["away"], false);
    // The guest reads no more, so it answers no ping. The host asks nothing either, and stays.
    assert!(host.next("heartbeat").is_some());
    assert_eq!(host.next("state").unwrap()["seats"][1]["away"], true);
    assert_eq!(host.play("mark 0,0"), Json::Null);
}

#[test]
fn behind_a_proxy_guests_get_its_address_and_the_host_needs_a_key() {
    let server = Server::start("tic_tac_toe --seats human,guest --public-url https://games.invalid/");
    assert!(server.host().state()["seats"][1]["link"].as_str().unwrap().starts_with("https://games.invalid/#"));
    assert!(server.open("").next("denied").is_some());
    for host in ["games.invalid", &server.address] {
        assert_says(&server.get("/", &format!("Host: {host}\r\nOrigin: https://games.invalid")), &["200 OK"]);
        assert_says(&server.get("/", &format!("Host: {host}\r\nOrigin: https://other.invalid")), &["403"]);
    }
    let (_, _, errors) = server.folder.run("play --no-open --port 0 --public-url https://games.invalid/play", "");
    assert_says(&errors, &["with no path"]);
}

#[test]
fn a_resigned_match_is_saved_as_over_and_replays() {
    let server = Server::start("tic_tac_toe --seats human,guest");
    let (mut host, mut guest) = server.pair();
    host.play("mark 0,0");
    guest.ask(json!("resign"));
    assert_eq!(host.state()["view"]["winners"], json!([1]));
    let name = host.request(&json!({ "op": "save" }))["ok"].take();
    let saves = host.saves()["saves"].take();
    [0, 1].iter().for_each(|index| assert_says(&saves[index]["result"].to_string(), &["seat 2 resigns"]));
    let (status, _, errors) = server.folder.run(&format!("replay home/saves/{}", name.as_str().unwrap()), "");
    assert_eq!(status, 0, "{errors}");
    host.request(&json!({ "op": "load", "name": name }));
    assert_eq!(host.state()["outcome"]["reason"], "seat 2 resigns");
}

#[test]
fn faults_in_media_are_placed_and_kept_from_guests() {
    let folder = Folder::new();
    folder.write("look/mod.toml", "id = \"look\"\nversion = \"1.0.0\"\ndepends = [\"tic_tac_toe\"]");
    folder.write("look/art/dart.svg", "<svg xmlns=\"http://www.w3.org/2000/svg\"/>");
    folder.write("look/presentation.toml", "[events.used]\nprojectile = \"dort\"");
    folder.write("look/locale/zh-CN.ftl", "fine = 好\n\nmod = { NUMBR(1) }");
    let server = Server::start_in(folder, "tic_tac_toe --mod look --seats human,guest");
    let (mut host, mut guest) = server.pair();
    host.state();
    let heard = |sort: &str| host.heard.iter().find(|message| message["type"] == sort).unwrap();
    let problems = &heard("problems")["problems"];
    assert_says(&problems[0].to_string(), &["no function `NUMBR`", "zh-CN.ftl", "\"line\":3"]);
    assert_says(&problems[1].to_string(), &["no `dort` in art/", "did you mean `dart`", "\"line\":2"]);
    let art = heard("rules")["media"]["art"]["look:dart"].as_str().unwrap();
    assert_says(&server.get(art, "Host: localhost"), &["image/svg+xml", "sandbox"]);
    assert_eq!(guest.next("problems").unwrap(), json!({ "type": "problems", "broken": true, "problems": [] }));
}

#[test]
fn a_guest_is_sent_the_same_however_many_secret_commands_are_given() {
    let heard = [0, 3].map(|mines| {
        let folder = Folder::new();
        folder.write("mines/mod.toml", "id = 'mines'\nversion = '1.0.0'");
        folder.write("mines/main.lua", format!("local tw = require('@turnwright') {}", crate::secrets::MINES));
        let server = Server::start_in(folder, "./mines --seats human,guest --seed 1");
        let (mut host, mut guest) = server.pair();
        guest.state();
        (0..mines).for_each(|x| assert_eq!(host.play(&format!("lay {},0", x + 1)), Json::Null));
        host.play("end");
        guest.play("build 0,1");
        (0..=3).for_each(|index| drop(guest.request(&json!({ "op": "replay", "index": index }))));
        guest.heard
    });
    assert_eq!(heard[0], heard[1]);
}

#[test]
fn a_server_on_all_addresses_tells_only_the_host_of_each() {
    let server = Server::start("tic_tac_toe --seats human,guest --listen 0.0.0.0");
    let (mut host, mut guest) = server.pair();
    let others = |page: &mut Page| {
        page.state();
        page.heard.iter().find(|message| message["type"] == "rules").unwrap()["other_origins"].clone()
    };
    let offered = format!("{} {}", host.state()["seats"][1]["link"], others(&mut host));
    for interface in if_addrs::get_if_addrs().unwrap().iter().filter(|each| each.is_oper_up()) {
        if interface.ip().is_ipv4() && !interface.is_loopback() && !interface.is_link_local() {
            assert_says(&offered, &[&format!("http://{}:", interface.ip())]);
        }
    }
    assert_eq!(others(&mut guest), json!([]));
}

#[test]
fn a_search_reads_no_save_and_no_mod_again() {
    let folder = Folder::new();
    folder.write("tag/mod.toml", "id = 'tag'\nname = 'Old name'\nversion = '1.0.0'\ndepends = ['tic_tac_toe']");
    folder.run("mods install tag", "");
    folder.run("play tic_tac_toe --mod tag --text --seats human,human", "save home/saves/mine.save\n");
    let server = Server::start_in(folder, "");
    let mut host = server.host();
    let listed = host.saves();
    assert_says(&listed.to_string(), &["mine.save", "Old name"]);
    for file in ["home/saves/mine.save", "home/mods/tag.zip"] {
        server.folder.spoil_unnoticed(file.as_ref());
    }
    assert_eq!(host.saves(), listed);
    server.folder.write("home/saves/mine.save", "changed");
    assert_says(&host.saves().to_string(), &["is not a Turnwright save"]);
}

#[cfg(unix)]
#[test]
fn a_match_does_not_wait_for_a_list_of_saves() {
    let server = Server::start("tic_tac_toe --seats human,human");
    // A pipe is a file that is as slow to read as the test likes.
    let slow = server.folder.path("home/saves/slow.save");
    std::fs::create_dir_all(slow.parent().unwrap()).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(&slow).status().unwrap().success());
    let mut host = server.host();
    host.socket.send(Message::text(json!({ "id": 7, "op": "saves", "search": "", "count": 9 }).to_string())).unwrap();
    assert_eq!(host.play("mark 0,0"), Json::Null);
    drop(std::fs::File::create(&slow).unwrap());
    assert_eq!(host.next("reply").unwrap()["id"], 7);
}
