//! What the objects of a map are to a ruleset: pieces, or regions that tag their cells.

use std::collections::BTreeMap;

use super::Compiler;
use crate::formats::MapObject;
use crate::rules::{Fault, KindId, MAX_SEATS, Map, Node, Placement, Role, Scope, Seat, Value};

impl Compiler<'_> {
    pub fn add_objects(&self, map: &mut Map, objects: &[MapObject]) {
        let mut regions = Vec::new();
        for object in objects {
            match self.keep(self.kind_of(object)) {
                Some(Some(kind)) => map.pieces.extend(self.keep(self.piece(map, object, kind))),
                Some(None) => regions.push((object, tags_of(object))),
                None => {}
            }
        }
        regions.retain(|(_, tags)| !tags.is_empty());
        if !regions.is_empty() {
            add_regions(map, &regions);
        }
    }

    /// An object is a piece if its property `kind` or its class names one, or its name does and it has a `seat`.
    fn kind_of(&self, object: &MapObject) -> Result<Option<KindId>, Fault> {
        let find = |word: &str| self.kinds.find(&word.to_lowercase().replace(' ', "_"));
        let place = &object.properties;
        if let Some(kind) = place.get("kind") {
            return find(kind.text()?).map(Some).map_err(|fault| fault.at(&kind.span));
        }
        if place.get("seat").is_none() {
            return Ok(find(&object.class).ok());
        }
        let kind = find(&object.class).or_else(|_| find(&object.name)).ok();
        // With a seat, a class that is nearly a kind is a slip, not a region.
        let is_near = |id| strsim::osa_distance(&self.kinds.label(id).short, &object.class.to_lowercase()) == 1;
        if kind.is_none() && self.kinds.ids().any(is_near) {
            return find(&object.class).map(Some).map_err(|fault| fault.at(&place.span));
        }
        Ok(kind)
    }

    fn piece(&self, map: &Map, object: &MapObject, kind: KindId) -> Result<Placement, Fault> {
        let place = &object.properties;
        let at = object.at.filter(|&cell| map.board.has(cell));
        let at = map.board.name(at.ok_or_else(|| place.fault("this piece is off the board"))?).into();
        let owner = place.get("seat").map(|seat| seat.within(1, MAX_SEATS).map(Seat)).transpose()?;
        let status = |node: &Node| self.statuses.find(node.text()?).map_err(|fault| fault.at(&node.span));
        let statuses = place.get("statuses").map(Node::items).unwrap_or_default();
        let statuses = statuses.iter().map(status).collect::<Result<_, _>>()?;
        let mut values = Vec::new();
        for (name, node) in place.entries()? {
            match self.fields.get(Scope::Piece, name) {
                Some(field) if matches!(self.fields[field].role, Role::Variable) => values.push((field, node.value()?)),
                Some(_) => return Err(node.fault(format!("`{name}` is not a variable, so a map cannot set it"))),
                // Any other property is the author's own.
                None => {}
            }
        }
        Ok(Placement { kind, owner, at, values, statuses, span: place.span.clone() })
    }
}

type Tags = BTreeMap<Value, Value>;

fn tags_of(object: &MapObject) -> Tags {
    let properties = object.properties.value().unwrap_or_default();
    let own = [("region", &object.name), ("class", &object.class)].into_iter().filter(|tag| !tag.1.is_empty());
    properties.entries().iter().cloned().chain(own.map(|(key, text)| (key.into(), text.as_str().into()))).collect()
}

/// Where regions overlap, a cell is found by the tags of each, and shows those of the last.
fn add_regions(map: &mut Map, regions: &[(&MapObject, Tags)]) {
    map.tags.resize(map.board.slots(), Value::Nil);
    for (object, tags) in regions {
        let cells: Vec<_> = object.cells.iter().copied().filter(|&cell| map.board.has(cell)).collect();
        for (key, value) in tags {
            map.tagged.entry((key.clone(), value.clone())).or_default().extend(&cells);
        }
        // Cells that had the same tags go on sharing one table.
        let mut merged = BTreeMap::new();
        for cell in cells {
            let merge = |old: &Value| Value::map(old.entries().iter().cloned().chain(tags.clone()).collect::<Tags>());
            let old = std::mem::take(&mut map.tags[cell.index()]);
            map.tags[cell.index()] = merged.entry(old).or_insert_with_key(merge).clone();
        }
    }
    for cells in map.tagged.values_mut() {
        cells.sort();
        cells.dedup();
    }
}
