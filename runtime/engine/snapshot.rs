//! A match as plain data with string ids: what saves hold, hashes cover and reloads carry over.
//!
//! Two matches that would go on alike have equal snapshots, however they came about.

use std::collections::BTreeMap;

use compact_str::CompactString as Name;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Value as Json, json};

use super::hidden::saved::{SavedKnowledge, SavedOrigin};
use super::state::{Activity, Actor, Applied, Closing, Frame, Slot, Stage};
use super::{Ending, Holder, Life, Match, Place};
use crate::rules::{FieldId, PieceId, Seat, Seats, Value};

/// The whole state of a match between two commands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Snapshot {
    pub(super) scenario: Name,
    pub(super) minds: Vec<Option<Name>>,
    pub(super) seed: u64,
    pub(super) options: Json,
    pub(super) carry: Json,
    pub(super) commands: u64,
    pub(super) rolls: u64,
    /// The dice of each seat's secret commands, if there were any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) secret_rolls: Vec<u64>,
    pub(super) made: [u32; PieceId::COUNTED_SERIES],
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) secret_ids: Vec<Name>,
    pub(super) round: u32,
    pub(super) stage: Stage,
    pub(super) active: Option<SavedActor>,
    pub(super) closing: Option<Closing>,
    pub(super) last_seat: Option<Seat>,
    pub(super) queue: Vec<SavedSlot>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) interrupted: BTreeMap<Name, Activity>,
    pub(super) frames: Vec<SavedFrame>,
    pub(super) agenda: Vec<SavedDue>,
    pub(super) outcome: Option<SavedOutcome>,
    /// The cells whose terrain is not the map's, so that the rest follows an edited map.
    pub(super) terrain: BTreeMap<Name, Name>,
    /// A map in the order of its keys. A tree of such large values takes long to build.
    #[serde(serialize_with = "write_map", deserialize_with = "read_map")]
    pub(super) pieces: Vec<(Name, SavedPiece)>,
    pub(super) cells: BTreeMap<Name, SavedHolder>,
    pub(super) seats: Vec<SavedHolder>,
    pub(super) memories: Vec<Json>,
    pub(super) own: SavedHolder,
    /// What seats know, in a match with secrets. The hash leaves it out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) knowledge: Option<SavedKnowledge>,
    /// The pieces that the rules have left where they could not be put. The hash leaves it out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) stranded: Option<Vec<Name>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum SavedActor {
    Seat(Seat),
    Piece(Name),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum SavedSlot {
    Turn(SavedActor),
    Extra(SavedActor),
    Resume(SavedActor),
    Effect(Name),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum SavedFrame {
    /// `path` starts where the piece should be standing.
    Move { piece: Name, path: Vec<Name> },
    Choice {
        seat: Seat,
        piece: Option<Name>,
        verbs: Vec<Name>,
        optional: bool,
        prompt: Option<Name>,
        data: Json,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        origin: Option<SavedOrigin>,
    },
    Effect {
        effect: Name,
        data: Json,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        origin: Option<SavedOrigin>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct SavedDue {
    pub round: u32,
    pub at_end: bool,
    pub effect: Name,
    pub data: Json,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<SavedOrigin>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct SavedOutcome {
    pub winners: Vec<Seat>,
    pub ending: Ending,
    pub reason: Option<Name>,
    pub next: Option<Name>,
    pub carry: Json,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct SavedPiece {
    pub kind: Name,
    pub owner: Option<Seat>,
    pub place: SavedPlace,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shown: Vec<Seat>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub activity: Activity,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub holder: Option<Box<SavedHolder>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum SavedPlace {
    Nowhere,
    Cell(Name),
    /// `position` counts from the bottom, so that drawing a card changes no other.
    Pile {
        pile: Name,
        seat: Option<Seat>,
        position: usize,
    },
    Carried(Name),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SavedHolder {
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub variables: BTreeMap<Name, Json>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub statuses: Vec<SavedStatus>,
    /// The round of the last use of each verb that is cooling down.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub used: BTreeMap<Name, u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct SavedStatus {
    pub id: Name,
    pub turns: Option<u32>,
    pub fresh: bool,
    pub by: Option<Name>,
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn write_map<S: Serializer>(pieces: &[(Name, SavedPiece)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pieces.iter().map(|(id, piece)| (id, piece)))
}

fn read_map<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<(Name, SavedPiece)>, D::Error> {
    Ok(BTreeMap::deserialize(deserializer)?.into_iter().collect())
}

impl Snapshot {
    /// A hash of the position, in hexadecimal. It leaves out what seats remember and believe of it.
    pub fn hash(&self) -> String {
        if self.knowledge.is_some() || self.stranded.is_some() {
            return Self { knowledge: None, stranded: None, ..self.clone() }.hash();
        }
        let mut json = Vec::with_capacity(1024 + 128 * self.pieces.len());
        serde_json::to_writer(&mut json, self).expect("a snapshot has only text keys");
        blake3::hash(&json).to_hex()[..32].to_owned()
    }
}

impl Match {
    /// A hash of the position. It is the same in any process, and after any load or undo.
    pub fn hash(&self) -> String {
        self.position().hash()
    }

    /// The whole state as plain data.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            knowledge: self.has_secrets().then(|| SavedKnowledge::of(self)),
            stranded: Some(self.stranded().map(PieceId::name).collect()),
            ..self.position()
        }
    }

    /// The pieces that stand where they could not be put.
    pub(super) fn stranded(&self) -> impl Iterator<Item = PieceId> + '_ {
        let is_stranded =
            |&id: &PieceId| self.piece(id).cell().is_some_and(|cell| !self.fits(id, &self.piece(id), cell));
        self.pieces().iter().copied().filter(is_stranded)
    }

    fn position(&self) -> Snapshot {
        let (rules, board, setup) = (&self.rules, self.board(), &self.setup);
        let (turn, schedule, counters) = (self.state.turn(), self.state.schedule(), self.state.counters());
        let cells = self.state.holders(0).into_iter().filter_map(|holder| match holder {
            Holder::Cell(cell) => Some((board.compact_name(cell), self.save_holder(holder)?)),
            _ => None,
        });
        let mut ids: Vec<_> = self.pieces().iter().map(|&id| (id.name(), id)).collect();
        ids.sort_unstable();
        let due = |due: &super::Due| SavedDue {
            round: due.round,
            at_end: due.at_end,
            effect: rules.effects.label(due.effect).id.as_ref().into(),
            data: self.save_value(&due.data),
            origin: SavedOrigin::of(self, due.origin),
        };
        Snapshot {
            scenario: rules.scenarios.label(setup.scenario).id.as_ref().into(),
            minds: setup.minds.iter().map(|mind| mind.map(|ai| rules.ais.label(ai).id.as_ref().into())).collect(),
            seed: setup.seed,
            options: self.save_value(&setup.options),
            carry: self.save_value(&setup.carry),
            commands: turn.commands,
            rolls: counters.rolls[0],
            secret_rolls: if self.roll_count() > counters.rolls[0] { counters.rolls[1..].to_vec() } else { Vec::new() },
            made: counters.made,
            secret_ids: counters.secret_ids.iter().map(|id| id.name()).collect(),
            interrupted: (schedule.interrupted.iter().filter(|entry| self.piece(entry.0).alive()))
                .map(|&(id, activity)| (id.name(), activity))
                .collect(),
            knowledge: None,
            stranded: None,
            round: turn.round,
            stage: turn.stage,
            active: turn.active.map(save_actor),
            closing: turn.closing,
            last_seat: turn.last_seat,
            queue: self.remaining().iter().map(|&slot| self.save_slot(slot)).collect(),
            frames: schedule.frames.iter().map(|frame| self.save_frame(frame)).collect(),
            agenda: schedule.agenda.iter().map(due).collect(),
            outcome: schedule.outcome.as_ref().map(|outcome| SavedOutcome {
                winners: self.save_seats(outcome.winners),
                ending: outcome.ending,
                reason: outcome.reason.as_deref().map(Name::from),
                next: outcome.next.map(|next| rules.scenarios.label(next).id.as_ref().into()),
                carry: self.save_value(&outcome.carry),
            }),
            terrain: self
                .state
                .altered()
                .map(|(cell, terrain)| (board.compact_name(cell), rules.terrains.label(terrain).id.as_ref().into()))
                .collect(),
            pieces: ids.into_iter().map(|(name, id)| (name, self.save_piece(id))).collect(),
            cells: cells.collect(),
            seats: self.seats().map(|seat| self.save_holder(Holder::Seat(seat)).unwrap_or_default()).collect(),
            memories: self.seats().map(|seat| self.save_value(self.state.memory(seat))).collect(),
            own: self.save_holder(Holder::Match).unwrap_or_default(),
        }
    }

    pub(super) fn save_seats(&self, seats: Seats) -> Vec<Seat> {
        self.seats().filter(|&seat| seats.contains(seat)).collect()
    }

    fn save_slot(&self, slot: Slot) -> SavedSlot {
        match slot {
            Slot::Turn(actor) => SavedSlot::Turn(save_actor(actor)),
            Slot::Extra(actor) => SavedSlot::Extra(save_actor(actor)),
            Slot::Resume(actor) => SavedSlot::Resume(save_actor(actor)),
            Slot::Effect(effect) => SavedSlot::Effect(self.rules.effects.label(effect).id.as_ref().into()),
        }
    }

    fn save_frame(&self, frame: &Frame) -> SavedFrame {
        match frame {
            Frame::Move { piece, path, next } => SavedFrame::Move {
                piece: piece.name(),
                path: path[next - 1..].iter().map(|&cell| self.board().compact_name(cell)).collect(),
            },
            Frame::Choice(choice) => SavedFrame::Choice {
                seat: choice.seat,
                piece: choice.piece.map(PieceId::name),
                verbs: choice.verbs.iter().map(|&verb| self.rules.verbs.label(verb).id.as_ref().into()).collect(),
                optional: choice.optional,
                prompt: choice.prompt.as_deref().map(Name::from),
                data: self.save_value(&choice.data),
                origin: SavedOrigin::of(self, choice.origin),
            },
            Frame::Effect { effect, data, origin } => SavedFrame::Effect {
                origin: SavedOrigin::of(self, *origin),
                effect: self.rules.effects.label(*effect).id.as_ref().into(),
                data: self.save_value(data),
            },
        }
    }

    fn save_piece(&self, id: PieceId) -> SavedPiece {
        let piece = self.piece(id);
        SavedPiece {
            kind: self.rules.kinds.label(piece.kind).id.as_ref().into(),
            owner: piece.owner,
            place: match piece.place {
                Place::Nowhere => SavedPlace::Nowhere,
                Place::Cell(cell) => SavedPlace::Cell(self.board().compact_name(cell)),
                Place::Carried(carrier) => SavedPlace::Carried(carrier.name()),
                Place::Pile(pile) => SavedPlace::Pile {
                    pile: self.rules.piles.label(pile.pile).id.as_ref().into(),
                    seat: pile.seat,
                    position: self.pile(pile).iter().rev().position(|&other| other == id).unwrap_or(0),
                },
            },
            shown: self.save_seats(piece.shown),
            activity: self.state.activity(id),
            holder: self.save_holder(Holder::Piece(id)).map(Box::new),
        }
    }

    /// None if it has nothing to save.
    fn save_holder(&self, holder: Holder) -> Option<SavedHolder> {
        let rules = &self.rules;
        let (variables, uses) = (self.state.variables(holder), self.state.uses(holder));
        if variables.len() + uses.len() + self.state.statuses(holder).len() == 0 {
            return None;
        }
        let cooling = uses.iter().filter(|used| self.ready_in(holder, used.0).is_some());
        let saved = SavedHolder {
            variables: self.save_variables(variables),
            statuses: self.state.statuses(holder).iter().map(|applied| self.save_status(applied)).collect(),
            used: cooling.map(|&(verb, round)| (rules.verbs.label(verb).id.as_ref().into(), round)).collect(),
        };
        (!is_default(&saved)).then_some(saved)
    }

    pub(super) fn save_variables(&self, variables: &[(FieldId, Value)]) -> BTreeMap<Name, Json> {
        let name = |field: FieldId| self.rules.fields[field].name.as_ref().into();
        variables.iter().map(|(field, value)| (name(*field), self.save_value(value))).collect()
    }

    pub(super) fn save_status(&self, applied: &Applied) -> SavedStatus {
        SavedStatus {
            id: self.rules.statuses.label(applied.status).id.as_ref().into(),
            turns: applied.turns,
            fresh: applied.fresh,
            by: applied.by.filter(|&by| self.piece(by).life != Life::Gone).map(PieceId::name),
        }
    }

    fn save_value(&self, value: &Value) -> Json {
        match value {
            Value::Nil => Json::Null,
            Value::Int(number) => json!(number),
            Value::Bool(flag) => json!(flag),
            Value::Text(text) => json!(text),
            Value::Piece(piece) => json!({ "piece": piece.name() }),
            Value::Cell(cell) => json!({ "cell": self.board().compact_name(*cell) }),
            Value::List(items) => items.iter().map(|item| self.save_value(item)).collect(),
            Value::Map(entries) => {
                let pairs: Json =
                    entries.iter().map(|(key, value)| json!([self.save_value(key), self.save_value(value)])).collect();
                json!({ "table": pairs })
            }
        }
    }
}

fn save_actor(actor: Actor) -> SavedActor {
    match actor {
        Actor::Seat(seat) => SavedActor::Seat(seat),
        Actor::Piece(piece) => SavedActor::Piece(piece.name()),
    }
}
