//! Why a command came out as it did: the hooks that it ran.

use std::collections::BTreeSet;
use std::rc::Rc;

use serde::Serialize;
use serde_json::Value as Json;

use super::recorder::{HookRun, Recorder, Recording, Scope};
use crate::engine::{Command, Holder, Luck, Match, Rejection, Scripts, dice, execute, following};
use crate::host::same_event;
use crate::lab::inspect::hook_names::hook_names;
use crate::lab::inspect::interpose::Interposed;
use crate::lab::inspect::past::{Past, play_again};
use crate::lab::inspect::probe::{Probe, copy_of};
use crate::present::events_as_json;
use crate::rules::{Fault, PieceId, Seat, message};

/// The hooks that a command ran, and its events.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CommandWhy {
    /// In the order in which they were called.
    pub hooks: Vec<HookRun>,
    /// How many more ran, past the thousand that are kept.
    pub omitted: usize,
    /// The events that the viewer saw, each as [`Match::event_json`] gives it.
    pub events: Vec<Json>,
    /// Whether those are the events of the history. They may not be if the mods have been edited since.
    pub is_as_played: bool,
    /// Whether the viewer is shown only what ran before anything hidden had a part in it.
    pub is_guarded: bool,
}

impl CommandWhy {
    /// The hooks that were running when an event happened, outermost first. The engine's own events have none.
    pub fn causes(&self, event: usize) -> impl Iterator<Item = &HookRun> {
        self.hooks.iter().filter(move |hook| hook.events.contains(&event))
    }
}

/// Is given the scripts for its match and a way to start the recording, and runs the command.
type Run<'a, T> = &'a dyn Fn(Rc<dyn Scripts>, &dyn Fn()) -> Result<T, Rejection>;

impl Probe {
    /// Runs a past command again, with the dice that it had, for a seat or, given none, for the host.
    ///
    /// In a match with secrets a seat gets the hooks that ran before the first roll, the first read
    /// of something that may be hidden from it, and the end of the turn. Of a hook that was running
    /// then, it gets the name and the arguments.
    ///
    /// # Errors
    /// If the mods as they are now refuse the command or fail. A seat is refused if the match has
    /// secrets and the mods have been edited since, because other rules could reveal anything.
    pub fn why_played(&self, past: &Past, viewer: Option<Seat>) -> Result<CommandWhy, Rejection> {
        let (rules, mut game) = (&self.loaded.rules, self.match_before(past)?);
        viewer.map(|seat| game.seat_numbered(seat.0.into())).transpose()?;
        let (was_open, is_edited) = (following::is_open(&game), !past.before.is_under(rules));
        let refusal = || Rejection::Refused(message!("refusal-why-edited"));
        if viewer.is_some() && is_edited && !was_open {
            return Err(refusal());
        }
        let play = |scripts, start: &dyn Fn()| {
            let mut game = past.before.restore(&self.observable()?.rules, &scripts)?;
            start();
            play_again(&mut game, past.played.seat, &past.played.command).map(|()| game)
        };
        let after = play(self.observable()?.scripts.clone(), &|| {})?;
        let is_open = was_open && following::is_open(&after) && events_as_json(&after).all(|event| event.1.is_empty());
        let events = events_seen(&after, viewer);
        let recorded: Vec<_> = past.played.events.iter().filter_map(|report| report.seen_by(viewer)).collect();
        let is_as_played =
            recorded.len() == events.len() && recorded.iter().zip(&events).all(|(was, is)| same_event(was, is));
        let (hooks, omitted) = match viewer.filter(|_| !is_open) {
            None => all_hooks(self.record(Scope::Real, &BTreeSet::new(), &play)?.0),
            Some(_) if is_edited => return Err(refusal()),
            Some(seat) => (self.guarded_hooks(&mut game, past, seat, &play)?, 0),
        };
        Ok(CommandWhy { hooks, omitted, events, is_as_played, is_guarded: viewer.is_some() && !is_open })
    }

    /// Tries a command on the deciding seat's fork, with middling dice. Nothing hidden from that seat can show.
    ///
    /// # Errors
    /// If the command would be refused, or a script fails.
    pub fn why_tried(&self, game: &mut Match, command: &Command) -> Result<CommandWhy, Rejection> {
        game.check(command)?;
        let seat = game.deciding().unwrap_or(Seat(1));
        let attempt = |scripts, start: &dyn Fn()| {
            let mut copy = copy_of(game, &self.observable()?.rules, scripts)?;
            let rehearse = |copy: &mut Match| {
                start();
                dice::with_luck(copy, Luck::Midpoint, |copy| execute::rehearse(copy, command))?;
                Ok(copy.events().iter().map(|event| copy.event_json(event, Some(seat))).collect::<Vec<_>>())
            };
            copy.as_seat(seat, |copy| copy.fork(seat, 0, rehearse))?
        };
        let (recording, events) = self.record(Scope::Trial, &BTreeSet::new(), &attempt)?;
        let (mut hooks, omitted) = all_hooks(recording);
        let seen_before = |position: usize| events.iter().take(position).flatten().count();
        hooks.iter_mut().for_each(|hook| hook.events = seen_before(hook.events.start)..seen_before(hook.events.end));
        let events = events.into_iter().flatten().collect();
        Ok(CommandWhy { hooks, omitted, events, is_as_played: true, is_guarded: false })
    }

    /// `before` is the match before the command, by which all is judged, as it is for the right to undo.
    fn guarded_hooks(
        &self,
        before: &mut Match,
        past: &Past,
        seat: Seat,
        play: Run<Match>,
    ) -> Result<Vec<HookRun>, Rejection> {
        let sees_command = before.as_seat(past.played.seat, |game| {
            let command = game.parse(&past.played.command)?;
            Ok::<_, Rejection>(following::sees_command(game, seat, &command)?)
        });
        if !sees_command?? {
            return Ok(Vec::new());
        }
        let Recording { calls, reads, .. } = self.record(Scope::Guarded(seat), &unseen_pieces(before, seat)?, play)?.0;
        let mut open_moments = 0;
        for secrets in reads {
            if following::is_hidden(before, seat, secrets)? {
                break;
            }
            open_moments += 1;
        }
        let moments = calls
            .iter()
            .flat_map(|call| [(call.moments.start, call.run.events.start), (call.moments.end, call.run.events.end)]);
        let open_events = moments.filter(|moment| moment.0 < open_moments).map(|moment| moment.1).max().unwrap_or(0);
        let started = calls.into_iter().filter(|call| call.moments.start < open_moments);
        let shown = started.map(|call| match call.moments.end < open_moments {
            true => call.run,
            false => {
                let events = call.run.events.start..open_events;
                let (answer, locals, functions, printed) = Default::default();
                HookRun { answer, locals, functions, printed, is_waiting: false, events, ..call.run }
            }
        });
        Ok(shown.collect())
    }

    fn record<T>(&self, scope: Scope, unseen: &BTreeSet<PieceId>, run: Run<T>) -> Result<(Recording, T), Rejection> {
        let loaded = self.observable()?;
        let names = hook_names(loaded);
        let once = |first: &Recording| {
            let watcher = Recorder::new(names.clone(), scope, unseen.clone(), first);
            let between = Rc::new(Interposed { scripts: loaded.scripts.clone(), watcher });
            let result = loaded
                .scripts
                .observe(between.clone(), || run(between.clone(), &|| between.watcher.is_on.set(true)))?;
            Ok((between.watcher.recording.take(), result))
        };
        once(&Recording::default()).and_then(|first| once(&first.0))
    }
}

fn all_hooks(recording: Recording) -> (Vec<HookRun>, usize) {
    (recording.calls.into_iter().map(|call| call.run).collect(), recording.omitted)
}

fn events_seen(game: &Match, viewer: Option<Seat>) -> Vec<Json> {
    let seen = |(whole, partial): (Json, Vec<(Seat, Json)>)| {
        partial.into_iter().find(|view| Some(view.0) == viewer).map_or(whole, |view| view.1)
    };
    events_as_json(game).map(seen).filter(|event| !event.is_null()).collect()
}

/// A script can hold a piece, such as the top card of a deck, without reading anything of it.
fn unseen_pieces(game: &mut Match, seat: Seat) -> Result<BTreeSet<PieceId>, Fault> {
    let mut unseen = BTreeSet::new();
    for id in game.pieces().to_vec() {
        unseen.extend((!game.seers(Holder::Piece(id))?.contains(seat)).then_some(id));
    }
    Ok(unseen)
}
