//! The checks that every game gets for free. Seeded random matches are played, and at each step:
//!
//! - listed commands are accepted and parse back, and others are refused without a change;
//! - a snapshot, an undo and a second VM give the same hash;
//! - asking for options, views, forecasts or an AI's choice changes nothing;
//! - the mods' invariants hold;
//! - what a seat is told does not depend on what is hidden from it (`twins`).

use super::claims::{Draws, same};
use super::twins::{Twins, is_secret};

use crate::ai::Agent;
use crate::engine::{Command, Match, Rejection, Setup};
use crate::host::{Host, Player, Start, saves_folder};
use crate::mods::{Pack, Selection};
use crate::rules::{Diagnostic, Fault, PieceId, Problems, Ruleset, Value};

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
    /// If the mods do not load, or the first check that fails, with a save that leads to it.
    pub fn run(&self, pack: &Pack) -> Result<u64, Problems> {
        self.run_in(pack, None, |_, _| {})
    }

    /// As [`Conformance::run`], for one scenario if it is named. Before each match, `progress` is told
    /// how many have been played, and of how many.
    ///
    /// # Errors
    /// Also if there is no such scenario.
    pub fn run_in(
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
                        draws: Draws::new(game.entropy()),
                        game: &mut game,
                        twin: &mut twin,
                        commands: &mut commands,
                    }
                    .run()?;
                }
                Ok::<_, Fault>(())
            };
            let checked = check();
            checked.map_err(|fault| with_save(fault, pack, &rules, &setup, &commands))?;
            played += commands.len() as u64;
        }
        Ok(played)
    }
}

/// Tells where the failed match is saved, with all its commands but the last.
fn with_save(mut fault: Fault, pack: &Pack, rules: &Ruleset, setup: &Setup, commands: &[String]) -> Fault {
    let scenario = rules.scenarios.label(setup.scenario).id.to_string();
    let players = vec![Player::Human; setup.minds.len()];
    let recipe = format!("--scenario {scenario} --seed {} --seats {}", setup.seed, Player::names(&players).join(","));
    let start = Start { scenario: Some(scenario), players, seed: setup.seed, ..Start::default() };
    let save = |earlier: &[String]| {
        let selection = Selection { mods: pack.chosen().map(|(_, name)| name.into()).collect(), map: None };
        let mut host = Host::start(selection, start, Player::Human)?;
        if host.pack() != pack {
            return Err(Diagnostic::new("a save cannot name mods that are not on disk").into());
        }
        for command in earlier {
            host.play(command).map_err(|rejection| rejection.into_fault(command))?;
        }
        // Among the player's saves it would be the match that `--continue` opens.
        let name = format!("{:.8}-{}.save", rules.hash, setup.seed);
        let path = saves_folder()?.with_file_name("failed-checks").join(name);
        host.save(&path)?;
        Ok::<_, Problems>(path)
    };
    let advice = match commands.split_last().map(|(last, earlier)| (save(earlier), last)) {
        Some((Ok(path), last)) => {
            format!(
                "to see it in the match with seed {}, run `turnwright console --load {}`, and give: {last}",
                setup.seed,
                path.display()
            )
        }
        Some((Err(_), _)) => format!("to see it, play with {recipe}, and give:\n{}", commands.join("\n")),
        None => format!("to see it, play with {recipe}"),
    };
    fault.help = Some(fault.help.take().map_or(String::new(), |help| help + "\n") + &advice);
    fault
}

struct Step<'a> {
    game: &'a mut Match,
    /// The same match in another VM, restored from a snapshot at every step.
    twin: &'a mut Match,
    commands: &'a mut Vec<String>,
    draws: Draws,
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
        same("a restored match has its snapshot", &snapshot, &self.twin.snapshot())?;

        let listed: Vec<_> = self.game.options()?.iter().collect();
        let chosen = self
            .draws
            .pick(&listed)
            .ok_or_else(|| Diagnostic::new("no command is listed, and the match is not over"))?;
        self.check_commands(&listed)?;
        let (giver, is_costly) = (self.game.deciding(), self.game.command_count().is_multiple_of(COSTLY_EVERY));
        self.twins().compare_now(is_costly.then_some(&chosen))?;
        same("looking changes nothing", &[&before, &before], &[&self.game.hash(), &self.twin.hash()])?;

        let text = self.game.text(&chosen);
        self.commands.push(text.clone());
        let play = |game: &mut Match| {
            game.play(&chosen).map_err(|rejection| rejection.into_fault(&text))?;
            Ok::<_, Fault>((
                game.events().iter().map(|event| game.event_json(event, None)).collect::<Vec<_>>(),
                game.snapshot(),
            ))
        };
        let after = play(self.game)?;
        same("a second VM plays it the same", &after, &play(self.twin)?)?;
        self.game.undo();
        same("undoing gives the match from before", &snapshot, &self.game.snapshot())?;
        same("playing it again after an undo gives the same", &after, &play(self.game)?)?;
        self.game.check_invariants()?;
        match giver {
            Some(giver) if is_secret(self.game, &chosen) => self.twins().follow_other_secret(giver, &listed),
            _ if is_costly && self.game.has_secrets() => self.twins().follow_scrambled(),
            _ => Ok(()),
        }
    }

    fn twins(&mut self) -> Twins<'_> {
        Twins { game: self.game, twin: self.twin, draws: &mut self.draws, commands: self.commands }
    }

    /// The twin has listed nothing, so it checks each command in full.
    fn check_commands(&mut self, listed: &[Command]) -> Result<(), Fault> {
        let index = self.draws.below(listed.len());
        same("a command is found by its position", &listed.get(index), &self.game.options()?.get(index).as_ref())?;
        for _ in 0..SAMPLED {
            let Some(command) = self.draws.pick(listed) else { break };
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
        match (self.draws.below(4), self.draws.below(command.arguments.len())) {
            (0, _) => command.action = self.draws.pick(&verbs).unwrap_or(command.action),
            (1, _) => command.action = self.draws.pick(listed).map_or(command.action, |other| other.action),
            (2, _) if command.piece.is_some() => command.piece = self.draws.pick(&pieces),
            (_, index) => match command.arguments.get_mut(index) {
                Some(Value::Piece(piece)) => *piece = self.draws.pick(&pieces).unwrap_or(*piece),
                Some(Value::Cell(cell)) => *cell = self.draws.pick(&cells).unwrap_or(*cell),
                Some(Value::Int(number)) => *number += self.draws.below(7) as i64 - 3,
                Some(word) => {
                    *word = self
                        .draws
                        .pick(listed)
                        .and_then(|other| other.arguments.last().cloned())
                        .unwrap_or_else(|| "nonsense".into())
                }
                None => command.action = crate::engine::Action::End,
            },
        }
        command
    }
}
