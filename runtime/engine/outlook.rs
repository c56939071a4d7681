//! What a seat can foresee of one piece, and of a move with a command after it. All of it is
//! worked out on that seat's fork.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Action, Command, Forecast, Holder, HolderView, Match, Options, PieceView, Rejection, Relation};
use crate::board::{Cell, CellSet};
use crate::rules::{Fault, Order, PieceId, Seat, Value};

/// Where a piece can go and what it can do there. Cells and commands go by their text forms.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Outlook {
    /// The cells on which it can end a move: now if it is to play, else in a fresh turn.
    pub reach: Vec<Stop>,
    /// The cells that it could strike after a fresh move.
    pub threat: Vec<String>,
    /// Why it cannot use an ability now, by the ability's word.
    pub bars: BTreeMap<String, String>,
}

/// One cell of an [`Outlook`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Stop {
    /// The cell.
    pub cell: String,
    /// The points that it takes to get there.
    pub cost: u32,
    /// The way there, both ends included.
    pub path: Vec<String>,
    /// The commands aimed at pieces that it could give from there.
    pub strikes: Vec<String>,
}

/// A [`Forecast`] with what bears on it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Preview {
    /// What may happen.
    pub forecast: Forecast,
    /// The cells that the command covers.
    pub area: Vec<String>,
    /// The user and those affected as they stand when it is given, each with the cell under it.
    pub parties: Vec<(PieceView, HolderView)>,
}

impl Match {
    /// What a seat foresees of a piece; nothing, if it does not see it.
    ///
    /// # Errors
    /// If a script fails.
    pub(crate) fn outlook(&mut self, seat: Seat, id: PieceId) -> Result<Outlook, Fault> {
        let to_play = self.deciding() == Some(seat) && self.choice().is_none();
        self.renew_budget();
        self.fork_without_guess(seat, 0, |game| {
            let mut outlook = Outlook::default();
            if !game.is_known(seat, id) || game.rules.game.order == Order::Seats {
                return Ok(outlook);
            }
            let acts = to_play && game.active().is_some_and(|actor| game.pieces_of(actor).contains(&id));
            let (budget, mut reach) = (if acts { game.points(id)? } else { game.full_move(id)? }, Vec::new());
            game.reach(id, budget, |cells| reach.extend_from_slice(&cells[1..]));
            for (cell, cost) in reach {
                let path = game.path(id, cell, budget).map(|found| game.names(&found.1)).unwrap_or_default();
                let strikes = if acts { game.strikes_from(id, cell, cost)? } else { Vec::new() };
                outlook.reach.push(Stop { cell: game.board().name(cell), cost, path, strikes });
            }
            let mut threat = CellSet::default();
            game.threatened_by(id, &mut threat)?;
            outlook.threat = game.names(threat.cells());
            for verb in game.abilities(id).into_iter().filter(|_| acts) {
                let user = super::check::User { seat, piece: Some(id) };
                if let Some(bar) = game.bar_to_using(user, verb)? {
                    let word = game.verb_word(Action::Verb(verb)).to_owned();
                    outlook.bars.insert(word, game.explain(&bar, user, verb, &Value::Nil));
                }
            }
            Ok(outlook)
        })
    }

    /// For each cell, how many of the enemies that a seat sees could strike it after one move.
    ///
    /// # Errors
    /// If a script fails.
    pub(crate) fn danger(&mut self, seat: Seat) -> Result<BTreeMap<Cell, u32>, Fault> {
        self.renew_budget();
        self.fork_without_guess(seat, 0, |game| {
            let (mut counts, mut cells) = (BTreeMap::new(), CellSet::default());
            for id in game.pieces().to_vec() {
                if game.relation(Some(seat), game.piece(id).owner) == Relation::Enemy {
                    game.threatened_by(id, &mut cells)?;
                    cells.cells().iter().for_each(|&cell| *counts.entry(cell).or_default() += 1);
                }
            }
            Ok(counts)
        })
    }

    /// Forecasts a command for the deciding seat, as it would be after another, such as a move.
    ///
    /// # Errors
    /// If either would be refused, or a script fails.
    pub(crate) fn preview(&mut self, first: Option<&Command>, command: &Command) -> Result<Preview, Rejection> {
        let seat = self.deciding().unwrap_or(Seat(1));
        self.check(first.unwrap_or(command))?;
        let (mut preview, secrets) = self.fork_without_guess(seat, 0, |game| {
            first.map_or(Ok(()), |first| game.rehearse(first))?;
            if game.deciding() != Some(seat) {
                return Err(Rejection::Refused("another seat decides after that move".into()));
            }
            let (forecast, secrets) = super::forecast::run(game, command)?;
            let affected = forecast.pieces.iter().filter_map(|prospect| PieceId::parse(&prospect.id));
            let mut parties = Vec::new();
            for id in command.piece.into_iter().chain(affected.filter(|&id| Some(id) != command.piece)) {
                if let Some(cell) = game.piece(id).cell().filter(|_| game.is_known(seat, id)) {
                    let ground = game.holder_view(Some(seat), Holder::Cell(cell))?;
                    parties.push((game.piece_view(Some(seat), id)?, ground));
                }
            }
            Ok((Preview { forecast, area: game.names(&game.area_of(command)), parties }, secrets))
        })?;
        preview.forecast.note_stand_ins(self, secrets)?;
        Ok(preview)
    }

    fn strikes_from(&mut self, id: PieceId, cell: Cell, cost: u32) -> Result<Vec<String>, Fault> {
        self.renew_budget();
        self.try_out(|game| {
            let mut options = Options::default();
            game.rehearse_move(id, cell, cost)?;
            game.list_abilities(id, &mut options)?;
            let at_another = |command: &Command| {
                command.arguments.first().and_then(Value::as_piece).is_some_and(|target| target != id)
            };
            Ok(options.iter().filter(at_another).map(|command| game.text(&command)).collect())
        })
    }

    fn names(&self, cells: &[Cell]) -> Vec<String> {
        cells.iter().map(|&cell| self.board().name(cell)).collect()
    }
}
