//! Applying statuses, and counting them down.

use crate::engine::flow::event::{Bearer, Seen};
use crate::engine::flow::queue::Queue;
use crate::engine::hidden::tracking;
use crate::engine::state::{Actor, Applied, Change, Stage};
use crate::engine::{Body, Holder, Match, Secret, actors, queue, seeing, stats, triggers};
use crate::rules::{Fault, PieceId, StatusId, Tick};

impl Match {
    /// Whether something bears a status, applied or innate.
    #[inline]
    pub fn bears(&self, holder: Holder, status: StatusId) -> bool {
        self.state.active_statuses(holder).contains(&status)
    }
}

/// The ticks that an applied status has left, and the piece that applied it.
pub fn details(game: &Match, holder: Holder, status: StatusId) -> (Option<u32>, Option<PieceId>) {
    let applied = game.state.statuses(holder).iter().find(|applied| applied.status == status);
    applied.map_or((None, None), |applied| (applied.turns, applied.by))
}

/// The statuses that something bears, applied or innate.
pub fn active(game: &Match, holder: Holder) -> impl Iterator<Item = StatusId> + use<> {
    game.state.active_statuses(holder).into_iter()
}

/// Applies a status for its own duration or for `turns`. Applying it again renews it.
pub fn add(
    game: &mut Match,
    holder: Holder,
    status: StatusId,
    turns: Option<u32>,
    by: Option<PieceId>,
) -> Result<(), Fault> {
    if !stats::takes_effects(game, holder) {
        return Ok(());
    }
    let definition = &game.rules.statuses[status];
    let turns = turns.or(definition.turns);
    let fresh = turns.is_some() && definition.tick == Tick::TurnEnd && is_turn_of(game, holder);
    let mut statuses = game.state.statuses(holder).to_vec();
    let applied = Applied { status, turns, fresh, by };
    match statuses.iter_mut().find(|old| old.status == status) {
        Some(old) => *old = applied,
        None => statuses.push(applied),
    }
    replace(game, holder, statuses)?;
    let (bearer, status) = mention_status(game, holder, status)?;
    triggers::emit(game, Body::StatusAdded { bearer, status, turns })
}

/// Takes off an applied status. Returns whether it was there.
pub fn remove(game: &mut Match, holder: Holder, status: StatusId) -> Result<bool, Fault> {
    game.note(Secret::Status(Some(holder), status));
    let old = game.state.statuses(holder);
    let statuses: Vec<_> = old.iter().copied().filter(|applied| applied.status != status).collect();
    if statuses.len() == old.len() || !stats::takes_effects(game, holder) {
        return Ok(false);
    }
    replace(game, holder, statuses)?;
    let (bearer, status) = mention_status(game, holder, status)?;
    triggers::emit(game, Body::StatusRemoved { bearer, status }).map(|()| true)
}

#[inline]
pub fn tick_turn(game: &mut Match, actor: Actor, tick: Tick) -> Result<(), Fault> {
    if game.state.has_statuses() {
        for holder in actors::holders_of(game, actor) {
            self::tick(game, holder, |ticks| ticks == tick)?;
        }
    }
    Ok(())
}

/// What has no turns of its own counts rounds. The queue cannot say what that is: it forgets
/// the turns that are past.
pub fn tick_round(game: &mut Match) -> Result<(), Fault> {
    if !game.state.has_statuses() {
        return Ok(());
    }
    let mut holders = game.state.holders(game.seat_count());
    holders.retain(|&holder| game.state.statuses(holder).iter().any(|applied| applied.turns.is_some()));
    let mut turns = Queue::new();
    if !holders.is_empty() {
        queue::list_usual_turns(game, &mut turns)?;
    }
    for holder in holders {
        let turnless = !turns.iter().filter_map(|slot| slot.actor()).any(|actor| actors::acts_for(game, actor, holder));
        self::tick(game, holder, |ticks| turnless || ticks == Tick::RoundEnd)?;
    }
    Ok(())
}

fn tick(game: &mut Match, holder: Holder, is_now: impl Fn(Tick) -> bool) -> Result<(), Fault> {
    let due = |applied: &Applied| applied.turns.is_some() && is_now(game.rules.statuses[applied.status].tick);
    if !game.state.statuses(holder).iter().any(due) {
        return Ok(());
    }
    let mut statuses = game.state.statuses(holder).to_vec();
    for applied in statuses.iter_mut().filter(|applied| due(applied)) {
        if !std::mem::take(&mut applied.fresh) {
            applied.turns = applied.turns.map(|turns| turns.saturating_sub(1));
        }
    }
    let expired: Vec<_> =
        statuses.iter().filter(|applied| applied.turns == Some(0)).map(|applied| applied.status).collect();
    replace(game, holder, statuses)?;
    expired.into_iter().try_for_each(|status| remove(game, holder, status).map(drop))
}

fn replace(game: &mut Match, holder: Holder, statuses: Vec<Applied>) -> Result<(), Fault> {
    tracking::before_changing(game, holder)?;
    game.state.write(Change::Statuses(holder, statuses));
    tracking::yield_to_statuses(game);
    Ok(())
}

fn is_turn_of(game: &Match, holder: Holder) -> bool {
    let turn = game.state.turn();
    matches!(turn.stage, Stage::TurnStart | Stage::Acting | Stage::TurnEnd)
        && turn.active.is_some_and(|active| actors::acts_for(game, active, holder))
}

fn mention_status(game: &mut Match, holder: Holder, status: StatusId) -> Result<(Bearer, Seen<StatusId>), Fault> {
    let bearer =
        if let Holder::Piece(id) = holder { Bearer::Piece(seeing::mention(game, id)?) } else { Bearer::Other(holder) };
    let seers = seeing::witnesses(game, holder)?
        & seeing::allowed(game, game.rules.statuses[status].visible, game.owner_of(holder));
    Ok((bearer, Seen(status, seers)))
}
