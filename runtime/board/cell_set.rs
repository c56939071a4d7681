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
        self.insert_if(true, cell);
    }

    #[inline(always)]
    pub(super) fn insert_if(&mut self, wanted: bool, cell: Cell) {
        let flag = &mut self.flags[cell.index()];
        self.members.push_if(wanted & !*flag, cell);
        *flag |= wanted;
    }

    /// The cells, in the order in which they were added.
    pub fn cells(&self) -> &[Cell] {
        self.members.cells()
    }
}
