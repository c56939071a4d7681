//! What the objects of a map are to a ruleset: pieces, or regions that tag their cells.

use std::collections::BTreeMap;

use super::Compiler;
use crate::formats::MapObject;
use crate::rules::{Category, Fault, Id, KindId, MAX_SEATS, Map, Node, Placement, Role, Scope, Seat, Value};

impl Compiler<'_> {
    /// `kinds` has the kind of each object that is a piece.
    pub fn add_objects(&self, map: &mut Map, objects: &[MapObject], kinds: &[Option<KindId>]) {
        let mut regions = Vec::new();
        for (object, kind) in objects.iter().zip(kinds) {
            match *kind {
                Some(kind) => map.pieces.extend(self.keep(self.piece(map, object, kind))),
                None => regions.push((object, tags_of(object))),
            }
        }
        regions.retain(|(_, tags)| !tags.is_empty());
        if !regions.is_empty() {
            add_regions(map, &regions);
        }
    }

    /// An object is a piece if its property `kind` or its class names one, or its name does and it has a `seat`.
    pub fn kind_of(&self, object: &MapObject) -> Result<Option<KindId>, Fault> {
        let (place, has_seat) = (&object.properties, object.seat().is_some());
        let own = place.get("kind").and_then(|kind| Some((kind.text().ok()?, &kind.span)));
        let class_and_name = [(&*object.class, &place.span), (&*object.name, &place.span)];
        let words = own.into_iter().chain(class_and_name.into_iter().take(1 + usize::from(has_seat)));
        let mut slip = None;
        for (word, span) in words.filter(|(word, _)| !word.is_empty()) {
            let id = word.to_lowercase().replace(' ', "_");
            let distances = self.kinds.ids().map(|kind| {
                let name = self.kinds.label(kind).id.rsplit(':').next().unwrap_or_default();
                (name.len().abs_diff(id.len()) <= 1).then(|| strsim::osa_distance(name, &id))
            });
            let find = || {
                self.kinds
                    .get(&id, span.owner())
                    .map_or_else(|| self.kinds.find(&id), Ok)
                    .map_err(|fault| fault.at(span))
            };
            let is_kind = own.is_some_and(|own| own.0 == word);
            match distances.flatten().min() {
                Some(0) => return find().map(Some),
                _ if id.contains(':') && self.kinds.get(&id, "").is_some() => return find().map(Some),
                Some(1) if is_kind || (has_seat && word == object.class) => {
                    slip = slip.or(find().err().map(|fault| (fault, true)))
                }
                _ if is_kind && has_seat => slip = slip.or(find().err().map(|fault| (fault, false))),
                _ => {}
            }
        }
        // A word that is nearly a kind is a slip, unless the object has something else to be.
        let is_bare = object.is_point && object.name.is_empty() && object.class.is_empty();
        match slip {
            Some((fault, true)) if has_seat || is_bare => return Err(fault),
            Some((mut fault, _)) => {
                fault.message += ", so this object is a region";
                self.report(fault.into_warning());
            }
            None => {}
        }
        Ok(None)
    }

    fn piece(&self, map: &Map, object: &MapObject, kind: KindId) -> Result<Placement, Fault> {
        let place = &object.properties;
        let at = object.at.filter(|&cell| map.board.has(cell));
        let at = map.board.name(at.ok_or_else(|| place.fault("this piece is off the board"))?).into();
        let owner = object.seat().map(|seat| seat.within(1, MAX_SEATS).map(Seat)).transpose()?;
        if place.get("seat").is_none() && self.categories[kind.index()] == Category::Unit {
            let help = "give it a property `seat`: 1 for the first seat, or 0 for nobody".to_owned();
            self.report(
                place
                    .warning(format!("this {} has no seat, so nobody can play it", self.kinds.label(kind).short))
                    .help(help),
            );
        }
        let status = |node: &Node| {
            let id = node.text()?;
            self.statuses
                .get(id, node.span.owner())
                .map_or_else(|| self.statuses.find(id), Ok)
                .map_err(|fault| fault.at(&node.span))
        };
        let statuses = place.get("statuses").map(Node::items).unwrap_or_default();
        let statuses = statuses.iter().map(status).collect::<Result<_, _>>()?;
        let mut values = Vec::new();
        for (name, node) in place.entries()? {
            match self.fields.get(Scope::Piece, name) {
                Some(field) if matches!(self.fields[field].role, Role::Variable) => values.push((field, node.value()?)),
                Some(_) => self.report(node.warning(format!("`{name}` is not a variable, so a map cannot set it"))),
                // Any other property is the author's own.
                None => {}
            }
        }
        let facing = place.get("facing").filter(|_| self.fields.get(Scope::Piece, "facing").is_none());
        let facing = facing.and_then(|node| node.text().ok()).map(Into::into);
        Ok(Placement { kind, owner, at, facing, values, statuses, span: place.span.clone() })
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
