//! The tree of variables that an editor shows at one stop.

use serde_json::{Value as Json, json};

use super::client::Answer;
use crate::engine::{Holder, Match, PileRef, inspect, statuses};
use crate::lab::inspect::Showing;
use crate::rules::{Fault, Value};
use crate::script::{Halt, Item};

/// An editor shows all that it is sent.
const MOST_ENTRIES: usize = 2000;

/// Something that the editor can open.
#[derive(Clone)]
enum Branch {
    /// Of the function at a depth.
    Locals(usize),
    Upvalues(usize),
    Item(Item),
}

pub struct Variables<'a> {
    halt: &'a Halt<'a>,
    /// By their references, which count from 1.
    branches: Vec<Branch>,
    shows_types: bool,
}

impl<'a> Variables<'a> {
    pub fn new(halt: &'a Halt<'a>, shows_types: bool) -> Self {
        Self { halt, branches: Vec::new(), shows_types }
    }

    /// The protocol's `Scope`s of the function at a depth.
    pub fn scopes(&mut self, depth: usize) -> Vec<Json> {
        let game = self.halt.with_match(|_| ("Match", Branch::Item(Item::Object(Holder::Match))));
        let scopes = [("Locals", Branch::Locals(depth)), ("Upvalues", Branch::Upvalues(depth))].into_iter().chain(game);
        let scope = |(name, branch)| {
            let reference = self.refer_to(branch);
            json!({ "name": name, "variablesReference": reference, "expensive": false })
        };
        scopes.map(scope).collect()
    }

    /// The body of a `variables` response.
    pub fn open(&mut self, reference: usize) -> Answer {
        let branch = reference.checked_sub(1).and_then(|index| self.branches.get(index));
        let branch = branch.ok_or_else(|| format!("there is no variable {reference} at this stop"))?;
        let mut entries = self.entries(branch).map_err(|fault| fault.message)?;
        if entries.len() > MOST_ENTRIES {
            let text = format!("{} more", entries.split_off(MOST_ENTRIES).len());
            entries.push(("…".into(), Item::Other { type_name: "", text }));
        }
        let variable = |(name, item): (String, Item)| {
            let mut variable = self.describe(&[item], "value");
            variable["name"] = name.into();
            variable
        };
        Ok(json!({ "variables": entries.into_iter().map(variable).collect::<Vec<_>>() }))
    }

    /// Some values with their text under `key`. One alone also has its type, and can be opened.
    pub fn describe(&mut self, values: &[Item], key: &str) -> Json {
        let mut body = json!({ key: summary(self.halt, values), "variablesReference": 0 });
        if let [item] = values {
            let (type_name, can_open) = sort_of(item);
            if self.shows_types {
                body["type"] = type_name.into();
            }
            if can_open {
                body["variablesReference"] = self.refer_to(Branch::Item(item.clone())).into();
            }
        }
        body
    }

    fn refer_to(&mut self, branch: Branch) -> usize {
        self.branches.push(branch);
        self.branches.len()
    }

    fn entries(&self, branch: &Branch) -> Result<Vec<(String, Item)>, Fault> {
        match branch {
            Branch::Locals(depth) => self.halt.locals(*depth),
            Branch::Upvalues(depth) => self.halt.upvalues(*depth),
            Branch::Item(Item::Data(Value::Piece(piece))) => Ok(self.fields(Holder::Piece(*piece))),
            Branch::Item(Item::Data(Value::Cell(cell))) => Ok(self.fields(Holder::Cell(*cell))),
            Branch::Item(Item::Object(holder)) => Ok(self.fields(*holder)),
            Branch::Item(item) => Ok(show(self.halt, |showing| showing.entries(item)).unwrap_or_default()),
        }
    }

    /// What a script could read of something, and then, in brackets, what it would call a method for.
    fn fields(&self, holder: Holder) -> Vec<(String, Item)> {
        let failed = |fault: Fault| Item::Other { type_name: "error", text: format!("<{}>", fault.message) };
        let fields =
            self.halt.fields(holder).into_iter().map(|(name, value)| (name, value.map_or_else(failed, Item::Data)));
        fields.chain(self.halt.with_match(|game| more_of(game, holder)).into_iter().flatten()).collect()
    }
}

fn more_of(game: &Match, holder: Holder) -> Vec<(String, Item)> {
    let rules = game.rules();
    let mut more =
        vec![("statuses", statuses::active(game, holder).map(|id| rules.statuses.label(id).id.clone()).collect())];
    let owner = if let Holder::Seat(seat) = holder { Some(seat) } else { None };
    if owner.is_some() || holder == Holder::Match {
        let pile =
            |pile: PileRef| (rules.piles.label(pile.pile).id.clone().into(), game.pile(pile).iter().copied().collect());
        let is_own = |id: &_| owner.is_none() || game.piece(*id).owner == owner;
        more.push(("pieces", game.pieces().iter().copied().filter(is_own).collect()));
        more.push(("piles", Value::map(inspect::piles(game).filter(|pile| pile.seat == owner).map(pile))));
    }
    let mut seats = Vec::new();
    if holder == Holder::Match {
        more.push(("events", game.events().iter().filter_map(|event| game.word(event, None)).collect()));
        seats.extend(game.seats().map(|seat| (format!("seats[{}]", seat.0), Item::Object(Holder::Seat(seat)))));
    }
    seats.into_iter().chain(more.into_iter().map(|(name, value)| (format!("({name})"), Item::Data(value)))).collect()
}

/// The name of a value's type, and whether it holds others.
fn sort_of(item: &Item) -> (&'static str, bool) {
    match item {
        Item::Data(Value::Nil) => ("nil", false),
        Item::Data(Value::Bool(_)) => ("boolean", false),
        Item::Data(Value::Int(_)) => ("number", false),
        Item::Data(Value::Text(_)) => ("string", false),
        Item::Data(Value::Piece(_)) => ("piece", true),
        Item::Data(Value::Cell(_)) => ("cell", true),
        Item::Data(Value::List(_) | Value::Map(_)) | Item::Table(_) => ("table", true),
        Item::Object(holder) => (holder.scope().name(), true),
        Item::Other { type_name, .. } => (type_name, false),
    }
}

/// Some values in one line.
pub fn summary(halt: &Halt, values: &[Item]) -> String {
    show(halt, |showing| values.iter().map(|item| showing.summary(item)).collect::<Vec<_>>().join(", "))
}

fn show<T>(halt: &Halt, job: impl Fn(Showing) -> T) -> T {
    halt.with_match(|game| job(Showing::all(Some(game), Some(halt))))
        .unwrap_or_else(|| job(Showing::all(None, Some(halt))))
}
