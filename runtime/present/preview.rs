//! What a seat can foresee of one piece, and of a move with a command after it. All of it is
//! worked out on that seat's fork.

use std::collections::BTreeMap;

use serde::Serialize;

use super::offer::Offer;
use super::view::{HolderView, PieceView};
use super::viewer::Viewer;
use super::wording::Wording;
use crate::board::{Cell, CellSet};
use crate::engine::obstacles::User;
use crate::engine::{
    Action, Command, Forecast, Holder, Match, Options, Rejection, Relation, actors, execute, forecast, fork, grammar,
    listing, movement, obstacles, readiness, refusal, threat,
};
use crate::rules::{Detail, Fault, Order, PieceId, Ruleset, Seat, Value, message};

/// Where a piece can go and what it can do there. Cells go by their text forms.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PiecePreview {
    /// The cells on which it can end a move: now if it is to play, else in a fresh turn.
    pub reach: Vec<Stop>,
    /// The cells that it could strike after a fresh move.
    pub threat: Vec<String>,
    /// Why it cannot use an ability now, by the ability's word.
    pub refusals: BTreeMap<String, String>,
}

/// One cell that a piece can reach.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Stop {
    pub cell: String,
    /// The points that it takes to get there.
    pub cost: u32,
    /// The way there, both ends included.
    pub path: Vec<String>,
    /// The commands aimed at pieces that it could give from there.
    pub strikes: Vec<Offer>,
}

/// A forecast with what bears on it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Preview {
    /// The command that is forecast.
    pub offer: Offer,
    pub forecast: Forecast,
    /// The cells that the command covers.
    pub area: Vec<String>,
    /// The user and those affected as they stand when it is given, each with the cell under it.
    pub parties: Vec<(PieceView, HolderView)>,
}

impl PiecePreview {
    /// What a seat foresees of a piece; nothing, if it does not see it.
    ///
    /// # Errors
    /// If a script fails.
    pub fn of(game: &mut Match, seat: Seat, id: PieceId, wording: &Wording) -> Result<Self, Fault> {
        let to_play = game.deciding() == Some(seat) && !game.is_asking();
        fork::without_guess(game, seat, 0, |game| {
            let mut preview = Self::default();
            if !game.is_known(seat, id) || game.rules().game.order == Order::Seats {
                return Ok(preview);
            }
            let acts = to_play && game.active().is_some_and(|actor| actors::pieces_of(game, actor).contains(&id));
            let (budget, mut reach) =
                (if acts { game.points(id)? } else { readiness::full_move(game, id)? }, Vec::new());
            game.reach(id, budget, |cells| reach.extend_from_slice(&cells[1..]))?;
            for (cell, cost) in reach {
                let path = game.path(id, cell, budget)?.map(|found| names(game, &found.1)).unwrap_or_default();
                let strikes = if acts { strikes_from(game, id, cell, cost)? } else { Vec::new() };
                preview.reach.push(Stop { cell: game.board().name(cell), cost, path, strikes });
            }
            let mut threatened = CellSet::default();
            threat::by_the_rules(game, id, &mut threatened)?;
            preview.threat = names(game, threatened.cells());
            let user = User { seat, piece: Some(id) };
            for verb in game.abilities(id).into_iter().filter(|_| acts) {
                if let Some(obstacle) = obstacles::to_using(game, user, verb)? {
                    let reason = wording.say(&refusal::of_obstacle(game, &obstacle, user, verb, &Value::Nil));
                    preview.refusals.insert(grammar::verb_word(game, Action::Verb(verb)).into(), reason);
                }
            }
            Ok(preview)
        })
    }
}

impl Preview {
    /// Forecasts a command for the deciding seat, as it would be after others: a move, or the picks that it confirms.
    ///
    /// # Errors
    /// If either would be refused, or a script fails.
    pub fn of(game: &mut Match, first: &[Command], command: &Command) -> Result<Self, Rejection> {
        let seat = game.deciding().unwrap_or(Seat(1));
        game.check(first.first().unwrap_or(command))?;
        let (mut preview, secrets) = fork::without_guess(game, seat, 0, |game| {
            for earlier in first {
                // An answer would have the real hook go on.
                if game.pause().is_some_and(|pause| !pause.question.is_several || earlier.action != Action::Choose) {
                    return Err(Rejection::Refused(message!("refusal-another-decides")));
                }
                game.check(earlier)?;
                execute::rehearse(game, earlier)?;
            }
            if game.deciding() != Some(seat) {
                return Err(Rejection::Refused(message!("refusal-another-decides")));
            }
            let (forecast, secrets) = forecast::run(game, command)?;
            let affected = forecast.pieces.iter().filter_map(|prospect| PieceId::parse(&prospect.id));
            let (mut parties, mut viewer) = (Vec::new(), Viewer::new(game, Some(seat)));
            for id in command.piece.into_iter().chain(affected.filter(|&id| Some(id) != command.piece)) {
                if let Some(cell) = viewer.game.piece(id).cell().filter(|_| viewer.game.is_known(seat, id)) {
                    parties.push((viewer.piece(id)?, viewer.holder(Holder::Cell(cell))?));
                }
            }
            let area = names(game, &execute::area_of(game, command));
            Ok((Self { offer: Offer::of(game, command), forecast, area, parties }, secrets))
        })?;
        preview.forecast.note_stand_ins(game, secrets)?;
        Ok(preview)
    }

    /// Puts the names of its statuses, and its causes of damage, into a language.
    pub fn translate(&mut self, rules: &Ruleset, wording: &Wording) {
        let translated = |name: String| match rules.statuses.ids().find(|&id| *rules.statuses.label(id).name == name) {
            Some(status) => wording.detail(&Detail::named("status", &rules.statuses, status)),
            None => name,
        };
        for causes in self.forecast.pieces.iter_mut().map(|piece| &mut piece.causes) {
            *causes =
                std::mem::take(causes).into_iter().map(|(cause, chance)| (wording.phrase(&cause), chance)).collect();
        }
        for chances in self.forecast.pieces.iter_mut().flat_map(|piece| [&mut piece.gains, &mut piece.loses]) {
            *chances = std::mem::take(chances).into_iter().map(|(name, chance)| (translated(name), chance)).collect();
        }
    }
}

/// For each cell, how many of the enemies that a seat sees could strike it after one move.
///
/// # Errors
/// If a script fails.
pub fn danger(game: &mut Match, seat: Seat) -> Result<BTreeMap<Cell, u32>, Fault> {
    fork::without_guess(game, seat, 0, |game| {
        let (mut counts, mut cells) = (BTreeMap::new(), CellSet::default());
        for id in game.pieces().to_vec() {
            if game.relation(Some(seat), game.piece(id).owner) == Relation::Enemy {
                threat::by_the_rules(game, id, &mut cells)?;
                cells.cells().iter().for_each(|&cell| *counts.entry(cell).or_default() += 1);
            }
        }
        Ok(counts)
    })
}

fn strikes_from(game: &mut Match, id: PieceId, cell: Cell, cost: u32) -> Result<Vec<Offer>, Fault> {
    game.try_out(|game| {
        let mut options = Options::default();
        movement::rehearse(game, id, cell, cost)?;
        if !game.is_asking() {
            listing::list_abilities(game, id, &mut options)?;
        }
        let is_another = |target| target != id && game.piece(target).cell().is_some();
        let at_another =
            |command: &Command| command.arguments.first().and_then(Value::as_piece).is_some_and(is_another);
        Ok(options.iter().filter(at_another).map(|command| Offer::of(game, &command)).collect())
    })
}

fn names(game: &Match, cells: &[Cell]) -> Vec<String> {
    cells.iter().map(|&cell| game.board().name(cell)).collect()
}
