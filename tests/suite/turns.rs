//! The turn machine at its edges: who is next, what is refreshed, and when statuses run out.

use turnwright::engine::{Actor, Match};
use turnwright::mods::Pack;

use crate::support::{Playing, copy, script, start};

/// A game with two pawns a seat, `a1`, `a2`, `b1` and `b2`, which can `slay` any piece.
fn pawns(keys: &str, lua: &str) -> Pack {
    let game = format!(
        "tw.game({{ {keys}, rounds = 9, map = {{ width = 4, height = 3 }}, pieces = {{
            {{ kind = 'pawn', seat = 1, at = '0,0' }}, {{ kind = 'pawn', seat = 1, at = '1,0' }},
            {{ kind = 'pawn', seat = 2, at = '2,0' }}, {{ kind = 'pawn', seat = 2, at = '3,0' }},
        }} }})
        tw.unit('pawn', {{ max_hp = 1, abilities = {{ 'slay' }} }})
        tw.ability('slay', {{ target = 'piece', apply = function(game, _, piece) game:kill(piece) end }})
        {lua}"
    );
    script(&[], &game)
}

fn active_piece(game: &Match) -> String {
    let Some(Actor::Piece(piece)) = game.active() else { panic!("it is no piece's turn") };
    piece.to_string()
}

/// Ends turns until a status runs out, in a fresh VM each time if `restoring`. Returns the round.
fn last_round_of_status(pack: &Pack, restoring: bool) -> u32 {
    let mut game = start(pack, None, 0);
    loop {
        let round = game.round();
        if game.give("end").iter().any(|event| event.contains("is no longer")) {
            return round;
        }
        if restoring {
            game = copy(pack, &game);
        }
    }
}

#[test]
fn a_status_counts_once_a_round_whatever_bears_it_and_after_a_restore() {
    let bearers = ["1", "game", "game:units()[1]", "game:spawn('wall', 1, game:cell(0, 2))"];
    for order in ["order = 'sides'", "order = 'initiative'", "order = 'sides', round = function() return { 1, 2 } end"]
    {
        for bearer in bearers {
            let lua = format!(
                "tw.piece('wall') tw.status('brief', {{ turns = 3 }})
                tw.on('start', function(game) game:add_status({bearer}, 'brief') end)"
            );
            let pack = pawns(order, &lua);
            assert_eq!(
                [false, true].map(|restoring| last_round_of_status(&pack, restoring)),
                [3, 3],
                "{order}: {bearer}"
            );
        }
    }
}

#[test]
fn seats_of_equal_speed_still_alternate_after_a_death() {
    let mut game = start(&pawns("order = 'initiative'", ""), None, 0);
    game.give("slay a1 b1");
    assert_eq!(active_piece(&game), "b2");
    game.give("end");
    assert_eq!((active_piece(&game).as_str(), game.round()), ("a2", 1));
}

#[test]
fn a_granted_turn_does_not_use_up_the_one_still_to_come() {
    let urge = "tw.command('urge', { target = 'piece', apply = function(game, _, piece) game:grant_turn(piece) end })";
    for order in ["order = 'initiative'", "order = 'sides'"] {
        let mut game = start(&pawns(order, urge), None, 0);
        for command in ["urge b1", "end", "slay b1 a2", "slay b1 a1"] {
            game.give(command);
        }
    }
}

#[test]
fn a_granted_turn_does_not_use_up_one_that_was_put_off() {
    let lua = "tw.command('urge', { target = 'piece', apply = function(game, _, piece) game:grant_turn(piece) end })
        tw.command('linger', { apply = function(game) game:delay_turn() end })";
    let mut game = start(&pawns("order = 'initiative'", lua), None, 0);
    for command in ["linger", "urge a1", "end", "slay a1 a2", "end"] {
        game.give(command);
    }
    assert_eq!((active_piece(&game).as_str(), game.round()), ("a1", 1));
    game.give("slay a1 b1");
}

#[test]
fn an_exhausted_piece_is_ready_in_the_next_round_in_seats_order_too() {
    let tire = "tw.command('tire', { apply = function(game, seat) game:exhaust(game:units(seat)[1]) end })";
    let mut game = start(&pawns("order = 'seats'", tire), None, 0);
    for command in ["tire", "tire", "slay a1 b2"] {
        game.give(command);
    }
}

#[test]
fn a_passenger_gets_no_turn_once_its_carrier_has_died() {
    let keys = "order = 'initiative', round = function(game) return game:pieces() end";
    let lua = "tw.on('start', function(game) game:place(game:pieces()[2], game:pieces()[1]) end)";
    let mut game = start(&pawns(keys, lua), None, 0);
    game.give("slay a1 a1");
    assert_eq!(active_piece(&game), "b1");
}

#[test]
fn a_choice_for_a_piece_that_has_changed_sides_can_only_be_declined() {
    let lua = "tw.ability('nod', { asked = true, apply = function() end })
        tw.command('betray', { apply = function(game)
            game:ask(game:units()[1], 'nod')
            game:transform(game:units()[1], { owner = 2 })
        end })";
    let mut game = start(&pawns("order = 'sides'", lua), None, 0);
    game.give("betray");
    assert_eq!(game.legal(), ["decline"]);
}

#[test]
fn an_answer_does_not_give_other_abilities_for_free() {
    let lua = "tw.command('urge', { asked = true, apply = function(game)
            game:log(tostring(game:use(game:units()[1], 'slay', game:units()[3])))
        end })
        tw.command('ponder', { apply = function(game, seat) game:ask(seat, 'urge') end })";
    let mut game = start(&pawns("order = 'sides'", lua), None, 0);
    game.give("slay a1 b1");
    game.give("ponder");
    assert_eq!(game.give("urge").last().unwrap(), "false");
}

#[test]
fn a_turn_that_was_put_off_goes_on_as_it_was_after_a_granted_one() {
    let lua = "tw.ability('delay', { cost = 'free', apply = function(game) game:delay_turn() end })
        tw.ability('haste', { target = 'ally', range = 9, apply = function(game, _, ally) game:grant_turn(ally) end })
        tw.status('poison', { on = { turn_start = function(game, bearer) game:damage(bearer, 1) end } })
        tw.unit('fast', { max_hp = 10, move = 3, speed = 9, abilities = { 'delay' }, traits = { 'poison' } })
        tw.unit('slow', { max_hp = 10, speed = 5, abilities = { 'haste' } })
        tw.game({ order = 'initiative', rounds = 9, map = { width = 9, height = 2 }, pieces = {
            { kind = 'fast', seat = 1, at = '0,0' }, { kind = 'slow', seat = 1, at = '0,1' },
        } })";
    let pack = script(&[], lua);
    let mut game = start(&pack, None, 0);
    let points = |game: &mut Match| (active_piece(game), game.view(None).unwrap().pieces[0].points);
    for command in ["move a1 1,0", "delay a1", "haste a2 a1"] {
        game.give(command);
    }
    assert_eq!(points(&mut game), ("a1".into(), 3));
    game.give("move a1 4,0");
    game = copy(&pack, &game);
    game.give("end");
    assert_eq!((points(&mut game), game.round(), game.health("a1")), (("a1".into(), 2), 1, 8));
}

#[test]
fn the_turn_of_a_dead_piece_counts_the_same_after_a_load() {
    let rally = "tw.command('rally', { apply = function(game) game:grant_turn(2) game:end_turn() end })
        tw.command('smite', { apply = function(game) game:kill(game:units(2)[2]) end })";
    let pack = pawns("order = 'initiative'", rally);
    let mut game = start(&pack, None, 0);
    game.give("smite");
    let mut loaded = copy(&pack, &game);
    assert_eq!((game.give("rally"), game.hash()), (loaded.give("rally"), loaded.hash()));
}
