//! Declarations as written, in TOML or Lua, before they are patched and checked.

use std::fmt::Display;
use std::sync::Arc;

use super::{Catalog, Diagnostic, Fault, HookId, Id, MAX_INTEGER, NearNumber, Span, Value, did_you_mean};

/// A written value that remembers where it was written.
#[derive(Clone, Debug)]
pub struct Node {
    /// What was written.
    pub content: Content,
    /// Where. A bare id in the content means one of this file's mod.
    pub span: Span,
}

/// What a [`Node`] holds.
#[derive(Clone, Debug)]
pub enum Content {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Text.
    Text(Arc<str>),
    /// A Lua function.
    Hook(HookId),
    /// An array. Lua's empty table is one, and serves as an empty table too.
    List(Vec<Node>),
    /// A table with text keys.
    Table(Vec<(String, Node)>),
}

impl Content {
    /// What text from a form with no types means: a whole number, true or false, or else itself.
    pub fn of_word(word: &str) -> Self {
        let number = word.parse::<i64>().ok().filter(|number| number.unsigned_abs() <= MAX_INTEGER as u64);
        let flag = || word.to_lowercase().parse().ok().map(Self::Bool);
        number.map(Self::Int).or_else(flag).unwrap_or_else(|| Self::Text(word.into()))
    }
}

impl Node {
    /// The entries of a table.
    ///
    /// # Errors
    /// If this is no table.
    pub fn entries(&self) -> Result<&[(String, Node)], Fault> {
        match &self.content {
            Content::Table(entries) => Ok(entries),
            Content::List(items) if items.is_empty() => Ok(&[]),
            _ => Err(self.expected("a table of keys and values")),
        }
    }

    /// The value under a key, if this is a table that has it.
    pub fn get(&self, key: &str) -> Option<&Node> {
        let Content::Table(entries) = &self.content else { return None };
        entries.iter().find(|entry| entry.0 == key).map(|entry| &entry.1)
    }

    /// The text.
    ///
    /// # Errors
    /// If this is not text.
    pub fn text(&self) -> Result<&str, Fault> {
        if let Content::Text(text) = &self.content { Ok(text) } else { Err(self.expected("text")) }
    }

    /// True or false.
    ///
    /// # Errors
    /// If this is neither.
    pub fn flag(&self) -> Result<bool, Fault> {
        if let Content::Bool(flag) = self.content { Ok(flag) } else { Err(self.expected("true or false")) }
    }

    /// The function.
    ///
    /// # Errors
    /// If this is not one.
    pub fn hook(&self) -> Result<HookId, Fault> {
        if let Content::Hook(hook) = self.content { Ok(hook) } else { Err(self.expected("a function")) }
    }

    /// The whole number.
    ///
    /// # Errors
    /// If this is not one.
    pub fn integer(&self) -> Result<i64, Fault> {
        if let Content::Int(number) = self.content { Ok(number) } else { Err(self.expected_number("a whole number")) }
    }

    /// A whole number within bounds.
    ///
    /// # Errors
    /// If this is not one.
    pub fn within<T: TryFrom<i64> + PartialOrd + Display>(&self, min: T, max: T) -> Result<T, Fault> {
        let number = T::try_from(self.integer()?).ok().filter(|number| *number >= min && *number <= max);
        number.ok_or_else(|| self.expected(&format!("a number from {min} to {max}")))
    }

    /// What one of some words stands for.
    ///
    /// # Errors
    /// If this is none of them.
    pub fn word<T: Copy>(&self, words: &[(&str, T)]) -> Result<T, Fault> {
        let text = self.text()?;
        let unknown = || {
            self.fault(format!("{text:?} is not allowed here"))
                .help(did_you_mean(text, words.iter().map(|word| word.0)))
        };
        words.iter().find(|word| word.0 == text).map(|word| word.1).ok_or_else(unknown)
    }

    /// The definition that this names. A bare name is one of the mod in whose file it stands.
    ///
    /// # Errors
    /// If there is none.
    pub fn id<I: Id, T>(&self, catalog: &Catalog<I, T>) -> Result<I, Fault> {
        catalog.resolve(self.text()?, self.span.owner()).map_err(|fault| fault.at(&self.span))
    }

    /// The items of a list. Text is a list of its words, as a spreadsheet's cell holds one, and
    /// anything else is a list of itself.
    pub fn items(&self) -> Vec<Node> {
        match &self.content {
            Content::List(items) => items.clone(),
            Content::Text(text) if text.starts_with(char::is_alphabetic) => {
                words(text).map(|word| self.with(Content::Text(word.into()))).collect()
            }
            // `1,200` is more likely one number than two.
            Content::Text(text) if self.is_from_table() && NearNumber::of(text) != Some(NearNumber::Grouped) => {
                words(text).map(|word| self.with(Content::of_word(word))).collect()
            }
            _ => vec![self.clone()],
        }
    }

    /// The one or two ends of a range: a list, `{ min, max }`, or text such as `1, 3`, `1-3` or `1 to 3`.
    pub(crate) fn ends(&self) -> Vec<Node> {
        match (&self.content, self.get("min"), self.get("max")) {
            (Content::Table(entries), min, Some(max)) if entries.len() == 1 + usize::from(min.is_some()) => {
                min.into_iter().chain([max]).cloned().collect()
            }
            (Content::Text(text), ..) if NearNumber::of(text) == Some(NearNumber::Grouped) => vec![self.clone()],
            (Content::Text(text), ..) if !text.starts_with('-') && !text.ends_with('-') => {
                let text = text.replace("..", " ").replace(['-', '–', '—', '~', '～', '[', ']', '{', '}'], " ");
                words(&text).filter(|&word| word != "to").map(|word| self.with(Content::of_word(word))).collect()
            }
            _ => self.items(),
        }
    }

    fn with(&self, content: Content) -> Self {
        Self { content, span: self.span.clone() }
    }

    /// All that is not a table, each with the keys that lead to it.
    pub(crate) fn leaves(&self) -> Vec<(Vec<&str>, &Node)> {
        let Content::Table(entries) = &self.content else { return vec![(Vec::new(), self)] };
        let mut leaves = Vec::new();
        for (key, node) in entries {
            leaves.extend(node.leaves().into_iter().map(|(path, leaf)| ([vec![key.as_str()], path].concat(), leaf)));
        }
        leaves
    }

    /// How many nodes this is, with all that it holds.
    pub fn size(&self) -> usize {
        1 + match &self.content {
            Content::List(items) => items.iter().map(Self::size).sum(),
            Content::Table(entries) => entries.iter().map(|entry| entry.1.size()).sum(),
            _ => 0,
        }
    }

    /// The node as plain data.
    ///
    /// # Errors
    /// If it holds a function.
    pub fn value(&self) -> Result<Value, Fault> {
        Ok(match &self.content {
            Content::Bool(flag) => Value::Bool(*flag),
            Content::Int(number) => Value::Int(*number),
            Content::Text(text) => Value::Text(text.clone()),
            Content::Hook(_) => return Err(self.expected("plain data")),
            Content::List(items) => items.iter().map(Self::value).collect::<Result<_, _>>()?,
            Content::Table(entries) => {
                let entries = entries.iter().map(|(key, node)| Ok((key.as_str().into(), node.value()?)));
                Value::map(entries.collect::<Result<Vec<_>, Fault>>()?)
            }
        })
    }

    /// The error for finding this node where something else belongs.
    pub fn expected(&self, wanted: &str) -> Fault {
        let found = match &self.content {
            Content::Bool(flag) => flag.to_string(),
            Content::Int(number) => number.to_string(),
            Content::Text(text) => format!("{text:?}"),
            Content::Hook(_) => "a function".into(),
            Content::List(_) => "a list".into(),
            Content::Table(_) => "a table".into(),
        };
        self.fault(format!("expected {wanted}, found {found}"))
    }

    /// As [`Node::expected`], with what to do about text that is nearly a number.
    pub(crate) fn expected_number(&self, wanted: &str) -> Fault {
        self.expected(wanted).help(self.text().ok().and_then(NearNumber::of).map(|near| near.remedy().to_owned()))
    }

    /// Whether this is a cell or a row of a table, in which nothing has a declared type.
    pub(crate) fn is_from_table(&self) -> bool {
        self.span.label().is_some()
    }

    /// A warning that points at this node.
    pub(crate) fn warning(&self, message: impl Into<String>) -> Fault {
        self.fault(message).into_warning()
    }

    /// An error that points at this node.
    pub(crate) fn fault(&self, message: impl Into<String>) -> Fault {
        Diagnostic::new(message).at(&self.span)
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| letter.is_whitespace() || ",;，；、".contains(letter)).filter(|word| !word.is_empty())
}
