//! The commands that answer a hook's question: `choose X`, `done` and `decline`.

use std::sync::Arc;

use crate::engine::refusal::refuse;
use crate::engine::state::{Change, Pause};
use crate::engine::{Action, Command, Match, Options, Rejection, naming, rerun};
use crate::rules::{Detail, Fault, PieceId, Seat, Seats, Value, message};

impl Match {
    /// The seats that may give a command now. There are several only where they choose together.
    pub fn awaited(&self) -> Seats {
        self.state.pause().map_or_else(|| self.deciding().into_iter().collect(), |pause| pause.awaited())
    }

    /// Runs `act` with another of the [`Match::awaited`] seats as the deciding one.
    ///
    /// # Errors
    /// If that seat is not awaited.
    pub fn as_seat<T>(&mut self, seat: Seat, act: impl FnOnce(&mut Self) -> T) -> Result<T, Rejection> {
        self.seat_numbered(seat.0.into())?;
        match self.deciding() {
            Some(deciding) if deciding == seat => return Ok(act(self)),
            None => return refuse(message!("refusal-over")),
            Some(_) if !self.awaited().contains(seat) => return refuse(message!("refusal-not-awaited", seat = seat)),
            Some(_) => {}
        }
        let outer = self.answering.replace(seat);
        self.listing.forget();
        let result = act(self);
        self.answering = outer;
        self.listing.forget();
        Ok(result)
    }

    /// The hook that waits for a choice.
    #[inline]
    pub(crate) fn pause(&self) -> Option<&Arc<Pause>> {
        self.state.pause()
    }

    /// Whether a seat must answer a hook's question or `game:ask`.
    #[inline]
    pub(crate) fn is_asking(&self) -> bool {
        self.pause().is_some() || self.choice().is_some()
    }

    /// The piece for which the deciding seat is asked to choose.
    pub(crate) fn asked_piece(&self) -> Option<PieceId> {
        match self.pause() {
            Some(pause) => pause.open_ask(self.deciding()?)?.0.piece,
            None => self.choice()?.piece,
        }
    }

    /// Whether there is anything that one seat may see and another may not.
    pub(crate) fn hides_anything(&self) -> bool {
        self.has_secrets() || self.pause().is_some_and(|pause| pause.hides_answers())
    }
}

/// Appends what a seat can answer.
pub fn list(pause: &Pause, seat: Seat, options: &mut Options) {
    let (Some((ask, answer)), start) = (pause.open_ask(seat), options.values.len()) else { return };
    if answer.values.len() < ask.max {
        options.values.extend(ask.allowed().filter(|value| !answer.values.contains(value)).cloned());
    }
    options.add(Action::Choose, None, &[], Some(start..options.values.len()));
    if pause.question.is_several && answer.values.len() >= ask.min {
        options.add(Action::Done, None, &[], None);
    }
    if pause.question.is_optional && answer.values.is_empty() {
        options.add(Action::Decline, None, &[], None);
    }
}

/// The value whose text form some words are. What is no option is left as text, for `admit` to refuse.
pub fn value_named(game: &Match, words: &str) -> Value {
    let asks = game.pause().zip(game.deciding()).and_then(|(pause, seat)| pause.open_ask(seat));
    let options = || asks.iter().flat_map(|(ask, _)| &ask.options);
    let word = |value: &Value| naming::single_spaced(&naming::word(value, game.board()));
    let words = naming::single_spaced(words);
    let lower = words.to_lowercase();
    let found = options().find(|option| word(&option.value) == words);
    let found = found.or_else(|| options().find(|option| word(&option.value).to_lowercase() == lower));
    found.map_or_else(|| words.into(), |option| option.value.clone())
}

/// Checks an answer of the deciding seat.
pub fn admit(game: &Match, pause: &Pause, seat: Seat, command: &Command) -> Result<(), Rejection> {
    let Some((ask, answer)) = pause.open_ask(seat) else { return refuse(message!("refusal-not-awaited", seat = seat)) };
    let (picked, question) = (answer.values.len() as i64, &pause.question);
    refuse(match (command.action, command.piece, &command.arguments[..]) {
        (Action::Choose, None, [value]) => match ask.options.iter().find(|option| option.value == *value) {
            // It may be a hidden piece, so it is named as it was typed.
            None => crate::engine::refusal::of_stray_answer(game, value, &ask.allowed().cloned().collect::<Vec<_>>()),
            Some(option) => match option.refused.as_deref() {
                Some("") => message!("refusal-answer-refused", answer = naming::value(game, value)),
                Some(reason) => message!("said-by-mod", text = Detail::text(reason)),
                None if answer.values.contains(value) => {
                    message!("refusal-picked", answer = naming::value(game, value))
                }
                None if answer.values.len() >= ask.max => message!("refusal-too-many-picks", max = ask.max as i64),
                None => return Ok(()),
            },
        },
        (Action::Done, None, []) if question.is_several && answer.values.len() < ask.min => {
            message!("refusal-too-few-picks", min = ask.min as i64, picked = picked)
        }
        (Action::Done, None, []) if question.is_several => return Ok(()),
        (Action::Decline, None, []) if question.is_optional && picked == 0 => return Ok(()),
        _ => {
            let usages = ["`choose OPTION`"].into_iter().chain(question.is_several.then_some("`done`"));
            let usages = usages.chain((question.is_optional && picked == 0).then_some("`decline`"));
            message!("refusal-choose", seat = seat, usages = Detail::list(message!("between-alternatives"), usages))
        }
    })
}

/// Takes an answer that has been admitted. With the last that the question needs, the hook goes on.
pub fn give(game: &mut Match, seat: Seat, command: &Command) -> Result<(), Fault> {
    let Some(mut pause) = game.pause().map(|pause| Pause::clone(pause)) else { return Ok(()) };
    let is_several = pause.question.is_several;
    if let Some(answer) = pause.answers.iter_mut().rfind(|answer| answer.seat == seat) {
        answer.values.extend(command.arguments.first().cloned());
        answer.is_given = command.action != Action::Choose || !is_several;
    }
    if pause.awaited() == Seats::NONE {
        return rerun::resume(game, pause);
    }
    game.state.write(Change::Pause(Some(pause.into())));
    Ok(())
}
