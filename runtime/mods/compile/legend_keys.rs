//! Which keys of legends matched something, so that the others can be reported.

use std::collections::BTreeSet;

use crate::formats::MapFormat;
use crate::rules::{Fault, Node, did_you_mean};

#[derive(Default)]
pub struct LegendKeys {
    /// Each key that ought to match, in lower case, with the one format that it is for, and its value.
    written: Vec<(String, Option<MapFormat>, Node)>,
    matched: BTreeSet<String>,
    /// The formats of the maps that were read.
    formats: Vec<MapFormat>,
    /// The keys that those maps have.
    offered: BTreeSet<String>,
}

impl LegendKeys {
    pub fn expect(&mut self, key: &str, format: Option<MapFormat>, value: &Node) {
        self.written.push((key.into(), format, value.clone()));
    }

    /// Notes the keys of one symbol or object, and those of the legend that fit them.
    pub fn note<'a>(&mut self, format: MapFormat, offered: &[String], matched: impl Iterator<Item = &'a String>) {
        self.formats.extend(Some(format).filter(|format| !self.formats.contains(format)));
        self.offered.extend(offered.iter().cloned());
        self.matched.extend(matched.cloned());
    }

    /// A key for a format of which no map was read may be there for maps that players bring.
    pub fn unmatched(&self) -> impl Iterator<Item = Fault> {
        const MOST_REPORTED: usize = 20;
        let was_tried =
            |format: &Option<_>| format.map_or(!self.formats.is_empty(), |format| self.formats.contains(&format));
        let unmatched =
            self.written.iter().filter(move |(key, format, _)| was_tried(format) && !self.matched.contains(key));
        unmatched.take(MOST_REPORTED).map(|(key, _, value)| {
            value
                .warning(format!("the legend's key `{key}` matches nothing on any map"))
                .help(did_you_mean(key, &self.offered))
        })
    }
}
