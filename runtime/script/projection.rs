//! How scripts see pieces, cells, seats and the match: as frozen plain tables.
//!
//! A table starts empty. The first read of a field falls through to Rust, which stores the answer
//! in the table, so later reads cost what any table read does. When the journal reports a change,
//! the fields that depend on it are taken out again. Nothing can tell a stored field from a
//! missing one, because the sandbox refuses to iterate over these tables or read them raw.

use super::call::{Call, Native, Returned, push_natives};
use super::convert::{push_array, push_value};
use super::stack::{Kept, Slot, Stack};
use crate::engine::{Actor, Aspect, Holder, Match, Place};
use crate::rules::{Diagnostic, Fault, FieldId, Id, PieceId, Ruleset, Scope, Value, builtin, did_you_mean};

#[expect(clippy::disallowed_types, reason = "keyed by address, and only ever looked up")]
type ByAddress<T> = rustc_hash::FxHashMap<usize, T>;

/// A bit for each key of a scope. Keys past the last bit are never stored.
type Mask = u128;

#[derive(Default)]
pub struct Projection {
    objects: Vec<Object>,
    /// Positions in `objects`, plus one, so that 0 means none yet.
    pieces: [Vec<u32>; PieceId::SERIES],
    cells: Vec<u32>,
    seats: Vec<u32>,
    by_address: ByAddress<(Holder, u32)>,
    /// The objects that may have stored fields.
    filled: Vec<u32>,
    scopes: [Keys; 4],
    /// For each field, the keys that depend on it.
    dependents: Vec<Mask>,
    metatable: Kept,
    pub map_metatable: Kept,
}

struct Object {
    table: Kept,
    scope: Scope,
    stored: Mask,
    listed: bool,
}

#[derive(Default)]
struct Keys {
    keys: Vec<Key>,
    by_address: ByAddress<usize>,
    /// The keys that change when a piece moves.
    by_place: Mask,
}

#[derive(Clone, Copy)]
struct Key {
    name: Kept,
    meaning: Meaning,
    /// 0 if it is not to be stored.
    bit: Mask,
}

#[derive(Clone, Copy)]
enum Meaning {
    Field(FieldId),
    Builtin(&'static str),
}

/// Built-in keys that change with what the journal does not report by holder.
const NEVER_STORED: [&str; 9] = ["points", "spent", "acted", "ready", "round", "phase", "seat", "asked", "tags"];

const METAMETHODS: &[Native] = &[
    Native::reading("__index", index),
    Native::reading("__tostring", to_string),
    Native::plain("__lt", |call| compare(call, Holder::lt)),
    Native::plain("__le", |call| compare(call, Holder::le)),
    Native::reading("__concat", concatenate),
];

/// Learns a ruleset's fields, and makes the `game` object.
pub fn prepare(stack: Stack, rules: &Ruleset) {
    let mut projection = Projection { dependents: vec![0; rules.fields.iter().count()], ..Projection::default() };
    for (_, scope) in Scope::NAMES {
        let builtins = scope.reserved().iter().map(|&name| (name, Meaning::Builtin(name)));
        let fields = rules.fields.of(scope).map(|(id, field)| (&*field.name, Meaning::Field(id)));
        let keys = &mut projection.scopes[scope as usize];
        for (position, (name, meaning)) in builtins.chain(fields).enumerate() {
            let storable = match meaning {
                Meaning::Field(id) => !rules.fields[id].volatile,
                Meaning::Builtin("hp") => !rules.fields[builtin::MAX_HP].volatile,
                Meaning::Builtin("piece") => scope == Scope::Cell,
                Meaning::Builtin(name) => !NEVER_STORED.contains(&name),
            };
            let bit = Mask::from(storable).checked_shl(position as u32).unwrap_or(0);
            match meaning {
                Meaning::Field(id) => projection.dependents[id.index()] |= bit,
                Meaning::Builtin("hp") => {
                    [builtin::MAX_HP, builtin::WOUNDS].iter().for_each(|id| projection.dependents[id.index()] |= bit)
                }
                Meaning::Builtin("cell" | "pile" | "carrier" | "piece") => keys.by_place |= bit,
                Meaning::Builtin(_) => {}
            }
            stack.push_text(name);
            keys.by_address.insert(stack.address(-1), position);
            keys.keys.push(Key { name: stack.keep(), meaning, bit });
        }
    }
    projection.metatable = locked_metatable(stack, METAMETHODS);
    projection.map_metatable = locked_metatable(stack, super::api::MAP_METAMETHODS);
    stack.vm.projection.replace(projection);
}

fn locked_metatable(stack: Stack, methods: &'static [Native]) -> Kept {
    push_natives(stack, methods);
    stack.push_bool(false);
    stack.set_field(stack.top() - 1, "__metatable");
    stack.set_frozen(-1, true);
    stack.keep()
}

impl Projection {
    fn slot_of(&mut self, holder: Holder) -> &mut u32 {
        let (slots, index) = match holder {
            Holder::Piece(id) => (&mut self.pieces[id.series()], id.serial()),
            Holder::Cell(cell) => (&mut self.cells, cell.index()),
            Holder::Seat(seat) => (&mut self.seats, usize::from(seat.0)),
            Holder::Match => (&mut self.seats, 0),
        };
        if slots.len() <= index {
            slots.resize(index + 1, 0);
        }
        &mut slots[index]
    }

    /// Takes the stored fields among `keys` out of an object's table.
    fn forget(&mut self, stack: Stack, object: usize, keys: Mask) {
        let object = &mut self.objects[object];
        let mut stale = object.stored & keys;
        if stale == 0 {
            return;
        }
        object.stored &= !stale;
        stack.push_kept(object.table);
        stack.set_frozen(-1, false);
        while stale != 0 {
            stack.push_kept(self.scopes[object.scope as usize].keys[stale.trailing_zeros() as usize].name);
            stack.push_nil();
            stack.set(-3);
            stale &= stale - 1;
        }
        stack.set_frozen(-1, true);
        stack.pop(1);
    }
}

/// Brings the tables up to date with the match. It runs whenever control passes to Lua.
#[inline]
pub fn refresh(stack: Stack, game: &mut Match) {
    let projection = &mut *stack.vm.projection.borrow_mut();
    let listed = game.take_stale(|holder, aspect| {
        let Some(object) = projection.slot_of(holder).checked_sub(1) else { return };
        let keys = match aspect {
            Aspect::Field(field) => projection.dependents[field.index()],
            Aspect::Place => projection.scopes[holder.scope() as usize].by_place,
            Aspect::All => Mask::MAX,
        };
        projection.forget(stack, object as usize, keys);
    });
    if !listed {
        while let Some(object) = projection.filled.pop() {
            projection.objects[object as usize].listed = false;
            projection.forget(stack, object as usize, Mask::MAX);
        }
    }
}

/// Pushes the one table that stands for something.
#[inline]
pub fn push_holder(stack: Stack, holder: Holder) {
    let projection = &mut *stack.vm.projection.borrow_mut();
    if let Some(object) = projection.slot_of(holder).checked_sub(1) {
        return stack.push_kept(projection.objects[object as usize].table);
    }
    if holder == Holder::Match {
        push_natives(stack, super::api::METHODS.iter().copied().flatten());
    } else {
        stack.push_table(0, 0);
    }
    stack.push_kept(projection.metatable);
    stack.set_metatable(-2);
    stack.set_frozen(-1, true);
    stack.push_copy(-1);
    let table = stack.keep();
    projection.by_address.insert(stack.address(-1), (holder, projection.objects.len() as u32));
    projection.objects.push(Object { table, scope: holder.scope(), stored: 0, listed: false });
    *projection.slot_of(holder) = projection.objects.len() as u32;
}

/// What the table in a slot stands for, if it is one of ours.
#[inline]
pub fn holder_at(stack: Stack, slot: Slot) -> Option<Holder> {
    stack.vm.projection.borrow().by_address.get(&stack.address(slot)).map(|entry| entry.0)
}

/// The field whose name is in a slot.
#[inline]
pub fn field_at(stack: Stack, slot: Slot, scope: Scope) -> Option<FieldId> {
    let keys = &stack.vm.projection.borrow().scopes[scope as usize];
    if let Meaning::Field(field) = keys.keys[*keys.by_address.get(&stack.address(slot))?].meaning {
        Some(field)
    } else {
        None
    }
}

fn index(call: Call, game: &mut Match) -> Returned {
    let stack = call.stack;
    let (holder, object, key) = {
        let projection = stack.vm.projection.borrow();
        let &(holder, object) = projection.by_address.get(&stack.address(1)).ok_or_else(|| call.wrong(1, "a piece"))?;
        let keys = &projection.scopes[holder.scope() as usize];
        (holder, object, keys.by_address.get(&stack.address(2)).map(|&position| keys.keys[position]))
    };
    let key = key.ok_or_else(|| unknown_key(call, game, holder.scope()))?;
    let lasting = match key.meaning {
        Meaning::Builtin("seats") => {
            push_array(stack, game.seats(), |seat| push_holder(stack, Holder::Seat(seat)));
            stack.set_frozen(-1, true);
            true
        }
        meaning => {
            let value = match meaning {
                Meaning::Field(field) => game.get(holder, field)?,
                Meaning::Builtin(name) => read_builtin(game, holder, name)?,
            };
            push_value(stack, game, &value);
            // A piece in a variable turns into nil when it goes, with no change to the variable.
            value != Value::Nil && !(matches!(meaning, Meaning::Field(_)) && value.holds_pieces())
        }
    };
    if lasting && key.bit != 0 {
        stack.set_frozen(1, false);
        stack.push_copy(2);
        stack.push_copy(3);
        stack.set(1);
        stack.set_frozen(1, true);
        let projection = &mut *stack.vm.projection.borrow_mut();
        let stored = &mut projection.objects[object as usize];
        stored.stored |= key.bit;
        if !std::mem::replace(&mut stored.listed, true) {
            projection.filled.push(object);
        }
    }
    Ok(1)
}

fn read_builtin(game: &mut Match, holder: Holder, name: &str) -> Result<Value, Fault> {
    let rules = game.rules();
    Ok(match holder {
        Holder::Piece(id) => {
            let piece = game.piece(id);
            match (name, piece.place) {
                ("owner", _) => piece.owner.into(),
                ("cell", _) => piece.cell().into(),
                ("hp", _) => game.hp(id)?.into(),
                ("alive", _) => piece.alive().into(),
                ("id", _) => id.to_string().into(),
                ("kind", _) => rules.kinds.label(piece.kind).id.clone().into(),
                ("name", _) => rules.kinds.label(piece.kind).name.clone().into(),
                ("category", _) => rules.kinds[piece.kind].category.name().into(),
                ("pile", Place::Pile(pile)) => rules.piles.label(pile.pile).id.clone().into(),
                ("carrier", Place::Carried(carrier)) => carrier.into(),
                ("points", _) => game.points(id)?.into(),
                ("spent", _) => game.used_up(id).0.into(),
                ("acted", _) => (game.used_up(id).1 > 0).into(),
                ("ready", _) => game.is_ready(id)?.into(),
                _ => Value::Nil,
            }
        }
        Holder::Cell(cell) => match name {
            "piece" => game.occupants(cell).next().into(),
            "x" => i64::from(game.board().position(cell).0).into(),
            "y" => i64::from(game.board().position(cell).1).into(),
            "terrain" => rules.terrains.label(game.terrain(cell)).id.clone().into(),
            "tags" => game.tags(cell),
            _ => game.board().name(cell).into(),
        },
        Holder::Seat(seat) if name == "team" => game.team(Some(seat)).iter().collect(),
        Holder::Seat(seat) => seat.into(),
        Holder::Match => match name {
            "round" => game.round().into(),
            "phase" => game.phase().name().into(),
            "seat" => game.active_seat().into(),
            "piece" => {
                game.active().and_then(|actor| if let Actor::Piece(piece) = actor { Some(piece) } else { None }).into()
            }
            "asked" => game.asked(),
            "scenario" => rules.scenarios.label(game.setup().scenario).id.clone().into(),
            "options" => game.option_values(),
            "carry" => game.setup().carry.clone(),
            "topology" => game.board().topology().name().into(),
            "width" => game.board().width().into(),
            _ => game.board().height().into(),
        },
    })
}

#[cold]
fn unknown_key(call: Call, game: &Match, scope: Scope) -> Fault {
    let Ok(name) = call.text(2) else { return Diagnostic::new(format!("a {} is not an array", scope.name())) };
    let methods = super::method_names().filter(|_| scope == Scope::Match);
    let fields = game.rules().fields.of(scope).map(|(_, field)| field.name.to_string());
    let is_method = scope != Scope::Match && super::method_names().any(|method| method == name);
    let help =
        match did_you_mean(name, scope.reserved().iter().copied().chain(methods).map(str::to_owned).chain(fields)) {
            _ if is_method => format!("write `game:{name}({}, …)`", scope.name()),
            Some(help) => help,
            None => format!(
                "declare it with `tw.variable(\"{name}\", {{ on = \"{}\" }})`, `tw.stat` or `tw.property`",
                scope.name()
            ),
        };
    let owner = if scope == Scope::Match { "the game".into() } else { format!("a {}", scope.name()) };
    Diagnostic::new(format!("{owner} has no `{name}`")).help(help)
}

fn name_of(call: Call, game: &Match, slot: Slot) -> Result<String, Fault> {
    Ok(match call.object(slot) {
        Some(Holder::Piece(piece)) => game.title(piece),
        Some(Holder::Cell(cell)) => game.board().name(cell),
        Some(Holder::Seat(seat)) => seat.to_string(),
        Some(Holder::Match) => "the game".into(),
        None => call.text(slot)?.into(),
    })
}

fn to_string(call: Call, game: &mut Match) -> Returned {
    call.give(name_of(call, game, 1)?)
}

fn concatenate(call: Call, game: &mut Match) -> Returned {
    call.give(name_of(call, game, 1)? + &name_of(call, game, 2)?)
}

/// Pieces compare in id order, and cells by row and then column.
fn compare(call: Call, holds: fn(&Holder, &Holder) -> bool) -> Returned {
    let object = |slot| call.object(slot).ok_or_else(|| call.wrong(slot, "a piece or a cell"));
    call.give(holds(&object(1)?, &object(2)?))
}
