//! What a command would do, found by running it on a fork: with every fall of the dice and every
//! card that it could turn up, or else with a sample of them.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::engine::command::check::Prepared;
use crate::engine::flow::dice::{Luck, Tape};
use crate::engine::hidden::audit::{Audit, Secrecy};
use crate::engine::hidden::deal::Deal;
use crate::engine::hidden::{fork, origin};
use crate::engine::{
    Command, Holder, Match, Piece, Rejection, STEPS_PER_COMMAND, Secret, Stream, check, dice, execute, guessing,
    impact, inspect, naming, stats,
};
use crate::rules::{Fault, Field, FieldId, Message, PieceId, Role, Scope, Seat, Seats};

/// The most outcomes that a forecast runs one by one. Past it, it samples.
const MOST_OUTCOMES: u64 = 4096;
const SAMPLES: u64 = 1000;
/// The work of all runs together, in steps of a script: as much as one command may take.
const BUDGET: u64 = STEPS_PER_COMMAND;
/// About how many such steps an event, a change or a look at a piece costs.
const STEPS_PER_CHANGE: u64 = 8;
/// And a cell that a search of the board visits.
const STEPS_PER_CELL: u64 = 4;

/// What a command may do, as far as the seat that gives it knows.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Forecast {
    /// Whether the chances are exact: every outcome was run, and none rests on a stand-in.
    pub exact: bool,
    /// Whether it ran only a sample of the outcomes of the dice and the unseen cards.
    pub sampled: bool,
    /// How many runs it rests on.
    pub runs: u64,
    /// The hidden things that the command's hooks read a stand-in for.
    pub stand_ins: Vec<Message>,
    /// The chance that the command stops at a choice. What follows that is not forecast.
    pub interrupted: f64,
    /// The pieces that it may affect, in id order.
    pub pieces: Vec<Prospect>,
}

/// What may happen to one piece. Chances are from 0 to 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Prospect {
    /// The piece's id.
    pub id: String,
    /// What players call it.
    pub title: String,
    /// The chance of each change in its health. They add up to 1.
    pub hp: BTreeMap<i64, f64>,
    /// The chance of each total of damage dealt to it. That of a killing blow can be more than it loses.
    pub dealt: BTreeMap<i64, f64>,
    /// The chance of damage from each `cause`.
    pub causes: BTreeMap<String, f64>,
    /// For each number among its variables, the chance of each change.
    pub variables: BTreeMap<String, BTreeMap<i64, f64>>,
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
    /// The chance of its becoming each other kind, by id.
    pub kinds: BTreeMap<String, f64>,
    /// The chance of its going over to each other seat; 0 stands for no seat.
    pub owners: BTreeMap<u8, f64>,
}

impl Match {
    /// Runs a command's real scripts on the deciding seat's fork, over every outcome of the dice and
    /// of the cards that it cannot see.
    ///
    /// # Errors
    /// If the command would be refused, or a script fails.
    pub fn forecast(&mut self, command: &Command) -> Result<Forecast, Rejection> {
        let (mut forecast, secrets) = run(self, command)?;
        forecast.note_stand_ins(self, secrets)?;
        Ok(forecast)
    }
}

impl Forecast {
    /// Completes it with those of the things that it read which are hidden in the real match.
    pub(crate) fn note_stand_ins(&mut self, game: &mut Match, secrets: BTreeSet<Secret>) -> Result<(), Fault> {
        let seat = game.deciding().unwrap_or(Seat(1));
        self.stand_ins = game.with_budget(|game| Secrecy::of(game).describe(seat, secrets))?;
        self.exact = !self.sampled && self.stand_ins.is_empty();
        Ok(())
    }
}

/// A forecast, and what its runs read that may be hidden.
pub fn run(game: &mut Match, command: &Command) -> Result<(Forecast, BTreeSet<Secret>), Rejection> {
    let prepared = check::admit(game, command)?;
    let seat = game.deciding().unwrap_or(Seat(1));
    let is_in_doubt = guessing::is_in_doubt(game, seat);
    if origin::is_choosing_blindly(game)? {
        return Ok((Forecast::default(), [Secret::Waiting(Seats::NONE)].into()));
    }
    Ok(game
        .try_out(|game| {
            let (deal, mut secrets) = Audit::of(game, |game| fork::conceal(game, seat));
            secrets.extend(is_in_doubt.then_some(Secret::Waiting(Seats::NONE)));
            let (deal, mut before) = (deal?, BTreeMap::new());
            let is_counted = |field: &Field| field.role == Role::Variable && field.shown && field.span.is_some();
            let counted: Vec<_> =
                game.rules.fields.of(Scope::Piece).filter(|entry| is_counted(entry.1)).map(|entry| entry.0).collect();
            for id in game.pieces().to_vec() {
                if game.is_known(seat, id) {
                    let seen =
                        counted.iter().filter(|&&field| inspect::shows(game, Holder::Piece(id), field, Some(seat)));
                    let numbers = seen
                        .filter_map(|&field| Some((field, stats::plain_number(game, Holder::Piece(id), field)?)))
                        .collect();
                    before.insert(id, Before { piece: game.piece(id), numbers, hp: game.hp(id)? });
                }
            }
            let mut forecaster =
                Forecaster { seat, command, prepared, deal, before, secrets, turned_up: Vec::new(), work: 0 };
            let forecast = match if is_in_doubt { None } else { forecaster.enumerate(game)? } {
                Some(tally) => tally.into_forecast(false),
                None => match forecaster.sample(game)? {
                    Tally { runs: 0, .. } => Forecast::default(),
                    tally => tally.into_forecast(true),
                },
            };
            Ok::<_, Fault>((forecast, forecaster.secrets))
        })
        .map_err(|fault| fork::blame_stand_ins(game, fault))?)
}

struct Forecaster<'a> {
    seat: Seat,
    command: &'a Command,
    prepared: Prepared,
    deal: Option<Deal>,
    /// The pieces that the seat sees.
    before: BTreeMap<PieceId, Before>,
    secrets: BTreeSet<Secret>,
    /// The slots of hidden piles whose pieces any run has looked at.
    turned_up: Vec<usize>,
    work: u64,
}

struct Before {
    piece: Piece,
    hp: i64,
    /// Its variables that players are shown, and that hold numbers.
    numbers: Vec<(FieldId, i64)>,
}

/// The runs so far, each with its weight.
#[derive(Default)]
struct Tally {
    runs: u64,
    weight: f64,
    interrupted: f64,
    pieces: BTreeMap<PieceId, Prospect>,
}

impl Forecaster<'_> {
    /// Runs every outcome; none if there are too many. A hidden slot branches like a die once it has
    /// been looked at, so the count starts again whenever a run looks at another.
    fn enumerate(&mut self, game: &mut Match) -> Result<Option<Tally>, Fault> {
        dice::with_luck(game, Luck::Enumerated(Tape::default()), |game| {
            let (mut tally, mut slots) = (Tally::default(), Vec::new());
            loop {
                self.run_once(game, 0, &slots, &mut tally)?;
                let Luck::Enumerated(tape) = &mut game.dice.luck else { return Ok(None) };
                // A tree may be lopsided, so one broad way through it is only a sign, with room to spare.
                let is_too_broad = tape.breadth() > MOST_OUTCOMES.pow(2) || tally.runs >= MOST_OUTCOMES;
                let is_too_dear = self.work > BUDGET / 4 && self.work as f64 > BUDGET as f64 * tally.weight;
                if slots != self.turned_up {
                    (tally, slots, *tape) = (Tally::default(), self.turned_up.clone(), Tape::default());
                } else if !tape.advance() {
                    return Ok(Some(tally));
                }
                if is_too_broad || is_too_dear || self.work > BUDGET {
                    return Ok(None);
                }
            }
        })
    }

    fn sample(&mut self, game: &mut Match) -> Result<Tally, Fault> {
        let mut tally = Tally::default();
        for sample in 0..SAMPLES {
            dice::with_luck(game, Luck::Seeded(Stream::new(0, sample)), |game| {
                self.run_once(game, sample, &[], &mut tally)
            })?;
            // With no run so far, only a secret leads to the question that the command answers.
            if tally.runs == 0 || self.work >= BUDGET {
                break;
            }
        }
        Ok(tally)
    }

    /// Deals, with `slots` as the tape says and the rest as `entropy` does, and runs the command.
    fn run_once(&mut self, game: &mut Match, entropy: u64, slots: &[usize], tally: &mut Tally) -> Result<(), Fault> {
        let cells_visited = |game: &Match| game.search.as_ref().map_or(0, |search| search.cells_visited());
        let (effort, visited) = (game.state.effort, cells_visited(game));
        game.try_out(|game| {
            let mut choose = |game: &mut Match, weights: &[u64]| match &mut game.dice.luck {
                Luck::Enumerated(tape) => tape.choose(weights),
                _ => 0,
            };
            let deal = self.deal.as_ref().filter(|_| game.pause().is_none());
            let dealt = deal.map(|deal| deal.carry_out(game, entropy, slots, &mut choose));
            if game.pause().is_none() {
                fork::guess(game, self.seat)?;
            } else if guessing::is_in_doubt(game, self.seat) && !guessing::guess_run(game, self.seat, entropy)? {
                self.work += game.scripts.work_done() + STEPS_PER_CHANGE * (game.state.effort - effort) as u64;
                return Ok(());
            }
            self.work += game.scripts.work_done();
            let first = game.event_count();
            let rehearse = |game: &mut Match| execute::rehearse_prepared(game, self.command, self.prepared.clone());
            let (rehearsed, read) =
                if dealt.is_some() { Audit::of(game, rehearse) } else { (rehearse(game), BTreeSet::new()) };
            rehearsed?;
            self.sort_out(game, read, &dealt.unwrap_or_default());
            self.count(game, first, tally)?;
            let changes = game.state.effort - effort + game.event_count() - first + self.before.len();
            self.work += game.scripts.work_done() + STEPS_PER_CHANGE * changes as u64;
            self.work += STEPS_PER_CELL * (cells_visited(game) - visited);
            Ok(())
        })
    }

    /// A piece that was dealt from a known set is no stand-in: it is one outcome among others. Its variables
    /// are, because they may have been set unseen.
    fn sort_out(&mut self, game: &Match, read: BTreeSet<Secret>, dealt: &[PieceId]) {
        for secret in read {
            if let Secret::Field(Holder::Piece(id), field) = secret
                && game.rules.fields[field].role == Role::Variable
                && dealt.contains(&id)
            {
                self.secrets.insert(Secret::Piece(id));
            }
            let slot = if let Secret::Piece(id) = secret { dealt.iter().position(|&other| other == id) } else { None };
            self.turned_up.extend(slot.filter(|slot| !self.turned_up.contains(slot)));
            if !slot.zip(self.deal.as_ref()).is_some_and(|(slot, deal)| deal.is_known(slot)) {
                self.secrets.insert(secret);
            }
        }
    }

    /// Adds the run whose events start at `first`. A piece that the seat could not see before it
    /// was dealt or guessed, so its fate means nothing.
    fn count(&self, game: &mut Match, first: usize, tally: &mut Tally) -> Result<(), Fault> {
        let weight = if let Luck::Enumerated(tape) = &game.dice.luck { tape.chance() } else { 1.0 };
        (tally.runs, tally.weight) = (tally.runs + 1, tally.weight + weight);
        tally.interrupted += if game.is_asking() { weight } else { 0.0 };
        let mut impacts = impact::Impacts::default();
        impact::since(game, first, &mut impacts);
        for impact in impacts.iter().filter(|impact| impact.spawned || self.before.contains_key(&impact.piece)) {
            let prospect = tally.prospect(game, impact.piece, impact.kind);
            prospect.dies += if impact.died { weight } else { 0.0 };
            if impact.dealt > 0 {
                *prospect.dealt.entry(impact.dealt).or_default() += weight;
            }
            for cause in &impact.causes {
                *prospect.causes.entry(cause.to_string()).or_default() += weight;
            }
            if impact.spawned {
                prospect.appears += weight;
                *prospect.hp.entry(impact.hp).or_default() += weight;
            }
            if let Some(cell) = impact.moved_to {
                *prospect.moves.entry(game.board().name(cell)).or_default() += weight;
            }
            for (chances, statuses) in [(&mut prospect.gains, &impact.gained), (&mut prospect.loses, &impact.lost)] {
                for &status in statuses {
                    *chances.entry(game.rules.statuses.label(status).name.to_string()).or_default() += weight;
                }
            }
        }
        // Health, kind and owner can change with no event about the piece, so the states are compared.
        for (&id, Before { piece: was, hp, numbers }) in &self.before {
            let (now, change) = (game.piece(id), game.hp(id)? - hp);
            for &(field, old) in numbers.iter().filter(|_| now.alive()) {
                if let Some(new) = stats::plain_number(game, Holder::Piece(id), field).filter(|&new| new != old) {
                    let changes =
                        tally.prospect(game, id, was.kind).variables.entry(game.rules.fields[field].name.to_string());
                    *changes.or_default().entry(new - old).or_default() += weight;
                }
            }
            if change != 0 {
                *tally.prospect(game, id, was.kind).hp.entry(change).or_default() += weight;
            }
            if now.kind != was.kind {
                let kind = game.rules.kinds.label(now.kind).id.to_string();
                *tally.prospect(game, id, was.kind).kinds.entry(kind).or_default() += weight;
            }
            if now.owner != was.owner {
                let owner = now.owner.map_or(0, |seat| seat.0);
                *tally.prospect(game, id, was.kind).owners.entry(owner).or_default() += weight;
            }
        }
        Ok(())
    }
}

impl Tally {
    fn prospect(&mut self, game: &Match, id: PieceId, kind: crate::rules::KindId) -> &mut Prospect {
        let untouched =
            || Prospect { id: id.to_string(), title: naming::title_as(game, id, kind), ..Prospect::default() };
        self.pieces.entry(id).or_insert_with(untouched)
    }

    fn into_forecast(self, sampled: bool) -> Forecast {
        // The chances of all outcomes add up to 1 already, and dividing would only add rounding.
        let total = if sampled { self.weight } else { 1.0 };
        let mut pieces: Vec<_> = self.pieces.into_values().collect();
        for prospect in &mut pieces {
            let Prospect { hp, dealt, causes, variables, dies, appears, moves, gains, loses, kinds, owners, .. } =
                prospect;
            let by_name = [moves, gains, loses, kinds, causes].into_iter().flat_map(BTreeMap::values_mut);
            by_name
                .chain(variables.values_mut().chain([&mut *hp, dealt]).flat_map(BTreeMap::values_mut))
                .chain(owners.values_mut())
                .chain([dies, appears])
                .for_each(|weight| *weight /= total);
            // Runs that left its health alone did not mention it.
            let unchanged = 1.0 - hp.values().sum::<f64>();
            if unchanged > 1e-9 {
                *hp.entry(0).or_default() += unchanged;
            }
        }
        Forecast { sampled, runs: self.runs, interrupted: self.interrupted / total, pieces, ..Forecast::default() }
    }
}
