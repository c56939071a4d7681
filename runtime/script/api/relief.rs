//! Elevation, edges, facing and the owners of cells.

use crate::board::Hindrance;
use crate::engine::{Match, Secret, cells, facing, paths};
use crate::rules::Value;
use crate::script::call::{Call, Native, Returned};

pub const METHODS: &[Native] = &[
    Native::query("edge", edge),
    Native::query("step_cost", step_cost),
    Native::query("side", |call, game| call.give(facing::side(game, call.cell(game, 2)?, call.piece(3)?)?.name())),
    Native::query("owned", owned),
    Native::effect("set_edge", set_edge),
    Native::effect("set_elevation", |call, game| {
        cells::set_elevation(game, call.cell(game, 2)?, call.integer(3)?).map(|()| 0)
    }),
    Native::effect("face", face),
];

/// The kind of the edge that counts for a step from one cell to another.
fn edge(call: Call, game: &mut Match) -> Returned {
    let (from, to) = (call.cell(game, 2)?, call.cell(game, 3)?);
    game.note(Secret::Terrain(from));
    let edge = game.edge(from, to).filter(|edge| edge.counts_from(from));
    call.give(edge.map(|edge| game.rules().edges.label(edge.kind).id.clone()))
}

fn step_cost(call: Call, game: &mut Match) -> Returned {
    let (piece, from, to) = (call.piece(2)?, call.cell(game, 3)?, call.cell(game, 4)?);
    let reason = match paths::try_step(game, piece, from, to)? {
        Ok(cost) => return call.give(cost),
        Err(Hindrance::Apart) => "apart",
        Err(Hindrance::Blocked) => "terrain",
        Err(Hindrance::Edge(_)) => "edge",
        Err(Hindrance::Climb(_)) => "climb",
        Err(Hindrance::Drop(_)) => "drop",
    };
    Ok(call.give(Value::Nil)? + call.give(reason)?)
}

fn owned(call: Call, game: &mut Match) -> Returned {
    let seat = call.optional(2, |call, slot| call.seat(game, slot))?;
    game.note(Secret::Roster(seat));
    call.give_all(game.owned_cells().filter(|owned| seat.is_none_or(|seat| seat == owned.1)).map(|owned| owned.0))
}

fn set_edge(call: Call, game: &mut Match) -> Returned {
    let ends = [call.cell(game, 2)?, call.cell(game, 3)?];
    let kind = call.optional(4, |call, slot| call.id(&game.rules().edges, slot))?;
    let [one_way] = call.options(5, ["one_way"])?;
    let one_way = call.optional(one_way, Call::flag)? == Some(true);
    cells::set_edge(game, ends, kind.map(|kind| game.rules().edge(game.board(), ends, kind, one_way))).map(|()| 0)
}

fn face(call: Call, game: &mut Match) -> Returned {
    facing::check_enabled(game)?;
    match call.value(3)? {
        toward @ (Value::Cell(_) | Value::Piece(_) | Value::Text(_)) => {
            facing::turn(game, call.piece(2)?, &toward).map(|()| 0)
        }
        _ => Err(call.wrong(3, "a cell, a piece or a direction")),
    }
}
