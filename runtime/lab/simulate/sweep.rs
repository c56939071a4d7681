//! Trying each value of one number of a definition, by way of a mod that patches it.

use std::str::FromStr;

use crate::files::Tree;
use crate::mods::{Mod, Pack};
use crate::rules::{Catalog, Diagnostic, Id, Label, Problems, Ruleset, Scope, did_you_mean};

const MOST_VALUES: usize = 100;
const MOD_ID: &str = "swept-value";

/// `ID.FIELD=A..B`, or `ID.FIELD=A..B:STEP`. The field may lie deeper, as in `numbers.power`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sweep {
    id: String,
    path: Vec<String>,
    pub(super) values: Vec<i32>,
}

impl FromStr for Sweep {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let form = "write it as ID.FIELD=A..B or ID.FIELD=A..B:STEP, in whole numbers";
        let (name, range) = text.split_once('=').ok_or(form)?;
        let (id, path) = name.split_once('.').ok_or(form)?;
        let (range, step) = range.split_once(':').unwrap_or((range, "1"));
        let (first, last) = range.split_once("..").ok_or(form)?;
        let (first, last): (i32, i32) = first.parse().ok().zip(last.parse().ok()).ok_or(form)?;
        let step = step.parse().ok().filter(|&step: &usize| step > 0).ok_or("the step must be 1 or more")?;
        // The names go into a script, so they must be nothing but names.
        let is_name = |word: &str| !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "_-: ".contains(c));
        if !name.split('.').all(is_name) {
            return Err(form.into());
        }
        let values: Vec<_> = (first..=last).step_by(step).take(MOST_VALUES + 1).collect();
        match values.len() {
            0 => Err(format!("{first} is greater than {last}")),
            1..=MOST_VALUES => Ok(Self { id: id.into(), path: path.split('.').map(Into::into).collect(), values }),
            _ => Err(format!("a sweep has at most {MOST_VALUES} values; give a step, as in {first}..{last}:10")),
        }
    }
}

impl Sweep {
    pub(super) fn name(&self) -> String {
        format!("{}.{}", self.id, self.path.join("."))
    }

    /// A mod that gives the number this value. A bare id means one of the game's own mod.
    pub(super) fn patch(&self, pack: &Pack, rules: &Ruleset, value: i32) -> Result<Mod, Problems> {
        let (sort, id) = self.id.split_at(self.id.rfind(' ').map_or(0, |space| space + 1));
        let id = if id.contains(':') { id.into() } else { format!("{}:{id}", rules.label.span.owner()) };
        // A unit and its movement class often share a name, and only one of them has stats.
        let kind = rules.kinds.get(&id, "").filter(|_| rules.fields.get(Scope::Piece, &self.path[0]).is_some());
        let sort = match kind {
            Some(kind) if sort.is_empty() => format!("{} ", rules.kinds[kind].category.name()),
            _ => sort.into(),
        };
        self.check_numbers(rules, &id)?;
        let changes = self.path.iter().rfold(value.to_string(), |inner, key| format!("{{ [\"{key}\"] = {inner} }}"));
        let depends: Vec<_> = pack.mods().iter().map(|each| &each.manifest.id).collect();
        let manifest = format!("id = \"{MOD_ID}\"\nversion = \"1.0.0\"\ndepends = {}\n", serde_json::json!(depends));
        let script = format!("require(\"@turnwright\").patch(\"{sort}{id}\", {changes})\n");
        Mod::new(Tree::in_memory("--sweep", [("mod.toml", manifest), ("main.lua", script)]))
    }

    /// A patch may add to `numbers`, so a misspelt one would be swept with no effect and no error.
    fn check_numbers(&self, rules: &Ruleset, id: &str) -> Result<(), Problems> {
        fn label<'a, I: Id + Copy, T>(catalog: &'a Catalog<I, T>, id: &str) -> Option<&'a Label> {
            Some(catalog.label(catalog.find(id).ok()?))
        }
        let Some(("numbers", keys)) = self.path.split_first().map(|(first, keys)| (first.as_str(), keys)) else {
            return Ok(());
        };
        let labels = [
            Some(&rules.label).filter(|label| *label.id == *id),
            label(&rules.kinds, id),
            label(&rules.verbs, id),
            label(&rules.statuses, id),
            label(&rules.terrains, id),
            label(&rules.scenarios, id),
            label(&rules.ais, id),
        ];
        let tables: Vec<_> = labels.into_iter().flatten().map(|label| &label.numbers).collect();
        let has_it =
            |&table: &_| keys.iter().fold(table, |table: &crate::rules::Value, key| table.get(key)).as_int().is_some();
        if tables.is_empty() || tables.iter().any(has_it) {
            return Ok(());
        }
        let known = tables.iter().flat_map(|table| table.entries()).filter_map(|entry| entry.0.as_text());
        let name = keys.join(".");
        Err(Diagnostic::new(format!("`{id}` has no number `{name}`")).help(did_you_mean(&name, known)).into())
    }
}
