//! Looking into functions: their upvalues, and where they are written and running.

use std::ffi::{CStr, c_int};

use mlua::ffi;

use super::layout::Closure;
use super::{Slot, Stack};

/// Where a Lua function is, or has got to.
pub struct Whereabouts<'a> {
    pub chunk: &'a str,
    pub line: usize,
}

// SAFETY, for every block below: see the module's documentation.
impl<'a> Stack<'a> {
    /// Pushes a function's upvalue, counted from 1. Returns false past the last.
    pub fn push_upvalue(self, function: Slot, index: usize) -> bool {
        unsafe { !ffi::lua_getupvalue(self.state, self.occupied(function), index as c_int).is_null() }
    }

    /// Whether a slot holds a function that is not written in Lua.
    pub fn is_native(self, slot: Slot) -> bool {
        unsafe { ffi::lua_iscfunction(self.state, self.occupied(slot)) != 0 }
    }

    /// The running functions, innermost first, with the line that each has reached.
    #[inline]
    pub fn frames(self) -> impl Iterator<Item = Whereabouts<'a>> {
        (0..).map_while(move |level| self.whereabouts(level, c"sl", |info| info.currentline))
    }

    /// The chunks of the running functions, innermost first. Finding their lines costs more.
    #[inline]
    pub fn chunks(self) -> impl Iterator<Item = &'a str> {
        (1..).map_while(move |level| Some(self.whereabouts(level, c"s", |_| 0)?.chunk))
    }

    /// The identity of the file whose function called the running one: each has its own globals.
    #[inline]
    pub fn caller(self) -> usize {
        let function = unsafe { &*(*(*self.thread()).call.sub(1)).function };
        function.object::<Closure>(ffi::LUA_TFUNCTION).map_or(0, |closure| unsafe { (*closure).globals } as usize)
    }

    /// Where the function on top of the stack was defined.
    pub fn definition(self) -> Option<Whereabouts<'a>> {
        self.whereabouts(-1, c"s", |info| info.linedefined)
    }

    #[inline]
    fn whereabouts(
        self,
        level: c_int,
        what: &CStr,
        line: impl Fn(&ffi::lua_Debug) -> c_int,
    ) -> Option<Whereabouts<'a>> {
        unsafe {
            let mut info: ffi::lua_Debug = std::mem::zeroed();
            (ffi::lua_getinfo(self.state, level, what.as_ptr(), &raw mut info) != 0).then(|| Whereabouts {
                chunk: CStr::from_ptr(info.source).to_str().unwrap_or_default().trim_start_matches('='),
                line: line(&info).max(0) as usize,
            })
        }
    }
}
