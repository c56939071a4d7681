//! Whole matches, through `simulate`'s own code, beside OpenSpiel, boardgame.io and Wesnoth.

use std::cell::LazyCell;
use std::time::Instant;

use turnwright::ai::Agent;
use turnwright::engine::Match;
use turnwright::host::{Player, Start};
use turnwright::lab::{Simulation, Summary};
use turnwright::mods::{Pack, Selection};

use crate::{Table, peer, rate, versus};

const NAIVE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/bench/games/naive_connect_four");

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

pub fn run(table: &Table) {
    let openspiel = LazyCell::new(|| peer("openspiel"));
    let theirs = |game: &str| openspiel.as_ref().and_then(|rates| rates[game].as_f64());
    let connect_four = LazyCell::new(|| random_play("connect_four", 20_000));
    let their_moves = || Some(theirs("connect_four")? * connect_four.1);
    let of_games = |ours: f64, game, target| {
        format!("{ours:9.0} /s {}", versus(theirs(game).map(|theirs| ours / theirs), target, "OpenSpiel"))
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
        of_games(random_play(NAIVE, 10_000).0, "connect_four", 0.15)
    });
    table.row("breakthrough, random games", || of_games(random_play("breakthrough", 2000).0, "breakthrough", 0.3));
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
    table.row("skirmish, random commands", || {
        let (games, commands, _) = random_play("skirmish", 100);
        of_moves(games * commands, 0.08)
    });
    table.row("gems, random turns", || {
        let (games, _, rounds) = random_play("gems", 300);
        of_moves(games * rounds * 2.0, 0.05)
    });
    table.row("melee50, the AI's first side turn", || {
        let ours = side_turn(&mut start(&pack("skirmish"), Some("melee50")));
        let theirs = peer("wesnoth").and_then(|figures| figures["side_turn_ms"].as_f64());
        format!("{ours:9.2} ms {}", versus(theirs.map(|theirs| theirs / ours), 50.0, "Wesnoth's speed"))
    });
    table.row("simulate on two cores", || {
        let best = |jobs| {
            let times = (0..3).map(|_| (Instant::now(), simulate("skirmish", 400, jobs)).0.elapsed().as_secs_f64());
            times.fold(f64::INFINITY, f64::min)
        };
        format!("{:12} {}", "", versus(Some(best(1) / best(2)), 1.8, "one core"))
    });
}
