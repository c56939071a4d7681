//! Putting messages, and the mods' own strings, into one language. Every interface does it here.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, LazyLock};

use fluent_bundle::{FluentArgs, FluentValue};
use serde::Deserialize;
use serde_json::Value as Json;

use super::translation::{Translation, capitalised};
use crate::files::{MediaFolder, media_name};
use crate::mods::Mod;
use crate::rules::{Catalog, Detail, Id, Message, PieceId, Ruleset, Source};

/// The runtime's own files. The first has every message.
pub(super) const OWN_FILES: [(&str, [&str; 2]); 2] = [
    ("en", [include_str!("../locale/en/match.ftl"), include_str!("../locale/en/page.ftl")]),
    ("zh-CN", [include_str!("../locale/zh-CN/match.ftl"), include_str!("../locale/zh-CN/page.ftl")]),
];

static OWN: [LazyLock<Translation>; 2] = [LazyLock::new(|| own_translation(0)), LazyLock::new(|| own_translation(1))];

/// How many words of a string make its `text-` key.
const KEY_WORDS: usize = 8;

fn own_translation(index: usize) -> Translation {
    let (language, files) = OWN_FILES[index];
    Translation::parse(language, &Source::new(language, None, files.concat()))
        .expect("a test parses the runtime's own files")
}

/// Strings of the mods, each with its translation. Those that have none are left out.
pub type Phrases = BTreeMap<String, String>;

/// One language, with the translations that some mods bring. What it lacks stays in English.
#[derive(Default)]
pub struct Wording {
    /// Empty for plain English.
    language: String,
    /// The last loaded first, each with its mod's id.
    mods: Vec<(String, Translation)>,
    /// For the strings that messages name as their `.source`: which mod's message that is.
    sources: BTreeMap<Vec<String>, (usize, String)>,
    /// The ids of the kinds of piece, by their names.
    kinds: BTreeMap<Arc<str>, Arc<str>>,
    /// Whether it is for a player who points at things, and so has no use for their ids.
    hides_ids: bool,
    /// What stands for each `mod:name` where ids are hidden.
    definitions: BTreeMap<Arc<str>, Detail>,
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&Wording::default().say(self))
    }
}

impl Wording {
    /// The field of an event's JSON that holds its [`Message`]. A declared event can have any field
    /// that is a word.
    pub const MESSAGE_KEY: &str = "@message";

    /// The first of some `preferred` languages that the runtime or a mod has, or else English. A
    /// file that does not parse is left out; `check` reports it.
    pub fn new<'a>(preferred: &[String], mods: impl DoubleEndedIterator<Item = &'a Mod> + Clone) -> Self {
        let known = Self::languages(mods.clone());
        let fitting = preferred.iter().find_map(|wanted| Self::closest(&known, wanted));
        let language = fitting.map_or(OWN_FILES[0].0, String::as_str).to_owned();
        let translation = |each: &Mod| {
            let path = each.files.files().map(|file| file.0).find(|path| language_of(path) == Some(&language))?;
            Some((each.manifest.id.clone(), Translation::parse(&language, &each.source(path)?.ok()?).ok()?))
        };
        let mods: Vec<_> = mods.rev().filter_map(translation).collect();
        Self { language, mods, ..Self::default() }.with_sources()
    }

    fn with_sources(self) -> Self {
        let of_mods = self.mods.iter().enumerate().rev();
        let named = of_mods.flat_map(|(index, entry)| entry.1.sources().into_iter().map(move |each| (index, each)));
        let sources = named.map(|(index, (text, key))| (self.generalise(&text).0, (index, key))).collect();
        Self { sources, ..self }
    }

    /// Lets it find the titles of these rules' pieces in the mods' strings.
    #[must_use]
    pub fn for_rules(self, rules: &Ruleset) -> Self {
        let labels = rules.kinds.ids().map(|kind| rules.kinds.label(kind));
        Self { kinds: labels.map(|label| (label.name.clone(), label.id.clone())).collect(), ..self }.with_sources()
    }

    /// Calls pieces and these rules' definitions by their names alone, in messages and in the mods' strings.
    #[must_use]
    pub fn without_ids(self, rules: &Ruleset) -> Self {
        fn named<I: Id, T>(sort: &'static str, all: &Catalog<I, T>) -> Vec<(Arc<str>, Detail)> {
            all.ids().map(|id| (all.label(id).id.clone(), Detail::named(sort, all, id))).collect()
        }
        let definitions = [
            named("ability", &rules.verbs),
            named("edge", &rules.edges),
            named("status", &rules.statuses),
            named("terrain", &rules.terrains),
            named("kind", &rules.kinds),
        ];
        Self { hides_ids: true, definitions: definitions.into_iter().flatten().collect(), ..self }
    }

    /// The languages that can be chosen with some mods: the runtime's own, then the others.
    pub fn languages<'a>(mods: impl Iterator<Item = &'a Mod>) -> Vec<String> {
        let mut languages: Vec<String> = OWN_FILES.iter().map(|own| own.0.into()).collect();
        for language in mods.flat_map(|each| each.files.files()).filter_map(|file| language_of(file.0)) {
            if languages.iter().all(|known| known != language)
                && language.parse::<unic_langid::LanguageIdentifier>().is_ok()
            {
                languages.push(language.into());
            }
        }
        languages
    }

    /// The known language with that tag, or else another form of the same language.
    pub fn closest<'a>(known: &'a [String], wanted: &str) -> Option<&'a String> {
        let primary = |language: &str| language.split('-').next().unwrap_or_default().to_lowercase();
        let exact = known.iter().find(|known| known.eq_ignore_ascii_case(wanted));
        exact.or_else(|| known.iter().find(|known| primary(known) == primary(wanted)))
    }

    pub fn language(&self) -> &str {
        if self.language.is_empty() { OWN_FILES[0].0 } else { &self.language }
    }

    /// The sentence of an event of the history.
    pub fn event(&self, event: &Json) -> String {
        match Message::deserialize(&event[Self::MESSAGE_KEY]) {
            Ok(message) => self.say(&message),
            // Saves of format 1 have the English alone.
            Err(_) => self.phrase(event["text"].as_str().unwrap_or_default()),
        }
    }

    /// A mod can reword one case of a runtime's message, by translating its English like a string of its own.
    pub fn say(&self, message: &Message) -> String {
        let may_be_reworded = !self.mods.is_empty() && !message.code.contains(':');
        let reworded = may_be_reworded.then(|| self.translate(&message.to_string())).flatten();
        reworded.unwrap_or_else(|| self.say_by_code(message))
    }

    fn say_by_code(&self, message: &Message) -> String {
        // A few messages quote commands or ids, and have a second form that does not.
        let has_forms = self.hides_ids && message.code.starts_with("refusal-");
        let plain = has_forms.then(|| self.say_as(message, &format!("plain-{}", message.code))).flatten();
        plain.or_else(|| self.say_as(message, &message.code)).unwrap_or_else(|| message.code.to_string())
    }

    /// The same as lines of a log, in which a walk is one line. So the line of a step has the cost of all so far.
    pub fn log_lines<'a>(&'a self, events: &'a [&Json]) -> impl Iterator<Item = String> {
        let mut walked = (&Json::Null, 0);
        events.iter().map(move |&event| {
            let message = Message::deserialize(&event[Self::MESSAGE_KEY]).ok();
            let Some(mut step) = message.filter(|message| message.code == "happened-step") else {
                walked = (&Json::Null, 0);
                return self.event(event);
            };
            let mut key = "happened-step.walk";
            if let Some(Detail::Number(cost)) = step.args.get_mut("cost") {
                *cost = cost.saturating_add(if *walked.0 == event["piece"] { walked.1 } else { 0 });
                (walked, key) = ((&event["piece"], *cost), "happened-step.paid");
            }
            self.say_as(&step, key).unwrap_or_else(|| self.event(event))
        })
    }

    fn say_as(&self, message: &Message, key: &str) -> Option<String> {
        let value = |detail: &Detail| match detail {
            Detail::Number(number) => FluentValue::from(*number),
            other => self.detail(other).into(),
        };
        let arguments: FluentArgs = message.args.iter().map(|(name, detail)| (&**name, value(detail))).collect();
        if !key.contains(':') {
            let text = self.runtime_message(key, Some(&arguments))?;
            let pieces =
                message.args.values().filter(|detail| self.hides_ids && matches!(detail, Detail::Piece { .. }));
            return Some(pieces.fold(text, |text, piece| close_up(&text, &self.detail(piece))));
        }
        Some(
            self.defined("event", key, "", Some(&arguments))
                .unwrap_or_else(|| self.phrase(&fill_template(message, self.hides_ids))),
        )
    }

    /// One of the runtime's messages. A mod can bring those of a language that the runtime lacks.
    pub(super) fn runtime_message(&self, key: &str, arguments: Option<&FluentArgs>) -> Option<String> {
        let mods = self.mods.iter().map(|entry| &entry.1);
        self.own().into_iter().chain(mods).chain([&*OWN[0]]).find_map(|each| each.format(key, arguments))
    }

    pub fn detail(&self, detail: &Detail) -> String {
        match detail {
            Detail::Number(number) => number.to_string(),
            Detail::Literal(text) => text.clone(),
            Detail::Piece { piece, kind, name } => self.title(self.name("kind", kind, name), piece),
            Detail::Named { sort, id, name } => self.name(sort, id, name),
            Detail::Text { text } => self.phrase(text),
            Detail::List { items, between } => {
                let items: Vec<_> = items.iter().map(|item| self.detail(item)).collect();
                items.join(&self.runtime_message(between, None).unwrap_or_default())
            }
            Detail::Message(message) => self.say_by_code(message),
        }
    }

    fn title(&self, name: String, id: &str) -> String {
        if self.hides_ids { name } else { format!("{name} {id}") }
    }

    /// What to call a definition. The sort `mod` is a mod, or its game.
    pub fn name(&self, sort: &str, id: &str, name: &str) -> String {
        self.defined(sort, id, "", None).unwrap_or_else(|| self.phrase(name))
    }

    pub fn description(&self, sort: &str, id: &str, description: &str) -> String {
        self.defined(sort, id, ".description", None).unwrap_or_else(|| self.phrase(description))
    }

    pub fn field(&self, name: &str) -> String {
        self.find(&format!("field-{name}"), None).unwrap_or_else(|| capitalised(&name.replace('_', " ")))
    }

    /// What to call whoever plays a seat, by the name that `--seats` takes.
    pub fn player(&self, id: &str, rules: &Ruleset) -> String {
        let scripted = || rules.ais.find(id).ok().map(|ai| self.detail(&Detail::named("ai", &rules.ais, ai)));
        self.runtime_message(&format!("player-{id}"), None).or_else(scripted).unwrap_or_else(|| capitalised(id))
    }

    /// Any string of a mod.
    pub fn phrase(&self, text: &str) -> String {
        self.reword(text).unwrap_or_else(|| text.into())
    }

    /// Adds the translation of a string to `phrases`, if it has one.
    pub fn collect(&self, text: &str, phrases: &mut Phrases) {
        if !phrases.contains_key(text) {
            phrases.extend(self.reword(text).map(|translation| (text.into(), translation)));
        }
    }

    /// The same for each string in a value.
    pub fn collect_all(&self, value: &Json, phrases: &mut Phrases) {
        match value {
            Json::String(text) => self.collect(text, phrases),
            Json::Array(items) => items.iter().for_each(|item| self.collect_all(item, phrases)),
            Json::Object(fields) => fields.values().for_each(|item| self.collect_all(item, phrases)),
            _ => {}
        }
    }

    /// A mod's string as the player is to read it, if that is not as it was written.
    fn reword(&self, text: &str) -> Option<String> {
        match self.definitions.get(text) {
            Some(Detail::Named { sort, id, name }) if **name != *text => Some(self.name(sort, id, name)),
            _ => self.translate(text).or_else(|| self.hides_ids.then(|| self.shorten_titles(text))?),
        }
    }

    /// A string with a name for each piece's title; none if it has no title.
    fn shorten_titles(&self, text: &str) -> Option<String> {
        let (mut short, mut rest) = (String::new(), text);
        while let Some(letter) = rest.chars().next() {
            let (length, part) = self.title_at(rest).unwrap_or_else(|| (letter.len_utf8(), letter.into()));
            short += &part;
            rest = &rest[length..];
        }
        (short != text).then_some(short)
    }

    fn translate(&self, text: &str) -> Option<String> {
        if self.mods.is_empty() && self.language() == OWN_FILES[0].0 {
            return None;
        }
        let (words, arguments) = self.generalise(text);
        let by_source =
            self.sources.get(&words).and_then(|(index, key)| self.mods[*index].1.format(key, Some(&arguments)));
        let by_key = || self.find(&format!("text-{}", words[..words.len().min(KEY_WORDS)].join("-")), Some(&arguments));
        by_source.or_else(by_key).or_else(|| {
            // A word of a command can be several, as `red+blue` is.
            let parts = text.contains('+').then(|| text.split('+').map(|part| self.translate(part)))?;
            Some(parts.collect::<Option<Vec<_>>>()?.join(&self.runtime_message("between-items", None)?))
        })
    }

    /// A string's words in lower case, with `p` for each piece's title and `n` for each number, and
    /// those as the variables `p1`, `n1` and so on.
    fn generalise(&self, text: &str) -> (Vec<String>, FluentArgs<'static>) {
        let (mut general, mut arguments, mut rest) = (String::new(), FluentArgs::new(), text);
        let (mut pieces, mut numbers) = (0, 0);
        while let Some(letter) = rest.chars().next() {
            let digits = rest.len() - rest.trim_start_matches(|letter: char| letter.is_ascii_digit()).len();
            let length = if let Some((length, title)) = self.title_at(rest) {
                pieces += 1;
                arguments.set(format!("p{pieces}"), title);
                general += " p ";
                length
            } else if digits > 0 {
                numbers += 1;
                arguments.set(format!("n{numbers}"), FluentValue::try_number(&rest[..digits]).into_owned());
                general += " n ";
                digits
            } else {
                general.extend(letter.to_lowercase());
                letter.len_utf8()
            };
            rest = &rest[length..];
        }
        let words = general.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
        (words.map(Into::into).collect(), arguments)
    }

    /// The length and the translation of the piece's title that a string starts with.
    fn title_at(&self, text: &str) -> Option<(usize, String)> {
        const LONGEST_NAME: usize = 6;
        text.match_indices(' ').take(LONGEST_NAME).find_map(|(at, _)| {
            let (name, kind) = self.kinds.get_key_value(&text[..at])?;
            let id = text[at + 1..].split(|letter: char| !letter.is_ascii_alphanumeric()).next()?;
            PieceId::parse(id)?;
            let name = self.defined("kind", kind, "", None).unwrap_or_else(|| name.to_string());
            Some((at + 1 + id.len(), self.title(name, id)))
        })
    }

    /// A message that a mod has for a definition of its own.
    fn defined(&self, sort: &str, id: &str, suffix: &str, arguments: Option<&FluentArgs>) -> Option<String> {
        let (owner, name) = id.split_once(':').unwrap_or((id, ""));
        let translation = &self.mods.iter().find(|entry| entry.0 == owner)?.1;
        translation
            .format(&if sort == "mod" { format!("mod{suffix}") } else { format!("{sort}-{name}{suffix}") }, arguments)
    }

    /// A message of any mod, or else of the runtime.
    fn find(&self, key: &str, arguments: Option<&FluentArgs>) -> Option<String> {
        self.mods.iter().map(|entry| &entry.1).chain(self.own()).find_map(|each| each.format(key, arguments))
    }

    fn own(&self) -> Option<&Translation> {
        OWN_FILES.iter().position(|own| own.0 == self.language()).map(|index| &*OWN[index])
    }
}

/// The language of a mod's file, if it is a translation.
pub fn language_of(path: &str) -> Option<&str> {
    media_name(path).filter(|named| named.0 == MediaFolder::Locale).map(|named| named.1)
}

/// Chinese sets a title's id apart with spaces. A name with no id needs none between it and other characters.
fn close_up(text: &str, name: &str) -> String {
    let is_wide = |letter: char| letter >= '\u{2e80}' && letter.is_alphabetic() && !('가'..='힣').contains(&letter);
    let mut words = text.split(' ');
    let mut closed = words.next().unwrap_or_default().to_owned();
    for word in words {
        let touches_name = closed.ends_with(name) || word.starts_with(name);
        if !(touches_name && closed.ends_with(is_wide) && word.starts_with(is_wide)) {
            closed.push(' ');
        }
        closed += word;
    }
    closed
}

/// A declared event as its mod wrote it, with each `{key}` replaced. What is filled in is not searched again.
fn fill_template(event: &Message, hides_ids: bool) -> String {
    let english = Wording::default();
    // The title of a kind is found again in the text, and shortened there. A name of a piece's own would not be.
    let word = |detail: &Detail| match detail {
        Detail::Piece { kind, name, .. } if hides_ids && kind.is_empty() => name.to_string(),
        _ => english.detail(detail),
    };
    let template = event.args.get("text").map(|text| english.detail(text)).unwrap_or_default();
    let mut parts = template.split('{');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.split_once('}') {
            Some((key, rest)) => {
                text.extend(event.args.get(key).filter(|_| key != "text").map(word));
                text += rest;
            }
            None => text += &format!("{{{part}"),
        }
    }
    text
}
