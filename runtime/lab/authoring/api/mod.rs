//! The Lua API as `scripts/turnwright.d.luau` describes it. The reference and the schemas of the
//! data files are made from that one description.

mod reference;
mod schema;

use full_moon::ast::Stmt;
use full_moon::ast::luau::{TypeField, TypeFieldKey, TypeInfo};
use full_moon::node::Node;

use crate::files::{Bundled, Tree};
use crate::rules::{Diagnostic, Fault};

pub(super) const DEFINITIONS: &str = "turnwright.d.luau";

/// The types of the Lua API, with their documentation.
pub struct Api {
    scripts: Tree,
    lines: Vec<String>,
    types: Vec<Entry>,
}

/// A type, or a key of a table's type.
#[derive(Clone)]
struct Entry {
    name: String,
    shape: TypeInfo,
    /// The line on which it starts, from 0.
    line: usize,
}

impl Api {
    /// The methods of `game` that the runtime has, which the definitions must match.
    pub fn registered_methods() -> impl Iterator<Item = &'static str> {
        crate::script::method_names()
    }

    /// Reads the bundled definitions.
    ///
    /// # Errors
    /// If they are missing or malformed, as they may be in a checkout.
    pub fn bundled() -> Result<Self, Fault> {
        let scripts = Bundled::scripts()?;
        let source =
            scripts.source(DEFINITIONS, None).ok_or_else(|| Diagnostic::new(format!("{DEFINITIONS} is missing")))??;
        let syntax = full_moon::parse(&source.text).map_err(|errors| {
            Diagnostic::new(errors[0].error_message()).at(&source.line(errors[0].range().0.line()))
        })?;
        let entry = |statement: &Stmt| {
            let Stmt::ExportedTypeDeclaration(exported) = statement else { return None };
            let declaration = exported.type_declaration();
            Some(Entry::new(declaration.type_name(), declaration.type_definition()))
        };
        let types = syntax.nodes().stmts().filter_map(entry).collect();
        Ok(Self { lines: source.text.lines().map(str::to_owned).collect(), types, scripts })
    }

    /// The keys of a table's type, with those of the types that it extends.
    pub fn keys(&self, name: &str) -> Vec<String> {
        self.shape(name).into_iter().flat_map(|shape| self.members(shape)).map(|member| member.name).collect()
    }

    /// The words that a key of a table's type can be, if it is one of a few.
    pub fn words(&self, name: &str, key: &str) -> Vec<String> {
        let members = self.shape(name).into_iter().flat_map(|shape| self.members(shape));
        members.filter(|member| member.name == key).flat_map(|member| self.literals(&member.shape)).collect()
    }

    /// The name of the type of the table that a `tw` function takes.
    pub fn keys_type(&self, function: &str) -> Option<String> {
        let member = self.members(self.shape("Turnwright")?).into_iter().find(|member| member.name == function)?;
        let TypeInfo::Callback { arguments, .. } = member.shape else { return None };
        Some(text(arguments.iter().last()?.type_info()).trim_end_matches('?').to_owned())
    }

    /// The definitions for an editor, in which a table that extends another lists the keys of both.
    /// Luau does not infer the parameters of a function in a table whose type is an intersection.
    pub fn for_editor(&self) -> String {
        let mut lines = self.lines.clone();
        for entry in &self.types {
            let TypeInfo::Intersection(parts) = &entry.shape else { continue };
            let bases = parts.types().iter().filter(|part| matches!(part, TypeInfo::Basic(_)));
            let inherited = bases.flat_map(|base| self.members(base));
            let inherited =
                inherited.map(|key| format!("\n\t--- {}\n{}", self.documentation(&key), self.lines[key.line]));
            lines[entry.line] = format!("export type {} = {{{}", entry.name, inherited.collect::<String>());
        }
        lines.join("\n") + "\n"
    }

    fn shape(&self, name: &str) -> Option<&TypeInfo> {
        self.types.iter().find(|entry| entry.name == name).map(|entry| &entry.shape)
    }

    fn members(&self, shape: &TypeInfo) -> Vec<Entry> {
        match shape {
            TypeInfo::Basic(name) => self.shape(&text(name)).map(|shape| self.members(shape)).unwrap_or_default(),
            TypeInfo::Intersection(parts) => parts.types().iter().flat_map(|part| self.members(part)).collect(),
            TypeInfo::Table { fields, .. } => fields.iter().filter_map(Entry::of_field).collect(),
            _ => Vec::new(),
        }
    }

    /// The alternatives of a type, without names, brackets and nil.
    fn alternatives<'a>(&'a self, shape: &'a TypeInfo) -> Vec<&'a TypeInfo> {
        match shape {
            TypeInfo::Basic(name) if text(name) == "nil" => Vec::new(),
            TypeInfo::Basic(name) => self.shape(&text(name)).map_or(vec![shape], |shape| self.alternatives(shape)),
            TypeInfo::Optional { base, .. } => self.alternatives(base),
            TypeInfo::Tuple { types, .. } => types.iter().flat_map(|part| self.alternatives(part)).collect(),
            TypeInfo::Union(parts) => parts.types().iter().flat_map(|part| self.alternatives(part)).collect(),
            _ => vec![shape],
        }
    }

    fn literals(&self, shape: &TypeInfo) -> Vec<String> {
        let words = self.alternatives(shape).into_iter().filter(|shape| matches!(shape, TypeInfo::String(_)));
        words.map(|word| text(word).trim_matches('"').to_owned()).collect()
    }

    /// The comment that stands right above an entry.
    fn documentation(&self, entry: &Entry) -> String {
        comment_above(&self.lines, entry.line)
    }
}

impl Entry {
    fn new(name: &full_moon::tokenizer::TokenReference, shape: &TypeInfo) -> Self {
        let line = Node::start_position(name).map_or(0, |position| position.line() - 1);
        Self { name: name.token().to_string(), shape: shape.clone(), line }
    }

    fn of_field(field: &TypeField) -> Option<Self> {
        if let TypeFieldKey::Name(name) = field.key() { Some(Self::new(name, field.value())) } else { None }
    }
}

fn comment_above(lines: &[impl AsRef<str>], line: usize) -> String {
    let above = lines[..line].iter().rev().map_while(|line| line.as_ref().trim().strip_prefix("--"));
    let mut parts: Vec<_> = above.map(|part| part.trim_start_matches('-').trim()).collect();
    parts.reverse();
    parts.join(" ")
}

fn text(syntax: &impl ToString) -> String {
    syntax.to_string().trim().to_owned()
}
