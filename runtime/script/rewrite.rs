//! Rewrites a script so that it cannot keep hidden state or see the order of addresses.
//!
//! No newline is added or taken away, so line numbers stay true.
//! - A function that assigns a local of an outer function first checks whether that local was made
//!   while the mod loaded. If so it would outlive the hook, and the assignment is an error.
//! - Every generic `for` goes through the prelude's ordered iteration.
//! - `^` becomes a call, because the C library's `pow` differs between machines.
//! - Parameters lose their types. Luau takes a name that the file does not declare, such as `Game`,
//!   for a userdata, and leaves its native code for the interpreter when it is handed a table.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use full_moon::ast::{self, BinOp, Block, Expression, Prefix, Var};
use full_moon::node::Node;
use full_moon::tokenizer::{Token, TokenReference};
use full_moon::visitors::Visitor;

use crate::rules::{Diagnostic, Fault, Source, Span};

const RESERVED: &str = "__tw_";

/// What a walk over a script sees besides, for error messages and for `check`.
#[derive(Default)]
pub struct Findings {
    /// The table field or global that each line assigns to.
    pub targets: BTreeMap<usize, String>,
    /// Each mention of a global.
    pub globals: Vec<Span>,
    /// The globals that the script assigns.
    pub assigned: Vec<String>,
    /// Each `game:method(…)`, with those of its arguments that are written as plain text.
    pub calls: Vec<(Span, Vec<Option<Span>>)>,
}

/// The rewritten text, and what was seen on the way.
pub fn rewrite(source: &Arc<Source>) -> Result<(String, Findings), Fault> {
    let ast =
        full_moon::parse_fallible(&source.text, full_moon::LuaVersion::luau()).into_result().map_err(|errors| {
            let (start, end) = errors[0].range();
            Diagnostic::new(errors[0].error_message()).at(&source.span(start.bytes()..end.bytes()))
        })?;
    let mut rewriter = Rewriter::new(source);
    rewriter.visit_ast(&ast);
    if let Some(fault) = rewriter.fault {
        return Err(fault);
    }
    rewriter.edits.sort_by_key(|edit| (edit.bytes.start, !edit.comes_first));
    let (mut text, mut copied) = (String::new(), 0);
    for edit in rewriter.edits {
        // An expression in a type that has gone.
        if edit.bytes.start < copied {
            continue;
        }
        text += &source.text[copied..edit.bytes.start];
        text += &edit.text;
        copied = edit.bytes.end;
    }
    Ok((text + &source.text[copied..], rewriter.findings))
}

struct Edit {
    bytes: Range<usize>,
    text: String,
    comes_first: bool,
}

struct Rewriter<'a> {
    source: &'a Arc<Source>,
    edits: Vec<Edit>,
    findings: Findings,
    fault: Option<Fault>,
    /// The locals in scope, each with the depth of the function that declares it.
    locals: Vec<(String, usize)>,
    /// For each open block, how many locals there were before it.
    blocks: Vec<usize>,
    /// For each open function, whether an inner one assigns any of its locals.
    functions: Vec<bool>,
    /// Parameters and loop variables, by the address of the block in which they come into scope.
    entering: BTreeMap<*const Block, Vec<String>>,
    /// The bodies of open `repeat` loops, whose locals stay in scope for the condition.
    repeats: Vec<*const Block>,
    /// The body of the method that is being entered, which has a hidden `self`.
    method: Option<*const Block>,
}

impl<'a> Rewriter<'a> {
    fn new(source: &'a Arc<Source>) -> Self {
        let (edits, findings, fault, locals, blocks, entering, repeats, method) = Default::default();
        Self { source, edits, findings, fault, locals, blocks, functions: vec![false], entering, repeats, method }
    }

    fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.edits.push(Edit { bytes: at..at, text: text.into(), comes_first: false });
    }

    fn declare(&mut self, name: String) {
        self.locals.push((name, self.functions.len() - 1));
    }

    fn close_block(&mut self) {
        self.locals.truncate(self.blocks.pop().unwrap_or(0));
    }

    fn depth_of(&self, name: &str) -> Option<usize> {
        self.locals.iter().rev().find(|local| local.0 == name).map(|local| local.1)
    }

    fn assigns(&mut self, statement: usize, variable: &Var) {
        match variable {
            Var::Name(name) => self.assigns_name(statement, name),
            other => self.note_target(bytes(other)),
        }
    }

    fn assigns_name(&mut self, statement: usize, token: &TokenReference) {
        let name = word(token);
        match self.depth_of(&name) {
            None => {
                self.findings.assigned.push(name);
                self.note_target(bytes(token));
            }
            Some(depth) if depth + 1 == self.functions.len() => {}
            Some(0) => self.insert(statement, format!("{RESERVED}guard(\"{name}\"); ")),
            Some(depth) => {
                self.functions[depth] = true;
                self.insert(statement, format!("if {RESERVED}loading{depth} then {RESERVED}guard(\"{name}\") end "));
            }
        }
    }

    fn note_target(&mut self, bytes: Range<usize>) {
        let span = self.source.span(bytes);
        self.findings.targets.entry(span.line()).or_insert_with(|| self.source.text[span.bytes.clone()].to_owned());
    }

    fn note_name(&mut self, name: &TokenReference) {
        if self.depth_of(&word(name)).is_none() {
            self.findings.globals.push(self.source.span(bytes(name)));
        }
    }

    fn note_method(&mut self, method: &ast::MethodCall) {
        let ast::FunctionArgs::Parentheses { arguments, .. } = method.args() else { return };
        let literal = |argument: &Expression| {
            let span =
                self.source.span(if let Expression::String(text) = argument { bytes(text) } else { return None });
            let is_plain = span.text().starts_with(['"', '\'']) && !span.text().contains('\\');
            is_plain.then(|| self.source.span(span.bytes.start + 1..span.bytes.end - 1))
        };
        let call = (self.source.span(bytes(method.name())), arguments.iter().map(literal).collect());
        self.findings.calls.push(call);
    }

    fn refuse(&mut self, bytes: Range<usize>, message: String) {
        self.fault.get_or_insert_with(|| Diagnostic::new(message).at(&self.source.span(bytes)));
    }

    /// Whether an expression is a call of the real `ipairs`, whose order is safe as it is.
    fn is_ipairs(&self, expression: &Expression) -> bool {
        let Expression::FunctionCall(call) = expression else { return false };
        matches!(call.prefix(), Prefix::Name(name) if word(name) == "ipairs")
            && call.suffixes().count() == 1
            && self.depth_of("ipairs").is_none()
    }
}

impl Visitor for Rewriter<'_> {
    fn visit_block(&mut self, block: &Block) {
        self.blocks.push(self.locals.len());
        for name in self.entering.remove(&std::ptr::from_ref(block)).unwrap_or_default() {
            self.declare(name);
        }
    }

    fn visit_block_end(&mut self, block: &Block) {
        if self.repeats.last() != Some(&std::ptr::from_ref(block)) {
            self.close_block();
        }
    }

    fn visit_repeat(&mut self, repeat: &ast::Repeat) {
        self.repeats.push(repeat.block());
    }

    fn visit_repeat_end(&mut self, _: &ast::Repeat) {
        self.repeats.pop();
        self.close_block();
    }

    fn visit_function_body(&mut self, body: &ast::FunctionBody) {
        let names = body
            .parameters()
            .iter()
            .filter_map(|parameter| if let ast::Parameter::Name(name) = parameter { Some(word(name)) } else { None });
        let own = (self.method.take() == Some(body.block())).then(|| "self".to_owned());
        self.entering.insert(body.block(), names.chain(own).collect());
        self.functions.push(false);
        for annotation in body.type_specifiers().flatten() {
            let bytes = bytes(annotation);
            let text = self.source.text[bytes.clone()].replace(|character| character != '\n', " ");
            self.edits.push(Edit { bytes, text, comes_first: false });
        }
    }

    fn visit_function_body_end(&mut self, body: &ast::FunctionBody) {
        if self.functions.pop() == Some(true) {
            let start = bytes(body.block()).start;
            let text = format!("local {RESERVED}loading{} = {RESERVED}loading(); ", self.functions.len());
            self.edits.push(Edit { bytes: start..start, text, comes_first: true });
        }
    }

    fn visit_local_assignment_end(&mut self, assignment: &ast::LocalAssignment) {
        assignment.names().iter().for_each(|name| self.declare(word(name)));
    }

    fn visit_local_function(&mut self, function: &ast::LocalFunction) {
        self.declare(word(function.name()));
    }

    fn visit_function_declaration(&mut self, declaration: &ast::FunctionDeclaration) {
        let name = declaration.name();
        self.method = name.method_name().map(|_| std::ptr::from_ref(declaration.body().block()));
        match name.names().iter().next().filter(|_| name.names().len() == 1 && self.method.is_none()) {
            Some(plain) => {
                let start =
                    declaration.attributes().next().map_or_else(|| bytes(declaration.function_token()), bytes).start;
                self.assigns_name(start, plain);
            }
            None => self.note_target(bytes(name)),
        }
    }

    fn visit_assignment(&mut self, assignment: &ast::Assignment) {
        let start = bytes(assignment.variables()).start;
        assignment.variables().iter().for_each(|variable| self.assigns(start, variable));
    }

    fn visit_compound_assignment(&mut self, assignment: &ast::CompoundAssignment) {
        self.assigns(bytes(assignment.lhs()).start, assignment.lhs());
        if let ast::CompoundOp::CaretEqual(token) = assignment.compound_operator() {
            self.refuse(bytes(token), "`^=` is not available; write `x = x ^ y`".into());
        }
    }

    fn visit_prefix(&mut self, prefix: &Prefix) {
        if let Prefix::Name(name) = prefix {
            self.note_name(name);
        }
    }

    fn visit_var(&mut self, variable: &Var) {
        if let Var::Name(name) = variable {
            self.note_name(name);
        }
    }

    fn visit_function_call(&mut self, call: &ast::FunctionCall) {
        if let (Prefix::Name(receiver), Some(ast::Suffix::Call(ast::Call::MethodCall(method)))) =
            (call.prefix(), call.suffixes().next())
            && word(receiver) == "game"
        {
            self.note_method(method);
        }
        // `table.insert(list, …)` and its kin change their first argument.
        if let (Prefix::Name(library), Some(ast::Suffix::Call(ast::Call::AnonymousCall(arguments)))) =
            (call.prefix(), call.suffixes().nth(1))
            && let ast::FunctionArgs::Parentheses { arguments, .. } = &**arguments
            && let Some(first) = arguments.iter().next().filter(|_| word(library) == "table")
        {
            self.note_target(bytes(first));
        }
    }

    fn visit_numeric_for(&mut self, numeric: &ast::NumericFor) {
        self.entering.insert(numeric.block(), vec![word(numeric.index_variable())]);
    }

    fn visit_generic_for(&mut self, generic: &ast::GenericFor) {
        self.entering.insert(generic.block(), generic.names().iter().map(word).collect());
        if !generic.expressions().iter().next().is_some_and(|first| self.is_ipairs(first)) {
            self.insert(bytes(generic.in_token()).end, format!(" {RESERVED}each("));
            self.insert(bytes(generic.do_token()).start, ") ");
        }
    }

    fn visit_expression(&mut self, expression: &Expression) {
        if let Expression::BinaryOperator { lhs, binop: BinOp::Caret(caret), rhs } = expression {
            self.insert(bytes(&**lhs).start, format!(" {RESERVED}pow("));
            self.edits.push(Edit { bytes: bytes(caret), text: ",".into(), comes_first: false });
            let end = bytes(&**rhs).end;
            self.edits.push(Edit { bytes: end..end, text: ")".into(), comes_first: true });
        }
    }

    fn visit_identifier(&mut self, token: &Token) {
        if token.to_string().starts_with(RESERVED) {
            let bytes = token.start_position().bytes()..token.end_position().bytes();
            self.refuse(bytes, format!("names that start with `{RESERVED}` are the runtime's"));
        }
    }
}

fn word(token: &TokenReference) -> String {
    token.token().to_string()
}

/// The bytes of a node without the spaces and comments around it. A node's own range can stop
/// short of its closing bracket, so this looks at every token.
fn bytes(node: &impl Node) -> Range<usize> {
    let ranges =
        node.tokens().map(|token| token.token().start_position().bytes()..token.token().end_position().bytes());
    ranges.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default()
}
