//! `turnwright engine`: one line of JSON in, one line out.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{BufRead, Read, Write};
use std::path::PathBuf;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::language::Language;
use super::start::MatchOptions;
use super::{Failure, tell_problems};
use crate::engine::Rejection;
use crate::host::{Host, Player, Reload, Undo};
use crate::present::Wording;
use crate::rules::Seat;

const LONGEST_REQUEST: u64 = 1 << 20;

/// Referee a match over JSON lines on standard input and output.
#[derive(clap::Args)]
#[command(after_help = "Example: echo '{\"op\": \"legal\"}' | turnwright engine skirmish")]
pub struct Arguments {
    /// The game, by id, folder or zip.
    game: String,
    #[command(flatten)]
    options: MatchOptions,
    /// The language of events' text and of refusals, such as zh-CN.
    #[arg(long, value_name = "TAG")]
    language: Option<String>,
}

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
enum Request {
    Legal { seat: Option<u8> },
    Do { command: String, seat: Option<u8> },
    Forecast { command: String },
    State {},
    View { seat: Option<u8> },
    Suggest { agent: Option<String> },
    Undo {},
    Reload {},
    Save { path: PathBuf },
    Load { path: PathBuf },
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let mut host = Host::start(arguments.options.selection(&arguments.game), arguments.options.start(), Player::Human)?;
    let mut language = Language::chosen(&host, arguments.language.as_deref())?;
    watch(&mut host);
    let (mut input, mut output) = (std::io::stdin().lock(), std::io::stdout().lock());
    let mut line = Vec::new();
    while input.by_ref().take(LONGEST_REQUEST).read_until(b'\n', &mut line)? > 0 {
        let request = if line.len() as u64 == LONGEST_REQUEST && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            Err(format!("a request has at most {LONGEST_REQUEST} bytes"))
        } else {
            serde_json::from_str(&encoding_rs::UTF_8.decode(&line).0)
                .map_err(|error| format!("this is not a request: {error}"))
        };
        let reload = host.reload_if_changed();
        report(&host, &reload);
        let wording = language.wording(&host);
        let translation = language.is_chosen().then_some(&*wording);
        let answer = request.map_err(Into::into).and_then(|request| answer(&mut host, request, translation));
        let answer = answer.unwrap_or_else(|error| failure(&*error, &wording).to_string());
        output.write_all((answer + "\n").as_bytes())?;
        output.flush()?;
        line.clear();
    }
    Ok(())
}

fn watch(host: &mut Host) {
    tell_problems(&host.warnings);
    if let Err(fault) = host.watch(|| {}) {
        tell_problems(&fault.into());
    }
}

fn report(host: &Host, reload: &Reload) {
    match reload {
        Reload::Unchanged => {}
        Reload::Applied(_) => tell_problems(&host.warnings),
        Reload::Failed(problems) => tell_problems(problems),
    }
}

fn failure(error: &(dyn std::error::Error + 'static), wording: &Wording) -> Json {
    match error.downcast_ref() {
        Some(Rejection::Refused(reason)) => json!({ "ok": false, "error": wording.say(reason), "refusal": reason }),
        _ => json!({ "ok": false, "error": error.to_string() }),
    }
}

/// The history has events in English, so they need a `wording` only for another language.
fn answer(host: &mut Host, request: Request, wording: Option<&Wording>) -> Result<String, Box<dyn std::error::Error>> {
    success(match request {
        Request::Legal { seat } => {
            let (game, mut commands) = (host.game(), Vec::new());
            let seat = seat
                .map(|seat| game.seat_numbered(seat.into()).map_err(|fault| fault.message))
                .transpose()?
                .or(game.deciding());
            if let Some(seat) = seat.filter(|&seat| game.awaited().contains(seat)) {
                commands = game.as_seat(seat, |game| game.options().map(|options| options.iter().collect()))??;
            }
            json!({ "seat": seat, "commands": commands.iter().map(|command| game.text(command)).collect::<Vec<_>>() })
        }
        Request::Do { command, seat } => {
            let seat = seat.map(Seat).or(host.game().deciding()).unwrap_or(Seat(1));
            let mut events: Vec<_> =
                host.play_as(seat, &command)?.iter().map(|report| Cow::Borrowed(&report.event)).collect();
            if let Some(wording) = wording {
                events.iter_mut().for_each(|event| event.to_mut()["text"] = wording.event(event).into());
            }
            return success(BTreeMap::from([("events", events)]));
        }
        Request::Forecast { command } => {
            let command = host.game().parse(&command)?;
            json!({ "forecast": host.game().forecast(&command)? })
        }
        Request::State {} => {
            let problems = host.reload_problems().map(ToString::to_string);
            let game = host.game();
            let winners: Vec<_> = game.outcome().iter().flat_map(|outcome| outcome.winners.iter()).collect();
            json!({
                "hash": game.hash(), "over": game.outcome().is_some(), "winners": winners, "rules": game.rules().hash,
                "round": game.round(), "phase": game.phase().name(), "seat": game.deciding(), "reload_error": problems,
                "awaited": game.awaited().iter().collect::<Vec<_>>(),
            })
        }
        // The view of a large board would be many times its size as a JSON value.
        Request::View { seat } => return success(BTreeMap::from([("view", host.game().view(seat.map(Seat))?)])),
        Request::Suggest { agent } => {
            json!({ "command": host.suggest(&Player::Agent(agent.unwrap_or_else(|| "ai".into())))? })
        }
        Request::Undo {} => host.undo(1, Undo::Rewind).map(|()| Json::Null)?,
        Request::Save { path } => host.save(&path).map(|()| Json::Null)?,
        Request::Load { path } => {
            *host = host.load_in_place(&path)?;
            watch(host);
            Json::Null
        }
        Request::Reload {} => {
            host.reload();
            host.reload_problems().cloned().map_or(Ok(()), Err)?;
            json!({ "rules": host.game().rules().hash })
        }
    })
}

/// The line of an answer that has these fields, or none for null.
fn success(fields: impl serde::Serialize) -> Result<String, Box<dyn std::error::Error>> {
    #[derive(serde::Serialize)]
    struct Answer<T> {
        ok: bool,
        #[serde(flatten)]
        fields: T,
    }
    Ok(serde_json::to_string(&Answer { ok: true, fields })?)
}
