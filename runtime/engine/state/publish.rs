//! Showing the world to a program that embeds the match.
//!
//! The journal writes past Bevy's change detection, because most writes are an AI's trials. Real
//! ones are noted, and marked as changes when the program next looks.

use bevy_ecs::change_detection::DetectChangesMut;
use bevy_ecs::component::Mutable;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::{Component, World};

use super::{Activity, Holder, Piece, State, Statuses, Variables};

/// A component of a holder.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Piece,
    Activity,
    Variables,
    Statuses,
}

/// What has really changed since the world was last shown.
pub type Unpublished = Vec<(Holder, Part)>;

impl State {
    /// The world, with the changes since the last call marked, and only the living pieces enabled.
    pub fn publish(&mut self, seats: u8) -> &World {
        self.mark();
        self.world.clear_trackers();
        let everything = || {
            let parts = [Part::Piece, Part::Activity, Part::Variables, Part::Statuses];
            self.holders(seats).into_iter().flat_map(|holder| parts.map(|part| (holder, part))).collect()
        };
        let mut changed = self.unpublished.clone().unwrap_or_else(everything);
        changed.sort_unstable();
        changed.dedup();
        for (holder, part) in changed {
            match part {
                Part::Piece => self.publish_piece(holder),
                Part::Activity => self.mark_changed::<Activity>(holder),
                Part::Variables => self.mark_changed::<Variables>(holder),
                Part::Statuses => self.mark_changed::<Statuses>(holder),
            }
        }
        self.unpublished = Some(Vec::new());
        &self.world
    }

    fn publish_piece(&mut self, holder: Holder) {
        self.mark_changed::<Piece>(holder);
        if let (Holder::Piece(id), Some(entity)) = (holder, self.index.entity(holder))
            && !self.piece(id).alive()
        {
            self.world.entity_mut(entity).insert(Disabled);
        }
    }

    fn mark_changed<C: Component<Mutability = Mutable>>(&mut self, holder: Holder) {
        let Some(entity) = self.index.entity(holder) else { return };
        let is_present = !matches!(holder, Holder::Piece(id) if !self.piece(id).alive());
        let mut entity = self.world.entity_mut(entity);
        if is_present {
            entity.remove::<Disabled>();
        }
        entity.get_mut::<C>().iter_mut().for_each(DetectChangesMut::set_changed);
    }

    /// Notes a write, if a program looks at the world and the write is real.
    #[inline(always)]
    pub(super) fn note_write(&mut self, holder: Holder, part: Part) {
        if let Some(unpublished) = &mut self.unpublished {
            unpublished.push((holder, part));
        }
    }
}
