//! Where the stock AI sends a piece, and how far the piece still has to go, on foot or as cargo.

use crate::board::{Cell, UNREACHABLE};
use crate::engine::{Match, Place, Relation, Stream, cargo, paths, seeing};
use crate::rules::{Category, Fault, PieceId, Seat, Value};

/// What having no way to a goal counts as, in movement points. Aboard a carrier it counts as half.
const STRANDED: f64 = 40.0;
/// For how many rounds a guess at where the enemy hides is kept.
const ROUNDS_PER_GUESS: u32 = 8;
const GUESS_STREAM: u64 = 10;

pub(super) struct Goals {
    cells: Vec<Cell>,
    /// The distances of each piece that has been asked about, with false; and of its carrier to its shore, with true.
    maps: Vec<((PieceId, bool), Vec<u32>)>,
}

impl Goals {
    /// Beside the enemies in sight, and on cells to take. Failing those, where enemies were last seen, or may be.
    pub fn of(game: &mut Match, seat: Seat, sightings: &Value) -> Result<Self, Fault> {
        let is_enemy = |owner| game.relation(Some(seat), owner) == Relation::Enemy;
        let mut cells: Vec<_> =
            game.owned_cells().filter(|owned| is_enemy(Some(owned.1))).map(|owned| owned.0).collect();
        let (enemies, sight) = (game.pieces().iter().map(|&id| game.piece(id)), game.sight());
        for enemy in enemies.filter(|piece| is_enemy(piece.owner)).filter_map(|piece| piece.cell()) {
            // A link or a wall can put an enemy one step away and out of reach.
            game.board()
                .for_each_neighbour(enemy, |_, beside| cells.extend(sight.clear(beside, enemy).then_some(beside)));
        }
        if cells.is_empty() {
            let last_seen = |entry: &(Value, Value)| if let Value::Cell(cell) = entry.1 { Some(cell) } else { None };
            cells.extend(sightings.entries().iter().filter_map(last_seen));
        }
        if cells.is_empty() {
            cells.extend(guess(game, seat)?);
        }
        Ok(Self { cells, maps: Vec::new() })
    }

    /// The same goals, for a board whose terrain or edges have changed.
    pub fn unmapped(&self) -> Self {
        Self { cells: self.cells.clone(), maps: Vec::new() }
    }

    /// How far a piece and its passengers have yet to go.
    pub fn remoteness(&mut self, game: &mut Match, id: PieceId, passengers: &[PieceId]) -> Result<f64, Fault> {
        if !passengers.is_empty() {
            return passengers.iter().map(|&passenger| self.of_one(game, passenger)).sum();
        }
        let (piece, rules) = (game.piece(id), game.rules().clone());
        let (Some(cell), Some(_)) = (piece.cell(), &rules.kinds[piece.kind].hold) else { return self.of_one(game, id) };
        // An empty carrier fetches the first unit that cannot walk.
        for other in game.pieces().to_vec() {
            let (kind, place) = (&rules.kinds[game.piece(other).kind], game.piece(other).cell());
            if let Some(place) = place.filter(|_| cargo::takes(game, id, other) && kind.category == Category::Unit)
                && self.map(game, other)?[place.index()] == UNREACHABLE
            {
                return Ok(game.board().distance(cell, place).into());
            }
        }
        // Only `unload` is no reason to go to the front.
        if game.abilities(id).len() > 1 { self.of_one(game, id) } else { Ok(0.0) }
    }

    fn of_one(&mut self, game: &mut Match, id: PieceId) -> Result<f64, Fault> {
        let piece = game.piece(id);
        match piece.place {
            _ if self.cells.is_empty() || !piece.alive() => Ok(0.0),
            Place::Cell(cell) => Ok(match self.map(game, id)?[cell.index()] {
                UNREACHABLE => STRANDED + as_the_crow_flies(game, cell, &self.waiting_places(game, id)),
                points => points.into(),
            }),
            Place::Carried(carrier) => self.aboard(game, id, carrier),
            Place::Pile(_) | Place::Nowhere => Ok(0.0),
        }
    }

    /// For a stranded piece: the carriers that would take it or, with none, the goals.
    fn waiting_places(&self, game: &Match, id: PieceId) -> Vec<Cell> {
        let carriers = game.pieces().iter().filter(|&&other| cargo::takes(game, other, id));
        let cells: Vec<_> = carriers.filter_map(|&carrier| game.piece(carrier).cell()).collect();
        if cells.is_empty() { self.cells.clone() } else { cells }
    }

    fn aboard(&mut self, game: &mut Match, id: PieceId, carrier: PieceId) -> Result<f64, Fault> {
        let Some(cell) = game.piece(carrier).cell() else { return Ok(0.0) };
        let on_foot = self.map(game, id)?.to_vec();
        let from_beside = |cell| {
            let mut least = UNREACHABLE;
            game.board().for_each_neighbour(cell, |_, beside| least = least.min(on_foot[beside.index()]));
            least
        };
        if from_beside(cell) != UNREACHABLE {
            return Ok(f64::from(from_beside(cell)) + 1.0);
        }
        let shore: Vec<_> = game.board().cells().filter(|&cell| from_beside(cell) != UNREACHABLE).collect();
        Ok(match self.mapped(game, (id, true), carrier, &shore)?[cell.index()] {
            UNREACHABLE => 2.0 * STRANDED,
            points => STRANDED / 2.0 + f64::from(points),
        })
    }

    fn map(&mut self, game: &mut Match, id: PieceId) -> Result<&[u32], Fault> {
        let cells = if self.maps.iter().any(|map| map.0 == (id, false)) { Vec::new() } else { self.cells.clone() };
        self.mapped(game, (id, false), id, &cells)
    }

    fn mapped(
        &mut self,
        game: &mut Match,
        key: (PieceId, bool),
        mover: PieceId,
        goals: &[Cell],
    ) -> Result<&[u32], Fault> {
        let known = self.maps.iter().position(|map| map.0 == key);
        if known.is_none() {
            let mut distances = Vec::new();
            paths::distances(game, mover, goals, false, None, &mut distances)?;
            self.maps.push((key, distances));
        }
        Ok(&self.maps[known.unwrap_or(self.maps.len() - 1)].1)
    }
}

fn as_the_crow_flies(game: &Match, from: Cell, cells: &[Cell]) -> f64 {
    cells.iter().map(|&cell| game.board().distance(from, cell)).min().unwrap_or(0).into()
}

/// Cells out of sight to search. The choice holds for some rounds, so that a side does not dither.
fn guess(game: &mut Match, seat: Seat) -> Result<Vec<Cell>, Fault> {
    let Some(mut seen) = seeing::cells_in_sight(game, seat)? else { return Ok(Vec::new()) };
    seen.sort_unstable();
    let (board, mut draws) = (game.board(), Stream::new((game.round() / ROUNDS_PER_GUESS).into(), GUESS_STREAM));
    let drawn = (0..64).map(|position| Cell(Stream::scale(draws.at(position), board.slots() as u64) as u32));
    Ok(drawn.filter(|&cell| board.has(cell) && seen.binary_search(&cell).is_err()).take(2).collect())
}
