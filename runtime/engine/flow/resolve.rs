//! Resolving what a command set off: first the queued triggers, then the frames that wait.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::engine::flow::event::Seen;
use crate::engine::flow::triggers::Trigger;
use crate::engine::hidden::{origin, tracking};
use crate::engine::state::{Change, Choice, Frame, Life, Origin, Piece, size};
use crate::engine::{Body, Input, Match, Reply, cargo, movement, triggers};
use crate::rules::{Diagnostic, Fault, MOST_DATA, PieceId, Seats};

const MOST_EVENTS: usize = 100_000;
const MOST_WRITES: usize = 1_000_000;

/// The loose ends of the command under way. None is left between commands, so none is saved.
#[derive(Default)]
pub(in crate::engine) struct Work {
    pub first_event: usize,
    first_write: usize,
    /// The size of the match's data when the command began. One that was saved with more than the limit may keep that.
    data_before: usize,
    pub resolving: bool,
    pub triggers: VecDeque<Trigger>,
    /// How many triggers led to what runs now.
    pub depth: u32,
    /// Frames that hooks asked for, in that order. They go on the stack when the triggers have run.
    pub queued: Vec<Frame>,
    pub dead: Vec<PieceId>,
    /// Those of the dead that had passengers, who stay aboard until triggers and effects have had their say.
    pub wrecks: Vec<cargo::Wreck>,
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
    /// Whether the turn is to stay where it is, once a command that is run again has caught up.
    pub is_rehearsal: bool,
    /// Whether it is the setup, with all that follows until the first decision.
    pub is_opening: bool,
}

impl Work {
    pub fn close(&mut self) {
        self.drop_loose_ends();
        self.dead.clear();
        self.resolving = false;
    }

    /// Forgets what is still to be resolved.
    pub fn drop_loose_ends(&mut self) {
        self.triggers.clear();
        self.queued.clear();
        self.wrecks.clear();
        self.depth = 0;
    }

    /// Sets the work aside for a fork. At rest the fork borrows the empty buffers.
    #[inline]
    pub fn suspend(&mut self) -> Self {
        let at_rest = self.triggers.is_empty() && self.queued.is_empty() && self.dead.is_empty();
        let bare =
            Self { triggers: VecDeque::new(), queued: Vec::new(), dead: Vec::new(), wrecks: Vec::new(), ..*self };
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
    /// The choice of `game:ask` that is being put or answered.
    #[inline]
    pub(crate) fn choice(&self) -> Option<&Arc<Choice>> {
        if let (Some(Frame::Choice(choice)), None) = (self.state.top_frame(), self.pause()) {
            Some(choice)
        } else {
            None
        }
    }
}

pub fn open_work(game: &mut Match) {
    game.scripts.renew_budget();
    game.recording.clear();
    (game.work.first_event, game.work.first_write) = (game.events.len(), game.state.effort);
    (game.work.resolving, game.work.judged, game.work.writes_before) = (true, None, game.state.writes);
    (game.work.has_ever_rolled, game.work.wants_audit) = (false, false);
    game.work.data_before = game.state.data_size();
    origin::begin(game, Origin::OPEN);
}

/// Fails once a command has done more than any game needs, or is no longer wanted.
#[inline(always)]
pub fn check_limits(game: &Match) -> Result<(), Fault> {
    #[cold]
    fn over(what: &str, limit: usize) -> Result<(), Fault> {
        Err(Diagnostic::new(format!("one command made more than {limit} {what}")))
    }
    if game.events.len() - game.work.first_event > MOST_EVENTS {
        over("events", MOST_EVENTS)
    } else if game.state.effort - game.work.first_write > MOST_WRITES {
        over("changes", MOST_WRITES)
    } else if game.work.triggers.len() > MOST_WRITES {
        over("triggers", MOST_WRITES)
    } else if game.state.data_size() > MOST_DATA.max(game.work.data_before) {
        Err(size::too_much_data())
    } else if game.state.kept_size() + game.events.len() > size::MOST_KEPT {
        Err(size::too_much_kept())
    } else if game.cancelled.as_ref().is_some_and(|flag| flag.load(std::sync::atomic::Ordering::Relaxed)) {
        Err(Diagnostic::new("the work was cancelled"))
    } else {
        Ok(())
    }
}

/// Runs triggers and frames until none is left or a choice is on top. Returns whether none is.
#[inline(always)]
pub fn run(game: &mut Match) -> Result<bool, Fault> {
    let Work { triggers, queued, wrecks, .. } = &game.work;
    let is_idle = triggers.is_empty() && queued.is_empty() && wrecks.is_empty() && game.state.top_frame().is_none();
    if is_idle { Ok(true) } else { run_some(game) }
}

#[inline(never)]
pub fn run_some(game: &mut Match) -> Result<bool, Fault> {
    loop {
        triggers::run_queued(game)?;
        while let Some(frame) = game.work.queued.pop() {
            game.state.write(Change::Frame(Some(frame)));
        }
        if matches!(game.state.top_frame(), None | Some(Frame::Choice(_)))
            && let Some(wreck) = game.work.wrecks.pop()
        {
            if game.outcome().is_none() {
                cargo::lose_passengers(game, &wreck)?;
            }
            continue;
        }
        let Some(frame) = game.state.top_frame().cloned() else { return Ok(true) };
        let over = game.outcome().is_some();
        if let (Frame::Choice(choice), false) = (&frame, over)
            && choice.piece.is_none_or(|piece| game.piece(piece).alive())
        {
            origin::begin(game, choice.origin);
            let seat = Seen(choice.seat, origin::audience(game) | game.team(Some(choice.seat)));
            triggers::emit(game, Body::Asked { seat, prompt: choice.prompt.clone() })?;
            return Ok(false);
        }
        game.state.write(Change::Frame(None));
        match frame {
            Frame::Move { piece, path, next, from } if !over => {
                origin::begin(game, Origin::OPEN);
                movement::advance(game, piece, &path, next, from)?
            }
            Frame::Effect { effect, data, origin } if !over => {
                origin::begin(game, origin);
                game.run(game.rules.effects[effect], &[Input::Value(data)], Reply::Ignore)?
            }
            _ => {}
        }
    }
}

/// Ends the time in which the pieces that left during this command can be read.
pub fn bury_dead(game: &mut Match) {
    while let Some(id) = game.work.dead.pop() {
        game.work.dead.extend_from_slice(game.state.carried(id));
        tracking::hide(game, id, Seats::NONE);
        game.state.write(Change::Piece { id, piece: Piece { life: Life::Gone, ..game.piece(id) }, position: 0 });
    }
}
