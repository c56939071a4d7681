//! Loading a pack: each mod's data and script in turn, then one check of the whole.

use std::rc::Rc;

use super::drafts::Drafts;
use super::library::Library;
use super::sort::Sort;
use super::{Mod, Origins, Pack, compile};
use crate::engine::{Match, Setup, Snapshot};
use crate::formats::read_data;
use crate::rules::{Diagnostic, Fault, HookId, Problems, Ruleset, Span, Value};
use crate::script::Vm;

/// A ruleset, and the VM that holds its functions. Together they serve one match.
pub struct Loaded {
    /// The ruleset.
    pub rules: Rc<Ruleset>,
    /// Its scripts.
    pub(crate) scripts: Rc<Vm>,
    /// What works, but perhaps not as its authors meant.
    pub warnings: Problems,
    /// The tests of the file that [`Pack::load_tests`] was given.
    pub(crate) tests: Vec<TestCase>,
    /// Where each key of each definition was written.
    pub(crate) origins: Origins,
}

/// One test that a mod declares.
#[derive(Clone, Debug)]
pub struct TestCase {
    /// What it is called.
    pub name: String,
    /// The id of the scenario that its setup became.
    pub scenario: String,
    /// The seed of its match.
    pub seed: u64,
    /// What its match is handed, as if by one before.
    pub carry: Value,
    /// Its function.
    pub body: HookId,
    /// Where it was declared.
    pub span: Span,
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

    /// A VM in which none of the mods has run.
    ///
    /// # Errors
    /// As for [`Vm::new`].
    pub(crate) fn sandbox(&self) -> Result<Rc<Vm>, Fault> {
        Vm::new(Box::new(Library::new(self.clone())))
    }

    fn load_with(&self, tests: Option<TestFile>) -> Result<Loaded, Problems> {
        let library = Library::new(self.clone());
        let scripts = Vm::new(Box::new(library.clone()))?;
        if tests.is_some_and(|tests| tests.coverage) {
            scripts.count_lines();
        }
        let mut drafts = Drafts::new(&library, &scripts);
        for each in self.mods() {
            library.open(&each.manifest.id, "mod.toml");
            read_data_files(&library, each, &mut drafts);
            let tests = tests.filter(|tests| tests.owner == each.manifest.id).map(|tests| tests.path);
            if let Err(fault) = run_scripts(&library, each, tests, &scripts, &mut drafts) {
                // Later mods would only miss what this one failed to declare.
                drafts.problems.push(fault);
                return Err(drafts.problems);
            }
            drafts.apply_patches();
        }
        drafts.inherit();
        drafts.problems.check()?;
        let rules = compile::compile(&drafts, &library, scripts.hook_spans())?;
        scripts.seal(&rules, |id| drafts.numbers_of(id))?;
        let Drafts { warnings, tests, definitions, .. } = drafts;
        Ok(Loaded { rules: Rc::new(rules), scripts, warnings, tests, origins: Origins(definitions) })
    }
}

fn read_data_files(library: &Library, each: &Mod, drafts: &mut Drafts) {
    for (path, _) in each.files.files().filter(|(path, _)| !path.contains('/')) {
        // Windows takes no notice of case, so its users do not either.
        let name = path.to_lowercase();
        let Some((stem, "toml" | "csv" | "tsv")) = name.rsplit_once('.') else { continue };
        let Some((_, sort)) = Sort::FILES.iter().find(|file| file.0 == stem) else {
            // A file that is nearly one of ours would otherwise be passed over in silence.
            if let Some((meant, _)) =
                Sort::FILES.iter().find(|file| file.0.len() > 3 && strsim::osa_distance(file.0, stem) <= 1)
            {
                let message = format!("{}/{path} is not a file that is read", each.files.label());
                drafts
                    .problems
                    .push(Diagnostic::new(message).help(format!("did you mean `{}`?", name.replace(stem, meant))));
            }
            continue;
        };
        let node = library
            .open(&each.manifest.id, path)
            .and_then(|opened| opened.map(|(_, source)| read_data(&source)).transpose());
        if let Some(node) = node.and_then(|node| drafts.problems.keep(node.flatten())) {
            drafts.add_file(*sort, node);
        }
    }
}

fn run_scripts(
    library: &Library,
    each: &Mod,
    tests: Option<&str>,
    scripts: &Vm,
    drafts: &mut Drafts,
) -> Result<(), Fault> {
    let is_main = |path: &&str| ["main.lua", "main.luau"].iter().any(|main| main.eq_ignore_ascii_case(path));
    let mains: Vec<_> = each.files.files().map(|file| file.0).filter(is_main).collect();
    if let [one, other, ..] = mains[..] {
        return Err(Diagnostic::new(format!("{} has both {one} and {other}; keep one", each.files.label())));
    }
    for opened in mains.into_iter().chain(tests).filter_map(|path| library.open(&each.manifest.id, path)) {
        let (chunk, source) = opened?;
        scripts.run(&chunk, &source)?.into_iter().for_each(|declaration| drafts.declare(declaration));
    }
    Ok(())
}
