//! Events as messages, and as JSON. Both are made only where someone reads them.

use std::fmt;

use serde_json::{Value as Json, json};

use super::json::record_to_json;
use super::wording::Wording;
use crate::engine::{Bearer, Body, Chosen, Event, Holder, Match, Mention, Outcome, Place, Seen, naming};
use crate::rules::{Detail, Message, Seat, SignalId, Value, message};

impl Match {
    /// An event of this match in one line of English, as a seat or a referee saw it; none if that seat did not.
    pub fn word(&self, event: &Event, viewer: Option<Seat>) -> Option<String> {
        Teller { game: self, viewer }.message(event).map(|message| message.to_string())
    }

    /// The fields that scripts get for an event, its `"@message"` and its `"text"`; none if that seat did not see it.
    pub fn event_json(&self, event: &Event, viewer: Option<Seat>) -> Option<Json> {
        let message = Teller { game: self, viewer }.message(event)?;
        let mut object = record_to_json(&event.told_to(viewer), self.rules(), self.board());
        object.insert("text".into(), message.to_string().into());
        object.insert(Wording::MESSAGE_KEY.into(), json!(message));
        Some(object.into())
    }
}

/// The last command's events: all of each, and what each seat saw that saw less. Null is nothing.
pub fn events_as_json(game: &Match) -> impl Iterator<Item = (Json, Vec<(Seat, Json)>)> {
    game.events().iter().map(|event| {
        let whole = game.event_json(event, None).unwrap_or_default();
        let may_differ = game.has_secrets()
            || matches!(event.0, Body::Log { .. } | Body::Signal { .. } | Body::Asked { .. } | Body::Chose { .. });
        let seats = game.seats().filter(|_| may_differ);
        let views = seats.map(|seat| (seat, game.event_json(event, Some(seat)).unwrap_or_default()));
        let partial = views.filter(|view| view.1 != whole).collect();
        (whole, partial)
    })
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        outcome(self).fmt(f)
    }
}

fn outcome(outcome: &Outcome) -> Message {
    let winners: Vec<_> = outcome.winners.iter().map(|seat| u32::from(seat.0)).collect();
    let result = match winners[..] {
        [] => message!("result-draw"),
        [only] => message!("result-winner", seat = only),
        [ref others @ .., last] => {
            message!(
                "result-winners",
                others = Detail::list(message!("between-items"), others.iter().copied()),
                last = last
            )
        }
    };
    match &outcome.reason {
        Some(reason) => message!("happened-over-because", result = result, reason = Detail::text(reason.clone())),
        None => message!("happened-over", result = result),
    }
}

struct Teller<'a> {
    game: &'a Match,
    viewer: Option<Seat>,
}

impl Teller<'_> {
    fn message(&self, event: &Event) -> Option<Message> {
        self.viewer.is_none_or(|seat| event.audience().contains(seat)).then(|| self.tell(&event.0))
    }

    fn is_carrier(&self, id: crate::rules::PieceId) -> bool {
        self.game.rules().kinds[self.game.piece(id).kind].hold.is_some()
    }

    fn tell(&self, body: &Body) -> Message {
        let (rules, board) = (self.game.rules(), self.game.board());
        let actor =
            |seat: &Seat, piece: &Option<Mention>| piece.as_ref().map_or((*seat).into(), |piece| self.piece(piece));
        let status = |status: &Seen<_>| Detail::named("status", &rules.statuses, status.0);
        match body {
            Body::Start => message!(
                "happened-start",
                scenario = Detail::named("scenario", &rules.scenarios, self.game.setup().scenario)
            ),
            Body::RoundStart { round } => message!("happened-round-start", round = *round),
            Body::RoundEnd { round } => message!("happened-round-end", round = *round),
            Body::TurnStart { seat, piece } => message!("happened-turn-start", actor = actor(seat, piece)),
            Body::TurnEnd { seat, piece } => message!("happened-turn-end", actor = actor(seat, piece)),
            Body::Used { seat, piece, verb, arguments } => {
                let (user, ability) = (actor(seat, piece), Detail::named("ability", &rules.verbs, verb.0));
                let Some(arguments) = arguments.by(self.viewer).filter(|arguments| !arguments.is_empty()) else {
                    return message!("happened-used", user = user, ability = ability);
                };
                let args = Detail::list(
                    message!("between-words"),
                    arguments.iter().map(|value| naming::value(self.game, value)),
                );
                match piece {
                    Some(_) => message!("happened-used-on", user = user, ability = ability, args = args),
                    None => message!("happened-used-with", user = user, ability = ability, args = args),
                }
            }
            Body::Step { piece, to, points, .. } => match (self.place(to), points.by(self.viewer)) {
                (Some(to), Some(&(cost, left))) => {
                    message!("happened-step", piece = self.piece(piece), to = to, cost = cost, left = left)
                }
                (Some(to), None) => message!("happened-step", piece = self.piece(piece), to = to),
                (None, _) => message!("happened-step-away", piece = self.piece(piece)),
            },
            Body::Moved { piece, .. } => message!("happened-moved", piece = self.piece(piece)),
            Body::Placed { piece, from: from @ Seen(Place::Cell(_), _), to: Seen(Place::Carried(carrier), seers) }
                if *seers == piece.1 && from.1 == piece.1 && self.is_carrier(*carrier) =>
            {
                message!("happened-boarded", piece = self.piece(piece), carrier = naming::piece(self.game, *carrier))
            }
            Body::Placed {
                piece,
                from: Seen(Place::Carried(carrier), seers),
                to: Seen(Place::Cell(cell), to_seers),
            } if *seers == piece.1 && *to_seers == piece.1 && self.is_carrier(*carrier) => {
                let (piece, carrier) = (self.piece(piece), naming::piece(self.game, *carrier));
                message!("happened-unloaded", piece = piece, carrier = carrier, cell = board.name(*cell))
            }
            Body::Stopped { piece, at } => {
                message!("happened-stopped", piece = self.piece(piece), cell = board.name(*at))
            }
            Body::Placed { piece, from, to } => match (self.piece(piece), self.place(from), self.place(to)) {
                (piece, Some(from), Some(to)) => {
                    message!("happened-placed-from-to", piece = piece, from = from, to = to)
                }
                (piece, Some(from), None) => message!("happened-placed-from", piece = piece, from = from),
                (piece, None, Some(to)) => message!("happened-placed-to", piece = piece, to = to),
                (piece, None, None) => message!("happened-placed", piece = piece),
            },
            Body::Spawned { piece, to } => match (self.piece(piece), self.place(to), to.0) {
                (piece, Some(to), Place::Cell(_)) => message!("happened-spawned-at", piece = piece, to = to),
                (piece, Some(to), _) => message!("happened-spawned-in", piece = piece, to = to),
                (piece, None, _) => message!("happened-spawned", piece = piece),
            },
            &Body::Damaged { ref piece, amount, hp, ref by, ref cause, .. } => {
                let hp = self.health(hp);
                match by.as_ref().map(|by| self.piece(by)).or_else(|| cause.clone().map(Detail::text)) {
                    Some(by) => {
                        message!("happened-damaged-by", piece = self.piece(piece), amount = amount, by = by, hp = hp)
                    }
                    None => message!("happened-damaged", piece = self.piece(piece), amount = amount, hp = hp),
                }
            }
            &Body::Healed { ref piece, amount, hp, by } => match (by, self.health(hp)) {
                (Some(by), hp) => message!(
                    "happened-healed-by",
                    piece = self.piece(piece),
                    amount = amount,
                    by = self.piece(&by),
                    hp = hp
                ),
                (None, hp) => message!("happened-healed", piece = self.piece(piece), amount = amount, hp = hp),
            },
            Body::Died { piece, .. } => message!("happened-died", piece = self.piece(piece)),
            Body::Removed { piece } => message!("happened-removed", piece = self.piece(piece)),
            Body::Changed { piece, kind, owner } => {
                let owner = owner.map_or_else(|| message!("name-no-seat").into(), Detail::from);
                message!(
                    "happened-changed",
                    piece = self.piece(piece),
                    owner = owner,
                    kind = Detail::named("kind", &rules.kinds, *kind)
                )
            }
            Body::StatusAdded { bearer, status: added, turns } => match turns {
                Some(turns) => message!(
                    "happened-status-for",
                    bearer = self.bearer(bearer),
                    status = status(added),
                    turns = *turns
                ),
                None => message!("happened-status", bearer = self.bearer(bearer), status = status(added)),
            },
            Body::StatusRemoved { bearer, status: removed } => {
                message!("happened-status-removed", bearer = self.bearer(bearer), status = status(removed))
            }
            Body::TerrainChanged { cell, terrain } => {
                message!(
                    "happened-terrain",
                    cell = board.name(cell.0),
                    terrain = Detail::named("terrain", &rules.terrains, *terrain)
                )
            }
            Body::ElevationChanged { cell, elevation } => {
                message!("happened-elevation", cell = board.name(cell.0), elevation = i64::from(*elevation))
            }
            Body::EdgeChanged { ends, kind } => match (ends.0.map(|cell| board.name(cell)), kind) {
                ([from, to], Some(kind)) => {
                    message!("happened-edge", from = from, to = to, edge = Detail::named("edge", &rules.edges, *kind))
                }
                ([from, to], None) => message!("happened-edge-gone", from = from, to = to),
            },
            Body::OwnerChanged { cell, owner } => {
                let owner = owner.map_or_else(|| message!("name-no-seat").into(), Detail::from);
                message!("happened-owner", cell = board.name(cell.0), owner = owner)
            }
            Body::Log { text } => message!("said-by-mod", text = Detail::text(text.0.clone())),
            Body::Signal { signal, data } => self.declared(signal.0, data),
            Body::Asked { seat, prompt: Some(prompt) } if self.viewer.is_none_or(|viewer| viewer == seat.0) => {
                message!("happened-asked-about", seat = seat.0, prompt = Detail::text(prompt.clone()))
            }
            Body::Asked { seat, .. } => message!("happened-asked", seat = seat.0),
            Body::Chose { seat, answer } => match answer.by(self.viewer) {
                None => message!("happened-chose-secretly", seat = seat.0),
                Some(answer) if answer.is_empty() => message!("happened-chose-nothing", seat = seat.0),
                Some(answer) => {
                    let name = |chosen: &Seen<Chosen>| match chosen.by(self.viewer) {
                        Some(Chosen { text: Some(text), .. }) => Detail::text(text.clone()),
                        Some(Chosen { value, .. }) => naming::value(self.game, value),
                        None => message!("name-unseen").into(),
                    };
                    message!(
                        "happened-chose",
                        seat = seat.0,
                        answer = Detail::list(message!("between-items"), answer.iter().map(name))
                    )
                }
            },
            Body::Over { .. } if rules.scenarios[self.game.setup().scenario].interlude => {
                message!(
                    "happened-interlude-over",
                    scenario = Detail::named("scenario", &rules.scenarios, self.game.setup().scenario)
                )
            }
            Body::Over { outcome: result } => outcome(result),
        }
    }

    /// An event that a mod declared goes by its id. Its data cannot have a field `text`, so that holds its template.
    fn declared(&self, signal: SignalId, data: &Value) -> Message {
        let signals = &self.game.rules().signals;
        let fields = data
            .entries()
            .iter()
            .map(|(key, value)| (key.as_text().unwrap_or_default().to_owned().into(), naming::value(self.game, value)));
        let args = fields.chain([("text".into(), Detail::from(&*signals[signal]))]).collect();
        Message { code: signals.label(signal).id.to_string().into(), args }
    }

    fn piece(&self, piece: &Mention) -> Detail {
        piece
            .by(self.viewer)
            .map_or_else(|| message!("name-unseen").into(), |&(id, kind)| naming::piece_as(self.game, id, kind))
    }

    fn health(&self, hp: Seen<i64>) -> Detail {
        hp.by(self.viewer).map_or_else(|| "?".into(), |&hp| hp.into())
    }

    fn place(&self, place: &Seen<Place>) -> Option<Detail> {
        Some(match *place.by(self.viewer)? {
            Place::Nowhere => return None,
            Place::Cell(cell) => self.game.board().name(cell).into(),
            Place::Carried(carrier) => message!("name-hands", piece = naming::piece(self.game, carrier)).into(),
            Place::Pile(pile) => match (Detail::named("pile", &self.game.rules().piles, pile.pile), pile.seat) {
                (name, Some(seat)) => message!("name-pile", seat = seat, pile = name).into(),
                (name, None) => name,
            },
        })
    }

    fn bearer(&self, bearer: &Bearer) -> Detail {
        match bearer {
            Bearer::Piece(piece) => self.piece(piece),
            Bearer::Other(Holder::Cell(cell)) => message!("name-cell", cell = self.game.board().name(*cell)).into(),
            Bearer::Other(Holder::Seat(seat)) => (*seat).into(),
            Bearer::Other(_) => message!("name-match").into(),
        }
    }
}
