//! The Luau state itself, and the one way into it.

use std::cell::Cell;
use std::ffi::c_void;
use std::ptr::{self, NonNull};
use std::sync::atomic::{AtomicU64, Ordering};

use mlua::ffi::{self, lua_State};
use mlua::{Lua, LuaOptions, StdLib};

use super::{Kept, Stack, entry};
use crate::engine::Match;
use crate::rules::{Diagnostic, Fault};
use crate::script::{Vm, failure};

/// The most memory that scripts can hold, with the garbage of the running call.
pub const MEMORY_LIMIT: usize = 256 << 20;
const GARBAGE_ALLOWED: usize = 1 << 20;

/// Owns a Luau state. Only `stack` can reach it, so nothing else can start the collector.
pub struct Link {
    pub(super) lua: Lua,
    pub(super) state: *mut lua_State,
    /// No other link has the same, and none has 0.
    pub(super) id: u64,
    pub(super) game: Cell<Option<NonNull<Match>>>,
    pub(super) job: Cell<*mut c_void>,
    /// The error handler and the function of every protected call.
    pub(super) runners: Cell<[Kept; 2]>,
    /// How many protected calls are under way.
    depth: Cell<u32>,
    /// A panic passes through Luau's frames without Luau's knowing, so its list of calls is wrong
    /// from then on. No script runs in such a state again.
    pub(super) has_panicked: Cell<bool>,
    collect_at: Cell<usize>,
}

impl Link {
    pub fn new() -> Result<Self, Fault> {
        static LAST_ID: AtomicU64 = AtomicU64::new(0);
        let libraries = StdLib::TABLE | StdLib::STRING | StdLib::MATH | StdLib::BIT | StdLib::UTF8 | StdLib::VECTOR;
        let lua = Lua::new_with(libraries, LuaOptions::default()).map_err(from_mlua)?;
        // Collecting only between calls keeps the collector's timing, and so weak tables, from scripts.
        // It must stop between two cycles, which a whole one makes sure of.
        lua.gc_collect().map_err(from_mlua)?;
        lua.gc_stop();
        Ok(Self {
            state: lua.state(),
            lua,
            id: LAST_ID.fetch_add(1, Ordering::Relaxed) + 1,
            game: Cell::new(None),
            job: Cell::new(ptr::null_mut()),
            runners: Cell::default(),
            depth: Cell::new(0),
            has_panicked: Cell::new(false),
            collect_at: Cell::new(GARBAGE_ALLOWED),
        })
    }

    /// Whether Lua code is running.
    #[inline]
    pub fn is_busy(&self) -> bool {
        self.depth.get() > 0
    }

    /// Runs the collector, if no call is under way and there may be much garbage. Returns whether
    /// it did.
    #[inline]
    pub fn collect_if_due(&self) -> bool {
        let is_due = !self.is_busy() && !self.has_panicked.get() && self.bytes_in_use() > self.collect_at.get();
        if is_due {
            self.collect();
        }
        is_due
    }

    #[cold]
    pub(super) fn collect(&self) {
        assert!(!self.is_busy() && !self.has_panicked.get());
        // SAFETY: no stack exists, so nothing is borrowed from Lua. A whole cycle raises no error.
        unsafe {
            ffi::lua_gc(self.state, ffi::LUA_GCCOLLECT, 0);
            ffi::lua_gc(self.state, ffi::LUA_GCSTOP, 0);
        }
        // Half of what is free stays for the garbage of one call.
        let live = self.bytes_in_use();
        self.collect_at.set(live + (live + GARBAGE_ALLOWED).min(MEMORY_LIMIT.saturating_sub(live) / 2));
    }

    #[inline]
    pub fn bytes_in_use(&self) -> usize {
        // SAFETY: the state lives as long as this link.
        unsafe { ffi::lua_totalbytes(self.state, -1) }
    }
}

/// Runs `job` in a frame of its own. If Lua raises an error, the VM holds it afterwards.
///
/// The job must take a stack of any lifetime, so nothing that it borrows from Lua can leave it.
#[inline]
pub fn protect(vm: &Vm, mut job: impl for<'a> FnMut(Stack<'a>)) {
    /// Is dropped only if a panic ends the call.
    struct Unwinding<'a>(&'a Link);
    impl Drop for Unwinding<'_> {
        fn drop(&mut self) {
            self.0.depth.set(self.0.depth.get() - 1);
            self.0.has_panicked.set(true);
        }
    }
    let (link, stack) = (&vm.link, Stack { state: vm.link.state, vm });
    if link.has_panicked.get() {
        return drop(vm.fault.replace(Some(after_panic())));
    }
    let mut job: &mut dyn FnMut(Stack) = &mut job;
    link.job.set(ptr::from_mut(&mut job).cast());
    // The base frame has room for two values, and a native function's frame is under a handler.
    let top = stack.top();
    link.runners.get().into_iter().for_each(|runner| stack.push_kept(runner));
    link.depth.set(link.depth.get() + 1);
    let unwinding = Unwinding(link);
    // SAFETY: the VM is borrowed for as long as Luau can call back, and `run_job` reads the job at once.
    unsafe {
        (*stack.thread()).userdata = ptr::from_ref(vm).cast_mut().cast();
        ffi::lua_pcall(stack.state, 0, 0, top + 1);
    }
    std::mem::forget(unwinding);
    link.depth.set(link.depth.get() - 1);
    stack.truncate(top);
}

/// Makes a new VM ready for [`protect`].
///
/// # Panics
/// If it is ready already, or the program was built with a Luau whose structures are not those of `layout`.
pub fn attach(vm: &Vm) -> Result<(), Fault> {
    let stack = Stack { state: vm.link.state, vm };
    // SAFETY: no memory limit is set yet, so these few allocations cannot throw.
    unsafe {
        let callbacks = ffi::lua_callbacks(stack.state);
        assert!((*callbacks).interrupt.is_none());
        ffi::lua_setthreaddata(stack.state, ptr::from_ref(vm).cast_mut().cast());
        super::probe::check_layout(stack);
        (*callbacks).interrupt = Some(entry::interrupt);
        (*callbacks).onallocate = Some(entry::on_allocate);
        vm.link.runners.set([entry::on_error, entry::run_job].map(|function| {
            ffi::lua_pushcfunction(stack.state, function);
            stack.keep()
        }));
    }
    vm.link.lua.set_memory_limit(MEMORY_LIMIT).map(drop).map_err(from_mlua)
}

#[cold]
pub(super) fn after_panic() -> Fault {
    Diagnostic::new("the runtime panicked while these scripts were running, so they must be loaded again")
}

#[expect(clippy::needless_pass_by_value, reason = "made to be passed to `map_err`")]
pub(super) fn from_mlua(error: mlua::Error) -> Fault {
    match error {
        mlua::Error::MemoryError(_) => failure::out_of_memory(),
        _ => Diagnostic::new(error.to_string()),
    }
}
