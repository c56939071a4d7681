//! "Is it balanced?": the same matches between AIs, without the add-ons and with them.

use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;

use crate::host::Start;
use crate::lab::Shard;
use crate::lab::simulate::{Collector, Comparison, Design, Entry, Rate, Study};
use crate::mods::{Pack, Selection};
use crate::rules::{Diagnostic, Problems};

/// The most matches under each ruleset.
const MOST_GAMES: u64 = 10_000;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Balance {
    games: u64,
    seats: Vec<SeatBalance>,
    /// The report, as a page; or the address at which a server offers that.
    pub report: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SeatBalance {
    score: Rate,
    /// Its score in the game without add-ons, and the change from that. There are none if no add-on is in play, or the
    /// game alone lacks the scenario.
    base: Option<(Rate, Rate)>,
}

/// Plays `games` matches like `start` under each ruleset. `progress` is told how many of how many are done.
///
/// # Errors
/// If the mods do not load, a match fails, or `cancelled` is set.
pub fn balance(
    selection: &Selection,
    start: Start,
    games: u64,
    cancelled: &AtomicBool,
    progress: impl Fn(u64, u64),
) -> Result<Balance, Problems> {
    if !(1..=MOST_GAMES).contains(&games) {
        return Err(Diagnostic::new(format!("the workshop plays from 1 to {MOST_GAMES} matches")).into());
    }
    let pack = Pack::gather(selection)?;
    let game = pack.load()?.rules.label.span.owner().to_owned();
    // A study takes the first mod for the game, which may be in play only because an add-on depends on it.
    let name = pack.chosen().find(|chosen| chosen.0.manifest.id == game).map_or(&*game, |chosen| chosen.1).to_owned();
    let add_ons = selection.mods.iter().filter(|other| **other != name).cloned();
    let selection = Selection { mods: [name.clone()].into_iter().chain(add_ons).collect(), ..selection.clone() };

    let has_add_ons = selection.mods.len() > 1;
    let design = |comparison| Design {
        selection: selection.clone(),
        start: start.clone(),
        games,
        max_rounds: None,
        rotate: false,
        comparison,
    };
    let compared = has_add_ons.then(|| Study::new(design(Comparison::AgainstBase)).ok()).flatten();
    let study = compared.map_or_else(|| Study::new(design(Comparison::None)), Ok)?;

    // One core is left to the match.
    let jobs = std::thread::available_parallelism().map_or(1, |cores| cores.get().max(2) - 1);
    let (mut collector, mut done) = (Collector::new(&study.outline), 0);
    study.run(Shard::WHOLE, jobs, true, |entry| {
        done += u64::from(matches!(entry, Entry::Match(..)));
        progress(done, games * study.outline.variants.len() as u64);
        collector.take(entry);
        if cancelled.load(Ordering::Relaxed) { Err(Diagnostic::new("the matches were stopped")) } else { Ok(()) }
    })?;
    let results = collector.finish();
    let seat = |(_, scores): (String, Vec<Rate>)| {
        let score = scores[scores.len() - 1];
        SeatBalance { score, base: (scores.len() > 1).then(|| (scores[0], score.minus(scores[0]))) }
    };
    Ok(Balance { games, seats: results.scores().into_iter().map(seat).collect(), report: results.html() })
}
