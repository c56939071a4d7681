//! Damage, healing, death and speech.

use std::sync::Arc;

use super::event::Seen;
use super::hidden::{origin, tracking};
use super::state::Change;
use super::{Body, FieldWriter, Holder, Match, Record};
use crate::board::{Cell, TerrainId};
use crate::rules::{Diagnostic, Fault, PieceId, Ruleset, Seats, SignalId, Topic, Value, builtin};

const LONGEST_LOG: usize = 4096;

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

impl Match {
    /// Deals damage as it is, unless a `before_damage` hook changes it. Returns what was dealt.
    pub(crate) fn damage(&mut self, id: PieceId, amount: i64, blame: &Blame) -> Result<i64, Fault> {
        if amount <= 0 || self.hp(id)? == 0 {
            return Ok(0);
        }
        let mut blow = Blow { piece: id, amount: Some(amount), blame };
        let changed = |blow: &mut Blow, answer: Value| {
            blow.amount = answer.as_int();
            blow.amount.map(drop).ok_or_else(|| {
                format!("`before_damage` must return an amount, false or nothing, not {}", answer.sort())
            })
        };
        let goes_ahead =
            self.put_question(Topic::BEFORE_DAMAGE, |game| game.around(Holder::Piece(id)), &mut blow, changed)?;
        let (amount, before) = (blow.amount.unwrap_or(0), self.hp(id)?);
        if !goes_ahead || amount <= 0 || before == 0 {
            return Ok(0);
        }
        // The piece keeps 1 until it is known to die, so that `before_death` can heal it.
        self.set_hp(id, (before - amount).max(1))?;
        let dies = amount >= before && self.may_die(id, blame)?;
        let hp = if dies { 0 } else { self.hp(id)? };
        let (piece, by) = (self.mention(id)?, self.mention_any(blame.by)?);
        self.emit(Body::Damaged { piece, amount, lost: before - hp, hp, by, cause: blame.cause.clone() })?;
        if dies {
            self.die(id, 0, blame)?;
        }
        Ok(amount)
    }

    /// Restores up to `amount` health. Returns how much that was.
    pub(crate) fn heal(&mut self, id: PieceId, amount: i64, by: Option<PieceId>) -> Result<i64, Fault> {
        let before = self.hp(id)?;
        let amount = amount.min(self.stat(Holder::Piece(id), builtin::MAX_HP)? - before);
        if amount <= 0 || before == 0 {
            return Ok(0);
        }
        self.set_hp(id, before + amount)?;
        let (piece, by) = (self.mention(id)?, self.mention_any(by)?);
        self.emit(Body::Healed { piece, amount, hp: before + amount, by }).map(|()| amount)
    }

    /// Kills a piece outright, unless a `before_death` hook saves it. Returns whether it died.
    pub(crate) fn kill(&mut self, id: PieceId, blame: &Blame) -> Result<bool, Fault> {
        let dies = self.may_die(id, blame)?;
        if dies {
            let lost = self.hp(id)?;
            self.die(id, lost, blame)?;
        }
        Ok(dies)
    }

    fn may_die(&mut self, id: PieceId, blame: &Blame) -> Result<bool, Fault> {
        let mut blow = Blow { piece: id, amount: None, blame };
        let wrong = |_: &mut Blow, answer: Value| {
            Err(format!("`before_death` must return false or nothing, not {}", answer.sort()))
        };
        Ok(self.piece(id).alive()
            && self.put_question(Topic::BEFORE_DEATH, |game| game.around(Holder::Piece(id)), &mut blow, wrong)?
            && self.piece(id).alive())
    }

    fn die(&mut self, id: PieceId, lost: i64, blame: &Blame) -> Result<(), Fault> {
        let (piece, by) = (self.mention(id)?, self.mention_any(blame.by)?);
        self.emit(Body::Died { piece, lost, by, cause: blame.cause.clone() })?;
        self.take_out(id)
    }

    fn set_hp(&mut self, id: PieceId, hp: i64) -> Result<(), Fault> {
        let wounds = self.stat(Holder::Piece(id), builtin::MAX_HP)? - hp;
        tracking::before_changing(self, Holder::Piece(id))?;
        self.state.write(Change::Variable(
            Holder::Piece(id),
            builtin::WOUNDS,
            Some(wounds).filter(|&wounds| wounds > 0).into(),
        ));
        Ok(())
    }

    /// Changes a cell's terrain. In fog a seat keeps what it last saw, but for what the setup lays out.
    pub(crate) fn set_terrain(&mut self, cell: Cell, terrain: TerrainId) -> Result<(), Fault> {
        if self.terrain(cell) == terrain {
            return Ok(());
        }
        let seers = if self.work.is_opening {
            self.state.write(Change::Terrain(cell, terrain));
            tracking::publish_terrain(self, cell);
            Seats::ALL
        } else {
            let seers = self.witnesses(Holder::Cell(cell))?;
            tracking::before_changing(self, Holder::Cell(cell))?;
            self.state.write(Change::Terrain(cell, terrain));
            seers
        };
        self.emit(Body::TerrainChanged { cell: Seen(cell, seers), terrain })
    }

    /// Says something to some seats.
    pub(crate) fn log(&mut self, text: &str, audience: Seats) -> Result<(), Fault> {
        if text.len() > LONGEST_LOG {
            return Err(Diagnostic::new(format!(
                "a log line has at most {LONGEST_LOG} bytes, and this has {}",
                text.len()
            )));
        }
        self.emit(Body::Log { text: Seen(text.replace(char::is_control, " ").into(), audience) })
    }

    /// Announces an event that a mod declared. Unless it names its audience, it goes to the seats
    /// that see every piece and cell in it, and know of the command.
    pub(crate) fn signal(&mut self, signal: SignalId, data: Value, audience: Option<Seats>) -> Result<(), Fault> {
        let named = |entry: &(Value, Value)| entry.0.as_text().is_some_and(|key| key != "type" && key != "text");
        if !data.entries().iter().all(named) || data.as_list().is_some_and(|items| !items.is_empty()) {
            return Err(Diagnostic::new("an event's data is a table of named fields, other than `type` and `text`"));
        }
        let audience = match audience {
            Some(named) => named,
            None => self.witnesses_of_value(&data)? & origin::audience(self),
        };
        self.emit(Body::Signal { signal: Seen(signal, audience), data })
    }
}
