//! Resolving what a command set off: first the queued triggers, then the frames that wait.

use std::collections::VecDeque;
use std::sync::Arc;

use super::event::Seen;
use super::hidden::{origin, tracking};
use super::state::{Change, Choice, Due, Frame, Life, Origin, Piece};
use super::triggers::Trigger;
use super::{Body, Input, Match, Reply, Secret};
use crate::rules::{Diagnostic, EffectId, Fault, PieceId, Seats, Value};

const MOST_EVENTS: usize = 100_000;
const MOST_WRITES: usize = 1_000_000;
const MOST_WAITING: usize = 1000;

/// The loose ends of the command under way. None is left between commands, so none is saved.
#[derive(Default)]
pub(super) struct Work {
    pub first_event: usize,
    first_write: usize,
    pub resolving: bool,
    pub triggers: VecDeque<Trigger>,
    /// How many triggers led to what runs now.
    pub depth: u32,
    /// Frames that hooks asked for, in that order. They go on the stack when the triggers have run.
    pub queued: Vec<Frame>,
    pub dead: Vec<PieceId>,
    /// The count of writes when victories were last checked.
    pub judged: Option<u64>,
    /// The same count when the command began.
    pub writes_before: u64,
    /// How secret the running hooks are.
    pub origin: Origin,
    /// Whether those hooks have rolled dice, and whether any of this command have.
    pub has_rolled: bool,
    pub has_ever_rolled: bool,
    /// Whether the command must be run again under an audit.
    pub wants_audit: bool,
    /// Whether it is the setup, with all that follows until the first decision.
    pub is_opening: bool,
}

impl Work {
    pub fn close(&mut self) {
        self.triggers.clear();
        self.queued.clear();
        self.dead.clear();
        (self.resolving, self.depth) = (false, 0);
    }

    /// Sets the work aside for a fork. At rest the fork borrows the empty buffers.
    #[inline]
    pub fn suspend(&mut self) -> Self {
        let at_rest = self.triggers.is_empty() && self.queued.is_empty() && self.dead.is_empty();
        let bare = Self { triggers: VecDeque::new(), queued: Vec::new(), dead: Vec::new(), ..*self };
        if at_rest { bare } else { std::mem::replace(self, bare) }
    }

    #[inline]
    pub fn resume(&mut self, outer: Self) {
        self.close();
        let inner = std::mem::replace(self, outer);
        if self.triggers.is_empty() && self.queued.is_empty() && self.dead.is_empty() {
            (self.triggers, self.queued, self.dead) = (inner.triggers, inner.queued, inner.dead);
        }
    }
}

impl Match {
    pub(super) fn open_work(&mut self) {
        self.renew_budget();
        (self.work.first_event, self.work.first_write) = (self.events.len(), self.state.effort);
        (self.work.resolving, self.work.judged, self.work.writes_before) = (true, None, self.state.writes);
        (self.work.has_ever_rolled, self.work.wants_audit) = (false, false);
        origin::begin(self, Origin::OPEN);
    }

    /// Gives scripts a fresh allowance, unless they are in the middle of a command.
    pub(crate) fn renew_budget(&self) {
        if !self.work.resolving || self.forks > 0 {
            self.scripts.renew_budget();
        }
    }

    /// Fails once a command has done more than any game needs.
    #[inline(always)]
    pub(crate) fn check_limits(&self) -> Result<(), Fault> {
        #[cold]
        fn over(what: &str, limit: usize) -> Result<(), Fault> {
            Err(Diagnostic::new(format!("one command made more than {limit} {what}")))
        }
        if self.events.len() - self.work.first_event > MOST_EVENTS {
            over("events", MOST_EVENTS)
        } else if self.state.effort - self.work.first_write > MOST_WRITES {
            over("changes", MOST_WRITES)
        } else if self.work.triggers.len() > MOST_WRITES {
            over("triggers", MOST_WRITES)
        } else {
            Ok(())
        }
    }

    /// Runs triggers and frames until none is left or a choice is on top. Returns whether none is.
    #[inline(always)]
    pub(super) fn resolve(&mut self) -> Result<bool, Fault> {
        let is_idle = self.work.triggers.is_empty() && self.work.queued.is_empty() && self.state.top_frame().is_none();
        if is_idle { Ok(true) } else { self.resolve_some() }
    }

    #[inline(never)]
    fn resolve_some(&mut self) -> Result<bool, Fault> {
        loop {
            self.run_triggers()?;
            while let Some(frame) = self.work.queued.pop() {
                self.state.write(Change::Frame(Some(frame)));
            }
            let Some(frame) = self.state.top_frame().cloned() else { return Ok(true) };
            let over = self.outcome().is_some();
            if let (Frame::Choice(choice), false) = (&frame, over)
                && choice.piece.is_none_or(|piece| self.piece(piece).alive())
            {
                origin::begin(self, choice.origin);
                let seat = Seen(choice.seat, origin::audience(self) | self.team(Some(choice.seat)));
                self.emit(Body::Asked { seat, prompt: choice.prompt.clone() })?;
                return Ok(false);
            }
            self.state.write(Change::Frame(None));
            match frame {
                Frame::Move { piece, path, next } if !over => {
                    origin::begin(self, Origin::OPEN);
                    self.advance_move(piece, &path, next)?
                }
                Frame::Effect { effect, data, origin } if !over => {
                    origin::begin(self, origin);
                    self.run(self.rules.effects[effect], &[Input::Value(data)], Reply::Ignore)?
                }
                _ => {}
            }
        }
    }

    /// Has a frame resolved when the running hook and the triggers are done.
    pub(crate) fn queue_frame(&mut self, frame: Frame) -> Result<(), Fault> {
        self.check_waiting()?;
        self.work.queued.push(frame);
        Ok(())
    }

    /// Has an effect run when the running hook and the triggers are done.
    pub(crate) fn queue_effect(&mut self, effect: EffectId, data: Value) -> Result<(), Fault> {
        let origin = origin::of_frame(self, &data)?;
        self.queue_frame(Frame::Effect { effect, data, origin })
    }

    /// Has a choice put when the running hook and the triggers are done. It gets their origin.
    pub(crate) fn queue_choice(&mut self, choice: Choice) -> Result<(), Fault> {
        self.check_choice(&choice)?;
        let origin = origin::of_frame(self, &choice.data)?;
        self.queue_frame(Frame::Choice(Arc::new(Choice { origin, ..choice })))
    }

    /// Checks that a piece is asked for abilities, and a seat for commands.
    pub(crate) fn check_choice(&self, choice: &Choice) -> Result<(), Fault> {
        let misfit = choice.verbs.iter().find(|&&verb| self.rules.verbs[verb].by_piece != choice.piece.is_some());
        misfit.map_or(Ok(()), |&verb| {
            let (is, asked) =
                if choice.piece.is_some() { ("a seat's command", "a seat") } else { ("an ability", "a piece") };
            Err(Diagnostic::new(format!(
                "`{}` is {is}, so only {asked} can be asked for it",
                self.rules.verbs.label(verb).id
            )))
        })
    }

    /// Puts an effect off to a later round, or to the end of this one.
    pub(crate) fn put_off(&mut self, effect: EffectId, round: u32, at_end: bool, data: Value) -> Result<(), Fault> {
        self.check_waiting()?;
        let origin = Origin { is_concealed: false, ..origin::of_lasting(self, data != Value::Nil)? };
        let due = Due { round, at_end, effect, data, origin };
        let agenda = self.state.schedule().agenda.iter().cloned().chain([due]).collect();
        self.state.write(Change::Agenda(agenda));
        Ok(())
    }

    /// Queues the effects whose time has come, in the order in which they were put off.
    pub(super) fn queue_due(&mut self, round: u32, at_end: bool) {
        self.note(Secret::Orders);
        let is_due = |due: &Due| (due.round, due.at_end) <= (round, at_end);
        let agenda = self.state.agenda();
        if agenda.iter().any(is_due) {
            let (now, later): (Vec<_>, _) = agenda.iter().cloned().partition(is_due);
            self.work.queued.extend(now.into_iter().map(|Due { effect, data, origin, .. }| Frame::Effect {
                effect,
                data,
                origin,
            }));
            self.state.write(Change::Agenda(later));
        }
    }

    /// The choice that is being put or answered.
    #[inline]
    pub(crate) fn choice(&self) -> Option<&Arc<Choice>> {
        if let Some(Frame::Choice(choice)) = self.state.top_frame() { Some(choice) } else { None }
    }

    /// The data that came with the choice that is being put or answered.
    pub(crate) fn asked(&self) -> Value {
        self.note(Secret::Asked);
        self.choice().map_or(Value::Nil, |choice| choice.data.clone())
    }

    /// Ends the time in which the pieces that left during this command can be read.
    pub(super) fn bury_dead(&mut self) {
        while let Some(id) = self.work.dead.pop() {
            self.work.dead.extend_from_slice(self.state.carried(id));
            tracking::hide(self, id, Seats::NONE);
            self.state.write(Change::Piece { id, piece: Piece { life: Life::Gone, ..self.piece(id) }, position: 0 });
        }
    }

    fn check_waiting(&self) -> Result<(), Fault> {
        let schedule = self.state.schedule();
        if schedule.frames.len() + schedule.agenda.len() + self.work.queued.len() >= MOST_WAITING {
            return Err(Diagnostic::new(format!("more than {MOST_WAITING} choices and effects are waiting")));
        }
        Ok(())
    }
}
