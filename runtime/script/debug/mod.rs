//! Watching scripts as they run, instruction by instruction.
//!
//! A VM is made observable before it loads any mod. It then interprets all code, and keeps the names
//! of locals. Other VMs have no callback, and pay nothing. The same call on the same match always runs
//! the same instructions, so an [`Observer`] can count them, and come back to any by running it again.

mod evaluate;
mod halt;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

pub use halt::{Frame, Halt, Item};

use super::Vm;
use super::compile::Mode;
use super::loading::{push_chunk, push_environment};
use super::stack::{Kept, Stack};
use crate::rules::{Fault, Source, Span};

/// Reporting each instruction is slow, and the limit on processor time allows for that.
const SLOWDOWN: u32 = 30;
/// A test's author steps over `t.play`, or into the rules that it runs, and never into this file.
const TEST_LIBRARY: &str = "@/test.luau";

/// Hears what the scripts of an observable VM do.
pub trait Observer {
    /// An instruction is about to run.
    ///
    /// # Errors
    /// To end the call, with an error that no script can catch.
    fn before(&self, halt: &Halt) -> Result<(), Fault>;

    /// A script has called `print`.
    fn print(&self, place: Option<Span>, text: &str);
}

/// What an observable VM has beyond any other.
#[derive(Default)]
pub(super) struct Observation {
    observer: RefCell<Option<Rc<dyn Observer>>>,
    /// Whether the observer is being told something. It does not hear of the Lua that it sets off itself.
    is_halted: Cell<bool>,
    /// The lines that have code, of each chunk that can be stepped through.
    lines: RefCell<BTreeMap<String, BTreeSet<usize>>>,
    /// An array of the tables that have been shown at this halt, and the position of each by its address.
    shown: Cell<Kept>,
    positions: RefCell<BTreeMap<usize, usize>>,
    expressions: RefCell<evaluate::Expressions>,
}

impl Vm {
    /// Lets an [`Observer`] follow the files that are loaded from now on.
    ///
    /// # Errors
    /// If Lua runs out of memory.
    pub fn make_observable(&self) -> Result<(), Fault> {
        self.mode.set(Mode::Observed);
        self.link.report_instructions();
        self.budget.stopwatch.allow_for_slowdown(SLOWDOWN);
        self.enter(|stack| {
            stack.push_table(0, 0);
            self.observation.shown.set(stack.keep());
            Ok(())
        })
    }

    /// Tells `observer` of all that scripts do during `job`.
    pub fn observe<T>(&self, observer: Rc<dyn Observer>, job: impl FnOnce() -> T) -> T {
        let outer = self.observation.observer.replace(Some(observer));
        let result = job();
        self.observation.observer.replace(outer);
        result
    }

    /// Whether the observer is at work, so that what runs now is no part of the match.
    pub fn is_halted(&self) -> bool {
        self.observation.is_halted.get()
    }

    /// The lines of a file on which an observer can be told that a line starts. The file is not run.
    ///
    /// # Errors
    /// If it does not compile.
    pub fn lines_with_code(&self, chunk: &str, source: &Arc<Source>) -> Result<BTreeSet<usize>, Fault> {
        if !self.observation.lines.borrow().contains_key(chunk) {
            self.budget.renew();
            self.enter(|stack| {
                push_environment(stack);
                push_chunk(stack, chunk, source, Mode::Observed)
            })?;
        }
        Ok(self.observation.lines.borrow().get(chunk).cloned().unwrap_or_default())
    }
}

/// Has the lines reported of the file whose function is on top of the stack.
pub(super) fn follow_lines(stack: Stack, chunk: &str) {
    if chunk != TEST_LIBRARY {
        let lines = stack.mark_lines();
        stack.vm.observation.lines.borrow_mut().insert(chunk.into(), lines);
    }
}

/// `line` is there for the first instruction of a line.
pub(super) fn before_instruction(stack: Stack, line: Option<usize>) {
    let observation = &stack.vm.observation;
    let Some(observer) = observation.observer.borrow().clone().filter(|_| !observation.is_halted.get()) else { return };
    observation.is_halted.set(true);
    let verdict = observer.before(&Halt::new(stack, line));
    observation.is_halted.set(false);
    if !observation.positions.borrow().is_empty() {
        observation.positions.take();
    }
    verdict.unwrap_or_else(|fault| stack.raise(fault));
}

/// Hands a line of `print` to the observer. Returns false if the VM is not observable. One that is
/// runs things again, and prints nothing by itself.
pub(super) fn print(vm: &Vm, place: Option<Span>, text: &str) -> bool {
    let observer = vm.observation.observer.borrow().clone();
    observer.inspect(|observer| observer.print(place, text));
    vm.mode.get() == Mode::Observed
}
