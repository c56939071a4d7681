//! A match as plain data with string ids: what saves hold, hashes cover and reloads carry over.
//!
//! Two matches that would go on alike have equal snapshots, however they came about.

use std::collections::BTreeMap;

use compact_str::CompactString as Name;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Value as Json, json};

use crate::board::{Cell, Edge};
use crate::engine::choice::saved::SavedPause;
use crate::engine::hidden::saved::{SavedKnowledge, SavedOrigin};
use crate::engine::state::{Activity, Actor, Applied, Closing, Frame, Slot, Stage};
use crate::engine::{Ending, Holder, Life, Match, Place, paths, queue};
use crate::rules::{FieldId, PieceId, Seat, Seats, Value};

/// The whole state of a match between two commands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Snapshot {
    pub(in crate::engine) scenario: Name,
    pub(in crate::engine) minds: Vec<Option<Name>>,
    pub(in crate::engine) seed: u64,
    pub(in crate::engine) options: Json,
    pub(in crate::engine) carry: Json,
    pub(in crate::engine) commands: u64,
    pub(in crate::engine) rolls: u64,
    /// The dice of each seat's secret commands, if there were any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::engine) secret_rolls: Vec<u64>,
    pub(in crate::engine) made: [u32; PieceId::COUNTED_SERIES],
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::engine) secret_ids: Vec<Name>,
    pub(in crate::engine) round: u32,
    pub(in crate::engine) stage: Stage,
    pub(in crate::engine) active: Option<SavedActor>,
    pub(in crate::engine) closing: Option<Closing>,
    pub(in crate::engine) last_seat: Option<Seat>,
    pub(in crate::engine) queue: Vec<SavedSlot>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(in crate::engine) interrupted: BTreeMap<Name, Activity>,
    pub(in crate::engine) frames: Vec<SavedFrame>,
    pub(in crate::engine) agenda: Vec<SavedDue>,
    pub(in crate::engine) outcome: Option<SavedOutcome>,
    /// The cells whose terrain is not the map's, so that the rest follows an edited map.
    pub(in crate::engine) terrain: BTreeMap<Name, Name>,
    /// Likewise the elevations, and the edges by their two cells.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(in crate::engine) elevation: BTreeMap<Name, i16>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(in crate::engine) edges: BTreeMap<Name, Option<Name>>,
    /// A map in the order of its keys. A tree of such large values takes long to build.
    #[serde(serialize_with = "write_map", deserialize_with = "read_map")]
    pub(in crate::engine) pieces: Vec<(Name, SavedPiece)>,
    pub(in crate::engine) cells: BTreeMap<Name, SavedHolder>,
    pub(in crate::engine) seats: Vec<SavedHolder>,
    pub(in crate::engine) memories: Vec<Json>,
    pub(in crate::engine) own: SavedHolder,
    /// A hook that waits for a choice. All else is then as it was before that hook's command, but for the
    /// count of commands and what agents remember.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::engine) pause: Option<SavedPause>,
    /// What seats know, in a match with secrets. The hash leaves it out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::engine) knowledge: Option<SavedKnowledge>,
    /// The pieces that the rules have left where they could not be put. The hash leaves it out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::engine) stranded: Option<Vec<Name>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(in crate::engine) enum SavedActor {
    Seat(Seat),
    Piece(Name),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in crate::engine) enum SavedSlot {
    Turn(SavedActor),
    Extra(SavedActor),
    Resume(SavedActor),
    Effect(Name),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in crate::engine) enum SavedFrame {
    /// `path` starts where the piece should be standing.
    Move {
        piece: Name,
        path: Vec<Name>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        from: Option<Name>,
    },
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
pub(in crate::engine) struct SavedDue {
    pub round: u32,
    pub at_end: bool,
    pub effect: Name,
    pub data: Json,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<SavedOrigin>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::engine) struct SavedOutcome {
    pub winners: Vec<Seat>,
    pub ending: Ending,
    pub reason: Option<Name>,
    pub next: Option<Name>,
    pub carry: Json,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::engine) struct SavedPiece {
    pub kind: Name,
    pub owner: Option<Seat>,
    pub place: SavedPlace,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub facing: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shown: Vec<Seat>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub activity: Activity,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub holder: Option<Box<SavedHolder>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in crate::engine) enum SavedPlace {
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
pub(in crate::engine) struct SavedHolder {
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub variables: BTreeMap<Name, Json>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub statuses: Vec<SavedStatus>,
    /// The round of the last use of each verb that is cooling down.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub used: BTreeMap<Name, u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::engine) struct SavedStatus {
    pub id: Name,
    pub turns: Option<u32>,
    pub fresh: bool,
    pub by: Option<Name>,
}

pub(in crate::engine) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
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
        if self.pause().is_some() { self.snapshot() } else { position(self) }.hash()
    }

    /// The whole state as plain data.
    pub fn snapshot(&self) -> Snapshot {
        if let Some((pause, before)) = self.pause().and_then(|pause| Some((pause, pause.run.before.as_deref()?))) {
            return Snapshot {
                pause: Some(SavedPause::of(self, pause)),
                commands: self.command_count(),
                memories: save_memories(self),
                knowledge: before.knowledge.clone().map(|knowledge| knowledge.with_missed_commands_of(self)),
                ..before.clone()
            };
        }
        Snapshot {
            knowledge: self.has_secrets().then(|| SavedKnowledge::of(self)),
            stranded: Some(stranded(self).map(PieceId::name).collect()),
            ..position(self)
        }
    }
}

/// The pieces that stand where they could not be put.
pub fn stranded(game: &Match) -> impl Iterator<Item = PieceId> + '_ {
    game.pieces().iter().copied().filter(|&id| is_stranded(game, id))
}

pub(super) fn is_stranded(game: &Match, id: PieceId) -> bool {
    let piece = game.piece(id);
    piece.alive() && piece.cell().is_some_and(|cell| !paths::fits(game, id, &piece, cell))
}

fn position(game: &Match) -> Snapshot {
    let mut ids: Vec<_> = game.pieces().iter().map(|&id| (id.name(), id)).collect();
    ids.sort_unstable();
    Snapshot {
        pieces: ids.into_iter().map(|(name, id)| (name, save_piece(game, id))).collect(),
        ..all_but_pieces(game)
    }
}

pub(super) fn all_but_pieces(game: &Match) -> Snapshot {
    let (rules, board, setup) = (&game.rules, game.board(), &game.setup);
    let cells = game.state.holders(0).into_iter().filter_map(|holder| match holder {
        Holder::Cell(cell) => Some((board.compact_name(cell), save_holder(game, holder)?)),
        _ => None,
    });
    Snapshot {
        options: save_value(game, &setup.options),
        carry: save_value(game, &setup.carry),
        terrain: game
            .state
            .altered()
            .map(|(cell, terrain)| (board.compact_name(cell), rules.terrains.label(terrain).id.as_ref().into()))
            .collect(),
        elevation: game.state.regraded().map(|(cell, elevation)| (board.compact_name(cell), elevation)).collect(),
        edges: game.state.rebuilt().map(|(ends, edge)| save_edge(game, ends, edge)).collect(),
        cells: cells.collect(),
        seats: game.seats().map(|seat| save_holder(game, Holder::Seat(seat)).unwrap_or_default()).collect(),
        memories: save_memories(game),
        own: save_holder(game, Holder::Match).unwrap_or_default(),
        ..small_parts(game)
    }
}

/// A snapshot in which the setup's data, the ground, the holders and what seats know are left empty.
pub(super) fn small_parts(game: &Match) -> Snapshot {
    let (rules, setup) = (&game.rules, &game.setup);
    let (turn, schedule, counters) = (game.state.turn(), game.state.schedule(), game.state.counters());
    let due = |due: &crate::engine::Due| SavedDue {
        round: due.round,
        at_end: due.at_end,
        effect: rules.effects.label(due.effect).id.as_ref().into(),
        data: save_value(game, &due.data),
        origin: SavedOrigin::of(game, due.origin),
    };
    Snapshot {
        scenario: rules.scenarios.label(setup.scenario).id.as_ref().into(),
        minds: setup.minds.iter().map(|mind| mind.map(|ai| rules.ais.label(ai).id.as_ref().into())).collect(),
        seed: setup.seed,
        commands: turn.commands,
        rolls: counters.rolls[0],
        secret_rolls: if game.roll_count() > counters.rolls[0] { counters.rolls[1..].to_vec() } else { Vec::new() },
        made: counters.made,
        secret_ids: counters.secret_ids.iter().map(|id| id.name()).collect(),
        interrupted: (schedule.interrupted.iter().filter(|entry| game.piece(entry.0).alive()))
            .map(|&(id, activity)| (id.name(), activity))
            .collect(),
        round: turn.round,
        stage: turn.stage,
        active: turn.active.map(save_actor),
        closing: turn.closing,
        last_seat: turn.last_seat,
        queue: queue::remaining(game).iter().map(|&slot| save_slot(game, slot)).collect(),
        frames: schedule.frames.iter().map(|frame| save_frame(game, frame)).collect(),
        agenda: schedule.agenda.iter().map(due).collect(),
        outcome: schedule.outcome.as_ref().map(|outcome| SavedOutcome {
            winners: save_seats(game, outcome.winners),
            ending: outcome.ending,
            reason: outcome.reason.as_deref().map(Name::from),
            next: outcome.next.map(|next| rules.scenarios.label(next).id.as_ref().into()),
            carry: save_value(game, &outcome.carry),
        }),
        pause: game.pause().map(|pause| SavedPause::of(game, pause)),
        options: Json::Null,
        carry: Json::Null,
        terrain: BTreeMap::new(),
        elevation: BTreeMap::new(),
        edges: BTreeMap::new(),
        pieces: Vec::new(),
        cells: BTreeMap::new(),
        seats: Vec::new(),
        memories: Vec::new(),
        own: SavedHolder::default(),
        knowledge: None,
        stranded: None,
    }
}

/// `3,4 4,4`, or for one way `4,4 > 3,4`, with the id of its kind.
pub fn save_edge(game: &Match, ends: [Cell; 2], edge: Option<Edge>) -> (Name, Option<Name>) {
    let [from, to] = edge.map_or(ends, |edge| [edge.from, edge.to]).map(|cell| game.board().compact_name(cell));
    let between = if edge.is_some_and(|edge| edge.one_way) { " > " } else { " " };
    (from + between + &to, edge.map(|edge| game.rules.edges.label(edge.kind).id.as_ref().into()))
}

fn save_memories(game: &Match) -> Vec<Json> {
    game.seats().map(|seat| save_value(game, game.state.memory(seat))).collect()
}

pub fn save_seats(game: &Match, seats: Seats) -> Vec<Seat> {
    game.seats().filter(|&seat| seats.contains(seat)).collect()
}

fn save_slot(game: &Match, slot: Slot) -> SavedSlot {
    match slot {
        Slot::Turn(actor) => SavedSlot::Turn(save_actor(actor)),
        Slot::Extra(actor) => SavedSlot::Extra(save_actor(actor)),
        Slot::Resume(actor) => SavedSlot::Resume(save_actor(actor)),
        Slot::Effect(effect) => SavedSlot::Effect(game.rules.effects.label(effect).id.as_ref().into()),
    }
}

fn save_frame(game: &Match, frame: &Frame) -> SavedFrame {
    match frame {
        Frame::Move { piece, path, next, from } => SavedFrame::Move {
            from: from.map(|cell| game.board().compact_name(cell)),
            piece: piece.name(),
            path: path[next - 1..].iter().map(|&cell| game.board().compact_name(cell)).collect(),
        },
        Frame::Choice(choice) => SavedFrame::Choice {
            seat: choice.seat,
            piece: choice.piece.map(PieceId::name),
            verbs: choice.verbs.iter().map(|&verb| game.rules.verbs.label(verb).id.as_ref().into()).collect(),
            optional: choice.optional,
            prompt: choice.prompt.as_deref().map(Name::from),
            data: save_value(game, &choice.data),
            origin: SavedOrigin::of(game, choice.origin),
        },
        Frame::Effect { effect, data, origin } => SavedFrame::Effect {
            origin: SavedOrigin::of(game, *origin),
            effect: game.rules.effects.label(*effect).id.as_ref().into(),
            data: save_value(game, data),
        },
    }
}

pub(super) fn save_piece(game: &Match, id: PieceId) -> SavedPiece {
    let piece = game.piece(id);
    SavedPiece {
        kind: game.rules.kinds.label(piece.kind).id.as_ref().into(),
        owner: piece.owner,
        place: match piece.place {
            Place::Nowhere => SavedPlace::Nowhere,
            Place::Cell(cell) => SavedPlace::Cell(game.board().compact_name(cell)),
            Place::Carried(carrier) => SavedPlace::Carried(carrier.name()),
            Place::Pile(pile) => SavedPlace::Pile {
                pile: game.rules.piles.label(pile.pile).id.as_ref().into(),
                seat: pile.seat,
                position: game.pile(pile).iter().rev().position(|&other| other == id).unwrap_or(0),
            },
        },
        facing: piece.facing.map(|facing| game.board().facing_name(facing)),
        shown: save_seats(game, piece.shown),
        activity: game.state.activity(id),
        holder: save_holder(game, Holder::Piece(id)).map(Box::new),
    }
}

/// None if it has nothing to save.
pub(super) fn save_holder(game: &Match, holder: Holder) -> Option<SavedHolder> {
    let rules = &game.rules;
    let (variables, uses) = (game.state.variables(holder), game.state.uses(holder));
    if variables.len() + uses.len() + game.state.statuses(holder).len() == 0 {
        return None;
    }
    let cooling = uses.iter().filter(|used| crate::engine::obstacles::ready_in(game, holder, used.0).is_some());
    let saved = SavedHolder {
        variables: save_variables(game, variables),
        statuses: game.state.statuses(holder).iter().map(|applied| save_status(game, applied)).collect(),
        used: cooling.map(|&(verb, round)| (rules.verbs.label(verb).id.as_ref().into(), round)).collect(),
    };
    (!is_default(&saved)).then_some(saved)
}

pub fn save_variables(game: &Match, variables: &[(FieldId, Value)]) -> BTreeMap<Name, Json> {
    let name = |field: FieldId| game.rules.fields[field].name.as_ref().into();
    variables.iter().map(|(field, value)| (name(*field), save_value(game, value))).collect()
}

pub(in crate::engine) fn save_status(game: &Match, applied: &Applied) -> SavedStatus {
    SavedStatus {
        id: game.rules.statuses.label(applied.status).id.as_ref().into(),
        turns: applied.turns,
        fresh: applied.fresh,
        by: applied.by.filter(|&by| game.piece(by).life != Life::Gone).map(PieceId::name),
    }
}

pub fn save_value(game: &Match, value: &Value) -> Json {
    match value {
        Value::Nil => Json::Null,
        Value::Int(number) => json!(number),
        Value::Bool(flag) => json!(flag),
        Value::Text(text) => json!(text),
        Value::Piece(piece) => json!({ "piece": piece.name() }),
        Value::Cell(cell) => json!({ "cell": game.board().compact_name(*cell) }),
        Value::List(items) => items.iter().map(|item| save_value(game, item)).collect(),
        Value::Map(entries) => {
            let pairs: Json =
                entries.iter().map(|(key, value)| json!([save_value(game, key), save_value(game, value)])).collect();
            json!({ "table": pairs })
        }
    }
}

fn save_actor(actor: Actor) -> SavedActor {
    match actor {
        Actor::Seat(seat) => SavedActor::Seat(seat),
        Actor::Piece(piece) => SavedActor::Piece(piece.name()),
    }
}
