//! What `tw.unit`, `tw.ability` and their kin hand over: Lua tables as nodes with places.

use super::call::{Call, Returned};
use super::convert::{DEEPEST_TABLE, describe, too_deep};
use super::failure::{mod_frames, span_of};
use super::stack::{Slot, Type};
use crate::rules::{Content, Diagnostic, Fault, Node, Span};

/// One call of a `tw` function, unchecked.
#[derive(Clone, Debug)]
pub struct Declaration {
    /// The function's name.
    pub sort: String,
    /// Its arguments.
    pub arguments: Vec<Node>,
    /// The line of the call.
    pub span: Span,
}

/// `declare(sort, ...)`
pub fn declare(call: Call) -> Returned {
    let span = call_site(call)?;
    let last = (1..=call.stack.top()).rev().find(|&slot| call.stack.type_of(slot) != Type::Nil).unwrap_or(1);
    let arguments = (2..=last).map(|slot| node(call, slot, &span, 0)).collect::<Result<_, _>>()?;
    let declaration = Declaration { sort: call.text(1)?.into(), arguments, span };
    call.stack.vm.while_loading(|loading| loading.declarations.push(declaration)).map(|()| 0)
}

/// `numbers(id, table)`: has the table filled once all patches are in.
pub fn numbers(call: Call) -> Returned {
    let id = node(call, 1, &call_site(call)?, 0)?;
    call.table(2)?;
    call.stack.push_copy(2);
    let table = call.stack.keep();
    call.stack.vm.while_loading(|loading| loading.numbers.push((id, table))).map(|()| 0)
}

/// The line of the loading mod that led here, even by way of another mod's helper.
fn call_site(call: Call) -> Result<Span, Fault> {
    let owner = call.stack.vm.while_loading(|loading| loading.owners.last().cloned())?;
    mod_frames(call.stack)
        .find(|span| span.source.owner == owner)
        .ok_or_else(|| Diagnostic::new("only a mod can declare things"))
}

fn node(call: Call, slot: Slot, span: &Span, depth: usize) -> Result<Node, Fault> {
    let stack = call.stack;
    stack.vm.budget.charge(64)?;
    let content = match stack.type_of(slot) {
        Type::Bool => Content::Bool(stack.is_true(slot)),
        Type::Number => Content::Int(call.integer(slot).map_err(|fault| fault.at(span))?),
        Type::Text => {
            stack.vm.budget.charge(call.text(slot)?.len())?;
            Content::Text(call.text(slot)?.into())
        }
        Type::Function => {
            stack.push_copy(slot);
            let defined =
                stack.definition().and_then(|place| span_of(stack, &place)).filter(|span| span.source.owner.is_some());
            Content::Hook(stack.vm.add_hook(stack.keep(), defined.unwrap_or_else(|| span.clone()))?)
        }
        Type::Table if depth >= DEEPEST_TABLE => return Err(too_deep().at(span)),
        Type::Table => table(call, slot, span, depth)?,
        Type::Nil | Type::Vector | Type::Other => {
            return Err(Diagnostic::new(format!("a declaration cannot hold {}", describe(stack, slot))).at(span));
        }
    };
    Ok(Node { content, span: span.clone() })
}

/// Keys are read in sorted order, so that hooks get the same ids in every VM.
fn table(call: Call, slot: Slot, span: &Span, depth: usize) -> Result<Content, Fault> {
    let stack = call.stack;
    let (mut keys, mut count) = (Vec::new(), 0);
    stack.for_each_pair(slot, |key, _| {
        count += 1;
        keys.extend(call.text(key).ok());
        stack.vm.budget.charge(1)
    })?;
    let child = |span: &Span| {
        let child = node(call, stack.top(), span, depth + 1);
        stack.pop(1);
        child
    };
    if keys.is_empty() && count == stack.length(slot) {
        return (1..=count)
            .map(|position| stack.push_item(slot, position))
            .map(|()| child(span))
            .collect::<Result<_, _>>()
            .map(Content::List);
    }
    if keys.len() != count {
        return Err(
            Diagnostic::new("a table in a declaration must be an array with no holes, or have only text keys").at(span)
        );
    }
    keys.sort_unstable();
    let entry = |key: &str| {
        stack.push_copy(slot);
        stack.replace_with_field(key);
        Ok((key.to_owned(), child(&place_of_key(span, key))?))
    };
    let mut entries = keys.into_iter().map(entry).collect::<Result<Vec<_>, Fault>>()?;
    entries.sort_by_key(|entry| entry.1.span.bytes.start);
    Ok(Content::Table(entries))
}

/// Lua keeps no place for a table's keys, so this looks for `key =` from where the table starts to
/// the end of its statement, and settles for the table's own place.
fn place_of_key(table: &Span, key: &str) -> Span {
    const SEARCHED: usize = 4096;
    let text = &table.source.text;
    let start = table.bytes.start;
    let window = &text[start..text.floor_char_boundary(start + SEARCHED)];
    let window = window.split_once("\n})").map_or(window, |halves| halves.0);
    let stands_alone = |&(at, _): &(usize, &str)| {
        let after = window[at + key.len()..].trim_start();
        window[..at].trim_end().ends_with(['{', ',', ';']) && after.starts_with('=') && !after.starts_with("==")
    };
    let found = window.match_indices(key).filter(|_| !key.is_empty()).find(stands_alone);
    found.map_or_else(|| table.clone(), |(at, _)| table.source.span(start + at..start + at + key.len()))
}
