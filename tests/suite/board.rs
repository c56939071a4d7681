//! The board on every topology, against the `pathfinding` crate and geometry written out afresh.

use std::collections::{BTreeMap, BTreeSet};

use pathfinding::prelude::{bfs, dijkstra_all};
use proptest::prelude::*;
use turnwright::board::*;

use crate::support::seeded;

const COSTS: [u8; 5] = [1, 1, 2, 5, 0];
const OPAQUE: [bool; 5] = [false, false, false, true, true];
/// What each kind of edge costs. Those from 2 on block sight.
const TOLLS: [Option<u8>; 4] = [Some(0), Some(3), Some(1), None];
const ALLY: u16 = 1 << 1;
const ENEMY: u16 = 1 << 2;

#[derive(Clone, Debug)]
struct World {
    topology: Topology,
    width: i32,
    /// For each slot: its terrain, whether it exists, and the side that stands on it.
    cells: Vec<(u16, bool, u16)>,
    links: Vec<(u32, u32)>,
    diagonals: Diagonals,
    zones: bool,
    pass_allies: bool,
    wide: bool,
    /// Empty for a level board.
    heights: Vec<i16>,
    /// Each with its kind, and whether it is one way. Of two between the same cells the later counts.
    edges: Vec<(Cell, Cell, usize, bool)>,
    climb: u32,
    drop: u32,
}

fn worlds(topology: Topology) -> impl Strategy<Value = World> {
    let cell = (0..5_u16, prop::bool::weighted(0.93), prop_oneof![16 => Just(0), 1 => Just(ALLY), 1 => Just(ENEMY)]);
    let diagonals = (prop::sample::select(vec![(1, 1), (2, 3), (70, 99), (1, 2)]), any::<bool>());
    (1..10_i32, 1..10_i32, diagonals, any::<[bool; 3]>()).prop_flat_map(move |(width, height, diagonals, flags)| {
        let count = (width * height) as u32;
        let links = prop::collection::vec((0..count, 0..count), 0..2 * count as usize);
        // Most edges are short, so that they lie between neighbours.
        let span = prop_oneof![4 => Just(1), 4 => Just(width as u32), 2 => Just(width as u32 + 1), 1 => 1..=count];
        let edges = prop::collection::vec((0..count, span, 0..TOLLS.len(), any::<[bool; 2]>()), 0..count as usize);
        let heights = prop::collection::vec(prop_oneof![3 => Just(0), 2 => -2..4_i16], count as usize);
        let relief = (prop::option::of(heights), prop::option::of(edges), 0..3_u32, 0..4_u32);
        (prop::collection::vec(cell.clone(), count as usize), links, relief).prop_map(
            move |(mut cells, links, relief)| {
                cells.iter_mut().for_each(|cell| cell.1 |= topology == Topology::Graph);
                let ((straight, diagonal), cut_corners) = diagonals;
                let [zones, pass_allies, wide] = flags;
                let diagonals = Diagonals { straight, diagonal, cut_corners };
                // Under column layouts a footprint's offsets are not those of the rows.
                let wide = wide && !matches!(topology, Topology::Graph | Topology::HexOddQ | Topology::HexEvenQ);
                let (heights, edges, climb, drop) =
                    (relief.0.unwrap_or_default(), relief.1.unwrap_or_default(), relief.2, relief.3);
                let edges =
                    edges.into_iter().map(|(a, span, kind, [one_way, backwards])| match (a, (a + span) % count) {
                        (a, b) if backwards => (Cell(b), Cell(a), kind, one_way),
                        (a, b) => (Cell(a), Cell(b), kind, one_way),
                    });
                let edges = edges.filter(|(a, b, ..)| a != b && cells[a.index()].1 && cells[b.index()].1).collect();
                World {
                    topology,
                    width,
                    cells,
                    links,
                    diagonals,
                    zones,
                    pass_allies,
                    wide,
                    heights,
                    edges,
                    climb,
                    drop,
                }
            },
        )
    })
}

impl World {
    fn board(&self) -> Board {
        let count = self.cells.len() as u32;
        if self.topology == Topology::Graph {
            let links: Vec<_> = self.links.iter().map(|&(a, b)| (Cell(a), Cell(b))).collect();
            return Board::graph((0..count).map(|id| format!("c{id}")).collect(), &links);
        }
        Board::grid(self.topology, self.width as u32, count / self.width as u32, |cell| self.cells[cell.index()].1)
    }

    /// The ground, with the mover's own cells marked as a piece's are.
    fn ground(&self, start: Cell) -> Ground {
        let mut ground = Ground::new(&self.cells.iter().map(|cell| TerrainId(cell.0)).collect::<Vec<_>>());
        for (index, cell) in (0..).zip(&self.cells).filter(|(_, cell)| cell.1) {
            let side = if self.body(start).contains(&Some(Cell(index))) { ALLY } else { cell.2 };
            ground.set_presence(Cell(index), Presence(if side == 0 { 0 } else { side | Presence::CONTROLS }));
        }
        (0..).zip(&self.heights).for_each(|(index, &height)| _ = ground.relief.set_elevation(Cell(index), height));
        let board = self.board();
        for &(a, b, kind, one_way) in &self.edges {
            ground.relief.set_edge([a, b], Some(Edge::new(&board, [a, b], EdgeId(kind as u16), one_way, kind >= 2)));
        }
        ground
    }

    /// The kind of the edge that counts for a step.
    fn edge(&self, from: Cell, to: Cell) -> Option<usize> {
        let edge = self.edges.iter().rfind(|edge| [(from, to), (to, from)].contains(&(edge.0, edge.1)))?;
        (!edge.3 || edge.0 == from).then_some(edge.2)
    }

    fn toll(&self, from: Cell, to: Cell) -> Option<u32> {
        self.edge(from, to).map_or(Some(0), |kind| TOLLS[kind].map(u32::from))
    }

    /// What edges add to a step to a neighbour, with those at the corner of a diagonal one.
    fn tolls(&self, from: Cell, to: Cell) -> Option<u32> {
        let ((x, y), (to_x, to_y)) = (self.xy(from), self.xy(to));
        if self.topology != Topology::Square8 || x == to_x || y == to_y {
            return self.toll(from, to);
        }
        let round =
            |side: Option<Cell>| side.map_or(Some(0), |side| Some(self.toll(from, side)? + self.toll(side, to)?));
        let ways = [round(self.at(x, to_y)), round(self.at(to_x, y))];
        let cheaper = ways.iter().flatten().min().filter(|_| self.diagonals.cut_corners || !ways.contains(&None));
        Some(self.toll(from, to)? + cheaper?)
    }

    fn is_astride(&self, cell: Cell) -> bool {
        matches!(self.body(cell)[..], [Some(head), Some(tail)] if self.toll(head, tail).and(self.toll(tail, head)).is_none())
    }

    fn at(&self, x: i32, y: i32) -> Option<Cell> {
        let index = y * self.width + x;
        let exists =
            (0..self.width).contains(&x) && y >= 0 && self.cells.get(index as usize).is_some_and(|cell| cell.1);
        exists.then_some(Cell(index as u32))
    }

    fn xy(&self, cell: Cell) -> (i32, i32) {
        (cell.0 as i32 % self.width, cell.0 as i32 / self.width)
    }

    /// Neighbours as the layouts are usually tabulated, with no axial coordinates.
    fn neighbours(&self, cell: Cell) -> Vec<Cell> {
        let (x, y) = self.xy(cell);
        let lean = |line: i32, shifted: i32| if line % 2 == shifted { 1 } else { -1 };
        let mut offsets = vec![(1, 0), (-1, 0), (0, 1), (0, -1)];
        match self.topology {
            Topology::Square4 => {}
            Topology::Square8 => offsets.extend([(1, 1), (1, -1), (-1, 1), (-1, -1)]),
            Topology::HexOddR => offsets.extend([(lean(y, 1), 1), (lean(y, 1), -1)]),
            Topology::HexEvenR => offsets.extend([(lean(y, 0), 1), (lean(y, 0), -1)]),
            Topology::HexOddQ => offsets.extend([(1, lean(x, 1)), (-1, lean(x, 1))]),
            Topology::HexEvenQ => offsets.extend([(1, lean(x, 0)), (-1, lean(x, 0))]),
            Topology::Graph => {
                let ends = self.links.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
                return ends.filter(|&(a, b)| a == cell.0 && b != a).map(|(_, b)| Cell(b)).collect();
            }
        }
        offsets.into_iter().filter_map(|(dx, dy)| self.at(x + dx, y + dy)).collect()
    }

    fn body(&self, cell: Cell) -> Vec<Option<Cell>> {
        let (x, y) = self.xy(cell);
        [Some(cell)].into_iter().chain(self.wide.then(|| self.at(x - 1, y))).collect()
    }

    fn side(&self, cell: Cell, start: Cell) -> u16 {
        if self.body(start).contains(&Some(cell)) { 0 } else { self.cells[cell.index()].2 }
    }

    fn terrain_cost(&self, cell: Option<Cell>) -> u32 {
        cell.map_or(0, |cell| COSTS[usize::from(self.cells[cell.index()].0)].into())
    }

    fn can_stop(&self, cell: Cell, start: Cell) -> bool {
        let is_free = |part: &Option<Cell>| part.is_some_and(|part| self.side(part, start) == 0);
        cell == start || (self.body(cell).iter().all(is_free) && !self.is_astride(cell))
    }

    /// The step rule, as the rules sheets word it.
    fn steps(&self, from: Cell, start: Cell) -> Vec<(Cell, u32)> {
        let beside_enemy = |part: &Cell| {
            self.neighbours(*part)
                .iter()
                .any(|&next| self.side(next, start) == ENEMY && self.tolls(*part, next).is_some())
        };
        if self.zones && from != start && self.body(from).iter().flatten().any(beside_enemy) {
            return Vec::new();
        }
        let step = |to: Cell| {
            let body = self.body(to);
            let blocks = |side| side == ENEMY || (side == ALLY && !self.pass_allies);
            if body
                .iter()
                .any(|&part| self.terrain_cost(part) == 0 || part.is_some_and(|part| blocks(self.side(part, start))))
            {
                return None;
            }
            let cost = body.iter().map(|&part| self.terrain_cost(part)).max()?;
            if self.is_astride(to) {
                return None;
            }
            if !self.neighbours(from).contains(&to) {
                let weight = if self.topology == Topology::Square8 { self.diagonals.straight } else { 1 };
                return Some((to, (cost + u32::from(TOLLS[self.edge(from, to)?]?)) * u32::from(weight)));
            }
            let mut toll = 0;
            for (a, b) in self.body(from).into_iter().zip(body).filter_map(|(a, b)| a.zip(b)) {
                let [low, high] = [a, b].map(|cell| i64::from(self.heights.get(cell.index()).copied().unwrap_or(0)));
                toll = self
                    .tolls(a, b)
                    .filter(|_| high - low <= self.climb.into() && low - high <= self.drop.into())?
                    .max(toll);
            }
            let cost = cost + toll;
            let ((x, y), (to_x, to_y)) = (self.xy(from), self.xy(to));
            let open = self.terrain_cost(self.at(x, to_y)) > 0 && self.terrain_cost(self.at(to_x, y)) > 0;
            match self.topology {
                Topology::Square8 if x == to_x || y == to_y => Some((to, cost * u32::from(self.diagonals.straight))),
                Topology::Square8 => {
                    (open || self.diagonals.cut_corners).then_some((to, cost * u32::from(self.diagonals.diagonal)))
                }
                _ => Some((to, cost)),
            }
        };
        let linked =
            self.edges.iter().flat_map(|edge| [(edge.0, edge.1), (edge.1, edge.0)]).filter(|ends| ends.0 == from);
        self.neighbours(from).into_iter().chain(linked.map(|ends| ends.1)).filter_map(step).collect()
    }

    fn mover<'a>(&self, costs: &'a Costs, start: Cell) -> Mover<'a> {
        Mover {
            footprint: if self.wide { &[(-1, 0)] } else { &[] },
            origin: Some(start),
            blocked_by: if self.pass_allies { ENEMY } else { ALLY | ENEMY },
            crowded_by: ALLY | ENEMY,
            halted_by: if self.zones { ENEMY } else { 0 },
            climb: self.climb,
            drop: self.drop,
            ..Mover::alone(costs)
        }
    }
}

fn costs() -> Costs {
    Costs::new(COSTS.map(|cost| if cost == 0 { Entry::IMPASSABLE } else { Entry::costing(cost) }).into())
        .with_tolls(TOLLS.map(|toll| Toll { across: toll, link: toll }).into())
}

fn on_every_topology(check: impl Fn(&World, &Board)) {
    for topology in Topology::GRIDS.map(|grid| grid.1).into_iter().chain([Topology::Graph]) {
        proptest!(seeded(64), |(world in worlds(topology))| check(&world, &world.board()));
    }
}

#[test]
fn reach_and_paths_agree_with_the_pathfinding_crate() {
    on_every_topology(|world, board| {
        let (costs, mut search) = (costs(), Search::default());
        for start in board.cells().step_by(5) {
            let ground = world.ground(start);
            let rule = StepRule::new(board, &ground, world.diagonals, world.mover(&costs, start));
            let all = dijkstra_all(&start, |&cell| world.steps(cell, start))
                .into_iter()
                .map(|(cell, (_, cost))| (cell, cost));
            let cheapest: BTreeMap<_, _> =
                all.chain([(start, 0)]).filter(|&(cell, _)| world.can_stop(cell, start)).collect();
            for budget in [0, 3, 8, 300, u32::MAX] {
                let expected: Vec<_> =
                    cheapest.iter().map(|(&cell, &cost)| (cell, cost)).filter(|entry| entry.1 <= budget).collect();
                let mut reached = search.reach(&rule, start, budget).to_vec();
                reached.sort_unstable();
                assert_eq!(reached, expected);
                for goal in board.cells() {
                    let cost = search.path(&rule, start, goal, budget);
                    assert_eq!(cost, cheapest.get(&goal).copied().filter(|&cost| cost <= budget));
                    let step_cost = |pair: &[Cell]| {
                        world.steps(pair[0], start).iter().find(|step| step.0 == pair[1]).map(|step| step.1)
                    };
                    if cost.is_some() {
                        assert_eq!((search.way().first(), search.way().last()), (Some(&start), Some(&goal)));
                        assert_eq!(search.way().windows(2).map(step_cost).sum::<Option<u32>>(), cost);
                    }
                }
            }
        }
    });
}

#[test]
fn a_distance_map_holds_the_cost_of_the_path_from_each_cell() {
    on_every_topology(|world, board| {
        let (costs, mut search, mut distances) = (costs(), Search::default(), Vec::new());
        let ground = world.ground(Cell(0));
        let rule = StepRule::new(
            board,
            &ground,
            world.diagonals,
            Mover { climb: world.climb, drop: world.drop, ..Mover::alone(&costs) },
        );
        let open: Vec<_> = board.cells().filter(|&cell| rule.can_stop(cell)).collect();
        let goals: Vec<_> = open.iter().copied().step_by(17).collect();
        search.distances(&rule, &goals, None, &mut distances);
        for &cell in &open {
            let nearest = goals.iter().filter_map(|&goal| search.path(&rule, cell, goal, u32::MAX)).min();
            assert_eq!(distances[cell.index()], nearest.unwrap_or(UNREACHABLE));
        }
        for (&start, points) in open.iter().step_by(3).zip([0, 2, 7, 200].into_iter().cycle()) {
            let mut nearby = Vec::new();
            search.distances(&rule, &goals, Some((start, points)), &mut nearby);
            assert!(
                search
                    .reach(&rule, start, points)
                    .iter()
                    .all(|(cell, _)| nearby[cell.index()] == distances[cell.index()])
            );
            assert!(nearby.iter().zip(&distances).all(|(&near, &whole)| near == whole || near == UNREACHABLE));
        }
    });
}

#[test]
fn distance_counts_steps_and_rings_hold_the_cells_at_that_distance() {
    on_every_topology(|world, _| {
        let whole = World { cells: world.cells.iter().map(|cell| (cell.0, true, 0)).collect(), ..world.clone() };
        let board = whole.board();
        for a in board.cells().step_by(7) {
            let steps =
                |b: Cell| bfs(&a, |&cell| whole.neighbours(cell), |&cell| cell == b).map(|path| path.len() as u32 - 1);
            assert!(board.cells().all(|b| steps(b).is_none_or(|steps| board.distance(a, b) == steps)));
            let mut ring = Vec::new();
            board.for_each_within(a, 2, 3, |cell| ring.push(cell));
            assert_eq!(ring, board.cells().filter(|&b| matches!(steps(b), Some(2..=3))).collect::<Vec<_>>());
        }
    });
}

#[test]
fn sight_is_symmetric() {
    let blocked = std::cell::Cell::new(BTreeSet::new());
    on_every_topology(|world, board| {
        let sight = Sight { board, ground: &world.ground(Cell(0)), opaque: &OPAQUE };
        for (a, b) in board.cells().flat_map(|a| board.cells().map(move |b| (a, b))) {
            assert_eq!(sight.clear(a, b), sight.clear(b, a), "{} and {}", board.name(a), board.name(b));
            let is_walled = !world.edges.is_empty();
            assert!(sight.clear(a, b) || board.distance(a, b) > 1 || is_walled, "only an edge parts neighbours");
            let is_wall = |from, to| world.edge(from, to).is_some_and(|kind| kind >= 2);
            assert!(!(board.distance(a, b) == 1 && is_wall(a, b) && sight.clear(a, b)), "a wall parts neighbours");
            if !sight.clear(a, b) {
                blocked.set(blocked.take().into_iter().chain([world.topology.name()]).collect());
            }
        }
    });
    assert_eq!(blocked.take().len(), 7, "some sight was blocked on every topology");
}

#[test]
fn a_ray_passes_through_its_target_one_cell_at_a_time() {
    on_every_topology(|world, _| {
        let board = Board::grid(world.topology, 9, 9, |_| true);
        let (from, inner) = (Cell(40), |cell: &Cell| board.distance(Cell(40), *cell) <= 3);
        for through in board.cells().filter(|cell| world.topology != Topology::Graph && *cell != from && inner(cell)) {
            let ray: Vec<_> = [from].into_iter().chain(board.ray(from, through)).collect();
            assert!(ray.contains(&through));
            let longest_step = if world.topology == Topology::Square4 { 2 } else { 1 };
            assert!(ray.windows(2).all(|pair| (1..=longest_step).contains(&board.distance(pair[0], pair[1]))));
        }
    });
}

/// Draws an area cast from `C` at `T` on a map with walls `#`.
fn covered(topology: Topology, area: Area, rows: &[&str]) -> Vec<String> {
    let letters: Vec<_> = rows.concat().chars().collect();
    let board = Board::grid(topology, rows[0].len() as u32, rows.len() as u32, |_| true);
    let ground =
        Ground::new(&letters.iter().map(|&letter| TerrainId(if letter == '#' { 4 } else { 0 })).collect::<Vec<_>>());
    let find = |wanted| Cell(letters.iter().position(|&letter| letter == wanted).unwrap() as u32);
    let mut cells = Vec::new();
    area.cells(&Sight { board: &board, ground: &ground, opaque: &OPAQUE }, find('C'), find('T'), &mut cells);
    let drawn: Vec<_> =
        board.cells().map(|cell| if cells.contains(&cell) { '*' } else { letters[cell.index()] }).collect();
    drawn.chunks(rows[0].len()).map(String::from_iter).collect()
}

#[test]
fn areas_have_their_shapes_and_walls_shelter() {
    let open = [".....", ".....", "CT...", ".....", "....."];
    assert_eq!(covered(Topology::Square4, Area::Cell, &open), [".....", ".....", "C*...", ".....", "....."]);
    assert_eq!(covered(Topology::Square4, Area::Line(3), &open), [".....", ".....", "C***.", ".....", "....."]);
    assert_eq!(covered(Topology::Square4, Area::Burst(1), &open), [".....", ".*...", "***..", ".*...", "....."]);
    assert_eq!(covered(Topology::Square8, Area::Around(1), &open), [".....", "**...", "C*...", "**...", "....."]);
    assert_eq!(covered(Topology::Square8, Area::Cone(2), &open), ["..*..", ".**..", "C**..", ".**..", "..*.."]);
    assert_eq!(covered(Topology::HexOddR, Area::Cone(2), &open), [".....", ".*...", "C**..", ".*...", "....."]);
    assert_eq!(covered(Topology::Square4, Area::Line(4), &["CT#.."]), ["C**.."]);
    assert_eq!(covered(Topology::Square4, Area::Burst(3), &["CT#.."]), ["***.."]);
}

#[test]
fn the_last_cells_of_the_widest_boards_have_their_positions() {
    for (width, height) in [(4096, 40), (4095, 40), (3, 4096), (1, 4096)] {
        let board = Board::grid(Topology::Square4, width, height, |_| true);
        assert!(board.cells().all(|cell| board.position(cell) == ((cell.0 % width) as i32, (cell.0 / width) as i32)));
    }
}

#[test]
fn one_search_serves_more_queries_than_its_marks_can_count() {
    let (board, costs) = (Board::grid(Topology::Square4, 9, 1, |_| true), Costs::new(vec![Entry::costing(1)]));
    let (ground, mut search) = (Ground::new(&[TerrainId(0); 9]), Search::default());
    let rule = StepRule::new(&board, &ground, Diagonals::default(), Mover::alone(&costs));
    for gap in [65_533, 65_534, 65_535] {
        assert_eq!(search.reach(&rule, Cell(8), 2).len(), 3);
        assert!((0..gap).all(|_| search.reach(&rule, Cell(0), 1).len() == 2));
    }
    assert_eq!(search.reach(&rule, Cell(8), 2).len(), 3);
}

#[test]
fn a_wall_across_the_board_lets_no_sight_and_no_step_through() {
    for (name, topology) in Topology::GRIDS {
        let (board, mut ground, costs) =
            (Board::grid(topology, 7, 8, |_| true), Ground::new(&[TerrainId(0); 56]), costs());
        let (north, south): (Vec<_>, Vec<_>) = board.cells().partition(|&cell| board.position(cell).1 < 4);
        let pairs = || north.iter().flat_map(|&a| south.iter().map(move |&b| [a, b]));
        let share_a_side = |&[a, b]: &[Cell; 2]| board.distance(a, b) == 1 && (topology.is_hex() || a.0 + 7 == b.0);
        for ends in pairs().filter(share_a_side) {
            ground.relief.set_edge(ends, Some(Edge::new(&board, ends, EdgeId(3), false, true)));
        }
        let sight = Sight { board: &board, ground: &ground, opaque: &[] };
        assert!(pairs().all(|[a, b]| !sight.clear(a, b)), "{name}");
        let rule = StepRule::new(
            &board,
            &ground,
            Diagonals { cut_corners: true, ..Diagonals::default() },
            Mover::alone(&costs),
        );
        assert_eq!(Search::default().reach(&rule, Cell(0), 99).len(), north.len(), "{name}");
    }
}

#[test]
fn a_piece_has_the_cell_that_it_came_from_at_its_back() {
    on_every_topology(|_, board| {
        for from in board.cells() {
            board.for_each_neighbour(from, |_, to| {
                let (stepped, aimed) =
                    (board.facing_after_step(from, to).unwrap(), board.facing_toward(from, to).unwrap());
                assert_eq!((board.side(to, stepped, from), board.side(from, aimed, to)), (Side::Back, Side::Front));
                assert_eq!(board.parse_facing(&board.facing_name(stepped)), Ok(stepped));
            });
        }
    });
}
