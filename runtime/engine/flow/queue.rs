//! The order of the turns of a round.

use std::collections::BTreeSet;

use crate::engine::state::{Activity, Actor, Change, Slot, Stage};
use crate::engine::{Holder, Match, actors, stats, timeline};
use crate::rules::{Category, Diagnostic, Fault, HookId, Order, PieceId, Seat, Seats, Value, builtin};
use smallvec::SmallVec;

const LONGEST_QUEUE: usize = 100_000;

pub(in crate::engine) type Queue = SmallVec<[Slot; 8]>;

/// Lists the round's turns after those that were granted since the last round ran out.
pub fn begin_round(game: &mut Match) -> Result<(), Fault> {
    let mut queue = Queue::from_slice(remaining(game));
    match game.rules.game.timeline {
        Some(timeline) => timeline::begin_round(game, timeline),
        None => list_usual_turns(game, &mut queue)?,
    }
    if game.rules.game.round.is_some() && game.rules.game.order != Order::Seats {
        renew_second_turns(game, &mut queue);
    }
    set_queue(game, &queue)
}

/// A piece that has two turns in a round, its own or its seat's, has points in both.
fn renew_second_turns(game: &Match, queue: &mut Queue) {
    let (mut pieces, mut whole_seats, mut any_seats) = (BTreeSet::new(), Seats::NONE, Seats::NONE);
    for slot in queue {
        let Slot::Turn(actor) = *slot else { continue };
        let seat: Seats = actors::seat_of(game, actor).into_iter().collect();
        let is_second = match actor {
            Actor::Seat(_) => any_seats & seat != Seats::NONE,
            Actor::Piece(id) => !pieces.insert(id) || whole_seats & seat != Seats::NONE,
        };
        any_seats |= seat;
        whole_seats |= if matches!(actor, Actor::Seat(_)) { seat } else { Seats::NONE };
        if is_second {
            *slot = Slot::Extra(actor);
        }
    }
}

/// Appends the turns of a round that started now, before any is granted or skipped.
#[inline]
pub fn list_usual_turns(game: &mut Match, queue: &mut Queue) -> Result<(), Fault> {
    match (game.rules.game.round, game.rules.game.order) {
        (Some(hook), _) => queue.extend(scripted_round(game, hook)?),
        (None, Order::Initiative | Order::Timeline) => {
            queue.extend(initiative(game)?.into_iter().map(|piece| Slot::Turn(Actor::Piece(piece))));
        }
        (None, _) => game.seats().for_each(|seat| queue.push(Slot::Turn(Actor::Seat(seat)))),
    }
    Ok(())
}

pub fn scripted_round(game: &mut Match, hook: HookId) -> Result<Vec<Slot>, Fault> {
    let steps = game.ask(hook, &[])?;
    let span = &game.rules.hooks[hook.0 as usize];
    let wrong = || Diagnostic::new("`round` must return a list of seats, pieces and ids of effects");
    let slot = |step: &Value| match step {
        Value::Int(seat) => Ok(Slot::Turn(Actor::Seat(game.seat_numbered(*seat)?))),
        Value::Piece(piece) => Ok(Slot::Turn(Actor::Piece(*piece))),
        Value::Text(effect) => Ok(Slot::Effect(game.rules.effects.resolve(effect, span.owner())?)),
        _ => Err(wrong()),
    };
    steps.as_list().ok_or_else(wrong).and_then(|steps| steps.iter().map(slot).collect()).map_err(|fault| fault.at(span))
}

/// The seats' units on the board, fastest first.
pub fn initiative(game: &mut Match) -> Result<Vec<PieceId>, Fault> {
    by_speed(game, &units_with_turns(game), -1, game.state.turn().last_seat)
}

/// The seats' units on the board, in id order.
pub fn units_with_turns(game: &Match) -> Vec<PieceId> {
    let takes_turns = |&id: &PieceId| {
        let piece = game.piece(id);
        piece.owner.is_some() && piece.cell().is_some() && game.rules.kinds[piece.kind].category == Category::Unit
    };
    game.state.living().iter().copied().filter(takes_turns).collect()
}

/// Sorts by speed times `sign`. Among equals the seats alternate, beginning after the one that
/// moved last, and a seat's own pieces go in id order.
pub fn by_speed(
    game: &mut Match,
    pieces: &[PieceId],
    sign: i64,
    mut last: Option<Seat>,
) -> Result<Vec<PieceId>, Fault> {
    let mut ranked = Vec::with_capacity(pieces.len());
    for &id in pieces {
        ranked.push((sign * game.stat(Holder::Piece(id), builtin::SPEED)?, id, game.piece(id).owner));
    }
    ranked.sort_unstable();
    for first in 0..ranked.len() {
        let equals = (first..ranked.len()).take_while(|&index| ranked[index].0 == ranked[first].0);
        let next = equals.min_by_key(|&index| precedence(ranked[index].2, last)).unwrap_or(first);
        ranked[first..=next].rotate_right(1);
        last = ranked[first].2;
    }
    Ok(ranked.into_iter().map(|entry| entry.1).collect())
}

/// A death or a skipped turn can leave a seat next that has just moved. A piece of another seat
/// that is as fast then goes before it.
pub fn keep_seats_alternating(game: &mut Match) -> Result<(), Fault> {
    let (last, mut tie, mut best) = (game.state.turn().last_seat, None, None);
    for index in 0..remaining(game).len() {
        let slot = remaining(game)[index];
        let (Slot::Turn(Actor::Piece(id)) | Slot::Resume(Actor::Piece(id))) = slot else { break };
        let Some(seat) = actors::seat_of(game, Actor::Piece(id)) else { continue };
        let rank = (matches!(slot, Slot::Resume(_)), game.stat(Holder::Piece(id), builtin::SPEED)?);
        if tie.get_or_insert((rank, index)).0 != rank {
            break;
        }
        let claim = (precedence(Some(seat), last), index);
        best = Some(best.map_or(claim, |best| claim.min(best)));
    }
    match (tie, best) {
        (Some((_, first)), Some((_, next))) if first != next => {
            let mut queue = remaining(game).to_vec();
            queue[first..=next].rotate_right(1);
            set_queue(game, &queue)
        }
        _ => Ok(()),
    }
}

/// Refreshes the pieces of a granted turn, and has the turns that they still have this round
/// do so too, or they would come to those with nothing left. A turn that was put off goes on
/// with what was left of it.
pub fn begin_extra_turn(game: &mut Match, actor: Actor) -> Result<(), Fault> {
    let mut interrupted = game.state.schedule().interrupted.clone();
    for piece in actors::pieces_of(game, actor) {
        let is_resumed =
            |slot: &Slot| matches!(*slot, Slot::Resume(other) if actors::acts_for(game, other, Holder::Piece(piece)));
        if remaining(game).iter().any(is_resumed) && interrupted.iter().all(|entry| entry.0 != piece) {
            interrupted.push((piece, game.state.activity(piece)));
        }
        actors::refresh(game, piece);
    }
    game.state.write(Change::Interrupted(interrupted));
    let shares =
        |other: Actor| actors::acts_for(game, actor, other.into()) || actors::acts_for(game, other, actor.into());
    let renewed = |&slot: &Slot| match slot {
        Slot::Turn(other) if shares(other) => Slot::Extra(other),
        slot => slot,
    };
    let queue: Vec<_> = remaining(game).iter().map(renewed).collect();
    set_queue(game, &queue)
}

/// Takes out what some pieces had used up of the turns that they put off.
pub fn take_interrupted(game: &mut Match, is_taken: impl Fn(&Match, PieceId) -> bool) -> Vec<(PieceId, Activity)> {
    let (taken, kept): (Vec<_>, _) =
        game.state.schedule().interrupted.iter().partition(|entry| is_taken(game, entry.0));
    if !taken.is_empty() {
        game.state.write(Change::Interrupted(kept));
    }
    taken
}

/// Moves the rest of a turn to the end of the round. Pieces that wait resume slowest first.
pub fn delay_turn(game: &mut Match, actor: Actor) -> Result<(), Fault> {
    let (mut queue, mut waiting) = (Vec::new(), Vec::new());
    for &slot in remaining(game).iter().chain([&Slot::Resume(actor)]) {
        match slot {
            Slot::Resume(Actor::Piece(piece)) => waiting.extend(game.piece(piece).alive().then_some(piece)),
            _ => queue.push(slot),
        }
    }
    let last = queue.iter().rev().find_map(|slot| actors::seat_of(game, slot.actor()?)).or(game.state.turn().last_seat);
    queue.extend(by_speed(game, &waiting, 1, last)?.into_iter().map(|piece| Slot::Resume(Actor::Piece(piece))));
    game.change_turn(|turn| (turn.stage, turn.active, turn.closing) = (Stage::BetweenTurns, None, None));
    set_queue(game, &queue)
}

/// Gives a turn, with fresh points and actions, straight after the active one.
pub fn grant_turn(game: &mut Match, actor: Actor) -> Result<(), Fault> {
    let queue: Vec<_> = [Slot::Extra(actor)].iter().chain(remaining(game)).copied().collect();
    set_queue(game, &queue)
}

/// Drops the next turn that an actor has this round, or on a timeline takes a turn's charge. Returns whether it had one.
pub fn skip_turn(game: &mut Match, actor: Actor) -> Result<bool, Fault> {
    let mut queue = remaining(game).to_vec();
    let Some(position) = queue.iter().position(|slot| slot.actor() == Some(actor)) else {
        let (Some(timeline), Actor::Piece(_)) = (game.rules.game.timeline, actor) else { return Ok(false) };
        return stats::add(game, actor.into(), timeline.charge, -timeline.full).map(|()| true);
    };
    queue.remove(position);
    set_queue(game, &queue).map(|()| true)
}

pub fn remaining(game: &Match) -> &[Slot] {
    &game.state.schedule().queue[game.state.turn().next as usize..]
}

pub fn set_queue(game: &mut Match, queue: &[Slot]) -> Result<(), Fault> {
    if queue.len() > LONGEST_QUEUE {
        return Err(Diagnostic::new(format!("a round has more than {LONGEST_QUEUE} turns")));
    }
    if game.state.schedule().queue != queue {
        game.state.write(Change::Queue(queue.to_vec()));
    }
    game.change_turn(|turn| turn.next = 0);
    Ok(())
}
/// Among pieces of equal speed the least goes first: the seat after the one that moved last.
pub fn precedence(seat: Option<Seat>, last: Option<Seat>) -> (bool, Option<Seat>) {
    (seat <= last, seat)
}
