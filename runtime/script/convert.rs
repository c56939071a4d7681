//! Values on their way between Lua and the match.

use std::convert::Infallible;
use std::sync::Arc;

use super::projection::{holder_at, push_holder};
use super::stack::{Slot, Stack, Type};
use crate::engine::{FieldWriter, Holder, Life, Match, Record};
use crate::rules::{Content, Diagnostic, Fault, MAX_INTEGER, Node, Value};

/// How deeply tables can nest in data. A table that contains itself is stopped by this too.
pub const DEEPEST_TABLE: usize = 24;
/// Roughly the bytes that one value takes. Data is charged to the budget by size, which bounds
/// what one command can store.
const VALUE_COST: usize = 8;

pub fn too_deep() -> Fault {
    Diagnostic::new(format!("this table contains itself, or is nested more than {DEEPEST_TABLE} deep"))
}

/// The error for a number that is no rule quantity.
#[cold]
pub fn not_whole(number: f64) -> Fault {
    let help = match number {
        _ if number.is_nan() => "NaN comes of 0 / 0 and the like".to_owned(),
        _ if number.fract() == 0.0 || number.is_infinite() => {
            format!("whole numbers run from -{MAX_INTEGER} to {MAX_INTEGER}")
        }
        _ => "rules count in whole numbers, so that every machine agrees: divide with `//`, or use `math.floor`"
            .to_owned(),
    };
    Diagnostic::new(format!("expected a whole number, found {number}")).help(help)
}

/// What is in a slot, for messages.
pub fn describe(stack: Stack, slot: Slot) -> String {
    match (stack.type_of(slot), holder_at(stack, slot)) {
        (_, Some(Holder::Match)) => "the game".into(),
        (_, Some(holder)) => format!("a {}", holder.scope().name()),
        (Type::Nil, _) => "nil".into(),
        (Type::Bool, _) => stack.is_true(slot).to_string(),
        (Type::Number, _) => stack.number(slot).unwrap_or_default().to_string(),
        (Type::Text, _) => format!(
            "{:?}",
            String::from_utf8_lossy(stack.bytes(slot).unwrap_or_default()).chars().take(40).collect::<String>()
        ),
        (Type::Table, _) => "a table".into(),
        (Type::Function, _) => "a function".into(),
        (Type::Vector, _) => "a vector".into(),
        (Type::Other, _) => "a map of cells".into(),
    }
}

/// Copies the value in a slot, which must count from the bottom.
#[inline]
pub fn to_value(stack: Stack, slot: Slot) -> Result<Value, Fault> {
    to_value_at(stack, slot, 0)
}

fn to_value_at(stack: Stack, slot: Slot, depth: usize) -> Result<Value, Fault> {
    let unfit = || Diagnostic::new(format!("{} cannot be stored in a match", describe(stack, slot)));
    Ok(match stack.type_of(slot) {
        Type::Nil => Value::Nil,
        Type::Bool => Value::Bool(stack.is_true(slot)),
        Type::Number => {
            Value::Int(stack.whole_number(slot).ok_or_else(|| not_whole(stack.number(slot).unwrap_or_default()))?)
        }
        Type::Text => to_text(stack, slot)?.into(),
        Type::Table => match holder_at(stack, slot) {
            Some(Holder::Piece(piece)) => piece.into(),
            Some(Holder::Cell(cell)) => cell.into(),
            Some(Holder::Seat(seat)) => seat.into(),
            Some(Holder::Match) => return Err(unfit()),
            None => table_to_value(stack, slot, depth)?,
        },
        Type::Function => return Err(unfit().help("declare it with `tw.effect`, and store its id".to_owned())),
        Type::Vector => return Err(unfit().help("store its parts as whole numbers".to_owned())),
        Type::Other => return Err(unfit()),
    })
}

fn to_text(stack: Stack, slot: Slot) -> Result<Arc<str>, Fault> {
    let bytes = stack.bytes(slot).unwrap_or_default();
    stack.vm.budget.charge(bytes.len())?;
    let cut = |_| Diagnostic::new("this text is not UTF-8; was it cut in the middle of a character?");
    short_text(stack, slot).map_or_else(|| str::from_utf8(bytes).map(Arc::from).map_err(cut), Ok)
}

/// The text in a slot, if it is short and valid. The same few come again and again, and each is copied once.
#[inline]
pub fn short_text(stack: Stack, slot: Slot) -> Option<Arc<str>> {
    const LONGEST_KNOWN: usize = 128;
    const MOST_KNOWN: usize = 4096;
    let known = &mut *stack.vm.known_texts.borrow_mut();
    if let Some(text) = known.get(&stack.address(slot)) {
        return Some(text.clone());
    }
    let text = Arc::<str>::from(str::from_utf8(stack.bytes(slot).filter(|bytes| bytes.len() <= LONGEST_KNOWN)?).ok()?);
    if known.len() < MOST_KNOWN {
        known.insert(stack.address(slot), text.clone());
    }
    Some(text)
}

fn table_to_value(stack: Stack, slot: Slot, depth: usize) -> Result<Value, Fault> {
    if depth >= DEEPEST_TABLE {
        return Err(too_deep());
    }
    if stack.has_metatable(slot) {
        return Err(Diagnostic::new("a table with a metatable cannot be stored in a match")
            .help("store its plain fields".to_owned()));
    }
    if let Some(length) = stack.array_length(slot) {
        stack.vm.budget.charge(length * VALUE_COST)?;
        let item = |position| {
            stack.push_item(slot, position);
            to_value_at(stack, stack.top(), depth + 1).inspect(|_| stack.pop(1))
        };
        return (1..=length).map(item).collect();
    }
    let mut entries = Vec::new();
    stack.for_each_pair(slot, |key, value| {
        stack.vm.budget.charge(VALUE_COST)?;
        if stack.type_of(key) == Type::Table && holder_at(stack, key).is_none() {
            return Err(Diagnostic::new("a table that is keyed by tables cannot be stored in a match"));
        }
        entries.push((to_value_at(stack, key, depth + 1)?, to_value_at(stack, value, depth + 1)?));
        Ok(())
    })?;
    let value = Value::map(entries);
    let positions =
        value.entries().iter().map(|entry| entry.0.as_int().filter(|&key| key > 0)).collect::<Option<Vec<_>>>();
    match positions.unwrap_or_default().into_iter().zip(1..).find(|(key, position)| key != position) {
        Some((_, hole)) => Err(Diagnostic::new(format!("this array has a hole at position {hole}"))
            .help("fill it with `false`".to_owned())),
        None => Ok(value),
    }
}

/// Pushes a value of a match. Its tables are frozen, since changing them would change nothing.
#[inline]
pub fn push_value(stack: Stack, game: &Match, value: &Value) {
    match value {
        Value::Piece(piece) if game.piece(*piece).life == Life::Gone => stack.push_nil(),
        Value::List(_) | Value::Map(_) if value.holds_pieces() => {
            push_data(stack, &value.without_pieces(&|piece| game.piece(piece).life == Life::Gone));
        }
        _ => push_data(stack, value),
    }
}

/// Pushes a value in which no piece is gone.
#[inline(always)]
pub fn push_data(stack: Stack, value: &Value) {
    match value {
        Value::Nil => stack.push_nil(),
        Value::Bool(flag) => stack.push_bool(*flag),
        Value::Int(number) => stack.push_number(*number as f64),
        Value::Text(text) => stack.push_text(text),
        Value::Piece(piece) => push_holder(stack, Holder::Piece(*piece)),
        Value::Cell(cell) => push_holder(stack, Holder::Cell(*cell)),
        Value::List(_) | Value::Map(_) => push_frozen(stack, value),
    }
}

#[inline(never)]
fn push_frozen(stack: Stack, table: &Value) {
    if let Some(items) = table.as_list() {
        push_array(stack, items, |item| push_data(stack, item));
    } else {
        stack.push_table(0, table.entries().len());
        for (key, value) in table.entries() {
            push_data(stack, key);
            push_data(stack, value);
            stack.set(-3);
        }
    }
    stack.set_frozen(-1, true);
}

/// Pushes an array whose items `push` makes. The script may sort and change it.
#[inline]
pub fn push_array<T>(stack: Stack, items: impl IntoIterator<Item = T>, mut push: impl FnMut(T)) {
    let items = items.into_iter();
    let (least, most) = items.size_hint();
    stack.push_table(most.unwrap_or(0).min(least.max(32)), 0);
    let array = stack.top();
    for (position, item) in (1..).zip(items) {
        push(item);
        stack.set_item(array, position);
    }
}

/// Pushes the contents of a data file.
pub fn push_node(stack: Stack, node: &Node) {
    match &node.content {
        Content::List(items) => push_array(stack, items, |item| push_node(stack, item)),
        Content::Table(entries) => {
            stack.push_table(0, entries.len());
            for (key, node) in entries {
                stack.push_text(key);
                push_node(stack, node);
                stack.set(-3);
            }
        }
        _ => push_data(stack, &node.value().unwrap_or_default()),
    }
}

pub fn push_record(stack: Stack, game: &Match, record: &dyn Record) {
    stack.push_table(0, 8);
    record.describe(game.rules(), &mut TableFields { stack, game });
}

/// Writes fields into the table on top of the stack.
struct TableFields<'a> {
    stack: Stack<'a>,
    game: &'a Match,
}

impl TableFields<'_> {
    #[inline]
    fn put(&self, key: &str, push: impl FnOnce()) {
        self.stack.push_text(key);
        push();
        self.stack.set(-3);
    }
}

impl FieldWriter for TableFields<'_> {
    fn value(&mut self, key: &str, value: Value) {
        if !matches!(value, Value::Nil) {
            self.put(key, || push_value(self.stack, self.game, &value));
        }
    }

    fn text(&mut self, key: &str, text: &str) {
        self.put(key, || self.stack.push_text(text));
    }

    fn records(&mut self, key: &str, records: &mut dyn ExactSizeIterator<Item = &dyn Record>) {
        self.put(key, || push_array(self.stack, records, |record| push_record(self.stack, self.game, record)));
    }
}

/// Calls `visit` with the slot of each item of the array in a slot, which must count from the bottom.
#[inline]
pub fn for_each_item(stack: Stack, table: Slot, mut visit: impl FnMut(Slot) -> Result<(), Fault>) -> Result<(), Fault> {
    // `#` is not sure of an array with holes, so the values are counted.
    let count = stack.array_length(table).unwrap_or_else(|| {
        let mut count = 0;
        let Ok(()) = stack.for_each_pair(table, |_, _| {
            count += 1;
            Ok::<_, Infallible>(())
        });
        count
    });
    for position in 1..=count {
        stack.push_item(table, position);
        if stack.type_of(-1) == Type::Nil {
            return Err(Diagnostic::new(format!("expected an array, and position {position} of this table is empty")));
        }
        let item = stack.top();
        visit(item)?;
        stack.truncate(item - 1);
    }
    stack.vm.budget.charge(count)
}
