//! A record of the hooks of one command, made by standing between a match and its scripts.
//!
//! Luau does not say when a function is about to return. So the command runs twice: the first run
//! finds the last instruction of each hook and of what it calls, and the second reads their locals there.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use serde::Serialize;

use super::Location;
use crate::engine::{Holder, Input, Match, Reply, Scripts, Secret, following, inspect, rerun};
use crate::lab::inspect::interpose::{Interposed, Watcher};
use crate::lab::inspect::showing::{Showing, Variable, table_of};
use crate::rules::{Fault, HookId, PieceId, Seat, Span, Value};
use crate::script::{Halt, Item, Observer};

/// Enough for any command that a person would read through.
const MOST_HOOKS: usize = 1000;
const MOST_FUNCTIONS: usize = 20;
const MOST_PRINTED: usize = 100;

/// One call of a hook.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HookRun {
    /// What it is, such as `ability frost:bolt apply`.
    pub name: String,
    /// Where it is written.
    pub location: Location,
    /// How many hooks were running when it was called. The nearest one before it with one less set it off.
    pub depth: usize,
    /// Whether it only answered a question, as a modifier or an `allow` does. There may be many of these.
    pub is_question: bool,
    /// What it was given after `game`.
    pub arguments: Vec<Variable>,
    /// What it returned, if that was anything and was wanted.
    pub answer: Option<Variable>,
    /// Its locals as they stood when it returned; none if the viewer may not know them.
    pub locals: Option<Vec<Variable>>,
    /// The first twenty calls of functions that it made, directly or not, in order. A question has none, and nor has a
    /// hook whose locals the viewer may not know.
    pub functions: Vec<FunctionRun>,
    /// What it printed.
    pub printed: Vec<String>,
    /// Whether it stopped at a choice, and did not return.
    pub is_waiting: bool,
    /// The positions of the command's events that happened while it ran, in it or in the hooks that it set off.
    pub events: Range<usize>,
}

/// One call of a function within a hook, such as a damage formula.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FunctionRun {
    /// What it was called where it was defined, if anything.
    pub name: Option<String>,
    /// Where it is written.
    pub location: Location,
    /// Its locals as they stood when it returned.
    pub locals: Vec<Variable>,
}

/// Which hooks are recorded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    /// Those of a real command, without its trials.
    Real,
    /// The same for a seat from which something may be hidden. Questions are left out, since the
    /// engine also asks them about pieces that the seat does not see.
    Guarded(Seat),
    /// All, since the command is itself a trial.
    Trial,
}

/// What one run found.
#[derive(Default)]
pub(super) struct Recording {
    pub calls: Vec<Call>,
    /// How many more there were.
    pub omitted: usize,
    /// Under [`Scope::Guarded`], for each start and end of a hook: what had been read since the one before.
    pub reads: Vec<Vec<Secret>>,
}

pub(super) struct Call {
    pub run: HookRun,
    /// The positions of its start and its end in [`Recording::reads`].
    pub moments: Range<usize>,
    /// The number of the last instruction of each of its functions.
    last_instructions: BTreeMap<Function, u64>,
}

/// A function that runs within a hook.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Function {
    Hook,
    /// The one at this position of [`HookRun::functions`].
    Called(usize),
    Unrecorded,
}

/// A hook that has yet to return.
struct Running {
    /// Its position among the calls, if it is recorded.
    call: Option<usize>,
    /// Its own function once that has started, and those within it, each with its depth in Lua's stack.
    functions: Vec<(usize, Function)>,
}

pub(super) struct Recorder {
    names: Vec<String>,
    scope: Scope,
    unseen: BTreeSet<PieceId>,
    /// The instructions at which to read locals.
    last_instructions: BTreeSet<u64>,
    /// Off while the match is being made ready.
    pub is_on: Cell<bool>,
    instructions: Cell<u64>,
    running: RefCell<Vec<Running>>,
    known_reads: RefCell<BTreeSet<Secret>>,
    checked_events: Cell<usize>,
    pub recording: RefCell<Recording>,
}

impl Recorder {
    /// `first` is what an earlier run of the same command found.
    pub fn new(names: Vec<String>, scope: Scope, unseen: BTreeSet<PieceId>, first: &Recording) -> Self {
        let last_instructions = first.calls.iter().flat_map(|call| call.last_instructions.values().copied()).collect();
        let (is_on, instructions, running, known_reads, checked_events, recording) = Default::default();
        Self {
            names,
            scope,
            unseen,
            last_instructions,
            is_on,
            instructions,
            running,
            known_reads,
            checked_events,
            recording,
        }
    }

    fn showing<'a>(&'a self, game: &'a Match, halt: Option<&'a Halt>) -> Showing<'a> {
        Showing { game: Some(game), halt, unseen: &self.unseen }
    }

    fn records(&self, game: &Match) -> bool {
        self.is_on.get()
            && match self.scope {
                Scope::Real => inspect::is_real(game),
                Scope::Guarded(_) => inspect::is_real(game) && !game.is_looking(),
                Scope::Trial => true,
            }
    }

    /// Notes what may be hidden of all that has been read, has happened or is given to a hook. Returns this moment's position.
    fn note_moment(&self, game: &Match, given: &[Item]) -> usize {
        let Scope::Guarded(seat) = self.scope else { return 0 };
        let mut secrets = following::secrets_so_far(game);
        let mut events = game.events().iter().skip(self.checked_events.replace(game.events().len()));
        if events.any(|event| game.event_json(event, Some(seat)) != game.event_json(event, None)) {
            secrets.insert(following::UNSHOWN);
        }
        given.iter().for_each(|item| {
            if let Item::Data(value) = item {
                note_given(value, &mut secrets)
            }
        });
        let (known, reads) = (&mut *self.known_reads.borrow_mut(), &mut self.recording.borrow_mut().reads);
        reads.push(secrets.into_iter().filter(|&secret| known.insert(secret)).collect());
        reads.len() - 1
    }

    /// Returns the call's position, unless there are too many.
    fn open(&self, game: &Match, hook: HookId, inputs: &[Input]) -> Option<usize> {
        if self.recording.borrow().calls.len() >= MOST_HOOKS {
            // Whether there are more may rest on a secret.
            self.recording.borrow_mut().omitted += usize::from(!matches!(self.scope, Scope::Guarded(_)));
            return None;
        }
        let given: Vec<_> = inputs.iter().flat_map(|input| items_of(game, input)).collect();
        let (moment, events) = (self.note_moment(game, &given), rerun::count_news(game));
        let argument = |(position, item): (u32, _)| self.showing(game, None).variable(position.to_string(), item);
        let run = HookRun {
            name: self.names[hook.0 as usize].clone(),
            location: (&game.rules().hooks[hook.0 as usize]).into(),
            depth: self.running.borrow().iter().filter(|running| running.call.is_some()).count(),
            is_question: game.is_looking(),
            arguments: (1..).zip(&given).map(argument).collect(),
            answer: None,
            locals: Some(Vec::new()),
            functions: Vec::new(),
            printed: Vec::new(),
            is_waiting: false,
            events: events..events,
        };
        let calls = &mut self.recording.borrow_mut().calls;
        calls.push(Call { run, moments: moment..moment, last_instructions: BTreeMap::new() });
        Some(calls.len() - 1)
    }

    fn close(&self, game: &Match, position: usize, answer: Option<Item>, is_waiting: bool) {
        let (moment, calls) = (self.note_moment(game, &[]), &mut self.recording.borrow_mut().calls);
        if rerun::is_catching_up(game) && !is_waiting {
            // It was part of an earlier command, which this answer has had run again.
            return calls.truncate(position);
        }
        let call = &mut calls[position];
        call.run.answer = answer.map(|item| self.showing(game, None).variable(String::new(), &item));
        (call.run.is_waiting, call.run.events.end, call.moments.end) = (is_waiting, rerun::count_news(game), moment);
    }

    /// The call that the running code belongs to, and its function there.
    fn place_of(&self, halt: &Halt) -> Option<(usize, Function)> {
        let mut running = self.running.borrow_mut();
        let Running { call, functions } = running.last_mut()?;
        let call = (*call)?;
        if functions.is_empty() {
            // The sandbox's own functions have no lines, and one of those may come before the hook's.
            functions.push((halt.new_line.map(|_| halt.depth)?, Function::Hook));
        }
        if halt.depth < functions[0].0 {
            return None;
        }
        functions.retain(|function| function.0 <= halt.depth);
        if functions.last()?.0 < halt.depth {
            functions.push((halt.depth, self.enter(call, halt)));
        }
        Some((call, functions.last()?.1))
    }

    /// Notes a function that has just been called, unless it is the sandbox's or there are enough.
    fn enter(&self, call: usize, halt: &Halt) -> Function {
        let run = &mut self.recording.borrow_mut().calls[call].run;
        let is_wanted = !run.is_question && run.functions.len() < MOST_FUNCTIONS;
        let frame = is_wanted.then(|| halt.frames().next()).flatten().filter(|frame| frame.depth == halt.depth);
        let Some(frame) = frame else { return Function::Unrecorded };
        run.functions.push(FunctionRun { name: frame.name, location: (&frame.definition).into(), locals: Vec::new() });
        Function::Called(run.functions.len() - 1)
    }
}

impl Watcher for Recorder {
    fn call(
        &self,
        scripts: &dyn Scripts,
        game: &mut Match,
        hook: HookId,
        inputs: &[Input],
        mut reply: Reply,
    ) -> Result<(), Fault> {
        let call = self.records(game).then(|| self.open(game, hook, inputs)).flatten();
        self.running.borrow_mut().push(Running { call, functions: Vec::new() });
        let result = scripts.call(game, hook, inputs, reply.reborrow());
        self.running.borrow_mut().pop();
        if let Some(call) = call {
            self.close(game, call, answer_in(&reply).filter(|_| result.is_ok()), result.is_err());
        }
        result
    }
}

impl Observer for Interposed<Recorder> {
    fn before(&self, halt: &Halt) -> Result<(), Fault> {
        let recorder = &self.watcher;
        let place = recorder.place_of(halt).filter(|place| place.1 != Function::Unrecorded);
        let Some((call, function)) = place else { return Ok(()) };
        let instruction = recorder.instructions.replace(recorder.instructions.get() + 1);
        recorder.recording.borrow_mut().calls[call].last_instructions.insert(function, instruction);
        if recorder.last_instructions.contains(&instruction) {
            let locals = halt.locals(halt.depth)?.into_iter().filter(|local| local.1 != Item::Object(Holder::Match));
            let locals = halt.with_match(|game| {
                locals.map(|(name, item)| recorder.showing(game, Some(halt)).variable(name, &item)).collect()
            });
            let run = &mut recorder.recording.borrow_mut().calls[call].run;
            match function {
                Function::Called(index) => run.functions[index].locals = locals.unwrap_or_default(),
                _ => run.locals = locals,
            }
        }
        Ok(())
    }

    fn print(&self, _: Option<Span>, text: &str) {
        if let Some(call) = self.watcher.running.borrow().last().and_then(|hook| hook.call) {
            let printed = &mut self.watcher.recording.borrow_mut().calls[call].run.printed;
            printed.extend((printed.len() < MOST_PRINTED).then(|| text.to_owned()));
        }
    }
}

fn items_of(game: &Match, input: &Input) -> Vec<Item> {
    let values = match input {
        Input::Value(value) => vec![value.clone()],
        Input::Values(values) => values.to_vec(),
        Input::Holder(Holder::Piece(piece)) => vec![(*piece).into()],
        Input::Holder(Holder::Cell(cell)) => vec![(*cell).into()],
        Input::Holder(Holder::Seat(seat)) => vec![(*seat).into()],
        Input::Holder(Holder::Match) => return vec![Item::Object(Holder::Match)],
        Input::Record(record) => vec![table_of(*record, game.rules())],
        Input::Notes => Vec::new(),
    };
    values.into_iter().map(Item::Data).collect()
}

fn answer_in(reply: &Reply) -> Option<Item> {
    Some(Item::Data(match reply {
        Reply::Ignore | Reply::Notes | Reply::Value(Value::Nil) => return None,
        Reply::Value(value) => (*value).clone(),
        Reply::List(values) => values.iter().cloned().collect(),
        Reply::Verdict(Some(Some(reason))) => [Value::Bool(false), reason.clone().into()].into_iter().collect(),
        Reply::Verdict(objection) => Value::Bool(objection.is_none()),
        Reply::Number(number) => return Some(Item::Other { type_name: "number", text: number.to_string() }),
    }))
}

fn note_given(value: &Value, secrets: &mut BTreeSet<Secret>) {
    match value {
        Value::Piece(piece) => _ = secrets.insert(Secret::Piece(*piece)),
        Value::Cell(cell) => _ = secrets.insert(Secret::Terrain(*cell)),
        Value::List(items) => items.iter().for_each(|item| note_given(item, secrets)),
        _ => value.entries().iter().flat_map(|(key, item)| [key, item]).for_each(|part| note_given(part, secrets)),
    }
}
