//! The engine's promises, through the library.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use turnwright::ai::Agent;
use turnwright::board::Topology;
use turnwright::engine::{Holder, Match, Phase};
use turnwright::lab::Conformance;
use turnwright::mods::Pack;
use turnwright::rules::{Fault, PieceId, Seat, Value};

use crate::support::{Playing, assert_says, bundled, copy, every_game, inline_mod, problems, script, seeded, start};

/// Skirmish's rules on a map, with pieces given as `SEAT KIND CELL`, and some more Lua.
fn field(map: &str, pieces: &[&str], lua: &str) -> Pack {
    let piece = |text: &&str| {
        let [seat, kind, at] = text.split(' ').collect::<Vec<_>>()[..] else { panic!("{text}") };
        let kind = if kind.contains(':') { kind.to_owned() } else { format!("skirmish:{kind}") };
        format!("{{ seat = {seat}, kind = '{kind}', at = '{at}' }}")
    };
    let pieces = pieces.iter().map(piece).collect::<Vec<_>>().join(", ");
    let scenario = format!("tw.scenario('field', {{ map = {{ text = {map:?} }}, pieces = {{ {pieces} }} }})");
    script(&["skirmish"], &format!("{scenario} tw.patch('skirmish:game', {{ scenario = 'field' }})\n{lua}"))
}

fn cell_of(game: &Match, piece: &str) -> String {
    game.board().name(game.piece(PieceId::parse(piece).unwrap()).cell().unwrap())
}

#[test]
fn every_listed_command_is_accepted_on_every_topology_in_fog_too() {
    let letters = prop::collection::vec(prop::sample::select(&['P', 'P', 'P', 'P', 'P', 'F', 'H', 'W', 'R'][..]), 63);
    for topology in Topology::GRIDS.map(|grid| grid.0).into_iter().chain(["graph"]) {
        proptest!(seeded(2), |(letters in letters.clone(), seed in 0..1000_u64)| {
            for fog in [false, true] {
                let pack = any_board(topology, &letters, fog);
                let mut game = start(&pack, Some("test:any"), seed);
                for _ in 0..6 {
                    game.play_out(Agent::Random, 15);
                    for text in game.legal() {
                        let result = game.try_out(|game| game.attempt(&text));
                        prop_assert!(result.is_ok(), "{topology}: `{text}`: {}", result.unwrap_err());
                    }
                }
            }
        });
    }
}

fn any_board(topology: &str, letters: &[char], fog: bool) -> Pack {
    // Open edges keep the armies connected whatever lies between.
    let letter = |index: usize| if index.is_multiple_of(9) || index < 9 { 'P' } else { letters[index] };
    let rows: Vec<String> = (0..7).map(|y| (0..9).map(|x| letter(y * 9 + x)).collect()).collect();
    let positions: Vec<_> =
        (0..63).map(|id| serde_json::json!({ "id": format!("c{id}"), "terrain": letter(id).to_string() })).collect();
    let links: Vec<_> =
        (0..63).flat_map(|id| [1, 9, 20].map(|step| [format!("c{id}"), format!("c{}", (id + step) % 63)])).collect();
    let (name, text) = match topology {
        "graph" => ("board.json", serde_json::json!({ "positions": positions, "links": links }).to_string()),
        grid => ("board.txt", format!("7 9 {grid}\n{}", rows.join("\n"))),
    };
    let lua = format!(
        "local tw = require('@turnwright')
        tw.patch('skirmish:game', {{ pass_allies = {fog} }})
        tw.patch('skirmish:soldier', {{ sight = 2 }})
        local army = {{ 'skirmish:mage', 'skirmish:druid', 'skirmish:drake', 'skirmish:rider', 'skirmish:spearman' }}
        tw.scenario('any', {{ like = 'skirmish:battle', map = '{name}', fog = {fog}, options = {{ army = army }} }})"
    );
    Pack::of(vec![inline_mod("test", &["skirmish"], &[("main.lua", &lua), (name, &text)])], None).unwrap()
}

#[test]
fn a_forecast_equals_brute_force_over_the_dice() {
    proptest!(seeded(4), |(wounds in 14..30_i64, terrain in "[PFH]{2}")| {
        let lua = format!("tw.on('start', function(game) for _, unit in game:units() do game:set(unit, 'wounds', {wounds}) end end)");
        let mut game = start(&field(&format!("1 2\n{terrain}"), &["1 swordsman 0,0", "2 axeman 1,0"], &lua), None, 0);
        let attack = game.parse("attack a1 b1").unwrap();
        let forecast = game.forecast(&attack).unwrap();
        prop_assert!(forecast.exact);
        let before = ["a1", "b1"].map(|piece| game.health(piece));
        let mut counts = [BTreeMap::<i64, u32>::new(), BTreeMap::new()];
        for (blow, answer) in (-10..=10).flat_map(|blow| (-10..=10).map(move |answer| (blow, answer))) {
            game.force_dice([blow, answer]);
            game.play(&attack).unwrap();
            for ((piece, counts), before) in ["a1", "b1"].iter().zip(&mut counts).zip(before) {
                *counts.entry(game.health(piece) - before).or_default() += 1;
            }
            game.undo();
        }
        for ((piece, counts), before) in ["a1", "b1"].iter().zip(counts).zip(before) {
            let prospect = forecast.pieces.iter().find(|prospect| prospect.id == *piece);
            let in_441ths = |chance: f64| (chance * 441.0 * 1000.0).round() as u32;
            let foreseen = prospect.map_or([(0, 441_000)].into(), |prospect| prospect.hp.iter().map(|(&change, &chance)| (change, in_441ths(chance))).collect());
            prop_assert_eq!(prospect.map_or(0, |prospect| in_441ths(prospect.dies)), counts.get(&-before).map_or(0, |count| count * 1000));
            prop_assert_eq!(counts.into_iter().map(|(change, count)| (change, count * 1000)).collect::<BTreeMap<_, _>>(), foreseen);
        }
    });
}

#[test]
fn a_forecast_weighs_chances_and_says_when_it_samples() {
    let lua = "tw.ability('gamble', { target = 'enemy', apply = function(game, _, foe) if game:chance(30) then game:kill(foe) end end })
        tw.ability('hail', { target = 'enemy', apply = function(game, _, foe) for _ = 1, 9 do game:damage(foe, game:roll(0, 3)) end end })
        tw.patch('skirmish:mage', { abilities = { add = { 'gamble', 'hail' } } })";
    let mut game = start(&field("1 2\nPP", &["1 mage 0,0", "2 footman 1,0"], lua), None, 0);
    let [gamble, hail] = ["gamble a1 b1", "hail a1 b1"]
        .map(|text| game.parse(text).and_then(|command| game.forecast(&command)).unwrap());
    assert_eq!((gamble.exact, gamble.runs, gamble.pieces[0].dies), (true, 2, 0.3));
    let mean: f64 = hail.pieces[0].hp.iter().map(|(&change, chance)| change as f64 * chance).sum();
    assert!(!hail.exact && (mean + 13.5).abs() < 0.5, "{mean}");
}

#[test]
fn a_status_lasts_as_long_from_either_seat() {
    for (turns, on_self) in [1, 2, 3].into_iter().flat_map(|turns| [(turns, false), (turns, true)]) {
        let lua = format!(
            "tw.status('marked', {{ turns = {turns}, on = {{ turn_start = function(game) game:log('still marked') end }} }})
            tw.ability('mark', {{ target = 'piece', apply = function(game, _, piece) game:add_status(piece, 'marked') end }})
            tw.patch('skirmish:footman', {{ abilities = {{ 'mark' }} }})"
        );
        let pack = field("1 3\nPPP", &["1 footman 0,0", "2 footman 2,0"], &lua);
        for (own, other, turns_before) in [("a1", "b1", 0), ("b1", "a1", 1)] {
            let mut game = start(&pack, None, 0);
            (0..turns_before).for_each(|_| _ = game.give("end"));
            game.give(&format!("mark {own} {}", if on_self { own } else { other }));
            let marked_turns = (0..12).flat_map(|_| game.give("end")).filter(|event| event == "still marked").count();
            assert_eq!(marked_turns, turns, "cast by {own}, on itself: {on_self}");
        }
    }
}

const OVERWATCH: &str = "
    tw.ability('snap_shot', { asked = true, apply = function(game, archer) game:damage(game.asked, game:roll(3, 9), { by = archer }) end })
    tw.status('overwatch', { watch = { step = function(game, archer, event)
        if game:relation(archer, event.piece) == 'enemy' and game:distance(archer, event.piece) == 3 then
            game:ask(archer, 'snap_shot', { data = event.piece, optional = true })
        end
    end } })
    tw.patch('skirmish:archer', { traits = { 'overwatch' } })";

#[test]
fn a_move_that_another_seats_choice_interrupts_finishes_alike_in_a_second_vm() {
    let pack = field("1 7\nPPPPPPP", &["1 footman 0,0", "2 archer 6,0"], OVERWATCH);
    let mut game = start(&pack, None, 5);
    game.give("move a1 4,0");
    assert_eq!(
        (game.phase(), game.deciding(), cell_of(&game, "a1")),
        (Phase::AwaitingChoice, Some(Seat(2)), "3,0".into())
    );
    assert_eq!(game.legal(), ["snap_shot b1", "decline"]);
    assert_says(&game.rejection("end"), &["seat 2 must first choose", "snap_shot"]);

    let mut second = copy(&pack, &game);
    assert_eq!(second.hash(), game.hash());
    assert_eq!(second.give("snap_shot b1"), game.give("snap_shot b1"));
    assert_eq!((game.deciding(), cell_of(&game, "a1")), (Some(Seat(1)), "4,0".into()));
    assert!(game.health("a1") < 36);
    for each in [&mut game, &mut second] {
        each.play_out(Agent::Random, usize::MAX);
    }
    assert_eq!((second.phase(), second.hash()), (Phase::Over, game.hash()));
    Conformance { seeds: 0..1, commands: 40 }.run(&pack).unwrap();
}

#[test]
fn a_hidden_piece_cuts_a_move_short_and_does_not_make_it_illegal() {
    let lua = "tw.patch('field', { fog = true }) tw.patch('skirmish:soldier', { sight = 1 })";
    let mut game = start(&field("1 7\nPPPPPPP", &["1 footman 0,0", "2 footman 4,0"], lua), None, 0);
    assert_eq!(game.view(Some(Seat(1))).unwrap().pieces.len(), 1);
    assert_eq!(game.rejection("attack a1 b1"), game.rejection("attack a1 b9").replace("b9", "b1"));
    assert_says(&game.give("move a1 5,0").join("\n"), &["Footman a1 is stopped at 3,0."]);
    let seen: Vec<_> = game.events().iter().filter_map(|event| game.word(event, Some(Seat(2)))).collect();
    assert_eq!(seen, ["Footman a1 steps to 3,0.", "Footman a1 is stopped at 3,0."]);
    assert_eq!(game.event_json(&game.events()[2], Some(Seat(2))).unwrap().get("from"), None);
}

#[test]
fn a_fork_lacks_the_scheduled_effects_that_name_what_its_seat_does_not_see() {
    let lua = "tw.patch('field', { fog = true }) tw.patch('skirmish:soldier', { sight = 1 })
        for _, id in { 'near', 'far', 'lurker' } do tw.effect(id, function() end) end
        tw.ability('plot', { apply = function(game, user)
            game:schedule('near', { rounds = 2, data = game:cell(1, 0) })
            game:schedule('far', { rounds = 2, data = { at = game:cell(5, 0) } })
            game:schedule('lurker', { rounds = 2, data = { user } })
        end })
        tw.patch('skirmish:footman', { abilities = { add = { 'plot' } } })";
    let known = |plotter: &str| {
        let mut game = start(&field("1 7\nPPPPPPP", &["1 footman 0,0", plotter], lua), None, 0);
        game.give("end");
        game.give("plot b1");
        [Seat(1), Seat(2)].map(|seat| {
            let saved = |fork: &mut Match| Ok::<_, Fault>(serde_json::to_string(&fork.snapshot()).unwrap());
            let saved = game.fork(seat, 0, saved).unwrap();
            ["test:near", "test:far", "test:lurker"].map(|effect| saved.contains(effect))
        })
    };
    assert_eq!(known("2 footman 1,0"), [[true, false, true], [true, false, true]]);
    // Seat 1 does not see who plots, and so knows of no plot.
    assert_eq!(known("2 footman 4,0"), [[false, false, false], [false, true, true]]);
}

#[test]
fn a_failing_script_takes_back_the_whole_command_and_its_dice() {
    let lua = "tw.ability('fumble', { target = 'enemy', apply = function(game, user, foe)
            game:damage(foe, game:roll(1, 9))
            game:add_status(foe, 'skirmish:stunned')
            return user.mana
        end })
        tw.patch('skirmish:mage', { abilities = { add = { 'fumble' } } })";
    let pack = field("1 2\nPP", &["1 mage 0,0", "2 footman 1,0"], lua);
    let mut game = start(&pack, None, 3);
    assert_says(
        &game.rejection("fumble a1 b1"),
        &["in mod `test`: a piece has no `mana`", "test/main.lua:5", "return user.mana"],
    );
    assert_eq!(game.give("attack a1 b1"), start(&pack, None, 3).give("attack a1 b1"));
}

#[test]
fn refusals_give_their_numbers() {
    let mut game = start(
        &field("2 8\nPPWPPPPP\nPFHRPPPP", &["1 mage 1,0", "1 rider 0,0", "2 footman 3,0", "2 archer 7,1"], ""),
        None,
        0,
    );
    let refusals = [
        ("move a2 2,1", "Rider a2 needs 8 points to reach 2,1, and has 6"),
        ("move a1 3,1", "Mage a1 cannot stand on 3,1, which is River"),
        ("move a1 0,0", "Rider a2 is on 0,0"),
        ("move a1 9,9", "the board has no cell 9,9; it runs from 0,0 to 7,1"),
        ("move b1 4,0", "Footman b1 is not seat 1's"),
        ("attack a1 b1", "Mage a1 has no line of sight to Footman b1"),
        ("attack a1 b2", "Archer b2 is at distance 7 from Mage a1, and Attack has range 1 to 2"),
        ("attack a1 a2", "Attack needs an enemy, and Rider a2 is not one"),
        ("heal a1 a2", "Mage a1 does not have Heal"),
        ("attack a1", "write it as `attack PIECE ENEMY`"),
        ("atack a1 b1", "there is no command `atack`; did you mean `attack`?"),
    ];
    for (command, reason) in refusals {
        assert_eq!(game.rejection(command), reason);
    }
}

#[test]
fn triggers_wait_for_the_hook_and_run_by_priority_then_load_order_then_id() {
    let lua = "tw.status('alert', { watch = { damaged = function(game, piece) game:log(piece.id) end } })
        tw.on('damaged', function(game) game:log('later') end)
        tw.on('damaged', function(game) game:log('urgent') end, { priority = 1 })
        tw.ability('prod', { target = 'enemy', apply = function(game, _, foe) game:damage(foe, 1) game:log(`done {foe.hp}`) end })
        tw.patch('skirmish:footman', { traits = { 'alert' }, abilities = { 'prod' } })";
    let mut game = start(&field("1 3\nPPP", &["2 footman 2,0", "1 footman 0,0"], lua), None, 0);
    assert_eq!(game.give("prod a1 b1")[2..], ["done 35", "urgent", "a1", "b1", "later"]);
}

#[test]
fn before_hooks_change_and_cancel_and_the_dead_stay_readable() {
    let lua = "tw.status('ward', { on = {
            before_damage = function(game, _, event) return event.amount // 2 end,
            before_death = function(game, piece) game:remove_status(piece, 'ward') game:heal(piece, 4) return false end,
            before_step = function(game, _, event) return event.to.x < 2 end,
        } })
        tw.ability('smite', { target = 'piece', cost = 'free', apply = function(game, _, piece)
            game:damage(piece, 100)
            game:log(`{piece} {piece.alive} {piece.hp} {piece.cell} {game:heal(piece, 0)}`)
        end })
        tw.patch('skirmish:mage', { abilities = { 'smite' } })
        tw.on('start', function(game) game:add_status(game:units()[1], 'ward') end)";
    let mut game = start(&field("1 6\nPPPPPP", &["1 footman 0,0", "1 mage 4,0", "2 footman 5,0"], lua), None, 0);
    assert_eq!(game.give("move a1 3,0"), ["Footman a1 steps to 1,0.", "Footman a1 is stopped at 1,0."]);
    assert_says(&game.give("smite a2 a1").join("\n"), &["takes 50 damage", "Footman a1 true 5 1,0 0"]);
    assert_says(&game.give("smite a2 a1").join("\n"), &["Footman a1 dies.", "Footman a1 false 0 1,0 0"]);
}

#[test]
fn modifiers_from_every_source_combine_with_one_rounding() {
    let lua = "tw.status('own', { modify = { attack = { add = 3, percent = 15 } } })
        tw.status('banner', { modify = { attack = { percent = 20 } } })
        tw.status('blessed', { modify = { attack = function(game) return game.round end } })
        tw.status('keen', { modify = { attack = 4 } })
        tw.item('whetstone', { grants = { 'keen' } })
        tw.on('start', function(game)
            local piece = game:units()[1]
            game:add_status(piece, 'own')
            game:add_status(1, 'banner')
            game:add_status(piece.cell, 'blessed')
            game:spawn('whetstone', 1, piece)
            game:add(piece, 'attack', 2)
        end)
        tw.on('step', function(game, event) game:log(`attack {event.piece.attack}`) end)";
    let mut game = start(&field("1 9\nPPPPPPPPP", &["1 footman 1,0", "1 captain 0,0", "2 footman 8,0"], lua), None, 0);
    let aura = 2;
    assert_eq!(game.field("a1", "attack"), Value::Int((17 + 3 + 1 + 4 + 2 + aura) * 135 / 100));
    let read: Vec<_> = game.give("move a1 3,0").into_iter().filter(|event| event.starts_with("attack")).collect();
    assert_eq!(read, [format!("attack {}", (26 + aura) * 135 / 100), format!("attack {}", 26 * 135 / 100)]);
}

#[test]
fn turns_can_be_granted_skipped_and_listed_and_effects_wait_for_their_round() {
    let lua = "tw.game({ order = 'seats', rounds = 3, seats = 3, round = function() return { 1, 'bell', 2, 3 } end })
        tw.effect('bell', function(game, data) game:log(`bell {data}`) end)
        tw.command('pass', { apply = function() end })
        tw.command('trick', { apply = function(game, seat)
            game:grant_turn(seat)
            game:skip_turn(2)
            game:schedule('bell', { rounds = 1, at = 'round_end', data = 7 })
        end })";
    let mut game = start(&script(&[], lua), None, 0);
    let mut log = game.give("trick");
    while game.outcome().is_none() {
        log.extend(game.give("pass"));
    }
    log.retain(|event| event.contains("takes its") || event.starts_with("bell") || event.contains("draw"));
    let log = log.join(" ").replace(" takes its turn.", "").replace("Seat ", "");
    assert_eq!(log, "1 bell nil 3 1 bell nil 2 3 bell 7 1 bell nil 2 3 The match is a draw: round 3 was the last.");
}

#[test]
fn the_conformance_suite_catches_a_broken_invariant_and_a_crashing_rule() {
    let game = "tw.game({ order = 'seats', rounds = 9 }) tw.variable('n', { on = 'match', default = 0 })";
    let broken = [
        (
            "tw.command('up', { apply = function(game) game:add(game, 'n', 1) end }) tw.invariant('small', function(game) return game.n < 3, 'too many' end)",
            "too many",
        ),
        ("tw.command('up', { apply = function(game) game:add(game, 'n', 1) assert(game.n < 3, 'boom') end })", "boom"),
    ];
    for (lua, message) in broken {
        let report = Conformance { seeds: 0..1, commands: 9 }
            .run(&script(&[], &format!("{game} {lua}")))
            .unwrap_err()
            .to_string();
        assert_says(&report, &[message, "--seed 0"]);
        assert_eq!(report.lines().filter(|line| line.trim() == "up").count(), 3, "{report}");
    }
}

#[test]
fn mistakes_in_definitions_are_all_reported_with_their_places() {
    let units = "[imp]\nmax_hp = 9\natack = 3\ndefense = 'tough'\nabilities = ['skirmish:firebal']\n";
    let lua = "local tw = require('@turnwright')\ntw.ability('zap', {\n  target = 'enemy',\n  rnage = 2,\n})";
    let report = problems(
        &Pack::of(vec![inline_mod("test", &["skirmish"], &[("units.toml", units), ("main.lua", lua)])], None).unwrap(),
    );
    let expected = [
        "unknown key `atack`",
        "test/units.toml:3:1",
        "did you mean `attack`?",
        "the key `attack` is missing",
        "`defense` must be a number, not text",
        "test/units.toml:4:1",
        "there is no ability `skirmish:firebal`",
        "did you mean `skirmish:fireball`?",
        "unknown key `rnage`",
        "test/main.lua:4:3",
        "the key `apply` is missing",
    ];
    assert_says(&report, &expected);
}

#[test]
fn a_status_watches_from_a_cell_a_seat_and_the_match() {
    let lua = "tw.status('alert', { watch = { step = function(game, bearer) game:log(`seen by {bearer}`) end } })
        tw.on('start', function(game)
            for _, bearer in { game:cell(2, 0), 2, game } do game:add_status(bearer, 'alert') end
        end)";
    let mut game = start(&field("1 4\nPPPP", &["1 footman 0,0", "2 footman 3,0"], lua), None, 0);
    assert_eq!(game.give("move a1 1,0")[1..], ["seen by 2,0", "seen by 2", "seen by the game"]);
}

#[test]
fn a_cooldown_does_not_give_a_secret_ability_away() {
    let lua = "tw.ability('plot', { secret = true, cooldown = 3, cost = 'free', apply = function() end })
        tw.patch('skirmish:footman', { abilities = { 'plot' } })";
    let mut game = start(&field("1 3\nPPP", &["1 footman 0,0", "2 footman 2,0"], lua), None, 0);
    let before = [1, 2].map(|seat| game.view(Some(Seat(seat))).unwrap());
    game.give("plot a1");
    assert_ne!(game.view(Some(Seat(1))).unwrap(), before[0]);
    assert_eq!(game.view(Some(Seat(2))).unwrap(), before[1]);
}

#[test]
fn a_match_reads_its_own_state_after_a_restored_one_has_used_its_scripts() {
    let lua = "tw.variable('count', { on = 'match', default = 0 })
        tw.command('count', { usable = function(game) return game.count < 1 end,
            apply = function(game) game:add(game, 'count', 1) end })";
    let mut game = start(&field("1 3\nPPP", &["1 footman 0,0", "2 footman 2,0"], lua), None, 0);
    let earlier = game.snapshot();
    game.give("count");
    game.rejection("count");
    assert!(game.restored(&earlier).unwrap().legal().contains(&"count".into()));
    game.rejection("count");
}

#[test]
fn a_patch_edits_what_a_definition_has_inherited() {
    let lua = "tw.ability('shout', { apply = function(game) game:log('ho') end })
        tw.ability('echo', { like = 'shout' })
        tw.unit('crier', { like = 'skirmish:mage', max_hp = 30, move = { add = 1 } })
        tw.patch('echo', { apply = { wrap = function(previous, game) previous(game) previous(game) end } })
        tw.patch('crier', { abilities = { add = { 'echo' } }, move = { add = 2 } })";
    let mut game = start(&field("1 3\nPPP", &["1 test:crier 0,0", "2 mage 2,0"], lua), None, 0);
    let [crier, mage] = ["a1", "b1"].map(|piece| {
        (game.abilities(PieceId::parse(piece).unwrap()).len(), game.field(piece, "move").as_int().unwrap())
    });
    assert_eq!(crier, (mage.0 + 1, mage.1 + 3));
    assert_eq!(game.give("echo a1")[1..], ["ho", "ho"]);
}

#[test]
fn a_load_changes_hands_with_its_carrier_however_deep() {
    for handing in ["game:place(game:carried(own)[1], other)", "game:transform(own, { owner = 2 })"] {
        let lua = format!(
            "tw.item('bag') tw.command('give', {{ apply = function(game)
                local own, other = table.unpack(game:units())
                local inner = game:spawn('bag', 1, game:spawn('bag', 1, own))
                {handing}
                game:log(`owned by {{inner.owner}}`)
            end }})"
        );
        let mut game = start(&field("1 3\nPPP", &["1 footman 0,0", "2 footman 2,0"], &lua), None, 0);
        assert_says(&game.give("give").join(" "), &["owned by 2"]);
    }
}

#[test]
fn a_piece_that_is_set_aside_in_fog_stays_its_teams_secret() {
    let lua = "tw.patch('field', { fog = true })
        tw.command('withdraw', { apply = function(game) game:place(game:units(1)[2], false) end })";
    let map = format!("1 30\n{}", "P".repeat(30));
    let mut game = start(&field(&map, &["1 mage 0,0", "1 rider 1,0", "2 footman 29,0"], lua), None, 0);
    game.give("withdraw");
    let rider = Holder::Piece(PieceId::parse("a2").unwrap());
    assert_eq!(game.seers(rider).unwrap().iter().collect::<Vec<_>>(), [Seat(1)]);
}

#[test]
fn an_aura_on_a_seat_or_a_cell_shines_from_the_pieces_that_it_applies_to() {
    for bearer in ["1", "game:cell(0, 0)"] {
        let lua = format!(
            "tw.status('dread', {{ aura = {{ range = 1, affects = 'enemies', modify = {{ attack = -3 }} }} }})
            tw.command('loom', {{ apply = function(game) game:add_status({bearer}, 'dread') end }})"
        );
        let mut game = start(&field("1 3\nPPP", &["1 mage 0,0", "2 footman 1,0", "2 footman 2,0"], &lua), None, 0);
        let usual = game.field("b2", "attack").as_int().unwrap();
        game.give("loom");
        assert_eq!([game.field("b1", "attack"), game.field("b2", "attack")], [usual - 3, usual].map(Value::Int));
    }
}

#[test]
fn a_restarted_match_is_a_new_one_whether_or_not_its_setup_rolls() {
    for id in ["breakthrough", "skirmish", "gems"] {
        let pack = bundled(&[id]);
        let (mut used, mut fresh) = (start(&pack, None, 1), start(&pack, None, 2));
        used.play_out(Agent::Random, 30);
        used.restart(2).unwrap();
        assert_eq!((used.hash(), used.events(), used.undo_depth()), (fresh.hash(), fresh.events(), 0), "{id}");
        used.play_out(Agent::Random, 30);
        fresh.play_out(Agent::Random, 30);
        assert_eq!(used.hash(), fresh.hash(), "{id}");
    }
}

#[test]
fn types_of_parameters_may_span_lines_and_errors_still_name_theirs() {
    let lua = "tw.command('trip', { apply = function(game: Game, seat: typeof(2 ^ 3) | {
            never: number,
        })
            return game.nothing
        end })";
    let mut game = start(&field("1 2\nPP", &["1 mage 0,0", "2 footman 1,0"], lua), None, 0);
    assert_says(&game.rejection("trip"), &["the game has no `nothing`", "test/main.lua:5"]);
}

#[test]
fn a_stat_that_an_add_on_requires_of_the_games_units_is_traced_to_it() {
    assert_says(&problems(&script(&["skirmish"], "tw.stat('luck', {})")), &["test/main.lua:1", "give it a `default`"]);
}

#[test]
fn the_fingerprint_tells_the_same_positions_apart_as_the_hash() {
    for name in every_game() {
        let pack = bundled(&[&name]);
        let (mut game, mut pairs) = (start(&pack, None, 0), BTreeSet::new());
        for _ in 0..12 {
            // The commands of one position lead to others that differ little, or not at all.
            for command in game.options().unwrap().iter().take(30).collect::<Vec<_>>() {
                game.play(&command).unwrap();
                pairs.insert((game.hash(), game.fingerprint()));
                game.undo();
            }
            game.play_out(Agent::Random, 3);
        }
        let (hashes, fingerprints): (BTreeSet<_>, BTreeSet<_>) = pairs.iter().cloned().unzip();
        assert_eq!([hashes.len(), fingerprints.len()], [pairs.len(); 2], "{name}");
        assert_eq!(copy(&pack, &game).fingerprint(), game.fingerprint(), "{name}");
    }
}
