//! The history of a match: segments of commands, from which any earlier state can be had again.

use serde_json::Value as Json;

use super::patching::{self, size_of_json, size_of_patch};
use crate::engine::{Match, Snapshot, size, touched};
use crate::formats::{Opening, Played, Report};
use crate::present::events_as_json;
use crate::rules::{Diagnostic, Fault};

/// A state is kept whole once the changes since the last one are as large as that was, and at least this large.
/// So no look back costs much more than copying a state, and the copies take no more room than the changes.
const LEAST_BETWEEN_CHECKPOINTS: usize = 2000;
/// Changes are worked out before they could be much larger than this, so that the history's size is known.
const MOST_UNRECORDED: usize = 50_000;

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
    /// That of the journal and of the match's data, when all was last recorded.
    recorded_at: [usize; 2],
}

impl History {
    pub fn new(earlier: Vec<Segment>, current: Segment) -> Self {
        Self { earlier, current, unrecorded: 0, recorded_state: None, standing: usize::MAX, recorded_at: [0; 2] }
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

    /// How much more it can hold, beside the journal of its match.
    pub fn room(&self, game: &Match) -> usize {
        size::MOST_KEPT.saturating_sub(game.kept_size() + self.segments().map(|segment| segment.size).sum::<usize>())
    }

    /// Adds the command that a match has just played, unless there is no room for it.
    pub fn push(&mut self, played: Played, game: &mut Match) -> Result<(), Fault> {
        self.unrecorded += 1;
        self.current.push(played);
        let [kept, data] = self.recorded_at;
        let is_due = game.kept_size().abs_diff(kept) + game.data_size().abs_diff(data) > MOST_UNRECORDED;
        let recorded = if is_due { self.record(game) } else { Ok(()) };
        let fits = recorded.and_then(|()| if self.room(game) > 0 { Ok(()) } else { Err(size::too_much_kept()) });
        fits.inspect_err(|_| self.pop())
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
        self.recorded_at = [game.kept_size(), game.data_size()];
        if self.unrecorded == 0 {
            return Ok(());
        }
        let (count, segment) = (self.unrecorded, &mut self.current);
        let first = segment.commands.len() - count;
        // A state that this match has not made may be of an older format, so all of it is compared once.
        let mut is_own = game.undo_depth() > count;
        let mut state = self.recorded_state.take().map_or_else(|| segment.state_after(first), Ok)?;
        let mut commands = segment.commands[first..].iter_mut();
        game.revisit(count, |game, stretch| {
            let Some(played) = commands.next() else { return };
            let entries = std::mem::replace(&mut is_own, true).then(|| touched::entries_changed(game, stretch, &state));
            let entries = entries.flatten().unwrap_or_else(|| vec![(Vec::new(), Some(state_of(game)))]);
            played.change = patching::update(&mut state, entries);
            debug_assert!(state == state_of(game), "the journal missed a change of `{}`", played.command);
            segment.size += size_of_patch(&played.change);
        });
        (self.recorded_state, self.unrecorded) = (Some(state), 0);
        Ok(())
    }
}

/// A stretch of a match under one ruleset.
#[derive(Clone)]
pub struct Segment {
    pub opening: Opening,
    pub commands: Vec<Played>,
    /// The states after some numbers of commands, as far as they have been needed.
    checkpoints: Vec<(usize, Json)>,
    /// That of its opening and its commands.
    size: usize,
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
        let known = self.checkpoints.partition_point(|checkpoint| checkpoint.0 <= count);
        let (first, from) =
            self.checkpoints[..known].last().map_or((0, &self.opening.state), |(at, state)| (*at, state));
        let (mut state, is_past_last) = (from.clone(), known == self.checkpoints.len());
        let mut left = size_of_json(&state).max(LEAST_BETWEEN_CHECKPOINTS);
        for (index, played) in self.commands[..count].iter().enumerate().skip(first) {
            json_patch::patch_unsafe(&mut state, &played.change).map_err(damaged)?;
            left = left.saturating_sub(1 + size_of_patch(&played.change));
            // A single change that large is no dearer to apply again than the state is to copy.
            if is_past_last && left == 0 && index >= self.checkpoints.last().map_or(0, |last| last.0) + 16 {
                left = size_of_json(&state).max(LEAST_BETWEEN_CHECKPOINTS);
                self.checkpoints.push((index + 1, state.clone()));
            }
        }
        Ok(state)
    }

    pub fn snapshot_after(&mut self, count: usize) -> Result<Snapshot, Fault> {
        serde_json::from_value(self.state_after(count)?).map_err(damaged)
    }

    pub fn push(&mut self, played: Played) {
        self.size += size_of_command(&played);
        self.commands.push(played);
    }

    fn pop(&mut self) {
        self.size -= self.commands.pop().map_or(0, |played| size_of_command(&played));
        self.checkpoints.pop_if(|checkpoint| checkpoint.0 > self.commands.len());
    }
}

impl From<Opening> for Segment {
    fn from(opening: Opening) -> Self {
        let size = size_of_json(&opening.state) + opening.events.iter().map(size_of_report).sum::<usize>();
        Self { opening, commands: Vec::new(), checkpoints: Vec::new(), size }
    }
}

fn state_of(game: &Match) -> Json {
    serde_json::to_value(game.snapshot()).expect("a snapshot has only text keys")
}

/// The events of a match's last command, as each seat saw them.
pub fn reports(game: &Match) -> Result<Vec<Report>, Fault> {
    reports_within(game, size::MOST_KEPT)
}

/// The same, unless they take more than `room`.
pub(super) fn reports_within(game: &Match, mut room: usize) -> Result<Vec<Report>, Fault> {
    let mut reports = Vec::with_capacity(game.events().len());
    for (event, partial) in events_as_json(game) {
        let partial = partial.into_iter().map(|(seat, seen)| (seat.0.to_string(), seen)).collect();
        let report = Report { event, partial };
        room = room.checked_sub(size_of_report(&report)).ok_or_else(size::too_much_kept)?;
        reports.push(report);
    }
    Ok(reports)
}

fn size_of_command(played: &Played) -> usize {
    3 + size_of_patch(&played.change) + played.events.iter().map(size_of_report).sum::<usize>()
}

fn size_of_report(report: &Report) -> usize {
    // A tree takes the room of many entries with its first.
    let partial = if report.partial.is_empty() { 0 } else { 14 };
    size_of_json(&report.event) + partial + report.partial.values().map(size_of_json).sum::<usize>()
}

fn damaged(error: impl std::fmt::Display) -> Fault {
    Diagnostic::new(format!("the match's history is damaged: {error}"))
}
