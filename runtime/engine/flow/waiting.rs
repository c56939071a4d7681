//! Leaving choices and effects for later. Whatever waits is data.

use crate::engine::hidden::origin;
use crate::engine::state::{Change, Choice, Due, Frame, Origin};
use crate::engine::{Match, Secret};
use crate::rules::{Diagnostic, EffectId, Fault, Value};
use std::sync::Arc;

const MOST_WAITING: usize = 1000;

/// Has a frame resolved when the running hook and the triggers are done.
pub fn queue_frame(game: &mut Match, frame: Frame) -> Result<(), Fault> {
    check_waiting(game)?;
    game.work.queued.push(frame);
    Ok(())
}

/// Has an effect run when the running hook and the triggers are done.
pub fn queue_effect(game: &mut Match, effect: EffectId, data: Value) -> Result<(), Fault> {
    let origin = origin::of_frame(game, &data)?;
    queue_frame(game, Frame::Effect { effect, data, origin })
}

/// Has a choice put when the running hook and the triggers are done. It gets their origin.
pub fn queue_choice(game: &mut Match, choice: Choice) -> Result<(), Fault> {
    check_choice(game, &choice)?;
    let origin = origin::of_frame(game, &choice.data)?;
    queue_frame(game, Frame::Choice(Arc::new(Choice { origin, ..choice })))
}

/// Checks that a piece is asked for abilities, and a seat for commands.
pub fn check_choice(game: &Match, choice: &Choice) -> Result<(), Fault> {
    let misfit = choice.verbs.iter().find(|&&verb| game.rules.verbs[verb].by_piece != choice.piece.is_some());
    misfit.map_or(Ok(()), |&verb| {
        let (is, asked) =
            if choice.piece.is_some() { ("a seat's command", "a seat") } else { ("an ability", "a piece") };
        Err(Diagnostic::new(format!(
            "`{}` is {is}, so only {asked} can be asked for it",
            game.rules.verbs.label(verb).id
        )))
    })
}

/// Puts an effect off to a later round, or to the end of this one.
pub fn put_off(game: &mut Match, effect: EffectId, round: u32, at_end: bool, data: Value) -> Result<(), Fault> {
    check_waiting(game)?;
    let origin = Origin { is_concealed: false, ..origin::of_lasting(game, data != Value::Nil)? };
    let due = Due { round, at_end, effect, data, origin };
    let agenda = game.state.schedule().agenda.iter().cloned().chain([due]).collect();
    game.state.write(Change::Agenda(agenda));
    Ok(())
}

/// Queues the effects whose time has come, in the order in which they were put off.
pub fn queue_due(game: &mut Match, round: u32, at_end: bool) {
    game.note(Secret::Orders);
    let is_due = |due: &Due| (due.round, due.at_end) <= (round, at_end);
    let agenda = game.state.agenda();
    if agenda.iter().any(is_due) {
        let (now, later): (Vec<_>, _) = agenda.iter().cloned().partition(is_due);
        game.work.queued.extend(now.into_iter().map(|Due { effect, data, origin, .. }| Frame::Effect {
            effect,
            data,
            origin,
        }));
        game.state.write(Change::Agenda(later));
    }
}

/// The data that came with the choice that is being put or answered.
pub fn choice_data(game: &Match) -> Value {
    game.note(Secret::Asked);
    let data = game.choice().map_or(Value::Nil, |choice| choice.data.clone());
    game.note_references(&data);
    data
}

pub fn check_waiting(game: &Match) -> Result<(), Fault> {
    let schedule = game.state.schedule();
    if schedule.frames.len() + schedule.agenda.len() + game.work.queued.len() >= MOST_WAITING {
        return Err(Diagnostic::new(format!("more than {MOST_WAITING} choices and effects are waiting")));
    }
    Ok(())
}
