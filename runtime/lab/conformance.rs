//! The checks that every game gets for free. Seeded random matches are played, and at each step:
//!
//! - listed commands are accepted and parse back, and others are refused without a change;
//! - a snapshot, an undo and a second VM give the same hash;
//! - asking for options, views, forecasts or an AI's choice changes nothing;
//! - the mods' invariants hold;
//! - what a seat is told does not depend on what is hidden from it.

use std::fmt::Debug;

use crate::ai::Agent;
use crate::engine::{Command, Forecast, Match, Rejection, Setup, Stream, View};
use crate::mods::Pack;
use crate::rules::{Diagnostic, Fault, PieceId, Problems, ScenarioId, Seat, Value};

/// How many of a step's commands are tried, besides the one that is played.
const SAMPLED: usize = 4;
/// Forecasts and AIs cost far more than the rest, so they are asked at one step in so many.
const COSTLY_EVERY: u64 = 8;

/// How much to check.
#[derive(Clone, Debug)]
pub struct Conformance {
    /// The seeds of the matches of each scenario. They also vary the number of seats.
    pub seeds: std::ops::Range<u64>,
    /// The most commands of one match.
    pub commands: u64,
}

impl Conformance {
    /// Checks every scenario of a pack. Returns how many commands were played.
    ///
    /// # Errors
    /// If the mods do not load, or the first check that fails, with the commands that lead to it.
    pub fn run(&self, pack: &Pack) -> Result<u64, Problems> {
        self.run_in(pack, None, |_, _| {})
    }

    /// As [`Conformance::run`], for one scenario if it is named. Before each match, `progress` is told
    /// how many have been played, and of how many.
    ///
    /// # Errors
    /// Also if there is no such scenario.
    pub(crate) fn run_in(
        &self,
        pack: &Pack,
        scenario: Option<&str>,
        mut progress: impl FnMut(u64, u64),
    ) -> Result<u64, Problems> {
        let (first, second) = (pack.load()?, pack.load()?);
        let (rules, mut played) = (first.rules.clone(), 0);
        let mind = Agent::named("ai", &rules)?.mind(&rules);
        let only = scenario.map(|id| rules.scenarios.find(id)).transpose()?;
        let scenarios: Vec<_> = rules.scenarios.ids().filter(|&id| only.is_none_or(|only| only == id)).collect();
        let total = self.seeds.end.saturating_sub(self.seeds.start).saturating_mul(scenarios.len() as u64);
        let matches = scenarios.into_iter().flat_map(|scenario| self.seeds.clone().map(move |seed| (scenario, seed)));
        for (done, (scenario, seed)) in (0..).zip(matches) {
            progress(done, total);
            // Every count of choices from 1 to 8 divides 840.
            let seats = rules.scenarios[scenario].seats.clone().cycle().nth(seed as usize % 840).unwrap_or(1);
            let setup = Setup { minds: vec![mind; seats.into()], ..Setup::new(&rules, scenario, seed) };
            let mut commands = Vec::new();
            let mut check = || {
                let mut game = Match::new(rules.clone(), first.scripts.clone(), setup.clone())?;
                let mut twin = Match::new(second.rules.clone(), second.scripts.clone(), setup.clone())?;
                same("a second VM starts the match", &game.hash(), &twin.hash())?;
                game.check_invariants()?;
                while game.outcome().is_none() && game.command_count() < self.commands {
                    Step {
                        entropy: Stream::new(game.entropy(), 0),
                        drawn: 0,
                        game: &mut game,
                        twin: &mut twin,
                        commands: &mut commands,
                    }
                    .run()?;
                }
                Ok::<_, Fault>(())
            };
            let checked = check();
            checked.map_err(|fault| with_recipe(fault, &rules, scenario, &setup, &commands))?;
            played += commands.len() as u64;
        }
        Ok(played)
    }
}

fn with_recipe(
    mut fault: Fault,
    rules: &crate::rules::Ruleset,
    scenario: ScenarioId,
    setup: &Setup,
    commands: &[String],
) -> Fault {
    let seats = vec!["human"; setup.minds.len()].join(",");
    let start = format!("--scenario {} --seed {} --seats {seats}", rules.scenarios.label(scenario).id, setup.seed);
    let then = if commands.is_empty() { String::new() } else { format!(", and give:\n{}", commands.join("\n")) };
    let earlier = fault.help.take().map_or(String::new(), |help| help + "\n");
    fault.help = Some(format!("{earlier}to see it, play with {start}{then}"));
    fault
}

/// All that a seat is told at one moment.
#[derive(Debug, PartialEq)]
struct Told {
    view: View,
    commands: Vec<Command>,
    forecast: Option<Forecast>,
    advice: Option<Command>,
}

struct Step<'a> {
    game: &'a mut Match,
    /// The same match in another VM, restored from a snapshot at every step.
    twin: &'a mut Match,
    commands: &'a mut Vec<String>,
    entropy: Stream,
    drawn: u64,
}

impl Step<'_> {
    fn run(mut self) -> Result<(), Fault> {
        let before = self.game.hash();
        let json = serde_json::json!(self.game.snapshot()).to_string();
        let snapshot = serde_json::from_str(&json)
            .map_err(|error| Diagnostic::new(format!("a snapshot does not read back: {error}")))?;
        *self.twin = self
            .twin
            .restored(&snapshot)
            .map_err(|problems| Diagnostic::new(format!("a snapshot does not restore:\n{problems}")))?;
        same("a restored snapshot has its hash", &before, &self.twin.hash())?;

        let listed: Vec<_> = self.game.options()?.iter().collect();
        let chosen =
            self.pick(&listed).ok_or_else(|| Diagnostic::new("no command is listed, and the match is not over"))?;
        self.check_commands(&listed)?;
        self.check_secrecy(&chosen)?;
        same("looking changes nothing", &[&before, &before], &[&self.game.hash(), &self.twin.hash()])?;

        let text = self.game.text(&chosen);
        self.commands.push(text.clone());
        let play = |game: &mut Match| {
            game.play(&chosen).map_err(|rejection| rejection.into_fault(&text))?;
            Ok::<_, Fault>((
                game.events().iter().map(|event| game.event_json(event, None)).collect::<Vec<_>>(),
                game.hash(),
            ))
        };
        let after = play(self.game)?;
        same("a second VM plays it the same", &after, &play(self.twin)?)?;
        self.game.undo();
        same("undoing gives the hash from before", &before, &self.game.hash())?;
        same("playing it again after an undo gives the same", &after, &play(self.game)?)?;
        self.game.check_invariants()
    }

    /// The twin has listed nothing, so it checks each command in full.
    fn check_commands(&mut self, listed: &[Command]) -> Result<(), Fault> {
        let index = self.below(listed.len());
        same("a command is found by its position", &listed.get(index), &self.game.options()?.get(index).as_ref())?;
        for _ in 0..SAMPLED {
            let Some(command) = self.pick(listed) else { break };
            let text = self.game.text(&command);
            same("a command parses back from its text", &Ok(command.clone()), &self.twin.parse(&text))?;
            if let Err(rejection) = self.twin.try_out(|twin| twin.play(&command).map(drop)) {
                self.commands.push(text.clone());
                return Err(rejection.into_fault(&text));
            }
            let other = self.mutated(command, listed);
            match self.twin.try_out(|twin| twin.play(&other).map(drop)) {
                Ok(()) if !listed.contains(&other) => {
                    return Err(Diagnostic::new(format!("`{}` is accepted, but not listed", self.game.text(&other))));
                }
                Err(rejection) if listed.contains(&other) || matches!(rejection, Rejection::Failed(_)) => {
                    self.commands.push(self.game.text(&other));
                    return Err(rejection.into_fault(&self.game.text(&other)));
                }
                Err(_) => same("a command that is not listed is refused", &true, &self.game.play(&other).is_err())?,
                Ok(()) => {}
            }
        }
        Ok(())
    }

    /// A command with another verb, piece or argument, which is often not allowed.
    fn mutated(&mut self, mut command: Command, listed: &[Command]) -> Command {
        let (pieces, cells): (Vec<PieceId>, Vec<_>) =
            (self.game.pieces().to_vec(), self.game.board().cells().take(4096).collect());
        let verbs: Vec<_> = self.game.rules().verbs.ids().map(crate::engine::Action::Verb).collect();
        match (self.below(4), self.below(command.arguments.len())) {
            (0, _) => command.action = self.pick(&verbs).unwrap_or(command.action),
            (1, _) => command.action = self.pick(listed).map_or(command.action, |other| other.action),
            (2, _) if command.piece.is_some() => command.piece = self.pick(&pieces),
            (_, index) => match command.arguments.get_mut(index) {
                Some(Value::Piece(piece)) => *piece = self.pick(&pieces).unwrap_or(*piece),
                Some(Value::Cell(cell)) => *cell = self.pick(&cells).unwrap_or(*cell),
                Some(Value::Int(number)) => *number += self.below(7) as i64 - 3,
                Some(word) => {
                    *word = self
                        .pick(listed)
                        .and_then(|other| other.arguments.last().cloned())
                        .unwrap_or_else(|| "nonsense".into())
                }
                None => command.action = crate::engine::Action::End,
            },
        }
        command
    }

    fn check_secrecy(&mut self, chosen: &Command) -> Result<(), Fault> {
        let costly = self.game.command_count().is_multiple_of(COSTLY_EVERY);
        for seat in self.game.seats() {
            let entropy = self.below(usize::MAX) as u64;
            let truth = tell(self.game, seat, chosen, costly)?;
            let scrambled = self
                .twin
                .try_out(|twin| twin.scramble(seat, entropy).and_then(|()| tell(twin, seat, chosen, costly)))?;
            same(&format!("{seat} is told the same whatever is hidden from it"), &truth, &scrambled)?;
        }
        Ok(())
    }

    fn below(&mut self, bound: usize) -> usize {
        self.drawn += 1;
        Stream::scale(self.entropy.at(self.drawn), bound as u64) as usize
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).cloned()
    }
}

fn tell(game: &mut Match, seat: Seat, command: &Command, costly: bool) -> Result<Told, Fault> {
    let decides = game.deciding() == Some(seat);
    let forecast =
        |game: &mut Match| game.forecast(command).map_err(|rejection| rejection.into_fault(&game.text(command)));
    Ok(Told {
        view: game.view(Some(seat))?,
        commands: if decides { game.options()?.iter().collect() } else { Vec::new() },
        forecast: (decides && costly).then(|| forecast(game)).transpose()?,
        advice: (decides && costly).then(|| Agent::named("ai", game.rules())?.decide(game)).transpose()?,
    })
}

/// Checks that an agent gives the same command when the coming dice, and all that is hidden from
/// the deciding seat, are changed as `entropy` says. Returns that command.
///
/// # Errors
/// If it gives another, or a script fails.
pub fn decide_blindly(game: &mut Match, agent: Agent, entropy: u64) -> Result<Command, Fault> {
    let (command, seat) = (agent.decide(game)?, game.deciding().unwrap_or(Seat(1)));
    let other = game.try_out(|game| game.scramble(seat, entropy).and_then(|()| agent.decide(game)))?;
    same("the agent decides the same whatever is hidden from it", &command, &other).map(|()| command)
}

fn same<T: PartialEq + Debug>(claim: &str, expected: &T, actual: &T) -> Result<(), Fault> {
    if expected == actual {
        return Ok(());
    }
    let (expected, actual) = (format!("{expected:#?}"), format!("{actual:#?}"));
    let differing = expected.lines().zip(actual.lines()).find(|(a, b)| a != b).unwrap_or_default();
    Err(Diagnostic::new(format!(
        "it does not hold that {claim}: `{}` against `{}`",
        differing.0.trim(),
        differing.1.trim()
    )))
}
