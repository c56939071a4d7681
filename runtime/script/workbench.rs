//! What the modder's tools need from a VM: a way for tests to call back, line counts, what a file
//! mentions, and a prompt.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::Vm;
use super::call::{Call, Returned};
use super::compile::{Mode, compile};
use super::convert::push_value;
use super::loading::{push_chunk, push_prelude};
use super::projection::{push_holder, refresh};
use super::stack::Stack;
use crate::engine::{Holder, Match};
use crate::rules::{Diagnostic, Fault, Source, Span, Value};

/// Answers the requests of `@turnwright/test`, each a word and some values.
pub type Harness = Rc<dyn Fn(&mut Match, &str, &[Value]) -> Result<Value, Fault>>;

/// Something that a script names, and that may not exist.
#[derive(Clone, Debug)]
pub enum Reference {
    /// A global that neither the sandbox nor the script defines.
    UnknownGlobal(Span),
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
        let counts = |function: &mlua::Function| {
            let mut counts = BTreeMap::new();
            function.coverage(|info| {
                for (line, hits) in
                    info.hits.iter().enumerate().filter_map(|(line, &hits)| Some((line, u64::try_from(hits).ok()?)))
                {
                    *counts.entry(line).or_default() += hits;
                }
            });
            counts
        };
        chunks.values().filter_map(|chunk| Some((chunk.source.clone(), counts(chunk.counted.as_ref()?)))).collect()
    }

    /// The globals that every script has.
    ///
    /// # Errors
    /// If Lua runs out of memory.
    pub fn global_names(&self) -> Result<Vec<String>, Fault> {
        self.enter(|stack| {
            push_environment(stack);
            let mut names = Vec::new();
            stack.for_each_pair(1, |key, _| {
                names.extend(
                    stack
                        .bytes(key)
                        .filter(|name| !name.starts_with(b"__"))
                        .map(|name| String::from_utf8_lossy(name).into_owned()),
                );
                Ok::<_, Fault>(())
            })?;
            names.sort();
            Ok(names)
        })
    }

    /// What a script names, without running it.
    ///
    /// # Errors
    /// If it does not compile.
    pub fn mentions(&self, source: &Arc<Source>) -> Result<Vec<Reference>, Fault> {
        let (compiled, known) = (compile(source, Mode::Sandboxed)?, self.global_names()?);
        let findings = &compiled.findings;
        let unknown = findings
            .globals
            .iter()
            .filter(|span| !known.iter().chain(&findings.assigned).any(|name| name == span.text()));
        let calls = findings.calls.iter().map(|(method, arguments)| Reference::Call(method.clone(), arguments.clone()));
        Ok(unknown.cloned().map(Reference::UnknownGlobal).chain(calls).collect())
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
            push_chunk(stack, &format!("{owner}/console"), &source, true)?;
            stack.lend(game, || {
                stack.call(0, None);
                stack.call(stack.top() - 1, Some(1));
            });
            Ok(String::from_utf8_lossy(stack.bytes(1).unwrap_or_default()).into_owned())
        })
    }
}

fn push_environment(stack: Stack) {
    push_prelude(stack, "environment");
    stack.call(0, Some(1));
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
