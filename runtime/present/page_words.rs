//! The page's own messages, worded ahead of time, so that it needs no Fluent of its own.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use fluent_bundle::FluentArgs;
use serde::Serialize;

use super::translation::Translation;
use super::wording::{OWN_FILES, Wording};
use crate::rules::Source;

/// Stands on both sides of a variable's name. No file has it.
const MARK: char = '\u{1}';
/// Plural rules go by a number's last two digits, and by whether it has more.
const COUNTS: u32 = 200;

static ENGLISH: LazyLock<Translation> = LazyLock::new(|| {
    let (language, [_, page]) = OWN_FILES[0];
    Translation::parse(language, &Source::new(language, None, page)).expect("a test parses the runtime's own files")
});

/// All of the page's messages in one language.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PageWords {
    language: String,
    /// Those that can be chosen.
    languages: Vec<String>,
    messages: BTreeMap<String, PageMessage>,
}

/// A message with gaps. Only the variable `count` can choose between its forms.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PageMessage {
    /// In each, text and the names of variables alternate.
    forms: Vec<Vec<String>>,
    /// The form for each count below 200, if there are several. A larger count takes that of 100 plus its last two digits.
    by_count: Vec<usize>,
}

impl PageWords {
    pub fn new(wording: &Wording, languages: Vec<String>) -> Self {
        let names = OWN_FILES[0].1[1]
            .split('$')
            .skip(1)
            .filter_map(|rest| rest.split(|letter: char| !letter.is_alphanumeric()).next());
        let names: BTreeSet<_> = names.collect();
        let mut gaps: FluentArgs = names.into_iter().map(|name| (name, format!("{MARK}{name}{MARK}"))).collect();
        let mut messages = BTreeMap::new();
        for key in ENGLISH.keys() {
            gaps.set("count", format!("{MARK}count{MARK}"));
            let is_counted =
                ENGLISH.format(key, Some(&gaps)).is_some_and(|text| text.contains(&format!("{MARK}count")));
            let (mut forms, mut by_count) = (Vec::new(), Vec::new());
            for count in 0..if is_counted { COUNTS } else { 1 } {
                gaps.set("count", count);
                let mut text = wording.runtime_message(key, Some(&gaps)).unwrap_or_default();
                if is_counted {
                    text = text.replacen(&count.to_string(), &format!("{MARK}count{MARK}"), 1);
                }
                let form: Vec<_> = text.split(MARK).map(str::to_owned).collect();
                by_count.push(forms.iter().position(|known| *known == form).unwrap_or(forms.len()));
                forms.extend((!forms.contains(&form)).then_some(form));
            }
            by_count.truncate(if forms.len() > 1 { usize::MAX } else { 0 });
            messages.insert(key.clone(), PageMessage { forms, by_count });
        }
        Self { language: wording.language().into(), languages, messages }
    }
}
