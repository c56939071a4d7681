//! What scripts say: lines of the log, and events of their own.

use crate::engine::flow::event::Seen;
use crate::engine::hidden::origin;
use crate::engine::{Body, Match, seeing, triggers};
use crate::rules::{Diagnostic, Fault, Seats, SignalId, Value};

const LONGEST_LOG: usize = 4096;
/// The history words an event for each seat.
const MOST_EVENT_DATA: usize = 100_000;

/// Says something to some seats.
pub fn log(game: &mut Match, text: &str, audience: Seats) -> Result<(), Fault> {
    if text.len() > LONGEST_LOG {
        return Err(Diagnostic::new(format!(
            "a log line has at most {LONGEST_LOG} bytes, and this has {}",
            text.len()
        )));
    }
    game.state.count_as_kept(text.len() / 64);
    triggers::emit(game, Body::Log { text: Seen(text.replace(char::is_control, " ").into(), audience) })
}

/// Announces an event that a mod declared. Unless it names its audience, it goes to the seats
/// that see every piece and cell in it, and know of the command.
pub fn signal(game: &mut Match, signal: SignalId, data: Value, audience: Option<Seats>) -> Result<(), Fault> {
    let named = |entry: &(Value, Value)| entry.0.as_text().is_some_and(|key| key != "type" && key != "text");
    if !data.entries().iter().all(named) || data.as_list().is_some_and(|items| !items.is_empty()) {
        return Err(Diagnostic::new("an event's data is a table of named fields, other than `type` and `text`"));
    }
    if data.size() > MOST_EVENT_DATA {
        return Err(Diagnostic::new(format!("an event's data can have at most {MOST_EVENT_DATA} values")));
    }
    game.state.count_as_kept(data.size());
    let audience = match audience {
        Some(named) => named,
        None => seeing::witnesses_of_value(game, &data)? & origin::audience(game),
    };
    triggers::emit(game, Body::Signal { signal: Seen(signal, audience), data })
}
