//! Commands, and their one-line text form: a verb, the acting piece if any, then the arguments.

use smallvec::SmallVec;

use super::record::to_text;
use super::{Holder, Match, Rejection};
use crate::board::Cell;
use crate::rules::{ArgumentType, Order, PieceId, Value, VerbId, did_you_mean};

/// The arguments of a command.
pub type Arguments = SmallVec<[Value; 2]>;

/// What a seat orders.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Command {
    /// What is to be done.
    pub action: Action,
    /// The piece that does it, unless the seat itself does.
    pub piece: Option<PieceId>,
    /// What the action must be told.
    pub arguments: Arguments,
}

/// The verb of a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// A piece walks to a cell.
    Move,
    /// A piece does nothing more this round.
    Wait,
    /// The turn ends.
    End,
    /// A choice is passed up.
    Decline,
    /// Something that a mod declared.
    Verb(VerbId),
}

/// Copies arguments. The general ways to fill a small vector are slow for so few.
#[inline(always)]
pub(super) fn copy_arguments(earlier: &[Value], last: Option<Value>) -> Arguments {
    match (earlier, last) {
        ([], None) => Arguments::new(),
        ([], Some(only)) => Arguments::from_buf_and_len([only, Value::Nil], 1),
        ([only], None) => Arguments::from_buf_and_len([only.clone(), Value::Nil], 1),
        ([first], Some(second)) => [first.clone(), second].into(),
        ([first, second], None) => [first.clone(), second.clone()].into(),
        (_, last) => earlier.iter().cloned().chain(last).collect(),
    }
}

impl Command {
    /// A command with no arguments.
    pub fn bare(action: Action, piece: Option<PieceId>) -> Self {
        Self { action, piece, arguments: Arguments::new() }
    }

    /// A piece walks to a cell.
    pub fn moving(piece: PieceId, goal: Cell) -> Self {
        Self { action: Action::Move, piece: Some(piece), arguments: copy_arguments(&[], Some(goal.into())) }
    }
}

impl Order {
    /// The words of the commands that the engine provides under this order.
    pub(crate) fn native_words(self) -> &'static [&'static str] {
        let count = match self {
            Self::Seats => 2,
            Self::Initiative => 3,
            Self::Sides => 4,
        };
        &NATIVE_WORDS[..count]
    }
}

const NATIVE_WORDS: [&str; 4] = ["end", "decline", "move", "wait"];
const NATIVE_ACTIONS: [Action; 4] = [Action::End, Action::Decline, Action::Move, Action::Wait];

impl Match {
    /// A command's text form, which [`Match::parse`] reads back.
    pub fn text(&self, command: &Command) -> String {
        let mut text = self.verb_word(command.action).to_owned();
        for value in command.piece.map(Value::Piece).iter().chain(&command.arguments) {
            text = text + " " + &to_text(value, self.board());
        }
        text
    }

    /// The first word of an action's commands.
    pub(crate) fn verb_word(&self, action: Action) -> &str {
        match action {
            Action::Verb(verb) => &self.rules.verbs.label(verb).short,
            native => NATIVE_WORDS[NATIVE_ACTIONS.iter().position(|&known| known == native).unwrap_or(0)],
        }
    }

    /// How an action's commands are written: `move PIECE CELL`.
    pub fn usage(&self, action: Action) -> String {
        let slot = |sort: ArgumentType| {
            if sort.is_cell() { " CELL".into() } else { format!(" {}", sort.name().to_uppercase()) }
        };
        self.verb_word(action).to_owned() + &self.signature(action).into_iter().map(slot).collect::<String>()
    }

    /// Reads a command. A piece may also be named by its cell. Whether the command is allowed is
    /// for [`Match::play`] to say.
    ///
    /// # Errors
    /// If a word is unknown, missing or one too many.
    pub fn parse(&mut self, text: &str) -> Result<Command, Rejection> {
        let mut words = text.split_whitespace();
        let action = self.action_named(words.next().unwrap_or_default())?;
        let (signature, words) = (self.signature(action), words.collect::<Vec<_>>());
        if words.len() != signature.len() {
            return Err(Rejection::Refused(format!("write it as `{}`", self.usage(action))));
        }
        let values = signature.into_iter().zip(words).map(|(sort, word)| self.parse_argument(sort, word));
        let values = values.collect::<Result<Vec<_>, _>>()?;
        Ok(self.command_of(action, &values))
    }

    /// The action that a word names.
    pub(crate) fn action_named(&self, word: &str) -> Result<Action, Rejection> {
        let natives = self.rules.game.order.native_words();
        if let Some(index) = natives.iter().position(|native| native.eq_ignore_ascii_case(word)) {
            return Ok(NATIVE_ACTIONS[index]);
        }
        self.rules.verbs.find(&word.to_lowercase()).map(Action::Verb).map_err(|fault| {
            let verbs = self.rules.verbs.ids().map(|verb| &*self.rules.verbs.label(verb).short);
            let help = did_you_mean(word, natives.iter().copied().chain(verbs))
                .map_or(String::new(), |help| format!("; {help}"));
            Rejection::Refused(if fault.message.contains("could mean") {
                fault.message
            } else {
                format!("there is no command `{word}`{help}")
            })
        })
    }

    /// The command whose words, after the verb, are these values.
    pub(crate) fn command_of(&self, action: Action, values: &[Value]) -> Command {
        let piece = values.first().and_then(Value::as_piece).filter(|_| self.is_by_piece(action));
        Command { action, piece, arguments: values[usize::from(piece.is_some())..].iter().cloned().collect() }
    }

    pub(super) fn is_by_piece(&self, action: Action) -> bool {
        match action {
            Action::Verb(verb) => self.rules.verbs[verb].by_piece,
            native => matches!(native, Action::Move | Action::Wait),
        }
    }

    /// The sorts of the words after the verb.
    pub(super) fn signature(&self, action: Action) -> SmallVec<[ArgumentType; 4]> {
        let mut sorts: SmallVec<_> = self.is_by_piece(action).then_some(ArgumentType::Piece).into_iter().collect();
        match action {
            Action::Move => sorts.push(ArgumentType::Cell),
            Action::Verb(verb) => sorts.extend(self.rules.verbs[verb].arguments.iter().map(|argument| argument.sort)),
            _ => {}
        }
        sorts
    }

    fn parse_argument(&mut self, sort: ArgumentType, word: &str) -> Result<Value, Rejection> {
        let refuse = Rejection::Refused;
        match sort {
            ArgumentType::Word => Ok(word.into()),
            ArgumentType::Number => {
                word.parse().map(Value::Int).map_err(|_| refuse(format!("`{word}` is not a whole number")))
            }
            ArgumentType::Cell | ArgumentType::Empty => match self.board().parse(word) {
                Ok(cell) => Ok(cell.into()),
                Err(why) => {
                    self.parse_piece(word)?.and_then(|id| self.piece(id).cell()).map(Value::Cell).ok_or(refuse(why))
                }
            },
            ArgumentType::Enemy | ArgumentType::Ally | ArgumentType::Piece => {
                if let Some(id) = PieceId::parse(word) {
                    return Ok(id.into());
                }
                let cell = self
                    .board()
                    .parse(word)
                    .map_err(|_| refuse(format!("`{word}` is not a piece; write its id, as in a1, or its cell")))?;
                let occupants = self.occupants(cell).collect();
                match self.seen_by_decider(occupants)?.as_slice() {
                    [] => Err(refuse(format!("no piece is seen on {word}"))),
                    [first, ..] if !self.is_empty(cell) && self.occupants(cell).next() == Some(*first) => {
                        Ok((*first).into())
                    }
                    [only] => Ok((*only).into()),
                    _ => Err(refuse(format!("several pieces are on {word}; write the id of one"))),
                }
            }
        }
    }

    fn parse_piece(&mut self, word: &str) -> Result<Option<PieceId>, Rejection> {
        let named = PieceId::parse(word).filter(|&id| self.piece(id).alive());
        Ok(self.seen_by_decider(named.into_iter().collect())?.pop())
    }

    fn seen_by_decider(&mut self, pieces: Vec<PieceId>) -> Result<Vec<PieceId>, Rejection> {
        self.renew_budget();
        let mut seen = Vec::new();
        for id in pieces {
            let seers = self.seers(Holder::Piece(id))?;
            seen.extend(self.deciding().is_none_or(|seat| seers.contains(seat)).then_some(id));
        }
        Ok(seen)
    }
}
