//! The order in which mods load: each after those it declares, and otherwise by id.

use std::collections::BTreeMap;

use super::Mod;
use crate::rules::{Diagnostic, Fault, Problems};

/// Checks versions and conflicts, and sorts. Every required dependency must be there.
pub(super) fn in_load_order(mut waiting: BTreeMap<String, Mod>) -> Result<Vec<Mod>, Problems> {
    let mut problems = Problems::default();
    for manifest in waiting.values().map(|each| &each.manifest) {
        let id = &manifest.id;
        let version_of = |other: &str| waiting.get(other).map(|other| &other.manifest.version);
        for need in manifest.declared() {
            if let Some(version) = version_of(&need.id).filter(|version| !need.covers(version)) {
                let message = format!("`{id}` needs `{}` {}, and this is version {version}", need.id, need.versions);
                let help = format!("get a version of `{}` that fits, or a version of `{id}` that fits it", need.id);
                problems.push(Diagnostic::new(message).at(&need.span).help(help));
            }
        }
        for need in
            manifest.conflicts.iter().filter(|need| version_of(&need.id).is_some_and(|version| need.covers(version)))
        {
            let message = format!("`{id}` cannot be played together with `{}`", need.id);
            problems.push(Diagnostic::new(message).at(&need.span).help("leave one of them out".to_owned()));
        }
    }
    problems.check()?;
    let mut ordered = Vec::new();
    while !waiting.is_empty() {
        let is_free = |each: &&Mod| each.manifest.declared().all(|need| !waiting.contains_key(&need.id));
        let next = waiting.values().find(is_free).ok_or_else(|| cycle(&waiting))?.manifest.id.clone();
        ordered.extend(waiting.remove(&next));
    }
    Ok(ordered)
}

/// Every waiting mod waits for another, so following that from any of them comes round.
fn cycle(waiting: &BTreeMap<String, Mod>) -> Fault {
    let awaited = |id: &String| waiting[id].manifest.declared().find(|need| waiting.contains_key(&need.id));
    let mut chain: Vec<_> = waiting.keys().take(1).collect();
    while let Some(need) = chain.last().and_then(|id| awaited(id)) {
        if let Some(start) = chain.iter().position(|id| **id == need.id) {
            let ids: Vec<_> = chain[start..].iter().chain([&&need.id]).map(|id| id.as_str()).collect();
            let help = "remove one of these dependencies, or move what they share into a mod of its own".to_owned();
            return Diagnostic::new(format!("mods depend on each other in a circle: {}", ids.join(" → ")))
                .at(&need.span)
                .help(help);
        }
        chain.push(&need.id);
    }
    Diagnostic::new("mods depend on each other in a circle")
}
