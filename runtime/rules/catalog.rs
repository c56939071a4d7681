//! The definitions of one sort, found by small id or by name.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::sync::Arc;

use super::{Diagnostic, Fault, Span, Value, did_you_mean};

/// A small id that indexes a [`Catalog`].
pub trait Id: Copy {
    /// The id of the definition at this position.
    fn from_index(index: usize) -> Self;
    /// The position of the definition.
    fn index(self) -> usize;
}

/// What every definition has.
#[derive(Clone, Debug)]
pub struct Label {
    /// `mod:name`.
    pub id: Arc<str>,
    /// The id without its mod, unless another mod uses the same name.
    pub short: Arc<str>,
    /// What players read.
    pub name: Arc<str>,
    /// A sentence for players; may be empty.
    pub description: String,
    /// Numbers that the definition's own scripts read.
    pub(crate) numbers: Value,
    /// The full ids that it had in earlier versions of its mod.
    pub(crate) formerly: Vec<String>,
    /// Where it was declared.
    pub span: Span,
}

/// Definitions in load order.
#[derive(Debug)]
pub struct Catalog<I, T> {
    noun: &'static str,
    labels: Vec<Label>,
    items: Vec<T>,
    /// By the name without its mod, which few definitions share.
    by_name: BTreeMap<Box<str>, Vec<usize>>,
    id: PhantomData<I>,
}

impl<I: Id, T> Catalog<I, T> {
    /// A catalog of labels alone, so that definitions can name each other before any is complete.
    /// `noun` is what messages call one of them.
    pub fn new(noun: &'static str, mut labels: Vec<Label>) -> Self {
        let mut by_name = BTreeMap::<Box<str>, Vec<usize>>::new();
        for (index, label) in labels.iter().enumerate() {
            by_name.entry(split(&label.id).1.into()).or_default().push(index);
        }
        for (name, sharers) in &by_name {
            for &index in sharers {
                labels[index].short = if sharers.len() == 1 { name.as_ref().into() } else { labels[index].id.clone() };
            }
        }
        Self { noun, labels, items: Vec::new(), by_name, id: PhantomData }
    }

    /// Supplies the definitions, one for each label.
    pub fn fill(&mut self, items: Vec<T>) {
        self.items = items;
    }

    /// The catalog with its definitions, one for each label.
    #[must_use]
    pub(crate) fn filled(self, items: Vec<T>) -> Self {
        Self { items, ..self }
    }

    /// What messages call one definition.
    pub(crate) fn noun(&self) -> &'static str {
        self.noun
    }

    /// Every id, in load order.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = I> + ExactSizeIterator + use<I, T> {
        (0..self.labels.len()).map(I::from_index)
    }

    /// Every definition, in load order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (I, &T)> {
        self.items.iter().enumerate().map(|(index, item)| (I::from_index(index), item))
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.items.iter_mut()
    }

    /// A definition's names.
    #[inline]
    pub fn label(&self, id: I) -> &Label {
        &self.labels[id.index()]
    }

    /// As [`Catalog::get`].
    ///
    /// # Errors
    /// If there is none, with the nearest name.
    pub(crate) fn resolve(&self, id: &str, owner: &str) -> Result<I, Fault> {
        self.get(id, owner).ok_or_else(|| {
            let (written_owner, name) = split(id);
            let owner = written_owner.unwrap_or(owner);
            let known = self.labels.iter().map(|label| match split(&label.id) {
                (Some(of), name) if of == owner && written_owner.is_none() => name,
                _ => &label.id,
            });
            Diagnostic::new(format!("there is no {} `{owner}:{name}`", self.noun)).help(did_you_mean(id, known))
        })
    }

    /// The same for a key of a table. A patch changes a key as the table has it, which is by another mod's bare name.
    pub(crate) fn resolve_key(&self, id: &str, owner: &str) -> Result<I, Fault> {
        self.resolve(id, owner).or_else(|fault| self.find(id).or(Err(fault)))
    }

    /// Finds an id as a mod writes it: `mod:name`, or a bare name for one of `owner`'s own.
    pub fn get(&self, id: &str, owner: &str) -> Option<I> {
        let (written_owner, name) = split(id);
        let is_meant = |index: &&usize| split(&self.labels[**index].id).0 == Some(written_owner.unwrap_or(owner));
        self.by_name.get(name)?.iter().find(is_meant).map(|&index| I::from_index(index))
    }

    /// The definitions of any mod that have a bare name.
    pub(crate) fn all_called(&self, name: &str) -> impl Iterator<Item = I> {
        self.by_name.get(name).into_iter().flatten().map(|&index| I::from_index(index))
    }

    /// Finds a full id as a save has it, also if the definition has been renamed since.
    pub(crate) fn now_called(&self, id: &str) -> Option<I> {
        let renamed = || self.labels.iter().position(|label| label.formerly.iter().any(|former| former == id));
        self.get(id, "").or_else(|| renamed().map(I::from_index))
    }

    /// As [`Self::resolve`], for an id that an earlier version of the mod may have written.
    pub(crate) fn resolve_stored(&self, id: &str, owner: &str) -> Result<I, Fault> {
        let (written_owner, name) = split(id);
        self.now_called(&format!("{}:{name}", written_owner.unwrap_or(owner)))
            .map_or_else(|| self.resolve(id, owner), Ok)
    }

    /// Finds an id as a player writes it: `mod:name`, or a bare name that only one mod uses.
    ///
    /// # Errors
    /// If there is none, or there are several.
    pub fn find(&self, id: &str) -> Result<I, Fault> {
        match self.by_name.get(id).map(Vec::as_slice) {
            Some(&[only]) => Ok(I::from_index(only)),
            Some(several) => {
                let ids: Vec<_> = several.iter().map(|&index| &*self.labels[index].id).collect();
                Err(Diagnostic::new(format!("`{id}` could mean {}", ids.join(" or "))))
            }
            None if id.contains(':') => self.resolve(id, ""),
            None => {
                let help = did_you_mean(id, self.labels.iter().map(|label| &label.short));
                Err(Diagnostic::new(format!("there is no {} `{id}`", self.noun)).help(help))
            }
        }
    }
}

impl<I: Id, T> std::ops::Index<I> for Catalog<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        &self.items[id.index()]
    }
}

fn split(id: &str) -> (Option<&str>, &str) {
    id.split_once(':').map_or((None, id), |(owner, name)| (Some(owner), name))
}
