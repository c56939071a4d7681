//! The history of a match: segments of commands, from which any earlier state can be had again.

use serde_json::Value as Json;

use crate::engine::{Match, Snapshot};
use crate::formats::{Opening, Played, Report};
use crate::present::events_as_json;
use crate::rules::{Diagnostic, Fault, Seat};

/// A state is kept whole at every so many commands, so that no look back costs more than that.
const CHECKPOINT_EVERY: usize = 128;

/// Every segment of a match.
pub struct History {
    /// Those before the current one, oldest first.
    pub earlier: Vec<Segment>,
    pub current: Segment,
    /// How many of the latest commands have changes that are not worked out yet. Most are never
    /// needed, and the match's own journal can produce them when they are.
    unrecorded: usize,
    /// The state before those commands, if it is at hand.
    recorded_state: Option<Json>,
    /// The fewest openings and commands that it has had since [`History::take_standing`].
    standing: usize,
}

impl History {
    pub fn new(earlier: Vec<Segment>, current: Segment) -> Self {
        Self { earlier, current, unrecorded: 0, recorded_state: None, standing: usize::MAX }
    }

    pub fn segments(&self) -> impl DoubleEndedIterator<Item = &Segment> {
        self.earlier.iter().chain([&self.current])
    }

    pub fn commands(&self) -> impl DoubleEndedIterator<Item = &Played> {
        self.segments().flat_map(|segment| &segment.commands)
    }

    /// How many openings and commands it has.
    pub fn record_count(&self) -> usize {
        self.segments().map(|segment| 1 + segment.commands.len()).sum()
    }

    /// How many of the openings and commands that it had at the last call are sure to be there still.
    pub fn take_standing(&mut self) -> usize {
        std::mem::replace(&mut self.standing, usize::MAX)
    }

    pub fn push(&mut self, played: Played) {
        self.unrecorded += 1;
        self.current.commands.push(played);
    }

    /// Drops the last command of the current segment.
    pub fn pop(&mut self) {
        self.current.pop();
        self.recorded_state.take_if(|_| self.unrecorded == 0);
        self.unrecorded = self.unrecorded.saturating_sub(1);
        self.standing = self.standing.min(self.record_count());
    }

    /// The segment that the last `count` commands begin in, by its position, and how many of its own stay.
    pub fn before_last(&self, mut count: usize) -> (usize, usize) {
        let lengths: Vec<_> = self.segments().map(|segment| segment.commands.len()).collect();
        for (index, &length) in lengths.iter().enumerate().rev() {
            match length.checked_sub(count) {
                Some(kept) => return (index, kept),
                None => count -= length,
            }
        }
        (0, 0)
    }

    pub fn segment_mut(&mut self, index: usize) -> &mut Segment {
        self.earlier.get_mut(index).unwrap_or(&mut self.current)
    }

    /// Drops all after the first `kept` commands of a segment. All must have been recorded.
    pub fn truncate(&mut self, index: usize, kept: usize) {
        if let Some(segment) = self.earlier.drain(index..).next() {
            self.current = segment;
        }
        (kept..self.current.commands.len()).for_each(|_| self.pop());
        (self.recorded_state, self.standing) = (None, self.standing.min(self.record_count()));
    }

    /// Goes on in a new segment. All must have been recorded. One in which nothing happened is
    /// replaced, unless it is the match's start.
    pub fn open(&mut self, segment: Segment) {
        let closed = std::mem::replace(&mut self.current, segment);
        if !closed.commands.is_empty() || !closed.opening.events.is_empty() || self.earlier.is_empty() {
            self.earlier.push(closed);
        }
        (self.recorded_state, self.standing) = (None, self.standing.min(self.record_count() - 1));
    }

    /// Works out the changes of the commands that lack them, from the match that played them.
    pub fn record(&mut self, game: &mut Match) -> Result<(), Fault> {
        let first = self.current.commands.len() - self.unrecorded;
        let mut before = self.recorded_state.take().map_or_else(|| self.current.state_after(first), Ok)?;
        let mut commands = self.current.commands[first..].iter_mut();
        game.revisit(std::mem::take(&mut self.unrecorded), |game| {
            let after = state_of(game);
            commands.next().into_iter().for_each(|played| played.change = json_patch::diff(&before, &after));
            before = after;
        });
        self.recorded_state = Some(before);
        Ok(())
    }
}

/// A stretch of a match under one ruleset.
#[derive(Clone)]
pub struct Segment {
    pub opening: Opening,
    pub commands: Vec<Played>,
    /// The state after each full stretch of commands, as far as it has been needed.
    checkpoints: Vec<Json>,
}

impl Segment {
    /// Those of its opening, and then those of each command.
    pub fn events(&self) -> impl DoubleEndedIterator<Item = &Report> {
        self.opening.events.iter().chain(self.commands.iter().flat_map(|played| &played.events))
    }
    /// A segment that starts from a match as it is now.
    pub fn open(game: &Match, events: Vec<Report>) -> Self {
        Self::from(Opening {
            rules: game.rules().hash.clone(),
            mods: game.rules().mods.clone(),
            state: state_of(game),
            events,
        })
    }

    /// The state after the first `count` commands, whose changes must have been recorded.
    pub fn state_after(&mut self, count: usize) -> Result<Json, Fault> {
        let known = self.checkpoints.len().min(count / CHECKPOINT_EVERY);
        let mut state = self.checkpoints[..known].last().unwrap_or(&self.opening.state).clone();
        for index in known * CHECKPOINT_EVERY..count {
            json_patch::patch_unsafe(&mut state, &self.commands[index].change).map_err(damaged)?;
            if index + 1 == (self.checkpoints.len() + 1) * CHECKPOINT_EVERY {
                self.checkpoints.push(state.clone());
            }
        }
        Ok(state)
    }

    pub fn snapshot_after(&mut self, count: usize) -> Result<Snapshot, Fault> {
        serde_json::from_value(self.state_after(count)?).map_err(damaged)
    }

    fn pop(&mut self) {
        self.commands.pop();
        self.checkpoints.truncate(self.commands.len() / CHECKPOINT_EVERY);
    }
}

impl From<Opening> for Segment {
    fn from(opening: Opening) -> Self {
        Self { opening, commands: Vec::new(), checkpoints: Vec::new() }
    }
}

fn state_of(game: &Match) -> Json {
    serde_json::to_value(game.snapshot()).expect("a snapshot has only text keys")
}

/// The events of a match's last command, as each seat saw them.
pub fn reports(game: &Match) -> Vec<Report> {
    let report = |(event, partial): (_, Vec<(Seat, _)>)| Report {
        event,
        partial: partial.into_iter().map(|(seat, seen)| (seat.0.to_string(), seen)).collect(),
    };
    events_as_json(game).map(report).collect()
}

fn damaged(error: impl std::fmt::Display) -> Fault {
    Diagnostic::new(format!("the match's history is damaged: {error}"))
}
