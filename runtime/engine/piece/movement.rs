//! Moving a piece along a path, a step at a time.

use std::sync::Arc;

use crate::board::{Cell, Mover};
use crate::engine::hidden::audit::Audit;
use crate::engine::state::{Activity, Change, Frame};
use crate::engine::{
    Body, Destination, FieldWriter, Holder, Match, Piece, Place, Record, Secret, Seen, cargo, execute, facing, paths,
    placing, readiness, resolve, seeing, triggers,
};
use crate::rules::{Fault, PieceId, Ruleset, Seats, Topic, Value};

/// The cells of a move, both ends included.
pub type Path = Arc<[Cell]>;

/// The question of `before_step`.
struct Stride {
    piece: PieceId,
    from: Cell,
    to: Cell,
}

impl Record for Stride {
    fn describe(&self, _: &Ruleset, out: &mut dyn FieldWriter) {
        out.value("piece", self.piece.into());
        out.value("from", self.from.into());
        out.value("to", self.to.into());
    }
}

impl Match {
    /// Hands over the cells on which a piece can end a move of `budget` points, with their costs,
    /// its own first. On the cell of a carrier it would board that. Does nothing for a piece that is off the board.
    ///
    /// # Errors
    /// If a modifier's script fails.
    #[inline]
    pub fn reach(&mut self, id: PieceId, budget: u32, take: impl FnOnce(&[(Cell, u32)])) -> Result<(), Fault> {
        let berths = cargo::berths(self, id, budget);
        paths::search_from(self, id, &berths, |search, rule, start| take(search.reach(rule, start, budget))).map(drop)
    }

    /// The cheapest move of a piece to a cell within `budget` points: its cost and its cells, both
    /// ends included.
    ///
    /// # Errors
    /// If a modifier's script fails.
    pub fn path(&mut self, id: PieceId, goal: Cell, budget: u32) -> Result<Option<(u32, Path)>, Fault> {
        let berth = cargo::carrier_on(self, goal, id).map(|_| goal);
        let found = paths::search_from(self, id, berth.as_slice(), |search, rule, start| {
            Some((search.path(rule, start, goal, budget)?, search.way().into()))
        });
        found.map(Option::flatten)
    }

    /// Whether no solid piece stands on a cell.
    #[inline]
    pub(crate) fn is_empty(&self, cell: Cell) -> bool {
        self.state.solid_on(cell).is_none()
    }
}

/// The frame of a move that is about to start.
pub fn frame(game: &Match, piece: PieceId, path: Path) -> Frame {
    let from = path.first().copied().filter(|_| !game.rules.listening(Topic::MOVED).is_empty());
    Frame::Move { piece, path, next: 1, from }
}

/// Takes a moving piece to the next cell of its path on which it can stand, and leaves the rest
/// of the move to wait for the triggers. The path was planned on what its seat could see, so
/// each step is checked again; whatever is in the way cuts the move short.
pub fn advance(game: &mut Match, id: PieceId, path: &Path, next: usize, from: Option<Cell>) -> Result<(), Fault> {
    if next == path.len() {
        return announce_end(game, id, from);
    }
    let on_course = |game: &Match| game.piece(id).alive() && game.piece(id).cell() == Some(path[next - 1]);
    let mut landing = if on_course(game) { next_landing(game, id, path, next)? } else { None };
    if let (Some((index, _)), false) = (landing, game.rules.listening(Topic::BEFORE_STEP).is_empty()) {
        let mut stride = Stride { piece: id, from: path[next - 1], to: path[index] };
        let subjects = |game: &Match| {
            triggers::around(game, Holder::Piece(id)).into_iter().chain([Holder::Cell(path[index])]).collect()
        };
        let wrong = |_: &mut Stride, answer: Value| {
            Err(format!("`before_step` must return false or nothing, not {}", answer.sort()))
        };
        let goes_ahead =
            triggers::put_question(game, Topic::BEFORE_STEP, subjects, &mut stride, wrong)? && on_course(game);
        landing = if goes_ahead { next_landing(game, id, path, next)? } else { None };
    }
    let Some((index, cost)) = landing else {
        let Some(at) = game.piece(id).cell().filter(|_| game.piece(id).alive()) else { return Ok(()) };
        if at == path[0] {
            reveal_blockers(game, id, &path[1..])?;
        }
        let piece = seeing::mention(game, id)?;
        triggers::emit(game, Body::Stopped { piece, at })?;
        return announce_end(game, id, from.filter(|&from| from != at));
    };
    if index + 1 < path.len() || from.is_some() {
        game.state.write(Change::Frame(Some(Frame::Move { piece: id, path: path.clone(), next: index + 1, from })));
    }
    arrive(game, id, [path[index - 1], path[index]], cost, index + 1 == path.len())
}

/// A move that cannot even start shows its team the unseen pieces in the way. Otherwise it could be tried for ever.
fn reveal_blockers(game: &mut Match, id: PieceId, way: &[Cell]) -> Result<(), Fault> {
    let Some(seat) = game.piece(id).owner.filter(|_| game.has_secrets()) else { return Ok(()) };
    let blockers: Vec<_> = way.iter().map_while(|&cell| game.state.solid_on(cell)).collect();
    for blocker in blockers {
        if !game.seers(Holder::Piece(blocker))?.contains(seat) {
            placing::reveal(game, blocker, game.team(Some(seat)));
        }
    }
    Ok(())
}

/// Puts a piece on the second of two cells, or at its `goal` aboard a carrier there, and charges it.
fn arrive(game: &mut Match, id: PieceId, [by_way_of, cell]: [Cell; 2], cost: u32, is_goal: bool) -> Result<(), Fault> {
    if let Some(carrier) = cargo::carrier_on(game, cell, id).filter(|_| is_goal) {
        spend(game, id, cost)?;
        return placing::place(game, id, Destination::Carrier(carrier)).map(drop);
    }
    let old = game.piece(id);
    let facing = facing::on_arrival(game, &old, Some(by_way_of), cell);
    let (piece, from, to) =
        placing::relocate(game, id, Piece { place: Place::Cell(cell), facing, shown: Seats::NONE, ..old }, 0)?;
    spend(game, id, cost)?;
    let left = if game.mode.is_real() { Audit::suspended(game, |game| game.points(id))? } else { 0 };
    triggers::emit(game, Body::Step { piece, from, to, points: Seen((cost, left), insiders(game, id)) })
}

/// Those that know all of a piece's move.
fn insiders(game: &Match, id: PieceId) -> Seats {
    if game.has_secrets() { game.team(game.piece(id).owner) } else { Seats::ALL }
}

/// Tells the scripts that listen for it that a move `from` a cell is over.
fn announce_end(game: &mut Match, id: PieceId, from: Option<Cell>) -> Result<(), Fault> {
    let piece = game.piece(id);
    let Some(from) = from.filter(|_| piece.alive()) else { return Ok(()) };
    triggers::emit(game, Body::Moved { piece: Seen((id, piece.kind), insiders(game, id)), from, to: piece.place })
}

/// The index of the first cell from `next` on that the piece can stand on, and what it costs
/// to get there. Allies, and what a flier crosses, are passed in one go.
pub fn next_landing(game: &mut Match, id: PieceId, path: &[Cell], next: usize) -> Result<Option<(usize, u32)>, Fault> {
    let (points, (climb, drop), piece) = (readiness::unspent(game, id)?, paths::limits(game, id)?, game.piece(id));
    let berth = path.last().copied().filter(|&goal| cargo::carrier_on(game, goal, id).is_some());
    let mover = Mover { climb, drop, berths: berth.as_slice(), ..paths::mover(game, id, &piece, piece.cell(), true) };
    let (rule, mut cost) = (paths::rule_of(game, mover), 0);
    for index in next..path.len() {
        if game.is_audited() {
            note_step(game, &piece, path[index]);
        }
        let Some(step) = rule.step_cost(path[index - 1], path[index]).filter(|&step| step <= points - cost) else {
            break;
        };
        cost += step;
        if rule.can_stop(path[index]) {
            return Ok(Some((index, cost)));
        }
        if rule.halts(path[index]) {
            break;
        }
    }
    Ok(None)
}

/// Notes the cells on which an unseen piece would hinder a step.
pub fn note_step(game: &Match, piece: &Piece, to: Cell) {
    for cell in game.state.cells_of(&Piece { place: Place::Cell(to), ..*piece }) {
        game.note(Secret::Occupant(cell));
        if game.rules.game.zones_of_control {
            game.board().for_each_neighbour(cell, |_, beside| game.note(Secret::Occupant(beside)));
        }
    }
}

/// Charges a piece for arriving where it stands. A zone of control takes all that is left.
pub fn spend(game: &mut Match, id: PieceId, cost: u32) -> Result<(), Fault> {
    let (piece, activity) = (game.piece(id), game.state.activity(id));
    let halts = |cell| paths::rule_of(game, paths::mover(game, id, &piece, Some(cell), true)).halts(cell);
    let halted = game.rules.game.zones_of_control && piece.cell().is_some_and(halts);
    let spent = if halted { readiness::full_move(game, id)? } else { 0 }.max(activity.spent + cost);
    game.state.write(Change::Activity(id, Activity { spent, ..activity }));
    Ok(())
}

/// On a fork, has a piece arrive at a cell of its reach. Where nothing listens to moves and no piece
/// has a facing, the cells on the way make no difference and are skipped.
pub fn rehearse(game: &mut Match, id: PieceId, goal: Cell, cost: u32) -> Result<(), Fault> {
    let is_heard = |topic| !game.rules.listening(topic).is_empty();
    let boards = cargo::carrier_on(game, goal, id).is_some();
    if !(game.rules.game.facing || boards || [Topic::STEP, Topic::BEFORE_STEP, Topic::MOVED].into_iter().any(is_heard))
    {
        resolve::open_work(game);
        return arrive(game, id, [goal; 2], cost, false);
    }
    execute::rehearse(game, &crate::engine::Command::moving(id, goal))
}
