//! A list of cells that grows without a branch.
//!
//! On rough ground most tests are a toss-up, and a wrong guess of the processor costs more than a
//! write. So a cell is written either way, and the list then lengthened or not.

use super::Cell;

#[derive(Debug, Default)]
pub(super) struct CellList {
    room: Vec<Cell>,
    length: usize,
}

impl CellList {
    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, cell: Cell) {
        match self.room.get_mut(self.length) {
            Some(slot) => *slot = cell,
            None => self.grow(cell),
        }
        self.length += usize::from(wanted);
    }

    #[cold]
    fn grow(&mut self, filler: Cell) {
        self.room.resize(2 * self.room.len() + 64, filler);
    }

    #[inline]
    pub fn cells(&self) -> &[Cell] {
        &self.room[..self.length]
    }

    /// Empties the list, and returns what it held.
    #[inline]
    pub fn take(&mut self) -> &[Cell] {
        &self.room[..std::mem::take(&mut self.length)]
    }
}
