//! Dijkstra for boards on which a cell costs the same from every side.
//!
//! The first way to such a cell is the cheapest, so each is looked at once and no cost is kept.

use super::cell_list::CellList;
use super::{Board, Cell, StepRule};

#[derive(Debug, Default)]
pub(super) struct Flood {
    /// For each cell, the last flood that came to it.
    marks: Vec<u16>,
    mark: u16,
    /// The cells that wait, by their time modulo the length.
    ring: Vec<CellList>,
    waiting: usize,
    /// The cells that the present moment has found.
    fresh: CellList,
    pub visited: u64,
}

impl Flood {
    pub fn begin(&mut self, rule: &StepRule) {
        if self.marks.len() < rule.board.slots() || self.mark == u16::MAX {
            (self.marks, self.mark) = (vec![0; rule.board.slots()], 0);
        }
        self.mark += 1;
        let span = (rule.dearest_step() as usize + 1).next_power_of_two();
        self.ring.resize_with(span.max(self.ring.len()), CellList::default);
    }

    /// Has a cell spread at a time that is at most one step away.
    pub fn seed(&mut self, cell: Cell, time: u32) {
        self.marks[cell.index()] = self.mark;
        self.ring[time as usize].push_if(true, cell);
        self.waiting += 1;
    }

    /// Runs until no cell waits. When a cell's time comes, `spreads` says whether the flood goes on
    /// to its neighbours. For each that is new, `delay` says how long it waits, or 0 for ever.
    #[inline(always)]
    pub fn spread(
        &mut self,
        board: &Board,
        mut spreads: impl FnMut(Cell, u32) -> bool,
        mut delay: impl FnMut(Cell, u32) -> u32,
    ) {
        let (marks, mark, ring) = (&mut self.marks[..board.slots()], self.mark, &mut self.ring[..]);
        let (last, mut waiting, mut time) = (ring.len() - 1, std::mem::take(&mut self.waiting), 0_u32);
        while waiting > 0 {
            let due = ring[time as usize & last].take();
            waiting -= due.len();
            self.visited += due.len() as u64;
            let mut fresh = self.fresh.appender(board.slots().min(due.len() * board.most_neighbours()));
            for &cell in due {
                if spreads(cell, time) {
                    board.sweep_neighbours(
                        cell,
                        #[inline(always)]
                        |next| fresh.push_if(std::mem::replace(&mut marks[next.index()], mark) != mark, next),
                    );
                }
            }
            drop(fresh);
            for &cell in self.fresh.take() {
                let delay = delay(cell, time);
                ring[time.wrapping_add(delay) as usize & last].push_if(delay > 0, cell);
                waiting += usize::from(delay > 0);
            }
            time = time.wrapping_add(1);
        }
    }
}
