//! Kinds of edge, and the elevations, edges and owners of a map.

use std::collections::BTreeMap;

use super::compiler::of_sort;
use super::pieces::read_colour;
use super::{Compiler, Keys};
use crate::board::{Cell, EdgeId, Toll};
use crate::formats::{MapEdge, MapFormat, MapObject, MapRelief, read_elevation};
use crate::mods::sort::Sort;
use crate::rules::{Content, EdgeKind, Fault, Id, MAX_SEATS, Map, Node, Seat};

impl Compiler<'_> {
    pub fn edge_kind(keys: &mut Keys) -> EdgeKind {
        EdgeKind {
            cost: keys.optional("cost", read_toll).unwrap_or(Some(0)),
            opaque: keys.flag("blocks_sight", false),
            colour: keys.optional("colour", read_colour),
        }
    }

    /// What each kind of edge costs a class. A flier passes over those that its `edge_costs` do not name.
    pub fn tolls(&self, flies: bool, own: &[(String, Node)]) -> Vec<Toll> {
        let usual =
            |(_, edge): (_, &EdgeKind)| Toll { across: if flies { Some(0) } else { edge.cost }, link: edge.cost };
        let mut tolls: Vec<_> = self.edges.iter().map(usual).collect();
        for (name, cost) in own {
            let edge = self.edges.resolve_key(name, cost.span.owner()).map_err(|fault| fault.at(&cost.span));
            if let Some((edge, cost)) = self.keep(edge).zip(self.keep(read_toll(cost))) {
                tolls[edge.index()] = Toll { across: cost, link: cost };
            }
        }
        tolls
    }

    /// Gives a map what its file says outright, and what the properties of its `regions` say. Those could
    /// be the author's own tags, so each counts only in a game that has a use for it.
    pub fn add_relief(&self, map: &mut Map, format: MapFormat, mut relief: MapRelief, regions: &[&MapObject]) {
        let climbs =
            |draft: &crate::mods::drafts::Draft| ["climb", "drop"].iter().any(|key| draft.body.get(key).is_some());
        let has_elevation = format == MapFormat::Text || of_sort(self.drafts, Sort::Movement).any(climbs);
        let has_owners = format == MapFormat::Text || self.terrains.iter().any(|(_, terrain)| terrain.sight.is_some());
        let cells = |region: &MapObject| region.cells.clone().into_iter();
        for (cell, elevation) in (0..).map(Cell).zip(relief.elevations).filter(|_| has_elevation) {
            map.relief.set_elevation(cell, if map.board.has(cell) { elevation } else { 0 });
        }
        for region in regions {
            let elevation = region.properties.get("elevation").filter(|_| has_elevation);
            if let Some(elevation) = elevation.and_then(|node| self.keep(read_elevation(node))) {
                cells(region)
                    .filter(|&cell| map.board.has(cell))
                    .for_each(|cell| _ = map.relief.set_elevation(cell, elevation));
            }
            if let Some(owner) = region.properties.get("owner") {
                relief.owners.extend(cells(region).map(|cell| (cell, owner.clone())));
            }
        }
        if has_owners {
            map.owners = self.keep(read_owners(map, &relief.owners)).unwrap_or_default();
        }
        if format != MapFormat::Tiled || self.edges.ids().len() > 0 {
            relief.edges.iter().for_each(|edges| _ = self.keep(self.add_edges(map, edges)));
        }
    }

    fn add_edges(&self, map: &mut Map, edges: &MapEdge) -> Result<(), Fault> {
        let kind = self.edge_called(&edges.kind)?;
        if edges.ends.is_empty() {
            let help =
                "draw it as a line between cells, or give it the property `link` to join its two ends".to_owned();
            self.report(edges.kind.warning("this edge runs between no two cells").help(help));
        }
        for &ends in edges.ends.iter().filter(|ends| ends.iter().all(|&cell| map.board.has(cell))) {
            if ends[0] == ends[1] {
                return Err(edges.kind.fault("an edge lies between two different cells"));
            }
            let edge = crate::board::Edge::new(&map.board, ends, kind, edges.one_way, self.edges[kind].opaque);
            map.relief.set_edge(ends, Some(edge));
        }
        Ok(())
    }

    fn edge_called(&self, name: &Node) -> Result<EdgeId, Fault> {
        let id = name.text()?.to_lowercase();
        let own = self.edges.get(&id, name.span.owner());
        own.map_or_else(|| self.edges.find(&id), Ok).map_err(|fault| fault.at(&name.span))
    }
}

/// An owner of 0 is nobody, which is what Tiled gives a number that has not been set.
fn read_owners(map: &Map, written: &[(Cell, Node)]) -> Result<BTreeMap<Cell, Seat>, Fault> {
    let mut owners = BTreeMap::new();
    for (cell, seat) in written.iter().filter(|entry| map.board.has(entry.0)) {
        match seat.within(0, MAX_SEATS)? {
            0 => owners.remove(cell),
            seat => owners.insert(*cell, Seat(seat)),
        };
    }
    Ok(owners)
}

fn read_toll(node: &Node) -> Result<Option<u8>, Fault> {
    match &node.content {
        Content::Text(text) if text.eq_ignore_ascii_case("impassable") => Ok(None),
        _ => node.within(0, 100).map(Some).map_err(|_| node.expected_number("a cost from 0 to 100, or \"impassable\"")),
    }
}
