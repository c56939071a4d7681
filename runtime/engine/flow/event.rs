//! What happened, and who saw which part of it.

use std::sync::Arc;

use crate::board::{Cell, EdgeId, TerrainId};
use crate::engine::{Arguments, FieldWriter, Holder, Outcome, Place, Record};
use crate::rules::{KindId, PieceId, Ruleset, Seat, Seats, SignalId, StatusId, Topic, Value, VerbId};

/// Something that happened. [`Match::word`](crate::engine::Match::word) and
/// [`Match::event_json`](crate::engine::Match::event_json) tell it to one seat or to a referee.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event(pub(crate) Body);

/// A part of an event, with the seats that saw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Seen<T>(pub T, pub Seats);

/// A piece as it was at the time: it may have changed or gone since.
pub(crate) type Mention = Seen<(PieceId, KindId)>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Body {
    Start,
    RoundStart {
        round: u32,
    },
    RoundEnd {
        round: u32,
    },
    TurnStart {
        seat: Seat,
        piece: Option<Mention>,
    },
    TurnEnd {
        seat: Seat,
        piece: Option<Mention>,
    },
    Used {
        seat: Seat,
        piece: Option<Mention>,
        verb: Seen<VerbId>,
        arguments: Seen<Arguments>,
    },
    Step {
        piece: Mention,
        from: Seen<Place>,
        to: Seen<Place>,
        /// What the step cost, and the points that are left, for the piece's own team.
        points: Seen<(u32, u32)>,
    },
    Moved {
        piece: Mention,
        from: Cell,
        to: Place,
    },
    Stopped {
        piece: Mention,
        at: Cell,
    },
    Placed {
        piece: Mention,
        from: Seen<Place>,
        to: Seen<Place>,
    },
    Spawned {
        piece: Mention,
        to: Seen<Place>,
    },
    /// `amount` is what was dealt, and `lost` the part of it that there was health for.
    Damaged {
        piece: Mention,
        amount: i64,
        lost: i64,
        hp: Seen<i64>,
        by: Option<Mention>,
        cause: Option<Arc<str>>,
    },
    Healed {
        piece: Mention,
        amount: i64,
        hp: Seen<i64>,
        by: Option<Mention>,
    },
    Died {
        piece: Mention,
        lost: i64,
        by: Option<Mention>,
        cause: Option<Arc<str>>,
    },
    Removed {
        piece: Mention,
    },
    Changed {
        piece: Mention,
        kind: KindId,
        owner: Option<Seat>,
    },
    StatusAdded {
        bearer: Bearer,
        status: Seen<StatusId>,
        turns: Option<u32>,
    },
    StatusRemoved {
        bearer: Bearer,
        status: Seen<StatusId>,
    },
    TerrainChanged {
        cell: Seen<Cell>,
        terrain: TerrainId,
    },
    ElevationChanged {
        cell: Seen<Cell>,
        elevation: i16,
    },
    EdgeChanged {
        ends: Seen<[Cell; 2]>,
        kind: Option<EdgeId>,
    },
    OwnerChanged {
        cell: Seen<Cell>,
        owner: Option<Seat>,
    },
    Log {
        text: Seen<Arc<str>>,
    },
    Signal {
        signal: Seen<SignalId>,
        data: Value,
    },
    Asked {
        seat: Seen<Seat>,
        prompt: Option<Arc<str>>,
    },
    Chose {
        seat: Seen<Seat>,
        answer: Seen<Arc<[Seen<Chosen>]>>,
    },
    Over {
        outcome: Box<Outcome>,
    },
}

/// An option that was chosen, with what players read for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Chosen {
    pub value: Value,
    pub text: Option<Arc<str>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bearer {
    Piece(Mention),
    Other(Holder),
}

impl<T> Seen<T> {
    /// The part, if this viewer saw it. A referee, who has no seat, sees all.
    pub fn by(&self, viewer: Option<Seat>) -> Option<&T> {
        viewer.is_none_or(|seat| self.1.contains(seat)).then_some(&self.0)
    }
}

impl Mention {
    pub fn id(&self) -> PieceId {
        self.0.0
    }
}

impl Bearer {
    pub fn holder(self) -> Holder {
        match self {
            Self::Piece(piece) => Holder::Piece(piece.id()),
            Self::Other(holder) => holder,
        }
    }
}

impl Event {
    /// The seats that learn of the event at all. Some of them may miss parts of it.
    pub fn audience(&self) -> Seats {
        // There is no catch-all: a new event does not compile until it says who sees it.
        match &self.0 {
            Body::Start | Body::RoundStart { .. } | Body::RoundEnd { .. } => Seats::ALL,
            Body::Over { .. } => Seats::ALL,
            Body::TerrainChanged { cell, .. }
            | Body::ElevationChanged { cell, .. }
            | Body::OwnerChanged { cell, .. } => cell.1,
            Body::EdgeChanged { ends, .. } => ends.1,
            Body::Moved { piece, .. } => piece.1,
            Body::Asked { seat, .. } | Body::Chose { seat, .. } => seat.1,
            Body::TurnStart { piece, .. } | Body::TurnEnd { piece, .. } => piece.map_or(Seats::ALL, |piece| piece.1),
            Body::Used { verb, .. } => verb.1,
            Body::Step { from, to, .. } | Body::Placed { from, to, .. } => from.1 | to.1,
            Body::Spawned { to, .. } => to.1,
            Body::Stopped { piece, .. } | Body::Damaged { piece, .. } | Body::Healed { piece, .. } => piece.1,
            Body::Died { piece, .. } | Body::Removed { piece } | Body::Changed { piece, .. } => piece.1,
            Body::StatusAdded { status, .. } | Body::StatusRemoved { status, .. } => status.1,
            Body::Log { text } => text.1,
            Body::Signal { signal, .. } => signal.1,
        }
    }

    /// The event as a table for one seat, or for a referee.
    pub(crate) fn told_to(&self, viewer: Option<Seat>) -> impl Record + '_ {
        Told { body: &self.0, viewer }
    }
}

impl Body {
    #[inline(always)]
    pub fn topic(&self) -> Topic {
        match self {
            Self::Start => Topic::START,
            Self::RoundStart { .. } => Topic::ROUND_START,
            Self::RoundEnd { .. } => Topic::ROUND_END,
            Self::TurnStart { .. } => Topic::TURN_START,
            Self::TurnEnd { .. } => Topic::TURN_END,
            Self::Used { .. } => Topic::USED,
            Self::Step { .. } => Topic::STEP,
            Self::Stopped { .. } => Topic::STOPPED,
            Self::Placed { .. } => Topic::PLACED,
            Self::Spawned { .. } => Topic::SPAWNED,
            Self::Damaged { .. } => Topic::DAMAGED,
            Self::Healed { .. } => Topic::HEALED,
            Self::Died { .. } => Topic::DIED,
            Self::Removed { .. } => Topic::REMOVED,
            Self::Changed { .. } => Topic::CHANGED,
            Self::StatusAdded { .. } => Topic::STATUS_ADDED,
            Self::StatusRemoved { .. } => Topic::STATUS_REMOVED,
            Self::TerrainChanged { .. } => Topic::TERRAIN_CHANGED,
            Self::Moved { .. } => Topic::MOVED,
            Self::ElevationChanged { .. } => Topic::ELEVATION_CHANGED,
            Self::EdgeChanged { .. } => Topic::EDGE_CHANGED,
            Self::OwnerChanged { .. } => Topic::OWNER_CHANGED,
            Self::Log { .. } => Topic::LOG,
            Self::Signal { signal, .. } => Topic::signal(signal.0),
            Self::Asked { .. } => Topic::ASKED,
            Self::Chose { .. } => Topic::CHOSE,
            Self::Over { .. } => Topic::OVER,
        }
    }

    /// What the event is chiefly about.
    pub fn subject(&self) -> Holder {
        match self {
            Self::TurnStart { seat, piece } | Self::TurnEnd { seat, piece } | Self::Used { seat, piece, .. } => {
                piece.map_or(Holder::Seat(*seat), |piece| Holder::Piece(piece.id()))
            }
            Self::Step { piece, .. }
            | Self::Moved { piece, .. }
            | Self::Stopped { piece, .. }
            | Self::Placed { piece, .. }
            | Self::Spawned { piece, .. }
            | Self::Damaged { piece, .. }
            | Self::Healed { piece, .. }
            | Self::Died { piece, .. }
            | Self::Removed { piece }
            | Self::Changed { piece, .. } => Holder::Piece(piece.id()),
            Self::StatusAdded { bearer, .. } | Self::StatusRemoved { bearer, .. } => bearer.holder(),
            Self::TerrainChanged { cell, .. }
            | Self::ElevationChanged { cell, .. }
            | Self::OwnerChanged { cell, .. } => Holder::Cell(cell.0),
            Self::EdgeChanged { ends, .. } => Holder::Cell(ends.0[0]),
            Self::Chose { seat, .. } => Holder::Seat(seat.0),
            Self::Signal { data, .. } => data.get("piece").as_piece().map_or(Holder::Match, Holder::Piece),
            _ => Holder::Match,
        }
    }
}

struct Told<'a> {
    body: &'a Body,
    viewer: Option<Seat>,
}

impl Told<'_> {
    fn piece(&self, piece: Option<&Mention>) -> Value {
        piece.and_then(|piece| piece.by(self.viewer)).map(|seen| seen.0).into()
    }

    fn place(&self, rules: &Ruleset, place: &Seen<Place>) -> Value {
        match place.by(self.viewer) {
            None | Some(Place::Nowhere) => Value::Nil,
            Some(&Place::Cell(cell)) => cell.into(),
            Some(&Place::Carried(carrier)) => carrier.into(),
            Some(&Place::Pile(pile)) => Value::map([
                ("pile".into(), rules.piles.label(pile.pile).id.clone().into()),
                ("seat".into(), pile.seat.into()),
            ]),
        }
    }

    fn bearer(&self, bearer: &Bearer, out: &mut dyn FieldWriter) {
        match *bearer {
            Bearer::Piece(piece) => out.value("piece", self.piece(Some(&piece))),
            Bearer::Other(Holder::Cell(cell)) => out.value("cell", cell.into()),
            Bearer::Other(Holder::Seat(seat)) => out.value("seat", seat.into()),
            Bearer::Other(_) => {}
        }
    }
}

impl Record for Told<'_> {
    fn describe(&self, rules: &Ruleset, out: &mut dyn FieldWriter) {
        match self.body {
            Body::Signal { signal, .. } => out.text("type", &rules.signals.label(signal.0).id),
            body => out.text("type", Topic::NAMES[usize::from(body.topic().0)]),
        }
        match self.body {
            Body::Start => {}
            Body::RoundStart { round } | Body::RoundEnd { round } => out.value("round", (*round).into()),
            Body::TurnStart { seat, piece } | Body::TurnEnd { seat, piece } => {
                out.value("seat", (*seat).into());
                out.value("piece", self.piece(piece.as_ref()));
            }
            Body::Used { seat, piece, verb, arguments } => {
                out.value("seat", (*seat).into());
                out.value("piece", self.piece(piece.as_ref()));
                out.text("ability", &rules.verbs.label(verb.0).id);
                if let Some(arguments) = arguments.by(self.viewer).filter(|arguments| !arguments.is_empty()) {
                    out.value("target", arguments[0].clone());
                    out.value("args", arguments.iter().cloned().collect());
                }
            }
            Body::Moved { piece, from, to } => {
                out.value("piece", self.piece(Some(piece)));
                out.value("from", (*from).into());
                out.value("to", self.place(rules, &Seen(*to, piece.1)));
            }
            Body::Step { piece, from, to, .. } | Body::Placed { piece, from, to } => {
                out.value("piece", self.piece(Some(piece)));
                out.value("from", self.place(rules, from));
                out.value("to", self.place(rules, to));
            }
            Body::Stopped { piece, at } => {
                out.value("piece", self.piece(Some(piece)));
                out.value("cell", (*at).into());
            }
            Body::Spawned { piece, to } => {
                out.value("piece", self.piece(Some(piece)));
                out.value("to", self.place(rules, to));
            }
            Body::Damaged { piece, amount, hp, by, .. } | Body::Healed { piece, amount, hp, by } => {
                out.value("piece", self.piece(Some(piece)));
                out.value("amount", (*amount).into());
                out.value("hp", hp.by(self.viewer).copied().into());
                out.value("by", self.piece(by.as_ref()));
            }
            Body::Died { piece, by, .. } => {
                out.value("piece", self.piece(Some(piece)));
                out.value("by", self.piece(by.as_ref()));
            }
            Body::Removed { piece } => out.value("piece", self.piece(Some(piece))),
            Body::Changed { piece, kind, owner } => {
                out.value("piece", self.piece(Some(piece)));
                out.text("kind", &rules.kinds.label(*kind).id);
                out.value("owner", (*owner).into());
            }
            Body::StatusAdded { bearer, status, turns } => {
                self.bearer(bearer, out);
                out.text("status", &rules.statuses.label(status.0).id);
                out.value("turns", (*turns).into());
            }
            Body::StatusRemoved { bearer, status } => {
                self.bearer(bearer, out);
                out.text("status", &rules.statuses.label(status.0).id);
            }
            Body::TerrainChanged { cell, terrain } => {
                out.value("cell", cell.0.into());
                out.text("terrain", &rules.terrains.label(*terrain).id);
            }
            Body::ElevationChanged { cell, elevation } => {
                out.value("cell", cell.0.into());
                out.value("elevation", i64::from(*elevation).into());
            }
            Body::EdgeChanged { ends, kind } => {
                out.value("from", ends.0[0].into());
                out.value("to", ends.0[1].into());
                out.value("edge", kind.map(|kind| rules.edges.label(kind).id.clone()).into());
            }
            Body::OwnerChanged { cell, owner } => {
                out.value("cell", cell.0.into());
                out.value("owner", (*owner).into());
            }
            Body::Log { text } => out.text("message", &text.0),
            Body::Signal { data, .. } => {
                for (key, value) in data.entries() {
                    out.value(key.as_text().unwrap_or_default(), value.clone());
                }
            }
            Body::Asked { seat, .. } => out.value("seat", seat.0.into()),
            Body::Chose { seat, answer } => {
                out.value("seat", seat.0.into());
                if let Some(answer) = answer.by(self.viewer) {
                    out.value(
                        "answers",
                        answer.iter().filter_map(|each| Some(each.by(self.viewer)?.value.clone())).collect(),
                    );
                    out.value("count", (answer.len() as i64).into());
                }
            }
            Body::Over { outcome } => out.value("winners", outcome.winners.iter().collect()),
        }
        if let Body::Damaged { cause, .. } | Body::Died { cause, .. } = self.body {
            out.value("cause", cause.clone().into());
        }
    }
}
