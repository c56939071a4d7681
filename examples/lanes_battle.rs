//! A game server's use of the library: two teams and a seed go in, and the whole battle comes out.
//!
//! ```text
//! cargo run --example lanes_battle --no-default-features -- warden,archer@3 reaver,mender 7 [--json]
//! ```
//!
//! A team lists up to six heroes, each alone or as `HERO@POSITION`. Or it is a JSON array of the server's
//! own fighters, such as `[{"id": "u-17", "hero": "warden", "position": 6, "attack": 30}]`.

use std::error::Error;
use std::io::Write;
use std::process::ExitCode;

use serde_json::{Value as Json, json};
use turnwright::engine::{Holder, Match, Setup};
use turnwright::mods::{Pack, Selection};
use turnwright::rules::{Scope, Value};

fn main() -> ExitCode {
    let mut arguments: Vec<_> = std::env::args().skip(1).collect();
    let as_json = arguments.extract_if(.., |argument| argument == "--json").count() > 0;
    let [first, second, seed] = arguments.as_slice() else {
        eprintln!(
            "usage: lanes_battle TEAM TEAM SEED [--json]\nA TEAM is HERO[@POSITION],… or a JSON array of fighters."
        );
        return ExitCode::from(2);
    };
    let Ok(seed) = seed.parse() else {
        eprintln!("error: the seed must be a whole number from 0, not `{seed}`");
        return ExitCode::from(2);
    };
    let printed = fight([first, second], seed).and_then(|mut battle| {
        let text = if as_json { format!("{:#}", report(&mut battle)?) } else { log(&battle) };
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
    let [first, second] = [team(teams[0])?, team(teams[1])?];
    let options = Value::map([("auto".into(), true.into()), ("team_1".into(), first), ("team_2".into(), second)]);
    let setup = Setup { options, ..Setup::new(&loaded.rules, loaded.rules.game.scenario, seed) };
    Ok(loaded.start(setup)?)
}

fn team(text: &str) -> Result<Value, Box<dyn Error>> {
    if text.trim_start().starts_with('[') {
        return value(&serde_json::from_str(text)?);
    }
    Ok(text.split(',').map(|hero| Value::from(hero.trim())).collect())
}

fn value(json: &Json) -> Result<Value, Box<dyn Error>> {
    Ok(match json {
        Json::Null => Value::Nil,
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => number.as_i64().ok_or_else(|| format!("{number} is not a whole number"))?.into(),
        Json::String(text) => text.as_str().into(),
        Json::Array(items) => items.iter().map(value).collect::<Result<_, _>>()?,
        Json::Object(fields) => {
            let entries = fields.iter().map(|(key, item)| value(item).map(|item| (key.as_str().into(), item)));
            Value::map(entries.collect::<Result<Vec<_>, _>>()?)
        }
    })
}

/// For each id that the server gave: the piece that events name, and the health that it has left.
fn fighters(battle: &mut Match) -> Result<Json, Box<dyn Error>> {
    let field = battle.rules().fields.find(Scope::Match, "fighters")?;
    let mut found = serde_json::Map::new();
    for (id, piece) in battle.get(Holder::Match, field)?.entries() {
        if let Some((id, piece)) = id.as_text().zip(piece.as_piece()) {
            found.insert(id.into(), json!({ "piece": piece.to_string(), "hp": battle.hp(piece)? }));
        }
    }
    Ok(found.into())
}

fn log(battle: &Match) -> String {
    battle.events().iter().filter_map(|event| battle.word(event, None)).collect::<Vec<_>>().join("\n")
}

/// The events of each round. Round 0 is the deployment.
fn report(battle: &mut Match) -> Result<Json, Box<dyn Error>> {
    let events: Vec<_> = battle.events().iter().filter_map(|event| battle.event_json(event, None)).collect();
    let rounds = events.chunk_by(|_, next| next["type"] != "round_start").enumerate();
    Ok(json!({
        "seed": battle.setup().seed,
        "winners": battle.outcome().map(|outcome| outcome.winners.iter().collect::<Vec<_>>()),
        "fighters": fighters(battle)?,
        "rounds": rounds.map(|(round, events)| json!({ "round": round, "events": events })).collect::<Vec<_>>(),
    }))
}
