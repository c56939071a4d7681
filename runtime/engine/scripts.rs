//! The one trait through which a match calls its mods.

use std::sync::Arc;

use crate::engine::{Holder, Match, Record};
use crate::rules::{Fault, HookId, PieceId, Value};

/// The functions of one ruleset. Calls re-enter: a hook may act on the match, which may call a hook.
pub trait Scripts {
    /// Starts a fresh allowance of work. It does nothing while a hook is running.
    fn renew_budget(&self);

    /// How much of the present allowance is spent, in steps.
    fn work_done(&self) -> u64;

    /// The same since the scripts were loaded.
    fn work_so_far(&self) -> u64;

    /// Starts noting each piece that a hook is handed. Returns false, and does nothing, if that is
    /// being done already.
    fn start_noting_pieces(&self) -> bool;

    /// Stops noting pieces, and hands them over.
    fn take_noted_pieces(&self, visit: &mut dyn FnMut(PieceId));

    /// Calls a hook with the match and then `inputs`.
    ///
    /// # Errors
    /// If it fails, runs over its budget or returns what `reply` cannot hold.
    fn call(&self, game: &mut Match, hook: HookId, inputs: &[Input], reply: Reply) -> Result<(), Fault>;

    /// Calls each term with the same one or two inputs, and writes the numbers that they return to `measures`.
    ///
    /// # Errors
    /// As for [`Scripts::call`].
    fn measure(&self, game: &mut Match, terms: &[HookId], inputs: &[Input], measures: &mut [f64]) -> Result<(), Fault>;
}

/// An argument to a hook.
#[derive(Clone)]
pub enum Input<'a> {
    /// One value.
    Value(Value),
    /// Several values, each an argument.
    Values(&'a [Value]),
    /// A piece, a cell, a seat's number or the match.
    Holder(Holder),
    /// A table of named fields.
    Record(&'a dyn Record),
    /// What the last hook called with [`Reply::Notes`] returned.
    Notes,
}

/// What to do with a hook's result.
pub enum Reply<'a> {
    /// Nothing.
    Ignore,
    /// Store it as data.
    Value(&'a mut Value),
    /// Append the items of the array that it is.
    List(&'a mut Vec<Value>),
    /// Store nothing if it is true, else a refusal with the reason that follows it, if any.
    Verdict(&'a mut Option<Option<Arc<str>>>),
    /// Store it as a number that may have a fraction.
    Number(&'a mut f64),
    /// Keep it as it is, for [`Input::Notes`].
    Notes,
}

impl Reply<'_> {
    /// The same, for a tool that passes a call on and then reads its result.
    pub fn reborrow(&mut self) -> Reply<'_> {
        match self {
            Self::Ignore => Reply::Ignore,
            Self::Value(value) => Reply::Value(value),
            Self::List(values) => Reply::List(values),
            Self::Verdict(objection) => Reply::Verdict(objection),
            Self::Number(number) => Reply::Number(number),
            Self::Notes => Reply::Notes,
        }
    }
}

impl Match {
    /// What the match calls its hooks through, for a tool that stands in between.
    pub(crate) fn scripts_mut(&mut self) -> &mut std::rc::Rc<dyn Scripts> {
        &mut self.scripts
    }

    /// Runs a question whose hooks share one fresh budget. Within a real command they share that
    /// command's. A hook that is called outside both gets a budget to itself.
    #[inline]
    pub(crate) fn with_budget<T>(&mut self, question: impl FnOnce(&mut Self) -> T) -> T {
        if !(self.work.resolving && self.mode.is_real()) {
            self.scripts.renew_budget();
        }
        let outer = std::mem::replace(&mut self.mode.has_budget, true);
        let answer = question(self);
        self.mode.has_budget = outer;
        answer
    }

    /// Calls a hook that may change the match.
    #[inline]
    pub(crate) fn run(&mut self, hook: HookId, inputs: &[Input], reply: Reply) -> Result<(), Fault> {
        if !self.mode.has_budget {
            self.scripts.renew_budget();
        }
        self.scripts.clone().call(self, hook, inputs, reply)
    }

    /// Calls a hook that answers a question, and so can neither write nor roll.
    #[inline]
    pub(crate) fn consult(&mut self, hook: HookId, inputs: &[Input], reply: Reply) -> Result<(), Fault> {
        self.while_looking(|game| game.run(hook, inputs, reply))
    }

    /// Consults a hook for a value.
    pub(crate) fn ask(&mut self, hook: HookId, inputs: &[Input]) -> Result<Value, Fault> {
        let mut value = Value::Nil;
        self.consult(hook, inputs, Reply::Value(&mut value))?;
        Ok(value)
    }

    /// Consults a hook for permission. A refusal may come with a reason.
    pub(crate) fn objection(&mut self, hook: HookId, inputs: &[Input]) -> Result<Option<Option<Arc<str>>>, Fault> {
        let mut objection = None;
        self.consult(hook, inputs, Reply::Verdict(&mut objection))?;
        Ok(objection)
    }

    /// Consults the terms of a scoring AI.
    pub(crate) fn measure(&mut self, terms: &[HookId], inputs: &[Input], measures: &mut [f64]) -> Result<(), Fault> {
        self.with_budget(|game| game.while_looking(|game| game.scripts.clone().measure(game, terms, inputs, measures)))
    }

    /// Whether the running hook may only look.
    pub(crate) fn is_looking(&self) -> bool {
        self.mode.is_looking
    }

    #[inline]
    fn while_looking<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> T {
        let was_looking = std::mem::replace(&mut self.mode.is_looking, true);
        let result = look(self);
        self.mode.is_looking = was_looking;
        result
    }
}

/// The steps that the scripts of one command may take, and so all the runs of one forecast.
pub(crate) const STEPS_PER_COMMAND: u64 = 30_000_000;
