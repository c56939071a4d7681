//! A study: the same matches under one ruleset or several, whole or in shards.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::run::{Portion, Stop};
use super::{Finished, Simulation, Statistics, Sweep};
use crate::ai::Agent;
use crate::files::write_atomically;
use crate::formats::Layout;
use crate::host::{Host, Player, Start, saves_folder};
use crate::lab::Shard;
use crate::mods::{Mod, Pack, Selection};
use crate::rules::{Fault, Problems, Ruleset, Seat};
use crate::session::title;

/// What is to be found out.
#[derive(Clone, Debug)]
pub struct Design {
    /// The game, then its add-ons.
    pub selection: Selection,
    /// The first match. With no players, `ai` takes each seat.
    pub start: Start,
    /// How many matches to play under each ruleset.
    pub games: u64,
    /// A match that outlasts this round is left unfinished.
    pub max_rounds: Option<u32>,
    /// Whether the players move on by one seat with each match.
    pub rotate: bool,
    /// The rulesets to compare.
    pub comparison: Comparison,
}

/// The rulesets of a study.
#[derive(Clone, Debug)]
pub enum Comparison {
    /// Only the selected one.
    None,
    /// The game without its add-ons, then with them.
    AgainstBase,
    /// One for each value of a number.
    Sweep(Sweep),
}

/// A design whose mods have been read and found sound.
pub struct Study {
    /// All that must be the same for shards to belong together, and that a report needs.
    pub outline: Outline,
    /// What the mods were warned of.
    pub warnings: Problems,
    start: Start,
    variants: Vec<Variant>,
}

struct Variant {
    selection: Selection,
    /// A mod that the selection lacks, because it is in no file.
    patch: Option<Mod>,
    pack: Pack,
    statistics: Statistics,
}

/// A study, as plain data.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    /// What players call the game and its scenario.
    pub title: String,
    /// The scenario's id and options.
    pub setup: String,
    /// The agents, as they sit in the first match.
    pub players: Vec<String>,
    /// Whether they move on by one seat with each match.
    pub rotate: bool,
    /// The seed of the first match.
    pub seed: u64,
    /// How many matches there are under each ruleset.
    pub games: u64,
    /// The round after which a match is left unfinished.
    pub max_rounds: Option<u32>,
    /// The number that is swept, if any.
    pub swept: Option<String>,
    /// The label and the hash of each ruleset.
    pub variants: Vec<(String, String)>,
    /// The shape of the last ruleset's board, if it can be drawn.
    pub board: Option<Layout>,
}

/// One line of a study's results. The matches of each ruleset come in order, then its `Done`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    /// A match of the ruleset at this position.
    Match(usize, Finished),
    /// The end of a ruleset's matches, with the seconds that they took and their statistics.
    Done(usize, f64, Option<Statistics>),
}

impl Study {
    /// Reads and checks every ruleset of a design, so that none fails to load an hour in.
    ///
    /// # Errors
    /// If one does not load, or lacks the scenario or an agent.
    pub fn new(design: Design) -> Result<Self, Problems> {
        let Design { selection, mut start, games, max_rounds, rotate, comparison } = design;
        let pack = Pack::gather(&selection)?;
        let loaded = pack.load()?;
        let rules = &loaded.rules;
        start.seat_by_default(rules, Player::ai(), Player::ai())?;
        let scenario = start.setup(rules)?.scenario;
        let mut outline = Outline {
            title: title(rules, scenario),
            setup: format!("{} {:?}", rules.scenarios.label(scenario).id, start.options),
            players: start.players.iter().map(|player| true_name(player, rules)).collect(),
            rotate,
            seed: start.seed,
            games,
            max_rounds,
            swept: if let Comparison::Sweep(sweep) = &comparison { Some(sweep.name()) } else { None },
            variants: Vec::new(),
            board: Layout::of(rules, rules.map(scenario)),
        };
        let mut variants = Vec::new();
        let mut add = |label: String, selection: &Selection, patch: Option<Mod>, own: Pack| {
            let rules = if own == pack { rules.clone() } else { own.load()?.rules };
            start.setup(&rules)?;
            outline.variants.push((label, rules.hash.clone()));
            variants.push(Variant {
                selection: selection.clone(),
                patch,
                pack: own,
                statistics: Statistics::blank(&rules),
            });
            Ok::<_, Problems>(())
        };
        match &comparison {
            Comparison::None => add(String::new(), &selection, None, pack.clone())?,
            Comparison::AgainstBase => {
                let base = Selection { mods: selection.mods.iter().take(1).cloned().collect(), ..selection.clone() };
                add("base".into(), &base, None, Pack::gather(&base)?)?;
                add("with mods".into(), &selection, None, pack.clone())?;
            }
            Comparison::Sweep(sweep) => {
                for &value in &sweep.values {
                    let patch = sweep.patch(&pack, rules, value)?;
                    let patched = Pack::of([pack.mods(), std::slice::from_ref(&patch)].concat(), pack.map().cloned())?;
                    add(value.to_string(), &selection, Some(patch), patched)?;
                }
            }
        }
        Ok(Self { outline, warnings: loaded.warnings, start, variants })
    }

    /// The matches of the last ruleset, on one thread and with nobody changing seats.
    pub fn simulation(&self) -> Simulation {
        self.simulation_of(&self.variants[self.variants.len() - 1], 1)
    }

    fn simulation_of(&self, variant: &Variant, jobs: usize) -> Simulation {
        let Outline { games, max_rounds, .. } = self.outline;
        Simulation { pack: variant.pack.clone(), start: self.start.clone(), games, jobs, max_rounds }
    }

    /// Plays a shard's matches on `jobs` threads, and hands the results to `take` as they come.
    ///
    /// # Errors
    /// What `take` returns, or the failure of the first match that fails. That match is saved.
    pub fn run(
        &self,
        shard: Shard,
        jobs: usize,
        statistics: bool,
        mut take: impl FnMut(Entry) -> Result<(), Fault>,
    ) -> Result<(), Problems> {
        let Outline { games, rotate, .. } = self.outline;
        for (position, variant) in self.variants.iter().enumerate() {
            let simulation = self.simulation_of(variant, jobs);
            let portion = Portion {
                indices: shard.indices(games),
                rotate,
                statistics: statistics.then(|| variant.statistics.clone()),
            };
            let played = simulation.play(portion, |finished| take(Entry::Match(position, finished)));
            let (seconds, statistics) =
                played.map_err(|stop| variant.explain(stop, &self.outline.variants[position].1))?;
            take(Entry::Done(position, seconds, statistics))?;
        }
        Ok(())
    }
}

/// A player's name, unless that only stands for `random`, as a level can.
fn true_name(player: &Player, rules: &Ruleset) -> String {
    if player.agent(rules) == Ok(Some(Agent::Random)) { "random".into() } else { player.clone().into() }
}

impl Variant {
    /// The problems, and where to find a save of the match that had them.
    fn explain(&self, stop: Stop, rules: &str) -> Problems {
        let Stop { mut problems, failed } = stop;
        if let (Some(failed), Some(fault)) = (failed, problems.0.first_mut()) {
            let advice = match self.save(rules, failed.0, failed.1) {
                Ok(path) => {
                    format!("the match is saved one command earlier: turnwright play --load {}", path.display())
                }
                Err(why) => format!("the match could not be saved: {why}"),
            };
            fault.help = Some(fault.help.take().map_or(advice.clone(), |help| format!("{help}\n{advice}")));
        }
        problems
    }

    /// Plays the first commands of a match again, this time with a history, and saves that.
    fn save(&self, rules: &str, start: Start, commands: u64) -> Result<PathBuf, Problems> {
        let folder = saves_folder()?;
        let name = format!("failed-{rules:.8}-{}", start.seed);
        let mut selection = self.selection.clone();
        if let Some(patch) = &self.patch {
            let folder = folder.join(&name);
            patch.files.files().try_for_each(|(path, bytes)| write_atomically(&folder.join(path), bytes))?;
            selection.mods.push(folder.to_string_lossy().into());
        }
        let mut host = Host::start(selection, start, Player::Human)?;
        for _ in 0..commands {
            let (seat, players) = (host.game().deciding().unwrap_or(Seat(1)), host.players());
            let player = players[seat.index()].clone();
            let command = host.suggest(&player)?;
            host.play(&command).map_err(|rejection| rejection.into_fault(&command))?;
        }
        let path = folder.join(name + ".save");
        host.save(&path)?;
        Ok(path)
    }
}
