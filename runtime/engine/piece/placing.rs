//! Making pieces, putting them somewhere, changing them and taking them out.
//!
//! An effect that cannot happen, such as placing on a full cell, does nothing and says so. It is no
//! error, because the seat that ordered it may not have been able to see what was in the way.

use crate::board::Cell;

use crate::engine::flow::event::Seen;
use crate::engine::hidden::{origin, tracking};
use crate::engine::state::Change;
use crate::engine::{
    Blame, Body, Holder, Life, Match, Piece, PileRef, Place, cargo, dice, facing, paths, seeing, triggers,
};
use crate::rules::{Diagnostic, Fault, KindId, PieceId, Seat, Seats};

const MOST_PIECES: usize = 10_000;
pub(in crate::engine) const DEEPEST_CARRYING: usize = 16;

/// Where a script sends a piece.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Destination {
    Nowhere,
    Cell(Cell),
    Carrier(PieceId),
    /// At `position` from the top, or else at the bottom. Everyone sees a piece that is `face_up`.
    Pile {
        pile: PileRef,
        position: Option<usize>,
        face_up: bool,
    },
}

/// Makes a piece. Returns none if there is no room for it.
pub fn spawn(
    game: &mut Match,
    kind: KindId,
    owner: Option<Seat>,
    destination: Destination,
) -> Result<Option<PieceId>, Fault> {
    let series = PieceId::series_of(owner);
    let serial = game.state.counters().made[series];
    let secret_id = origin::secret_id(game, destination);
    let id = secret_id.unwrap_or(PieceId::new(series, serial as usize));
    if game.pieces().len() >= MOST_PIECES || id.serial() >= PieceId::PER_SERIES {
        let limit =
            format!("a match has at most {MOST_PIECES} pieces at once, and a seat {} in all", PieceId::PER_SERIES);
        return Err(Diagnostic::new(limit));
    }

    let fresh = Piece { kind, owner, life: Life::Alive, ..Piece::GONE };
    let Some((piece, position)) = arrival(game, id, fresh, destination) else { return Ok(None) };
    game.state.write(if secret_id.is_some() { Change::SecretId(secret_id) } else { Change::Made(series, serial + 1) });
    game.state.write(Change::Piece { id, piece, position });
    tracking::after_making(game, id)?;
    let mention = seeing::mention(game, id)?;
    triggers::emit(game, Body::Spawned { piece: mention, to: seen_at(piece.place, mention.1) }).map(|()| Some(id))
}

/// Puts a piece somewhere at once. Returns false if it is dead or there is no room.
pub fn place(game: &mut Match, id: PieceId, destination: Destination) -> Result<bool, Fault> {
    let old = game.piece(id);
    let Some((piece, position)) = arrival(game, id, old, destination).filter(|_| old.alive()) else {
        return Ok(false);
    };
    let (piece, from, to) = relocate(game, id, piece, position)?;
    hand_over_load(game, id);
    triggers::emit(game, Body::Placed { piece, from, to }).map(|()| true)
}

/// Writes a piece's new place. Returns it and both places, each with who saw it.
pub fn relocate(
    game: &mut Match,
    id: PieceId,
    piece: Piece,
    position: usize,
) -> Result<(crate::engine::flow::event::Mention, Seen<Place>, Seen<Place>), Fault> {
    let (from, before) = (game.piece(id).place, seeing::mention(game, id)?);
    game.state.write(Change::Piece { id, piece, position });
    tracking::after_moving(game, id, from, before.1)?;
    let after = seeing::mention(game, id)?;
    let seers = before.1 | after.1;
    if from == piece.place && matches!(from, Place::Pile(_)) {
        // No pile has changed its size, so a secret command does not show.
        let place = Seen(from, seers | origin::audience(game));
        return Ok((Seen(after.0, seers), place, place));
    }
    Ok((Seen(after.0, seers), seen_at(from, before.1), seen_at(piece.place, after.1)))
}

/// The piece as it would be at a destination, if it fits there. What lies in a seat's pile or
/// is carried belongs to that seat or carrier, and what lies in a shared pile to nobody.
fn arrival(game: &Match, id: PieceId, piece: Piece, destination: Destination) -> Option<(Piece, usize)> {
    let at = |place, owner| {
        let facing = if let Place::Cell(cell) = place { facing::on_arrival(game, &piece, None, cell) } else { None };
        Piece { place, owner, facing, shown: Seats::NONE, ..piece }
    };
    match destination {
        Destination::Nowhere => Some((at(Place::Nowhere, piece.owner), 0)),
        Destination::Cell(cell) => paths::fits(game, id, &piece, cell).then(|| (at(Place::Cell(cell), piece.owner), 0)),
        Destination::Carrier(carrier) => {
            let holder = |&inner: &PieceId| {
                if let Place::Carried(outer) = game.piece(inner).place { Some(outer) } else { None }
            };
            let chain: Vec<_> = std::iter::successors(Some(carrier), holder).collect();
            let possible = !chain.contains(&id)
                && chain.len() + load_depth(game, id) <= DEEPEST_CARRYING
                && game.piece(carrier).alive();
            possible.then(|| (at(Place::Carried(carrier), game.piece(carrier).owner), 0))
        }
        Destination::Pile { pile, position, face_up } => {
            let shown = if face_up { Seats::ALL } else { Seats::NONE };
            Some((Piece { shown, ..at(Place::Pile(pile), pile.seat) }, position.unwrap_or(usize::MAX)))
        }
    }
}

/// Gives all that a piece carries, however deep, to its owner.
fn hand_over_load(game: &mut Match, id: PieceId) {
    for item in game.carried(id).to_vec() {
        rewrite(game, item, Piece { owner: game.piece(id).owner, ..game.piece(item) });
        hand_over_load(game, item);
    }
}

fn load_depth(game: &Match, id: PieceId) -> usize {
    game.carried(id).iter().map(|&inner| 1 + load_depth(game, inner)).max().unwrap_or(0)
}

/// Gives a piece another kind or owner. It keeps its id, wounds, variables and statuses.
/// Returns false if it is dead or no longer fits where it is.
pub fn transform(game: &mut Match, id: PieceId, kind: KindId, owner: Option<Seat>) -> Result<bool, Fault> {
    let piece = Piece { kind, owner, ..game.piece(id) };
    if !piece.alive() || piece.cell().is_some_and(|cell| !paths::has_room(game, id, &piece, cell)) {
        return Ok(false);
    }
    let before = seeing::mention(game, id)?;
    tracking::before_changing(game, Holder::Piece(id))?;
    rewrite(game, id, piece);
    hand_over_load(game, id);
    let seers = before.1 | seeing::mention(game, id)?.1;
    triggers::emit(game, Body::Changed { piece: Seen(before.0, seers), kind, owner }).map(|()| true)
}

/// Lets seats see a piece until it next moves.
pub fn reveal(game: &mut Match, id: PieceId, seats: Seats) {
    let piece = game.piece(id);
    rewrite(game, id, Piece { shown: piece.shown | seats, ..piece });
    tracking::hide(game, id, game.state.hidden_from(id) & !seats);
}

/// Takes a piece out of the match without its dying.
pub fn remove(game: &mut Match, id: PieceId) -> Result<(), Fault> {
    if game.piece(id).alive() {
        let piece = seeing::mention(game, id)?;
        triggers::emit(game, Body::Removed { piece })?;
        take_out(game, id, None)?;
    }
    Ok(())
}

/// Frees a piece's place. What it carries stays within the reach of triggers. Then its passengers die too, if
/// it has died by some `blame`, and the rest goes with it when the command ends.
pub fn take_out(game: &mut Match, id: PieceId, blame: Option<&Blame>) -> Result<(), Fault> {
    if cargo::passengers(game, id).next().is_some() {
        game.work.wrecks.push((id, blame.cloned()));
    }
    tracking::before_losing(game, id)?;
    rewrite(game, id, Piece { life: Life::Dead, ..game.piece(id) });
    game.work.dead.push(id);
    Ok(())
}

/// Shuffles a pile with the match's dice, and turns its pieces face down.
pub fn shuffle(game: &mut Match, pile: PileRef) -> Result<(), Fault> {
    let order = dice::shuffled(game, game.pile(pile).to_vec())?;
    for &id in &order {
        let piece = game.piece(id);
        if piece.shown != Seats::NONE {
            rewrite(game, id, Piece { shown: Seats::NONE, ..piece });
        }
    }
    game.state.write(Change::Order(pile, order));
    Ok(())
}

/// Changes a piece where it lies.
pub fn rewrite(game: &mut Match, id: PieceId, piece: Piece) {
    let position =
        if let Place::Pile(pile) = piece.place { game.pile(pile).iter().position(|&other| other == id) } else { None };
    game.state.write(Change::Piece { id, piece, position: position.unwrap_or(0) });
}

/// Everyone sees that something went into or out of a pile, if not what.
fn seen_at(place: Place, seers: Seats) -> Seen<Place> {
    Seen(place, if matches!(place, Place::Pile(_)) { Seats::ALL } else { seers })
}
