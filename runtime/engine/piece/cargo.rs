//! Carriers and their passengers: boarding, unloading, and going down together.

use smallvec::SmallVec;

use crate::board::{Cell, Mover};
use crate::engine::{Blame, Destination, Match, Place, damage, paths, placing, readiness};
use crate::rules::{Category, Fault, PieceId};

/// Whether a piece is a unit that another carries.
#[inline]
pub fn is_passenger(game: &Match, id: PieceId) -> bool {
    let piece = game.piece(id);
    matches!(piece.place, Place::Carried(_)) && game.rules.kinds[piece.kind].category == Category::Unit
}

/// The units that a piece carries, in id order.
pub fn passengers(game: &Match, carrier: PieceId) -> impl Iterator<Item = PieceId> + '_ {
    game.carried(carrier).iter().copied().filter(|&id| is_passenger(game, id))
}

/// Whether a unit could board a carrier: one of its own seat, with room for its kind.
pub fn takes(game: &Match, carrier: PieceId, id: PieceId) -> bool {
    let (piece, kinds) = (game.piece(id), &game.rules.kinds);
    let (Some(hold), kind) = (&kinds[game.piece(carrier).kind].hold, &kinds[piece.kind]) else { return false };
    let is_named = hold.kinds.contains(&piece.kind) || kind.movement.is_some_and(|class| hold.classes.contains(&class));
    let takes_any = hold.kinds.is_empty() && hold.classes.is_empty() && kind.hold.is_none();
    carrier != id
        && (is_named || takes_any)
        && game.piece(carrier).owner == piece.owner
        && passengers(game, carrier).count() < hold.capacity
}

fn can_ride(game: &Match, id: PieceId) -> bool {
    let piece = game.piece(id);
    !game.state.carriers().is_empty()
        && game.rules.kinds[piece.kind].category == Category::Unit
        && game.state.footprint(&piece).is_empty()
}

/// In order, the cells of the carriers that a piece could board with so many points.
#[inline]
pub fn berths(game: &Match, id: PieceId, budget: u32) -> SmallVec<[Cell; 8]> {
    let mut cells = SmallVec::new();
    if let Some(own) = game.piece(id).cell().filter(|_| can_ride(game, id)) {
        let is_near =
            |&cell: &Cell| game.board().distance(own, cell) <= budget || game.state.ground().relief.has_links();
        let carriers = game.state.carriers().iter().filter(|&&carrier| takes(game, carrier, id));
        cells.extend(carriers.flat_map(|&carrier| game.cells_of(carrier)).filter(|&cell| cell != own).filter(is_near));
        cells.sort_unstable();
    }
    cells
}

/// The carrier that a piece boards by ending its move on a cell.
#[inline]
pub fn carrier_on(game: &Match, cell: Cell, id: PieceId) -> Option<PieceId> {
    can_ride(game, id).then(|| game.occupants(cell).find(|&carrier| takes(game, carrier, id)))?
}

/// In order, the cells beside its carrier onto which a passenger could step.
pub fn landings(game: &mut Match, carrier: PieceId, id: PieceId) -> Result<Vec<Cell>, Fault> {
    let ((climb, drop), piece, mut cells) = (paths::limits(game, id)?, game.piece(id), Vec::new());
    game.note(crate::engine::Secret::Board);
    let rule = paths::rule_of(game, Mover { climb, drop, ..paths::mover(game, id, &piece, None, true) });
    for from in game.cells_of(carrier) {
        game.board().for_each_neighbour(from, |_, to| {
            cells.extend((rule.step_cost(from, to).is_some() && rule.can_stop(to)).then_some(to));
        });
    }
    cells.sort_unstable();
    cells.dedup();
    Ok(cells)
}

/// Puts a passenger down, which ends its turn. It stays aboard if something unseen is in the way.
pub fn unload(game: &mut Match, id: PieceId, cell: Cell) -> Result<(), Fault> {
    if placing::place(game, id, Destination::Cell(cell))? {
        readiness::exhaust(game, id);
    }
    Ok(())
}

/// A carrier that has left the match, and whom that is blamed on if it died.
pub(in crate::engine) type Wreck = (PieceId, Option<Blame>);

/// Has the units that are still aboard share a wreck's fate. One that `before_death` saves is put on
/// the wreck's cell, and dies all the same if it cannot stand there.
pub fn lose_passengers(game: &mut Match, (wreck, blame): &Wreck) -> Result<(), Fault> {
    for id in passengers(game, *wreck).collect::<Vec<_>>() {
        let Some(blame) = blame else {
            placing::remove(game, id)?;
            continue;
        };
        let is_aboard = |game: &Match| game.piece(id).alive() && game.piece(id).place == Place::Carried(*wreck);
        if damage::kill(game, id, blame)? || !is_aboard(game) {
            continue;
        }
        let ashore = game.piece(*wreck).cell().map(|cell| placing::place(game, id, Destination::Cell(cell)));
        if ashore.transpose()? != Some(true) {
            let lost = game.hp(id)?;
            damage::die(game, id, lost, blame)?;
        }
    }
    Ok(())
}
