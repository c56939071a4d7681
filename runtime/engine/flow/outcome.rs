//! How a match ends.

use std::sync::Arc;

use crate::engine::state::{Change, Stage};
use crate::engine::{Body, Holder, Input, Match, records, setup, triggers};
use crate::rules::{Diagnostic, Fault, ScenarioId, Score, Seat, Seats, Value, did_you_mean};

/// The result of a match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Who won; nobody in a draw.
    pub winners: Seats,
    /// What ended it.
    pub ending: Ending,
    /// Why, for players.
    pub reason: Option<Arc<str>>,
    /// The scenario that follows in a campaign.
    pub next: Option<ScenarioId>,
    /// What that scenario starts with.
    pub carry: Value,
}

/// What ended a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// A script decided it.
    Rules,
    /// The scenario's last round was played.
    RoundLimit,
}

impl Match {
    /// The result, once the match is over.
    #[inline]
    pub fn outcome(&self) -> Option<&Outcome> {
        self.state.outcome()
    }

    /// The seat with this number.
    #[inline]
    pub(crate) fn seat_numbered(&self, number: i64) -> Result<Seat, Fault> {
        let count = self.seat_count();
        let missing = || Diagnostic::new(format!("there is no seat {number}; this match has seats 1 to {count}"));
        (1..=i64::from(count)).contains(&number).then_some(Seat(number as u8)).ok_or_else(missing)
    }

    /// Checks the invariants that the mods declare.
    ///
    /// # Errors
    /// The first that does not hold.
    pub fn check_invariants(&mut self) -> Result<(), Fault> {
        // Halfway through a hook they need not hold, nor in a scene that is no part of the game.
        if self.pause().is_some() || self.rules.scenarios[self.setup.scenario].interlude {
            return Ok(());
        }
        for (label, hook) in &self.rules.clone().invariants {
            if let Some(reason) = self.objection(*hook, &[])? {
                let reason = reason.map_or(String::new(), |reason| format!(": {reason}"));
                return Err(self.rules.blame(*hook, format!("the invariant `{}` does not hold{reason}", label.id)));
            }
        }
        Ok(())
    }
}

/// Each seat's score, in a game that has one.
pub fn scores(game: &mut Match) -> Result<Option<Vec<i64>>, Fault> {
    let (Some(score), count) = (game.rules.game.score, game.seat_count()) else { return Ok(None) };
    let of_seat = |seat: Seat| match score {
        Score::Field(field) => Ok(game.get(Holder::Seat(seat), field)?.as_int().unwrap_or(0)),
        Score::Hook(hook) => {
            let score = game.ask(hook, &[Input::Value(seat.into())])?;
            score.as_int().ok_or_else(|| {
                game.rules.blame(hook, format!("`score` must return a whole number, not {}", score.sort()))
            })
        }
    };
    (1..=count).map(Seat).map(of_seat).collect::<Result<_, _>>().map(Some)
}

/// Ends the match if a win condition says so.
#[inline]
pub fn judge(game: &mut Match) -> Result<(), Fault> {
    game.work.judged = Some(game.state.writes);
    if game.rules.victories.ids().len() == 0 {
        return Ok(());
    }
    let doubted = game.mode.doubted();
    let believed = verdict(game)?.filter(|outcome| outcome.winners & doubted == Seats::NONE);
    if game.is_audited() {
        crate::engine::hidden::disclosure::discount_old_news(game);
    }
    believed.map_or(Ok(()), |outcome| finish(game, outcome))
}

/// The outcome, or the one that the state as it stands would be judged to have. A fork that
/// may lack hidden pieces is not judged, because their side would seem to be beaten.
pub fn prospective(game: &mut Match) -> Result<Option<Outcome>, Fault> {
    let incomplete = !game.mode.is_real() && (game.fog || game.rules.uses.hiding);
    if incomplete || game.outcome().is_some() { Ok(game.outcome().cloned()) } else { verdict(game) }
}

/// Asks the win conditions, the last loaded first.
pub fn verdict(game: &mut Match) -> Result<Option<Outcome>, Fault> {
    let rules = game.rules.clone();
    for (id, victory) in rules.victories.iter().rev() {
        if !setup::applies(game, victory.scenario) {
            continue;
        }
        let answer = game.ask(victory.check, &[])?;
        if !matches!(answer, Value::Nil | Value::Bool(false)) {
            let span = &rules.hooks[victory.check.0 as usize];
            let mut outcome = read(game, &answer, span.owner()).map_err(|fault| fault.at(span))?;
            outcome.reason.get_or_insert_with(|| rules.victories.label(id).name.clone());
            return Ok(Some(outcome));
        }
    }
    Ok(None)
}

/// Reads `{ winners, reason, next, carry }` as a script of the mod `owner` wrote it.
pub fn read(game: &Match, table: &Value, owner: &str) -> Result<Outcome, Fault> {
    const KEYS: [&str; 4] = ["winners", "reason", "next", "carry"];
    let shape = || Diagnostic::new("a result is a table such as `{ winners = { 1 } }`; a draw has `winners = {}`");
    if let Some(key) =
        table.entries().iter().map(|entry| entry.0.as_text().unwrap_or_default()).find(|key| !KEYS.contains(key))
    {
        return Err(Diagnostic::new(format!("a result has no key `{key}`")).help(did_you_mean(key, KEYS)));
    }
    let scenario = &game.rules.scenarios[game.setup.scenario];
    let is_passing_on = scenario.interlude && *table.get("winners") == Value::Nil;
    let winners = if is_passing_on { &[] } else { table.get("winners").as_list().ok_or_else(shape)? };
    let winners =
        winners.iter().map(|seat| game.seat_numbered(seat.as_int().ok_or_else(shape)?)).collect::<Result<_, _>>()?;
    let text = |key| match table.get(key) {
        Value::Nil => Ok(None),
        Value::Text(text) => Ok(Some(text.clone())),
        other => Err(Diagnostic::new(format!("`{key}` must be text, not {}", other.sort()))),
    };
    let next = text("next")?.map(|id| game.rules.scenarios.resolve(&id, owner)).transpose()?.or(scenario.next);
    let unportable =
        || Diagnostic::new("`carry` cannot hold cells, or have pieces for keys, since those end with the match");
    let carry = match table.get("carry") {
        Value::Nil if scenario.interlude => game.setup.carry.clone(),
        carry => records::portable(game, carry).ok_or_else(unportable)?,
    };
    Ok(Outcome { winners, ending: Ending::Rules, reason: text("reason")?, next, carry })
}

/// Ends an interlude whose `setup` has run, and hands on what it was handed.
pub fn pass_on(game: &mut Match) -> Result<(), Fault> {
    finish(game, read(game, &Value::Nil, "")?)
}

/// Ends the match from outside the rules, as when a seat resigns.
pub fn award(game: &mut Match, winners: Seats, reason: &str) -> Result<(), Fault> {
    game.transact(|game| {
        game.state.write(Change::Pause(None));
        finish(
            game,
            Outcome { winners, ending: Ending::Rules, reason: Some(reason.into()), next: None, carry: Value::Nil },
        )
    })
}

/// Ends the match, unless it is over. Triggers and frames that still wait are dropped.
pub fn finish(game: &mut Match, outcome: Outcome) -> Result<(), Fault> {
    if game.outcome().is_some() {
        return Ok(());
    }
    let outcome = Box::new(outcome);
    game.state.write(Change::Outcome(Some(outcome.clone())));
    game.change_turn(|turn| (turn.stage, turn.active, turn.closing) = (Stage::Over, None, None));
    triggers::emit(game, Body::Over { outcome })
}
