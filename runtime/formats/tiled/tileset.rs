//! Tilesets: what each tile says of terrain, and how it is placed.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::classes::Classes;
use super::element::Element;
use super::file::read;
use super::frame::Orientation;
use super::shape::{Point, Shape};
use crate::formats::MapFiles;
use crate::rules::Fault;

pub struct Tileset {
    pub root: Element,
    /// The id of its file, from which its images are found.
    pub file: String,
    tiles: BTreeMap<u32, Element>,
    /// The Wang colour that covers most of each tile.
    colours: BTreeMap<u32, String>,
}

/// The tilesets of a map or a template, by their first ids.
pub struct Tilesets(BTreeMap<u32, Rc<Tileset>>);

/// Reads the files that a map refers to, each once.
pub struct Shelf<'a> {
    files: &'a dyn MapFiles,
    pub classes: &'a Classes,
    tilesets: BTreeMap<String, Rc<Tileset>>,
}

impl<'a> Shelf<'a> {
    pub fn new(files: &'a dyn MapFiles, classes: &'a Classes) -> Self {
        Self { files, classes, tilesets: BTreeMap::new() }
    }

    /// The id of the file that `path` means in `user`, an element of the file `from`.
    pub fn locate(&self, user: &Element, from: &str, path: &str) -> Result<String, Fault> {
        self.files.locate(from, path).map_err(|fault| fault.at(&user.span))
    }

    pub fn open(&self, user: &Element, id: &str, kind: &str) -> Result<Element, Fault> {
        let source = self.files.source(id).ok_or_else(|| user.fault(format!("there is no {kind} `{id}`")))?;
        read(&source.map_err(|fault| fault.at(&user.span))?, kind)
    }

    pub fn tilesets(&mut self, user: &Element, from: &str) -> Result<Tilesets, Fault> {
        let entry = |entry: &Element| Ok((entry.required("firstgid")?, self.tileset(entry, from)?));
        user.all("tileset").map(entry).collect::<Result<_, Fault>>().map(Tilesets)
    }

    fn tileset(&mut self, entry: &Element, from: &str) -> Result<Rc<Tileset>, Fault> {
        let Some(path) = entry.text("source") else {
            return Tileset::new(entry.clone(), from, self.classes).map(Rc::new);
        };
        let id = self.locate(entry, from, path)?;
        if !self.tilesets.contains_key(&id) {
            let tileset = Tileset::new(self.open(entry, &id, "tileset")?, &id, self.classes)?;
            self.tilesets.insert(id.clone(), tileset.into());
        }
        Ok(self.tilesets[&id].clone())
    }
}

impl Tilesets {
    /// The tileset of a tile that `user` uses, and the tile's id within it.
    pub fn find(&self, id: u32, user: &Element) -> Result<(&Rc<Tileset>, u32), Fault> {
        let found = self.0.range(..=id).next_back().map(|(first, tileset)| (tileset, id - first));
        found.ok_or_else(|| user.fault(format!("the tile {id} is in no tileset")))
    }
}

impl Tileset {
    fn new(mut root: Element, file: &str, classes: &Classes) -> Result<Self, Fault> {
        let (tiles, others) = root.children.drain(..).partition::<Vec<_>, _>(|child| child.kind == "tile");
        root.children = others;
        let mut colours = BTreeMap::new();
        // Before Tiled 1.5, a tile named the terrain of each corner, counting from 0.
        let terrains: Vec<_> = root.all("terrain").collect();
        for tile in &tiles {
            let corners = tile.text("terrain").unwrap_or_default().split(',');
            if let Some(name) = commonest(corners.filter_map(|at| terrains.get(at.trim().parse::<usize>().ok()?))) {
                colours.insert(tile.required("id")?, name);
            }
        }
        for set in root.all("wangset").rev() {
            // Before Tiled 1.5, edges and corners had colours of their own.
            let palettes =
                ["wangedgecolor", "wangcornercolor"].map(|old| set.all("wangcolor").chain(set.all(old)).collect());
            for tile in set.all("wangtile") {
                if let Some(name) = commonest(wang_colours(tile, &palettes).iter()) {
                    colours.insert(tile.required("tileid")?, name);
                }
            }
        }
        let mut by_id = BTreeMap::<u32, Element>::new();
        for mut tile in tiles {
            // JSON from before Tiled 1.2 has a tile's properties apart from the rest of it.
            if let Some(mut half) = by_id.remove(&tile.required("id")?) {
                tile.attributes.append(&mut half.attributes);
                tile.children.append(&mut half.children);
            }
            by_id.insert(tile.required("id")?, tile);
        }
        by_id.values_mut().try_for_each(|tile| classes.complete(tile))?;
        Ok(Self { root, file: file.into(), tiles: by_id, colours })
    }

    /// What the tileset says of a tile, if anything.
    pub fn tile(&self, id: u32) -> Option<&Element> {
        self.tiles.get(&id)
    }

    /// The words that may be a tile's terrain, the most deliberate first.
    pub fn words(&self, id: u32) -> impl Iterator<Item = &str> {
        let own = self.tile(id).into_iter().flat_map(|tile| [tile.property("terrain"), tile.class()]);
        own.flatten().chain(self.colours.get(&id).map(String::as_str))
    }

    /// The legend's keys for what makes a tile an obstacle: its ticked properties, and a collision shape over its centre.
    pub fn obstacle_keys(&self, id: u32) -> Vec<String> {
        let Some(tile) = self.tile(id) else { return Vec::new() };
        let length = |own, usual| tile.measure(own).ok().filter(|&own| own > 0.0).or(self.root.measure(usual).ok());
        let centre = [("imagewidth", "tilewidth"), ("imageheight", "tileheight")]
            .map(|(own, usual)| length(own, usual).unwrap_or_default() / 2.0);
        let mut shapes = tile.all("objectgroup").flat_map(|group| group.all("object"));
        let collides = shapes.any(|shape| Shape::read(shape, [0.0; 2]).is_ok_and(|shape| shape.holds(centre)));
        tile.ticked().chain(collides.then(|| "collision".into())).collect()
    }

    /// The point of a tile object that its position gives, in parts of its width and height from the top left.
    pub fn anchor(&self, orientation: Orientation) -> Point {
        let usual = if orientation == Orientation::Isometric { "bottom" } else { "bottomleft" };
        let anchor = self.root.text("objectalignment").filter(|&anchor| anchor != "unspecified").unwrap_or(usual);
        [("left", "right"), ("top", "bottom")].map(|(start, end)| {
            match (anchor.contains(start), anchor.contains(end)) {
                (true, _) => 0.0,
                (_, true) => 1.0,
                _ => 0.5,
            }
        })
    }
}

/// The colours of a Wang tile's edges and corners. They go round from the top edge, and count from 1.
fn wang_colours<'a>(tile: &Element, [edges, corners]: &[Vec<&'a Element>; 2]) -> Vec<&'a Element> {
    let id = tile.text("wangid").unwrap_or_default();
    // Before Tiled 1.5, XML had them as hexadecimal digits, the last first.
    let indices: Vec<_> = match id.strip_prefix("0x") {
        Some(digits) => digits.chars().rev().take(8).map(|digit| digit.to_digit(16)).collect(),
        None => id.split(',').take(8).map(|index| index.trim().parse().ok()).collect(),
    };
    let places = indices.into_iter().zip([edges, corners].into_iter().cycle());
    places.filter_map(|(index, palette)| palette.get((index? as usize).checked_sub(1)?).copied()).collect()
}

/// The name that most of a tile's corners and edges have; among equals, the first in its tileset.
fn commonest<'a>(colours: impl Iterator<Item = &'a &'a Element>) -> Option<String> {
    let colours: Vec<_> = colours.take(8).map(|colour| (colour.span.bytes.start, colour.text("name"))).collect();
    let count = |colour| colours.iter().filter(|&other| other == colour).count();
    colours.iter().min_by_key(|&colour| (std::cmp::Reverse(count(colour)), colour))?.1.map(str::to_owned)
}
