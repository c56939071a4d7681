//! Finding room for armies on a map that says nothing of where they start.

use super::{Cell, CellSet, Search, StepRule};

impl Search {
    /// For each of `sides`, up to `size` free cells, nearest first to a corner of its own. The
    /// corners lie in the largest connected region, as far apart as sweeps from one to the next find.
    pub fn camps(&mut self, rule: &StepRule, sides: usize, size: usize) -> Vec<Vec<Cell>> {
        let mut taken = CellSet::default();
        let region = self.largest_region(rule, &mut taken);
        let farthest_from = |cells: &[Cell]| {
            let distance = |cell| cells.iter().map(|&other| rule.board.distance(cell, other)).min();
            region.iter().copied().min_by_key(|&cell| (std::cmp::Reverse(distance(cell)), cell))
        };
        let mut corners = Vec::new();
        for _ in 0..sides {
            corners.extend(farthest_from(if corners.is_empty() { &region[..region.len().min(1)] } else { &corners }));
        }
        corners.sort_unstable();

        let nearest_first = |&corner: &Cell| {
            let mut cells = self.reach(rule, corner, u32::MAX).to_vec();
            cells.sort_unstable_by_key(|&(cell, cost)| (cost, cell));
            cells.into_iter().map(|entry| entry.0)
        };
        let mut candidates: Vec<_> = corners.iter().map(nearest_first).collect();
        let mut camps = vec![Vec::new(); sides];
        taken.reset(rule.board.slots());
        for _ in 0..size.min(region.len()) {
            for (camp, candidates) in camps.iter_mut().zip(&mut candidates) {
                if let Some(cell) = candidates.find(|&cell| !taken.contains(cell)) {
                    taken.insert(cell);
                    camp.push(cell);
                }
            }
        }
        camps
    }

    fn largest_region(&mut self, rule: &StepRule, seen: &mut CellSet) -> Vec<Cell> {
        seen.reset(rule.board.slots());
        let mut largest = Vec::new();
        for start in rule.board.cells() {
            if !seen.contains(start) && rule.can_stop(start) {
                let region = self.reach(rule, start, u32::MAX);
                region.iter().for_each(|entry| seen.insert(entry.0));
                if region.len() > largest.len() {
                    largest = region.iter().map(|entry| entry.0).collect();
                }
            }
        }
        largest
    }
}
