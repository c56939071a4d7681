//! Boards of named cells and two-way links.

use std::collections::{BTreeMap, VecDeque};

use super::Cell;

/// The most cells in a graph. Distances between all pairs are kept, so that range costs one look-up.
pub const MAX_GRAPH_CELLS: usize = 2048;

const APART: u16 = u16::MAX;

#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Graph {
    pub names: Vec<String>,
    pub by_name: BTreeMap<String, Cell>,
    pub links: Vec<Vec<Cell>>,
    hops: Vec<u16>,
}

impl Graph {
    pub fn new(names: Vec<String>, pairs: &[(Cell, Cell)]) -> Self {
        let count = names.len();
        let mut links = vec![Vec::new(); count];
        for &(a, b) in pairs.iter().filter(|(a, b)| a != b) {
            links[a.index()].push(b);
            links[b.index()].push(a);
        }
        for neighbours in &mut links {
            neighbours.sort_unstable();
            neighbours.dedup();
        }
        let mut hops = vec![APART; count * count];
        let mut frontier = VecDeque::new();
        for (origin, row) in hops.chunks_mut(count.max(1)).enumerate() {
            row[origin] = 0;
            frontier.push_back(origin);
            while let Some(cell) = frontier.pop_front() {
                for next in &links[cell] {
                    if row[next.index()] == APART {
                        row[next.index()] = row[cell] + 1;
                        frontier.push_back(next.index());
                    }
                }
            }
        }
        let by_name = names.iter().cloned().zip((0..).map(Cell)).collect();
        Self { names, by_name, links, hops }
    }

    /// The fewest links between two cells. Unlinked cells are farther apart than any range.
    pub fn distance(&self, a: Cell, b: Cell) -> u32 {
        u32::from(self.hops[a.index() * self.names.len() + b.index()])
    }

    pub fn connected(&self, a: Cell, b: Cell) -> bool {
        self.distance(a, b) != u32::from(APART)
    }

    /// Whether `middle` lies on a shortest way from `a` to `b`: the graph's idea of a straight line.
    pub fn between(&self, a: Cell, middle: Cell, b: Cell) -> bool {
        self.connected(a, b) && self.distance(a, middle) + self.distance(middle, b) == self.distance(a, b)
    }
}
