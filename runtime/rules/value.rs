//! The data that variables, frames, arguments and definitions can hold.

use std::sync::Arc;

use super::{PieceId, Seat};
use crate::board::Cell;

/// The largest whole number that Lua holds exactly. Rule quantities stay within it either way.
pub const MAX_INTEGER: i64 = (1 << 53) - 1;

/// The greatest [`Value::size`] of all the data of a match together.
pub const MOST_DATA: usize = 1_500_000;

/// Immutable data with no fractions, functions or cycles, so that it saves and compares exactly.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    /// Nothing.
    #[default]
    Nil,
    /// A whole number.
    Int(i64),
    /// Text.
    Text(Arc<str>),
    /// True or false.
    Bool(bool),
    /// A piece. It reads as nil once the piece is gone.
    Piece(PieceId),
    /// A cell.
    Cell(Cell),
    /// An array.
    List(Arc<[Value]>),
    /// A table, sorted by key.
    Map(Arc<[(Value, Value)]>),
}

impl Value {
    /// A table of these entries.
    pub fn map(entries: impl IntoIterator<Item = (Value, Value)>) -> Self {
        let mut entries: Vec<_> = entries.into_iter().filter(|entry| entry.1 != Self::Nil).collect();
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        // Lua has one kind of table, so one whose keys are 1, 2, 3… is an array however it was made.
        if entries.iter().zip(1..).all(|(entry, index)| entry.0 == Self::Int(index)) {
            entries.into_iter().map(|entry| entry.1).collect()
        } else {
            Self::Map(entries.into())
        }
    }

    /// The value under a text key; nil if there is none, or this is no table.
    pub fn get(&self, key: &str) -> &Value {
        self.entries().iter().find(|entry| entry.0.as_text() == Some(key)).map_or(&Self::Nil, |entry| &entry.1)
    }

    /// The entries of a table, or none.
    pub fn entries(&self) -> &[(Value, Value)] {
        if let Self::Map(entries) = self { entries } else { &[] }
    }

    /// The items of an array.
    pub fn as_list(&self) -> Option<&[Value]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    /// The whole number, if this is one.
    #[inline]
    pub fn as_int(&self) -> Option<i64> {
        if let Self::Int(number) = *self { Some(number) } else { None }
    }

    /// The text, if this is text.
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The piece, if this is one.
    pub fn as_piece(&self) -> Option<PieceId> {
        if let Self::Piece(piece) = *self { Some(piece) } else { None }
    }

    /// How many values it counts as in the limits of a match: about its room in memory as JSON, where a number
    /// has 1. Counting stops just past [`MOST_DATA`].
    #[inline]
    pub(crate) fn size(&self) -> usize {
        match self {
            Self::Nil => 0,
            Self::Int(_) | Self::Bool(_) => 1,
            Self::Text(text) => 1 + text.len() / 64,
            Self::Piece(_) | Self::Cell(_) => 4,
            Self::List(_) | Self::Map(_) => self.size_of_table(MOST_DATA + 1),
        }
    }

    fn size_of_table(&self, most: usize) -> usize {
        let entries = self.entries().iter().flat_map(|entry| [&entry.0, &entry.1]);
        let mut size = if let Self::Map(entries) = self { 4 + entries.len() } else { 1 };
        for part in self.as_list().unwrap_or_default().iter().chain(entries) {
            if size >= most {
                break;
            }
            size += if part.is_table() { part.size_of_table(most - size) } else { part.size() };
        }
        size.min(most)
    }

    #[inline]
    pub(crate) fn is_table(&self) -> bool {
        matches!(self, Self::List(_) | Self::Map(_))
    }

    /// Whether a piece occurs anywhere in the value.
    pub(crate) fn holds_pieces(&self) -> bool {
        match self {
            Self::Piece(_) => true,
            Self::List(items) => items.iter().any(Self::holds_pieces),
            Self::Map(entries) => entries.iter().any(|(key, value)| key.holds_pieces() || value.holds_pieces()),
            _ => false,
        }
    }

    /// Visits each piece that occurs in the value, in order.
    pub(crate) fn for_each_piece(&self, visit: &mut dyn FnMut(PieceId)) {
        match self {
            Self::Piece(piece) => visit(*piece),
            Self::List(items) => items.iter().for_each(|item| item.for_each_piece(visit)),
            Self::Map(entries) => {
                entries.iter().flat_map(|entry| [&entry.0, &entry.1]).for_each(|item| item.for_each_piece(visit))
            }
            _ => {}
        }
    }

    /// The value without the pieces that are `gone`: lists close up, and entries with one are dropped.
    #[must_use]
    pub(crate) fn without_pieces(&self, gone: &dyn Fn(PieceId) -> bool) -> Self {
        self.with_pieces(&|piece| Some(piece).filter(|&piece| !gone(piece)))
    }

    /// The value with each piece replaced by another, or left out.
    #[must_use]
    pub(crate) fn with_pieces(&self, replace: &dyn Fn(PieceId) -> Option<PieceId>) -> Self {
        match self {
            Self::Piece(piece) => replace(*piece).into(),
            Self::List(items) if self.holds_pieces() => {
                items.iter().map(|item| item.with_pieces(replace)).filter(|item| *item != Self::Nil).collect()
            }
            Self::Map(entries) if self.holds_pieces() => {
                let entries = entries.iter().map(|(key, value)| (key.with_pieces(replace), value.with_pieces(replace)));
                Self::map(entries.filter(|entry| entry.0 != Self::Nil))
            }
            other => other.clone(),
        }
    }

    /// What the value is, for messages: "a number".
    pub fn sort(&self) -> &'static str {
        match self {
            Self::Nil => "nil",
            Self::Int(_) => "a number",
            Self::Text(_) => "text",
            Self::Bool(_) => "true or false",
            Self::Piece(_) => "a piece",
            Self::Cell(_) => "a cell",
            Self::List(_) | Self::Map(_) => "a table",
        }
    }
}

macro_rules! conversions {
    ($($from:ty => |$it:ident| $value:expr,)*) => {$(
        impl From<$from> for Value {
            #[inline]
            fn from($it: $from) -> Self {
                $value
            }
        }
    )*};
}

conversions! {
    i64 => |number| Self::Int(number),
    u32 => |number| Self::Int(number.into()),
    bool => |flag| Self::Bool(flag),
    &str => |text| Self::Text(text.into()),
    String => |text| Self::Text(text.into()),
    Arc<str> => |text| Self::Text(text),
    PieceId => |piece| Self::Piece(piece),
    Cell => |cell| Self::Cell(cell),
    Seat => |seat| Self::Int(seat.0.into()),
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(option: Option<T>) -> Self {
        option.map_or(Self::Nil, Into::into)
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}
