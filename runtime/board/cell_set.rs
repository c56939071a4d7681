//! A set of cells that is emptied in the time that it took to fill, so that one can serve many queries.

use super::Cell;
use super::cell_list::CellList;

/// Cells in the order in which they were added.
#[derive(Debug, Default)]
pub struct CellSet {
    /// For each cell, whether it is a member.
    flags: Vec<bool>,
    members: CellList,
}

impl CellSet {
    /// Empties the set and makes room for a board with this many slots.
    pub fn reset(&mut self, slots: usize) {
        self.members.take().iter().for_each(|cell| self.flags[cell.index()] = false);
        self.flags.resize(slots, false);
    }

    /// Whether the cell is in the set.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.flags[cell.index()]
    }

    /// Adds a cell unless it is there.
    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        self.members.push_if(!std::mem::replace(&mut self.flags[cell.index()], true), cell);
    }

    /// Adds each of at most `most` cells.
    #[inline(always)]
    pub(super) fn insert_all(&mut self, cells: impl Iterator<Item = Cell>, most: usize) {
        let (flags, mut list) = (&mut self.flags[..], self.members.appender(most));
        cells.for_each(|cell| list.push_if(!std::mem::replace(&mut flags[cell.index()], true), cell));
    }

    /// The cells, in the order in which they were added.
    pub fn cells(&self) -> &[Cell] {
        self.members.cells()
    }
}
