//! The features of a command: what it is, what it names, and what stands around its cells.

use super::position::{Contents, LARGEST_BOARD};
use super::table::{Table, axis};
use crate::engine::{Action, Command, Match};
use crate::rules::{Id, Seat, Value};

const NATIVE: [(Action, &str); 6] = [
    (Action::Move, "(move)"),
    (Action::Wait, "(wait)"),
    (Action::End, "(end)"),
    (Action::Decline, "(decline)"),
    (Action::Choose, "(choose)"),
    (Action::Done, "(done)"),
];
/// Of a command's piece and its arguments, so many are looked at.
const PARTS: usize = 2;
const DIRECTIONS: usize = 8;

pub(crate) struct Features {
    pub table: Table,
    contents: Contents,
    /// In order.
    words: Vec<String>,
    /// How many actions there are before those that stand for a prompt's answers.
    actions: usize,
    kinds: usize,
    /// None on a board too large for a feature for each cell.
    slots: Option<usize>,
    /// Where each group starts.
    action: usize,
    word: [usize; 2],
    piece: [usize; 2],
    cell: usize,
    around: usize,
}

impl Features {
    pub(super) fn of(game: &Match, words: &[String]) -> Self {
        let (rules, board, contents, mut table) = (game.rules(), game.board(), Contents::of(game), Table::default());
        let mut words = words.to_vec();
        words.sort_unstable();
        let verbs = rules.verbs.ids().map(|verb| rules.verbs.label(verb).short.to_string());
        let plain: Vec<_> = NATIVE.iter().map(|native| native.1.to_owned()).chain(verbs).collect();
        let actions = axis(plain.iter().cloned().chain(words.iter().map(|prompt| format!("asked {prompt}"))));
        let (kinds, whose) =
            (axis(rules.kinds.ids().map(|kind| &rules.kinds.label(kind).short)), axis(["own", "other"]));
        let (seats, parts) = (axis(game.seats().map(|seat| format!("seat {}", seat.0))), axis(["first", "second"]));
        let slots = Some(board.slots()).filter(|&slots| slots <= LARGEST_BOARD);
        let cells = axis((0..slots.unwrap_or(0) as u32).map(|slot| board.name(crate::board::Cell(slot))));
        let sides = axis((1..=DIRECTIONS).map(|direction| format!("direction {direction}")).chain(["on it".into()]));
        let twice = |table: &mut Table, name: &str, axes: &[_]| {
            [table.add(name, axes), table.add(format!("{name}, more as the match goes on"), axes)]
        };
        Self {
            action: table.add("command", &[&actions]),
            word: twice(&mut table, "word", &[&actions, &axis(&words)]),
            piece: twice(&mut table, "piece", &[&actions, &whose, &kinds]),
            cell: table.add("cell", &[&seats, &parts, &cells]),
            around: table.add("around the cell", &[&seats, &parts, &sides, &contents.labels]),
            actions: plain.len(),
            kinds: kinds.len(),
            table,
            contents,
            words,
            slots,
        }
    }

    /// The prompt that a command answers, and its arguments that are neither pieces nor cells, as text.
    pub fn words_in(game: &Match, command: &Command) -> impl Iterator<Item = String> {
        let prompt = game.pause().and_then(|pause| pause.question.prompt.as_deref());
        prompt.map(Into::into).into_iter().chain(command.arguments.iter().filter_map(text_of))
    }

    fn word(&self, text: &str) -> Option<usize> {
        self.words.binary_search_by(|word| word.as_str().cmp(text)).ok()
    }

    /// Visits each feature of a command, with how much of it there is.
    #[inline]
    pub fn for_each(&self, game: &Match, seat: Seat, command: &Command, mut visit: impl FnMut(usize, f32)) {
        let prompt = || self.word(game.pause()?.question.prompt.as_deref()?).map(|word| self.actions + word);
        let action = match command.action {
            Action::Verb(verb) => NATIVE.len() + verb.index(),
            native => {
                let asked = (native == Action::Choose).then(prompt).flatten();
                asked.or_else(|| NATIVE.iter().position(|known| known.0 == native)).unwrap_or(0)
            }
        };
        visit(self.action + action, 1.0);
        let (mover, lateness) = (command.piece.map(Value::Piece), super::lateness(game));
        for (position, part) in mover.iter().chain(&command.arguments).take(PARTS).enumerate() {
            let (named, cell) = match *part {
                Value::Cell(cell) => (None, Some(cell)),
                Value::Piece(id) => {
                    let piece = game.piece(id);
                    let index = (2 * action + usize::from(piece.owner != Some(seat))) * self.kinds + piece.kind.index();
                    (Some((self.piece, index)), piece.cell())
                }
                _ => {
                    let word = text_of(part).and_then(|text| self.word(&text));
                    (word.map(|word| (self.word, action * self.words.len() + word)), None)
                }
            };
            if let Some(([always, late], index)) = named {
                visit(always + index, 1.0);
                visit(late + index, lateness);
            }
            let (Some(cell), row) = (cell, seat.index() * PARTS + position) else { continue };
            self.slots.inspect(|slots| visit(self.cell + row * slots + cell.index(), 1.0));
            let mut around = |side: usize, cell| {
                let index = (row * (DIRECTIONS + 1) + side) * self.contents.labels.len() + self.contents.on(game, cell);
                visit(self.around + index, 1.0);
            };
            around(DIRECTIONS, cell);
            game.board().for_each_neighbour(cell, |direction, beside| around(direction.min(DIRECTIONS - 1), beside));
        }
    }
}

fn text_of(value: &Value) -> Option<String> {
    match value {
        Value::Text(text) => Some(text.to_string()),
        Value::Int(number) => Some(number.to_string()),
        Value::Bool(flag) => Some(flag.to_string()),
        _ => None,
    }
}
