//! Matches that hold much: what is kept of them, and the limits on that.

use serde_json::json;
use turnwright::ai::Agent;
use turnwright::host::{Host, Player, Start, Undo};
use turnwright::mods::Selection;

use crate::support::{Folder, Playing, assert_says, bundled, every_game, repository, script, start};

fn fixture(name: &str) -> String {
    repository("tests/fixtures/growth").join(name).display().to_string()
}

/// A build with debug assertions also compares each command's change with a whole snapshot.
#[test]
fn the_changes_in_a_save_lead_to_the_state_of_its_match() {
    let (folder, random) = (Folder::new(), Player::Agent("random".into()));
    for name in every_game() {
        let mut host = Host::start(Selection::of(&name), Start::default(), Player::Human).unwrap();
        for _ in 0..120 {
            if host.game().outcome().is_none() {
                let command = host.suggest(&random).unwrap();
                host.play(&command).unwrap();
            }
        }
        host.save(&folder.path("match.save")).unwrap();
        let mut loaded = Host::load(&folder.path("match.save"), &[]).unwrap();
        assert!(loaded.game().snapshot() == host.game().snapshot(), "{name}");
    }
}

#[test]
fn a_list_that_grows_is_saved_entry_by_entry() {
    let folder = Folder::new();
    let mut engine = folder.engine(&fixture("history_variable"));
    let [short, long] = [30, 270].map(|commands| {
        (0..commands).for_each(|_| drop(engine.give("go")));
        engine.ask(json!({ "op": "save", "path": "match.save" }));
        folder.read("match.save").len()
    });
    assert!(long < 10 * short, "{short} bytes after 30 commands, {long} after 300");
}

#[test]
fn undo_brings_back_each_version_of_a_large_table() {
    let lua =
        "tw.game({ order = 'seats', rounds = 99 }) tw.variable('list', { on = 'match', default = table.create(50, 0) })
        tw.command('go', { apply = function(game)
            local list, at = table.clone(game.list), game:roll(1, #game.list)
            local way = game:roll(1, 3)
            if way == 1 then table.insert(list, at, { round = game.round })
            elseif way == 2 then table.remove(list, at) else list[at] = game.round end
            game:set(game, 'list', list)
        end })";
    let mut game = start(&script(&[], lua), None, 0);
    let before: Vec<_> = (0..60).map(|_| (game.hash(), game.give("go")).0).collect();
    for hash in before.iter().rev() {
        assert!(game.undo());
        assert_eq!(&game.hash(), hash);
    }
}

#[test]
fn data_past_the_limit_is_refused_and_the_match_goes_on() {
    let lua = "tw.game({ order = 'seats', rounds = 99 }) tw.variable('hoard', { on = 'seat' })
        tw.command('rest', { apply = function() end })
        tw.command('go', { apply = function(game, seat) game:set(seat, 'hoard', table.create(800000, 1)) end })";
    let mut game = start(&script(&[], lua), None, 0);
    game.give("go");
    assert_says(&game.rejection("go"), &["main.lua:3", "at most 1500000 values"]);
    game.give("rest");
}

#[test]
fn a_past_that_is_too_large_to_keep_is_refused() {
    let mut game = start(&bundled(&[&fixture("abort_big_variable")]), None, 0);
    let accepted = (0..30).take_while(|_| game.attempt("go").is_ok()).count();
    assert!((5..10).contains(&accepted), "{accepted}");
    assert_says(&game.rejection("go"), &["keeps of its past", "at most 6000000 values"]);
    assert!(game.undo());
    game.give("go");
}

#[test]
fn a_view_past_the_limit_is_refused_and_names_the_field() {
    let fault = start(&bundled(&[&fixture("abort_view")]), None, 0).view(None).unwrap_err();
    assert_says(&fault.to_string(), &["a view can have at most", "`chart`"]);
}

/// After a sweep the runtime lets go of the cells' tables. One that the AI has noted must stay the same cell.
#[test]
fn a_cell_that_a_script_holds_outlasts_a_sweep_of_a_large_board() {
    let lua = "tw.game({ order = 'seats', rounds = 9, map = { width = 500, height = 500 } })
        tw.command('left', { apply = function() end }) tw.command('right', { apply = function() end })
        tw.ai('surveyor', {
            prepare = function(game)
                local count = 0
                for _, cell in game:cells() do count += math.sign(cell.x + cell.y + cell.elevation) end
                return { home = game:cell(7, 8) }
            end,
            terms = { home = function(game, plan, notes)
                assert(notes.home == game:cell(7, 8) and notes.home.id == '7,8' and game:cell(9, 9).x == 9)
                return if plan.ability == 'test:right' then 1 else 0
            end },
        })";
    let mut game = start(&script(&[], lua), None, 0);
    let command = Agent::named("ai", game.rules()).unwrap().decide(&mut game).unwrap();
    assert_eq!(game.text(&command), "right");
}

/// A build with debug assertions compares what each command discovers nearby with a look at the whole board.
#[test]
fn in_a_large_fog_only_a_move_that_shows_something_new_keeps_a_seat_from_undoing() {
    let folder = Folder::new();
    folder.write("fog/mod.toml", "id = 'fog'\nversion = '1.0.0'");
    folder.write(
        "fog/main.lua",
        "local tw = require('@turnwright')
        tw.terrain('plain', { cost = 1, letter = 'P' }) tw.terrain('smoke', { cost = 1, letter = 'S', blocks_sight = true })
        tw.status('torch', { aura = { range = 1, affects = 'allies', modify = { sight = 1 } } })
        tw.ability('puff', { target = 'cell', range = 2, apply = function(game, _, cell)
            game:set_terrain(cell, if game:is(cell, 'smoke') then 'plain' else 'smoke')
        end })
        tw.unit('man', { max_hp = 1, move = 2, sight = 2, abilities = { 'puff' } })
        tw.unit('guide', { max_hp = 1, move = 2, sight = 1, traits = { 'torch' } })
        tw.game({ order = 'sides', rounds = 9, fog = true, map = { width = 200, height = 5 }, setup = function(game)
            for x = 0, 199 do game:spawn(if x % 3 == 0 then 'guide' else 'man', 1 + x // 4 % 2, game:cell(x, x % 5)) end
        end })",
    );
    let mut host = Host::start(Selection::of(folder.path("fog").to_str().unwrap()), Start::default(), Player::Human)
        .unwrap_or_else(|problems| panic!("{problems}"));
    let mut outcomes = std::collections::BTreeSet::new();
    for _ in 0..150 {
        let (seat, command) = (host.game().deciding().unwrap(), host.suggest(&Player::Agent("random".into())).unwrap());
        let in_sight = |host: &mut Host| json!(host.game().view(Some(seat)).unwrap())["in_sight"].clone();
        let before = in_sight(&mut host);
        host.play(&command).unwrap();
        let is_known = |cell| before.as_array().unwrap().contains(cell);
        let shows_more = !in_sight(&mut host).as_array().unwrap().iter().all(is_known);
        let can_undo = host.undo(1, Undo::Fair).is_ok();
        assert!(!(shows_more && can_undo), "{command}");
        outcomes.insert(can_undo);
        can_undo.then(|| host.play(&command).unwrap());
    }
    assert_eq!(outcomes.len(), 2);
}
