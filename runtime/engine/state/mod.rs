//! The one store of a match: a `bevy_ecs` world, indexes into it, and the journal of its changes.
//!
//! This file reads. Every write is a [`Change`], applied in `journal`.

mod components;
mod fingerprint;
mod index;
mod journal;
mod knowledge;
mod pause;
mod publish;
pub mod restore;
pub mod size;
pub mod snapshot;
pub mod touched;
mod traces;

use std::rc::Rc;
use std::sync::Arc;

use bevy_ecs::prelude::{Component, Entity, World};
use smallvec::SmallVec;

pub use components::*;
use index::Index;
pub(crate) use journal::Aspect;
pub(super) use journal::Change;
pub use knowledge::*;
pub use pause::*;
pub(super) use traces::Traces;

use crate::board::{Board, Cell, Edge, Ground, Offset, TerrainId};
use crate::rules::{FieldId, Id, MAX_SEATS, Map, PieceId, Role, Ruleset, Seat, Seats, StatusId, Value, builtin};

/// The statuses that apply to something, without repeats.
pub(crate) type StatusSet = SmallVec<[StatusId; 8]>;

pub(crate) struct State {
    rules: Rc<Ruleset>,
    map: Arc<Map>,
    world: World,
    index: Index,
    journal: Vec<Change>,
    sizes: size::Sizes,
    /// The turn machine takes many small steps for one command. They are made on this copy, which is
    /// written to the world before anything could roll back to that point.
    turn: Turn,
    turn_is_written: bool,
    /// What changed since scripts last looked; none if too much did to list.
    stale: Option<Vec<(Holder, Aspect)>>,
    /// Counts the writes that could decide a match, so that victories are not checked in vain.
    pub writes: u64,
    /// Counts all writes by their size, so that one command cannot fill the journal without bound.
    pub effort: usize,
    /// Counts commands, trials and writes to the position, each by about its cost, and never goes down. Writes of
    /// what seats know are left out, since their number could tell an agent a secret.
    pub labour: u64,
    /// Goes up at every change, also at one that takes another back.
    version: u64,
    /// None until a program looks at the world, and during a trial.
    pub unpublished: Option<publish::Unpublished>,
}

impl State {
    pub fn new(rules: Rc<Ruleset>, map: Arc<Map>) -> Self {
        let mut world = World::new();
        // A program can then query them before the first piece is made.
        world.register_bundle::<(Piece, Activity, bevy_ecs::entity_disabling::Disabled)>();
        world.insert_resource(Tiles(Ground::new(&map.terrain).with_relief(map.relief.clone())));
        world.insert_resource(Piles(vec![Vec::new(); rules.piles.ids().len() * PILES_PER_DEFINITION]));
        world.insert_resource(Turn::default());
        world.insert_resource(Schedule::default());
        world.insert_resource(Counters::default());
        world.insert_resource(Knowledge::default());
        let opaque_cells = map.terrain.iter().filter(|terrain| rules.opaque[terrain.index()]).count();
        let index = Index::new(&mut world, map.board.slots(), opaque_cells);
        Self {
            rules,
            map,
            world,
            index,
            journal: Vec::new(),
            sizes: size::Sizes::default(),
            turn: Turn::default(),
            turn_is_written: true,
            stale: None,
            writes: 0,
            effort: 0,
            labour: 0,
            version: 0,
            unpublished: None,
        }
    }

    #[inline]
    pub fn map(&self) -> &Arc<Map> {
        &self.map
    }

    #[inline]
    pub fn board(&self) -> &Board {
        &self.map.board
    }

    #[inline]
    pub fn ground(&self) -> &Ground {
        &self.world.resource::<Tiles>().0
    }

    #[inline]
    pub fn turn(&self) -> &Turn {
        &self.turn
    }

    #[inline]
    pub fn turn_mut(&mut self) -> &mut Turn {
        (self.turn_is_written, self.version) = (false, self.version + 1);
        &mut self.turn
    }

    #[inline]
    pub fn version(&self) -> u64 {
        self.version
    }

    #[inline]
    pub fn top_frame(&self) -> Option<&Frame> {
        self.index.has_frames.then(|| self.schedule().frames.last())?
    }

    #[inline]
    pub fn pause(&self) -> Option<&Arc<Pause>> {
        self.index.is_paused.then(|| self.schedule().pause.as_ref())?
    }

    #[inline]
    pub fn agenda(&self) -> &[Due] {
        if self.index.has_agenda { &self.schedule().agenda } else { &[] }
    }

    #[inline]
    pub fn outcome(&self) -> Option<&crate::engine::Outcome> {
        self.index.is_over.then(|| self.schedule().outcome.as_ref())?
    }

    /// Whether any cell blocks sight.
    #[inline]
    pub fn has_opaque_cells(&self) -> bool {
        self.index.opaque_cells > 0
    }

    #[inline]
    pub fn schedule(&self) -> &Schedule {
        self.world.resource()
    }

    #[inline]
    pub fn counters(&self) -> &Counters {
        self.world.resource()
    }

    #[inline]
    pub fn knowledge(&self) -> &Knowledge {
        self.world.resource()
    }

    /// The seats that do not see a piece, wherever it stands.
    #[inline]
    pub fn hidden_from(&self, id: PieceId) -> Seats {
        let seats = || self.knowledge().hidden_from.get(&id).copied();
        self.index.has_hidden_pieces.then(seats).flatten().unwrap_or_default()
    }

    #[inline]
    pub fn has_hidden_pieces(&self) -> bool {
        self.index.has_hidden_pieces
    }

    /// False if no variable names a piece.
    #[inline]
    pub fn has_stored_pieces(&self) -> bool {
        self.index.has_stored_pieces
    }

    /// A pile's pieces, top first.
    #[inline]
    pub fn pile(&self, pile: PileRef) -> &[PieceId] {
        &self.world.resource::<Piles>().0[pile.slot()]
    }

    /// A piece's particulars. One that was never made reads as gone.
    #[inline(always)]
    pub fn piece(&self, id: PieceId) -> Piece {
        self.index.entry(id).map_or(Piece::GONE, |entry| entry.piece)
    }

    #[inline]
    pub fn activity(&self, id: PieceId) -> Activity {
        self.index.entry(id).map(|entry| entry.activity).unwrap_or_default()
    }

    /// The variables that were set, and the permanent bonuses to stats.
    #[inline]
    pub fn variables(&self, holder: Holder) -> &[(FieldId, Value)] {
        self.component::<Variables>(holder).map_or(&[], |variables| &variables.0)
    }

    #[inline]
    pub fn variable(&self, holder: Holder, field: FieldId) -> Option<&Value> {
        self.variables(holder).iter().find(|entry| entry.0 == field).map(|entry| &entry.1)
    }

    /// The lasting bonus to a stat.
    #[inline]
    pub fn bonus(&self, holder: Holder, field: FieldId) -> i64 {
        match holder {
            Holder::Piece(id) if !self.index.entry(id).is_some_and(|entry| entry.boosted) => 0,
            _ => self.variable(holder, field).and_then(Value::as_int).unwrap_or(0),
        }
    }

    /// Whether no status applies to a piece, which spares most questions about it any search.
    #[inline]
    pub fn is_plain(&self, id: PieceId) -> bool {
        !self.has_ambient_statuses() && self.index.entry(id).is_none_or(|entry| entry.active_statuses.is_empty())
    }

    #[inline]
    pub fn statuses(&self, holder: Holder) -> &[Applied] {
        self.component::<Statuses>(holder).map_or(&[], |statuses| &statuses.0)
    }

    pub fn uses(&self, holder: Holder) -> &[Use] {
        self.component::<Cooldowns>(holder).map_or(&[], |cooldowns| &cooldowns.0)
    }

    pub fn memory(&self, seat: Seat) -> &Value {
        self.component::<Memory>(Holder::Seat(seat)).map_or(&Value::Nil, |memory| &memory.0)
    }

    /// The living pieces, in id order.
    #[inline]
    pub fn living(&self) -> &[PieceId] {
        &self.index.living
    }

    /// The living pieces that bear an aura, in id order.
    pub fn aura_sources(&self) -> &[PieceId] {
        &self.index.aura_sources
    }

    /// No piece sees farther than this.
    pub fn farthest_sight(&self) -> u32 {
        self.rules.uses.sight.map_or(u32::MAX, |[own, add, percent]| {
            let points = own.saturating_add(add).saturating_add(self.index.most_sight_bonus).max(0);
            let least = if let Role::Stat { min, .. } = self.rules.fields[builtin::SIGHT].role { min } else { 0 };
            (points.saturating_mul(percent.saturating_add(100)) / 100).max(least).try_into().unwrap_or(u32::MAX)
        })
    }

    /// Whether a cell, a seat or the match bears an aura, and so makes sources of pieces.
    pub fn has_ambient_auras(&self) -> bool {
        self.index.ambient_auras > 0
    }

    /// All that bears a status which watches others, in the order of [`State::holders`].
    pub fn watchers(&self) -> &[Holder] {
        &self.index.watchers
    }

    /// The pieces on a cell: the solid one first, then the others in id order.
    #[inline]
    pub fn occupants(&self, cell: Cell) -> impl Iterator<Item = PieceId> + '_ {
        self.solid_on(cell).into_iter().chain(self.index.loose_at(Place::Cell(cell)).iter().copied())
    }

    #[inline]
    pub fn solid_on(&self, cell: Cell) -> Option<PieceId> {
        self.index.solid[cell.index()]
    }

    /// No more pieces than this lie on cells without filling them.
    #[inline]
    pub fn loose_on_board(&self) -> usize {
        self.index.loose_on_board
    }

    /// What a piece carries, in id order.
    pub fn carried(&self, carrier: PieceId) -> &[PieceId] {
        self.index.loose_at(Place::Carried(carrier))
    }

    /// The cells whose terrain is not the map's.
    pub fn altered(&self) -> impl Iterator<Item = (Cell, TerrainId)> + '_ {
        self.index.altered.iter().map(|&cell| (cell, self.ground().terrain(cell)))
    }

    /// The cells whose elevation is not the map's.
    pub fn regraded(&self) -> impl Iterator<Item = (Cell, i16)> + '_ {
        self.index.regraded.iter().map(|&cell| (cell, self.ground().relief.elevation(cell)))
    }

    /// The pairs of cells between which the map has another edge, or none.
    pub fn rebuilt(&self) -> impl Iterator<Item = ([Cell; 2], Option<Edge>)> + '_ {
        self.index.rebuilt.iter().map(|&[a, b]| ([a, b], self.ground().relief.edge(a, b).copied()))
    }

    /// The cells that have an owner.
    #[inline]
    pub fn owners(&self) -> &std::collections::BTreeMap<Cell, Seat> {
        &self.index.owners
    }

    /// The pieces on the board that have room for passengers, in id order.
    #[inline]
    pub fn carriers(&self) -> &[PieceId] {
        &self.index.carriers
    }

    /// Everything that can have variables or statuses now, in a fixed order.
    pub fn holders(&self, seats: u8) -> Vec<Holder> {
        let pieces = self.living().iter().map(|&id| Holder::Piece(id));
        let cells = self.index.cells.keys().map(|&cell| Holder::Cell(cell));
        pieces.chain(cells).chain((1..=seats).map(|seat| Holder::Seat(Seat(seat)))).chain([Holder::Match]).collect()
    }

    /// Whether any status was applied to anything, living or not.
    #[inline]
    pub fn has_statuses(&self) -> bool {
        self.index.statuses > 0
    }

    /// Whether any piece, living or not, has used anything up since it was refreshed.
    #[inline]
    pub fn has_activity(&self) -> bool {
        self.index.active_pieces > 0
    }

    /// Whether any cell, seat or the match has a status.
    #[inline]
    pub fn has_ambient_statuses(&self) -> bool {
        self.index.ambient_statuses > 0
    }

    /// The other cells that a piece holds, as offsets.
    #[inline]
    pub fn footprint(&self, piece: &Piece) -> &[Offset] {
        footprint(&self.rules, piece)
    }

    /// The cells that a piece holds; none if it is off the board.
    #[inline]
    pub fn cells_of(&self, piece: &Piece) -> SmallVec<[Cell; 4]> {
        let Place::Cell(cell) = piece.place else { return SmallVec::new() };
        let mut cells = SmallVec::from_buf_and_len([cell; 4], 1);
        for &offset in self.footprint(piece) {
            cells.extend(self.board().shifted(cell, offset));
        }
        cells
    }

    /// The statuses that something bears: those applied to it and, for a piece, those of its kind,
    /// of what it carries and of the terrain under it.
    #[inline]
    pub fn active_statuses(&self, holder: Holder) -> StatusSet {
        match holder {
            Holder::Piece(id) => {
                self.index.entry(id).map_or_else(StatusSet::new, |entry| StatusSet::from_slice(&entry.active_statuses))
            }
            _ => self.work_out_active_statuses(holder),
        }
    }

    fn work_out_active_statuses(&self, holder: Holder) -> StatusSet {
        let mut active_statuses: StatusSet = self.statuses(holder).iter().map(|applied| applied.status).collect();
        if let Holder::Piece(id) = holder {
            let piece = self.piece(id);
            add_new(&mut active_statuses, self.rules.kinds[piece.kind].traits.iter().copied());
            if self.rules.uses.grants {
                let grants = self.carried(id).iter().flat_map(|&item| &self.rules.kinds[self.piece(item).kind].grants);
                add_new(&mut active_statuses, grants.copied());
            }
            if let (true, Place::Cell(cell)) = (self.rules.uses.terrain_traits, piece.place) {
                add_new(&mut active_statuses, self.rules.terrains[self.ground().terrain(cell)].traits.iter().copied());
            }
        }
        active_statuses
    }

    #[inline]
    fn component<C: Component>(&self, holder: Holder) -> Option<&C> {
        self.world.get(self.index.entity(holder)?)
    }

    #[inline(always)]
    fn entity_or_spawn(&mut self, holder: Holder) -> Entity {
        self.index.entity(holder).unwrap_or_else(|| self.index.spawn(&mut self.world, holder))
    }
}

/// One for each seat, and one that they share.
const PILES_PER_DEFINITION: usize = MAX_SEATS as usize + 1;

impl PileRef {
    fn slot(self) -> usize {
        self.pile.index() * PILES_PER_DEFINITION + self.seat.map_or(0, |seat| usize::from(seat.0))
    }
}

#[inline]
fn footprint<'a>(rules: &'a Ruleset, piece: &Piece) -> &'a [Offset] {
    &rules.kinds[piece.kind].footprint[piece.owner.map_or(0, |seat| seat.index() % 2)]
}

/// Appends the statuses that are not there yet: having one twice counts once.
#[inline]
pub(crate) fn add_new(active_statuses: &mut StatusSet, statuses: impl IntoIterator<Item = StatusId>) {
    for status in statuses {
        if !active_statuses.contains(&status) {
            active_statuses.push(status);
        }
    }
}
