//! Tilesets: what each tile says of terrain, and where its picture is.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::element::Element;
use crate::formats::MapFiles;
use crate::rules::{Fault, Image, Tile};

pub struct Tileset {
    pub root: Element,
    /// The id of its file, from which its images are found.
    file: String,
    tiles: BTreeMap<u32, Element>,
    /// The Wang colour that covers most of each tile.
    colours: BTreeMap<u32, String>,
}

/// The tilesets of a map or a template, by their first ids.
pub struct Tilesets(BTreeMap<u32, Rc<Tileset>>);

/// Reads the files that a map refers to, each once.
pub struct Shelf<'a> {
    pub files: &'a dyn MapFiles,
    tilesets: BTreeMap<String, Rc<Tileset>>,
}

impl<'a> Shelf<'a> {
    pub fn new(files: &'a dyn MapFiles) -> Self {
        Self { files, tilesets: BTreeMap::new() }
    }

    /// The id of the file that `path` means in `user`, an element of the file `from`.
    pub fn locate(&self, user: &Element, from: &str, path: &str) -> Result<String, Fault> {
        self.files.locate(from, path).map_err(|fault| fault.at(&user.span))
    }

    pub fn open(&self, user: &Element, id: &str, kind: &str) -> Result<Element, Fault> {
        let source = self.files.source(id).ok_or_else(|| user.fault(format!("there is no {kind} `{id}`")))?;
        Element::read(&source.map_err(|fault| fault.at(&user.span))?, kind)
    }

    pub fn tilesets(&mut self, user: &Element, from: &str) -> Result<Tilesets, Fault> {
        let entry = |entry: &Element| Ok((entry.required("firstgid")?, self.tileset(entry, from)?));
        user.all("tileset").map(entry).collect::<Result<_, Fault>>().map(Tilesets)
    }

    fn tileset(&mut self, entry: &Element, from: &str) -> Result<Rc<Tileset>, Fault> {
        let Some(path) = entry.text("source") else { return Tileset::new(entry.clone(), from).map(Rc::new) };
        let id = self.locate(entry, from, path)?;
        if !self.tilesets.contains_key(&id) {
            let tileset = Tileset::new(self.open(entry, &id, "tileset")?, &id)?;
            self.tilesets.insert(id.clone(), tileset.into());
        }
        Ok(self.tilesets[&id].clone())
    }
}

impl Tilesets {
    /// The tileset of a tile that `user` uses, and the tile's id within it.
    pub fn find(&self, id: u32, user: &Element) -> Result<(&Tileset, u32), Fault> {
        let found = self.0.range(..=id).next_back().map(|(first, tileset)| (&**tileset, id - first));
        found.ok_or_else(|| user.fault(format!("the tile {id} is in no tileset")))
    }
}

impl Tileset {
    fn new(mut root: Element, file: &str) -> Result<Self, Fault> {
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
            let palette: Vec<_> = set.all("wangcolor").collect();
            for tile in set.all("wangtile") {
                let places = tile.text("wangid").unwrap_or_default().split(',');
                let colour = |index: &str| palette.get(index.trim().parse::<usize>().ok()?.checked_sub(1)?);
                if let Some(name) = commonest(places.filter_map(colour)) {
                    colours.insert(tile.required("tileid")?, name);
                }
            }
        }
        let tiles = tiles.into_iter().map(|tile| Ok((tile.required("id")?, tile))).collect::<Result<_, Fault>>()?;
        Ok(Self { root, file: file.into(), tiles, colours })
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

    /// A tile's picture, if its image is there. The image is added to `images`, unless it is among them.
    pub fn picture(&self, id: u32, files: &dyn MapFiles, images: &mut Vec<(String, Image)>) -> Option<Tile> {
        let number = |element: &Element, name| element.optional::<u32>(name).ok().flatten();
        let own = self.tile(id).filter(|tile| tile.text("image").is_some());
        let holder = own.unwrap_or(&self.root);
        let size = [number(holder, "imagewidth")?, number(holder, "imageheight")?];
        let source = if let Some(tile) = own {
            let part = [("x", 0), ("y", 0), ("width", size[0]), ("height", size[1])];
            part.map(|(name, whole)| number(tile, name).unwrap_or(whole))
        } else {
            let [width, height] = [number(holder, "tilewidth")?, number(holder, "tileheight")?];
            let [margin, spacing] = ["margin", "spacing"].map(|name| number(holder, name).unwrap_or(0));
            let fitting = size[0].checked_sub(margin)?.checked_add(spacing)?.checked_div(width.checked_add(spacing)?);
            let columns = number(holder, "columns").or(fitting).filter(|&columns| columns > 0)?;
            let edge = |index: u32, length: u32| index.checked_mul(length.checked_add(spacing)?)?.checked_add(margin);
            [edge(id % columns, width)?, edge(id / columns, height)?, width, height]
        };
        let file = files.locate(&self.file, holder.text("image")?).ok()?;
        let image = images.iter().position(|known| known.0 == file).or_else(|| {
            let media_type = match file.rsplit('.').next()?.to_lowercase().as_str() {
                "png" => "image/png",
                "svg" => "image/svg+xml",
                _ => return None,
            };
            images.push((file.clone(), Image { media_type, size, bytes: files.image(&file)? }));
            Some(images.len() - 1)
        })?;
        let [x, y] = self.root.all("tileoffset").next().map_or(Ok([0.0; 2]), |offset| offset.pair(["x", "y"])).ok()?;
        Some(Tile { image, source, offset: (x as i32, y as i32) })
    }
}

/// The name that most of a tile's corners and edges have; among equals, the first in its tileset.
fn commonest<'a>(colours: impl Iterator<Item = &'a &'a Element>) -> Option<String> {
    let colours: Vec<_> = colours.take(8).map(|colour| (colour.span.bytes.start, colour.text("name"))).collect();
    let count = |colour| colours.iter().filter(|&other| other == colour).count();
    colours.iter().min_by_key(|&colour| (std::cmp::Reverse(count(colour)), colour))?.1.map(str::to_owned)
}
