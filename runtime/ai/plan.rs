//! A candidate as a scoring AI's terms see it, once it has been tried on a fork.

use crate::board::Cell;
use crate::engine::{Action, Command, FieldWriter, Impact, Record};
use crate::rules::{PieceId, Ruleset, Seat, Value};

pub(super) struct Plan<'a> {
    pub seat: Seat,
    pub piece: Option<PieceId>,
    /// Where the piece stood before the plan.
    pub from: Option<Cell>,
    /// The last ability or command of a mod in it.
    pub command: Option<&'a Command>,
    /// All its commands.
    pub commands: &'a [Command],
    pub ends_turn: bool,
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
        let mut answers = self.commands.iter().filter(|command| command.action == Action::Choose).peekable();
        if answers.peek().is_some() {
            out.value("answers", answers.flat_map(|answer| answer.arguments.iter().cloned()).collect::<Value>());
        }
        out.value("ends_turn", self.ends_turn.then_some(true).into());
        out.records("changes", &mut self.changes.iter().map(|impact| impact as &dyn Record));
    }
}
