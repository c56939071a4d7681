//! Writing a mod's test from a position of a match and the commands that followed it.

use std::fmt::Write;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde::Serialize;

use super::edit::{Edit, slug};
use super::own_mod::{OwnMod, Seen};
use super::review::pack_for;
use crate::engine::{Match, restore};
use crate::formats::Opening;
use crate::lab::check::TestRun;
use crate::mods::Pack;
use crate::rules::{Diagnostic, Fault, Problems, Seat, message};
use crate::session::{Refusal, Session};

/// The most commands that a test is made of.
const MOST_COMMANDS: usize = 30;
/// The most events of one command that a test expects.
const MOST_EVENTS: usize = 8;
/// Events that most commands have, and that the rest of the test implies.
const ROUTINE: [&str; 5] = ["turn_end", "round_end", "round_start", "turn_start", "used"];

/// The last commands of a match, and the state before them.
pub struct Recording {
    position: Opening,
    commands: Vec<(Seat, String)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct KeptTest {
    /// What a user calls its file.
    file: String,
    text: String,
}

impl Recording {
    /// The commands that a test can be made of, the latest last. They stop at a change that no command made.
    pub fn candidates(session: &Session) -> Vec<(Seat, String)> {
        let segments: Vec<_> = session.history.segments().rev().collect();
        let reloads = segments.windows(2).take_while(|pair| pair[0].opening.rules != pair[1].opening.rules).count();
        let played = segments[..=reloads].iter().flat_map(|segment| segment.commands.iter().rev());
        let mut commands: Vec<_> =
            played.take(MOST_COMMANDS).map(|played| (played.seat, played.command.clone())).collect();
        commands.reverse();
        commands
    }

    /// # Errors
    /// If `commands` are not the last of the candidates, because the match has moved on.
    pub fn of(session: &mut Session, commands: Vec<(Seat, String)>) -> Result<Self, Refusal> {
        if commands.is_empty() || !Self::candidates(session).ends_with(&commands) {
            return Err(message!("refusal-stale").into());
        }
        session.record()?;
        let (index, kept) = session.history.before_last(commands.len());
        let segment = session.history.segment_mut(index);
        let state = segment.state_after(kept)?;
        Ok(Self { position: Opening { state, events: Vec::new(), ..segment.opening.clone() }, commands })
    }
}

/// Writes a test of what the commands do under the mods as they are now, once it has passed.
///
/// # Errors
/// If the modder has no mod, the position needs mods that it does not depend on, or a command is now refused.
pub fn keep_test(
    pack: &Pack,
    name: &str,
    recording: &Recording,
    cancelled: &Arc<AtomicBool>,
) -> Result<KeptTest, Refusal> {
    let own = OwnMod::all(pack).pop().ok_or_else(|| message!("refusal-no-own-mod"))?;
    if pack.map().is_some() {
        return Err(message!("refusal-custom-map").into());
    }
    if slug(name).is_empty() {
        return Err(message!("refusal-needs-name").into());
    }
    let (pack, unseen) = (pack_for(pack, own.found)?, Seen::new());
    let mut edit = Edit::new(own.clone(), &unseen);
    let stem = edit.free_stem(&format!("tests/{}", slug(name)), &["lua", "luau", "json"]);
    let (script, position) = (format!("{stem}.lua"), format!("{stem}.json"));

    let (loaded, before) = (pack.load()?, &recording.position);
    let snapshot = serde_json::from_value(before.state.clone()).map_err(|error| Diagnostic::new(error.to_string()))?;
    let mut game = restore::up_to_date(&snapshot, &before.mods, |snapshot| loaded.restore(snapshot))?;
    let text = format!(
        "local test = require(\"@turnwright/test\")\n\ntest({}, {{ position = {} }}, function(_, t)\n{}end)\n",
        quoted(name.trim()),
        quoted(&position),
        body(&mut game, &recording.commands)?
    );
    edit.set_text(&position, &format!("{:#}\n", serde_json::json!(before)))?;
    edit.set_text(&script, &text)?;

    let (edited, mut problems) = (edit.applied_to(&pack), Problems::default());
    let run = TestRun { pack: &edited, subject: edit.edited(), filter: "", coverage: false, update: false };
    run.run_file(&script, cancelled, &mut Default::default(), &mut |result| problems.0.extend(result.problems.0))?;
    problems.check()?;
    edit.write()?;
    Ok(KeptTest { file: format!("{}/{script}", own.found.files.label()), text })
}

/// Plays the commands, and writes down what they do.
fn body(game: &mut Match, commands: &[(Seat, String)]) -> Result<String, Fault> {
    let (before, mut lines) = (game.view(None)?, Vec::new());
    for (seat, text) in commands {
        lines.push(match game.deciding() == Some(*seat) {
            true => format!("t.play({})", quoted(text)),
            false => format!("t.play_as({}, {})", seat.0, quoted(text)),
        });
        let played = game.as_seat(*seat, |game| game.parse(text).and_then(|command| game.play(&command).map(drop)));
        let help = "keep fewer commands, or play them again".to_owned();
        played.flatten().map_err(|rejection| rejection.into_fault(text).help(help))?;
        lines.extend(news(game).iter().map(|event| format!("t.happened({})", quoted(event))));
        lines.push(String::new());
    }

    let after = game.view(None)?;
    for old in before.pieces.iter().filter(|piece| piece.max_hp > 0) {
        let piece = format!("t.piece({})", quoted(&old.id));
        match after.pieces.iter().find(|new| new.id == old.id) {
            None => lines.push(format!("t.equal({piece}, nil)")),
            Some(new) if new.hp != old.hp => lines.push(format!("t.equal({piece}.hp, {})", new.hp)),
            Some(_) => {}
        }
    }
    lines.push(match (game.deciding(), after.winners) {
        (Some(seat), _) => format!("t.equal(t.seat(), {})", seat.0),
        (None, winners) => {
            let seats: Vec<_> = winners.iter().flatten().map(|seat| format!(" {}", seat.0)).collect();
            format!("t.equal(t.result().winners, {{{}{}}})", seats.join(","), if seats.is_empty() { "" } else { " " })
        }
    });
    Ok(lines.iter().map(|line| if line.is_empty() { "\n".into() } else { format!("\t{line}\n") }).collect())
}

/// The events of the last command that are worth expecting. A walk counts by its last step.
fn news(game: &Match) -> Vec<String> {
    let events: Vec<_> = game
        .events()
        .iter()
        .filter_map(|event| Some((game.event_json(event, None)?, game.word(event, None)?)))
        .collect();
    let sort = |index: usize| events.get(index).and_then(|event| event.0["type"].as_str()).unwrap_or_default();
    let is_news =
        |&index: &usize| !ROUTINE.contains(&sort(index)) && (sort(index), sort(index + 1)) != ("step", "step");
    (0..events.len()).filter(is_news).take(MOST_EVENTS).map(|index| events[index].1.clone()).collect()
}

/// A string of Lua.
fn quoted(text: &str) -> String {
    let mut lua = String::from('"');
    for letter in text.chars() {
        _ = match letter {
            '"' | '\\' => write!(lua, "\\{letter}"),
            _ if letter.is_control() => write!(lua, "{}", letter.escape_unicode()),
            _ => write!(lua, "{letter}"),
        };
    }
    lua + "\""
}
