//! What a command is made of.

use smallvec::SmallVec;

use crate::board::Cell;
use crate::rules::{PieceId, Value, VerbId};

/// The arguments of a command.
pub type Arguments = SmallVec<[Value; 2]>;

/// What a seat orders.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Command {
    /// What is to be done.
    pub action: Action,
    /// The piece that does it, unless the seat itself does.
    pub piece: Option<PieceId>,
    /// What the action must be told.
    pub arguments: Arguments,
}

/// The verb of a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// A piece walks to a cell.
    Move,
    /// A piece does nothing more this round.
    Wait,
    /// The turn ends.
    End,
    /// A choice is passed up.
    Decline,
    /// An option of a hook's question is chosen, or picked as one of several.
    Choose,
    /// The options that were picked are confirmed.
    Done,
    /// Something that a mod declared.
    Verb(VerbId),
}

/// Copies arguments. The general ways to fill a small vector are slow for so few.
#[inline(always)]
pub(in crate::engine) fn copy_arguments(earlier: &[Value], last: Option<Value>) -> Arguments {
    match (earlier, last) {
        ([], None) => Arguments::new(),
        ([], Some(only)) => Arguments::from_buf_and_len([only, Value::Nil], 1),
        ([only], None) => Arguments::from_buf_and_len([only.clone(), Value::Nil], 1),
        ([first], Some(second)) => [first.clone(), second].into(),
        ([first, second], None) => [first.clone(), second.clone()].into(),
        (_, last) => earlier.iter().cloned().chain(last).collect(),
    }
}

impl Command {
    /// A command with no arguments.
    pub fn bare(action: Action, piece: Option<PieceId>) -> Self {
        Self { action, piece, arguments: Arguments::new() }
    }

    /// A piece walks to a cell.
    pub fn moving(piece: PieceId, goal: Cell) -> Self {
        Self { action: Action::Move, piece: Some(piece), arguments: copy_arguments(&[], Some(goal.into())) }
    }
}
