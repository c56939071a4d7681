//! Applying statuses, and counting them down.

use super::event::{Bearer, Seen};
use super::hidden::tracking;
use super::state::{Actor, Applied, Change, Stage};
use super::turns::Queue;
use super::{Body, Holder, Match, Secret};
use crate::rules::{Fault, PieceId, StatusId, Tick};

impl Match {
    /// Whether something bears a status, applied or innate.
    #[inline]
    pub fn bears(&self, holder: Holder, status: StatusId) -> bool {
        self.state.borne(holder).contains(&status)
    }

    /// The ticks that an applied status has left, and the piece that applied it.
    pub(crate) fn status_details(&self, holder: Holder, status: StatusId) -> (Option<u32>, Option<PieceId>) {
        let applied = self.state.statuses(holder).iter().find(|applied| applied.status == status);
        applied.map_or((None, None), |applied| (applied.turns, applied.by))
    }

    /// The statuses that something bears, applied or innate.
    pub(crate) fn statuses_of(&self, holder: Holder) -> impl Iterator<Item = StatusId> + use<> {
        self.state.borne(holder).into_iter()
    }

    /// Applies a status for its own duration or for `turns`. Applying it again renews it.
    pub(crate) fn add_status(
        &mut self,
        holder: Holder,
        status: StatusId,
        turns: Option<u32>,
        by: Option<PieceId>,
    ) -> Result<(), Fault> {
        if !self.takes_effects(holder) {
            return Ok(());
        }
        let definition = &self.rules.statuses[status];
        let turns = turns.or(definition.turns);
        let fresh = turns.is_some() && definition.tick == Tick::TurnEnd && self.is_turn_of(holder);
        let mut statuses = self.state.statuses(holder).to_vec();
        let applied = Applied { status, turns, fresh, by };
        match statuses.iter_mut().find(|old| old.status == status) {
            Some(old) => *old = applied,
            None => statuses.push(applied),
        }
        self.set_statuses(holder, statuses)?;
        let (bearer, status) = self.mention_status(holder, status)?;
        self.emit(Body::StatusAdded { bearer, status, turns })
    }

    /// Takes off an applied status. Returns whether it was there.
    pub(crate) fn remove_status(&mut self, holder: Holder, status: StatusId) -> Result<bool, Fault> {
        self.note(Secret::Status(Some(holder), status));
        let old = self.state.statuses(holder);
        let statuses: Vec<_> = old.iter().copied().filter(|applied| applied.status != status).collect();
        if statuses.len() == old.len() || !self.takes_effects(holder) {
            return Ok(false);
        }
        self.set_statuses(holder, statuses)?;
        let (bearer, status) = self.mention_status(holder, status)?;
        self.emit(Body::StatusRemoved { bearer, status }).map(|()| true)
    }

    #[inline]
    pub(super) fn tick_turn(&mut self, actor: Actor, tick: Tick) -> Result<(), Fault> {
        if self.state.has_statuses() {
            for holder in self.holders_of(actor) {
                self.tick(holder, |ticks| ticks == tick)?;
            }
        }
        Ok(())
    }

    /// What has no turns of its own counts rounds. The queue cannot say what that is: it forgets
    /// the turns that are past.
    pub(super) fn tick_round(&mut self) -> Result<(), Fault> {
        if !self.state.has_statuses() {
            return Ok(());
        }
        let mut holders = self.state.holders(self.seat_count());
        holders.retain(|&holder| self.state.statuses(holder).iter().any(|applied| applied.turns.is_some()));
        let mut turns = Queue::new();
        if !holders.is_empty() {
            self.list_usual_turns(&mut turns)?;
        }
        for holder in holders {
            let turnless = !turns.iter().filter_map(|slot| slot.actor()).any(|actor| self.acts_for(actor, holder));
            self.tick(holder, |ticks| turnless || ticks == Tick::RoundEnd)?;
        }
        Ok(())
    }

    fn tick(&mut self, holder: Holder, is_now: impl Fn(Tick) -> bool) -> Result<(), Fault> {
        let due = |applied: &Applied| applied.turns.is_some() && is_now(self.rules.statuses[applied.status].tick);
        if !self.state.statuses(holder).iter().any(due) {
            return Ok(());
        }
        let mut statuses = self.state.statuses(holder).to_vec();
        for applied in statuses.iter_mut().filter(|applied| due(applied)) {
            if !std::mem::take(&mut applied.fresh) {
                applied.turns = applied.turns.map(|turns| turns.saturating_sub(1));
            }
        }
        let expired: Vec<_> =
            statuses.iter().filter(|applied| applied.turns == Some(0)).map(|applied| applied.status).collect();
        self.set_statuses(holder, statuses)?;
        expired.into_iter().try_for_each(|status| self.remove_status(holder, status).map(drop))
    }

    fn set_statuses(&mut self, holder: Holder, statuses: Vec<Applied>) -> Result<(), Fault> {
        tracking::before_changing(self, holder)?;
        self.state.write(Change::Statuses(holder, statuses));
        tracking::yield_to_statuses(self);
        Ok(())
    }

    fn is_turn_of(&self, holder: Holder) -> bool {
        let turn = self.state.turn();
        matches!(turn.stage, Stage::TurnStart | Stage::Acting | Stage::TurnEnd)
            && turn.active.is_some_and(|active| self.acts_for(active, holder))
    }

    fn mention_status(&mut self, holder: Holder, status: StatusId) -> Result<(Bearer, Seen<StatusId>), Fault> {
        let bearer =
            if let Holder::Piece(id) = holder { Bearer::Piece(self.mention(id)?) } else { Bearer::Other(holder) };
        let seers = self.witnesses(holder)? & self.allowed(self.rules.statuses[status].visible, self.owner_of(holder));
        Ok((bearer, Seen(status, seers)))
    }
}
