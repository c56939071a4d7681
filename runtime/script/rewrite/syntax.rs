//! Follows the grammar and the scopes of a script that Luau has accepted (`Parser.cpp`), and lists
//! the constructs that matter to the sandbox. It builds no tree and judges nothing: Luau has done
//! that, and has limited how deeply the script nests.

use std::ops::Range;

use super::cursor::{Cursor, Parsed};
use super::tokens::{Kind, Token};

type Bytes = Range<usize>;

pub enum Construct {
    /// A mention of a global.
    Global(Bytes),
    /// `global.name`
    Member { bytes: Bytes, is_called: bool },
    /// The name of a global that is assigned.
    AssignedGlobal(Bytes),
    /// A field that is assigned, or the table that `table.insert` or its kin is given.
    ChangedTable(Bytes),
    /// An assignment to a local of the enclosing function at `depth`, which is 0 for the file.
    AssignedUpvalue { statement: usize, name: Bytes, depth: usize },
    /// The start of the body of a function whose locals an inner function assigns.
    SharesLocals { body: usize, depth: usize },
    /// The type of a parameter, with its colon.
    ParameterType(Bytes),
    /// What follows `in` in a `for`, and whether it starts with a call of the global `ipairs`.
    Iteration { list: Bytes, is_ipairs: bool },
    /// `a ^ b`
    Power { whole: Bytes, operator: Bytes },
    /// `a ^= b`
    PowerAssignment { whole: Bytes, target: Target, operator: Bytes },
    /// `game:method(…)`, with those of its arguments that are strings.
    GameCall { method: Bytes, arguments: Vec<Option<Bytes>> },
    /// The end of a statement that is followed by one which starts with `(`.
    BeforeParenthesis(usize),
}

/// What can be assigned, by the tokens that it ends in.
pub enum Target {
    Name(Bytes),
    Field { dot: Bytes, name: Bytes },
    Index { open: Bytes, close: Bytes },
}

/// As much of an expression as its reader needs to know.
enum Shape {
    Target(Target),
    Text,
    IpairsCall,
    Other,
}

const ENDS_OF_BLOCKS: [&str; 5] = ["", "end", "else", "elseif", "until"];
const COMPOUND_ASSIGNMENTS: [&str; 8] = ["+=", "-=", "*=", "/=", "//=", "%=", "^=", "..="];
/// All but `^`, which binds most tightly. How the others group makes no difference here.
const OPERATORS: [&str; 15] = ["+", "-", "*", "/", "//", "%", "..", "==", "~=", "<", "<=", ">", ">=", "and", "or"];

/// The constructs of a script. One that encloses another comes after it.
pub fn constructs<'a>(script: &'a str, cursor: Cursor<'a>) -> Parsed<Vec<Construct>> {
    let mut walk = Walk { script, cursor, found: Vec::new(), locals: Vec::new(), functions: vec![false] };
    walk.block()?;
    walk.cursor.expect_kind(Kind::End)?;
    Ok(walk.found)
}

struct Walk<'a> {
    script: &'a str,
    cursor: Cursor<'a>,
    found: Vec<Construct>,
    /// The locals in scope, each with the depth of the function that declares it.
    locals: Vec<(&'a str, usize)>,
    /// For each open function, whether an inner one assigns any of its locals.
    functions: Vec<bool>,
}

impl<'a> Walk<'a> {
    fn declare(&mut self, names: impl IntoIterator<Item = &'a str>) {
        let depth = self.functions.len() - 1;
        self.locals.extend(names.into_iter().map(|name| (name, depth)));
    }

    fn depth_of(&self, name: &str) -> Option<usize> {
        self.locals.iter().rev().find(|local| local.0 == name).map(|local| local.1)
    }

    fn scoped(&mut self, inside: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        let outer = self.locals.len();
        inside(self).map(|()| self.locals.truncate(outer))
    }

    /// One or more of something, with commas between.
    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.cursor.take(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn block(&mut self) -> Parsed {
        while !self.cursor.is_at(&ENDS_OF_BLOCKS) {
            let start = self.cursor.peek().start;
            self.statement(start)?;
            if !self.cursor.take(";") && self.cursor.is_at(&["("]) {
                self.found.push(Construct::BeforeParenthesis(self.cursor.since(start).end));
            }
        }
        Ok(())
    }

    /// `do … end`, in which some names are locals.
    fn do_block(&mut self, names: Vec<&'a str>) -> Parsed {
        self.cursor.expect("do")?;
        self.scoped(|walk| {
            walk.declare(names);
            walk.block()
        })?;
        self.cursor.expect("end").map(drop)
    }

    fn statement(&mut self, start: usize) -> Parsed {
        self.cursor.skip_attributes()?;
        let next = self.cursor.ahead(1);
        let is_variable = next.kind == Kind::Text
            || COMPOUND_ASSIGNMENTS.contains(&next.text)
            || [".", "[", ":", "(", "{", "<", ",", "="].contains(&next.text);
        let rest = match self.cursor.peek().text {
            "do" => return self.do_block(Vec::new()),
            // These are keywords only where a variable would make no sense.
            "const" | "type" | "export" | "continue" if is_variable => return self.assignment_or_call(start),
            "function" => {
                self.cursor.advance();
                return self.function_statement(start);
            }
            "local" | "const" => Self::local,
            "if" => Self::if_statement,
            "for" => Self::for_loop,
            "while" => Self::while_loop,
            "repeat" => Self::repeat_loop,
            "return" => Self::return_statement,
            "type" => Self::type_statement,
            // `export` is followed by what reads as a statement of its own.
            "break" | "continue" | "export" => |_: &mut Self| Ok(()),
            _ => return self.assignment_or_call(start),
        };
        self.cursor.advance();
        rest(self)
    }

    fn local(&mut self) -> Parsed {
        if self.cursor.take("function") {
            let name = self.cursor.expect_kind(Kind::Word)?;
            self.declare([name.text]);
            return self.function_body(None);
        }
        let names = self.list(Self::binding)?;
        if self.cursor.take("=") {
            self.list(Self::expression)?;
        }
        self.declare(names);
        Ok(())
    }

    /// A new local's name and type.
    fn binding(&mut self) -> Parsed<&'a str> {
        let name = self.cursor.expect_kind(Kind::Word)?;
        if self.cursor.take(":") {
            self.cursor.skip_type()?;
        }
        Ok(name.text)
    }

    fn if_statement(&mut self) -> Parsed {
        loop {
            self.expression()?;
            self.cursor.expect("then")?;
            self.scoped(Self::block)?;
            if !self.cursor.take("elseif") {
                break;
            }
        }
        if self.cursor.take("else") {
            self.scoped(Self::block)?;
        }
        self.cursor.expect("end").map(drop)
    }

    fn for_loop(&mut self) -> Parsed {
        let names = self.list(Self::binding)?;
        let is_generic = self.cursor.advance().text == "in";
        let start = self.cursor.peek().start;
        let is_ipairs = matches!(self.list(Self::expression)?[0], Shape::IpairsCall);
        if is_generic {
            self.found.push(Construct::Iteration { list: self.cursor.since(start), is_ipairs });
        }
        self.do_block(names)
    }

    fn while_loop(&mut self) -> Parsed {
        self.expression()?;
        self.do_block(Vec::new())
    }

    /// The body's locals stay in scope for the condition.
    fn repeat_loop(&mut self) -> Parsed {
        self.scoped(|walk| {
            walk.block()?;
            walk.cursor.expect("until")?;
            walk.expression().map(drop)
        })
    }

    fn return_statement(&mut self) -> Parsed {
        if !self.cursor.is_at(&ENDS_OF_BLOCKS) && !self.cursor.is_at(&[";"]) {
            self.list(Self::expression)?;
        }
        Ok(())
    }

    fn type_statement(&mut self) -> Parsed {
        let is_function = self.cursor.take("function");
        self.cursor.expect_kind(Kind::Word)?;
        if is_function {
            // Only a type checker runs it.
            let before = self.found.len();
            return self.function_body(None).map(|()| self.found.truncate(before));
        }
        self.cursor.skip_generics()?;
        self.cursor.expect("=")?;
        self.cursor.skip_type()
    }

    fn function_statement(&mut self, statement: usize) -> Parsed {
        let first = self.variable()?;
        let (mut target, mut receiver) = (Target::Name(first.bytes()), None);
        while self.cursor.is_at(&[".", ":"]) {
            let dot = self.cursor.advance();
            receiver = (dot.text == ":").then_some("self");
            target = Target::Field { dot: dot.bytes(), name: self.cursor.expect_kind(Kind::Word)?.bytes() };
        }
        self.assign(statement, &target, self.cursor.since(first.start));
        self.function_body(receiver)
    }

    fn function_body(&mut self, receiver: Option<&'a str>) -> Parsed {
        self.cursor.skip_generics()?;
        self.cursor.expect("(")?;
        let parameters = if self.cursor.is_at(&[")"]) { Vec::new() } else { self.list(Self::parameter)? };
        self.cursor.expect(")")?;
        if self.cursor.take(":") {
            self.cursor.skip_type()?;
        }
        let body = self.cursor.peek().start;
        self.functions.push(false);
        self.scoped(|walk| {
            walk.declare(receiver.into_iter().chain(parameters));
            walk.block()
        })?;
        if self.functions.pop() == Some(true) {
            self.found.push(Construct::SharesLocals { body, depth: self.functions.len() });
        }
        self.cursor.expect("end").map(drop)
    }

    fn parameter(&mut self) -> Parsed<&'a str> {
        let name = self.cursor.advance();
        let colon = self.cursor.peek().start;
        if self.cursor.take(":") {
            self.cursor.skip_type()?;
            self.found.push(Construct::ParameterType(self.cursor.since(colon)));
        }
        Ok(name.text)
    }

    fn assignment_or_call(&mut self, statement: usize) -> Parsed {
        let mut start = statement;
        let target = loop {
            let Shape::Target(target) = self.primary()? else { return Ok(()) };
            self.assign(statement, &target, self.cursor.since(start));
            if !self.cursor.take(",") {
                break target;
            }
            start = self.cursor.peek().start;
        };
        let is_compound = self.cursor.is_at(&COMPOUND_ASSIGNMENTS);
        let operator = if is_compound { self.cursor.advance() } else { self.cursor.expect("=")? };
        self.list(Self::expression)?;
        if operator.text == "^=" {
            let whole = self.cursor.since(statement);
            self.found.push(Construct::PowerAssignment { whole, target, operator: operator.bytes() });
        }
        Ok(())
    }

    fn assign(&mut self, statement: usize, target: &Target, bytes: Bytes) {
        if !matches!(target, Target::Name(_)) {
            return self.found.push(Construct::ChangedTable(bytes));
        }
        match self.depth_of(&self.script[bytes.clone()]) {
            None => self.found.push(Construct::AssignedGlobal(bytes)),
            Some(depth) if depth + 1 == self.functions.len() => {}
            Some(depth) => {
                self.functions[depth] = true;
                self.found.push(Construct::AssignedUpvalue { statement, name: bytes, depth });
            }
        }
    }

    fn expression(&mut self) -> Parsed<Shape> {
        let mut shape = self.operand()?;
        while self.cursor.is_at(&OPERATORS) {
            self.cursor.advance();
            shape = self.operand().map(|_| Shape::Other)?;
        }
        Ok(shape)
    }

    /// A simple expression with its unary operators, its cast and its exponent.
    fn operand(&mut self) -> Parsed<Shape> {
        if self.cursor.is_at(&["-", "#", "not"]) {
            self.cursor.advance();
            return self.operand().map(|_| Shape::Other);
        }
        let start = self.cursor.peek().start;
        let mut shape = self.simple()?;
        if self.cursor.take("::") {
            shape = self.cursor.skip_type().map(|()| Shape::Other)?;
        }
        if self.cursor.is_at(&["^"]) {
            let operator = self.cursor.advance().bytes();
            shape = self.operand().map(|_| Shape::Other)?;
            self.found.push(Construct::Power { whole: self.cursor.since(start), operator });
        }
        Ok(shape)
    }

    fn simple(&mut self) -> Parsed<Shape> {
        self.cursor.skip_attributes()?;
        let Token { text, kind, .. } = self.cursor.peek();
        let rest = match (text, kind) {
            ("nil" | "true" | "false" | "...", _) | (_, Kind::Number | Kind::Text) => |_: &mut Self| Ok(()),
            ("function", _) => |walk: &mut Self| walk.function_body(None),
            ("if", _) => Self::if_expression,
            ("{", _) => Self::table,
            (_, Kind::TextStart) => Self::interpolation,
            _ => return self.primary(),
        };
        self.cursor.advance();
        rest(self).map(|()| if kind == Kind::Text { Shape::Text } else { Shape::Other })
    }

    fn if_expression(&mut self) -> Parsed {
        loop {
            self.expression()?;
            self.cursor.expect("then")?;
            self.expression()?;
            if !self.cursor.take("elseif") {
                self.cursor.expect("else")?;
                return self.expression().map(drop);
            }
        }
    }

    fn table(&mut self) -> Parsed {
        while !self.cursor.take("}") {
            if self.cursor.take("[") {
                self.expression()?;
                self.cursor.expect("]")?;
                self.cursor.expect("=")?;
            } else if self.cursor.peek().kind == Kind::Word && self.cursor.ahead(1).text == "=" {
                self.cursor.advance();
                self.cursor.advance();
            }
            self.expression()?;
            if self.cursor.is_at(&[",", ";"]) {
                self.cursor.advance();
            }
        }
        Ok(())
    }

    fn interpolation(&mut self) -> Parsed {
        loop {
            self.expression()?;
            if self.cursor.peek().kind != Kind::TextMiddle {
                return self.cursor.expect_kind(Kind::TextEnd).map(drop);
            }
            self.cursor.advance();
        }
    }

    fn variable(&mut self) -> Parsed<Token<'a>> {
        let name = self.cursor.expect_kind(Kind::Word)?;
        if self.depth_of(name.text).is_none() {
            self.found.push(Construct::Global(name.bytes()));
        }
        Ok(name)
    }

    /// A variable or something in parentheses, with its fields and calls.
    fn primary(&mut self) -> Parsed<Shape> {
        let first = self.cursor.peek();
        let mut shape = if self.cursor.take("(") {
            self.expression()?;
            self.cursor.expect(")").map(|_| Shape::Other)?
        } else {
            Shape::Target(Target::Name(self.variable()?.bytes()))
        };
        let is_global = first.kind == Kind::Word && self.depth_of(first.text).is_none();
        // How many fields and calls have come before this one.
        for before in 0.. {
            shape = match self.cursor.peek().text {
                "." => {
                    let (dot, name) = (self.cursor.advance().bytes(), self.cursor.expect_kind(Kind::Word)?.bytes());
                    if is_global && before == 0 {
                        let (bytes, is_called) = (first.start..name.end, self.is_at_arguments());
                        self.found.push(Construct::Member { bytes, is_called });
                    }
                    Shape::Target(Target::Field { dot, name })
                }
                "[" => {
                    let open = self.cursor.advance().bytes();
                    self.expression()?;
                    Shape::Target(Target::Index { open, close: self.cursor.expect("]")?.bytes() })
                }
                ":" => self.method_call(before == 0 && first.text == "game").map(|()| Shape::Other)?,
                "<" if self.cursor.ahead(1).text == "<" => self.cursor.skip_generics().map(|()| Shape::Other)?,
                _ if self.is_at_arguments() => {
                    let argument =
                        self.arguments()?.into_iter().next().filter(|_| (first.text, before) == ("table", 1));
                    self.found.extend(argument.map(|(bytes, _)| Construct::ChangedTable(bytes)));
                    if is_global && (first.text, before) == ("ipairs", 0) { Shape::IpairsCall } else { Shape::Other }
                }
                _ => break,
            };
        }
        Ok(shape)
    }

    fn method_call(&mut self, is_of_game: bool) -> Parsed {
        self.cursor.expect(":")?;
        let method = self.cursor.expect_kind(Kind::Word)?.bytes();
        self.cursor.skip_generics()?;
        let arguments = self.arguments()?.into_iter();
        if is_of_game {
            let arguments = arguments.map(|(bytes, shape)| matches!(shape, Shape::Text).then_some(bytes)).collect();
            self.found.push(Construct::GameCall { method, arguments });
        }
        Ok(())
    }

    fn is_at_arguments(&self) -> bool {
        self.cursor.is_at(&["(", "{"]) || self.cursor.peek().kind == Kind::Text
    }

    fn arguments(&mut self) -> Parsed<Vec<(Bytes, Shape)>> {
        if !self.cursor.take("(") {
            return Ok(vec![self.placed(Self::simple)?]);
        }
        if self.cursor.take(")") {
            return Ok(Vec::new());
        }
        let arguments = self.list(|walk| walk.placed(Self::expression))?;
        self.cursor.expect(")").map(|_| arguments)
    }

    fn placed(&mut self, read: fn(&mut Self) -> Parsed<Shape>) -> Parsed<(Bytes, Shape)> {
        let start = self.cursor.peek().start;
        read(self).map(|shape| (self.cursor.since(start), shape))
    }
}
