//! Maps: from the symbols in a file to the terrain of a ruleset.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Compiler;
use super::legend::{Legend, Meaning};
use crate::board::{Board, Cell, Diagonals, MAX_SIDE, TerrainId, Topology};
use crate::formats::{MapFile, MapFiles, MapFormat, Symbol, Unexplained, check_map_name, read_map, read_text_map};
use crate::mods::CustomMap;
use crate::mods::map_files::Custom;
use crate::rules::{Content, Diagnostic, Fault, KindId, Map, Node, Source, Unknown, did_you_mean};

/// What a game or a scenario says of how its maps are read.
#[derive(Clone, PartialEq)]
pub struct Reading {
    /// For a grid that names none.
    pub topology: Topology,
    pub diagonals: Diagonals,
    pub legend: Legend,
}

const MOST_CELLS: usize = (MAX_SIDE * MAX_SIDE) as usize;

impl Compiler<'_> {
    /// The path of a file, `{ width, height, terrain }` for an even board, or `{ text }`.
    pub fn map(&self, node: &Node, reading: &Reading) -> Result<Arc<Map>, Fault> {
        if self.cells_read.get() >= MOST_CELLS {
            return Err(node.fault(format!("the maps of all scenarios have at most {MOST_CELLS} cells together")));
        }
        self.one_map(node, reading).inspect(|map| self.cells_read.set(self.cells_read.get() + map.board.slots()))
    }

    fn one_map(&self, node: &Node, reading: &Reading) -> Result<Arc<Map>, Fault> {
        if let Content::Text(path) = &node.content {
            check_map_name(path).map_err(|fault| fault.at(&node.span))?;
            let (files, id) = self.library.find_map(node.span.owner(), path).map_err(|fault| fault.at(&node.span))?;
            return self.map_file(&files, &id, reading);
        }
        self.table(node, |keys| {
            if let Some(text) = keys.optional("text", Node::text) {
                let source = Source::new(format!("the map at {}", node.span), node.span.source.owner.clone(), text);
                return self.with_terrain(read_text_map(&source, reading.topology)?, reading);
            }
            let [width, height] =
                ["width", "height"].map(|key| keys.required(key, |node| node.within(1, MAX_SIDE)).unwrap_or(1));
            let terrain = keys.optional("terrain", |node| node.id(&self.terrains)).unwrap_or_default();
            Ok(Map::even(Board::grid(reading.topology, width, height, |_| true), terrain, reading.diagonals).into())
        })
    }

    pub fn custom_map(&self, map: &CustomMap, reading: &Reading) -> Result<Arc<Map>, Fault> {
        self.map_file(&Custom { library: self.library, map }, &map.name, reading)
    }

    fn map_file(&self, files: &dyn MapFiles, id: &str, reading: &Reading) -> Result<Arc<Map>, Fault> {
        let source = files.source(id).ok_or_else(|| Diagnostic::new(format!("there is no map `{id}`")))??;
        self.with_terrain(read_map(&source, id, files, reading.topology)?, reading)
    }

    fn with_terrain(&self, mut file: MapFile, reading: &Reading) -> Result<Arc<Map>, Fault> {
        // A clash leaves its symbol unexplained. That stops play only in the scenarios that have this legend.
        let mut clashes = BTreeMap::new();
        let meaning = |(index, symbol): (usize, &Symbol)| {
            self.meaning(symbol, file.format, &reading.legend)
                .unwrap_or_else(|clash| clashes.insert(index, clash).and(None))
        };
        let meanings: Vec<_> = file.symbols.iter().enumerate().map(meaning).collect();
        let kinds: Vec<_> = file.objects.iter().map(|object| self.keep(self.kind_of(object)).flatten()).collect();
        let covered = self.covered(&file, &kinds, &reading.legend)?;
        let mut terrain = vec![TerrainId::default(); file.board.slots()];
        let mut present = vec![false; terrain.len()];
        let (mut unknown, mut wanted) = (BTreeMap::<_, Vec<_>>::new(), BTreeSet::new());
        for cell in file.board.cells() {
            match covered.get(cell.index()).copied().flatten().map_or_else(|| decide(&file, &meanings, cell), Ok) {
                Ok(None) => continue,
                Ok(Some(id)) => terrain[cell.index()] = id,
                Err(symbol) => {
                    unknown.entry(&file.symbols[symbol].name).or_default().push(cell);
                    let is_wanted = |&symbol: &usize| file.symbols[symbol].otherwise != Unexplained::Absent;
                    wanted
                        .extend(stack(&file, cell).take_while(|&symbol| meanings[symbol].is_none()).filter(is_wanted));
                    wanted.insert(symbol);
                }
            }
            present[cell.index()] = true;
        }
        let unknown = (!wanted.is_empty()).then(|| {
            let cells = unknown.into_iter().map(|(name, cells)| (name.clone(), cells)).collect();
            match wanted.iter().find_map(|symbol| clashes.remove(symbol)) {
                Some(fault) => Unknown { cells, fault, blanks: None },
                None => self.unexplained(
                    file.format,
                    &wanted.iter().map(|&symbol| &file.symbols[symbol]).collect::<Vec<_>>(),
                    cells,
                ),
            }
        });
        let board = if file.board.cells().all(|cell| present[cell.index()]) {
            file.board
        } else if file.board.topology() == Topology::Graph {
            return Err(Diagnostic::new("a legend cannot take positions out of a graph").at(&file.symbols[0].span));
        } else {
            Board::grid(file.board.topology(), file.board.width(), file.board.height(), |cell| present[cell.index()])
        };

        let cut_corners = file.diagonals.map_or(reading.diagonals.cut_corners, |own| own.cut_corners);
        let even = Map::even(board, TerrainId::default(), Diagonals { cut_corners, ..reading.diagonals });
        file.art.iter_mut().for_each(|art| art.remove_objects(|object| kinds[object].is_some()));
        file.not_drawn.iter().for_each(|missing| self.hints.borrow_mut().push(missing.clone()));
        let MapFile { diagonals: measure, tags, art, not_drawn, .. } = file;
        let mut map = Map { terrain, measure, tags, art, not_drawn, unknown, ..even };
        for (cell, tags) in map.board.cells().zip(&map.tags) {
            tags.entries().iter().for_each(|tag| map.tagged.entry(tag.clone()).or_default().push(cell));
        }
        for (seat, (cell, span)) in file.starts {
            if !map.board.has(cell) {
                return Err(Diagnostic::new(format!("the start of seat {seat} is off the board")).at(&span));
            }
            map.starts.insert(seat, cell);
        }
        self.add_objects(&mut map, &file.objects, &kinds);
        let regions: Vec<_> =
            file.objects.iter().zip(&kinds).filter(|entry| entry.1.is_none()).map(|entry| entry.0).collect();
        self.add_relief(&mut map, file.format, file.relief, &regions);
        Ok(Arc::new(map))
    }

    /// For each slot, what an object decides over any tile: a terrain, or that there is no cell. It is empty if none does.
    fn covered(
        &self,
        file: &MapFile,
        kinds: &[Option<KindId>],
        legend: &Legend,
    ) -> Result<Vec<Option<Option<TerrainId>>>, Fault> {
        let mut covered = Vec::new();
        for (object, _) in file.objects.iter().zip(kinds).filter(|(object, kind)| kind.is_none() && !object.is_start())
        {
            let terrain = match self.object_meaning(object, file.format, legend)? {
                Some(Meaning::Terrain(id)) => Some(id),
                Some(Meaning::Absent) => None,
                Some(Meaning::Scenery) | None => continue,
            };
            covered.resize(file.board.slots(), None);
            object.cells.iter().for_each(|cell| covered[cell.index()] = Some(terrain));
        }
        Ok(covered)
    }

    fn unexplained(&self, format: MapFormat, symbols: &[&Symbol], cells: BTreeMap<String, Vec<Cell>>) -> Unknown {
        let (name, terrains) = (&symbols[0].name, &self.terrains);
        let shorts: Vec<_> = terrains.ids().map(|id| &*terrains.label(id).short).collect();
        let (message, help, blanks) = match format {
            MapFormat::Text => {
                let letters = terrains.iter().zip(&shorts);
                let letters =
                    letters.filter_map(|((_, terrain), short)| Some(format!("{} {short}, ", terrain.letter?)));
                let help = format!("the letters are {}and - for no cell", letters.collect::<String>());
                (format!("no terrain has the letter '{}'", name.escape_debug()), Some(help), None)
            }
            MapFormat::Graph => (format!("there is no terrain `{name}`"), did_you_mean(name, shorts), None),
            _ => {
                // Sorted by length first, tiles come in the order of their ids.
                let names: BTreeSet<_> = symbols.iter().map(|symbol| (symbol.name.len(), &symbol.name)).collect();
                let lines = names.iter().map(|(_, name)| format!("\n{} = \"\"", serde_json::json!(name))).collect();
                let others = if names.len() > 1 { format!(" and {} more", names.len() - 1) } else { String::new() };
                let choices = format!("a terrain ({}), \"-\" for no cell or false for scenery", shorts.join(", "));
                let help = format!("fill in this legend, each line with {choices}.");
                (format!("no terrain is known for `{name}`{others}"), Some(help), Some(lines))
            }
        };
        Unknown { cells, fault: Diagnostic::new(message).at(&symbols[0].span).help(help), blanks }
    }
}

/// The symbols on a cell, topmost first.
fn stack(file: &MapFile, cell: Cell) -> impl Iterator<Item = usize> {
    file.layers.iter().rev().filter_map(move |layer| layer[cell.index()].map(usize::from))
}

/// A cell's terrain, or none if there is to be no cell; or else the symbol that is not explained.
fn decide(file: &MapFile, meanings: &[Option<Meaning>], cell: Cell) -> Result<Option<TerrainId>, usize> {
    let (mut doubtful, mut scenery) = (None, None);
    for symbol in stack(file, cell) {
        match (meanings[symbol], file.symbols[symbol].otherwise) {
            (Some(Meaning::Terrain(id)), _) => return Ok(Some(id)),
            (Some(Meaning::Absent), _) => return Ok(None),
            (Some(Meaning::Scenery), _) => scenery = Some(symbol),
            (None, Unexplained::Scenery) => doubtful = doubtful.or(Some(symbol)),
            (None, Unexplained::Absent) => return doubtful.map_or(Ok(None), Err),
            (None, Unexplained::Mistake) => return Err(symbol),
        }
    }
    doubtful.or(scenery).map_or(Ok(Some(TerrainId::default())), Err)
}
