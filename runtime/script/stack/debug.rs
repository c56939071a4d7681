//! Luau's support for debuggers: a callback before each instruction, and the variables of running functions.

use std::collections::BTreeSet;
use std::ffi::{CStr, c_char, c_int};

use mlua::ffi::{self, lua_Debug, lua_State};

use super::entry::stack_of;
use super::{Link, Slot, Stack};

/// A function that is running.
pub struct Activation<'a> {
    pub chunk: &'a str,
    pub name: Option<&'a str>,
    /// The line on which it is defined.
    pub first_line: usize,
    pub line: usize,
}

impl Link {
    /// Has Luau interpret all code, and report each instruction to `script::debug`.
    pub fn report_instructions(&self) {
        #[cfg(not(target_os = "emscripten"))]
        self.lua.enable_jit(false);
        // SAFETY: the state lives as long as this link, and the callbacks run only inside `protect`.
        unsafe {
            let callbacks = ffi::lua_callbacks(self.state);
            (*callbacks).debugstep = Some(on_step);
            (*callbacks).debugbreak = Some(on_break);
            ffi::lua_singlestep(self.state, 1);
        }
    }
}

// Luau calls one of these two for each instruction. It gives them room on the stack, and lets them call and raise.

unsafe extern "C-unwind" fn on_step(state: *mut lua_State, _: *mut lua_Debug) {
    // SAFETY: Lua code runs only inside `protect`.
    crate::script::debug::before_instruction(unsafe { stack_of(state) }, None);
}

unsafe extern "C-unwind" fn on_break(state: *mut lua_State, info: *mut lua_Debug) {
    // SAFETY: the same, and Luau has filled in the line.
    let (stack, line) = unsafe { (stack_of(state), (*info).currentline) };
    crate::script::debug::before_instruction(stack, Some(line as usize));
}

// SAFETY, for every block below: see the module's documentation. A running function is named by its
// depth, which is 1 for the outermost. Luau checks each level and index that it is given.
impl<'a> Stack<'a> {
    /// Marks the first instruction of each line of the file whose function is on top of the stack, so
    /// that it is reported with its line. Returns the lines that have code.
    pub fn mark_lines(self) -> BTreeSet<usize> {
        assert!(self.type_of(-1) == super::Type::Function && !self.is_native(-1));
        let mark_from = |line| Some(unsafe { ffi::lua_breakpoint(self.state, -1, line, 1) }).filter(|&line| line > 0);
        std::iter::successors(mark_from(1), |line| mark_from(line + 1)).map(|line| line as usize).collect()
    }

    /// How many functions are running.
    #[inline]
    pub fn depth(self) -> usize {
        unsafe { ffi::lua_stackdepth(self.state) as usize }
    }

    /// The function that runs at a depth.
    pub fn activation(self, depth: usize) -> Option<Activation<'a>> {
        unsafe {
            let mut info: lua_Debug = std::mem::zeroed();
            (ffi::lua_getinfo(self.state, self.level(depth)?, c"sln".as_ptr(), &raw mut info) != 0).then(|| {
                Activation {
                    chunk: text(info.source).unwrap_or_default().trim_start_matches('='),
                    name: text(info.name),
                    first_line: info.linedefined.max(0) as usize,
                    line: info.currentline.max(0) as usize,
                }
            })
        }
    }

    /// Pushes that function. Returns false if there is none.
    pub fn push_running(self, depth: usize) -> bool {
        let Some(level) = self.level(depth) else { return false };
        self.make_room();
        unsafe { ffi::lua_getinfo(self.state, level, c"f".as_ptr(), &mut std::mem::zeroed()) != 0 }
    }

    /// Pushes one of its locals that are in scope, counted from 1, and returns its name.
    pub fn push_local(self, depth: usize, index: usize) -> Option<&'a str> {
        self.make_room();
        unsafe { text(ffi::lua_getlocal(self.state, self.level(depth)?, index as c_int)) }
    }

    /// Pushes an upvalue of a function, counted from 1, and returns its name, which may be empty.
    pub fn push_named_upvalue(self, function: Slot, index: usize) -> Option<&'a str> {
        self.make_room();
        unsafe { text(ffi::lua_getupvalue(self.state, self.occupied(function), index as c_int)) }
    }

    /// Calls `run`, and then gives each upvalue of some functions the value that it had.
    /// `functions` is an array of them, and counts from the bottom. `run` must not raise.
    pub fn keeping_upvalues<T>(self, functions: Slot, run: impl FnOnce() -> T) -> T {
        self.push_table(0, 0);
        let (values, mut saved) = (self.top(), Vec::new());
        for position in 1..=self.length(functions) {
            self.push_item(functions, position);
            for index in (1..).take_while(|&index| self.push_named_upvalue(values + 1, index).is_some()) {
                saved.push((position, index));
                self.set_item(values, saved.len());
            }
            self.pop(1);
        }
        let result = run();
        for (item, (position, index)) in (1..).zip(saved) {
            self.push_item(functions, position);
            self.push_item(values, item);
            unsafe { ffi::lua_setupvalue(self.state, -2, index as c_int) };
            self.truncate(values);
        }
        self.truncate(values - 1);
        result
    }

    /// Pushes the globals of a function.
    pub fn push_globals_of(self, function: Slot) {
        self.make_room();
        unsafe { ffi::lua_getfenv(self.state, self.occupied(function)) }
    }

    /// Whether a table is frozen.
    pub fn is_frozen(self, table: Slot) -> bool {
        unsafe { ffi::lua_getreadonly(self.state, self.checked(table)) != 0 }
    }

    fn level(self, depth: usize) -> Option<c_int> {
        self.depth().checked_sub(depth).map(|level| level as c_int)
    }

    fn make_room(self) {
        unsafe { ffi::luaL_checkstack(self.state, 1, c"a variable".as_ptr()) }
    }
}

/// # Safety
/// `pointer` must be null, or one of Luau's strings, which outlive `'a`.
unsafe fn text<'a>(pointer: *const c_char) -> Option<&'a str> {
    // SAFETY: see above.
    (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }.to_str().unwrap_or_default())
}
