//! The layers of a map, taken out of their groups, and the encodings of their tiles.

use std::io::Read;

use base64::Engine;

use super::element::Element;
use crate::board::Offset;
use crate::formats::map::grid_size;
use crate::rules::{Fault, Stamp};

/// The most cells in all the tile layers of a map together.
pub const MOST_LAYER_CELLS: usize = 1 << 26;
/// How far from the origin of an infinite map a chunk can be.
const FARTHEST_CHUNK: u32 = 1 << 24;

/// A layer, with what its groups pass on to it.
#[derive(Clone, Copy)]
pub struct Layer<'a> {
    pub element: &'a Element,
    pub visible: bool,
    pub opacity: f64,
    pub offset: [f64; 2],
    pub terrain: Option<&'a str>,
    pub elevation: Option<&'a str>,
    pub edge: Option<&'a str>,
    /// An effect of it or of a group round it that is not drawn, and which of them has it.
    pub effect: Option<(&'static str, &'a Element)>,
}

/// A rectangle of tiles. A layer of a finite map is one.
pub struct Chunk {
    corner: Offset,
    width: u32,
    pub stamps: Vec<Stamp>,
}

impl Chunk {
    /// Each tile, with its column and row in the file.
    pub fn tiles(&self) -> impl Iterator<Item = (Offset, Stamp)> + '_ {
        let rows = self.stamps.chunks(self.width as usize).zip(self.corner.1..);
        let cells = rows.flat_map(|(row, y)| row.iter().zip(self.corner.0..).map(move |(&stamp, x)| ((x, y), stamp)));
        cells.filter(|(_, stamp)| stamp.id().is_some())
    }
}

impl<'a> Layer<'a> {
    /// Every layer of a map, bottom first.
    pub fn all(map: &'a Element) -> Result<Vec<Self>, Fault> {
        let mut layers = Vec::new();
        let (terrain, elevation, edge, effect) = Default::default();
        Self { element: map, visible: true, opacity: 1.0, offset: [0.0; 2], terrain, elevation, edge, effect }
            .flatten(&mut layers)?;
        Ok(layers)
    }

    fn flatten(&self, layers: &mut Vec<Self>) -> Result<(), Fault> {
        let is_layer =
            |child: &&Element| matches!(child.kind.as_str(), "layer" | "objectgroup" | "imagelayer" | "group");
        for element in self.element.children.iter().filter(is_layer) {
            let [x, y] = element.pair(["offsetx", "offsety"])?;
            let layer = Self {
                element,
                visible: self.visible && element.flag("visible").unwrap_or(true),
                opacity: self.opacity * element.optional::<f64>("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0),
                offset: [self.offset[0] + x, self.offset[1] + y],
                terrain: element.property("terrain").or(self.terrain),
                elevation: element.property("elevation").or(self.elevation),
                edge: element.property("edge").or(self.edge),
                effect: effect(element).map(|effect| (effect, element)).or(self.effect),
            };
            if element.kind == "group" { layer.flatten(layers)? } else { layers.push(layer) }
        }
        Ok(())
    }

    pub fn name(&self) -> &'a str {
        self.element.text("name").unwrap_or_default()
    }

    /// What a legend can call all that is on it.
    pub fn keys(&self) -> impl Iterator<Item = String> {
        self.element.ticked().chain([format!("layer:{}", self.name())])
    }

    /// The rectangles in which a tile layer is stored.
    fn rectangles(&self, infinite: bool) -> impl Iterator<Item = &'a Element> {
        let chunks = self.element.all("chunk");
        chunks.chain(Some(self.element).filter(|layer| !infinite && layer.all("chunk").next().is_none()))
    }

    /// How many cells the file says that it holds.
    pub fn stored(&self, infinite: bool) -> Result<usize, Fault> {
        self.rectangles(infinite).map(|part| size(part).map(|(width, height)| (width * height) as usize)).sum()
    }

    pub fn chunks(&self, infinite: bool) -> Result<Vec<Chunk>, Fault> {
        self.rectangles(infinite).map(|part| self.chunk(part)).collect()
    }

    fn chunk(&self, part: &Element) -> Result<Chunk, Fault> {
        let (width, height) = size(part)?;
        let corner: Offset = (part.optional("x")?.unwrap_or(0), part.optional("y")?.unwrap_or(0));
        if corner.0.unsigned_abs().max(corner.1.unsigned_abs()) > FARTHEST_CHUNK {
            return Err(part.fault(format!("tiles lie at most {FARTHEST_CHUNK} cells from the origin")));
        }
        let (data, cells) = (part.text("data").unwrap_or_default(), (width * height) as usize);
        let stamps = match self.element.text("encoding").unwrap_or("csv") {
            "csv" => read_numbers(data, cells),
            "base64" => read_base64(data, self.element.text("compression"), cells),
            other => Err(format!("the encoding `{other}` is not supported; use CSV or Base64")),
        };
        let fault = |why: String| part.fault(format!("in the layer `{}`: {why}", self.name()));
        match stamps.map_err(fault)? {
            stamps if stamps.len() == cells => Ok(Chunk { corner, width, stamps }),
            stamps if stamps.len() > cells => Err(fault(format!("there are more than {width} by {height} tiles"))),
            stamps => Err(fault(format!("there are {} tiles, not {width} by {height}", stamps.len()))),
        }
    }
}

fn effect(layer: &Element) -> Option<&'static str> {
    let differs = |name, usual: &[&str]| layer.text(name).is_some_and(|value| !usual.contains(&&*value.to_lowercase()));
    let effects = [
        ("tint", differs("tintcolor", &["#ffffff", "#ffffffff"])),
        ("parallax", differs("parallaxx", &["1"]) || differs("parallaxy", &["1"])),
        ("blend mode", differs("mode", &["normal"])),
        ("repetition", layer.flag("repeatx") == Some(true) || layer.flag("repeaty") == Some(true)),
    ];
    effects.into_iter().find(|effect| effect.1).map(|effect| effect.0)
}

pub fn size(element: &Element) -> Result<(u32, u32), Fault> {
    grid_size(element.required("width")?, element.required("height")?, &element.span)
}

/// Each reader stops one tile past `cells`, however much the data would give.
fn read_numbers(data: &str, cells: usize) -> Result<Vec<Stamp>, String> {
    let numbers = data.split_terminator(',').map(str::trim).take(cells + 1);
    numbers.map(|number| number.parse().map(Stamp).map_err(|_| format!("{number:.20?} is not a tile's id"))).collect()
}

fn read_base64(data: &str, compression: Option<&str>, cells: usize) -> Result<Vec<Stamp>, String> {
    let damaged = |error: &dyn std::fmt::Display| format!("the tiles are damaged: {error}");
    let letters: String = data.split_whitespace().collect();
    let packed = base64::engine::general_purpose::STANDARD.decode(letters).map_err(|error| damaged(&error))?;
    let packed = packed.as_slice();
    let reader: Box<dyn Read> = match compression {
        None => Box::new(packed),
        Some("zlib") => Box::new(flate2::read::ZlibDecoder::new(packed)),
        Some("gzip") => Box::new(flate2::read::GzDecoder::new(packed)),
        Some("zstd") => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(|error| damaged(&error))?),
        Some(other) => return Err(format!("the compression `{other}` is not supported; use zlib, gzip or zstd")),
    };
    let mut bytes = Vec::new();
    reader.take(4 * (cells as u64 + 1)).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    let (words, []) = bytes.as_chunks() else { return Err(damaged(&"they end within a tile")) };
    Ok(words.iter().map(|&word| Stamp(u32::from_le_bytes(word))).collect())
}
