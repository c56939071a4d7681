//! Whole matches, through `simulate`'s own code, beside OpenSpiel, boardgame.io and Wesnoth.

use std::cell::LazyCell;
use std::time::Instant;

use turnwright::ai::Agent;
use turnwright::engine::Match;
use turnwright::host::{Player, Start};
use turnwright::lab::{Simulation, Summary};
use turnwright::mods::{Pack, Selection};

use crate::growth::median;
use crate::program::Engine;
use crate::{Table, peer, rate, versus};

const TESTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests");

pub fn pack(game: &str) -> Pack {
    Pack::gather(&Selection::of(game)).unwrap()
}

fn seated(agent: &str, scenario: Option<&str>) -> Start {
    Start { players: vec![Player::Agent(agent.into()); 2], scenario: scenario.map(Into::into), ..Start::default() }
}

pub fn start(pack: &Pack, scenario: Option<&str>) -> Match {
    let loaded = pack.load().unwrap();
    let setup = seated("ai", scenario).setup(&loaded.rules).unwrap();
    loaded.start(setup).unwrap()
}

pub fn simulate(game: &str, games: u64, jobs: usize) -> Summary {
    Simulation { pack: pack(game), start: seated("random", None), games, jobs, max_rounds: None }.run(|_| {}).unwrap()
}

/// Random matches a second, and the mean of their commands and of their rounds.
fn random_play(game: &str, games: u64) -> (f64, f64, f64) {
    let mut summary = Summary::default();
    let rate = rate(|| {
        summary = simulate(game, games, 1);
        games
    });
    (rate, summary.commands as f64 / games as f64, summary.rounds as f64 / games as f64)
}

/// Milliseconds for the default AI to play the first side's turn.
pub fn side_turn(game: &mut Match) -> f64 {
    let (agent, mut seeds) = (Agent::named("ai", game.rules()).unwrap(), 0..);
    1000.0
        / rate(|| {
            game.restart(seeds.next().unwrap()).unwrap();
            let first = game.active_seat();
            while game.active_seat() == first {
                let command = agent.decide(game).unwrap();
                game.play(&command).unwrap();
            }
            1
        })
}

/// The same for the program's own time, when a bot asks it for each command and then plays that.
fn side_turn_through_engine(seed: usize) -> f64 {
    let mut engine = Engine::start(&["skirmish", "--scenario", "melee50", "--seed", &seed.to_string()]);
    let began = engine.milliseconds();
    loop {
        let answer = engine.ask(&serde_json::json!({ "op": "suggest" }));
        let command = answer["command"].as_str().unwrap();
        assert_eq!(engine.play(command)["ok"], true);
        if command == "end" {
            return engine.milliseconds() - began;
        }
    }
}

pub fn run(table: &Table) {
    let openspiel = LazyCell::new(|| peer("openspiel"));
    let wesnoth = LazyCell::new(|| peer("wesnoth").and_then(|figures| figures["side_turn_ms"].as_f64()));
    let theirs = |game: &str, unit: &str| openspiel.as_ref().and_then(|rates| rates[game][unit].as_f64());
    let connect_four = LazyCell::new(|| random_play("connect_four", 20_000));
    let their_moves = || theirs("connect_four", "moves");
    let of_games = |ours: f64, game, target| {
        format!("{ours:9.0} /s {}", versus(theirs(game, "games").map(|theirs| ours / theirs), target, "OpenSpiel"))
    };
    let of_moves = |ours: f64, target| {
        format!(
            "{ours:9.0} /s {}",
            versus(their_moves().map(|theirs| ours / theirs), target, "OpenSpiel's connect four moves")
        )
    };

    table.row("connect_four, random games", || of_games(connect_four.0, "connect_four", 0.45));
    table.row("connect_four, random games, beside boardgame.io", || {
        let theirs = peer("boardgameio").and_then(|rates| rates["connect_four"].as_f64());
        format!(
            "{:9.0} /s {}",
            connect_four.0,
            versus(theirs.map(|theirs| connect_four.0 / theirs), 2.0, "boardgame.io")
        )
    });
    table.row("connect_four written naively, random games", || {
        of_games(random_play(&format!("{TESTS}/bench/games/naive_connect_four"), 10_000).0, "connect_four", 0.15)
    });
    table.row("breakthrough, random games", || of_games(random_play("breakthrough", 2000).0, "breakthrough", 0.3));
    let plain =
        [("othello", "fixtures", 1000, 1.0), ("chess", "bench/games", 100, 0.4), ("hex", "bench/games", 1000, 0.15)];
    for (game, folder, games, target) in plain {
        table.row(&format!("{game} written plainly, random moves"), || {
            let (games, commands, _) = random_play(&format!("{TESTS}/{folder}/{game}"), games);
            let ratio = theirs(game, "moves").map(|theirs| games * commands / theirs);
            format!("{:9.0} /s {}", games * commands, versus(ratio, target, "OpenSpiel"))
        });
    }
    table.row("connect_four, mcts simulations", || {
        let (mut game, mut seeds) = (start(&pack("connect_four"), None), 0..);
        let agent = Agent::named("mcts:1000", game.rules()).unwrap();
        let ours = rate(|| {
            game.restart(seeds.next().unwrap()).unwrap();
            agent.decide(&mut game).unwrap();
            1000
        });
        format!("{ours:9.0} /s {}", versus(Some(ours / connect_four.0), 0.8, "our random games"))
    });
    for (game, games, target) in [("skirmish", 300, 0.15), ("frontline", 20, 0.05), ("citadel", 100, 0.05)] {
        table.row(&format!("{game}, random commands"), || {
            let (games, commands, _) = random_play(game, games);
            of_moves(games * commands, target)
        });
    }
    table.row("gems, random turns", || {
        let (games, _, rounds) = random_play("gems", 300);
        of_moves(games * rounds * 2.0, 0.05)
    });
    table.row("melee50, the AI's first side turn", || {
        let ours = side_turn(&mut start(&pack("skirmish"), Some("melee50")));
        format!("{ours:9.2} ms {}", versus(wesnoth.map(|theirs| theirs / ours), 50.0, "Wesnoth's speed"))
    });
    table.row("melee50, the same through engine", || {
        let ours = median(15, side_turn_through_engine);
        format!("{ours:9.2} ms {}", versus(wesnoth.map(|theirs| theirs / ours), 80.0, "Wesnoth's speed"))
    });
    table.row("simulate on two cores", || {
        let best = |jobs| {
            let times = (0..3).map(|_| (Instant::now(), simulate("skirmish", 400, jobs)).0.elapsed().as_secs_f64());
            times.fold(f64::INFINITY, f64::min)
        };
        format!("{:12} {}", "", versus(Some(best(1) / best(2)), 1.8, "one core"))
    });
}
