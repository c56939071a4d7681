//! Events as one line of English, and as JSON. Both are made only where someone reads them.

use serde_json::Value as Json;

use super::event::{Bearer, Body, Mention, Seen};
use super::record::{record_to_json, to_text};
use super::{Event, Holder, Match, Place};
use crate::rules::{KindId, PieceId, Seat, Value};

impl Match {
    /// An event of this match in one line, as a seat or a referee saw it; none if that seat did not.
    pub fn word(&self, event: &Event, viewer: Option<Seat>) -> Option<String> {
        viewer
            .is_none_or(|seat| event.audience().contains(seat))
            .then(|| capitalised(&Teller { game: self, viewer }.tell(&event.0)))
    }

    /// The fields that scripts get for an event, and its `"text"`; none if that seat did not see it.
    pub fn event_json(&self, event: &Event, viewer: Option<Seat>) -> Option<Json> {
        let text = self.word(event, viewer)?;
        let mut object = record_to_json(&event.told_to(viewer), &self.rules, self.board());
        object.insert("text".into(), text.into());
        Some(object.into())
    }

    /// What players call a piece: "Knight a1".
    pub fn title(&self, piece: PieceId) -> String {
        self.title_as(piece, self.piece(piece).kind)
    }

    pub(super) fn title_as(&self, piece: PieceId, kind: KindId) -> String {
        format!("{} {piece}", self.rules.kinds.label(kind).name)
    }

    /// A value in a sentence.
    pub(crate) fn phrase(&self, value: &Value) -> String {
        match value {
            Value::Piece(piece) => self.title(*piece),
            Value::List(items) => items.iter().map(|item| self.phrase(item)).collect::<Vec<_>>().join(", "),
            other => to_text(other, self.board()),
        }
    }
}

struct Teller<'a> {
    game: &'a Match,
    viewer: Option<Seat>,
}

impl Teller<'_> {
    fn tell(&self, body: &Body) -> String {
        let (rules, board) = (&self.game.rules, self.game.board());
        let actor =
            |seat: &Seat, piece: &Option<Mention>| piece.as_ref().map_or(seat.to_string(), |piece| self.piece(piece));
        let by = |by: &Option<Mention>| by.as_ref().map_or(String::new(), |by| format!(" from {}", self.piece(by)));
        match body {
            Body::Start => format!("{} begins.", rules.scenarios.label(self.game.setup.scenario).name),
            Body::RoundStart { round } => format!("Round {round} starts."),
            Body::RoundEnd { round } => format!("Round {round} ends."),
            Body::TurnStart { seat, piece } => format!("{} takes its turn.", actor(seat, piece)),
            Body::TurnEnd { seat, piece } => format!("{} ends its turn.", actor(seat, piece)),
            Body::Used { seat, piece, verb, arguments } => {
                let (user, name) = (actor(seat, piece), &rules.verbs.label(verb.0).name);
                let arguments = arguments.by(self.viewer).into_iter().flatten();
                match (arguments.map(|argument| self.game.phrase(argument)).collect::<Vec<_>>().join(" "), piece) {
                    (words, _) if words.is_empty() => format!("{user} uses {name}."),
                    (words, Some(_)) => format!("{user} uses {name} on {words}."),
                    (words, None) => format!("{user}: {name} {words}."),
                }
            }
            Body::Step { piece, to, .. } => match self.place(to) {
                Some(to) => format!("{} steps to {to}.", self.piece(piece)),
                None => format!("{} steps out of sight.", self.piece(piece)),
            },
            Body::Stopped { piece, at } => format!("{} is stopped at {}.", self.piece(piece), board.name(*at)),
            Body::Placed { piece, from, to } => {
                let from = self.place(from).map_or(String::new(), |from| format!(" from {from}"));
                format!(
                    "{} goes{from} {}.",
                    self.piece(piece),
                    self.place(to).map_or("away".into(), |to| format!("to {to}"))
                )
            }
            Body::Spawned { piece, to } => {
                let within = if matches!(to.0, Place::Cell(_)) { "at" } else { "in" };
                format!(
                    "{} appears{}.",
                    self.piece(piece),
                    self.place(to).map_or(String::new(), |to| format!(" {within} {to}"))
                )
            }
            Body::Damaged { piece, amount, hp, by: source, cause, .. } => {
                let cause =
                    cause.as_ref().filter(|_| source.is_none()).map_or(String::new(), |cause| format!(" from {cause}"));
                format!("{} takes {amount} damage{}{cause} ({hp} left).", self.piece(piece), by(source))
            }
            Body::Healed { piece, amount, hp, by: source } => {
                format!("{} regains {amount} health{} (now {hp}).", self.piece(piece), by(source))
            }
            Body::Died { piece, .. } => format!("{} dies.", self.piece(piece)),
            Body::Removed { piece } => format!("{} is removed.", self.piece(piece)),
            Body::Changed { piece, kind, owner } => {
                let owner = owner.map_or("no seat".into(), |seat| seat.to_string());
                format!("{} is now {owner}'s {}.", self.piece(piece), rules.kinds.label(*kind).name)
            }
            Body::StatusAdded { bearer, status, turns } => {
                let turns = turns
                    .map_or(String::new(), |turns| format!(" for {turns} turn{}", if turns == 1 { "" } else { "s" }));
                format!("{} is {}{turns}.", self.bearer(bearer), rules.statuses.label(status.0).name)
            }
            Body::StatusRemoved { bearer, status } => {
                format!("{} is no longer {}.", self.bearer(bearer), rules.statuses.label(status.0).name)
            }
            Body::TerrainChanged { cell, terrain } => {
                format!("Cell {} becomes {}.", board.name(cell.0), rules.terrains.label(*terrain).name)
            }
            Body::Log { text } => text.0.to_string(),
            Body::Signal { signal, data } => self.fill(&rules.signals[signal.0], data),
            Body::Asked { seat: Seen(seat, _), prompt: Some(prompt) }
                if self.viewer.is_none_or(|viewer| viewer == *seat) =>
            {
                format!("{seat} must choose: {prompt}")
            }
            Body::Asked { seat: Seen(seat, _), .. } => format!("{seat} must choose."),
            Body::Over { outcome } => outcome.to_string(),
        }
    }

    fn piece(&self, piece: &Mention) -> String {
        piece.by(self.viewer).map_or("something unseen".into(), |&(id, kind)| self.game.title_as(id, kind))
    }

    fn place(&self, place: &Seen<Place>) -> Option<String> {
        Some(match *place.by(self.viewer)? {
            Place::Nowhere => return None,
            Place::Cell(cell) => self.game.board().name(cell),
            Place::Carried(carrier) => format!("the hands of {}", self.game.title(carrier)),
            Place::Pile(pile) => {
                let name = &self.game.rules.piles.label(pile.pile).name;
                pile.seat.map_or(name.to_string(), |seat| format!("{seat}'s {name}"))
            }
        })
    }

    fn bearer(&self, bearer: &Bearer) -> String {
        match bearer {
            Bearer::Piece(piece) => self.piece(piece),
            Bearer::Other(Holder::Cell(cell)) => format!("cell {}", self.game.board().name(*cell)),
            Bearer::Other(Holder::Seat(seat)) => seat.to_string(),
            Bearer::Other(_) => "the match".into(),
        }
    }

    /// Replaces each `{key}` of a template. What is filled in is not searched again.
    fn fill(&self, template: &str, data: &Value) -> String {
        let mut parts = template.split('{');
        let mut text = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            match part.split_once('}').map(|(key, rest)| (data.get(key), rest)) {
                Some((Value::Nil, rest)) => text += rest,
                Some((value, rest)) => text += &(self.game.phrase(value) + rest),
                None => text += &format!("{{{part}"),
            }
        }
        text
    }
}

/// Starts a sentence that the engine began with a common noun. A mod's own words stay as written.
fn capitalised(text: &str) -> String {
    let own = ["seat ", "cell ", "the match ", "something unseen "].iter().any(|start| text.starts_with(start));
    if own { text[..1].to_uppercase() + &text[1..] } else { text.to_owned() }
}
