//! TOML as nodes that remember their places.

use std::sync::Arc;

use toml::de::{DeTable, DeValue};

use crate::rules::{Content, Diagnostic, Fault, MAX_INTEGER, Node, Source, Span};

/// Reads a TOML file.
///
/// # Errors
/// If it is not TOML, or has a fraction or a date.
pub fn read_toml(source: &Arc<Source>) -> Result<Node, Fault> {
    let table = DeTable::parse(&source.text)
        .map_err(|error| Diagnostic::new(error.message()).at(&source.span(error.span().unwrap_or(0..0))))?;
    node(&DeValue::Table(table.into_inner()), source.span(0..0))
}

fn node(value: &DeValue, span: Span) -> Result<Node, Fault> {
    let fault = |message: &str| Diagnostic::new(message).at(&span);
    let content = match value {
        DeValue::String(text) => Content::Text(text.as_ref().into()),
        DeValue::Boolean(flag) => Content::Bool(*flag),
        DeValue::Integer(number) => {
            let number = i64::from_str_radix(number.as_str(), number.radix())
                .ok()
                .filter(|number| number.unsigned_abs() <= MAX_INTEGER as u64);
            Content::Int(number.ok_or_else(|| fault("this number is too large"))?)
        }
        DeValue::Float(_) => {
            return Err(fault("expected a whole number")
                .help("rules count in whole numbers: use a percentage, or a smaller unit".to_owned()));
        }
        DeValue::Datetime(_) => return Err(fault("rules have no dates; put it in quotes if it is text")),
        DeValue::Array(items) => Content::List(
            items.iter().map(|item| node(item.get_ref(), span.source.span(item.span()))).collect::<Result<_, _>>()?,
        ),
        DeValue::Table(table) => {
            let entry = |(key, value): (&toml::Spanned<_>, &toml::Spanned<DeValue>)| {
                // An entry is shown as `key = value`, and a table by its heading alone.
                let end = if value.get_ref().is_table() { key.span().end } else { value.span().end };
                let name: &toml::de::DeString = key.get_ref();
                Ok((name.to_string(), node(value.get_ref(), span.source.span(key.span().start..end))?))
            };
            Content::Table(table.iter().map(entry).collect::<Result<_, Fault>>()?)
        }
    };
    Ok(Node { content, span })
}
