//! What a match starts from, and how it starts.

use std::rc::Rc;

use crate::engine::flow::dice::Dice;
use crate::engine::hidden::opening;
use crate::engine::state::{Cause, Change, State};
use crate::engine::{Body, Destination, Holder, Match, Reply, Scripts, facing, placing, stats, statuses, triggers};
use crate::rules::{
    AiId, Diagnostic, Fault, Id, MAX_SEATS, Placement, Ruleset, ScenarioId, Seat, Seats, Value, did_you_mean,
};

/// Everything besides the ruleset and the commands that decides how a match goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The scenario.
    pub scenario: ScenarioId,
    /// An entry for each seat: the AI whose memory it keeps, if any.
    pub minds: Vec<Option<AiId>>,
    /// The seed of the dice.
    pub seed: u64,
    /// A table of values for options that the scenario declares.
    pub options: Value,
    /// What the match before this one handed on.
    pub carry: Value,
}

impl Setup {
    /// A scenario with as few seats as it allows, but two if it can have two.
    pub fn new(rules: &Ruleset, scenario: ScenarioId, seed: u64) -> Self {
        let allowed = &rules.scenarios[scenario].seats;
        let seats = 2.clamp(*allowed.start(), *allowed.end());
        Self { scenario, minds: vec![None; usize::from(seats)], seed, options: Value::Nil, carry: Value::Nil }
    }

    fn check(&self, rules: &Ruleset) -> Result<(), Fault> {
        let (scenario, id) = (&rules.scenarios[self.scenario], &rules.scenarios.label(self.scenario).id);
        let (min, max, count) = (*scenario.seats.start(), *scenario.seats.end(), self.minds.len());
        if !(usize::from(min)..=usize::from(max)).contains(&count) {
            let allowed = if min == max { min.to_string() } else { format!("{min} to {max}") };
            return Err(Diagnostic::new(format!("`{id}` is for {allowed} seats, not {count}")));
        }
        for (name, value) in self.options.entries() {
            let name = name.as_text().unwrap_or_default();
            let default = scenario.options.get(name);
            if *default == Value::Nil {
                let help = did_you_mean(name, scenario.options.entries().iter().filter_map(|entry| entry.0.as_text()));
                return Err(Diagnostic::new(format!("`{id}` has no option `{name}`")).help(help));
            }
            if default.sort() != value.sort() {
                return Err(Diagnostic::new(format!(
                    "the option `{name}` must be {}, not {}",
                    default.sort(),
                    value.sort()
                )));
            }
        }
        Ok(())
    }
}

impl Match {
    /// Sets a match up and runs it to its first decision. `scripts` must be those of `rules`, and
    /// serve no other match.
    ///
    /// # Errors
    /// If the setup does not suit the scenario, or a script fails.
    pub(crate) fn new(rules: Rc<Ruleset>, scripts: Rc<dyn Scripts>, setup: Setup) -> Result<Self, Fault> {
        let mut game = Self::blank(rules, scripts, setup)?;
        start(&mut game)?;
        Ok(game)
    }

    /// Starts the same scenario afresh with another seed, and keeps the allocations.
    ///
    /// # Errors
    /// If a script fails. The match is then empty until it is restarted.
    pub fn restart(&mut self, seed: u64) -> Result<(), Fault> {
        self.state.roll_back(self.opening.as_ref().map_or(0, |opening| opening.0));
        self.history.clear();
        self.setup.seed = seed;
        self.dice.reseed(seed);
        let Some((_, events)) = &self.opening else { return start(self) };
        self.events.clone_from(events);
        self.work.first_event = 0;
        Ok(())
    }

    /// A match with an empty board, before its setup has run.
    pub(in crate::engine) fn blank(rules: Rc<Ruleset>, scripts: Rc<dyn Scripts>, setup: Setup) -> Result<Self, Fault> {
        setup.check(&rules)?;
        rules.check_map(setup.scenario)?;
        let scenario = &rules.scenarios[setup.scenario];
        let seats = || (1..=setup.minds.len() as u8).map(Seat);
        let team = |seat: Seat| scenario.teams.get(seat.index()).copied().unwrap_or(seat.0);
        let mut teams = [Seats::NONE; MAX_SEATS as usize + 1];
        for seat in seats() {
            teams[usize::from(seat.0)] = seats().filter(|&other| team(other) == team(seat)).collect();
        }
        Ok(Self {
            state: State::new(rules.clone(), rules.map(setup.scenario).clone()),
            dice: Dice::new(setup.seed),
            fog: scenario.fog,
            teams,
            history: Vec::new(),
            events: Vec::new(),
            work: Default::default(),
            recording: Default::default(),
            answering: None,
            search: None,
            listing: Default::default(),
            opening: None,
            other_openings: None,
            audit: None,
            mode: Default::default(),
            cancelled: None,
            rules,
            scripts,
            setup,
        })
    }
}

fn start(game: &mut Match) -> Result<(), Fault> {
    set_up(game)?;
    if game.has_secrets() && opening::may_depend_on_dice(game) {
        if game.other_openings.is_none() {
            game.state.roll_back(0);
            run_other_openings(game);
            set_up(game)?;
        }
        if game.pause().is_none() {
            opening::compare(game);
        }
    }
    let is_fixed = game.roll_count() == 0 && game.pause().is_none();
    game.opening = is_fixed.then(|| (game.state.mark(), game.events.clone()));
    Ok(())
}

/// Finds out what the setup makes with other dice, in a match with secrets that has not been set up.
pub fn run_other_openings(game: &mut Match) {
    if game.has_secrets() {
        game.other_openings = Some(opening::Stock::of_reruns(game, set_up).into());
    }
}

/// A choice is the first decision of a match, if the setup puts one.
pub fn end_opening(game: &mut Match) {
    if std::mem::take(&mut game.work.is_opening) && game.mode.is_real() && opening::may_depend_on_dice(game) {
        opening::compare(game);
    }
}

fn set_up(game: &mut Match) -> Result<(), Fault> {
    let result = game.transact_for(|| Some(Cause::Setup), set_out_all);
    game.work.is_opening = false;
    result
}

/// Sets out the pieces, and runs the `setup` of the game and of the scenario.
pub fn set_out_all(game: &mut Match) -> Result<(), Fault> {
    game.work.is_opening = true;
    let (rules, seat_count) = (game.rules.clone(), game.setup.minds.len());
    let scenario = &rules.scenarios[game.setup.scenario];
    for (&cell, &owner) in scenario.map.owners.iter().filter(|owned| usize::from(owned.1.0) <= seat_count) {
        // They are part of the map, which everyone knows.
        game.state.write(Change::Variable(Holder::Cell(cell), rules.cell_owner, owner.into()));
    }
    for placement in scenario.map.pieces.iter().chain(&scenario.pieces) {
        set_out(game, placement).map_err(|fault| fault.at(&placement.span))?;
    }
    for hook in rules.game.setup.filter(|_| scenario.game_setup).into_iter().chain(scenario.setup) {
        game.run(hook, &[], Reply::Ignore)?;
    }
    if scenario.interlude { Ok(()) } else { triggers::emit(game, Body::Start) }
}

fn set_out(game: &mut Match, placement: &Placement) -> Result<(), Fault> {
    // A scenario for two to four seats lists the pieces of all four.
    if placement.owner.is_some_and(|seat| seat.0 > game.seat_count()) {
        return Ok(());
    }
    let cell = game.board().parse(&placement.at).map_err(Diagnostic::new)?;
    let Some(piece) = placing::spawn(game, placement.kind, placement.owner, Destination::Cell(cell))? else {
        let terrain = &game.rules.terrains.label(game.terrain(cell)).name;
        let why = game
            .occupants(cell)
            .next()
            .map_or(format!("it is {terrain}"), |other| format!("{} is there", game.title(other)));
        let name = &game.rules.kinds.label(placement.kind).name;
        return Err(Diagnostic::new(format!("{name} cannot start on {}: {why}", placement.at)));
    };
    if let Some(name) = placement.facing.clone().filter(|_| game.rules.game.facing) {
        facing::turn(game, piece, &game.board().parse(&name).map_or(name.into(), Value::Cell))?;
    }
    for (field, value) in &placement.values {
        stats::set(game, Holder::Piece(piece), *field, value.clone())?;
    }
    placement.statuses.iter().try_for_each(|&status| statuses::add(game, Holder::Piece(piece), status, None, None))
}

/// Whether what belongs to a scenario, or to none in particular, applies to this match.
#[inline]
pub fn applies(game: &Match, scenario: Option<ScenarioId>) -> bool {
    scenario.is_none_or(|scenario| game.rules.lineages[game.setup.scenario.index()].contains(&scenario))
}

/// The value of each of the scenario's options.
pub fn option_values(game: &Match) -> Value {
    let defaults = game.rules.scenarios[game.setup.scenario].options.entries().iter();
    let chosen = |name: &Value| game.setup.options.entries().iter().find(|entry| entry.0 == *name);
    Value::map(defaults.map(|default| chosen(&default.0).unwrap_or(default).clone()))
}
