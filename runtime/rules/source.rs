//! Text files, and places in them.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// A text file that rules came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// The path to show a user.
    pub name: String,
    /// The mod that it belongs to, if any.
    pub owner: Option<String>,
    /// Its decoded contents.
    pub text: String,
    line_starts: Vec<usize>,
    /// What its author calls some of its places, by their first byte and the one after their last.
    labels: BTreeMap<(usize, usize), String>,
}

impl Source {
    /// A file with this name, owner and text.
    pub fn new(name: impl Into<String>, owner: Option<String>, text: impl Into<String>) -> Arc<Self> {
        let text = text.into();
        let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Arc::new(Self { name: name.into(), owner, text, line_starts, labels: BTreeMap::new() })
    }

    /// The same file, with words for some of its places, such as the row and column of a table's cell.
    pub fn labelled(&self, labels: impl IntoIterator<Item = (Range<usize>, String)>) -> Arc<Self> {
        let labels = labels.into_iter().map(|(bytes, label)| ((bytes.start, bytes.end), label)).collect();
        Arc::new(Self { labels, ..self.clone() })
    }

    /// The place that covers these bytes, or as many of them as there are.
    pub fn span(self: &Arc<Self>, bytes: Range<usize>) -> Span {
        let start = self.text.floor_char_boundary(bytes.start);
        Span { source: self.clone(), bytes: start..self.text.ceil_char_boundary(bytes.end).max(start) }
    }

    /// The place that covers a line, counted from 1, without the spaces around it.
    pub fn line(self: &Arc<Self>, line: usize) -> Span {
        let start = self.line_starts[line.clamp(1, self.line_starts.len()) - 1];
        let text = self.text[start..].lines().next().unwrap_or_default().trim_end();
        self.span(start + text.len() - text.trim_start().len()..start + text.len())
    }
}

/// A place in a file.
#[derive(Clone, PartialEq, Eq)]
pub struct Span {
    /// The file.
    pub source: Arc<Source>,
    /// The bytes meant.
    pub bytes: Range<usize>,
}

impl Span {
    /// The line on which the place starts, counted from 1.
    pub fn line(&self) -> usize {
        self.source.line_starts.partition_point(|&start| start <= self.bytes.start)
    }

    /// The character of its line at which the place starts, counted from 1.
    pub fn column(&self) -> usize {
        self.source.text[self.source.line_starts[self.line() - 1]..self.bytes.start].chars().count() + 1
    }

    /// What the file's author calls this place, if not by its line.
    pub fn label(&self) -> Option<&str> {
        self.source.labels.get(&(self.bytes.start, self.bytes.end)).map(String::as_str)
    }

    /// The text that the place covers.
    pub fn text(&self) -> &str {
        &self.source.text[self.bytes.clone()]
    }

    /// The id of the mod whose file this is, which is what a bare name written here means.
    pub fn owner(&self) -> &str {
        self.source.owner.as_deref().unwrap_or_default()
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.source.name, self.line())
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
