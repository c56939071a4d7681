//! Carriers and their passengers.

use turnwright::engine::Match;
use turnwright::mods::Pack;

use crate::support::{Playing, assert_conforms, assert_says, script, start};

/// Land, sea, sea, land. `a1` and `a2` are men on the first row and the second, and the boat `a3` lies between the shores.
fn strait(lua: &str) -> Pack {
    let game = format!(
        "tw.terrain('land', {{ cost = 1, letter = 'L' }}) tw.terrain('sea', {{ cost = 'impassable', letter = 'S' }})
        tw.movement('keel', {{ costs = {{ sea = 1 }} }})
        tw.unit('man', {{ max_hp = 5, move = 3, abilities = {{ 'dig', 'shout' }} }})
        tw.unit('boat', {{ max_hp = 5, move = 1, movement = 'keel', capacity = 1 }})
        tw.ability('dig', {{ target = 'self', usable = function(_, man) return man.cell.x >= 0 end, apply = function() end }})
        tw.ability('shout', {{ while_carried = true, apply = function() end }})
        tw.command('sink', {{ target = 'piece', apply = function(game, _, piece) game:kill(piece, {{ cause = 'storm' }}) end }})
        tw.command('recall', {{ target = 'piece', apply = function(game, _, piece) game:remove(piece) end }})
        tw.game({{ order = 'sides', rounds = 9, map = {{ text = '2 4\\nLSSL\\nLSSL' }}, pieces = {{
            {{ kind = 'man', seat = 1, at = '0,0' }}, {{ kind = 'man', seat = 1, at = '0,1' }},
            {{ kind = 'boat', seat = 1, at = '1,0' }}, {{ kind = 'man', seat = 2, at = '3,1' }} }} }})
        {lua}"
    );
    script(&[], &game)
}

fn aboard(lua: &str) -> Match {
    let mut game = start(&strait(lua), None, 0);
    assert_eq!(game.give("move a1 1,0"), ["Man a1 boards Boat a3."]);
    game
}

fn commands_of(game: &mut Match, piece: &str) -> Vec<String> {
    game.legal().into_iter().filter(|command| command.split(' ').nth(1) == Some(piece)).collect()
}

#[test]
fn a_unit_boards_rides_and_is_put_ashore() {
    let mut game = aboard("");
    assert_says(&game.rejection("move a2 1,0"), &["Boat a3 is on 1,0"]);
    game.give("move a3 2,0");
    assert_eq!(commands_of(&mut game, "a3"), ["unload a3 a1 3,0", "wait a3", "sink a3", "recall a3"]);
    game.give("unload a3 a1 3,0");
    assert_says(&game.rejection("dig a1"), &["finished"]);
    assert_conforms(&strait(""), 40);
}

#[test]
fn a_carrier_is_no_bridge_and_takes_only_what_it_names() {
    let mut game =
        start(&strait("tw.patch('game', { pass_allies = true, map = { text = '2 4\\nLSLL\\nLSLL' } })"), None, 0);
    assert_eq!(commands_of(&mut game, "a1")[..2], ["move a1 1,0", "dig a1"]);
    let mut game = start(&strait("tw.patch('boat', { carries = { 'keel' } })"), None, 0);
    assert!(!game.legal().contains(&"move a1 1,0".into()));
}

#[test]
fn a_passenger_has_only_the_abilities_that_say_so() {
    let mut game = aboard("");
    assert_eq!(commands_of(&mut game, "a1"), ["shout a1", "wait a1"]);
    assert_eq!(game.rejection("dig a1"), "Man a1 is being carried");
}

#[test]
fn passengers_share_the_fate_of_their_carrier_with_their_own_events() {
    let listener =
        "tw.on('died', function(game, event) game:log(`{event.piece} {event.cause} {#game:carried(event.piece)}`) end)";
    assert_eq!(
        aboard(listener).give("sink a3")[1..],
        ["Boat a3 dies.", "Boat a3 storm 1", "Man a1 dies.", "Man a1 storm 0"]
    );
    assert_eq!(aboard("").give("recall a3")[1..], ["Boat a3 is removed.", "Man a1 is removed."]);
}

#[test]
fn a_trigger_can_rescue_a_passenger_but_none_stands_at_sea() {
    let rescue = "tw.on('died', function(game, event) for _, man in game:carried(event.piece) do game:place(man, game:cell(0, 0)) end end)";
    let immortal = "tw.on('before_death', function(game, event) return not game:is(event.piece, 'man') end)";
    let ashore = format!("{immortal} tw.on('died', function(game) game:set_terrain(game:cell(1, 0), 'land') end)");
    for (lua, health) in [(rescue, 5), (immortal, 0), (&ashore, 5)] {
        let mut game = aboard(lua);
        game.give("sink a3");
        assert_eq!(game.health("a1"), health, "{lua}");
    }
}

#[test]
fn a_mods_own_unload_takes_the_place_of_the_runtimes() {
    let mut game =
        aboard("tw.ability('unload', { apply = function() end }) tw.patch('boat', { abilities = { 'unload' } })");
    assert!(game.legal().contains(&"unload a3".into()));
}
