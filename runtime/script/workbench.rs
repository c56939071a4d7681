//! What the modder's tools need from a VM: a way for tests to call back, line counts, what a file
//! mentions, and a prompt.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use super::call::{Call, Returned};
use super::compile::{Compiled, Mode, compile};
use super::convert::push_value;
use super::loading::{push_chunk, push_environment, push_prelude};
use super::projection::{push_holder, refresh};
use super::rewrite::Findings;
use super::stack::Stack;
use super::{Vm, missing};
use crate::engine::{Holder, Match};
use crate::rules::{Diagnostic, Fault, Source, Span, Value};

/// Answers the requests of `@turnwright/test`, each a word and some values.
pub type Harness = Rc<dyn Fn(&mut Match, &str, &[Value]) -> Result<Value, Fault>>;

/// Something that a script names, and that may not exist.
#[derive(Clone, Debug)]
pub enum Reference {
    /// A global or a library function that does not exist, or a script that does not compile.
    Mistake(Fault),
    /// `game:method(…)`, with those of its arguments that are written as plain text.
    Call(Span, Vec<Option<Span>>),
}

impl Vm {
    /// Lets tests act on the match.
    pub fn set_harness(&self, harness: Harness) {
        self.harness.replace(Some(harness));
    }

    /// Counts how often each line runs, in the files that are loaded from now on.
    pub fn count_lines(&self) {
        self.mode.set(Mode::Counted);
    }

    /// For each counted file, how often each line that has code has run.
    pub fn line_counts(&self) -> Vec<(Arc<Source>, BTreeMap<usize, u64>)> {
        let chunks = self.chunks.borrow();
        chunks
            .values()
            .filter_map(|chunk| Some((chunk.source.clone(), chunk.counted.as_ref()?.line_counts())))
            .collect()
    }

    /// The globals that every script has.
    ///
    /// # Errors
    /// If Lua runs out of memory.
    pub fn global_names(&self) -> Result<Vec<String>, Fault> {
        let mut names = self.enter(|stack| Ok(missing::names_in(stack, None).unwrap_or_default()))?;
        names.sort();
        Ok(names)
    }

    /// What each script of a mod names, without running any.
    ///
    /// # Errors
    /// If Lua runs out of memory.
    pub fn mentions(&self, scripts: &[Arc<Source>]) -> Result<Vec<Vec<Reference>>, Fault> {
        let compiled: Vec<_> = scripts.iter().map(|source| compile(source, Mode::Sandboxed)).collect();
        let files: Vec<_> = compiled.iter().flatten().map(|compiled| &compiled.findings).collect();
        self.enter(|stack| {
            let references = |compiled: &Result<Arc<Compiled>, Fault>| match compiled {
                Ok(compiled) => references(stack, &compiled.findings, &files),
                Err(fault) => vec![Reference::Mistake(fault.clone())],
            };
            Ok(compiled.iter().map(references).collect())
        })
    }

    /// Runs a line of Lua as a hook of the mod `owner`, with `game` in scope and each piece under
    /// its id, and returns what it gives as text. The globals that it assigns are kept for the next.
    ///
    /// # Errors
    /// If it does not compile, or fails.
    pub fn evaluate(&self, game: &mut Match, owner: &str, line: &str) -> Result<String, Fault> {
        let source = |text| Source::new("console", Some(owner.into()), text);
        let as_expression = source(format!("return {line}"));
        let source = if compile(&as_expression, Mode::Sandboxed).is_ok() { as_expression } else { source(line.into()) };
        self.enter(|stack| {
            refresh(stack, game);
            push_prelude(stack, "show");
            self.console.get().map_or_else(|| push_environment(stack), |globals| stack.push_kept(globals));
            if self.console.get().is_none() {
                stack.push_copy(2);
                self.console.set(Some(stack.keep()));
            }
            push_holder(stack, Holder::Match);
            stack.set_field(2, "game");
            for &piece in game.pieces() {
                push_holder(stack, Holder::Piece(piece));
                stack.set_field(2, &piece.to_string());
            }
            push_chunk(stack, &format!("{owner}/console"), &source, Mode::Sandboxed)?;
            stack.lend(game, || {
                stack.call(0, None);
                stack.call(stack.top() - 1, Some(1));
            });
            Ok(String::from_utf8_lossy(stack.bytes(1).unwrap_or_default()).into_owned())
        })
    }
}

fn references(stack: Stack, file: &Findings, files: &[&Findings]) -> Vec<Reference> {
    /// Finding the help for each takes time.
    const MOST_MISTAKES: usize = 100;
    let known = missing::names_in(stack, None).unwrap_or_default();
    let is_unknown =
        |name: &&Span| !file.assigned.contains_key(name.text()) && known.iter().all(|known| known != name.text());
    let globals = file.globals.iter().filter(is_unknown);
    let globals = globals.map(|name| missing::global(stack, name.text(), &name.source, files.iter().copied()).at(name));
    // A script that also reads a name without calling it may be testing whether it exists.
    let tested: BTreeSet<_> = file.members.iter().filter(|member| !member.1).map(|member| member.0.text()).collect();
    let members = file.members.iter().filter(|member| !tested.contains(member.0.text()));
    let members = members.filter_map(|member| missing::member(stack, &member.0, file));
    let calls = file.calls.iter().map(|(method, arguments)| Reference::Call(method.clone(), arguments.clone()));
    globals.chain(members).take(MOST_MISTAKES).map(Reference::Mistake).chain(calls).collect()
}

/// `harness(request, ...)`. A test is many commands long, and each gets a budget of its own.
pub(super) fn call_harness(call: Call, game: &mut Match) -> Returned {
    let vm = call.stack.vm;
    let harness =
        vm.harness.borrow().clone().ok_or_else(|| Diagnostic::new("this works only under `turnwright test`"))?;
    let arguments = (2..=call.stack.top()).map(|slot| call.value(slot)).collect::<Result<Vec<_>, _>>()?;
    vm.budget.spend_on_request()?;
    let answer = harness(game, call.text(1)?, &arguments)?;
    push_value(call.stack, game, &answer);
    Ok(1)
}
