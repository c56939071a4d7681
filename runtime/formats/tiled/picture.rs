//! A map's picture as Tiled draws it, and a list of what is missing from it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::element::Element;
use super::frame::{Frame, Orientation};
use super::images::{Images, first_frame, has_image};
use super::layers::Layer;
use super::objects::TileObject;
use super::tileset::{Tileset, Tilesets};
use crate::formats::MapFiles;
use crate::rules::{Art, ArtLayer, Fault, Placed, Sheet, Sprite, Stamp, Tile, TileLayer};

/// No tile of a map has an id as high as this, so objects and images get theirs from here on.
const FIRST_FREE_ID: u32 = 1 << 28;
const MOST_NAMED: usize = 100;

/// A picture that is given its layers, bottom first.
pub struct Picture<'a> {
    frame: &'a Frame,
    images: Images<'a>,
    tiles: BTreeMap<u32, Tile>,
    free_ids: BTreeMap<Tile, u32>,
    layers: Vec<ArtLayer>,
    /// Whether a tile of a cell has no picture. The board would then have holes, so there is no art.
    has_holes: bool,
    not_drawn: BTreeMap<String, Fault>,
}

impl<'a> Picture<'a> {
    pub fn new(frame: &'a Frame, files: &'a dyn MapFiles) -> Self {
        let (tiles, free_ids, layers, has_holes, not_drawn) = Default::default();
        Self { frame, images: Images::new(files), tiles, free_ids, layers, has_holes, not_drawn }
    }

    pub fn add_tiles(&mut self, layer: &Layer, grid: &Arc<TileLayer>, tilesets: &Tilesets) -> Result<(), Fault> {
        let mut ids = BTreeSet::new();
        ids.extend(grid.stamps.iter().filter_map(|stamp| stamp.id()));
        for id in ids {
            let (tileset, own_id) = tilesets.find(id, layer.element)?;
            let tile = self.tile(tileset, own_id);
            self.has_holes |= tile.is_none();
            self.tiles.extend(tile.map(|tile| (id, tile)));
        }
        self.add(layer, Sheet::Grid(grid.clone()));
        Ok(())
    }

    /// `objects` are those that show a tile, each with its position among all the objects of the map.
    pub fn add_objects(&mut self, layer: &Layer, objects: &[(usize, TileObject)]) -> Result<(), Fault> {
        let mut placed = Vec::new();
        for (index, object) in objects.iter().filter(|(_, object)| object.element.flag("visible") != Some(false)) {
            if object.element.optional::<f64>("opacity")?.is_some_and(|opacity| opacity < 1.0) {
                self.name(object.element.fault("the opacity of single objects is not drawn"));
            }
            let Some(tile) = self.tile(&object.tileset, object.tile) else { continue };
            let [x, y] = self.frame.on_screen(object.element.pair(["x", "y"])?);
            let transform = self.object_transform(object, &tile, [x + layer.offset[0], y + layer.offset[1]])?;
            placed.push((y, Placed { object: Some(*index), sprite: self.sprite(tile, transform) }));
        }
        if layer.element.text("draworder") != Some("index") {
            placed.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        if let Some(text) = layer.element.all("object").find(|object| object.all("text").next().is_some()) {
            self.name(text.fault("text objects are not drawn"));
        }
        if !placed.is_empty() {
            self.add(layer, Sheet::Free(placed.into_iter().map(|placed| placed.1).collect()));
        }
        Ok(())
    }

    /// `file` is the id of the map's file.
    pub fn add_image(&mut self, layer: &Layer, file: &str) -> Result<(), Fault> {
        if !has_image(layer.element) {
            return Ok(());
        }
        // Before Tiled 0.15, an image layer had a position and no offset.
        let [x, y] = layer.element.pair(["x", "y"])?;
        match self.images.whole(layer.element, file) {
            Ok(tile) => {
                let sprite = self.sprite(tile, [1.0, 0.0, 0.0, 1.0, x + layer.offset[0], y + layer.offset[1]]);
                self.add(layer, Sheet::Free(vec![Placed { object: None, sprite }]));
            }
            Err(fault) => self.name(fault),
        }
        Ok(())
    }

    /// The art, if there is any, and what it lacks.
    pub fn finish(self, map: &Element) -> (Option<Art>, Vec<Fault>) {
        let is_orthogonal = self.frame.orientation == Orientation::Upright && !self.frame.topology.is_hex();
        let order = map.text("renderorder").filter(|_| is_orthogonal).unwrap_or_default();
        let art = (!self.has_holes && !self.tiles.is_empty()).then(|| Art {
            tiling: self.frame.picture(),
            images: self.images.list,
            tiles: self.tiles,
            layers: self.layers,
            backwards: [order.starts_with("left"), order.ends_with("up")],
        });
        (art, self.not_drawn.into_values().collect())
    }

    fn add(&mut self, layer: &Layer, sheet: Sheet) {
        if let Some((effect, owner)) = layer.effect {
            let name = owner.text("name").unwrap_or_default();
            self.name(owner.fault(format!("the {effect} of the layer `{name}` is not drawn")));
        }
        self.layers.push(ArtLayer { opacity: layer.opacity, sheet });
    }

    fn tile(&mut self, tileset: &Tileset, id: u32) -> Option<Tile> {
        if let Some(frame) = first_frame(tileset, id) {
            self.name(frame.fault("animations are not drawn: a tile shows its first frame"));
        }
        self.images.tile(tileset, id).map_err(|fault| self.name(fault)).ok()
    }

    fn sprite(&mut self, tile: Tile, transform: [f64; 6]) -> Sprite {
        let next = FIRST_FREE_ID + self.free_ids.len() as u32;
        let id = *self.free_ids.entry(tile).or_insert(next);
        self.tiles.insert(id, tile);
        Sprite { tile: id, transform }
    }

    /// An object is stretched to its size, and turned about its position.
    fn object_transform(&self, object: &TileObject, tile: &Tile, at: [f64; 2]) -> Result<[f64; 6], Fault> {
        let given = object.element.pair(["width", "height"])?;
        let size = if given.contains(&0.0) { tile.size() } else { given };
        let [across, down] = object.tileset.anchor(self.frame.orientation);
        let stamp = Stamp(object.element.required("gid")?);
        let [a, b, c, d, x, y] = tile.fitted(stamp, false, [-across * size[0], (1.0 - down) * size[1]], size);
        let (sin, cos) = libm::sincos(object.element.measure("rotation")?.to_radians());
        let [[a, b], [c, d], [x, y]] = [[a, b], [c, d], [x, y]].map(|[x, y]| [x * cos - y * sin, x * sin + y * cos]);
        Ok([a, b, c, d, x + at[0], y + at[1]])
    }

    /// Each reason is given once, at its first place.
    fn name(&mut self, missing: Fault) {
        if self.not_drawn.len() < MOST_NAMED {
            self.not_drawn.entry(missing.message.clone()).or_insert(missing.into_warning());
        }
    }
}
