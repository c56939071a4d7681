//! Agents: their names, what they may know, the search, and the scoring AI's terms.

use std::collections::BTreeMap;

use turnwright::ai::Agent;
use turnwright::engine::Match;
use turnwright::lab::decide_blindly;
use turnwright::mods::Pack;
use turnwright::rules::{Seat, Seats};

use crate::support::{Playing, assert_says, bundled, problems, script, start};

fn suggestion(game: &mut Match, agent: &str) -> String {
    let command = Agent::named(agent, game.rules()).unwrap().decide(game).unwrap_or_else(|fault| panic!("{fault}"));
    game.text(&command)
}

/// A game of one command a turn, with more keys for `tw.game`.
fn parlour(keys: &str, lua: &str) -> Pack {
    script(&[], &format!("tw.game({{ order = 'seats', rounds = 3, {keys} }}) {lua}"))
}

#[test]
fn every_name_that_is_offered_plays() {
    for id in ["tic_tac_toe", "gems"] {
        let mut game = start(&bundled(&[id]), None, 0);
        let names = Agent::names(game.rules());
        assert_eq!(names[..3], ["easy", "normal", "hard"]);
        for name in names {
            let agent = Agent::named(&name, game.rules()).unwrap();
            game.play_out(if let Agent::Search(_) | Agent::Thought(_) = agent { Agent::Thought(3) } else { agent }, 1);
        }
        assert!(game.command_count() >= 5);
    }
}

#[test]
fn a_game_sets_its_levels_and_mistakes_in_names_are_explained() {
    let pack = parlour("levels = { easy = 'random', hard = 'mcts:77' }, search = { simulations = 500 }", "");
    let rules = pack.load().unwrap().rules;
    let named = |name| Agent::named(name, &rules).map_err(|fault| fault.to_string());
    let expected = [Agent::Random, named("ai").unwrap(), Agent::Search(77), Agent::Search(500)];
    assert_eq!(["easy", "normal", "hard", "mcts"].map(|name| named(name).unwrap()), expected);
    for name in ["mcts:0", "mcts:many", "mcts:1000001"] {
        assert_says(&named(name).unwrap_err(), &["a count from 1 to 1000000"]);
    }
    assert_says(&named("hart").unwrap_err(), &["did you mean `hard`"]);
    assert_says(&problems(&parlour("levels = { hard = 'nobody' }", "")), &["main.lua", "nobody"]);
    assert_says(&problems(&parlour("search = { horizen = 3 }", "")), &["did you mean `horizon`"]);
}

#[test]
fn no_agent_decides_otherwise_when_hidden_state_and_dice_change() {
    for (id, scenario, before) in [("gems", None, 20), ("lanes", None, 9), ("skirmish", Some("escort"), 45)] {
        let mut game = start(&bundled(&[id]), scenario, 1);
        game.play_out(Agent::named("sloppy:50", game.rules()).unwrap(), before);
        let mut agents: Vec<_> = game.rules().ais.ids().map(Agent::Scripted).collect();
        agents.extend([Agent::Random, Agent::Sloppy(50), Agent::Search(4), Agent::Thought(5)]);
        for entropy in 0..4 {
            let commands = agents.iter().map(|&agent| decide_blindly(&mut game, agent, entropy));
            let commands: Vec<_> =
                commands.map(|command| command.unwrap_or_else(|why| panic!("{id}: {why}"))).collect();
            game.play(&commands[0]).unwrap();
        }
    }
}

#[test]
fn the_search_cannot_guess_a_hidden_card_or_the_next_roll() {
    let deal = "setup = function(game)
        game:spawn('one', nil, 'deck') game:spawn('two', nil, 'deck') game:shuffle('deck')
    end";
    for secret in ["game:roll(1, 2)", "game:pile('deck')[1].pips"] {
        let lua = format!(
            "tw.pile('deck', {{ visible = 'none' }}) tw.property('pips', {{ default = 0 }})
            tw.card('one', {{ pips = 1 }}) tw.card('two', {{ pips = 2 }})
            tw.command('guess', {{ target = 'number', options = {{ 1, 2 }}, apply = function(game, _, guess)
                game:finish({{ winners = {{ if guess == {secret} then 1 else 2 }} }})
            end }})"
        );
        let mut game = start(&parlour(deal, &lua), None, 0);
        let is_won = |&seed: &u64| {
            game.restart(seed).unwrap();
            let command = decide_blindly(&mut game, Agent::Search(20), seed).unwrap();
            game.play(&command).unwrap();
            game.outcome().unwrap().winners.contains(Seat(1))
        };
        let wins = (0..100).filter(is_won).count();
        assert!((35..=65).contains(&wins), "{secret}: {wins} of 100");
    }
}

#[test]
fn the_search_weighs_chances_and_lets_each_seat_want_its_own_win() {
    // Seat 3 would rather win itself than crown seat 1, so the long odds are seat 1's best.
    let lua = "tw.command('gamble', { target = 'number', options = { 10, 45, 20 }, apply = function(game, _, odds)
            game:finish({ winners = { if game:chance(odds) then 1 else 2 } })
        end })
        tw.command('appeal', { apply = function(game) game:ask(3, 'crown') end })
        tw.command('crown', { asked = true, target = 'number', options = { 1, 3 }, apply = function(game, _, seat)
            game:finish({ winners = { seat } })
        end })";
    let mut game = start(&parlour("seats = 3", lua), None, 0);
    assert_eq!(suggestion(&mut game, "mcts:1500"), "gamble 45");
    game.give("appeal");
    assert_eq!(suggestion(&mut game, "mcts:20"), "crown 3");
}

#[test]
fn the_search_uses_a_games_evaluation() {
    let lua = "tw.variable('pick', { on = 'match', default = 0 })
        tw.command('pick', { target = 'number', options = { 1, 9, 4 }, apply = function(game, _, pick)
            game:set(game, 'pick', pick)
        end })";
    let with = |standing: &str| {
        let search = format!("search = {{ horizon = 0, evaluate = function(game) return {standing} end }}");
        start(&parlour(&search, lua), None, 0)
    };
    assert_eq!(suggestion(&mut with("game.pick / 10"), "mcts:3"), "pick 9");
    assert_eq!(suggestion(&mut with("1 / game.pick"), "mcts:3"), "pick 1");
    let fault = Agent::Search(3).decide(&mut with("game.pick + 1")).unwrap_err();
    assert_says(&fault.to_string(), &["main.lua", "from 0 to 1"]);
}

#[test]
fn the_search_corrects_its_guide() {
    let lua = "tw.command('grab', { apply = function(game, seat) game:finish({ winners = { 3 - seat } }) end })
        tw.command('bide', { apply = function() end })
        tw.ai('greedy', { terms = { greed = function(_, plan) return if plan.ability == 'test:grab' then 1 else 0 end } })";
    let mut game = start(&parlour("", lua), None, 0);
    assert_eq!(["ai", "mcts:1", "mcts:2"].map(|agent| suggestion(&mut game, agent)), ["grab", "grab", "bide"]);
}

#[test]
fn the_search_does_not_take_an_empty_fog_for_a_victory() {
    let lua = "tw.unit('scout', { max_hp = 1, sight = 1 })
        tw.variable('gold', { on = 'match', default = 0 })
        tw.command('dig', { target = 'number', options = { 1, 9, 4 }, apply = function(game, _, gold)
            game:set(game, 'gold', gold)
        end })
        tw.victory('rout', require('@turnwright/tactics').last_team_standing)";
    let keys = "fog = true, map = { width = 9, height = 1 },
        pieces = { { kind = 'scout', seat = 1, at = '0,0' }, { kind = 'scout', seat = 2, at = '8,0' } },
        search = { horizon = 0, evaluate = function(game) return game.gold / 10 end }";
    for seed in 0..6 {
        assert_eq!(suggestion(&mut start(&parlour(keys, lua), None, seed), "mcts:3"), "dig 9");
    }
}

/// The winners under perfect play.
fn solve(game: &mut Match, known: &mut BTreeMap<Vec<Option<Seat>>, Seats>) -> Seats {
    let Some(seat) = game.deciding() else { return game.outcome().unwrap().winners };
    let owner = |cell| game.occupants(cell).next().and_then(|piece| game.piece(piece).owner);
    let position: Vec<_> = game.board().cells().map(owner).collect();
    if !known.contains_key(&position) {
        let best = perfect_commands(game, seat, known)[0].1;
        known.insert(position.clone(), best);
    }
    known[&position]
}

/// A seat's best commands, each with the winners that it leads to.
fn perfect_commands(
    game: &mut Match,
    seat: Seat,
    known: &mut BTreeMap<Vec<Option<Seat>>, Seats>,
) -> Vec<(String, Seats)> {
    let mut commands = Vec::new();
    for command in game.legal() {
        game.give(&command);
        commands.push((command, solve(game, known)));
        game.undo();
    }
    let worth = |winners: Seats| (winners.contains(seat), winners == Seats::NONE);
    let best = commands.iter().map(|entry| worth(entry.1)).max();
    commands.retain(|entry| Some(worth(entry.1)) == best);
    commands
}

/// Plays `mcts:5000` against a perfect player that varies among its best commands, changing seats.
fn hold_perfect_play_to_draws(seeds: std::ops::Range<u64>) {
    let (mut game, mut known) = (start(&bundled(&["tic_tac_toe"]), None, 0), BTreeMap::new());
    for seed in seeds {
        game.restart(seed).unwrap();
        while let Some(seat) = game.deciding() {
            if seat.index() as u64 == seed % 2 {
                game.play_out(Agent::Search(5000), 1);
            } else {
                let commands = perfect_commands(&mut game, seat, &mut known);
                let pick = game.entropy() as usize % commands.len();
                game.give(&commands[pick].0);
            }
        }
        assert_eq!(game.outcome().unwrap().winners, Seats::NONE, "seed {seed}");
    }
}

#[test]
fn the_search_holds_perfect_play_to_a_draw() {
    hold_perfect_play_to_draws(0..2);
}

#[test]
#[ignore = "takes a minute when optimised"]
fn the_search_holds_perfect_play_to_400_draws() {
    hold_perfect_play_to_draws(1000..1400);
}

/// Two pieces a side that can `sing` or `dance`, and an AI that likes song, with some duties.
fn troupe(duties: &str) -> Pack {
    let lua = format!(
        "tw.game({{ order = 'sides', rounds = 3, map = {{ width = 4, height = 1 }}, abilities = {{ 'sing', 'dance' }}, pieces = {{
            {{ kind = 'bard', seat = 1, at = '0,0' }}, {{ kind = 'mime', seat = 1, at = '1,0' }},
            {{ kind = 'bard', seat = 2, at = '2,0' }}, {{ kind = 'mime', seat = 2, at = '3,0' }},
        }} }})
        for _, kind in {{ 'bard', 'mime' }} do tw.unit(kind, {{ max_hp = 1, move = 0 }}) end
        for _, art in {{ 'sing', 'dance' }} do tw.ability(art, {{ apply = function() end }}) end
        local function likes(art) return function(_, plan) return if plan.ability == 'test:' .. art then 1 else 0 end end
        tw.ai('critic', {{ terms = {{ song = likes('sing'), step = likes('dance') }}, weights = {{ song = 5, step = 0 }},
            duties = {{ {duties} }} }})"
    );
    script(&[], &lua)
}

#[test]
fn duties_reweigh_replace_and_add_terms_for_some_seats_or_pieces() {
    for (duty, expected) in [
        ("weights = {}", "sing sing sing sing"),
        ("kinds = { 'mime' }, weights = { step = 6 }", "sing dance sing dance"),
        ("seats = { 2 }, terms = { song = likes('dance') }", "sing sing dance dance"),
        (
            "seats = 1, kinds = 'bard', terms = { whim = likes('dance') }, weights = { whim = 9 }",
            "dance sing sing sing",
        ),
        (
            "when = function(_, _, piece) return piece and piece.id == 'b1' end, weights = { step = 6 }",
            "sing sing dance sing",
        ),
    ] {
        let (mut game, mut arts) = (start(&troupe(&format!("own = {{ {duty} }}")), None, 0), Vec::new());
        while game.round() == 1 {
            let command = suggestion(&mut game, "ai");
            game.give(&command);
            arts.extend(command.split_once(' ').map(|words| words.0.to_owned()));
        }
        assert_eq!(arts.join(" "), expected, "{duty}");
    }
    assert_says(&problems(&troupe("own = { weights = { sung = 1 } }")), &["no term `sung`", "did you mean `song`"]);
}

#[test]
fn an_explanation_starts_with_the_command_that_is_given() {
    let mut game = start(&bundled(&["skirmish"]), None, 0);
    let (agent, mut longest) = (Agent::named("ai", game.rules()).unwrap(), 0);
    for _ in 0..60 {
        let candidates = agent.explain(&mut game, 3).unwrap();
        assert!(candidates.len() <= 3 && candidates.is_sorted_by(|a, b| a.score >= b.score));
        let best = &candidates[0];
        let sum: f64 = best.terms.iter().map(|term| term.1).sum();
        assert!((best.score - sum).abs() <= 0.051 * sum.abs(), "the noise is 5%: {best:?}");
        assert_eq!(best.commands[0], agent.decide(&mut game).unwrap());
        longest = longest.max(best.commands.len());
        game.play(&best.commands[0]).unwrap();
    }
    assert_eq!(longest, 2, "a move and an attack make one candidate");
    assert_eq!(Agent::Random.explain(&mut game, 3).unwrap(), []);
}

#[test]
fn the_scoring_ai_uses_abilities_that_it_was_never_told_of() {
    let hurt = "set = { wounds = 40 }";
    for (ability, friend, expected) in [
        ("target = 'piece', apply = function(game, _, target) game:heal(target, 30) end", hurt, "novel a1 a2"),
        ("target = 'piece', apply = function(game, _, target) game:add_status(target, 'keen') end", "", "novel a1 a"),
        ("target = 'piece', apply = function(game, _, target) game:add_status(target, 'dull') end", "", "novel a1 b"),
        (
            "target = 'empty', apply = function(game, user, cell) game:spawn('post', user.owner, cell) end",
            "",
            "novel a1 ",
        ),
        // Only a blast on 5,0 takes both enemies and spares the friend.
        (
            "target = 'cell', area = { burst = 1 }, apply = function(game, _, _, cells)
                for _, piece in game:pieces_at(cells) do game:damage(piece, 20) end
            end",
            "",
            "novel a1 5,0",
        ),
        // A push that does no damage itself, into a trap that does.
        (
            "target = 'enemy', apply = function(game, _, target)
                local behind = game:shift(target, 1, 0)
                if behind and game:place(target, behind) and behind.x == 6 then game:kill(target) end
            end",
            "",
            "novel a1 b2",
        ),
    ] {
        let lua = format!(
            "tw.unit('post', {{ like = 'skirmish:swordsman', max_hp = 50, move = 0, abilities = {{}} }})
            tw.unit('caster', {{ like = 'post', abilities = {{ 'novel' }} }})
            tw.status('keen', {{ modify = {{ attack = 5 }} }}) tw.status('dull', {{ modify = {{ attack = -5 }} }})
            tw.ability('novel', {{ range = {{ 1, 6 }}, {ability} }})
            tw.scenario('trial', {{ map = {{ width = 7, height = 1, terrain = 'skirmish:plain' }}, pieces = {{
                {{ kind = 'caster', seat = 1, at = '0,0' }}, {{ kind = 'post', seat = 1, at = '3,0', {friend} }},
                {{ kind = 'post', seat = 2, at = '4,0', {hurt} }}, {{ kind = 'post', seat = 2, at = '5,0' }},
            }} }})"
        );
        let command = suggestion(&mut start(&script(&["skirmish"], &lua), Some("trial"), 0), "ai");
        assert!(command.starts_with(expected), "{ability}: {command}");
    }
}
