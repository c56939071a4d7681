//! One Luau state and all that belongs to it.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::budget::Budget;
use super::compile::Mode;
use super::debug::Observation;
use super::loading::{Chunk, Loading, Modules};
use super::projection::{ByAddress, Projection};
use super::stack::{self, Kept, Link, Stack};
use super::workbench::Harness;
use crate::rules::Fault;

/// A sandboxed Luau state. It loads one set of mods, and then serves one match at a time.
pub struct Vm {
    pub(super) budget: Budget,
    /// The error that is on its way out. While there is one, `pcall` catches nothing.
    pub(super) fault: RefCell<Option<Fault>>,
    /// The last error of `require` that a script was free to catch, in case none does.
    pub(super) catchable: RefCell<Option<Fault>>,
    /// By the name that Lua knows them by: the mod's id, a slash and the path.
    pub(super) chunks: RefCell<BTreeMap<String, Chunk>>,
    pub(super) hooks: RefCell<Vec<Kept>>,
    /// An array whose one item is what an AI has noted.
    pub(super) notes: Cell<Kept>,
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
    pub(super) observation: Observation,
    pub(super) link: Link,
}

impl Vm {
    /// A sandbox in which mods made of these files can load.
    ///
    /// # Errors
    /// If the runtime's own Lua library fails, as it may while it is being edited.
    pub fn new(files: Box<dyn Modules>) -> Result<Rc<Self>, Fault> {
        let vm = Rc::new(Self {
            link: Link::new()?,
            budget: Budget::new(),
            fault: RefCell::default(),
            catchable: RefCell::default(),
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
            observation: Observation::default(),
        });
        stack::attach(&vm)?;
        vm.enter(super::sandbox::build)?;
        Ok(vm)
    }

    /// Runs a job that uses the stack, and turns a Lua error in it into a fault.
    #[inline]
    pub(super) fn enter<T>(&self, job: impl for<'a> FnOnce(Stack<'a>) -> Result<T, Fault>) -> Result<T, Fault> {
        let outermost = !self.link.is_busy();
        if outermost {
            self.budget.stopwatch.resume();
        }
        let (mut job, mut result) = (Some(job), None);
        stack::protect(self, |stack| result = job.take().map(|job| job(stack)));
        if outermost {
            self.budget.stopwatch.pause();
            if self.link.collect_if_due() {
                if self.link.bytes_in_use() > stack::MEMORY_LIMIT / 8 {
                    self.projection.borrow_mut().thin_out(self);
                }
                self.budget.note_collection(self.link.bytes_in_use());
                self.known_ids.borrow_mut().clear();
                self.known_texts.borrow_mut().clear();
            }
        }
        result.unwrap_or_else(|| Err(self.fault.take().unwrap_or_else(super::failure::too_deep)))
    }
}
