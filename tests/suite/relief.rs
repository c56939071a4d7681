//! Elevation, edges, facing, owners and hiding, through a match.

use serde_json::json;
use turnwright::engine::Match;
use turnwright::mods::{Pack, Selection};
use turnwright::rules::{PieceId, Seat, Value};

use crate::support::{Playing, assert_conforms, assert_says, copy, inline_mod, lua_of, repository, script, start};

fn cliffs() -> Pack {
    Pack::gather(&Selection::of(repository("tests/fixtures/cliffs").to_str().unwrap())).unwrap()
}

/// A row of nine cells, with `a1` on 0,0 and `b1` on 8,0, whose command `run` calls `lua` with `game` and `at(x)`.
fn row(keys: &str, declarations: &str, lua: &str) -> Pack {
    let game = format!(
        "tw.terrain('grass', {{ cost = 1 }}) tw.edge('wall', {{ cost = 'impassable', blocks_sight = true }})
        tw.unit('man', {{ max_hp = 9, move = 3, sight = 2 }})
        tw.command('run', {{ apply = function(game) local function at(x) return game:cell(x, 0) end {lua} end }})
        tw.game({{ {keys} order = 'sides', rounds = 9, map = {{ width = 9, height = 1 }},
            pieces = {{ {{ kind = 'man', seat = 1, at = '0,0' }}, {{ kind = 'man', seat = 2, at = '8,0' }} }} }})
        {declarations}"
    );
    script(&[], &game)
}

fn view(game: &mut Match, seat: u8) -> serde_json::Value {
    json!(game.view(Some(Seat(seat))).unwrap())
}

fn facing(game: &Match, piece: &str) -> String {
    game.board().facing_name(game.facing(PieceId::parse(piece).unwrap()).unwrap())
}

#[test]
fn a_cliff_stops_those_that_cannot_climb_it_and_says_why() {
    let mut game = start(&cliffs(), None, 0);
    assert!(!game.legal().contains(&"move a1 3,1".into()));
    game.give("move a1 2,1");
    assert_eq!(game.rejection("move a1 3,1"), "3,1 is 3 higher, and Knight a1 can climb 1");
    game.give("end");
    game.give("move b2 3,1");
    assert_eq!(facing(&game, "b2"), "west");
    game.give("slash b2 a1");
    assert_eq!(game.health("a1"), 22, "from above and in front");
}

#[test]
fn a_door_blocks_steps_and_blows_until_it_is_opened_and_undo_shuts_it() {
    let mut game = start(&cliffs(), None, 0);
    for command in ["move a2 3,4", "end", "move b1 4,4", "end"] {
        game.give(command);
    }
    let shut = game.hash();
    assert_says(&game.rejection("slash a2 b1"), &["no line of sight"]);
    assert_says(&game.give("open a2 4,4").join(" "), &["between 3,4 and 4,4 is cleared"]);
    assert_eq!(copy(&cliffs(), &game).hash(), game.hash());
    assert!(game.legal().contains(&"slash a2 b1".into()));
    assert!(game.undo() && game.hash() == shut && !game.legal().contains(&"slash a2 b1".into()));
}

#[test]
fn a_one_way_link_is_one_step_and_a_blow_from_behind_tells() {
    let mut game = start(&cliffs(), None, 0);
    assert_says(&game.give("move a1 7,4").join(" "), &["steps to 0,0", "steps to 7,5"]);
    game.give("slash a1 b1");
    assert_eq!((game.health("b1"), facing(&game, "a1")), (20, "west".into()));
    game.give("end");
    assert!(!game.legal().contains(&"move b1 0,0".into()));
}

#[test]
fn the_sample_and_the_guide_conform() {
    assert_conforms(&cliffs(), 60);
    let pieces = "tw.patch('game', { pieces = { { kind = 'knight', seat = 1, at = '2,1' }, { kind = 'wagon', seat = 1, at = '1,1' },
        { kind = 'knight', seat = 2, at = '5,1' } }})";
    let guide = inline_mod("boards", &[], &[("main.lua", &(lua_of("docs/boards.md") + "\n" + pieces))]);
    let guide = Pack::of(vec![guide], None).unwrap();
    assert_conforms(&guide, 80);
    let mut game = start(&guide, None, 0);
    game.give("move a1 1,0");
    let seen = view(&mut game, 1);
    assert_eq!((&seen["owners"], &seen["marks"][0]["text"]), (&json!({ "1,0": 1 }), &json!("+2")));
    assert_eq!(view(&mut game, 2)["marks"], json!([]), "it is in fog");
}

#[test]
fn ground_two_levels_higher_blocks_sight_and_one_does_not() {
    let lua = "for height = 1, 2 do game:set_elevation(at(2), height) game:log(`{game:in_sight(at(0), at(4))}`) end
        game:set_elevation(at(0), 2) game:log(`{game:in_sight(at(4), at(0))}`)";
    let events = start(&row("", "", lua), None, 0).give("run");
    assert_eq!(events.iter().filter(|text| !text.contains(' ')).collect::<Vec<_>>(), ["true", "false", "true"]);
}

#[test]
fn in_fog_a_seat_keeps_the_walls_and_heights_that_it_last_saw() {
    let pack = row("fog = true,", "", "game:set_edge(at(4), at(5), 'wall') game:set_elevation(at(4), 1)");
    let mut game = start(&pack, None, 0);
    game.give("run");
    assert!(
        game.events().iter().all(|event| game.word(event, Some(Seat(2))).is_none_or(|text| text.contains("uses Run")))
    );
    let mut game = copy(&pack, &game);
    let board = view(&mut game, 2)["board"].take();
    assert_eq!((&board["edges"], &board["elevation"]), (&json!([]), &json!([])));
    game.give("end");
    game.give("move b1 7,0");
    let board = view(&mut game, 2)["board"].take();
    assert_eq!((&board["edges"][0]["to"], &board["elevation"]), (&json!("5,0"), &json!([])), "the wall hides the cell");
}

#[test]
fn an_owned_cell_sees_as_far_as_its_terrain_says() {
    let pack = row("fog = true,", "tw.patch('grass', { sight = 1 })", "game:set(at(7), 'owner', 1)");
    let mut game = start(&pack, None, 0);
    assert_eq!(view(&mut game, 1)["pieces"].as_array().unwrap().len(), 1);
    game.give("run");
    assert_eq!(view(&mut game, 1)["in_sight"], json!(["0,0", "1,0", "2,0", "6,0", "7,0", "8,0"]));
    assert_says(&start(&row("", "", "game:set(at(7), 'owner', 3)"), None, 0).rejection("run"), &["no seat 3"]);
}

#[test]
fn hiding_ends_within_its_distance_and_can_be_for_fog_alone() {
    let seen = |keys, hides, distance| {
        let status = format!(
            "tw.status('low', {{ hides = {hides}, seen_within = 1 }}) tw.patch('grass', {{ traits = {{ 'low' }} }})"
        );
        let mut game = start(&row(keys, &status, &format!("game:place(at(8).piece, at({distance}))")), None, 0);
        game.give("run");
        view(&mut game, 1)["pieces"].as_array().unwrap().len() == 2
    };
    assert_eq!([seen("", "true", 2), seen("", "true", 1), seen("", "'in_fog'", 2)], [false, true, true]);
    assert_eq!([seen("fog = true,", "'in_fog'", 2), seen("fog = true,", "'in_fog'", 1)], [false, true]);
}

#[test]
fn a_status_changes_the_movement_class() {
    let wings = "tw.movement('wings', { flies = true }) tw.status('flying', { movement = 'wings' })
        tw.on('start', function(game) game:set_edge(game:cell(0, 0), game:cell(1, 0), 'wall') end)";
    let mut game = start(&row("", wings, "game:add_status(at(0).piece, 'flying')"), None, 0);
    assert_eq!(game.rejection("move a1 1,0"), "Wall is between Man a1 and 1,0");
    game.give("run");
    game.give("move a1 3,0");
}

#[test]
fn a_move_is_announced_once_and_can_be_the_only_one() {
    let listener =
        "tw.on('moved', function(game, event) game:log(`went {event.from} {event.to} {event.piece.spent}`) end)";
    let mut game = start(&row("one_move = true,", listener, ""), None, 0);
    assert_eq!(
        game.give("move a1 2,0").iter().filter(|text| text.starts_with("went")).collect::<Vec<_>>(),
        ["went 0,0 2,0 2"]
    );
    assert_eq!(game.rejection("move a1 3,0"), "Man a1 has moved already this turn");
}

#[test]
fn a_push_stops_at_a_wall_and_goes_over_a_drop() {
    let lua = "local man = at(8).piece
        game:place(man, at(1)) game:set_elevation(at(2), -9) game:set_edge(at(2), at(3), 'wall') game:log(`{push(game, at(0), man, 4)}`)";
    let walker = "push = require('@turnwright/tactics').push tw.movement('foot', { drop = 1 }) tw.patch('man', { movement = 'foot' })";
    let pack = row("", walker, lua);
    assert_eq!(start(&pack, None, 0).give("run").last().unwrap(), "1");
}

#[test]
fn a_mods_own_names_keep_their_meaning() {
    let own = "tw.variable('facing', { default = 'up' }) tw.variable('owner', { on = 'cell', default = 'nobody' })
        tw.property('elevation', { on = 'cell', default = 7 }) tw.variable('edge', { on = 'match', default = 4 })
        tw.stat('capacity', { default = 2 }) tw.stat('sight', { on = 'cell', default = 0 }) tw.patch('man', { capacity = 5 })
        tw.event('moved', { text = 'own event' }) tw.on('moved', function(game) game:set(game, 'edge', game.edge + 1) end)";
    let lua = "game:set(at(1), 'owner', 'me') game:emit('moved') game:log(`{at(1).owner} {at(1).elevation} {at(2).piece.facing}`)";
    let mut game = start(&row("", own, lua), None, 0);
    assert_eq!(game.give("move a1 2,0").len(), 2);
    assert_eq!(game.give("run").last().unwrap(), "me 7 up");
    assert!(game.legal().iter().all(|command| !command.starts_with("unload")));
    game.give("move a1 1,0");
    assert_eq!(
        (view(&mut game, 1)["holders"]["match"]["fields"]["edge"].take(), game.field("a1", "capacity")),
        (json!(5), Value::Int(5))
    );
}

#[test]
fn a_move_that_an_unseen_piece_keeps_from_starting_shows_that_piece() {
    let pack = script(
        &[],
        "tw.movement('air', { flies = true })
        tw.unit('bird', { max_hp = 1, move = 3, sight = 1, movement = 'air' })
        tw.game({ order = 'sides', rounds = 3, fog = true, map = { width = 3, height = 1 }, pieces = {
            { kind = 'bird', seat = 1, at = '0,0' }, { kind = 'bird', seat = 2, at = '1,0' }, { kind = 'bird', seat = 2, at = '2,0' },
        } })",
    );
    let mut game = start(&pack, None, 0);
    assert_says(&game.give("move a1 2,0").join(" "), &["stopped"]);
    assert_says(&game.rejection("move a1 2,0"), &["b2"]);
}
