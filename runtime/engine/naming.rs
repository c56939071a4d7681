//! Pieces and values as words of a command, and as arguments of a message.

use crate::board::Board;
use crate::engine::Match;
use crate::rules::{Detail, KindId, PieceId, Value, message};

impl Match {
    /// What players call a piece: "Knight a1".
    pub fn title(&self, piece: PieceId) -> String {
        title_as(self, piece, self.piece(piece).kind)
    }
}

pub fn title_as(game: &Match, piece: PieceId, kind: KindId) -> String {
    format!("{} {piece}", own_name(game, piece).unwrap_or(&game.rules.kinds.label(kind).name))
}

/// The name that a script has given one piece.
pub fn own_name(game: &Match, piece: PieceId) -> Option<&std::sync::Arc<str>> {
    let name = game.state.variable(crate::engine::Holder::Piece(piece), game.rules.own_name);
    if let Some(Value::Text(name)) = name { Some(name) } else { None }
}

pub fn piece(game: &Match, id: PieceId) -> Detail {
    piece_as(game, id, game.piece(id).kind)
}

/// A piece that was of this kind at the time.
pub fn piece_as(game: &Match, id: PieceId, kind: KindId) -> Detail {
    let label = game.rules.kinds.label(kind);
    // With no kind, a name of its own is translated as any other string.
    let (kind, name) = own_name(game, id).map_or((label.id.clone(), &label.name), |name| ("".into(), name));
    Detail::Piece { piece: id.to_string(), kind, name: name.clone() }
}

pub fn value(game: &Match, named: &Value) -> Detail {
    match named {
        &Value::Piece(id) => piece(game, id),
        &Value::Int(number) => number.into(),
        Value::Text(text) => Detail::text(text.clone()),
        Value::List(items) => Detail::list(message!("between-items"), items.iter().map(|item| value(game, item))),
        other => word(other, game.board()).into(),
    }
}

/// Words as an answer is matched by them: with one space between each, and none around.
pub fn single_spaced(words: &str) -> String {
    words.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A value as a command has it. A table, which no command takes, is written as in JSON.
pub fn word(value: &Value, board: &Board) -> String {
    let quoted = |value: &Value| match value {
        Value::Text(_) | Value::Piece(_) | Value::Cell(_) => format!("{:?}", word(value, board)),
        other => word(other, board),
    };
    match value {
        Value::Nil => "null".into(),
        Value::Int(number) => number.to_string(),
        Value::Bool(flag) => flag.to_string(),
        Value::Text(text) => text.to_string(),
        Value::Piece(piece) => piece.to_string(),
        Value::Cell(cell) => board.name(*cell),
        Value::List(items) => format!("[{}]", items.iter().map(quoted).collect::<Vec<_>>().join(",")),
        Value::Map(entries) => {
            let pairs = entries.iter().map(|(key, value)| format!("{:?}:{}", word(key, board), quoted(value)));
            format!("{{{}}}", pairs.collect::<Vec<_>>().join(","))
        }
    }
}
