//! Looking at scripts that stand still: their functions, variables and tables, and the match.

use std::convert::Infallible;

use crate::engine::{Holder, Match, inspect};
use crate::rules::{Fault, Span, Value};
use crate::script::convert::describe;
use crate::script::projection::{holder_at, refresh};
use crate::script::stack::{Slot, Stack, Type};
use crate::script::{builtins, failure};

/// The moment before an instruction. Nothing that is done with it changes the match, its dice or the budget.
pub struct Halt<'a> {
    pub(super) stack: Stack<'a>,
    /// The line that this instruction is the first of, if any.
    pub new_line: Option<usize>,
    /// How many functions are running, the runtime's own among them.
    pub depth: usize,
}

/// A running function of a mod or of the Lua library.
#[derive(Clone, Debug)]
pub struct Frame {
    /// Its place among all that are running, from 1 for the outermost.
    pub depth: usize,
    /// Its mod's id, a slash and its file's path.
    pub chunk: String,
    /// What it was called where it was defined, if anything.
    pub name: Option<String>,
    /// The line of that definition.
    pub definition: Span,
    /// The line that it has reached.
    pub place: Span,
}

/// A value of a script.
#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    /// One that a match could hold, apart from a script's own table.
    Data(Value),
    /// A seat or the match.
    Object(Holder),
    /// A table, for [`Halt::entries`] at the same halt.
    Table(usize),
    /// Anything else.
    Other {
        /// What `type` gives.
        type_name: &'static str,
        /// How it is shown.
        text: String,
    },
}

/// Names with their values.
pub type Variables = Vec<(String, Item)>;

impl<'a> Halt<'a> {
    pub(super) fn new(stack: Stack<'a>, new_line: Option<usize>) -> Self {
        Self { stack, new_line, depth: stack.depth() }
    }

    /// Whether the script runs for something that will be taken back, such as a forecast or an AI's trial.
    pub fn is_trial(&self) -> bool {
        self.stack.borrow_match(|game| !inspect::is_real(game)).unwrap_or(false)
    }

    /// The running functions, innermost first. Those of the sandbox and of Rust are left out.
    pub fn frames(&self) -> impl Iterator<Item = Frame> {
        (1..=self.depth).rev().filter_map(|depth| {
            let (running, vm) = (self.stack.activation(depth)?, self.stack.vm);
            vm.observation.lines.borrow().get(running.chunk)?;
            let source = vm.chunks.borrow().get(running.chunk)?.source.clone();
            Some(Frame {
                depth,
                chunk: running.chunk.into(),
                name: running.name.map(Into::into),
                definition: source.line(running.first_line),
                place: source.line(running.line),
            })
        })
    }

    /// The locals that are in scope in the function at a depth, in the order of their declarations.
    ///
    /// # Errors
    /// If Lua runs out of memory.
    pub fn locals(&self, depth: usize) -> Result<Variables, Fault> {
        self.enter(|stack| Ok(items(stack, push_locals(stack, depth))))
    }

    /// The locals of outer functions that it uses.
    ///
    /// # Errors
    /// If Lua runs out of memory.
    pub fn upvalues(&self, depth: usize) -> Result<Variables, Fault> {
        self.enter(|stack| Ok(items(stack, push_upvalues(stack, depth))))
    }

    /// The keys and values of an [`Item::Table`], in no useful order.
    ///
    /// # Errors
    /// If Lua runs out of memory.
    pub fn entries(&self, table: usize) -> Result<Vec<(Item, Item)>, Fault> {
        self.enter(|stack| {
            let mut entries = Vec::new();
            stack.push_kept(stack.vm.observation.shown.get());
            stack.push_item(1, table);
            let Ok(()) = stack.for_each_pair(2, |key, value| {
                entries.push((item(stack, key), item(stack, value)));
                Ok::<_, Infallible>(())
            });
            Ok(entries)
        })
    }

    /// What a script could read of a piece, a cell, a seat or the match.
    pub fn fields(&self, holder: Holder) -> Vec<(String, Result<Value, Fault>)> {
        let read = |game: &mut Match| {
            let (rules, scope) = (game.rules().clone(), holder.scope());
            let builtins = builtins::of(scope).iter().filter(|builtin| rules.fields.get(scope, builtin.name).is_none());
            let mut fields: Vec<_> = builtins.map(|each| (each.name.to_owned(), (each.read)(game, holder))).collect();
            fields.extend(rules.fields.of(scope).map(|(id, field)| (field.name.to_string(), game.get(holder, id))));
            fields
        };
        self.with_match(read).unwrap_or_default()
    }

    /// Shows `look` the match, which it must leave as it is. While mods load there is none.
    pub fn with_match<T>(&self, look: impl FnOnce(&mut Match) -> T) -> Option<T> {
        let vm = self.stack.vm;
        self.stack.borrow_match(|game| {
            let noted = vm.projection.borrow().noted.len();
            let result = vm.budget.aside(|| inspect::aside(game, look));
            vm.projection.borrow_mut().noted.truncate(noted);
            refresh(self.stack, game);
            result
        })
    }

    /// The running function's own part of the stack is left alone.
    fn enter<T>(&self, job: impl for<'b> FnOnce(Stack<'b>) -> Result<T, Fault>) -> Result<T, Fault> {
        self.stack.vm.enter(job)
    }
}

/// Pushes each local of a running function, and returns the names and slots of those that its author can use.
pub(super) fn push_locals(stack: Stack<'_>, depth: usize) -> Vec<(&str, Slot)> {
    usable((1..).map_while(|index| Some((stack.push_local(depth, index)?, stack.top()))).collect())
}

/// The same for its upvalues.
pub(super) fn push_upvalues(stack: Stack<'_>, depth: usize) -> Vec<(&str, Slot)> {
    let Some(function) = stack.push_running(depth).then(|| stack.top()) else { return Vec::new() };
    usable((1..).map_while(|index| Some((stack.push_named_upvalue(function, index)?, stack.top()))).collect())
}

/// Drops the rewrite's variables, and those that a later one of the same name hides.
fn usable(mut variables: Vec<(&str, Slot)>) -> Vec<(&str, Slot)> {
    let all = variables.clone();
    variables.retain(|&(name, slot)| {
        !name.is_empty()
            && !name.starts_with(crate::script::rewrite::RESERVED)
            && all.iter().all(|other| other.0 != name || other.1 <= slot)
    });
    variables
}

fn items(stack: Stack, variables: Vec<(&str, Slot)>) -> Variables {
    variables.into_iter().map(|(name, slot)| (name.into(), item(stack, slot))).collect()
}

/// The value in a slot, which must count from the bottom.
pub(super) fn item(stack: Stack, slot: Slot) -> Item {
    let other = |text| Item::Other { type_name: stack.type_of(slot).name(), text };
    match (stack.type_of(slot), holder_at(stack, slot)) {
        (_, Some(Holder::Piece(piece))) => Item::Data(piece.into()),
        (_, Some(Holder::Cell(cell))) => Item::Data(cell.into()),
        (_, Some(holder)) => Item::Object(holder),
        (Type::Nil, _) => Item::Data(Value::Nil),
        (Type::Bool, _) => Item::Data(Value::Bool(stack.is_true(slot))),
        (Type::Number, _) => match stack.whole_number(slot) {
            Some(number) => Item::Data(Value::Int(number)),
            None => other(describe(stack, slot)),
        },
        (Type::Text, _) => Item::Data(String::from_utf8_lossy(stack.bytes(slot).unwrap_or_default()).as_ref().into()),
        (Type::Table, _) => Item::Table(keep_table(stack, slot)),
        (Type::Function, _) => {
            stack.push_copy(slot);
            let place = stack.definition().and_then(|place| failure::span_of(stack, &place));
            stack.pop(1);
            other(place.map_or("a function".into(), |place| format!("a function ({place})")))
        }
        (Type::Vector | Type::Other, _) => other(describe(stack, slot)),
    }
}

fn keep_table(stack: Stack, slot: Slot) -> usize {
    let observation = &stack.vm.observation;
    let next = observation.positions.borrow().len() + 1;
    let position = *observation.positions.borrow_mut().entry(stack.address(slot)).or_insert(next);
    stack.push_kept(observation.shown.get());
    stack.push_copy(slot);
    stack.set_item(stack.top() - 1, position);
    stack.pop(1);
    position
}
