//! Look-ups into the world. All of it follows from the components, and the journal keeps it so.

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::{Entity, World};

use super::{Activity, Cooldowns, Holder, Memory, Piece, Place, StatusSet, Statuses, Variables};
use crate::board::Cell;
use crate::rules::{MAX_SEATS, PieceId, Seat};

/// A piece's entity, and a copy of what is read of it most. Finding a component by its type costs
/// several times what most of those reads do.
pub(super) struct Entry {
    entity: Entity,
    pub piece: Piece,
    pub activity: Activity,
    pub active_statuses: StatusSet,
    /// Whether any of its stats has ever had a bonus.
    pub boosted: bool,
}

pub(super) struct Index {
    /// By series and serial. An entity outlives its piece and serves again after an undo.
    pieces: [Vec<Entry>; PieceId::SERIES],
    /// Whether there is a hook that waits, frames, effects that were put off, and an outcome.
    pub is_paused: bool,
    pub has_frames: bool,
    pub has_agenda: bool,
    pub is_over: bool,
    /// Whether any piece is hidden wherever it stands.
    pub has_hidden_pieces: bool,
    /// Whether any variable has ever held a piece or a table.
    pub has_stored_pieces: bool,
    /// How many cells block sight.
    pub opaque_cells: usize,
    /// The match's entity, then each seat's.
    seats: Vec<Entity>,
    /// Only the cells that were ever given a variable or status.
    pub cells: BTreeMap<Cell, Entity>,
    pub living: Vec<PieceId>,
    pub aura_sources: Vec<PieceId>,
    pub ambient_auras: usize,
    pub watchers: Vec<Holder>,
    /// The greatest lasting bonus to sight that any piece has had.
    pub most_sight_bonus: i64,
    pub carriers: Vec<PieceId>,
    pub owners: BTreeMap<Cell, Seat>,
    pub solid: Vec<Option<PieceId>>,
    /// Pieces that share their place: those that are carried, or lie on a cell without filling it.
    loose: BTreeMap<Place, Vec<PieceId>>,
    /// How many of those lie on cells. One with a footprint counts for each.
    pub loose_on_board: usize,
    /// The cells whose terrain, and those whose elevation, is not the map's, and likewise the edges.
    pub altered: BTreeSet<Cell>,
    pub regraded: BTreeSet<Cell>,
    pub rebuilt: BTreeSet<[Cell; 2]>,
    pub statuses: usize,
    pub ambient_statuses: usize,
    /// How many pieces have used anything up this round.
    pub active_pieces: usize,
}

impl Index {
    pub fn new(world: &mut World, slots: usize, opaque_cells: usize) -> Self {
        Self {
            pieces: Default::default(),
            is_paused: false,
            has_frames: false,
            has_agenda: false,
            is_over: false,
            has_hidden_pieces: false,
            has_stored_pieces: false,
            opaque_cells,
            seats: ([Holder::Match].into_iter().chain((1..=MAX_SEATS).map(|seat| Holder::Seat(Seat(seat)))))
                .map(|holder| world.spawn((blank(holder), Memory::default())).id())
                .collect(),
            cells: BTreeMap::new(),
            living: Vec::new(),
            aura_sources: Vec::new(),
            ambient_auras: 0,
            watchers: Vec::new(),
            most_sight_bonus: 0,
            solid: vec![None; slots],
            loose: BTreeMap::new(),
            loose_on_board: 0,
            altered: BTreeSet::new(),
            regraded: BTreeSet::new(),
            rebuilt: BTreeSet::new(),
            carriers: Vec::new(),
            owners: BTreeMap::new(),
            statuses: 0,
            ambient_statuses: 0,
            active_pieces: 0,
        }
    }

    #[inline]
    pub fn entity(&self, holder: Holder) -> Option<Entity> {
        match holder {
            Holder::Piece(id) => self.entry(id).map(|entry| &entry.entity),
            Holder::Cell(cell) => self.cells.get(&cell),
            Holder::Seat(seat) => self.seats.get(usize::from(seat.0)),
            Holder::Match => self.seats.first(),
        }
        .copied()
    }

    #[inline(always)]
    pub fn entry(&self, id: PieceId) -> Option<&Entry> {
        self.pieces[id.series()].get(id.serial())
    }

    /// The entry of a piece whose entity exists.
    #[inline]
    pub fn entry_mut(&mut self, id: PieceId) -> &mut Entry {
        &mut self.pieces[id.series()][id.serial()]
    }

    #[cold]
    pub fn spawn(&mut self, world: &mut World, holder: Holder) -> Entity {
        match holder {
            Holder::Piece(id) => {
                let series = &mut self.pieces[id.series()];
                let (piece, activity) = (Piece::GONE, Activity::default());
                let mut holders = (series.len()..).map(|serial| Holder::Piece(PieceId::new(id.series(), serial)));
                series.resize_with(id.serial() + 1, || Entry {
                    entity: world.spawn((blank(holders.next().unwrap_or(holder)), piece, activity)).id(),
                    piece,
                    activity,
                    active_statuses: StatusSet::new(),
                    boosted: false,
                });
                series[id.serial()].entity
            }
            Holder::Cell(cell) => *self.cells.entry(cell).or_insert_with(|| world.spawn(blank(holder)).id()),
            Holder::Seat(_) | Holder::Match => unreachable!("these entities exist from the start"),
        }
    }

    #[inline]
    pub fn loose_at(&self, place: Place) -> &[PieceId] {
        if self.loose.is_empty() { &[] } else { self.loose.get(&place).map_or(&[], Vec::as_slice) }
    }

    pub fn set_loose(&mut self, place: Place, id: PieceId, present: bool) {
        let pieces = self.loose.entry(place).or_default();
        set_member(pieces, id, present);
        if let Place::Cell(_) = place {
            self.loose_on_board = if present { self.loose_on_board + 1 } else { self.loose_on_board - 1 };
        }
        if pieces.is_empty() {
            self.loose.remove(&place);
        }
    }
}

/// Puts an id into a sorted list, or takes it out.
pub(super) fn set_member<T: Ord>(sorted: &mut Vec<T>, id: T, member: bool) {
    match (sorted.binary_search(&id), member) {
        (Err(position), true) => sorted.insert(position, id),
        (Ok(position), false) => drop(sorted.remove(position)),
        _ => {}
    }
}

pub(super) fn set_in<T: Ord>(set: &mut BTreeSet<T>, item: T, member: bool) {
    if member {
        set.insert(item);
    } else {
        set.remove(&item);
    }
}

/// An entity stays disabled until `publish` finds it in the match, since a trial may have made it.
fn blank(holder: Holder) -> (Holder, Variables, Statuses, Cooldowns, Disabled) {
    (holder, Variables::default(), Statuses::default(), Cooldowns::default(), Disabled)
}
