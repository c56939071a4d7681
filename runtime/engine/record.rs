//! Things that describe themselves as named fields, once, for both Lua and JSON.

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
