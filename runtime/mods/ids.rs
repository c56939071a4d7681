//! Ids as mods write them: `mod:name`, or a bare name for one of their own.

use crate::rules::{Fault, Node, Span};

/// An id that is written at `span`, with its mod.
pub(super) fn full_id(id: &str, span: &Span) -> String {
    if id.contains(':') { id.into() } else { format!("{}:{id}", span.owner()) }
}

/// The full id that a node holds.
pub(super) fn named_id(node: &Node) -> Result<String, Fault> {
    Ok(full_id(node.text()?, &node.span))
}
