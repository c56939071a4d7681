//! A candidate as a scoring AI's terms see it, once it has been tried on a fork.

use crate::board::Cell;
use crate::engine::{Action, Command, FieldWriter, Impact, Record};
use crate::rules::{PieceId, Ruleset, Seat};

pub(super) struct Plan<'a> {
    pub seat: Seat,
    pub piece: Option<PieceId>,
    /// Where the piece stood before the plan.
    pub from: Option<Cell>,
    /// What is done after any move; none for doing nothing.
    pub command: Option<&'a Command>,
    pub changes: &'a [Impact],
}

impl Record for Plan<'_> {
    fn describe(&self, rules: &Ruleset, out: &mut dyn FieldWriter) {
        out.value("seat", self.seat.into());
        out.value("piece", self.piece.into());
        out.value("from", self.from.into());
        if let Some(Command { action: Action::Verb(verb), arguments, .. }) = self.command {
            out.text("ability", &rules.verbs.label(*verb).id);
            out.value("target", arguments.first().cloned().into());
            if arguments.len() > 1 {
                out.value("args", arguments.iter().cloned().collect());
            }
        }
        out.records("changes", &mut self.changes.iter().map(|impact| impact as &dyn Record));
    }
}
