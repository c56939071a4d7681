//! Going on from one chapter of a campaign to the next.

use turnwright::host::{Host, Player, Start};
use turnwright::mods::Selection;

use crate::support::{Folder, assert_says};

/// Three chapters, for two, three and two seats. `win` ends each and hands on a tally.
fn saga() -> Folder {
    let folder = Folder::new();
    folder.write("saga/mod.toml", "id = \"saga\"\nversion = \"1.0.0\"\n");
    folder.write(
        "saga/main.lua",
        r#"local tw = require("@turnwright")
        tw.game({ order = "seats", rounds = 5, setup = function(game)
            assert(game.carry ~= -1, "the tally is spoilt")
            game:log(`The tally is {game.carry or 0}, with {#game.seats} seats.`)
        end })
        tw.scenario("dawn", {})
        tw.scenario("noon", { seats = 3 })
        tw.scenario("dusk", {})
        local following = { ["saga:dawn"] = "noon", ["saga:noon"] = "dusk" }
        tw.command("win", { apply = function(game, seat)
            game:finish({ winners = { seat }, next = following[game.scenario], carry = (game.carry or 0) + 1 })
        end })
        tw.command("spoil", { apply = function(game) game:finish({ winners = {}, next = "noon", carry = -1 }) end })"#,
    );
    folder
}

fn players(names: &[&str]) -> Vec<Player> {
    names.iter().map(|&name| name.to_owned().into()).collect()
}

fn host(folder: &Folder) -> Host {
    let selection = Selection { mods: vec![folder.path("saga").display().to_string()], map: None };
    let start = Start { players: players(&["human", "random"]), ..Start::default() };
    Host::start(selection, start, Player::Human).unwrap()
}

#[test]
fn the_terminal_plays_every_chapter_with_what_is_carried() {
    let (status, output, errors) = saga().run("play ./saga --text", "win\nwin\nwin\n");
    assert_eq!(status, 0, "{errors}");
    let tallies: Vec<_> = output.lines().filter(|line| line.starts_with("The tally")).collect();
    assert_eq!(
        tallies,
        ["The tally is 0, with 2 seats.", "The tally is 1, with 3 seats.", "The tally is 2, with 2 seats."]
    );
    assert_says(&output, &["Dawn", "Noon", "Dusk"]);
}

#[test]
fn seats_keep_their_players_and_the_ai_fills_new_ones() {
    let folder = saga();
    let mut host = host(&folder);
    assert!(!host.next_chapter().unwrap(), "the first chapter is not over");
    for expected in [&["human", "random", "ai"][..], &["human", "random"]] {
        host.play("win").unwrap();
        assert!(host.next_chapter().unwrap());
        assert_eq!(host.players(), players(expected));
        assert_eq!(host.commands().count(), 0);
    }
    host.play("win").unwrap();
    assert!(!host.next_chapter().unwrap(), "the last chapter has no next");
}

#[test]
fn a_chapter_that_cannot_start_leaves_the_finished_match() {
    let folder = saga();
    let mut host = host(&folder);
    host.play("spoil").unwrap();
    assert_says(&host.next_chapter().unwrap_err().to_string(), &["the tally is spoilt"]);
    assert!(host.game().outcome().is_some());
    assert_eq!(host.players().len(), 2);
}

#[test]
fn a_chapter_is_autosaved_from_its_start_and_may_still_be_rewound() {
    let folder = saga();
    folder.run("play ./saga --text --rewind", "win\n");
    let (status, output, errors) = folder.run("play --text --continue", "");
    assert_eq!(status, 0, "{errors}");
    assert_says(&output, &["Noon"]);
    for entry in folder.path("home/saves").read_dir().unwrap() {
        assert_eq!(Host::load(&entry.unwrap().path(), &[]).unwrap().undo_limit, turnwright::host::Undo::Rewind);
    }
}

/// The players of the two chapters that follow the one for three, with a save and a load between them.
fn after_noon(names: &[&str]) -> [Vec<Player>; 2] {
    let folder = saga();
    folder.write("saga/main.lua", folder.read("saga/main.lua").replace("= \"dusk\" }", "= \"dawn\" }"));
    let start = Start { scenario: Some("noon".into()), players: players(names), ..Start::default() };
    let mut host = Host::start(Selection::of(folder.path("saga").to_str().unwrap()), start, Player::Human).unwrap();
    [(); 2].map(|()| {
        host.play("win").unwrap();
        assert!(host.next_chapter().unwrap());
        host.save(&folder.path("chapter.save")).unwrap();
        host = Host::load(&folder.path("chapter.save"), &[]).unwrap().rematch(1).unwrap();
        host.players().to_vec()
    })
}

#[test]
fn a_player_whose_seat_a_chapter_lacks_sits_it_out_and_comes_back() {
    let all = ["human", "random", "human"];
    assert_eq!(after_noon(&all), [players(&all[..2]), players(&all)]);
}

#[test]
fn a_chapter_does_not_leave_every_person_out() {
    let moved = ["human", "random", "mcts"];
    assert_eq!(after_noon(&["mcts", "random", "human"]), [players(&moved[..2]), players(&moved)]);
}

#[test]
fn continue_goes_on_between_chapters_and_not_after_the_last() {
    let folder = saga();
    let mut finished = host(&folder);
    finished.play("win").unwrap();
    finished.save(&folder.path("home/saves/auto-saga.save")).unwrap();
    let (_, output, errors) = folder.run("play --text --continue", "win\nwin\n");
    assert_says(&(output + &errors), &["The tally is 1", "The tally is 2"]);
    assert_says(&folder.run("play --text --continue", "").2, &["no saved match to continue"]);
}
