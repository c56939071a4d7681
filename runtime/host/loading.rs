//! Opening a save, under the mods as they are now or else as they were.

use std::path::Path;

use super::{Host, Player, Undo};
use crate::formats::{ChosenMod, Lineup, SaveRecord, parse_save, read_save};
use crate::mods::{self, CustomMap, Loaded, MapChoice, Pack, Selection};
use crate::rules::{Diagnostic, Fault, ModInfo, Problems};
use crate::session::{History, Seating, Segment, Session};

/// A save that has been read, and the mods that it would be played with.
#[derive(Clone)]
pub(crate) struct Opened {
    pub lineup: Lineup,
    /// At least one.
    pub segments: Vec<Segment>,
    pub selection: Selection,
    pub pack: Pack,
    /// Notes of the mods that it does without.
    pub warnings: Problems,
}

impl Opened {
    pub fn read(path: &Path, extra_mods: &[String]) -> Result<Self, Problems> {
        Self::of(read_history(path)?, extra_mods)
    }

    fn of((lineup, segments): (Lineup, Vec<Segment>), extra_mods: &[String]) -> Result<Self, Problems> {
        let (selection, warnings) = selection_of(&lineup, &segments, extra_mods)?;
        Ok(Self { pack: Pack::gather(&selection)?, lineup, segments, selection, warnings })
    }
}

impl Host {
    /// Goes on with a saved match. The file is only read. `extra_mods` are loaded too, and stand in
    /// for saved mods with the same ids. A match that does not fit the installed mods opens under the
    /// versions that they replaced.
    ///
    /// # Errors
    /// If the file is damaged or too new, or else everything that it needs and the mods lack.
    pub fn load(path: &Path, extra_mods: &[String]) -> Result<Self, Problems> {
        Self::open(Opened::read(path, extra_mods)?)
    }

    fn open(opened: Opened) -> Result<Self, Problems> {
        let played = &opened.segments.last().ok_or_else(|| Diagnostic::new("the save holds no match"))?.opening;
        let problems = match opened.pack.load() {
            Ok(loaded) if loaded.rules.hash == played.rules => return Self::go_on_from(opened, loaded),
            present => match present.and_then(|loaded| Self::go_on_from(opened.clone(), loaded)) {
                Ok(host) => return Ok(host),
                Err(problems) => problems,
            },
        };
        let (selection, pack, loaded) = opened.pack.as_played(&played.rules, &played.mods).ok_or(problems)?;
        let mut opened = Opened { selection, pack, ..opened };
        let note = "the match does not fit the mods as they are now, so it goes on under those that it was saved with";
        opened.warnings.push(Diagnostic::new(note).into_warning());
        Self::go_on_from(opened, loaded)
    }

    fn go_on_from(opened: Opened, mut loaded: Loaded) -> Result<Self, Problems> {
        let Opened { lineup, mut segments, selection, pack, mut warnings } = opened;
        let current = segments.pop().ok_or_else(|| Diagnostic::new("the save holds no match"))?;
        let [players, sitting_out] =
            [lineup.players, lineup.sitting_out].map(|names| names.into_iter().map(Player::from).collect());
        warnings.0.append(&mut loaded.warnings.0);
        let mut session =
            Session::resume(pack, loaded, Seating::new(players, sitting_out), History::new(segments, current))?;
        session.undo_limit = if lineup.rewind { Undo::Rewind } else { Undo::Fair };
        let mut host = Self::new(session, selection, warnings);
        host.set_guest_keys(lineup.guests);
        Ok(host)
    }

    /// A saved match to take this one's place. Where the save uses a mod that this match does, it
    /// gets this match's copy.
    ///
    /// # Errors
    /// As for [`Host::load`].
    pub(crate) fn load_in_place(&self, path: &Path) -> Result<Self, Problems> {
        let (lineup, segments) = read_history(path)?;
        let is_used =
            |id: &String| segments.last().is_some_and(|segment| segment.opening.mods.iter().any(|info| info.id == *id));
        let shared = self.pack.chosen().filter(|(each, _)| is_used(&each.manifest.id));
        let shared: Vec<_> = shared.map(|(_, name)| name.to_owned()).collect();
        Self::open(Opened::of((lineup, segments), &shared)?)
    }
}

/// A save's last lineup, and the segments that stand.
pub(super) fn read_history(path: &Path) -> Result<(Lineup, Vec<Segment>), Fault> {
    history_of(read_save(path)?).map_err(|why| damaged(&path.display().to_string(), why))
}

/// Says why the contents of a file are not a whole save. Its mods may still be missing.
pub(crate) fn check_save(name: &str, bytes: &[u8]) -> Result<(), Fault> {
    history_of(parse_save(name, bytes)?).map(drop).map_err(|why| damaged(name, why))
}

fn damaged(name: &str, why: &str) -> Fault {
    Diagnostic::new(format!("{name} is damaged: {why}"))
}

fn history_of(records: Vec<SaveRecord>) -> Result<(Lineup, Vec<Segment>), &'static str> {
    let (mut lineup, mut standing) = (None, Vec::new());
    for record in records {
        match record {
            SaveRecord::Lineup(latest) => lineup = Some(latest),
            SaveRecord::Keep(count) => standing.truncate(count),
            record => standing.push(record),
        }
    }
    let mut segments = Vec::<Segment>::new();
    for record in standing {
        match record {
            SaveRecord::Opening(opening) => segments.push(opening.into()),
            SaveRecord::Played(played) => {
                segments.last_mut().ok_or("a command comes before the match's start")?.push(played)
            }
            SaveRecord::Lineup(_) | SaveRecord::Keep(_) => {}
        }
    }
    lineup.filter(|_| !segments.is_empty()).map(|lineup| (lineup, segments)).ok_or("it ends before the match's start")
}

/// Finds each saved mod: among the extra ones, where it was, or by its id. Warns of those that it can do without.
fn selection_of(
    lineup: &Lineup,
    segments: &[Segment],
    extra_mods: &[String],
) -> Result<(Selection, Problems), Problems> {
    let ids =
        |name: &str| mods::find(name).map(|found| found.into_iter().map(|each| each.manifest.id).collect::<Vec<_>>());
    let mut found = extra_mods.iter().map(|name| ids(name)).collect::<Result<Vec<_>, _>>()?.concat();
    let (mut names, mut problems) = (extra_mods.to_vec(), Problems::default());
    let mut warnings = Problems::default();
    for chosen in &lineup.mods {
        if found.contains(&chosen.id) {
            continue;
        }
        let mut places = chosen.path.iter().filter(|path| Path::new(path).exists()).chain([&chosen.id]);
        // A mod that is there but broken says why when it is gathered.
        let holds =
            |name: &&String| ids(name).map_or(chosen.path.as_ref() == Some(name), |ids| ids.contains(&chosen.id));
        match places.find(holds) {
            Some(name) => {
                found.extend(ids(name).unwrap_or_default());
                names.push(name.clone());
            }
            None if chosen.optional || last_played(chosen, segments).is_some_and(mods::had_no_rules) => {
                let note =
                    format!("`{}` is not installed, so the match goes on without its art, sounds and words", chosen.id);
                warnings.push(Diagnostic::new(note).into_warning());
            }
            None => problems.push(missing(chosen, segments)),
        }
    }
    if !warnings.0.is_empty() {
        // The game itself may have been in play only because such a mod depended on it.
        let played = segments.last().into_iter().flat_map(|last| &last.opening.mods).map(|info| &info.id);
        names.extend(played.filter(|&id| !found.contains(id) && ids(id).is_ok()).cloned());
    }
    let map = problems.keep(CustomMap::from_saved(&lineup.map)).flatten().map(MapChoice::Held);
    problems.check().map(|()| (Selection { mods: names, map }, warnings))
}

fn last_played<'a>(chosen: &ChosenMod, segments: &'a [Segment]) -> Option<&'a ModInfo> {
    segments.iter().rev().flat_map(|segment| &segment.opening.mods).find(|info| info.id == chosen.id)
}

fn missing(chosen: &ChosenMod, segments: &[Segment]) -> Fault {
    let version = last_played(chosen, segments).map_or(String::new(), |info| format!(" {}", info.version));
    let place = chosen.path.as_ref().map_or(String::new(), |path| format!(", and is no longer at {path}"));
    Diagnostic::new(format!("the save needs the mod `{}`{version}, which is not installed{place}", chosen.id))
        .help("install it, or give its folder with --mod".to_owned())
}
