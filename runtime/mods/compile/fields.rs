//! `tw.stat`, `tw.property` and `tw.variable`, and the values that definitions give them.

use super::{Compiler, Keys};
use crate::rules::{
    Category, Content, Diagnostic, Fault, Field, MAX_INTEGER, Node, Role, Scope, Span, Value, Visibility,
};
use crate::script::{Declaration, reserved_method_names};

const MOST_FIELDS: usize = 1000;
/// Keys of a piece's or a terrain's definition, which a field would be mistaken for.
const DEFINITION_KEYS: [&str; 21] = [
    "formerly",
    "name",
    "description",
    "numbers",
    "like",
    "template",
    "glyph",
    "movement",
    "abilities",
    "traits",
    "grants",
    "footprint",
    "solid",
    "moves_after_acting",
    "back",
    "letter",
    "colour",
    "cost",
    "blocks_sight",
    "category",
    "kind",
];

impl Compiler<'_> {
    pub fn read_fields(&mut self) {
        for (declaration, _) in
            self.drafts.loose.iter().filter(|entry| ["stat", "property", "variable"].contains(&&*entry.0.sort))
        {
            let Some(field) = self.keep(self.field(declaration)) else { continue };
            match self.fields.get(field.scope, &field.name) {
                None => self.fields.add(field),
                Some(id) => {
                    if let Some(joined) =
                        self.keep(self.joined(&self.fields[id], field).map_err(|fault| fault.at(&declaration.span)))
                    {
                        self.fields[id] = joined;
                    }
                }
            }
        }
    }

    fn field(&self, call: &Declaration) -> Result<Field, Fault> {
        let empty = Node { content: Content::Table(Vec::new()), span: call.span.clone() };
        let (name, body) = match call.arguments.as_slice() {
            [name] => (name.text()?, &empty),
            [name, body] => (name.text()?, body),
            _ => return Err(Diagnostic::new(format!("`tw.{}` takes a name and a table", call.sort)).at(&call.span)),
        };
        let field = self.table(body, |keys| read_field(keys, name, call));
        self.check_name(&field).map_err(|fault| fault.at(&call.span))?;
        if field.default != Value::Nil {
            field.admit(&field.default).map_err(|fault| fault.at(&call.span))?;
        }
        Ok(field)
    }

    /// One field for two declarations of it. It allows what either does, and shows no more than either.
    fn joined(&self, first: &Field, later: Field) -> Result<Field, Fault> {
        let ([was, is], name) = ([first, &later].map(description), &later.name);
        let with_both = |message: String| {
            let fault = first
                .span
                .iter()
                .fold(Diagnostic::new(message), |fault, span| fault.related(span, "first declared here"));
            later.span.iter().fold(fault, Diagnostic::at)
        };
        let [one, other] = [first, &later].map(|field| field.span.as_ref().map_or("", Span::owner));
        if was != is {
            let help = "fields have no mod prefix, so declare both alike or give one another name".to_owned();
            return Err(with_both(format!("`{name}` is {was} in `{one}`, and {is} in `{other}`")).help(help));
        }
        let role = match (first.role, later.role) {
            (Role::Stat { min, max }, Role::Stat { min: low, max: high }) => {
                Role::Stat { min: min.min(low), max: max.max(high) }
            }
            _ => later.role,
        };
        let mut one_of =
            if first.one_of.is_empty() || later.one_of.is_empty() { Vec::new() } else { first.one_of.clone() };
        if !one_of.is_empty() {
            one_of.extend(later.one_of.iter().filter(|value| !first.one_of.contains(value)).cloned());
        }
        let visible = if first.visible as u8 > later.visible as u8 { first.visible } else { later.visible };
        // A declaration that asks every unit for a value has no default to give.
        let default = if later.required.is_some() { &first.default } else { &later.default }.clone();
        let differences = [
            (
                first.default != later.default && first.required.or(later.required).is_none(),
                "`default`: the later one counts",
            ),
            (first.role != later.role, "bounds: the wider ones count"),
            (first.visible != later.visible, "`visible`: the more secret one counts"),
        ];
        for (_, difference) in differences.into_iter().filter(|difference| difference.0) {
            self.report(
                with_both(format!("`{one}` and `{other}` share `{name}`, but differ in its {difference}"))
                    .into_warning(),
            );
        }
        let formerly = [&first.formerly[..], &later.formerly].concat();
        Ok(Field {
            role,
            one_of,
            visible,
            default,
            formerly,
            shown: first.shown && later.shown,
            required: first.required.and(later.required),
            ..first.clone()
        })
    }

    fn check_name(&self, field: &Field) -> Result<(), Fault> {
        let (name, scope) = (&*field.name, field.scope);
        if !name.starts_with(char::is_alphabetic) || !name.chars().all(|c| c.is_alphanumeric() || c == '_') {
            return Err(Diagnostic::new(format!(
                "{name:?} cannot be the name of a field; use letters, digits and `_`"
            )));
        }
        let is_key = match scope {
            Scope::Piece => DEFINITION_KEYS.contains(&name) && !["cost", "colour", "letter"].contains(&name),
            Scope::Cell => DEFINITION_KEYS.contains(&name),
            Scope::Seat => false,
            Scope::Match => reserved_method_names().any(|method| method == name),
        };
        let taken = self.fields.get(scope, name).map(|other| &self.fields[other].span);
        match taken {
            Some(Some(_)) => Ok(()),
            _ if taken.is_some() || is_key || scope.reserved().contains(&name) => Err(Diagnostic::new(format!(
                "`{name}` is built into every {}; use it as it is, or choose another name",
                scope.name()
            ))),
            _ if self.fields.iter().count() >= MOST_FIELDS => {
                Err(Diagnostic::new(format!("mods can declare at most {MOST_FIELDS} fields in all")))
            }
            _ => Ok(()),
        }
    }

    /// The starting value of each field, by id, for a kind of this category or, given none, a terrain.
    pub fn starting_values<'s>(&'s self, keys: &mut Keys<'s>, category: Option<Category>) -> Vec<Value> {
        let scope = if category.is_some() { Scope::Piece } else { Scope::Cell };
        let value = |(_, field): (_, &'s Field)| {
            let is_key = field.scope == scope && (field.shown || field.span.is_some());
            let Some(node) = is_key.then(|| keys.raw(&field.name)).flatten() else {
                if field.scope == scope
                    && field.required.is_some()
                    && (category.is_none() || field.required == category)
                {
                    let fault = keys.missing(&field.name);
                    self.report(match field.span.as_ref().filter(|span| span.owner() != keys.node().span.owner()) {
                        Some(span) => {
                            fault.related(span, "it is declared here").help("give it a `default` there".to_owned())
                        }
                        None => fault,
                    });
                }
                return field.default.clone();
            };
            let value = node.value().and_then(|value| field.admit(&value).map(|()| value));
            let in_bounds =
                |value: Value| match (field.role, &value) {
                    (Role::Stat { min, max }, Value::Int(number)) if !(min..=max).contains(number) => Err(node
                        .expected(&if *number < min { format!("at least {min}") } else { format!("at most {max}") })),
                    _ => Ok(value),
                };
            self.keep(value.and_then(in_bounds).map_err(|fault| fault.at(&node.span))).unwrap_or_default()
        };
        self.fields.iter().map(value).collect()
    }
}

/// A field's sort and type, as in "a variable that holds a number".
fn description(field: &Field) -> String {
    let holds = if field.takes_any() { "anything" } else { field.default.sort() };
    match field.role {
        Role::Stat { .. } => "a stat".into(),
        Role::Property => format!("a property that holds {holds}"),
        Role::Variable => format!("a variable that holds {holds}"),
    }
}

fn read_field(keys: &mut Keys, name: &str, call: &Declaration) -> Field {
    let scope = keys.optional("on", |node| node.word(&Scope::NAMES)).unwrap_or(Scope::Piece);
    let default = keys.raw("default").and_then(|node| node.value().ok());
    let mut field = Field {
        span: Some(call.span.clone()),
        ..Field::new(name, scope, Role::Variable, default.clone().unwrap_or_default())
    };
    let names = |node: &Node| node.items().iter().map(|name| name.text().map(str::to_owned)).collect();
    field.formerly = keys.optional("formerly", names).unwrap_or_default();
    field.shown = keys.flag("shown", true);
    if call.sort == "stat" {
        let min = keys.optional("min", Node::integer).unwrap_or(0);
        field.role =
            Role::Stat { min, max: keys.optional("max", |node| node.within(min, MAX_INTEGER)).unwrap_or(MAX_INTEGER) };
        field.default = default.clone().unwrap_or(Value::Int(0));
    } else {
        field.one_of =
            keys.optional("one_of", |node| node.items().iter().map(Node::value).collect()).unwrap_or_default();
    }
    if call.sort == "variable" {
        let visible = keys.optional("visible", |node| node.word(&Visibility::NAMES));
        (field.visible, field.shows_in_fog) = (visible.unwrap_or(Visibility::All), visible == Some(Visibility::All));
        return field;
    }
    if call.sort == "property" {
        field.role = Role::Property;
    }
    // With no default, a forgotten number must not pass for 0.
    let optional = keys.node().get("required").is_some_and(|node| matches!(node.content, Content::Bool(false)));
    let required = keys.optional("required", |node| node.word(&Category::NAMES));
    field.required = required.or((default.is_none() && !optional).then_some(Category::Unit));
    field
}
