//! Putting a question from within a hook.

use crate::engine::hidden::{origin, tracking};
use crate::engine::state::{Answer, Ask, Question};
use crate::engine::{Body, Chosen, Holder, Match, Seen, placing, rerun, seeing, setup, triggers};
use crate::rules::{Diagnostic, Fault, Seats, Value};

const MOST_ANSWERS: usize = 1000;
/// Why a command stops at a question. Only where nothing can wait does it reach anyone as an error.
const WAITING: &str = "a choice can be put only in the course of a command or a setup";

/// Whether a fault only carries a question up the stack.
pub fn is_waiting(fault: &Diagnostic) -> bool {
    fault.message == WAITING
}

/// What each ask was answered with, if this is a run that has the answers. Otherwise it fails, to stop the command.
pub fn ask(game: &mut Match, mut question: Question) -> Result<Vec<Vec<Value>>, Fault> {
    if game.recording.answers.len() + question.asks.len() > MOST_ANSWERS {
        let help = "end the command now and then, or go on in an effect of a later round".to_owned();
        return Err(Diagnostic::new(format!("one command puts more than {MOST_ANSWERS} choices")).help(help));
    }
    setup::end_opening(game);
    for ask in &question.asks {
        show_options(game, ask)?;
        let seat = Seen(ask.seat, origin::audience(game) | game.team(Some(ask.seat)));
        question.known_to |= seat.1;
        triggers::emit(game, Body::Asked { seat, prompt: question.prompt.clone() })?;
    }
    if game.has_secrets() {
        tracking::after_command(game)?;
    }
    let answers: Vec<_> = question.asks.iter().map(|ask| rerun::next_answer(game, &question, ask)).collect();
    if answers.iter().any(|answer| !answer.is_given) {
        game.recording.answers.extend(answers);
        game.recording.question = Some(question);
        return Err(Diagnostic::new(WAITING));
    }
    rerun::note_if_caught_up(game);
    question.asks.iter().zip(answers).map(|(ask, answer)| announce(game, &question, ask, answer.values)).collect()
}

/// A seat is shown the pieces that it chooses among.
fn show_options(game: &mut Match, ask: &Ask) -> Result<(), Fault> {
    if !game.has_secrets() {
        return Ok(());
    }
    for id in ask.options.iter().filter_map(|option| option.value.as_piece()) {
        if game.piece(id).alive() && !game.seers(Holder::Piece(id))?.contains(ask.seat) {
            placing::reveal(game, id, ask.seat.into());
        }
        game.recording.offered.push((id, ask.seat));
    }
    Ok(())
}

/// Tells of an answer, and adds it to the run's. A piece or a cell in it is told to those that see it.
fn announce(game: &mut Match, question: &Question, ask: &Ask, values: Vec<Value>) -> Result<Vec<Value>, Fault> {
    let team = game.team(Some(ask.seat));
    let aware = origin::audience(game) | team;
    let told = if question.is_secret { team } else { aware };
    let (mut chosen, mut known_to) = (Vec::new(), told);
    for value in &values {
        let seers = told & (seeing::witnesses_of_value(game, value)? | ask.seat.into());
        let text = ask.options.iter().find(|option| option.value == *value).and_then(|option| option.text.clone());
        chosen.push(Seen(Chosen { value: value.clone(), text }, seers));
        known_to = known_to & seers;
    }
    // What the hook goes on to leave waiting is as secret as the answer.
    game.work.origin.known_to = game.work.origin.known_to & known_to;
    let is_secret = told & game.seated() != game.seated();
    game.recording.answers.push(Answer { seat: ask.seat, values: values.clone(), is_given: true, known_to, is_secret });
    let answer = Seen(chosen.into(), if is_secret { told } else { Seats::ALL });
    triggers::emit(game, Body::Chose { seat: Seen(ask.seat, aware), answer }).map(|()| values)
}
