//! The one pass over the drafts that makes a ruleset.

use super::compiler::{Compiler, KIND, NO_HOOK, label};
use crate::board::Costs;
use crate::mods::Mod;
use crate::mods::drafts::{Draft, Drafts};
use crate::mods::findings::Findings;
use crate::mods::keys::Keys;
use crate::mods::library::Library;
use crate::mods::sort::Sort;
use crate::rules::*;

/// The ruleset, unless `findings` has an error by the end of the pass.
pub fn compile(drafts: &Drafts, library: &Library, hooks: Vec<Span>, findings: &mut Findings) -> Option<Ruleset> {
    let frame = the_game(drafts, library).map_err(|fault| findings.extend(drafts.independent([fault]))).ok()?;
    let mut compiler = Compiler::new(drafts, library, frame);
    compiler.read_fields();
    compiler.declare_unload();
    let cell_owner = compiler.fields.add_yielding("owner", Scope::Cell, Value::Nil, false);
    let [own_name, portrait] =
        ["own_name", "portrait"].map(|name| compiler.fields.add_yielding(name, Scope::Piece, Value::Nil, false));
    let timeline = compiler.timeline_fields(frame);
    compiler.check_size().map_err(|fault| findings.extend([fault])).ok()?;
    let common = Keys::new(&frame.body, &compiler.problems).ids("abilities", &compiler.verbs);
    let terrains = compiler.read_terrains();
    compiler.terrains.fill(terrains);
    let edges = compiler.each(Sort::Edge, |keys, _| Compiler::edge_kind(keys));
    compiler.edges.fill(edges);
    let movements = compiler.each(Sort::Movement, |keys, _| compiler.movement(keys));
    let kinds = compiler.each(KIND, |keys, draft| compiler.kind(keys, draft.sort, &common));
    let statuses = compiler.each(Sort::Status, |keys, draft| compiler.status(keys, draft));
    let (game, scenarios) = compiler.read_game(frame, timeline);
    let signals = compiler.each(Sort::Event, |keys, _| keys.required("text", Node::text).unwrap_or_default().into());
    let mut ais = compiler.each(Sort::Ai, |keys, _| compiler.ai(keys));
    ais.push(compiler.stock_ai(game.order));
    let piles = compiler.whole("pile", Sort::Pile, |keys| Pile {
        per_seat: keys.flag("per_seat", false),
        visible: keys.optional("visible", |node| node.word(&Visibility::NAMES)).unwrap_or(Visibility::All),
    });
    let mut verbs = compiler.each(Sort::Ability, |keys, draft| compiler.verb(keys, draft, game.order, &piles));
    verbs.extend(compiler.unload.map(|_| super::carriers::unload()));
    let effects = compiler.whole("effect", Sort::Effect, |keys| keys.required("apply", Node::hook).unwrap_or(NO_HOOK));
    let victories = compiler.whole("victory", Sort::Victory, |keys| Victory {
        check: keys.required("check", Node::hook).unwrap_or(NO_HOOK),
        scenario: keys.optional("scenario", |node| node.id(&compiler.scenarios)),
    });
    let invariants = compiler.each(Sort::Invariant, |keys, draft| {
        (label(draft, &compiler.problems), keys.required("check", Node::hook).unwrap_or(NO_HOOK))
    });
    compiler.read_triggers();
    let listeners = compiler.sorted_listeners();
    let migrations = compiler.migrations();
    let lineages = compiler.lineages();
    let mut game_label = label(frame, &compiler.problems);
    if let (None, Some(owner)) = (frame.body.get("name"), library.mod_named(frame.body.span.owner())) {
        game_label.name = owner.manifest.name.as_str().into();
    }
    compiler.compare_rows();
    compiler.legend_keys.take().unmatched().for_each(|warning| compiler.report(warning));
    let found = [compiler.problems.take(), compiler.warnings.take()].into_iter().flat_map(|found| found.0);
    findings.extend(drafts.independent(found.map(Box::new)));
    findings.hints.0.append(&mut compiler.hints.get_mut().0);
    if !findings.errors.0.is_empty() {
        return None;
    }

    let info = |each: &Mod| ModInfo {
        id: each.manifest.id.clone(),
        version: each.manifest.version.clone(),
        hash: library.hash(Some(&each.manifest.id)),
    };
    let entries = compiler.terrains.iter().map(|(_, terrain)| terrain.entry).collect();
    let base_costs = Costs::new(entries).with_tolls(compiler.tolls(false, &[]));
    let mut rules = Ruleset {
        hash: library.hash(None),
        mods: library.pack.mods().iter().map(info).collect(),
        label: game_label,
        game,
        fields: compiler.fields,
        kinds: compiler.kinds.filled(kinds),
        base_costs,
        edges: compiler.edges,
        cell_owner,
        own_name,
        portrait,
        opaque: compiler.terrains.iter().map(|(_, terrain)| terrain.opaque).collect(),
        terrains: compiler.terrains,
        movements: compiler.movements.filled(movements),
        statuses: compiler.statuses.filled(statuses),
        verbs: compiler.verbs.filled(verbs),
        seat_verbs: Vec::new(),
        piles,
        effects,
        signals: compiler.signals.filled(signals),
        victories,
        invariants,
        scenarios: compiler.scenarios.filled(scenarios),
        ais: compiler.ais.filled(ais),
        migrations,
        lineages,
        listeners,
        hooks,
        uses: Uses::default(),
    };
    rules.take_stock();
    Some(rules)
}

fn the_game<'a>(drafts: &'a Drafts, library: &Library) -> Result<&'a Draft, Fault> {
    let mut games = drafts.definitions.iter().filter(|draft| draft.sort == Sort::Game);
    let Some(game) = games.next() else {
        let ids: Vec<_> = library.pack.mods().iter().map(|each| format!("`{}`", each.manifest.id)).collect();
        let help = "a game calls `tw.game`; an add-on names its game under `[depends]` in mod.toml".to_owned();
        return Err(Diagnostic::new(format!("there is no game in {}", ids.join(", "))).help(help));
    };
    games.next().map_or(Ok(game), |second| {
        let help = format!("to change the game from an add-on, use `tw.patch(\"{}\", {{ … }})`", game.id);
        Err(second
            .body
            .fault("two games cannot be played at once")
            .related(&game.body.span, "this is the other")
            .help(help))
    })
}
