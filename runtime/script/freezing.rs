//! Freezes what mods have made, and says where they made something that cannot be frozen.

use super::call::{Call, Native, Returned};
use super::failure::mod_frames;
use super::loading::push_prelude;
use super::stack::{Slot, Stack, Type};
use crate::rules::{Diagnostic, Fault};

/// The key that makes a table weak.
pub const WEAK: &str = "__mode";

pub const SETMETATABLE: &[Native] = &[Native::plain("setmetatable", set_metatable)];

/// Notes where a table got its metatable. Luau does this call in line, and so does not come here,
/// except in the files that mention [`WEAK`].
fn set_metatable(Call { stack }: Call) -> Returned {
    let (table, results) = (stack.address(1), stack.call_original());
    if let Some(loading) = &mut *stack.vm.loading.borrow_mut() {
        stack.vm.budget.charge(16)?;
        loading.metatable_spans.extend(mod_frames(stack).next().map(|span| (table, span)));
    }
    Ok(results)
}

/// Freezes all that can be reached from the value in one slot, except what the table in another has seen.
pub fn freeze(stack: Stack, root: Slot, seen: Slot) -> Result<(), Fault> {
    push_prelude(stack, "freeze");
    stack.push_copy(root);
    stack.push_copy(seen);
    stack.call(2, Some(1));
    let (obstacle, address) = (stack.type_of(-1), stack.address(-1));
    stack.pop(1);
    match obstacle {
        Type::Nil => Ok(()),
        Type::Table => {
            let span = stack.vm.while_loading(|loading| loading.metatable_spans.remove(&address))?;
            let fault =
                Diagnostic::new("a weak table is kept from loading, and its contents would depend on the collector")
                    .help(format!("remove `{WEAK}`: this table is frozen once the mod has loaded, so it cannot grow"));
            Err(span.iter().fold(fault, Diagnostic::at))
        }
        _ => Err(Diagnostic::new("a `string.gmatch` iterator is kept from loading, which would be hidden state")
            .help("keep the text or an array of its matches, or call `gmatch` inside the hook".to_owned())),
    }
}
