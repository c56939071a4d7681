//! What all the readers of definitions share: the catalogs that ids are looked up in, and the problems so far.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use super::legend_keys::LegendKeys;
use crate::board::{EdgeId, TerrainId};
use crate::mods::drafts::{Draft, Drafts};
use crate::mods::ids::named_id;
use crate::mods::keys::Keys;
use crate::mods::library::Library;
use crate::mods::sort::Sort;
use crate::rules::*;

/// What definitions need in order to name each other.
pub struct Compiler<'a> {
    pub drafts: &'a Drafts<'a>,
    pub library: &'a Library,
    pub problems: RefCell<Problems>,
    pub warnings: RefCell<Problems>,
    pub hints: RefCell<Problems>,
    pub legend_keys: RefCell<LegendKeys>,
    pub fields: Fields,
    pub kinds: Catalog<KindId, Kind>,
    pub terrains: Catalog<TerrainId, Terrain>,
    pub edges: Catalog<EdgeId, EdgeKind>,
    pub movements: Catalog<MovementId, Movement>,
    pub statuses: Catalog<StatusId, Status>,
    pub verbs: Catalog<VerbId, Verb>,
    pub signals: Catalog<SignalId, Arc<str>>,
    pub scenarios: Catalog<ScenarioId, Scenario>,
    pub ais: Catalog<AiId, Ai>,
    /// The category of each kind.
    pub categories: Vec<Category>,
    /// For each verb, whether it is an ability.
    pub by_piece: Vec<bool>,
    /// The runtime's ability of carriers, if there are any.
    pub unload: Option<VerbId>,
    /// The cells of the scenarios' maps so far.
    pub cells_read: Cell<usize>,
    /// Each with its topic and its rank in load order.
    pub listeners: RefCell<Vec<(Topic, usize, Listener)>>,
}

pub const KIND: Sort = Sort::Kind(Category::Unit);
/// Stands in for a function that is missing.
pub const NO_HOOK: HookId = HookId(0);

impl<'a> Compiler<'a> {
    pub fn new(drafts: &'a Drafts<'a>, library: &'a Library, frame: &Draft) -> Self {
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
            edges: Catalog::new("edge", labels(Sort::Edge)),
            unload: None,
            movements: Catalog::new("movement class", labels(Sort::Movement)),
            statuses: Catalog::new("status", labels(Sort::Status)),
            verbs: Catalog::new("ability", labels(Sort::Ability)),
            signals: Catalog::new("event", labels(Sort::Event)),
            scenarios: Catalog::new("scenario", or_implied(labels(Sort::Scenario), "default")),
            ais: Catalog::new("AI", [labels(Sort::Ai), vec![super::ai::stock_label(&frame.body.span)]].concat()),
            categories: of_sort(drafts, KIND).filter_map(|draft| draft.sort.category()).collect(),
            by_piece: of_sort(drafts, Sort::Ability).map(|draft| draft.sort == Sort::Ability).collect(),
            cells_read: Cell::default(),
            listeners: RefCell::default(),
            problems,
            warnings: RefCell::default(),
            hints: RefCell::default(),
            legend_keys: RefCell::default(),
        }
    }

    /// Reads every definition of a sort, unless there are already more problems than anyone will read.
    pub fn each<'s, T>(&'s self, sort: Sort, mut read: impl FnMut(&mut Keys<'s>, &'s Draft) -> T) -> Vec<T> {
        of_sort(self.drafts, sort)
            .take_while(|_| !self.problems.borrow().is_full())
            .map(|draft| self.labelled(draft, |keys| read(keys, draft)))
            .collect()
    }

    /// Reads a definition whose label is read apart.
    pub fn labelled<'s, T>(&'s self, draft: &'s Draft, read: impl FnOnce(&mut Keys<'s>) -> T) -> T {
        self.table(&draft.body, |keys| {
            for key in ["name", "description", "numbers", "formerly"] {
                keys.raw(key);
            }
            read(keys)
        })
    }

    /// Reads a table, and reports the keys that `read` does not ask for.
    pub fn table<'s, T>(&'s self, node: &'s Node, read: impl FnOnce(&mut Keys<'s>) -> T) -> T {
        let mut keys = Keys::new(node, &self.problems);
        let result = read(&mut keys);
        keys.finish();
        result
    }

    /// Reads a catalog whose definitions nothing else in a ruleset names.
    pub fn whole<'s, I: Id, T>(
        &'s self,
        noun: &'static str,
        sort: Sort,
        mut read: impl FnMut(&mut Keys<'s>) -> T,
    ) -> Catalog<I, T> {
        let labels = of_sort(self.drafts, sort).map(|draft| label(draft, &self.problems)).collect();
        Catalog::new(noun, labels).filled(self.each(sort, |keys, _| read(keys)))
    }

    /// For each scenario: itself, and those that it is `like`.
    pub fn lineages(&self) -> Vec<Vec<ScenarioId>> {
        let lineage = |draft| {
            let ancestors =
                std::iter::successors(Some(draft), |draft: &&Draft| Some(&self.drafts.definitions[draft.parent?]));
            ancestors.filter_map(|draft| self.scenarios.resolve(&draft.id, "").ok()).collect()
        };
        let declared: Vec<_> = of_sort(self.drafts, Sort::Scenario).map(lineage).collect();
        if declared.is_empty() { vec![vec![ScenarioId(0)]] } else { declared }
    }

    /// Each kind and each terrain holds a value for every field.
    pub fn check_size(&self) -> Result<(), Fault> {
        const MOST_VALUES: usize = 4_000_000;
        let values = (self.kinds.ids().len() + self.terrains.ids().len()) * self.fields.iter().count();
        let too_many = || {
            Diagnostic::new(format!("the kinds of piece and terrain, times the fields, are more than {MOST_VALUES}"))
        };
        if values > MOST_VALUES { Err(too_many()) } else { Ok(()) }
    }

    pub fn keep<T>(&self, result: Result<T, Fault>) -> Option<T> {
        self.problems.borrow_mut().keep(result)
    }

    /// Records an error or a warning.
    pub fn report(&self, fault: Fault) {
        if fault.warning { &self.warnings } else { &self.problems }.borrow_mut().push(fault);
    }
}

pub fn of_sort<'a>(drafts: &'a Drafts, sort: Sort) -> impl Iterator<Item = &'a Draft> {
    drafts.definitions.iter().filter(move |draft| !draft.template && draft.sort.shares_ids_with(sort))
}

pub fn label(draft: &Draft, problems: &RefCell<Problems>) -> Label {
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
