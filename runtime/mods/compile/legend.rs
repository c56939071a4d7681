//! Legends: which terrain each mark of a map stands for.

use wildmatch::WildMatch;

use super::Compiler;
use crate::board::TerrainId;
use crate::formats::{MapFormat, Mark};
use crate::rules::{Content, Fault, Node, did_you_mean};

/// What a mark can stand for.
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
    /// A legend of the entries in `node`, after those of `inherited`.
    pub fn legend(&self, node: &Node, inherited: &Legend) -> Result<Legend, Fault> {
        let mut legend = inherited.clone();
        for (key, value) in node.entries()? {
            if !matches!(value.content, Content::Table(_)) {
                legend.0.extend(self.keep(self.entry(None, key, value)));
                continue;
            }
            let Some(&(_, format)) = MapFormat::NAMES.iter().find(|format| format.0 == key) else {
                let help = did_you_mean(key, MapFormat::NAMES.map(|format| format.0));
                return Err(value.fault(format!("there is no format of map `{key}`")).help(help));
            };
            let entries = value.entries()?.iter().map(|(key, value)| self.entry(Some(format), key, value));
            legend.0.extend(entries.filter_map(|entry| self.keep(entry)));
        }
        Ok(legend)
    }

    fn entry(&self, format: Option<MapFormat>, key: &str, value: &Node) -> Result<Entry, Fault> {
        let meaning = match &value.content {
            Content::Bool(false) => Meaning::Scenery,
            Content::Text(text) if &**text == "-" => Meaning::Absent,
            Content::Text(text) if !text.is_empty() => {
                Meaning::Terrain(value.id(&self.terrains).or_else(|fault| self.terrains.find(text).or(Err(fault)))?)
            }
            _ => return Err(value.expected("a terrain, \"-\" for no cell, or false for scenery")),
        };
        Ok(Entry { format, key: key.to_lowercase(), meaning })
    }

    /// Each of a mark's keys is tried in the legend and then as a terrain. Failing that, the pattern
    /// with the most letters that fits any of them decides.
    pub fn meaning(&self, mark: &Mark, format: MapFormat, legend: &Legend) -> Option<Meaning> {
        let entries = || legend.0.iter().filter(|entry| entry.format.is_none_or(|own| own == format));
        let keys: Vec<_> = mark.keys.iter().map(|key| key.to_lowercase()).collect();
        // The other formats have alphabets of their own, which would only match ours by chance.
        let speaks_of_terrain = matches!(format, MapFormat::Text | MapFormat::Graph | MapFormat::Tiled);
        let exact = |key: &String| {
            let listed = entries().rfind(|entry| entry.key == *key).map(|entry| entry.meaning);
            listed.or_else(|| self.terrain_called(key).filter(|_| speaks_of_terrain).map(Meaning::Terrain))
        };
        keys.iter().find_map(exact).or_else(|| {
            let patterns = entries().filter(|entry| entry.key.contains(WILDCARDS));
            let fitting = patterns.filter(|entry| keys.iter().any(|key| fits(&entry.key, key)));
            let letters = |entry: &&Entry| entry.key.chars().filter(|letter| !WILDCARDS.contains(letter)).count();
            fitting.max_by_key(letters).map(|entry| entry.meaning)
        })
    }

    /// The terrain with this letter, id or name, which is in lower case.
    fn terrain_called(&self, word: &str) -> Option<TerrainId> {
        let letter = word.to_uppercase().parse::<char>().ok();
        let by_letter = self.terrains.iter().find(|(_, terrain)| letter.is_some() && terrain.letter == letter);
        let by_name = || self.terrains.ids().find(|&id| self.terrains.label(id).name.to_lowercase() == word);
        by_letter.map(|(id, _)| id).or_else(|| self.terrains.find(word).ok()).or_else(by_name)
    }
}

const WILDCARDS: [char; 2] = ['*', '?'];

/// No wildcard stands for `^`, so that a pattern for a base says nothing of what is laid over it.
fn fits(pattern: &str, key: &str) -> bool {
    pattern.matches('^').count() == key.matches('^').count() && WildMatch::new(pattern).matches(key)
}
