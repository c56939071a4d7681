//! Verbs: the abilities of pieces, the commands of seats and the answers to choices.

use super::{FieldId, HookId, PileId, Value};
use crate::board::{Area, Offset};

/// Something that a player can order.
#[derive(Clone, Debug)]
pub struct Verb {
    /// Whether a piece does it, not a seat.
    pub by_piece: bool,
    /// Whether it is offered only as the answer to a choice.
    pub(crate) asked: bool,
    /// What it must be told.
    pub(crate) arguments: Vec<Argument>,
    /// Whether it takes no argument, and is handed its user as the target.
    pub(crate) on_self: bool,
    /// The cells that it covers, laid out towards its first argument.
    pub(crate) area: Option<Area>,
    /// Rounds from one use to the next.
    pub cooldown: u32,
    /// What it uses up.
    pub(crate) cost: Cost,
    /// Whether it is offered only when nothing else is.
    pub(crate) last_resort: bool,
    /// Whether other teams are not told that it was used.
    pub(crate) secret: bool,
    /// Says whether it can be used now.
    pub(crate) usable: Option<HookId>,
    /// Whether a unit can use it while another piece carries it.
    pub(crate) while_carried: bool,
    /// Whether players are told its range. An `allow` can make that misleading.
    pub(crate) shows_range: bool,
    /// Does it.
    pub(crate) apply: Apply,
}

/// What carries a verb out.
#[derive(Clone, Copy, Debug)]
pub enum Apply {
    /// A function of its mod.
    Hook(HookId),
    /// The runtime, which puts a carrier's passenger on a cell.
    Unload,
}

/// What using a verb uses up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cost {
    /// Nothing.
    Free,
    /// One of the piece's actions.
    Action,
    /// The whole turn of the piece or seat.
    Turn,
}

impl Cost {
    /// Each cost with the word that mods use for it.
    pub const NAMES: [(&'static str, Self); 3] = [("free", Self::Free), ("action", Self::Action), ("turn", Self::Turn)];
}

/// One argument of a verb.
#[derive(Clone, Debug)]
pub struct Argument {
    /// What it is.
    pub sort: ArgumentType,
    /// Where its candidates come from.
    pub choices: Choices,
    /// How near and how far from the user it may be.
    pub range: Option<(Bound, Bound)>,
    /// Whether the user needs line of sight to it.
    pub needs_sight: bool,
    /// Has the last word on each candidate.
    pub allow: Option<HookId>,
    /// Says why a value is not among the candidates.
    pub why_not: Option<HookId>,
    /// Those of a fixed list that have more than a value, also if they are refused.
    pub described: Vec<super::Alternative>,
}

/// What an argument is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArgumentType {
    /// A piece of another team.
    Enemy,
    /// A piece of the user's team.
    Ally,
    /// Any piece.
    Piece,
    /// Any cell.
    Cell,
    /// A cell with no solid piece on it.
    Empty,
    /// A whole number.
    Number,
    /// Text with no spaces.
    Word,
}

impl ArgumentType {
    /// Each sort with the word that mods use for it.
    pub const NAMES: [(&'static str, Self); 7] = [
        ("enemy", Self::Enemy),
        ("ally", Self::Ally),
        ("piece", Self::Piece),
        ("cell", Self::Cell),
        ("empty", Self::Empty),
        ("number", Self::Number),
        ("word", Self::Word),
    ];

    /// The word that mods use for it.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// Whether such an argument is a piece.
    pub fn is_piece(self) -> bool {
        matches!(self, Self::Enemy | Self::Ally | Self::Piece)
    }

    /// Whether such an argument is a cell.
    pub fn is_cell(self) -> bool {
        matches!(self, Self::Cell | Self::Empty)
    }

    /// Whether a value has the right type, and a text form that parses back.
    #[inline]
    pub fn fits(self, value: &Value) -> bool {
        match value {
            Value::Piece(_) => self.is_piece(),
            Value::Cell(_) => self.is_cell(),
            Value::Int(_) => self == Self::Number,
            Value::Text(word) => self == Self::Word && !word.is_empty() && !word.contains(char::is_whitespace),
            _ => false,
        }
    }
}

/// Where the candidates for an argument come from.
#[derive(Clone, Debug)]
pub enum Choices {
    /// Every cell, or every piece on one.
    Board,
    /// A fixed list.
    Fixed(Vec<Value>),
    /// The cells of the user's solid pieces, in the order of the pieces.
    Own,
    /// Cells at offsets from the argument before, or else from the user. No offset comes twice.
    Steps(Vec<Step>),
    /// The numbers of the columns that have an empty cell.
    Columns,
    /// The same of rows.
    Rows,
    /// The pieces of a pile, top first: the user's own, if each seat has one.
    Pile(PileId),
    /// The units that the user carries.
    Passengers,
    /// The cells onto which the argument before, a passenger, could step from the user.
    Landings,
    /// A function of the user and the arguments before.
    Hook(HookId),
}

/// One cell of a pattern, as pawns and knights move.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// The offset for odd seats. Even seats face the other way, so its row is negated for them.
    pub offset: Offset,
    /// Whether the cell may be empty.
    pub onto_empty: bool,
    /// Whether an enemy may stand on it.
    pub onto_enemy: bool,
}

/// One end of a range, or the limit of a climb or a drop.
#[derive(Clone, Copy, Debug)]
pub enum Bound {
    /// This many cells.
    Fixed(u32),
    /// As many as this stat of the user.
    Stat(FieldId),
}
