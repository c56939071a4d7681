//! Which mod and line set each key of a definition.

use super::drafts::Draft;
use super::sort::Sort;
use crate::rules::{Diagnostic, Fault, HookId, Node, did_you_mean};

/// The definitions of a ruleset as they were written, patched and inherited.
pub struct Origins(pub(super) Vec<Draft>);

/// One key of a definition, and how it came by its value.
#[derive(Clone, Debug)]
pub struct Setting {
    /// The sort and the full id of the definition, such as `unit frost:yeti`.
    pub definition: String,
    /// The key, with a dot before each key within it.
    pub key: String,
    /// What it came to.
    pub value: Node,
    /// Each value or edit that was written for it, in the order applied, with the id of the
    /// definition that it was written for: this one, or one that it is `like`.
    pub writings: Vec<(String, Node)>,
}

/// The name of each data file without its extension, and of the `tw` function that declares the same.
pub fn data_files() -> impl Iterator<Item = (&'static str, &'static str)> {
    Sort::FILES.into_iter().map(|(file, sort)| (file, sort.name()))
}

/// Whether a path in a mod is that of a data file.
pub fn is_data_file(path: &str) -> bool {
    Sort::of_file(path).is_some()
}

/// One definition, with all its keys.
pub struct Definition {
    /// The name of the `tw` function that declares it.
    pub sort: &'static str,
    pub id: String,
    /// The name of the data file for its sort without the extension, if there is one.
    pub data_file: Option<&'static str>,
    /// Each table that went into it, as written: its halves, and then the patches.
    pub layers: Vec<Node>,
    pub settings: Vec<Setting>,
}

impl Definition {
    pub fn setting(&self, key: &str) -> Option<&Setting> {
        self.settings.iter().find(|setting| setting.key == key)
    }

    /// What was last written for a dotted key of this definition itself, and not of one that it is `like`.
    pub fn last_writing(&self, key: &str) -> Option<&Node> {
        self.layers.iter().rev().find_map(|layer| key.split('.').try_fold(layer, |node, key| node.get(key)))
    }
}

impl Origins {
    /// Every definition, in load order.
    pub(crate) fn definitions(&self) -> impl Iterator<Item = Definition> {
        self.0.iter().map(|draft| Definition {
            sort: draft.sort.name(),
            id: draft.id.clone(),
            data_file: Sort::FILES.iter().find(|file| file.1 == draft.sort).map(|file| file.0),
            layers: draft.layers.clone(),
            settings: self.settings_of(draft),
        })
    }

    /// The full id of every definition.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|draft| draft.id.as_str())
    }

    /// The keys at or under a dotted path, in each definition that has this id, with or without its mod.
    ///
    /// # Errors
    /// If there is no such definition, or no mod has set such a key of it.
    pub(crate) fn settings(&self, id: &str, path: &str) -> Result<Vec<Setting>, Fault> {
        let is_meant = |draft: &&Draft| draft.id == id || draft.id.split_once(':').is_some_and(|parts| parts.1 == id);
        if !self.0.iter().any(|draft| is_meant(&draft)) {
            return Err(Diagnostic::new(format!("there is no definition `{id}`")).help(did_you_mean(id, self.ids())));
        }
        let all: Vec<_> = self.0.iter().filter(is_meant).flat_map(|draft| self.settings_of(draft)).collect();
        let is_under = |key: &str| {
            key.strip_prefix(path)
                .is_some_and(|rest| path.is_empty() || matches!(rest.chars().next(), None | Some('.')))
        };
        let found: Vec<_> = all.iter().filter(|setting| is_under(&setting.key)).cloned().collect();
        if found.is_empty() && !path.is_empty() {
            let help = did_you_mean(path, all.iter().map(|setting| &setting.key));
            return Err(Diagnostic::new(format!("no mod sets `{path}` of `{id}`")).help(help));
        }
        Ok(found)
    }

    /// Each function of a definition, with a name such as `ability frost:bolt apply`.
    pub fn hooks(&self) -> impl Iterator<Item = (HookId, String)> {
        let settings = self.0.iter().flat_map(|draft| self.settings_of(draft));
        settings
            .filter_map(|setting| Some((setting.value.hook().ok()?, format!("{} {}", setting.definition, setting.key))))
    }

    fn settings_of(&self, draft: &Draft) -> Vec<Setting> {
        let mut lineage: Vec<_> = std::iter::successors(Some(draft), |draft| Some(&self.0[draft.parent?])).collect();
        lineage.reverse();
        let setting = |(path, value): (Vec<&str>, &Node)| {
            let inherited = !matches!(path[..], ["name" | "description" | "formerly"]);
            let sources = lineage.iter().filter(|source| inherited || source.id == draft.id);
            let layers = sources.flat_map(|source| source.layers.iter().map(|layer| (&source.id, layer)));
            let writings = layers.filter_map(|(id, layer)| {
                Some((id.clone(), path.iter().try_fold(layer, |node, key| node.get(key))?.clone()))
            });
            Setting {
                definition: format!("{} {}", draft.sort.name(), draft.id),
                key: path.join("."),
                value: value.clone(),
                writings: writings.collect(),
            }
        };
        draft.body.leaves().into_iter().filter(|leaf| !leaf.0.is_empty()).map(setting).collect()
    }
}
