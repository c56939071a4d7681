//! Reading arguments and raising errors as Luau's own library does: numbers and text stand in for
//! each other, and a script can catch the error.

use std::ffi::{CStr, c_int};

use mlua::ffi;

use super::{Slot, Stack};

// SAFETY, for every block below: see the module's documentation.
impl<'a> Stack<'a> {
    #[inline]
    pub fn number_argument(self, slot: Slot) -> f64 {
        self.number(slot).unwrap_or_else(|| unsafe { ffi::luaL_checknumber(self.state, self.argument(slot)) })
    }

    /// A number without its fraction, or `default` for nil.
    #[inline]
    pub fn integer_argument(self, slot: Slot, default: c_int) -> c_int {
        unsafe { ffi::luaL_optinteger_(self.state, self.argument(slot), default) }
    }

    /// A number in the slot is turned into text there.
    #[inline]
    pub fn text_argument(self, slot: Slot) -> &'a [u8] {
        self.bytes(slot).unwrap_or_else(|| {
            unsafe { ffi::luaL_checklstring(self.state, self.argument(slot), std::ptr::null_mut()) };
            self.bytes(slot).unwrap_or_default()
        })
    }

    #[cold]
    pub fn refuse_argument(self, slot: Slot, wanted: &CStr) -> ! {
        unsafe { ffi::luaL_typeerror(self.state, self.argument(slot), wanted.as_ptr()) }
    }

    /// Raises an error that starts with the place of the caller.
    #[cold]
    pub fn throw(self, message: &str) -> ! {
        unsafe {
            ffi::luaL_where(self.state, 1);
            self.push_text(message);
            ffi::lua_concat(self.state, 2);
        }
        self.rethrow()
    }

    /// Luau reads a slot past the top as empty, if it is within the room of the call.
    #[inline]
    fn argument(self, slot: Slot) -> Slot {
        let room = unsafe { (*(*self.thread()).call).limit.offset_from((*self.thread()).base) };
        assert!((1..=room).contains(&(slot as isize)));
        slot
    }
}
