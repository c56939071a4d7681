//! The images of a map, and the rectangles of them that its tiles are.

use std::collections::BTreeMap;
use std::sync::Arc;

use base64::Engine;

use super::element::Element;
use super::tileset::Tileset;
use crate::files::media_type;
use crate::formats::{MapFiles, image_size, raster_type};
use crate::rules::{Fault, Image, Tile};

pub struct Images<'a> {
    files: &'a dyn MapFiles,
    pub list: Vec<Image>,
    /// By the id of its file or the place where it is embedded, and its transparent colour.
    indices: BTreeMap<(String, Option<[u8; 3]>), usize>,
}

impl<'a> Images<'a> {
    pub fn new(files: &'a dyn MapFiles) -> Self {
        Self { files, list: Vec::new(), indices: BTreeMap::new() }
    }

    /// The picture of a tile. An animated one shows its first frame.
    pub fn tile(&mut self, tileset: &Tileset, id: u32) -> Result<Tile, Fault> {
        let id = first_frame(tileset, id).map_or(Ok(id), |frame| frame.required("tileid"))?;
        let root = &tileset.root;
        let own = tileset.tile(id).filter(|tile| has_image(tile));
        let mut tile = self.whole(own.unwrap_or(root), &tileset.file)?;
        let [.., width, height] = tile.source;
        tile.source = match own {
            Some(own) => {
                let part = |name, whole| own.optional(name).map(|given| given.unwrap_or(whole));
                [part("x", 0)?, part("y", 0)?, part("width", width)?, part("height", height)?]
            }
            None => cut(root, id, [width, height])?,
        };
        if tile.source[2..].contains(&0) {
            return Err(root.fault(format!("the tile {id} of this tileset has no size")));
        }
        let [x, y] = root.all("tileoffset").next().map_or(Ok([0.0; 2]), |offset| offset.pair(["x", "y"]))?;
        tile.offset = (x as i32, y as i32);
        tile.fills_cell = root.text("tilerendersize") == Some("grid");
        tile.keeps_shape = root.text("fillmode") == Some("preserve-aspect-fit");
        Ok(tile)
    }

    /// All of the image of a tileset, tile or layer that stands in the file `from`.
    pub fn whole(&mut self, holder: &Element, from: &str) -> Result<Tile, Fault> {
        let id = holder.text("image").map(|path| self.files.locate(from, path)).transpose();
        let id = id.map_err(|fault| fault.at(&holder.span))?;
        let transparent = holder.text("imagetrans").map(|colour| read_colour(colour, holder)).transpose()?;
        let key = (id.clone().unwrap_or_else(|| format!("{from}:{}", holder.span.bytes.start)), transparent);
        if !self.indices.contains_key(&key) {
            self.list.push(self.read(holder, id.as_deref(), transparent)?);
        }
        let image = *self.indices.entry(key).or_insert(self.list.len() - 1);
        let [width, height] = self.list[image].size;
        Ok(Tile { image, source: [0, 0, width, height], offset: (0, 0), fills_cell: false, keeps_shape: false })
    }

    /// As in Tiled, what an image says of its type and size counts before what the map says.
    fn read(&self, holder: &Element, id: Option<&str>, transparent: Option<[u8; 3]>) -> Result<Image, Fault> {
        let name = id.map_or("the embedded image".into(), |id| format!("the image `{id}`"));
        let bytes: Arc<[u8]> = match (id, holder.text("imagedata")) {
            (Some(id), _) => self
                .files
                .image(id)
                .ok_or_else(|| holder.fault(format!("{name} is missing, or is not a type that browsers show")))?,
            (_, Some(data)) => {
                let decoded =
                    base64::engine::general_purpose::STANDARD.decode(data.split_whitespace().collect::<String>());
                decoded.map_err(|error| holder.fault(format!("{name} is damaged: {error}")))?.into()
            }
            _ => return Err(holder.fault(format!("this {} has no image", holder.kind))),
        };
        let by_name = || id.and_then(media_type).filter(|media_type| media_type.starts_with("image/"));
        let media_type = raster_type(&bytes).or_else(by_name);
        let media_type = media_type.ok_or_else(|| holder.fault(format!("{name} is not a type that browsers show")))?;
        let given = || Some([holder.required("imagewidth").ok()?, holder.required("imageheight").ok()?]);
        let size = image_size(&bytes).or_else(given).ok_or_else(|| holder.fault(format!("{name} has no size")))?;
        Ok(Image { media_type, size, bytes, transparent })
    }
}

pub fn has_image(holder: &Element) -> bool {
    holder.text("image").or(holder.text("imagedata")).is_some()
}

pub fn first_frame(tileset: &Tileset, id: u32) -> Option<&Element> {
    tileset.tile(id)?.all("frame").next()
}

/// The rectangle of a tile in a sheet of this size.
fn cut(tileset: &Element, id: u32, sheet: [u32; 2]) -> Result<[u32; 4], Fault> {
    let [width, height]: [u32; 2] = [tileset.required("tilewidth")?, tileset.required("tileheight")?];
    let [margin, spacing]: [u32; 2] =
        [tileset.optional("margin")?.unwrap_or(0), tileset.optional("spacing")?.unwrap_or(0)];
    let rectangle = || {
        let columns = sheet[0].checked_sub(margin)?.checked_add(spacing)?.checked_div(width.checked_add(spacing)?)?;
        let edge = |index: u32, length: u32| index.checked_mul(length.checked_add(spacing)?)?.checked_add(margin);
        let (left, top) = (edge(id.checked_rem(columns)?, width)?, edge(id / columns, height)?);
        (top.checked_add(height)? <= sheet[1]).then_some([left, top, width, height])
    };
    rectangle().ok_or_else(|| tileset.fault(format!("the tile {id} of this tileset lies outside its image")))
}

fn read_colour(text: &str, holder: &Element) -> Result<[u8; 3], Fault> {
    let colour = u32::from_str_radix(text.trim_start_matches('#'), 16);
    let [_, red, green, blue] = colour.map_err(|_| holder.fault(format!("{text:?} is not a colour")))?.to_be_bytes();
    Ok([red, green, blue])
}
