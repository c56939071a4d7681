//! Where a piece can go and stand, all by the one step rule.

use crate::board::{Cell, CellSet, Mover, Presence, Search, StepRule, threatened};
use crate::engine::{Match, Piece, Place, Secret, obstacles, readiness};
use crate::rules::{ArgumentType, Fault, KindId, PieceId, Seats};

/// The step rule for a piece. `origin` is where it is in its own way, if anywhere.
#[inline]
pub fn step_rule<'a>(game: &'a Match, piece: &Piece, origin: Option<Cell>, heed_pieces: bool) -> StepRule<'a> {
    let (kind, rules) = (&game.rules.kinds[piece.kind], &game.rules.game);
    let mut mover =
        Mover { footprint: game.state.footprint(piece), origin, ..Mover::alone(game.rules.costs(kind.movement)) };
    if heed_pieces && kind.solid {
        let allies = game.team(piece.owner).0;
        let flies = kind.movement.is_some_and(|movement| game.rules.movements[movement].flies);
        mover.crowded_by = Presence::SIDES;
        mover.blocked_by = if flies { 0 } else { Presence::SIDES & !if rules.pass_allies { allies } else { 0 } };
        mover.halted_by =
            if rules.zones_of_control && piece.owner.is_some() && !flies { Seats::ALL.0 & !allies } else { 0 };
    }
    StepRule::new(game.board(), game.state.ground(), game.state.map().diagonals, mover)
}

/// Lends the scratch space of searches, beside the match that they read.
#[inline]
pub fn with_search<T>(game: &mut Match, run: impl FnOnce(&Match, &mut Search) -> T) -> T {
    game.note(Secret::Board);
    let mut search = game.search.take().unwrap_or_default();
    let result = run(game, &mut search);
    game.search = Some(search);
    result
}

/// Runs a search for a piece that is on the board, from the cell that it stands on.
#[inline]
pub fn search_from<T>(
    game: &mut Match,
    id: PieceId,
    run: impl FnOnce(&Match, &mut Search, &StepRule, Cell) -> T,
) -> Option<T> {
    let piece = game.piece(id);
    let start = piece.cell()?;
    Some(with_search(game, |game, search| run(game, search, &step_rule(game, &piece, Some(start), true), start)))
}

/// The cost for a piece from each cell to the nearest goal, over the terrain alone or round
/// the other pieces too. Given `near`, only cells within so many points of it are sure to be covered.
pub fn distances(
    game: &mut Match,
    id: PieceId,
    goals: &[Cell],
    heed_pieces: bool,
    near: Option<u32>,
    distances: &mut Vec<u32>,
) {
    let piece = game.piece(id);
    with_search(game, |game, search| {
        search.distances(&step_rule(game, &piece, piece.cell(), heed_pieces), goals, piece.cell().zip(near), distances);
    });
}

/// Room for `sides` armies of a kind of piece, at the map's starts or else as far apart as can be.
pub fn camps(game: &mut Match, kind: KindId, sides: usize, size: usize) -> Vec<Vec<Cell>> {
    let starts: Vec<_> = (1..=sides as u8).map(|seat| game.state.map().starts.get(&seat).copied()).collect();
    with_search(game, |game, search| {
        search.camps(&step_rule(game, &Piece { kind, ..Piece::GONE }, None, true), &starts, size)
    })
}

/// The cells on which a piece could aim an ability at an enemy after a fresh move.
///
/// # Errors
/// If a modifier's script fails.
pub fn threatened_by(game: &mut Match, id: PieceId, cells: &mut CellSet) -> Result<(), Fault> {
    cells.reset(game.board().slots());
    if readiness::forbidding(game, id, |status| status.forbids_acting).is_some() {
        return Ok(());
    }
    let mut ranges = smallvec::SmallVec::<[(u32, u32); 4]>::new();
    let rules = game.rules.clone();
    for ability in game.abilities(id) {
        let Some(argument) =
            rules.verbs[ability].arguments.first().filter(|argument| argument.sort == ArgumentType::Enemy)
        else {
            continue;
        };
        let (min, max) = obstacles::range_of(game, argument, Some(id))?.unwrap_or((0, u32::MAX));
        // Overlapping rings are merged, so that no cell is looked at twice.
        match ranges.iter_mut().find(|known| min <= known.1.saturating_add(1) && known.0 <= max.saturating_add(1)) {
            Some(known) => *known = (known.0.min(min), known.1.max(max)),
            None => ranges.push((min, max)),
        }
    }
    let budget = readiness::full_move(game, id)?;
    search_from(game, id, |game, search, rule, start| {
        threatened(&game.sight(), search.reach(rule, start, budget), &ranges, cells)
    });
    Ok(())
}

/// Whether a piece could stand on a cell: its terrain allows it and there is room.
pub fn fits(game: &Match, id: PieceId, piece: &Piece, cell: Cell) -> bool {
    game.note(Secret::Terrain(cell));
    has_room(game, id, piece, cell) && step_rule(game, piece, None, false).can_stop(cell)
}

/// Whether all the cells that a piece would hold exist, with no other solid piece in its way.
pub fn has_room(game: &Match, id: PieceId, piece: &Piece, cell: Cell) -> bool {
    let cells = game.state.cells_of(&Piece { place: Place::Cell(cell), ..*piece });
    let free = |&cell: &Cell| {
        game.note(Secret::Occupant(cell));
        game.is_empty(cell) || game.occupants(cell).next() == Some(id)
    };
    cells.len() == game.state.footprint(piece).len() + 1
        && (!game.rules.kinds[piece.kind].solid || cells.iter().all(free))
}

/// The length of the longest straight line of one owner's solid pieces through a cell.
#[inline]
pub fn run_through(game: &Match, cell: Cell) -> u32 {
    game.note(Secret::Board);
    let ground = game.state.ground();
    let side = |cell| ground.presence(cell).0 & Presence::SIDES;
    if side(cell) == 0 { 0 } else { game.board().longest_line(cell, |other| side(other) == side(cell)) }
}
