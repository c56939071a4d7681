//! The recipes of the docs, run as they are written. Each is added to the page's starting game.

use std::collections::BTreeSet;

use turnwright::engine::Match;
use turnwright::mods::Pack;

use crate::support::{Playing, assert_conforms, assert_says, inline_mod, lua_of, repository, start};

const PAGE: &str = "docs/recipes.md";
const STARTING_GAME: &str = "The starting game";

/// Each heading of the page, with the Lua under it.
fn sections() -> Vec<(String, String)> {
    let page = std::fs::read_to_string(repository(PAGE)).unwrap();
    let section = |text: &str| {
        let lua: String = text.split("\n```").filter_map(|listing| listing.strip_prefix("lua")).collect();
        (text.lines().next().unwrap().to_owned(), lua)
    };
    page.split("\n## ").skip(1).map(section).collect()
}

fn arena(lua: &str) -> Pack {
    Pack::of(vec![inline_mod("arena", &[], &[("main.lua", lua)])], None).unwrap()
}

fn recipe(heading: &str) -> Pack {
    let sections = sections();
    let lua = |wanted: &str| &sections.iter().find(|(heading, _)| heading == wanted).expect(wanted).1;
    arena(&format!("{}\n{}", lua(STARTING_GAME), lua(heading)))
}

/// A new match of a recipe that has passed the conformance suite.
fn checked(heading: &str) -> Match {
    let pack = recipe(heading);
    assert_conforms(&pack, 25);
    start(&pack, None, 0)
}

/// Gives some commands, and returns the text of all their events.
#[track_caller]
fn play(game: &mut Match, commands: &[&str]) -> String {
    commands.iter().flat_map(|command| game.give(command)).collect::<Vec<_>>().join("\n")
}

fn pass_rounds(game: &mut Match, rounds: usize) -> String {
    play(game, &["end", "end"].repeat(rounds))
}

#[test]
fn every_recipe_has_a_test() {
    for (heading, _) in sections().iter().filter(|(heading, _)| heading != STARTING_GAME) {
        assert_says(include_str!("recipes.rs"), &[&format!("checked({heading:?})")]);
    }
}

#[test]
fn all_recipes_work_in_one_game() {
    assert_conforms(&arena(&lua_of(PAGE)), 40);
}

#[test]
fn a_counterattack_is_not_answered() {
    let mut game = checked("A counterattack");
    play(&mut game, &["move a1 3,1", "strike a1 b1"]);
    assert_eq!((game.health("a1"), game.health("b1")), (18, 16));
}

#[test]
fn poison_hurts_three_times() {
    let mut game = checked("Poison");
    play(&mut game, &["venom a2 b1", "end"]);
    assert_eq!(game.health("b1"), 18);
    pass_rounds(&mut game, 4);
    assert_eq!(game.health("b1"), 14);
}

#[test]
fn a_shield_stops_one_hit() {
    let mut game = checked("A shield");
    play(&mut game, &["protect a2 a1", "end", "move b1 2,1", "strike b1 a1"]);
    assert_eq!(game.health("a1"), 20);
    play(&mut game, &["end", "end", "strike b1 a1"]);
    assert_eq!(game.health("a1"), 16);
}

#[test]
fn an_aura_reaches_two_cells() {
    let mut game = checked("An aura");
    play(&mut game, &["move a1 3,1", "strike a1 b1"]);
    assert_eq!(game.health("b1"), 16);
    play(&mut game, &["end", "end", "move a2 1,1", "strike a1 b1"]);
    assert_eq!(game.health("b1"), 11);
}

#[test]
fn some_strikes_are_critical() {
    let strike = |mut game: Match| {
        play(&mut game, &["move a1 3,1", "strike a1 b1"]);
        game.health("b1")
    };
    let pack = recipe("A critical hit");
    let matches = (1..20).map(|seed| start(&pack, None, seed)).chain([checked("A critical hit")]);
    assert_eq!(matches.map(strike).collect::<BTreeSet<_>>(), BTreeSet::from([12, 16]));
}

#[test]
fn a_kill_gives_a_level() {
    let mut game = checked("Gaining levels");
    play(&mut game, &["move a1 3,0", "end", "move b2 4,0", "end"]);
    let log = play(&mut game, &["strike a1 b2", "end", "end"].repeat(3));
    assert_says(&log, &["Knight a1 reaches level 2."]);
    play(&mut game, &["move a1 3,1", "strike a1 b1"]);
    assert_eq!((game.health("a1"), game.health("b1")), (25, 14));
}

#[test]
fn a_trap_stops_one_enemy_and_no_ally() {
    let mut game = checked("A trap");
    play(&mut game, &["set_trap a2 2,1", "move a1 2,1", "move a1 2,0", "end", "move b1 1,1"]);
    assert_eq!((game.health("a1"), game.health("b1")), (20, 15));
    play(&mut game, &["end", "strike a1 b1", "end", "move b1 3,1", "move b1 2,1"]);
    assert_eq!(game.health("b1"), 11, "it stopped beside a1, and the trap is gone");
}

#[test]
fn a_push_moves_or_hurts() {
    let mut game = checked("A push");
    play(&mut game, &["move a1 3,1", "shove a1 b1"]);
    assert_eq!(game.health("b1"), 17);
    assert_says(&play(&mut game, &["end", "shove b1 a1"]), &["1,1"]);
    assert_eq!(game.health("a1"), 20);
}

#[test]
fn a_mage_has_one_wolf_at_a_time() {
    let mut game = checked("A summon");
    assert_says(&play(&mut game, &["call_wolf a2 0,0", "end", "end"]), &["Wolf a3"]);
    assert_says(&game.rejection("call_wolf a2 0,2"), &["its wolf is still alive"]);
    play(&mut game, &["move a3 4,0", "end", "strike b1 a3", "end", "end", "strike b1 a3", "end"]);
    assert_says(&play(&mut game, &["call_wolf a2 0,2"]), &["Wolf a4"]);
}

#[test]
fn a_blast_lands_when_the_round_ends() {
    let mut game = checked("A delayed blast");
    play(&mut game, &["meteor a2 4,1", "end", "move b2 5,0"]);
    assert_eq!(game.health("b1"), 20);
    play(&mut game, &["end"]);
    assert_eq!((game.health("b1"), game.health("b2")), (14, 10));
}

#[test]
fn three_rounds_on_the_hill_win() {
    let mut game = checked("A capture objective");
    play(&mut game, &["move a1 3,0"]);
    pass_rounds(&mut game, 2);
    assert!(game.outcome().is_none());
    assert_says(&pass_rounds(&mut game, 1), &["Seat 1 wins", "the hill is held"]);
}

#[test]
fn reinforcements_come_in_round_3() {
    let mut game = checked("Reinforcements");
    assert!(!play(&mut game, &["end", "move b2 5,0", "end"]).contains("b3"));
    assert_says(&pass_rounds(&mut game, 1), &["Knight b3"]);
    assert!(!pass_rounds(&mut game, 1).contains("b4"));
}

#[test]
fn a_shop_takes_gold_for_an_upgrade() {
    let mut game = checked("A shop");
    play(&mut game, &["shop a1"]);
    assert_says(&game.rejection("choose move"), &["you need 5 gold"]);
    play(&mut game, &["choose attack", "end", "end", "shop a2"]);
    assert_says(&game.rejection("choose move"), &["you need 5 gold"]);
    play(&mut game, &["decline", "move a1 3,1", "strike a1 b1"]);
    assert_eq!(game.health("b1"), 15);
}

#[test]
fn cards_are_drawn_played_and_shuffled_again() {
    let mut game = checked("Drawing cards");
    let mut cast_the_only_card = |target: &str| {
        let mut casts = game.legal();
        casts.retain(|command| command.starts_with("cast") && command.ends_with(target));
        assert_eq!(casts.len(), 1, "{casts:?}");
        play(&mut game, &[&casts[0], "end"]);
    };
    ["b1", "a1"].repeat(4).into_iter().for_each(&mut cast_the_only_card);
    assert_eq!(game.health("a1") + game.health("b1"), 40 - 2 * (1 + 1 + 1 + 3));
}
