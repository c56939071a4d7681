//! JSON with comments, read so that each value remembers its place.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use crate::rules::{Diagnostic, Fault, Source, Span};

pub(super) struct Document<'a> {
    source: &'a Arc<Source>,
    /// Comments have turned into spaces, so places in the text stay as they are.
    text: String,
}

impl<'a> Document<'a> {
    pub fn new(source: &'a Arc<Source>) -> Result<Self, Fault> {
        let mut text = String::new();
        json_comments::StripComments::new(source.text.as_bytes()).read_to_string(&mut text).map_err(|_| {
            Diagnostic::new("a comment or a string is not closed, or a `/` stands alone").at(&source.span(0..0))
        })?;
        Ok(Self { source, text })
    }

    pub fn parse<'t, T: Deserialize<'t>>(&'t self) -> Result<T, Fault> {
        serde_json::from_str(&self.text).map_err(|error| {
            let message = error.to_string();
            // The library counts columns in bytes. Its lines are not ours where a comment spans several.
            let line: usize = self.text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
            let end = line + error.column();
            let place = self.source.span(end.saturating_sub(1)..end);
            Diagnostic::new(message.split(" at line ").next().unwrap_or(&message)).at(&place)
        })
    }

    /// Where a character next stands outside the comments, or else the end.
    pub fn find(&self, character: char, from: usize) -> usize {
        self.text[from..].find(character).map_or(self.text.len(), |offset| from + offset)
    }

    /// The place of a value that was parsed from this document.
    pub fn span(&self, raw: &RawValue) -> Span {
        let start = raw.get().as_ptr() as usize - self.text.as_ptr() as usize;
        self.source.span(start..start + raw.get().len())
    }
}

/// The keys of a file that is an object; none of any other.
pub(super) fn keys(source: &Arc<Source>) -> BTreeSet<String> {
    let object = Document::new(source).and_then(|document| document.parse::<BTreeMap<String, IgnoredAny>>());
    object.unwrap_or_default().into_keys().collect()
}
