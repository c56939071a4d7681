//! A bucket queue: constant-time push and pop for small integer priorities that never decrease.

use std::hint::select_unpredictable;

use super::Cell;

const EMPTY: u32 = u32::MAX;

/// Each bucket is a list through `entries`, newest first.
#[derive(Debug, Default)]
pub(super) struct BucketQueue {
    ring: Vec<u32>,
    entries: Vec<(Cell, u32)>,
    lowest: u32,
    popped: usize,
}

impl BucketQueue {
    /// Empties the queue for priorities from `lowest`, none more than `spread` above the last popped.
    pub fn reset(&mut self, lowest: u32, spread: u32) {
        self.ring.clear();
        self.ring.resize((spread + 1).next_power_of_two() as usize, EMPTY);
        self.entries.clear();
        (self.lowest, self.popped) = (lowest, 0);
    }

    /// Pushes a cell if `wanted`. On rough ground that is a toss-up, and a wrong guess of the
    /// processor costs more than the push, so the work is done either way and then kept or not.
    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, priority: u32, cell: Cell) {
        let (position, bucket) = (self.entries.len(), priority as usize & (self.ring.len() - 1));
        let newest = &mut self.ring[bucket];
        self.entries.push((cell, *newest));
        self.entries.truncate(position + usize::from(wanted));
        *newest = select_unpredictable(wanted, position as u32, *newest);
    }

    /// The cell with the lowest priority; of equals, the one pushed last.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<Cell> {
        while self.popped < self.entries.len() {
            let bucket = self.lowest as usize & (self.ring.len() - 1);
            if let Some(&(cell, older)) = self.entries.get(self.ring[bucket] as usize) {
                self.ring[bucket] = older;
                self.popped += 1;
                return Some(cell);
            }
            self.lowest = self.lowest.wrapping_add(1);
        }
        None
    }
}
