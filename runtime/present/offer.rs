//! A command taken apart, so that a client can build it up click by click.

use serde::Serialize;

use crate::engine::{Action, Command, Match, grammar, naming};
use crate::rules::ArgumentType;

/// A command that a seat is offered.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Offer {
    /// Its text form, by which it is given.
    pub text: String,
    pub verb: String,
    /// The piece that does it.
    pub piece: Option<String>,
    pub parts: Vec<Part>,
}

/// An argument, or one word of an argument such as `red+blue`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Part {
    pub word: String,
    /// The argument's type, as mods name it.
    pub sort: &'static str,
    /// Which argument it belongs to, from 0.
    pub argument: usize,
}

impl Offer {
    pub fn of(game: &Match, command: &Command) -> Self {
        let sorts = grammar::signature(game, command.action).into_iter().skip(command.piece.iter().len());
        let mut parts = Vec::new();
        for (argument, (sort, value)) in sorts.zip(&command.arguments).enumerate() {
            let word = naming::word(value, game.board());
            if command.action == Action::Choose {
                parts.push(Part { word, sort: super::choice::sort_of(value), argument });
                continue;
            }
            let words = word.split(|letter| letter == '+' && sort == ArgumentType::Word);
            parts.extend(words.map(|word| Part { word: word.into(), sort: sort.name(), argument }));
        }
        let (verb, piece) = (grammar::verb_word(game, command.action).into(), command.piece.map(|id| id.to_string()));
        Self { text: game.text(command), verb, piece, parts }
    }
}
