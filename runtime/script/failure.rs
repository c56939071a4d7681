//! From a Lua error to a diagnostic that names mod, file and line.

use super::missing;
use super::stack::{MEMORY_LIMIT, Stack, Type, Whereabouts};
use crate::rules::{Diagnostic, Fault, Span};

const CALLERS_SHOWN: usize = 12;
const FRAMES_SEARCHED: usize = 64;

/// Notes the error in slot 1, while the functions that raised it are still on the stack.
pub fn record(stack: Stack) {
    if stack.vm.fault.borrow().is_some() {
        return;
    }
    let text = match stack.type_of(1) {
        Type::Text => String::from_utf8_lossy(stack.bytes(1).unwrap_or_default()).chars().take(1000).collect(),
        _ => format!("`error` was called with {}", super::convert::describe(stack, 1)),
    };
    let (span, message) = split_place(stack, &text);
    let uncaught = stack.vm.catchable.take().filter(|fault| fault.message == message);
    let fault = uncaught.unwrap_or_else(|| match message {
        "not enough memory" => out_of_memory(),
        _ if message.contains("stack overflow") => too_deep(),
        "attempt to modify a readonly table" => frozen(stack),
        _ => missing_member(stack, message).unwrap_or_else(|| Diagnostic::new(message)),
    });
    hold(stack, if let Some(span) = span { fault.at(&span) } else { fault });
}

/// Raises an error that `pcall` can catch. If nothing does, it is reported with its place and help.
pub fn raise_catchable(stack: Stack, fault: Fault) -> ! {
    let message = fault.message.clone();
    stack.vm.catchable.replace(Some(fault));
    stack.throw(&message)
}

/// Keeps a fault until it has left Lua, and gives it the place of the mod code that is running.
pub fn hold(stack: Stack, mut fault: Fault) {
    if crate::engine::asking::is_waiting(&fault) {
        // It is seldom shown, so its callers are not worth looking up.
        fault.span = fault.span.take().or_else(|| mod_frames(stack).next());
    } else if fault.related.is_empty() {
        for span in mod_frames(stack) {
            let same = |known: &Span| known.source == span.source && known.line() == span.line();
            if fault.span.is_none() {
                fault.span = Some(span);
            } else if fault.related.len() < CALLERS_SHOWN
                && !fault.span.iter().chain(fault.related.iter().map(|entry| &entry.0)).any(same)
            {
                fault = fault.related(&span, "called from here");
            }
        }
    }
    stack.vm.fault.borrow_mut().get_or_insert(fault);
}

/// The lines of mod code that are running, innermost first. The runtime's own Lua is left out: an
/// error there is the fault of its caller.
pub fn mod_frames(stack: Stack<'_>) -> impl Iterator<Item = Span> {
    stack
        .frames()
        .take(FRAMES_SEARCHED)
        .filter_map(move |frame| span_of(stack, &frame))
        .filter(|span| span.source.owner.is_some())
}

pub fn span_of(stack: Stack, place: &Whereabouts) -> Option<Span> {
    Some(stack.vm.chunks.borrow().get(place.chunk)?.source.line(place.line))
}

/// Luau writes `chunk:line: ` before a message.
fn split_place<'t>(stack: Stack, text: &'t str) -> (Option<Span>, &'t str) {
    let split = text.split_once(": ").and_then(|(place, message)| {
        let (chunk, line) = place.rsplit_once(':')?;
        Some((span_of(stack, &Whereabouts { chunk, line: line.parse().ok()? })?, message))
    });
    split.map_or((None, text), |(span, message)| (Some(span).filter(|span| span.source.owner.is_some()), message))
}

pub fn out_of_memory() -> Fault {
    Diagnostic::new(format!("the script used more than {} MB of memory", MEMORY_LIMIT >> 20))
}

pub fn too_deep() -> Fault {
    Diagnostic::new("functions call each other too deeply").help("look for a recursion that never ends".to_owned())
}

/// What a library lacks reads as nil, so that a script can test for it. Using it is what fails.
fn missing_member(stack: Stack, message: &str) -> Option<Fault> {
    let is_call = message == "attempt to call a nil value";
    if !message.contains("nil") || !["attempt to", "invalid"].iter().any(|start| message.starts_with(start)) {
        return None;
    }
    let chunks = stack.vm.chunks.borrow();
    let is_a_mods = |chunk: &&super::loading::Chunk| chunk.source.owner.is_some();
    let (chunk, line) =
        stack.frames().find_map(|frame| Some((chunks.get(frame.chunk).filter(is_a_mods)?, frame.line)))?;
    let file = &chunk.compiled.findings;
    let mut suspects = file.members.iter().filter(|(span, is_called)| span.line() == line && *is_called == is_call);
    suspects.find_map(|(span, _)| missing::member(stack, span, file))
}

/// Luau's own message names nothing, so the name comes from what the line was seen to assign.
fn frozen(stack: Stack) -> Fault {
    let chunks = stack.vm.chunks.borrow();
    let target = stack.frames().find_map(|frame| chunks.get(frame.chunk)?.compiled.findings.targets.get(&frame.line));
    let path = target.and_then(|target| target.text().split_once(['.', ':']));
    let help = match path.filter(|(library, _)| missing::names_in(stack, Some(library)).is_some()) {
        Some((_, name)) => format!("all mods share the libraries; write `local function {name}(…)`, and call that"),
        None if stack.vm.loading.borrow().is_some() => {
            "what the runtime or another mod hands over is frozen; change a copy that `table.clone` makes".to_owned()
        }
        None => "Change a piece with `game:set`, `game:damage` and the like, and a variable's table by setting a changed copy.\n\
                 Tables and globals made while a mod loads are frozen afterwards, because undo and saves cannot see into them:\n\
                 keep match state in a `tw.variable`, fill caches and set `__index` at load, and declare scratch values `local`."
            .to_owned(),
    };
    let target = target.map_or("this table".into(), |target| format!("`{}`", target.text()));
    Diagnostic::new(format!("{target} cannot be changed: it is read-only")).help(help)
}
