//! Legends: which terrain each symbol of a map stands for.

use wildmatch::WildMatch;

use super::Compiler;
use crate::board::TerrainId;
use crate::formats::{MapFormat, MapObject, Symbol};
use crate::rules::{Content, Diagnostic, Fault, Node, Span, did_you_mean};

/// What a symbol can stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Terrain(TerrainId),
    /// There is no cell.
    Absent,
    /// What lies beneath decides.
    Scenery,
}

#[derive(Clone, PartialEq)]
struct Entry {
    /// The one format that it is for, if not for all.
    format: Option<MapFormat>,
    /// In lower case.
    key: String,
    meaning: Meaning,
}

/// Where entries fit equally well, the later one counts.
#[derive(Clone, Default, PartialEq)]
pub struct Legend(Vec<Entry>);

impl Compiler<'_> {
    /// A legend of the entries in `node`, after those of `inherited`. What the mod `game` says of a whole
    /// format is for any map that players bring, and need not match.
    pub fn legend(&self, node: &Node, inherited: &Legend, game: Option<&str>) -> Result<Legend, Fault> {
        let mut legend = inherited.clone();
        for (key, value) in node.entries()? {
            if !matches!(value.content, Content::Table(_)) {
                legend.0.extend(self.keep(self.entry(None, key, value, None)));
                continue;
            }
            let Some(&(_, format)) = MapFormat::NAMES.iter().find(|format| format.0 == key) else {
                let help = did_you_mean(key, MapFormat::NAMES.map(|format| format.0));
                return Err(value.fault(format!("there is no format of map `{key}`")).help(help));
            };
            let entries = value.entries()?.iter().map(|(key, value)| self.entry(Some(format), key, value, game));
            legend.0.extend(entries.filter_map(|entry| self.keep(entry)));
        }
        Ok(legend)
    }

    fn entry(&self, format: Option<MapFormat>, key: &str, value: &Node, game: Option<&str>) -> Result<Entry, Fault> {
        let meaning = match &value.content {
            Content::Bool(false) => Meaning::Scenery,
            Content::Text(text) if &**text == "-" => Meaning::Absent,
            Content::Text(text) if !text.is_empty() => {
                Meaning::Terrain(value.id(&self.terrains).or_else(|fault| self.terrains.find(text).or(Err(fault)))?)
            }
            _ => return Err(value.expected("a terrain, \"-\" for no cell, or false for scenery")),
        };
        let key = key.to_lowercase();
        if game != Some(value.span.owner()) {
            self.legend_keys.borrow_mut().expect(&key, format, value);
        }
        Ok(Entry { format, key, meaning })
    }

    /// Each of a symbol's keys is tried in the legend and then as a terrain. Failing that, the pattern
    /// with the most letters that fits any of them decides.
    ///
    /// # Errors
    /// If the key that decides could mean several terrains.
    pub fn meaning(&self, symbol: &Symbol, format: MapFormat, legend: &Legend) -> Result<Option<Meaning>, Fault> {
        // The other formats have alphabets of their own, which would only match ours by chance.
        let speaks_of_terrain = matches!(format, MapFormat::Text | MapFormat::Graph | MapFormat::Tiled);
        let (keys, fitting) = self.fitting(&symbol.keys, format, legend);
        for key in &keys {
            if let Some(entry) = fitting.iter().rfind(|entry| entry.key == *key) {
                return Ok(Some(entry.meaning));
            }
            if let Some(terrain) =
                speaks_of_terrain.then(|| self.terrain_called(key, &symbol.span)).transpose()?.flatten()
            {
                return Ok(Some(Meaning::Terrain(terrain)));
            }
        }
        let patterns = fitting.into_iter().filter(|entry| symbol.unlike.is_none_or(|end| !entry.key.ends_with(end)));
        Ok(patterns.max_by_key(|entry| entry.letters()).map(|entry| entry.meaning))
    }

    /// What an object makes of the cells under it. Most objects are only regions, so neither a class
    /// that is a terrain's name nor a pattern that fits everything decides.
    pub fn object_meaning(
        &self,
        object: &MapObject,
        format: MapFormat,
        legend: &Legend,
    ) -> Result<Option<Meaning>, Fault> {
        let (keys, fitting) = self.fitting(&object.keys, format, legend);
        let place = &object.properties;
        if let Some(word) = &object.terrain {
            let meaning = self.meaning(&Symbol::named(word, &place.span), format, legend)?;
            if meaning.is_some() {
                return Ok(meaning);
            }
            let shorts = self.terrains.ids().map(|id| &self.terrains.label(id).short);
            self.report(place.warning(format!("no terrain is known for `{word}`")).help(did_you_mean(word, shorts)));
        }
        let exact = keys.iter().find_map(|key| fitting.iter().rfind(|entry| entry.key == *key));
        let entry =
            exact.or_else(|| fitting.iter().filter(|entry| entry.letters() > 0).max_by_key(|entry| entry.letters()));
        let class = object.class.to_lowercase();
        if entry.is_none() && self.terrains.ids().any(|id| *self.terrains.label(id).short == *class) {
            let help = format!(
                "to make them {class}, put `{class} = \"{class}\"` in the legend; to keep them, `{class} = false`"
            );
            self.report(
                place.warning(format!("objects of the class `{class}` do not change the cells under them")).help(help),
            );
        }
        Ok(entry.map(|entry| entry.meaning))
    }

    /// Some keys in lower case, and the entries that are one of them or fit one.
    fn fitting<'l>(&self, keys: &[String], format: MapFormat, legend: &'l Legend) -> (Vec<String>, Vec<&'l Entry>) {
        let keys: Vec<_> = keys.iter().map(|key| key.to_lowercase()).collect();
        let entries = legend.0.iter().filter(|entry| entry.format.is_none_or(|own| own == format));
        let fitting: Vec<_> = entries.filter(|entry| keys.iter().any(|key| fits(&entry.key, key))).collect();
        self.legend_keys.borrow_mut().note(format, &keys, fitting.iter().map(|entry| &entry.key));
        (keys, fitting)
    }

    /// The terrain with this letter, id or name, which is in lower case and stands in a map at `place`.
    fn terrain_called(&self, word: &str, place: &Span) -> Result<Option<TerrainId>, Fault> {
        let (letter, terrains) = (word.to_uppercase().parse::<char>().ok(), &self.terrains);
        let tests: [&dyn Fn(TerrainId) -> bool; 3] = [
            &|id| letter.is_some() && terrains[id].letter == letter,
            &|id| {
                *terrains.label(id).id == *word
                    || terrains.label(id).id.split_once(':').is_some_and(|parts| parts.1 == word)
            },
            &|id| terrains.label(id).name.to_lowercase() == word,
        ];
        let passing = |test: &&dyn Fn(TerrainId) -> bool| {
            terrains.iter().map(|entry| entry.0).filter(|&id| test(id)).collect::<Vec<_>>()
        };
        let mut found = tests.iter().map(passing).find(|found| !found.is_empty()).unwrap_or_default();
        // A mod's map cannot mean the terrain of a mod that it does not know.
        let is_known = |&id: &TerrainId| self.library.may_use(place.owner(), terrains.label(id).span.owner());
        if found.iter().any(is_known) {
            found.retain(is_known);
        }
        let [one, other, ..] = found[..] else { return Ok(found.first().copied()) };
        let ([one, other], word) =
            ([one, other].map(|id| terrains.label(id)), letter.map_or(word.into(), String::from));
        let what = if letter.is_some() { "letter" } else { "name" };
        Err(Diagnostic::new(format!(
            "`{}` and `{}` both have the {what} {word}, and this map uses it",
            one.id, other.id
        ))
        .at(place)
        .related(&one.span, "one is declared here")
        .related(&other.span, "the other is declared here")
        .help(format!(
            "choose in the scenario's legend, as in `{} = \"{}\"`",
            serde_json::json!(word),
            one.id
        )))
    }
}

impl Entry {
    /// How many of the characters of its key are no wildcards.
    fn letters(&self) -> usize {
        self.key.chars().filter(|letter| !WILDCARDS.contains(letter)).count()
    }
}

const WILDCARDS: [char; 2] = ['*', '?'];

/// No wildcard stands for `^`, so that a pattern for a base says nothing of what is laid over it.
fn fits(pattern: &str, key: &str) -> bool {
    let is_like = || pattern.matches('^').count() == key.matches('^').count() && WildMatch::new(pattern).matches(key);
    pattern == key || (pattern.contains(WILDCARDS) && is_like())
}
