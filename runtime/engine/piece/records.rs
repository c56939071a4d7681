//! A piece as plain data, with all that it carries, so that it can go on to the next match of a campaign.

use crate::engine::state::{Applied, Change};
use crate::engine::{Destination, Holder, Match, placing, stats};
use crate::rules::{Diagnostic, Fault, PieceId, Role, Scope, Seat, Value, did_you_mean};

const KEYS: [&str; 5] = ["kind", "set", "bonuses", "statuses", "carried"];

/// A value with a record in place of each piece. None if it holds a cell, or has a piece for a key.
pub fn portable(game: &Match, value: &Value) -> Option<Value> {
    Some(match value {
        &Value::Piece(id) => record_of(game, id),
        Value::Cell(_) => return None,
        Value::List(items) => items.iter().map(|item| portable(game, item)).collect::<Option<_>>()?,
        Value::Map(entries) => {
            let entry = |(key, value): &(Value, Value)| is_plain(key).then(|| key.clone()).zip(portable(game, value));
            Value::map(entries.iter().map(entry).collect::<Option<Vec<_>>>()?)
        }
        plain => plain.clone(),
    })
}

fn is_plain(value: &Value) -> bool {
    match value {
        Value::Piece(_) | Value::Cell(_) => false,
        Value::List(items) => items.iter().all(is_plain),
        Value::Map(entries) => entries.iter().all(|(key, value)| is_plain(key) && is_plain(value)),
        _ => true,
    }
}

/// A variable that names a piece or a cell ends with the match.
fn record_of(game: &Match, id: PieceId) -> Value {
    let (rules, holder) = (&game.rules, Holder::Piece(id));
    let fields = |of_stats: bool| {
        let lasting = game.state.variables(holder).iter().filter(|entry| is_plain(&entry.1));
        let wanted = lasting.filter(|entry| matches!(rules.fields[entry.0].role, Role::Stat { .. }) == of_stats);
        Value::map(wanted.map(|(field, value)| (rules.fields[*field].name.clone().into(), value.clone())))
    };
    let status = |applied: &Applied| {
        (rules.statuses.label(applied.status).id.clone().into(), applied.turns.map_or(true.into(), Value::from))
    };
    let values = [
        rules.kinds.label(game.piece(id).kind).id.clone().into(),
        fields(false),
        fields(true),
        Value::map(game.state.statuses(holder).iter().map(status)),
        game.carried(id).iter().map(|&inner| record_of(game, inner)).collect(),
    ];
    Value::map(KEYS.map(Value::from).into_iter().zip(values))
}

/// Makes a piece from a record, whose bare names are those of the mod `author`. Returns none if there is no room.
pub fn spawn(
    game: &mut Match,
    record: &Value,
    author: &str,
    owner: Option<Seat>,
    destination: Destination,
) -> Result<Option<PieceId>, Fault> {
    let rules = game.rules.clone();
    let name = |key: &Value| key.as_text().unwrap_or_default().to_owned();
    if let Some(key) = record.entries().iter().map(|entry| name(&entry.0)).find(|key| !KEYS.contains(&&**key)) {
        return Err(Diagnostic::new(format!("the record of a piece has no key `{key}`")).help(did_you_mean(&key, KEYS)));
    }
    let kind = record.get("kind").as_text().ok_or_else(|| Diagnostic::new("the record of a piece needs its `kind`"))?;
    // The mods may have been updated since the record was made.
    let kind = rules.kinds.resolve_stored(kind, author)?;
    let field = |key: &Value| {
        rules
            .fields
            .now_called(Scope::Piece, &name(key))
            .map_or_else(|| rules.fields.find(Scope::Piece, &name(key)), Ok)
    };
    let Some(id) = placing::spawn(game, kind, owner, destination)? else { return Ok(None) };
    let holder = Holder::Piece(id);
    for (key, value) in record.get("set").entries() {
        stats::set(game, holder, field(key)?, value.clone())?;
    }
    for (key, bonus) in record.get("bonuses").entries() {
        let bonus =
            bonus.as_int().ok_or_else(|| Diagnostic::new(format!("the bonus to `{}` must be a number", name(key))))?;
        stats::add(game, holder, field(key)?, bonus)?;
    }
    let status = |(key, turns): &(Value, Value)| {
        Ok(Applied {
            status: rules.statuses.resolve_stored(&name(key), author)?,
            turns: turns.as_int().map(|turns| turns.clamp(1, i32::MAX.into()) as u32),
            fresh: false,
            by: None,
        })
    };
    let statuses = record.get("statuses").entries().iter().map(status).collect::<Result<_, Fault>>()?;
    game.state.write(Change::Statuses(holder, statuses));
    for inner in record.get("carried").as_list().unwrap_or_default() {
        spawn(game, inner, author, owner, Destination::Carrier(id))?;
    }
    Ok(Some(id))
}
