//! What an agent asks about its trials: what they have changed, and how much work they were.

use smallvec::SmallVec;

use crate::engine::{Applied, Holder, Match, actors};
use crate::rules::{Order, PieceId, Seats};

impl Match {
    /// A point of the journal, for the questions below and for [`Match::at_mark`].
    pub(crate) fn journal_mark(&mut self) -> usize {
        self.state.mark()
    }

    pub(crate) fn pieces_reshaped_since(&self, mark: usize) -> SmallVec<[PieceId; 4]> {
        self.state.pieces_reshaped_since(mark)
    }

    pub(crate) fn has_rebuilt_since(&self, mark: usize) -> bool {
        self.state.has_rebuilt_since(mark)
    }

    pub(crate) fn has_marked_cells_since(&self, mark: usize) -> bool {
        self.state.has_marked_cells_since(mark)
    }

    /// Whether the turn will end once nothing is left to resolve.
    pub(crate) fn is_turn_closing(&self) -> bool {
        self.state.turn().closing.is_some()
    }

    /// About how many commands a turn like this one has: one for each piece that it moves, as its seat knows them.
    pub(crate) fn commands_in_turn(&self) -> u64 {
        let is_placed = |&id: &PieceId| self.piece(id).cell().is_some() && self.rules.game.order != Order::Seats;
        let own = self.active().filter(|&actor| actors::seat_of(self, actor) == self.deciding());
        own.map_or(0, |actor| actors::pieces_of(self, actor).into_iter().filter(is_placed).count()).max(1) as u64
    }

    /// Whether anything is scheduled that not every seat knows.
    pub(crate) fn has_secret_plans(&self) -> bool {
        self.state.agenda().iter().any(|due| due.origin.known_to != Seats::ALL)
    }

    /// The statuses that have been applied to something.
    pub(crate) fn applied(&self, holder: Holder) -> &[Applied] {
        self.state.statuses(holder)
    }

    /// Whether something has no variables, bonuses or statuses of its own.
    pub(crate) fn is_as_defined(&self, holder: Holder) -> bool {
        self.state.variables(holder).is_empty() && self.state.statuses(holder).is_empty()
    }

    /// A count that grows with scripts' steps, changes of the match and cells searched, each by about its cost.
    pub(crate) fn work_so_far(&self) -> u64 {
        let cells = self.search.as_ref().map_or(0, |search| search.cells_visited());
        3 * self.scripts.work_so_far() + self.state.labour + 2 * cells
    }
}
