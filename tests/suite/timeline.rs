//! Turns by charge time, and second turns in a round.

use turnwright::engine::Match;
use turnwright::mods::Pack;

use crate::support::{Playing, assert_conforms, script, start};

/// `a1` has speed 20 and `b1` speed 10.
fn runners(keys: &str) -> Pack {
    let game = format!(
        "tw.unit('hare', {{ max_hp = 1, move = 1, speed = 20 }}) tw.unit('snail', {{ like = 'hare', speed = 10 }})
        tw.command('stun', {{ target = 'piece', apply = function(game, _, piece) game:skip_turn(piece) end }})
        tw.command('rush', {{ target = 'piece', apply = function(game, _, piece) game:add(piece, 'speed', 30) end }})
        tw.command('later', {{ apply = function(game) game:delay_turn() end }})
        tw.game({{ {keys}, rounds = 6, map = {{ width = 9, height = 1 }},
            pieces = {{ {{ kind = 'hare', seat = 1, at = '0,0' }}, {{ kind = 'snail', seat = 2, at = '8,0' }} }} }})"
    );
    script(&[], &game)
}

/// The round and the piece of this turn and the next few.
fn turns(game: &mut Match, count: usize) -> String {
    let turn = |_| {
        let turn = format!("{}{}", game.round(), game.view(None).unwrap().active.unwrap());
        game.give("end");
        turn
    };
    (0..count).map(turn).collect::<Vec<_>>().join(" ")
}

#[test]
fn twice_the_speed_has_twice_the_turns_as_the_preview_says() {
    let mut game = start(&runners("order = 'timeline'"), None, 0);
    assert_eq!(game.view(None).unwrap().queue[..5], ["b1", "a1", "a1", "b1", "a1"]);
    assert_eq!(turns(&mut game, 6), "1a1 1b1 1a1 2a1 2b1 2a1");
    assert_conforms(&runners("order = 'timeline'"), 40);
}

#[test]
fn each_turn_has_fresh_points() {
    let twice = "order = 'initiative', round = function(game) local units = game:units() return { units[1], units[2], units[1] } end";
    for keys in ["order = 'timeline'", twice, "order = 'sides', round = function() return { 1, 2, 1 } end"] {
        let mut game = start(&runners(keys), None, 0);
        game.give("move a1 1,0");
        while game.deciding().unwrap().0 == 1 {
            game.give("end");
        }
        game.give("end");
        assert_eq!(game.round(), 1);
        game.give("move a1 2,0");
    }
}

#[test]
fn scripts_change_who_is_next() {
    let after = |command| {
        let mut game = start(&runners("order = 'timeline'"), None, 0);
        game.give(command);
        turns(&mut game, 4)
    };
    assert_eq!(after("stun b1"), "1a1 1a1 2a1 2b1");
    assert_eq!(after("rush b1"), "1a1 1b1 1b1 1a1");
    assert_eq!(after("later"), "1b1 1a1 1a1 2a1");
}
