//! Mistakes in a mod's scripts that would otherwise wait until the line is run.

use crate::files::Tree;
use crate::mods::{Mod, Pack};
use crate::rules::{Diagnostic, Fault, Problems, Ruleset, Scope, Span, did_you_mean};
use crate::script::{Reference, method_names};

/// What a method's argument names.
#[derive(Clone, Copy)]
enum Named {
    Status,
    Ability,
    Kind,
    Terrain,
    Edge,
    KindOrTerrain,
    Pile,
    Effect,
    Event,
    Field,
}

/// Methods of `game`, each with the position of an argument that is an id.
const IDS: [(&[&str], usize, Named); 13] = [
    (&["set_edge"], 2, Named::Edge),
    (&["add_status", "remove_status", "has_status", "status"], 1, Named::Status),
    (&["leaning"], 0, Named::Status),
    (&["has_ability", "targets", "can_target", "ask"], 1, Named::Ability),
    (&["spawn", "definition", "camps", "fits"], 0, Named::Kind),
    (&["set_terrain"], 1, Named::Terrain),
    (&["is"], 1, Named::KindOrTerrain),
    (&["pile", "pile_size", "shuffle"], 0, Named::Pile),
    (&["place"], 1, Named::Pile),
    (&["spawn"], 2, Named::Pile),
    (&["after", "schedule"], 0, Named::Effect),
    (&["emit"], 0, Named::Event),
    (&["set", "add"], 1, Named::Field),
];

/// Every problem of one mod of a pack that can be found without playing: those of loading, and
/// syntax, unknown globals, library functions, methods and ids in all its scripts.
pub fn lint(pack: &Pack, subject: &Mod) -> Problems {
    let (rules, mut problems) = match pack.load() {
        Ok(loaded) => (Some(loaded.rules.clone()), loaded.advice_for(subject)),
        Err(problems) => (None, problems),
    };
    let Some(vm) = problems.keep(pack.sandbox()) else { return problems };
    let scripts = subject
        .files
        .files()
        .map(|file| file.0)
        .filter(|path| Tree::is_script(path))
        // These become other mods, and name what those declare.
        .filter(|path| !path.starts_with("templates/"));
    let (paths, sources): (Vec<_>, Vec<_>) =
        scripts.filter_map(|path| Some((path, problems.keep(subject.source(path)?)?))).unzip();
    for (path, mentions) in paths.into_iter().zip(problems.keep(vm.mentions(&sources)).unwrap_or_default()) {
        // A test may declare things of its own, which the ruleset lacks.
        let rules = rules.as_deref().filter(|_| !path.starts_with("tests/"));
        for mention in mentions {
            let found = check(&mention, rules).err();
            let is_new = |fault: &Fault| {
                !problems.0.iter().any(|known| {
                    known.message == fault.message
                        && known.span.as_ref().map(Span::to_string) == fault.span.as_ref().map(Span::to_string)
                })
            };
            if let Some(fault) = found.filter(is_new) {
                problems.push(fault);
            }
        }
    }
    problems
}

fn check(mention: &Reference, rules: Option<&Ruleset>) -> Result<(), Fault> {
    match mention {
        Reference::Mistake(fault) => Err(fault.clone()),
        Reference::Call(method, _) if !method_names().any(|known| known == method.text()) => {
            Err(Diagnostic::new(format!("the game has no `{}`", method.text()))
                .at(method)
                .help(did_you_mean(method.text(), method_names())))
        }
        Reference::Call(method, arguments) => {
            let ids = IDS.iter().filter(|entry| entry.0.contains(&method.text()));
            let mut ids =
                ids.filter_map(|&(_, position, named)| Some((rules?, arguments.get(position)?.as_ref()?, named)));
            ids.try_for_each(|(rules, id, named)| resolve(rules, id, named).map_err(|fault| fault.at(id)))
        }
    }
}

fn resolve(rules: &Ruleset, span: &Span, named: Named) -> Result<(), Fault> {
    let (id, owner) = (span.text(), span.owner());
    // What belongs to a mod that is not loaded is for an optional dependency.
    if id.split_once(':').is_some_and(|(other, _)| rules.mods.iter().all(|each| each.id != other)) {
        return Ok(());
    }
    match named {
        Named::Status => rules.statuses.resolve(id, owner).map(drop),
        Named::Ability => rules.verbs.resolve(id, owner).map(drop),
        Named::Kind => rules.kinds.resolve(id, owner).map(drop),
        Named::Terrain => rules.terrains.resolve(id, owner).map(drop),
        Named::Edge => rules.edges.resolve(id, owner).map(drop),
        Named::KindOrTerrain => resolve(rules, span, Named::Terrain).or_else(|_| resolve(rules, span, Named::Kind)),
        Named::Pile => rules.piles.resolve(id, owner).map(drop),
        Named::Effect => rules.effects.resolve(id, owner).map(drop),
        Named::Event => rules.signals.resolve(id, owner).map(drop),
        Named::Field if Scope::NAMES.iter().any(|scope| rules.fields.get(scope.1, id).is_some()) => Ok(()),
        Named::Field => {
            let help = did_you_mean(id, rules.fields.iter().map(|(_, field)| &field.name));
            Err(Diagnostic::new(format!("there is no stat or variable `{id}`")).help(help))
        }
    }
}
