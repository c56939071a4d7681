//! From a Lua error to a diagnostic that names mod, file and line.

use super::stack::{Stack, Type, Whereabouts};
use super::vm::MEMORY_LIMIT;
use crate::rules::{Diagnostic, Fault, Span};

const CALLERS_SHOWN: usize = 2;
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
    let fault = match message {
        "not enough memory" => out_of_memory(),
        _ if message.contains("stack overflow") => too_deep(),
        "attempt to modify a readonly table" => frozen(stack),
        _ => Diagnostic::new(message),
    };
    hold(stack, if let Some(span) = span { fault.at(&span) } else { fault });
}

/// Keeps a fault until it has left Lua, and gives it the place of the mod code that is running.
pub fn hold(stack: Stack, mut fault: Fault) {
    if fault.related.is_empty() {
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

/// Luau's own message names nothing, so the name comes from what the line was seen to assign.
fn frozen(stack: Stack) -> Fault {
    let chunks = stack.vm.chunks.borrow();
    let target = stack.frames().find_map(|frame| chunks.get(frame.chunk)?.compiled.findings.targets.get(&frame.line));
    let target = target.map_or("this table".into(), |target| format!("`{target}`"));
    Diagnostic::new(format!("{target} cannot be changed: it is read-only")).help(
        "Change a piece with `game:set`, `game:damage` and the like, and a variable's table by setting a changed copy.\n\
         Tables and globals made while a mod loads are frozen afterwards, because undo and saves cannot see into them:\n\
         keep match state in a `tw.variable`, fill caches and set `__index` at load, and declare scratch values `local`."
            .to_owned(),
    )
}
