//! A mod's tests as a target. Each test is a part.

use std::rc::Rc;

use super::configuration::Configuration;
use super::target::{Follower, Program, Target};
use crate::lab::check::{LoadedTests, test_files};
use crate::mods::{Mod, Pack, Selection, TestFile};
use crate::rules::{Diagnostic, Problems};
use crate::script::Observer;

pub struct TestsOfMod {
    pack: Pack,
    files: Vec<File>,
    /// The position of a file, and that of one of its tests or none for its loading.
    parts: Vec<(usize, Option<usize>)>,
}

struct File {
    subject: Mod,
    path: String,
    /// None if it does not load.
    tests: Option<LoadedTests>,
}

impl File {
    fn load(&self, pack: &Pack, observer: Option<Rc<dyn Observer>>) -> Result<LoadedTests, Problems> {
        let file = TestFile { owner: &self.subject.manifest.id, path: &self.path, coverage: false };
        LoadedTests::new(pack, &self.subject, &self.path, pack.load_observable(Some(file), observer)?)
    }
}

impl TestsOfMod {
    pub fn new(name: &str, configuration: &Configuration) -> Result<Self, Problems> {
        let (pack, subjects) = Pack::around(name, &Selection { mods: configuration.mods.clone(), map: None })?;
        let (mut files, mut parts) = (Vec::new(), Vec::new());
        for (subject, path) in subjects.iter().flat_map(|each| test_files(each).map(move |path| (each, path))) {
            let mut file = File { subject: subject.clone(), path: path.into(), tests: None };
            file.tests = file.load(&pack, None).ok();
            let cases: Vec<_> = file.tests.iter().flat_map(|tests| tests.matching(&configuration.filter)).collect();
            if file.tests.is_none() || (configuration.loading && !cases.is_empty()) {
                parts.push((files.len(), None));
            }
            parts.extend(cases.into_iter().map(|case| (files.len(), Some(case))));
            file.tests.iter_mut().for_each(|tests| tests.thinks_in_place = configuration.trials);
            files.push(file);
        }
        if parts.is_empty() {
            let message = match files.is_empty() {
                true => format!("{name} has no Lua files in its folder `tests`"),
                false => format!("no test has {:?} in its name or its file's", configuration.filter),
            };
            return Err(Diagnostic::new(message).into());
        }
        Ok(Self { pack, files, parts })
    }
}

impl Target for TestsOfMod {
    fn program(&self) -> Option<Program> {
        Some(Program::new(&self.pack, self.files.iter().flat_map(|file| &file.tests).map(|tests| &tests.loaded)))
    }

    fn part_count(&self) -> usize {
        self.parts.len()
    }

    fn title(&self, part: usize) -> String {
        let (file, case) = (&self.files[self.parts[part].0], self.parts[part].1);
        let name = file.tests.as_ref().zip(case).map_or("loading", |(tests, case)| &tests.loaded.tests[case].name);
        format!("{}: {name}", file.path)
    }

    fn run(&mut self, part: usize, follower: Rc<dyn Follower>) -> Result<Vec<String>, Problems> {
        let (file, case) = (&mut self.files[self.parts[part].0], self.parts[part].1);
        let Some((tests, case)) = file.tests.as_mut().zip(case) else {
            return file.load(&self.pack, Some(follower)).map(|_| Vec::new());
        };
        let problems =
            tests.loaded.scripts.clone().observe(follower, || tests.run(case, false, |result| result.problems));
        if problems.0.is_empty() { Ok(vec!["passed".into()]) } else { Err(problems) }
    }
}
