//! How scripts see pieces, cells, seats and the match: as frozen plain tables.
//!
//! A table starts empty. The first read of a field falls through to Rust, which stores the answer
//! in the table, so later reads cost what any table read does. When the journal reports a change,
//! the fields that depend on it are taken out again. Nothing can tell a stored field from a
//! missing one, because the sandbox refuses to iterate over these tables or read them raw.

use std::collections::BTreeMap;

use super::Vm;
use super::builtins::{self, Lasts, Read};
use super::call::{Call, Native, Returned, push_natives};
use super::convert::{push_array, push_value};
use super::stack::{Kept, Roster, Slot, Stack, Type};
use crate::engine::{Aspect, Holder, Match, stats};
use crate::rules::{Diagnostic, Fault, FieldId, Id, KindId, PieceId, Ruleset, Scope, Value, did_you_mean};

#[expect(clippy::disallowed_types, reason = "keyed by address, and only ever looked up")]
pub type ByAddress<K, T> = rustc_hash::FxHashMap<K, T>;

/// A bit for each key of a scope. Keys past the last bit are never stored.
type Mask = u128;

#[derive(Default)]
pub struct Projection {
    objects: Vec<Object>,
    /// The table of each.
    tables: Roster,
    /// Positions in `objects`, plus one, so that 0 means none yet. Pieces are by series, in a
    /// vector: a bound that is a constant gets compared with a whole `Holder`, padding and all,
    /// which is harmless, but Valgrind reports it.
    pieces: Vec<Vec<u32>>,
    cells: Vec<u32>,
    seats: Vec<u32>,
    by_address: ByAddress<usize, (Holder, u32)>,
    /// The objects that may have stored fields.
    filled: Vec<u32>,
    scopes: [Keys; 4],
    /// For each field, the keys that depend on it.
    dependents: Vec<Mask>,
    definitions: BTreeMap<KindId, Kept>,
    metatable: Kept,
    pub map_metatable: Kept,
    game_address: usize,
    /// Those of `game` that no field has displaced.
    methods: Vec<&'static Native>,
    /// The pieces that scripts have been handed, while the match wants to know.
    pub is_noting: bool,
    pub noted: Vec<PieceId>,
}

#[derive(Clone, Copy)]
struct Object {
    holder: Holder,
    scope: Scope,
    stored: Mask,
    listed: bool,
}

#[derive(Default)]
struct Keys {
    keys: Vec<Key>,
    by_address: ByAddress<usize, usize>,
    /// The keys that change when a piece moves.
    by_place: Mask,
}

struct Key {
    name: Kept,
    meaning: Meaning,
    /// 0 if it is not to be stored.
    bit: Mask,
}

#[derive(Clone, Copy)]
enum Meaning {
    Field(FieldId),
    Builtin(Read),
    Seats,
}

const METAMETHODS: &[Native] = &[
    Native::reading("__index", index),
    Native::reading("__tostring", to_string),
    Native::plain("__lt", |call| compare(call, Holder::lt)),
    Native::plain("__le", |call| compare(call, Holder::le)),
    Native::reading("__concat", concatenate),
];

/// Learns a ruleset's fields, and makes the `game` object.
pub fn prepare(stack: Stack, rules: &Ruleset) {
    let mut projection = Projection {
        tables: Roster::new(stack),
        pieces: vec![Vec::new(); PieceId::SERIES],
        dependents: vec![0; rules.fields.iter().count()],
        methods: super::api::methods().filter(|method| rules.fields.get(Scope::Match, method.name).is_none()).collect(),
        ..Projection::default()
    };
    for (_, scope) in Scope::NAMES {
        let builtins =
            builtins::of(scope).iter().map(|builtin| (builtin.name, Meaning::Builtin(builtin.read), builtin.lasts));
        let seats = (scope == Scope::Match).then_some(("seats", Meaning::Seats, Lasts::UntilReplaced));
        let fields =
            rules.fields.of(scope).map(|(id, field)| (&*field.name, Meaning::Field(id), Lasts::UntilSet(id, id)));
        let keys = &mut projection.scopes[scope as usize];
        for (position, (name, meaning, lasts)) in builtins.chain(seats).chain(fields).enumerate() {
            let mut bit = (1 as Mask).checked_shl(position as u32).unwrap_or(0);
            match lasts {
                Lasts::UntilSet(a, b) if !rules.fields[a].volatile => {
                    [a, b].iter().for_each(|id| projection.dependents[id.index()] |= bit)
                }
                Lasts::UntilMoved => keys.by_place |= bit,
                Lasts::UntilReplaced => {}
                Lasts::UntilForked if !rules.uses.secrets_outside_piles => {}
                Lasts::Never | Lasts::UntilSet(..) | Lasts::UntilForked => bit = 0,
            }
            stack.push_text(name);
            // A field comes after a built-in key of its name, and so displaces it.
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
    /// The position in `objects` of what stands for a holder, if anything does yet.
    #[inline(always)]
    fn find(&self, holder: Holder) -> Option<usize> {
        let position = match holder {
            Holder::Piece(id) => self.pieces[id.series()].get(id.serial()),
            Holder::Cell(cell) => self.cells.get(cell.index()),
            Holder::Seat(seat) => self.seats.get(usize::from(seat.0)),
            Holder::Match => self.seats.first(),
        };
        (*position? as usize).checked_sub(1)
    }

    /// Makes the table that stands for a holder, and returns its position in `objects`.
    #[cold]
    fn make(&mut self, stack: Stack, holder: Holder) -> usize {
        if holder == Holder::Match {
            push_natives(stack, self.methods.iter().copied());
            self.game_address = stack.address(-1);
            // It is known by that address, so it must stay.
            stack.push_copy(-1);
            stack.keep();
        } else {
            stack.push_table(0, 0);
        }
        stack.push_kept(self.metatable);
        stack.set_metatable(-2);
        stack.set_frozen(-1, true);
        let (address, position) = (stack.address(-1), self.tables.add(stack));
        self.enter(Object { holder, scope: holder.scope(), stored: 0, listed: false }, address);
        position
    }

    fn enter(&mut self, object: Object, address: usize) {
        let (holder, position) = (object.holder, self.objects.len());
        self.by_address.insert(address, (holder, position as u32));
        self.filled.extend(object.listed.then_some(position as u32));
        self.objects.push(object);
        let (slots, index) = match holder {
            Holder::Piece(id) => (&mut self.pieces[id.series()], id.serial()),
            Holder::Cell(cell) => (&mut self.cells, cell.index()),
            Holder::Seat(seat) => (&mut self.seats, usize::from(seat.0)),
            Holder::Match => (&mut self.seats, 0),
        };
        slots.resize(slots.len().max(index + 1), 0);
        slots[index] = position as u32 + 1;
    }

    /// Lets go of the tables that no script holds, if there are many, as after a sweep of a large board.
    pub fn thin_out(&mut self, vm: &Vm) {
        const MANY: usize = 20_000;
        if self.objects.len() > MANY {
            let objects = std::mem::take(&mut self.objects);
            (self.by_address, self.filled, self.cells, self.seats) = Default::default();
            self.pieces.iter_mut().for_each(Vec::clear);
            for (old, address) in self.tables.thin_out(vm) {
                self.enter(objects[old], address);
            }
        }
    }

    /// Stores a field's new number in place of the old, if that is all that depends on it. It is
    /// likely to be read again, and that would cost a call.
    #[inline]
    fn replace(&self, stack: Stack, object: usize, stale: Mask, number: impl FnOnce() -> Option<i64>) -> bool {
        let key = &self.scopes[self.objects[object].scope as usize].keys[stale.trailing_zeros() as usize];
        let is_alone = key.bit == stale && matches!(key.meaning, Meaning::Field(_));
        let Some(number) = is_alone.then(number).flatten() else { return false };
        stack.push_number(number as f64);
        self.tables.store(stack, object, key.name);
        true
    }

    /// Stores a copy of the top value under one of an object's keys, unless that is never stored.
    #[inline]
    fn remember(&mut self, stack: Stack, position: u32, key: usize) {
        let object = &mut self.objects[position as usize];
        let key = &self.scopes[object.scope as usize].keys[key];
        if key.bit != 0 {
            stack.push_copy(-1);
            self.tables.store(stack, position as usize, key.name);
            object.stored |= key.bit;
            if !std::mem::replace(&mut object.listed, true) {
                self.filled.push(position);
            }
        }
    }

    /// Takes the stored fields among `keys` out of an object's table.
    #[inline]
    fn forget(&mut self, stack: Stack, position: usize, keys: Mask) {
        let object = &mut self.objects[position];
        let mut stale = object.stored & keys;
        object.stored &= !stale;
        while stale != 0 {
            self.tables.erase(
                stack,
                position,
                self.scopes[object.scope as usize].keys[stale.trailing_zeros() as usize].name,
            );
            stale &= stale - 1;
        }
    }
}

/// Brings the tables up to date with the match. It runs whenever control passes to Lua.
#[inline]
pub fn refresh(stack: Stack, game: &mut Match) {
    if game.has_stale() {
        mend(stack, game);
    }
}

fn mend(stack: Stack, game: &mut Match) {
    let projection = &mut *stack.vm.projection.borrow_mut();
    let listed = game.take_stale(|game, holder, aspect| {
        let Some(object) = projection.find(holder) else { return };
        let stale = projection.objects[object].stored
            & match aspect {
                Aspect::Field(field) => projection.dependents[field.index()],
                Aspect::Place => projection.scopes[holder.scope() as usize].by_place,
                Aspect::All => Mask::MAX,
            };
        let number = || if let Aspect::Field(field) = aspect { stats::plain_number(game, holder, field) } else { None };
        if stale != 0 && !projection.replace(stack, object, stale, number) {
            projection.forget(stack, object, stale);
        }
    });
    if !listed {
        while let Some(object) = projection.filled.pop() {
            projection.objects[object as usize].listed = false;
            projection.forget(stack, object as usize, Mask::MAX);
        }
    }
}

/// Pushes the one table that stands for something.
#[inline(always)]
pub fn push_holder(stack: Stack, holder: Holder) {
    let projection = &mut *stack.vm.projection.borrow_mut();
    if let (true, Holder::Piece(piece)) = (projection.is_noting, holder) {
        projection.noted.push(piece);
    }
    let object = projection.find(holder).unwrap_or_else(|| projection.make(stack, holder));
    projection.tables.push(stack, object);
}

/// Pushes a frozen table that follows from a kind of piece alone. `make` pushes it the first time.
pub fn push_definition(stack: Stack, kind: KindId, make: impl FnOnce()) {
    let known = stack.vm.projection.borrow().definitions.get(&kind).copied();
    if let Some(table) = known {
        return stack.push_kept(table);
    }
    make();
    stack.push_copy(-1);
    let table = stack.keep();
    stack.vm.projection.borrow_mut().definitions.insert(kind, table);
}

/// What the table in a slot stands for, if it is one of ours.
#[inline(always)]
pub fn holder_at(stack: Stack, slot: Slot) -> Option<Holder> {
    if stack.type_of(slot) != Type::Table {
        return None;
    }
    stack.vm.projection.borrow().by_address.get(&stack.address(slot)).map(|entry| entry.0)
}

#[inline]
pub fn is_game(stack: Stack, slot: Slot) -> bool {
    stack.address(slot) == stack.vm.projection.borrow().game_address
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
    let (holder, object, position, meaning) = {
        let projection = stack.vm.projection.borrow();
        let &(holder, object) = projection.by_address.get(&stack.address(1)).ok_or_else(|| call.wrong(1, "a piece"))?;
        let keys = &projection.scopes[holder.scope() as usize];
        let position = keys.by_address.get(&stack.address(2));
        let &position = position.ok_or_else(|| unknown_key(call, game, holder.scope()))?;
        (holder, object, position, keys.keys[position].meaning)
    };
    let lasting = match meaning {
        Meaning::Seats => {
            push_array(stack, game.seats(), |seat| push_holder(stack, Holder::Seat(seat)));
            stack.set_frozen(-1, true);
            true
        }
        // Matched where they lie: moving a value that was just written stalls the processor.
        Meaning::Builtin(read) => match read(game, holder) {
            Ok(ref value) => {
                push_value(stack, game, value);
                !matches!(value, Value::Nil)
            }
            Err(fault) => return Err(fault),
        },
        Meaning::Field(field) => match game.get(holder, field) {
            Ok(ref value) => {
                game.note_references(value);
                push_value(stack, game, value);
                // A piece in a variable turns into nil when it goes, with no change to the variable.
                !matches!(value, Value::Nil) && !value.holds_pieces()
            }
            Err(fault) => return Err(fault),
        },
    };
    if lasting {
        stack.vm.projection.borrow_mut().remember(stack, object, position);
    }
    Ok(1)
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
