//! Running mods' files once to hear what they declare, then freezing all that they made.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::call::{Call, Returned};
use super::compile::{Compiled, Mode, compile};
use super::convert::{push_data, push_node};
use super::declare::Declaration;
use super::failure::raise_catchable;
use super::freezing::freeze;
use super::sandbox::PRELUDE;
use super::stack::{Kept, LoadedChunk, Stack};
use super::{Vm, projection};
use crate::rules::{Diagnostic, Fault, HookId, Node, Ruleset, Source, Span, Value};

const STEPS_TO_READ_A_BYTE: usize = 16;

/// The files that scripts can `require`.
pub trait Modules {
    /// The file that `name` means when the file `from` asks for it, and its chunk name: the mod's
    /// id, a slash and its path. The runtime's own files have `@` for an id.
    ///
    /// # Errors
    /// If there is no such file, or that mod may not have it.
    fn find(&self, from: &str, name: &str) -> Result<(String, Arc<Source>), Fault>;

    /// The contents of a file that is data, not Lua.
    fn data(&self, source: &Arc<Source>) -> Option<Result<Node, Fault>>;
}

pub(super) struct Chunk {
    pub source: Arc<Source>,
    pub compiled: Arc<Compiled>,
    /// Its function, while lines are being counted.
    pub counted: Option<LoadedChunk>,
}

#[derive(Default)]
pub(super) struct Loading {
    pub declarations: Vec<Declaration>,
    pub hook_spans: Vec<Span>,
    /// The tables that `tw.numbers` handed out, each with the id that it was asked for.
    pub numbers: Vec<(Node, Kept)>,
    /// The mods whose files are being run, innermost last.
    pub owners: Vec<String>,
    /// Where tables got their metatables, by address.
    pub metatable_spans: BTreeMap<usize, Span>,
    /// The files that have started to run, by chunk name.
    tried: BTreeSet<String>,
    environments: Vec<Kept>,
}

impl Vm {
    /// Runs a mod's script, and returns what it declared.
    ///
    /// # Errors
    /// If it, or a file that it requires, fails.
    pub fn run(&self, chunk: &str, source: &Arc<Source>) -> Result<Vec<Declaration>, Fault> {
        self.budget.renew();
        self.enter(|stack| push_module(stack, chunk, source, None))?;
        self.while_loading(|loading| std::mem::take(&mut loading.declarations))
    }

    /// A hook that calls `outer` with `inner` and then its own arguments.
    ///
    /// # Errors
    /// If Lua runs out of memory.
    pub fn wrap(&self, outer: HookId, inner: HookId) -> Result<HookId, Fault> {
        self.enter(|stack| {
            push_prelude(stack, "wrap");
            for hook in [outer, inner] {
                stack.push_kept(self.hooks.borrow()[hook.0 as usize]);
            }
            stack.call(2, Some(1));
            let span = self.while_loading(|loading| loading.hook_spans[outer.0 as usize].clone())?;
            self.add_hook(stack.keep(), span)
        })
    }

    /// Where each hook so far was written.
    pub fn hook_spans(&self) -> Vec<Span> {
        self.while_loading(|loading| loading.hook_spans.clone()).unwrap_or_default()
    }

    /// Ends the loading: fills the tables of `tw.numbers`, and freezes all that hooks can reach.
    ///
    /// # Errors
    /// If `numbers_of` does, or a script has kept something that cannot be frozen.
    pub fn seal(&self, rules: &Ruleset, numbers_of: impl Fn(&Node) -> Result<Value, Fault>) -> Result<(), Fault> {
        let cells = rules.scenarios.ids().map(|id| rules.map(id).board.slots()).max().unwrap_or(0);
        self.budget.stopwatch.allow_for_board(cells);
        self.budget.renew();
        self.enter(|stack| {
            let loading = self.while_loading(std::mem::take)?;
            self.while_loading(|rest| rest.metatable_spans = loading.metatable_spans)?;
            for (id, table) in &loading.numbers {
                stack.push_kept(*table);
                stack.set_frozen(1, false);
                for (key, value) in numbers_of(id)?.entries() {
                    push_data(stack, key);
                    push_data(stack, value);
                    stack.set(1);
                }
                stack.set_frozen(1, true);
                stack.pop(1);
            }
            stack.push_table(0, 0);
            let modules: Vec<_> = self.modules.borrow().values().flatten().copied().collect();
            let hooks = self.hooks.borrow().clone();
            let roots = hooks
                .iter()
                .zip(loading.hook_spans.iter().map(Some))
                .chain(modules.iter().chain(&loading.environments).map(|root| (root, None)));
            for (root, span) in roots {
                stack.push_kept(*root);
                freeze(stack, 2, 1).map_err(|fault| span.into_iter().fold(fault, Diagnostic::at))?;
                stack.pop(1);
            }
            self.loading.take();
            projection::prepare(stack, rules);
            Ok(())
        })
    }

    pub(super) fn while_loading<T>(&self, change: impl FnOnce(&mut Loading) -> T) -> Result<T, Fault> {
        let late =
            || Diagnostic::new("this can be done only while the mod loads, at the top level of a file, not in a hook");
        self.loading.borrow_mut().as_mut().map(change).ok_or_else(late)
    }

    pub(super) fn add_hook(&self, function: Kept, span: Span) -> Result<HookId, Fault> {
        self.while_loading(|loading| loading.hook_spans.push(span))?;
        let mut hooks = self.hooks.borrow_mut();
        hooks.push(function);
        Ok(HookId(hooks.len() as u32 - 1))
    }
}

/// `require(name)`. A script can catch the error of a file that is missing or does not load.
pub(super) fn require(call: Call) -> Returned {
    let stack = call.stack;
    // The prelude may stand in between, as it does for `xpcall(require, …)`, and may have more than a mod.
    let is_asking = |chunk: &&str| *chunk != PRELUDE && stack.vm.chunks.borrow().contains_key(*chunk);
    let from = stack.chunks().find(is_asking).ok_or_else(|| Diagnostic::new("only a file can call `require`"))?;
    let (chunk, source) =
        stack.vm.files.find(from, call.text(1)?).unwrap_or_else(|fault| raise_catchable(stack, fault));
    push_module(stack, &chunk, &source, Some(&module_name(&chunk)))?;
    // A mod may use what another hands it, but not change it for everyone else.
    if from.split('/').next() != chunk.split('/').next() {
        let module = stack.top();
        stack.push_table(0, 0);
        freeze(stack, module, module + 1)?;
        stack.truncate(module);
    }
    Ok(1)
}

/// What `...` is in a module: the name by which any file of its mod can require it, as `lib.noise`.
fn module_name(chunk: &str) -> String {
    let path = chunk.split_once('/').map_or(chunk, |parts| parts.1);
    let path = path.rsplit_once('.').map_or(path, |parts| parts.0);
    let path = path.strip_suffix("/init").unwrap_or(path);
    if path.contains('.') { path.into() } else { path.replace('/', ".") }
}

/// Marks a file as running. If it fails it is forgotten, since a script may catch that and go on.
struct Running<'a> {
    vm: &'a Vm,
    chunk: &'a str,
    outer_owners: usize,
}

impl<'a> Running<'a> {
    fn start(vm: &'a Vm, chunk: &'a str, source: &Source) -> Result<Self, Fault> {
        let outer_owners = vm.while_loading(|loading| loading.owners.len())?;
        vm.while_loading(|loading| loading.owners.extend(source.owner.clone()))?;
        vm.modules.borrow_mut().insert(chunk.into(), None);
        Ok(Self { vm, chunk, outer_owners })
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        let mut modules = self.vm.modules.borrow_mut();
        if let Some(None) = modules.get(self.chunk) {
            modules.remove(self.chunk);
        }
        self.vm.loading.borrow_mut().iter_mut().for_each(|loading| loading.owners.truncate(self.outer_owners));
    }
}

/// Pushes what a file returns. It is run the first time only, with `name` as its argument.
fn push_module(stack: Stack, chunk: &str, source: &Arc<Source>, name: Option<&str>) -> Result<(), Fault> {
    let vm = stack.vm;
    let known = vm.modules.borrow().get(chunk).copied();
    if let Some(module) = known {
        let cycle = || Diagnostic::new(format!("{} is required again before it has finished loading", source.name));
        return module.map(|module| stack.push_kept(module)).ok_or_else(cycle);
    }
    // A file that failed can be required again and again, and is read each time.
    if !vm.while_loading(|loading| loading.tried.insert(chunk.into()))? {
        vm.budget.charge(STEPS_TO_READ_A_BYTE * source.text.len())?;
    }
    let _running = Running::start(vm, chunk, source)?;
    if let Some(data) = vm.files.data(source) {
        push_node(stack, &data.unwrap_or_else(|fault| raise_catchable(stack, fault)));
    } else {
        push_environment(stack);
        stack.trust_globals(-1);
        stack.push_copy(-1);
        let globals = stack.keep();
        vm.while_loading(|loading| loading.environments.push(globals))?;
        push_chunk(stack, chunk, source, vm.mode.get())?;
        name.inspect(|name| stack.push_text(name));
        stack.call(name.is_some().into(), Some(1));
    }
    stack.push_copy(-1);
    let module = stack.keep();
    vm.modules.borrow_mut().insert(chunk.into(), Some(module));
    Ok(())
}

/// Replaces the table on top of the stack with the function of a file that has it for its globals.
pub(super) fn push_chunk(stack: Stack, chunk: &str, source: &Arc<Source>, mode: Mode) -> Result<(), Fault> {
    let vm = stack.vm;
    // The time that a large file takes to compile is bounded by its size, and no script's fault.
    vm.budget.stopwatch.pause();
    let compiled = compile(source, mode).unwrap_or_else(|fault| raise_catchable(stack, fault));
    let function = stack.load(chunk, &compiled)?;
    if mode == Mode::Observed {
        super::debug::follow_lines(stack, chunk);
    }
    vm.budget.stopwatch.resume();
    let counted = (mode == Mode::Counted).then_some(function);
    vm.chunks.borrow_mut().insert(chunk.into(), Chunk { source: source.clone(), compiled, counted });
    Ok(())
}

/// Pushes a fresh table of globals.
pub(super) fn push_environment(stack: Stack) {
    push_prelude(stack, "environment");
    stack.call(0, Some(1));
}

pub(super) fn push_prelude(stack: Stack, function: &str) {
    stack.push_kept(stack.vm.prelude.get());
    stack.replace_with_field(function);
}
