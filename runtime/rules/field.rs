//! The named data of pieces, cells, seats and the match: stats, properties and variables.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Category, Diagnostic, Fault, FieldId, Id, NearNumber, Span, Value, did_you_mean, not_a_number};

/// What a field belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Each piece. Its kind supplies the starting value.
    Piece,
    /// Each cell. Its terrain supplies the starting value.
    Cell,
    /// Each seat.
    Seat,
    /// The match.
    Match,
}

impl Scope {
    /// Each scope with the word that mods use for it.
    pub const NAMES: [(&'static str, Self); 4] =
        [("piece", Self::Piece), ("cell", Self::Cell), ("seat", Self::Seat), ("match", Self::Match)];

    /// The word that mods use for it.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// The names that scripts read on such an object without any mod declaring them.
    pub fn reserved(self) -> &'static [&'static str] {
        match self {
            Self::Piece => &[
                "id", "kind", "name", "category", "owner", "alive", "hp", "cell", "pile", "carrier", "points", "spent",
                "acted", "ready",
            ],
            Self::Cell => &["id", "x", "y", "terrain", "piece", "tags"],
            Self::Seat => &["number", "team"],
            Self::Match => &[
                "round", "phase", "seat", "piece", "seats", "scenario", "options", "carry", "asked", "width", "height",
                "topology",
            ],
        }
    }

    /// More such names, which a mod is free to declare. Scripts then read its field by that name.
    pub fn yielding(self) -> &'static [&'static str] {
        match self {
            Self::Piece => &["facing", "charge", "own_name", "portrait"],
            Self::Cell => &["elevation", "owner"],
            Self::Seat | Self::Match => &[],
        }
    }
}

/// Who may see a variable, a status or the pieces in a pile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    /// Everyone who sees what it belongs to.
    All,
    /// The owner's team.
    Team,
    /// The owner alone.
    Owner,
    /// No seat.
    None,
}

impl Visibility {
    /// Each visibility with the word that mods use for it.
    pub const NAMES: [(&'static str, Self); 4] =
        [("all", Self::All), ("team", Self::Team), ("owner", Self::Owner), ("none", Self::None)];
}

/// How a field behaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A whole number from the definition, which modifiers change within these bounds.
    Stat {
        /// The least that it can be.
        min: i64,
        /// The most that it can be.
        max: i64,
    },
    /// Constant data from the definition.
    Property,
    /// Data that scripts set during the match.
    Variable,
}

/// A stat, property or variable.
#[derive(Clone, Debug)]
pub struct Field {
    /// What scripts read it by. Field names have no mod prefix.
    pub name: Arc<str>,
    /// What it belongs to.
    pub scope: Scope,
    /// How it behaves.
    pub(crate) role: Role,
    /// Its value where the definition gives none.
    pub default: Value,
    /// The category of piece whose definitions must give it.
    pub(crate) required: Option<Category>,
    /// The values that it may take; empty for any.
    pub(crate) one_of: Vec<Value>,
    /// Who sees it.
    pub(crate) visible: Visibility,
    /// Whether players are shown it, and not only scripts and programs.
    pub(crate) shown: bool,
    /// Whether it reads true on a cell in fog, because it is declared visible to all.
    pub(crate) shows_in_fog: bool,
    /// The names that it had in earlier versions of its mod.
    pub(crate) formerly: Vec<String>,
    /// Where it was declared; nowhere for the built-in ones.
    pub(crate) span: Option<Span>,
    /// Whether any status modifies it.
    pub(crate) modified: bool,
    /// Whether its value can change with no change to what it belongs to, as under an aura.
    pub(crate) volatile: bool,
}

/// The piece fields that the engine itself reads.
pub mod builtin {
    use super::FieldId;

    /// Health when unhurt. A piece with none cannot be damaged.
    pub const MAX_HP: FieldId = FieldId(0);
    /// Movement points a round.
    pub const MOVE: FieldId = FieldId(1);
    /// Actions a round.
    pub const ACTIONS: FieldId = FieldId(2);
    /// How far it sees in fog.
    pub const SIGHT: FieldId = FieldId(3);
    /// Its rank in initiative order.
    pub const SPEED: FieldId = FieldId(4);
    /// Damage taken. State keeps this, not the health left, so that `max_hp` can change.
    pub const WOUNDS: FieldId = FieldId(5);
}

/// All the fields of a ruleset.
#[derive(Debug)]
pub struct Fields {
    fields: Vec<Field>,
    by_name: [BTreeMap<Arc<str>, FieldId>; 4],
}

impl Default for Fields {
    /// The built-in fields alone.
    fn default() -> Self {
        let mut fields = Self { fields: Vec::new(), by_name: Default::default() };
        let stat = Role::Stat { min: 0, max: super::MAX_INTEGER };
        let builtins = [
            ("max_hp", stat, 0),
            ("move", stat, 0),
            ("actions", stat, 1),
            ("sight", stat, 0),
            ("speed", stat, 0),
            ("wounds", Role::Variable, 0),
        ];
        for (name, role, default) in builtins {
            let required = (name == "max_hp").then_some(Category::Unit);
            fields.add(Field { required, ..Field::new(name, Scope::Piece, role, Value::Int(default)) });
        }
        fields
    }
}

impl Field {
    /// A field that everyone sees and nothing constrains.
    pub(crate) fn new(name: &str, scope: Scope, role: Role, default: Value) -> Self {
        Self {
            name: name.into(),
            scope,
            role,
            default,
            required: None,
            one_of: Vec::new(),
            visible: Visibility::All,
            shown: true,
            shows_in_fog: false,
            formerly: Vec::new(),
            span: None,
            modified: false,
            volatile: false,
        }
    }

    /// Whether the field is declared with no type, and so takes any value.
    pub(crate) fn takes_any(&self) -> bool {
        self.default == Value::Nil
    }

    /// Checks a value that a definition or a script gives the field.
    ///
    /// # Errors
    /// If it is not of the default's sort, or not among the allowed values.
    pub(crate) fn admit(&self, value: &Value) -> Result<(), Fault> {
        let sort = if matches!(self.role, Role::Stat { .. }) { &Value::Int(0) } else { &self.default };
        if *sort != Value::Nil && *value != Value::Nil && sort.sort() != value.sort() {
            if let (Value::Int(_), Some(text)) = (sort, value.as_text().filter(|text| NearNumber::of(text).is_some())) {
                return Err(not_a_number(&format!("`{}` must be a number", self.name), text));
            }
            let fault = Diagnostic::new(format!("`{}` must be {}, not {}", self.name, sort.sort(), value.sort()));
            let help = "a field keeps the type of its `default`; one with no default takes any".to_owned();
            return Err(if matches!(self.role, Role::Stat { .. }) { fault } else { fault.help(help) });
        }
        if !self.one_of.is_empty() && !self.one_of.contains(value) {
            let help = did_you_mean(value.as_text().unwrap_or_default(), self.one_of.iter().filter_map(Value::as_text));
            return Err(
                Diagnostic::new(format!("this is not one of the values that `{}` allows", self.name)).help(help)
            );
        }
        Ok(())
    }
}

impl Fields {
    /// Adds a field whose name is new in its scope.
    pub(crate) fn add(&mut self, field: Field) {
        self.by_name[field.scope as usize].insert(field.name.clone(), FieldId::from_index(self.fields.len()));
        self.fields.push(field);
    }

    /// Adds a variable that the runtime keeps. Where a mod has a field of that name, it goes by one that no mod can have.
    pub(crate) fn add_yielding(&mut self, name: &str, scope: Scope, default: Value, shown: bool) -> FieldId {
        let is_free = self.get(scope, name).is_none();
        let name = if is_free { name.to_owned() } else { format!("_{name}") };
        self.add(Field { shown: shown && is_free, ..Field::new(&name, scope, Role::Variable, default) });
        FieldId::from_index(self.fields.len() - 1)
    }

    /// The field with this name, if there is one.
    #[inline]
    pub fn get(&self, scope: Scope, name: &str) -> Option<FieldId> {
        self.by_name[scope as usize].get(name).copied()
    }

    /// The field with this name.
    ///
    /// # Errors
    /// If there is none, with the nearest name.
    pub fn find(&self, scope: Scope, name: &str) -> Result<FieldId, Fault> {
        self.get(scope, name).ok_or_else(|| {
            let nearest =
                did_you_mean(name, self.by_name[scope as usize].keys()).filter(|help| help.starts_with("did"));
            let declare = format!(
                "declare it with `tw.variable(\"{name}\", {{ on = \"{}\" }})`, or with `tw.stat`",
                scope.name()
            );
            Diagnostic::new(format!("a {} has no stat or variable `{name}`", scope.name()))
                .help(nearest.unwrap_or(declare))
        })
    }

    /// The field that a save has under this name, also if it has been renamed since.
    pub(crate) fn now_called(&self, scope: Scope, name: &str) -> Option<FieldId> {
        let renamed = || self.of(scope).find(|(_, field)| field.formerly.iter().any(|former| former == name));
        self.get(scope, name).or_else(|| Some(renamed()?.0))
    }

    /// Every field, the built-in ones first.
    pub fn iter(&self) -> impl Iterator<Item = (FieldId, &Field)> {
        self.fields.iter().enumerate().map(|(index, field)| (FieldId::from_index(index), field))
    }

    /// The fields of one scope.
    pub fn of(&self, scope: Scope) -> impl Iterator<Item = (FieldId, &Field)> {
        self.iter().filter(move |(_, field)| field.scope == scope)
    }
}

impl std::ops::Index<FieldId> for Fields {
    type Output = Field;

    #[inline]
    fn index(&self, id: FieldId) -> &Field {
        &self.fields[id.index()]
    }
}

impl std::ops::IndexMut<FieldId> for Fields {
    fn index_mut(&mut self, id: FieldId) -> &mut Field {
        &mut self.fields[id.index()]
    }
}
