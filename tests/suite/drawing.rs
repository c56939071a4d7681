//! Drawing one option at random without listing them all.

use std::collections::BTreeMap;

use turnwright::ai::Agent;
use turnwright::engine::{Match, Stream};

use crate::support::{Playing, bundled, every_game, script, start};

fn draws(game: &mut Match, count: u64) -> BTreeMap<String, u64> {
    let (mut stream, mut counts) = (Stream::new(1, 1), BTreeMap::new());
    for index in 0..count {
        let command = game.draw_option(stream.at(index)).unwrap().unwrap();
        *counts.entry(game.text(&command)).or_default() += 1;
    }
    counts
}

/// Every option is drawn and nothing else, and χ² is within six standard deviations.
#[track_caller]
fn assert_uniform(game: &mut Match, name: &str) {
    const EACH: u64 = 20;
    let mut legal = game.legal();
    legal.sort();
    let counts = draws(game, EACH * legal.len() as u64);
    assert!(counts.keys().eq(&legal), "{name} draws {counts:?} among {legal:?}");
    let chi_squared: f64 = counts.values().map(|&count| count.abs_diff(EACH).pow(2) as f64 / EACH as f64).sum();
    let freedom = legal.len() as f64;
    assert!(chi_squared < freedom + 6.0 * (2.0 * freedom).sqrt(), "{name}: χ² is {chi_squared} in {counts:?}");
}

#[test]
fn in_every_game_each_option_is_as_likely_as_any_other() {
    for name in every_game() {
        let mut game = start(&bundled(&[&name]), None, 1);
        for _ in 0..3 {
            if game.outcome().is_none() && game.options().unwrap().len() < 400 {
                assert_uniform(&mut game, &name);
            }
            game.play_out(Agent::Random, 7);
        }
    }
}

#[test]
fn a_first_argument_with_few_continuations_is_drawn_less_often() {
    let lua = "tw.game({ order = 'seats', map = { width = 4, height = 4 }, rounds = 9 })
        tw.command('rest', { apply = function() end })
        tw.command('pair', { apply = function() end, args = { { type = 'cell' }, { type = 'cell',
            allow = function(game, seat, first, second) return first.x == 0 or second == first end } } })";
    let mut game = start(&script(&[], lua), None, 0);
    assert_eq!(game.legal().len(), 1 + 4 * 16 + 12);
    assert_uniform(&mut game, "pair");
}

#[test]
fn a_last_resort_is_drawn_only_when_nothing_else_is_allowed() {
    let lua = "tw.game({ order = 'seats', map = { width = 4, height = 4 }, rounds = 9 })
        tw.command('put', { target = 'empty', apply = function() end,
            allow = function(game, seat, cell) return seat == 1 and cell.id == '3,3' end })
        tw.command('pass', { last_resort = true, apply = function() end })";
    let mut game = start(&script(&[], lua), None, 0);
    assert_eq!(draws(&mut game, 20), [("put 3,3".into(), 20)].into());
    game.give("put 3,3");
    assert_eq!(draws(&mut game, 20), [("pass".into(), 20)].into());
}
