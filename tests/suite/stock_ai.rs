//! The AI of a game that has no AI code, and the terms that value what a plan does to a piece.

use turnwright::ai::Agent;
use turnwright::engine::Match;
use turnwright::host::{Player, Start};
use turnwright::lab::Simulation;
use turnwright::mods::Pack;

use crate::support::{Playing, assert_conforms, bundled, repository, script, start};

const MEN: &str = "tw.stat('attack', { default = 3 })
    tw.ability('hit', { target = 'enemy', range = 1, apply = function(game, user, target)
        game:damage(target, user.attack, { by = user })
    end })
    tw.unit('man', { max_hp = 10, move = 3, sight = 2, abilities = { 'hit' } })
    tw.victory('rout', require('@turnwright/tactics').last_team_standing)";

/// A man of each seat on a row of cells, with more keys for the game.
fn duel(width: u32, enemy_at: u32, keys: &str, lua: &str) -> Pack {
    let pieces = format!("{{ kind = 'man', seat = 1, at = '0,0' }}, {{ kind = 'man', seat = 2, at = '{enemy_at},0' }}");
    let map = format!("map = {{ width = {width}, height = 1 }}");
    script(
        &[],
        &format!("{MEN} tw.game({{ order = 'sides', rounds = 30, {map}, pieces = {{ {pieces} }}, {keys} }}) {lua}"),
    )
}

/// The commands of an agent's turn.
fn turn(game: &mut Match, agent: &str) -> Vec<String> {
    let (agent, seat, mut given) = (Agent::named(agent, game.rules()).unwrap(), game.deciding(), Vec::new());
    while game.deciding() == seat {
        let command = agent.decide(game).unwrap_or_else(|fault| panic!("{fault}"));
        given.push(game.text(&command));
        game.play(&command).unwrap();
    }
    given
}

fn wins(pack: Pack, seats: [&str; 2], games: u64) -> u64 {
    let start = Start { players: seats.map(|name| Player::Agent(name.into())).into(), ..Start::default() };
    Simulation { pack, start, games, jobs: 1, max_rounds: None }.run(|_| {}).unwrap().wins[0]
}

#[test]
fn it_beats_random_play_at_tactics_and_at_cards() {
    for (game, least) in [("tests/fixtures/cliffs", 9), ("tests/fixtures/parlour", 7), ("examples/mods/bazaar", 8)] {
        let won = wins(bundled(&[repository(game).to_str().unwrap()]), ["ai", "random"], 10);
        assert!(won >= least, "{game}: {won} of 10");
    }
}

#[test]
fn it_and_the_considerations_value_what_becomes_of_a_piece() {
    let considering = "local consider = require('@turnwright/considerations')
        tw.ai('own', { terms = { damage = consider.damage, kills = consider.kills, statuses = consider.statuses },
            weights = { damage = 10, kills = 200, statuses = 20 } })";
    for (target, effect) in [
        ("enemy", "game:transform(target, { owner = 1 })"),
        ("enemy", "game:transform(target, { kind = 'frog' })"),
        ("self", "game:add(target, 'attack', 30)"),
        ("enemy", "game:add_status(target, 'cursed')"),
    ] {
        let spell = format!(
            "tw.unit('frog', {{ max_hp = 10, attack = 0, move = 1 }}) tw.status('cursed', {{ forbids = {{ 'act' }} }})
            tw.ability('spell', {{ target = '{target}', apply = function(game, _, target) {effect} end }})
            tw.patch('man', {{ abilities = {{ add = {{ 'spell' }} }} }}) {considering}"
        );
        for agent in ["turnwright:stock-ai", "own"] {
            let given = turn(&mut start(&duel(2, 1, "", &spell), None, 0), agent);
            assert!(given[0].starts_with("spell"), "{agent}, {effect}: {given:?}");
        }
    }
}

#[test]
fn renewing_a_status_is_no_gain() {
    let rage = "tw.status('rage', { turns = 5, modify = { attack = 30 } })
        tw.ability('rage', { target = 'self', apply = function(game, user) game:add_status(user, 'rage') end })
        tw.patch('man', { abilities = { 'rage' } })
        tw.ai('own', { terms = { statuses = require('@turnwright/considerations').statuses } })";
    for agent in ["turnwright:stock-ai", "own"] {
        let mut game = start(&duel(2, 1, "", rage), None, 0);
        assert_eq!(turn(&mut game, agent)[0], "rage a1");
        game.give("end");
        assert_eq!(turn(&mut game, agent)[0], "wait a1");
    }
}

#[test]
fn a_plan_spans_a_buff_a_door_and_a_choice() {
    let with = |ability: &str| {
        format!("tw.ability('first', {{ {ability} }}) tw.patch('man', {{ abilities = {{ add = {{ 'first' }} }} }})")
    };
    let aim = with(
        "target = 'self', cost = 'free', cooldown = 1, apply = function(game, user) game:set(user, 'aimed', true) end",
    ) + "tw.variable('aimed', { default = false })
        tw.on('before_damage', function(_, event) return event.by.aimed and 9 or nil end)";
    assert_eq!(turn(&mut start(&duel(2, 1, "", &aim), None, 0), "ai")[..2], ["first a1", "hit a1 b1"]);

    let door = with(
        "target = 'cell', range = 1, sight = false, cost = 'free', apply = function(game, user, cell) game:set_edge(user, cell, nil) end",
    ) + "tw.edge('door', { cost = 'impassable', blocks_sight = true })";
    let shut = "setup = function(game) game:set_edge(game:cell(1, 0), game:cell(2, 0), 'door') end";
    let given = turn(&mut start(&duel(5, 4, shut, &door), None, 0), "ai");
    assert_eq!(given[..4], ["move a1 1,0", "first a1 2,0", "move a1 3,0", "hit a1 b1"]);

    let wish = with(
        "target = 'enemy', apply = function(game, user, enemy) game:damage(enemy, game:choose(user, { 0, 8, 1 })) end",
    );
    assert_eq!(turn(&mut start(&duel(2, 1, "", &wish), None, 0), "ai")[..2], ["first a1 b1", "choose 8"]);
}

#[test]
fn it_ferries_its_men_over_a_sea() {
    let pack = script(
        &[],
        &format!(
            "{MEN} tw.terrain('land', {{ cost = 1, letter = 'L' }}) tw.terrain('sea', {{ cost = 'impassable', letter = 'S' }})
            tw.movement('keel', {{ costs = {{ sea = 1, land = 'impassable' }} }})
            tw.unit('boat', {{ max_hp = 5, move = 2, movement = 'keel', capacity = 1 }})
            tw.unit('post', {{ max_hp = 3 }})
            tw.game({{ order = 'sides', rounds = 20, map = {{ text = '1 14\\nLLLLSSSSSSSLLL' }}, pieces = {{
                {{ kind = 'boat', seat = 1, at = '8,0' }}, {{ kind = 'man', seat = 1, at = '0,0' }},
                {{ kind = 'post', seat = 2, at = '13,0' }} }} }})"
        ),
    );
    assert_eq!(wins(pack, ["ai", "ai"], 1), 1);
}

#[test]
fn in_fog_it_goes_where_it_last_saw_an_enemy_and_otherwise_searches() {
    let lua = "tw.command('vanish', { target = 'cell', apply = function(game, seat, cell) game:place(game:pieces(seat)[1], cell) end })";
    for (seen_at, toward) in [("18,0", "move a1 19,0"), ("22,0", "move a1 21,0")] {
        let keys = format!(
            "fog = true, setup = function(game) game:place(game:pieces(1)[1], game:cell(20, 0))
                game:place(game:pieces(2)[1], game:cell('{seen_at}')) end"
        );
        let pack = duel(41, 40, &keys, &format!("{lua} tw.patch('man', {{ move = 1 }})"));
        let mut game = start(&pack, None, 0);
        for command in ["end", "vanish 40,0", "end"] {
            game.give(command);
        }
        assert_eq!(turn(&mut game, "ai")[0], toward);
    }
    let hunt =
        duel(14, 13, "fog = true", "tw.ai('still', { default = false, choose = function() return { 'end' } end })");
    assert_conforms(&hunt, 30);
    assert_eq!(wins(hunt, ["ai", "still"], 1), 1);
}

#[test]
fn it_finds_out_that_the_lowest_score_wins() {
    let pack = script(
        &[],
        "tw.variable('score', { on = 'seat', default = 0 })
        tw.command('take', { target = 'number', options = { 1, 50, 999 }, apply = function(game, seat, n) game:add(seat, 'score', n + game:roll(0, 9)) end })
        tw.victory('least', function(game)
            if game.round == 30 then return { winners = { if game.seats[1].score < game.seats[2].score then 1 else 2 } } end
        end)
        tw.game({ order = 'seats', rounds = 30 })",
    );
    assert_eq!(wins(pack, ["ai", "random"], 4), 4);
}

#[test]
fn the_search_prefers_the_quicker_win() {
    let pack = script(
        &[],
        "tw.command('dally', { apply = function() end })
        tw.command('win', { usable = function(_, seat) return seat == 1 end, apply = function(game) game:finish({ winners = { 1 } }) end })
        tw.victory('time', function(game) return game.round == 9 and { winners = { 1 } } end)
        tw.game({ order = 'seats', rounds = 9 })",
    );
    for (seed, agent) in (0..6).zip(["mcts:40", "uct:40", "ai"].into_iter().cycle()) {
        assert_eq!(turn(&mut start(&pack, None, seed), agent), ["win"], "{agent}");
    }
}

#[test]
fn it_does_not_fill_the_memory_of_a_mods_test() {
    let folder = crate::support::Folder::new();
    folder.write("m/mod.toml", "id = 'm'\nversion = '1.0.0'");
    folder.write(
        "m/main.lua",
        "local tw = require('@turnwright') tw.game({ order = 'seats', rounds = 6 })
        tw.command('go', { target = 'number', options = { 1, 2 }, apply = function() table.create(20000) end })",
    );
    folder.write(
        "m/tests/t.lua",
        "require('@turnwright/test')('ends', {}, function(_, t) t.auto() t.equal(t.result().winners, {}) end)",
    );
    let (status, output, errors) = folder.run("test ./m", "");
    assert_eq!(status, 0, "{output}{errors}");
}

#[test]
fn uct_pays_no_heed_to_a_games_ai_or_hints() {
    let broken =
        "tw.ai('own', { choose = function() error('asked') end }) tw.patch('game', { search = { evaluate = error } })";
    assert_eq!(
        turn(&mut start(&duel(2, 1, "", broken), None, 0), "uct:20"),
        turn(&mut start(&duel(2, 1, "", ""), None, 0), "uct:20")
    );
}

#[test]
fn a_term_can_tell_whether_a_plan_ends_the_turn() {
    let lua = "tw.ability('shout', { cost = 'free', cooldown = 1, apply = function() end })
        tw.patch('man', { abilities = { add = { 'shout' } } })
        tw.ai('own', { terms = { going_on = function(_, plan) return if plan.ends_turn then 0 else 1 end } })";
    assert_eq!(turn(&mut start(&duel(2, 1, "", lua), None, 0), "ai"), ["shout a1", "wait a1", "end"]);
}
