//! What lies and stands on each cell, in the one flat array that searches read.

use super::{Cell, Relief};

/// A kind of terrain: an index into tables that the caller owns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct TerrainId(pub u16);

/// The solid piece on a cell, reduced to what movement needs: a bit for its side, and
/// [`Presence::CONTROLS`] if it holds the cells around it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Presence(pub u16);

impl Presence {
    /// Nothing solid stands here.
    pub const NONE: Self = Self(0);
    /// The piece exerts a zone of control.
    pub const CONTROLS: u16 = 1 << 15;
    /// The bits that stand for sides.
    pub const SIDES: u16 = !Self::CONTROLS;
}

/// The terrain of every cell, who blocks it, and the board's [`Relief`].
#[derive(Clone, Debug, Default)]
pub struct Ground {
    cells: Vec<(TerrainId, Presence)>,
    /// Its elevations and edges.
    pub relief: Relief,
}

impl Ground {
    /// Empty ground with the given terrain, one for each slot of the board.
    pub fn new(terrain: &[TerrainId]) -> Self {
        Self { cells: terrain.iter().map(|&terrain| (terrain, Presence::NONE)).collect(), relief: Relief::default() }
    }

    /// The same ground with these elevations and edges.
    #[must_use]
    pub fn with_relief(self, relief: Relief) -> Self {
        Self { relief, ..self }
    }

    /// The terrain of a cell.
    #[inline]
    pub fn terrain(&self, cell: Cell) -> TerrainId {
        self.cells[cell.index()].0
    }

    /// What blocks a cell.
    #[inline]
    pub fn presence(&self, cell: Cell) -> Presence {
        self.cells[cell.index()].1
    }

    /// Changes the terrain of a cell, and returns what it was.
    pub fn set_terrain(&mut self, cell: Cell, terrain: TerrainId) -> TerrainId {
        std::mem::replace(&mut self.cells[cell.index()].0, terrain)
    }

    /// Changes what blocks a cell.
    #[inline]
    pub fn set_presence(&mut self, cell: Cell, presence: Presence) {
        self.cells[cell.index()].1 = presence;
    }
}
