//! What a waiting hook may hold in its locals, for all that one seat knows.
//!
//! An agent must not be given the real run. So its fork goes back to before the command, conceals that
//! match as any other, and runs the command again. What the seat has seen meanwhile is kept: the pieces
//! that it has glimpsed lie where they did, and the dice that it can tell from what it was shown fall as they did.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::rerun::{self, Script};
use crate::engine::mode::Reality;
use crate::engine::state::{Answer, Ask, Cause, Chance, Change, Die, Pause, Question, Run};
use crate::engine::{
    Action, Command, FieldWriter, Holder, Match, Piece, Record, Stream, check, fork, inspect, listing, placing,
    resolve, seeing, turns,
};
use crate::rules::{Fault, PieceId, Seat, Value};

const GUESS_STREAM: u64 = 8;
const DICE_STREAM: u64 = 9;
/// How many runs are tried for one that comes to the seat's question.
const MOST_ATTEMPTS: u64 = 16;
/// A die that has shown no other face to be possible in so many throws is taken to be known.
const THROWS_PER_DIE: usize = 24;
/// After so many runs, the rest of the dice are thrown afresh whatever they showed.
const MOST_DICE_RUNS: usize = 128;

/// Makes up the shuffles and the answers that a seat does not know.
pub(in crate::engine) struct Guess {
    seat: Seat,
    glimpsed: BTreeSet<PieceId>,
    draws: Draws,
}

struct Draws(Stream, u64);

impl Draws {
    fn below(&mut self, bound: usize) -> usize {
        self.1 += 1;
        Stream::scale(self.0.at(self.1), bound as u64) as usize
    }

    fn face(&mut self, die: Die) -> u64 {
        self.1 += 1;
        die.face(self.0.at(self.1))
    }
}

impl Guess {
    /// A random order, in which the pieces that the seat has glimpsed are where they really came to lie.
    pub fn shuffled(&mut self, pieces: &[PieceId], real: &[PieceId]) -> Vec<PieceId> {
        let kept: Vec<_> = real
            .iter()
            .take(pieces.len())
            .map(|id| Some(*id).filter(|id| self.glimpsed.contains(id) && pieces.contains(id)))
            .collect();
        let mut others: Vec<_> =
            pieces.iter().copied().filter(|&id| !self.glimpsed.contains(&id) || !kept.contains(&Some(id))).collect();
        let mut any_other = || others.swap_remove(self.draws.below(others.len()));
        (0..pieces.len()).map(|position| kept.get(position).copied().flatten().unwrap_or_else(&mut any_other)).collect()
    }

    /// The next of the `real` answers, as the seat knows it. With other cards, another seat may be asked
    /// where it was not, or the other way round.
    pub fn answer(&mut self, real: &[Answer], next: &mut usize, question: &Question, ask: &Ask) -> Option<Answer> {
        if ask.seat == self.seat {
            *next += real[(*next).min(real.len())..].iter().position(|answer| answer.seat == self.seat)? + 1;
            return Some(real[*next - 1].clone());
        }
        let real = Some(real.get(*next)?).filter(|answer| answer.seat == ask.seat);
        *next += usize::from(real.is_some());
        let mut free: Vec<_> = ask.allowed().cloned().collect();
        let (mut values, count) = match real {
            Some(answer) if !answer.is_given => return None,
            Some(answer) if answer.known_to.contains(self.seat) => (answer.values.clone(), answer.values.len()),
            Some(answer) if !answer.is_secret => {
                let is_seen = |value: &&Value| value.as_piece().is_some_and(|id| self.glimpsed.contains(&id));
                (answer.values.iter().filter(is_seen).cloned().collect(), answer.values.len())
            }
            None if question.is_optional => (Vec::new(), 0),
            _ if question.is_optional && self.draws.below(free.len() + 1) == 0 => (Vec::new(), 0),
            _ => (Vec::new(), ask.min + self.draws.below(ask.max + 1 - ask.min)),
        };
        values.retain(|value| free.contains(value));
        free.retain(|value| !values.contains(value));
        while values.len() < count && !free.is_empty() {
            values.push(free.swap_remove(self.draws.below(free.len())));
        }
        Some(Answer::private(ask.seat, values, true))
    }
}

/// On a fork, replaces the waiting hook's run with one that holds only what a seat knows. Returns false if
/// none was found that asks the seat the same. Answering then ends the fork in a draw.
pub fn guess_run(game: &mut Match, seat: Seat, entropy: u64) -> Result<bool, Fault> {
    let Some(pause) = game.pause().cloned() else { return Ok(true) };
    let chance =
        Chance { rolls: plausible_dice(game, &pause, seat, entropy), shuffles: pause.run.chance.shuffles.clone() };
    let mut attempts = Stream::new(entropy, GUESS_STREAM);
    for attempt in 0..MOST_ATTEMPTS {
        let (mark, entropy) = (game.state.mark(), attempts.at(attempt));
        let conceal =
            |game: &mut Match| fork::conceal_and_deal(game, seat, entropy).and_then(|()| fork::guess(game, seat));
        // Stand-ins can take a hook where it would never go, so a failure is only a bad guess.
        let ran = run_otherwise(game, &pause, (seat, entropy), chance.clone(), true, conceal);
        let asked = |pause: &Pause| {
            pause
                .open_ask(seat)
                .map(|(ask, answer)| (ask.allowed().cloned().collect::<BTreeSet<_>>(), answer.values.clone()))
        };
        if ran.is_ok() && game.pause().is_some_and(|guessed| asked(guessed) == asked(&pause)) {
            return Ok(true);
        }
        game.state.roll_back(mark);
    }
    fork::conceal_and_deal(game, seat, entropy)?;
    let run = Run { cause: None, chance: Chance::default(), before: None, glimpsed: Arc::default(), ..*pause.run };
    game.state.write(Change::Pause(Some(Arc::new(Pause { run: run.into(), ..Pause::clone(&pause) }))));
    Ok(false)
}

/// Whether a seat may not know all that a waiting hook has been told or has read.
pub fn is_in_doubt(game: &Match, seat: Seat) -> bool {
    game.pause().is_some_and(|pause| {
        let is_unknown = |answer: &Answer| answer.is_given && !answer.known_to.contains(seat);
        game.has_secrets() || !pause.run.chance.rolls.is_empty() || pause.answers.iter().any(is_unknown)
    })
}

/// For the twin test: replaces the waiting hook's run with one that `change` has altered, and that has
/// other shuffles and secret answers, unless the seat could tell.
pub fn scramble_run(game: &mut Match, seat: Seat, entropy: u64, change: impl FnOnce(&mut Match) -> Result<(), Fault>) {
    let Some(pause) = game.pause().cloned() else { return };
    let (seen, mark) = (observe_with(game, &pause, seat, pause.run.chance.clone()), game.state.mark());
    let run = |game: &mut Match| run_otherwise(game, &pause, (seat, entropy), pause.run.chance.clone(), false, change);
    if as_if_real(game, run)
        .and_then(|events| observation(game, seat, &events))
        .ok()
        .is_none_or(|now| Some(now) != seen)
    {
        game.state.roll_back(mark);
    }
}

/// Goes back to before a run, has `change` alter what the seat has not glimpsed, and runs it again with a guess.
fn run_otherwise(
    game: &mut Match,
    pause: &Pause,
    (seat, entropy): (Seat, u64),
    chance: Chance,
    guesses_command: bool,
    change: impl FnOnce(&mut Match) -> Result<(), Fault>,
) -> Result<Vec<crate::engine::Event>, Fault> {
    let glimpsed: BTreeSet<_> =
        pause.run.glimpsed.iter().filter(|entry| entry.1.contains(seat)).map(|entry| *entry.0).collect();
    let mut script = script_of(game, pause, chance)?;
    let mover_now = if let Cause::Command(command, _) = &script.cause {
        command.piece.and_then(|id| game.piece(id).cell())
    } else {
        None
    };
    rerun::take_back(game, &pause.run);
    let pinned: Vec<_> = glimpsed
        .iter()
        .map(|&id| (id, game.piece(id)))
        .filter(|(_, piece)| piece.alive() && !piece.shown.contains(seat))
        .collect();
    pinned
        .iter()
        .for_each(|&(id, piece)| placing::rewrite(game, id, Piece { shown: piece.shown | seat.into(), ..piece }));
    let (giver, mut draws) = (game.deciding().unwrap_or(seat), Draws(Stream::new(entropy, GUESS_STREAM), 0));
    let is_seen = match &script.cause {
        Cause::Command(command, _) if giver != seat => {
            let named = command
                .piece
                .map(Value::Piece)
                .into_iter()
                .chain(command.arguments.iter().filter(|_| command.action != Action::Move).cloned());
            seeing::seers_of_value(game, &named.collect())?.contains(seat)
        }
        _ => true,
    };
    change(game)?;
    pinned.iter().for_each(|&(id, piece)| placing::rewrite(game, id, Piece { shown: piece.shown, ..game.piece(id) }));
    if let (Cause::Command(command, path), true) = (&script.cause, guesses_command && giver != seat) {
        let is_secret = |action| matches!(action, Action::Verb(verb) if game.rules.verbs[verb].secret);
        let is_concealed = is_secret(command.action) && !game.team(Some(giver)).contains(seat);
        script.cause = match (command.piece, path) {
            // Where a move is heading is its seat's secret.
            (Some(id), Some(path)) if is_seen => {
                let goal = mover_now.filter(|&cell| cell != path[0]).unwrap_or(path[1]);
                let path = check::admit_move(game, id, goal).map_err(|rejection| rejection.into_fault("the move"))?;
                Cause::Command(Command::moving(id, goal), Some(path))
            }
            _ if is_seen && !is_concealed => script.cause.clone(),
            _ => Cause::Command(any_like(game, giver, command.action, is_concealed, &mut draws)?, None),
        };
    }
    script.guess = Some(Guess { seat, glimpsed, draws });
    run_to_question(game, script)
}

/// One of a seat's commands with the same verb or, if that is concealed too, with any secret one.
fn any_like(
    game: &mut Match,
    giver: Seat,
    action: Action,
    is_concealed: bool,
    draws: &mut Draws,
) -> Result<Command, Fault> {
    let listed = listing::afresh(game, giver)?;
    let is_like = |other: &Command| match other.action {
        Action::Verb(verb) if is_concealed => game.rules.verbs[verb].secret,
        other => other == action && other != Action::Move,
    };
    let mut like: Vec<_> = listed.iter().filter(is_like).collect();
    let position = draws.below(like.len());
    (position < like.len()).then(|| like.swap_remove(position)).ok_or_else(no_run)
}

fn script_of(game: &Match, pause: &Pause, chance: Chance) -> Result<Script, Fault> {
    Ok(Script::new(
        game,
        pause.run.cause.clone().ok_or_else(no_run)?,
        pause.answers.clone(),
        chance,
        pause.run.before.clone(),
    ))
}

fn no_run() -> Fault {
    crate::rules::Diagnostic::new("no such run could have taken place")
}

/// Runs a script to its end, and takes its events out of the match's.
fn run_to_question(game: &mut Match, script: Script) -> Result<Vec<crate::engine::Event>, Fault> {
    let (first, outer) = (game.events.len(), game.work.suspend());
    let result = rerun::start(game, script).and_then(|()| turns::settle(game));
    let events = game.events[first..].to_vec();
    let result = rerun::conclude(game, result, || None);
    resolve::bury_dead(game);
    game.events.truncate(first);
    game.work.resume(outer);
    result.map(|()| events)
}

/// Only a real match works out who sees each event.
fn as_if_real<T>(game: &mut Match, run: impl FnOnce(&mut Match) -> T) -> T {
    let mode = crate::engine::mode::Mode { reality: Reality::Real, has_budget: true, is_looking: false };
    let outer = std::mem::replace(&mut game.mode, mode);
    let result = run(game);
    game.mode = outer;
    result
}

/// Throws each die of the run again, until it shows a face with which the seat would have been shown the same.
fn plausible_dice(game: &mut Match, pause: &Pause, seat: Seat, entropy: u64) -> Vec<(Die, u64)> {
    let mut chance = pause.run.chance.clone();
    let seen = (!chance.rolls.is_empty()).then(|| observe_with(game, pause, seat, chance.clone())).flatten();
    let mut runs = 0;
    for index in 0..chance.rolls.len() {
        let (die, real) = chance.rolls[index];
        let (mut draws, mut ruled_out) =
            (Draws(Stream::new(Stream::new(entropy, DICE_STREAM).at(index as u64), 0), 0), Vec::new());
        let faces: Vec<_> = (0..THROWS_PER_DIE).map(|_| draws.face(die)).collect();
        let is_plausible = |&face: &u64| {
            if face == real || runs >= MOST_DICE_RUNS || seen.is_none() {
                return true;
            }
            let is_new = !ruled_out.contains(&face);
            ruled_out.push(face);
            runs += usize::from(is_new);
            let mut other = chance.clone();
            other.rolls[index].1 = face;
            is_new && observe_with(game, pause, seat, other) == seen
        };
        chance.rolls[index].1 = faces.into_iter().find(is_plausible).unwrap_or(real);
    }
    chance.rolls
}

/// What a seat would be shown by the real run under some dice; none if it would fail.
fn observe_with(game: &mut Match, pause: &Pause, seat: Seat, chance: Chance) -> Option<Observation> {
    let observe = |game: &mut Match| {
        let script = script_of(game, pause, chance)?;
        rerun::take_back(game, &pause.run);
        let events = run_to_question(game, script)?;
        observation(game, seat, &events)
    };
    game.try_out(|game| as_if_real(game, observe)).ok()
}

/// All that a run shows one seat: its events, the variables that it sets, the kinds of its pieces, and its question.
#[derive(Default, PartialEq)]
struct Observation {
    fields: Vec<Value>,
    question: Option<(Option<Arc<str>>, Ask)>,
}

fn observation(game: &mut Match, seat: Seat, events: &[crate::engine::Event]) -> Result<Observation, Fault> {
    let (mut seen, pause) = (Observation::default(), game.pause().cloned().ok_or_else(no_run)?);
    for event in events.iter().filter(|event| event.audience().contains(seat)) {
        event.told_to(Some(seat)).describe(&game.rules, &mut seen);
    }
    for (holder, field) in game.state.variables_written_since(pause.run.start) {
        let is_gone = matches!(holder, Holder::Piece(id) if !game.piece(id).alive());
        if !is_gone && inspect::shows(game, holder, field, Some(seat)) && game.seers(holder)?.contains(seat) {
            seen.fields.extend([Value::Int(field.0.into()), game.state.variable(holder, field).cloned().into()]);
        }
    }
    // An event names a piece by its id alone, which is the same whatever kind a die has made it.
    for (&id, _) in pause.run.glimpsed.iter().filter(|entry| entry.1.contains(seat)) {
        seen.fields.extend([Value::Piece(id), Value::Int(game.piece(id).kind.0.into())]);
    }
    seen.fields.push(Value::Int(pause.awaited().0.into()));
    seen.question =
        pause.asks().find(|(ask, _)| ask.seat == seat).map(|(ask, _)| (pause.question.prompt.clone(), ask.clone()));
    Ok(seen)
}

impl FieldWriter for Observation {
    fn value(&mut self, _: &str, value: Value) {
        self.fields.push(value);
    }

    fn text(&mut self, _: &str, text: &str) {
        self.fields.push(text.into());
    }

    fn records(&mut self, _: &str, _: &mut dyn ExactSizeIterator<Item = &dyn Record>) {}
}
