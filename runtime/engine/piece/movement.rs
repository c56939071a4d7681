//! Moving a piece along a path, a step at a time.

use std::sync::Arc;

use crate::board::Cell;
use crate::engine::state::{Activity, Change, Frame};
use crate::engine::{
    Body, FieldWriter, Holder, Match, Piece, Place, Record, Secret, execute, paths, placing, readiness, resolve,
    seeing, triggers,
};
use crate::rules::{Fault, PieceId, Ruleset, Seats, Topic, Value};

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
    /// its own first. Does nothing for a piece that is off the board.
    #[inline]
    pub fn reach(&mut self, id: PieceId, budget: u32, take: impl FnOnce(&[(Cell, u32)])) {
        paths::search_from(self, id, |_, search, rule, start| take(search.reach(rule, start, budget)));
    }

    /// The cheapest move of a piece to a cell within `budget` points: its cost and its cells, both
    /// ends included.
    pub fn path(&mut self, id: PieceId, goal: Cell, budget: u32) -> Option<(u32, Arc<[Cell]>)> {
        paths::search_from(self, id, |_, search, rule, start| {
            Some((search.path(rule, start, goal, budget)?, search.way().into()))
        })?
    }

    /// Whether no solid piece stands on a cell.
    #[inline]
    pub(crate) fn is_empty(&self, cell: Cell) -> bool {
        self.state.solid_on(cell).is_none()
    }
}

/// Takes a moving piece to the next cell of its path on which it can stand, and leaves the rest
/// of the move to wait for the triggers. The path was planned on what its seat could see, so
/// each step is checked again; whatever is in the way cuts the move short.
pub fn advance(game: &mut Match, id: PieceId, path: &Arc<[Cell]>, next: usize) -> Result<(), Fault> {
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
        let piece = seeing::mention(game, id)?;
        return triggers::emit(game, Body::Stopped { piece, at });
    };
    let stepped = Piece { place: Place::Cell(path[index]), shown: Seats::NONE, ..game.piece(id) };
    let (piece, from, to) = placing::relocate(game, id, stepped, 0)?;
    spend(game, id, cost)?;
    if index + 1 < path.len() {
        game.state.write(Change::Frame(Some(Frame::Move { piece: id, path: path.clone(), next: index + 1 })));
    }
    triggers::emit(game, Body::Step { piece, from, to })
}

/// The index of the first cell from `next` on that the piece can stand on, and what it costs
/// to get there. Allies, and what a flier crosses, are passed in one go.
pub fn next_landing(game: &mut Match, id: PieceId, path: &[Cell], next: usize) -> Result<Option<(usize, u32)>, Fault> {
    let points = game.points(id)?;
    let piece = game.piece(id);
    let rule = paths::step_rule(game, &piece, piece.cell(), true);
    let mut cost = 0;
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
    let halted = piece.cell().is_some_and(|cell| paths::step_rule(game, &piece, Some(cell), true).halts(cell));
    let spent = if halted { readiness::full_move(game, id)? } else { 0 }.max(activity.spent + cost);
    game.state.write(Change::Activity(id, Activity { spent, ..activity }));
    Ok(())
}

/// On a fork, has a piece arrive at a cell of its reach. Where nothing listens to steps, the
/// cells on the way make no difference and are skipped.
pub fn rehearse(game: &mut Match, id: PieceId, goal: Cell, cost: u32) -> Result<(), Fault> {
    if [Topic::STEP, Topic::BEFORE_STEP].iter().all(|&topic| game.rules.listening(topic).is_empty()) {
        resolve::open_work(game);
        let stepped = Piece { place: Place::Cell(goal), shown: Seats::NONE, ..game.piece(id) };
        let (piece, from, to) = placing::relocate(game, id, stepped, 0)?;
        spend(game, id, cost)?;
        return triggers::emit(game, Body::Step { piece, from, to });
    }
    execute::rehearse(game, &crate::engine::Command::moving(id, goal))
}
