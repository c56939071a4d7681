//! Choices in the middle of a hook.

use std::collections::BTreeMap;

use crate::engine::{Actor, Ask, Match, Question, asking, naming};
use crate::rules::{Alternative, Diagnostic, Fault, Value};
use crate::script::call::{Call, Native, Returned};
use crate::script::convert::{for_each_item, push_array, push_value};
use crate::script::stack::Slot;

const MOST_OPTIONS: usize = 10_000;

pub const METHODS: &[Native] = &[
    Native::effect("choose", |call, game| choose(call, game, false)),
    Native::effect("choose_some", |call, game| choose(call, game, true)),
    Native::effect("choose_together", choose_together),
];

/// A question before its asks, and how many options each picks, as the script wrote that.
struct Terms {
    question: Question,
    min: Option<u32>,
    max: Option<u32>,
}

fn terms(call: Call, slot: Slot) -> Result<Terms, Fault> {
    let [prompt, speaker, art, optional, secret, min, max] =
        call.options(slot, ["prompt", "speaker", "art", "optional", "secret", "min", "max"])?;
    let (min, max) = (call.optional(min, Call::count)?, call.optional(max, Call::count)?);
    if let Some((min, max)) = min.zip(max).filter(|(min, max)| min > max) {
        return Err(Diagnostic::new(format!("no answer has at least {min} options and at most {max}")));
    }
    let question = Question {
        is_several: min.or(max).is_some(),
        is_optional: call.optional(optional, Call::flag)? == Some(true),
        is_secret: call.optional(secret, Call::flag)? == Some(true),
        prompt: call.optional(prompt, Call::label)?,
        speaker: call.optional(speaker, Call::label)?,
        art: call.optional(art, Call::label)?,
        ..Question::default()
    };
    Ok(Terms { question, min, max })
}

impl Terms {
    /// Adds what a seat or a piece's owner is asked, unless there is nothing for it to decide or to see.
    fn add_ask(&mut self, call: Call, game: &Match, who: Slot, options: Slot) -> Result<(), Fault> {
        let (seat, piece) = match call.actor(game, who)? {
            Actor::Seat(seat) => (seat, None),
            Actor::Piece(id) => (super::flow::owner_to_ask(game, id)?, Some(id)),
        };
        if self.question.asks.iter().any(|ask| ask.seat == seat) {
            return Err(Diagnostic::new(format!("{seat} is asked twice at once")));
        }
        let mut ask = Ask { seat, piece, options: read_options(call, game, options, &self.question)?, min: 1, max: 1 };
        let allowed = ask.allowed().count();
        if self.question.is_several {
            (ask.min, ask.max) = (self.min.unwrap_or(0) as usize, self.max.map_or(allowed, |max| max as usize));
        }
        (ask.min, ask.max) = (ask.min.min(allowed), ask.max.min(allowed));
        if ask.max > 0 || (self.question.is_optional && !ask.options.is_empty()) {
            // With nothing allowed, one pick is as far out of reach as it was.
            ask.min = ask.min.max(usize::from(!self.question.is_several));
            ask.max = ask.max.max(ask.min);
            self.question.asks.push(ask);
        }
        Ok(())
    }
}

/// An answer names an option by its text form, so there is one option for each.
fn read_options(call: Call, game: &Match, slot: Slot, question: &Question) -> Result<Vec<Alternative>, Fault> {
    if call.table(slot).is_err() || call.object(slot).is_some() {
        return Err(call.wrong(slot, "an array of options"));
    }
    let (mut options, mut words, mut position) = (Vec::<Alternative>::new(), BTreeMap::new(), 0);
    for_each_item(call.stack, slot, |item| {
        position += 1;
        if position > MOST_OPTIONS {
            return Err(Diagnostic::new(format!("a choice has at most {MOST_OPTIONS} options")));
        }
        let option = Alternative::read(&call.value(item)?, position)?;
        let word = naming::single_spaced(&naming::word(&option.value, game.board()));
        let &mut (index, first) = words.entry(word.clone()).or_insert((options.len(), position));
        // A piece or a cell is one thing, but two equal numbers may be two dice, of which both could be picked.
        let may_be_two = question.is_several && !matches!(option.value, Value::Piece(_) | Value::Cell(_));
        match options.get_mut(index) {
            None => options.push(option),
            Some(_) if option.refused.is_some() => {}
            Some(earlier) if earlier.refused.is_some() => *earlier = option,
            Some(earlier) if *earlier == option && !may_be_two => {}
            Some(_) => {
                let help = "give each a `value` of its own, such as its position, and a `text` for players to read";
                let cause =
                    format!("options {first} and {position} are both `{word}`, so an answer cannot tell them apart");
                return Err(Diagnostic::new(cause).help(help.to_owned()));
            }
        }
        Ok(())
    })?;
    Ok(options)
}

fn choose(call: Call, game: &mut Match, is_several: bool) -> Returned {
    let mut terms = terms(call, 4)?;
    if terms.question.is_several && !is_several {
        return Err(
            Diagnostic::new("`choose` takes one option").help("for `min` and `max`, call `choose_some`".to_owned())
        );
    }
    terms.question.is_several = is_several;
    terms.add_ask(call, game, 2, 3)?;
    let answer = if terms.question.asks.is_empty() { None } else { asking::ask(game, terms.question)?.pop() };
    push_answer(call, game, &answer.unwrap_or_default(), is_several);
    Ok(1)
}

fn choose_together(call: Call, game: &mut Match) -> Returned {
    if call.table(2).is_err() || call.object(2).is_some() {
        return Err(call.wrong(2, "a table with each seat's options under its number"));
    }
    let (mut terms, mut seats) = (terms(call, 3)?, Vec::new());
    call.stack.for_each_pair(2, |seat, options| {
        seats.push(call.seat(game, seat)?);
        terms.add_ask(call, game, seat, options)
    })?;
    terms.question.asks.sort_by_key(|ask| ask.seat);
    let (asked, is_several): (Vec<_>, _) =
        (terms.question.asks.iter().map(|ask| ask.seat).collect(), terms.question.is_several);
    let answers = if asked.is_empty() { Vec::new() } else { asking::ask(game, terms.question)? };
    seats.sort_unstable();
    call.stack.push_table(seats.len(), 0);
    for seat in seats {
        call.stack.push_number(seat.0.into());
        let answer = asked.iter().position(|&other| other == seat).map_or(&[][..], |index| &answers[index]);
        push_answer(call, game, answer, is_several);
        call.stack.set(-3);
    }
    Ok(1)
}

fn push_answer(call: Call, game: &Match, answer: &[Value], is_several: bool) {
    if is_several {
        push_array(call.stack, answer, |value| push_value(call.stack, game, value));
    } else {
        push_value(call.stack, game, answer.first().unwrap_or(&Value::Nil));
    }
}
