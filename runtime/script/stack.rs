//! The raw Luau stack, wrapped so that the rest of `script` is safe code. This is the crate's only
//! `unsafe`. Crossing between Rust and Lua is what scripted rules mostly cost, and mlua's checked
//! handles cost several times the bare call.
//!
//! What makes it sound:
//! - A [`Stack`] exists only inside [`protect`] or a native function, so every Lua error has a
//!   handler. Errors are C++ exceptions, which run Rust destructors as they pass.
//! - Luau grows the stack on each push, and table operations check their operand here.
//! - The collector runs only between outermost calls, so strings and userdata outlive `'a`.
//! - The match is lent to Lua by [`Stack::lend`], and borrowed back only by a native function that
//!   Lua calls meanwhile. Each borrow ends before the one that it came from is used again.
#![expect(unsafe_code, reason = "see the module's documentation")]

use std::cell::Cell;
use std::ffi::{CStr, c_int, c_void};
use std::ptr::{self, NonNull};

use mlua::ffi::{self, lua_State};

use super::Vm;
use super::call::{Call, Native, Run};
use crate::engine::Match;
use crate::rules::Diagnostic;

/// A position on the stack: from 1 upwards, or from -1 for the top downwards.
pub type Slot = c_int;

/// A value kept in the registry for the life of the VM.
#[derive(Clone, Copy, Debug, Default)]
pub struct Kept(c_int);

impl From<&mlua::RegistryKey> for Kept {
    fn from(key: &mlua::RegistryKey) -> Self {
        Self(key.id())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Nil,
    Bool,
    Number,
    Text,
    Table,
    Function,
    Other,
}

/// What the raw side needs to know about a VM.
pub struct Link {
    state: *mut lua_State,
    game: Cell<Option<NonNull<Match>>>,
    job: Cell<*mut c_void>,
}

const NUMBERS_TAG: c_int = 77;

impl Link {
    pub fn new(lua: &mlua::Lua) -> Self {
        Self { state: lua.state(), game: Cell::new(None), job: Cell::new(ptr::null_mut()) }
    }

    /// The bytes that Lua holds, garbage included.
    #[inline]
    pub fn bytes_in_use(&self) -> usize {
        // SAFETY: the state lives as long as the VM that holds this link.
        unsafe { ffi::lua_totalbytes(self.state, -1) }
    }
}

/// Points Luau's callbacks at a VM, which must stay where it is from now on. Returns the two
/// functions that [`protect`] needs.
pub fn attach(vm: &Vm) -> (Kept, Kept) {
    let state = vm.link.state;
    // SAFETY: the VM is behind an `Rc` and owns the state, so it outlives every callback. No
    // memory limit is set yet, so these few allocations cannot throw.
    unsafe {
        ffi::lua_setthreaddata(state, ptr::from_ref(vm).cast_mut().cast());
        (*ffi::lua_callbacks(state)).interrupt = Some(interrupt);
        let keep = |function| {
            ffi::lua_pushcfunction(state, function);
            let kept = Kept(ffi::lua_ref(state, -1));
            ffi::lua_pop(state, 1);
            kept
        };
        (keep(on_error), keep(run_job))
    }
}

/// Runs `job` in a frame of its own. Returns false if Lua raised an error, which the VM then holds.
#[inline]
pub fn protect<'a>(vm: &'a Vm, mut job: &mut dyn FnMut(Stack<'a>)) -> bool {
    let (state, (handler, runner)) = (vm.link.state, vm.runners.get());
    vm.link.job.set(ptr::from_mut(&mut job).cast());
    // SAFETY: `run_job` reads the job at once. The base frame has room for two values, and a
    // native function's frame is already under a handler.
    unsafe {
        let top = ffi::lua_gettop(state);
        ffi::lua_rawgeti_(state, ffi::LUA_REGISTRYINDEX, handler.0);
        ffi::lua_rawgeti_(state, ffi::LUA_REGISTRYINDEX, runner.0);
        let status = ffi::lua_pcall(state, 0, 0, top + 1);
        ffi::lua_settop(state, top);
        status == ffi::LUA_OK
    }
}

/// # Safety
/// `state` must be that of an attached VM, inside a protected call.
unsafe fn stack_of<'a>(state: *mut lua_State) -> Stack<'a> {
    // SAFETY: `attach` stored the pointer, and scripts cannot make other threads.
    Stack { state, vm: unsafe { &*ffi::lua_getthreaddata(state).cast::<Vm>() } }
}

unsafe extern "C-unwind" fn run_job(state: *mut lua_State) -> c_int {
    // SAFETY: only `protect` calls this, just after pointing `job` at its argument.
    unsafe {
        let stack = stack_of(state);
        (*stack.vm.link.job.get().cast::<&mut dyn FnMut(Stack)>())(stack);
    }
    0
}

unsafe extern "C-unwind" fn on_error(state: *mut lua_State) -> c_int {
    // SAFETY: Luau calls this from the protected call that `protect` made.
    super::failure::record(unsafe { stack_of(state) });
    1
}

unsafe extern "C-unwind" fn interrupt(state: *mut lua_State, collector_phase: c_int) {
    // SAFETY: a phase below 0 means a safe point of running Lua code, which may raise.
    let stack = unsafe { stack_of(state) };
    if collector_phase < 0 && !stack.vm.budget.tick() {
        stack.raise(stack.vm.budget.exceeded());
    }
}

unsafe extern "C-unwind" fn enter_native(state: *mut lua_State) -> c_int {
    // SAFETY: `push_native` made this closure, with a `&'static Native` as its upvalue.
    let (stack, native) =
        unsafe { (stack_of(state), &*ffi::lua_tolightuserdata(state, ffi::lua_upvalueindex(1)).cast::<Native>()) };
    let call = Call { stack, native };
    let result = match (native.run, stack.vm.link.game.get()) {
        (Run::Plain(run), _) => run(call),
        // SAFETY: the lender is waiting for Lua to return, and a nested call lends this borrow on.
        (_, Some(mut game)) => call.run_on(unsafe { game.as_mut() }),
        (_, None) => {
            Err(Diagnostic::new(format!("`{}` needs a match, and there is none while mods load", native.name)))
        }
    };
    result.unwrap_or_else(|fault| stack.raise(fault))
}

/// Where a Lua function is, or has got to.
pub struct Whereabouts<'a> {
    pub chunk: &'a str,
    pub line: usize,
}

#[derive(Clone, Copy)]
pub struct Stack<'a> {
    state: *mut lua_State,
    pub vm: &'a Vm,
}

// SAFETY, for every block below: see the module's documentation. Slots past the top read as nil.
impl<'a> Stack<'a> {
    /// Lets native functions use the match while `run` calls Lua.
    #[inline]
    pub fn lend<T>(self, game: &mut Match, run: impl FnOnce() -> T) -> T {
        struct TakeBack<'a>(&'a Link, Option<NonNull<Match>>);
        impl Drop for TakeBack<'_> {
            fn drop(&mut self) {
                self.0.game.set(self.1);
            }
        }
        let _guard = TakeBack(&self.vm.link, self.vm.link.game.replace(Some(NonNull::from(game))));
        run()
    }

    /// Calls the function under the top `arguments` values. With no count, all results stay.
    #[inline]
    pub fn call(self, arguments: c_int, results: Option<c_int>) {
        assert!(self.top() > arguments);
        unsafe { ffi::lua_call(self.state, arguments, results.unwrap_or(ffi::LUA_MULTRET)) }
    }

    /// As [`Stack::call`] with all results, but on an error leaves its value and says whether it
    /// was a lack of memory.
    pub fn try_call(self, arguments: c_int) -> Result<(), bool> {
        assert!(self.top() > arguments);
        match unsafe { ffi::lua_pcall(self.state, arguments, ffi::LUA_MULTRET, 0) } {
            ffi::LUA_OK => Ok(()),
            status => Err(status == ffi::LUA_ERRMEM),
        }
    }

    /// Ends the outermost call with a fault that no script can catch.
    pub fn raise(self, fault: crate::rules::Fault) -> ! {
        super::failure::hold(self, fault);
        self.push_nil();
        self.rethrow()
    }

    /// Raises the top value as a Lua error.
    pub fn rethrow(self) -> ! {
        assert!(self.top() > 0);
        unsafe { ffi::lua_error(self.state) }
    }

    #[inline]
    pub fn top(self) -> Slot {
        unsafe { ffi::lua_gettop(self.state) }
    }

    #[inline]
    pub fn truncate(self, top: Slot) {
        assert!((0..=self.top()).contains(&top));
        unsafe { ffi::lua_settop(self.state, top) }
    }

    #[inline]
    pub fn pop(self, count: Slot) {
        assert!((0..=self.top()).contains(&count));
        unsafe { ffi::lua_settop(self.state, -count - 1) }
    }

    /// Moves the top value down to a slot.
    pub fn insert(self, slot: Slot) {
        assert!((1..=self.top()).contains(&slot));
        unsafe { ffi::lua_insert(self.state, slot) }
    }

    #[inline]
    pub fn type_of(self, slot: Slot) -> Type {
        match unsafe { ffi::lua_type(self.state, slot) } {
            ffi::LUA_TNONE | ffi::LUA_TNIL => Type::Nil,
            ffi::LUA_TBOOLEAN => Type::Bool,
            ffi::LUA_TNUMBER => Type::Number,
            ffi::LUA_TSTRING => Type::Text,
            ffi::LUA_TTABLE => Type::Table,
            ffi::LUA_TFUNCTION => Type::Function,
            _ => Type::Other,
        }
    }

    #[inline]
    pub fn is_true(self, slot: Slot) -> bool {
        unsafe { ffi::lua_toboolean(self.state, slot) != 0 }
    }

    /// The number in a slot. Text that looks like one is not one.
    #[inline]
    pub fn number(self, slot: Slot) -> Option<f64> {
        (self.type_of(slot) == Type::Number).then(|| unsafe { ffi::lua_tonumber(self.state, slot) })
    }

    /// The bytes of the string in a slot. Equal strings have the same address.
    #[inline]
    pub fn bytes(self, slot: Slot) -> Option<&'a [u8]> {
        let mut length = 0;
        (self.type_of(slot) == Type::Text).then(|| unsafe {
            std::slice::from_raw_parts(ffi::lua_tolstring(self.state, slot, &raw mut length).cast(), length)
        })
    }

    /// The identity of the table, function or string in a slot; 0 for other values.
    #[inline]
    pub fn address(self, slot: Slot) -> usize {
        unsafe { ffi::lua_topointer(self.state, slot) as usize }
    }

    #[inline]
    pub fn push_nil(self) {
        unsafe { ffi::lua_pushnil(self.state) }
    }

    #[inline]
    pub fn push_bool(self, flag: bool) {
        unsafe { ffi::lua_pushboolean(self.state, flag.into()) }
    }

    #[inline]
    pub fn push_number(self, number: f64) {
        unsafe { ffi::lua_pushnumber(self.state, number) }
    }

    #[inline]
    pub fn push_text(self, text: &str) {
        unsafe { ffi::lua_pushlstring_(self.state, text.as_ptr().cast(), text.len()) }
    }

    #[inline]
    pub fn push_copy(self, slot: Slot) {
        unsafe { ffi::lua_pushvalue(self.state, slot) }
    }

    #[inline]
    pub fn push_kept(self, kept: Kept) {
        unsafe { ffi::lua_rawgeti_(self.state, ffi::LUA_REGISTRYINDEX, kept.0) };
    }

    #[inline]
    pub fn push_table(self, items: usize, fields: usize) {
        let size = |size| c_int::try_from(size).unwrap_or(0);
        unsafe { ffi::lua_createtable(self.state, size(items), size(fields)) }
    }

    pub fn push_native(self, native: &'static Native) {
        unsafe {
            ffi::lua_pushlightuserdata(self.state, ptr::from_ref(native).cast_mut().cast());
            ffi::lua_pushcclosure(self.state, enter_native, 1);
        }
    }

    /// Pushes a copy of some numbers as a userdata.
    pub fn push_numbers(self, numbers: &[u32]) {
        unsafe {
            let block = ffi::lua_newuserdatatagged(self.state, size_of_val(numbers), NUMBERS_TAG);
            ptr::copy_nonoverlapping(numbers.as_ptr(), block.cast(), numbers.len());
        }
    }

    /// The numbers of a userdata that [`Stack::push_numbers`] made.
    #[inline]
    pub fn numbers(self, slot: Slot) -> Option<&'a [u32]> {
        unsafe {
            let block = NonNull::new(ffi::lua_touserdatatagged(self.state, slot, NUMBERS_TAG))?;
            Some(std::slice::from_raw_parts(
                block.as_ptr().cast(),
                ffi::lua_objlen(self.state, slot) / size_of::<u32>(),
            ))
        }
    }

    /// Pops the top value into the registry.
    pub fn keep(self) -> Kept {
        assert!(self.top() > 0);
        let kept = Kept(unsafe { ffi::lua_ref(self.state, -1) });
        self.pop(1);
        kept
    }

    /// Pops the top value into the registry under a name, where mlua can find it.
    pub fn name_in_registry(self, name: &str) {
        self.set_field(ffi::LUA_REGISTRYINDEX, name);
    }

    /// Replaces the table on top of the stack with one of its fields.
    pub fn replace_with_field(self, key: &str) {
        self.push_text(key);
        unsafe {
            ffi::lua_rawget(self.state, self.table(-2));
            ffi::lua_remove(self.state, -2);
        }
    }

    /// Lets the collector have a kept value.
    pub fn release(self, kept: Kept) {
        unsafe { ffi::lua_unref(self.state, kept.0) };
    }

    #[inline]
    fn table(self, slot: Slot) -> Slot {
        assert!(self.type_of(slot) == Type::Table);
        slot
    }

    /// Pops a value, then its key, into a table.
    #[inline]
    pub fn set(self, table: Slot) {
        unsafe { ffi::lua_rawset(self.state, self.table(table)) }
    }

    /// Pops a value into a table, under a text key. `table` must count from the bottom.
    #[inline]
    pub fn set_field(self, table: Slot, key: &str) {
        self.push_text(key);
        self.insert(self.top() - 1);
        self.set(table);
    }

    /// Pops a value into an array, at a position counted from 1.
    #[inline]
    pub fn set_item(self, table: Slot, position: usize) {
        unsafe { ffi::lua_rawseti_(self.state, self.table(table), position as c_int) }
    }

    #[inline]
    pub fn push_item(self, table: Slot, position: usize) {
        unsafe { ffi::lua_rawgeti_(self.state, self.table(table), position as c_int) };
    }

    /// What `#` gives for a table, without its metatable.
    #[inline]
    pub fn length(self, table: Slot) -> usize {
        unsafe { ffi::lua_objlen(self.state, self.table(table)) }
    }

    /// Calls `visit` with the slots of each key and value of a table, in no useful order.
    /// `table` must count from the bottom.
    #[inline]
    pub fn for_each_pair<E>(self, table: Slot, mut visit: impl FnMut(Slot, Slot) -> Result<(), E>) -> Result<(), E> {
        let (top, table, mut cursor) = (self.top(), self.table(table), 0);
        loop {
            cursor = unsafe { ffi::lua_rawiter(self.state, table, cursor) };
            if cursor < 0 {
                return Ok(());
            }
            let visited = visit(top + 1, top + 2);
            self.truncate(top);
            visited?;
        }
    }

    #[inline]
    pub fn set_frozen(self, table: Slot, frozen: bool) {
        unsafe { ffi::lua_setreadonly(self.state, self.table(table), frozen.into()) }
    }

    /// Pops a table and makes it the metatable of a table or userdata.
    pub fn set_metatable(self, slot: Slot) {
        self.table(-1);
        unsafe { ffi::lua_setmetatable(self.state, slot) };
    }

    /// Pushes a value's metatable, even a protected one. Returns false if it has none.
    pub fn push_metatable(self, slot: Slot) -> bool {
        unsafe { ffi::lua_getmetatable(self.state, slot) != 0 }
    }

    /// Pushes a function's upvalue, counted from 1. Returns false past the last.
    pub fn push_upvalue(self, function: Slot, index: usize) -> bool {
        unsafe { !ffi::lua_getupvalue(self.state, function, index as c_int).is_null() }
    }

    /// Whether a slot holds a function that is not written in Lua.
    pub fn is_native(self, slot: Slot) -> bool {
        unsafe { ffi::lua_iscfunction(self.state, slot) != 0 }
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

    /// The identity of the file whose function called the running one.
    #[inline]
    pub fn caller(self) -> usize {
        unsafe {
            let mut info = std::mem::MaybeUninit::<ffi::lua_Debug>::uninit();
            let found = ffi::lua_getinfo(self.state, 1, c"s".as_ptr(), info.as_mut_ptr()) != 0;
            if found { (&raw const (*info.as_ptr()).source).read() as usize } else { 0 }
        }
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
