//! A set of cells that is emptied in constant time, so that one can serve many queries.

use super::Cell;

/// Cells in the order in which they were added.
#[derive(Debug, Default)]
pub struct CellSet {
    /// Where each cell would stand in `members`. Stale entries are harmless, so nothing is cleared.
    positions: Vec<u32>,
    members: Vec<Cell>,
}

impl CellSet {
    /// Empties the set and makes room for a board with this many slots.
    pub fn reset(&mut self, slots: usize) {
        self.positions.resize(slots, 0);
        self.members.clear();
    }

    /// Whether the cell is in the set.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.members.get(self.positions[cell.index()] as usize) == Some(&cell)
    }

    /// Adds a cell unless it is there.
    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        if !self.contains(cell) {
            self.positions[cell.index()] = self.members.len() as u32;
            self.members.push(cell);
        }
    }

    /// The cells, in the order in which they were added.
    pub fn cells(&self) -> &[Cell] {
        &self.members
    }
}
