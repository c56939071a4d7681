//! What seats know, where that does not follow from the position: the data alone. `engine::hidden`
//! keeps it up to date.

use std::collections::BTreeMap;

use bevy_ecs::prelude::Resource;

use super::{Applied, PileRef};
use crate::board::{Cell, Edge, TerrainId};
use crate::rules::{FieldId, KindId, MAX_SEATS, PieceId, Seat, Seats, Value};

#[derive(Resource, Default)]
pub struct Knowledge {
    /// For a piece off the piles: the seats that do not see it, wherever it stands.
    pub hidden_from: BTreeMap<PieceId, Seats>,
    pub beliefs: BTreeMap<PieceId, Belief>,
    /// For two piles: the seats that missed which piece went from one to the other.
    pub mixed_piles: BTreeMap<(PileRef, PileRef), Seats>,
    /// How a seat last saw a cell that has since changed in fog.
    pub remembered_cells: BTreeMap<(Seat, Cell), CellState>,
    /// The same for what lay between two cells.
    pub remembered_edges: BTreeMap<(Seat, [Cell; 2]), Option<Edge>>,
    /// For each seat, how many commands it saw nothing of.
    pub missed_commands: [u64; MAX_SEATS as usize],
}

/// What some seats take a piece of a hidden pile for, after something happened to it unseen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Belief {
    pub seats: Seats,
    /// The pile in which they last knew it to be.
    pub pile: PileRef,
    /// What it was before; none if they never knew, so that it could be any kind with its back.
    pub face: Option<Face>,
}

/// All that tells one piece of a pile from another.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Face {
    pub kind: KindId,
    /// Those that are visible to all, in the order of their ids.
    pub variables: Vec<(FieldId, Value)>,
}

/// All of a cell that a match can change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellState {
    pub terrain: TerrainId,
    pub elevation: i16,
    pub variables: Vec<(FieldId, Value)>,
    pub statuses: Vec<Applied>,
}

/// One entry of [`Knowledge`], to be set or, given none, struck out.
#[derive(Clone)]
pub enum Fact {
    HiddenFrom(PieceId, Option<Seats>),
    Belief(PieceId, Option<Belief>),
    MixedPiles((PileRef, PileRef), Option<Seats>),
    RememberedCell((Seat, Cell), Option<CellState>),
    RememberedEdge((Seat, [Cell; 2]), Option<Option<Edge>>),
    MissedCommands(Seat, u64),
}

impl Knowledge {
    /// Swaps an entry with the one in `fact`.
    pub(super) fn exchange(&mut self, fact: &mut Fact) {
        match fact {
            Fact::HiddenFrom(piece, seats) => exchange_entry(&mut self.hidden_from, *piece, seats),
            Fact::Belief(piece, belief) => exchange_entry(&mut self.beliefs, *piece, belief),
            Fact::MixedPiles(piles, seats) => exchange_entry(&mut self.mixed_piles, *piles, seats),
            Fact::RememberedCell(key, state) => exchange_entry(&mut self.remembered_cells, *key, state),
            Fact::RememberedEdge(key, edge) => exchange_entry(&mut self.remembered_edges, *key, edge),
            Fact::MissedCommands(seat, count) => std::mem::swap(&mut self.missed_commands[seat.index()], count),
        }
    }
}

fn exchange_entry<K: Ord, V>(map: &mut BTreeMap<K, V>, key: K, value: &mut Option<V>) {
    *value = match value.take() {
        Some(new) => map.insert(key, new),
        None => map.remove(&key),
    };
}

/// How secret something is that a hook does, or leaves waiting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    /// The seats that know all that led to it.
    pub known_to: Seats,
    /// The seat whose secret command led to it.
    pub secret_of: Option<Seat>,
    /// Whether it is part of that command. An effect that comes due later happens in the open.
    pub is_concealed: bool,
}

impl Origin {
    pub const OPEN: Self = Self { known_to: Seats::ALL, secret_of: None, is_concealed: false };
}

impl Default for Origin {
    fn default() -> Self {
        Self::OPEN
    }
}
