//! A script's values as a modder reads them, with pieces and cells by their names.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::engine::{FieldWriter, Holder, Match, Record};
use crate::rules::{PieceId, Ruleset, Value};
use crate::script::{Halt, Item};

/// In characters.
const LONGEST_SUMMARY: usize = 120;
/// How deep a [`Variable`] goes, and how many entries it has at all depths together.
const DEEPEST: usize = 3;
const MOST_ENTRIES: usize = 64;

/// A local, an argument or an entry of a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Variable {
    /// Its name, or its key. That of an argument is its position, and an answer has none.
    pub name: String,
    /// Its value in one line, such as `12`, `"fire"`, `Archer a1`, `cell 3,4` or `{ amount = 5 }`.
    pub text: String,
    /// The id of the piece that it is.
    pub piece: Option<String>,
    /// The cell that it is.
    pub cell: Option<String>,
    /// What a table holds: its array first, and then the rest by name. A large or deep one is cut short.
    pub entries: Vec<Variable>,
}

/// What it takes to put values into words.
#[derive(Clone, Copy)]
pub struct Showing<'a> {
    /// None while mods load.
    pub game: Option<&'a Match>,
    /// Where the tables of scripts are read.
    pub halt: Option<&'a Halt<'a>>,
    /// The pieces that the reader may not tell apart.
    pub unseen: &'a BTreeSet<PieceId>,
}

impl<'a> Showing<'a> {
    /// For a reader who may see everything.
    pub fn all(game: Option<&'a Match>, halt: Option<&'a Halt<'a>>) -> Self {
        const NONE: &BTreeSet<PieceId> = &BTreeSet::new();
        Self { game, halt, unseen: NONE }
    }

    /// A value with all that it holds.
    pub fn variable(self, name: String, item: &Item) -> Variable {
        self.tree(name, item, DEEPEST, &mut { MOST_ENTRIES })
    }

    fn tree(self, name: String, item: &Item, depth: usize, room: &mut usize) -> Variable {
        let mut entries = if depth > 0 { self.entries(item).unwrap_or_default() } else { Vec::new() };
        entries.truncate(*room);
        *room -= entries.len();
        let (piece, cell) = match (item, self.game) {
            (Item::Data(Value::Piece(id)), _) if !self.unseen.contains(id) => (Some(id.to_string()), None),
            (Item::Data(Value::Cell(cell)), Some(game)) => (None, Some(game.board().name(*cell))),
            _ => (None, None),
        };
        let entries = entries.into_iter().map(|(name, item)| self.tree(name, &item, depth - 1, room)).collect();
        Variable { name, text: self.summary(item), piece, cell, entries }
    }

    /// A value in one line.
    pub fn summary(self, item: &Item) -> String {
        let Some(entries) = self.entries(item) else { return cut_short(&self.word(item)) };
        let part = |(position, (name, item)): (usize, &(String, Item))| match *name == format!("[{position}]") {
            true => self.word(item),
            false => format!("{name} = {}", self.word(item)),
        };
        let parts: Vec<_> = (1..).zip(&entries).take(LONGEST_SUMMARY).map(part).collect();
        if parts.is_empty() { "{}".into() } else { cut_short(&format!("{{ {} }}", parts.join(", "))) }
    }

    /// The entries of a table, each under its key as Lua writes that; none for any other value.
    pub fn entries(self, item: &Item) -> Option<Vec<(String, Item)>> {
        let data = |value: &Value| Item::Data(value.clone());
        let pairs: Vec<_> = match item {
            Item::Table(table) => self.halt?.entries(*table).ok()?,
            Item::Data(Value::List(items)) => {
                (1..).map(|at| Item::Data(Value::Int(at))).zip(items.iter().map(data)).collect()
            }
            Item::Data(Value::Map(entries)) => entries.iter().map(|(key, value)| (data(key), data(value))).collect(),
            _ => return None,
        };
        let named = pairs.into_iter().map(|(key, item)| match &key {
            Item::Data(Value::Int(number)) => ((false, *number), format!("[{number}]"), item),
            Item::Data(Value::Text(text)) if is_name(text) => ((true, 0), text.to_string(), item),
            _ => ((true, 1), format!("[{}]", cut_short(&self.word(&key))), item),
        });
        let mut named: Vec<_> = named.collect();
        // Keys that read alike are put in order by their values, so that no address shows.
        named.sort_by(|a, b| (a.0, &a.1).cmp(&(b.0, &b.1)).then_with(|| self.word(&a.2).cmp(&self.word(&b.2))));
        Some(named.into_iter().map(|(_, name, item)| (name, item)).collect())
    }

    /// A value without what it holds.
    pub fn word(self, item: &Item) -> String {
        match item {
            Item::Data(Value::Nil) => "nil".into(),
            Item::Data(Value::Bool(flag)) => flag.to_string(),
            Item::Data(Value::Int(number)) => number.to_string(),
            Item::Data(Value::Text(text)) => format!("{text:?}"),
            Item::Data(Value::Piece(id)) if self.unseen.contains(id) => "an unseen piece".into(),
            Item::Data(Value::Piece(id)) => self.game.map_or_else(|| id.to_string(), |game| game.title(*id)),
            Item::Data(Value::Cell(cell)) => {
                self.game.map_or("a cell".into(), |game| format!("cell {}", game.board().name(*cell)))
            }
            Item::Data(Value::List(_) | Value::Map(_)) | Item::Table(_) => "{…}".into(),
            Item::Object(Holder::Seat(seat)) => seat.to_string(),
            Item::Object(_) => "the game".into(),
            Item::Other { text, .. } => text.clone(),
        }
    }
}

/// An event or a question as the table that a hook gets for it.
pub(super) fn table_of(record: &dyn Record, rules: &Ruleset) -> Value {
    struct Fields<'a>(&'a Ruleset, Vec<(Value, Value)>);
    impl FieldWriter for Fields<'_> {
        fn value(&mut self, key: &str, value: Value) {
            self.1.extend((value != Value::Nil).then(|| (key.into(), value)));
        }

        fn text(&mut self, key: &str, text: &str) {
            self.value(key, text.into());
        }

        fn records(&mut self, key: &str, records: &mut dyn ExactSizeIterator<Item = &dyn Record>) {
            self.value(key, records.map(|record| table_of(record, self.0)).collect());
        }
    }
    let mut fields = Fields(rules, Vec::new());
    record.describe(rules, &mut fields);
    Value::map(fields.1)
}

fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && text.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}

/// A line of text, with an ellipsis in place of its end if it is long.
pub(super) fn cut_short(text: &str) -> String {
    text.char_indices().nth(LONGEST_SUMMARY).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}
