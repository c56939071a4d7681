//! Working out an expression among the variables of a running function, with no effect on the run.

use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;
use std::rc::Rc;

use super::halt::{Frame, Halt, Item, item, push_locals, push_upvalues};
use crate::engine::{Holder, Match};
use crate::rules::{Diagnostic, Fault, PieceId, Source};
use crate::script::compile::{Mode, compile};
use crate::script::loading::{push_chunk, push_environment};
use crate::script::projection::{holder_at, push_holder, refresh};
use crate::script::stack::{Kept, Slot, Stack, Type};

/// Its file's name, in errors.
const NAME: &str = "expression";

/// A condition is worked out each time that its line runs, and is compiled once.
#[derive(Default)]
pub(super) struct Expressions {
    /// The names in each that it does not declare.
    names: BTreeMap<String, Rc<BTreeSet<String>>>,
    /// By mod and text.
    functions: BTreeMap<(String, String), Kept>,
}

impl Halt<'_> {
    /// The values of a Lua expression, as if it were written where a running function has got to. It
    /// also has `game`, and each piece under its id.
    ///
    /// # Errors
    /// If it is no expression, fails, or would change the match or a table.
    pub fn evaluate(&self, frame: &Frame, expression: &str) -> Result<Vec<Item>, Fault> {
        let vm = self.stack.vm;
        let run = |game: Option<&mut Match>| vm.enter(|stack| evaluate(stack, game, frame, expression));
        let result = self.with_match(|game| run(Some(game))).unwrap_or_else(|| vm.budget.aside(|| run(None)));
        // Its place and help would be those of the halted functions.
        result.map_err(|fault| match fault.message.ends_with("it is read-only") {
            true => Diagnostic::new("an expression cannot change a table"),
            false => Diagnostic::new(
                fault.message.replace("this function only answers a question", "an expression may only look"),
            ),
        })
    }
}

fn evaluate(stack: Stack, mut game: Option<&mut Match>, frame: &Frame, expression: &str) -> Result<Vec<Item>, Fault> {
    game.iter_mut().for_each(|game| refresh(stack, game));
    let names = names_in(stack, expression)?;
    let known = push_known(stack, game.as_deref(), frame, &names);
    let function = function_of(stack, frame, known.keys().copied(), expression)?;
    let (tables, functions) = push_changeable(stack, known.values().copied());
    let freeze_all = |frozen| {
        for position in 1..=stack.length(tables) {
            stack.push_item(tables, position);
            stack.set_frozen(-1, frozen);
            stack.pop(1);
        }
    };
    // The values go through a table, since a protected call has a part of the stack to itself.
    let passing = stack.vm.observation.shown.get();
    stack.push_table(known.len(), 0);
    for (position, &slot) in (1..).zip(known.values()) {
        stack.push_copy(slot);
        stack.set_item(stack.top() - 1, position);
    }
    let Item::Table(arguments) = item(stack, stack.top()) else { return Ok(Vec::new()) };
    let call = |stack: Stack| {
        stack.push_kept(passing);
        stack.push_item(1, arguments);
        stack.push_kept(function);
        (1..=known.len()).for_each(|position| stack.push_item(2, position));
        let call = || stack.call(known.len() as Slot, None);
        match game {
            Some(game) => stack.lend(game, call),
            None => call(),
        }
        Ok((3..=stack.top()).map(|slot| item(stack, slot)).collect())
    };
    freeze_all(true);
    let results = stack.keeping_upvalues(functions, || stack.vm.enter(call));
    freeze_all(false);
    results
}

fn names_in(stack: Stack, expression: &str) -> Result<Rc<BTreeSet<String>>, Fault> {
    let expressions = &mut *stack.vm.observation.expressions.borrow_mut();
    if !expressions.names.contains_key(expression) {
        let compiled = compile(&Source::new(NAME, None, format!("return {expression}")), Mode::Sandboxed)
            .map_err(|fault| Diagnostic::new(format!("this is not a Lua expression: {}", fault.message)))?;
        let names = compiled.findings.globals.iter().map(|name| name.text().to_owned());
        expressions.names.insert(expression.into(), Rc::new(names.collect()));
    }
    Ok(expressions.names[expression].clone())
}

/// Pushes what those names mean that are not among the globals of every script, and returns their slots.
fn push_known<'n>(
    stack: Stack,
    game: Option<&Match>,
    frame: &Frame,
    names: &'n BTreeSet<String>,
) -> BTreeMap<&'n str, Slot> {
    let variables = [push_locals(stack, frame.depth), push_upvalues(stack, frame.depth)].concat();
    stack.push_running(frame.depth);
    stack.push_globals_of(-1);
    let globals = stack.top();
    let slot_of = |name: &str| {
        if let Some(variable) = variables.iter().find(|variable| variable.0 == name) {
            return Some(variable.1);
        }
        stack.push_copy(globals);
        stack.replace_with_field(name);
        if stack.type_of(-1) == Type::Nil {
            let piece = PieceId::parse(name).filter(|piece| game.is_some_and(|game| game.pieces().contains(piece)));
            push_holder(stack, piece.map(Holder::Piece).or(game.filter(|_| name == "game").map(|_| Holder::Match))?);
        }
        Some(stack.top())
    };
    names.iter().filter_map(|name| Some((name.as_str(), slot_of(name)?))).collect()
}

/// A function of some variables that returns the expression. Its bare ids are those of the frame's mod.
fn function_of<'n>(
    stack: Stack,
    frame: &Frame,
    parameters: impl Iterator<Item = &'n str>,
    expression: &str,
) -> Result<Kept, Fault> {
    let parameters: Vec<_> = parameters.chain(["_"]).collect();
    let owner = frame.chunk.split('/').next().unwrap_or_default();
    let key = (owner.to_owned(), format!("local {} = ... return {expression}", parameters.join(", ")));
    let expressions = &stack.vm.observation.expressions;
    if let Some(&function) = expressions.borrow().functions.get(&key) {
        return Ok(function);
    }
    push_environment(stack);
    stack.set_frozen(-1, true);
    push_chunk(stack, &format!("{owner}/{NAME}"), &Source::new(NAME, None, &*key.1), Mode::Sandboxed)?;
    let function = stack.keep();
    expressions.borrow_mut().functions.insert(key, function);
    Ok(function)
}

/// Pushes two arrays of what can be reached from some slots: the tables that are not frozen, and the functions.
fn push_changeable(stack: Stack, roots: impl Iterator<Item = Slot>) -> (Slot, Slot) {
    let [tables, functions, waiting] = [(); 3].map(|()| {
        stack.push_table(0, 0);
        stack.top()
    });
    let append = |array, slot| {
        stack.push_copy(slot);
        stack.set_item(array, stack.length(array) + 1);
    };
    let mut seen = BTreeSet::new();
    let mut reach = |slot| {
        let may_lead_on = matches!(stack.type_of(slot), Type::Table | Type::Function);
        if may_lead_on && holder_at(stack, slot).is_none() && seen.insert(stack.address(slot)) {
            append(waiting, slot);
        }
    };
    roots.for_each(&mut reach);
    for position in (1..).take_while(|&position| position <= stack.length(waiting)) {
        stack.push_item(waiting, position);
        let value = stack.top();
        if stack.type_of(value) == Type::Function {
            append(functions, value);
            (1..).take_while(|&index| stack.push_upvalue(value, index)).for_each(|_| reach(stack.top()));
        } else {
            if !stack.is_frozen(value) {
                append(tables, value);
            }
            if stack.push_metatable(value) {
                reach(stack.top());
            }
            let Ok(()) = stack.for_each_pair(value, |key, item| {
                [key, item].into_iter().for_each(&mut reach);
                Ok::<_, Infallible>(())
            });
        }
        stack.truncate(waiting);
    }
    (tables, functions)
}
