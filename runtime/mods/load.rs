//! Loading a pack: each mod's data and script in turn, then one check of the whole.

use std::rc::Rc;

use super::drafts::{Drafts, Sort};
use super::library::Library;
use super::{Mod, Pack, compile};
use crate::engine::{Match, Setup};
use crate::formats::read_data;
use crate::rules::{Diagnostic, Fault, Problems, Ruleset};
use crate::script::Vm;

/// A ruleset, and the VM that holds its functions. Together they serve one match.
pub struct Loaded {
    /// The ruleset.
    pub rules: Rc<Ruleset>,
    /// Its scripts.
    pub scripts: Rc<Vm>,
    /// What works, but perhaps not as its authors meant.
    pub warnings: Problems,
}

impl Loaded {
    /// Starts a match.
    ///
    /// # Errors
    /// As for [`Match::new`].
    pub fn start(self, setup: Setup) -> Result<Match, Fault> {
        Match::new(self.rules, self.scripts, setup)
    }
}

impl Pack {
    /// Runs the mods in a fresh VM, and checks all that they declare.
    ///
    /// # Errors
    /// Every problem that can be found in one pass.
    pub fn load(&self) -> Result<Loaded, Problems> {
        let library = Library::new(self.clone());
        let scripts = Vm::new(Box::new(library.clone()))?;
        let mut drafts = Drafts::new(&library, &scripts);
        for each in self.mods() {
            library.open(&each.manifest.id, "mod.toml");
            read_data_files(&library, each, &mut drafts);
            if let Err(fault) = run_main(&library, each, &scripts, &mut drafts) {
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
        let warnings = std::mem::take(&mut drafts.warnings);
        Ok(Loaded { rules: Rc::new(rules), scripts, warnings })
    }
}

fn read_data_files(library: &Library, each: &Mod, drafts: &mut Drafts) {
    for (path, _) in each.files.files().filter(|(path, _)| !path.contains('/')) {
        let Some((stem, "toml" | "csv")) = path.rsplit_once('.') else { continue };
        let Some((_, sort)) = Sort::FILES.iter().find(|file| file.0 == stem) else {
            // A file that is nearly one of ours would otherwise be passed over in silence.
            if let Some((meant, _)) = Sort::FILES
                .iter()
                .find(|file| file.0.len() > 3 && strsim::osa_distance(file.0, &stem.to_lowercase()) <= 1)
            {
                let message = format!("{}/{path} is not a file that is read", each.files.label());
                drafts
                    .problems
                    .push(Diagnostic::new(message).help(format!("did you mean `{}`?", path.replace(stem, meant))));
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

fn run_main(library: &Library, each: &Mod, scripts: &Vm, drafts: &mut Drafts) -> Result<(), Fault> {
    let mut mains = ["main.lua", "main.luau"].into_iter().filter_map(|path| library.open(&each.manifest.id, path));
    let Some((chunk, source)) = mains.next().transpose()? else { return Ok(()) };
    if mains.next().is_some() {
        return Err(Diagnostic::new(format!("{} has both main.lua and main.luau; keep one", each.files.label())));
    }
    scripts.run(&chunk, &source)?.into_iter().for_each(|declaration| drafts.declare(declaration));
    Ok(())
}
