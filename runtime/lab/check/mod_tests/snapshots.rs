//! Event snapshots: what a test's commands brought about, kept as text beside the test.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::mods::{Mod, TestCase};
use crate::rules::{Diagnostic, Fault};

const HEADING: &str = "== ";

pub(super) struct Snapshots {
    /// Where they are kept, if the mod is a folder.
    path: Option<PathBuf>,
    by_test: BTreeMap<String, Vec<String>>,
    changed: bool,
}

impl Snapshots {
    /// The snapshots of `tests/NAME.lua` are in `tests/NAME.snap`.
    pub fn read(subject: &Mod, test_file: &str) -> Result<Self, Fault> {
        let path = format!("{}.snap", test_file.rsplit_once('.').map_or(test_file, |parts| parts.0));
        let source = subject.source(&path).transpose()?;
        let lines: Vec<_> = source
            .iter()
            .flat_map(|source| source.text.lines())
            .map(str::trim_end)
            .filter(|line| !line.is_empty())
            .collect();
        let sections = lines.chunk_by(|_, next| !next.starts_with(HEADING));
        let section = |lines: &[&str]| {
            Some((lines[0].strip_prefix(HEADING)?.to_owned(), lines[1..].iter().map(|&line| line.to_owned()).collect()))
        };
        let folder = subject.files.origin().filter(|origin| origin.is_dir());
        Ok(Self {
            path: folder.map(|folder| folder.join(path)),
            by_test: sections.filter_map(section).collect(),
            changed: false,
        })
    }

    pub fn compare(&mut self, case: &TestCase, actual: &[String], update: bool) -> Result<(), Fault> {
        let actual: Vec<_> =
            actual.iter().map(|line| line.trim_end().to_owned()).filter(|line| !line.is_empty()).collect();
        let message = match self.by_test.get(case.name.trim_end()) {
            Some(expected) if *expected == actual => return Ok(()),
            _ if update => {
                self.by_test.insert(case.name.trim_end().to_owned(), actual);
                self.changed = true;
                return Ok(());
            }
            None => "this test has no snapshot yet".to_owned(),
            Some(expected) => {
                let line = expected.iter().zip(&actual).take_while(|(a, b)| a == b).count();
                let at = |lines: &[String]| {
                    lines.get(line).map_or("nothing more".into(), |text| format!("`{}`", text.trim()))
                };
                format!(
                    "the events differ from the snapshot at line {}: expected {}, got {}",
                    line + 1,
                    at(expected),
                    at(&actual)
                )
            }
        };
        Err(Diagnostic::new(message)
            .at(&case.span)
            .help("if the events are right, run the tests with --update".to_owned()))
    }

    pub fn write(&self) -> Result<(), Fault> {
        if !self.changed {
            return Ok(());
        }
        let path = self
            .path
            .as_ref()
            .ok_or_else(|| Diagnostic::new("snapshots can be written only for a mod that is a folder"))?;
        let sections: Vec<_> =
            self.by_test.iter().map(|(name, lines)| format!("{HEADING}{name}\n{}\n", lines.join("\n"))).collect();
        crate::files::write_atomically(path, sections.join("\n").as_bytes())
    }
}
