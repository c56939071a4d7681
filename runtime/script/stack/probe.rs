//! Checks `layout` against the Luau that was linked, by making values through the C API and
//! reading them in place.

use std::ffi::{c_int, c_void};
use std::ptr;

use mlua::ffi::{self, lua_State};

use super::Stack;
use super::layout::{Closure, Thread};

/// # Safety
/// The stack's VM must be its thread's data, and no memory limit may be set.
pub unsafe fn check_layout(stack: Stack) {
    let (state, thread) = (stack.state, stack.thread());
    // SAFETY: each pointer is followed only after the fields that lead to it have been checked.
    unsafe {
        agree((*thread).userdata == ffi::lua_getthreaddata(state) && stack.top() == ffi::lua_gettop(state));
        let bottom = stack.top();

        ffi::lua_createtable(state, 1, 0);
        let (table, keys) = (stack.top(), || (0..32).map(|number| (format!("key {number}"), f64::from(number))));
        agree(stack.address(table) == ffi::lua_topointer(state, table) as usize);
        ffi::lua_pushnumber(state, 0.5);
        agree(stack.number(-1) == Some(0.5));
        ffi::lua_rawseti_(state, table, 1);
        agree(stack.array_length(table) == Some(1) && !stack.has_metatable(table));
        for (key, number) in keys() {
            ffi::lua_pushnumber(state, number);
            stack.set_field(table, &key);
        }
        // So many keys collide, which tries the chains too.
        for (key, number) in keys() {
            stack.push_text(&key);
            agree(stack.bytes(-1) == Some(key.as_bytes()));
            let field = (*stack.table(table)).field((*stack.raw(-1)).payload.object.cast());
            agree(field.is_some_and(|value| (*value).payload.number == number));
            stack.pop(1);
        }
        stack.set_frozen(table, true);
        agree(ffi::lua_getreadonly(state, table) == 1);

        stack.push_numbers(&[7, 8]);
        agree(stack.numbers(-1) == Some(&[7, 8]));

        ffi::lua_pushlightuserdata(state, state.cast());
        ffi::lua_pushcclosure(state, check_call, 1);
        ffi::lua_pushvalue(state, -1);
        ffi::lua_call(state, 1, 0);
        stack.truncate(bottom);
    }
}

/// Is called with itself as its argument, and the thread as its upvalue.
unsafe extern "C-unwind" fn check_call(state: *mut lua_State) -> c_int {
    // SAFETY: as in `check_layout`.
    unsafe {
        let thread = &*state.cast::<Thread>();
        let (call, caller) = (&*thread.call, &*thread.call.sub(1));
        agree(call.function == thread.base.sub(1) && call.limit == thread.top.add(ffi::LUA_MINSTACK as usize));
        agree(caller.function < call.function && caller.limit >= call.function);
        let closure = &*ffi::lua_topointer(state, 1).cast::<Closure>();
        agree(ptr::eq(closure.globals, ffi::lua_topointer(state, ffi::LUA_GLOBALSINDEX)));
        agree(ffi::lua_tocfunction(state, 1).is_some_and(|function| function as *mut c_void == closure.function));
        agree((closure.is_native, closure.upvalues) == (1, 1) && closure.first_upvalue.payload.object == state.cast());
    }
    0
}

#[track_caller]
fn agree(holds: bool) {
    assert!(holds, "this program was built with another Luau than the one that Cargo.toml names");
}
