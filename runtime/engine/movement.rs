//! Moving pieces over the board, all by the one step rule.

use std::sync::Arc;

use super::state::{Activity, Change, Frame};
use super::{Body, FieldWriter, Holder, Match, Piece, Place, Record, Secret};
use crate::board::{Cell, CellSet, Mover, Presence, Search, StepRule, threatened};
use crate::rules::{ArgumentType, Fault, KindId, PieceId, Ruleset, Seats, Topic, Value};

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
    /// The step rule for a piece. `origin` is where it is in its own way, if anywhere.
    #[inline]
    fn step_rule(&self, piece: &Piece, origin: Option<Cell>, heed_pieces: bool) -> StepRule<'_> {
        let (kind, game) = (&self.rules.kinds[piece.kind], &self.rules.game);
        let mut mover =
            Mover { footprint: self.state.footprint(piece), origin, ..Mover::alone(self.rules.costs(kind.movement)) };
        if heed_pieces && kind.solid {
            let allies = self.team(piece.owner).0;
            let flies = kind.movement.is_some_and(|movement| self.rules.movements[movement].flies);
            mover.crowded_by = Presence::SIDES;
            mover.blocked_by = if flies { 0 } else { Presence::SIDES & !if game.pass_allies { allies } else { 0 } };
            mover.halted_by =
                if game.zones_of_control && piece.owner.is_some() && !flies { Seats::ALL.0 & !allies } else { 0 };
        }
        StepRule::new(self.board(), self.state.ground(), self.state.map().diagonals, mover)
    }

    /// Lends the scratch space of searches, beside the match that they read.
    #[inline]
    fn with_search<T>(&mut self, run: impl FnOnce(&Self, &mut Search) -> T) -> T {
        self.note(Secret::Board);
        let mut search = self.search.take().unwrap_or_default();
        let result = run(self, &mut search);
        self.search = Some(search);
        result
    }

    /// Runs a search for a piece that is on the board, from the cell that it stands on.
    #[inline]
    fn search_from<T>(&mut self, id: PieceId, run: impl FnOnce(&Self, &mut Search, &StepRule, Cell) -> T) -> Option<T> {
        let piece = self.piece(id);
        let start = piece.cell()?;
        Some(self.with_search(|game, search| run(game, search, &game.step_rule(&piece, Some(start), true), start)))
    }

    /// Hands over the cells on which a piece can end a move of `budget` points, with their costs,
    /// its own first. Does nothing for a piece that is off the board.
    #[inline]
    pub fn reach(&mut self, id: PieceId, budget: u32, take: impl FnOnce(&[(Cell, u32)])) {
        self.search_from(id, |_, search, rule, start| take(search.reach(rule, start, budget)));
    }

    /// The cheapest move of a piece to a cell within `budget` points: its cost and its cells, both
    /// ends included.
    pub fn path(&mut self, id: PieceId, goal: Cell, budget: u32) -> Option<(u32, Arc<[Cell]>)> {
        self.search_from(id, |_, search, rule, start| {
            Some((search.path(rule, start, goal, budget)?, search.way().into()))
        })?
    }

    /// The cost for a piece from each cell to the nearest goal, over the terrain alone or round
    /// the other pieces too. Given `near`, only cells within so many points of it are sure to be covered.
    pub(crate) fn distances(
        &mut self,
        id: PieceId,
        goals: &[Cell],
        heed_pieces: bool,
        near: Option<u32>,
        distances: &mut Vec<u32>,
    ) {
        let piece = self.piece(id);
        self.with_search(|game, search| {
            search.distances(
                &game.step_rule(&piece, piece.cell(), heed_pieces),
                goals,
                piece.cell().zip(near),
                distances,
            );
        });
    }

    /// Room for `sides` armies of a kind of piece, at the map's starts or else as far apart as can be.
    pub(crate) fn camps(&mut self, kind: KindId, sides: usize, size: usize) -> Vec<Vec<Cell>> {
        let starts: Vec<_> = (1..=sides as u8).map(|seat| self.state.map().starts.get(&seat).copied()).collect();
        self.with_search(|game, search| {
            search.camps(&game.step_rule(&Piece { kind, ..Piece::GONE }, None, true), &starts, size)
        })
    }

    /// The cells on which a piece could aim an ability at an enemy after a fresh move.
    ///
    /// # Errors
    /// If a modifier's script fails.
    pub(crate) fn threatened_by(&mut self, id: PieceId, cells: &mut CellSet) -> Result<(), Fault> {
        cells.reset(self.board().slots());
        if self.forbidding(id, |status| status.forbids_acting).is_some() {
            return Ok(());
        }
        let mut ranges = smallvec::SmallVec::<[(u32, u32); 4]>::new();
        let rules = self.rules.clone();
        for ability in self.abilities(id) {
            let Some(argument) =
                rules.verbs[ability].arguments.first().filter(|argument| argument.sort == ArgumentType::Enemy)
            else {
                continue;
            };
            let (min, max) = self.range_of(argument, Some(id))?.unwrap_or((0, u32::MAX));
            // Overlapping rings are merged, so that no cell is looked at twice.
            match ranges.iter_mut().find(|known| min <= known.1.saturating_add(1) && known.0 <= max.saturating_add(1)) {
                Some(known) => *known = (known.0.min(min), known.1.max(max)),
                None => ranges.push((min, max)),
            }
        }
        let budget = self.full_move(id)?;
        self.search_from(id, |game, search, rule, start| {
            threatened(&game.sight(), search.reach(rule, start, budget), &ranges, cells)
        });
        Ok(())
    }

    /// Whether a piece could stand on a cell: its terrain allows it and there is room.
    pub(crate) fn fits(&self, id: PieceId, piece: &Piece, cell: Cell) -> bool {
        self.note(Secret::Terrain(cell));
        self.has_room(id, piece, cell) && self.step_rule(piece, None, false).can_stop(cell)
    }

    /// Whether all the cells that a piece would hold exist, with no other solid piece in its way.
    pub(super) fn has_room(&self, id: PieceId, piece: &Piece, cell: Cell) -> bool {
        let cells = self.state.cells_of(&Piece { place: Place::Cell(cell), ..*piece });
        let free = |&cell: &Cell| {
            self.note(Secret::Occupant(cell));
            self.is_empty(cell) || self.occupants(cell).next() == Some(id)
        };
        cells.len() == self.state.footprint(piece).len() + 1
            && (!self.rules.kinds[piece.kind].solid || cells.iter().all(free))
    }

    /// Whether no solid piece stands on a cell.
    #[inline]
    pub(crate) fn is_empty(&self, cell: Cell) -> bool {
        self.state.solid_on(cell).is_none()
    }

    /// The length of the longest straight line of one owner's solid pieces through a cell.
    #[inline]
    pub(crate) fn run_through(&self, cell: Cell) -> u32 {
        self.note(Secret::Board);
        let ground = self.state.ground();
        let side = |cell| ground.presence(cell).0 & Presence::SIDES;
        if side(cell) == 0 { 0 } else { self.board().longest_line(cell, |other| side(other) == side(cell)) }
    }

    /// Takes a moving piece to the next cell of its path on which it can stand, and leaves the rest
    /// of the move to wait for the triggers. The path was planned on what its seat could see, so
    /// each step is checked again; whatever is in the way cuts the move short.
    pub(super) fn advance_move(&mut self, id: PieceId, path: &Arc<[Cell]>, next: usize) -> Result<(), Fault> {
        let on_course = |game: &Self| game.piece(id).alive() && game.piece(id).cell() == Some(path[next - 1]);
        let mut landing = if on_course(self) { self.next_landing(id, path, next)? } else { None };
        if let (Some((index, _)), false) = (landing, self.rules.listening(Topic::BEFORE_STEP).is_empty()) {
            let mut stride = Stride { piece: id, from: path[next - 1], to: path[index] };
            let subjects =
                |game: &Self| game.around(Holder::Piece(id)).into_iter().chain([Holder::Cell(path[index])]).collect();
            let wrong = |_: &mut Stride, answer: Value| {
                Err(format!("`before_step` must return false or nothing, not {}", answer.sort()))
            };
            let goes_ahead = self.put_question(Topic::BEFORE_STEP, subjects, &mut stride, wrong)? && on_course(self);
            landing = if goes_ahead { self.next_landing(id, path, next)? } else { None };
        }
        let Some((index, cost)) = landing else {
            let Some(at) = self.piece(id).cell().filter(|_| self.piece(id).alive()) else { return Ok(()) };
            let piece = self.mention(id)?;
            return self.emit(Body::Stopped { piece, at });
        };
        let stepped = Piece { place: Place::Cell(path[index]), shown: Seats::NONE, ..self.piece(id) };
        let (piece, from, to) = self.relocate(id, stepped, 0)?;
        self.spend(id, cost)?;
        if index + 1 < path.len() {
            self.state.write(Change::Frame(Some(Frame::Move { piece: id, path: path.clone(), next: index + 1 })));
        }
        self.emit(Body::Step { piece, from, to })
    }

    /// The index of the first cell from `next` on that the piece can stand on, and what it costs
    /// to get there. Allies, and what a flier crosses, are passed in one go.
    fn next_landing(&mut self, id: PieceId, path: &[Cell], next: usize) -> Result<Option<(usize, u32)>, Fault> {
        let points = self.points(id)?;
        let piece = self.piece(id);
        let rule = self.step_rule(&piece, piece.cell(), true);
        let mut cost = 0;
        for index in next..path.len() {
            if self.is_audited() {
                self.note_step(&piece, path[index]);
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
    fn note_step(&self, piece: &Piece, to: Cell) {
        for cell in self.state.cells_of(&Piece { place: Place::Cell(to), ..*piece }) {
            self.note(Secret::Occupant(cell));
            if self.rules.game.zones_of_control {
                self.board().for_each_neighbour(cell, |_, beside| self.note(Secret::Occupant(beside)));
            }
        }
    }

    /// Charges a piece for arriving where it stands. A zone of control takes all that is left.
    fn spend(&mut self, id: PieceId, cost: u32) -> Result<(), Fault> {
        let (piece, activity) = (self.piece(id), self.state.activity(id));
        let halted = piece.cell().is_some_and(|cell| self.step_rule(&piece, Some(cell), true).halts(cell));
        let spent = if halted { self.full_move(id)? } else { 0 }.max(activity.spent + cost);
        self.state.write(Change::Activity(id, Activity { spent, ..activity }));
        Ok(())
    }

    /// On a fork, has a piece arrive at a cell of its reach. Where nothing listens to steps, the
    /// cells on the way make no difference and are skipped.
    pub(crate) fn rehearse_move(&mut self, id: PieceId, goal: Cell, cost: u32) -> Result<(), Fault> {
        if [Topic::STEP, Topic::BEFORE_STEP].iter().all(|&topic| self.rules.listening(topic).is_empty()) {
            self.open_work();
            let stepped = Piece { place: Place::Cell(goal), shown: Seats::NONE, ..self.piece(id) };
            let (piece, from, to) = self.relocate(id, stepped, 0)?;
            self.spend(id, cost)?;
            return self.emit(Body::Step { piece, from, to });
        }
        self.rehearse(&super::Command::moving(id, goal))
    }
}
