//! The only way to change a match.
//!
//! Applying a [`Change`] swaps its contents with the world's, which turns it into its own inverse.
//! Rollback, undo and forks all apply those inverses, so none of them knows what it takes back.

use std::mem::swap;

use bevy_ecs::change_detection::DetectChangesMut;
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::{Component, Resource};

use super::index::{set_in, set_member};
use super::publish::Part;
use super::*;
use crate::board::Presence;
use crate::engine::Outcome;
use crate::rules::{Append, Category, Edit, Role, builtin};

#[derive(Clone)]
pub(crate) enum Change {
    /// `position` is the piece's place in its pile, if it goes into one.
    Piece {
        id: PieceId,
        piece: Piece,
        position: usize,
    },
    Activity(PieceId, Activity),
    Variable(Holder, FieldId, Value),
    /// What the journal keeps of a `Variable` or a `Memory` that took a table's place with a like one.
    VariableEdit(Holder, FieldId, Box<Edit>),
    MemoryEdit(Seat, Box<Edit>),
    Statuses(Holder, Vec<Applied>),
    Cooldowns(Holder, Vec<Use>),
    Memory(Seat, Value),
    Terrain(Cell, TerrainId),
    Elevation(Cell, i16),
    /// Between two cells, the lesser first.
    Edge([Cell; 2], Option<Edge>),
    /// The pieces of a pile in another order.
    Order(PileRef, Vec<PieceId>),
    Turn(Turn),
    Queue(Vec<Slot>),
    /// Pushes this frame, or pops one.
    Frame(Option<Frame>),
    Pause(Option<Arc<Pause>>),
    Agenda(Vec<Due>),
    Outcome(Option<Box<Outcome>>),
    Interrupted(Vec<(PieceId, Activity)>),
    /// One of the counts of dice.
    Rolls(usize, u64),
    Made(usize, u32),
    /// Gives out this id, or takes the last one back.
    SecretId(Option<PieceId>),
    Knowledge(Box<Fact>),
}

impl Change {
    /// The variable that it writes, if any.
    #[inline]
    pub(super) fn variable(&self) -> Option<(Holder, FieldId)> {
        match *self {
            Self::Variable(holder, field, _) | Self::VariableEdit(holder, field, _) => Some((holder, field)),
            _ => None,
        }
    }
}

/// The part of a holder that changed, so that the scripts' copy of it can be mended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aspect {
    Field(FieldId),
    /// Where a piece is, or who is on a cell.
    Place,
    All,
}

/// Past this many changes it is cheaper for scripts to forget all that they have read.
const MOST_STALE: usize = 1024;

impl State {
    /// Inlined, so that each caller is left with the one case that it needs.
    #[inline(always)]
    pub fn write(&mut self, mut change: Change) {
        use Change::{Edge, Elevation, Piece, Statuses, Terrain, Variable, VariableEdit};
        let is_of_position = matches!(
            change,
            Piece { .. } | Variable(..) | VariableEdit(..) | Statuses(..) | Terrain(..) | Elevation(..) | Edge(..)
        );
        self.writes += u64::from(is_of_position);
        self.labour += 12 * u64::from(is_of_position);
        self.effort += 1 + match &change {
            Change::Statuses(_, statuses) => statuses.len(),
            Change::Order(_, order) => order.len(),
            Change::Queue(queue) => queue.len(),
            Change::Agenda(agenda) => agenda.len(),
            _ => 0,
        };
        let data = self.sizes.data;
        self.exchange(&mut change);
        if matches!(&change, Variable(.., old) | Change::Memory(_, old) if old.is_table()) {
            return self.keep_table(change);
        }
        self.sizes.keep(self.journal.len(), change.kept(data.saturating_sub(self.sizes.data)));
        self.journal.append_one(change);
    }

    /// Keeps only the way back from a new table to the old one, or a table that grows would fill the journal by the square.
    #[inline(never)]
    fn keep_table(&mut self, change: Change) {
        const LEAST_EDITED: usize = 32;
        let change = match change {
            Change::Variable(holder, field, old) if old.size() >= LEAST_EDITED => {
                let new = self.variable(holder, field).unwrap_or(&Value::Nil);
                Change::VariableEdit(holder, field, Edit::between(new, &old).into())
            }
            Change::Memory(seat, old) if old.size() >= LEAST_EDITED => {
                Change::MemoryEdit(seat, Edit::between(self.memory(seat), &old).into())
            }
            small => small,
        };
        self.sizes.keep(self.journal.len(), change.kept(0));
        self.journal.push(change);
    }

    pub fn learn(&mut self, fact: Fact) {
        self.write(Change::Knowledge(Box::new(fact)));
    }

    /// Gives a holder just these variables.
    pub fn replace_variables(&mut self, holder: Holder, variables: &[(FieldId, Value)]) {
        let is_dropped = |field: &FieldId| variables.iter().all(|entry| entry.0 != *field);
        for field in self.variables(holder).iter().map(|entry| entry.0).filter(is_dropped).collect::<Vec<_>>() {
            self.write(Change::Variable(holder, field, Value::Nil));
        }
        for (field, value) in variables {
            if self.variable(holder, *field) != Some(value) {
                self.write(Change::Variable(holder, *field, value.clone()));
            }
        }
    }

    /// Leaves just these frames on the stack.
    pub fn replace_frames(&mut self, frames: Vec<Frame>) {
        if frames != self.schedule().frames {
            (0..self.schedule().frames.len()).for_each(|_| self.write(Change::Frame(None)));
            frames.into_iter().for_each(|frame| self.write(Change::Frame(Some(frame))));
        }
    }

    /// A point to roll back to.
    #[inline]
    pub fn mark(&mut self) -> usize {
        if !self.turn_is_written {
            self.write(Change::Turn(self.turn));
        }
        self.journal.len()
    }

    pub fn roll_back(&mut self, mark: usize) {
        if !std::mem::replace(&mut self.turn_is_written, true) {
            (self.turn, self.version) = (*self.world.resource(), self.version + 1);
        }
        if mark < self.journal.len() {
            self.wind(self.journal.len(), mark);
            self.journal.truncate(mark);
        }
        self.sizes.truncate(mark);
    }

    /// Takes back a stretch of the journal by new writes, so that this can be taken back in turn. The world
    /// must be as at the end of the stretch. What agents remember, and the commands that seats have missed, stay.
    pub fn write_inverse(&mut self, stretch: std::ops::Range<usize>) {
        for position in stretch.rev() {
            match &self.journal[position] {
                Change::Memory(..) | Change::MemoryEdit(..) => {}
                Change::Knowledge(fact) if matches!(**fact, Fact::MissedCommands(..)) => {}
                change => self.write(change.clone()),
            }
        }
    }

    /// Drops a stretch of the journal at whose two ends the world is the same.
    pub fn strike_out(&mut self, stretch: std::ops::Range<usize>) {
        self.sizes.strike_out(&stretch);
        self.journal.drain(stretch);
    }

    /// The pieces that have been written since a mark.
    pub fn pieces_written_since(&self, mark: usize) -> Vec<PieceId> {
        let written = self.journal[mark..].iter();
        written.filter_map(|change| if let Change::Piece { id, .. } = change { Some(*id) } else { None }).collect()
    }

    /// The variables that have been written since a mark, in order.
    pub fn variables_written_since(&self, mark: usize) -> std::collections::BTreeSet<(Holder, FieldId)> {
        self.journal[mark..].iter().filter_map(Change::variable).collect()
    }

    /// Takes the world from one mark of the journal to another, either way, and keeps the journal.
    /// It must be wound to its end again before anything is written.
    pub fn wind(&mut self, from: usize, to: usize) {
        let mut journal = std::mem::take(&mut self.journal);
        for step in 0..from.abs_diff(to) {
            self.exchange(&mut journal[if to < from { from - 1 - step } else { from + step }]);
        }
        self.journal = journal;
    }

    /// What changed since [`State::clear_stale`]; none if everything may have.
    #[inline]
    pub fn stale(&self) -> Option<&[(Holder, Aspect)]> {
        self.stale.as_deref()
    }

    #[inline]
    pub fn clear_stale(&mut self) {
        self.stale.get_or_insert_default().clear();
    }

    /// Notes that anything that scripts have read may be out of date.
    pub fn spoil_all(&mut self) {
        self.stale = None;
    }

    #[inline(always)]
    fn spoil(&mut self, holder: Holder, aspect: Aspect) {
        match &mut self.stale {
            Some(stale) if stale.len() < MOST_STALE => stale.append_one((holder, aspect)),
            _ => self.spoil_all(),
        }
    }

    #[inline(always)]
    fn exchange(&mut self, change: &mut Change) {
        let added = change.data();
        self.exchange_contents(change);
        self.sizes.data = self.sizes.data + added - change.data();
    }

    /// Writes the value that an edit makes of the present one, and leaves the edit that leads back.
    #[inline(never)]
    fn exchange_edit(&mut self, old: &Value, edit: &mut Edit, change: impl FnOnce(Value) -> Change) {
        let new = edit.applied_to(old);
        *edit = Edit::between(&new, old);
        self.exchange(&mut change(new));
    }

    #[inline(always)]
    fn exchange_contents(&mut self, change: &mut Change) {
        self.version += 1;
        match change {
            &mut Change::VariableEdit(holder, field, ref mut edit) => {
                let old = self.variable(holder, field).cloned().unwrap_or_default();
                self.exchange_edit(&old, edit, |new| Change::Variable(holder, field, new));
            }
            &mut Change::MemoryEdit(seat, ref mut edit) => {
                self.exchange_edit(&self.memory(seat).clone(), edit, |new| Change::Memory(seat, new));
            }
            Change::Piece { id, piece, position } => self.exchange_piece(*id, piece, position),
            Change::Activity(id, activity) => self.exchange_activity(*id, activity),
            Change::Variable(holder, field, value) => self.exchange_variable(*holder, *field, value),
            Change::Statuses(holder, statuses) => self.exchange_statuses(*holder, statuses),
            Change::Cooldowns(holder, uses) => self.edit(*holder, |old: &mut Cooldowns| swap(&mut old.0, uses)),
            Change::Memory(seat, memory) => self.edit(Holder::Seat(*seat), |old: &mut Memory| swap(&mut old.0, memory)),
            Change::Terrain(cell, terrain) => self.exchange_terrain(*cell, terrain),
            Change::Elevation(cell, elevation) => self.exchange_elevation(*cell, elevation),
            Change::Edge(ends, edge) => self.exchange_edge(*ends, edge),
            Change::Order(pile, order) => swap(&mut self.resource_mut::<Piles>().0[pile.slot()], order),
            Change::Turn(turn) => {
                (self.turn, self.turn_is_written) = (*turn, true);
                swap(self.resource_mut(), turn);
            }
            Change::Queue(queue) => swap(&mut self.resource_mut::<Schedule>().queue, queue),
            Change::Frame(frame) => {
                let frames = &mut self.resource_mut::<Schedule>().frames;
                match frame.take() {
                    Some(pushed) => frames.push(pushed),
                    None => *frame = frames.pop(),
                }
                self.index.has_frames = !frames.is_empty();
            }
            Change::Pause(pause) => {
                self.index.is_paused = pause.is_some();
                swap(&mut self.resource_mut::<Schedule>().pause, pause);
            }
            Change::Agenda(agenda) => {
                self.index.has_agenda = !agenda.is_empty();
                swap(&mut self.resource_mut::<Schedule>().agenda, agenda);
            }
            Change::Outcome(outcome) => {
                self.index.is_over = outcome.is_some();
                let new = outcome.take().map(|outcome| *outcome);
                *outcome = std::mem::replace(&mut self.resource_mut::<Schedule>().outcome, new).map(Box::new);
            }
            Change::Interrupted(activities) => swap(&mut self.resource_mut::<Schedule>().interrupted, activities),
            Change::Rolls(counter, rolls) => swap(&mut self.resource_mut::<Counters>().rolls[*counter], rolls),
            Change::SecretId(id) => {
                let ids = &mut self.resource_mut::<Counters>().secret_ids;
                match id.take() {
                    Some(given) => ids.push(given),
                    None => *id = ids.pop(),
                }
            }
            Change::Knowledge(fact) => {
                let knowledge = self.resource_mut::<Knowledge>();
                knowledge.exchange(fact);
                self.index.has_hidden_pieces = !knowledge.hidden_from.is_empty();
            }
            Change::Made(series, made) => swap(&mut self.resource_mut::<Counters>().made[*series], made),
        }
    }

    fn exchange_activity(&mut self, id: PieceId, activity: &mut Activity) {
        let new = *activity;
        self.edit(Holder::Piece(id), |old| swap(old, activity));
        self.note_write(Holder::Piece(id), Part::Activity);
        self.index.entry_mut(id).activity = new;
        self.index.active_pieces += usize::from(new != Activity::default());
        self.index.active_pieces -= usize::from(*activity != Activity::default());
    }

    fn exchange_variable(&mut self, holder: Holder, field: FieldId, value: &mut Value) {
        self.index.has_stored_pieces |= matches!(value, Value::Piece(_) | Value::List(_) | Value::Map(_));
        self.note_write(holder, Part::Variables);
        if let (Holder::Cell(cell), true) = (holder, field == self.rules.cell_owner) {
            match value.as_int().filter(|number| (1..=MAX_SEATS.into()).contains(number)) {
                Some(number) => self.index.owners.insert(cell, Seat(number as u8)),
                None => self.index.owners.remove(&cell),
            };
        }
        if let (builtin::SIGHT, Value::Int(bonus)) = (field, &*value) {
            self.index.most_sight_bonus = self.index.most_sight_bonus.max(*bonus);
        }
        self.edit(holder, |Variables(variables)| {
            match (variables.iter().position(|entry| entry.0 == field), matches!(value, Value::Nil)) {
                (Some(at), false) => swap(&mut variables[at].1, value),
                (Some(at), true) => *value = variables.swap_remove(at).1,
                (None, false) => variables.append_one((field, std::mem::take(value))),
                (None, true) => {}
            }
        });
        if let (Holder::Piece(id), Role::Stat { .. }) = (holder, self.rules.fields[field].role) {
            self.index.entry_mut(id).boosted = true;
        }
        self.spoil(holder, Aspect::Field(field));
    }

    fn exchange_statuses(&mut self, holder: Holder, statuses: &mut Vec<Applied>) {
        let auras = |state: &Self, statuses: &[Applied]| {
            statuses.iter().filter(|applied| state.rules.statuses[applied.status].aura.is_some()).count()
        };
        let (added, added_auras) = (statuses.len(), auras(self, statuses));
        self.edit(holder, |old: &mut Statuses| swap(&mut old.0, statuses));
        self.note_write(holder, Part::Statuses);
        self.index.statuses = self.index.statuses + added - statuses.len();
        if let Holder::Piece(id) = holder {
            self.statuses_changed(id);
        } else {
            self.index.ambient_statuses = self.index.ambient_statuses + added - statuses.len();
            self.index.ambient_auras = self.index.ambient_auras + added_auras - auras(self, statuses);
            let watches = self.statuses(holder).iter().any(|applied| self.rules.statuses[applied.status].watches);
            set_member(&mut self.index.watchers, holder, watches);
            self.spoil_all();
        }
    }

    fn exchange_elevation(&mut self, cell: Cell, elevation: &mut i16) {
        set_in(&mut self.index.regraded, cell, *elevation != self.map.relief.elevation(cell));
        *elevation = self.resource_mut::<Tiles>().0.relief.set_elevation(cell, *elevation);
        self.spoil(Holder::Cell(cell), Aspect::All);
    }

    fn exchange_edge(&mut self, ends: [Cell; 2], edge: &mut Option<Edge>) {
        set_in(&mut self.index.rebuilt, ends, edge.as_ref() != self.map.relief.edge(ends[0], ends[1]));
        *edge = self.resource_mut::<Tiles>().0.relief.set_edge(ends, *edge);
    }

    fn exchange_terrain(&mut self, cell: Cell, terrain: &mut TerrainId) {
        set_in(&mut self.index.altered, cell, *terrain != self.map.terrain[cell.index()]);
        self.index.opaque_cells += usize::from(self.rules.opaque[terrain.index()]);
        *terrain = self.resource_mut::<Tiles>().0.set_terrain(cell, *terrain);
        self.index.opaque_cells -= usize::from(self.rules.opaque[terrain.index()]);
        self.spoil(Holder::Cell(cell), Aspect::All);
        for id in self.occupants(cell).collect::<SmallVec<[_; 4]>>() {
            self.statuses_changed(id);
        }
    }

    fn exchange_piece(&mut self, id: PieceId, piece: &mut Piece, position: &mut usize) {
        let new = *piece;
        self.edit(Holder::Piece(id), |old| swap(old, piece));
        self.note_write(Holder::Piece(id), Part::Piece);
        let old = *piece;
        self.index.entry_mut(id).piece = new;
        let new_position = std::mem::take(position);
        if old.alive() {
            *position = self.set_placed(id, &old, None);
        }
        if new.alive() {
            self.set_placed(id, &new, Some(new_position));
        }
        if old.alive() != new.alive() {
            set_member(&mut self.index.living, id, new.alive());
        }
        let only_moved = (old.kind, old.owner, old.life) == (new.kind, new.owner, new.life);
        if only_moved && !self.rules.uses.terrain_traits && !self.has_ambient_statuses() {
            self.spoil(Holder::Piece(id), Aspect::Place);
        } else {
            self.statuses_changed(id);
        }
    }

    /// Enters a piece in its place at a position or, given none, strikes it out and returns the
    /// position that it had.
    fn set_placed(&mut self, id: PieceId, piece: &Piece, position: Option<usize>) -> usize {
        let present = position.is_some();
        match piece.place {
            Place::Nowhere => {}
            Place::Cell(_) => {
                let kind = &self.rules.kinds[piece.kind];
                let (solid, controls) = (kind.solid, u16::from(kind.category == Category::Unit) * Presence::CONTROLS);
                if kind.hold.is_some() {
                    set_member(&mut self.index.carriers, id, present);
                }
                let presence = Presence(1 << piece.owner.map_or(0, |seat| seat.0) | controls);
                for &cell in &self.cells_of(piece) {
                    if solid {
                        self.index.solid[cell.index()] = present.then_some(id);
                        self.resource_mut::<Tiles>()
                            .0
                            .set_presence(cell, if present { presence } else { Presence::NONE });
                    } else {
                        self.index.set_loose(Place::Cell(cell), id, present);
                    }
                    self.spoil(Holder::Cell(cell), Aspect::Place);
                }
            }
            Place::Carried(carrier) => {
                self.index.set_loose(piece.place, id, present);
                self.statuses_changed(carrier);
            }
            Place::Pile(pile) => {
                let pieces = &mut self.resource_mut::<Piles>().0[pile.slot()];
                if let Some(position) = position {
                    pieces.insert(position.min(pieces.len()), id);
                } else if let Some(position) = pieces.iter().position(|&other| other == id) {
                    pieces.remove(position);
                    return position;
                }
            }
        }
        0
    }

    fn statuses_changed(&mut self, id: PieceId) {
        self.entity_or_spawn(Holder::Piece(id));
        self.spoil(Holder::Piece(id), Aspect::All);
        if self.rules.statuses.ids().len() > 0 {
            self.index.entry_mut(id).active_statuses = self.work_out_active_statuses(Holder::Piece(id));
        }
        if self.rules.uses.auras_or_watchers {
            let (is_alive, statuses) = (self.piece(id).alive(), self.active_statuses(Holder::Piece(id)));
            let statuses = || statuses.iter().filter(|_| is_alive).map(|&status| &self.rules.statuses[status]);
            set_member(&mut self.index.aura_sources, id, statuses().any(|status| status.aura.is_some()));
            set_member(&mut self.index.watchers, Holder::Piece(id), statuses().any(|status| status.watches));
        }
    }

    /// Changes a component past Bevy's change detection; see `publish`.
    #[inline(always)]
    fn edit<C: Component<Mutability = Mutable>>(&mut self, holder: Holder, change: impl FnOnce(&mut C)) {
        let entity = self.entity_or_spawn(holder);
        let mut component = self.world.get_mut::<C>(entity).expect("holders are spawned with all their components");
        change(component.bypass_change_detection());
    }

    #[inline(always)]
    fn resource_mut<R: Resource<Mutability = Mutable>>(&mut self) -> &mut R {
        self.world.resource_mut::<R>().into_inner()
    }
}
