//! Dijkstra in which each cell is paid for once, and no cost is kept.
//!
//! Time stands for cost. A step has two parts: getting to a cell's border, which depends on the side and is
//! mostly free, and entering the cell, which does not. So the first way to touch a cell is the cheapest.

use super::cell_list::{Appender, CellList};
use super::{Board, Cell, StepRule};

#[derive(Debug, Default)]
pub(super) struct Flood {
    /// For each cell, the last flood that touched it.
    marks: Vec<u16>,
    mark: u16,
    /// The cells that are still to be entered and those still to be touched, by their time modulo the length.
    to_enter: Vec<CellList>,
    to_touch: Vec<CellList>,
    waiting: usize,
    /// The cells that the present moment has touched first.
    fresh: CellList,
    pub visited: u64,
}

/// Where the flood goes on from the cells of one moment.
pub(super) struct Front<'a> {
    marks: &'a mut [u16],
    mark: u16,
    fresh: Appender<'a>,
    to_touch: &'a mut [CellList],
    time: u32,
    /// How many cells are in `to_touch`.
    late: usize,
}

impl Front<'_> {
    /// Touches a neighbour now, if the way is open.
    #[inline(always)]
    pub fn touch(&mut self, is_open: bool, cell: Cell) {
        let mark = &mut self.marks[cell.index()];
        self.fresh.push_if(is_open & (*mark != self.mark), cell);
        *mark = std::hint::select_unpredictable(is_open, self.mark, *mark);
    }

    /// Touches any cell after some time, which may be 0.
    #[inline(always)]
    pub fn touch_after(&mut self, is_open: bool, cell: Cell, wait: u32) {
        let is_wanted = is_open & (self.marks[cell.index()] != self.mark);
        self.to_touch[self.time.wrapping_add(wait) as usize & (self.to_touch.len() - 1)].push_if(is_wanted, cell);
        self.late += usize::from(is_wanted);
    }
}

impl Flood {
    pub fn begin(&mut self, rule: &StepRule) {
        if self.marks.len() < rule.board.slots() || self.mark == u16::MAX {
            (self.marks, self.mark) = (vec![0; rule.board.slots()], 0);
        }
        self.mark += 1;
        let span = (rule.dearest_step() as usize + 1).next_power_of_two();
        if span > self.to_enter.len() {
            self.to_enter.resize_with(span, CellList::default);
            self.to_touch.resize_with(span, CellList::default);
        }
    }

    /// Has a cell entered at a time that is at most one step away.
    pub fn seed(&mut self, cell: Cell, time: u32) {
        self.marks[cell.index()] = self.mark;
        self.to_enter[time as usize].push_if(true, cell);
        self.waiting += 1;
    }

    /// Runs until nothing waits. When a cell is entered, `go_on` touches those that it leads to. For each that
    /// is new, `delay` says how long entering it takes, or 0 for ever.
    #[inline(always)]
    pub fn spread(
        &mut self,
        board: &Board,
        mut go_on: impl FnMut(Cell, u32, &mut Front),
        mut delay: impl FnMut(Cell, u32) -> u32,
    ) {
        let (marks, mark) = (&mut self.marks[..board.slots()], self.mark);
        let (to_enter, to_touch) = (&mut self.to_enter[..], &mut self.to_touch[..]);
        let (last, mut waiting, mut late, mut time) = (to_enter.len() - 1, std::mem::take(&mut self.waiting), 0, 0_u32);
        while waiting + late > 0 {
            let due = to_enter[time as usize & last].take();
            waiting -= due.len();
            self.visited += due.len() as u64;
            let fresh = self.fresh.appender(board.slots().min(due.len() * board.most_neighbours()));
            let mut front = Front { marks, mark, fresh, to_touch, time, late };
            for &cell in due {
                go_on(cell, time, &mut front);
            }
            late = front.late;
            drop(front);
            if late > 0 {
                for &cell in to_touch[time as usize & last].take() {
                    self.fresh.push_if(std::mem::replace(&mut marks[cell.index()], mark) != mark, cell);
                    late -= 1;
                }
            }
            for &cell in self.fresh.take() {
                let delay = delay(cell, time);
                to_enter[time.wrapping_add(delay) as usize & last].push_if(delay > 0, cell);
                waiting += usize::from(delay > 0);
            }
            time = time.wrapping_add(1);
        }
    }
}
