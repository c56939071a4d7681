//! Calling hooks for a match.

use super::Vm;
use super::convert::{describe, for_each_item, push_record, push_value, short_text, to_value};
use super::projection::{holder_at, push_holder, refresh};
use super::stack::{Stack, Type};
use crate::engine::{Holder, Input, Match, Reply, Scripts};
use crate::rules::{Append, Diagnostic, Fault, HookId, PieceId, Value};

/// In characters.
const LONGEST_REASON: usize = 500;

impl Scripts for Vm {
    #[inline]
    fn renew_budget(&self) {
        if !self.link.is_busy() {
            self.budget.renew();
        }
    }

    fn work_done(&self) -> u64 {
        self.budget.spent()
    }

    fn work_so_far(&self) -> u64 {
        self.budget.spent_so_far()
    }

    fn start_noting_pieces(&self) -> bool {
        !std::mem::replace(&mut self.projection.borrow_mut().is_noting, true)
    }

    fn take_noted_pieces(&self, visit: &mut dyn FnMut(PieceId)) {
        let projection = &mut *self.projection.borrow_mut();
        projection.is_noting = false;
        projection.noted.drain(..).for_each(visit);
    }

    fn call(&self, game: &mut Match, hook: HookId, inputs: &[Input], reply: Reply) -> Result<(), Fault> {
        let result = self.enter(|stack| {
            stack.push_kept(self.hooks.borrow()[hook.0 as usize]);
            push_inputs(stack, game, inputs);
            let results = match reply {
                Reply::Ignore => 0,
                Reply::Verdict(_) => 2,
                _ => 1,
            };
            stack.lend(game, || stack.call(stack.top() - 1, Some(results)));
            take_reply(stack, reply)
        });
        result.map_err(|fault| fault.at(&game.rules().hooks[hook.0 as usize]))
    }

    fn measure(&self, game: &mut Match, terms: &[HookId], inputs: &[Input], measures: &mut [f64]) -> Result<(), Fault> {
        self.enter(|stack| {
            let (each_term, results) = self.measuring.get();
            stack.push_kept(results);
            for (position, term) in (1..).zip(terms) {
                stack.push_kept(self.hooks.borrow()[term.0 as usize]);
                stack.set_item(1, position);
            }
            stack.push_kept(each_term);
            stack.push_kept(results);
            stack.push_number(terms.len() as f64);
            push_inputs(stack, game, inputs);
            stack.lend(game, || stack.call(stack.top() - 2, Some(0)));
            for ((position, term), measure) in (1..).zip(terms).zip(measures) {
                stack.push_item(1, position);
                *measure = finite(stack).map_err(|fault| fault.at(&game.rules().hooks[term.0 as usize]))?;
                stack.pop(1);
            }
            Ok(())
        })
    }
}

#[inline]
fn push_inputs(stack: Stack, game: &mut Match, inputs: &[Input]) {
    refresh(stack, game);
    push_holder(stack, Holder::Match);
    for input in inputs {
        match input {
            Input::Value(value) => push_value(stack, game, value),
            Input::Values(values) => values.iter().for_each(|value| push_value(stack, game, value)),
            Input::Holder(Holder::Seat(seat)) => stack.push_number(seat.0.into()),
            Input::Holder(holder) => push_holder(stack, *holder),
            Input::Record(record) => {
                push_record(stack, game, *record);
                stack.set_frozen(-1, true);
            }
            Input::Notes => {
                stack.push_kept(stack.vm.notes.get());
                stack.push_item(-1, 1);
                stack.replace(stack.top() - 1);
            }
        }
    }
}

fn take_reply(stack: Stack, reply: Reply) -> Result<(), Fault> {
    match reply {
        Reply::Ignore => {}
        Reply::Value(value) => *value = to_value(stack, 1)?,
        Reply::Number(number) => *number = finite(stack)?,
        Reply::Verdict(objection) => {
            let cut = |reason| String::from_utf8_lossy(reason).chars().take(LONGEST_REASON).collect::<String>().into();
            let reason = || stack.bytes(2).map(|reason| short_text(stack, 2).unwrap_or_else(|| cut(reason)));
            *objection = (!stack.is_true(1)).then(reason);
        }
        Reply::Notes => {
            stack.push_kept(stack.vm.notes.get());
            stack.push_copy(1);
            stack.set_item(2, 1);
        }
        Reply::List(values) => {
            if stack.type_of(1) != Type::Table || holder_at(stack, 1).is_some() {
                return Err(Diagnostic::new(format!("this function must return an array, not {}", describe(stack, 1))));
            }
            for_each_item(stack, 1, |item| {
                match stack.whole_number(item) {
                    Some(number) => values.append_one(Value::Int(number)),
                    None => values.push(to_value(stack, item)?),
                }
                Ok(())
            })?;
        }
    }
    Ok(())
}

/// The number on top of the stack. Nothing counts as 0.
#[inline]
fn finite(stack: Stack) -> Result<f64, Fault> {
    let number = stack
        .number(-1)
        .filter(|number| number.is_finite())
        .or_else(|| (stack.type_of(-1) == Type::Nil).then_some(0.0));
    number.ok_or_else(|| {
        Diagnostic::new(format!("this function must return a finite number or nothing, not {}", describe(stack, -1)))
    })
}
