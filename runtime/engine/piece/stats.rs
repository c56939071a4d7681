//! Reading and writing fields, and the one formula that combines modifiers.

use smallvec::SmallVec;

use crate::engine::hidden::tracking;
use crate::engine::state::{Change, StatusSet, add_new};
use crate::engine::{Holder, Input, Match, Relation, Secret, cells, triggers};
use crate::rules::{Bound, Diagnostic, Fault, FieldId, Id, MAX_INTEGER, Modifier, PieceId, Role, StatusId, Value};

impl Match {
    /// The current value of a stat, property or variable.
    ///
    /// # Errors
    /// If a modifier's script fails.
    pub fn get(&mut self, holder: Holder, field: FieldId) -> Result<Value, Fault> {
        self.note(Secret::Field(holder, field));
        let value = match self.rules.fields[field].role {
            Role::Stat { .. } => return self.stat(holder, field).map(Value::Int),
            Role::Property => defined(self, holder, field),
            Role::Variable => variable(self, holder, field),
        };
        Ok(value.clone())
    }

    /// `(definition + bonus + adds) * (100 + percents) / 100`, rounded down once, within its bounds.
    #[inline]
    pub(crate) fn stat(&mut self, holder: Holder, field: FieldId) -> Result<i64, Fault> {
        self.note(Secret::Field(holder, field));
        let base = unmodified(self, holder, field);
        let definition = &self.rules.fields[field];
        let Role::Stat { min, max } = definition.role else { return Ok(0) };
        let is_plain = || !definition.volatile && matches!(holder, Holder::Piece(id) if self.state.is_plain(id));
        if !definition.modified || is_plain() {
            return Ok(base.clamp(min, max));
        }
        Ok(modified(self, holder, field, base)?.clamp(min.into(), max.into()) as i64)
    }

    /// A stat of a piece that counts cells or actions.
    #[inline]
    pub(in crate::engine) fn count(&mut self, piece: PieceId, field: FieldId) -> Result<u32, Fault> {
        Ok(self.stat(Holder::Piece(piece), field)?.clamp(0, i32::MAX.into()) as u32)
    }
}

/// A stat with its lasting bonus, before any status.
#[inline]
pub fn unmodified(game: &Match, holder: Holder, field: FieldId) -> i64 {
    defined(game, holder, field).as_int().unwrap_or(0) + game.state.bonus(holder, field)
}

#[inline]
fn variable(game: &Match, holder: Holder, field: FieldId) -> &Value {
    game.state.variable(holder, field).unwrap_or_else(|| defined(game, holder, field))
}

fn modified(game: &mut Match, holder: Holder, field: FieldId, base: i64) -> Result<i128, Fault> {
    let mut total = i128::from(base);
    let mut percent = 100;
    for_each_modifier(game, holder, field, |_, add, more_percent| {
        total += i128::from(add);
        percent += i128::from(more_percent);
    })?;
    if percent != 100 {
        total = total.saturating_mul(percent.max(0)).div_euclid(100);
    }
    Ok(total)
}

/// What a number, or the name of a stat, comes to for a piece.
#[inline]
pub fn bound(game: &mut Match, piece: PieceId, bound: Bound) -> Result<u32, Fault> {
    match bound {
        Bound::Fixed(number) => Ok(number),
        Bound::Stat(field) => game.count(piece, field),
    }
}

/// The value of a variable, if it is one and holds a number.
#[inline]
pub fn plain_number(game: &Match, holder: Holder, field: FieldId) -> Option<i64> {
    let value = || variable(game, holder, field).as_int();
    (game.rules.fields[field].role == Role::Variable).then(value)?
}

/// Visits each status that modifies a stat now, with the points and the percent that it adds.
#[inline]
pub fn for_each_modifier(
    game: &mut Match,
    holder: Holder,
    field: FieldId,
    mut visit: impl FnMut(StatusId, i64, i64),
) -> Result<(), Fault> {
    for (status, Modifier { add, percent, hook, .. }) in modifiers(game, holder, field) {
        let points =
            match hook.map(|hook| Ok::<_, Fault>((hook, game.ask(hook, &[Input::Holder(holder)])?))).transpose()? {
                None | Some((_, Value::Nil)) => 0,
                Some((_, Value::Int(points))) => points,
                Some((hook, other)) => {
                    return Err(game
                        .rules
                        .blame(hook, format!("a modifier must return a whole number, not {}", other.sort())));
                }
            };
        visit(status, add + points, percent);
    }
    Ok(())
}

/// What modifies a stat now, each with the status that it comes from.
pub fn modifiers(game: &Match, holder: Holder, field: FieldId) -> SmallVec<[(StatusId, Modifier); 4]> {
    let mut found = SmallVec::new();
    let mut collect = |status, modifiers: &[Modifier]| {
        found.extend(modifiers.iter().filter(|modifier| modifier.field == field).map(|&modifier| (status, modifier)));
    };
    for status in applying(game, holder) {
        collect(status, &game.rules.statuses[status].modifiers);
    }
    if let (Holder::Piece(piece), true) = (holder, game.rules.fields[field].volatile) {
        for status in auras_on(game, piece) {
            collect(status, game.rules.statuses[status].aura.as_ref().map_or(&[], |aura| &aura.modifiers));
        }
    }
    found
}

/// The statuses that something bears, and those of what it is part of: a piece's cell and
/// seat, and the match.
#[inline]
pub fn applying(game: &Match, holder: Holder) -> StatusSet {
    let mut statuses = game.state.active_statuses(holder);
    if game.state.has_ambient_statuses() {
        for &outer in &triggers::around(game, holder)[1..] {
            add_new(&mut statuses, game.state.active_statuses(outer));
        }
    }
    statuses
}

fn auras_on(game: &Match, id: PieceId) -> StatusSet {
    let mut auras = StatusSet::new();
    let piece = game.piece(id);
    let cells = game.state.cells_of(&piece);
    let widest = game.rules.uses.widest_aura;
    // A status of a cell, a seat or the match makes a source of each piece that it applies to.
    let sources = if game.state.has_ambient_auras() { game.pieces() } else { game.state.aura_sources() };
    let near = game.pieces_near(&cells, widest, sources.len());
    for &source in near.as_deref().unwrap_or(sources).iter().filter(|&&source| source != id) {
        let bearer = game.piece(source);
        let Some(distance) = game.distance_between(&cells, &game.state.cells_of(&bearer)) else { continue };
        if distance > widest {
            continue;
        }
        let relation = game.relation(bearer.owner, piece.owner);
        let reaches = |status: &StatusId| {
            let aura = game.rules.statuses[*status].aura.as_ref();
            aura.is_some_and(|aura| {
                distance <= aura.range && relation == if aura.hostile { Relation::Enemy } else { Relation::Ally }
            })
        };
        add_new(&mut auras, applying(game, Holder::Piece(source)).into_iter().filter(reaches));
    }
    auras
}

/// A field's value before the match has touched it.
#[inline]
pub fn defined(game: &Match, holder: Holder, field: FieldId) -> &Value {
    match holder {
        Holder::Piece(id) => &game.rules.kinds[game.piece(id).kind].values[field.index()],
        Holder::Cell(cell) => &game.rules.terrains[game.terrain(cell)].values[field.index()],
        Holder::Seat(_) | Holder::Match => &game.rules.fields[field].default,
    }
}

/// Sets a variable. Nil gives it back its starting value.
pub fn set(game: &mut Match, holder: Holder, field: FieldId, value: Value) -> Result<(), Fault> {
    if let (Holder::Cell(cell), true) = (holder, field == game.rules.cell_owner) {
        return cells::set_owner(game, cell, &value);
    }
    let definition = &game.rules.fields[field];
    let name = &definition.name;
    match definition.role {
        Role::Variable if value == Value::Nil => {}
        Role::Variable => definition.admit(&value)?,
        Role::Property => {
            let help = "declare it with `tw.variable` if it is to change".to_owned();
            return Err(Diagnostic::new(format!("`{name}` is a property, which never changes")).help(help));
        }
        Role::Stat { .. } => {
            let help =
                format!("give a status that modifies it, or a lasting bonus with `game:add(…, \"{name}\", amount)`");
            return Err(Diagnostic::new(format!("`{name}` is a stat, which follows from its definition")).help(help));
        }
    }
    if takes_effects(game, holder) {
        tracking::before_changing(game, holder)?;
        game.state.write(Change::Variable(holder, field, value));
    }
    Ok(())
}

/// Adds to a variable, or gives a stat a lasting bonus.
pub fn add(game: &mut Match, holder: Holder, field: FieldId, amount: i64) -> Result<(), Fault> {
    let is_stat = matches!(game.rules.fields[field].role, Role::Stat { .. });
    let old = if is_stat {
        game.state.variable(holder, field).cloned().unwrap_or(Value::Int(0))
    } else {
        variable(game, holder, field).clone()
    };
    let name = &game.rules.fields[field].name;
    let old =
        old.as_int().ok_or_else(|| Diagnostic::new(format!("cannot add to `{name}`, which is {}", old.sort())))?;
    if (old + amount).abs() > MAX_INTEGER {
        return Err(Diagnostic::new(format!("`{name}` would pass {MAX_INTEGER}, the largest whole number")));
    }
    if !is_stat {
        return set(game, holder, field, Value::Int(old + amount));
    }
    if takes_effects(game, holder) {
        tracking::before_changing(game, holder)?;
        game.state.write(Change::Variable(holder, field, Some(old + amount).filter(|&bonus| bonus != 0).into()));
    }
    Ok(())
}

/// Effects on a piece that has died do nothing.
#[inline]
pub fn takes_effects(game: &Match, holder: Holder) -> bool {
    if let Holder::Piece(id) = holder { game.piece(id).alive() } else { true }
}
