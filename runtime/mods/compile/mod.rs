//! Checking drafts, and turning them into the typed definitions of a ruleset.
//!
//! A mistake is recorded and a stand-in takes its place, so that one pass finds them all. No
//! ruleset comes of a pass that found any.

mod ai;
mod fields;
mod keys;
mod legend;
mod maps;
mod migrations;
mod objects;
mod pieces;
mod scenarios;
mod statuses;
mod verbs;

use std::cell::{Cell, RefCell};
use std::sync::Arc;

pub(super) use keys::Keys;

use super::drafts::{Draft, Drafts};
use super::ids::named_id;
use super::library::Library;
use super::sort::Sort;
use crate::board::{Costs, TerrainId};
use crate::rules::*;

/// What definitions need in order to name each other.
struct Compiler<'a> {
    drafts: &'a Drafts<'a>,
    library: &'a Library,
    problems: RefCell<Problems>,
    fields: Fields,
    kinds: Catalog<KindId, Kind>,
    terrains: Catalog<TerrainId, Terrain>,
    movements: Catalog<MovementId, Movement>,
    statuses: Catalog<StatusId, Status>,
    verbs: Catalog<VerbId, Verb>,
    signals: Catalog<SignalId, Arc<str>>,
    scenarios: Catalog<ScenarioId, Scenario>,
    ais: Catalog<AiId, Ai>,
    /// For each verb, whether it is an ability.
    by_piece: Vec<bool>,
    /// The cells of the scenarios' maps so far.
    cells_read: Cell<usize>,
    /// Each with its topic and its rank in load order.
    listeners: RefCell<Vec<(Topic, usize, Listener)>>,
}

const KIND: Sort = Sort::Kind(Category::Unit);
/// Stands in for a function that is missing.
const NO_HOOK: HookId = HookId(0);

pub(super) fn compile(drafts: &Drafts, library: &Library, hooks: Vec<Span>) -> Result<Ruleset, Problems> {
    let frame = the_game(drafts, library)?;
    let mut compiler = Compiler::new(drafts, library, frame);
    compiler.read_fields();
    compiler.check_size()?;
    let common = Keys::new(&frame.body, &compiler.problems).ids("abilities", &compiler.verbs);
    let terrains = compiler.read_terrains();
    compiler.terrains.fill(terrains);
    let movements = compiler.each(Sort::Movement, |keys, _| compiler.movement(keys));
    let kinds = compiler.each(KIND, |keys, draft| compiler.kind(keys, draft.sort, &common));
    let statuses = compiler.each(Sort::Status, |keys, draft| compiler.status(keys, draft));
    let (game, scenarios) = compiler.read_game(frame);
    let signals = compiler.each(Sort::Event, |keys, _| keys.required("text", Node::text).unwrap_or_default().into());
    let ais = compiler.each(Sort::Ai, |keys, _| compiler.ai(keys));
    let piles = compiler.whole("pile", Sort::Pile, |keys| Pile {
        per_seat: keys.flag("per_seat", false),
        visible: keys.optional("visible", |node| node.word(&Visibility::NAMES)).unwrap_or(Visibility::All),
    });
    let verbs = compiler.each(Sort::Ability, |keys, draft| compiler.verb(keys, draft, game.order, &piles));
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
    compiler.problems.get_mut().check()?;

    let info = |each: &super::Mod| ModInfo {
        id: each.manifest.id.clone(),
        version: each.manifest.version.clone(),
        hash: library.hash(Some(&each.manifest.id)),
    };
    let mut rules = Ruleset {
        hash: library.hash(None),
        mods: library.pack.mods().iter().map(info).collect(),
        label: game_label,
        game,
        fields: compiler.fields,
        kinds: compiler.kinds.filled(kinds),
        base_costs: Costs::new(compiler.terrains.iter().map(|(_, terrain)| terrain.entry).collect()),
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
    Ok(rules)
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

impl<'a> Compiler<'a> {
    fn new(drafts: &'a Drafts<'a>, library: &'a Library, frame: &Draft) -> Self {
        let problems = RefCell::default();
        let labels = |sort| of_sort(drafts, sort).map(|draft| label(draft, &problems)).collect::<Vec<_>>();
        // A game that declares no terrain or no scenario has one all the same.
        let or_implied = |labels: Vec<Label>, name: &str| {
            let implied = Label { id: format!("{}:{name}", frame.body.span.owner()).into(), ..label(frame, &problems) };
            let game_name = library.mod_named(frame.body.span.owner()).map_or("", |owner| &owner.manifest.name);
            let name = if name == "default" { game_name.into() } else { title(name).into() };
            if labels.is_empty() { vec![Label { name, ..implied }] } else { labels }
        };
        Self {
            drafts,
            library,
            fields: Fields::default(),
            kinds: Catalog::new("piece", labels(KIND)),
            terrains: Catalog::new("terrain", or_implied(labels(Sort::Terrain), "ground")),
            movements: Catalog::new("movement class", labels(Sort::Movement)),
            statuses: Catalog::new("status", labels(Sort::Status)),
            verbs: Catalog::new("ability", labels(Sort::Ability)),
            signals: Catalog::new("event", labels(Sort::Event)),
            scenarios: Catalog::new("scenario", or_implied(labels(Sort::Scenario), "default")),
            ais: Catalog::new("AI", labels(Sort::Ai)),
            by_piece: of_sort(drafts, Sort::Ability).map(|draft| draft.sort == Sort::Ability).collect(),
            cells_read: Cell::default(),
            listeners: RefCell::default(),
            problems,
        }
    }

    /// Reads every definition of a sort, unless there are already more problems than anyone will read.
    fn each<'s, T>(&'s self, sort: Sort, mut read: impl FnMut(&mut Keys<'s>, &'s Draft) -> T) -> Vec<T> {
        of_sort(self.drafts, sort)
            .take_while(|_| !self.problems.borrow().is_full())
            .map(|draft| self.labelled(draft, |keys| read(keys, draft)))
            .collect()
    }

    /// Reads a definition whose label is read apart.
    fn labelled<'s, T>(&'s self, draft: &'s Draft, read: impl FnOnce(&mut Keys<'s>) -> T) -> T {
        self.table(&draft.body, |keys| {
            for key in ["name", "description", "numbers", "formerly"] {
                keys.raw(key);
            }
            read(keys)
        })
    }

    /// Reads a table, and reports the keys that `read` does not ask for.
    fn table<'s, T>(&'s self, node: &'s Node, read: impl FnOnce(&mut Keys<'s>) -> T) -> T {
        let mut keys = Keys::new(node, &self.problems);
        let result = read(&mut keys);
        keys.finish();
        result
    }

    /// Reads a catalog whose definitions nothing else in a ruleset names.
    fn whole<'s, I: Id, T>(
        &'s self,
        noun: &'static str,
        sort: Sort,
        mut read: impl FnMut(&mut Keys<'s>) -> T,
    ) -> Catalog<I, T> {
        let labels = of_sort(self.drafts, sort).map(|draft| label(draft, &self.problems)).collect();
        Catalog::new(noun, labels).filled(self.each(sort, |keys, _| read(keys)))
    }

    /// For each scenario: itself, and those that it is `like`.
    fn lineages(&self) -> Vec<Vec<ScenarioId>> {
        let lineage = |draft| {
            let ancestors =
                std::iter::successors(Some(draft), |draft: &&Draft| Some(&self.drafts.definitions[draft.parent?]));
            ancestors.filter_map(|draft| self.scenarios.resolve(&draft.id, "").ok()).collect()
        };
        let declared: Vec<_> = of_sort(self.drafts, Sort::Scenario).map(lineage).collect();
        if declared.is_empty() { vec![vec![ScenarioId(0)]] } else { declared }
    }

    /// Each kind and each terrain holds a value for every field.
    fn check_size(&self) -> Result<(), Fault> {
        const MOST_VALUES: usize = 4_000_000;
        let values = (self.kinds.ids().len() + self.terrains.ids().len()) * self.fields.iter().count();
        let too_many = || {
            Diagnostic::new(format!("the kinds of piece and terrain, times the fields, are more than {MOST_VALUES}"))
        };
        if values > MOST_VALUES { Err(too_many()) } else { Ok(()) }
    }

    fn keep<T>(&self, result: Result<T, Fault>) -> Option<T> {
        self.problems.borrow_mut().keep(result)
    }

    fn report(&self, fault: Fault) {
        self.problems.borrow_mut().push(fault);
    }
}

fn of_sort<'a>(drafts: &'a Drafts, sort: Sort) -> impl Iterator<Item = &'a Draft> {
    drafts.definitions.iter().filter(move |draft| !draft.template && draft.sort.shares_ids_with(sort))
}

fn label(draft: &Draft, problems: &RefCell<Problems>) -> Label {
    let mut keys = Keys::new(&draft.body, problems);
    let words = |node: &Node| {
        node.integer()
            .map(|number| number.to_string())
            .or_else(|_| node.text().map(|text| text.replace(char::is_control, " ")))
    };
    Label {
        id: draft.id.as_str().into(),
        short: draft.id.as_str().into(),
        name: keys
            .optional("name", words)
            .unwrap_or_else(|| title(draft.id.rsplit(':').next().unwrap_or_default()))
            .into(),
        description: keys.optional("description", words).unwrap_or_default(),
        numbers: keys.optional("numbers", |node| node.entries().and_then(|_| node.value())).unwrap_or_default(),
        formerly: keys.optional("formerly", |node| node.items().iter().map(named_id).collect()).unwrap_or_default(),
        span: draft.body.span.clone(),
    }
}

/// `frost_bolt` as "Frost Bolt".
fn title(id: &str) -> String {
    let capitalised =
        |word: &str| word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect::<String>();
    id.split(['_', '-']).map(capitalised).collect::<Vec<_>>().join(" ")
}
