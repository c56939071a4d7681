//! Turning compiled files into functions, and the globals that they see.

use std::collections::BTreeMap;

use mlua::chunk::ChunkMode;
use mlua::ffi;

use super::link::from_mlua;
use super::{Slot, Stack};
use crate::rules::Fault;
use crate::script::compile::Compiled;

/// Where a value waits on its way between the raw stack and mlua.
const IN_TRANSIT: &str = "turnwright.in_transit";

/// The function of a whole file.
pub struct LoadedChunk(mlua::Function);

impl LoadedChunk {
    /// How often each line that has code has run, if the file was compiled to count that.
    pub fn line_counts(&self) -> BTreeMap<usize, u64> {
        let mut counts = BTreeMap::new();
        self.0.coverage(|info| {
            for (line, &hits) in info.hits.iter().enumerate().filter(|entry| *entry.1 >= 0) {
                *counts.entry(line).or_default() += hits as u64;
            }
        });
        counts
    }
}

// SAFETY, for every block below: see the module's documentation.
impl Stack<'_> {
    /// Replaces the table on top of the stack with the function of a file that has it for its globals.
    pub fn load(self, name: &str, compiled: &Compiled) -> Result<LoadedChunk, Fault> {
        let lua = &self.vm.link.lua;
        self.push_text(IN_TRANSIT);
        self.insert(self.top() - 1);
        unsafe { ffi::lua_rawset(self.state, ffi::LUA_REGISTRYINDEX) };
        let globals = lua.named_registry_value(IN_TRANSIT).map_err(from_mlua)?;
        let loader = lua.load(compiled.bytecode()).set_name(format!("={name}")).set_mode(ChunkMode::Binary);
        let function = loader.set_environment(globals).into_function().map_err(from_mlua)?;
        lua.set_named_registry_value(IN_TRANSIT, &function).map_err(from_mlua)?;
        self.push_text(IN_TRANSIT);
        unsafe { ffi::lua_rawget(self.state, ffi::LUA_REGISTRYINDEX) };
        Ok(LoadedChunk(function))
    }

    /// Pushes the globals of the thread.
    pub fn push_globals(self) {
        unsafe { ffi::lua_pushvalue(self.state, ffi::LUA_GLOBALSINDEX) }
    }

    /// Pops a table, and makes it the globals of the thread. It is there, and not in a file's own
    /// globals, that Luau looks names such as `table.find` up while it loads the file.
    pub fn set_globals(self) {
        self.trust_globals(-1);
        unsafe { ffi::lua_replace(self.state, ffi::LUA_GLOBALSINDEX) }
    }

    /// Promises Luau that only a file's own assignments change this table of globals, so that it
    /// can use the names that it looked up at load, and do library calls in line.
    pub fn trust_globals(self, table: Slot) {
        unsafe { ffi::lua_setsafeenv(self.state, self.checked(table), 1) }
    }
}
