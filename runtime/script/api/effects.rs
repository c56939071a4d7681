//! Changing pieces, cells and variables, and rolling dice.

use std::sync::Arc;

use super::pieces::pile_at;
use crate::engine::{Blame, Destination, Holder, Match, cells, damage, dice, placing, records, stats, statuses};
use crate::rules::{Diagnostic, Fault, Seat, Seats};
use crate::script::call::{Call, Native, Returned};
use crate::script::stack::{Slot, Type};

pub const METHODS: &[Native] = &[
    Native::effect("set", set),
    Native::effect("add", add),
    Native::effect("damage", |call, game| {
        call.give(damage::deal(game, call.piece(2)?, call.integer(3)?, &blame(call, 4)?)?)
    }),
    Native::effect("heal", heal),
    Native::effect("kill", |call, game| call.give(damage::kill(game, call.piece(2)?, &blame(call, 3)?)?)),
    Native::effect("remove", |call, game| placing::remove(game, call.piece(2)?).map(|()| 0)),
    Native::effect("spawn", spawn),
    Native::effect("place", place),
    Native::effect("transform", transform),
    Native::effect("reveal", reveal),
    Native::effect("shuffle", |call, game| placing::shuffle(game, pile_at(call, game, 2, 3, None)?).map(|()| 0)),
    Native::effect("add_status", add_status),
    Native::effect("remove_status", remove_status),
    Native::effect("set_terrain", |call, game| {
        cells::set_terrain(game, call.cell(game, 2)?, call.id(&game.rules().terrains, 3)?).map(|()| 0)
    }),
    Native::effect("roll", |call, game| call.give(dice::roll(game, call.integer(2)?, call.integer(3)?)?)),
    Native::effect("chance", |call, game| call.give(dice::chance(game, call.integer(2)?)?)),
];

fn set(call: Call, game: &mut Match) -> Returned {
    let holder = call.holder(game, 2)?;
    stats::set(game, holder, call.field(game, holder, 3)?, call.value(4)?).map(|()| 0)
}

fn add(call: Call, game: &mut Match) -> Returned {
    let holder = call.holder(game, 2)?;
    stats::add(game, holder, call.field(game, holder, 3)?, call.integer(4)?).map(|()| 0)
}

fn blame(call: Call, slot: Slot) -> Result<Blame, Fault> {
    let [by, cause] = call.options(slot, ["by", "cause"])?;
    Ok(Blame { by: call.optional(by, Call::piece)?, cause: call.optional(cause, Call::label)? })
}

impl Call<'_> {
    /// Short text that the match keeps.
    pub(super) fn label(self, slot: Slot) -> Result<Arc<str>, Fault> {
        const LONGEST: usize = 500;
        let text = self.text(slot)?;
        if text.len() > LONGEST {
            Err(self.wrong(slot, &format!("text of at most {LONGEST} bytes")))
        } else {
            Ok(text.into())
        }
    }
}

fn heal(call: Call, game: &mut Match) -> Returned {
    let (piece, amount) = (call.piece(2)?, call.integer(3)?);
    let [by] = call.options(4, ["by"])?;
    call.give(damage::heal(game, piece, amount, call.optional(by, Call::piece)?)?)
}

/// A cell, a carrier, the name of a pile, `{ pile, seat, position, face_up }`, or false to set aside.
fn destination(call: Call, game: &Match, slot: Slot, owner: Option<Seat>) -> Result<Destination, Fault> {
    match (call.object(slot), call.stack.type_of(slot)) {
        (Some(Holder::Cell(cell)), _) => Ok(Destination::Cell(cell)),
        (Some(Holder::Piece(carrier)), _) => Ok(Destination::Carrier(carrier)),
        (None, Type::Text) => Ok(Destination::Pile {
            pile: pile_at(call, game, slot, call.stack.top() + 1, owner)?,
            position: None,
            face_up: false,
        }),
        (None, Type::Table) => {
            let [pile, seat, position, face_up] = call.options(slot, ["pile", "seat", "position", "face_up"])?;
            Ok(Destination::Pile {
                pile: pile_at(call, game, pile, seat, owner)?,
                position: call.optional(position, Call::count)?.map(|position| position.saturating_sub(1) as usize),
                face_up: call.optional(face_up, Call::flag)? == Some(true),
            })
        }
        // Nil is no destination: it is what a cell off the edge of the board comes back as.
        (None, Type::Bool) if !call.stack.is_true(slot) => Ok(Destination::Nowhere),
        _ => Err(call.wrong(slot, "a cell, a piece, a pile or false")),
    }
}

fn spawn(call: Call, game: &mut Match) -> Returned {
    let owner = call.optional(3, |call, slot| call.seat(game, slot))?;
    if call.stack.type_of(2) == Type::Table && call.object(2).is_none() {
        let (record, author) = (call.value(2)?, call.owners().next().unwrap_or_default());
        return call.give(records::spawn(game, &record, author, owner, destination(call, game, 4, owner)?)?);
    }
    let kind = call.id(&game.rules().kinds, 2)?;
    call.give(placing::spawn(game, kind, owner, destination(call, game, 4, owner)?)?)
}

fn place(call: Call, game: &mut Match) -> Returned {
    let piece = call.piece(2)?;
    call.give(placing::place(game, piece, destination(call, game, 3, game.piece(piece).owner)?)?)
}

fn transform(call: Call, game: &mut Match) -> Returned {
    let id = call.piece(2)?;
    let [kind, owner] = call.options(3, ["kind", "owner"])?;
    let piece = game.piece(id);
    let kind = call.optional(kind, |call, slot| call.id(&game.rules().kinds, slot))?.unwrap_or(piece.kind);
    let owner = match call.stack.type_of(owner) {
        Type::Nil => piece.owner,
        Type::Bool if !call.stack.is_true(owner) => None,
        _ => Some(call.seat(game, owner)?),
    };
    call.give(placing::transform(game, id, kind, owner)?)
}

fn reveal(call: Call, game: &mut Match) -> Returned {
    placing::reveal(game, call.piece(2)?, call.optional(3, |call, slot| call.seats(game, slot))?.unwrap_or(Seats::ALL));
    Ok(0)
}

fn add_status(call: Call, game: &mut Match) -> Returned {
    let (holder, status) = (call.holder(game, 2)?, call.id(&game.rules().statuses, 3)?);
    let [turns, by] = call.options(4, ["turns", "by"])?;
    let turns = call.optional(turns, Call::count)?;
    if turns == Some(0) {
        return Err(Diagnostic::new("a status lasts at least 1 turn"));
    }
    statuses::add(game, holder, status, turns, call.optional(by, Call::piece)?).map(|()| 0)
}

fn remove_status(call: Call, game: &mut Match) -> Returned {
    call.give(statuses::remove(game, call.holder(game, 2)?, call.id(&game.rules().statuses, 3)?)?)
}
