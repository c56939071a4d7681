//! What keeps a user from a verb, or a value from being an argument.
//!
//! Listing and checking ask the same two questions, [`to_using`] and [`to_argument`], so they cannot disagree.

use crate::board::Cell;
use crate::engine::{Holder, Input, Match, Relation, Secret, candidates, cargo, readiness, stats};
use crate::rules::{Argument, ArgumentType, Choices, Cost, Fault, PieceId, Seat, StatusId, Value, VerbId, builtin};
use smallvec::SmallVec;

/// Who uses a verb.
#[derive(Clone, Copy)]
pub struct User {
    pub seat: Seat,
    pub piece: Option<PieceId>,
}

impl User {
    pub fn holder(self) -> Holder {
        self.piece.map_or(Holder::Seat(self.seat), Holder::Piece)
    }
}

/// What is worked out once for all the candidates of an argument.
pub struct Aim<'a> {
    pub user: User,
    pub verb: VerbId,
    pub argument: &'a Argument,
    pub earlier: &'a [Value],
    pub from: SmallVec<[Cell; 4]>,
    pub range: Option<(u32, u32)>,
}

/// What stands in the way of a verb or an argument.
pub enum Obstacle {
    Done,
    NoAction,
    Carried,
    Forbidden(StatusId),
    CoolingUntil(u32),
    Unseen,
    NotA(ArgumentType),
    OffTheBoard,
    OutOfRange { distance: u32, min: u32, max: u32 },
    NoSight,
    Script(Option<std::sync::Arc<str>>),
}

/// The round in which a verb that is cooling down is ready again.
#[inline]
pub fn ready_in(game: &Match, holder: Holder, verb: VerbId) -> Option<u32> {
    let cooldown = Some(game.rules.verbs[verb].cooldown).filter(|&cooldown| cooldown > 0)?;
    let used = game.state.uses(holder).iter().find(|used| used.0 == verb)?.1;
    Some(used.saturating_add(cooldown)).filter(|&ready| ready > game.round())
}

/// What keeps a user from a verb that it has. An answer to a choice needs no action.
pub fn to_using(game: &mut Match, user: User, id: VerbId) -> Result<Option<Obstacle>, Fault> {
    let verb = &game.rules.verbs[id];
    let (cost, usable) = (verb.cost, verb.usable);
    if !verb.while_carried && user.piece.is_some_and(|piece| cargo::is_passenger(game, piece)) {
        return Ok(Some(Obstacle::Carried));
    }
    if let Some(round) = ready_in(game, user.holder(), id) {
        return Ok(Some(Obstacle::CoolingUntil(round)));
    }
    if let Some(piece) = user.piece {
        if let Some(status) = readiness::forbidding(game, piece, |status| status.forbids_acting) {
            return Ok(Some(Obstacle::Forbidden(status)));
        }
        let activity = game.state.activity(piece);
        let is_spent =
            activity.done || (cost != Cost::Free && activity.acted >= game.count(piece, builtin::ACTIONS)?);
        if is_spent && !is_answer(game, user, id) {
            return Ok(Some(if activity.done { Obstacle::Done } else { Obstacle::NoAction }));
        }
    }
    let Some(hook) = usable else { return Ok(None) };
    Ok(game.objection(hook, &[Input::Holder(user.holder())])?.map(Obstacle::Script))
}

pub fn is_answer(game: &Match, user: User, verb: VerbId) -> bool {
    game.choice().is_some_and(|choice| choice.piece == user.piece && choice.verbs.contains(&verb))
}

#[inline(always)]
pub fn aim<'a>(
    game: &mut Match,
    user: User,
    verb: VerbId,
    argument: &'a Argument,
    earlier: &'a [Value],
) -> Result<Aim<'a>, Fault> {
    let from = user.piece.map(|piece| game.cells_of(piece)).unwrap_or_default();
    Ok(Aim { user, verb, argument, earlier, from, range: range_of(game, argument, user.piece)? })
}

#[inline]
pub fn range_of(game: &mut Match, argument: &Argument, piece: Option<PieceId>) -> Result<Option<(u32, u32)>, Fault> {
    let (Some((min, max)), Some(piece)) = (argument.range, piece) else { return Ok(None) };
    Ok(Some((stats::bound(game, piece, min)?, stats::bound(game, piece, max)?)))
}

/// What keeps a value of the right type from being an argument.
#[inline]
pub fn to_argument(game: &mut Match, aim: &Aim, value: &Value) -> Result<Option<Obstacle>, Fault> {
    if let (&Value::Cell(cell), ArgumentType::Empty) = (value, aim.argument.sort) {
        game.note(Secret::Occupant(cell));
    }
    let bar = match *value {
        Value::Piece(id) => to_piece(game, aim, id),
        Value::Cell(cell) if aim.argument.sort == ArgumentType::Empty && !game.is_empty(cell) => {
            Some(Obstacle::NotA(ArgumentType::Empty))
        }
        Value::Cell(cell) => to_reaching(game, aim, &[cell]),
        _ => None,
    };
    let (None, Some(hook)) = (&bar, aim.argument.allow) else { return Ok(bar) };
    let inputs = [Input::Holder(aim.user.holder()), Input::Values(aim.earlier), Input::Value(value.clone())];
    Ok(game.objection(hook, &inputs)?.map(Obstacle::Script))
}

pub fn to_piece(game: &Match, aim: &Aim, id: PieceId) -> Option<Obstacle> {
    let (piece, sort) = (game.piece(id), aim.argument.sort);
    let relation = game.relation(Some(aim.user.seat), piece.owner);
    if !game.is_known(aim.user.seat, id) {
        Some(Obstacle::Unseen)
    } else if (sort == ArgumentType::Enemy && relation != Relation::Enemy)
        || (sort == ArgumentType::Ally && relation != Relation::Ally)
    {
        Some(Obstacle::NotA(sort))
    } else if piece.cell().is_some() {
        to_reaching(game, aim, &game.state.cells_of(&piece))
    } else {
        (aim.range.is_some() || matches!(aim.argument.choices, Choices::Board)).then_some(Obstacle::OffTheBoard)
    }
}

#[inline]
pub fn to_reaching(game: &Match, aim: &Aim, target: &[Cell]) -> Option<Obstacle> {
    let Some(distance) = game.distance_between(&aim.from, target) else {
        return aim.range.map(|_| Obstacle::OffTheBoard);
    };
    match aim.range {
        Some((min, max)) if distance < min || distance > max => Some(Obstacle::OutOfRange { distance, min, max }),
        _ => (aim.argument.needs_sight
            && !game.sight().is_open_within(distance)
            && !game.sight_between(&aim.from, target))
        .then_some(Obstacle::NoSight),
    }
}

/// Whether a piece could aim an ability at a target from where it stands, action or no action.
pub fn can_target(game: &mut Match, id: PieceId, verb: VerbId, target: &Value) -> Result<bool, Fault> {
    let rules = game.rules.clone();
    let (piece, argument) = (game.piece(id), rules.verbs[verb].arguments.first());
    let (true, Some(seat), Some(argument)) =
        (piece.alive(), piece.owner, argument.filter(|argument| argument.sort.fits(target)))
    else {
        return Ok(false);
    };
    if readiness::forbidding(game, id, |status| status.forbids_acting).is_some() {
        return Ok(false);
    }
    let aim = aim(game, User { seat, piece: Some(id) }, verb, argument, &[])?;
    if !matches!(argument.choices, Choices::Board) && !candidates::of(game, &aim)?.contains(target) {
        return Ok(false);
    }
    Ok(to_argument(game, &aim, target)?.is_none())
}
