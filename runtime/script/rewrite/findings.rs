//! What a script names, for error messages and for `check`.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::syntax::Construct;
use crate::rules::{Source, Span};

#[derive(Default)]
pub struct Findings {
    /// The table field or global that each line assigns to.
    pub targets: BTreeMap<usize, Span>,
    /// Each mention of a global.
    pub globals: Vec<Span>,
    /// Each `global.name`, and whether it is called there.
    pub members: Vec<(Span, bool)>,
    /// The globals that the script assigns, each where it does so first.
    pub assigned: BTreeMap<String, Span>,
    /// Each `game:method(…)`, with those of its arguments that are written as plain text.
    pub calls: Vec<(Span, Vec<Option<Span>>)>,
}

impl Findings {
    pub(super) fn of(source: &Arc<Source>, constructs: &[Construct]) -> Self {
        let mut findings = Self::default();
        let span = |bytes: &Range<usize>| source.span(bytes.clone());
        let plain_text = |bytes: &Range<usize>| {
            let text = &source.text[bytes.clone()];
            (text.starts_with(['"', '\'']) && !text.contains('\\')).then(|| source.span(bytes.start + 1..bytes.end - 1))
        };
        for construct in constructs {
            match construct {
                Construct::Global(bytes) => findings.globals.push(span(bytes)),
                Construct::Member { bytes, is_called } => findings.members.push((span(bytes), *is_called)),
                Construct::ChangedTable(bytes) => findings.note_target(span(bytes)),
                Construct::AssignedGlobal(bytes) => {
                    findings.assigned.entry(span(bytes).text().into()).or_insert_with(|| span(bytes));
                    findings.note_target(span(bytes));
                }
                Construct::GameCall { method, arguments } => {
                    let arguments = arguments.iter().map(|argument| plain_text(argument.as_ref()?));
                    findings.calls.push((span(method), arguments.collect()));
                }
                _ => {}
            }
        }
        findings
    }

    fn note_target(&mut self, span: Span) {
        self.targets.entry(span.line()).or_insert(span);
    }
}
