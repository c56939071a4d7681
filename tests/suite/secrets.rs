//! What a seat is sent and offered, and what its agent does, depends only on what it has been shown.

use serde_json::{Value as Json, json};
use turnwright::ai::Agent;
use turnwright::engine::Match;
use turnwright::lab::Conformance;
use turnwright::mods::Pack;
use turnwright::rules::{Fault, Seat};

use crate::support::{Folder, Playing, assert_says, bundled, copy, script, start};

/// Each seat secretly puts a card in its own hand.
const ROCK_PAPER_SCISSORS: &str = "tw.pile('hand', { per_seat = true, visible = 'owner' })
    for _, kind in { 'rock', 'paper', 'scissors' } do tw.card(kind, { back = 'card' }) end
    local BEATS = { Rock = 'Scissors', Paper = 'Rock', Scissors = 'Paper' }
    tw.command('pick', { target = 'word', options = { 'rock', 'paper', 'scissors' }, secret = true,
        apply = function(game, seat, kind) game:spawn(kind, seat, 'hand') end })
    tw.victory('shown', function(game)
        local a, b = game:pile('hand', 1)[1], game:pile('hand', 2)[1]
        if a and b then
            return { winners = if BEATS[a.name] == b.name then { 1 } elseif BEATS[b.name] == a.name then { 2 } else {} }
        end
    end)
    tw.game({ order = 'seats', rounds = 1 })";

pub const MINES: &str = "tw.item('mine') tw.piece('rock') tw.unit('man', { max_hp = 10, move = 3 })
    tw.command('lay', { target = 'empty', secret = true, apply = function(game, seat, cell)
        game:roll(1, 6)
        game:spawn('mine', seat, cell)
    end })
    tw.command('build', { target = 'empty', apply = function(game, _, cell)
        game:spawn('rock', 1, cell)
        game:log(tostring(game:roll(1, 1000)))
    end })
    tw.command('sweep', { target = 'cell', apply = function(game, _, cell)
        for _, piece in game:pieces_at(cell) do game:reveal(piece) end
    end })
    tw.game({ order = 'sides', rounds = 9, map = { width = 5, height = 2 }, pieces = {
        { kind = 'man', seat = 1, at = '0,0' }, { kind = 'man', seat = 2, at = '3,1' },
    } })";

/// Seat 1 gives `hide`, which runs `hiding` with its number `n`. Seat 2 wins by naming it with `name`.
fn guessing_game(is_secret: bool, hiding: &str, more: &str) -> Pack {
    let lua = format!(
        "tw.variable('named', {{ on = 'match' }}) tw.variable('number', {{ on = 'match', visible = 'none' }})
        local function settle(game, n) game:finish({{ winners = {{ if game.named == n then 2 else 1 }} }}) end
        tw.effect('settle', settle)
        local numbers = {{ 1, 2, 3, 4, 5, 6, 7, 8 }}
        tw.command('hide', {{ target = 'number', options = numbers, secret = {is_secret},
            usable = function(_, seat) return seat == 1 end, apply = function(game, seat, n) {hiding} end }})
        tw.command('name', {{ target = 'number', options = numbers, usable = function(_, seat) return seat == 2 end,
            apply = function(game, _, n) game:set(game, 'named', n) end }})
        tw.command('answer', {{ asked = true, target = 'number', options = numbers, apply = function(game, _, n)
            game:set(game, 'named', n)
            settle(game, game.asked)
        end }})
        tw.game({{ order = 'seats', rounds = 1, setup = function(game) game:set(game, 'number', game:roll(1, 8)) end }})
        {more}"
    );
    script(&[], &lua)
}

/// How many of 240 matches a search wins in seat 2 against random play.
fn wins_of_search(pack: &Pack) -> usize {
    let mut game = start(pack, None, 0);
    let won = |&seed: &u64| {
        game.restart(seed).unwrap();
        game.play_out(Agent::Random, 1);
        game.play_out(Agent::Search(60), 1);
        game.outcome().unwrap().winners.contains(Seat(2))
    };
    (0..240).filter(won).count()
}

#[track_caller]
fn assert_conforms(pack: &Pack) {
    Conformance { seeds: 0..6, commands: 24 }.run(pack).unwrap_or_else(|problems| panic!("{problems}"));
}

fn view(game: &mut Match, seat: u8) -> Json {
    json!(game.view(Some(Seat(seat))).unwrap())
}

fn kinds_seen(game: &mut Match, seat: u8) -> Vec<String> {
    game.view(Some(Seat(seat))).unwrap().pieces.into_iter().map(|piece| piece.name).collect()
}

/// The kinds that the top of a pile has on 40 forks of a seat.
fn kinds_dealt(game: &mut Match, seat: u8, pile: &str) -> Vec<String> {
    let top = |fork: &mut Match| {
        let view = fork.view(None)?;
        let id = view.piles.iter().find(|each| each.id.ends_with(pile)).unwrap().pieces[0].clone();
        Ok::<_, Fault>(view.pieces.into_iter().find(|piece| Some(&piece.id) == id.as_ref()).unwrap().name)
    };
    let kinds: std::collections::BTreeSet<_> =
        (0..40).map(|entropy| game.fork(Seat(seat), entropy, top).unwrap()).collect();
    kinds.into_iter().collect()
}

#[test]
fn a_search_wins_a_third_of_rock_paper_scissors() {
    let pack = script(&[], ROCK_PAPER_SCISSORS);
    assert!((55..=105).contains(&wins_of_search(&pack)));
    assert_conforms(&pack);
}

#[test]
fn a_search_guesses_no_better_than_chance_however_the_secret_is_kept() {
    let card =
        "tw.pile('hand', { per_seat = true, visible = 'owner' }) tw.card('chit') tw.variable('value', { default = 0 })
        tw.variable('chosen', { on = 'match' }) tw.pile('deck', { visible = 'none' })
        tw.on('start', function(game) for n = 1, 8 do game:set(game:spawn('chit', nil, 'deck'), 'value', n) end end)
        tw.status('marked')
        tw.command('tell', { asked = true, target = 'number', options = numbers, apply = function(game, _, n)
            game:set(game, 'named', n)
            settle(game, game.asked.value)
        end })
        tw.on('round_end', function(game)
            local chit = game.chosen or (game:status(game, 'marked') or {}).by
            if chit then settle(game, chit.value) end
        end)";
    let ways = [
        (true, "game:schedule('settle', { at = 'round_end', data = n })"),
        (true, "game:ask(2, 'answer', { data = n })"),
        (true, "game:ask(2, 'name') game:after('settle', n)"),
        (false, "game:schedule('settle', { at = 'round_end', data = game:roll(1, 8) })"),
        (false, "game:schedule('settle', { at = 'round_end', data = game.number })"),
        (false, "game:ask(2, 'answer', { data = game.number })"),
        (true, "local chit = game:spawn('chit', 1, 'hand') game:set(chit, 'value', n) game:set(game, 'chosen', chit)"),
        (true, "game:set(game, 'chosen', game:pile('deck')[n])"),
        (false, "game:ask(2, 'tell', { data = game:pile('deck')[n] })"),
        (true, "game:add_status(game, 'marked', { by = game:pile('deck')[n] })"),
        (true, "local chit = game:pile('deck')[n] game:place(chit, false) game:set(game, 'chosen', chit)"),
    ];
    for (is_secret, hiding) in ways {
        let pack = guessing_game(is_secret, hiding, card);
        let wins = wins_of_search(&pack);
        assert!((10..=50).contains(&wins), "{hiding}: {wins} of 240");
        assert_conforms(&pack);
    }
}

#[test]
fn a_search_uses_what_was_done_in_the_open() {
    for hiding in ["game:schedule('settle', { at = 'round_end', data = n })", "game:ask(2, 'answer', { data = n })"] {
        assert_eq!(wins_of_search(&guessing_game(false, hiding, "")), 240, "{hiding}");
    }
}

#[test]
fn a_game_can_say_how_to_guess() {
    let hiding = "game:set(game, 'number', 7)";
    let settle = "tw.on('round_end', function(game) settle(game, game.number) end)";
    assert!(wins_of_search(&guessing_game(true, hiding, settle)) < 60);
    let guess = format!("{settle} tw.patch('game', {{ guess = function(game) game:set(game, 'number', 7) end }})");
    assert_eq!(wins_of_search(&guessing_game(true, hiding, &guess)), 240);
}

#[test]
fn a_guess_is_never_shown_and_never_makes_an_agent_give_a_refused_command() {
    let lua = "tw.status('lurking', { hides = true }) tw.variable('open', { on = 'match', default = false, visible = 'none' })
        tw.unit('man', { max_hp = 3, move = 2, abilities = { 'stab' } }) tw.unit('spy', { max_hp = 1, traits = { 'lurking' } })
        tw.ability('stab', { target = 'enemy', range = 9, apply = function(game, _, foe) game:damage(foe, 1) end })
        tw.command('escape', { usable = function(game) return game.open end,
            apply = function(game, seat) game:finish({ winners = { seat } }) end })
        tw.game({ order = 'sides', rounds = 2, map = { width = 4, height = 2 },
            pieces = { { kind = 'man', seat = 1, at = '0,0' }, { kind = 'man', seat = 2, at = '3,1' } },
            guess = function(game, seat)
                game:set(game, 'open', true)
                game:spawn('man', 3 - seat, game:cell(game:roll(0, 3), game:roll(0, 1)))
            end })";
    let pack = script(&[], lua);
    let mut game = start(&pack, None, 0);
    assert_eq!((kinds_seen(&mut game, 1).len(), game.legal().contains(&"escape".into())), (2, false));
    game.play_out(Agent::Search(40), 30);
    assert_conforms(&pack);
}

#[test]
fn ids_dice_and_agents_do_not_count_secret_commands() {
    let pack = script(&[], MINES);
    let told = [&["lay 2,0"][..], &["lay 1,0", "lay 4,0", "lay 2,0"]].map(|mines| {
        let mut game = start(&pack, None, 5);
        mines.iter().for_each(|mine| drop(game.give(mine)));
        game.give("end");
        game = copy(&pack, &game);
        assert_eq!(kinds_seen(&mut game, 2), ["Man", "Man"]);
        assert_eq!(kinds_seen(&mut game, 1).len(), 2 + mines.len());
        let build = game.parse("build 0,1").unwrap();
        let before = (game.forecast(&build).unwrap(), game.entropy(), game.give("build 0,1"));
        game.give("sweep 2,0");
        assert_eq!(kinds_seen(&mut game, 2), ["Man", "Rock", "Man", "Mine"]);
        (before, view(&mut game, 2))
    });
    assert_eq!(told[0], told[1]);
    assert_eq!(told[0].0.0.pieces[0].id, "a2");
    assert_conforms(&pack);
}

#[test]
fn what_a_secret_command_asks_and_announces_is_secret_and_its_effect_comes_due_in_the_open() {
    let lua = "tw.piece('crater') tw.event('aimed', { text = 'Aimed at {cell}.' })
        tw.effect('land', function(game, cell) game:spawn('crater', nil, cell) end)
        tw.command('fire', { secret = true, apply = function(game, seat) game:ask(seat, 'aim') end })
        tw.command('aim', { asked = true, target = 'cell', apply = function(game, _, cell)
            game:emit('aimed', { cell = cell })
            game:schedule('land', { data = cell })
        end })
        tw.game({ order = 'sides', rounds = 3, map = { width = 3, height = 1 } })";
    let mut game = start(&script(&[], lua), None, 0);
    let before = view(&mut game, 2);
    for command in ["fire", "aim 1,0"] {
        game.give(command);
        assert_eq!(game.events().iter().find_map(|event| game.word(event, Some(Seat(2)))), None);
        assert_eq!(view(&mut game, 2), before);
    }
    game.give("end");
    game.give("end");
    assert_eq!(kinds_seen(&mut game, 2), ["Crater"]);
}

#[test]
fn a_secret_command_that_waits_for_its_team_does_not_show_in_other_views() {
    for asking in ["game:choose(1, { 1, 2 })", "game:choose(3, { 1, 2 })", "game:ask(3, 'nod')"] {
        let lua = format!(
            "tw.command('plot', {{ secret = true, apply = function(game) {asking} end }})
            tw.command('nod', {{ asked = true, apply = function() end }})
            tw.game({{ order = 'seats', rounds = 3, seats = 3, teams = {{ 1, 2, 1 }} }})"
        );
        let mut game = start(&script(&[], &lua), None, 0);
        let before = view(&mut game, 2);
        game.give("plot");
        assert_eq!(view(&mut game, 2), before, "{asking}");
        assert_ne!(view(&mut game, 1)["phase"], before["phase"], "{asking}");
    }
}

/// Two seats, each with two of the cards 1 to 9, and a deck of the others.
fn card_game(lua: &str) -> Pack {
    let table = "tw.property('worth', { default = 0 }) tw.variable('points', { on = 'seat', default = 0 })
        tw.pile('deck', { visible = 'none' }) tw.pile('hand', { per_seat = true, visible = 'owner' })
        for n = 1, 9 do tw.card(`c{n}`, { worth = n, back = 'card' }) end
        tw.game({ order = 'sides', rounds = 3, setup = function(game)
            for _, kind in game:kinds('card') do game:spawn(kind, nil, 'deck') end
            game:shuffle('deck')
            for n = 1, 4 do game:place(game:pile('deck')[1], { pile = 'hand', seat = 1 + n % 2 }) end
        end })";
    script(&[], &format!("{table} {lua}"))
}

#[test]
fn answers_that_are_made_from_hidden_cards_are_made_from_the_real_ones() {
    for (data, worth) in [("cards", "game.asked[n].worth"), ("{ cards[1].worth, cards[2].worth }", "game.asked[n]")] {
        let pack = card_game(&format!(
            "tw.command('scry', {{ apply = function(game, seat)
                local cards = game:pile('deck', nil, 2)
                game:ask(seat, 'take', {{ data = {data} }})
            end }})
            local function worth(game, n) return {worth} end
            tw.command('take', {{ asked = true, target = 'number',
                options = function(game) return {{ worth(game, 1), worth(game, 2) }} end,
                apply = function(game, seat, n)
                    game:log(`{{game:pile('deck')[1].worth}} {{game:pile('deck')[2].worth}}`)
                end }})"
        ));
        for seed in 0..5 {
            let mut game = start(&pack, None, seed);
            game.give("scry");
            assert_eq!(kinds_seen(&mut game, 1).len(), 2, "only its hand is on show");
            let offered = game.legal();
            let told = game.give(&offered[0]);
            let real: Vec<_> = told[1].split(' ').map(|worth| format!("take {worth}")).collect();
            assert_eq!(offered[..2], real, "{data}");
        }
        assert_conforms(&pack);
    }
}

#[test]
fn an_agent_gives_an_allowed_command_even_if_the_rules_allow_by_a_hidden_card() {
    let pack = card_game(
        "tw.command('call', { target = 'number', options = function(game) return { game:pile('deck')[1].worth } end,
            apply = function(game, seat) game:finish({ winners = { seat } }) end })",
    );
    for seed in 0..5 {
        let mut game = start(&pack, None, seed);
        game.play_out(Agent::Search(20), 1);
        assert!(game.outcome().is_some());
    }
}

#[test]
fn what_a_secret_command_does_within_a_hand_shows_in_no_log_and_no_forecast() {
    let changes = [
        "game:add(card, 'bonus', 1)",
        "game:transform(card, { kind = 'c1' })",
        "game:place(card, { pile = 'hand', seat = 1 })",
    ];
    for change in changes {
        let pack = card_game(&format!(
            "tw.variable('bonus', {{ default = 0 }})
            tw.command('fiddle', {{ secret = true, apply = function(game)
                local card = game:pile('hand', 1)[1]
                {change}
            end }})
            tw.command('flip', {{ apply = function(game, seat) game:add(seat, 'points', game:pile('deck')[1].worth) end }})
            tw.command('weigh', {{ apply = function(game, seat) game:add(seat, 'points', game:pile('deck')[1].bonus) end }})"
        ));
        let [plain, fiddled] = [&["end"][..], &["fiddle", "end"]].map(|commands| {
            let (mut game, mut log) = (start(&pack, None, 1), Vec::new());
            for command in commands {
                game.give(command);
                log.extend(game.events().iter().filter_map(|event| game.word(event, Some(Seat(2)))));
            }
            (log, ["flip", "weigh"].map(|text| game.parse(text).and_then(|command| game.forecast(&command)).unwrap()))
        });
        assert_eq!(plain, fiddled, "{change}");
        assert_eq!(plain.1.map(|forecast| forecast.exact), [true, false]);
    }
}

#[test]
fn an_event_does_not_tell_health_that_rests_on_a_secret() {
    let statuses = [
        ("{ modify = { max_hp = 5 } }", [Some(10), Some(10)]),
        ("{ modify = { max_hp = 5 }, visible = 'owner' }", [None, None]),
        ("{ modify = { max_hp = function(game) return game.boon end } }", [None, None]),
    ];
    for (status, told) in statuses {
        let lua = format!(
            "tw.unit('man', {{ max_hp = 8 }}) tw.status('hardy', {status})
            tw.variable('boon', {{ on = 'match', default = 5, visible = 'none' }})
            tw.command('hit', {{ apply = function(game)
                local man = game:spawn('man', 2, game:cell(0, 0))
                game:add_status(man, 'hardy')
                game:damage(man, 3)
                game:heal(man, 1)
            end }})
            tw.game({{ order = 'sides', rounds = 3, map = {{ width = 1, height = 1 }} }})"
        );
        assert_conforms(&script(&[], &lua.replace("game:spawn(", "game:units(2)[1] or game:spawn(")));
        let mut game = start(&script(&[], &lua), None, 0);
        game.give("hit");
        for (seat, hp) in [Seat(1), Seat(2)].into_iter().zip(told) {
            let log: Vec<_> = game.events().iter().filter_map(|event| game.word(event, Some(seat))).collect();
            assert_says(
                &log.concat(),
                if hp.is_some() { &["(10 left)", "(now 11)"] } else { &["(? left)", "(now ?)"] },
            );
            let mut events = game.events().iter().filter_map(|event| game.event_json(event, Some(seat)));
            assert_eq!(events.find(|event| event["type"] == "damaged").unwrap()["hp"].as_i64(), hp, "{status}");
        }
    }
}

#[test]
fn a_piece_that_is_set_aside_stays_as_hidden_as_it_was() {
    let lua = "tw.pile('hand', { per_seat = true, visible = 'owner' }) tw.card('ace') tw.status('stealth', { hides = true })
        tw.unit('spy', { max_hp = 3, traits = { 'stealth' } })
        tw.variable('ace', { on = 'match' }) local function command(id, before) tw.command(id, { apply = function(game)
            if game.ace then before(game, game.ace) game:place(game.ace, false) end
        end }) end
        command('direct', function() end)
        command('carried', function(game, ace) game:place(ace, game:units(1)[1] or false) end)
        command('shown', function(game, ace) game:reveal(ace) end)
        tw.game({ order = 'sides', rounds = 9, map = { width = 2, height = 1 }, pieces = { { kind = 'spy', seat = 1, at = '0,0' } },
            setup = function(game) game:set(game, 'ace', game:spawn('ace', 1, 'hand')) end })";
    let pack = script(&[], lua);
    for (command, seen) in [("direct", 0), ("carried", 0), ("shown", 1)] {
        let mut game = start(&pack, None, 0);
        game.give(command);
        assert_eq!(
            game.events().iter().filter_map(|event| game.word(event, Some(Seat(2)))).any(|text| text.contains("Ace")),
            seen > 0
        );
        game = copy(&pack, &game);
        assert_eq!([1, 2].map(|seat| kinds_seen(&mut game, seat).len()), [2, seen], "{command}");
    }
    assert_conforms(&pack);
}

#[test]
fn a_fork_deals_from_what_the_seat_can_deduce() {
    let dealt = |setup: &str| {
        let lua = format!(
            "for _, kind in {{ 'ace', 'king', 'queen' }} do tw.card(kind) end
            tw.pile('deck', {{ visible = 'none' }}) tw.pile('other', {{ visible = 'none' }})
            local function add(game, kind, pile) return game:spawn(kind, nil, pile or 'deck') end
            tw.game({{ order = 'seats', rounds = 1, setup = function(game) {setup} end }})"
        );
        let pack = script(&[], &lua);
        let mut game = start(&pack, None, 1);
        let kinds = kinds_dealt(&mut game, 1, "deck");
        assert_eq!(kinds_dealt(&mut copy(&pack, &game), 1, "deck"), kinds);
        kinds.join(" ")
    };
    let two = "add(game, 'ace') add(game, 'king') game:shuffle('deck')";
    assert_eq!(dealt(&format!("{two} add(game, 'queen', 'other')")), "Ace King");
    assert_eq!(dealt(&format!("{two} game:remove(game:pile('deck')[1])")), "Ace King");
    assert_eq!(dealt(&format!("{two} game:place(game:pile('deck')[1], false)")), "Ace King");
    assert_eq!(dealt(&format!("{two} game:place(game:pile('deck')[1], 'other')")), "Ace King");
    // A shuffle in Lua leaves the set known, and a pick does not.
    let pick = "local kinds = { 'ace', 'king' } add(game, table.remove(kinds, game:roll(1, 2)))";
    assert_eq!(dealt(&format!("{pick} add(game, kinds[1])")), "Ace King");
    assert_eq!(dealt(&format!("{pick} add(game, kinds[1], 'other')")), "Ace King");
    assert_eq!(dealt(pick), "Ace King Queen");
}

const FOG: &str = "tw.terrain('grass', { cost = 1 }) tw.terrain('forest', { cost = 1 }) tw.status('smoke')
    tw.variable('scorched', { on = 'cell', default = 0 }) tw.variable('holder', { on = 'cell', default = 0, visible = 'all' })
    tw.variable('trap', { on = 'cell', default = 0, visible = 'none' })
    tw.unit('man', { max_hp = 1, move = 9, sight = 1 })
    tw.command('burn', { target = 'cell', apply = function(game, seat, cell)
        game:set_terrain(cell, 'forest') game:add(cell, 'scorched', 1) game:add_status(cell, 'smoke') game:set(cell, 'holder', seat)
    end })
    tw.command('build', { target = 'cell', apply = function() end,
        allow = function(_, seat, cell) return cell.holder == seat, `its holder is {cell.holder}` end })
    tw.command('disarm', { target = 'cell', apply = function() end, allow = function(_, _, cell) return cell.trap > 0, 'no trap' end })
    tw.game({ order = 'sides', rounds = 9, fog = true, map = { width = 7, height = 1 }, pieces = {
        { kind = 'man', seat = 1, at = '0,0' }, { kind = 'man', seat = 2, at = '6,0' },
    }, setup = function(game) game:set(game:cell(3, 0), 'holder', 1) end })";

#[test]
fn in_fog_a_seat_keeps_the_cell_that_it_last_saw() {
    let pack = script(&[], FOG);
    let mut game = start(&pack, None, 0);
    let cell = |game: &mut Match| {
        let view = view(&mut copy(&pack, game), 1);
        let holder = &view["holders"]["4,0"];
        let statuses = holder["statuses"].as_array().map_or(0, Vec::len);
        json!([view["board"]["terrain"][4], holder["fields"]["scorched"], statuses, holder["fields"]["holder"]])
    };
    game.give("end");
    game.give("burn 4,0");
    assert!(
        !game.events().iter().filter_map(|event| game.word(event, Some(Seat(1)))).any(|text| text.contains("Forest"))
    );
    assert_eq!(cell(&mut game), json!([0, 0, 0, 2]));
    for command in ["end", "move a1 3,0", "move a1 0,0", "end", "burn 4,0"] {
        game.give(command);
    }
    assert_eq!(cell(&mut game), json!([1, 1, 1, 2]));
    assert_conforms(&pack);
}

#[test]
fn a_variable_that_is_visible_to_all_reads_true_in_fog() {
    let mut game = start(&script(&[], FOG), None, 0);
    assert_says(&game.rejection("build 4,0"), &["its holder is 0"]);
    game.give("build 3,0");
}

#[test]
fn why_says_when_a_hook_read_a_stand_in() {
    let folder = Folder::new();
    folder.write("fog/mod.toml", "id = 'fog'\nversion = '1.0.0'");
    folder.write("fog/main.lua", format!("local tw = require('@turnwright') {FOG}"));
    let why = |command: &str| folder.run("play ./fog --text", &format!("why {command}\n")).1;
    assert_says(&why("disarm 1,0"), &["no trap", "stand-in for what is hidden: `trap` of a cell"]);
    assert!(!why("build 3,0").contains("stand-in"));
}

#[test]
fn a_hidden_druid_grows_a_forest_unseen() {
    let mut game = start(&bundled(&["skirmish"]), Some("escort"), 5);
    let (before, grow) =
        (view(&mut game, 2)["board"].take(), game.legal().into_iter().find(|text| text.starts_with("grow")));
    assert_says(&game.give(&grow.unwrap()).concat(), &["becomes Forest"]);
    assert_eq!(game.events().iter().find_map(|event| game.word(event, Some(Seat(2)))), None);
    assert_eq!(view(&mut game, 2)["board"], before);
    assert_ne!(view(&mut game, 1)["board"], before);
}

/// Where only piles are hidden, options are listed on the match itself unless a script is handed an unseen piece.
#[test]
fn options_are_the_same_with_and_without_a_fork() {
    let lua = "tw.pile('deck', { visible = 'none' }) tw.property('rank', { default = 0 })
        for rank = 1, 6 do tw.card(`card_{rank}`, { rank = rank }) end
        tw.command('call', { target = 'number', apply = function(game) game:shuffle('deck') end,
            options = function(game) return if game.round % 2 == 0 then { game:pile('deck')[1].rank } else { 0 } end })
        tw.game({ order = 'seats', rounds = 9, setup = function(game)
            for _, kind in game:kinds() do game:spawn(kind, nil, 'deck') end
        end })";
    for pack in [script(&[], lua), bundled(&["gems"])] {
        let mut game = start(&pack, None, 0);
        for _ in 0..16 {
            let seat = game.deciding().unwrap();
            let forked = game.fork(seat, 0, |fork| Ok::<_, Fault>(fork.legal())).unwrap();
            assert_eq!(game.legal(), forked);
            game.play_out(Agent::Random, 1);
        }
    }
}
