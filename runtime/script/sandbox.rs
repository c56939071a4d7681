//! The native half of the sandbox. `scripts/prelude.luau` builds mods' globals from it.

use std::cmp::Ordering;
use std::io::Write;

use super::call::{Call, Native, Returned};
use super::compile::Mode;
use super::convert::describe;
use super::stack::{Slot, Stack, Type};
use super::{declare, failure, loading, missing, stdlib};
use crate::engine::Holder;
use crate::rules::{Diagnostic, Fault, did_you_mean};

/// The modules that the prelude makes, and that have no file.
pub const BUILT_IN_MODULES: [&str; 2] = ["api", "harness"];

/// The chunk name of the prelude.
pub(super) const PRELUDE: &str = "@/prelude.luau";

/// Runs the prelude, and keeps the functions that it returns.
pub fn build(stack: Stack) -> Result<(), Fault> {
    stdlib::install(stack);
    let (_, source) = stack.vm.files.find("", "@turnwright/prelude")?;
    stack.push_globals();
    stack.trust_globals(-1);
    loading::push_chunk(stack, PRELUDE, &source, Mode::Trusted)?;
    super::call::push_natives(stack, NATIVES);
    stack.call(1, Some(1));
    stack.vm.prelude.set(stack.keep());
    loading::push_prelude(stack, "globals");
    stack.set_globals();
    stack.push_table(1, 0);
    stack.vm.notes.set(stack.keep());
    loading::push_prelude(stack, "each_term");
    let each_term = stack.keep();
    stack.push_table(16, 0);
    stack.vm.measuring.set((each_term, stack.keep()));
    for module in BUILT_IN_MODULES {
        loading::push_prelude(stack, module);
        let kept = stack.keep();
        stack.vm.modules.borrow_mut().insert(format!("@/{module}"), Some(kept));
    }
    Ok(())
}

const NATIVES: &[Native] = &[
    Native::plain("require", loading::require),
    Native::plain("declare", declare::declare),
    Native::plain("numbers", declare::numbers),
    Native::reading("harness", super::workbench::call_harness),
    Native::plain("is_loading", |call| call.give(call.stack.vm.loading.borrow().is_some())),
    Native::plain("is_object", |call| call.give(call.object(1).is_some())),
    Native::plain("is_native", |call| call.give(call.stack.type_of(1) == Type::Function && call.stack.is_native(1))),
    Native::plain("fail", fail),
    Native::plain("no_global", no_global),
    Native::plain("pcall", pcall),
    Native::plain("print", print),
    Native::plain("is_array", is_array),
    Native::plain("keys", keys),
    Native::plain("next_key", next_key),
    Native::plain("metatable", |call| Ok(call.stack.push_metatable(1).into())),
    Native::plain("upvalues", upvalues),
    Native::plain("freeze", |call| call.table(1).map(|()| call.stack.set_frozen(1, true)).map(|()| 0)),
];

/// `fail(message, help, name, known)`: an error that cannot be caught. If `name` is near a key of
/// `known`, that is the help.
fn fail(call: Call) -> Returned {
    let known = if call.stack.type_of(4) == Type::Table { call.stack.text_keys(4) } else { Vec::new() };
    let nearest = call.optional(3, Call::text)?.and_then(|name| did_you_mean(name, known));
    Err(Diagnostic::new(call.text(1)?).help(call.optional(2, Call::text)?.map(str::to_owned)).help(nearest))
}

/// The `__index` of a file's globals.
fn no_global(call: Call) -> Returned {
    let (stack, chunks) = (call.stack, call.stack.vm.chunks.borrow());
    let reader = stack.chunks().find_map(|chunk| chunks.get(chunk)).ok_or_else(|| call.wrong(1, "a file's globals"))?;
    Err(missing::global(stack, call.text(2)?, &reader.source, chunks.values().map(|chunk| &chunk.compiled.findings)))
}

/// Catches only what a script raised itself or did wrong in plain Lua. Running out of budget,
/// memory or stack, and a misuse of the match, end the command.
fn pcall(call: Call) -> Returned {
    /// An error is a C++ exception, which is slow.
    const STEPS_TO_CATCH: usize = 128;
    let stack = call.stack;
    if stack.top() == 0 {
        return Err(call.wrong(1, "a function"));
    }
    let outcome = stack.try_call(stack.top() - 1);
    if outcome == Err(true) {
        return Err(failure::out_of_memory());
    }
    let says = |words: &[u8]| stack.bytes(-1).is_some_and(|message| message.ends_with(words));
    if outcome.is_err()
        && (stack.vm.fault.borrow().is_some() || says(b"stack overflow") || says(b"modify a readonly table"))
    {
        stack.rethrow();
    }
    stack.vm.budget.charge(if outcome.is_ok() { 0 } else { STEPS_TO_CATCH })?;
    stack.push_bool(outcome.is_ok());
    stack.insert(1);
    Ok(stack.top())
}

/// Writes to standard error, at a price that keeps one command from flooding it.
fn print(call: Call) -> Returned {
    let text = String::from_utf8_lossy(call.stack.bytes(1).unwrap_or_default());
    call.stack.vm.budget.charge(2000 + 100 * text.len())?;
    let place = failure::mod_frames(call.stack).next();
    if super::debug::print(call.stack.vm, place.clone(), &text) {
        return Ok(0);
    }
    let place = place.map_or(String::new(), |span| format!("{span}: "));
    // A closed standard error is no reason to fail a command.
    let _ =
        writeln!(std::io::stderr(), "{place}{}", text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', " "));
    Ok(0)
}

/// A key by its rank in iteration: numbers, text, booleans, then pieces, cells and seats.
#[derive(PartialEq, PartialOrd)]
enum Key<'a> {
    Number(f64),
    Text(&'a [u8]),
    Bool(bool),
    Object(Holder),
}

fn key<'a>(call: Call<'a>, slot: Slot) -> Result<Key<'a>, Fault> {
    let stack = call.stack;
    let plain = stack.number(slot).map(Key::Number).or_else(|| stack.bytes(slot).map(Key::Text));
    let key = plain.or_else(|| (stack.type_of(slot) == Type::Bool).then(|| Key::Bool(stack.is_true(slot))));
    key.or_else(|| call.object(slot).map(Key::Object)).ok_or_else(|| {
        Diagnostic::new(format!(
            "a table with {} as a key has no order that is the same on every machine",
            describe(stack, slot)
        ))
        .help("key it by numbers, text, pieces or cells, or keep the keys in an array and go through that".to_owned())
    })
}

/// Going through a table costs as much for its empty slots as for its values.
const SLOTS_PER_STEP: usize = 16;

fn iterable(call: Call) -> Result<(), Fault> {
    if call.stack.type_of(1) != Type::Table || call.object(1).is_some() {
        return Err(Diagnostic::new(format!("cannot iterate over {}", describe(call.stack, 1))));
    }
    call.stack.vm.budget.charge(call.stack.capacity(1) / SLOTS_PER_STEP)
}

/// Whether a value is plainly an array with no metatable: the quick answer for most loops.
fn is_array(call: Call) -> Returned {
    let is_bare = call.stack.type_of(1) == Type::Table && !call.stack.has_metatable(1);
    let length = is_bare.then(|| call.stack.array_length(1)).flatten();
    call.stack.vm.budget.charge(if is_bare { call.stack.capacity(1) / SLOTS_PER_STEP } else { 0 })?;
    call.give(length.is_some())
}

/// A table's keys in order, or nothing for an array, which Luau goes through in order by itself.
fn keys(call: Call) -> Returned {
    let stack = call.stack;
    iterable(call)?;
    let mut count = 0.0;
    let in_order = stack.for_each_pair(1, |key, _| {
        count += 1.0;
        if stack.number(key) == Some(count) { Ok(()) } else { Err(()) }
    });
    if in_order.is_ok() {
        return stack.vm.budget.charge(count as usize / 4).map(|()| 0);
    }
    let mut order = Vec::new();
    stack.push_table(0, 0);
    let unsorted = stack.top();
    stack.for_each_pair(1, |slot, _| {
        stack.vm.budget.charge(16 + stack.bytes(slot).map_or(0, <[u8]>::len) / 32)?;
        order.push((key(call, slot)?, order.len() + 1));
        stack.push_copy(slot);
        stack.set_item(unsorted, order.len());
        Ok::<_, Fault>(())
    })?;
    order.sort_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(Ordering::Equal));
    stack.push_table(order.len(), 0);
    for (position, (_, index)) in (1..).zip(order) {
        stack.push_item(unsorted, index);
        stack.set_item(unsorted + 1, position);
    }
    Ok(1)
}

/// The least key of a table that is greater than the one given, or than none.
fn next_key(call: Call) -> Returned {
    let stack = call.stack;
    iterable(call)?;
    let after = call.optional(2, key)?;
    let mut best = None;
    stack.push_table(1, 0);
    let found = stack.top();
    stack.for_each_pair(1, |slot, _| {
        stack.vm.budget.charge(1 + stack.bytes(slot).map_or(0, <[u8]>::len) / 256)?;
        let candidate = Some(key(call, slot)?);
        if candidate > after && (best.is_none() || candidate < best) {
            best = candidate;
            stack.push_copy(slot);
            stack.set_item(found, 1);
        }
        Ok::<_, Fault>(())
    })?;
    stack.push_item(found, 1);
    Ok(1)
}

/// An array of a function's upvalues that are tables or functions; nothing if it is a native
/// function with state of its own, as the iterator of `string.gmatch` is.
fn upvalues(call: Call) -> Returned {
    let stack = call.stack;
    stack.push_table(0, 0);
    let (list, mut count) = (stack.top(), 0);
    for _ in (1..).take_while(|&index| stack.push_upvalue(1, index)) {
        match stack.type_of(-1) {
            Type::Text if stack.is_native(1) => return Ok(0),
            Type::Table | Type::Function => {
                count += 1;
                stack.set_item(list, count);
            }
            _ => stack.pop(1),
        }
    }
    Ok(1)
}
