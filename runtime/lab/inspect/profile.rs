//! The time that each hook takes, measured by standing between a match and its scripts.

#![expect(clippy::disallowed_methods, reason = "measures time, which no rule reads")]

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::hook_names::hook_names;
use super::interpose::{Interposed, Watcher};
use crate::ai::Agent;
use crate::engine::{Input, Match, Reply, Scripts};
use crate::lab::simulate::Simulation;
use crate::mods::Pack;
use crate::rules::{Fault, HookId, Problems};

const HOOKS_SHOWN: usize = 25;
/// A simulation is profiled for at most so many matches, and so many commands of each.
const SAMPLE: (u64, u64) = (20, 10_000);

/// The time in each hook of some matches. It adds up over reloads.
#[derive(Default)]
pub struct Profile {
    stopwatches: Vec<Rc<Interposed<Stopwatch>>>,
}

/// What one hook has cost.
#[derive(Clone, Debug, Default, Serialize)]
pub struct HookTime {
    /// What it is, such as `ability frost:bolt apply`.
    pub hook: String,
    /// Its file and line.
    pub place: String,
    /// How often it was called.
    pub calls: u64,
    /// The time in it and in the methods that it called, without that in other hooks.
    pub seconds: f64,
}

struct Stopwatch {
    times: RefCell<Vec<HookTime>>,
    /// The time so far in the hooks that the running one has set off.
    nested: Cell<Duration>,
}

impl Profile {
    /// Plays the first matches of a simulation on this thread, and times their hooks.
    ///
    /// # Errors
    /// If the mods do not load, or a script fails.
    pub fn of(simulation: &Simulation) -> Result<Self, Problems> {
        let mut profile = Self::default();
        for number in 0..simulation.games.min(SAMPLE.0) {
            let loaded = simulation.pack.load()?;
            let mut setup = simulation.start.setup(&loaded.rules)?;
            setup.seed = setup.seed.wrapping_add(number);
            let mut game = loaded.start(setup)?;
            profile.attach(&mut game, &simulation.pack)?;
            while let Some(seat) = game.deciding().filter(|_| game.command_count() < SAMPLE.1) {
                if simulation.max_rounds.is_some_and(|last| game.round() > last) {
                    break;
                }
                let agent = simulation.start.players[seat.index()].agent(game.rules())?;
                let command = agent.unwrap_or(Agent::Random).decide(&mut game)?;
                let text = game.text(&command);
                game.play(&command).map_err(|rejection| rejection.into_fault(&text))?;
            }
        }
        Ok(profile)
    }

    /// Times the hooks of a match of these mods from now on, unless that is being done already.
    ///
    /// # Errors
    /// If the mods do not load.
    pub fn attach(&mut self, game: &mut Match, pack: &Pack) -> Result<(), Problems> {
        let scripts = game.scripts_mut().clone();
        if self.stopwatches.last().is_some_and(|last| std::ptr::addr_eq(Rc::as_ptr(last), Rc::as_ptr(&scripts))) {
            return Ok(());
        }
        let named = hook_names(&pack.load()?).into_iter().zip(&game.rules().hooks);
        let times = named.map(|(hook, place)| HookTime { hook, place: place.to_string(), ..HookTime::default() });
        let watcher = Stopwatch { times: RefCell::new(times.collect()), nested: Cell::default() };
        let stopwatch = Rc::new(Interposed { scripts, watcher });
        *game.scripts_mut() = stopwatch.clone();
        self.stopwatches.push(stopwatch);
        Ok(())
    }

    /// The hooks that were called, the costliest first.
    pub fn times(&self) -> Vec<HookTime> {
        let mut sums = BTreeMap::new();
        for time in
            self.stopwatches.iter().flat_map(|each| each.watcher.times.borrow().clone()).filter(|time| time.calls > 0)
        {
            let add =
                |sum: &mut HookTime| (sum.calls, sum.seconds) = (sum.calls + time.calls, sum.seconds + time.seconds);
            sums.entry((time.hook.clone(), time.place.clone())).and_modify(add).or_insert(time);
        }
        let mut times: Vec<_> = sums.into_values().collect();
        times.sort_by(|a, b| b.seconds.total_cmp(&a.seconds));
        times
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let times = self.times();
        let total: f64 = times.iter().map(|time| time.seconds).sum();
        write!(f, "{:>6} {:>10} {:>10} {:>9}  Hook", "Share", "ms", "Calls", "µs each")?;
        for HookTime { hook, place, calls, seconds } in times.iter().take(HOOKS_SHOWN) {
            let (share, each) = (100.0 * seconds / total, 1e6 * seconds / *calls as f64);
            write!(f, "\n{share:>5.1}% {:>10.2} {calls:>10} {each:>9.2}  {hook} ({place})", 1e3 * seconds)?;
        }
        if times.len() > HOOKS_SHOWN { write!(f, "\nand {} more", times.len() - HOOKS_SHOWN) } else { Ok(()) }
    }
}

impl Stopwatch {
    fn time<T>(&self, hook: HookId, run: impl FnOnce() -> T) -> T {
        let (outer, start) = (self.nested.take(), Instant::now());
        let result = run();
        let elapsed = start.elapsed();
        let time = &mut self.times.borrow_mut()[hook.0 as usize];
        time.calls += 1;
        time.seconds += elapsed.saturating_sub(self.nested.replace(outer + elapsed)).as_secs_f64();
        result
    }
}

impl Watcher for Stopwatch {
    fn call(
        &self,
        scripts: &dyn Scripts,
        game: &mut Match,
        hook: HookId,
        inputs: &[Input],
        reply: Reply,
    ) -> Result<(), Fault> {
        self.time(hook, || scripts.call(game, hook, inputs, reply))
    }

    fn measure(
        &self,
        scripts: &dyn Scripts,
        game: &mut Match,
        terms: &[HookId],
        inputs: &[Input],
        measures: &mut [f64],
    ) -> Result<(), Fault> {
        let mut each = terms.chunks(1).zip(measures.chunks_mut(1));
        each.try_for_each(|(term, measure)| self.time(term[0], || scripts.measure(game, term, inputs, measure)))
    }
}
