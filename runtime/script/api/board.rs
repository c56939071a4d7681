//! Questions about cells: finding them, measuring between them, and maps over all of them.

use crate::board::{Area, Cell, CellSet, Topology, UNREACHABLE};
use crate::engine::{Holder, Match, Piece, Place, Secret, paths};
use crate::rules::{Diagnostic, Fault, MAX_SEATS, PieceId, Value};
use crate::script::call::{Call, Native, Returned};
use crate::script::stack::{Slot, Type};

pub const METHODS: &[Native] = &[
    Native::query("cell", cell),
    Native::query("cells", cells),
    Native::query("cells_of", |call, game| call.give_all(game.cells_of(call.piece(2)?))),
    Native::query("pieces_at", pieces_at),
    Native::query("neighbours", neighbours),
    Native::query("within", within),
    Native::query("shift", |call, game| {
        call.give(game.board().shifted(call.cell(game, 2)?, (call.coordinate(3)?, call.coordinate(4)?)))
    }),
    Native::query("distance", distance),
    Native::query("in_sight", |call, game| call.give(game.sight_between(&call.cells(game, 2)?, &call.cells(game, 3)?))),
    Native::query("ray", ray),
    Native::query("area", area),
    Native::query("run", |call, game| call.give(paths::run_through(game, call.cell(game, 2)?))),
    Native::query("fits", fits),
    Native::query("reach", reach),
    Native::query("path", path),
    Native::query("distances", distances),
    Native::query("threat", threat),
    Native::query("camps", camps),
];

/// A map gives a number for each cell, or nil.
pub const MAP_METAMETHODS: &[Native] = &[Native::reading("__index", |call, game| {
    let numbers = call.stack.numbers(1).ok_or_else(|| call.wrong(1, "a map"))?;
    call.give(numbers.get(call.cell(game, 2)?.index()).copied().filter(|&number| number != UNREACHABLE))
})];

fn cell(call: Call, game: &mut Match) -> Returned {
    match (call.stack.type_of(2), game.board().topology()) {
        (Type::Text, _) => call.give(game.board().parse(call.text(2)?).ok()),
        (_, Topology::Graph) => Err(call.wrong(2, "the id of a cell, as text")),
        _ => call.give(game.board().cell((call.coordinate(2)?, call.coordinate(3)?))),
    }
}

fn cells(call: Call, game: &mut Match) -> Returned {
    let wanted = call.optional(2, |call, slot| call.table(slot).and_then(|()| call.value(slot)))?.unwrap_or_default();
    let map = game.rules().map(game.setup().scenario);
    let Some(first) = wanted.entries().first() else { return call.give_all(map.board.cells()) };
    let has = |cell, tag| map.tagged.get(tag).is_some_and(|cells| cells.binary_search(&cell).is_ok());
    let has_all = |&cell: &Cell| wanted.entries().iter().all(|tag| has(cell, tag));
    call.give_all(map.tagged.get(first).into_iter().flatten().copied().filter(has_all))
}

/// The pieces on a cell or on an array of cells, each once, in the order of the cells.
fn pieces_at(call: Call, game: &mut Match) -> Returned {
    let cells = call.one_or_many(2, |slot| call.cell(game, slot))?;
    cells.iter().for_each(|&cell| game.note(Secret::Occupant(cell)));
    let mut seen = std::collections::BTreeSet::new();
    call.give_all(cells.into_iter().flat_map(|cell| game.occupants(cell)).filter(|&piece| seen.insert(piece)))
}

/// AIs ask this of every pair of pieces, so those that hold one cell are spared the lists.
fn distance(call: Call, game: &mut Match) -> Returned {
    let only_cell = |slot| match call.object(slot)? {
        Holder::Cell(cell) => Some(cell),
        Holder::Piece(id) => game.only_cell(id),
        _ => None,
    };
    match (only_cell(2), only_cell(3)) {
        (Some(a), Some(b)) => call.give(game.board().distance(a, b)),
        _ => call.give(game.distance_between(&call.cells(game, 2)?, &call.cells(game, 3)?)),
    }
}

fn neighbours(call: Call, game: &mut Match) -> Returned {
    let mut cells = smallvec::SmallVec::<[Cell; 8]>::new();
    game.board().for_each_neighbour(call.cell(game, 2)?, |_, cell| cells.push(cell));
    call.give_all(cells)
}

fn within(call: Call, game: &mut Match) -> Returned {
    let mut cells = Vec::new();
    game.board().for_each_within(call.cell(game, 2)?, call.count(3)?, call.count(4)?, |cell| cells.push(cell));
    call.give_all(cells)
}

fn ray(call: Call, game: &mut Match) -> Returned {
    let length = call.optional(4, Call::count)?.map_or(usize::MAX, |length| length as usize);
    call.give_all(game.board().ray(call.cell(game, 2)?, call.cell(game, 3)?).take(length))
}

fn area(call: Call, game: &mut Match) -> Returned {
    let area = call.word(2, &Area::SHAPES)?(call.count(3)?.min(Area::LARGEST));
    let origin = call.cell(game, 4)?;
    let target = call.optional(5, |call, slot| call.cell(game, slot))?.unwrap_or(origin);
    let mut cells = Vec::new();
    area.cells(&game.sight(), origin, target, &mut cells);
    call.give_all(cells)
}

/// Whether a piece, or a new one of a kind and owner, could be put on a cell.
fn fits(call: Call, game: &mut Match) -> Returned {
    let (id, piece) = match call.object(2) {
        Some(Holder::Piece(id)) => (id, game.piece(id)),
        _ => {
            let (kind, owner) =
                (call.id(&game.rules().kinds, 2)?, call.optional(4, |call, slot| call.seat(game, slot))?);
            (paths::unmade(), Piece { kind, owner, place: Place::Nowhere, ..Piece::GONE })
        }
    };
    call.give(paths::fits(game, id, &piece, call.cell(game, 3)?))
}

fn budget(call: Call, game: &mut Match, piece: PieceId, slot: Slot) -> Result<u32, Fault> {
    call.optional(slot, Call::count)?.map_or_else(|| game.points(piece), Ok)
}

/// The cells on which a piece can end a move, in cell order, and an array of their costs.
fn reach(call: Call, game: &mut Match) -> Returned {
    let piece = call.piece(2)?;
    let (budget, mut reached) = (budget(call, game, piece, 3)?, Vec::new());
    game.reach(piece, budget, |reach| reached.extend_from_slice(reach))?;
    reached.sort_unstable();
    Ok(call.give_all(reached.iter().map(|entry| entry.0))? + call.give_all(reached.iter().map(|entry| entry.1))?)
}

fn path(call: Call, game: &mut Match) -> Returned {
    let budget = call.optional(4, Call::count)?.unwrap_or(u32::MAX);
    let Some((cost, way)) = game.path(call.piece(2)?, call.cell(game, 3)?, budget)? else {
        return call.give(Value::Nil);
    };
    Ok(call.give_all(way[1..].iter().copied())? + call.give(cost)?)
}

fn distances(call: Call, game: &mut Match) -> Returned {
    let goals = call.one_or_many(3, |slot| call.cells(game, slot))?.concat();
    let [around_pieces, within] = call.options(4, ["around_pieces", "within"])?;
    let mut distances = Vec::new();
    paths::distances(
        game,
        call.piece(2)?,
        &goals,
        call.optional(around_pieces, Call::flag)? == Some(true),
        call.optional(within, Call::count)?,
        &mut distances,
    )?;
    give_map(call, &distances)
}

fn threat(call: Call, game: &mut Match) -> Returned {
    let pieces = call.one_or_many(2, |slot| call.piece(slot))?;
    let weights = call
        .optional(3, |call, slot| call.one_or_many(slot, |slot| call.count(slot)))?
        .unwrap_or_else(|| vec![1; pieces.len()]);
    if weights.len() != pieces.len() {
        return Err(Diagnostic::new(format!(
            "`threat` was given {} pieces and {} weights",
            pieces.len(),
            weights.len()
        )));
    }
    let (mut sums, mut cells) = (vec![0_u32; game.board().slots()], CellSet::default());
    for (piece, weight) in pieces.into_iter().zip(weights) {
        crate::engine::threat::within_range(game, piece, &mut cells)?;
        call.stack.vm.budget.charge(cells.cells().len())?;
        for cell in cells.cells() {
            sums[cell.index()] = sums[cell.index()].saturating_add(weight).min(UNREACHABLE - 1);
        }
    }
    give_map(call, &sums)
}

/// For each of some sides, the free cells nearest to its start on the map, or else to a corner of its own.
fn camps(call: Call, game: &mut Match) -> Returned {
    let (kind, sides, size) = (call.id(&game.rules().kinds, 2)?, call.count(3)?.min(MAX_SEATS.into()), call.count(4)?);
    call.give_all(
        paths::camps(game, kind, sides as usize, size as usize)
            .into_iter()
            .map(|camp| camp.into_iter().collect::<Value>()),
    )
}

fn give_map(call: Call, numbers: &[u32]) -> Returned {
    call.stack.push_numbers(numbers);
    call.stack.push_kept(call.stack.vm.projection.borrow().map_metatable);
    call.stack.set_metatable(-2);
    Ok(1)
}
