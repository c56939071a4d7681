//! Looking into a live match. All of it runs on a copy in a second VM, which the match never sees.

use std::rc::Rc;

use super::interpose::Interposed;
use super::trace::Trace;
use crate::engine::{Command, Luck, Match, Rejection, Scripts, dice, execute};
use crate::mods::{Loaded, Origins, Pack};
use crate::rules::{Diagnostic, Fault, Listens, Problems, Seat, Topic};

/// A second loading of the mods of a match.
pub struct Probe(Loaded);

impl Probe {
    /// Loads the mods.
    ///
    /// # Errors
    /// As for [`Pack::load`].
    pub fn new(pack: &Pack) -> Result<Self, Problems> {
        pack.load().map(Self)
    }

    /// Whether a match is played under these rules.
    pub fn fits(&self, game: &Match) -> bool {
        self.0.rules.hash == game.rules().hash
    }

    /// Where each key of each definition was written.
    pub fn origins(&self) -> &Origins {
        &self.0.origins
    }

    /// The globals that a line of Lua has, apart from the game and its pieces.
    ///
    /// # Errors
    /// If Lua runs out of memory.
    pub fn global_names(&self) -> Result<Vec<String>, Fault> {
        self.0.scripts.global_names()
    }

    /// Runs a line of Lua, and all that it sets off, as a hook of the last mod. Returns what it gives
    /// as text, and the match that it leaves.
    ///
    /// # Errors
    /// If it does not compile, or fails.
    pub fn evaluate(&self, game: &Match, line: &str) -> Result<(String, Match), Fault> {
        let (mut copy, mut text) = (self.copy(game, self.0.scripts.clone())?, String::new());
        let owner = self.0.rules.mods.last().map_or("", |info| &info.id);
        copy.transact(|copy| self.0.scripts.evaluate(copy, owner, line).map(|answer| text = answer))?;
        Ok((text, copy))
    }

    /// The hooks that a command would run and the events of each, a line for each and indented as
    /// they nest. It is tried on the deciding seat's fork, with middling dice.
    ///
    /// # Errors
    /// If the command would be refused, or a script fails.
    pub fn trace(&self, game: &mut Match, command: &Command) -> Result<Vec<String>, Rejection> {
        game.check(command)?;
        let seat = game.deciding().unwrap_or(Seat(1));
        let trace =
            Rc::new(Interposed { scripts: self.0.scripts.clone(), watcher: Trace::new(self.hook_names(), seat) });
        self.copy(game, trace.clone())?.fork(seat, 0, |copy| {
            dice::with_luck(copy, Luck::Midpoint, |copy| execute::rehearse(copy, command))?;
            Ok(trace.watcher.finish(copy))
        })
    }

    /// What each hook is called, by its id.
    pub(super) fn hook_names(&self) -> Vec<String> {
        let rules = &self.0.rules;
        let mut names = vec![None; rules.hooks.len()];
        let signals = rules.signals.ids().map(|id| &*rules.signals.label(id).id);
        let triggers =
            Topic::NAMES.iter().copied().chain(signals).zip(&rules.listeners).flat_map(|(topic, listeners)| {
                let unowned = listeners.iter().filter(|listener| matches!(listener.listens, Listens::Always(_)));
                unowned.map(move |listener| (listener.hook, format!("on {topic}")))
            });
        for (hook, name) in self.0.origins.hooks().chain(triggers) {
            // A function that is inherited goes by the definition that came first.
            names[hook.0 as usize].get_or_insert(name);
        }
        names.into_iter().map(|name| name.unwrap_or_else(|| "function".into())).collect()
    }

    fn copy(&self, game: &Match, scripts: Rc<dyn Scripts>) -> Result<Match, Fault> {
        Match::restore(self.0.rules.clone(), scripts, &game.snapshot())
            .map_err(|problems| Diagnostic::new("the match cannot be copied").help(problems.to_string()))
    }
}
