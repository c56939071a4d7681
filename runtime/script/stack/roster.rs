//! Tables that the runtime holds by number, and lets go of once no script has them.

use super::layout::Raw;
use super::{Kept, Stack, Type, protect};
use crate::script::Vm;

#[derive(Default)]
pub struct Roster {
    /// These never leave the roster, so none can be used after [`Roster::thin_out`] has let it go.
    tables: Vec<Kept>,
    /// The array that keeps them from the collector, and the metatable that makes it weak.
    array: Kept,
    weak: Kept,
}

// SAFETY, for every block below: see the module's documentation.
impl Roster {
    pub fn new(stack: Stack) -> Self {
        stack.push_table(0, 1);
        stack.push_text("v");
        stack.set_field(stack.top() - 1, crate::script::freezing::WEAK);
        let weak = stack.keep();
        stack.push_table(0, 0);
        Self { tables: Vec::new(), array: stack.keep(), weak }
    }

    /// Pops a table, and returns its number.
    pub fn add(&mut self, stack: Stack) -> usize {
        let value: Raw = unsafe { *stack.raw(stack.checked(-1)) };
        stack.push_kept(self.array);
        stack.push_copy(-2);
        stack.set_item(stack.top() - 1, self.tables.len() + 1);
        stack.pop(2);
        self.tables.push(Kept { value, link: self.array.link });
        self.tables.len() - 1
    }

    #[inline(always)]
    pub fn push(&self, stack: Stack, number: usize) {
        stack.push_kept(self.tables[number]);
    }

    /// Pops a value into one of the tables, which is frozen, under a key that is text.
    #[inline]
    pub fn store(&self, stack: Stack, number: usize, key: Kept) {
        stack.store(self.tables[number], key);
    }

    /// Takes a text key out of one of the tables.
    #[inline]
    pub fn erase(&self, stack: Stack, number: usize, key: Kept) {
        stack.erase(self.tables[number], key);
    }

    /// Collects the tables that nothing else leads to, and numbers the rest afresh. Returns the old number and the
    /// address of each. No call may be under way.
    pub fn thin_out(&mut self, vm: &Vm) -> Vec<(usize, usize)> {
        let (count, mut kept) = (std::mem::take(&mut self.tables).len(), Vec::new());
        protect(vm, |stack| {
            stack.push_kept(self.array);
            stack.push_kept(self.weak);
            stack.set_metatable(1);
        });
        vm.link.collect();
        protect(vm, |stack| {
            stack.push_kept(self.array);
            stack.push_nil();
            unsafe { mlua::ffi::lua_setmetatable(stack.state, 1) };
            for old in 0..count {
                stack.push_item(1, old + 1);
                if stack.type_of(2) == Type::Table {
                    stack.push_nil();
                    stack.set_item(1, old + 1);
                    kept.push((old, stack.address(2)));
                    self.add(stack);
                }
                stack.truncate(1);
            }
        });
        kept.truncate(self.tables.len());
        kept
    }
}
