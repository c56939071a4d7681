//! Rewrites a script so that it cannot keep hidden state or see the order of addresses.
//!
//! No newline is added or taken away, so line numbers stay true.
//! - A function that assigns a local of an outer function first checks whether that local was made
//!   while the mod loaded. If so it would outlive the hook, and the assignment is an error.
//! - Every generic `for` goes through the prelude's ordered iteration.
//! - `^` and `^=` become calls, because the C library's `pow` differs between machines.
//! - Parameters lose their types. Luau takes a name that the file does not declare, such as `Game`,
//!   for a userdata, and leaves its native code for the interpreter when it is handed a table.

mod cursor;
mod findings;
mod syntax;
mod tokens;

use std::ops::Range;
use std::sync::Arc;

use cursor::{Cursor, Unexpected};
pub use findings::Findings;
use syntax::{Construct, Target};

use crate::rules::{Diagnostic, Fault, Source};

/// What the names that the rewrite adds start with.
pub const RESERVED: &str = "__tw_";

/// The rewritten text of a script that Luau has accepted, and what it names.
pub fn rewrite(source: &Arc<Source>) -> Result<(String, Findings), Fault> {
    let cursor = Cursor::new(&source.text);
    if let Some(name) = cursor.words().find(|word| word.text.starts_with(RESERVED)) {
        let message = format!("names that start with `{RESERVED}` are the runtime's");
        return Err(Diagnostic::new(message).at(&source.span(name.bytes())));
    }
    let constructs = syntax::constructs(&source.text, cursor).map_err(|Unexpected(bytes)| {
        Diagnostic::new("Luau accepts this, but the sandbox cannot read it")
            .at(&source.span(bytes))
            .help("this is a fault of Turnwright; please report it".to_owned())
    })?;
    let findings = Findings::of(source, &constructs);
    let mut edits = Edits { script: &source.text, edits: Vec::new() };
    for construct in constructs {
        edits.rewrite(construct, &findings);
    }
    Ok((edits.apply(), findings))
}

/// Whether a script that Luau has accepted has `tw.NAME`, or calls `NAME` of any other table.
pub fn mentions_api(script: &str, name: &str) -> bool {
    tokens::tokens(script).array_windows().any(|[table, dot, member, next]| {
        (dot.text, member.text) == (".", name) && (table.text == "tw" || ["(", "{"].contains(&next.text))
    })
}

/// Where an edit goes among those at the same byte.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// After the token that ends there. Inner constructs come first, and close first.
    Closes,
    /// Before the token that starts there, and before what was opened there earlier.
    Opens(std::cmp::Reverse<usize>),
    Replaces,
}

struct Edits<'a> {
    script: &'a str,
    edits: Vec<(Range<usize>, Rank, String)>,
}

impl Edits<'_> {
    fn rewrite(&mut self, construct: Construct, findings: &Findings) {
        match construct {
            Construct::AssignedUpvalue { statement, name, depth } => {
                let guard = format!("{RESERVED}guard(\"{}\");", &self.script[name]);
                let check = if depth == 0 { guard } else { format!("if {RESERVED}loading{depth} then {guard} end") };
                self.open(statement, &check);
            }
            Construct::SharesLocals { body, depth } => {
                self.open(body, &format!("local {RESERVED}loading{depth} = {RESERVED}loading();"));
            }
            Construct::ParameterType(bytes) => {
                let newlines = self.script[bytes.clone()].replace(|character| character != '\n', "");
                self.replace(bytes, &newlines);
            }
            // The order of the real `ipairs` is safe as it is, and Luau has a quick loop for it.
            Construct::Iteration { is_ipairs: true, .. } if !findings.assigned.contains_key("ipairs") => {}
            Construct::Iteration { list, .. } => {
                self.open(list.start, &format!("{RESERVED}each("));
                self.close(list.end, ")");
            }
            Construct::Power { whole, operator } => {
                self.open(whole.start, &format!("{RESERVED}pow("));
                self.replace(operator, ",");
                self.close(whole.end, ")");
            }
            Construct::PowerAssignment { whole, target, operator } => self.power_assignment(whole, target, operator),
            // The statement may now end in a call, which the parenthesis would continue.
            Construct::BeforeParenthesis(end) => self.close(end, ";"),
            _ => {}
        }
    }

    /// The table and the key of `t[k] ^= n` are worked out once, so they go into locals.
    fn power_assignment(&mut self, whole: Range<usize>, target: Target, operator: Range<usize>) {
        match target {
            Target::Name(name) => {
                self.replace(operator, &format!("= {RESERVED}pow({},", &self.script[name]));
                return self.close(whole.end, ")");
            }
            Target::Field { dot, name } => {
                self.replace(dot, ",");
                self.replace(name.clone(), &format!("\"{}\"", &self.script[name]));
            }
            Target::Index { open, close } => {
                self.replace(open, ",");
                self.replace(close, "");
            }
        }
        let field = format!("{RESERVED}table[{RESERVED}key]");
        self.open(whole.start, &format!("do local {RESERVED}table, {RESERVED}key ="));
        self.replace(operator, &format!("; {field} = {RESERVED}pow({field},"));
        self.close(whole.end, ") end");
    }

    fn open(&mut self, at: usize, text: &str) {
        self.edits.push((at..at, Rank::Opens(std::cmp::Reverse(self.edits.len())), text.into()));
    }

    fn close(&mut self, at: usize, text: &str) {
        self.edits.push((at..at, Rank::Closes, text.into()));
    }

    fn replace(&mut self, bytes: Range<usize>, text: &str) {
        self.edits.push((bytes, Rank::Replaces, text.into()));
    }

    fn apply(mut self) -> String {
        self.edits.sort_by(|a, b| (a.0.start, &a.1).cmp(&(b.0.start, &b.1)));
        let (mut text, mut copied) = (String::new(), 0);
        for (bytes, _, new) in &self.edits {
            // The spaces keep new tokens from running into their neighbours.
            text.extend([&self.script[copied..bytes.start], " ", new, " "]);
            copied = bytes.end;
        }
        text + &self.script[copied..]
    }
}
