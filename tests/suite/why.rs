//! Why a past command, a stat or an AI's move came out as it did, for the host and for a seat.

use turnwright::host::{Player, Start};
use turnwright::lab::{CommandWhy, HookRun, ModifierSource, Past, Probe};
use turnwright::mods::{Pack, Selection};
use turnwright::rules::{PieceId, Seat};
use turnwright::session::Session;

use crate::support::{Folder, assert_says, repository, script};

const DUEL: &str = r#"
tw.game({ order = "sides", rounds = 9, map = { width = 4, height = 2 }, abilities = { "hit" }, pieces = {
	{ kind = "imp", seat = 1, at = "0,0", statuses = { "rage", "luck" } }, { kind = "imp", seat = 1, at = "0,1", statuses = { "drum" } },
	{ kind = "imp", seat = 2, at = "1,0", statuses = { "shield" } } } })
tw.stat("power")
tw.unit("imp", { max_hp = 90, move = 2, power = 6 })
tw.status("rage", { modify = { power = { percent = 50 } } })
tw.status("luck", { modify = { power = function(game, self) return game.round + 2 end } })
tw.status("drum", { aura = { range = 1, affects = "allies", modify = { power = 1 } } })
tw.status("shield", { on = { before_damage = function(game, self, event)
	local blocked = 2
	return event.amount - blocked
end } })
tw.ability("hit", { target = "enemy", range = 1, apply = function(game, user, target)
	local roll = game:roll(1, 20)
	local facts = { at = target.cell, both = { user, target } }
	local amount = 0
	for _, part in { user.power, roll } do
		amount += part ^ 1
	end
	local function bump() amount += 1 end
	bump()
	print("about to hit")
	game:damage(target, amount, { by = user })
end })
tw.on("damaged", function(game) game:log("ouch") end)
tw.ai("brute", { terms = { east = function(_, plan) return plan.piece and plan.piece.cell.x end }, weights = { east = 10 } })"#;

/// Seat 1 hides a number, which `guess` reads after two hooks that read nothing hidden.
const RIDDLE: &str = r#"
tw.variable("number", { on = "match", visible = "none", default = 0 })
tw.variable("copy", { on = "match", default = 0 })
tw.pile("deck", { visible = "none" })
tw.card("ace", { back = "card" }) tw.card("two", { back = "card" })
tw.event("knock", { text = "Knock." })
tw.command("hide", { target = "number", options = { 1, 2, 3 }, secret = true, apply = function(game, seat, n)
	local doubled = 2 * n
	game:set(game, "number", n)
end })
tw.command("guess", { target = "number", options = { 1, 2, 3 }, apply = function(game, seat, n)
	local squared, top = n * n, game:pile("deck")[1]
	game:emit("knock", {})
end })
tw.command("toss", { apply = function(game) local roll = game:roll(1, 1000) game:set(game, "number", roll) end })
tw.on("knock", function(game)
	local secret = game.number
	print(secret)
	game:set(game, "copy", secret)
end)
tw.on("knock", function(game)
	local laundered = game.copy
	game:set(game, "copy", 0)
end)
tw.game({ order = "seats", rounds = 3, setup = function(game)
	for index = 1, 20 do game:spawn(if index % 2 == 0 then "ace" else "two", nil, "deck") end
	game:shuffle("deck")
end })"#;

fn session(pack: &Pack, seed: u64, player: &str, commands: &[&str]) -> Session {
    let (loaded, mut start) = (pack.load().unwrap(), Start { seed, ..Start::default() });
    start.seat_by_default(&loaded.rules, player.to_owned().into(), player.to_owned().into()).unwrap();
    let mut session = Session::start(pack.clone(), loaded, start).unwrap();
    for command in commands {
        session.play(command).unwrap_or_else(|rejection| panic!("`{command}`: {rejection}"));
    }
    session
}

fn why(session: &mut Session, position: usize, viewer: Option<u8>) -> CommandWhy {
    let past = Past::of(session, position).unwrap();
    Probe::new(session.pack()).unwrap().why_played(&past, viewer.map(Seat)).unwrap()
}

fn effects(why: &CommandWhy) -> Vec<&HookRun> {
    why.hooks.iter().filter(|hook| !hook.is_question).collect()
}

fn locals(hook: &HookRun) -> String {
    let locals = hook.locals.iter().flatten().map(|local| format!("{} = {}", local.name, local.text));
    locals.collect::<Vec<_>>().join("; ")
}

fn folder(path: &str) -> Pack {
    Pack::gather(&Selection::of(repository(path).to_str().unwrap())).unwrap()
}

#[test]
fn a_past_command_has_its_hooks_with_their_locals_dice_and_events() {
    let mut session = session(&script(&[], DUEL), 5, "human", &["hit a1 b1", "end", "hit b1 a1"]);
    let (hash, why) = (session.game().hash(), why(&mut session, 0, None));
    assert_eq!(session.game().hash(), hash);
    let recorded: Vec<_> =
        session.commands().next().unwrap().events.iter().map(|report| report.event.clone()).collect();
    assert_eq!((&why.events, why.is_as_played, why.is_guarded), (&recorded, true, false));

    let [hit, shield, ouch] = effects(&why)[..] else { panic!("{why:#?}") };
    let outline = [hit, shield, ouch].map(|hook| (hook.name.as_str(), hook.location.line, hook.depth));
    assert_eq!(
        outline,
        [("ability test:hit apply", 14, 0), ("status test:shield on.before_damage", 10, 1), ("on damaged", 26, 0)]
    );
    assert_eq!((hit.location.file.as_str(), hit.location.owner.as_deref()), ("test/main.lua", Some("test")));

    let damaged = why.events.iter().position(|event| event["type"] == "damaged").unwrap();
    let amount = why.events[damaged]["amount"].as_i64().unwrap() + 2;
    let expected = format!(
        "user = Imp a1; target = Imp b1; roll = {}; facts = {{ at = cell 1,0, both = {{…}} }}; amount = {amount}; \
         bump = a function (test/main.lua:21)",
        amount - 15 - 1
    );
    assert_eq!((locals(hit), &hit.printed[..]), (expected, &["about to hit".to_owned()][..]));
    let facts = &hit.locals.as_ref().unwrap()[3].entries;
    assert_eq!((facts[0].cell.as_deref(), facts[1].entries[1].piece.as_deref()), (Some("1,0"), Some("b1")));
    assert_eq!(hit.arguments.iter().map(|argument| &argument.text).collect::<Vec<_>>(), ["Imp a1", "Imp b1"]);
    assert_says(&shield.arguments[1].text, &[&format!("amount = {amount}"), "by = Imp a1"]);
    assert_says(&locals(shield), &["blocked = 2"]);
    assert_eq!(shield.answer.as_ref().unwrap().text, (amount - 2).to_string());

    assert_eq!(why.causes(damaged).collect::<Vec<_>>(), [hit]);
    assert_eq!(
        (why.causes(damaged + 1).collect::<Vec<_>>(), &why.events[damaged + 1]["text"]),
        (vec![ouch], &"ouch".into())
    );
    let luck = why.hooks.iter().find(|hook| hook.is_question).unwrap();
    assert_eq!(
        (luck.name.as_str(), luck.depth, luck.answer.as_ref().unwrap().text.as_str()),
        ("status test:luck modify.power", 1, "3")
    );
    // Where nothing is hidden, a seat gets it all.
    assert_eq!(self::why(&mut session, 0, Some(2)), why);
    assert_says(&Past::of(&mut session, 3).unwrap_err().message, &["no command 4"]);
}

#[test]
fn a_command_that_edited_mods_play_otherwise_says_so() {
    let past = Past::of(&mut session(&script(&[], DUEL), 5, "human", &["hit a1 b1"]), 0).unwrap();
    let edited = |from, to| Probe::new(&script(&[], &DUEL.replace(from, to))).unwrap().why_played(&past, None);
    assert!(edited("local blocked = 2", "local blocked = 1 + 1").unwrap().is_as_played);
    assert!(!edited("local blocked = 2", "local blocked = 3").unwrap().is_as_played);
    assert_says(&edited("local blocked = 2", "error('broken')").unwrap_err().to_string(), &["broken", "main.lua:11"]);

    let past = Past::of(&mut session(&script(&[], RIDDLE), 0, "human", &["hide 1", "guess 2"]), 1).unwrap();
    let probe = Probe::new(&script(&[], &RIDDLE.replace("n * n", "game:log(game.number .. '')"))).unwrap();
    assert_says(&probe.why_played(&past, Some(Seat(2))).unwrap_err().to_string(), &["rules have changed"]);
}

#[test]
fn twin_matches_give_a_seat_the_same_explanations() {
    let pack = script(&[], RIDDLE);
    let mut twins =
        [(1, "hide 1"), (2, "hide 3")].map(|(seed, hide)| session(&pack, seed, "human", &[hide, "guess 2", "toss"]));
    for position in 0..3 {
        let [one, other] = twins.each_mut().map(|twin| (why(twin, position, Some(2)), why(twin, position, None)));
        assert_eq!(one.0, other.0, "command {position}");
        assert_ne!(one.1, other.1, "the twins should differ for the host at command {position}");
    }
    assert_eq!(why(&mut twins[0], 0, Some(2)).hooks, []);
    assert_says(&locals(&why(&mut twins[0], 0, Some(1)).hooks[0]), &["doubled = 2"]);

    let guess = why(&mut twins[1], 1, Some(2));
    let [open, reader] = &guess.hooks[..] else { panic!("{guess:#?}") };
    assert_eq!(locals(open), "seat = 2; n = 2; squared = 4; top = an unseen piece");
    assert_eq!(
        (reader.name.as_str(), &reader.locals, reader.printed.len(), guess.is_guarded),
        ("on test:knock", &None, 0, true)
    );
    assert_says(&locals(effects(&why(&mut twins[1], 1, None))[2]), &["laundered = 3"]);
    assert_eq!(why(&mut twins[0], 2, Some(1)).hooks[0].locals, None, "nobody is shown a roll that is kept secret");
}

#[test]
fn an_answer_has_the_hook_that_it_lets_go_on() {
    let mut session = session(&folder("tests/fixtures/parlour"), 1, "human", &["sift"]);
    let command = session.game().options().unwrap().iter().next().unwrap();
    let pick = session.game().text(&command);
    for answer in [&pick, "done"] {
        session.play(answer).unwrap();
    }
    let [asking, picking, done] = [0, 1, 2].map(|position| why(&mut session, position, None));
    assert!(effects(&asking)[0].is_waiting && picking.hooks.is_empty());
    let sift = effects(&done)[0];
    assert_says(&locals(sift), &["cards = { ", pick.trim_start_matches("choose ")]);
    let caused: Vec<_> = done.events[sift.events.clone()].iter().map(|event| event["type"].as_str().unwrap()).collect();
    assert_eq!((sift.is_waiting, caused), (false, vec!["chose", "placed", "placed"]));
}

#[test]
fn every_command_of_a_random_match_runs_again_as_it_did_and_a_seat_gets_a_part() {
    let games = [
        "examples/mods/tricks",
        "examples/mods/goofspiel",
        "examples/mods/overwatch",
        "tests/fixtures/parlour",
        "mods/skirmish",
    ];
    for game in games {
        let mut session = session(&folder(game), 3, "random", &[]);
        while session.commands().count() < 16 && session.game().outcome().is_none() {
            let command = session.suggest(&Player::Agent("random".into())).unwrap();
            session.play(&command).unwrap();
        }
        let probe = Probe::new(session.pack()).unwrap();
        for position in 0..session.commands().count() {
            let past = Past::of(&mut session, position).unwrap();
            let [all, part] = [None, Some(Seat(2))].map(|viewer| probe.why_played(&past, viewer).unwrap());
            let context = format!("{game}: `{}`", past.played.command);
            assert!(all.is_as_played && part.is_as_played, "{context}");
            for why in [&all, &part] {
                assert!(why.hooks.iter().all(|hook| why.events.get(hook.events.clone()).is_some()), "{context}");
            }
            let outline = |why| effects(why).into_iter().map(|hook| (&hook.name, hook.depth)).collect::<Vec<_>>();
            assert!(outline(&all).starts_with(&outline(&part)), "{context}");
        }
    }
}

#[test]
fn a_stat_is_told_by_source_and_a_seat_is_not_told_a_hidden_one() {
    let power = |lua: &str, viewer: Option<u8>| {
        let mut session = session(&script(&[], lua), 0, "human", &[]);
        let stats = Probe::new(session.pack()).unwrap().why_stats(
            session.game(),
            PieceId::parse("a1").unwrap(),
            viewer.map(Seat),
        );
        stats.unwrap().into_iter().find(|stat| stat.field == "power").unwrap()
    };
    let stat = power(DUEL, None);
    assert_eq!(
        (&stat.value, stat.base, stat.writings[0].text.as_str(), stat.writings[0].location.line),
        (&15.into(), Some(6), "6", 6)
    );
    let sources = stat
        .modifiers
        .iter()
        .map(|each| (each.source, each.add, each.percent, each.is_scripted, each.location.as_ref().unwrap().line));
    let (status, aura) = (ModifierSource::Status, ModifierSource::Aura);
    let mut sources: Vec<_> = sources.collect();
    sources.sort_by_key(|source| source.4);
    assert_eq!(sources, [(status, 0, 50, false, 7), (status, 3, 0, true, 8), (aura, 1, 0, false, 9)]);

    let hidden = DUEL.replace("tw.status(\"rage\", {", "tw.status(\"rage\", { visible = 'owner',");
    assert_eq!(power(&hidden, Some(1)), stat);
    assert_eq!(power(&hidden, Some(2)), power(&hidden.replace("\"rage\", \"luck\"", "\"luck\""), Some(2)));
    assert_eq!(power(&hidden, Some(2)).value, 10);
}

#[test]
fn an_ais_past_move_has_its_candidates_and_heat_map_unless_it_knew_secrets() {
    let decided = |lua: &str, viewer: Option<u8>| {
        let mut session = session(&script(&[], &lua.replace("at = \"0,1\"", "at = \"3,1\"")), 0, "test:brute", &[]);
        let command = session.suggest(&Player::Agent("test:brute".into())).unwrap();
        session.play(&command).unwrap();
        let past = Past::of(&mut session, 0).unwrap();
        Probe::new(session.pack()).unwrap().why_decided(&past, viewer.map(Seat)).map(|why| (command, why))
    };
    let (command, why) = decided(DUEL, Some(2)).unwrap();
    let best = &why.candidates[0];
    assert_eq!(
        (&best.commands[0], &best.terms[0].0, why.heat[best.cell.as_ref().unwrap()].rank),
        (&command, &"east".to_owned(), 9)
    );
    assert!(why.heat.values().any(|heat| heat.rank == 0) && best.terms[0].1 >= 10.0);

    let secretive = format!("{DUEL} tw.variable('plan', {{ on = 'seat', visible = 'owner' }})");
    assert!(decided(&secretive, Some(1)).is_ok() && decided(&secretive, None).is_ok());
    assert_says(&decided(&secretive, Some(2)).unwrap_err().to_string(), &["hidden from you"]);
}

#[test]
fn the_terminal_explains_the_last_command() {
    let folder = Folder::new();
    folder.write("test/mod.toml", "id = 'test'\nversion = '1.0.0'");
    folder.write("test/main.lua", format!("local tw = require('@turnwright') {DUEL}"));
    let (_, output, errors) = folder.run("console ./test", "hit a1 b1\nend\nwhy last 2\nwhy last 3\n");
    let parts = [
        "seat 1> hit a1 b1\n",
        "\n    status test:shield on.before_damage (./test/main.lua:10)\n      changes",
        "    prints about to hit",
        "roll = ",
    ];
    assert_says(&output, &parts);
    assert_says(&(output + &errors), &["there have been 2 commands"]);
}

#[test]
fn a_hook_has_the_functions_that_it_called_unless_they_read_a_secret() {
    let lua = r#"
tw.game({ order = "seats", rounds = 3, setup = function(game) game:set(game, "number", 918273) end })
tw.variable("number", { on = "match", visible = "none", default = 0 })
local function square(n) local squared = n * n return squared end
local function sum(first, second) local total = square(first) + square(second) return total end
local function peek(game) local secret = game.number end
tw.command("add", { apply = function(game) for _ in pairs({ a = 1 }) do game:log(tostring(sum(2, 3))) end end })
tw.command("peek", { apply = function(game) peek(game) end })
tw.command("count", { apply = function() for n = 1, 99 do square(n) end end })"#;
    let mut session = session(&script(&[], lua), 1, "human", &["add", "peek", "count"]);
    let mut called = |position, viewer| {
        let why = why(&mut session, position, viewer);
        let line = |function: &turnwright::lab::FunctionRun| {
            let locals: Vec<_> = function.locals.iter().map(|local| format!("{}={}", local.name, local.text)).collect();
            format!("{}:{} {}", function.name.as_deref().unwrap(), function.location.line, locals.join(" "))
        };
        effects(&why)[0].functions.iter().map(line).collect::<Vec<_>>()
    };
    let adding = ["sum:5 first=2 second=3 total=13", "square:4 n=2 squared=4", "square:4 n=3 squared=9"];
    assert_eq!(called(0, None), adding);
    assert_eq!(called(0, Some(2)), adding);
    assert_eq!(called(1, None), ["peek:6 secret=918273"]);
    assert_eq!(called(1, Some(2)), [""; 0]);
    assert_eq!(called(2, None).len(), 20);
}
