//! Running the tests of the mods that a modder works on.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde::Serialize;

use super::own_mod::OwnMod;
use crate::lab::check::{TestResult, TestRun};
use crate::mods::{Mod, Pack, with_dependencies};
use crate::rules::Problems;
use crate::session::Problem;

const LOG_SHOWN: usize = 30;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TestOutcome {
    /// What a user calls its file.
    file: String,
    /// Empty if its file did not load.
    name: String,
    /// None if it passed.
    problems: Vec<Problem>,
    /// The last commands and events of one that failed.
    log: Vec<String>,
}

/// The modder's own mods or, if there are none, those that were chosen.
pub fn subjects(pack: &Pack) -> Vec<Mod> {
    let own: Vec<_> = OwnMod::all(pack).into_iter().map(|own| own.found.clone()).collect();
    if own.is_empty() { pack.chosen().map(|chosen| chosen.0.clone()).collect() } else { own }
}

/// What `turnwright test` loads for a mod: it and what it depends on. One that names no game gets the whole pack.
pub(super) fn pack_for(pack: &Pack, subject: &Mod) -> Result<Pack, Problems> {
    let needed = with_dependencies(subject, pack.mods());
    Pack::of(if needed.iter().any(Mod::is_game) { needed } else { pack.mods().to_vec() }, None)
}

/// Runs the tests of [`subjects`] until `cancelled` is set. `progress` is told how many are done.
///
/// # Errors
/// If the mods do not go together.
pub fn run_tests(
    pack: &Pack,
    cancelled: &Arc<AtomicBool>,
    progress: impl Fn(usize),
) -> Result<Vec<TestOutcome>, Problems> {
    let mut outcomes = Vec::new();
    for subject in &subjects(pack) {
        let run = TestRun { pack: &pack_for(pack, subject)?, subject, filter: "", coverage: false, update: false };
        run.run_until(cancelled, |TestResult { file, name, problems, log, .. }| {
            let shown = if problems.0.is_empty() { 0 } else { LOG_SHOWN };
            outcomes.push(TestOutcome {
                file: format!("{}/{file}", subject.files.label()),
                name: name.into(),
                problems: Problem::list(&problems),
                log: log[log.len().saturating_sub(shown)..].to_vec(),
            });
            progress(outcomes.len());
        });
    }
    Ok(outcomes)
}
