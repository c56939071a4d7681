//! Native functions, and how they read their arguments.

use smallvec::SmallVec;

use super::convert::{describe, for_each_item, not_whole, push_array, push_data, to_value};
use super::projection::{field_at, holder_at, is_game, refresh};
use super::stack::{Slot, Stack, Type};
use crate::board::Cell;
use crate::engine::{Actor, Holder, Match, resolve};
use crate::rules::{Catalog, Diagnostic, Fault, FieldId, Id, PieceId, Seat, Seats, Value, did_you_mean};

/// How many results a native function has left on the stack.
pub type Returned = Result<Slot, Fault>;

/// A function that Lua can call.
pub struct Native {
    pub name: &'static str,
    pub run: Run,
    /// Whether it is called as `game:name(…)`.
    method: bool,
}

#[derive(Clone, Copy)]
pub enum Run {
    Plain(fn(Call) -> Returned),
    Reads(fn(Call, &mut Match) -> Returned),
    /// It changes the match or rolls its dice, so a hook that answers a question cannot call it.
    Writes(fn(Call, &mut Match) -> Returned),
}

impl Native {
    pub const fn plain(name: &'static str, run: fn(Call) -> Returned) -> Self {
        Self { name, run: Run::Plain(run), method: false }
    }

    pub const fn reading(name: &'static str, run: fn(Call, &mut Match) -> Returned) -> Self {
        Self { name, run: Run::Reads(run), method: false }
    }

    pub const fn rolling(name: &'static str, run: fn(Call, &mut Match) -> Returned) -> Self {
        Self { name, run: Run::Writes(run), method: false }
    }

    /// A method of `game` that only looks.
    pub const fn query(name: &'static str, run: fn(Call, &mut Match) -> Returned) -> Self {
        Self { name, run: Run::Reads(run), method: true }
    }

    /// A method of `game` that writes or rolls.
    pub const fn effect(name: &'static str, run: fn(Call, &mut Match) -> Returned) -> Self {
        Self { name, run: Run::Writes(run), method: true }
    }
}

/// Pushes a table of functions by their names.
pub fn push_natives(stack: Stack, natives: impl IntoIterator<Item = &'static Native>) {
    // Luau's native code finds a method at once only if no other has taken its place in the table.
    const ROOM: usize = 256;
    stack.push_table(0, ROOM);
    for native in natives {
        stack.push_text(native.name);
        stack.push_native(native, 0);
        stack.set(-3);
    }
}

/// One call of a native function. A method's own arguments start at slot 2. It is passed around in
/// two registers, which a third field would end.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub stack: Stack<'a>,
}

impl<'a> Call<'a> {
    #[inline(always)]
    pub fn run_on(self, native: &Native, game: &mut Match) -> Returned {
        if native.method && !is_game(self.stack, 1) {
            return Err(self.without_colon());
        }
        if game.is_audited() {
            super::api::note_pieces(self, game);
        }
        let results = match native.run {
            Run::Plain(run) => run(self)?,
            Run::Reads(run) => run(self, game)?,
            Run::Writes(_) if game.is_looking() => return Err(self.writes_while_looking()),
            Run::Writes(run) => {
                let results = run(self, game)?;
                resolve::check_limits(game)?;
                results
            }
        };
        refresh(self.stack, game);
        Ok(results)
    }

    #[cold]
    fn without_colon(self) -> Fault {
        Diagnostic::new(format!("call it with a colon: `game:{}(…)`", self.stack.running().name))
    }

    #[cold]
    fn writes_while_looking(self) -> Fault {
        let name = self.stack.running().name;
        let help = "options, modifiers, victories, panels and AIs may only look; act in `apply` or in a trigger";
        Diagnostic::new(format!("`{name}` changes the match or rolls dice, and this function only answers a question"))
            .help(help.to_owned())
    }

    /// The error for a slot that holds the wrong thing.
    #[cold]
    pub fn wrong(self, slot: Slot, wanted: &str) -> Fault {
        Diagnostic::new(format!(
            "`{}` expected {wanted}, found {}",
            self.stack.running().name,
            describe(self.stack, slot)
        ))
    }

    #[inline(always)]
    pub fn optional<T>(
        self,
        slot: Slot,
        read: impl FnOnce(Self, Slot) -> Result<T, Fault>,
    ) -> Result<Option<T>, Fault> {
        if self.stack.type_of(slot) == Type::Nil { Ok(None) } else { read(self, slot).map(Some) }
    }

    #[inline(always)]
    pub fn number(self, slot: Slot) -> Result<f64, Fault> {
        self.stack.number(slot).ok_or_else(|| self.wrong(slot, "a number"))
    }

    #[inline(always)]
    pub fn integer(self, slot: Slot) -> Result<i64, Fault> {
        self.stack.whole_number(slot).ok_or_else(|| self.number(slot).map_or_else(|fault| fault, not_whole))
    }

    /// A whole number of cells, points or turns.
    #[inline]
    pub fn count(self, slot: Slot) -> Result<u32, Fault> {
        let number = self.integer(slot)?;
        if number < 0 { Err(self.wrong(slot, "0 or more")) } else { Ok(number.min(i32::MAX.into()) as u32) }
    }

    /// A column, a row or an offset.
    #[inline]
    pub fn coordinate(self, slot: Slot) -> Result<i32, Fault> {
        Ok(self.integer(slot)?.clamp(-(1 << 20), 1 << 20) as i32)
    }

    pub fn flag(self, slot: Slot) -> Result<bool, Fault> {
        if self.stack.type_of(slot) == Type::Bool {
            Ok(self.stack.is_true(slot))
        } else {
            Err(self.wrong(slot, "true or false"))
        }
    }

    #[inline]
    pub fn text(self, slot: Slot) -> Result<&'a str, Fault> {
        self.stack.bytes(slot).and_then(|bytes| str::from_utf8(bytes).ok()).ok_or_else(|| self.wrong(slot, "text"))
    }

    /// One of some words.
    pub fn word<T: Copy>(self, slot: Slot, words: &[(&str, T)]) -> Result<T, Fault> {
        let text = self.text(slot)?;
        let unknown = || self.wrong(slot, "another word").help(did_you_mean(text, words.iter().map(|word| word.0)));
        words.iter().find(|word| word.0 == text).map(|word| word.1).ok_or_else(unknown)
    }

    pub fn table(self, slot: Slot) -> Result<(), Fault> {
        if self.stack.type_of(slot) == Type::Table { Ok(()) } else { Err(self.wrong(slot, "a table")) }
    }

    #[inline]
    pub fn value(self, slot: Slot) -> Result<Value, Fault> {
        to_value(self.stack, slot)
    }

    #[inline(always)]
    pub fn object(self, slot: Slot) -> Option<Holder> {
        holder_at(self.stack, slot)
    }

    #[inline(always)]
    pub fn piece(self, slot: Slot) -> Result<PieceId, Fault> {
        if let Some(Holder::Piece(piece)) = self.object(slot) { Ok(piece) } else { Err(self.wrong(slot, "a piece")) }
    }

    /// A cell, or the cell that a piece stands on.
    #[inline(always)]
    pub fn cell(self, game: &Match, slot: Slot) -> Result<Cell, Fault> {
        match self.object(slot) {
            Some(Holder::Cell(cell)) => Ok(cell),
            Some(Holder::Piece(id)) => {
                game.piece(id).cell().ok_or_else(|| Diagnostic::new(format!("{} is not on the board", game.title(id))))
            }
            _ => Err(self.wrong(slot, "a cell or a piece")),
        }
    }

    /// A cell, or all the cells that a piece holds.
    #[inline]
    pub fn cells(self, game: &Match, slot: Slot) -> Result<SmallVec<[Cell; 4]>, Fault> {
        match self.object(slot) {
            Some(Holder::Piece(id)) if game.piece(id).cell().is_some() => Ok(game.cells_of(id)),
            _ => self.cell(game, slot).map(|cell| SmallVec::from_elem(cell, 1)),
        }
    }

    /// A piece, a cell, a seat or its number, or the game.
    #[inline(always)]
    pub fn holder(self, game: &Match, slot: Slot) -> Result<Holder, Fault> {
        if self.stack.type_of(slot) == Type::Number {
            return game.seat_numbered(self.integer(slot)?).map(Holder::Seat);
        }
        self.object(slot).ok_or_else(|| self.wrong(slot, "a piece, a cell, a seat or the game"))
    }

    /// A seat or its number.
    #[inline(always)]
    pub fn seat(self, game: &Match, slot: Slot) -> Result<Seat, Fault> {
        match self.object(slot) {
            Some(Holder::Seat(seat)) => Ok(seat),
            _ if self.stack.type_of(slot) == Type::Number => game.seat_numbered(self.integer(slot)?),
            _ => Err(self.wrong(slot, "a seat")),
        }
    }

    /// A seat, or the owner of a piece.
    #[inline(always)]
    pub fn side(self, game: &Match, slot: Slot) -> Result<Option<Seat>, Fault> {
        if let Some(Holder::Piece(id)) = self.object(slot) {
            Ok(game.piece(id).owner)
        } else {
            self.seat(game, slot).map(Some)
        }
    }

    /// A seat or a piece, as the taker of a turn.
    pub fn actor(self, game: &Match, slot: Slot) -> Result<Actor, Fault> {
        if let Some(Holder::Piece(id)) = self.object(slot) {
            Ok(Actor::Piece(id))
        } else {
            self.seat(game, slot).map(Actor::Seat)
        }
    }

    /// One seat or an array of them.
    pub fn seats(self, game: &Match, slot: Slot) -> Result<Seats, Fault> {
        Ok(self.one_or_many(slot, |item| self.seat(game, item))?.into_iter().collect())
    }

    /// Reads each item of an array or, given anything else, that.
    pub fn one_or_many<T>(self, slot: Slot, mut read: impl FnMut(Slot) -> Result<T, Fault>) -> Result<Vec<T>, Fault> {
        if self.stack.type_of(slot) != Type::Table || self.object(slot).is_some() {
            return Ok(vec![read(slot)?]);
        }
        let mut items = Vec::new();
        for_each_item(self.stack, slot, |item| read(item).map(|item| items.push(item)))?;
        Ok(items)
    }

    /// The field of a holder that a slot names.
    #[inline]
    pub fn field(self, game: &Match, holder: Holder, slot: Slot) -> Result<FieldId, Fault> {
        if let Some(field) = field_at(self.stack, slot, holder.scope()) {
            return Ok(field);
        }
        let name = self.text(slot)?;
        if holder.scope().reserved().contains(&name) {
            let help = "use `game:damage`, `game:heal`, `game:place` or `game:transform`".to_owned();
            return Err(Diagnostic::new(format!("`{name}` cannot be set directly")).help(help));
        }
        game.rules().fields.find(holder.scope(), name)
    }

    /// The definition that a slot names. A bare name is one of the calling mod's or, if that is a
    /// helper of one mod that another called, of the next mod out.
    #[inline]
    pub fn id<I: Id, T>(self, catalog: &Catalog<I, T>, slot: Slot) -> Result<I, Fault> {
        let key = [std::ptr::from_ref(catalog) as usize, self.stack.address(slot), self.stack.caller()];
        if let Some(&index) = self.stack.vm.known_ids.borrow().get(&key) {
            return Ok(I::from_index(index));
        }
        let (found, depends_on_callers) = self.resolve(catalog, slot)?;
        if !depends_on_callers {
            self.stack.vm.known_ids.borrow_mut().insert(key, found.index());
        }
        Ok(found)
    }

    /// The definition, and whether it took more than the calling file to find it.
    #[cold]
    fn resolve<I: Id, T>(self, catalog: &Catalog<I, T>, slot: Slot) -> Result<(I, bool), Fault> {
        let id = self.text(slot)?;
        let caller = self.stack.chunks().next().and_then(|chunk| chunk.split_once('/')).map_or("", |parts| parts.0);
        if let Some(found) = catalog.get(id, caller) {
            return Ok((found, false));
        }
        let found = self.owners().take(32).find_map(|owner| catalog.get(id, owner));
        found
            .map_or_else(|| catalog.resolve(id, self.owners().next().unwrap_or_default()), Ok)
            .map(|found| (found, true))
    }

    /// The mods whose code is running, innermost first.
    pub fn owners(self) -> impl Iterator<Item = &'a str> {
        self.stack.chunks().filter_map(|chunk| Some(chunk.split_once('/')?.0)).filter(|&owner| owner != "@")
    }

    /// Pushes each of the named fields of an optional table, and returns their slots. Any other
    /// field is an error.
    #[inline]
    pub fn options<const N: usize>(self, slot: Slot, keys: [&str; N]) -> Result<[Slot; N], Fault> {
        let stack = self.stack;
        let given = self.optional(slot, Self::table)?.is_some();
        if given && self.object(slot).is_some() {
            return Err(self.wrong(slot, &format!("a table such as `{{ {} = … }}`", keys[0])));
        }
        let slots = keys.map(|_| {
            stack.push_nil();
            stack.top()
        });
        if given {
            stack.for_each_pair(slot, |key, _| {
                let known = keys.iter().position(|known| stack.bytes(key) == Some(known.as_bytes()));
                known.map(|index| stack.replace(slots[index])).ok_or_else(|| {
                    Diagnostic::new(format!("`{}` has no option {}", self.stack.running().name, describe(stack, key)))
                        .help(did_you_mean(self.text(key).unwrap_or_default(), keys))
                })
            })?;
        }
        Ok(slots)
    }

    /// Returns one value, in which no piece is gone.
    #[inline(always)]
    #[expect(clippy::unnecessary_wraps, reason = "it ends a native function")]
    pub fn give(self, value: impl Into<Value>) -> Returned {
        push_data(self.stack, &value.into());
        Ok(1)
    }

    #[expect(clippy::unnecessary_wraps, reason = "it ends a native function")]
    pub fn give_number(self, number: f64) -> Returned {
        self.stack.push_number(number);
        Ok(1)
    }

    /// Returns a fresh array.
    #[inline]
    pub fn give_all<T: Into<Value>>(self, items: impl IntoIterator<Item = T>) -> Returned {
        let mut count = 0;
        push_array(self.stack, items, |item| {
            count += 1;
            push_data(self.stack, &item.into());
        });
        self.stack.vm.budget.charge(count).map(|()| 1)
    }
}
