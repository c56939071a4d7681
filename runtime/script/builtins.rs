//! The fields that scripts read without any mod declaring them.

use crate::engine::{Actor, Holder, Match, Place, Secret, carry, naming, readiness, setup, waiting};
use crate::rules::{Fault, FieldId, Scope, Value, builtin};

pub type Read = fn(&mut Match, Holder) -> Result<Value, Fault>;

pub struct Builtin {
    pub name: &'static str,
    pub lasts: Lasts,
    pub read: Read,
}

/// How long a value that was read stays true.
#[derive(Clone, Copy)]
pub enum Lasts {
    /// Until the whole holder is reported as changed.
    UntilReplaced,
    /// Until the piece moves, or one comes to or leaves the cell.
    UntilMoved,
    /// Until one of two fields is set.
    UntilSet(FieldId, FieldId),
    /// It never changes, but a fork may lack its hidden variables and statuses.
    UntilForked,
    /// It can change with no report.
    Never,
}

macro_rules! builtins {
    ($game:ident, $holder:pat => $($name:literal, $lasts:expr, $value:expr;)*) => {
        &[$(Builtin {
            name: $name,
            lasts: $lasts,
            #[allow(unused_variables, reason = "not every field needs the match")]
            read: |$game, holder| {
                let $holder = holder else { return Ok(Value::Nil) };
                Ok($value.into())
            },
        },)*]
    };
}

/// With `game.seats`, these are the names of [`Scope::reserved`], and those of [`Scope::yielding`] that are no variables.
pub fn of(scope: Scope) -> &'static [Builtin] {
    use Lasts::{Never, UntilForked, UntilMoved, UntilReplaced, UntilSet};
    match scope {
        Scope::Piece => builtins! { game, Holder::Piece(id) =>
            "id", UntilReplaced, id.to_string();
            "kind", UntilReplaced, game.rules().kinds.label(game.piece(id).kind).id.clone();
            "name", Never, naming::own_name(game, id).unwrap_or(&game.rules().kinds.label(game.piece(id).kind).name).clone();
            "category", UntilReplaced, game.rules().kinds[game.piece(id).kind].category.name();
            "owner", UntilReplaced, game.piece(id).owner;
            "alive", UntilReplaced, game.piece(id).alive();
            "hp", UntilSet(builtin::MAX_HP, builtin::WOUNDS), game.hp(id)?;
            "cell", UntilMoved, game.piece(id).cell();
            "pile", UntilMoved, if let Place::Pile(pile) = game.piece(id).place { Some(game.rules().piles.label(pile.pile).id.clone()) } else { None };
            "carrier", UntilMoved, if let Place::Carried(carrier) = game.piece(id).place { Some(carrier) } else { None };
            "facing", UntilMoved, game.facing(id).map(|facing| game.board().facing_name(facing));
        "points", Never, game.points(id)?;
            "spent", Never, readiness::used_up(game, id).0;
            "acted", Never, readiness::used_up(game, id).1 > 0;
            "ready", Never, game.is_ready(id)?;
        },
        Scope::Cell => builtins! { game, Holder::Cell(cell) =>
            "id", UntilReplaced, game.board().name(cell);
            "x", UntilReplaced, i64::from(game.board().position(cell).0);
            "y", UntilReplaced, i64::from(game.board().position(cell).1);
            "terrain", UntilReplaced, { game.note(Secret::Terrain(cell)); game.rules().terrains.label(game.terrain(cell)).id.clone() };
            "piece", UntilMoved, { game.note(Secret::Occupant(cell)); game.occupants(cell).next() };
            "elevation", UntilReplaced, { game.note(Secret::Terrain(cell)); i64::from(game.elevation(cell)) };
        "tags", UntilReplaced, game.tags(cell);
        },
        Scope::Seat => builtins! { game, Holder::Seat(seat) =>
            "number", UntilReplaced, seat;
            "team", UntilReplaced, game.team(Some(seat)).iter().collect::<Value>();
        },
        Scope::Match => builtins! { game, Holder::Match =>
            "round", Never, game.round();
            "phase", Never, game.phase().name();
            "seat", Never, game.active_seat();
            "piece", Never, if let Some(Actor::Piece(piece)) = game.active() { Some(piece) } else { None };
            "asked", Never, waiting::choice_data(game);
            "scenario", UntilReplaced, game.rules().scenarios.label(game.setup().scenario).id.clone();
            "options", UntilReplaced, setup::option_values(game);
            "carry", UntilForked, carry::read(game);
            "width", UntilReplaced, game.board().width();
            "height", UntilReplaced, game.board().height();
            "topology", UntilReplaced, game.board().topology().name();
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_are_the_names_that_mods_cannot_declare() {
        for (_, scope) in Scope::NAMES {
            let names = of(scope).iter().map(|builtin| builtin.name).chain((scope == Scope::Match).then_some("seats"));
            let names = names.filter(|name| !scope.yielding().contains(name));
            let reserved: std::collections::BTreeSet<_> = scope.reserved().iter().copied().collect();
            assert_eq!(names.collect::<std::collections::BTreeSet<_>>(), reserved);
        }
    }
}
