//! What the host chooses from before a match: mods, their scenarios and agents, and saves.

use serde_json::{Value as Json, json};

use super::media::{Assets, Media};
use super::protocol::problems_json;
use crate::ai::Agent;
use crate::engine::{Setup, labelled};
use crate::files::{Bundled, Tree};
use crate::host::{Host, SaveInfo, saves, saves_folder};
use crate::mods::{self, Mod, Need, Pack, Selection};
use crate::rules::{Diagnostic, Fault, Problems};

const LISTED_SAVES: usize = 12;

pub(super) fn shelf(assets: &Assets, open_to_guests: bool) -> Json {
    let (mut mods, mut broken) = (Vec::new(), Problems::default());
    for available in mods::available() {
        available.found.map_or_else(|problems| broken.0.extend(problems.0), |found| mods.push(found));
    }
    // The larger games are shown first, and the small examples last.
    mods.sort_by_key(|each| std::cmp::Reverse(each.files.files().count()));
    let saves = saves().take(LISTED_SAVES).map(|save| {
        let time = save.modified.duration_since(std::time::UNIX_EPOCH).unwrap_or_default().as_secs();
        json!({ "name": file_name(&save), "title": save.title, "mods": save.mods, "time": time, "over": save.over })
    });
    let needs = |needs: &[Need]| -> Json {
        needs.iter().map(|need| json!({ "id": need.id, "versions": need.versions.to_string() })).collect()
    };
    let describe = |each: &Mod| {
        let manifest = &each.manifest;
        json!({
            "id": manifest.id, "name": manifest.name, "description": manifest.description, "version": manifest.version,
            "depends": needs(&manifest.depends), "conflicts": needs(&manifest.conflicts), "game": each.is_game(),
        })
    };
    json!({
        "mods": mods.iter().map(describe).collect::<Json>(),
        // What is wrong in a mod's media is told when it is played.
        "media": Media::of(&mods, assets).0,
        "usual": Bundled::default_game(),
        "saves": saves.collect::<Json>(),
        "problems": problems_json(&broken),
        "open": open_to_guests,
    })
}

pub(super) fn describe(mods: Vec<String>) -> Result<Json, Problems> {
    let rules = Pack::gather(&Selection { mods, map: None })?.load()?.rules;
    let scenarios = rules.scenarios.iter().map(|(id, scenario)| {
        let (seats, usual) = ([scenario.seats.start(), scenario.seats.end()], Setup::new(&rules, id, 0).minds.len());
        labelled(rules.scenarios.label(id), json!({ "seats": seats, "usual": usual }))
    });
    let agents = Agent::names(&rules).into_iter().map(|id| {
        let scripted = rules.ais.ids().map(|ai| rules.ais.label(ai)).find(|label| *label.id == id);
        json!({ "name": scripted.map_or(&*id, |label| &label.name), "id": id })
    });
    Ok(json!({
        "scenarios": scenarios.collect::<Json>(),
        "usual": rules.scenarios.label(rules.game.scenario).id,
        "agents": agents.collect::<Json>(),
    }))
}

/// Returns the names of the mods.
pub(super) fn install(zip: &[u8]) -> Result<Json, Problems> {
    let installed = mods::install(&Tree::unzip("the zip", zip)?)?;
    Ok(json!(installed.iter().map(|each| &*each.manifest.name).collect::<Vec<_>>().join(", ")))
}

/// Keeps the match as it is now in a file of its own, and returns that file's name.
pub(super) fn save(host: &mut Host) -> Result<Json, Fault> {
    let folder = saves_folder()?;
    let game = host.game().rules().label.span.owner().to_owned();
    let mut names = (1_u64..).map(|number| format!("{game}-{number}.save"));
    let name = names.find(|name| !folder.join(name).exists()).unwrap_or_default();
    host.save(&folder.join(&name)).map(|()| json!(name))
}

/// A page names only saves that it was offered, never a path.
pub(super) fn load(name: &str) -> Result<Host, Problems> {
    let save = saves().take(LISTED_SAVES).find(|save| file_name(save) == name);
    let path = save.ok_or_else(|| Diagnostic::new("there is no such save"))?.path;
    let mut host = Host::load(&path, &[])?;
    host.autosave_at_home(Some(&path));
    Ok(host)
}

fn file_name(save: &SaveInfo) -> String {
    save.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
