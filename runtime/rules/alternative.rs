//! One option of a choice or of a command's argument, with all that a player is shown of it.

use std::sync::Arc;

use super::{Diagnostic, Fault, Value, did_you_mean};

const KEYS: [&str; 6] = ["value", "text", "art", "description", "price", "refused"];
/// In bytes.
const LONGEST_TEXT: usize = 2000;

/// A value that can be chosen, or that is shown with the reason why it cannot.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Alternative {
    /// A piece, a cell, a number, text, true or false.
    pub value: Value,
    /// What players read in place of the value.
    pub text: Option<Arc<str>>,
    /// The name of its picture.
    pub art: Option<Arc<str>>,
    /// A sentence about it.
    pub description: Option<Arc<str>>,
    /// A number, text, or a number for each of some fields.
    pub price: Value,
    /// Why it cannot be chosen, which may be empty.
    pub refused: Option<Arc<str>>,
}

impl Alternative {
    /// Reads a value, or a table that describes one. A table with no `value` stands for its `position`, counted from 1.
    ///
    /// # Errors
    /// If it is neither.
    pub fn read(written: &Value, position: usize) -> Result<Self, Fault> {
        let Value::Map(entries) = written else { return Ok(Self { value: checked(written)?, ..Self::default() }) };
        if let Some(key) = entries.iter().map(|entry| entry.0.as_text().unwrap_or("1")).find(|key| !KEYS.contains(key))
        {
            return Err(Diagnostic::new(format!("an option has no key `{key}`")).help(did_you_mean(key, KEYS)));
        }
        let text = |key| match written.get(key) {
            Value::Nil | Value::Bool(false) => Ok(None),
            Value::Bool(true) if key == "refused" => Ok(Some("".into())),
            Value::Int(number) => Ok(Some(number.to_string().into())),
            Value::Text(text) if text.len() <= LONGEST_TEXT => Ok(Some(text.replace(char::is_control, " ").into())),
            _ => Err(Diagnostic::new(format!("an option's `{key}` is text of at most {LONGEST_TEXT} bytes"))),
        };
        let price = written.get("price").clone();
        let is_amount = |(name, amount): &(Value, Value)| name.as_text().is_some() && amount.as_int().is_some();
        match &price {
            Value::Nil | Value::Int(_) | Value::Text(_) => {}
            Value::Map(amounts) if amounts.iter().all(is_amount) => {}
            _ => {
                return Err(Diagnostic::new(
                    "an option's `price` is a number, text, or a table such as `{ gold = 3 }`",
                ));
            }
        }
        let value = match written.get("value") {
            Value::Nil => Value::Int(position as i64),
            value => checked(value)?,
        };
        Ok(Self {
            value,
            text: text("text")?,
            art: text("art")?,
            description: text("description")?,
            price,
            refused: text("refused")?,
        })
    }
}

/// A value that has a text form of one line.
fn checked(value: &Value) -> Result<Value, Fault> {
    match value {
        Value::Text(text) if text.trim().is_empty() || text.len() > LONGEST_TEXT || text.contains(char::is_control) => {
            Err(Diagnostic::new(format!(
                "text that is an option is one line of at most {LONGEST_TEXT} bytes, and not blank"
            )))
        }
        Value::Nil | Value::List(_) | Value::Map(_) => {
            let help = "describe it in a table such as `{ value = \"mend\", text = \"Mend the sail\" }`".to_owned();
            Err(Diagnostic::new(format!(
                "an option is a piece, a cell, a number, text, true or false, not {}",
                value.sort()
            ))
            .help(help))
        }
        _ => Ok(value.clone()),
    }
}
