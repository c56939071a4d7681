//! Dijkstra for boards on which a cell costs the same from every side.
//!
//! The first way to such a cell is the cheapest, so each is looked at once and no cost is kept.
//! On rough ground most tests are a toss-up, and a wrong guess of the processor costs more than a
//! write. So lists are written to either way, and then lengthened or not.

use super::{Board, Cell, StepRule};

#[derive(Debug, Default)]
pub(super) struct Flood {
    /// For each cell, the last flood that came to it.
    marks: Vec<u16>,
    mark: u16,
    /// The cells that wait, by their time modulo the length.
    ring: Vec<List>,
    waiting: usize,
    fresh: List,
}

#[derive(Debug, Default)]
struct List {
    room: Vec<Cell>,
    length: usize,
}

impl List {
    #[inline(always)]
    fn push_if(&mut self, wanted: bool, cell: Cell) {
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
}

impl Flood {
    pub fn begin(&mut self, rule: &StepRule) {
        if self.marks.len() < rule.board.slots() || self.mark == u16::MAX {
            (self.marks, self.mark) = (vec![0; rule.board.slots()], 0);
        }
        self.mark += 1;
        let span = (rule.dearest_step() as usize + 1).next_power_of_two();
        self.ring.resize_with(span.max(self.ring.len()), List::default);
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
            let due = &mut ring[time as usize & last];
            let count = std::mem::take(&mut due.length);
            let mut found = 0;
            for &cell in due.room[..count].iter().filter(|&&cell| spreads(cell, time)) {
                while self.fresh.room.len() <= found + board.most_neighbours() {
                    self.fresh.grow(cell);
                }
                let fresh = &mut self.fresh.room[..];
                board.sweep_neighbours(cell, |next| {
                    fresh[found] = next;
                    found += usize::from(std::mem::replace(&mut marks[next.index()], mark) != mark);
                });
            }
            waiting -= count;
            for &cell in &self.fresh.room[..found] {
                let delay = delay(cell, time);
                ring[time.wrapping_add(delay) as usize & last].push_if(delay > 0, cell);
                waiting += usize::from(delay > 0);
            }
            time = time.wrapping_add(1);
        }
    }
}
