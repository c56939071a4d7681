//! Where a piece can go and stand, all by the one step rule.

use crate::board::{Cell, Hindrance, Mover, Presence, Search, StepRule};
use crate::engine::{Holder, Match, Piece, Place, Secret, stats};
use crate::rules::{Bound, Fault, KindId, MovementId, PieceId, Seats};

/// Stands for a piece that has not been made.
pub fn unmade() -> PieceId {
    PieceId::new(0, PieceId::PER_SERIES)
}

/// A piece's movement class: that of the last of its statuses that gives one, or else its kind's.
#[inline]
fn class_of(game: &Match, id: PieceId, piece: &Piece) -> Option<MovementId> {
    let kind = &game.rules.kinds[piece.kind];
    if !game.rules.uses.movement_statuses {
        return kind.movement;
    }
    game.note(Secret::Restraints(id));
    let given = |status: &_| game.rules.statuses[*status].movement;
    let applied = game.state.statuses(Holder::Piece(id)).iter().rev().find_map(|applied| given(&applied.status));
    let others = || stats::applying(game, Holder::Piece(id)).iter().chain(&kind.traits).find_map(given);
    applied.or_else(others).or(kind.movement)
}

/// How far one step of a piece may rise, and how far it may fall.
#[inline]
pub fn limits(game: &mut Match, id: PieceId) -> Result<(u32, u32), Fault> {
    let class = class_of(game, id, &game.piece(id)).map(|class| &game.rules.movements[class]);
    let (climb, drop) = class.map_or((None, None), |class| (class.climb, class.drop));
    let mut limit = |bound: Option<Bound>| bound.map_or(Ok(u32::MAX), |bound| stats::bound(game, id, bound));
    Ok((limit(climb)?, limit(drop)?))
}

/// How a piece moves, but for its [`limits`]. `origin` is where it is in its own way, if anywhere.
#[inline]
pub fn mover<'a>(game: &'a Match, id: PieceId, piece: &Piece, origin: Option<Cell>, heed_pieces: bool) -> Mover<'a> {
    let (class, rules) = (class_of(game, id, piece), &game.rules.game);
    let mut mover = Mover { footprint: game.state.footprint(piece), origin, ..Mover::alone(game.rules.costs(class)) };
    if heed_pieces && game.rules.kinds[piece.kind].solid {
        let allies = game.team(piece.owner).0;
        let flies = class.is_some_and(|class| game.rules.movements[class].flies);
        mover.crowded_by = Presence::SIDES;
        mover.blocked_by = if flies { 0 } else { Presence::SIDES & !if rules.pass_allies { allies } else { 0 } };
        mover.halted_by =
            if rules.zones_of_control && piece.owner.is_some() && !flies { Seats::ALL.0 & !allies } else { 0 };
    }
    mover
}

/// The step rule for a mover, on the board as it is now.
#[inline]
pub fn rule_of<'a>(game: &'a Match, mover: Mover<'a>) -> StepRule<'a> {
    StepRule::new(game.board(), game.state.ground(), game.state.map().diagonals, mover)
}

/// What one step costs a piece with no other in its way, or why it cannot take it.
pub fn try_step(game: &mut Match, id: PieceId, from: Cell, to: Cell) -> Result<Result<u32, Hindrance>, Fault> {
    let (climb, drop) = limits(game, id)?;
    [from, to].into_iter().for_each(|cell| game.note(Secret::Terrain(cell)));
    Ok(rule_of(game, Mover { climb, drop, ..mover(game, id, &game.piece(id), None, false) }).try_step(from, to))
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

/// Runs a search for a piece that is on the board, from the cell that it stands on. It may end on one of the `berths`.
#[inline]
pub fn search_from<T>(
    game: &mut Match,
    id: PieceId,
    berths: &[Cell],
    run: impl FnOnce(&mut Search, &StepRule, Cell) -> T,
) -> Result<Option<T>, Fault> {
    let piece = game.piece(id);
    let Some(start) = piece.cell() else { return Ok(None) };
    let (climb, drop) = limits(game, id)?;
    Ok(Some(with_search(game, |game, search| {
        run(search, &rule_of(game, Mover { climb, drop, berths, ..mover(game, id, &piece, Some(start), true) }), start)
    })))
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
) -> Result<(), Fault> {
    let (piece, (climb, drop)) = (game.piece(id), limits(game, id)?);
    with_search(game, |game, search| {
        let rule = rule_of(game, Mover { climb, drop, ..mover(game, id, &piece, piece.cell(), heed_pieces) });
        search.distances(&rule, goals, piece.cell().zip(near), distances);
    });
    Ok(())
}

/// A number that the cells to which a piece can move now cannot exceed.
#[inline]
pub fn most_goals(game: &mut Match, id: PieceId) -> Result<u64, Fault> {
    let most = match game.points(id)? {
        0 => 0,
        _ if game.state.ground().relief.has_links() => game.board().slots(),
        points => game.board().most_within(1, points),
    };
    Ok(most as u64)
}

/// Room for `sides` armies of a kind of piece, at the map's starts or else as far apart as can be.
pub fn camps(game: &mut Match, kind: KindId, sides: usize, size: usize) -> Vec<Vec<Cell>> {
    let starts: Vec<_> = (1..=sides as u8).map(|seat| game.state.map().starts.get(&seat).copied()).collect();
    let (climb, drop) = game.rules.limits_of(kind);
    with_search(game, |game, search| {
        let mover = Mover { climb, drop, ..mover(game, unmade(), &Piece { kind, ..Piece::GONE }, None, true) };
        search.camps(&rule_of(game, mover), &starts, size)
    })
}

/// Whether a piece could stand on a cell: its terrain allows it and there is room.
pub fn fits(game: &Match, id: PieceId, piece: &Piece, cell: Cell) -> bool {
    game.note(Secret::Terrain(cell));
    has_room(game, id, piece, cell) && rule_of(game, mover(game, id, piece, None, false)).can_stop(cell)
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
