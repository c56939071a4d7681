//! Charges the budget for library functions whose work grows with their arguments.
//!
//! Most functions that are not here do little, or allocate in proportion to their work. The limit on
//! memory bounds that, because the collector does not run during a call. The rest, such as
//! `string.sub`, are too common to slow down and read a string at most once, which the stopwatch sees.

use crate::script::call::{Call, Native, Returned};
use crate::script::stack::{Slot, Stack, Type};

/// How many bytes, or values of an array, can be read or moved in the time of one step.
const PER_STEP: usize = 16;

pub const TABLE: &[Native] = &[
    Native::plain("insert", |call| after(call, if call.stack.top() > 2 { shifted(call.stack) } else { 0 })),
    Native::plain("remove", |call| after(call, shifted(call.stack))),
    Native::plain("clear", |call| after(call, capacity(call.stack, 1))),
    Native::plain("maxn", |call| after(call, capacity(call.stack, 1))),
    Native::plain("concat", |call| after(call, 4 * range(call.stack, 3, length(call.stack, 1)))),
    Native::plain("move", move_items),
    Native::plain("find", find),
    Native::plain("unpack", by_results),
];

pub const STRING: &[Native] = &[
    Native::plain("char", after_reading_arguments),
    Native::plain("pack", after_reading_arguments),
    Native::plain("packsize", after_reading_arguments),
    Native::plain("unpack", |call| after(call, 4 * length(call.stack, 1))),
    // The separator is compared at every byte.
    Native::plain("split", |call| {
        after(call, length(call.stack, 1).saturating_mul(2 + length(call.stack, 2) / PER_STEP))
    }),
];

pub const UTF8: &[Native] = &[
    Native::plain("char", after_reading_arguments),
    Native::plain("codepoint", by_results),
    Native::plain("len", |call| after(call, range(call.stack, 2, length(call.stack, 1)))),
    Native::plain("offset", |call| {
        after(call, length(call.stack, 1).min(call.stack.number(2).map_or(usize::MAX, |count| count.abs() as usize)))
    }),
];

pub const MATH: &[Native] =
    &[Native::plain("max", after_reading_arguments), Native::plain("min", after_reading_arguments)];

pub const BIT32: &[Native] = &[
    Native::plain("band", after_reading_arguments),
    Native::plain("bor", after_reading_arguments),
    Native::plain("btest", after_reading_arguments),
    Native::plain("bxor", after_reading_arguments),
];

pub const GLOBALS: &[Native] = &[Native::plain("unpack", by_results)];

/// Calls Luau's function, once so many bytes or values have been paid for.
#[inline]
fn after(call: Call, work: usize) -> Returned {
    call.stack.vm.budget.charge(work / PER_STEP).map(|()| call.stack.call_original())
}

/// For a function of any number of arguments. Each may be a long text that is read as a number.
pub fn after_reading_arguments(call: Call) -> Returned {
    let sizes = (1..=call.stack.top()).map(|slot| 1 + call.stack.bytes(slot).map_or(0, <[u8]>::len));
    after(call, sizes.fold(0, usize::saturating_add))
}

fn by_results(call: Call) -> Returned {
    let results = call.stack.call_original();
    call.stack.vm.budget.charge(4 * results as usize / PER_STEP).map(|()| results)
}

fn find(call: Call) -> Returned {
    let results = call.stack.call_original();
    let last = call.stack.number(-1).map_or_else(|| length(call.stack, 1), |position| position as usize);
    let first = if call.stack.top() > 3 { position(call.stack, 3).unwrap_or(1) } else { 1 };
    call.stack.vm.budget.charge(2 * last.saturating_sub(first) / PER_STEP).map(|()| results)
}

/// Where the range is far larger than both tables, Luau goes through the tables instead.
fn move_items(call: Call) -> Returned {
    let stack = call.stack;
    let count = stack.number(3).zip(stack.number(2)).map_or(usize::MAX, |(last, first)| (last - first) as usize);
    after(call, 2 * count.min(2 * capacity(stack, 1).max(capacity(stack, 5))))
}

/// How many items follow the position in slot 2 of the array in slot 1.
fn shifted(stack: Stack) -> usize {
    if stack.type_of(2) == Type::Nil { 0 } else { length(stack, 1).saturating_sub(position(stack, 2).unwrap_or(0)) }
}

/// How much of some length lies between the optional positions in a slot and the next.
fn range(stack: Stack, slot: Slot, length: usize) -> usize {
    position(stack, slot + 1).unwrap_or(length).min(length).saturating_sub(position(stack, slot).unwrap_or(0))
}

fn position(stack: Stack, slot: Slot) -> Option<usize> {
    stack.number(slot).filter(|&number| number >= 0.0).map(|number| number as usize)
}

fn length(stack: Stack, slot: Slot) -> usize {
    if stack.type_of(slot) == Type::Table { stack.length(slot) } else { stack.bytes(slot).map_or(0, <[u8]>::len) }
}

fn capacity(stack: Stack, slot: Slot) -> usize {
    if stack.type_of(slot) == Type::Table { stack.capacity(slot) } else { 0 }
}
