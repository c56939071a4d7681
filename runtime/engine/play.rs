//! The match, and the one way into it: a command is a transaction.

use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use bevy_ecs::world::World;

use crate::board::{Board, Search};
use crate::engine::choice::rerun::Recording;
use crate::engine::command::listing::Listing;
use crate::engine::flow::dice::Dice;
use crate::engine::flow::resolve::Work;
use crate::engine::hidden::audit::Audit;
use crate::engine::hidden::{opening, tracking};
use crate::engine::mode::Mode;
use crate::engine::state::{Cause, State, Turn};
use crate::engine::{Command, Event, Scripts, Setup, check, execute, memory, rerun, resolve, turns};
use crate::rules::{Diagnostic, Fault, MAX_SEATS, Message, Ruleset, Seat, Seats};

/// One match of one ruleset.
///
/// Methods that only look still take `&mut self`, because they call scripts or work on a fork.
/// They leave the match as it was.
pub struct Match {
    pub(super) rules: Rc<Ruleset>,
    pub(super) scripts: Rc<dyn Scripts>,
    pub(super) setup: Setup,
    pub(super) state: State,
    /// The team of each seat, by its number.
    pub(super) teams: [Seats; MAX_SEATS as usize + 1],
    pub(super) fog: bool,
    pub(super) dice: Dice,
    /// The journal's mark before each command that can be undone.
    pub(super) history: Vec<usize>,
    /// What the last command brought about, then what is being tried on a fork.
    pub(super) events: Vec<Event>,
    /// The journal's mark and the events after a setup that rolled no dice, and so need not run again.
    pub(super) opening: Option<(usize, Vec<Event>)>,
    /// What the setup makes with other dice, once that has been needed.
    pub(super) other_openings: Option<Rc<[opening::Stock]>>,
    pub(super) work: Work,
    pub(super) recording: Recording,
    /// Among seats that choose together, the one that is deciding if it is not the first.
    pub(super) answering: Option<Seat>,
    /// There while reads of what may be hidden are being noted.
    pub(super) audit: Option<Box<Audit>>,
    /// Taken out while it is in use, and so boxed.
    pub(super) search: Option<Box<Search>>,
    pub(super) listing: Listing,
    pub(super) mode: Mode,
    /// Once this is set, by any thread, every command and trial fails.
    pub(super) cancelled: Option<Arc<AtomicBool>>,
}

/// What it takes to finish a change of the match, or to take it back.
pub(crate) struct Transaction {
    mark: usize,
    /// How many writes were waiting to be shown in the world.
    unpublished: usize,
    outer: Mode,
}

/// Why a command did not happen. Either way, the match is unchanged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Rejection {
    /// The rules do not allow it.
    #[error("{0}")]
    Refused(Message),
    /// A script failed.
    #[error(transparent)]
    Failed(#[from] Fault),
}

impl Rejection {
    /// The rejection of a command that should have been allowed, as an error.
    pub fn into_fault(self, command: &str) -> Fault {
        match self {
            Self::Refused(reason) => Diagnostic::new(format!("`{command}` was refused: {reason}")),
            Self::Failed(fault) => fault,
        }
    }
}

impl Match {
    /// Checks a command, carries it out and runs on to the next decision. Returns what happened.
    ///
    /// # Errors
    /// If the command is not among [`Match::options`], or a script fails.
    pub fn play(&mut self, command: &Command) -> Result<&[Event], Rejection> {
        let prepared = Audit::suspended(self, |game| check::admit(game, command))?;
        let (mark, giver) = (self.state.mark(), self.deciding());
        let cause = || Some(Cause::Command(command.clone(), prepared.clone()));
        self.transact_for(cause, |game| {
            game.change_turn(|turn| turn.commands += 1);
            execute::carry_out(game, command, prepared.clone())
        })?;
        if let Some(giver) = giver.filter(|_| self.mode.is_real() && self.has_secrets()) {
            tracking::count_missed(self, giver);
        }
        self.history.push(mark);
        self.state.labour += 40;
        Ok(self.events())
    }

    /// Takes back the last command, dice included. Returns false if there is none.
    pub fn undo(&mut self) -> bool {
        let Some(mark) = self.history.pop() else { return false };
        self.state.roll_back(mark);
        self.events.clear();
        true
    }

    /// The size of what is kept for [`Match::undo`], counted as [`Value::size`](crate::rules::Value::size) does.
    pub(crate) fn kept_size(&self) -> usize {
        self.state.kept_size()
    }

    /// The same of the match's present data.
    pub(crate) fn data_size(&self) -> usize {
        self.state.data_size()
    }

    /// How many commands [`Match::undo`] can take back.
    pub fn undo_depth(&self) -> usize {
        self.history.len()
    }

    /// Shows `look` the match as it was after each of its last `count` commands, oldest first, with that command's
    /// stretch of the journal. No script runs: the journal is wound back and forward again.
    pub(crate) fn revisit(&mut self, count: usize, mut look: impl FnMut(&Self, std::ops::Range<usize>)) {
        let present = self.state.mark();
        let commands = &self.history[self.history.len() - count.min(self.history.len())..];
        let marks: Vec<_> = commands.iter().copied().chain([present]).collect();
        let (mut position, unpublished) = (present, self.state.unpublished.take());
        for &[start, end] in marks.array_windows() {
            self.state.wind(position, end);
            position = end;
            look(self, start..end);
        }
        self.state.unpublished = unpublished;
    }

    /// Shows `look` the match as it was before the last command. It must not write.
    pub(super) fn before_last_command<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> T {
        let present = self.state.mark();
        self.at_mark(self.history.last().copied().unwrap_or(present), look)
    }

    /// The same for any mark of the journal.
    pub(crate) fn at_mark<T>(&mut self, past: usize, look: impl FnOnce(&mut Self) -> T) -> T {
        let present = self.state.mark();
        self.state.wind(present, past);
        let result = look(self);
        self.state.wind(past, present);
        result
    }

    /// What the last command, or else the setup, brought about.
    pub fn events(&self) -> &[Event] {
        &self.events[self.work.first_event.min(self.events.len())..]
    }

    /// The match's own world, to query. Each piece, seat and changed cell is an entity with a
    /// [`Holder`](super::Holder), [`Variables`](super::Variables) and [`Statuses`](super::Statuses), and a
    /// piece also has a [`Piece`](super::Piece) and an [`Activity`](super::Activity). Pieces that are
    /// not in the match are disabled.
    ///
    /// `Changed<T>` finds what commands and undos have written since the last call, and never what an
    /// agent or a forecast only tried.
    pub fn world(&mut self) -> &World {
        self.state.publish(self.seat_count())
    }

    /// Has all work on the match fail once `flag` is set, so that another thread can stop an agent or a forecast.
    pub fn cancel_by(&mut self, flag: Arc<AtomicBool>) {
        self.cancelled = Some(flag);
    }

    /// The rules.
    pub fn rules(&self) -> &Rc<Ruleset> {
        &self.rules
    }

    /// What the match started from.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The board. It has no cells in a game that needs none.
    #[inline]
    pub fn board(&self) -> &Board {
        self.state.board()
    }

    /// How many seats there are.
    pub fn seat_count(&self) -> u8 {
        self.setup.minds.len() as u8
    }

    /// The seats, in order.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (1..=self.seat_count()).map(Seat)
    }

    /// The seats, as a set.
    #[inline]
    pub(crate) fn seated(&self) -> Seats {
        Seats((2 << self.seat_count()) - 2)
    }

    /// How many commands have been played.
    pub fn command_count(&self) -> u64 {
        self.state.turn().commands
    }

    /// A random number for whoever decides now. It comes from the seed and the number of commands
    /// that this seat knows of, so a loaded match goes on the same way.
    pub fn entropy(&mut self) -> u64 {
        let missed = |seat: Seat| self.state.knowledge().missed_commands[seat.index()];
        let missed = self.deciding().filter(|_| self.has_secrets()).map_or(0, missed);
        self.dice.entropy.at(self.state.turn().commands - missed)
    }

    /// Runs `begin` and all that follows from it, or, if anything fails, none of it. No hook can wait for a choice.
    pub(crate) fn transact(&mut self, begin: impl FnMut(&mut Self) -> Result<(), Fault>) -> Result<(), Fault> {
        self.transact_for(|| None, begin)
    }

    /// The same for something that can be run again, and so can stop at a choice.
    ///
    /// If it leaves something whose secrecy depends on what its hooks read, it is taken back and run
    /// again under an audit, which would slow every other command down.
    pub(super) fn transact_for(
        &mut self,
        cause: impl Fn() -> Option<Cause>,
        mut begin: impl FnMut(&mut Self) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let mut attempt = |game: &mut Self| {
            let transaction = game.open_transaction();
            let (mark, begun) = (transaction.mark, begin(game));
            game.close_for(&cause, transaction, begun).map(|()| mark)
        };
        let mark = attempt(self)?;
        if self.work.wants_audit {
            self.state.roll_back(mark);
            Audit::of(self, attempt).0?;
        }
        Ok(())
    }

    /// Lets scripts write, until [`Match::close_transaction`].
    pub(crate) fn open_transaction(&mut self) -> Transaction {
        if self.mode.is_real() {
            self.events.clear();
        }
        resolve::open_work(self);
        let outer = self.mode;
        self.mode = Mode { is_looking: false, has_budget: true, ..outer };
        Transaction { mark: self.state.mark(), unpublished: self.state.unpublished.as_ref().map_or(0, Vec::len), outer }
    }

    /// Runs on to the next decision if all went well so far, and else takes it all back.
    pub(crate) fn close_transaction(
        &mut self,
        transaction: Transaction,
        so_far: Result<(), Fault>,
    ) -> Result<(), Fault> {
        self.close_for(|| None, transaction, so_far)
    }

    fn close_for(
        &mut self,
        cause: impl Fn() -> Option<Cause>,
        transaction: Transaction,
        so_far: Result<(), Fault>,
    ) -> Result<(), Fault> {
        let settled = so_far.and_then(|()| match self.pause().is_some() {
            // The change would be lost when the hook's command is run again.
            true if cause().is_none() && self.state.mark() > transaction.mark => {
                Err(Diagnostic::new("the match cannot be changed while a hook waits for a choice")
                    .help("answer it first".to_owned()))
            }
            true => Ok(()),
            false => turns::settle(self),
        });
        let is_reopening = self.recording.script.is_some() && cause().is_none();
        let result = rerun::conclude(self, settled, || Some((cause()?, transaction.mark))).and_then(|()| {
            if self.has_secrets() {
                tracking::after_command(self)?;
            }
            if is_reopening { Ok(()) } else { memory::feed(self) }
        });
        match result {
            Ok(()) => resolve::bury_dead(self),
            Err(_) => {
                self.state.roll_back(transaction.mark);
                self.state.unpublished.iter_mut().for_each(|writes| writes.truncate(transaction.unpublished));
                self.events.truncate(self.work.first_event);
            }
        }
        self.work.close();
        self.mode = transaction.outer;
        result
    }

    /// Runs `attempt`, then takes back all that it did. Attempts nest, and cost what they change.
    pub fn try_out<T>(&mut self, attempt: impl FnOnce(&mut Self) -> T) -> T {
        let (mark, events, history) = (self.state.mark(), self.events.len(), self.history.len());
        let (work, mode, counts) = (self.work.suspend(), self.mode, (self.state.writes, self.state.effort));
        let unpublished = self.state.unpublished.take();
        self.mode = mode.for_trial();
        self.state.labour += 20;
        self.scripts.renew_budget();
        let result = attempt(self);
        self.state.roll_back(mark);
        self.events.truncate(events);
        self.history.truncate(history);
        self.work.resume(work);
        (self.state.writes, self.state.effort) = counts;
        (self.mode, self.state.unpublished) = (mode, unpublished);
        result
    }

    #[inline]
    pub(super) fn change_turn(&mut self, change: impl FnOnce(&mut Turn)) {
        change(self.state.turn_mut());
    }
}
