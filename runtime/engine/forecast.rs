//! What a command would do, found by running it on a fork.

use std::collections::BTreeMap;

use serde::Serialize;
use smallvec::SmallVec;

use super::dice::{Luck, Tape};
use super::event::{Bearer, Body, Mention};
use super::state::add_new;
use super::{Command, FieldWriter, Match, Place, Record, Rejection, Stream};
use crate::board::Cell;
use crate::rules::{Fault, KindId, PieceId, Ruleset, Seat, StatusId, Value};

/// The most outcomes of the dice that a forecast runs one by one. Past it, it samples.
const FORECAST_LIMIT: u64 = 4096;
const SAMPLES: u64 = 1000;

/// What one run of a command did to one piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Impact {
    /// The piece.
    pub piece: PieceId,
    /// What it is.
    pub kind: KindId,
    /// The change in its health.
    pub hp: i64,
    /// Whether it died or was removed.
    pub died: bool,
    /// Whether it is new.
    pub spawned: bool,
    /// The cell that it came to, if it moved.
    pub moved_to: Option<Cell>,
    /// Statuses that it was given.
    pub gained: SmallVec<[StatusId; 8]>,
    /// Statuses that it lost.
    pub lost: SmallVec<[StatusId; 8]>,
}

impl Record for Impact {
    fn describe(&self, rules: &Ruleset, out: &mut dyn FieldWriter) {
        out.value("piece", self.piece.into());
        out.value("hp", self.hp.into());
        out.value("died", self.died.then_some(true).into());
        out.value("spawned", self.spawned.then_some(true).into());
        out.value("moved_to", self.moved_to.into());
        for (key, statuses) in [("gained", &self.gained), ("lost", &self.lost)] {
            if !statuses.is_empty() {
                out.value(
                    key,
                    statuses.iter().map(|&status| rules.statuses.label(status).id.clone()).collect::<Value>(),
                );
            }
        }
    }
}

/// What a command may do, as far as the seat that gives it knows.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Forecast {
    /// Whether every outcome of the dice was run, not a sample.
    pub exact: bool,
    /// How many runs it rests on.
    pub runs: u64,
    /// The chance that the command stops at a choice. What follows that is not forecast.
    pub interrupted: f64,
    /// The pieces that it may affect, in id order.
    pub pieces: Vec<Prospect>,
}

/// What may happen to one piece. Chances are from 0 to 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Prospect {
    /// The piece's id.
    pub id: String,
    /// What players call it.
    pub title: String,
    /// The chance of each change in its health. They add up to 1.
    pub hp: BTreeMap<i64, f64>,
    /// The chance that it dies.
    pub dies: f64,
    /// The chance that it is made by the command.
    pub appears: f64,
    /// The chance of its ending on each other cell.
    pub moves: BTreeMap<String, f64>,
    /// The chance of its gaining each status, by name.
    pub gains: BTreeMap<String, f64>,
    /// The chance of its losing each status, by name.
    pub loses: BTreeMap<String, f64>,
}

#[derive(Default)]
struct Tallies {
    runs: u64,
    interrupted: f64,
    pieces: BTreeMap<PieceId, Prospect>,
}

impl Match {
    /// Runs a command's real scripts over every outcome of the dice, on the deciding seat's fork.
    ///
    /// # Errors
    /// If the command would be refused, or a script fails.
    pub fn forecast(&mut self, command: &Command) -> Result<Forecast, Rejection> {
        self.check(command)?;
        let seat = self.deciding().unwrap_or(Seat(1));
        Ok(self.fork(seat, 0, |game| {
            let (tallies, exact) = match game.enumerate(seat, command)? {
                Some(tallies) => (tallies, true),
                None => (game.sample(seat, command)?, false),
            };
            let mut pieces: Vec<_> = tallies.pieces.into_values().collect();
            for prospect in &mut pieces {
                // Runs that left a piece alone did not mention it.
                let untouched = 1.0 - prospect.hp.values().sum::<f64>();
                if untouched > 1e-9 {
                    *prospect.hp.entry(0).or_default() += untouched;
                }
            }
            Ok::<_, Fault>(Forecast { exact, runs: tallies.runs, interrupted: tallies.interrupted, pieces })
        })?)
    }

    fn enumerate(&mut self, seat: Seat, command: &Command) -> Result<Option<Tallies>, Fault> {
        self.with_luck(Luck::Enumerated(Tape::default()), |game| {
            let mut tallies = Tallies::default();
            loop {
                let chance = |game: &Self| if let Luck::Enumerated(tape) = &game.luck { tape.chance() } else { 1.0 };
                game.run_once(seat, command, &mut tallies, chance)?;
                let Luck::Enumerated(tape) = &mut game.luck else { return Ok(None) };
                // A tree may be lopsided, so one broad way through it is only a sign, with room to spare.
                let hopeless = tape.breadth() > FORECAST_LIMIT.pow(2);
                if !tape.advance() {
                    return Ok(Some(tallies));
                }
                if hopeless || tallies.runs >= FORECAST_LIMIT {
                    return Ok(None);
                }
            }
        })
    }

    fn sample(&mut self, seat: Seat, command: &Command) -> Result<Tallies, Fault> {
        let mut tallies = Tallies::default();
        for sample in 0..SAMPLES {
            let luck = Luck::Seeded(Stream::new(0, sample));
            self.with_luck(luck, |game| game.run_once(seat, command, &mut tallies, |_| 1.0 / SAMPLES as f64))?;
        }
        Ok(tallies)
    }

    fn run_once(
        &mut self,
        seat: Seat,
        command: &Command,
        tallies: &mut Tallies,
        chance: impl Fn(&Self) -> f64,
    ) -> Result<(), Fault> {
        let mut impacts = Vec::new();
        let first = self.event_count();
        let (chance, interrupted) = self.try_out(|game| {
            game.rehearse(command)?;
            game.impacts_since(first, &mut impacts);
            Ok::<_, Fault>((chance(game), game.choice().is_some()))
        })?;
        tallies.runs += 1;
        tallies.interrupted += if interrupted { chance } else { 0.0 };
        // A piece that the seat cannot see now was dealt afresh, so its fate means nothing.
        for impact in impacts.iter().filter(|impact| impact.spawned || self.is_known(seat, impact.piece)) {
            let prospect = tallies.pieces.entry(impact.piece).or_insert_with(|| Prospect {
                id: impact.piece.to_string(),
                title: self.title_as(impact.piece, impact.kind),
                ..Prospect::default()
            });
            *prospect.hp.entry(impact.hp).or_default() += chance;
            prospect.dies += if impact.died { chance } else { 0.0 };
            prospect.appears += if impact.spawned { chance } else { 0.0 };
            if let Some(cell) = impact.moved_to {
                *prospect.moves.entry(self.board().name(cell)).or_default() += chance;
            }
            for (chances, statuses) in [(&mut prospect.gains, &impact.gained), (&mut prospect.loses, &impact.lost)] {
                for &status in statuses {
                    *chances.entry(self.rules.statuses.label(status).name.to_string()).or_default() += chance;
                }
            }
        }
        Ok(())
    }

    /// A position in the events, for [`Match::impacts_since`].
    pub(crate) fn event_count(&self) -> usize {
        self.events.len()
    }

    /// Sums up the events from `first` on, by piece.
    pub(crate) fn impacts_since(&self, first: usize, impacts: &mut Vec<Impact>) {
        let cell = |place: Place| if let Place::Cell(cell) = place { Some(cell) } else { None };
        impacts.clear();
        for event in &self.events[first..] {
            match &event.0 {
                Body::Damaged { piece, lost, .. } => impact_on(impacts, piece).hp -= lost,
                Body::Healed { piece, amount, .. } => impact_on(impacts, piece).hp += amount,
                Body::Died { piece, lost, .. } => {
                    let impact = impact_on(impacts, piece);
                    (impact.died, impact.hp) = (true, impact.hp - lost);
                }
                Body::Removed { piece } => impact_on(impacts, piece).died = true,
                Body::Step { piece, to, .. } | Body::Placed { piece, to, .. } => {
                    impact_on(impacts, piece).moved_to = cell(to.0)
                }
                Body::Spawned { piece, to } => {
                    let impact = impact_on(impacts, piece);
                    (impact.spawned, impact.moved_to) = (true, cell(to.0));
                }
                Body::StatusAdded { bearer: Bearer::Piece(piece), status, .. } => {
                    add_new(&mut impact_on(impacts, piece).gained, [status.0]);
                }
                Body::StatusRemoved { bearer: Bearer::Piece(piece), status } => {
                    add_new(&mut impact_on(impacts, piece).lost, [status.0]);
                }
                _ => {}
            }
        }
    }
}

fn impact_on<'a>(impacts: &'a mut Vec<Impact>, mention: &Mention) -> &'a mut Impact {
    let (piece, kind) = mention.0;
    let index = impacts.iter().position(|impact| impact.piece == piece).unwrap_or_else(|| {
        let (gained, lost) = Default::default();
        impacts.push(Impact { piece, kind, hp: 0, died: false, spawned: false, moved_to: None, gained, lost });
        impacts.len() - 1
    });
    &mut impacts[index]
}
