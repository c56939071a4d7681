//! What seats know, as plain data for a snapshot.
//!
//! It never keeps a match from opening: what names something that the mods no longer declare is
//! read as the seats knowing less.

use std::collections::BTreeMap;

use compact_str::CompactString as Name;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::tracking::mix;
use crate::engine::state::restore::read_value;
use crate::engine::state::snapshot::{SavedStatus, is_default};
use crate::engine::state::{Applied, Belief, CellState, Face, Fact, Origin};
use crate::engine::{Holder, Match, PileRef, restore, seeing, snapshot};
use crate::rules::{Fault, FieldId, PieceId, Role, Scope, Seat, Seats, Value};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedKnowledge {
    #[serde(skip_serializing_if = "is_default")]
    hidden_from: BTreeMap<Name, Vec<Seat>>,
    #[serde(skip_serializing_if = "is_default")]
    beliefs: BTreeMap<Name, SavedBelief>,
    #[serde(skip_serializing_if = "is_default")]
    mixed_piles: Vec<(SavedPile, SavedPile, Vec<Seat>)>,
    /// For each seat, by cell.
    remembered_cells: Vec<BTreeMap<Name, SavedCell>>,
    #[serde(skip_serializing_if = "is_default")]
    remembered_edges: Vec<(Seat, Name, Option<Name>)>,
    missed_commands: Vec<u64>,
}

type SavedPile = (Name, Option<Seat>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedBelief {
    seats: Vec<Seat>,
    pile: SavedPile,
    kind: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    variables: BTreeMap<Name, Json>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedCell {
    /// None for the map's own, so that it follows an edited map.
    terrain: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    elevation: Option<i16>,
    #[serde(default, skip_serializing_if = "is_default")]
    variables: BTreeMap<Name, Json>,
    #[serde(default, skip_serializing_if = "is_default")]
    statuses: Vec<SavedStatus>,
}

/// An [`Origin`] that is not the open one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedOrigin {
    known_to: Vec<Seat>,
    secret_of: Option<Seat>,
    concealed: bool,
}

impl SavedOrigin {
    pub fn of(game: &Match, origin: Origin) -> Option<Self> {
        let is_open = origin.secret_of.is_none() && origin.known_to & game.seated() == game.seated();
        let (known_to, secret_of, concealed) =
            (snapshot::save_seats(game, origin.known_to), origin.secret_of, origin.is_concealed);
        (!is_open).then_some(Self { known_to, secret_of, concealed })
    }

    pub fn read(saved: Option<&Self>, game: &Match) -> Result<Origin, Fault> {
        let Some(saved) = saved else { return Ok(Origin::OPEN) };
        let secret_of = saved.secret_of.map(|seat| restore::read_seat(game, seat)).transpose()?;
        Ok(Origin { known_to: restore::read_seats(game, &saved.known_to)?, secret_of, is_concealed: saved.concealed })
    }
}

impl SavedKnowledge {
    pub fn of(game: &Match) -> Self {
        let (knowledge, rules) = (game.state.knowledge(), &game.rules);
        let pile = |pile: PileRef| (rules.piles.label(pile.pile).id.as_ref().into(), pile.seat);
        let belief = |belief: &Belief| SavedBelief {
            seats: snapshot::save_seats(game, belief.seats),
            pile: pile(belief.pile),
            kind: belief.face.as_ref().map(|face| rules.kinds.label(face.kind).id.as_ref().into()),
            variables: belief
                .face
                .as_ref()
                .map(|face| snapshot::save_variables(game, &face.variables))
                .unwrap_or_default(),
        };
        let mut remembered_cells = vec![BTreeMap::new(); game.seat_count().into()];
        for (&(seat, cell), state) in &knowledge.remembered_cells {
            let terrain = Some(state.terrain).filter(|&terrain| terrain != game.state.map().terrain[cell.index()]);
            let saved = SavedCell {
                terrain: terrain.map(|terrain| rules.terrains.label(terrain).id.as_ref().into()),
                elevation: Some(state.elevation).filter(|&height| height != game.state.map().relief.elevation(cell)),
                variables: snapshot::save_variables(game, &state.variables),
                statuses: state.statuses.iter().map(|applied| snapshot::save_status(game, applied)).collect(),
            };
            remembered_cells[seat.index()].insert(game.board().compact_name(cell), saved);
        }
        Self {
            hidden_from: knowledge
                .hidden_from
                .iter()
                .map(|(id, &seats)| (id.name(), snapshot::save_seats(game, seats)))
                .collect(),
            beliefs: knowledge.beliefs.iter().map(|(id, each)| (id.name(), belief(each))).collect(),
            mixed_piles: (knowledge.mixed_piles.iter())
                .map(|(&(first, second), &seats)| (pile(first), pile(second), snapshot::save_seats(game, seats)))
                .collect(),
            remembered_cells,
            remembered_edges: (knowledge.remembered_edges.iter())
                .map(|(&(seat, ends), &edge)| (seat, snapshot::save_edge(game, ends, edge)))
                .map(|(seat, (ends, kind))| (seat, ends, kind))
                .collect(),
            missed_commands: knowledge.missed_commands[..game.seat_count().into()].to_vec(),
        }
    }

    pub fn with_missed_commands_of(self, game: &Match) -> Self {
        Self { missed_commands: game.state.knowledge().missed_commands[..game.seat_count().into()].to_vec(), ..self }
    }

    /// Gives a restored match this knowledge.
    pub fn read(&self, game: &mut Match) {
        let seats = |seats: &[Seat]| game.seats().filter(|seat| seats.contains(seat)).collect::<Seats>();
        let mut facts = Vec::new();
        for (id, hidden_from) in &self.hidden_from {
            facts.extend(PieceId::parse(id).map(|id| Fact::HiddenFrom(id, Some(seats(hidden_from)))));
        }
        for (id, saved) in &self.beliefs {
            let kind = saved.kind.as_ref().and_then(|kind| game.rules.kinds.now_called(kind));
            let face = kind.map(|kind| Face { kind, variables: read_variables(game, Scope::Piece, &saved.variables) });
            let belief = read_pile(game, &saved.pile).map(|pile| Belief { seats: seats(&saved.seats), pile, face });
            facts.extend(PieceId::parse(id).map(|id| Fact::Belief(id, belief)));
        }
        for (first, second, unaware) in &self.mixed_piles {
            let piles = read_pile(game, first).zip(read_pile(game, second));
            facts.extend(piles.map(|(a, b)| Fact::MixedPiles((a.min(b), a.max(b)), Some(seats(unaware)))));
        }
        for (seat, cells) in game.seats().zip(&self.remembered_cells) {
            facts.extend(cells.iter().filter_map(|(name, saved)| saved.read(game, seat, name)));
        }
        for (seat, ends, kind) in &self.remembered_edges {
            let edge = restore::read_edge(game, ends, kind.as_deref()).ok();
            facts.extend(edge.map(|(ends, edge)| Fact::RememberedEdge((*seat, ends), Some(edge))));
        }
        let counts = game.seats().zip(&self.missed_commands);
        facts.extend(counts.map(|(seat, &missed)| Fact::MissedCommands(seat, missed.min(game.command_count()))));
        facts.into_iter().for_each(|fact| game.state.learn(fact));
    }

    /// Gives the least knowledge to a match that was saved with none, as in format 1 or before its
    /// rules had secrets: no seat can tell the hidden piles apart, or remembers a cell in fog.
    ///
    /// # Errors
    /// If a modifier's script fails.
    pub fn assume_none(game: &mut Match) -> Result<(), Fault> {
        let piles: Vec<_> = crate::engine::inspect::piles(game).collect();
        for (index, &pile) in piles.iter().enumerate() {
            for &other in &piles[..index] {
                mix(game, pile, other, !(seeing::seers_of_pile(game, pile) | seeing::seers_of_pile(game, other)));
            }
        }
        for holder in game.state.holders(0) {
            let Holder::Cell(cell) = holder else { continue };
            let blank = CellState {
                terrain: game.terrain(cell),
                elevation: game.elevation(cell),
                variables: Vec::new(),
                statuses: Vec::new(),
            };
            for seat in (game.seated() & !game.seers(holder)?).iter() {
                game.state.learn(Fact::RememberedCell((seat, cell), Some(blank.clone())));
            }
        }
        Ok(())
    }
}

impl SavedCell {
    fn read(&self, game: &Match, seat: Seat, name: &str) -> Option<Fact> {
        let cell = game.board().parse(name).ok()?;
        let terrain = self.terrain.as_ref().and_then(|terrain| game.rules.terrains.now_called(terrain));
        let status = |saved: &SavedStatus| {
            let (status, by) =
                (game.rules.statuses.now_called(&saved.id)?, saved.by.as_deref().and_then(PieceId::parse));
            Some(Applied { status, turns: saved.turns, fresh: saved.fresh, by })
        };
        let state = CellState {
            terrain: terrain.unwrap_or(game.state.map().terrain[cell.index()]),
            elevation: self.elevation.unwrap_or_else(|| game.state.map().relief.elevation(cell)),
            variables: read_variables(game, Scope::Cell, &self.variables),
            statuses: self.statuses.iter().filter_map(status).collect(),
        };
        Some(Fact::RememberedCell((seat, cell), Some(state)))
    }
}

fn read_pile(game: &Match, (id, seat): &SavedPile) -> Option<PileRef> {
    let pile = PileRef { pile: game.rules.piles.now_called(id)?, seat: *seat };
    crate::engine::inspect::piles(game).find(|&known| known == pile)
}

fn read_variables(game: &Match, scope: Scope, saved: &BTreeMap<Name, Json>) -> Vec<(FieldId, Value)> {
    let variable = |(name, json): (&Name, &Json)| {
        let (id, value) = (game.rules.fields.now_called(scope, name)?, read_value(json, game.board()).ok()?);
        let field = &game.rules.fields[id];
        (field.role != Role::Property && field.admit(&value).is_ok()).then_some((id, value))
    };
    let mut variables: Vec<_> = saved.iter().filter_map(variable).collect();
    variables.sort_by_key(|entry| entry.0);
    variables
}
