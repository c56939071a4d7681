//! What the host chooses from before a match: mods, with their scenarios and agents.

use serde::Serialize;

use super::links::Links;
use super::media::{Assets, Media};
use crate::ai::Agent;
use crate::engine::Setup;
use crate::files::Tree;

use crate::mods::{self, Available, Mod, Need, Pack, Selection};
use crate::present::{Label, Wording};
use crate::rules::Problems;
use crate::session::Problem;

/// What there is to play.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Shelf {
    mods: Vec<ModEntry>,
    installed: Vec<InstalledMod>,
    media: Media,
    /// The ids of the mods that are chosen at first: a game, and then any add-ons.
    usual: Vec<String>,
    /// Those of the mods that cannot be read.
    problems: Vec<Problem>,
    /// Whether guests can join from other machines.
    open: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ModEntry {
    #[serde(flatten)]
    label: Label,
    version: String,
    depends: Vec<ModNeed>,
    conflicts: Vec<ModNeed>,
    game: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ModNeed {
    id: String,
    versions: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct InstalledMod {
    /// What it is removed by.
    key: String,
    name: String,
    /// Empty if it cannot be read.
    version: String,
    /// Whether it is only kept for old saves.
    replaced: bool,
}

/// What some mods let a match be.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Offering {
    scenarios: Vec<ScenarioEntry>,
    /// The id of the default one.
    usual: String,
    /// The id and the name of each that can play a seat.
    players: Vec<(String, String)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ScenarioEntry {
    #[serde(flatten)]
    label: Label,
    /// The fewest and the most.
    seats: [u8; 2],
    usual: usize,
}

/// The bundled and installed mods that can be read, and what is wrong with the others.
pub(super) fn available_mods() -> (Vec<Mod>, Problems) {
    sort_out(mods::available())
}

fn sort_out(all: Vec<Available>) -> (Vec<Mod>, Problems) {
    let (mut mods, mut broken) = (Vec::new(), Problems::default());
    for available in all {
        available.found.map_or_else(|problems| broken.0.extend(problems.0), |found| mods.push(found));
    }
    (mods, broken)
}

pub(super) fn shelf(assets: &Assets, usual: &[String], links: &Links, languages: &[String]) -> Shelf {
    let available = mods::available();
    let (mut mods, broken) = sort_out(available.clone());
    // The larger games are shown first, and the small examples last.
    mods.sort_by_key(|each| std::cmp::Reverse(each.files.files().count()));
    let wording = Wording::new(languages, mods.iter());
    let needs = |needs: &[Need]| {
        needs.iter().map(|need| ModNeed { id: need.id.clone(), versions: need.versions.to_string() }).collect()
    };
    let entry = |each @ Mod { manifest, .. }: &Mod| ModEntry {
        label: Label {
            id: manifest.id.clone(),
            name: wording.name("mod", &manifest.id, &manifest.name),
            description: wording.description("mod", &manifest.id, &manifest.description),
        },
        version: manifest.version.to_string(),
        depends: needs(&manifest.depends),
        conflicts: needs(&manifest.conflicts),
        game: each.is_game(),
    };
    Shelf {
        mods: mods.iter().map(entry).collect(),
        installed: installed(available, &wording),
        // What is wrong in a mod's media is told when it is played.
        media: Media::of(&mods, assets).0,
        usual: usual.to_vec(),
        problems: Problem::list(&broken),
        open: links.is_open,
    }
}

/// Each installed mod, and after it the versions that it has replaced.
fn installed(available: Vec<Available>, wording: &Wording) -> Vec<InstalledMod> {
    let (mut list, replaced) = (Vec::<InstalledMod>::new(), mods::Replaced::all());
    for each in available.into_iter().filter(|each| each.installed) {
        let manifest = each.found.ok().map(|found| found.manifest);
        let name = manifest.as_ref().map_or(each.id.clone(), |manifest| wording.name("mod", &each.id, &manifest.name));
        let version = manifest.map(|manifest| manifest.version.to_string()).unwrap_or_default();
        list.push(InstalledMod { key: each.id.clone(), name: name.clone(), version, replaced: false });
        list.extend(replaced.iter().filter(|old| old.id == each.id).map(|old| InstalledMod {
            key: old.key(),
            name: name.clone(),
            version: old.version.clone(),
            replaced: true,
        }));
    }
    list.dedup_by(|next, last| next.key == last.key);
    list
}

pub(super) fn describe(mods: Vec<String>, links: &Links, languages: &[String]) -> Result<Offering, Problems> {
    let pack = Pack::gather(&Selection { mods, map: None })?;
    let (rules, wording) = (pack.load()?.rules, Wording::new(languages, pack.mods().iter()));
    let scenarios = rules.scenarios.iter().map(|(id, scenario)| ScenarioEntry {
        label: Label::of_scenario(&rules, id, &wording),
        seats: [*scenario.seats.start(), *scenario.seats.end()],
        usual: Setup::new(&rules, id, 0).minds.len(),
    });
    let players =
        ["human".into()].into_iter().chain(links.has_guests().then(|| "guest".into())).chain(Agent::names(&rules));
    Ok(Offering {
        scenarios: scenarios.collect(),
        usual: rules.scenarios.label(rules.game.scenario).id.to_string(),
        players: players.map(|id| (id.clone(), wording.player(&id, &rules))).collect(),
    })
}

/// Returns the names of the mods.
pub(super) fn install(name: &str, zip: &[u8]) -> Result<String, Problems> {
    let installed = mods::install(&Tree::unzip(name, zip)?)?;
    Ok(installed.iter().map(|each| &*each.manifest.name).collect::<Vec<_>>().join(", "))
}
