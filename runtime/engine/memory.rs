//! What AIs remember. A memory is match state, so it is saved and undone with the rest.

use super::hidden::audit::Audit;
use super::state::Change;
use super::{Input, Match};
use crate::rules::{Fault, Seat, Value};

impl Match {
    /// What a seat's AI remembers.
    pub(crate) fn memory(&self, seat: Seat) -> Value {
        self.state.memory(seat).clone()
    }

    /// Tells each seat's AI what that seat saw of this command. The hooks run on the seat's fork.
    pub(super) fn feed_memories(&mut self) -> Result<(), Fault> {
        if self.forks > 0 {
            return Ok(());
        }
        for seat in self.seats() {
            let Some(mind) = self.setup.minds[seat.index()] else { continue };
            let mut heard = Vec::new();
            for event in self.events().iter().filter(|event| event.audience().contains(seat)) {
                let hooks = self.rules.ais[mind].remember.iter().filter(|entry| entry.0 == event.0.topic());
                heard.extend(hooks.map(|entry| (entry.1, event.clone())));
            }
            if heard.is_empty() {
                continue;
            }
            let recall = |game: &mut Self| {
                heard.iter().try_fold(game.memory(seat), |memory, (hook, event)| {
                    game.ask(
                        *hook,
                        &[Input::Value(seat.into()), Input::Value(memory), Input::Record(&event.told_to(Some(seat)))],
                    )
                })
            };
            let memory = Audit::suspended(self, |game| game.as_known_to(seat, recall))?;
            if memory != *self.state.memory(seat) {
                self.state.write(Change::Memory(seat, memory));
            }
        }
        Ok(())
    }
}
