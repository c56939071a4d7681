//! What AIs remember. A memory is match state, so it is saved and undone with the rest.

use crate::engine::hidden::audit::Audit;
use crate::engine::state::Change;
use crate::engine::{Input, Match, fork};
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
        if memory != *game.state.memory(seat) {
            game.state.write(Change::Memory(seat, memory));
        }
    }
    Ok(())
}
