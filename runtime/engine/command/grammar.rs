//! The one-line text form of commands: a verb, the acting piece if any, then the arguments.

use super::refusal::{self, refuse};
use crate::engine::{Action, Command, answering, check, fork, naming, obstacles};
use crate::engine::{Holder, Match, Rejection};
use crate::rules::{ArgumentType, Fault, Order, PieceId, Value};
use crate::rules::{Detail, Message, Suggestion, message, suggest};
use smallvec::SmallVec;

impl Order {
    /// The words of the commands that the engine provides under this order.
    pub(crate) fn native_words(self) -> &'static [&'static str] {
        let count = match self {
            Self::Seats => 2,
            Self::Initiative | Self::Timeline => 3,
            Self::Sides => 4,
        };
        &NATIVE_WORDS[..count]
    }
}

const NATIVE_WORDS: [&str; 6] = ["end", "decline", "move", "wait", "choose", "done"];
const NATIVE_ACTIONS: [Action; 6] =
    [Action::End, Action::Decline, Action::Move, Action::Wait, Action::Choose, Action::Done];
/// Where those that answer a hook start. A mod's verb can have such a word, which is its own while no hook waits.
const FIRST_ANSWER: usize = 4;

impl Match {
    /// A command's text form, which [`Match::parse`] reads back.
    pub fn text(&self, command: &Command) -> String {
        let mut text = verb_word(self, command.action).to_owned();
        for value in command.piece.map(Value::Piece).iter().chain(&command.arguments) {
            text = text + " " + &naming::word(value, self.board());
        }
        text
    }

    /// How an action's commands are written: `move PIECE CELL`.
    pub fn usage(&self, action: Action) -> String {
        if action == Action::Choose {
            return "choose OPTION".into();
        }
        let slot = |sort: ArgumentType| {
            if sort.is_cell() { " CELL".into() } else { format!(" {}", sort.name().to_uppercase()) }
        };
        verb_word(self, action).to_owned() + &signature(self, action).into_iter().map(slot).collect::<String>()
    }

    /// Reads a command. A piece may also be named by its cell. Whether the command is allowed is
    /// for [`Match::play`] to say.
    ///
    /// # Errors
    /// If a word is unknown, missing or one too many.
    pub fn parse(&mut self, text: &str) -> Result<Command, Rejection> {
        let mut words = text.split_whitespace();
        let action = action_named(self, words.next().unwrap_or_default())?;
        let (signature, words) = (signature(self, action), words.collect::<Vec<_>>());
        if action == Action::Choose && !words.is_empty() {
            return Ok(command_of(self, action, &[answering::value_named(self, &words.join(" "))]));
        }
        if words.len() != signature.len() {
            return refuse(message!("refusal-usage", usage = self.usage(action)));
        }
        let values = signature.into_iter().zip(words).map(|(sort, word)| parse_argument(self, sort, word));
        let values = values.collect::<Result<Vec<_>, _>>()?;
        let mut command = command_of(self, action, &values);
        put_parts_in_order(self, &mut command)?;
        Ok(command)
    }
}

/// An argument such as `red+white+blue` can be written in any order. It becomes the option that has the same parts.
fn put_parts_in_order(game: &mut Match, command: &mut Command) -> Result<(), Fault> {
    let parts = |value: &Value| {
        let mut parts: Vec<_> =
            value.as_text().filter(|text| text.contains('+'))?.split('+').map(str::to_lowercase).collect();
        parts.sort_unstable();
        Some(parts)
    };
    let (Action::Verb(verb), Some(seat)) = (command.action, game.deciding()) else { return Ok(()) };
    for index in 0..command.arguments.len() {
        let Some(wanted) = parts(&command.arguments[index]) else { continue };
        let (user, earlier) = (obstacles::User { seat, piece: command.piece }, &command.arguments[..index]);
        let known = fork::as_known_to_decider(game, seat, |game| check::values_for(game, user, verb, earlier))?;
        if !known.contains(&command.arguments[index]) {
            let same = known.into_iter().find(|value| parts(value).as_ref() == Some(&wanted));
            same.into_iter().for_each(|value| command.arguments[index] = value);
        }
    }
    Ok(())
}

/// The first word of an action's commands.
pub fn verb_word(game: &Match, action: Action) -> &str {
    match action {
        Action::Verb(verb) => &game.rules.verbs.label(verb).short,
        native => NATIVE_WORDS[NATIVE_ACTIONS.iter().position(|&known| known == native).unwrap_or(0)],
    }
}

/// The action that a word names.
pub fn action_named(game: &Match, word: &str) -> Result<Action, Rejection> {
    let natives = game.rules.game.order.native_words();
    if let Some(index) = natives.iter().position(|native| native.eq_ignore_ascii_case(word)) {
        return Ok(NATIVE_ACTIONS[index]);
    }
    let answer = (FIRST_ANSWER..NATIVE_WORDS.len()).find(|&index| NATIVE_WORDS[index].eq_ignore_ascii_case(word));
    let (answer, declared) =
        (answer.map(|index| NATIVE_ACTIONS[index]), game.rules.verbs.find(&word.to_lowercase()).ok().map(Action::Verb));
    let found = if game.pause().is_some() { answer.or(declared) } else { declared.or(answer) };
    found.map_or_else(|| refuse(unknown_verb(game, word)), Ok)
}

fn unknown_verb(game: &Match, word: &str) -> Message {
    let (verbs, lower) = (&game.rules.verbs, word.to_lowercase());
    let meanings: Vec<_> = verbs.all_called(&lower).map(|verb| &*verbs.label(verb).id).collect();
    if !meanings.is_empty() {
        let meanings = Detail::list(message!("between-alternatives"), meanings);
        return message!("refusal-ambiguous", word = lower, meanings = meanings);
    }
    let natives = game.rules.game.order.native_words().iter().copied();
    match suggest(word, natives.chain(verbs.ids().map(|verb| &*verbs.label(verb).short))) {
        Some(Suggestion::Nearest(nearest)) => message!("refusal-misspelt", word = word, nearest = nearest),
        Some(Suggestion::All(known)) => {
            message!("refusal-unknown-among", word = word, known = Detail::list(message!("between-items"), known))
        }
        None => message!("refusal-unknown", word = word),
    }
}

/// The command whose words, after the verb, are these values.
pub fn command_of(game: &Match, action: Action, values: &[Value]) -> Command {
    let piece = values.first().and_then(Value::as_piece).filter(|_| is_by_piece(game, action));
    Command { action, piece, arguments: values[usize::from(piece.is_some())..].iter().cloned().collect() }
}

pub fn is_by_piece(game: &Match, action: Action) -> bool {
    match action {
        Action::Verb(verb) => game.rules.verbs[verb].by_piece,
        native => matches!(native, Action::Move | Action::Wait),
    }
}

/// The sorts of the words after the verb.
pub fn signature(game: &Match, action: Action) -> SmallVec<[ArgumentType; 4]> {
    let mut sorts: SmallVec<_> = is_by_piece(game, action).then_some(ArgumentType::Piece).into_iter().collect();
    match action {
        Action::Move => sorts.push(ArgumentType::Cell),
        Action::Choose => sorts.push(ArgumentType::Word),
        Action::Verb(verb) => sorts.extend(game.rules.verbs[verb].arguments.iter().map(|argument| argument.sort)),
        _ => {}
    }
    sorts
}

fn parse_argument(game: &mut Match, sort: ArgumentType, word: &str) -> Result<Value, Rejection> {
    match sort {
        ArgumentType::Word => Ok(word.into()),
        ArgumentType::Number => {
            word.parse().map(Value::Int).or_else(|_| refuse(message!("refusal-not-a-number", word = word)))
        }
        ArgumentType::Cell | ArgumentType::Empty => match game.board().parse(word) {
            Ok(cell) => Ok(cell.into()),
            Err(_) => match parse_piece(game, word)?.and_then(|id| game.piece(id).cell()) {
                Some(cell) => Ok(cell.into()),
                None => refuse(refusal::of_cell(game, word)),
            },
        },
        ArgumentType::Enemy | ArgumentType::Ally | ArgumentType::Piece => {
            if let Some(id) = PieceId::parse(word) {
                return Ok(id.into());
            }
            let cell = game.board().parse(word).or_else(|_| refuse(message!("refusal-not-a-piece", word = word)))?;
            let occupants = game.occupants(cell).collect();
            match seen_by_decider(game, occupants)?.as_slice() {
                [] => refuse(message!("refusal-nobody-there", cell = word)),
                [first, ..] if !game.is_empty(cell) && game.occupants(cell).next() == Some(*first) => {
                    Ok((*first).into())
                }
                [only] => Ok((*only).into()),
                _ => refuse(message!("refusal-several-there", cell = word)),
            }
        }
    }
}

fn parse_piece(game: &mut Match, word: &str) -> Result<Option<PieceId>, Rejection> {
    let named = PieceId::parse(word).filter(|&id| game.piece(id).alive());
    Ok(seen_by_decider(game, named.into_iter().collect())?.pop())
}

fn seen_by_decider(game: &mut Match, pieces: Vec<PieceId>) -> Result<Vec<PieceId>, Rejection> {
    let mut seen = Vec::new();
    for id in pieces {
        let seers = game.seers(Holder::Piece(id))?;
        seen.extend(game.deciding().is_none_or(|seat| seers.contains(seat)).then_some(id));
    }
    Ok(seen)
}
