//! Loading a pack: each mod's data and script in turn, then one check of the whole.

use std::rc::Rc;

use super::columns::{lone_gaps, text_among_numbers, total_row};
use super::drafts::Drafts;
use super::findings::Findings;
use super::library::Library;
use super::sort::{Sort, is_main};
use super::unread::unread_files;
use super::{Mod, Origins, Pack, TestCase, compile};
use crate::engine::{Match, Setup, Snapshot};
use crate::files::extension;
use crate::formats::read_data;
use crate::rules::{Diagnostic, Fault, Node, Problems, Ruleset};
use crate::script::{Observer, Vm};

/// A ruleset, and the VM that holds its functions. Together they serve one match.
pub struct Loaded {
    /// The ruleset.
    pub rules: Rc<Ruleset>,
    /// Its scripts.
    pub(crate) scripts: Rc<Vm>,
    /// What works, but perhaps not as its authors meant.
    pub warnings: Problems,
    /// What is probably meant as it is, and so is told only to an author who asks.
    pub(crate) hints: Problems,
    /// The tests of the file that [`Pack::load_tests`] was given.
    pub(crate) tests: Vec<TestCase>,
    /// Where each key of each definition was written.
    pub(crate) origins: Origins,
}

/// A file of tests, which loads as the last part of its mod.
#[derive(Clone, Copy, Debug)]
pub struct TestFile<'a> {
    /// The id of the mod.
    pub owner: &'a str,
    /// The file's path in the mod.
    pub path: &'a str,
    /// Whether to count how often each line runs.
    pub coverage: bool,
}

impl Loaded {
    /// Starts a match.
    ///
    /// # Errors
    /// If the setup does not suit the scenario, or a script fails.
    pub fn start(self, setup: Setup) -> Result<Match, Fault> {
        Match::new(self.rules, self.scripts, setup)
    }

    /// The warnings, and the hints about one of the mods.
    pub(crate) fn advice_for(self, subject: &Mod) -> Problems {
        let is_own = |hint: &Diagnostic| hint.span.as_ref().is_some_and(|span| span.owner() == subject.manifest.id);
        Problems(self.warnings.0.into_iter().chain(self.hints.0.into_iter().filter(is_own)).collect())
    }

    /// Goes on from a snapshot, which these mods or earlier versions of them made.
    ///
    /// # Errors
    /// Everything in the snapshot that the rules lack or do not allow.
    pub fn restore(self, snapshot: &Snapshot) -> Result<Match, Problems> {
        Match::restore(self.rules, self.scripts, snapshot)
    }
}

impl Pack {
    /// Runs the mods in a fresh VM, and checks all that they declare.
    ///
    /// # Errors
    /// Every problem that can be found in one pass.
    pub fn load(&self) -> Result<Loaded, Problems> {
        self.load_with(None)
    }

    /// Loads the mods with one file of tests.
    ///
    /// # Errors
    /// As for [`Pack::load`].
    pub(crate) fn load_tests(&self, file: TestFile) -> Result<Loaded, Problems> {
        self.load_with(Some(file))
    }

    /// Loads the mods, and a file of tests if one is given, in a VM that an [`Observer`] can follow.
    /// `observer` follows the loading itself.
    ///
    /// # Errors
    /// As for [`Pack::load`].
    pub(crate) fn load_observable(
        &self,
        tests: Option<TestFile>,
        observer: Option<Rc<dyn Observer>>,
    ) -> Result<Loaded, Problems> {
        let (scripts, library) = self.new_vm()?;
        scripts.make_observable()?;
        let load = || self.load_into(scripts.clone(), library.clone(), tests);
        observer.map_or_else(load, |observer| scripts.observe(observer, load))
    }

    /// A VM in which none of the mods has run.
    ///
    /// # Errors
    /// As for [`Vm::new`].
    pub(crate) fn sandbox(&self) -> Result<Rc<Vm>, Fault> {
        Ok(self.new_vm()?.0)
    }

    fn new_vm(&self) -> Result<(Rc<Vm>, Library), Fault> {
        let library = Library::new(self.clone());
        Ok((Vm::new(Box::new(library.clone()))?, library))
    }

    fn load_with(&self, tests: Option<TestFile>) -> Result<Loaded, Problems> {
        let (scripts, library) = self.new_vm()?;
        self.load_into(scripts, library, tests)
    }

    fn load_into(&self, scripts: Rc<Vm>, library: Library, tests: Option<TestFile>) -> Result<Loaded, Problems> {
        if tests.is_some_and(|tests| tests.coverage) {
            scripts.count_lines();
        }
        let mut drafts = Drafts::new(&library, &scripts);
        let ran = self.mods().iter().try_for_each(|each| {
            library.open(&each.manifest.id, "mod.toml");
            read_data_files(&library, each, &mut drafts);
            let tests = tests.filter(|tests| tests.owner == each.manifest.id).map(|tests| tests.path);
            run_scripts(&library, each, tests, &scripts, &mut drafts).map(|()| drafts.apply_patches())
        });
        let mut findings = Findings::default();
        // A bad cell may be why a script failed, so it comes first.
        self.mods().iter().for_each(|each| check_required_tables(&library, each, &mut findings));
        if let Err(fault) = ran {
            // The rest would only miss what this script failed to declare.
            findings.extend(drafts.problems.0.into_iter().map(Box::new).chain([fault]));
            return Err(findings.into_failure());
        }
        for each in self.mods() {
            findings.extend(unread_files(each, |path| library.was_opened(&each.manifest.id, path)));
        }
        drafts.inherit();
        findings.extend(
            [&mut drafts.problems, &mut drafts.warnings].into_iter().flat_map(|found| found.0.drain(..)).map(Box::new),
        );
        let Some(rules) = compile::compile(&drafts, &library, scripts.hook_spans(), &mut findings) else {
            return Err(findings.into_failure());
        };
        scripts.seal(&rules, |id| drafts.numbers_of(id))?;
        let (Drafts { tests, definitions, .. }, Findings { warnings, hints, .. }) = (drafts, findings);
        Ok(Loaded { rules: Rc::new(rules), scripts, warnings, hints, tests, origins: Origins(definitions) })
    }
}

fn read_data_files(library: &Library, each: &Mod, drafts: &mut Drafts) {
    for (path, sort) in each.files.files().filter_map(|(path, _)| Some((path, Sort::of_file(path)?))) {
        match open_data(library, each, path) {
            Some(Ok(node)) => drafts.add_file(sort, node),
            Some(Err(fault)) => drafts.lose(fault),
            None => {}
        }
    }
}

/// Nothing declares the types of a table that a script requires, so its rows are compared with each other.
fn check_required_tables(library: &Library, each: &Mod, findings: &mut Findings) {
    let is_required = |path: &&str| {
        ["csv", "tsv"].contains(&&*extension(path))
            && Sort::of_file(path).is_none()
            && library.was_opened(&each.manifest.id, path)
    };
    for table in each
        .files
        .files()
        .map(|file| file.0)
        .filter(is_required)
        .filter_map(|path| open_data(library, each, path)?.ok())
    {
        let rows: Vec<_> =
            table.entries().unwrap_or_default().iter().map(|(id, row)| (id.as_str(), row, row)).collect();
        findings.extend(text_among_numbers(rows.iter().map(|row| row.1), |_| true));
        findings.extend(table.entries().ok().and_then(total_row));
        lone_gaps(&rows, |_| false).into_iter().for_each(|fault| findings.hints.push(fault));
    }
}

fn open_data(library: &Library, each: &Mod, path: &str) -> Option<Result<Node, Fault>> {
    library.open(&each.manifest.id, path)?.map_or_else(|fault| Some(Err(fault)), |(_, source)| read_data(&source))
}

fn run_scripts(
    library: &Library,
    each: &Mod,
    tests: Option<&str>,
    scripts: &Vm,
    drafts: &mut Drafts,
) -> Result<(), Fault> {
    let mains: Vec<_> = each.files.files().map(|file| file.0).filter(|path| is_main(path)).collect();
    if let [one, other, ..] = mains[..] {
        return Err(Diagnostic::new(format!("{} has both {one} and {other}; keep one", each.files.label())));
    }
    for opened in mains.into_iter().chain(tests).filter_map(|path| library.open(&each.manifest.id, path)) {
        let (chunk, source) = opened?;
        scripts.run(&chunk, &source)?.into_iter().for_each(|declaration| drafts.declare(declaration));
    }
    Ok(())
}
