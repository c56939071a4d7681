//! Announcing events, and running the hooks that listen.
//!
//! A trigger never runs inside another hook: it is queued when its event happens. Triggers run in
//! the order of their events, and those of one event by priority, load order and piece id.

use std::cell::LazyCell;

use smallvec::{SmallVec, smallvec};

use crate::engine::flow::event::{Body, Event};
use crate::engine::state::Actor;
use crate::engine::{Holder, Input, Match, Record, Reply, Secret, actors, resolve, setup, stats};
use crate::rules::{Append, Fault, HookId, Listens, StatusId, Topic, Value};

const DEEPEST_CHAIN: u32 = 64;

/// A hook that is to hear of an event.
#[derive(Clone, Copy)]
pub(in crate::engine) struct Trigger {
    hearer: Hearer,
    event: usize,
    depth: u32,
}

#[derive(Clone, Copy)]
struct Hearer {
    hook: HookId,
    bearer: Option<(Holder, StatusId)>,
}

/// What an event is about. The statuses of these hear of it.
pub(in crate::engine) type Subjects = SmallVec<[Holder; 4]>;

/// Records that something has happened, and queues the triggers that listen for it.
#[inline(always)]
pub fn emit(game: &mut Match, body: Body) -> Result<(), Fault> {
    let topic = body.topic();
    game.events.append_one(Event(body));
    if !game.rules.listening(topic).is_empty() {
        queue_triggers(game, topic);
    }
    resolve::check_limits(game)
}

/// Queues those that hear of the last event.
fn queue_triggers(game: &mut Match, topic: Topic) {
    let (event, depth) = (game.events.len() - 1, game.work.depth + 1);
    let hearers = hearers(game, topic, || subjects(game, &game.events[event].0));
    game.work.triggers.extend(hearers.into_iter().map(|hearer| Trigger { hearer, event, depth }));
}

#[inline]
pub fn run_queued(game: &mut Match) -> Result<(), Fault> {
    while let Some(Trigger { hearer, event, depth }) = game.work.triggers.pop_front() {
        let event = game.events[event].clone();
        if game.outcome().is_some() || !still_hears(game, hearer, &event.0) {
            continue;
        }
        if depth > DEEPEST_CHAIN {
            let message = format!("triggers set each other off more than {DEEPEST_CHAIN} times in a row");
            let help = "give the effect a `cause`, and have the trigger ignore events with that cause";
            return Err(game.rules.blame(hearer.hook, message).help(help.to_owned()));
        }
        game.work.depth = depth;
        tell(game, hearer, &event.told_to(None), Reply::Ignore)?;
    }
    game.work.depth = 0;
    Ok(())
}

/// Puts a `before_` question to its listeners, at once and in order. `answered` takes each
/// answer but nil and false. Returns false as soon as one cancels by answering false.
pub fn put_question<Q: Record>(
    game: &mut Match,
    topic: Topic,
    subjects: impl FnOnce(&Match) -> Subjects,
    question: &mut Q,
    mut answered: impl FnMut(&mut Q, Value) -> Result<(), String>,
) -> Result<bool, Fault> {
    if game.rules.listening(topic).is_empty() {
        return Ok(true);
    }
    for hearer in hearers(game, topic, || subjects(game)) {
        let mut answer = Value::Nil;
        if hearer.bearer.is_none_or(|(holder, status)| game.bears(holder, status)) {
            tell(game, hearer, question, Reply::Value(&mut answer))?;
        }
        match answer {
            Value::Bool(false) => return Ok(false),
            Value::Nil | Value::Bool(true) => {}
            other => answered(question, other).map_err(|message| game.rules.blame(hearer.hook, message))?,
        }
    }
    Ok(true)
}

/// A piece, the cell that it is on, its seat and the match.
pub fn around(game: &Match, holder: Holder) -> Subjects {
    let mut subjects = smallvec![holder];
    if let Holder::Piece(id) = holder {
        let piece = game.piece(id);
        subjects.extend(piece.cell().map(Holder::Cell).into_iter().chain(piece.owner.map(Holder::Seat)));
    }
    subjects.extend((holder != Holder::Match).then_some(Holder::Match));
    subjects
}

fn subjects(game: &Match, body: &Body) -> Subjects {
    match *body {
        Body::Start | Body::RoundStart { .. } | Body::RoundEnd { .. } => game.state.holders(game.seat_count()).into(),
        Body::TurnStart { seat, piece: None } | Body::TurnEnd { seat, piece: None } => {
            actors::holders_of(game, Actor::Seat(seat)).into_iter().chain([Holder::Match]).collect()
        }
        _ => around(game, body.subject()),
    }
}

fn hearers(game: &Match, topic: Topic, subjects: impl FnOnce() -> Subjects) -> SmallVec<[Hearer; 4]> {
    let (mut hearers, subjects) = (SmallVec::new(), LazyCell::new(subjects));
    for listener in game.rules.listening(topic) {
        if game.is_audited() {
            note_listener(game, topic, listener.listens, || subjects.clone());
        }
        let mut add = |holder, status| {
            if game.bears(holder, status) {
                hearers.push(Hearer { hook: listener.hook, bearer: Some((holder, status)) });
            }
        };
        match listener.listens {
            Listens::Bearer(status) => subjects.iter().for_each(|&holder| add(holder, status)),
            Listens::Watcher(status) => game.state.watchers().iter().for_each(|&holder| add(holder, status)),
            Listens::Always(scenario) if !setup::applies(game, scenario) => {}
            Listens::Always(_) => hearers.push(Hearer { hook: listener.hook, bearer: None }),
        }
    }
    hearers
}

/// Notes whose statuses decide whether a listener hears. The subjects of a round or a turn are
/// whatever is there, seen or not.
fn note_listener(game: &Match, topic: Topic, listens: Listens, subjects: impl FnOnce() -> Subjects) {
    let is_about_all =
        [Topic::START, Topic::ROUND_START, Topic::ROUND_END, Topic::TURN_START, Topic::TURN_END].contains(&topic);
    match listens {
        Listens::Bearer(status) if !is_about_all => {
            subjects().into_iter().for_each(|holder| game.note(Secret::Status(Some(holder), status)));
        }
        Listens::Bearer(status) | Listens::Watcher(status) => game.note(Secret::Status(None, status)),
        Listens::Always(_) => {}
    }
}

/// A status that was lost since the event no longer reacts, and the dead hear only of their death.
fn still_hears(game: &Match, hearer: Hearer, body: &Body) -> bool {
    hearer.bearer.is_none_or(|(holder, status)| {
        let own_end = matches!(body, Body::Died { .. } | Body::Removed { .. }) && body.subject() == holder;
        game.bears(holder, status) && (own_end || stats::takes_effects(game, holder))
    })
}

fn tell(game: &mut Match, hearer: Hearer, event: &dyn Record, reply: Reply) -> Result<(), Fault> {
    match hearer.bearer {
        Some((holder, _)) => game.run(hearer.hook, &[Input::Holder(holder), Input::Record(event)], reply),
        None => game.run(hearer.hook, &[Input::Record(event)], reply),
    }
}
