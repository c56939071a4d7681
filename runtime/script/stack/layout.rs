//! The few structures of Luau (`lstate.h`, `lobject.h`) that the stack reads and writes in place.
//!
//! A call of Luau's C API cannot be inlined, and one `game:method(…)` makes about twenty. Cargo.toml
//! pins the version of Luau, and `probe` compares these layouts with the C API in every new VM.
//! Each structure ends at the last field that is used.

use std::ffi::{c_int, c_void};
use std::mem::MaybeUninit;
use std::ptr;

use mlua::ffi;

/// `TValue`
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Raw {
    pub payload: Payload,
    /// The third part of a vector. Luau leaves it unset in other values.
    extra: MaybeUninit<c_int>,
    pub tag: c_int,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub union Payload {
    pub object: *mut c_void,
    pub number: f64,
    pub flag: c_int,
}

impl Raw {
    pub const NIL: Self = Self::new(ffi::LUA_TNIL, Payload { number: 0.0 });

    #[inline(always)]
    pub const fn new(tag: c_int, payload: Payload) -> Self {
        Self { payload, extra: MaybeUninit::new(0), tag }
    }

    #[inline(always)]
    pub const fn number(number: f64) -> Self {
        Self::new(ffi::LUA_TNUMBER, Payload { number })
    }

    /// The object, if the value has this tag, which must be that of a type with objects.
    #[inline(always)]
    pub fn object<T>(&self, tag: c_int) -> Option<*mut T> {
        // SAFETY: the tag says which field of the union was written.
        (self.tag == tag).then(|| unsafe { self.payload.object }.cast())
    }
}

/// `lua_State`
#[repr(C)]
pub struct Thread {
    _flags: [u8; 7],
    pub top: *mut Raw,
    pub base: *mut Raw,
    _global: *mut c_void,
    pub call: *mut CallInfo,
    _limits: [*mut c_void; 4],
    _counts: [c_int; 4],
    _objects: [*mut c_void; 5],
    pub userdata: *mut c_void,
}

#[repr(C)]
pub struct CallInfo {
    _base: *mut Raw,
    pub function: *mut Raw,
    /// The end of the room that this call has on the stack.
    pub limit: *mut Raw,
    // Whole, because the callers lie before it in an array.
    _code: [*mut c_void; 2],
    _results_and_flags: [c_int; 2],
}

/// A `Closure`; from `function` on, only that of a native function.
#[repr(C)]
pub struct Closure {
    _header: [u8; 3],
    pub is_native: u8,
    pub upvalues: u8,
    _next_gray: *mut c_void,
    pub globals: *mut c_void,
    pub function: *mut c_void,
    _continuation_and_name: [*mut c_void; 2],
    pub first_upvalue: Raw,
}

/// `TString`
#[repr(C)]
pub struct Text {
    _header_and_atom: [u16; 3],
    _next: *mut c_void,
    hash: u32,
    pub length: u32,
    pub bytes: [u8; 0],
}

/// `Udata`
#[repr(C)]
pub struct Userdata {
    _header: [u8; 3],
    pub tag: u8,
    pub length: c_int,
    _metatable: *mut c_void,
    pub bytes: Aligned,
}

#[repr(C, align(8))]
pub struct Aligned([u8; 0]);

/// `LuaTable`
#[repr(C)]
pub struct Table {
    _header_and_absent_metamethods: [u8; 4],
    /// 0 or 1, or more once Luau has cached the metamethods of a frozen table.
    pub frozen: u8,
    _is_safe_environment: u8,
    log_of_nodes: u8,
    _node_mask: u8,
    array_size: c_int,
    _last_free: c_int,
    pub metatable: *mut Table,
    array: *mut Raw,
    nodes: *mut Node,
}

/// `LuaNode`. The key's tag and the distance to the next node of its chain share one word.
#[repr(C)]
pub struct Node {
    pub value: Raw,
    key: Raw,
}

const KEY_TAG_BITS: c_int = 4;

impl Table {
    /// The array part, which may end in nils.
    #[inline(always)]
    pub fn array(&self) -> *mut [Raw] {
        let start = if self.array_size == 0 { ptr::dangling_mut() } else { self.array };
        ptr::slice_from_raw_parts_mut(start, self.array_size as usize)
    }

    /// The hash part. It has at least one node.
    #[inline(always)]
    pub fn nodes(&self) -> *const [Node] {
        ptr::slice_from_raw_parts(self.nodes, 1 << self.log_of_nodes)
    }

    /// Where the value under a text key lies, if the key has a node. The value may be nil.
    ///
    /// # Safety
    /// The table and the key must be alive.
    #[inline(always)]
    pub unsafe fn field(&self, key: *mut Text) -> Option<*mut Raw> {
        // SAFETY: the hash is masked to the number of nodes, and chains stay among them.
        unsafe {
            let mut node = self.nodes.add((*key).hash as usize & ((1 << self.log_of_nodes) - 1));
            loop {
                let Raw { payload, tag: tag_and_next, .. } = &(*node).key;
                if tag_and_next & ((1 << KEY_TAG_BITS) - 1) == ffi::LUA_TSTRING && payload.object == key.cast() {
                    return Some(&raw mut (*node).value);
                }
                match tag_and_next >> KEY_TAG_BITS {
                    0 => return None,
                    next => node = node.offset(next as isize),
                }
            }
        }
    }
}
