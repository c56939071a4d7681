//! The ways in which cells can be joined, and the arithmetic of each.
//!
//! Grids are stored by column and row. Geometry is done in *axial* coordinates, in which a
//! direction is the same offset everywhere; on squares the two systems coincide.

use super::Offset;

/// How a board's cells are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topology {
    /// Squares joined by their edges.
    Square4,
    /// Squares joined by their edges and corners.
    Square8,
    /// Pointy-topped hexes, odd rows shifted right.
    HexOddR,
    /// Pointy-topped hexes, even rows shifted right.
    HexEvenR,
    /// Flat-topped hexes, odd columns shifted down.
    HexOddQ,
    /// Flat-topped hexes, even columns shifted down.
    HexEvenQ,
    /// Named cells and the links between them.
    Graph,
}

/// North, east, south, west, then the diagonal that follows each of them clockwise.
const SQUARE: [Offset; 8] = [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];
const HEX: [Offset; 6] = [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)];

impl Topology {
    /// Every grid topology, with the name that files and the command line use.
    pub const GRIDS: [(&'static str, Self); 6] = [
        ("square4", Self::Square4),
        ("square8", Self::Square8),
        ("hex-odd-r", Self::HexOddR),
        ("hex-even-r", Self::HexEvenR),
        ("hex-odd-q", Self::HexOddQ),
        ("hex-even-q", Self::HexEvenQ),
    ];

    /// The name that files and the command line use.
    pub fn name(self) -> &'static str {
        Self::GRIDS.iter().find(|grid| grid.1 == self).map_or("graph", |grid| grid.0)
    }

    /// Whether this is one of the four hex layouts.
    pub fn is_hex(self) -> bool {
        !matches!(self, Self::Square4 | Self::Square8 | Self::Graph)
    }

    /// The axial offsets of a cell's neighbours, in the order that breaks ties between paths.
    pub(super) fn directions(self) -> &'static [Offset] {
        match self {
            Self::Square4 => &SQUARE[..4],
            Self::Square8 => &SQUARE,
            Self::Graph => &[],
            _ => &HEX,
        }
    }

    /// What scripts call each of the `directions`.
    pub(super) fn direction_names(self) -> &'static [&'static str] {
        const SQUARE: [&str; 8] =
            ["north", "east", "south", "west", "northeast", "southeast", "southwest", "northwest"];
        match self {
            Self::HexOddR | Self::HexEvenR => &["northwest", "northeast", "east", "southeast", "southwest", "west"],
            Self::HexOddQ | Self::HexEvenQ => &["north", "northeast", "southeast", "south", "southwest", "northwest"],
            _ => &SQUARE[..self.directions().len()],
        }
    }

    /// The dot product of two axial offsets. A hex's three cube coordinates lie in a plane, where it gives angles.
    pub(super) fn dot(self, a: Offset, b: Offset) -> i64 {
        let cube = |(q, r): Offset| [q, r, if self.is_hex() { -q - r } else { 0 }].map(i64::from);
        cube(a).into_iter().zip(cube(b)).map(|(a, b)| a * b).sum()
    }

    /// Which of the two neighbour patterns of an offset layout applies at a position.
    pub(super) fn parity(self, (x, y): Offset) -> usize {
        match self {
            Self::HexOddR | Self::HexEvenR => (y & 1) as usize,
            Self::HexOddQ | Self::HexEvenQ => (x & 1) as usize,
            _ => 0,
        }
    }

    #[inline]
    pub(super) fn axial(self, (x, y): Offset) -> Offset {
        let (dx, dy) = self.skew((x, y));
        (x - dx, y - dy)
    }

    #[inline]
    pub(super) fn position(self, (q, r): Offset) -> Offset {
        let (dx, dy) = self.skew((q, r));
        (q + dx, r + dy)
    }

    /// Depends only on the coordinate that both systems share, so it converts either way.
    #[inline]
    fn skew(self, (x, y): Offset) -> Offset {
        // In arithmetic, because a jump for each cell would cost more than all of this.
        let is = |a, b| i32::from((self == a) | (self == b));
        let even = is(Self::HexEvenR, Self::HexEvenQ);
        (((y + even) >> 1) * is(Self::HexOddR, Self::HexEvenR), ((x + even) >> 1) * is(Self::HexOddQ, Self::HexEvenQ))
    }

    /// The first and last column of a row that lie within `radius` of a position; the first is the
    /// greater if none does. Layouts with shifted columns have no such formula.
    #[inline(always)]
    pub(super) fn span(self, (x, y): Offset, row: i32, radius: i32) -> Option<(i32, i32)> {
        let rows_away = row - y;
        match self {
            Self::HexOddQ | Self::HexEvenQ | Self::Graph => None,
            _ if rows_away.abs() > radius => Some((1, 0)),
            Self::Square4 => Some((x - radius + rows_away.abs(), x + radius - rows_away.abs())),
            Self::Square8 => Some((x - radius, x + radius)),
            Self::HexOddR | Self::HexEvenR => {
                let (below, _) = self.position((self.axial((x, y)).0, row));
                Some((below - radius - rows_away.min(0), below + radius - rows_away.max(0)))
            }
        }
    }

    /// The number of steps between two positions of an open grid.
    pub(crate) fn distance(self, a: Offset, b: Offset) -> u32 {
        let (a, b) = (self.axial(a), self.axial(b));
        self.length((b.0 - a.0, b.1 - a.1))
    }

    /// The number of steps that an axial offset spans on an open grid.
    #[inline]
    pub(super) fn length(self, (q, r): Offset) -> u32 {
        match self {
            Self::Square4 | Self::Graph => q.unsigned_abs() + r.unsigned_abs(),
            Self::Square8 => q.unsigned_abs().max(r.unsigned_abs()),
            _ => (q.unsigned_abs() + r.unsigned_abs() + (q + r).unsigned_abs()) / 2,
        }
    }
}
