//! From a file's columns, rows and pixels to the cells of a board.

use super::element::Element;
use super::layers::size;
use crate::board::{Cell, Offset, Topology};
use crate::formats::map::grid_size;
use crate::rules::{Fault, Tiling};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Orientation {
    /// Orthogonal or hexagonal: drawn as the board lies.
    Upright,
    /// Squares seen from a corner. Objects are measured along the board's own axes.
    Isometric,
    /// The same squares, stored in zigzag rows as hexes are.
    Staggered,
}

pub struct Frame {
    pub orientation: Orientation,
    /// Where the file's cells lie among its objects.
    pub tiling: Tiling,
    pub topology: Topology,
    pub width: u32,
    pub height: u32,
    origin: Offset,
    /// A tile's width over its height.
    aspect: f64,
    /// The length of an isometric map's columns, which puts its top corner that far from the left.
    left_of_top: f64,
}

impl Frame {
    /// The frame of a map that is to hold `tiles`. Square cells have the neighbours that `usual` gives them.
    pub fn new(map: &Element, usual: Topology, tiles: impl Iterator<Item = Offset>) -> Result<Self, Fault> {
        let [width, height] = [map.required::<u32>("tilewidth")?, map.required("tileheight")?].map(f64::from);
        if width.min(height) < 2.0 {
            return Err(map.fault("a tile is at least 2 pixels wide and high"));
        }
        let square = if usual == Topology::Square8 { usual } else { Topology::Square4 };
        let hex = match (map.text("staggeraxis") == Some("x"), map.text("staggerindex") == Some("even")) {
            (false, false) => Topology::HexOddR,
            (false, true) => Topology::HexEvenR,
            (true, false) => Topology::HexOddQ,
            (true, true) => Topology::HexEvenQ,
        };
        // Tiled rounds the size of a staggered cell down to even numbers.
        let even = [width, height].map(|length| length - length % 2.0);
        let (orientation, topology, size, side) = match map.required::<String>("orientation")?.as_str() {
            "orthogonal" => (Orientation::Upright, square, [width, height], 0.0),
            "isometric" => (Orientation::Isometric, square, [height, height], 0.0),
            "hexagonal" => (Orientation::Upright, hex, even, map.measure("hexsidelength")?.max(0.0)),
            "staggered" => (Orientation::Staggered, hex, even, 0.0),
            other => {
                let help = "a map is orthogonal, hexagonal, isometric or staggered".to_owned();
                return Err(map.fault(format!("the orientation `{other}` is not supported")).help(help));
            }
        };
        let tiling = Tiling::upright(topology, size, side);
        let topology = if orientation == Orientation::Staggered { square } else { topology };
        let (aspect, left_of_top) = (width / height, map.measure("height")? * height);
        let frame = Self { orientation, tiling, topology, width: 0, height: 0, origin: (0, 0), aspect, left_of_top };
        frame.fitted(map, tiles)
    }

    /// A finite map keeps its own size, and an infinite one is cut to its tiles.
    fn fitted(self, map: &Element, tiles: impl Iterator<Item = Offset>) -> Result<Self, Fault> {
        let bounds = if map.flag("infinite") == Some(true) {
            self.bounds(tiles)
        } else {
            let (width, height) = size(map).map(|(width, height)| (width as i32, height as i32))?;
            let sides = (0..height).flat_map(|y| [(0, y), (width - 1, y)]);
            self.bounds(sides.chain((0..width).flat_map(|x| [(x, 0), (x, height - 1)])))
        };
        let ((mut left, mut top), (right, bottom)) =
            bounds.ok_or_else(|| map.fault("this infinite map has no tiles"))?;
        // Cutting off an odd number of rows or columns would turn one hex layout into another.
        match (self.topology.is_hex(), self.tiling.staggers_columns()) {
            (true, true) => left &= !1,
            (true, false) => top &= !1,
            _ => {}
        }
        let (width, height) = grid_size((right - left + 1).into(), (bottom - top + 1).into(), &map.span)?;
        Ok(Self { width, height, origin: (left, top), ..self })
    }

    fn bounds(&self, positions: impl Iterator<Item = Offset>) -> Option<(Offset, Offset)> {
        let points = positions.map(|position| self.unstaggered(position)).map(|point| (point, point));
        points.reduce(|(low, high), ((x, y), _)| ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y))))
    }

    /// A position along the board's own axes.
    fn unstaggered(&self, (x, y): Offset) -> Offset {
        if self.orientation != Orientation::Staggered {
            return (x, y);
        }
        // In half tiles, a step along one axis goes right and down, and along the other left and down.
        let shift = i64::from(self.tiling.is_shifted((x, y))) - i64::from(self.tiling.is_shifted((0, 0)));
        let (x, y) = (i64::from(x), i64::from(y));
        let (across, down) = if self.tiling.staggers_columns() { (x, 2 * y + shift) } else { (2 * x + shift, y) };
        (((down + across) / 2) as i32, ((down - across) / 2) as i32)
    }

    /// The slot of the board for a column and row of the file.
    pub fn slot(&self, position: Offset) -> Option<Cell> {
        let (x, y) = self.unstaggered(position);
        let (x, y) = (x.wrapping_sub(self.origin.0) as u32, y.wrapping_sub(self.origin.1) as u32);
        (x < self.width && y < self.height).then(|| Cell(y * self.width + x))
    }

    /// Whether two slots have a side in common.
    pub fn share_a_side(&self, a: Cell, b: Cell) -> bool {
        let [a, b] = [a, b].map(|cell| ((cell.0 % self.width) as i32, (cell.0 / self.width) as i32));
        if self.topology.is_hex() { self.topology } else { Topology::Square4 }.distance(a, b) == 1
    }

    pub fn slots(&self) -> usize {
        (self.width * self.height) as usize
    }

    /// Where the board's cells lie in Tiled's picture of the map.
    pub fn picture(&self) -> Tiling {
        let [width, height] = self.tiling.size;
        let size = [if self.orientation == Orientation::Isometric { width * self.aspect } else { width }, height];
        let first_cell = self.on_screen(self.tiling.centre((0, 0)));
        let is_isometric = self.orientation != Orientation::Upright;
        let tiling = Tiling { is_isometric, ..Tiling::upright(self.topology, size, self.tiling.side) };
        // The file's cell 0,0 is the board's cell at minus its origin.
        let on_board = tiling.centre((-self.origin.0, -self.origin.1));
        Tiling { origin: [0, 1].map(|axis| first_cell[axis] - on_board[axis]), ..tiling }
    }

    /// Where an object's position is in that picture.
    pub fn on_screen(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        if self.orientation == Orientation::Isometric {
            [(x - y + self.left_of_top) * self.aspect / 2.0, (x + y) / 2.0]
        } else {
            [x, y]
        }
    }

    /// A layer's offset, which is always in pixels of the screen, as objects are measured.
    pub fn object_offset(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        if self.orientation == Orientation::Isometric { [y + x / self.aspect, y - x / self.aspect] } else { [x, y] }
    }
}
