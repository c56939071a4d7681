//! Choices in the middle of a hook.

use serde_json::json;
use turnwright::ai::Agent;
use turnwright::engine::Match;
use turnwright::host::{Host, Player, Start, Undo};
use turnwright::mods::{Pack, Selection};
use turnwright::rules::{Scope, Seat, Value};

use crate::support::{
    Folder, Playing, assert_conforms, assert_says, bundled, copy, inline_mod, lua_of, problems, repository, script,
    start,
};

const TABLE: &str = "tw.variable('score', { on = 'seat', default = 0 })
    tw.command('pass', { apply = function() end })
    tw.game({ order = 'seats', rounds = 4 })";

fn table(lua: &str) -> Pack {
    script(&[], &format!("{TABLE} {lua}"))
}

/// A game whose command `go` has this body.
fn going(body: &str) -> Pack {
    table(&format!("tw.command('go', {{ apply = function(game, seat) {body} end }})"))
}

fn parlour() -> Pack {
    bundled(&[repository("tests/fixtures/parlour").to_str().unwrap()])
}

fn guide() -> Pack {
    Pack::of(vec![inline_mod("guide", &[], &[("main.lua", &lua_of("docs/choices.md"))])], None).unwrap()
}

fn seat_field(game: &mut Match, seat: u8, name: &str) -> Value {
    let field = game.rules().fields.find(Scope::Seat, name).unwrap();
    game.get(turnwright::engine::Holder::Seat(Seat(seat)), field).unwrap()
}

fn write(folder: &Folder, body: &str) {
    folder.write("m/mod.toml", "id = 'm'\nversion = '1.0.0'");
    let go = format!("tw.command('go', {{ apply = function(game, seat) {body} end }})");
    folder.write("m/main.lua", format!("local tw = require('@turnwright') {TABLE} {go}"));
}

fn host(folder: &Folder) -> Host {
    Host::start(Selection::of(folder.path("m").to_str().unwrap()), Start::default(), Player::Human).unwrap()
}

#[test]
fn the_parlour_and_the_guide_conform_at_every_choice() {
    assert_conforms(&parlour(), 60);
    assert_conforms(&guide(), 60);
}

#[test]
fn the_guide_plays_as_it_says() {
    let mut game = start(&guide(), None, 1);
    game.give("visit");
    assert_eq!(game.legal(), ["choose leave"]);
    assert_says(&game.rejection("choose buy"), &["you need 4 coins"]);
    game.give("choose leave");
    game.give("haggle");
    game.give("choose 2");
    game.give("choose 2");
    assert_eq!(seat_field(&mut game, 2, "coins"), Value::Int(5));
    game.give("swap");
    for _ in 0..2 {
        let first = game.legal().remove(0);
        game.give(&first);
    }
    assert_eq!(game.legal(), ["done"]);
}

#[test]
fn what_came_before_a_choice_shows_once_and_its_dice_stand() {
    let pack = going(
        "local roll = game:roll(1, 1000000) game:log(`rolled {roll}`) game:add(seat, 'score', 1)
        game:choose(seat, { 'a', 'b' }) game:choose(3 - seat, { 'c' }) game:log(`still {roll}`)",
    );
    let mut game = start(&pack, None, 0);
    let rolled = game.give("go").into_iter().find(|line| line.starts_with("rolled")).unwrap();
    assert_eq!(seat_field(&mut game, 1, "score"), Value::Int(1));
    assert!(!game.give("choose b").contains(&rolled));
    assert_eq!(game.deciding(), Some(Seat(2)));
    let mut loaded = copy(&pack, &game);
    assert_eq!(loaded.hash(), game.hash());
    let told = game.give("choose c");
    assert!(told.contains(&rolled.replace("rolled", "still")), "{told:?}");
    assert_eq!(loaded.give("choose c"), told);
    assert_eq!(seat_field(&mut game, 1, "score"), Value::Int(1));
}

#[test]
fn several_are_picked_and_confirmed_within_their_bounds() {
    let body = "game:log(table.concat(game:choose_some(seat, { 'a', 'b', 'c' }, { min = 1, max = 2 }), '&'))";
    let mut game = start(&going(body), None, 0);
    game.give("go");
    assert_says(&game.rejection("done"), &["at least 1"]);
    game.give("choose C");
    assert_says(&game.rejection("choose c"), &["already"]);
    assert_says(&game.rejection("choose z"), &["z"]);
    assert_says(&game.rejection("pass"), &["choose"]);
    game.give("choose a");
    assert_says(&game.rejection("choose b"), &["2"]);
    assert!(game.give("done").contains(&"c&a".into()));
}

#[test]
fn a_choice_works_in_a_setup_a_trigger_and_a_hook_that_runs_at_once() {
    let pack = script(
        &[],
        "tw.unit('man', { max_hp = 9 })
        tw.game({ order = 'sides', rounds = 3, map = { width = 3, height = 1 }, setup = function(game)
            for seat in game.seats do game:spawn('man', seat, game:choose(seat, { game:cell(0, 0), game:cell(seat, 0) })) end
        end })
        tw.command('hit', { target = 'enemy', apply = function(game, _, enemy) game:log(`dealt {game:damage(enemy, 4)}`) end })
        tw.on('before_damage', function(game, event) return game:choose(event.piece, { 1, event.amount }) end)
        tw.on('damaged', function(game, event)
            if game:choose(event.piece, { true }, { optional = true }) then game:heal(event.piece, 1) end
        end)",
    );
    let mut game = start(&pack, None, 0);
    assert_eq!(game.legal(), ["choose 0,0", "choose 1,0"]);
    for command in ["choose 1,0", "choose 2,0", "hit b1"] {
        game.give(command);
        game = copy(&pack, &game);
    }
    assert_eq!(game.deciding(), Some(Seat(2)));
    assert!(game.give("choose 4").contains(&"dealt 4".into()));
    assert_eq!(game.health("b1"), 5);
    game.give("choose true");
    assert_eq!((game.health("b1"), game.deciding()), (6, Some(Seat(1))));
}

#[test]
fn pcall_does_not_swallow_a_question() {
    let mut game = start(&going("local _, answer = pcall(game.choose, game, seat, { 'a' }) game:log(answer)"), None, 0);
    game.give("go");
    assert!(game.give("choose a").contains(&"a".into()));
}

#[test]
fn a_hook_that_only_reads_cannot_ask() {
    let mut game = start(
        &table("tw.command('go', { apply = print, usable = function(game) return game:choose(1, { true }) end })"),
        None,
        0,
    );
    assert_says(&game.rejection("go"), &["choose"]);
}

#[test]
fn mistakes_in_a_question_are_named() {
    for (call, expected) in [
        ("choose(1, { { txet = 'a' } })", "text"),
        ("choose(1, { 'a' }, { max = 2 })", "choose_some"),
        ("choose_some(1, { 'a' }, { min = 3, max = 2 })", "at least 3"),
        ("choose(1, 'a')", "array of options"),
        ("choose(1, { { value = { 1 } } })", "an option is"),
        ("choose(7, { 'a' })", "7"),
        ("choose_some(1, { 3, 3, 5 })", "options 1 and 2 are both `3`"),
        ("choose(1, { { value = 'go', text = 'Left' }, 'stay', { value = 'go' } })", "options 1 and 3 are both `go`"),
    ] {
        assert_says(&start(&going(&format!("game:{call}")), None, 0).rejection("go"), &["main.lua", expected]);
    }
}

#[test]
fn seats_choose_together_in_any_order_and_nothing_shows_until_all_have() {
    let folder = Folder::new();
    write(
        &folder,
        "local all = game:choose_together({ { 'rock', 'paper' }, { 'rock', 'paper' } }) game:log(`{all[1]} v {all[2]}`)",
    );
    let seen_by_the_first = |answer: &str| {
        let mut engine = folder.engine("./m --seed 1");
        engine.give("go");
        assert_eq!(engine.state()["awaited"], json!([1, 2]));
        assert_eq!(engine.ask(json!({ "op": "legal", "seat": 2 }))["commands"], json!(["choose rock", "choose paper"]));
        let given = engine.ask(json!({ "op": "do", "seat": 2, "command": answer }));
        assert_eq!((&given["events"], &engine.state()["awaited"]), (&json!([]), &json!([1])));
        assert_eq!(engine.send(r#"{"op":"do","seat":2,"command":"choose rock"}"#)["ok"], false);
        let view = engine.ask(json!({ "op": "view", "seat": 1 }));
        assert_says(&engine.give("choose rock").to_string(), &[&answer.replace("choose", "rock v")]);
        view
    };
    assert_eq!(seen_by_the_first("choose rock"), seen_by_the_first("choose paper"));
}

#[test]
fn no_agent_knows_a_secret_answer_or_a_die_in_a_hooks_locals() {
    for secret in ["game:choose(1, { 1, 2, 3 }, { secret = true })", "game:roll(1, 3)"] {
        let pack = going(&format!(
            "local secret = {secret}
            game:finish({{ winners = {{ if game:choose(2, {{ 1, 2, 3 }}) == secret then 2 else 1 }} }})"
        ));
        let is_guessed = |&seed: &u64| {
            let mut game = start(&pack, None, seed);
            game.give("go");
            if game.deciding() == Some(Seat(1)) {
                game.give(&format!("choose {}", 1 + seed % 3));
            }
            let search = Agent::named("mcts:60", game.rules()).unwrap();
            game.play_out(search, 1);
            game.outcome().unwrap().winners.contains(Seat(2))
        };
        let guessed = (0..45).filter(is_guessed).count();
        assert!((7..=24).contains(&guessed), "{secret}: {guessed} of 45");
    }
}

#[test]
fn an_agent_knows_a_public_answer_and_a_die_that_it_was_told() {
    for told in ["game:choose(1, { 1, 2, 3 })", "game:roll(1, 3) game:log(`it is {told}`)"] {
        let pack = going(&format!(
            "local told = {told} game:finish({{ winners = {{ if game:choose(2, {{ 1, 2, 3 }}) == told then 2 else 1 }} }})"
        ));
        for seed in 0..6 {
            let mut game = start(&pack, None, seed);
            game.give("go");
            let search = Agent::named("mcts:60", game.rules()).unwrap();
            game.play_out(search, 2);
            assert!(game.outcome().unwrap().winners.contains(Seat(2)), "{told}, seed {seed}");
        }
    }
}

#[test]
fn an_agent_knows_a_die_that_made_a_card_in_its_hand() {
    let pack = table(
        "tw.pile('hand', { per_seat = true, visible = 'owner' })
        for n = 1, 3 do tw.card(`card_{n}`, { back = 'card' }) end
        tw.command('go', { apply = function(game, seat)
            local rolled = game:roll(1, 3)
            game:spawn(`card_{rolled}`, seat, 'hand')
            game:finish({ winners = { if game:choose(1, { 1, 2, 3 }) == rolled then 1 else 2 } })
        end })",
    );
    for seed in 0..9 {
        let mut game = start(&pack, None, seed);
        game.give("go");
        game.play_out(Agent::Search(60), 1);
        assert!(game.outcome().unwrap().winners.contains(Seat(1)), "seed {seed}");
    }
}

#[test]
fn an_option_that_is_listed_twice_is_offered_once() {
    let mut game = start(&going("game:choose(1, { { value = 3, refused = 'no' }, 5, 5, 3 })"), None, 0);
    game.give("go");
    assert_eq!(game.legal(), ["choose 3", "choose 5"]);
}

#[test]
fn a_question_that_only_a_secret_leads_to_has_no_forecast() {
    let pack = table(
        "tw.variable('trap', { on = 'match', default = false, visible = 'none' })
        tw.on('start', function(game) game:set(game, 'trap', true) end)
        tw.command('go', { apply = function(game) if game.trap then game:choose(1, { 'jump', 'duck' }) end end })",
    );
    let mut game = start(&pack, None, 0);
    game.give("go");
    let jump = game.parse("choose jump").unwrap();
    let forecast = game.forecast(&jump).unwrap();
    assert_eq!((forecast.runs, forecast.exact, forecast.sampled, forecast.interrupted), (0, false, false, 0.0));
}

#[test]
fn a_test_fixes_the_dice_on_both_sides_of_a_choice() {
    let folder = Folder::new();
    write(&folder, "game:add(seat, 'score', game:roll(1, 1000) + game:choose(1, { 1, 2 }) + game:roll(1, 1000))");
    folder.write(
        "m/tests/dice.lua",
        "require('@turnwright/test')('fixed', {}, function(game, t)
            t.dice(10, 300)
            t.play('go', 'choose 2')
            assert(game.seats[1].score == 312)
        end)",
    );
    let (status, output, errors) = folder.run("test ./m", "");
    assert_eq!(status, 0, "{output}{errors}");
}

#[test]
fn a_match_is_saved_and_undone_at_each_choice() {
    let folder = Folder::new();
    write(&folder, "for _ = 1, 2 do game:add(seat, 'score', #game:choose_some(seat, { 'a', 'b' })) end");
    let (mut host, mut hashes) = (host(&folder), Vec::new());
    for command in ["go", "choose a", "done", "choose b", "choose a", "done"] {
        hashes.push(host.game().hash());
        host.play(command).unwrap();
        host.save(&folder.path("a.save")).unwrap();
        let before = host.game().hash();
        host = Host::load(&folder.path("a.save"), &[]).unwrap();
        assert_eq!(host.game().hash(), before, "after {command}");
    }
    assert_eq!(seat_field(host.game(), 1, "score"), Value::Int(3));
    assert_eq!(folder.run("replay a.save", "").0, 0);
    while let Some(hash) = hashes.pop() {
        host.undo(1, Undo::Fair).unwrap();
        assert_eq!(host.game().hash(), hash);
    }
}

#[test]
fn after_an_edit_the_hook_goes_on_with_the_answers_that_fit() {
    let body = "local a, b = game:choose(seat, { 'x', 'y' }), game:choose(seat, { 'p', 'q' })
        game:log(a .. b .. game:choose(seat, { 'end' }))";
    for (edit, legal, last) in
        [("'end'", json!(["choose new"]), "xpnew"), ("'p'", json!(["choose new", "choose q"]), "")]
    {
        let folder = Folder::new();
        write(&folder, body);
        let mut engine = folder.engine("./m");
        for command in ["go", "choose x", "choose p"] {
            engine.give(command);
        }
        write(&folder, &body.replace(edit, "'new'"));
        engine.ask(json!({ "op": "reload" }));
        assert_eq!(engine.ask(json!({ "op": "legal" }))["commands"], legal);
        assert_says(&engine.give("choose new").to_string(), &[last]);
    }
}

#[test]
fn a_round_that_has_been_answered_is_not_run_again() {
    let folder = Folder::new();
    folder.write("m/mod.toml", "id = 'm'\nversion = '1.0.0'");
    let lua = "local tw = require('@turnwright') tw.variable('score', { on = 'seat', default = 0 })
        tw.effect('ask', function(game) game:add(1, 'score', 1 * game:choose(1, { 1, 2 })) end)
        tw.game({ order = 'seats', rounds = 1100, round = function() return { 'ask' } end })";
    folder.write("m/main.lua", lua);
    let mut host = host(&folder);
    (0..1050).for_each(|_| _ = host.play("choose 2").unwrap());
    host.save(&folder.path("a.save")).unwrap();
    folder.write("m/mod.toml", "id = 'm'\nversion = '1.1.0'");
    let migration = "tw.migration('1.1.0', function(game) game:add(1, 'score', 10000) end)";
    folder.write("m/main.lua", format!("{} {migration}", lua.replace("1 *", "100 *")));
    let mut host = Host::load(&folder.path("a.save"), &[]).unwrap();
    host.play("choose 1").unwrap();
    assert_eq!(seat_field(host.game(), 1, "score"), Value::Int(2100 + 10000 + 100));
}

#[test]
fn a_hook_puts_200_choices_and_no_more_than_its_limit() {
    let pack = going("for _ = 1, 200 do game:add(seat, 'score', game:choose(seat, { 1, 2 })) end");
    let mut game = start(&pack, None, 0);
    game.give("go");
    (0..200).for_each(|_| _ = game.give("choose 2"));
    assert_eq!((seat_field(&mut game, 1, "score"), game.deciding()), (Value::Int(400), Some(Seat(2))));
    let crowd = "game:choose(seat, table.create(10001, 'a'))";
    assert_says(&start(&going(crowd), None, 0).rejection("go"), &["at most 10000 options"]);
}

#[test]
fn a_mod_keeps_its_own_commands_called_choose_and_done() {
    let pack = table(
        "tw.command('done', { apply = function(game) game:log('mine') end })
        tw.command('choose', { target = 'number', options = { 1 }, apply = function(game, seat)
            game:log(`{#game:choose_some(seat, { 5 })} picked`)
        end })",
    );
    let mut game = start(&pack, None, 0);
    assert!(game.give("done").contains(&"mine".into()));
    game.give("choose 1");
    game.give("choose 5");
    assert!(game.give("done").contains(&"1 picked".into()));
}

#[test]
fn an_argument_has_described_options_reasons_and_words_in_any_order() {
    let pack = table(
        "tw.command('take', {
            target = 'word',
            options = { 'red+white', { value = 'gold', price = 3, refused = 'gold is sold out' } },
            why_not = function(_, _, word) return `{word} is not for sale` end,
            apply = function(game, _, word) game:log(word) end,
        })",
    );
    let mut game = start(&pack, None, 0);
    assert_eq!(game.legal(), ["pass", "take red+white"]);
    assert_says(&game.rejection("take gold"), &["gold is sold out"]);
    assert_says(&game.rejection("take tin"), &["tin is not for sale"]);
    assert!(game.give("take white+red").contains(&"red+white".into()));
}

#[test]
fn only_an_interlude_names_what_follows_it() {
    assert_says(&problems(&table("tw.scenario('a', { next = 'a' })")), &["only an interlude"]);
}
