//! Reach, paths and distance maps over the step rule: a flood, A*, and Dijkstra where a flood will not do.

use super::flood::Flood;
use super::queue::BucketQueue;
use super::stepping::{ANY, DIAGONALS, LARGE, RELIEF, SMALL, Stepping};
use super::{Cell, StepRule};

/// The distance of a cell from which no goal can be reached.
pub const UNREACHABLE: u32 = u32::MAX;

/// Scratch space for searches. Keep one and reuse it: once it has grown to the board, a query
/// allocates nothing and touches only the cells that it explores.
///
/// ```
/// use turnwright::board::*;
///
/// let board = Board::grid(Topology::Square4, 3, 1, |_| true);
/// let ground = Ground::new(&[TerrainId(0), TerrainId(1), TerrainId(0)]);
/// let costs = Costs::new(vec![Entry::costing(1), Entry::costing(2)]);
/// let rule = StepRule::new(&board, &ground, Diagonals::default(), Mover::alone(&costs));
/// let mut search = Search::default();
/// assert_eq!(search.reach(&rule, Cell(0), 2), [(Cell(0), 0), (Cell(1), 2)]);
/// assert_eq!(search.path(&rule, Cell(0), Cell(2), u32::MAX), Some(3));
/// assert_eq!(search.way(), [Cell(0), Cell(1), Cell(2)]);
/// ```
#[derive(Debug, Default)]
pub struct Search {
    nodes: Vec<Node>,
    /// For each cell of a path, the one before it.
    from: Vec<Cell>,
    /// Counts down, so that what an earlier search left compares as worse than any cost.
    generation: u32,
    queue: BucketQueue,
    flood: Flood,
    reached: Vec<(Cell, u32)>,
    way: Vec<Cell>,
    settled: u64,
}

/// A search's generation, then a cell's cost, then whether that cost may still fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Node(u64);

impl Node {
    const UNSEEN: Self = Self(u64::MAX);
    const LAST_GENERATION: u32 = (1 << 31) - 2;

    #[inline(always)]
    fn open(generation: u32, cost: u32) -> Self {
        Self(u64::from(generation) << 33 | u64::from(cost) << 1 | 1)
    }
}

impl Search {
    /// The cells on which a move of at most `budget` points can end, each with its cost, cheapest
    /// first. The start is always among them.
    pub fn reach(&mut self, rule: &StepRule, start: Cell, budget: u32) -> &[(Cell, u32)] {
        self.reached.clear();
        self.flood.begin(rule);
        self.flood.seed(start, 0);
        match rule.case() {
            SMALL => self.flood_within(Stepping::<SMALL>(rule), start, budget),
            LARGE => self.flood_within(Stepping::<LARGE>(rule), start, budget),
            DIAGONALS => self.flood_within(Stepping::<DIAGONALS>(rule), start, budget),
            RELIEF => self.flood_within(Stepping::<RELIEF>(rule), start, budget),
            _ => self.flood_within(Stepping::<ANY>(rule), start, budget),
        }
        &self.reached
    }

    #[inline(never)]
    fn flood_within<const CASE: u8>(&mut self, rule: Stepping<CASE>, start: Cell, budget: u32) {
        self.flood.spread(
            rule.0.board,
            #[inline(always)]
            |cell, cost, front| {
                if cell == start || rule.can_stop(cell) {
                    self.reached.push((cell, cost));
                }
                if cost < budget && (cell == start || !rule.halts(cell)) {
                    rule.for_each_way::<true>(
                        cell,
                        #[inline(always)]
                        |way| match rule.surcharge(way) {
                            None => front.touch(way.is_open, way.far_end),
                            Some(extra) => front.touch_after(way.is_open & (extra < budget - cost), way.far_end, extra),
                        },
                    );
                }
            },
            #[inline(always)]
            |cell, cost| {
                let step = rule.least_cost(cell);
                step * u32::from(step <= budget - cost)
            },
        );
    }

    /// The cost of the cheapest move from `start` that ends on `goal` within `budget` points.
    /// [`Search::way`] then has its cells.
    pub fn path(&mut self, rule: &StepRule, start: Cell, goal: Cell, budget: u32) -> Option<u32> {
        self.way.clear();
        if goal != start && !rule.can_stop(goal) {
            return None;
        }
        // A step adds its cost to the total, and as much again to the estimate.
        self.begin(rule, rule.estimate(start, goal), 2 * rule.dearest_step());
        self.from.resize(self.nodes.len(), start);
        self.offer(true, start, 0, rule.estimate(start, goal));
        while let Some((cell, cost)) = self.settle() {
            if cell == goal {
                let back = |&cell: &Cell| (cell != start).then(|| self.from[cell.index()]);
                self.way.extend(std::iter::successors(Some(goal), back));
                self.way.reverse();
                return Some(cost);
            }
            if cell == start || !rule.halts(cell) {
                rule.for_each_step(
                    cell,
                    #[inline(always)]
                    |next, step| {
                        if (1..=budget - cost).contains(&step)
                            && Node::open(self.generation, cost + step) < self.nodes[next.index()]
                        {
                            self.from[next.index()] = cell;
                            self.offer(true, next, cost + step, (cost + step).wrapping_add(rule.estimate(next, goal)));
                        }
                    },
                );
            }
        }
        None
    }

    /// The cells of the last path found, both ends included.
    pub fn way(&self) -> &[Cell] {
        &self.way
    }

    /// How many cells all its searches have visited: their work, the same on every machine.
    pub(crate) fn cells_visited(&self) -> u64 {
        self.settled + self.flood.visited
    }

    /// Fills `distances` with the cost from each cell to the nearest goal, or [`UNREACHABLE`].
    /// Zones of control do not count: they end a move, not a journey.
    ///
    /// Given a cell and some points as `near`, it covers the cells that can be reached from there
    /// with those points, and may leave others out. The work then does not grow with the board.
    pub fn distances(&mut self, rule: &StepRule, goals: &[Cell], near: Option<(Cell, u32)>, distances: &mut Vec<u32>) {
        distances.clear();
        distances.resize(rule.board.slots(), UNREACHABLE);
        // A cell that is wanted is at most the way back to the centre farther from a goal than the
        // centre is, and the way back costs at most one step more than the way there. No cell on its
        // cheapest path can then have a cost and an estimate that add up to more than this.
        let bound = near.filter(|_| rule.is_two_way()).and_then(|(centre, points)| {
            let from_centre = self.cost_to_nearest(rule, centre, goals)?;
            Some((centre, from_centre.checked_add(points.checked_mul(2)?)?.checked_add(rule.dearest_step())?))
        });
        let is_wanted = |cell, cost: u32| {
            bound.is_none_or(|(centre, bound)| cost.saturating_add(rule.estimate(centre, cell)) <= bound)
        };
        if rule.is_uniform() {
            let cost_to_enter = |cell| match rule.is_small {
                true => Stepping::<SMALL>(rule).least_cost(cell),
                false => Stepping::<LARGE>(rule).least_cost(cell),
            };
            // A way back from a cell pays for that cell, so it spreads once that is paid.
            self.flood.begin(rule);
            for &goal in goals.iter().filter(|&&goal| is_wanted(goal, 0)) {
                distances[goal.index()] = 0;
                self.flood.seed(goal, cost_to_enter(goal).max(rule.cheapest_step()));
            }
            return self.flood.spread(
                rule.board,
                #[inline(always)]
                |cell, _, front| {
                    rule.board.sweep_neighbours(
                        false,
                        cell,
                        #[inline(always)]
                        |_, next| front.touch(true, next),
                    )
                },
                #[inline(always)]
                |cell, cost| {
                    let step = cost_to_enter(cell) * u32::from(is_wanted(cell, cost));
                    distances[cell.index()] = std::hint::select_unpredictable(step > 0, cost, UNREACHABLE);
                    step
                },
            );
        }
        self.begin(rule, 0, rule.dearest_step());
        for &goal in goals {
            self.offer(true, goal, 0, 0);
        }
        while let Some((cell, cost)) = self.settle() {
            if is_wanted(cell, cost) {
                distances[cell.index()] = cost;
                Stepping::<ANY>(rule).for_each_step_back(
                    cell,
                    #[inline(always)]
                    |previous, step| self.offer_step(previous, cost, step),
                );
            }
        }
    }

    /// The cost from a cell to the nearest goal that can be entered, whatever zones of control say.
    fn cost_to_nearest(&mut self, rule: &StepRule, start: Cell, goals: &[Cell]) -> Option<u32> {
        let mut goals = goals.to_vec();
        goals.sort_unstable();
        self.begin(rule, 0, rule.dearest_step());
        self.offer(true, start, 0, 0);
        while let Some((cell, cost)) = self.settle().filter(|_| rule.can_stop(start)) {
            if goals.binary_search(&cell).is_ok() {
                return Some(cost);
            }
            rule.for_each_step(cell, |next, step| self.offer_step(next, cost, step));
        }
        None
    }

    fn begin(&mut self, rule: &StepRule, lowest: u32, spread: u32) {
        if self.nodes.len() < rule.board.slots() || self.generation == 0 {
            self.nodes = vec![Node::UNSEEN; rule.board.slots()];
            self.generation = Node::LAST_GENERATION;
        }
        self.generation -= 1;
        self.queue.reset(lowest, spread);
    }

    /// Queues a cell if it is `allowed` and this is the cheapest way to it so far.
    #[inline(always)]
    fn offer(&mut self, allowed: bool, cell: Cell, cost: u32, priority: u32) {
        let (offered, node) = (Node::open(self.generation, cost), &mut self.nodes[cell.index()]);
        let is_better = allowed & (offered < *node);
        *node = std::hint::select_unpredictable(is_better, offered, *node);
        self.queue.push_if(is_better, priority, cell);
    }

    #[inline(always)]
    fn offer_step(&mut self, cell: Cell, cost_so_far: u32, step: u32) {
        let cost = cost_so_far.saturating_add(step);
        self.offer(step > 0, cell, cost, cost);
    }

    /// The next cell whose cost is final. A cell that was offered twice is queued twice.
    #[inline(always)]
    fn settle(&mut self) -> Option<(Cell, u32)> {
        loop {
            let cell = self.queue.pop()?;
            let node = &mut self.nodes[cell.index()];
            if node.0 & 1 == 1 {
                node.0 -= 1;
                self.settled += 1;
                return Some((cell, (node.0 >> 1) as u32));
            }
        }
    }
}
