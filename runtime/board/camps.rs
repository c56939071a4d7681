//! Finding room for armies.

use super::{Cell, CellSet, Search, StepRule};

impl Search {
    /// For each side, up to `size` free cells, nearest first to its start. A side with none gets a
    /// corner of the largest connected region, as far from the others as sweeps from one to the next find.
    pub fn camps(&mut self, rule: &StepRule, starts: &[Option<Cell>], size: usize) -> Vec<Vec<Cell>> {
        let mut taken = CellSet::default();
        let region = if starts.contains(&None) { self.largest_region(rule, &mut taken) } else { Vec::new() };
        let farthest_from = |cells: &[Cell]| {
            let distance = |cell| cells.iter().map(|&other| rule.board.distance(cell, other)).min();
            region.iter().copied().min_by_key(|&cell| (std::cmp::Reverse(distance(cell)), cell))
        };
        let mut corners: Vec<_> = starts.iter().flatten().copied().collect();
        let given = corners.len();
        for _ in given..starts.len() {
            corners.extend(farthest_from(if corners.is_empty() { &region[..region.len().min(1)] } else { &corners }));
        }
        corners[given..].sort_unstable();
        let mut found = corners[given..].iter().copied();

        // Enough for one army, even if the others take all theirs from among them.
        let enough = size.saturating_mul(starts.len());
        let nearest_first = |start: &Option<Cell>| {
            let corner = start.or_else(|| found.next());
            let mut cells = corner.map_or(Vec::new(), |corner| self.surroundings(rule, corner, enough));
            cells.sort_unstable_by_key(|&(cell, cost)| (cost, cell));
            // A start can be on an islet, or walled in. The rest of its army then stands as near as it can.
            if let Some(start) = start.filter(|_| cells.len() <= enough) {
                let inside = cells.len();
                cells.extend(rule.board.cells().map(|cell| (cell, rule.board.distance(start, cell))));
                cells[inside..].sort_unstable_by_key(|&(cell, distance)| (distance, cell));
            }
            cells.into_iter().map(|entry| entry.0).filter(|&cell| rule.can_stop(cell))
        };
        let mut candidates: Vec<_> = starts.iter().map(nearest_first).collect();
        let mut camps = vec![Vec::new(); starts.len()];
        taken.reset(rule.board.slots());
        for _ in 0..size.min(rule.board.slots()) {
            for (camp, candidates) in camps.iter_mut().zip(&mut candidates) {
                if let Some(cell) = candidates.find(|&cell| !taken.contains(cell)) {
                    taken.insert(cell);
                    camp.push(cell);
                }
            }
        }
        camps
    }

    /// All the cells within some cost of `centre`, and more than `count` if there are so many.
    fn surroundings(&mut self, rule: &StepRule, centre: Cell, count: usize) -> Vec<(Cell, u32)> {
        let near = (count as u32).saturating_mul(rule.dearest_step());
        let budget = if self.reach(rule, centre, near).len() > count { near } else { u32::MAX };
        self.reach(rule, centre, budget).to_vec()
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
                if 2 * largest.len() > rule.board.slots() {
                    break;
                }
            }
        }
        largest
    }
}
