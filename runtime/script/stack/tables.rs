//! Making, reading and filling tables. Each operation checks that its operand is one.

use std::convert::Infallible;
use std::ffi::{CStr, c_int};

use mlua::ffi;

use super::layout::{Raw, Table};
use super::{Kept, Slot, Stack, Type};

// SAFETY, for every block below: see the module's documentation.
impl<'a> Stack<'a> {
    #[inline(always)]
    pub(super) fn table(self, slot: Slot) -> *mut Table {
        unsafe { &*self.raw(slot) }.object(ffi::LUA_TTABLE).expect("a table")
    }

    #[inline(always)]
    pub(super) fn checked(self, table: Slot) -> Slot {
        self.table(table);
        table
    }

    #[inline]
    pub fn push_table(self, items: usize, fields: usize) {
        let size = |size| c_int::try_from(size).unwrap_or(0);
        unsafe { ffi::lua_createtable(self.state, size(items), size(fields)) }
    }

    /// Pops a value, then its key, into a table.
    #[inline]
    pub fn set(self, table: Slot) {
        assert!(self.top() >= 2);
        unsafe { ffi::lua_rawset(self.state, self.checked(table)) }
    }

    /// Pops a value into a table, under a text key. `table` must count from the bottom.
    #[inline]
    pub fn set_field(self, table: Slot, key: &str) {
        self.push_text(key);
        self.insert(self.top() - 1);
        self.set(table);
    }

    /// Pops a value into a frozen table, under a key that is text.
    #[inline]
    pub(super) fn store(self, table: Kept, key: Kept) {
        if self.overwrite(table, key, unsafe { *self.raw(-1) }) {
            return self.pop(1);
        }
        self.store_afresh(table, key);
    }

    /// Takes a text key out of a frozen table.
    #[inline]
    pub(super) fn erase(self, table: Kept, key: Kept) {
        self.overwrite(table, key, Raw::NIL);
    }

    /// Returns false if the key has no place in the table yet.
    #[inline(always)]
    fn overwrite(self, table: Kept, key: Kept, value: Raw) -> bool {
        let table = self.value_of(table).object::<Table>(ffi::LUA_TTABLE).expect("a table");
        let key = self.value_of(key).object(ffi::LUA_TSTRING).expect("text");
        unsafe { (*table).field(key).map(|field| field.write(value)) }.is_some()
    }

    #[cold]
    fn store_afresh(self, table: Kept, key: Kept) {
        /// Growing the table can run out of memory, and scripts must not find it thawed afterwards.
        struct Refreeze(*mut Table);
        impl Drop for Refreeze {
            fn drop(&mut self) {
                unsafe { (*self.0).frozen = 1 }
            }
        }
        self.push_kept(table);
        self.push_kept(key);
        self.push_copy(-3);
        let _guard = Refreeze(self.table(-3));
        self.set_frozen(-3, false);
        self.set(-3);
        self.pop(2);
    }

    /// Pops a value into an array, at a position counted from 1.
    #[inline(always)]
    pub fn set_item(self, table: Slot, position: usize) {
        assert!(self.top() > 0);
        unsafe {
            let (array, frozen) = ((*self.table(table)).array(), (*self.table(table)).frozen);
            match (&mut *array).get_mut(position.wrapping_sub(1)).filter(|_| frozen == 0) {
                Some(item) => {
                    *item = *self.raw(-1);
                    self.pop(1);
                }
                None => ffi::lua_rawseti_(self.state, table, position as c_int),
            }
        }
    }

    #[inline(always)]
    pub fn push_item(self, table: Slot, position: usize) {
        unsafe {
            match (&*(*self.table(table)).array()).get(position.wrapping_sub(1)) {
                Some(&item) => self.push(item),
                None => _ = ffi::lua_rawgeti_(self.state, table, position as c_int),
            }
        }
    }

    /// Replaces the table on top of the stack with one of its fields.
    pub fn replace_with_field(self, key: &str) {
        self.push_text(key);
        unsafe {
            ffi::lua_rawget(self.state, self.checked(-2));
            ffi::lua_remove(self.state, -2);
        }
    }

    /// Replaces the key on top of the stack with what a table has for it, as `table[key]` would.
    pub fn look_up(self, table: Slot) {
        unsafe { ffi::lua_gettable(self.state, self.checked(table)) };
    }

    /// How many values a table has room for, which is what going through it costs.
    #[inline]
    pub fn capacity(self, table: Slot) -> usize {
        unsafe { (*self.table(table)).array().len() + (*self.table(table)).nodes().len() }
    }

    /// What `#` gives for a table, without its metatable.
    #[inline]
    pub fn length(self, table: Slot) -> usize {
        unsafe { ffi::lua_objlen(self.state, self.checked(table)) }
    }

    /// The length of a table that is plainly an array: all its values lie in Luau's array part, with
    /// no hole. A table for which this is none may still be an array.
    #[inline]
    pub fn array_length(self, table: Slot) -> Option<usize> {
        let (array, nodes) = unsafe { (&*(*self.table(table)).array(), &*(*self.table(table)).nodes()) };
        let is_nil = |value: &Raw| value.tag == ffi::LUA_TNIL;
        let length = array.iter().position(is_nil).unwrap_or(array.len());
        (array[length..].iter().all(is_nil) && nodes.iter().all(|node| is_nil(&node.value))).then_some(length)
    }

    /// Calls `visit` with the slots of each key and value of a table, in no useful order.
    /// `table` must count from the bottom.
    #[inline]
    pub fn for_each_pair<E>(self, table: Slot, mut visit: impl FnMut(Slot, Slot) -> Result<(), E>) -> Result<(), E> {
        let (top, mut cursor) = (self.top(), 0);
        loop {
            cursor = unsafe { ffi::lua_rawiter(self.state, self.checked(table), cursor) };
            if cursor < 0 {
                return Ok(());
            }
            let visited = visit(top + 1, top + 2);
            self.truncate(top);
            visited?;
        }
    }

    /// The keys of a table that are text, in no useful order. `table` must count from the bottom.
    pub fn text_keys(self, table: Slot) -> Vec<&'a str> {
        let mut keys = Vec::new();
        let Ok(()) = self.for_each_pair(table, |key, _| {
            keys.extend(self.bytes(key).and_then(|bytes| str::from_utf8(bytes).ok()));
            Ok::<_, Infallible>(())
        });
        keys
    }

    /// Luau's own freezing first looks every metamethod up, in case the table becomes a metatable.
    /// That is a saving for later which it may skip, so this does.
    #[inline]
    pub fn set_frozen(self, table: Slot, frozen: bool) {
        unsafe {
            match &mut (*self.table(table)).frozen {
                plain @ (0 | 1) => *plain = frozen.into(),
                _ => ffi::lua_setreadonly(self.state, table, frozen.into()),
            }
        }
    }

    /// Pops a table and makes it the metatable of a table or userdata.
    pub fn set_metatable(self, slot: Slot) {
        self.checked(-1);
        unsafe { ffi::lua_setmetatable(self.state, self.occupied(slot)) };
    }

    #[inline]
    pub fn has_metatable(self, table: Slot) -> bool {
        unsafe { !(*self.table(table)).metatable.is_null() }
    }

    /// Pushes a value's metatable, even a protected one. Returns false if it has none.
    pub fn push_metatable(self, slot: Slot) -> bool {
        self.type_of(slot) != Type::Nil && unsafe { ffi::lua_getmetatable(self.state, slot) != 0 }
    }

    pub fn has_metafield(self, slot: Slot, name: &CStr) -> bool {
        let has = unsafe { ffi::luaL_getmetafield_(self.state, self.occupied(slot), name.as_ptr()) };
        self.pop(has);
        has != 0
    }
}
