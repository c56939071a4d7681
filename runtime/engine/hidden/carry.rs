//! The secrets in what one chapter hands on to the next: the hidden variables and statuses of its records.

use super::audit::Secret;
use crate::engine::{Match, rerun};
use crate::rules::{Ruleset, Scope, Value, Visibility};

/// What the match before handed on. A record does not say whose its piece was, so on a fork it keeps only the
/// variables and statuses that every seat sees.
pub fn read(game: &Match) -> Value {
    let carry = &game.setup.carry;
    if !game.rules.uses.secrets_outside_piles || *carry == Value::Nil {
        return carry.clone();
    }
    // A setup unpacks the carry again with each answer, and that must not make every answer final.
    if !rerun::is_catching_up(game) {
        game.note(Secret::Carry);
    }
    if game.mode.is_real() { carry.clone() } else { without_secrets(&game.rules, carry) }
}

/// Whether the carry could hold a hidden variable or status. Whether it does may be the secret.
pub fn may_hold_secrets(game: &Match) -> bool {
    fn holds_record(value: &Value) -> bool {
        let mut inner = value.as_list().unwrap_or_default().iter().chain(value.entries().iter().map(|entry| &entry.1));
        is_record(value) || inner.any(holds_record)
    }
    let fields = game.rules.fields.of(Scope::Piece).map(|entry| entry.1.visible);
    let mut visibilities = fields.chain(game.rules.statuses.iter().map(|entry| entry.1.visible));
    visibilities.any(|visible| visible != Visibility::All) && holds_record(&game.setup.carry)
}

fn is_record(value: &Value) -> bool {
    value.get("kind").as_text().is_some()
}

fn without_secrets(rules: &Ruleset, value: &Value) -> Value {
    let is_hidden = |part: &Value, name: &str| match part.as_text() {
        Some("set" | "bonuses") => {
            rules.fields.now_called(Scope::Piece, name).is_some_and(|id| rules.fields[id].visible != Visibility::All)
        }
        Some("statuses") => {
            let mut meant = rules.statuses.now_called(name).into_iter().chain(rules.statuses.all_called(name));
            meant.any(|id| rules.statuses[id].visible != Visibility::All)
        }
        _ => false,
    };
    let open_part = |(part, inner): &(Value, Value)| {
        let inner = without_secrets(rules, inner);
        let is_open = |entry: &&(Value, Value)| !entry.0.as_text().is_some_and(|name| is_hidden(part, name));
        match &inner {
            Value::Map(entries) if is_record(value) => {
                (part.clone(), Value::map(entries.iter().filter(is_open).cloned()))
            }
            _ => (part.clone(), inner),
        }
    };
    match value {
        Value::List(items) => items.iter().map(|item| without_secrets(rules, item)).collect(),
        Value::Map(entries) => Value::map(entries.iter().map(open_part)),
        plain => plain.clone(),
    }
}
