//! Keeping [`Knowledge`](crate::engine::state::Knowledge) up to date while a command runs.
//!
//! On a fork nothing is remembered or believed: nobody will look at it again.

use super::audit::{Audit, Secret};
use super::origin;
use crate::board::{Cell, Edge};
use crate::engine::state::{Belief, CellState, Face, Fact};
use crate::engine::{Holder, Life, Match, PileRef, Place, disclosure, seeing};
use crate::rules::{Fault, PieceId, Seat, Seats, Visibility};

/// Notes what seats know of a piece that was just made.
#[inline]
pub fn after_making(game: &mut Match, id: PieceId) -> Result<(), Fault> {
    if !game.has_secrets() {
        return Ok(());
    }
    let Place::Pile(pile) = game.piece(id).place else {
        hide(game, id, !origin::audience(game));
        yield_to_statuses(game);
        return Ok(());
    };
    // What the setup makes is judged as a whole, in `opening`.
    let unseeing = !seeing::witnesses(game, Holder::Piece(id))?;
    if unseeing != Seats::NONE && !game.work.is_opening {
        let seats = unseeing & !origin::of_lasting(game, true)?.known_to;
        believe(game, id, Belief { seats, pile, face: None });
    }
    Ok(())
}

/// Notes what seats know of a piece that has just come from another place, where `seers` saw it.
#[inline]
pub fn after_moving(game: &mut Match, id: PieceId, from: Place, seers: Seats) -> Result<(), Fault> {
    if !game.has_secrets() {
        return Ok(());
    }
    let (to, concealed_from) = (game.piece(id).place, !origin::audience(game));
    let hidden_from = match (from, to) {
        (_, Place::Pile(_)) => Seats::NONE,
        (_, Place::Nowhere) => !seers,
        (Place::Cell(_), _) => game.state.hidden_from(id) & concealed_from,
        _ => !seers & concealed_from,
    };
    hide(game, id, hidden_from);
    yield_to_statuses(game);
    if !game.mode.is_real() {
        return Ok(());
    }
    let seats = !(seers | game.seers(Holder::Piece(id))?);
    let last_pile = game.state.knowledge().beliefs.get(&id).map(|belief| belief.pile);
    match (from, to, last_pile) {
        _ if seats == Seats::NONE => {}
        (Place::Pile(first), Place::Pile(second), _) | (_, Place::Pile(second), Some(first)) => {
            mix(game, first, second, seats);
        }
        (Place::Pile(pile), ..) => believe(game, id, Belief { seats, pile, face: Some(face_of(game, id)) }),
        (_, Place::Pile(pile), None) => believe(game, id, Belief { seats, pile, face: None }),
        _ => {}
    }
    if game.fog {
        look_around(game, id)?;
    }
    Ok(())
}

/// Keeps what a piece or a cell is now, for the seats that will not see it change.
#[inline]
pub fn before_changing(game: &mut Match, holder: Holder) -> Result<(), Fault> {
    match holder {
        _ if !game.mode.is_real() || !game.has_secrets() => {}
        Holder::Piece(_) if game.work.is_opening => {}
        Holder::Piece(id) => before_losing(game, id)?,
        Holder::Cell(_) if game.fog => remember(game, holder)?,
        _ => {}
    }
    Ok(())
}

/// Keeps what a piece of a pile is now, for the seats that will not see it change or go.
pub fn before_losing(game: &mut Match, id: PieceId) -> Result<(), Fault> {
    if let Place::Pile(pile) = game.piece(id).place {
        let seats = !seeing::witnesses(game, Holder::Piece(id))?;
        believe(game, id, Belief { seats, pile, face: Some(face_of(game, id)) });
    }
    Ok(())
}

/// A status that hides a piece takes over from its other secrecy, so that taking the status off reveals it.
#[inline]
pub fn yield_to_statuses(game: &mut Match) {
    if game.state.has_hidden_pieces() && game.can_hide() {
        for id in game.state.knowledge().hidden_from.keys().copied().collect::<Vec<_>>() {
            if game.piece(id).place != Place::Nowhere && seeing::is_hiding(game, id) {
                hide(game, id, Seats::NONE);
            }
        }
    }
}

/// Lets the seats catch up with what they see when a command is over.
pub fn after_command(game: &mut Match) -> Result<(), Fault> {
    if !game.mode.is_real() {
        return Ok(());
    }
    let present = game.state.knowledge().beliefs.iter().filter(|entry| game.piece(*entry.0).life != Life::Gone);
    for (id, seats) in present.map(|(&id, belief)| (id, belief.seats)).collect::<Vec<_>>() {
        let still = seats & !game.seers(Holder::Piece(id))?;
        if still != seats {
            let belief = Belief { seats: still, ..game.state.knowledge().beliefs[&id].clone() };
            game.state.learn(Fact::Belief(id, (still & game.seated() != Seats::NONE).then_some(belief)));
        }
    }
    game.seats().try_for_each(|seat| forget_seen_cells(game, seat))
}

/// Counts the last command as missed for each seat that saw nothing of it.
pub fn count_missed(game: &mut Match, giver: Seat) {
    for seat in disclosure::unaware_of_last_command(game, giver).iter() {
        let missed = game.state.knowledge().missed_commands[seat.index()];
        game.state.learn(Fact::MissedCommands(seat, missed + 1));
    }
}

/// Says which seats do not see a piece, wherever it stands.
#[inline]
pub fn hide(game: &mut Match, id: PieceId, seats: Seats) {
    let seats = seats & game.seated();
    if game.state.hidden_from(id) != seats {
        game.state.learn(Fact::HiddenFrom(id, (seats != Seats::NONE).then_some(seats)));
    }
}

/// An older belief stands: those who hold it have missed this change too.
pub fn believe(game: &mut Match, id: PieceId, belief: Belief) {
    let seats = belief.seats & game.seated();
    let belief = match game.state.knowledge().beliefs.get(&id) {
        _ if seats == Seats::NONE => return,
        Some(older) if older.seats & seats == seats => return,
        Some(older) => Belief { seats: older.seats | seats, ..older.clone() },
        None => Belief { seats, ..belief },
    };
    game.state.learn(Fact::Belief(id, Some(belief)));
}

/// Notes that some seats can no longer tell the pieces of two piles apart.
pub fn mix(game: &mut Match, first: PileRef, second: PileRef, seats: Seats) {
    let piles = (first.min(second), first.max(second));
    let before = game.state.knowledge().mixed_piles.get(&piles).copied().unwrap_or_default();
    let after = before | (seats & game.seated());
    if first != second && after != before {
        game.state.learn(Fact::MixedPiles(piles, Some(after)));
    }
}

pub fn face_of(game: &Match, id: PieceId) -> Face {
    let variables = game.state.variables(Holder::Piece(id)).iter();
    let mut variables: Vec<_> =
        variables.filter(|entry| game.rules.fields[entry.0].visible == Visibility::All).cloned().collect();
    variables.sort_by_key(|entry| entry.0);
    Face { kind: game.piece(id).kind, variables }
}

/// Keeps a cell as it is now, for each seat that does not see it and remembers nothing older.
pub fn remember(game: &mut Match, holder: Holder) -> Result<(), Fault> {
    let Holder::Cell(cell) = holder else { return Ok(()) };
    // While the pieces are being set out, nobody has seen anything yet.
    let seers = if game.work.is_opening { Seats::NONE } else { game.seers(holder)? };
    for seat in game.seats().filter(|&seat| !seers.contains(seat)) {
        if !game.state.knowledge().remembered_cells.contains_key(&(seat, cell)) {
            let (variables, statuses) = (game.state.variables(holder).to_vec(), game.state.statuses(holder).to_vec());
            let state = CellState { terrain: game.terrain(cell), elevation: game.elevation(cell), variables, statuses };
            game.state.learn(Fact::RememberedCell((seat, cell), Some(state)));
        }
    }
    Ok(())
}

/// Keeps what lies between two cells now for some seats, unless they remember something older.
pub fn remember_edge(game: &mut Match, ends: [Cell; 2], unseeing: Seats) {
    for seat in game.seats() {
        let is_remembered = game.state.knowledge().remembered_edges.contains_key(&(seat, ends));
        if is_remembered != unseeing.contains(seat) {
            let edge = game.edge(ends[0], ends[1]).copied();
            game.state.learn(Fact::RememberedEdge((seat, ends), (!is_remembered).then_some(edge)));
        }
    }
}

/// The edges that a seat last saw otherwise than they may be now.
pub fn remembered_edges(game: &Match, seat: Seat) -> Vec<([Cell; 2], Option<Edge>)> {
    let own = game.state.knowledge().remembered_edges.range((seat, [Cell(0); 2])..=(seat, [Cell(u32::MAX); 2]));
    own.map(|(key, &edge)| (key.1, edge)).collect()
}

/// Changes what every seat remembers of a cell.
pub fn publish(game: &mut Match, cell: Cell, change: impl Fn(&mut CellState)) {
    for seat in game.seats() {
        if let Some(mut state) = game.state.knowledge().remembered_cells.get(&(seat, cell)).cloned() {
            change(&mut state);
            game.state.learn(Fact::RememberedCell((seat, cell), Some(state)));
        }
    }
}

/// A piece's team sees what lies around each cell of its way, and not only around the last.
fn look_around(game: &mut Match, id: PieceId) -> Result<(), Fault> {
    let owner = game.piece(id).owner;
    if let Some(seat) = owner.filter(|_| game.is_audited()) {
        // Its aura can change what others see, and a script can make anyone's sight depend on it.
        let (cells, uses) = (game.cells_of(id), game.rules.uses);
        let near = (uses.sight.is_some() && !cells.is_empty()).then_some((&cells[..], uses.widest_aura));
        seeing::cells_seen_near(game, seat, near)?.into_iter().for_each(|cell| game.note(Secret::Terrain(cell)));
    }
    Audit::suspended(game, |game| game.team(owner).iter().try_for_each(|seat| forget_seen_cells(game, seat)))
}

fn forget_seen_cells(game: &mut Match, seat: Seat) -> Result<(), Fault> {
    let edges = remembered_edges(game, seat);
    if !edges.is_empty() {
        let ends: Vec<_> = edges.iter().flat_map(|edge| edge.0).map(Holder::Cell).collect();
        for ((ends, _), seen) in edges.into_iter().zip(seeing::sees_each(game, seat, &ends)?.chunks(2)) {
            if seen.contains(&true) {
                game.state.learn(Fact::RememberedEdge((seat, ends), None));
            }
        }
    }
    let remembered = game.state.knowledge().remembered_cells.range((seat, Cell(0))..=(seat, Cell(u32::MAX)));
    let cells: Vec<_> = remembered.map(|entry| entry.0.1).collect();
    if !cells.is_empty() {
        let holders: Vec<_> = cells.iter().map(|&cell| Holder::Cell(cell)).collect();
        for (cell, _) in cells.into_iter().zip(seeing::sees_each(game, seat, &holders)?).filter(|entry| entry.1) {
            game.state.learn(Fact::RememberedCell((seat, cell), None));
        }
    }
    Ok(())
}
