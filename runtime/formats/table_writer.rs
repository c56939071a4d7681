//! Changing one cell of a table, and leaving its delimiter, quotes and other cells alone.

use std::sync::Arc;

use super::splice::{Splices, with_lines};
use super::table::{Row, Sheet, heading, places, split};
use crate::rules::{Diagnostic, Fault, Source, Value};

/// The text with a value in the row of an id and the column of a dotted key. Either is added if it is missing.
/// Nil empties the cell.
pub fn set_in_table(source: &Arc<Source>, id: &str, key: &str, value: &Value) -> Result<String, Fault> {
    let Sheet { header, rows, delimiter } = split(source)?;
    let (text, word, gap) = (&source.text, word(value)?, char::from(delimiter).to_string());
    let cells = |row: &Row| -> Vec<_> {
        let written = &text[row.bytes.clone()];
        places(written, row.bytes.start, delimiter).collect()
    };
    let column_of = |name: &str| header.cells.iter().find(|cell| heading(&cell.text) == name).map(|cell| cell.column);
    let (ids, width) = (column_of("id").unwrap_or(0), cells(&header).len());
    let column = column_of(key).unwrap_or(width);
    let row = rows.iter().find(|row| row.cells.iter().any(|cell| cell.column == ids && cell.text == id));
    if word.is_empty() && (column == width || row.is_none()) {
        return Ok(text.clone());
    }

    let mut splices = Splices::new(text);
    if column == width {
        for other in std::iter::once(&header).chain(&rows).filter(|other| cells(other).len() == width) {
            let added = if other.repeats(&header) { key } else { "" };
            if row.is_none_or(|row| row.bytes != other.bytes) {
                splices.insert(other.bytes.end, format!("{gap}{added}"));
            }
        }
    }
    let Some(row) = row else {
        let mut line = vec![""; width.max(column + 1)];
        (line[ids], line[column]) = (id, &word);
        return Ok(with_lines(&splices.finish(), &(line.join(&gap) + "\n")));
    };
    let own = cells(row);
    match own.get(column) {
        Some(place) => {
            let old = text[place.clone()].trim_start();
            let quote = if old.starts_with('"') { "\"" } else { "" };
            splices.replace(place.end - old.len()..place.end, format!("{quote}{word}{quote}"));
        }
        None => splices.insert(row.bytes.end, gap.repeat(column + 1 - own.len()) + &word),
    }
    Ok(splices.finish())
}

/// A list has spaces between its items, so that no cell needs quotes.
fn word(value: &Value) -> Result<String, Fault> {
    match value {
        Value::Nil => Ok(String::new()),
        Value::Int(number) => Ok(number.to_string()),
        Value::Text(text) if !text.contains([',', ';', '\t', '"', '\n']) => Ok(text.to_string()),
        Value::List(items) => Ok(items.iter().map(word).collect::<Result<Vec<_>, _>>()?.join(" ")),
        _ => Err(Diagnostic::new(format!("{} cannot be written in a cell of a table", value.sort()))),
    }
}
