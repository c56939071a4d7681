//! The ways between Rust and Lua: a protected call in, and native functions and interrupts out.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::ptr::{self, NonNull};

use mlua::ffi::{self, lua_State};

use super::layout::{Closure, Thread};
use super::{Kept, Stack};
use crate::engine::Match;
use crate::rules::Diagnostic;
use crate::script::call::{Call, Native, Run};
use crate::script::{Vm, failure};

/// What the raw side needs to know about a VM.
pub struct Link {
    state: *mut lua_State,
    game: Cell<Option<NonNull<Match>>>,
    job: Cell<*mut c_void>,
    /// The error handler and the function of every protected call.
    runners: Cell<[Kept; 2]>,
}

impl Link {
    pub fn new(lua: &mlua::Lua) -> Self {
        Self { state: lua.state(), game: Cell::new(None), job: Cell::new(ptr::null_mut()), runners: Cell::default() }
    }

    /// The bytes that Lua holds, garbage included.
    #[inline]
    pub fn bytes_in_use(&self) -> usize {
        // SAFETY: the state lives as long as the VM that holds this link.
        unsafe { ffi::lua_totalbytes(self.state, -1) }
    }
}

/// Points Luau's callbacks at a VM, which must stay where it is from now on.
///
/// # Panics
/// If the program was built with a Luau whose structures are not those of `layout`.
pub fn attach(vm: &Vm) {
    let stack = Stack { state: vm.link.state, vm };
    // SAFETY: the VM is behind an `Rc` and owns the state, so it outlives every callback. No
    // memory limit is set yet, so these few allocations cannot throw.
    unsafe {
        ffi::lua_setthreaddata(stack.state, ptr::from_ref(vm).cast_mut().cast());
        super::probe::check_layout(stack);
        (*ffi::lua_callbacks(stack.state)).interrupt = Some(interrupt);
        vm.link.runners.set([on_error, run_job].map(|function| {
            ffi::lua_pushcfunction(stack.state, function);
            stack.keep()
        }));
    }
}

/// Runs `job` in a frame of its own. Returns false if Lua raised an error, which the VM then holds.
#[inline]
pub fn protect<'a, F: FnMut(Stack<'a>)>(vm: &'a Vm, mut job: F) -> bool {
    let stack = Stack { state: vm.link.state, vm };
    let mut job: &mut dyn FnMut(Stack<'a>) = &mut job;
    vm.link.job.set(ptr::from_mut(&mut job).cast());
    // The base frame has room for two values, and a native function's frame is under a handler.
    let top = stack.top();
    vm.link.runners.get().into_iter().for_each(|runner| stack.push_kept(runner));
    // SAFETY: `run_job` reads the job at once.
    let status = unsafe { ffi::lua_pcall(stack.state, 0, 0, top + 1) };
    stack.truncate(top);
    status == ffi::LUA_OK
}

impl Stack<'_> {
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

    /// The native function that is running.
    ///
    /// # Panics
    /// If none is.
    pub fn running(self) -> &'static Native {
        // SAFETY: a stack exists only while a function runs, and a native one that has an upvalue
        // and calls back into this crate was made by `push_native`.
        unsafe {
            assert!((*self.closure()).is_native == 1 && (*self.closure()).upvalues == 1);
            self.running_unchecked()
        }
    }

    /// # Safety
    /// `push_native` must have made the running closure.
    #[inline(always)]
    unsafe fn running_unchecked(self) -> &'static Native {
        // SAFETY: its upvalue is then a `&'static Native`.
        unsafe { &*(*self.closure()).first_upvalue.payload.object.cast::<Native>() }
    }

    #[inline(always)]
    fn closure(self) -> *const Closure {
        // SAFETY: every thread has a current call, whose function lies on the stack.
        unsafe { (*(*(*self.thread()).call).function).payload.object.cast() }
    }

    pub fn push_native(self, native: &'static Native) {
        // SAFETY: see the module's documentation.
        unsafe {
            ffi::lua_pushlightuserdata(self.state, ptr::from_ref(native).cast_mut().cast());
            ffi::lua_pushcclosure(self.state, enter_native, 1);
        }
    }
}

/// # Safety
/// `state` must be that of an attached VM, inside a protected call.
#[inline(always)]
unsafe fn stack_of<'a>(state: *mut lua_State) -> Stack<'a> {
    // SAFETY: `attach` stored the pointer, and scripts cannot make other threads.
    Stack { state, vm: unsafe { &*(*state.cast::<Thread>()).userdata.cast::<Vm>() } }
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
    failure::record(unsafe { stack_of(state) });
    1
}

unsafe extern "C-unwind" fn interrupt(state: *mut lua_State, collector_phase: c_int) {
    #[cold]
    fn stop(stack: Stack) -> ! {
        stack.raise(stack.vm.budget.exceeded())
    }
    // SAFETY: a phase below 0 means a safe point of running Lua code, which may raise.
    let stack = unsafe { stack_of(state) };
    if collector_phase < 0 && !stack.vm.budget.tick() {
        stop(stack);
    }
}

unsafe extern "C-unwind" fn enter_native(state: *mut lua_State) -> c_int {
    // SAFETY: Luau calls this only from a protected call, as a closure that `push_native` made.
    let (stack, native) = unsafe { (stack_of(state), stack_of(state).running_unchecked()) };
    let call = Call { stack };
    let result = match (native.run, stack.vm.link.game.get()) {
        (Run::Plain(run), _) => run(call),
        // SAFETY: the lender is waiting for Lua to return, and a nested call lends this borrow on.
        (_, Some(mut game)) => call.run_on(native, unsafe { game.as_mut() }),
        (_, None) => Err(no_match(native)),
    };
    result.unwrap_or_else(|fault| stack.raise(fault))
}

#[cold]
fn no_match(native: &Native) -> crate::rules::Fault {
    Diagnostic::new(format!("`{}` needs a match, and there is none while mods load", native.name))
}
