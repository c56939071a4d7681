//! A hook that waits for a choice: the data alone. `engine::choice` works on it.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::board::Cell;
use crate::engine::{Command, Snapshot};
use crate::rules::{Alternative, PieceId, Seat, Seats, Value};

/// What one call of `game:choose` or its kin asks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Question {
    /// One for each seat that is asked, in their order.
    pub asks: Vec<Ask>,
    /// Whether an answer is any number of options, which are picked and then confirmed.
    pub is_several: bool,
    pub is_optional: bool,
    /// Whether other teams are not told the answers.
    pub is_secret: bool,
    /// The seats that know that it has been put.
    pub known_to: Seats,
    pub prompt: Option<Arc<str>>,
    /// Who says the prompt.
    pub speaker: Option<Arc<str>>,
    /// The name of a picture that goes with it.
    pub art: Option<Arc<str>>,
}

/// What one seat is asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ask {
    pub seat: Seat,
    /// The piece for which it chooses.
    pub piece: Option<PieceId>,
    pub options: Vec<Alternative>,
    /// How many it picks, unless it declines.
    pub min: usize,
    pub max: usize,
}

impl Ask {
    /// The values that can be chosen.
    pub fn allowed(&self) -> impl Iterator<Item = &Value> {
        self.options.iter().filter(|option| option.refused.is_none()).map(|option| &option.value)
    }
}

/// What a seat has answered, or has picked so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub seat: Seat,
    pub values: Vec<Value>,
    pub is_given: bool,
    /// The seats that know all of it.
    pub known_to: Seats,
    /// Whether the others know nothing of it, and not only miss some of its pieces or cells.
    pub is_secret: bool,
}

impl Answer {
    /// One that only its own seat knows of so far.
    pub fn private(seat: Seat, values: Vec<Value>, is_given: bool) -> Self {
        Self { seat, values, is_given, known_to: seat.into(), is_secret: true }
    }
}

/// What chance has decided in one run of a command.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chance {
    /// The dice of scripts, each with its face.
    pub rolls: Vec<(Die, u64)>,
    /// The order that each shuffle left.
    pub shuffles: Vec<Vec<PieceId>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Die {
    Sides(u64),
    /// Shows 1 in this many cases of a hundred, else 0. It has two branches, not a hundred.
    Percent(u64),
}

/// What set off the hook that waits.
#[derive(Clone, Debug)]
pub enum Cause {
    Setup,
    /// The turn machine, from between two of its steps.
    Settling,
    /// With the path of a move.
    Command(Command, Option<Arc<[Cell]>>),
}

/// One run of a command or a setup, as far as a question.
#[derive(Debug)]
pub struct Run {
    /// None on a fork where it cannot be run again.
    pub cause: Option<Cause>,
    pub chance: Chance,
    /// The journal's marks before it, and at the question.
    pub start: usize,
    pub stop: usize,
    /// The match before it. A trial takes no snapshot.
    pub before: Option<Arc<Snapshot>>,
    /// For the pieces that it has touched or offered, the seats that have seen them meanwhile.
    pub glimpsed: Arc<BTreeMap<PieceId, Seats>>,
}

/// A hook that waits for a choice.
#[derive(Clone, Debug)]
pub struct Pause {
    pub question: Arc<Question>,
    /// All that the run has been told. The last ones are to the question, one for each ask.
    pub answers: Vec<Answer>,
    pub run: Arc<Run>,
}

impl Pause {
    /// Each ask of the question, with its answer so far.
    pub fn asks(&self) -> impl Iterator<Item = (&Ask, &Answer)> {
        self.question.asks.iter().zip(&self.answers[self.answers.len() - self.question.asks.len()..])
    }

    /// What a seat has yet to answer.
    pub fn open_ask(&self, seat: Seat) -> Option<(&Ask, &Answer)> {
        self.asks().find(|(ask, answer)| ask.seat == seat && !answer.is_given)
    }

    /// Whether something has been picked, or one of several seats has answered.
    pub fn is_half_answered(&self) -> bool {
        self.asks().any(|(_, answer)| answer.is_given || !answer.values.is_empty())
    }

    /// The seats that have yet to answer.
    pub fn awaited(&self) -> Seats {
        self.asks().filter(|(_, answer)| !answer.is_given).map(|(ask, _)| ask.seat).collect()
    }

    /// Whether any seat's answer so far is, or will be, kept from others.
    pub fn hides_answers(&self) -> bool {
        let earlier = &self.answers[..self.answers.len() - self.question.asks.len()];
        self.question.is_secret || self.question.asks.len() > 1 || earlier.iter().any(|answer| answer.is_secret)
    }
}
