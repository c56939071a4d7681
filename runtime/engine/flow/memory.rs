//! What AIs remember. A memory is match state, so it is saved and undone with the rest.

use std::collections::BTreeMap;

use crate::board::CellSet;
use crate::engine::hidden::audit::Audit;
use crate::engine::state::Change;
use crate::engine::{Holder, Input, Match, fork, resolve, seeing};
use crate::rules::{Fault, Seat, Value};

/// What a seat's AI remembers.
pub fn of_seat(game: &Match, seat: Seat) -> Value {
    game.state.memory(seat).clone()
}

/// Tells each seat's AI what that seat saw of this command. The hooks run on the seat's fork.
pub fn feed(game: &mut Match) -> Result<(), Fault> {
    if !game.mode.is_real() {
        return Ok(());
    }
    for seat in game.seats() {
        let Some(mind) = game.setup.minds[seat.index()] else { continue };
        if game.has_fog() && game.rules.ais[mind].keeps_sightings() {
            let memory = Audit::suspended(game, |game| sightings(game, seat))?;
            keep(game, seat, memory)?;
        }
        let mut heard = Vec::new();
        for event in game.events().iter().filter(|event| event.audience().contains(seat)) {
            let hooks = game.rules.ais[mind].remember.iter().filter(|entry| entry.0 == event.0.topic());
            heard.extend(hooks.map(|entry| (entry.1, event.clone())));
        }
        if heard.is_empty() {
            continue;
        }
        let recall = |game: &mut Match| {
            heard.iter().try_fold(of_seat(game, seat), |memory, (hook, event)| {
                game.ask(
                    *hook,
                    &[Input::Value(seat.into()), Input::Value(memory), Input::Record(&event.told_to(Some(seat)))],
                )
            })
        };
        let memory = Audit::suspended(game, |game| fork::as_known_to(game, seat, recall))?;
        keep(game, seat, memory)?;
    }
    Ok(())
}

fn keep(game: &mut Match, seat: Seat, memory: Value) -> Result<(), Fault> {
    if memory != *game.state.memory(seat) {
        game.state.write(Change::Memory(seat, memory));
    }
    resolve::check_limits(game)
}

/// By each enemy's id, the cell where a seat last saw it. It is forgotten once one of the team stands by that cell.
fn sightings(game: &mut Match, seat: Seat) -> Result<Value, Fault> {
    let team = game.team(Some(seat));
    let placed = game.pieces().iter().filter_map(|&id| Some((id, game.piece(id).owner?, game.piece(id).cell()?)));
    let (own, enemies): (Vec<_>, Vec<_>) = placed.partition(|piece| team.contains(piece.1));
    let mut searched = CellSet::default();
    searched.reset(game.board().slots());
    own.iter().for_each(|piece| game.board().for_each_within(piece.2, 0, 1, |cell| searched.insert(cell)));
    let is_searched = |last: &Value| matches!(*last, Value::Cell(cell) if searched.contains(cell));
    let mut known: BTreeMap<_, _> =
        game.state.memory(seat).entries().iter().filter(|entry| !is_searched(&entry.1)).cloned().collect();
    let holders: Vec<_> = enemies.iter().map(|enemy| Holder::Piece(enemy.0)).collect();
    for (is_seen, (id, _, cell)) in seeing::sees_each(game, seat, &holders)?.into_iter().zip(enemies) {
        known.extend(is_seen.then(|| (id.name().as_str().into(), cell.into())));
    }
    Ok(Value::map(known))
}
