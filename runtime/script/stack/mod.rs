//! The raw Luau stack, wrapped so that the rest of `script` is safe code. This is the crate's only
//! `unsafe`. Crossing between Rust and Lua is what scripted rules mostly cost, and mlua's checked
//! handles cost several times as much.
//!
//! What makes it sound:
//! - A [`Stack`] exists only inside [`protect`] or a native function, so every Lua error has a
//!   handler. Errors are C++ exceptions, which run Rust destructors as they pass.
//! - Each push makes room, slots past the top read as nil, and table operations check their operand.
//! - The collector runs only between outermost calls, and then a whole cycle. A job cannot return
//!   what it borrows for `'a`, so strings and userdata outlive `'a`. No object is ever marked,
//!   which is why writes need no barrier.
//! - A [`Kept`] value is never released, and only the VM that kept it accepts it. A [`Roster`] can let
//!   its tables go, and so hands none of them out.
//! - The match is lent to Lua by [`Stack::lend`], and borrowed back by one native function at a time.
//! - After a panic has passed through Luau, that VM runs nothing more.
#![expect(unsafe_code, reason = "see the module's documentation")]

mod arguments;
mod chunks;
mod debug;
mod entry;
mod functions;
mod layout;
mod link;
mod probe;
mod roster;
mod tables;
#[cfg(test)]
mod tests;

use std::ffi::c_int;
use std::ptr;

pub use chunks::LoadedChunk;
pub use functions::Whereabouts;
use layout::{Payload, Raw, Text, Thread, Userdata};
pub use link::{Link, MEMORY_LIMIT, attach, protect};
use mlua::ffi::{self, lua_State};
pub use roster::Roster;

use super::Vm;
use crate::rules::{Fault, MAX_INTEGER};

/// A position on the stack: from 1 upwards, or from -1 for the top downwards.
pub type Slot = c_int;

/// A value that the registry keeps from the collector for as long as its VM lives. Objects never
/// move. To keep a value for less time, put it in a kept table.
#[derive(Clone, Copy)]
pub struct Kept {
    value: Raw,
    link: u64,
}

/// A placeholder, which no VM accepts.
impl Default for Kept {
    fn default() -> Self {
        Self { value: Raw::NIL, link: 0 }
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
    Vector,
    Other,
}

impl Type {
    /// What `type` gives in a script.
    pub fn name(self) -> &'static str {
        match self {
            Self::Nil => "nil",
            Self::Bool => "boolean",
            Self::Number => "number",
            Self::Text => "string",
            Self::Table => "table",
            Self::Function => "function",
            Self::Vector => "vector",
            Self::Other => "userdata",
        }
    }
}

const NUMBERS_TAG: u8 = 77;

#[derive(Clone, Copy)]
pub struct Stack<'a> {
    state: *mut lua_State,
    pub vm: &'a Vm,
}

// SAFETY, for every block below: see the module's documentation.
impl<'a> Stack<'a> {
    #[inline(always)]
    fn thread(self) -> *mut Thread {
        self.state.cast()
    }

    /// The value in a slot. The pointer holds until the stack grows.
    #[inline(always)]
    fn raw(self, slot: Slot) -> *const Raw {
        let (base, top) = unsafe { ((*self.thread()).base, (*self.thread()).top) };
        let (above, below) = (base.wrapping_offset(slot as isize - 1), top.wrapping_offset(slot as isize));
        match slot {
            1.. if above < top => above,
            ..=-1 if below >= base => below,
            _ => {
                std::hint::cold_path();
                &Raw::NIL
            }
        }
    }

    /// A slot that holds a value. Luau's API takes others for its registry, or reads out of bounds.
    #[inline(always)]
    fn occupied(self, slot: Slot) -> Slot {
        assert!(slot != 0 && slot.unsigned_abs() <= self.top() as u32);
        slot
    }

    #[inline(always)]
    fn value_of(self, kept: Kept) -> Raw {
        assert!(kept.link == self.vm.link.id, "a value of another VM");
        kept.value
    }

    #[inline(always)]
    fn push(self, value: Raw) {
        let thread = self.thread();
        unsafe {
            let top = (*thread).top;
            if top >= (*(*thread).call).limit {
                return self.grow_and_push(value);
            }
            top.write(value);
            (*thread).top = top.add(1);
        }
    }

    /// Luau grows the stack, or raises an error.
    #[cold]
    fn grow_and_push(self, value: Raw) {
        unsafe {
            ffi::lua_pushnil(self.state);
            (*self.thread()).top.sub(1).write(value);
        }
    }

    /// Calls the function under the top `arguments` values. With no count, all results stay.
    #[inline]
    pub fn call(self, arguments: c_int, results: Option<c_int>) {
        assert!((0..self.top()).contains(&arguments) && results.is_none_or(|results| results >= 0));
        unsafe { ffi::lua_call(self.state, arguments, results.unwrap_or(ffi::LUA_MULTRET)) }
    }

    /// As [`Stack::call`] with all results, but on an error leaves its value and says whether it
    /// was a lack of memory.
    pub fn try_call(self, arguments: c_int) -> Result<(), bool> {
        assert!((0..self.top()).contains(&arguments));
        match unsafe { ffi::lua_pcall(self.state, arguments, ffi::LUA_MULTRET, 0) } {
            ffi::LUA_OK => Ok(()),
            status => Err(status == ffi::LUA_ERRMEM),
        }
    }

    /// Ends the outermost call with a fault that no script can catch.
    #[cold]
    pub fn raise(self, fault: Fault) -> ! {
        super::failure::hold(self, fault);
        self.push_nil();
        self.rethrow()
    }

    /// Raises the top value as a Lua error.
    pub fn rethrow(self) -> ! {
        assert!(self.top() > 0);
        unsafe { ffi::lua_error(self.state) }
    }

    #[inline(always)]
    pub fn top(self) -> Slot {
        unsafe { (*self.thread()).top.offset_from_unsigned((*self.thread()).base) as Slot }
    }

    #[inline(always)]
    pub fn truncate(self, top: Slot) {
        assert!((0..=self.top()).contains(&top));
        unsafe { (*self.thread()).top = (*self.thread()).base.add(top as usize) }
    }

    #[inline(always)]
    pub fn pop(self, count: Slot) {
        self.truncate(self.top() - count);
    }

    /// Moves the top value down to a slot.
    pub fn insert(self, slot: Slot) {
        assert!((1..=self.top()).contains(&slot));
        unsafe { ffi::lua_insert(self.state, slot) }
    }

    /// Pops the top value into a slot, in place of what is there.
    #[inline]
    pub fn replace(self, slot: Slot) {
        assert!((1..self.top()).contains(&slot));
        unsafe { self.raw(slot).cast_mut().write(*self.raw(-1)) };
        self.pop(1);
    }

    #[inline(always)]
    pub fn type_of(self, slot: Slot) -> Type {
        match unsafe { (*self.raw(slot)).tag } {
            ffi::LUA_TNIL => Type::Nil,
            ffi::LUA_TBOOLEAN => Type::Bool,
            ffi::LUA_TNUMBER => Type::Number,
            ffi::LUA_TSTRING => Type::Text,
            ffi::LUA_TTABLE => Type::Table,
            ffi::LUA_TFUNCTION => Type::Function,
            ffi::LUA_TVECTOR => Type::Vector,
            _ => Type::Other,
        }
    }

    #[inline]
    pub fn is_true(self, slot: Slot) -> bool {
        let value = unsafe { &*self.raw(slot) };
        value.tag != ffi::LUA_TNIL && (value.tag != ffi::LUA_TBOOLEAN || unsafe { value.payload.flag } != 0)
    }

    /// The number in a slot. Text that looks like one is not one.
    #[inline(always)]
    pub fn number(self, slot: Slot) -> Option<f64> {
        let value = unsafe { &*self.raw(slot) };
        if value.tag == ffi::LUA_TNUMBER { Some(unsafe { value.payload.number }) } else { None }
    }

    /// The number in a slot, if it is a rule quantity.
    #[inline(always)]
    pub fn whole_number(self, slot: Slot) -> Option<i64> {
        let number = self.number(slot).filter(|number| number.abs() <= MAX_INTEGER as f64)?;
        // It is in range, which `as` would check again.
        Some(unsafe { number.to_int_unchecked::<i64>() }).filter(|&whole| whole as f64 == number)
    }

    /// The bytes of the string in a slot. Equal strings have the same address.
    #[inline]
    pub fn bytes(self, slot: Slot) -> Option<&'a [u8]> {
        unsafe {
            let text = (*self.raw(slot)).object::<Text>(ffi::LUA_TSTRING)?;
            Some(std::slice::from_raw_parts((&raw const (*text).bytes).cast(), (*text).length as usize))
        }
    }

    /// The identity of the table, function or string in a slot; 0 for other values.
    #[inline(always)]
    pub fn address(self, slot: Slot) -> usize {
        let value = unsafe { &*self.raw(slot) };
        if value.tag >= ffi::LUA_TSTRING { unsafe { value.payload.object as usize } } else { 0 }
    }

    #[inline(always)]
    pub fn push_nil(self) {
        self.push(Raw::NIL);
    }

    #[inline(always)]
    pub fn push_bool(self, flag: bool) {
        self.push(Raw::new(ffi::LUA_TBOOLEAN, Payload { flag: flag.into() }));
    }

    #[inline(always)]
    pub fn push_number(self, number: f64) {
        self.push(Raw::number(number));
    }

    #[inline]
    pub fn push_text(self, text: &str) {
        self.push_bytes(text.as_bytes());
    }

    #[inline]
    pub fn push_bytes(self, bytes: &[u8]) {
        unsafe { ffi::lua_pushlstring_(self.state, bytes.as_ptr().cast(), bytes.len()) }
    }

    #[inline(always)]
    pub fn push_copy(self, slot: Slot) {
        self.push(unsafe { *self.raw(slot) });
    }

    #[inline(always)]
    pub fn push_kept(self, kept: Kept) {
        self.push(self.value_of(kept));
    }

    /// Pushes a copy of some numbers as a userdata.
    pub fn push_numbers(self, numbers: &[u32]) {
        unsafe {
            let block = ffi::lua_newuserdatatagged(self.state, size_of_val(numbers), NUMBERS_TAG.into());
            ptr::copy_nonoverlapping(numbers.as_ptr(), block.cast(), numbers.len());
        }
    }

    /// The numbers of a userdata that [`Stack::push_numbers`] made.
    #[inline]
    pub fn numbers(self, slot: Slot) -> Option<&'a [u32]> {
        unsafe {
            let block = (*self.raw(slot)).object::<Userdata>(ffi::LUA_TUSERDATA)?;
            let count = (*block).length as usize / size_of::<u32>();
            ((*block).tag == NUMBERS_TAG).then(|| std::slice::from_raw_parts((&raw const (*block).bytes).cast(), count))
        }
    }

    /// Pops the top value into the registry.
    pub fn keep(self) -> Kept {
        assert!(self.top() > 0);
        let value = unsafe {
            ffi::lua_ref(self.state, -1);
            *self.raw(-1)
        };
        self.pop(1);
        Kept { value, link: self.vm.link.id }
    }
}
