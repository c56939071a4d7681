//! A game server's use of the library: two teams and a seed go in, and the whole battle comes out.
//!
//! ```text
//! cargo run --example lanes_battle --no-default-features -- warden,archer@3 reaver,mender 7 [--json]
//! ```
//!
//! A team lists up to six heroes, each alone or as `HERO@POSITION`.

use std::error::Error;
use std::io::Write;
use std::process::ExitCode;

use serde_json::{Value as Json, json};
use turnwright::engine::{Match, Setup};
use turnwright::mods::{Pack, Selection};
use turnwright::rules::Value;

fn main() -> ExitCode {
    let mut arguments: Vec<_> = std::env::args().skip(1).collect();
    let as_json = arguments.extract_if(.., |argument| argument == "--json").count() > 0;
    let [first, second, seed] = arguments.as_slice() else {
        eprintln!("usage: lanes_battle HERO[@POSITION],… HERO[@POSITION],… SEED [--json]");
        return ExitCode::from(2);
    };
    let Ok(seed) = seed.parse() else {
        eprintln!("error: the seed must be a whole number from 0, not `{seed}`");
        return ExitCode::from(2);
    };
    let printed = fight([first, second], seed).and_then(|battle| {
        let text = if as_json { format!("{:#}", report(&battle)) } else { log(&battle) };
        Ok(writeln!(std::io::stdout(), "{text}")?)
    });
    printed.map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// With both teams given and `auto` on, nobody has a decision to make, so the match starts and ends at once.
fn fight(teams: [&str; 2], seed: u64) -> Result<Match, Box<dyn Error>> {
    let loaded = Pack::gather(&Selection::of("lanes"))?.load()?;
    let [first, second] = teams.map(|team| team.split(',').map(|hero| Value::from(hero.trim())).collect());
    let options = Value::map([("auto".into(), true.into()), ("team_1".into(), first), ("team_2".into(), second)]);
    let setup = Setup { options, ..Setup::new(&loaded.rules, loaded.rules.game.scenario, seed) };
    Ok(loaded.start(setup)?)
}

fn log(battle: &Match) -> String {
    battle.events().iter().filter_map(|event| battle.word(event, None)).collect::<Vec<_>>().join("\n")
}

/// The events of each round. Round 0 is the deployment.
fn report(battle: &Match) -> Json {
    let events: Vec<_> = battle.events().iter().filter_map(|event| battle.event_json(event, None)).collect();
    let rounds = events.chunk_by(|_, next| next["type"] != "round_start").enumerate();
    json!({
        "seed": battle.setup().seed,
        "winners": battle.outcome().map(|outcome| outcome.winners.iter().collect::<Vec<_>>()),
        "rounds": rounds.map(|(round, events)| json!({ "round": round, "events": events })).collect::<Vec<_>>(),
    })
}
