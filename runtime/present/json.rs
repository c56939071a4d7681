//! Values and records as JSON, with pieces and cells by their text forms.

use serde_json::{Map, Value as Json, json};

use crate::board::Board;
use crate::engine::{FieldWriter, Record, naming};
use crate::rules::{Ruleset, Value};

/// A record as a JSON object.
pub fn record_to_json(record: &dyn Record, rules: &Ruleset, board: &Board) -> Map<String, Json> {
    let mut fields = JsonFields { rules, board, object: Map::new() };
    record.describe(rules, &mut fields);
    fields.object
}

/// A value as clients read it: pieces and cells by their text forms.
pub fn to_json(value: &Value, board: &Board) -> Json {
    match value {
        Value::Nil => Json::Null,
        Value::Int(number) => json!(number),
        Value::Bool(flag) => json!(flag),
        Value::Text(_) | Value::Piece(_) | Value::Cell(_) => json!(naming::word(value, board)),
        Value::List(items) => items.iter().map(|item| to_json(item, board)).collect(),
        Value::Map(entries) => {
            entries.iter().map(|(key, value)| (naming::word(key, board), to_json(value, board))).collect()
        }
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
