//! A map's own tiles, for whoever draws it. No rule depends on them.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::board::{Offset, Topology};

/// The tiles of a map, and the images that they are cut from.
#[derive(Debug)]
pub struct Art {
    /// Where the cells lie in the picture.
    pub tiling: Tiling,
    /// The images.
    pub images: Vec<Image>,
    /// The tiles that the visible layers use, by id.
    pub tiles: BTreeMap<u32, Tile>,
    /// The layers, bottom first, with the hidden ones.
    pub layers: Arc<[TileLayer]>,
}

/// A PNG or SVG file.
#[derive(Clone, Debug)]
pub struct Image {
    /// Its media type.
    pub media_type: &'static str,
    /// Its width and height in pixels.
    pub size: [u32; 2],
    /// Its contents.
    pub bytes: Arc<[u8]>,
}

/// A rectangle of an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    /// An index into [`Art::images`].
    pub image: usize,
    /// Its left, top, width and height there.
    pub source: [u32; 4],
    /// How far it is drawn from its usual place.
    pub offset: Offset,
}

/// One sheet of tiles over the board.
#[derive(Debug)]
pub struct TileLayer {
    /// What its author calls it.
    pub name: String,
    /// Whether it is drawn. A hidden layer still gives terrain.
    pub visible: bool,
    /// From 0 to 1.
    pub opacity: f64,
    /// How far it is drawn from its usual place, in pixels.
    pub offset: [f64; 2],
    /// How many cells its file holds, the empty ones included.
    pub stored: usize,
    /// What is on each slot of the board.
    pub stamps: Vec<Stamp>,
}

/// A tile's id, with how it is flipped and turned in the top four bits, as Tiled stores it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stamp(pub u32);

impl Stamp {
    /// The tile's id, unless there is no tile.
    pub fn id(self) -> Option<u32> {
        Some(self.0 & 0x0fff_ffff).filter(|&id| id != 0)
    }

    /// The flips and turns as `[a, b, c, d]`, which take `x, y` to `ax + cy, bx + dy`.
    fn matrix(self, is_hex: bool) -> [f64; 4] {
        let [horizontal, vertical, third, fourth] = [31, 30, 29, 28].map(|bit| self.0 >> bit & 1 == 1);
        let [x, y] = [horizontal, vertical].map(|flipped| if flipped { -1.0 } else { 1.0 });
        if is_hex {
            // Hexes are flipped and then turned, by 60 degrees for one bit and 120 for the other.
            let half_root = 0.75_f64.sqrt();
            let turns = [(1.0, 0.0), (0.5, half_root), (-0.5, half_root), (-1.0, 0.0)];
            let (cos, sin) = turns[usize::from(third) + 2 * usize::from(fourth)];
            [cos * x, sin * x, -sin * y, cos * y]
        } else if third {
            // Squares have their axes swapped, and are then flipped.
            [0.0, y, x, 0.0]
        } else {
            [x, 0.0, 0.0, y]
        }
    }
}

/// One tile in its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    /// Its key in [`Art::tiles`].
    pub tile: u32,
    /// Takes the tile, with its top left corner at the origin, to its place in the picture, flips
    /// included. It is what SVG's `matrix(…)` and a canvas's `transform` take.
    pub transform: [f64; 6],
}

impl Art {
    /// What a layer shows, in the order in which it is drawn, on a board that is `columns` wide.
    pub fn sprites<'a>(&'a self, layer: &'a TileLayer, columns: u32) -> impl Iterator<Item = Sprite> + 'a {
        let stamps = if layer.visible { layer.stamps.as_slice() } else { &[] };
        // Where columns are staggered, the low cells of a row overlap the high ones.
        let passes = stamps.chunks(columns as usize).zip(0..).flat_map(|row| [(row, false), (row, true)]);
        passes.flat_map(move |((row, y), shifted)| {
            let cells = row.iter().zip(0..).filter(move |&(_, x)| self.tiling.is_shifted((x, y)) == shifted);
            cells.filter_map(move |(&stamp, x)| self.sprite(layer, stamp, (x, y)))
        })
    }

    /// A tile stands on the bottom left corner of its cell's box, and is turned about its own centre.
    fn sprite(&self, layer: &TileLayer, stamp: Stamp, position: Offset) -> Option<Sprite> {
        let (id, is_hex) = (stamp.id()?, self.tiling.topology.is_hex());
        let tile = self.tiles.get(&id)?;
        let [width, height] = [2, 3].map(|side| f64::from(tile.source[side]) / 2.0);
        let [a, b, c, d] = stamp.matrix(is_hex);
        let (across, up) = if a == 0.0 { (height, width) } else { (width, height) };
        let [x, y] = self.tiling.centre(position);
        let x = x - self.tiling.size[0] / 2.0 + across + f64::from(tile.offset.0) + layer.offset[0];
        let y = y + self.tiling.size[1] / 2.0 - up + f64::from(tile.offset.1) + layer.offset[1];
        Some(Sprite { tile: id, transform: [a, b, c, d, x - a * width - c * height, y - b * width - d * height] })
    }
}

/// Where the cells of a grid lie in a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tiling {
    /// The grid.
    pub topology: Topology,
    /// The width and height of the box round one cell.
    pub size: [f64; 2],
    /// The length of the two edges of a hex that lie along that box.
    pub side: f64,
}

impl Tiling {
    /// The centre of the cell at a column and row.
    pub fn centre(&self, (x, y): Offset) -> [f64; 2] {
        let (pitch, shift) = (self.pitch(), if self.is_shifted((x, y)) { 0.5 } else { 0.0 });
        let (x, y) = (f64::from(x), f64::from(y));
        let (x, y) = if self.staggers_columns() { (x, y + shift) } else { (x + shift, y) };
        [x * pitch[0] + self.size[0] / 2.0, y * pitch[1] + self.size[1] / 2.0]
    }

    /// The column and row of the cell that holds a point.
    pub fn position(&self, point: [f64; 2]) -> Offset {
        let [x, y] = [0, 1].map(|axis| (point[axis] / self.pitch()[axis]).floor().clamp(-1e9, 1e9) as i32);
        if !self.topology.is_hex() {
            return (x, y);
        }
        // How many times its size a cell would have to be to reach the point.
        let reach = |&position: &Offset| {
            let centre = self.centre(position);
            let [dx, dy] = [0, 1].map(|axis| (point[axis] - centre[axis]).abs() * 2.0 / self.size[axis]);
            let (along, across, length) =
                if self.staggers_columns() { (dx, dy, self.size[0]) } else { (dy, dx, self.size[1]) };
            across.max(along + across * (1.0 - self.side / length))
        };
        let nearby = [(x, y), (x - 1, y), (x, y - 1), (x - 1, y - 1)];
        nearby.into_iter().min_by(|a, b| reach(a).total_cmp(&reach(b))).unwrap_or((x, y))
    }

    /// The corners of a cell, from its centre.
    pub(crate) fn outline(&self) -> Vec<[f64; 2]> {
        let ([x, y], side) = (self.size.map(|length| length / 2.0), self.side / 2.0);
        match (self.topology.is_hex(), self.staggers_columns()) {
            (false, _) => vec![[-x, -y], [x, -y], [x, y], [-x, y]],
            (true, true) => vec![[-x, 0.0], [-side, -y], [side, -y], [x, 0.0], [side, y], [-side, y]],
            (true, false) => vec![[0.0, -y], [x, -side], [x, side], [0.0, y], [-x, side], [-x, -side]],
        }
    }

    /// Whether a cell is in a row or column that is shifted by half a cell.
    pub fn is_shifted(&self, (x, y): Offset) -> bool {
        match self.topology {
            Topology::HexOddR => y & 1 == 1,
            Topology::HexEvenR => y & 1 == 0,
            Topology::HexOddQ => x & 1 == 1,
            Topology::HexEvenQ => x & 1 == 0,
            _ => false,
        }
    }

    /// Whether it is columns that are shifted, not rows.
    pub fn staggers_columns(&self) -> bool {
        matches!(self.topology, Topology::HexOddQ | Topology::HexEvenQ)
    }

    /// The distance from one column, and from one row, to the next.
    fn pitch(&self) -> [f64; 2] {
        let [width, height] = self.size;
        match (self.topology.is_hex(), self.staggers_columns()) {
            (false, _) => [width, height],
            (true, true) => [(width + self.side) / 2.0, height],
            (true, false) => [width, (height + self.side) / 2.0],
        }
    }
}
