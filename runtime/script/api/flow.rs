//! The course of a match: speech, choices, effects that wait, turns and the end.

use crate::engine::{
    Actor, Choice, Match, Origin, Secret, actors, execute, grammar, listing, outcome, queue, readiness, speech, turns,
    waiting,
};
use crate::rules::{Diagnostic, Fault, PieceId, Seat, Seats, Value};
use crate::script::call::{Call, Native, Returned};
use crate::script::convert::{push_array, push_data};

pub const METHODS: &[Native] = &[
    Native::effect("log", log),
    Native::effect("emit", emit),
    Native::effect("ask", ask),
    Native::effect("use", use_ability),
    Native::effect("after", after),
    Native::effect("schedule", schedule),
    Native::effect("end_turn", |_, game| {
        turns::end_active(game);
        Ok(0)
    }),
    Native::effect("delay_turn", |_, game| {
        turns::delay_active(game);
        Ok(0)
    }),
    Native::effect("grant_turn", |call, game| queue::grant_turn(game, call.actor(game, 2)?).map(|()| 0)),
    Native::effect("skip_turn", |call, game| call.give(queue::skip_turn(game, call.actor(game, 2)?)?)),
    Native::effect("refresh", |call, game| call.piece(2).map(|piece| actors::refresh(game, piece)).map(|()| 0)),
    Native::effect("exhaust", |call, game| call.piece(2).map(|piece| readiness::exhaust(game, piece)).map(|()| 0)),
    Native::effect("finish", finish),
    Native::query("winners", |call, game| {
        call.give(outcome::prospective(game)?.map(|outcome| outcome.winners.iter().collect::<Value>()))
    }),
    Native::query("upcoming", upcoming),
    Native::query("initiative", |call, game| {
        game.note(Secret::Roster(None));
        call.give_all(queue::initiative(game)?)
    }),
    Native::query("commands", commands),
];

fn log(call: Call, game: &mut Match) -> Returned {
    let (text, audience) = (call.text(2)?, call.optional(3, |call, slot| call.seats(game, slot))?);
    call.stack.vm.budget.charge(text.len())?;
    speech::log(game, text, audience.unwrap_or(Seats::ALL)).map(|()| 0)
}

fn emit(call: Call, game: &mut Match) -> Returned {
    let signal = call.id(&game.rules().signals, 2)?;
    let data = call.optional(3, |call, slot| call.table(slot).and_then(|()| call.value(slot)))?.unwrap_or_default();
    speech::signal(game, signal, data, call.optional(4, |call, slot| call.seats(game, slot))?).map(|()| 0)
}

pub fn owner_to_ask(game: &Match, id: PieceId) -> Result<Seat, Fault> {
    game.piece(id).owner.ok_or_else(|| Diagnostic::new(format!("{} has no owner to ask", game.title(id))))
}

fn ask(call: Call, game: &mut Match) -> Returned {
    let (seat, piece) = match call.actor(game, 2)? {
        Actor::Seat(seat) => (seat, None),
        Actor::Piece(id) => (owner_to_ask(game, id)?, Some(id)),
    };
    let mut verbs = Vec::new();
    for verb in call.one_or_many(3, |slot| call.id(&game.rules().verbs, slot))? {
        verbs.extend((!verbs.contains(&verb)).then_some(verb));
    }
    let [data, prompt, optional] = call.options(4, ["data", "prompt", "optional"])?;
    let optional = call.optional(optional, Call::flag)? == Some(true);
    let (prompt, data) = (call.optional(prompt, Call::label)?, call.value(data)?);
    waiting::queue_choice(game, Choice { seat, piece, verbs, optional, prompt, data, origin: Origin::OPEN }).map(|()| 0)
}

fn use_ability(call: Call, game: &mut Match) -> Returned {
    let (piece, verb) = (call.piece(2)?, call.id(&game.rules().verbs, 3)?);
    let given = (4..=call.stack.top()).map(|slot| call.value(slot)).take_while(|value| *value != Ok(Value::Nil));
    let arguments = given.collect::<Result<Vec<_>, _>>()?;
    call.give(execute::use_ability(game, piece, verb, &arguments)?)
}

fn after(call: Call, game: &mut Match) -> Returned {
    waiting::queue_effect(game, call.id(&game.rules().effects, 2)?, call.value(3)?).map(|()| 0)
}

fn schedule(call: Call, game: &mut Match) -> Returned {
    let effect = call.id(&game.rules().effects, 2)?;
    let [rounds, at, data] = call.options(3, ["rounds", "at", "data"])?;
    let at_end =
        call.optional(at, |call, slot| call.word(slot, &[("round_start", false), ("round_end", true)]))? == Some(true);
    let rounds = call.optional(rounds, Call::count)?.unwrap_or(u32::from(!at_end));
    waiting::put_off(game, effect, game.round().saturating_add(rounds), at_end, call.value(data)?).map(|()| 0)
}

fn finish(call: Call, game: &mut Match) -> Returned {
    outcome::finish(game, outcome::read(game, &call.value(2)?, call.owners().next().unwrap_or_default())?).map(|()| 0)
}

fn upcoming(call: Call, game: &mut Match) -> Returned {
    game.note(Secret::Roster(None));
    call.give_all(turns::next_turns(game)?.into_iter().map(|actor| match actor {
        Actor::Seat(seat) => Value::from(seat),
        Actor::Piece(piece) => piece.into(),
    }))
}

/// The commands of the deciding seat, each an array of its verb and what follows it.
fn commands(call: Call, game: &mut Match) -> Returned {
    let Some(seat) = game.deciding().filter(|_| game.is_looking()) else {
        return Err(Diagnostic::new("`commands` is for an AI or a panel, while a seat has a decision to make"));
    };
    let options = listing::afresh(game, seat)?;
    call.stack.vm.budget.charge(options.len())?;
    push_array(call.stack, options.iter(), |command| {
        let words = [grammar::verb_word(game, command.action).into()]
            .into_iter()
            .chain(command.piece.map(Value::Piece))
            .chain(command.arguments);
        push_array(call.stack, words, |word| push_data(call.stack, &word));
    });
    Ok(1)
}
