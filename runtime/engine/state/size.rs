//! How much a match holds, so that no mod can make it fill the memory. Sizes count as [`Value::size`] does.

use super::{Change, Fact, Frame, Holder, State};
use crate::rules::{Diagnostic, Fault, FieldId, MOST_DATA, Value};

/// The most that is kept of a match's past, for undo and saves.
pub const MOST_KEPT: usize = 6_000_000;

#[derive(Default)]
pub(super) struct Sizes {
    /// Of all that changes have put into the world.
    pub data: usize,
    /// A change in the journal counts as 1. For those that hold more: their position, and the sum of that so far.
    large_changes: Vec<(usize, usize)>,
    /// The last of those sums.
    extra: usize,
}

impl Sizes {
    #[inline(always)]
    pub fn keep(&mut self, position: usize, size: usize) {
        if size > 1 {
            self.extra += size;
            self.large_changes.push((position, self.extra));
        }
    }

    /// The journal has been cut back to a mark.
    #[inline]
    pub fn truncate(&mut self, mark: usize) {
        while self.large_changes.pop_if(|change| change.0 >= mark).is_some() {
            self.extra = self.large_changes.last().map_or(0, |change| change.1);
        }
    }

    /// A stretch has been taken out of the journal.
    pub fn strike_out(&mut self, stretch: &std::ops::Range<usize>) {
        let sum_before = |mark| self.large_changes.iter().rfind(|change| change.0 < mark).map_or(0, |change| change.1);
        let gone = sum_before(stretch.end) - sum_before(stretch.start);
        let later = self.large_changes.split_off(self.large_changes.partition_point(|change| change.0 < stretch.start));
        let later = later.into_iter().filter(|change| change.0 >= stretch.end);
        self.large_changes.extend(later.map(|(position, sum)| (position - stretch.len(), sum - gone)));
        self.extra -= gone;
    }
}

impl Change {
    /// The size of the part of the world that it holds.
    #[inline(always)]
    pub(super) fn data(&self) -> usize {
        const STATUS: usize = 8;
        let of_variables = |variables: &[(FieldId, Value)]| variables.iter().map(|entry| entry.1.size()).sum::<usize>();
        match self {
            Self::Variable(_, _, Value::Nil) => 0,
            // A cell takes no room until it has a variable.
            Self::Variable(Holder::Cell(_), _, value) => 7 + value.size(),
            Self::Variable(_, _, value) | Self::Memory(_, value) => value.size(),
            Self::Statuses(_, statuses) => STATUS * statuses.len(),
            Self::Cooldowns(_, uses) => uses.len(),
            Self::Frame(Some(Frame::Choice(choice))) => choice.data.size(),
            Self::Frame(Some(Frame::Effect { data, .. })) => data.size(),
            Self::Agenda(agenda) => agenda.iter().map(|due| due.data.size()).sum(),
            Self::Outcome(Some(outcome)) => outcome.carry.size(),
            Self::Knowledge(fact) => match &**fact {
                Fact::Belief(_, Some(belief)) => belief.face.as_ref().map_or(0, |face| of_variables(&face.variables)),
                Fact::RememberedCell(_, Some(cell)) => 4 + of_variables(&cell.variables) + STATUS * cell.statuses.len(),
                _ => 0,
            },
            _ => 0,
        }
    }

    /// What it takes to keep it in the journal, once it has been applied and has `released` so much data.
    #[inline(always)]
    pub(super) fn kept(&self, released: usize) -> usize {
        match self {
            Self::Variable(_, _, value) => value.size(),
            Self::VariableEdit(.., edit) | Self::MemoryEdit(_, edit) => edit.size(),
            Self::Statuses(_, statuses) => statuses.len() / 2,
            Self::Order(_, order) => order.len() / 16,
            Self::Queue(queue) => queue.len() / 4,
            // The effects that stay share their data with the new agenda.
            Self::Agenda(agenda) => agenda.len() + released,
            _ => self.data(),
        }
    }
}

impl State {
    /// The size of the match as it is now, but for its pieces, which have a limit of their own.
    #[inline]
    pub fn data_size(&self) -> usize {
        self.sizes.data + 2 * (self.index.altered.len() + self.index.regraded.len() + self.index.rebuilt.len())
    }

    /// The size of the journal.
    #[inline]
    pub fn kept_size(&self) -> usize {
        self.journal.len() + self.sizes.extra
    }

    /// Counts something that is kept with what is being written, such as the data of an event.
    pub fn count_as_kept(&mut self, size: usize) {
        self.sizes.keep(self.journal.len(), size);
    }
}

#[cold]
pub fn too_much_data() -> Fault {
    Diagnostic::new(format!("the data of a match can have at most {MOST_DATA} values"))
        .help("store less in variables and effects; what never changes can be a table of the mod".to_owned())
}

#[cold]
pub fn too_much_kept() -> Fault {
    Diagnostic::new(format!("what a match keeps of its past can have at most {MOST_KEPT} values"))
        .help("each command keeps its events and what it changed; change less of a large table at once".to_owned())
}
