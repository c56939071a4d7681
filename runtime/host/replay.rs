//! Playing a history's commands again, to find the first event that comes out otherwise.

use std::fmt;
use std::path::Path;

use serde_json::Value as Json;

use super::Host;
use super::loading::{Opened, read_history};
use crate::engine::{Match, restore};
use crate::formats::Report;
use crate::mods::{Loaded, Pack};
use crate::present::Wording;
use crate::rules::{ModInfo, Problems};
use crate::session::Segment;

/// A saved match, run again under the mods that made it or else as they are now.
#[derive(Clone, Debug)]
pub struct Replay {
    /// What players call its game and scenario.
    pub title: String,
    /// Each stretch that was played under one ruleset.
    pub segments: Vec<Rerun>,
}

/// One segment of a [`Replay`].
#[derive(Clone, Debug)]
pub struct Rerun {
    /// The numbers of its commands, counted from 1 over the whole match.
    pub commands: std::ops::Range<usize>,
    /// How the rules at hand differ from those that it was played under; empty if they do not.
    pub other_rules: Vec<String>,
    /// Where it first comes out otherwise.
    pub difference: Option<Difference>,
}

/// The first place where a history and its rerun part.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Difference {
    /// How many commands of the match come out as they did.
    pub after: usize,
    /// The command that does not; none if the start does not.
    pub command: Option<String>,
    /// What happened then.
    pub was: String,
    /// What happens now.
    pub now: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.command {
            Some(command) => write!(f, "Command {}, `{command}`, comes out otherwise.", self.after + 1)?,
            None => write!(f, "The start comes out otherwise.")?,
        }
        write!(f, "\n  was: {}\n  now: {}", self.was, self.now)
    }
}

impl Replay {
    /// Reads a save and runs each of its segments again. `extra_mods` are as for [`Host::load`].
    ///
    /// # Errors
    /// If the file is damaged or too new, or its mods are missing or do not load.
    pub fn of(path: &Path, extra_mods: &[String]) -> Result<Self, Problems> {
        let Opened { lineup, mut segments, pack, .. } = Opened::read(path, extra_mods)?;
        let present = pack.load()?;
        let (mut reruns, mut first) = (Vec::new(), 0);
        for (index, segment) in segments.iter_mut().enumerate() {
            let (rules, mods) = (&segment.opening.rules, &segment.opening.mods);
            let former = (*rules != present.rules.hash && extra_mods.is_empty()).then(|| pack.as_played(rules, mods));
            let former = former.flatten().map(|found| found.2);
            let loaded = former.as_ref().unwrap_or(&present);
            let same_rules = segment.opening.rules == loaded.rules.hash;
            let other_rules = if same_rules { Vec::new() } else { changes(&segment.opening.mods, &loaded.rules.mods) };
            let difference = rerun(segment, loaded, index == 0, first);
            reruns.push(Rerun { commands: first + 1..first + 1 + segment.commands.len(), other_rules, difference });
            first += segment.commands.len();
        }
        Ok(Self { title: lineup.title, segments: reruns })
    }

    /// A save as it was recorded: each command, and under it its events. It needs none of its mods.
    ///
    /// # Errors
    /// If the file is damaged or too new.
    pub fn transcript_of(path: &Path) -> Result<Vec<String>, Problems> {
        Ok(transcript(&read_history(path)?.1))
    }
}

impl Host {
    /// What the last edit changed: the first event that comes out otherwise when the commands that
    /// were played under the rules before it are run under the present ones.
    ///
    /// # Errors
    /// If the mods fail to load a second time.
    pub fn first_difference(&mut self) -> Result<Option<Difference>, Problems> {
        self.played_before_edit(self.history.earlier.len()).first_difference()
    }

    /// What that takes, so that it can be done on another thread. `closed` is how many segments the edit left behind it.
    pub(crate) fn played_before_edit(&self, closed: usize) -> PlayedBeforeEdit {
        let earlier = &self.history.earlier[..closed.min(self.history.earlier.len())];
        // A line of the console splits what was played under one ruleset.
        let alike = earlier.chunk_by(|a, b| a.opening.rules == b.opening.rules).next_back().unwrap_or_default();
        let before = &earlier[..earlier.len() - alike.len()];
        let first = before.iter().map(|segment| segment.commands.len()).sum();
        PlayedBeforeEdit { pack: self.pack.clone(), segments: alike.to_vec(), is_first: before.is_empty(), first }
    }
}

/// The commands that were played under earlier rules, and the present mods.
pub(crate) struct PlayedBeforeEdit {
    pack: Pack,
    segments: Vec<Segment>,
    /// Whether they begin the match.
    is_first: bool,
    /// How many commands come before them.
    first: usize,
}

impl PlayedBeforeEdit {
    pub fn first_difference(self) -> Result<Option<Difference>, Problems> {
        let (loaded, mut first) = (self.pack.load()?, self.first);
        Ok(self.segments.into_iter().enumerate().find_map(|(index, mut segment)| {
            let difference = rerun(&mut segment, &loaded, self.is_first && index == 0, first);
            first += segment.commands.len();
            difference.filter(|difference| difference.command.is_some())
        }))
    }
}

/// `first` is how many commands come before the segment. The match's first segment is run from its
/// seed, and any other from its snapshot.
fn rerun(segment: &mut Segment, loaded: &Loaded, is_first: bool, first: usize) -> Option<Difference> {
    let failed = |after, command: Option<&String>, was: &[Report], why: String| Difference {
        after,
        command: command.cloned(),
        was: was.first().map_or("nothing".into(), |report| text(&report.event)),
        now: why,
    };
    let restored = |snapshot: &_| Match::restore(loaded.rules.clone(), loaded.scripts.clone(), snapshot);
    let mut start = || {
        let snapshot = segment.snapshot_after(0)?;
        if !is_first {
            return restore::up_to_date(&snapshot, &segment.opening.mods, restored);
        }
        let mut game = restored(&snapshot)?;
        game.restart(game.setup().seed)?;
        Ok::<_, Problems>(game)
    };
    let mut game = match start() {
        Ok(game) => game,
        Err(problems) => return Some(failed(first, None, &segment.opening.events, problems.to_string())),
    };
    if let Some((was, now)) = compare_events(&segment.opening.events, &game).filter(|_| is_first) {
        return Some(Difference { after: first, command: None, was, now });
    }
    for (after, played) in (first..).zip(&segment.commands) {
        let play = |game: &mut Match| game.parse(&played.command).and_then(|command| game.play(&command).map(drop));
        if let Err(rejection) = game.as_seat(played.seat, play).flatten() {
            return Some(failed(after, Some(&played.command), &played.events, rejection.to_string()));
        }
        if let Some((was, now)) = compare_events(&played.events, &game) {
            return Some(Difference { after, command: Some(played.command.clone()), was, now });
        }
    }
    // Variables change without events, so under the same rules the end is compared too.
    let ends_alike = segment.opening.rules != loaded.rules.hash
        || segment.snapshot_after(segment.commands.len()).is_ok_and(|end| end.hash() == game.hash());
    (!ends_alike).then(|| Difference {
        after: (first + segment.commands.len()).saturating_sub(1),
        command: segment.commands.last().map(|played| played.command.clone()),
        was: "the saved state".into(),
        now: "another state, after the same events".into(),
    })
}

/// Whether two events say the same. Mods may reword their events, so only the data counts.
pub fn same_event(one: &Json, other: &Json) -> bool {
    let data = |event: &Json| {
        let mut fields = event.as_object()?.clone();
        fields.retain(|key, _| key != "text" && key != Wording::MESSAGE_KEY);
        Some(fields)
    };
    data(one) == data(other)
}

/// The first event of the last command that is not as recorded: what it was, and what it is.
pub fn compare_events(recorded: &[Report], game: &Match) -> Option<(String, String)> {
    let now: Vec<_> = game.events().iter().filter_map(|event| game.event_json(event, None)).collect();
    let pairs = (0..recorded.len().max(now.len()))
        .map(|index| (recorded.get(index).map(|report| &report.event), now.get(index)));
    let (was, now) =
        pairs.into_iter().find(|&(was, now)| was.zip(now).is_none_or(|(was, now)| !same_event(was, now)))?;
    Some((was.map_or("nothing more".into(), text), now.map_or("nothing more".into(), text)))
}

fn text(event: &Json) -> String {
    event["text"].as_str().unwrap_or_default().replace(char::is_control, " ")
}

fn transcript(segments: &[Segment]) -> Vec<String> {
    let events =
        |events: &[Report]| events.iter().map(|report| format!("    {}", text(&report.event))).collect::<Vec<_>>();
    let mut lines = Vec::new();
    for segment in segments {
        lines.extend(events(&segment.opening.events));
        for played in &segment.commands {
            lines.push(format!("{}> {}", played.seat, played.command.replace(char::is_control, " ")));
            lines.extend(events(&played.events));
        }
    }
    lines
}

fn changes(then: &[ModInfo], now: &[ModInfo]) -> Vec<String> {
    let changed = then.iter().filter_map(|old| match now.iter().find(|new| new.id == old.id) {
        None => Some(format!("`{}` {} is not loaded", old.id, old.version)),
        Some(new) if new.version != old.version => {
            Some(format!("`{}` was {} and is {}", old.id, old.version, new.version))
        }
        Some(new) => (new.hash != old.hash).then(|| format!("the files of `{}` differ", old.id)),
    });
    let added =
        now.iter().filter(|new| then.iter().all(|old| old.id != new.id)).map(|new| format!("`{}` is new", new.id));
    let changes: Vec<_> = changed.chain(added).collect();
    if changes.is_empty() { vec!["the map or the runtime's Lua library differs".into()] } else { changes }
}
