//! Running a mod's own tests, `tests/*.lua`, against the real rules.

mod harness;
mod snapshots;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use harness::Harness;
use snapshots::Snapshots;

use crate::ai::Agent;
use crate::engine::{Match, Reply, Setup, restore};
use crate::files::Tree;
use crate::formats::Opening;
use crate::mods::{Loaded, Mod, Pack, TestCase, TestFile};
use crate::rules::{Diagnostic, Fault, Node, Problems, Source};

/// The tests of one mod.
#[derive(Clone, Copy)]
pub struct TestRun<'a> {
    /// The mod and what it depends on.
    pub pack: &'a Pack,
    /// The mod.
    pub subject: &'a Mod,
    /// Only tests with this in their name or their file's are run.
    pub filter: &'a str,
    /// Whether to count which lines run.
    pub coverage: bool,
    /// Whether event snapshots that are missing or differ are written, not reported.
    pub update: bool,
}

/// How one test went.
pub struct TestResult<'a> {
    /// Its file in the mod.
    pub file: &'a str,
    /// Its name; empty if its file did not load.
    pub name: &'a str,
    /// What went wrong; nothing if it passed.
    pub problems: Problems,
    /// Its match as the test left it.
    pub game: Option<&'a mut Match>,
    /// Its commands and their events.
    pub log: &'a [String],
}

/// For each script of the mod, by its name: how often each line that has code was run.
pub type Coverage = BTreeMap<String, (Arc<Source>, BTreeMap<usize, u64>)>;

impl TestRun<'_> {
    /// Runs the tests in order, and hands over each result as it comes.
    pub fn run(&self, report: impl FnMut(TestResult)) -> Coverage {
        self.run_until(&Arc::default(), report)
    }

    /// The same, but once `cancelled` is set the running test fails and no further file is begun.
    pub(crate) fn run_until(&self, cancelled: &Arc<AtomicBool>, mut report: impl FnMut(TestResult)) -> Coverage {
        let mut coverage = Coverage::new();
        for path in test_files(self.subject).take_while(|_| !cancelled.load(Ordering::Relaxed)) {
            if let Err(problems) = self.run_file(path, cancelled, &mut coverage, &mut report) {
                report(TestResult { file: path, name: "", problems, game: None, log: &[] });
            }
        }
        coverage
    }

    pub(crate) fn run_file(
        &self,
        path: &str,
        cancelled: &Arc<AtomicBool>,
        coverage: &mut Coverage,
        report: &mut impl FnMut(TestResult),
    ) -> Result<(), Problems> {
        let file = TestFile { owner: &self.subject.manifest.id, path, coverage: self.coverage };
        let mut tests = LoadedTests::new(self.pack, self.subject, path, self.pack.load_tests(file)?)?;
        tests.cancelled = Some(cancelled.clone());
        for case in tests.matching(self.filter) {
            tests.run(case, self.update, &mut *report);
        }
        for (source, counts) in tests.loaded.scripts.line_counts() {
            let in_mod = source
                .name
                .strip_prefix(self.subject.files.label())
                .filter(|_| source.owner.as_deref() == Some(file.owner));
            if in_mod.is_some_and(|path| !path.starts_with("/tests/")) {
                let total = &mut coverage.entry(source.name.clone()).or_insert((source, BTreeMap::new())).1;
                counts.into_iter().for_each(|(line, count)| *total.entry(line).or_default() += count);
            }
        }
        Ok(tests.snapshots.write()?)
    }
}

/// The paths of a mod's files of tests.
pub fn test_files(subject: &Mod) -> impl Iterator<Item = &str> {
    let is_test =
        |path: &&str| path.strip_prefix("tests/").is_some_and(|name| !name.contains('/') && Tree::is_script(name));
    subject.files.files().map(|file| file.0).filter(is_test)
}

/// One file of tests, ready to run any of them any number of times.
pub struct LoadedTests {
    pub loaded: Loaded,
    /// Whether even the stock AI thinks in that VM, where a debugger can follow it.
    pub thinks_in_place: bool,
    /// Fails the running test once it is set.
    cancelled: Option<Arc<AtomicBool>>,
    subject: Mod,
    /// The same files in another VM.
    second: Loaded,
    path: String,
    snapshots: Snapshots,
}

impl LoadedTests {
    /// `loaded` is the pack with that file.
    pub fn new(pack: &Pack, subject: &Mod, path: &str, loaded: Loaded) -> Result<Self, Problems> {
        let second = pack.load_tests(TestFile { owner: &subject.manifest.id, path, coverage: false })?;
        Ok(Self {
            loaded,
            thinks_in_place: false,
            cancelled: None,
            subject: subject.clone(),
            second,
            path: path.into(),
            snapshots: Snapshots::read(subject, path)?,
        })
    }

    /// The positions of the tests with this in their name or their file's.
    pub fn matching(&self, filter: &str) -> Vec<usize> {
        let fits = |&case: &usize| self.loaded.tests[case].name.contains(filter) || self.path.contains(filter);
        (0..self.loaded.tests.len()).filter(fits).collect()
    }

    /// Runs one, and hands over its result. `update` is as in [`TestRun`].
    pub fn run<T>(&mut self, case: usize, update: bool, report: impl FnOnce(TestResult) -> T) -> T {
        let Self { loaded, second, snapshots, .. } = self;
        let (case, harness) = (&loaded.tests[case], Harness::new(Some(&*second).filter(|_| !self.thinks_in_place)));
        let harness = Rc::new(RefCell::new(harness));
        let (shared, vm) = (harness.clone(), Rc::downgrade(&loaded.scripts));
        loaded.scripts.set_harness(Rc::new(move |game, request, arguments| {
            if !Harness::only_looks(request) && vm.upgrade().is_some_and(|vm| vm.is_halted()) {
                return Err(Diagnostic::new("an expression may only look, and cannot move the test on"));
            }
            let mut harness =
                shared.try_borrow_mut().map_err(|_| Diagnostic::new("a rule cannot call the functions of a test"))?;
            harness.answer(game, request, arguments)
        }));
        let mut game =
            case.position.as_ref().map_or_else(|| start(loaded, case), |path| resume(loaded, &self.subject, path));
        game.iter_mut().zip(self.cancelled.clone()).for_each(|(game, flag)| game.cancel_by(flag));
        let passed = game.as_mut().map_err(|fault| fault.clone()).and_then(|game| {
            harness.borrow_mut().note_events(game);
            game.consult(case.body, &[], Reply::Ignore)?;
            harness.borrow().check_replay(second).map_err(|fault| fault.at(&case.span))?;
            harness.borrow().snapshot.as_ref().map_or(Ok(()), |events| snapshots.compare(case, events, update))
        });
        let (problems, log) = (passed.err().map(Problems::from).unwrap_or_default(), &harness.borrow().log);
        report(TestResult { file: &self.path, name: &case.name, problems, game: game.as_mut().ok(), log })
    }
}

fn start(loaded: &Loaded, case: &TestCase) -> Result<Match, Fault> {
    let rules = &loaded.rules;
    let mut setup =
        Setup { carry: case.carry.clone(), ..Setup::new(rules, rules.scenarios.find(&case.scenario)?, case.seed) };
    setup.minds.fill(Agent::named("ai", rules)?.mind(rules));
    Match::new(rules.clone(), loaded.scripts.clone(), setup)
}

/// The match that a file of the mod holds, brought up to date as a save would be.
fn resume(loaded: &Loaded, subject: &Mod, path: &Node) -> Result<Match, Fault> {
    let name = path.text()?;
    let source = subject.source(name).ok_or_else(|| path.fault(format!("the mod has no file `{name}`")))??;
    let damaged = |error| path.fault(format!("{name} holds no position: {error}"));
    let Opening { mods, state, .. } = serde_json::from_str(&source.text).map_err(damaged)?;
    let restored = |snapshot: &_| Match::restore(loaded.rules.clone(), loaded.scripts.clone(), snapshot);
    restore::up_to_date(&serde_json::from_value(state).map_err(damaged)?, &mods, restored).map_err(|problems| {
        path.fault(format!("{name} does not fit the mods as they are now")).help(problems.to_string())
    })
}
