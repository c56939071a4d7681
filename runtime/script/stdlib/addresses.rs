//! `tostring` and `string.format`, which would show where a table or a function lies in memory.
//! An interpolated string is a call of `format`.

use super::prices::after_reading_arguments;
use crate::script::call::{Call, Native, Returned};
use crate::script::stack::{Slot, Stack, Type};

pub const TOSTRING: &[Native] = &[Native::plain("tostring", |Call { stack }| {
    hide_address(stack, 1);
    Ok(stack.call_original())
})];

pub const FORMAT: &[Native] = &[Native::plain("format", format)];

/// Only `%*` takes a value that has an address.
fn format(call: Call) -> Returned {
    let stack = call.stack;
    if (2..=stack.top()).any(|slot| has_address(stack, slot)) {
        let (mut bytes, mut slot) = (stack.text_argument(1).iter(), 2);
        while slot <= stack.top() && bytes.any(|&byte| byte == b'%') {
            match bytes.next() {
                Some(b'%') => continue,
                Some(b'*') => hide_address(stack, slot),
                _ => {}
            }
            slot += 1;
        }
    }
    after_reading_arguments(call)
}

fn has_address(stack: Stack, slot: Slot) -> bool {
    matches!(stack.type_of(slot), Type::Table | Type::Function | Type::Other)
}

/// Replaces a value with the name of its type, if Luau would show its address.
fn hide_address(stack: Stack, slot: Slot) {
    if has_address(stack, slot) && !stack.has_metafield(slot, c"__tostring") {
        stack.push_text(stack.type_of(slot).name());
        stack.replace(slot);
    }
}
