//! Forecasts range over unseen cards as over dice, and are exact only when they say so.

use turnwright::engine::{Forecast, Match};

use crate::support::{script, start};

/// Two men side by side. `a1` has the ability `act`, which runs `apply` on `foe`.
fn duel(apply: &str, more: &str, seed: u64) -> Match {
    let lua = format!(
        "tw.unit('man', {{ max_hp = 10, abilities = {{ 'act' }} }}) tw.unit('lamb', {{ max_hp = 2 }})
        tw.ability('act', {{ target = 'enemy', range = 1, apply = function(game, user, foe) {apply} end }})
        tw.game({{ order = 'sides', rounds = 9, map = {{ width = 2, height = 1 }}, pieces = {{
            {{ kind = 'man', seat = 1, at = '0,0' }}, {{ kind = 'man', seat = 2, at = '1,0' }},
        }} }}) {more}"
    );
    start(&script(&[], &lua), None, seed)
}

fn forecast(apply: &str, more: &str) -> Forecast {
    let [one, other] = [1, 2].map(|seed| {
        let mut game = duel(apply, more, seed);
        let command = game.parse("act a1 b1").unwrap();
        game.forecast(&command).unwrap_or_else(|rejection| panic!("{rejection}"))
    });
    assert_eq!(one, other, "the forecast depends on the shuffle");
    one
}

/// A deck of so many duds and nukes, and another of nukes with the same back.
fn decks(duds: u32, nukes: u32) -> String {
    format!(
        "tw.property('power', {{ default = 0 }}) tw.card('dud', {{ power = 1 }}) tw.card('nuke', {{ power = 20 }})
        tw.pile('deck', {{ visible = 'none' }}) tw.pile('spare', {{ visible = 'none' }}) tw.pile('discard')
        tw.on('start', function(game)
            for _ = 1, {duds} do game:spawn('dud', nil, 'deck') end
            for _ = 1, {nukes} do game:spawn('nuke', nil, 'deck') game:spawn('nuke', nil, 'spare') end
            game:shuffle('deck')
        end)"
    )
}

const FLIP: &str = "local card = game:pile('deck')[1] game:place(card, 'discard') game:damage(foe, card.power)";

#[track_caller]
fn assert_near(actual: f64, expected: f64, margin: f64) {
    assert!((actual - expected).abs() < margin, "{actual} is not {expected}");
}

#[test]
fn unseen_cards_count_as_dice() {
    let cases = [
        (FLIP.to_owned(), decks(5, 5), 0.5),
        (FLIP.repeat(3), decks(27, 3), 1.0 - (27.0 * 26.0 * 25.0) / (30.0 * 29.0 * 28.0)),
        (format!("if game:chance(40) then {FLIP} end"), decks(3, 1), 0.1),
    ];
    for (apply, more, dies) in cases {
        let forecast = forecast(&apply.replace(")local", ") local"), &more);
        assert!(forecast.exact && forecast.pieces.len() == 1, "{forecast:?}");
        assert_near(forecast.pieces[0].dies, dies, 1e-9);
    }
}

#[test]
fn too_many_deals_are_sampled() {
    let apply = "local nukes = 0 for _, card in game:pile('deck', nil, 20) do nukes += card.power // 20 end
        game:damage(foe, nukes)";
    let forecast = forecast(apply, &decks(20, 20));
    assert!(forecast.sampled && !forecast.exact);
    assert_near(forecast.pieces[0].dies, 0.624, 0.05);
}

#[test]
fn a_forecast_that_read_a_stand_in_is_not_exact() {
    let armour = "tw.variable('armour', { default = 0, visible = 'owner' })";
    let ward = "tw.status('ward', { visible = 'owner', on = { before_damage = function() return false end } })";
    let stealth = "tw.status('stealth', { hides = true }) tw.unit('spy', { max_hp = 1, traits = { 'stealth' } })";
    let cases = [
        ("game:damage(foe, 5 - foe.armour)", armour, &["`armour` of a piece"][..]),
        ("game:damage(foe, 5 + user.armour)", armour, &[]),
        ("game:damage(foe, 5)", ward, &["who is Ward"]),
        ("game:damage(foe, 4 + #game:enemies(user))", stealth, &["where unseen pieces are"]),
        ("game:damage(foe, 5)", stealth, &[]),
    ];
    for (apply, more, stand_ins) in cases {
        let forecast = forecast(apply, more);
        assert_eq!(forecast.stand_ins.iter().map(ToString::to_string).collect::<Vec<_>>(), stand_ins, "{apply}");
        assert_eq!((forecast.exact, forecast.pieces[0].hp[&-5]), (stand_ins.is_empty(), 1.0), "{apply}");
    }
}

#[test]
fn a_name_for_an_unseen_piece_is_a_stand_in() {
    let more = "tw.status('stealth', { hides = true }) tw.unit('spy', { max_hp = 1, traits = { 'stealth' } })
        tw.status('marked') tw.variable('marker', { on = 'match' })
        tw.on('start', function(game)
            local spy = game:spawn('spy', 2, false)
            game:add_status(game, 'marked', { by = spy })
            game:set(game, 'marker', spy)
        end)";
    for spy in ["game:status(game, 'marked').by", "game.marker"] {
        let forecast = forecast(&format!("game:damage(foe, if {spy} then 9 else 1)"), more);
        assert_eq!(forecast.stand_ins.iter().map(ToString::to_string).collect::<Vec<_>>(), ["a hidden piece"], "{spy}");
    }
}

#[test]
fn a_forecast_ranges_over_the_games_guesses() {
    let more = "tw.variable('armour', { default = 0, visible = 'owner' })
        tw.patch('game', { guess = function(game) game:set(game:units(2)[1], 'armour', game:roll(0, 3)) end })";
    let forecast = forecast("game:damage(foe, 10 - foe.armour)", more);
    assert_eq!((forecast.exact, forecast.pieces[0].dies), (false, 0.25));
}

#[test]
fn every_change_of_health_kind_and_owner_is_reported() {
    let withered = "tw.status('withered', { modify = { max_hp = -6 } })";
    let cases = [
        ("game:add_status(foe, 'withered')", -6),
        ("game:transform(foe, { kind = 'lamb' })", -8),
        ("game:add(foe, 'wounds', 4)", -4),
        ("game:add(foe, 'max_hp', 3)", 3),
        ("game:add_status(2, 'withered')", -6),
    ];
    for (apply, change) in cases {
        assert_eq!(forecast(apply, withered).pieces[0].hp, [(change, 1.0)].into(), "{apply}");
    }
    let changed = forecast("if game:chance(25) then game:transform(foe, { kind = 'lamb', owner = 1 }) end", "");
    assert_eq!(changed.pieces[0].kinds, [("test:lamb".into(), 0.25)].into());
    assert_eq!(changed.pieces[0].owners, [(1, 0.25)].into());
}

#[test]
fn one_forecast_has_one_budget() {
    let slow = |dice: &str| forecast(&format!("for _ = 1, 2e6 do end game:damage(foe, {dice})"), "");
    let broad = slow("game:roll(1, 20) + game:roll(1, 20)");
    assert!(broad.sampled && (2..=15).contains(&broad.runs), "{} runs", broad.runs);
    assert_near(broad.pieces[0].hp.values().sum(), 1.0, 1e-9);
    assert!(slow("game:roll(1, 12)").exact);
}

#[test]
fn searches_of_the_board_count_towards_that_budget() {
    let lua = "tw.ability('storm', { target = 'enemy', range = 9, apply = function(game, user, foe)
            game:distances(user, foe)
            game:damage(foe, game:roll(1, 20) + game:roll(1, 20))
        end })
        tw.unit('man', { max_hp = 50, move = 2, abilities = { 'storm' } })
        tw.game({ order = 'sides', rounds = 9, map = { width = 512, height = 512 },
            pieces = { { kind = 'man', seat = 1, at = '0,0' }, { kind = 'man', seat = 2, at = '3,1' } } })";
    let mut game = start(&script(&[], lua), None, 0);
    let storm = game.parse("storm a1 b1").unwrap();
    let forecast = game.forecast(&storm).unwrap();
    assert!(forecast.sampled && (2..=30).contains(&forecast.runs), "{} runs", forecast.runs);
}
