//! Why a command is refused, as a code with the numbers that a player needs.

use super::obstacles::{Obstacle, User};
use crate::board::{Cell, Hindrance, Topology};
use crate::engine::{Action, Match, Rejection, cargo, naming, paths, readiness};
use crate::rules::{ArgumentType, Detail, Fault, Message, PieceId, Value, VerbId, message};

/// How many of an argument's options a refusal lists.
const LISTED: usize = 12;

pub fn refuse<T>(reason: Message) -> Result<T, Rejection> {
    Err(Rejection::Refused(reason))
}

/// For what stands in the way of a verb, or of `value` as its argument.
pub fn of_obstacle(game: &Match, obstacle: &Obstacle, user: User, verb: VerbId, value: &Value) -> Message {
    let ability = Detail::named("ability", &game.rules.verbs, verb);
    let (user, target) =
        (user.piece.map_or(user.seat.into(), |id| naming::piece(game, id)), naming::value(game, value));
    match (obstacle, value) {
        // Its kind would be the secret.
        (Obstacle::Unseen, Value::Piece(id)) => message!("refusal-unseen-piece", id = id.to_string()),
        (Obstacle::Done, _) => message!("refusal-finished", piece = user),
        (Obstacle::Carried, _) => message!("refusal-carried", piece = user),
        (Obstacle::NoAction, _) => message!("refusal-no-action", user = user),
        (&Obstacle::Forbidden(status), _) => {
            message!("refusal-cannot-act", user = user, status = Detail::named("status", &game.rules.statuses, status))
        }
        (&Obstacle::CoolingUntil(ready), _) => {
            message!("refusal-cooling", ability = ability, ready = ready, round = game.round())
        }
        (Obstacle::NotA(ArgumentType::Empty), _) => message!("refusal-not-empty", ability = ability, target = target),
        (Obstacle::NotA(ArgumentType::Ally), _) => message!("refusal-not-ally", ability = ability, target = target),
        (Obstacle::NotA(_), _) => message!("refusal-not-enemy", ability = ability, target = target),
        (Obstacle::OffTheBoard | Obstacle::Unseen, _) => {
            message!("refusal-off-board", ability = ability, user = user, target = target)
        }
        (&Obstacle::OutOfRange { distance, min, max }, _) => {
            let range =
                if min == max { min.into() } else { Detail::from(message!("name-range", min = min, max = max)) };
            message!(
                "refusal-out-of-range",
                target = target,
                distance = distance,
                user = user,
                ability = ability,
                range = range
            )
        }
        (Obstacle::NoSight, _) => message!("refusal-no-sight", user = user, target = target),
        (Obstacle::Script(Some(reason)), _) => message!("said-by-mod", text = Detail::text(reason.clone())),
        (Obstacle::Script(None), Value::Nil) => message!("refusal-not-now", user = user, ability = ability),
        (Obstacle::Script(None), _) => message!("refusal-not-on", user = user, ability = ability, target = target),
    }
}

/// For a value that is none of those `offered` for an argument.
pub fn of_stray_value(game: &Match, verb: VerbId, value: &Value, offered: &[Value]) -> Message {
    let (target, ability) = (naming::value(game, value), Detail::named("ability", &game.rules.verbs, verb));
    if offered.is_empty() {
        return message!("refusal-no-options", target = target, ability = ability);
    }
    message!("refusal-not-an-option", target = target, ability = ability, options = listed(game, offered))
}

/// The same for an answer to a hook's question.
pub fn of_stray_answer(game: &Match, value: &Value, offered: &[Value]) -> Message {
    message!("refusal-not-an-answer", answer = naming::word(value, game.board()), options = listed(game, offered))
}

fn listed(game: &Match, offered: &[Value]) -> Detail {
    let more = (offered.len() > LISTED).then(|| message!("name-more", count = (offered.len() - LISTED) as i64).into());
    let words = offered.iter().take(LISTED).map(|value| Detail::from(naming::word(value, game.board())));
    Detail::list(message!("between-items"), words.chain(more))
}

/// For a move that a piece with so many points cannot make.
pub fn of_move(game: &mut Match, id: PieceId, goal: Cell, points: u32) -> Result<Message, Fault> {
    let (state, piece, cell) = (game.piece(id), naming::piece(game, id), game.board().name(goal));
    let other = game.occupants(goal).next().filter(|&other| other != id && !game.is_empty(goal));
    let boards = cargo::carrier_on(game, goal, id).is_some();
    Ok(
        match (state.cell(), readiness::forbidding(game, id, |status| status.forbids_moving), other.filter(|_| !boards))
        {
            (None, ..) => message!("refusal-not-on-board", piece = piece),
            (Some(here), ..) if here == goal => message!("refusal-already-there", piece = piece, cell = cell),
            (_, Some(status), _) => {
                message!(
                    "refusal-cannot-move",
                    piece = piece,
                    status = Detail::named("status", &game.rules.statuses, status)
                )
            }
            _ if game.state.activity(id).done => message!("refusal-finished", piece = piece),
            _ if game.rules.game.one_move && game.state.activity(id).spent > 0 => {
                message!("refusal-has-moved", piece = piece)
            }
            (.., Some(other)) => message!("refusal-occupied", piece = naming::piece(game, other), cell = cell),
            _ if !boards && !paths::fits(game, id, &state, goal) => {
                let terrain = Detail::named("terrain", &game.rules.terrains, game.terrain(goal));
                message!("refusal-cannot-stand", piece = piece, cell = cell, terrain = terrain)
            }
            (Some(here), ..) => match (paths::try_step(game, id, here, goal)?, game.path(id, goal, u32::MAX)?) {
                (Err(Hindrance::Edge(edge)), _) => {
                    message!(
                        "refusal-edge",
                        piece = piece,
                        cell = cell,
                        edge = Detail::named("edge", &game.rules.edges, edge)
                    )
                }
                (Err(Hindrance::Climb(height)), _) => {
                    message!(
                        "refusal-climb",
                        piece = piece,
                        cell = cell,
                        height = height,
                        limit = paths::limits(game, id)?.0
                    )
                }
                (Err(Hindrance::Drop(height)), _) => {
                    message!(
                        "refusal-drop",
                        piece = piece,
                        cell = cell,
                        height = height,
                        limit = paths::limits(game, id)?.1
                    )
                }
                (_, Some((cost, _))) => {
                    message!("refusal-too-far", piece = piece, cost = cost, cell = cell, points = points)
                }
                (_, None) => message!("refusal-no-way", piece = piece, cell = cell),
            },
        },
    )
}

/// For a command that does not answer the choice which is being put.
pub fn of_unanswered_choice(game: &Match, user: User, piece: Option<PieceId>, verbs: &[VerbId]) -> Message {
    let usages = verbs.iter().map(|&verb| format!("`{}`", game.usage(Action::Verb(verb))));
    let usages = Detail::list(message!("between-alternatives"), usages);
    match piece {
        Some(id) => message!("refusal-choose-for", seat = user.seat, piece = naming::piece(game, id), usages = usages),
        None => message!("refusal-choose", seat = user.seat, usages = usages),
    }
}

/// For a word that names no cell.
pub fn of_cell(game: &Match, word: &str) -> Message {
    let board = game.board();
    let is_position = word.split_once(',').is_some_and(|(x, y)| x.parse::<i32>().and(y.parse::<i32>()).is_ok());
    match board.topology() {
        Topology::Graph => message!("refusal-no-such-cell", word = word),
        _ if !is_position => message!("refusal-not-a-cell", word = word),
        _ => {
            let last = format!("{},{}", board.width().saturating_sub(1), board.height().saturating_sub(1));
            message!("refusal-outside-board", word = word, last = last)
        }
    }
}
