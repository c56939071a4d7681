//! Carrying out a command that has been checked.

use crate::board::{Area, Cell};
use crate::engine::command::check::Prepared;
use crate::engine::command::obstacles::User;
use crate::engine::command::types::copy_arguments;
use crate::engine::flow::event::Seen;
use crate::engine::hidden::{origin, tracking};
use crate::engine::state::{Activity, Actor, Cause, Change, Origin};
use crate::engine::{
    Action, Body, Command, Input, Match, Rejection, Reply, actors, answering, cargo, check, facing, movement,
    readiness, rerun, resolve, seeing, triggers, turns, waiting,
};
use crate::rules::{Apply, Cost, Fault, Order, PieceId, Value, VerbId, builtin};

pub fn carry_out(game: &mut Match, command: &Command, prepared: Prepared) -> Result<(), Fault> {
    let Some(seat) = game.deciding() else { return Ok(()) };
    if game.pause().is_some() {
        return answering::give(game, seat, command);
    }
    let answering = game.choice().is_some();
    origin::begin(game, game.choice().map_or(Origin::OPEN, |choice| origin::of_answer(game, choice)));
    match (command.action, command.piece, prepared) {
        (Action::Move, Some(piece), Some(path)) => waiting::queue_frame(game, movement::frame(game, piece, path))?,
        (Action::Wait, Some(piece), _) => readiness::exhaust(game, piece),
        (Action::End, ..) => turns::end_active(game),
        (Action::Verb(verb), piece, _) => use_verb(game, User { seat, piece }, verb, &command.arguments, answering)?,
        _ => {}
    }
    // The choice stays on the stack while it is answered, so that the answer can read its data.
    if answering {
        game.state.write(Change::Frame(None));
    }
    Ok(())
}

/// On a fork, carries out an allowed command with its triggers and frames, but leaves the
/// turn where it is. Its events add to those of the fork so far.
pub fn rehearse(game: &mut Match, command: &Command) -> Result<(), Fault> {
    let prepared = match (command.action, command.piece, command.arguments.first()) {
        (Action::Move, Some(piece), Some(&Value::Cell(goal))) => {
            Some(check::admit_move(game, piece, goal).map_err(|rejection| rejection.into_fault(&game.text(command)))?)
        }
        _ => None,
    };
    rehearse_prepared(game, command, prepared)
}

pub fn rehearse_prepared(game: &mut Match, command: &Command, prepared: Prepared) -> Result<(), Fault> {
    resolve::open_work(game);
    let (mark, outer) = (game.state.mark(), std::mem::replace(&mut game.work.is_rehearsal, true));
    let result = carry_out(game, command, prepared.clone()).and_then(|()| match game.pause() {
        Some(_) => Ok(()),
        None => turns::settle(game),
    });
    game.work.is_rehearsal = outer;
    rerun::conclude(game, result, || Some((Cause::Command(command.clone(), prepared), mark)))
}

/// Has a piece use one of its abilities at a script's bidding, with the checks, cost and cooldown
/// of a command. Returns whether it could.
pub fn use_ability(game: &mut Match, piece: PieceId, verb: VerbId, arguments: &[Value]) -> Result<bool, Fault> {
    let sorts = game.rules.verbs[verb].arguments.iter().map(|argument| argument.sort);
    let complete = sorts.len() == arguments.len() && sorts.zip(arguments).all(|(sort, value)| sort.fits(value));
    let able = complete && game.abilities(piece).contains(&verb);
    let Some(seat) = actors::seat_of(game, Actor::Piece(piece)).filter(|_| able) else { return Ok(false) };
    let user = User { seat, piece: Some(piece) };
    match check::admit_verb(game, user, verb, arguments) {
        Ok(()) => {
            let outer = game.work.origin;
            use_verb(game, user, verb, arguments, false)?;
            game.work.origin = outer;
            Ok(true)
        }
        Err(Rejection::Refused(_)) => Ok(false),
        Err(Rejection::Failed(fault)) => Err(fault),
    }
}

fn use_verb(game: &mut Match, user: User, id: VerbId, arguments: &[Value], answering: bool) -> Result<(), Fault> {
    let rules = game.rules.clone();
    let verb = &rules.verbs[id];
    if verb.secret {
        origin::conceal(game, user.seat);
    }
    origin::note_given(game, user.seat, user.piece, arguments);
    if verb.cooldown > 0 {
        let others = game.state.uses(user.holder()).iter().copied().filter(|used| used.0 != id);
        game.state.write(Change::Cooldowns(user.holder(), others.chain([(id, game.round())]).collect()));
    }
    if !answering {
        pay(game, user, verb.cost)?;
    }
    if let (true, Some(piece), Some(target @ (Value::Cell(_) | Value::Piece(_)))) =
        (rules.game.facing, user.piece, arguments.first())
    {
        // Turning would give a secret ability's target away.
        facing::turn(game, piece, if verb.secret { &Value::Nil } else { target })?;
    }
    announce(game, user, id, arguments)?;
    let own = [Value::from(user.piece)];
    let arguments = if verb.on_self { &own } else { arguments };
    let area = verb.area.map(|area| covered(game, area, user.piece, arguments.first()).into_iter().collect::<Value>());
    let inputs = [Input::Holder(user.holder()), Input::Values(arguments), Input::Values(area.as_slice())];
    match (verb.apply, arguments) {
        (Apply::Hook(hook), _) => game.run(hook, &inputs, Reply::Ignore),
        (Apply::Unload, &[Value::Piece(passenger), Value::Cell(cell)]) => cargo::unload(game, passenger, cell),
        (Apply::Unload, _) => Ok(()),
    }
}

/// The cost is paid first, so that the verb's script can give it back.
fn pay(game: &mut Match, user: User, cost: Cost) -> Result<(), Fault> {
    match user.piece.filter(|_| game.rules.game.order != Order::Seats) {
        _ if cost == Cost::Free => {}
        None => turns::end_active(game),
        Some(piece) => {
            let activity = game.state.activity(piece);
            let acted = activity.acted + 1;
            let spent = acted >= game.count(piece, builtin::ACTIONS)?
                && !game.rules.kinds[game.piece(piece).kind].moves_after_acting;
            game.state
                .write(Change::Activity(piece, Activity { acted, done: spent || cost == Cost::Turn, ..activity }));
        }
    }
    Ok(())
}

fn announce(game: &mut Match, user: User, verb: VerbId, arguments: &[Value]) -> Result<(), Fault> {
    let aware = origin::audience(game);
    if let Some(piece) = user.piece {
        tracking::hide(game, piece, game.state.hidden_from(piece) & !aware);
    }
    let piece = seeing::mention_any(game, user.piece)?;
    let audience = piece.map_or(aware, |piece| piece.1 & aware) | user.seat.into();
    let mut informed = audience;
    for argument in arguments {
        informed = informed & seeing::witnesses_of_value(game, argument)?;
    }
    let arguments = Seen(copy_arguments(arguments, None), informed | user.seat.into());
    triggers::emit(game, Body::Used { seat: user.seat, piece, verb: Seen(verb, audience), arguments })
}

/// The cells that a command's area covers, for a client to show before it is given.
pub fn area_of(game: &Match, command: &Command) -> Vec<Cell> {
    let Action::Verb(verb) = command.action else { return Vec::new() };
    game.rules.verbs[verb].area.map_or(Vec::new(), |area| covered(game, area, command.piece, command.arguments.first()))
}

/// The cells of an area that a piece, or a seat, aims at a target.
pub fn covered(game: &Match, area: Area, user: Option<PieceId>, target: Option<&Value>) -> Vec<Cell> {
    let origin = user.and_then(|id| game.piece(id).cell());
    let target = match target {
        Some(&Value::Cell(cell)) => Some(cell),
        Some(&Value::Piece(id)) => game.piece(id).cell(),
        _ => origin,
    };
    let mut cells = Vec::new();
    if let Some(target) = target {
        area.cells(&game.sight(), origin.unwrap_or(target), target, &mut cells);
    }
    cells
}
