//! A scenario's map and pieces as plain data, which a page paints on and sends back.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::board::{Board, Cell, Topology};
use crate::rules::{Diagnostic, Fault, Id, Map, Ruleset, ScenarioId};

/// The longest side of a board that a page is given to paint.
pub(super) const LONGEST_SIDE: u32 = 256;

/// Cells go by their text forms, and definitions by their ids.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Sketch {
    /// For a graph, its cells.
    pub width: u32,
    pub height: u32,
    /// The terrains.
    pub legend: Vec<String>,
    /// Row by row, an index into `legend` for each cell that exists.
    pub terrain: Vec<Option<u16>>,
    /// One for each of those.
    pub elevation: Vec<i16>,
    pub edges: BTreeSet<SketchEdge>,
    /// The neighbours of a graph.
    pub links: BTreeSet<[String; 2]>,
    pub owners: BTreeMap<String, u8>,
    pub starts: BTreeMap<String, u8>,
    pub regions: BTreeMap<String, BTreeSet<String>>,
    pub pieces: Vec<SketchPiece>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct SketchEdge {
    pub kind: String,
    pub from: String,
    pub to: String,
    pub one_way: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct SketchPiece {
    pub kind: String,
    pub seat: Option<u8>,
    pub at: String,
    pub facing: Option<String>,
    /// Which of the scenario's pieces it was, and so has its variables and statuses from.
    pub was: Option<usize>,
}

impl Sketch {
    pub fn of(rules: &Ruleset, scenario: ScenarioId) -> Self {
        let Map { board, terrain, relief, owners, starts, tagged, .. } = &**rules.map(scenario);
        let slots = || (0..board.slots() as u32).map(Cell);
        let mut links = BTreeSet::new();
        for cell in slots().filter(|_| board.topology() == Topology::Graph) {
            board.for_each_neighbour(cell, |_, other| _ = links.insert(pair(board.name(cell), board.name(other))));
        }
        let edge = |edge: &crate::board::Edge| SketchEdge {
            kind: rules.edges.label(edge.kind).id.to_string(),
            from: board.name(edge.from),
            to: board.name(edge.to),
            one_way: edge.one_way,
        };
        let regions = tagged.iter().filter(|(tag, _)| tag.0.as_text() == Some("region")).filter_map(|(tag, cells)| {
            Some((tag.1.as_text()?.to_owned(), cells.iter().map(|&cell| board.name(cell)).collect()))
        });
        let pieces = rules.scenarios[scenario].pieces.iter().enumerate().map(|(index, placement)| SketchPiece {
            kind: rules.kinds.label(placement.kind).id.to_string(),
            seat: placement.owner.map(|seat| seat.0),
            at: board.parse(&placement.at).map_or_else(|_| placement.at.to_string(), |cell| board.name(cell)),
            facing: placement.facing.as_deref().map(Into::into),
            was: Some(index),
        });
        Self {
            width: board.width(),
            height: board.height(),
            legend: rules.terrains.ids().map(|id| rules.terrains.label(id).id.to_string()).collect(),
            terrain: slots().map(|cell| board.has(cell).then(|| terrain[cell.index()].0)).collect(),
            elevation: slots().map(|cell| relief.elevation(cell)).collect(),
            edges: relief.edges().map(edge).map(SketchEdge::ordered).collect(),
            links,
            owners: owners.iter().map(|(&cell, seat)| (board.name(cell), seat.0)).collect(),
            starts: starts.iter().map(|(&seat, &cell)| (board.name(cell), seat)).collect(),
            regions: regions.collect(),
            pieces: pieces.collect(),
        }
    }

    /// Checks what a page has sent for a board like `old`, and puts it in the form that [`Sketch::of`] gives.
    pub fn tidied(mut self, rules: &Ruleset, old: &Board) -> Result<Self, Fault> {
        let is_graph = old.topology() == Topology::Graph;
        let fits = |side| (1..=LONGEST_SIDE).contains(&side);
        if !is_graph && ![self.width, self.height].into_iter().all(fits) {
            return Err(Diagnostic::new(format!("a painted map has from 1 to {LONGEST_SIDE} rows and columns")));
        }
        let slots = if is_graph { old.slots() } else { (self.width * self.height) as usize };
        let cells = self.terrain.iter().flatten().count();
        if self.terrain.len() != slots || self.elevation.len() != slots || cells < if is_graph { slots } else { 1 } {
            return Err(Diagnostic::new("the map lacks cells that its board must have"));
        }

        // The mods may have gained or lost a terrain since the page read them.
        for (terrain, elevation) in self.terrain.iter_mut().zip(&mut self.elevation) {
            let id = terrain.map(|index| self.legend.get(usize::from(index)).map_or("", String::as_str));
            *terrain = id.map(|id| rules.terrains.find(id)).transpose()?.map(|id| id.index() as u16);
            *elevation *= i16::from(terrain.is_some());
        }
        self.legend = rules.terrains.ids().map(|id| rules.terrains.label(id).id.to_string()).collect();
        self.edges = self.edges.into_iter().map(SketchEdge::ordered).collect();
        let crossed = self.edges.iter().map(|edge| [edge.from.clone(), edge.to.clone()]);
        self.links = self.links.into_iter().chain(crossed).filter(|_| is_graph).map(|[a, b]| pair(a, b)).collect();
        self.regions.retain(|_, cells| !cells.is_empty());

        let is_word = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
        if let Some(name) = self.regions.keys().find(|name| !is_graph && !is_word(name)) {
            return Err(Diagnostic::new(format!("{name:?} cannot be a region: use letters, digits, `_` and `-`")));
        }
        let grid = (!is_graph)
            .then(|| Board::grid(old.topology(), self.width, self.height, |cell| self.terrain[cell.index()].is_some()));
        let board = grid.as_ref().unwrap_or(old);
        for name in self.named_cells() {
            if board.parse(name).map_err(Diagnostic::new).map(|cell| board.name(cell))? != *name {
                return Err(Diagnostic::new(format!("{name:?} is not the name of a cell")));
            }
        }
        Ok(self)
    }

    fn named_cells(&self) -> impl Iterator<Item = &String> {
        let ends = self.edges.iter().flat_map(|edge| [&edge.from, &edge.to]).chain(self.links.iter().flatten());
        let marked = self.owners.keys().chain(self.starts.keys()).chain(self.regions.values().flatten());
        ends.chain(marked).chain(self.pieces.iter().map(|piece| &piece.at))
    }

    /// Whether both have the same map, whatever their pieces.
    pub fn has_map_of(&self, other: &Self) -> bool {
        Self { pieces: other.pieces.clone(), ..self.clone() } == *other
    }
}

impl SketchEdge {
    fn ordered(self) -> Self {
        let [from, to] = if self.one_way { [self.from, self.to] } else { pair(self.from, self.to) };
        Self { from, to, ..self }
    }
}

pub(super) fn pair(a: String, b: String) -> [String; 2] {
    if a <= b { [a, b] } else { [b, a] }
}
