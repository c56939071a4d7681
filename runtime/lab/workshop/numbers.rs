//! The numbers of all definitions as tables, with where each was written and where an edit would go.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::own_mod::{OwnMod, Seen};
use super::target::{NoTarget, Target};
use crate::mods::{Definition, Loaded, Pack, Setting, is_data_file};
use crate::rules::{Content, Node};

/// The longest list that counts as one value, such as a range or the teams.
const LONGEST_LIST: usize = 12;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Numbers {
    sheets: Vec<NumberSheet>,
    /// The modder's data files.
    seen: Seen,
}

/// The definitions of one sort.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct NumberSheet {
    /// The name of the `tw` function that declares them.
    sort: &'static str,
    /// Each dotted key under which one of them has a number.
    keys: Vec<String>,
    rows: Vec<NumberRow>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct NumberRow {
    id: String,
    cells: BTreeMap<String, NumberCell>,
    /// Where a key that it lacks would go.
    destination: Destination,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct NumberCell {
    value: String,
    /// In the order applied.
    origins: Vec<NumberOrigin>,
    destination: Destination,
    /// Whether the modder's own file has it in the place of a value that it would otherwise have.
    overrides: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct NumberOrigin {
    /// A value, or what is added to one, such as `+2`.
    value: String,
    /// The id of the definition that it was written for, if it is inherited from that.
    like: Option<String>,
    file: String,
    line: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "to", rename_all = "snake_case")]
enum Destination {
    File {
        file: String,
        patch: bool,
    },
    /// It is edited in Lua.
    Script,
    /// The modder has no mod for it.
    Nowhere,
}

/// A number that differs between two rulesets.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NumberChange {
    sort: &'static str,
    id: String,
    key: String,
    was: Option<String>,
    now: Option<String>,
}

impl Numbers {
    pub fn of(pack: &Pack, loaded: &Loaded) -> Self {
        let (mods, definitions) = (OwnMod::all(pack), loaded.origins.definitions().collect::<Vec<_>>());
        let sheet = |sort| {
            let alike = || definitions.iter().filter(move |definition| definition.sort == sort);
            let mut known = BTreeSet::new();
            let settings = alike().flat_map(|definition| &definition.settings);
            let keys = settings.filter(|setting| is_numeric(&setting.value) && known.insert(&setting.key));
            let keys: Vec<_> = keys.map(|setting| setting.key.clone()).collect();
            let rows = alike().map(|definition| NumberRow::of(&mods, definition, &known));
            let rows: Vec<_> = rows.filter(|row| !row.cells.is_empty()).collect();
            (!rows.is_empty()).then_some(NumberSheet { sort, keys, rows })
        };
        let mut sorts = BTreeSet::new();
        let sorts: Vec<_> = definitions.iter().map(|each| each.sort).filter(|&sort| sorts.insert(sort)).collect();
        Self {
            sheets: sorts.into_iter().filter_map(sheet).collect(),
            seen: mods.iter().flat_map(|own| own.hashes(is_data_file)).collect(),
        }
    }

    /// What differs from some earlier numbers, in the definitions that both have.
    pub fn changes_since(&self, earlier: &Self) -> Vec<NumberChange> {
        let before: BTreeMap<_, _> = earlier.rows().map(|(sort, row)| ((sort, &row.id), row)).collect();
        let mut changes = Vec::new();
        for (sort, row) in self.rows() {
            let Some(old) = before.get(&(sort, &row.id)) else { continue };
            for key in row.cells.keys().chain(old.cells.keys()).collect::<BTreeSet<_>>() {
                let [was, now] = [old, &row].map(|row| row.cells.get(key).map(|cell| cell.value.clone()));
                changes.extend((was != now).then(|| NumberChange {
                    sort,
                    id: row.id.clone(),
                    key: key.clone(),
                    was,
                    now,
                }));
            }
        }
        changes
    }

    fn rows(&self) -> impl Iterator<Item = (&'static str, &NumberRow)> {
        self.sheets.iter().flat_map(|sheet| sheet.rows.iter().map(|row| (sheet.sort, row)))
    }
}

impl NumberRow {
    fn of(mods: &[OwnMod], definition: &Definition, keys: &BTreeSet<&String>) -> Self {
        let destination = |key: &str| match Target::of(mods, definition, key) {
            Ok(target) => {
                Destination::File { file: target.label(), patch: target.section.is_some_and(|id| id.contains(':')) }
            }
            Err(NoTarget::InScript(_)) => Destination::Script,
            Err(NoTarget::NoMod) => Destination::Nowhere,
        };
        let cell = |setting: &Setting| {
            let origin = |(id, node): &(String, Node)| NumberOrigin {
                value: added(node).map_or_else(|| shown(node).unwrap_or_default(), |more| format!("{more:+}")),
                like: (*id != definition.id).then(|| id.clone()),
                file: node.span.source.name.clone(),
                line: node.span.line(),
            };
            let is_own = |node: &Node| mods.iter().any(|own| own.id() == node.span.owner());
            let cell = NumberCell {
                value: shown(&setting.value)?,
                origins: setting.writings.iter().map(origin).collect(),
                destination: destination(&setting.key),
                overrides: setting.writings.len() > 1 && definition.last_writing(&setting.key).is_some_and(is_own),
            };
            Some((setting.key.clone(), cell))
        };
        let settings = definition.settings.iter().filter(|setting| keys.contains(&setting.key));
        Self { id: definition.id.clone(), cells: settings.filter_map(cell).collect(), destination: destination("") }
    }
}

fn is_numeric(node: &Node) -> bool {
    match &node.content {
        Content::List(items) => {
            (1..=LONGEST_LIST).contains(&items.len()) && items.iter().all(|item| item.integer().is_ok())
        }
        _ => node.integer().is_ok(),
    }
}

/// What a patch such as `{ add = 2 }` adds.
pub(super) fn added(node: &Node) -> Option<i64> {
    node.get("add")?.integer().ok()
}

/// A value as it is typed. Words stand among numbers too, such as `impassable` or the name of a stat.
pub(super) fn shown(node: &Node) -> Option<String> {
    match &node.content {
        Content::Int(number) => Some(number.to_string()),
        Content::Text(text) => Some(text.to_string()),
        Content::List(items) if items.len() <= LONGEST_LIST => {
            Some(items.iter().map(shown).collect::<Option<Vec<_>>>()?.join(", "))
        }
        _ => None,
    }
}
