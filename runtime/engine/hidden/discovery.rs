//! Which seats the last command has shown a piece or a cell that they did not see.
//!
//! Sight has a range, so only the surroundings of what the command wrote need be compared.

use std::collections::BTreeSet;

use super::seeing::{self, Near};
use crate::board::Cell;
use crate::engine::state::Traces;
use crate::engine::{Holder, Match};
use crate::rules::{Fault, PieceId, Seat, Seats};

/// With more cells written than this, it is quicker to compare the whole board.
const MOST_CELLS: usize = 64;

pub fn discoverers(game: &mut Match) -> Result<Seats, Fault> {
    let mark = game.history.last().copied().unwrap_or_default();
    let is_local = |traces: &Traces| traces.cells.len() <= MOST_CELLS && game.farthest_eye() < u32::MAX;
    let traces = game.state.traces_since(mark).filter(is_local);
    let found = discoverers_around(game, mark, traces.as_ref())?;
    debug_assert!(traces.is_none() || found == discoverers_around(game, mark, None)?);
    Ok(found)
}

fn discoverers_around(game: &mut Match, mark: usize, traces: Option<&Traces>) -> Result<Seats, Fault> {
    // What is written changes the eyes within an aura's range, and what those within sight can see. They see one
    // range farther, and what is there could be seen before from one more. A large piece reaches on at each stage.
    let range = game.farthest_eye().saturating_add(game.rules.uses.widest_footprint);
    let near = |ranges: u32| {
        let distance = range.saturating_mul(ranges).saturating_add(game.rules.uses.widest_aura);
        traces.map(|traces| (&traces.cells[..], distance.saturating_add(game.rules.uses.widest_footprint)))
    };
    let (changed, affected, onlookers) = (near(1), near(2), near(3));
    let pieces = match traces {
        Some(traces) => pieces_around(game, traces, affected),
        // Those that have left the match are among the written.
        None => {
            let all = game.pieces().iter().copied().chain(game.state.pieces_written_since(mark));
            BTreeSet::from_iter(all).into_iter().collect()
        }
    };
    let before = game.before_last_command(|game| {
        game.seats().map(|seat| sight_of(game, seat, &pieces, onlookers)).collect::<Result<Vec<_>, _>>()
    })?;
    let mut seats = Seats::NONE;
    for (seat, (unseen, known)) in game.seats().zip(before) {
        let is_new = |cell| known.binary_search(&cell).is_err();
        if seeing::sees_each_near(game, seat, &unseen, onlookers)?.contains(&true)
            || seeing::cells_seen_near(game, seat, changed)?.into_iter().any(is_new)
        {
            seats |= seat.into();
        }
    }
    Ok(seats)
}

/// The pieces that were written, those that stand near, and all that they carry.
fn pieces_around(game: &Match, traces: &Traces, near: Near) -> Vec<PieceId> {
    let nearby = near.and_then(|(cells, distance)| game.pieces_near(cells, distance, game.pieces().len()));
    let mut pieces = nearby.as_deref().unwrap_or(game.pieces()).to_vec();
    pieces.retain(|&id| seeing::is_near(game, &game.cells_of(id), near));
    pieces.extend(&traces.pieces);
    pieces.sort_unstable();
    pieces.dedup();
    let mut looked_into = 0;
    while let Some(&id) = pieces.get(looked_into) {
        pieces.extend_from_slice(game.state.carried(id));
        looked_into += 1;
    }
    pieces
}

/// Those of some pieces that are in the match and that a seat does not see, and the cells that it sees, in order.
fn sight_of(game: &mut Match, seat: Seat, pieces: &[PieceId], near: Near) -> Result<(Vec<Holder>, Vec<Cell>), Fault> {
    let mut unseen: Vec<_> = pieces.iter().filter(|&&id| game.piece(id).alive()).map(|&id| Holder::Piece(id)).collect();
    let mut sees = seeing::sees_each_near(game, seat, &unseen, near)?.into_iter();
    unseen.retain(|_| sees.next() == Some(false));
    Ok((unseen, seeing::cells_seen_near(game, seat, near)?))
}
