//! Announcing events, and running the hooks that listen.
//!
//! A trigger never runs inside another hook: it is queued when its event happens. Triggers run in
//! the order of their events, and those of one event by priority, load order and piece id.

use std::cell::LazyCell;

use smallvec::{SmallVec, smallvec};

use super::event::{Body, Event};
use super::state::Actor;
use super::{Holder, Input, Match, Record, Reply, Secret};
use crate::rules::{Append, Fault, HookId, Listens, StatusId, Topic, Value};

const DEEPEST_CHAIN: u32 = 64;

/// A hook that is to hear of an event.
#[derive(Clone, Copy)]
pub(super) struct Trigger {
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
pub(super) type Subjects = SmallVec<[Holder; 4]>;

impl Match {
    /// Records that something has happened, and queues the triggers that listen for it.
    #[inline(always)]
    pub(crate) fn emit(&mut self, body: Body) -> Result<(), Fault> {
        let topic = body.topic();
        self.events.append_one(Event(body));
        if !self.rules.listening(topic).is_empty() {
            self.queue_triggers(topic);
        }
        self.check_limits()
    }

    /// Queues those that hear of the last event.
    fn queue_triggers(&mut self, topic: Topic) {
        let (event, depth) = (self.events.len() - 1, self.work.depth + 1);
        let hearers = self.hearers(topic, || self.subjects(&self.events[event].0));
        self.work.triggers.extend(hearers.into_iter().map(|hearer| Trigger { hearer, event, depth }));
    }

    #[inline]
    pub(super) fn run_triggers(&mut self) -> Result<(), Fault> {
        while let Some(Trigger { hearer, event, depth }) = self.work.triggers.pop_front() {
            let event = self.events[event].clone();
            if self.outcome().is_some() || !self.still_hears(hearer, &event.0) {
                continue;
            }
            if depth > DEEPEST_CHAIN {
                let message = format!("triggers set each other off more than {DEEPEST_CHAIN} times in a row");
                let help = "give the effect a `cause`, and have the trigger ignore events with that cause";
                return Err(self.rules.blame(hearer.hook, message).help(help.to_owned()));
            }
            self.work.depth = depth;
            self.tell(hearer, &event.told_to(None), Reply::Ignore)?;
        }
        self.work.depth = 0;
        Ok(())
    }

    /// Puts a `before_` question to its listeners, at once and in order. `answered` takes each
    /// answer but nil and false. Returns false as soon as one cancels by answering false.
    pub(super) fn put_question<Q: Record>(
        &mut self,
        topic: Topic,
        subjects: impl FnOnce(&Self) -> Subjects,
        question: &mut Q,
        mut answered: impl FnMut(&mut Q, Value) -> Result<(), String>,
    ) -> Result<bool, Fault> {
        if self.rules.listening(topic).is_empty() {
            return Ok(true);
        }
        for hearer in self.hearers(topic, || subjects(self)) {
            let mut answer = Value::Nil;
            if hearer.bearer.is_none_or(|(holder, status)| self.bears(holder, status)) {
                self.tell(hearer, question, Reply::Value(&mut answer))?;
            }
            match answer {
                Value::Bool(false) => return Ok(false),
                Value::Nil | Value::Bool(true) => {}
                other => answered(question, other).map_err(|message| self.rules.blame(hearer.hook, message))?,
            }
        }
        Ok(true)
    }

    /// A piece, the cell that it is on, its seat and the match.
    pub(super) fn around(&self, holder: Holder) -> Subjects {
        let mut subjects = smallvec![holder];
        if let Holder::Piece(id) = holder {
            let piece = self.piece(id);
            subjects.extend(piece.cell().map(Holder::Cell).into_iter().chain(piece.owner.map(Holder::Seat)));
        }
        subjects.extend((holder != Holder::Match).then_some(Holder::Match));
        subjects
    }

    fn subjects(&self, body: &Body) -> Subjects {
        match *body {
            Body::Start | Body::RoundStart { .. } | Body::RoundEnd { .. } => {
                self.state.holders(self.seat_count()).into()
            }
            Body::TurnStart { seat, piece: None } | Body::TurnEnd { seat, piece: None } => {
                self.holders_of(Actor::Seat(seat)).into_iter().chain([Holder::Match]).collect()
            }
            _ => self.around(body.subject()),
        }
    }

    fn hearers(&self, topic: Topic, subjects: impl FnOnce() -> Subjects) -> SmallVec<[Hearer; 4]> {
        let (mut hearers, subjects) = (SmallVec::new(), LazyCell::new(subjects));
        for listener in self.rules.listening(topic) {
            if self.is_audited() {
                self.note_listener(topic, listener.listens, || subjects.clone());
            }
            let mut add = |holder, status| {
                if self.bears(holder, status) {
                    hearers.push(Hearer { hook: listener.hook, bearer: Some((holder, status)) });
                }
            };
            match listener.listens {
                Listens::Bearer(status) => subjects.iter().for_each(|&holder| add(holder, status)),
                Listens::Watcher(status) if self.state.has_ambient_statuses() => {
                    self.state.holders(self.seat_count()).into_iter().for_each(|holder| add(holder, status))
                }
                Listens::Watcher(status) => self.state.radiant().iter().for_each(|&id| add(Holder::Piece(id), status)),
                Listens::Always(scenario) if !self.is_in(scenario) => {}
                Listens::Always(_) => hearers.push(Hearer { hook: listener.hook, bearer: None }),
            }
        }
        hearers
    }

    /// Notes whose statuses decide whether a listener hears. The subjects of a round or a turn are
    /// whatever is there, seen or not.
    fn note_listener(&self, topic: Topic, listens: Listens, subjects: impl FnOnce() -> Subjects) {
        let is_about_all =
            [Topic::START, Topic::ROUND_START, Topic::ROUND_END, Topic::TURN_START, Topic::TURN_END].contains(&topic);
        match listens {
            Listens::Bearer(status) if !is_about_all => {
                subjects().into_iter().for_each(|holder| self.note(Secret::Status(Some(holder), status)));
            }
            Listens::Bearer(status) | Listens::Watcher(status) => self.note(Secret::Status(None, status)),
            Listens::Always(_) => {}
        }
    }

    /// A status that was lost since the event no longer reacts, and the dead hear only of their death.
    fn still_hears(&self, hearer: Hearer, body: &Body) -> bool {
        hearer.bearer.is_none_or(|(holder, status)| {
            let own_end = matches!(body, Body::Died { .. } | Body::Removed { .. }) && body.subject() == holder;
            self.bears(holder, status) && (own_end || self.takes_effects(holder))
        })
    }

    fn tell(&mut self, hearer: Hearer, event: &dyn Record, reply: Reply) -> Result<(), Fault> {
        match hearer.bearer {
            Some((holder, _)) => self.run(hearer.hook, &[Input::Holder(holder), Input::Record(event)], reply),
            None => self.run(hearer.hook, &[Input::Record(event)], reply),
        }
    }
}
