//! Things that describe themselves as named fields, once, for both Lua and JSON.

use serde_json::{Map, Value as Json, json};

use crate::board::Board;
use crate::rules::{Ruleset, Value};

/// Something that scripts and clients see as a table.
pub trait Record {
    /// Writes each field.
    fn describe(&self, rules: &Ruleset, fields: &mut dyn FieldWriter);
}

/// Receives the fields of a [`Record`].
pub trait FieldWriter {
    /// A field that holds data. Nil leaves it out.
    fn value(&mut self, key: &str, value: Value);
    /// A field that holds text.
    fn text(&mut self, key: &str, text: &str);
    /// A field that holds an array of records.
    fn records(&mut self, key: &str, records: &mut dyn ExactSizeIterator<Item = &dyn Record>);
}

/// A record as a JSON object.
pub(super) fn record_to_json(record: &dyn Record, rules: &Ruleset, board: &Board) -> Map<String, Json> {
    let mut fields = JsonFields { rules, board, object: Map::new() };
    record.describe(rules, &mut fields);
    fields.object
}

/// A value as clients read it: pieces and cells by their text forms.
pub(super) fn to_json(value: &Value, board: &Board) -> Json {
    match value {
        Value::Nil => Json::Null,
        Value::Int(number) => json!(number),
        Value::Bool(flag) => json!(flag),
        Value::Text(_) | Value::Piece(_) | Value::Cell(_) => json!(to_text(value, board)),
        Value::List(items) => items.iter().map(|item| to_json(item, board)).collect(),
        Value::Map(entries) => {
            entries.iter().map(|(key, value)| (to_text(key, board), to_json(value, board))).collect()
        }
    }
}

/// A value as a word of a command or a sentence.
pub(super) fn to_text(value: &Value, board: &Board) -> String {
    match value {
        Value::Text(text) => text.to_string(),
        Value::Piece(piece) => piece.to_string(),
        Value::Cell(cell) => board.name(*cell),
        _ => to_json(value, board).to_string(),
    }
}

struct JsonFields<'a> {
    rules: &'a Ruleset,
    board: &'a Board,
    object: Map<String, Json>,
}

impl FieldWriter for JsonFields<'_> {
    fn value(&mut self, key: &str, value: Value) {
        if value != Value::Nil {
            self.object.insert(key.into(), to_json(&value, self.board));
        }
    }

    fn text(&mut self, key: &str, text: &str) {
        self.object.insert(key.into(), text.into());
    }

    fn records(&mut self, key: &str, records: &mut dyn ExactSizeIterator<Item = &dyn Record>) {
        self.object.insert(key.into(), records.map(|record| record_to_json(record, self.rules, self.board)).collect());
    }
}
