//! Finding syntax errors in a mod that cannot be loaded yet, because it has no game or lacks a dependency.

use super::sort::Sort;
use super::{Mod, Pack};
use crate::files::Tree;
use crate::formats::read_data;
use crate::rules::{Fault, Problems, Source};
use crate::script::Vm;

/// Reads every script and data file that a match could use, and runs none.
pub(super) fn check_syntax(subject: &Mod) -> Result<(), Problems> {
    let (vm, mut problems) = (Pack::of(Vec::new(), None)?.sandbox()?, Problems::default());
    let paths = subject.files.files().map(|file| file.0);
    for path in paths.filter(|path| !path.starts_with("tests/") && !path.starts_with("templates/")) {
        problems.keep(check_file(subject, path, &vm));
    }
    problems.check()
}

fn check_file(subject: &Mod, path: &str, vm: &Vm) -> Result<(), Fault> {
    let is_used = Tree::is_script(path) || Sort::of_file(path).is_some();
    let Some(source) = is_used.then(|| subject.source(path)).flatten().transpose()? else { return Ok(()) };
    if !Tree::is_script(path) {
        return read_data(&source).transpose().map(drop);
    }
    // A script is compiled whole before its first statement runs. If that fails, the file itself gives the true place.
    let chunk = format!("{}/{path}", subject.manifest.id);
    let skipped = Source::new(&source.name, source.owner.clone(), format!("do return end {}", source.text));
    vm.run(&format!("{chunk}#syntax"), &skipped).or_else(|_| vm.run(&chunk, &source)).map(drop)
}
