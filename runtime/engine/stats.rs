//! Reading and writing fields, and the one formula that combines modifiers.

use smallvec::SmallVec;

use super::hidden::tracking;
use super::state::{Borne, Change, add_new};
use super::{Holder, Input, Match, Relation, Secret};
use crate::rules::{Diagnostic, Fault, FieldId, Id, MAX_INTEGER, Modifier, PieceId, Role, StatusId, Value};

impl Match {
    /// The current value of a stat, property or variable.
    ///
    /// # Errors
    /// If a modifier's script fails.
    pub fn get(&mut self, holder: Holder, field: FieldId) -> Result<Value, Fault> {
        self.note(Secret::Field(holder, field));
        let value = match self.rules.fields[field].role {
            Role::Stat { .. } => return self.stat(holder, field).map(Value::Int),
            Role::Property => self.defined(holder, field),
            Role::Variable => self.variable(holder, field),
        };
        Ok(value.clone())
    }

    #[inline]
    fn variable(&self, holder: Holder, field: FieldId) -> &Value {
        self.state.variable(holder, field).unwrap_or_else(|| self.defined(holder, field))
    }

    /// `(definition + bonus + adds) * (100 + percents) / 100`, rounded down once, within its bounds.
    #[inline]
    pub(crate) fn stat(&mut self, holder: Holder, field: FieldId) -> Result<i64, Fault> {
        self.note(Secret::Field(holder, field));
        let base = self.defined(holder, field).as_int().unwrap_or(0) + self.state.bonus(holder, field);
        let definition = &self.rules.fields[field];
        let Role::Stat { min, max } = definition.role else { return Ok(0) };
        let is_plain = || !definition.volatile && matches!(holder, Holder::Piece(id) if self.state.is_plain(id));
        if !definition.modified || is_plain() {
            return Ok(base.clamp(min, max));
        }
        Ok(self.modified(holder, field, base)?.clamp(min.into(), max.into()) as i64)
    }

    fn modified(&mut self, holder: Holder, field: FieldId, base: i64) -> Result<i128, Fault> {
        let mut total = i128::from(base);
        let mut percent = 100;
        for (_, modifier) in self.modifiers(holder, field) {
            total += i128::from(modifier.add);
            percent += i128::from(modifier.percent);
            let Some(hook) = modifier.hook else { continue };
            match self.ask(hook, &[Input::Holder(holder)])? {
                Value::Nil => {}
                Value::Int(points) => total += i128::from(points),
                other => {
                    return Err(self
                        .rules
                        .blame(hook, format!("a modifier must return a whole number, not {}", other.sort())));
                }
            }
        }
        if percent != 100 {
            total = total.saturating_mul(percent.max(0)).div_euclid(100);
        }
        Ok(total)
    }

    /// The value of a variable, if it is one and holds a number.
    #[inline]
    pub(crate) fn plain_number(&self, holder: Holder, field: FieldId) -> Option<i64> {
        let value = || self.variable(holder, field).as_int();
        (self.rules.fields[field].role == Role::Variable).then(value)?
    }

    /// A stat of a piece that counts cells or actions.
    #[inline]
    pub(super) fn count(&mut self, piece: PieceId, field: FieldId) -> Result<u32, Fault> {
        Ok(self.stat(Holder::Piece(piece), field)?.clamp(0, i32::MAX.into()) as u32)
    }

    /// What modifies a stat now, each with the status that it comes from.
    pub(super) fn modifiers(&self, holder: Holder, field: FieldId) -> SmallVec<[(StatusId, Modifier); 4]> {
        let mut found = SmallVec::new();
        let mut collect = |status, modifiers: &[Modifier]| {
            found.extend(
                modifiers.iter().filter(|modifier| modifier.field == field).map(|&modifier| (status, modifier)),
            );
        };
        for status in self.applying(holder) {
            collect(status, &self.rules.statuses[status].modifiers);
        }
        if let (Holder::Piece(piece), true) = (holder, self.rules.fields[field].volatile) {
            for status in self.auras_on(piece) {
                collect(status, self.rules.statuses[status].aura.as_ref().map_or(&[], |aura| &aura.modifiers));
            }
        }
        found
    }

    /// The statuses that something bears, and those of what it is part of: a piece's cell and
    /// seat, and the match.
    #[inline]
    pub(super) fn applying(&self, holder: Holder) -> Borne {
        let mut statuses = self.state.borne(holder);
        if self.state.has_ambient_statuses() {
            for &outer in &self.around(holder)[1..] {
                add_new(&mut statuses, self.state.borne(outer));
            }
        }
        statuses
    }

    fn auras_on(&self, id: PieceId) -> Borne {
        let mut auras = Borne::new();
        let piece = self.piece(id);
        let cells = self.state.cells_of(&piece);
        // A status of a cell, a seat or the match makes a source of each piece that it applies to.
        let is_ambient = self.rules.uses.radiance && self.state.has_ambient_statuses();
        let sources = if is_ambient { self.pieces() } else { self.state.radiant() };
        for &source in sources.iter().filter(|&&source| source != id) {
            let bearer = self.piece(source);
            let Some(distance) = self.distance_between(&cells, &self.state.cells_of(&bearer)) else { continue };
            if distance > self.rules.uses.widest_aura {
                continue;
            }
            let relation = self.relation(bearer.owner, piece.owner);
            let reaches = |status: &StatusId| {
                let aura = self.rules.statuses[*status].aura.as_ref();
                aura.is_some_and(|aura| {
                    distance <= aura.range && relation == if aura.hostile { Relation::Enemy } else { Relation::Ally }
                })
            };
            add_new(&mut auras, self.applying(Holder::Piece(source)).into_iter().filter(reaches));
        }
        auras
    }

    /// A field's value before the match has touched it.
    #[inline]
    pub(super) fn defined(&self, holder: Holder, field: FieldId) -> &Value {
        match holder {
            Holder::Piece(id) => &self.rules.kinds[self.piece(id).kind].values[field.index()],
            Holder::Cell(cell) => &self.rules.terrains[self.terrain(cell)].values[field.index()],
            Holder::Seat(_) | Holder::Match => &self.rules.fields[field].default,
        }
    }

    /// Sets a variable. Nil gives it back its starting value.
    pub(crate) fn set(&mut self, holder: Holder, field: FieldId, value: Value) -> Result<(), Fault> {
        let definition = &self.rules.fields[field];
        let name = &definition.name;
        match definition.role {
            Role::Variable if value == Value::Nil => {}
            Role::Variable => definition.admit(&value)?,
            Role::Property => {
                let help = "declare it with `tw.variable` if it is to change".to_owned();
                return Err(Diagnostic::new(format!("`{name}` is a property, which never changes")).help(help));
            }
            Role::Stat { .. } => {
                let help = format!(
                    "give a status that modifies it, or a lasting bonus with `game:add(…, \"{name}\", amount)`"
                );
                return Err(
                    Diagnostic::new(format!("`{name}` is a stat, which follows from its definition")).help(help)
                );
            }
        }
        if self.takes_effects(holder) {
            tracking::before_changing(self, holder)?;
            self.state.write(Change::Variable(holder, field, value));
        }
        Ok(())
    }

    /// Adds to a variable, or gives a stat a lasting bonus.
    pub(crate) fn add(&mut self, holder: Holder, field: FieldId, amount: i64) -> Result<(), Fault> {
        let is_stat = matches!(self.rules.fields[field].role, Role::Stat { .. });
        let old = if is_stat {
            self.state.variable(holder, field).cloned().unwrap_or(Value::Int(0))
        } else {
            self.variable(holder, field).clone()
        };
        let name = &self.rules.fields[field].name;
        let old =
            old.as_int().ok_or_else(|| Diagnostic::new(format!("cannot add to `{name}`, which is {}", old.sort())))?;
        if (old + amount).abs() > MAX_INTEGER {
            return Err(Diagnostic::new(format!("`{name}` would pass {MAX_INTEGER}, the largest whole number")));
        }
        if !is_stat {
            return self.set(holder, field, Value::Int(old + amount));
        }
        if self.takes_effects(holder) {
            tracking::before_changing(self, holder)?;
            self.state.write(Change::Variable(holder, field, Some(old + amount).filter(|&bonus| bonus != 0).into()));
        }
        Ok(())
    }

    /// Effects on a piece that has died do nothing.
    #[inline]
    pub(super) fn takes_effects(&self, holder: Holder) -> bool {
        if let Holder::Piece(id) = holder { self.piece(id).alive() } else { true }
    }
}
