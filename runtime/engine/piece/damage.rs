//! Damage, healing and death.

use crate::engine::hidden::tracking;
use crate::engine::state::Change;
use crate::engine::{Body, FieldWriter, Holder, Match, Record, Seen, audit, placing, seeing, triggers};
use crate::rules::{Fault, PieceId, Ruleset, Seats, Topic, Value, builtin};
use std::sync::Arc;

/// Who and what brought an effect about.
#[derive(Clone, Debug, Default)]
pub(crate) struct Blame {
    pub by: Option<PieceId>,
    pub cause: Option<Arc<str>>,
}

/// The question of `before_damage` and `before_death`.
struct Blow<'a> {
    piece: PieceId,
    amount: Option<i64>,
    blame: &'a Blame,
}

impl Record for Blow<'_> {
    fn describe(&self, _: &Ruleset, out: &mut dyn FieldWriter) {
        out.value("piece", self.piece.into());
        out.value("amount", self.amount.into());
        out.value("by", self.blame.by.into());
        out.value("cause", self.blame.cause.clone().into());
    }
}

/// Deals damage as it is, unless a `before_damage` hook changes it. Returns what was dealt.
pub fn deal(game: &mut Match, id: PieceId, amount: i64, blame: &Blame) -> Result<i64, Fault> {
    if amount <= 0 || game.hp(id)? == 0 {
        return Ok(0);
    }
    let mut blow = Blow { piece: id, amount: Some(amount), blame };
    let changed = |blow: &mut Blow, answer: Value| {
        blow.amount = answer.as_int();
        blow.amount
            .map(drop)
            .ok_or_else(|| format!("`before_damage` must return an amount, false or nothing, not {}", answer.sort()))
    };
    let goes_ahead = triggers::put_question(
        game,
        Topic::BEFORE_DAMAGE,
        |game| triggers::around(game, Holder::Piece(id)),
        &mut blow,
        changed,
    )?;
    let (amount, before) = (blow.amount.unwrap_or(0), game.hp(id)?);
    if !goes_ahead || amount <= 0 || before == 0 {
        return Ok(0);
    }
    // The piece keeps 1 until it is known to die, so that `before_death` can heal it.
    set_hp(game, id, (before - amount).max(1))?;
    let dies = amount >= before && may_die(game, id, blame)?;
    let hp = if dies { 0 } else { game.hp(id)? };
    let (piece, by) = (seeing::mention(game, id)?, seeing::mention_any(game, blame.by)?);
    let (lost, hp) = (before - hp, mention_health(game, id, hp)?);
    triggers::emit(game, Body::Damaged { piece, amount, lost, hp, by, cause: blame.cause.clone() })?;
    if dies {
        die(game, id, 0, blame)?;
    }
    Ok(amount)
}

/// Restores up to `amount` health. Returns how much that was.
pub fn heal(game: &mut Match, id: PieceId, amount: i64, by: Option<PieceId>) -> Result<i64, Fault> {
    let before = game.hp(id)?;
    let amount = amount.min(game.stat(Holder::Piece(id), builtin::MAX_HP)? - before);
    if amount <= 0 || before == 0 {
        return Ok(0);
    }
    set_hp(game, id, before + amount)?;
    let (piece, by) = (seeing::mention(game, id)?, seeing::mention_any(game, by)?);
    let hp = mention_health(game, id, before + amount)?;
    triggers::emit(game, Body::Healed { piece, amount, hp, by }).map(|()| amount)
}

/// The health that a living piece has left would give away a hidden change to its `max_hp`.
#[inline]
fn mention_health(game: &mut Match, id: PieceId, hp: i64) -> Result<Seen<i64>, Fault> {
    Ok(Seen(hp, if hp == 0 { Seats::ALL } else { audit::knowers_of_stat(game, Holder::Piece(id), builtin::MAX_HP)? }))
}

/// Kills a piece outright, unless a `before_death` hook saves it. Returns whether it died.
pub fn kill(game: &mut Match, id: PieceId, blame: &Blame) -> Result<bool, Fault> {
    let dies = may_die(game, id, blame)?;
    if dies {
        let lost = game.hp(id)?;
        die(game, id, lost, blame)?;
    }
    Ok(dies)
}

pub fn may_die(game: &mut Match, id: PieceId, blame: &Blame) -> Result<bool, Fault> {
    let mut blow = Blow { piece: id, amount: None, blame };
    let wrong = |_: &mut Blow, answer: Value| {
        Err(format!("`before_death` must return false or nothing, not {}", answer.sort()))
    };
    Ok(game.piece(id).alive()
        && triggers::put_question(
            game,
            Topic::BEFORE_DEATH,
            |game| triggers::around(game, Holder::Piece(id)),
            &mut blow,
            wrong,
        )?
        && game.piece(id).alive())
}

pub fn die(game: &mut Match, id: PieceId, lost: i64, blame: &Blame) -> Result<(), Fault> {
    let (piece, by) = (seeing::mention(game, id)?, seeing::mention_any(game, blame.by)?);
    triggers::emit(game, Body::Died { piece, lost, by, cause: blame.cause.clone() })?;
    placing::take_out(game, id, Some(blame))
}

pub fn set_hp(game: &mut Match, id: PieceId, hp: i64) -> Result<(), Fault> {
    let wounds = game.stat(Holder::Piece(id), builtin::MAX_HP)? - hp;
    tracking::before_changing(game, Holder::Piece(id))?;
    game.state.write(Change::Variable(
        Holder::Piece(id),
        builtin::WOUNDS,
        Some(wounds).filter(|&wounds| wounds > 0).into(),
    ));
    Ok(())
}
