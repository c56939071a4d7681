//! The ways from Lua into Rust: native functions, the error handler and Luau's callbacks.

use std::ffi::{CString, c_int, c_void};
use std::ptr::{self, NonNull};

use mlua::ffi::{self, lua_State};

use super::layout::{Closure, Raw, Thread};
use super::link::{Link, after_panic};
use super::{Slot, Stack};
use crate::engine::Match;
use crate::rules::Diagnostic;
use crate::script::budget::LONG_TEXT;
use crate::script::call::{Call, Native, Run};
use crate::script::{Vm, failure};

/// Puts back the match that was on loan before.
struct Loan<'a>(&'a Link, Option<NonNull<Match>>);

impl Drop for Loan<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.game.set(self.1);
    }
}

// SAFETY, for every block below: see the module's documentation.
impl Stack<'_> {
    /// Lets native functions use the match while `run` calls Lua.
    #[inline]
    pub fn lend<T>(self, game: &mut Match, run: impl FnOnce() -> T) -> T {
        let _loan = Loan(&self.vm.link, self.vm.link.game.replace(Some(NonNull::from(game))));
        run()
    }

    /// Borrows back the match that is on loan, if any, as a native function does.
    #[inline]
    pub fn borrow_match<T>(self, run: impl FnOnce(&mut Match) -> T) -> Option<T> {
        let loan = Loan(&self.vm.link, self.vm.link.game.take());
        loan.1.map(|mut game| run(unsafe { game.as_mut() }))
    }

    /// Pushes a function, which takes so many values off the stack for its upvalues.
    pub fn push_native(self, native: &'static Native, upvalues: u8) {
        let name = CString::new(native.name).unwrap_or_default();
        let count = upvalues.checked_add(1).expect("at most 254 upvalues");
        unsafe {
            ffi::lua_pushlightuserdata(self.state, ptr::from_ref(native).cast_mut().cast());
            self.insert(self.top() - Slot::from(upvalues));
            ffi::lua_pushcclosurek(self.state, enter_native, name.as_ptr(), count.into(), None);
        }
    }

    /// The native function that is running.
    ///
    /// # Panics
    /// If none is.
    pub fn running(self) -> &'static Native {
        // No function of Luau's own has a light userdata for an upvalue.
        unsafe { &*(*self.own_upvalue(0)).object::<Native>(ffi::LUA_TLIGHTUSERDATA).expect("a native function") }
    }

    /// Pushes an upvalue of the running native function, counted from 1.
    #[inline]
    pub fn push_own_upvalue(self, index: u8) {
        assert!(index > 0);
        self.push(unsafe { *self.own_upvalue(index) });
    }

    /// Pops a value into an upvalue of the running native function.
    #[inline]
    pub fn set_own_upvalue(self, index: u8) {
        assert!(index > 0);
        unsafe { *self.own_upvalue(index) = *self.raw(-1) };
        self.pop(1);
    }

    /// Runs the function of Luau's library that is the first upvalue of the running native function,
    /// on the same arguments and in the same frame. Returns how many results it left.
    #[inline]
    pub fn call_original(self) -> Slot {
        unsafe {
            let original = &*(*self.own_upvalue(1)).object::<Closure>(ffi::LUA_TFUNCTION).expect("a function");
            assert!(original.is_native == 1 && original.upvalues == 0);
            if (*(*self.thread()).call).limit.offset_from((*self.thread()).top) < ffi::LUA_MINSTACK as isize {
                ffi::luaL_checkstack(self.state, ffi::LUA_MINSTACK, c"a call".as_ptr());
            }
            std::mem::transmute::<*mut c_void, ffi::lua_CFunction>(original.function)(self.state)
        }
    }

    /// Upvalue 0 is the `Native` itself.
    #[inline(always)]
    fn own_upvalue(self, index: u8) -> *mut Raw {
        let closure = self.closure();
        unsafe {
            assert!((*closure).is_native == 1 && index < (*closure).upvalues);
            (&raw mut (*closure).first_upvalue).add(index.into())
        }
    }

    #[inline(always)]
    fn closure(self) -> *mut Closure {
        // A stack exists only while a function runs, and that function lies on it.
        unsafe { (*(*(*self.thread()).call).function).payload.object.cast() }
    }

    /// Luau must not be returned to after a panic that was caught further in. An error makes it
    /// drop the calls that the panic passed through.
    #[inline(always)]
    fn before_returning(self) {
        if self.vm.link.has_panicked.get() {
            self.raise(after_panic());
        }
    }
}

/// # Safety
/// `state` must be that of a VM inside `protect`.
#[inline(always)]
pub(super) unsafe fn stack_of<'a>(state: *mut lua_State) -> Stack<'a> {
    // SAFETY: `protect` stored the pointer, and scripts cannot make other threads.
    Stack { state, vm: unsafe { &*(*state.cast::<Thread>()).userdata.cast::<Vm>() } }
}

pub(super) unsafe extern "C-unwind" fn run_job(state: *mut lua_State) -> c_int {
    // SAFETY: only `protect` calls this, just after pointing `job` at its argument.
    unsafe {
        let stack = stack_of(state);
        (*stack.vm.link.job.get().cast::<&mut dyn FnMut(Stack)>())(stack);
        stack.before_returning();
    }
    0
}

pub(super) unsafe extern "C-unwind" fn on_error(state: *mut lua_State) -> c_int {
    // SAFETY: Luau calls this from the protected call that `protect` made.
    failure::record(unsafe { stack_of(state) });
    1
}

pub(super) unsafe extern "C-unwind" fn interrupt(state: *mut lua_State, collector_phase: c_int) {
    #[cold]
    fn stop(stack: Stack) -> ! {
        stack.raise(stack.vm.budget.exceeded())
    }
    if collector_phase < 0 {
        // SAFETY: a phase below 0 means a safe point of running Lua code, which may raise.
        let stack = unsafe { stack_of(state) };
        if !stack.vm.budget.tick() {
            stop(stack);
        }
    }
}

pub(super) unsafe extern "C-unwind" fn on_allocate(
    state: *mut lua_State,
    _block: *mut c_void,
    _old_size: usize,
    size: usize,
    _category: u8,
    value_type: c_int,
    _tag: c_int,
) {
    if size > LONG_TEXT && value_type == ffi::LUA_TSTRING {
        // SAFETY: strings are made only inside `protect`, once the VM is attached.
        unsafe { stack_of(state) }.vm.budget.note_long_text(size);
    }
}

unsafe extern "C-unwind" fn enter_native(state: *mut lua_State) -> c_int {
    // SAFETY: Luau calls this only from a protected call, as a closure that `push_native` made.
    let (stack, native) = unsafe {
        let stack = stack_of(state);
        (stack, &*(*stack.closure()).first_upvalue.payload.object.cast::<Native>())
    };
    let (call, link) = (Call { stack }, &stack.vm.link);
    let result = match (native.run, link.game.get()) {
        (Run::Plain(run), _) => run(call),
        (_, Some(mut game)) => {
            let _loan = Loan(link, link.game.take());
            // SAFETY: the lender is waiting for Lua to return, and until this function does so no
            // other can have the match, unless this one lends it on.
            call.run_on(native, unsafe { game.as_mut() })
        }
        (_, None) => Err(no_match(native)),
    };
    stack.before_returning();
    let results = result.unwrap_or_else(|fault| stack.raise(fault));
    assert!((0..=stack.top()).contains(&results));
    results
}

#[cold]
fn no_match(native: &Native) -> crate::rules::Fault {
    Diagnostic::new(format!("`{}` needs a match, and there is none while mods load", native.name))
}
