//! Questions about pieces, piles and definitions.

use crate::engine::{Holder, Match, Piece, PileRef, Relation, Secret, listing, obstacles, statuses};
use crate::rules::{Category, Diagnostic, Fault, FieldId, Id, PieceId, Scope, Seat, Seats, Value};
use crate::script::call::{Call, Native, Returned};
use crate::script::convert::{push_data, push_value};
use crate::script::projection::push_definition;
use crate::script::stack::Slot;

pub const METHODS: &[Native] = &[
    Native::query("pieces", pieces),
    Native::query("units", units),
    Native::query("teams_left", teams_left),
    Native::query("enemies", |call, game| related(call, game, Relation::Enemy)),
    Native::query("allies", |call, game| related(call, game, Relation::Ally)),
    Native::query("relation", relation),
    Native::query("pile", pile),
    Native::query("pile_size", |call, game| call.give(game.pile(pile_at(call, game, 2, 3, None)?).len() as i64)),
    Native::query("carried", carried),
    Native::query("is", is),
    Native::query("has_status", |call, game| {
        let (holder, status) = (call.holder(game, 2)?, call.id(&game.rules().statuses, 3)?);
        game.note(Secret::Status(Some(holder), status));
        call.give(game.bears(holder, status))
    }),
    Native::query("status", status),
    Native::query("statuses", statuses),
    Native::query("leaning", |call, game| {
        call.give(game.rules().statuses[call.id(&game.rules().statuses, 2)?].leaning())
    }),
    Native::query("abilities", |call, game| {
        call.give_all(game.abilities(call.piece(2)?).into_iter().map(|verb| game.rules().verbs.label(verb).id.clone()))
    }),
    Native::query("has_ability", |call, game| {
        call.give(game.abilities(call.piece(2)?).contains(&call.id(&game.rules().verbs, 3)?))
    }),
    Native::query("targets", targets),
    Native::query("can_target", can_target),
    Native::query("sees", sees),
    Native::query("kinds", kinds),
    Native::query("definition", definition),
];

fn pieces(call: Call, game: &mut Match) -> Returned {
    let seat = call.optional(2, |call, slot| call.seat(game, slot))?;
    game.note(Secret::Roster(seat));
    call.give_all(game.pieces().iter().copied().filter(|&id| seat.is_none() || game.piece(id).owner == seat))
}

fn carried(call: Call, game: &mut Match) -> Returned {
    let carrier = call.piece(2)?;
    game.note(Secret::Roster(game.piece(carrier).owner));
    call.give_all(game.carried(carrier).iter().copied())
}

fn units_where<'a>(game: &'a Match, owned: impl Fn(Option<Seat>) -> bool + 'a) -> impl Iterator<Item = PieceId> + 'a {
    game.pieces().iter().copied().filter(move |&id| {
        let piece = game.piece(id);
        owned(piece.owner) && is_unit(game, &piece)
    })
}

fn units(call: Call, game: &mut Match) -> Returned {
    let seat = call.optional(2, |call, slot| call.seat(game, slot))?;
    game.note(Secret::Roster(seat));
    call.give_all(units_where(game, |owner| seat.is_none() || owner == seat))
}

/// How many teams have a unit on the board, and one seat of the last of them.
fn teams_left(call: Call, game: &mut Match) -> Returned {
    game.note(Secret::Roster(None));
    let (mut counted, mut count, mut last) = (Seats::NONE, 0_u32, None);
    // Most pieces stay with the seat that they were made for, so the first of each usually settles it.
    let pieces = game.pieces();
    let firsts = game.seats().filter_map(|seat| pieces.get(pieces.partition_point(|id| id.series() < seat.index())));
    for &id in firsts.chain(pieces) {
        let piece = game.piece(id);
        if piece.owner.is_some_and(|owner| !counted.contains(owner)) && is_unit(game, &piece) {
            (counted, count, last) = (counted | game.team(piece.owner), count + 1, piece.owner);
            if game.seats().all(|seat| counted.contains(seat)) {
                break;
            }
        }
    }
    Ok(call.give(count)? + call.give(last)?)
}

fn is_unit(game: &Match, piece: &Piece) -> bool {
    piece.cell().is_some() && game.rules().kinds[piece.kind].category == Category::Unit
}

fn related(call: Call, game: &Match, relation: Relation) -> Returned {
    let side = call.side(game, 2)?;
    if game.is_audited() {
        let owners = game.seats().map(Some).filter(|&owner| game.relation(side, owner) == relation);
        owners.for_each(|owner| game.note(Secret::Roster(owner)));
    }
    call.give_all(units_where(game, |owner| game.relation(side, owner) == relation))
}

fn relation(call: Call, game: &mut Match) -> Returned {
    call.stack.push_text(match game.relation(call.side(game, 2)?, call.side(game, 3)?) {
        Relation::Ally => "ally",
        Relation::Enemy => "enemy",
        Relation::Neutral => "neutral",
    });
    Ok(1)
}

/// The pile that one slot names, of the seat in another or else of `owner`.
pub fn pile_at(call: Call, game: &Match, name: Slot, seat: Slot, owner: Option<Seat>) -> Result<PileRef, Fault> {
    let piles = &game.rules().piles;
    let pile = call.id(piles, name)?;
    let named = call.optional(seat, |call, slot| call.seat(game, slot))?;
    match (piles[pile].per_seat, named, named.or(owner)) {
        (true, _, None) => {
            Err(Diagnostic::new(format!("each seat has its own `{}`; say whose", piles.label(pile).short)))
        }
        (false, Some(_), _) => {
            Err(Diagnostic::new(format!("`{}` is shared, and belongs to no seat", piles.label(pile).short)))
        }
        (per_seat, _, seat) => Ok(PileRef { pile, seat: seat.filter(|_| per_seat) }),
    }
}

fn pile(call: Call, game: &mut Match) -> Returned {
    let pieces = game.pile(pile_at(call, game, 2, 3, None)?);
    call.give_all(
        pieces.iter().copied().take(call.optional(4, Call::count)?.map_or(usize::MAX, |count| count as usize)),
    )
}

fn is(call: Call, game: &mut Match) -> Returned {
    match call.object(2) {
        Some(Holder::Piece(id)) => call.give(game.piece(id).kind == call.id(&game.rules().kinds, 3)?),
        Some(Holder::Cell(cell)) => {
            game.note(Secret::Terrain(cell));
            call.give(game.terrain(cell) == call.id(&game.rules().terrains, 3)?)
        }
        _ => Err(call.wrong(2, "a piece or a cell")),
    }
}

fn status(call: Call, game: &mut Match) -> Returned {
    let (holder, status) = (call.holder(game, 2)?, call.id(&game.rules().statuses, 3)?);
    game.note(Secret::Status(Some(holder), status));
    let (turns, by) = statuses::details(game, holder, status);
    game.note_references(&by.into());
    let details =
        game.bears(holder, status).then(|| Value::map([("turns".into(), turns.into()), ("by".into(), by.into())]));
    push_value(call.stack, game, &details.into());
    Ok(1)
}

fn statuses(call: Call, game: &mut Match) -> Returned {
    let holder = call.holder(game, 2)?;
    game.note(Secret::Statuses(holder));
    call.give_all(statuses::active(game, holder).map(|status| game.rules().statuses.label(status).id.clone()))
}

fn targets(call: Call, game: &mut Match) -> Returned {
    let mut targets = Vec::new();
    listing::targets(game, call.piece(2)?, call.id(&game.rules().verbs, 3)?, &mut targets)?;
    call.give_all(targets)
}

fn can_target(call: Call, game: &mut Match) -> Returned {
    call.give(obstacles::can_target(game, call.piece(2)?, call.id(&game.rules().verbs, 3)?, &call.value(4)?)?)
}

fn sees(call: Call, game: &mut Match) -> Returned {
    let (side, holder) = (call.side(game, 2)?, call.holder(game, 3)?);
    game.note(Secret::Roster(side));
    let seers = game.seers(holder)?;
    call.give(side.is_some_and(|seat| seers.contains(seat)))
}

fn kinds(call: Call, game: &mut Match) -> Returned {
    let category = call.optional(2, |call, slot| call.word(slot, &Category::NAMES))?;
    let kinds = &game.rules().kinds;
    let wanted = kinds.iter().filter(|(_, kind)| category.is_none_or(|category| kind.category == category));
    call.give_all(wanted.map(|(id, _)| kinds.label(id).id.clone()))
}

/// The starting values of a kind of piece.
fn definition(call: Call, game: &mut Match) -> Returned {
    let rules = game.rules();
    let kind = call.id(&rules.kinds, 2)?;
    push_definition(call.stack, kind, || {
        let label = rules.kinds.label(kind);
        let names = [("id", &label.id), ("name", &label.name)].map(|(key, text)| (key.into(), text.clone().into()));
        let value = |id: FieldId| rules.kinds[kind].values[id.index()].clone();
        let fields = rules.fields.of(Scope::Piece).map(|(id, field)| (field.name.clone().into(), value(id)));
        push_data(call.stack, &Value::map(names.into_iter().chain(fields)));
    });
    Ok(1)
}
