//! The terms of the stock AI, which know nothing of a game but its rules.

use super::goals::Goals;
use super::plan::Plan;
use super::standing;
use super::worth::Baseline;
use crate::board::{Cell, CellSet};
use crate::engine::{Action, Holder, Match, Relation, cargo, outcome, readiness, stats, threat};
use crate::rules::{Cost, Fault, PieceId, Scope, Seat, Seats, StockTerm, Value};

/// What the terms share in one decision.
pub(super) struct Stock {
    seat: Seat,
    goals: Goals,
    /// Those of the piece that acts, at the start.
    passengers: Vec<PieceId>,
    /// For each enemy near that piece, the cells that it could strike.
    threats: Vec<CellSet>,
    remoteness: f64,
    lead: f64,
    cells: f64,
    stores: f64,
}

impl Stock {
    pub fn new(game: &mut Match, seat: Seat, piece: Option<PieceId>, memory: &Value) -> Result<Self, Fault> {
        let passengers: Vec<_> = piece.iter().flat_map(|&piece| cargo::passengers(game, piece)).collect();
        let mut goals = Goals::of(game, seat, memory)?;
        Ok(Self {
            remoteness: piece.map_or(Ok(0.0), |piece| goals.remoteness(game, piece, &passengers))?,
            threats: piece.map_or(Ok(Vec::new()), |piece| threats_to(game, seat, piece))?,
            lead: standing::lead(game, seat)?,
            cells: cell_lead(game, seat),
            stores: stores(game, seat),
            seat,
            goals,
            passengers,
        })
    }

    pub fn measure(
        &mut self,
        game: &mut Match,
        term: StockTerm,
        plan: &Plan,
        baseline: &mut Baseline,
    ) -> Result<f64, Fault> {
        let (seat, mark) = (self.seat, baseline.mark);
        Ok(match term {
            StockTerm::Victory => match outcome::prospective(game)?.map(|outcome| outcome.winners) {
                None | Some(Seats::NONE) => 0.0,
                Some(winners) => 2.0 * f64::from(winners.contains(seat)) - 1.0,
            },
            StockTerm::Worth => {
                let mut sum = 0.0;
                for change in plan.changes.iter().filter(|change| change.is_more_than_a_move()) {
                    let [then, now] = baseline.compare(game, change.piece)?;
                    sum += side(game, seat, now.owner) * now.worth - side(game, seat, then.owner) * then.worth;
                }
                sum
            }
            StockTerm::Statuses => unclear_statuses(game, plan),
            StockTerm::Score => standing::lead(game, seat)? - self.lead,
            StockTerm::Cells => cell_lead(game, seat) - self.cells,
            StockTerm::Stores => stores(game, seat) - self.stores,
            StockTerm::Labour => {
                let is_paid =
                    |action| matches!(action, Action::Verb(verb) if game.rules().verbs[verb].cost != Cost::Free);
                f64::from(
                    plan.command.is_some_and(|command| is_paid(command.action)) && game.has_marked_cells_since(mark),
                )
            }
            // A piece that has struck is where it wanted to be, so it may as well strike from a safe cell.
            StockTerm::Approach => match plan.piece {
                None => 0.0,
                Some(_) if plan.changes.iter().any(|change| change.hp < 0 && !self.is_own(game, change.piece)) => 3.0,
                Some(piece) if game.has_rebuilt_since(mark) => {
                    self.remoteness - self.goals.unmapped().remoteness(game, piece, &self.passengers)?
                }
                Some(piece) => self.remoteness - self.goals.remoteness(game, piece, &self.passengers)?,
            },
            StockTerm::Safety => {
                let is_threatened = |cell: Cell| self.threats.iter().filter(|cells| cells.contains(cell)).count();
                -(plan.piece.and_then(|piece| game.piece(piece).cell()).map_or(0, is_threatened) as f64).sqrt()
            }
        })
    }

    fn is_own(&self, game: &Match, id: PieceId) -> bool {
        side(game, self.seat, game.piece(id).owner) > 0.0
    }
}

/// 1 for the seat's team, -1 for its enemies, and 0 for nobody.
fn side(game: &Match, seat: Seat, owner: Option<Seat>) -> f64 {
    match game.relation(Some(seat), owner) {
        _ if owner.is_none() => 0.0,
        Relation::Enemy => -1.0,
        _ => 1.0,
    }
}

fn threats_to(game: &mut Match, seat: Seat, id: PieceId) -> Result<Vec<CellSet>, Fault> {
    const MOST_FEARED: usize = 6;
    let Some(cell) = game.piece(id).cell() else { return Ok(Vec::new()) };
    let placed = |&other: &PieceId| Some((game.board().distance(cell, game.piece(other).cell()?), other));
    let enemies = game.pieces().iter().filter(|&&other| side(game, seat, game.piece(other).owner) < 0.0);
    let mut nearest: Vec<_> = enemies.filter_map(placed).collect();
    nearest.sort_unstable();
    let mut threats = Vec::new();
    for (distance, enemy) in nearest.into_iter().take(MOST_FEARED) {
        if distance <= readiness::full_move(game, id)? + 2 * readiness::full_move(game, enemy)? + 4 {
            threat::within_range(game, enemy, threats.push_mut(CellSet::default()))?;
        }
    }
    Ok(threats)
}

/// New statuses whose definitions do not show whether they help count as meant for the piece that was aimed at.
fn unclear_statuses(game: &Match, plan: &Plan) -> f64 {
    let target = plan.command.and_then(|command| command.arguments.first()?.as_piece()).or(plan.piece);
    let aimed_at = plan.changes.iter().filter(|change| Some(change.piece) == target && !change.died);
    let new = aimed_at.flat_map(|change| change.gained.iter().filter(|status| !change.renewed.contains(status)));
    new.filter(|&&status| game.rules().statuses[status].leaning() == 0).count() as f64
}

fn cell_lead(game: &Match, seat: Seat) -> f64 {
    game.owned_cells().map(|(_, owner)| side(game, seat, Some(owner))).sum()
}

/// The seat's numbers, such as gold. Their scale is unknown, so each counts by its logarithm.
fn stores(game: &Match, seat: Seat) -> f64 {
    let amounts =
        game.rules().fields.of(Scope::Seat).filter_map(|(id, _)| stats::plain_number(game, Holder::Seat(seat), id));
    amounts.map(|amount| libm::log1p(amount.max(0) as f64)).sum()
}
