//! Saving a painted map as a mod's ordinary files: a text map or a JSON board, and a section of `scenarios.toml`.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::json;

use super::edit::{Edit, slug};
use super::map_reading::{MapSheet, MapSource, Subject, read_map_sheet, set_up};
use super::own_mod::{OwnMod, Seen};
use super::sketch::{Sketch, SketchEdge, SketchPiece, pair};
use super::target::{Target, data_path};
use crate::board::{TerrainId, Topology};
use crate::files::extension;
use crate::formats::{
    ListedTable, MapFormat, TextMap, read_text_map, set_list_in_toml, write_graph_map, write_text_map,
};
use crate::mods::{Loaded, Pack};
use crate::rules::{Catalog, Diagnostic, Fault, Id, Placement, Ruleset, Source, Value, message};
use crate::session::Refusal;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MapEdit {
    /// The id of the scenario that was painted on.
    scenario: String,
    sketch: Sketch,
    /// The name of a new scenario that is `like` it. With none, the scenario itself changes.
    copy: Option<String>,
    seen: Seen,
}

/// Writes a map and its pieces, and returns them as they then are.
///
/// # Errors
/// If they have no file to go to, a file has changed, or the scenario would not load or could not be set up.
pub fn write_map(pack: &Pack, wanted: MapEdit) -> Result<MapSheet, Refusal> {
    let loaded = pack.load()?;
    let (rules, subject) = (&*loaded.rules, Subject::find(pack, &loaded, &wanted.scenario)?);
    if let Some(file) = subject.file.as_ref().filter(|file| file.format == MapFormat::Tiled) {
        return Err(message!("refusal-tiled", file = &*file.source.name).into());
    }
    let sketch = wanted.sketch.tidied(rules, &rules.map(subject.id).board)?;
    let saving = Saving { pack, loaded: &loaded, old: Sketch::of(rules, subject.id), subject, sketch };
    let (edit, scenario) = match &wanted.copy {
        Some(name) => saving.as_copy(name, &wanted.seen)?,
        None => (saving.in_place(&wanted.seen)?, wanted.scenario),
    };

    let edited = edit.applied_to(pack);
    let loaded = edited.load()?;
    let id = loaded.rules.scenarios.find(&scenario)?;
    let result = Sketch::of(&loaded.rules, id);
    let placed = |sketch: &Sketch| {
        sketch.pieces.iter().map(|piece| SketchPiece { was: None, ..piece.clone() }).collect::<Vec<_>>()
    };
    if !result.has_map_of(&saving.sketch) || placed(&result) != placed(&saving.sketch) {
        let help = "another mod may patch this scenario: save it under a new name".to_owned();
        return Err(Diagnostic::new("the scenario would not load as it was painted").help(help).into());
    }
    set_up(&loaded, id)?;
    edit.write()?;
    read_map_sheet(&edited, &loaded, &scenario)
}

struct Saving<'a> {
    pack: &'a Pack,
    loaded: &'a Loaded,
    subject: Subject<'a>,
    old: Sketch,
    sketch: Sketch,
}

/// What a scenario's `legend` must gain, for terrains that have no letter of their own.
type Legend = Vec<(char, String)>;

impl<'a> Saving<'a> {
    fn in_place(&self, seen: &'a Seen) -> Result<Edit<'a>, Refusal> {
        let rules = &self.loaded.rules;
        let own = self.subject.owner(self.pack, rules).ok_or_else(|| message!("refusal-no-own-mod"))?;
        let mut edit = Edit::new(own.clone(), seen);
        let target = |key: &str| {
            let target = self.subject.target(self.pack, self.loaded, key)?;
            let elsewhere = || Diagnostic::new(format!("`{}` patches `{key}` of this scenario", target.own.id()));
            if target.own.id() == own.id() { Ok(target) } else { Err(Refusal::from(elsewhere())) }
        };
        if !self.sketch.has_map_of(&self.old) {
            let (text, legend) = self.map_text(&own)?;
            let writable = self.writable_file().and_then(|file| file.own.as_ref());
            match writable.filter(|file| file.0.id() == own.id()) {
                Some((_, path)) => edit.set_text(path, &text)?,
                None => {
                    let name = rules.scenarios.label(self.subject.id).id.rsplit(':').next().unwrap_or_default();
                    self.add_map(&mut edit, &target("map")?, name, &text)?;
                }
            }
            legend.iter().try_for_each(|entry| add_letter(&mut edit, &target("legend")?, entry))?;
        }
        if self.sketch.pieces != self.old.pieces {
            let target = target("pieces")?;
            let written = self.subject.definition.as_ref().and_then(|definition| definition.last_writing("pieces"));
            let is_here = |node: &&crate::rules::Node| data_path(own.found, &node.span).as_ref() == Some(&target.path);
            let listed = written.filter(is_here).map(|list| list.items().len());
            self.set_pieces(&mut edit, &target, listed == Some(self.old.pieces.len()))?;
        }
        Ok(edit)
    }

    /// Also returns the id of the new scenario.
    fn as_copy(&self, name: &str, seen: &'a Seen) -> Result<(Edit<'a>, String), Refusal> {
        let (rules, short) = (&self.loaded.rules, slug(name));
        let own = self.subject.copier(self.pack, rules).ok_or_else(|| message!("refusal-no-own-mod"))?;
        let id = format!("{}:{short}", own.id());
        if short.is_empty() {
            return Err(message!("refusal-needs-name").into());
        }
        if self.loaded.origins.definitions().any(|each| each.sort == "scenario" && each.id == id) {
            return Err(message!("refusal-scenario-exists", name = short).into());
        }
        let mut paths = own.found.files.files().map(|file| file.0);
        let path = paths.find(|path| path.eq_ignore_ascii_case("scenarios.toml")).unwrap_or("scenarios.toml");
        let target = Target { own: own.clone(), path: path.into(), section: Some(short.clone()) };

        let mut edit = Edit::new(own.clone(), seen);
        let source = &*rules.scenarios.label(self.subject.id).id;
        // The scenario that a game implies gives way to the first that is declared, and its matches go on in that.
        let (key, origin) = match self.subject.definition {
            Some(_) => ("like", source.into()),
            None => ("formerly", [source].into_iter().collect()),
        };
        let description = &*rules.scenarios.label(self.subject.id).description;
        let described = (!description.is_empty()).then(|| ("description", description.into()));
        for (key, value) in [(key, origin), ("name", name.trim().into())].into_iter().chain(described) {
            edit.set(&target.path, Some(&short), key, &value)?;
        }
        let (text, legend) = self.map_text(&own)?;
        self.add_map(&mut edit, &target, &short, &text)?;
        legend.iter().try_for_each(|entry| add_letter(&mut edit, &target, entry))?;
        if !self.sketch.pieces.is_empty() || !self.old.pieces.is_empty() {
            self.set_pieces(&mut edit, &target, false)?;
        }
        Ok((edit, id))
    }

    /// The map's file, if it has a format that can be written.
    fn writable_file(&self) -> Option<&MapSource<'a>> {
        self.subject.file.as_ref().filter(|file| matches!(file.format, MapFormat::Text | MapFormat::Graph))
    }

    fn topology(&self) -> Topology {
        self.loaded.rules.map(self.subject.id).board.topology()
    }

    /// Makes a new file, under a name that the mod does not have, and gives it to the scenario.
    fn add_map(&self, edit: &mut Edit, target: &Target, name: &str, text: &str) -> Result<(), Refusal> {
        let extension = if self.topology() == Topology::Graph { "json" } else { "txt" };
        let path = edit.free_stem(&format!("maps/{name}"), &[extension]) + "." + extension;
        edit.set_text(&path, text)?;
        edit.set(&target.path, target.section.as_deref(), "map", &path.as_str().into())
    }

    fn map_text(&self, own: &OwnMod) -> Result<(String, Legend), Fault> {
        let (rules, sketch, source) = (&self.loaded.rules, &self.sketch, self.writable_file().map(|file| &file.source));
        let edge_kind =
            |edge: &SketchEdge| rules.edges.find(&edge.kind).map(|id| rules.edges.label(id).short.to_string());
        if let Some(source) = source.filter(|_| self.topology() == Topology::Graph) {
            let mut links: BTreeMap<_, _> = sketch.links.iter().map(|ends| (ends.clone(), ends.to_vec())).collect();
            for edge in &sketch.edges {
                let words = [edge.from.clone(), edge.to.clone(), edge_kind(edge)?];
                let link = words.into_iter().chain(edge.one_way.then(|| "one_way".into())).collect();
                links.insert(pair(edge.from.clone(), edge.to.clone()), link);
            }
            let text = write_graph_map(source, &self.changed_tags(), &links.into_values().collect::<Vec<_>>())?;
            return Ok((text, Legend::new()));
        }

        let mut notes = Vec::new();
        for edge in &sketch.edges {
            let between = if edge.one_way { " > " } else { " " };
            notes.push((format!("edge {}", edge_kind(edge)?), format!("{}{between}{}", edge.from, edge.to)));
        }
        for (keyword, seats) in [("owner", &sketch.owners), ("start", &sketch.starts)] {
            let mut own: Vec<_> =
                seats.iter().map(|(cell, seat)| (format!("{keyword} {seat}"), cell.clone())).collect();
            own.sort();
            notes.append(&mut own);
        }
        for (name, cells) in &sketch.regions {
            notes.extend(cells.iter().map(|cell| (format!("region {name}"), cell.clone())));
        }
        let (letters, legend) = self.letters(own)?;
        let map = TextMap {
            topology: self.topology(),
            width: sketch.width as usize,
            letters,
            elevations: sketch.elevation.clone(),
            notes,
        };
        Ok((write_text_map(&map, source)?, legend))
    }

    /// A cell that has not changed keeps its letter. Another gets one that the file has for its terrain, or the
    /// terrain's own, or else a new one.
    fn letters(&self, own: &OwnMod) -> Result<(Vec<char>, Legend), Fault> {
        let (terrains, mut legend) = (&self.loaded.rules.terrains, Legend::new());
        let file = self.writable_file().map(|file| read_text_map(&file.source, self.topology())).transpose()?;
        let written = |slot: usize| {
            let file = file.as_ref()?;
            file.symbols[usize::from((*file.layers[0].get(slot)?)?)].name.chars().next()
        };
        let used = self.old.terrain.iter().enumerate().filter_map(|(slot, &terrain)| Some((terrain?, written(slot)?)));
        let mut known: BTreeMap<u16, char> = used.collect();
        let declared: Vec<_> = terrains.iter().filter_map(|(_, terrain)| terrain.letter).collect();
        let in_file: Vec<_> = (0..self.old.terrain.len())
            .filter_map(written)
            .collect::<std::collections::BTreeSet<_>>()
            .into_iter()
            .collect();

        let mut letters = Vec::new();
        for (slot, &terrain) in self.sketch.terrain.iter().enumerate() {
            let is_same = self.sketch.width == self.old.width && self.old.terrain.get(slot) == Some(&terrain);
            let kept = written(slot).filter(|_| is_same);
            let Some(index) = terrain.filter(|_| kept.is_none()) else {
                letters.push(kept.unwrap_or('-'));
                continue;
            };
            if !known.contains_key(&index) {
                let id = TerrainId(index);
                let is_free = |letter: &char| !in_file.contains(letter) && known.values().all(|other| other != letter);
                let is_alone = |letter: &char| declared.iter().filter(|&other| other == letter).count() == 1;
                let letter = match terrains[id].letter.filter(is_free).filter(is_alone) {
                    Some(letter) => letter,
                    None => {
                        let initial = terrains.label(id).name.chars().take(1).map(|first| first.to_ascii_uppercase());
                        let mut spare = initial.filter(char::is_ascii_alphabetic).chain('A'..='Z').chain('0'..='9');
                        let letter = spare.find(|letter| is_free(letter) && !declared.contains(letter));
                        let letter =
                            letter.ok_or_else(|| Diagnostic::new("a text map has no more letters for terrain"))?;
                        legend.push((letter, written_id(terrains, id, own)));
                        letter
                    }
                };
                known.insert(index, letter);
            }
            letters.push(known[&index]);
        }
        Ok((letters, legend))
    }

    /// What differs on the positions of a graph.
    fn changed_tags(&self) -> Vec<(usize, &'static str, serde_json::Value)> {
        let (rules, board) = (&self.loaded.rules, &self.loaded.rules.map(self.subject.id).board);
        let mut changes = Vec::new();
        for cell in board.cells() {
            let (slot, name) = (cell.index(), board.name(cell));
            let tags = |sketch: &Sketch| {
                [
                    (
                        "terrain",
                        json!(sketch.terrain[slot].map(|index| &*rules.terrains.label(TerrainId(index)).short)),
                    ),
                    ("elevation", json!(Some(sketch.elevation[slot]).filter(|&elevation| elevation != 0))),
                    ("owner", json!(sketch.owners.get(&name))),
                    (
                        "region",
                        json!(sketch.regions.iter().find(|region| region.1.contains(&name)).map(|region| region.0)),
                    ),
                ]
            };
            let differing = tags(&self.sketch).into_iter().zip(tags(&self.old)).filter(|(new, old)| new != old);
            changes.extend(differing.map(|((key, value), _)| (slot, key, value)));
        }
        changes
    }

    /// `is_listed` if the file has the scenario's pieces as they were, so that those which stay keep their lines.
    fn set_pieces(&self, edit: &mut Edit, target: &Target, is_listed: bool) -> Result<(), Refusal> {
        if extension(&target.path) != "toml" {
            let help = "save the scenario under a new name, or move it to scenarios.toml".to_owned();
            return Err(Diagnostic::new(format!("{} is a table, which cannot hold pieces", target.label()))
                .help(help)
                .into());
        }
        let rules = &self.loaded.rules;
        let table = |piece: &SketchPiece| {
            let kept = piece.was.filter(|&index| is_listed && index < self.old.pieces.len());
            let all = |piece: &SketchPiece| {
                Ok::<_, Fault>([
                    ("seat", piece.seat.map(i64::from).into()),
                    ("kind", written_id(&rules.kinds, rules.kinds.find(&piece.kind)?, &target.own).into()),
                    ("at", piece.at.as_str().into()),
                    ("facing", piece.facing.as_deref().into()),
                ])
            };
            let before: Option<[(_, Value); 4]> = kept.map(|index| all(&self.old.pieces[index])).transpose()?;
            let mut keys = all(piece)?.to_vec();
            keys.retain(|key| before.as_ref().is_none_or(|before| !before.contains(key)));
            let placement = piece.was.and_then(|index| rules.scenarios[self.subject.id].pieces.get(index));
            keys.extend(
                placement.filter(|_| kept.is_none()).into_iter().flat_map(|old| extras(rules, old, &target.own)),
            );
            Ok::<_, Fault>(ListedTable { kept, keys })
        };
        let tables = self.sketch.pieces.iter().map(table).collect::<Result<Vec<_>, _>>()?;
        let source = edit.source(&target.path)?.unwrap_or_else(|| Source::new(&*target.path, None, ""));
        let path: Vec<_> = target.section.as_deref().into_iter().chain(["pieces"]).collect();
        edit.set_text(&target.path, &set_list_in_toml(&source, &path, &tables)?)
    }
}

fn add_letter(edit: &mut Edit, target: &Target, (letter, terrain): &(char, String)) -> Result<(), Refusal> {
    edit.set(&target.path, target.section.as_deref(), &format!("legend.{letter}"), &terrain.as_str().into())
}

/// The keys of a piece that the page does not paint.
fn extras(rules: &Ruleset, placement: &Placement, own: &OwnMod) -> [(&'static str, Value); 2] {
    let values = placement.values.iter().map(|(field, value)| ((&*rules.fields[*field].name).into(), value.clone()));
    let statuses = placement.statuses.iter().map(|&status| written_id(&rules.statuses, status, own));
    [
        ("set", if placement.values.is_empty() { Value::Nil } else { Value::map(values) }),
        ("statuses", if placement.statuses.is_empty() { Value::Nil } else { statuses.collect() }),
    ]
}

/// An id as a mod writes it: bare if it is its own.
fn written_id<I: Id, T>(catalog: &Catalog<I, T>, id: I, own: &OwnMod) -> String {
    let full = &*catalog.label(id).id;
    full.split_once(':').filter(|parts| parts.0 == own.id()).map_or(full, |parts| parts.1).into()
}
