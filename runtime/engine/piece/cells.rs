//! Changing the board: terrain, elevation, edges and the owners of cells.
//!
//! In fog a seat keeps what it last saw, but for what the setup lays out, which is part of the map.

use crate::board::{Cell, Edge, MAX_ELEVATION, TerrainId};
use crate::engine::hidden::tracking;
use crate::engine::state::{CellState, Change};
use crate::engine::{Body, Holder, Match, Seen, seeing, triggers};
use crate::rules::{Diagnostic, Fault, Seat, Seats, Value};

impl Match {
    /// How high a cell is.
    pub fn elevation(&self, cell: Cell) -> i16 {
        self.state.ground().relief.elevation(cell)
    }

    /// The edge between two cells, whichever way it counts.
    pub fn edge(&self, a: Cell, b: Cell) -> Option<&Edge> {
        self.state.ground().relief.edge(a, b)
    }

    /// Every edge.
    pub fn edges(&self) -> impl Iterator<Item = &Edge> {
        self.state.ground().relief.edges()
    }

    /// The cells that have an owner, in order.
    pub fn owned_cells(&self) -> impl Iterator<Item = (Cell, Seat)> + '_ {
        self.state.owners().iter().map(|(&cell, &seat)| (cell, seat))
    }
}

pub fn set_terrain(game: &mut Match, cell: Cell, terrain: TerrainId) -> Result<(), Fault> {
    if game.terrain(cell) == terrain {
        return Ok(());
    }
    let cell = change_cell(game, cell, Change::Terrain(cell, terrain), |known| known.terrain = terrain)?;
    triggers::emit(game, Body::TerrainChanged { cell, terrain })
}

pub fn set_elevation(game: &mut Match, cell: Cell, elevation: i64) -> Result<(), Fault> {
    let outside =
        || Diagnostic::new(format!("an elevation is from -{MAX_ELEVATION} to {MAX_ELEVATION}, not {elevation}"));
    let elevation = (elevation.abs() <= MAX_ELEVATION.into()).then_some(elevation as i16).ok_or_else(outside)?;
    if game.elevation(cell) == elevation {
        return Ok(());
    }
    let cell = change_cell(game, cell, Change::Elevation(cell, elevation), |known| known.elevation = elevation)?;
    triggers::emit(game, Body::ElevationChanged { cell, elevation })
}

/// Gives a cell to the seat with a number, or to nobody.
pub fn set_owner(game: &mut Match, cell: Cell, owner: &Value) -> Result<(), Fault> {
    let owner = match *owner {
        Value::Nil => None,
        Value::Int(number) => Some(game.seat_numbered(number)?),
        ref other => return Err(Diagnostic::new(format!("a cell's owner is a seat or nil, not {}", other.sort()))),
    };
    if game.state.owners().get(&cell) == owner.as_ref() {
        return Ok(());
    }
    let field = game.rules.cell_owner;
    let Seen(_, seers) = change_cell(game, cell, Change::Variable(Holder::Cell(cell), field, owner.into()), |known| {
        known.variables.retain(|entry| entry.0 != field);
        known.variables.extend(owner.map(|seat| (field, seat.into())));
    })?;
    triggers::emit(game, Body::OwnerChanged { cell: Seen(cell, seers | game.team(owner)), owner })
}

/// Returns the cell with the seats that saw it change. `publish` makes the same change to what a seat remembers.
fn change_cell(
    game: &mut Match,
    cell: Cell,
    change: Change,
    publish: impl Fn(&mut CellState),
) -> Result<Seen<Cell>, Fault> {
    let seers = if game.work.is_opening {
        tracking::publish(game, cell, publish);
        Seats::ALL
    } else {
        tracking::before_changing(game, Holder::Cell(cell))?;
        seeing::witnesses(game, Holder::Cell(cell))?
    };
    game.state.write(change);
    Ok(Seen(cell, seers))
}

/// Puts an edge, or none, between two cells. It is seen from either.
pub fn set_edge(game: &mut Match, [a, b]: [Cell; 2], edge: Option<Edge>) -> Result<(), Fault> {
    if a == b {
        return Err(Diagnostic::new("an edge lies between two different cells"));
    }
    if game.edge(a, b) == edge.as_ref() {
        return Ok(());
    }
    let seers = match game.work.is_opening {
        true => Seats::ALL,
        false => seeing::witnesses(game, Holder::Cell(a))? | seeing::witnesses(game, Holder::Cell(b))?,
    };
    tracking::remember_edge(game, Edge::pair(a, b), !seers);
    game.state.write(Change::Edge(Edge::pair(a, b), edge));
    triggers::emit(game, Body::EdgeChanged { ends: Seen([a, b], seers), kind: edge.map(|edge| edge.kind) })
}
