//! A record of the hooks that one command runs, made by standing between a match and its scripts.

use std::cell::{Cell, RefCell};

use super::interpose::Watcher;
use crate::engine::{FieldWriter, Input, Match, Record, Reply, Scripts};
use crate::rules::{Fault, HookId, Seat, Value};

pub(super) struct Trace {
    names: Vec<String>,
    seat: Seat,
    lines: RefCell<Vec<String>>,
    depth: Cell<usize>,
    events_noted: Cell<usize>,
}

impl Trace {
    pub fn new(names: Vec<String>, seat: Seat) -> Self {
        let (lines, depth, events_noted) = Default::default();
        Self { names, seat, lines, depth, events_noted }
    }

    pub fn finish(&self, game: &Match) -> Vec<String> {
        self.note_events(game);
        self.lines.take()
    }

    fn note(&self, text: &str) {
        self.lines.borrow_mut().push("  ".repeat(self.depth.get()) + text);
    }

    fn note_events(&self, game: &Match) {
        let new = game.events().iter().skip(self.events_noted.replace(game.events().len()));
        new.filter_map(|event| game.word(event, Some(self.seat))).for_each(|text| self.note(&text));
    }
}

impl Watcher for Trace {
    fn call(
        &self,
        scripts: &dyn Scripts,
        game: &mut Match,
        hook: HookId,
        inputs: &[Input],
        mut reply: Reply,
    ) -> Result<(), Fault> {
        // Questions are asked many times over, and change nothing.
        if game.is_looking() {
            return scripts.call(game, hook, inputs, reply);
        }
        self.note_events(game);
        self.note(&format!("{} ({})", self.names[hook.0 as usize], game.rules().hooks[hook.0 as usize]));
        self.depth.set(self.depth.get() + 1);
        if let Reply::Value(answer) = &mut reply {
            scripts.call(game, hook, inputs, Reply::Value(answer))?;
            self.note_events(game);
            let mut asked = Amount(None);
            if let Some(Input::Record(question)) = inputs.last() {
                question.describe(game.rules(), &mut asked);
            }
            match (asked.0, &**answer) {
                (Some(before), Value::Int(after)) => self.note(&format!("changes {before} damage to {after}")),
                (Some(before), Value::Bool(false)) => self.note(&format!("cancels {before} damage")),
                (None, Value::Bool(false)) => self.note("cancels it"),
                _ => {}
            }
        } else {
            scripts.call(game, hook, inputs, reply)?;
            self.note_events(game);
        }
        self.depth.set(self.depth.get() - 1);
        Ok(())
    }
}

/// Picks the amount out of a `before_damage` question.
struct Amount(Option<i64>);

impl FieldWriter for Amount {
    fn value(&mut self, key: &str, value: Value) {
        if key == "amount" {
            self.0 = value.as_int();
        }
    }

    fn text(&mut self, _: &str, _: &str) {}

    fn records(&mut self, _: &str, _: &mut dyn ExactSizeIterator<Item = &dyn Record>) {}
}
