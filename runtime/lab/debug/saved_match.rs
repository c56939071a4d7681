//! A save as a target. Each command is a part.
//!
//! A command starts from the state that the save has for it, so each is seen as it was played, even if
//! the mods have changed since. It runs under the mods as they are now, whose files the editor shows.

use std::path::Path;
use std::rc::Rc;

use super::configuration::Configuration;
use super::rerun::Rerun;
use super::target::{Follower, Program, Target};
use crate::formats::Played;
use crate::host::Opened;
use crate::mods::Loaded;
use crate::rules::{Diagnostic, Problems};
use crate::session::Player;

#[derive(PartialEq)]
enum Part {
    Loading,
    Setup,
    /// `number` counts from 1, over all segments.
    Command {
        segment: usize,
        position: usize,
        number: usize,
    },
    /// A command that is tried after the last.
    Attempt(String),
}

pub struct SavedMatch {
    opened: Opened,
    /// None if the mods do not load. Their loading is then the only part.
    loaded: Option<Rc<Loaded>>,
    program: Program,
    parts: Vec<Part>,
    first_part: usize,
    trials: bool,
}

impl SavedMatch {
    pub fn open(path: &Path, configuration: &Configuration) -> Result<Self, Problems> {
        let mut save = Self::read(path, configuration, None)?;
        let count = save.commands().count();
        if let Some(from) = configuration.from.filter(|from| !(1..=count).contains(from)) {
            return Err(Diagnostic::new(format!("`from` is {from}, and the save has {count} commands")).into());
        }
        let is_first =
            |part: &Part| matches!(part, Part::Command { number, .. } if Some(*number) == configuration.from);
        let from = save.parts.iter().position(is_first);
        let attempt = configuration.attempt.clone().map(|command| save.attempt(command));
        Ok(Self { first_part: from.or(attempt).unwrap_or(0), ..save })
    }

    /// If the mods are those of `earlier`, they are not loaded again.
    pub fn read(path: &Path, configuration: &Configuration, earlier: Option<&Self>) -> Result<Self, Problems> {
        let opened = Opened::read(path, &configuration.mods)?;
        let (loaded, program) = match earlier.filter(|earlier| earlier.opened.pack == opened.pack) {
            Some(earlier) => (earlier.loaded.clone(), earlier.program.clone()),
            None => {
                let loaded = opened.pack.load_observable(None, None).ok().map(Rc::new);
                (loaded.clone(), Program::new(&opened.pack, loaded.as_deref()))
            }
        };
        let mut parts = Vec::from_iter((configuration.loading || loaded.is_none()).then_some(Part::Loading));
        if loaded.is_some() {
            let lengths = opened.segments.iter().map(|segment| segment.commands.len()).enumerate();
            let places = lengths.flat_map(|(segment, length)| (0..length).map(move |position| (segment, position)));
            parts.push(Part::Setup);
            parts.extend((1..).zip(places).map(|(number, (segment, position))| Part::Command {
                segment,
                position,
                number,
            }));
        }
        Ok(Self { opened, loaded, program, parts, first_part: 0, trials: configuration.trials })
    }

    /// Adds a command to try after the last, and returns the part that says what comes of it.
    pub fn attempt(&mut self, command: String) -> usize {
        self.parts.extend(self.loaded.is_some().then_some(Part::Attempt(command)));
        self.parts.len() - 1
    }

    /// The first part that an earlier reading of the same file did not have.
    pub fn first_part_after(&self, earlier: &Self) -> usize {
        let is_same_match = earlier.opened.segments[0].opening == self.opened.segments[0].opening;
        let common = earlier.commands().zip(self.commands()).take_while(|(old, new)| old == new).count();
        let setup = self.parts.iter().position(|part| *part == Part::Setup);
        setup.filter(|_| is_same_match).map_or(0, |setup| setup + 1 + common)
    }

    fn commands(&self) -> impl Iterator<Item = &Played> {
        self.opened.segments.iter().flat_map(|segment| &segment.commands)
    }
}

impl Target for SavedMatch {
    fn program(&self) -> Option<Program> {
        Some(self.program.clone())
    }

    fn part_count(&self) -> usize {
        self.parts.len()
    }

    fn first_part(&self) -> usize {
        self.first_part
    }

    fn title(&self, part: usize) -> String {
        match &self.parts[part] {
            Part::Loading => "loading".into(),
            Part::Setup => "the setup".into(),
            &Part::Command { segment, position, number } => {
                let played = &self.opened.segments[segment].commands[position];
                format!("command {number}, {}> {}", played.seat, played.command)
            }
            Part::Attempt(command) => format!("trying `{command}`"),
        }
    }

    fn run(&mut self, part: usize, follower: Rc<dyn Follower>) -> Result<Vec<String>, Problems> {
        let Opened { lineup, segments, pack, .. } = &mut self.opened;
        let players: Vec<_> = lineup.players.iter().cloned().map(Player::from).collect();
        let rerun = |loaded| Rerun { loaded, follower: follower.clone(), players: &players, trials: self.trials };
        let last = segments.len() - 1;
        Ok(match (&self.parts[part], self.loaded.as_deref().map(rerun)) {
            (Part::Loading, _) | (_, None) => pack.load_observable(None, Some(follower)).map(|_| Vec::new())?,
            (Part::Setup, Some(rerun)) => rerun.setup(&mut segments[0])?,
            (&Part::Command { segment, position, .. }, Some(rerun)) => {
                rerun.command(&mut segments[segment], position)?
            }
            (Part::Attempt(command), Some(rerun)) => rerun.attempt(&mut segments[last], command)?,
        })
    }
}
