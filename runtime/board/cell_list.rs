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

    /// For a loop of at most `most` pushes, which keeps the length in a register.
    #[inline(always)]
    pub fn appender(&mut self, most: usize) -> Appender<'_> {
        while self.room.len() <= self.length + most {
            self.grow(Cell::default());
        }
        Appender { room: &mut self.room, length: self.length, home: &mut self.length }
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

pub(super) struct Appender<'a> {
    room: &'a mut [Cell],
    length: usize,
    home: &'a mut usize,
}

impl Appender<'_> {
    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, cell: Cell) {
        self.room[self.length] = cell;
        self.length += usize::from(wanted);
    }
}

impl Drop for Appender<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.home = self.length;
    }
}
