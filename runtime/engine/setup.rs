//! What a match starts from, and how it starts.

use std::rc::Rc;

use super::dice::{Forced, Luck};
use super::hidden::opening;
use super::state::State;
use super::{Body, Destination, Holder, Match, Reply, Scripts, Stream};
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

const DICE_STREAM: u64 = 0;
const AGENT_STREAM: u64 = 1;

impl Match {
    /// Sets a match up and runs it to its first decision. `scripts` must be those of `rules`, and
    /// serve no other match.
    ///
    /// # Errors
    /// If the setup does not suit the scenario, or a script fails.
    pub(crate) fn new(rules: Rc<Ruleset>, scripts: Rc<dyn Scripts>, setup: Setup) -> Result<Self, Fault> {
        let mut game = Self::blank(rules, scripts, setup)?;
        game.start()?;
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
        self.luck = Luck::Seeded(Stream::new(seed, DICE_STREAM));
        self.entropy = Stream::new(seed, AGENT_STREAM);
        let Some((_, events)) = &self.opening else { return self.start() };
        self.events.clone_from(events);
        (self.work.first_event, self.listed) = (0, false);
        Ok(())
    }

    /// A match with an empty board, before its setup has run.
    pub(super) fn blank(rules: Rc<Ruleset>, scripts: Rc<dyn Scripts>, setup: Setup) -> Result<Self, Fault> {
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
            luck: Luck::Seeded(Stream::new(setup.seed, DICE_STREAM)),
            entropy: Stream::new(setup.seed, AGENT_STREAM),
            forced: Forced::default(),
            fog: scenario.fog,
            teams,
            history: Vec::new(),
            events: Vec::new(),
            work: Default::default(),
            search: None,
            options: None,
            opening: None,
            other_openings: None,
            audit: None,
            listed: false,
            looking: false,
            forks: 0,
            imagined: None,
            rules,
            scripts,
            setup,
        })
    }

    fn start(&mut self) -> Result<(), Fault> {
        self.set_up()?;
        if self.has_secrets() && opening::may_depend_on_dice(self) {
            let others = match self.other_openings.clone() {
                Some(others) => others,
                None => {
                    self.state.roll_back(0);
                    let others = opening::Stock::of_reruns(self, Self::set_up);
                    self.set_up()?;
                    self.other_openings.insert(others.into()).clone()
                }
            };
            opening::compare(self, &others);
        }
        self.opening = (self.roll_count() == 0).then(|| (self.state.mark(), self.events.clone()));
        Ok(())
    }

    fn set_up(&mut self) -> Result<(), Fault> {
        self.work.is_opening = true;
        let rules = self.rules.clone();
        let scenario = &rules.scenarios[self.setup.scenario];
        let result = self.transact(|game| {
            for placement in scenario.map.pieces.iter().chain(&scenario.pieces) {
                game.set_out(placement).map_err(|fault| fault.at(&placement.span))?;
            }
            for hook in rules.game.setup.filter(|_| scenario.game_setup).into_iter().chain(scenario.setup) {
                game.run(hook, &[], Reply::Ignore)?;
            }
            game.emit(Body::Start)
        });
        self.work.is_opening = false;
        result
    }

    fn set_out(&mut self, placement: &Placement) -> Result<(), Fault> {
        // A scenario for two to four seats lists the pieces of all four.
        if placement.owner.is_some_and(|seat| seat.0 > self.seat_count()) {
            return Ok(());
        }
        let cell = self.board().parse(&placement.at).map_err(Diagnostic::new)?;
        let Some(piece) = self.spawn(placement.kind, placement.owner, Destination::Cell(cell))? else {
            let terrain = &self.rules.terrains.label(self.terrain(cell)).name;
            let why = self
                .occupants(cell)
                .next()
                .map_or(format!("it is {terrain}"), |other| format!("{} is there", self.title(other)));
            let name = &self.rules.kinds.label(placement.kind).name;
            return Err(Diagnostic::new(format!("{name} cannot start on {}: {why}", placement.at)));
        };
        for (field, value) in &placement.values {
            self.set(Holder::Piece(piece), *field, value.clone())?;
        }
        placement.statuses.iter().try_for_each(|&status| self.add_status(Holder::Piece(piece), status, None, None))
    }

    /// Whether what belongs to a scenario, or to none in particular, applies to this match.
    #[inline]
    pub(super) fn is_in(&self, scenario: Option<ScenarioId>) -> bool {
        scenario.is_none_or(|scenario| self.rules.lineages[self.setup.scenario.index()].contains(&scenario))
    }

    /// The value of each of the scenario's options.
    pub(crate) fn option_values(&self) -> Value {
        let defaults = self.rules.scenarios[self.setup.scenario].options.entries().iter();
        let chosen = |name: &Value| self.setup.options.entries().iter().find(|entry| entry.0 == *name);
        Value::map(defaults.map(|default| chosen(&default.0).unwrap_or(default).clone()))
    }
}
