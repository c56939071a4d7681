//! A bucket queue: constant-time push and pop for small integer priorities that never decrease.

use super::Cell;

#[derive(Debug, Default)]
pub(super) struct BucketQueue {
    ring: Vec<Vec<Cell>>,
    mask: u32,
    lowest: u32,
    len: usize,
}

impl BucketQueue {
    /// Empties the queue for priorities from `lowest`, none more than `spread` above the last popped.
    pub fn reset(&mut self, lowest: u32, spread: u32) {
        if self.len > 0 {
            self.ring[..=self.mask as usize].iter_mut().for_each(Vec::clear);
        }
        let size = (spread + 1).next_power_of_two();
        if self.ring.len() < size as usize {
            self.ring.resize_with(size as usize, Vec::new);
        }
        (self.mask, self.lowest, self.len) = (size - 1, lowest, 0);
    }

    #[inline]
    pub fn push(&mut self, priority: u32, cell: Cell) {
        self.ring[(priority & self.mask) as usize].push(cell);
        self.len += 1;
    }

    /// The cell with the lowest priority; of equals, the one pushed last.
    #[inline]
    pub fn pop(&mut self) -> Option<Cell> {
        self.len = self.len.checked_sub(1)?;
        loop {
            if let Some(cell) = self.ring[(self.lowest & self.mask) as usize].pop() {
                return Some(cell);
            }
            self.lowest = self.lowest.wrapping_add(1);
        }
    }
}
