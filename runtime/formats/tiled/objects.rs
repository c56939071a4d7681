//! Objects: their templates, their properties, and the cells that they stand on and cover.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::element::Element;
use super::frame::Frame;
use super::layers::{Layer, MOST_LAYER_CELLS};
use super::properties::properties;
use super::shape::{Outline, Point, Shape, bounds};
use super::tileset::{Shelf, Tileset, Tilesets};
use crate::board::{Cell, Offset};
use crate::formats::relief::word_at;
use crate::formats::{MapEdge, MapObject};
use crate::rules::{Fault, Stamp};

/// An object that shows a tile.
pub struct TileObject {
    /// With all that it takes from its template.
    pub element: Element,
    pub tileset: Rc<Tileset>,
    /// The tile's id within that.
    pub tile: u32,
}

pub struct Objects<'a> {
    shelf: Shelf<'a>,
    /// The id of the map's file.
    file: &'a str,
    tilesets: &'a Tilesets,
    frame: &'a Frame,
    templates: BTreeMap<String, (Element, Tilesets)>,
    /// The work that is left: a unit is a byte copied, or a cell tested against a shape or one of its edges.
    allowance: usize,
    /// The edges that the objects so far have drawn.
    pub edges: Vec<MapEdge>,
}

impl<'a> Objects<'a> {
    pub fn new(shelf: Shelf<'a>, file: &'a str, tilesets: &'a Tilesets, frame: &'a Frame) -> Self {
        Self {
            shelf,
            file,
            tilesets,
            frame,
            templates: BTreeMap::new(),
            allowance: MOST_LAYER_CELLS,
            edges: Vec::new(),
        }
    }

    /// An object takes what it does not say itself from its template, then from its tile, and then from its class.
    pub fn read(&mut self, own: &Element, layer: &Layer) -> Result<(MapObject, Option<TileObject>), Fault> {
        let template = own.text("template").map(|path| self.load_template(own, path)).transpose()?;
        let (mut object, mut tilesets) = (own.clone(), self.tilesets);
        if let Some((template, its_tilesets)) = template.map(|id| &self.templates[&id]) {
            tilesets = if own.text("gid").is_some() { tilesets } else { its_tilesets };
            inherit(&mut object, template, &["x", "y"]);
        }
        let id = object.optional("gid")?.and_then(|gid| Stamp(gid).id());
        let tile = id.map(|id| tilesets.find(id, own)).transpose()?.map(|(tileset, id)| (tileset.clone(), id));
        if let Some(tile) = tile.as_ref().and_then(|(tileset, id)| tileset.tile(*id)) {
            inherit(&mut object, tile, &["x", "y", "width", "height", "imagedata"]);
        }
        self.shelf.classes.complete(&mut object)?;
        // What a template hands on is copied for each object that uses it.
        self.spend(object.weight() as f64, own)?;
        let mut shape = Shape::read(&object, self.frame.object_offset(layer.offset))?;
        if let Some((tileset, _)) = &tile {
            shape.corners.clear();
            shape.foot = foot_of_tile(object.pair(["width", "height"])?, tileset, self.frame);
        }
        let at = self.frame.slot(self.frame.tiling.position(shape.placed(shape.foot)));
        let mut cells = self.covered(&shape, own)?;
        cells.extend(at.filter(|_| cells.is_empty()));
        if let Some(kind) = object.property("edge").or(layer.edge).filter(|kind| !kind.is_empty()) {
            let is_ticked = |name| object.property(name) == Some("true");
            let ends = self.edge_ends(&shape, is_ticked("link"), own)?;
            self.edges.push(MapEdge { kind: word_at(kind, &own.span), ends, one_way: is_ticked("one_way") });
        }
        let [name, class] = [object.text("name"), object.class()].map(|text| text.unwrap_or_default().to_owned());
        let terrain = object.property("terrain").or(layer.terrain).map(str::to_owned);
        let keys = object.ticked().chain(object.class().map(str::to_owned)).chain(layer.keys()).collect();
        let (properties, is_point) = (properties(&object), shape.is_point());
        let shown = tile.map(|(tileset, tile)| TileObject { element: object, tileset, tile });
        Ok((MapObject { name, class, properties, at, cells, is_point, terrain, keys }, shown))
    }

    fn load_template(&mut self, user: &Element, path: &str) -> Result<String, Fault> {
        let id = self.shelf.locate(user, self.file, path)?;
        if !self.templates.contains_key(&id) {
            let root = self.shelf.open(user, &id, "template")?;
            let object = root.all("object").next().ok_or_else(|| root.fault("this template has no object"))?;
            self.templates.insert(id.clone(), (object.clone(), self.shelf.tilesets(&root, &id)?));
        }
        Ok(id)
    }

    fn spend(&mut self, work: f64, object: &Element) -> Result<(), Fault> {
        let refusal = || object.fault("the objects of this map cover too many cells, or are too many or too intricate");
        self.allowance = self.allowance.checked_sub(work as usize).ok_or_else(refusal)?;
        Ok(())
    }

    /// The cells under the two ends of a link, or else each two that an outline runs between.
    fn edge_ends(&mut self, shape: &Shape, is_link: bool, object: &Element) -> Result<Vec<[Cell; 2]>, Fault> {
        let (frame, mut ends) = (self.frame, Vec::new());
        let mut corners: Vec<_> = shape.corners.iter().map(|&corner| shape.placed(corner)).collect();
        if is_link {
            let [first, last] = [corners.first(), corners.last()].map(|end| frame.slot(frame.tiling.position(*end?)));
            return Ok(first.zip(last).map(Into::into).into_iter().collect());
        }
        corners.extend(corners.first().copied().filter(|_| shape.outline != Outline::Line));
        for &line in corners.array_windows() {
            let along = self.along(line, object)?;
            ends.extend(super::borders::crossed(frame, line, &along));
        }
        Ok(ends)
    }

    /// The positions through which a line runs.
    fn along(&mut self, [from, to]: [Point; 2], object: &Element) -> Result<Vec<Offset>, Fault> {
        let tiling = self.frame.tiling;
        let length = (to[0] - from[0]).abs() / tiling.size[0] + (to[1] - from[1]).abs() / tiling.size[1];
        let steps = (8.0 * length).ceil().max(1.0);
        self.spend(steps, object)?;
        let point = |step| [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * f64::from(step) / steps);
        let positions = (0..=steps as u32).map(|step| tiling.position(point(step)));
        let mut positions: Vec<_> = positions.filter(|&at| self.frame.slot(at).is_some()).collect();
        positions.dedup();
        Ok(positions)
    }

    /// The cells whose centres lie in a shape, or through which a line runs.
    fn covered(&mut self, shape: &Shape, object: &Element) -> Result<Vec<Cell>, Fault> {
        let (frame, tiling) = (self.frame, self.frame.tiling);
        let corners: Vec<_> = shape.corners.iter().map(|&corner| shape.placed(corner)).collect();
        let mut positions = Vec::new();
        if shape.outline == Outline::Line {
            for &line in corners.array_windows() {
                positions.extend(self.along(line, object)?.into_iter().filter_map(|at| frame.slot(at)));
            }
        } else if !corners.is_empty() {
            let [(left, top), (right, bottom)] = bounds(&corners).map(|corner| tiling.position(corner));
            let edges = if shape.outline == Outline::Polygon { corners.len() } else { 1 };
            self.spend(f64::from(right - left + 3) * f64::from(bottom - top + 3) * edges as f64, object)?;
            let nearby = (top - 1..=bottom + 1).flat_map(|y| (left - 1..=right + 1).map(move |x| (x, y)));
            positions.extend(nearby.filter(|&at| shape.holds(tiling.centre(at))).filter_map(|at| frame.slot(at)));
        }
        positions.sort_unstable();
        positions.dedup();
        Ok(positions)
    }
}

fn inherit(object: &mut Element, parent: &Element, but: &[&str]) {
    let has_class = object.class().is_some();
    for (name, value) in &parent.attributes {
        let is_overruled = but.contains(&name.as_str()) || (has_class && matches!(name.as_str(), "class" | "type"));
        if !is_overruled && object.text(name).is_none() {
            object.attributes.insert(name.clone(), value.clone());
        }
    }
    object.children.splice(0..0, parent.all("property").cloned());
}

/// A tile object stands on the cell under the lowest part of its picture, however tall that is.
fn foot_of_tile([width, height]: Point, tileset: &Tileset, frame: &Frame) -> Point {
    // Objects from old versions of Tiled have no size.
    let [width, height] = if width > 0.0 && height > 0.0 { [width, height] } else { frame.tiling.size };
    let [across, down] = tileset.anchor(frame.orientation);
    frame.object_offset([width * (0.5 - across), height * (1.0 - down) - height.min(frame.tiling.size[1]) / 2.0])
}
