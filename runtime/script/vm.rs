//! One Luau state and all that belongs to it.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use mlua::{Lua, LuaOptions, StdLib};

use super::budget::Budget;
use super::compile::Mode;
use super::loading::{Chunk, Loading, Modules};
use super::projection::{ByAddress, Projection};
use super::stack::{self, Kept, Link, Stack};
use super::workbench::Harness;
use crate::rules::{Diagnostic, Fault};

/// The most memory that scripts can hold, with the garbage of the running call.
pub(super) const MEMORY_LIMIT: usize = 256 << 20;
const GARBAGE_ALLOWED: usize = 1 << 20;

/// A sandboxed Luau state. It loads one set of mods, and then serves one match at a time.
pub struct Vm {
    pub(super) link: Link,
    pub(super) budget: Budget,
    /// The error that is on its way out. While there is one, `pcall` catches nothing.
    pub(super) fault: RefCell<Option<Fault>>,
    /// By the name that Lua knows them by: the mod's id, a slash and the path.
    pub(super) chunks: RefCell<BTreeMap<String, Chunk>>,
    pub(super) hooks: RefCell<Vec<Kept>>,
    pub(super) notes: Cell<Option<Kept>>,
    /// There until the mods have loaded.
    pub(super) loading: RefCell<Option<Loading>>,
    pub(super) modules: RefCell<BTreeMap<String, Option<Kept>>>,
    /// The prelude's functions.
    pub(super) prelude: Cell<Kept>,
    /// The prelude's `each_term`, and the array that it works on.
    pub(super) measuring: Cell<(Kept, Kept)>,
    /// How mods' files are compiled.
    pub(super) mode: Cell<Mode>,
    pub(super) harness: RefCell<Option<Harness>>,
    /// The globals of the prompt, which last from line to line.
    pub(super) console: Cell<Option<Kept>>,
    pub(super) files: Box<dyn Modules>,
    pub(super) projection: RefCell<Projection>,
    /// The definitions that scripts have named, by the addresses of the catalog, the name and the
    /// calling file. Addresses hold until the collector runs.
    pub(super) known_ids: RefCell<ByAddress<[usize; 3], usize>>,
    /// The short strings that scripts have handed over, by address, so that each is copied once.
    pub(super) known_texts: RefCell<ByAddress<usize, Arc<str>>>,
    depth: Cell<u32>,
    collect_at: Cell<usize>,
    pub(super) lua: Lua,
}

impl Vm {
    /// A sandbox in which mods made of these files can load.
    ///
    /// # Errors
    /// If the runtime's own Lua library fails, as it may while it is being edited.
    pub fn new(files: Box<dyn Modules>) -> Result<Rc<Self>, Fault> {
        let libraries = StdLib::TABLE | StdLib::STRING | StdLib::MATH | StdLib::BIT | StdLib::UTF8;
        let lua = Lua::new_with(libraries, LuaOptions::default()).map_err(from_mlua)?;
        // Collecting only between calls keeps the collector's timing, and so weak tables, from scripts.
        // It must stop between two cycles, which a whole one makes sure of.
        lua.gc_collect().map_err(from_mlua)?;
        lua.gc_stop();
        let vm = Rc::new(Self {
            link: Link::new(&lua),
            budget: Budget::new(),
            fault: RefCell::default(),
            chunks: RefCell::default(),
            hooks: RefCell::default(),
            notes: Cell::default(),
            loading: RefCell::new(Some(Loading::default())),
            modules: RefCell::default(),
            prelude: Cell::default(),
            measuring: Cell::default(),
            mode: Cell::new(Mode::Sandboxed),
            harness: RefCell::default(),
            console: Cell::default(),
            files,
            projection: RefCell::default(),
            known_ids: RefCell::default(),
            known_texts: RefCell::default(),
            depth: Cell::new(0),
            collect_at: Cell::new(GARBAGE_ALLOWED),
            lua,
        });
        stack::attach(&vm);
        vm.lua.set_memory_limit(MEMORY_LIMIT).map_err(from_mlua)?;
        vm.enter(super::sandbox::build)?;
        Ok(vm)
    }

    /// Whether Lua code is running.
    #[inline]
    pub(super) fn is_busy(&self) -> bool {
        self.depth.get() > 0
    }

    /// Runs a job that uses the stack, and turns a Lua error in it into a fault.
    #[inline]
    pub(super) fn enter<'a, T>(&'a self, job: impl FnOnce(Stack<'a>) -> Result<T, Fault>) -> Result<T, Fault> {
        let outermost = !self.is_busy();
        if outermost {
            self.budget.start_clock();
        }
        self.depth.set(self.depth.get() + 1);
        let (mut job, mut result) = (Some(job), None);
        stack::protect(self, |stack| result = job.take().map(|job| job(stack)));
        self.depth.set(self.depth.get() - 1);
        if outermost {
            self.budget.stop_clock();
            if self.link.bytes_in_use() > self.collect_at.get() {
                self.collect();
            }
        }
        result.unwrap_or_else(|| Err(self.fault.take().unwrap_or_else(super::failure::too_deep)))
    }

    #[cold]
    fn collect(&self) {
        self.known_ids.borrow_mut().clear();
        self.known_texts.borrow_mut().clear();
        // A failure here leaves garbage, which the memory limit will report in its own time.
        let _ = self.lua.gc_collect();
        self.lua.gc_stop();
        self.collect_at.set((self.link.bytes_in_use() * 2 + GARBAGE_ALLOWED).min(MEMORY_LIMIT / 2));
    }
}

#[expect(clippy::needless_pass_by_value, reason = "made to be passed to `map_err`")]
pub(super) fn from_mlua(error: mlua::Error) -> Fault {
    match error {
        mlua::Error::MemoryError(_) => super::failure::out_of_memory(),
        _ => Diagnostic::new(error.to_string()),
    }
}
