//! A hook's question, and the described options of commands, as data for a client.

use serde::Serialize;
use serde_json::Value as Json;

use super::json::to_json;
use super::wording::{Phrases, Wording};
use crate::engine::{Action, Match, grammar, listing, naming};
use crate::rules::{Alternative, Fault, Seat, Value};

/// What a hook asks of the seat whose view it is.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChoiceView {
    /// The piece for which it chooses.
    pub piece: Option<String>,
    /// Who says the prompt.
    pub speaker: Option<String>,
    /// The name of a picture that goes with it.
    pub art: Option<String>,
    /// What it can choose, and what it cannot.
    pub options: Vec<OptionView>,
    /// The fewest and the most that it picks before `done`; none if it chooses just one.
    pub several: Option<[usize; 2]>,
    /// Whether it may `decline`.
    pub optional: bool,
    /// Whether other teams will not be told its answer.
    pub secret: bool,
    /// The words of what it has picked.
    pub picked: Vec<String>,
    /// Whether it has answered, and waits for other seats.
    pub answered: bool,
}

/// One option of a choice or of an argument.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OptionView {
    /// Its text form.
    pub word: String,
    /// What its value is.
    #[cfg_attr(test, ts(type = r#""piece" | "cell" | "number" | "word" | "flag""#))]
    pub sort: &'static str,
    /// What players read in place of the word.
    pub text: Option<String>,
    /// The name of its picture.
    pub art: Option<String>,
    /// A sentence about it.
    pub description: Option<String>,
    /// Null, a number, text, or a number for each of some fields.
    pub price: Json,
    /// Why it cannot be chosen, which may be empty.
    pub refused: Option<String>,
}

/// An option of a command's argument that its mod has described.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ArgumentOption {
    pub verb: String,
    /// The piece that would do it.
    pub piece: Option<String>,
    /// The words of the arguments before.
    pub earlier: Vec<String>,
    pub option: OptionView,
}

impl ChoiceView {
    /// What a seat is asked or, for a referee, what the deciding seat is.
    pub(super) fn of(game: &Match, seat: Option<Seat>) -> Option<Self> {
        let (pause, seat) = (game.pause()?, seat.or(game.deciding())?);
        let ((ask, answer), question) = (pause.asks().find(|(ask, _)| ask.seat == seat)?, &pause.question);
        Some(Self {
            piece: ask.piece.map(|id| id.to_string()),
            speaker: question.speaker.as_deref().map(Into::into),
            art: question.art.as_deref().map(Into::into),
            options: ask.options.iter().map(|option| OptionView::of(game, option)).collect(),
            several: question.is_several.then_some([ask.min, ask.max]),
            optional: question.is_optional,
            secret: question.is_secret,
            picked: answer.values.iter().map(|value| naming::word(value, game.board())).collect(),
            answered: answer.is_given,
        })
    }
}

impl OptionView {
    fn of(game: &Match, option: &Alternative) -> Self {
        let [text, art, description, refused] = [&option.text, &option.art, &option.description, &option.refused]
            .map(|text| text.as_deref().map(Into::into));
        let (word, price) = (naming::word(&option.value, game.board()), to_json(&option.price, game.board()));
        Self { word, sort: sort_of(&option.value), text, art, description, price, refused }
    }

    /// Adds the translations of its strings.
    pub(crate) fn collect_phrases(&self, wording: &Wording, phrases: &mut Phrases) {
        let word = Some(&self.word).filter(|_| self.sort == "word");
        let texts = [self.text.as_ref().or(word), self.description.as_ref(), self.refused.as_ref()];
        texts.into_iter().flatten().for_each(|text| wording.collect(text, phrases));
        wording.collect_all(&self.price, phrases);
    }
}

impl ArgumentOption {
    /// Those of the deciding seat's commands.
    ///
    /// # Errors
    /// If a script fails.
    pub fn all(game: &mut Match) -> Result<Vec<Self>, Fault> {
        let described = listing::described(game)?;
        let view = |each: &listing::Described| Self {
            verb: grammar::verb_word(game, Action::Verb(each.verb)).into(),
            piece: each.piece.map(|id| id.to_string()),
            earlier: each.earlier.iter().map(|value| naming::word(value, game.board())).collect(),
            option: OptionView::of(game, &each.option),
        };
        Ok(described.iter().map(view).collect())
    }
}

/// What an answer is.
pub(super) fn sort_of(value: &Value) -> &'static str {
    match value {
        Value::Piece(_) => "piece",
        Value::Cell(_) => "cell",
        Value::Int(_) => "number",
        Value::Bool(_) => "flag",
        _ => "word",
    }
}
