//! Reach and A*, beside the `pathfinding` crate and `hexx`, on the same maps under the same rule.

use std::hint::black_box;

use hexx::{Hex, HexOrientation, OffsetHexMode};
use pathfinding::prelude::{astar, dijkstra_reach};
use turnwright::board::*;
use turnwright::engine::Stream;

use crate::{Table, rate, versus};

const COSTS: [u8; 4] = [1, 2, 3, 0];
const ALLY: u16 = 1 << 1;
const ENEMY: u16 = 1 << 2;

/// 60% plain, 20% forest, 10% hill and 10% river, with a piece on one cell in `crowd`.
struct Field {
    board: Board,
    ground: Ground,
    costs: Costs,
    /// For the peers: each cell's cost, or 0 where it is blocked, and whether an enemy is beside it.
    plain: Vec<(u8, bool)>,
    /// Open cells away from the edges, in random order.
    starts: Vec<Cell>,
    footprint: &'static [Offset],
    /// For the peers: a bit for each direction in which a cell has a wall. Empty where the ground is flat and open.
    walls: Vec<u8>,
}

const DIAGONALS: Diagonals = Diagonals { straight: 2, diagonal: 3, cut_corners: false };
const CLIMB: i16 = 1;

impl Field {
    fn new(topology: Topology, side: u32, crowd: Option<u64>) -> Self {
        let mut stream = Stream::new(side.into(), 0);
        let mut draw =
            |cell: Cell, round: u64, bound| Stream::scale(stream.at(u64::from(cell.0) + (round << 32)), bound);
        let board = Board::grid(topology, side, side, |_| true);
        let terrain: Vec<_> =
            board.cells().map(|cell| TerrainId([0, 0, 0, 0, 0, 0, 1, 1, 2, 3][draw(cell, 0, 10) as usize])).collect();
        let mut ground = Ground::new(&terrain);
        for cell in board.cells().filter(|&cell| crowd.is_some_and(|crowd| draw(cell, 1, crowd) == 0)) {
            ground.set_presence(cell, Presence(Presence::CONTROLS | if cell.0 % 2 == 0 { ALLY } else { ENEMY }));
        }
        let describe = |cell| {
            let mut controlled = false;
            board.for_each_neighbour(cell, |_, next| controlled |= ground.presence(next).0 & ENEMY != 0);
            (
                if ground.presence(cell) == Presence::NONE { COSTS[usize::from(ground.terrain(cell).0)] } else { 0 },
                controlled,
            )
        };
        let plain: Vec<_> = board.cells().map(describe).collect();
        let mut starts: Vec<_> = board.cells().filter(|cell| plain[cell.index()].0 > 0).collect();
        starts.sort_by_cached_key(|&cell| draw(cell, 2, u64::MAX));
        starts.truncate(200);
        let costs =
            Costs::new(COSTS.map(|cost| if cost == 0 { Entry::IMPASSABLE } else { Entry::costing(cost) }).into());
        let costs = costs.with_tolls(vec![Toll { across: None, link: None }]);
        Self { board, ground, costs, plain, starts, footprint: &[], walls: Vec::new() }
    }

    /// The same for a piece of two cells by two.
    fn with_footprint(self) -> Self {
        let footprint = &[(1, 0), (0, 1), (1, 1)];
        let whole = |cell: Cell| {
            let part = |&offset| self.board.shifted(cell, offset).map_or((0, false), |part| self.plain[part.index()]);
            footprint.iter().map(part).fold(self.plain[cell.index()], |(cost, halts), part| {
                (if cost == 0 || part.0 == 0 { 0 } else { cost.max(part.0) }, halts || part.1)
            })
        };
        let plain: Vec<_> = self.board.cells().map(whole).collect();
        let starts = self.starts.iter().copied().filter(|cell| plain[cell.index()].0 > 0).collect();
        Self { plain, starts, footprint, ..self }
    }

    /// The same with elevations from 0 to 2, and a wall between one pair of cells in ten.
    fn with_relief(mut self) -> Self {
        let (mut stream, board) = (Stream::new(1, 1), &self.board);
        let mut draws = (0..).map(|position| Stream::scale(stream.at(position), 10));
        for cell in board.cells() {
            self.ground.relief.set_elevation(cell, [0, 0, 0, 0, 0, 0, 1, 1, 1, 2][draws.next().unwrap() as usize]);
            board.for_each_neighbour(cell, |_, other| {
                if other > cell && draws.next() == Some(0) {
                    self.ground
                        .relief
                        .set_edge([cell, other], Some(Edge::new(board, [cell, other], EdgeId(0), false, false)));
                }
            });
        }
        self.walls = vec![0; board.slots()];
        for cell in board.cells() {
            self.plain[cell.index()].1 = false;
            board.for_each_neighbour(cell, |direction, other| match self.ground.relief.edge(cell, other) {
                Some(_) => self.walls[cell.index()] |= 1 << direction,
                None => self.plain[cell.index()].1 |= self.ground.presence(other).0 & ENEMY != 0,
            });
        }
        self
    }

    fn rule(&self) -> StepRule<'_> {
        let (sides, footprint, climb) = (ALLY | ENEMY, self.footprint, CLIMB as u32);
        let mover = Mover {
            blocked_by: sides,
            crowded_by: sides,
            halted_by: ENEMY,
            footprint,
            climb,
            ..Mover::alone(&self.costs)
        };
        StepRule::new(&self.board, &self.ground, DIAGONALS, mover)
    }

    /// The peers get each cell's cost and zone of control worked out beforehand, and allocate nothing for a step.
    fn steps(&self, from: Cell, start: Cell) -> smallvec::SmallVec<[(Cell, u32); 8]> {
        let mut steps = smallvec::SmallVec::new();
        if from == start || !self.plain[from.index()].1 {
            self.board.for_each_neighbour(from, |direction, to| {
                let cost = u32::from(self.plain[to.index()].0) * self.weight(from, direction, to);
                steps.extend((cost > 0).then_some((to, cost)))
            });
        }
        steps
    }

    fn weight(&self, from: Cell, direction: usize, to: Cell) -> u32 {
        if self.board.topology() == Topology::Square8 {
            let ((x, y), (to_x, to_y)) = (self.board.position(from), self.board.position(to));
            let is_open =
                |at| self.board.cell(at).is_some_and(|side| COSTS[usize::from(self.ground.terrain(side).0)] > 0);
            return match direction {
                0..4 => DIAGONALS.straight.into(),
                _ => u32::from(DIAGONALS.diagonal) * u32::from(is_open((x, to_y)) && is_open((to_x, y))),
            };
        }
        let rise = || self.ground.relief.elevation(to) - self.ground.relief.elevation(from);
        self.walls.get(from.index()).is_none_or(|walls| walls & 1 << direction == 0 && rise() <= CLIMB).into()
    }

    fn reach_beside_pathfinding(&self, budget: u32, target: f64) -> String {
        let theirs = |start, _| {
            let reach = dijkstra_reach(&start, |&cell| self.steps(cell, start));
            reach.take_while(|item| item.total_cost <= budget).count() as u64
        };
        against(self.our_reach(budget), self.time(theirs), target)
    }

    /// Queries a second, and the sum of their answers.
    fn time(&self, mut query: impl FnMut(Cell, Cell) -> u64) -> (f64, u64) {
        let mut sum = 0;
        let rate = rate(|| {
            sum = self.starts.iter().zip(self.starts.iter().rev()).map(|(&from, &to)| black_box(query(from, to))).sum();
            self.starts.len() as u64
        });
        (rate, sum)
    }

    fn our_reach(&self, budget: u32) -> (f64, u64) {
        let (rule, mut search) = (self.rule(), Search::default());
        self.time(|start, _| search.reach(&rule, start, budget).len() as u64)
    }
}

fn against((ours, our_sum): (f64, u64), (theirs, their_sum): (f64, u64), target: f64) -> String {
    assert_eq!(our_sum, their_sum, "the peer found something else");
    format!("{:9.2} µs {}", 1e6 / ours, versus(Some(ours / theirs), target, "pathfinding"))
}

pub fn run(table: &Table) {
    for (topology, budget) in [Topology::Square4, Topology::HexOddR]
        .into_iter()
        .flat_map(|topology| [5, 8, 20].map(|budget| (topology, budget)))
    {
        let field = Field::new(topology, 64, Some(20));
        table.row(&format!("reach, {budget} points, 64² {}", topology.name()), || {
            field.reach_beside_pathfinding(budget, 5.0)
        });
        if topology.is_hex() {
            table.row(&format!("reach, {budget} points, 64² hexes, beside hexx"), || against_hexx(&field, budget));
        }
    }
    let crowded = |topology| Field::new(topology, 64, Some(20));
    table.row("reach with diagonals, 16 points", || crowded(Topology::Square8).reach_beside_pathfinding(16, 4.0));
    table.row("reach with a footprint, 16 points", || {
        crowded(Topology::Square4).with_footprint().reach_beside_pathfinding(16, 4.0)
    });
    table.row("reach with elevation and edges, 8 points", || {
        crowded(Topology::Square4).with_relief().reach_beside_pathfinding(8, 4.0)
    });
    table.row("reach, 8 points, 2048² against 64²", || {
        let [small, large] = [64, 2048].map(|side| Field::new(Topology::Square4, side, Some(20)).our_reach(8).0);
        format!("{:9.2} µs {:7.3} × the time", 1e6 / large, small / large)
    });
    for side in [64, 512] {
        table.row(&format!("path, weighted {side}²"), || {
            let mut field = Field::new(Topology::Square4, side, None);
            field.starts.truncate(if side > 64 { 40 } else { 200 });
            let (rule, mut search) = (
                StepRule::new(&field.board, &field.ground, Diagonals::default(), Mover::alone(&field.costs)),
                Search::default(),
            );
            let theirs = |from, to| {
                astar(
                    &from,
                    |&cell| field.steps(cell, from),
                    |&cell| field.board.distance(cell, to),
                    |&cell| cell == to,
                )
            };
            let ours = field.time(|from, to| search.path(&rule, from, to, u32::MAX).map_or(0, u64::from));
            against(ours, field.time(|from, to| theirs(from, to).map_or(0, |found| found.1.into())), 3.0)
        });
    }
}

/// `hexx` has blockers but no zones of control, so it does a little less than we do.
fn against_hexx(field: &Field, budget: u32) -> String {
    let (mode, orientation) = (OffsetHexMode::Odd, HexOrientation::Pointy);
    let extra_cost = |hex: Hex| {
        u32::from(field.plain[field.board.cell(hex.to_offset_coordinates(mode, orientation).into())?.index()].0)
            .checked_sub(1)
    };
    let theirs = field.time(|start, _| {
        let origin = Hex::from_offset_coordinates(field.board.position(start).into(), mode, orientation);
        hexx::algorithms::field_of_movement(origin, budget, extra_cost).len() as u64
    });
    let ours = field.our_reach(budget).0;
    format!("{:9.2} µs {}", 1e6 / ours, versus(Some(ours / theirs.0), 20.0, "hexx"))
}
