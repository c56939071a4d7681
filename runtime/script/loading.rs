//! Running mods' files once to hear what they declare, then freezing all that they made.

use std::sync::Arc;

use mlua::chunk::ChunkMode;

use super::call::{Call, Returned};
use super::compile::{Compiled, Mode, compile};
use super::convert::{push_data, push_node};
use super::declare::Declaration;
use super::stack::{Kept, Slot, Stack};
use super::vm::from_mlua;
use super::{Vm, projection};
use crate::rules::{Diagnostic, Fault, HookId, Node, Ruleset, Source, Span, Value};

/// Where a table waits on its way from the raw stack to mlua.
const GLOBALS: &str = "turnwright.globals";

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
    pub counted: Option<mlua::Function>,
}

#[derive(Default)]
pub(super) struct Loading {
    pub declarations: Vec<Declaration>,
    pub hook_spans: Vec<Span>,
    /// The tables that `tw.numbers` handed out, each with the id that it was asked for.
    pub numbers: Vec<(Node, Kept)>,
    /// The mods whose files are being run, innermost last.
    pub owners: Vec<String>,
    environments: Vec<Kept>,
}

impl Vm {
    /// Runs a mod's script, and returns what it declared.
    ///
    /// # Errors
    /// If it, or a file that it requires, fails.
    pub fn run(&self, chunk: &str, source: &Arc<Source>) -> Result<Vec<Declaration>, Fault> {
        self.budget.renew();
        self.enter(|stack| push_module(stack, chunk, source))?;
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
        self.budget.allow_for_board(rules.scenarios.ids().map(|id| rules.map(id).board.slots()).max().unwrap_or(0));
        self.budget.renew();
        self.enter(|stack| {
            let loading = self.loading.take().unwrap_or_default();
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

/// `require(name)`
pub(super) fn require(call: Call) -> Returned {
    let from = call.stack.chunks().find(|chunk| call.stack.vm.chunks.borrow().contains_key(*chunk)).unwrap_or_default();
    let (chunk, source) = call.stack.vm.files.find(from, call.text(1)?)?;
    push_module(call.stack, &chunk, &source)?;
    // A mod may use what another hands it, but not change it for everyone else.
    if from.split('/').next() != chunk.split('/').next() {
        let module = call.stack.top();
        call.stack.push_table(0, 0);
        freeze(call.stack, module, module + 1)?;
        call.stack.truncate(module);
    }
    Ok(1)
}

/// Freezes all that can be reached from the value in one slot, except what the table in another has seen.
fn freeze(stack: Stack, root: Slot, seen: Slot) -> Result<(), Fault> {
    push_prelude(stack, "freeze");
    stack.push_copy(root);
    stack.push_copy(seen);
    stack.call(2, Some(1));
    let complaint = stack.bytes(-1).map(|complaint| Diagnostic::new(String::from_utf8_lossy(complaint)));
    stack.pop(1);
    complaint.map_or(Ok(()), Err)
}

/// Pushes what a file returns. It is run the first time only.
fn push_module(stack: Stack, chunk: &str, source: &Arc<Source>) -> Result<(), Fault> {
    let vm = stack.vm;
    let known = vm.modules.borrow().get(chunk).copied();
    if let Some(module) = known {
        let cycle = || Diagnostic::new(format!("{} is required again before it has finished loading", source.name));
        return module.map(|module| stack.push_kept(module)).ok_or_else(cycle);
    }
    let outer = vm.while_loading(|loading| loading.owners.len())?;
    vm.while_loading(|loading| loading.owners.extend(source.owner.clone()))?;
    vm.modules.borrow_mut().insert(chunk.into(), None);
    if let Some(data) = vm.files.data(source) {
        push_node(stack, &data?);
    } else {
        push_prelude(stack, "environment");
        stack.call(0, Some(1));
        push_chunk(stack, chunk, source, true)?;
        stack.call(0, Some(1));
    }
    stack.push_copy(-1);
    vm.modules.borrow_mut().insert(chunk.into(), Some(stack.keep()));
    vm.while_loading(|loading| loading.owners.truncate(outer))
}

/// Compiles a file and pushes it as a function. A `sandboxed` one pops its globals off the stack.
pub(super) fn push_chunk(stack: Stack, chunk: &str, source: &Arc<Source>, sandboxed: bool) -> Result<(), Fault> {
    let vm = stack.vm;
    // The time that a large file takes to compile is bounded by its size, and no script's fault.
    vm.budget.stop_clock();
    let mode = if sandboxed { vm.mode.get() } else { Mode::Trusted };
    let compiled = compile(source, mode);
    vm.budget.start_clock();
    let compiled = compiled?;
    let mut loader = vm.lua.load(&compiled.bytecode).set_name(format!("={chunk}")).set_mode(ChunkMode::Binary);
    if sandboxed {
        stack.push_copy(-1);
        let kept = stack.keep();
        stack.name_in_registry(GLOBALS);
        let globals: mlua::Table = vm.lua.named_registry_value(GLOBALS).map_err(from_mlua)?;
        // Lets Luau look library functions up once, at load, and not on every call.
        globals.set_safeenv(true);
        vm.loading.borrow_mut().iter_mut().for_each(|loading| loading.environments.push(kept));
        loader = loader.set_environment(globals);
    }
    let function = loader.into_function().map_err(from_mlua)?;
    let key = vm.lua.create_registry_value(&function).map_err(from_mlua)?;
    let counted = (mode == Mode::Counted).then_some(function);
    vm.chunks.borrow_mut().insert(chunk.into(), Chunk { source: source.clone(), compiled: compiled.clone(), counted });
    stack.push_registered(&key);
    Ok(())
}

pub(super) fn push_prelude(stack: Stack, function: &str) {
    stack.push_kept(stack.vm.prelude.get());
    stack.replace_with_field(function);
}
