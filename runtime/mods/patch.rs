//! Changing a definition with a table of changes.
//!
//! A value replaces the one before, and a table changes only its own keys. Three tables are
//! special: `{ add = …, remove = … }` edits a list, `{ add = N }` a number, and `{ wrap = f }` a hook.

use super::ids::named_id;
use super::library::Library;
use crate::rules::{Content, Fault, MAX_INTEGER, NearNumber, Node, Problems, not_a_number};
use crate::script::Vm;

/// Tables that are one choice among several shapes, and so are replaced whole.
const WHOLE: [&str; 2] = ["map", "area"];
/// Tables whose values go to scripts as they are.
const UNTYPED: [&str; 2] = ["numbers", "options"];

pub(super) struct Patcher<'a> {
    pub library: &'a Library,
    pub scripts: &'a Vm,
    /// The id of the definition.
    pub id: &'a str,
    /// Where to report a value that is wrong, and that the other changes do not depend on.
    pub problems: &'a mut Problems,
    /// Where to report that two mods set the same thing.
    pub warnings: Option<&'a mut Problems>,
}

impl Patcher<'_> {
    pub fn merge(&mut self, table: &mut Node, changes: &Node) -> Result<(), Fault> {
        for key in UNTYPED {
            if let Some((old, new)) = table.get(key).zip(changes.get(key)) {
                self.keep_numbers(key, old, new);
            }
        }
        self.merge_keys(table, changes)
    }

    /// Reports text in place of a number, which would fail only in play, and in the script of another mod.
    fn keep_numbers(&mut self, key: &str, old: &Node, changes: &Node) {
        for (path, new) in changes.leaves().into_iter().filter(|leaf| !leaf.0.is_empty()) {
            let was_number =
                path.iter().try_fold(old, |node, key| node.get(key)).is_some_and(|old| old.integer().is_ok());
            // In TOML and Lua, quotes show that a word is meant.
            let text = new
                .text()
                .ok()
                .filter(|text| new.is_from_table() || text.parse::<i64>().is_ok() || NearNumber::of(text).is_some());
            if let Some(text) = text.filter(|_| was_number && !self.problems.is_full()) {
                let what = format!("`{key}.{}` of `{}` must be a number", path.join("."), self.id);
                self.problems.push(not_a_number(&what, text).at(&new.span));
            }
        }
    }

    fn merge_keys(&mut self, table: &mut Node, changes: &Node) -> Result<(), Fault> {
        let mut entries = table.entries()?.to_vec();
        for (key, change) in changes.entries()? {
            let position = entries.iter().position(|entry| entry.0 == *key);
            let changed = self.changed(key, position.map(|position| &entries[position].1), change)?;
            match position {
                Some(position) => entries[position].1 = changed,
                None => entries.push((key.clone(), changed)),
            }
        }
        table.content = Content::Table(entries);
        Ok(())
    }

    fn changed(&mut self, key: &str, old: Option<&Node>, change: &Node) -> Result<Node, Fault> {
        let has_only = |keys: &[&str]| match &change.content {
            Content::Table(entries) => !entries.is_empty() && entries.iter().all(|entry| keys.contains(&&*entry.0)),
            _ => false,
        };
        let added = change.get("add").filter(|_| has_only(&["add"])).map(|node| &node.content);
        let content = match (old.map(|old| &old.content), added) {
            (Some(Content::Int(number)), Some(Content::Int(more))) => {
                Content::Int((number + more).clamp(-MAX_INTEGER, MAX_INTEGER))
            }
            (None, Some(Content::Int(_))) => change.content.clone(),
            (None | Some(Content::List(_) | Content::Text(_)), _) if has_only(&["add", "remove"]) => {
                Content::List(edited(old, change)?)
            }
            (content, _) if has_only(&["wrap"]) => {
                let Some(&Content::Hook(inner)) = content else {
                    return Err(change.fault(format!("`{}` has no function `{key}` to wrap", self.id)));
                };
                Content::Hook(self.scripts.wrap(change.get("wrap").unwrap_or(change).hook()?, inner)?)
            }
            (None | Some(Content::Table(_)), _)
                if matches!(change.content, Content::Table(_)) && !WHOLE.contains(&key) =>
            {
                let mut table =
                    old.cloned().unwrap_or(Node { content: Content::Table(Vec::new()), span: change.span.clone() });
                return self.merge_keys(&mut table, change).map(|()| table);
            }
            _ => {
                old.inspect(|old| self.warn_of_clash(key, old, change));
                return Ok(change.clone());
            }
        };
        // An edit builds on what is there, so it does not take the value over from its author.
        Ok(Node { content, span: old.map_or(&change.span, |old| &old.span).clone() })
    }

    fn warn_of_clash(&mut self, key: &str, old: &Node, new: &Node) {
        let (loser, winner) = (old.span.owner(), new.span.owner());
        // What it inherits from a dependency of its own mod is as original as the rest.
        let is_original = self.id.split(':').next().is_some_and(|owner| self.library.may_use(owner, loser));
        if let (Some(warnings), false) = (&mut self.warnings, is_original || self.library.may_use(winner, loser)) {
            let warning = new
                .warning(format!("`{loser}` and `{winner}` both set `{key}` of `{}`", self.id))
                .related(&old.span, "this is overridden")
                .help(format!("`{winner}` wins, because it loads later: mods load after those that they depend on, then in order of id"));
            warnings.push(warning);
        }
    }
}

fn edited(list: Option<&Node>, change: &Node) -> Result<Vec<Node>, Fault> {
    let mut items = list.map(Node::items).unwrap_or_default();
    for unwanted in change.get("remove").map(Node::items).unwrap_or_default() {
        let before = items.len();
        items.retain(|item| !is_same(item, &unwanted));
        // Another mod may have removed it already, but a list as its author wrote it must have it.
        if items.len() == before && unwanted.text().is_ok_and(|text| !text.contains(':')) {
            return Err(unwanted
                .fault("this is not in the list")
                .help("write another mod's ids in full, as `mod:name`".to_owned()));
        }
    }
    items.extend(change.get("add").map(Node::items).unwrap_or_default());
    Ok(items)
}

/// Whether two items are equal as written, or name the same definition.
fn is_same(a: &Node, b: &Node) -> bool {
    a.value().is_ok_and(|value| b.value() == Ok(value)) || named_id(a).is_ok_and(|id| named_id(b) == Ok(id))
}
