//! A map's own tiles, for whoever draws it. No rule depends on them.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::board::{Offset, Topology};

/// The tiles of a map, and the images that they are cut from. Lengths are in the pixels of its editor.
#[derive(Debug)]
pub struct Art {
    /// Where the cells lie in the picture.
    pub tiling: Tiling,
    /// The images.
    pub images: Vec<Image>,
    /// The tiles that are drawn, by id.
    pub tiles: BTreeMap<u32, Tile>,
    /// The visible layers, bottom first.
    pub layers: Vec<ArtLayer>,
    /// Whether columns, and whether rows, are drawn from the last to the first.
    pub backwards: [bool; 2],
}

/// A picture in a format that browsers show.
#[derive(Clone, Debug)]
pub struct Image {
    /// Its media type.
    pub media_type: &'static str,
    /// Its width and height in pixels.
    pub size: [u32; 2],
    /// Its contents.
    pub bytes: Arc<[u8]>,
    /// The red, green and blue of a colour that is not to be drawn.
    pub transparent: Option<[u8; 3]>,
}

/// A rectangle of an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tile {
    /// An index into [`Art::images`].
    pub image: usize,
    /// Its left, top, width and height there.
    pub source: [u32; 4],
    /// How far it is drawn from its usual place.
    pub offset: Offset,
    /// Whether it is drawn as large as its cell, and not at its own size.
    pub fills_cell: bool,
    /// Whether it keeps its proportions when it is drawn at another size.
    pub keeps_shape: bool,
}

impl Tile {
    /// Its width and height.
    pub fn size(&self) -> [f64; 2] {
        [2, 3].map(|side| f64::from(self.source[side]))
    }

    /// The transform that draws it in a box of this size, which stands on its bottom left `corner`.
    /// It is flipped and turned about the centre of that box.
    pub(crate) fn fitted(&self, stamp: Stamp, is_hex: bool, corner: [f64; 2], size: [f64; 2]) -> [f64; 6] {
        let [width, height] = self.size();
        let (wide, high) = (size[0] / width, size[1] / height);
        let (wide, high) = if self.keeps_shape { (wide.min(high), wide.min(high)) } else { (wide, high) };
        let [a, b, c, d] = stamp.matrix(is_hex);
        let [across, up] = if a == 0.0 { [size[1], size[0]] } else { size };
        let x = corner[0] + across / 2.0 + f64::from(self.offset.0) * wide;
        let y = corner[1] - up / 2.0 + f64::from(self.offset.1) * high;
        let [a, b, c, d] = [a * wide, b * wide, c * high, d * high];
        [a, b, c, d, x - (a * width + c * height) / 2.0, y - (b * width + d * height) / 2.0]
    }
}

/// One layer of a map's picture.
#[derive(Debug)]
pub struct ArtLayer {
    /// From 0 to 1.
    pub opacity: f64,
    /// What is on it.
    pub sheet: Sheet,
}

/// What is on a layer of a map's picture.
#[derive(Debug)]
pub enum Sheet {
    /// A tile for each cell.
    Grid(Arc<TileLayer>),
    /// Objects or an image, in the order in which they are drawn.
    Free(Vec<Placed>),
}

/// A sprite that is not bound to a cell.
#[derive(Clone, Copy, Debug)]
pub struct Placed {
    /// The position of its object among those of the map, if it is one.
    pub(crate) object: Option<usize>,
    /// How it is drawn.
    pub sprite: Sprite,
}

/// One sheet of tiles over the board.
#[derive(Debug)]
pub struct TileLayer {
    /// What its author calls it.
    pub name: String,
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
    pub fn sprites<'a>(&'a self, layer: &'a ArtLayer, columns: u32) -> Box<dyn Iterator<Item = Sprite> + 'a> {
        match &layer.sheet {
            Sheet::Free(placed) => Box::new(placed.iter().map(|placed| placed.sprite)),
            Sheet::Grid(grid) => {
                let positions = self.drawing_order(columns as i32, (grid.stamps.len() / columns as usize) as i32);
                let stamp = move |(x, y): Offset| grid.stamps[(y * columns as i32 + x) as usize];
                Box::new(positions.filter_map(move |position| self.sprite(grid, stamp(position), position)))
            }
        }
    }

    /// Leaves out the objects that something else draws.
    pub(crate) fn remove_objects(&mut self, is_removed: impl Fn(usize) -> bool) {
        for layer in &mut self.layers {
            if let Sheet::Free(placed) = &mut layer.sheet {
                placed.retain(|placed| !placed.object.is_some_and(&is_removed));
            }
        }
    }

    /// What is lower in the picture overlaps what is higher, unless the map says otherwise.
    fn drawing_order(&self, columns: i32, rows: i32) -> Box<dyn Iterator<Item = Offset> + '_> {
        if self.tiling.is_isometric {
            let row_of_picture =
                move |sum: i32| ((sum - rows + 1).max(0)..columns.min(sum + 1)).map(move |x| (x, sum - x));
            return Box::new((0..columns + rows - 1).flat_map(row_of_picture));
        }
        let line = |count: i32, backwards: bool| (0..count).map(move |at| if backwards { count - 1 - at } else { at });
        let passes = line(rows, self.backwards[1]).flat_map(|y| [(y, false), (y, true)]);
        Box::new(passes.flat_map(move |(y, shifted)| {
            let row = line(columns, self.backwards[0]).map(move |x| (x, y));
            row.filter(move |&position| self.tiling.is_shifted(position) == shifted)
        }))
    }

    /// A tile stands on the bottom left corner of its cell's box.
    fn sprite(&self, layer: &TileLayer, stamp: Stamp, position: Offset) -> Option<Sprite> {
        let id = stamp.id()?;
        let (tile, cell, [x, y]) = (self.tiles.get(&id)?, self.tiling.size, self.tiling.centre(position));
        let corner = [x - cell[0] / 2.0 + layer.offset[0], y + cell[1] / 2.0 + layer.offset[1]];
        let size = if tile.fills_cell { cell } else { tile.size() };
        Some(Sprite { tile: id, transform: tile.fitted(stamp, self.tiling.topology.is_hex(), corner, size) })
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
    /// Whether squares are seen from a corner, so that columns count to the lower right and rows to the lower left.
    pub is_isometric: bool,
    /// How far the whole grid is moved.
    pub origin: [f64; 2],
}

impl Tiling {
    /// A grid that is seen from above, in the top left corner of its picture.
    pub fn upright(topology: Topology, size: [f64; 2], side: f64) -> Self {
        Self { topology, size, side, is_isometric: false, origin: [0.0; 2] }
    }

    /// The centre of the cell at a column and row.
    pub fn centre(&self, (x, y): Offset) -> [f64; 2] {
        let (pitch, shift) = (self.pitch(), if self.is_shifted((x, y)) { 0.5 } else { 0.0 });
        let (x, y) = (f64::from(x), f64::from(y));
        let steps = match (self.is_isometric, self.staggers_columns()) {
            (true, _) => [(x - y) / 2.0, (x + y) / 2.0],
            (_, true) => [x, y + shift],
            _ => [x + shift, y],
        };
        [0, 1].map(|axis| self.origin[axis] + steps[axis] * pitch[axis] + self.size[axis] / 2.0)
    }

    /// The column and row of the cell that holds a point.
    pub fn position(&self, point: [f64; 2]) -> Offset {
        let [x, y] = [0, 1].map(|axis| (point[axis] - self.origin[axis]) / self.pitch()[axis]);
        let steps = if self.is_isometric { [y + x - 0.5, y - x + 0.5] } else { [x, y] };
        let [x, y] = steps.map(|steps| steps.floor().clamp(-1e9, 1e9) as i32);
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
            _ if self.is_isometric => vec![[0.0, -y], [x, 0.0], [0.0, y], [-x, 0.0]],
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
