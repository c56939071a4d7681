//! Whether a command is allowed.

use std::sync::Arc;

use super::obstacles::User;
use super::refusal::refuse;
use crate::board::Cell;
use crate::engine::{
    Action, Actor, Command, Input, Match, Rejection, answering, candidates, fork, grammar, listing, naming, obstacles,
    refusal,
};
use crate::rules::{Choices, Detail, Fault, Order, PieceId, Seat, Value, VerbId, message};

/// What checking found out that carrying the command out needs: the path of a move.
pub type Prepared = Option<Arc<[Cell]>>;

impl Match {
    /// Says whether a command would be accepted.
    ///
    /// # Errors
    /// Why not.
    pub fn check(&mut self, command: &Command) -> Result<(), Rejection> {
        admit(self, command).map(drop)
    }
}

pub fn admit(game: &mut Match, command: &Command) -> Result<Prepared, Rejection> {
    let Some(seat) = game.deciding() else { return refuse(message!("refusal-over")) };
    if let Some(pause) = game.pause() {
        return answering::admit(game, pause, seat, command).map(|()| None);
    }
    if listing::has_allowed(game, command) {
        let (Action::Move, Some(piece), Some(&Value::Cell(goal))) =
            (command.action, command.piece, command.arguments.first())
        else {
            return Ok(None);
        };
        return fork::as_known_to_decider(game, seat, |game| admit_move(game, piece, goal).map(Some));
    }
    fork::as_known_to_decider(game, seat, |game| admit_as_known(game, seat, command))
}

fn admit_as_known(game: &mut Match, seat: Seat, command: &Command) -> Result<Prepared, Rejection> {
    if matches!(command.action, Action::Choose | Action::Done) && game.choice().is_none() {
        return refuse(message!("refusal-only-an-answer", word = grammar::verb_word(game, command.action)));
    }
    let values = || command.piece.map(Value::Piece).into_iter().chain(command.arguments.iter().cloned());
    let signature = grammar::signature(game, command.action);
    let on_board = |value: &Value| !matches!(value, Value::Cell(cell) if !game.board().has(*cell));
    let well_formed = command.piece.is_some() == grammar::is_by_piece(game, command.action)
        && signature.len() == values().count()
        && signature.iter().zip(values()).all(|(sort, value)| sort.fits(&value) && on_board(&value));
    if !well_formed {
        return refuse(message!("refusal-usage", usage = game.usage(command.action)));
    }
    let user = User { seat, piece: command.piece };
    admit_user(game, user, command.action)?;
    match (command.action, command.piece, command.arguments.first()) {
        (Action::Move, Some(piece), Some(&Value::Cell(goal))) => return admit_move(game, piece, goal).map(Some),
        (Action::Wait, Some(piece), _) if !game.is_ready(piece)? => {
            return refuse(message!("refusal-nothing-left", piece = naming::piece(game, piece)));
        }
        (Action::Verb(verb), ..) => admit_verb(game, user, verb, &command.arguments)?,
        _ => {}
    }
    let last_resort = match command.action {
        Action::Verb(verb) => game.rules.verbs[verb].last_resort,
        Action::End => game.rules.game.order == Order::Seats,
        Action::Decline => game.choice().is_some_and(|choice| !choice.optional),
        Action::Move | Action::Wait | Action::Choose | Action::Done => false,
    };
    if last_resort && !listing::afresh(game, seat)?.contains(command) {
        return refuse(message!("refusal-last-resort", word = grammar::verb_word(game, command.action)));
    }
    Ok(None)
}

/// Whether this user may be given this action now, whatever its arguments.
fn admit_user(game: &Match, user: User, action: Action) -> Result<(), Rejection> {
    let word = grammar::verb_word(game, action);
    if let Some(id) = user.piece {
        if !game.is_known(user.seat, id) {
            return refuse(message!("refusal-unseen-piece", id = id.to_string()));
        }
        if game.piece(id).owner != Some(user.seat) {
            return refuse(message!("refusal-not-yours", piece = naming::piece(game, id), seat = user.seat));
        }
    }
    if let Some(choice) = game.choice() {
        let answers = matches!(action, Action::Verb(verb) if obstacles::is_answer(game, user, verb));
        if answers || action == Action::Decline {
            return Ok(());
        }
        return refuse(refusal::of_unanswered_choice(game, user, choice.piece, &choice.verbs));
    }
    refuse(match (action, user.piece, game.active()) {
        (Action::Decline, ..) => message!("refusal-no-choice"),
        (Action::Verb(verb), ..) if game.rules.verbs[verb].asked => message!("refusal-only-an-answer", word = word),
        (Action::Move | Action::Wait, ..) if !game.rules.game.order.native_words().contains(&word) => {
            message!("refusal-not-in-game", word = word)
        }
        (_, Some(id), Some(Actor::Piece(active))) if id != active => {
            message!("refusal-turn-of", piece = naming::piece(game, active))
        }
        (Action::Verb(verb), Some(id), _) if !game.abilities(id).contains(&verb) => {
            let ability = Detail::named("ability", &game.rules.verbs, verb);
            message!("refusal-lacks-ability", piece = naming::piece(game, id), ability = ability)
        }
        _ => return Ok(()),
    })
}

pub fn admit_move(game: &mut Match, id: PieceId, goal: Cell) -> Result<Arc<[Cell]>, Rejection> {
    let points = game.points(id)?;
    match game.path(id, goal, points)?.filter(|_| game.piece(id).cell() != Some(goal)) {
        Some((_, path)) => Ok(path),
        None => refuse(refusal::of_move(game, id, goal, points)?),
    }
}

/// The values, refused or not, that a verb's next argument has after some others; none if it would be refused before that.
pub fn values_for(game: &mut Match, user: User, verb: VerbId, earlier: &[Value]) -> Result<Vec<Value>, Fault> {
    let admitted = admit_user(game, user, Action::Verb(verb)).and_then(|()| admit_verb(game, user, verb, earlier));
    if game.pause().is_some() || admitted.is_err() {
        return Ok(Vec::new());
    }
    let rules = game.rules.clone();
    let aim = obstacles::aim(game, user, verb, &rules.verbs[verb].arguments[earlier.len()], earlier)?;
    let (offered, described) = listing::describing(game, |game| candidates::of(game, &aim));
    Ok(offered?.into_iter().chain(described.into_iter().map(|each| each.option.value)).collect())
}

pub fn admit_verb(game: &mut Match, user: User, verb: VerbId, arguments: &[Value]) -> Result<(), Rejection> {
    let rules = game.rules.clone();
    if let Some(obstacle) = obstacles::to_using(game, user, verb)? {
        return refuse(refusal::of_obstacle(game, &obstacle, user, verb, &Value::Nil));
    }
    for (index, (argument, value)) in rules.verbs[verb].arguments.iter().zip(arguments).enumerate() {
        let aim = obstacles::aim(game, user, verb, argument, &arguments[..index])?;
        if !matches!(argument.choices, Choices::Board) {
            let (offered, described) = listing::describing(game, |game| candidates::of(game, &aim));
            let offered = offered?;
            let is_unseen = value.as_piece().is_some_and(|id| !game.is_known(user.seat, id));
            if !is_unseen && !offered.contains(value) {
                let mut reason =
                    described.into_iter().find(|each| each.option.value == *value).and_then(|each| each.option.refused);
                if let (None, Some(hook)) = (&reason, argument.why_not) {
                    let inputs =
                        [Input::Holder(user.holder()), Input::Values(aim.earlier), Input::Value(value.clone())];
                    reason = game.ask(hook, &inputs)?.as_text().map(Into::into);
                }
                return refuse(match reason.filter(|reason| !reason.is_empty()) {
                    Some(reason) => message!("said-by-mod", text = Detail::text(reason)),
                    None => refusal::of_stray_value(game, verb, value, &offered),
                });
            }
        }
        if let Some(obstacle) = obstacles::to_argument(game, &aim, value)? {
            return refuse(refusal::of_obstacle(game, &obstacle, user, verb, value));
        }
    }
    Ok(())
}
