//! Changing some places of a text and nothing else, which is how the writers keep a file's comments and layout.

use std::ops::Range;

pub(super) struct Splices<'a> {
    text: &'a str,
    changes: Vec<(Range<usize>, String)>,
}

impl<'a> Splices<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, changes: Vec::new() }
    }

    pub fn replace(&mut self, place: Range<usize>, text: impl Into<String>) {
        self.changes.push((place, text.into()));
    }

    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    /// Takes the spaces after the place too, and its whole line if nothing else is on that.
    pub fn remove(&mut self, place: Range<usize>) {
        let end = self.text.len() - self.text[place.end..].trim_start_matches([' ', '\t']).len();
        let before = self.text[..place.start].trim_end_matches([' ', '\t']);
        let is_alone = (before.is_empty() || before.ends_with('\n')) && !self.text[end..].starts_with(|c| c != '\n');
        self.replace(if is_alone { before.len()..self.text.len().min(end + 1) } else { place.start..end }, "");
    }

    /// Insertions at one place stay in the order in which they were made.
    pub fn finish(mut self) -> String {
        self.changes.sort_by_key(|change| (change.0.start, change.0.end));
        let (mut edited, mut done) = (String::new(), 0);
        for (place, text) in &self.changes {
            edited += &self.text[done..place.start.max(done)];
            edited += text;
            done = done.max(place.end);
        }
        edited + &self.text[done..]
    }
}

/// A text with more lines at its end.
pub(super) fn with_lines(text: &str, lines: &str) -> String {
    let gap = if text.is_empty() || text.ends_with('\n') || lines.is_empty() { "" } else { "\n" };
    format!("{text}{gap}{lines}")
}
