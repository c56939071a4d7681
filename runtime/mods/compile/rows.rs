//! Comparing each definition with the others of its data file.

use std::collections::BTreeMap;

use super::Compiler;
use crate::files::extension;
use crate::mods::columns::{lone_gaps, text_among_numbers};
use crate::mods::drafts::Draft;
use crate::mods::sort::Sort;
use crate::rules::Node;

impl Compiler<'_> {
    pub fn compare_rows(&self) {
        let mut files = BTreeMap::<_, Vec<(&Draft, &Node)>>::new();
        for draft in &self.drafts.definitions {
            for layer in draft
                .layers
                .iter()
                .filter(|layer| ["toml", "csv", "tsv"].contains(&&*extension(&layer.span.source.name)))
            {
                files.entry(&layer.span.source.name).or_default().push((draft, layer));
            }
        }
        let is_unchecked = |key: &str| {
            key.starts_with("numbers.") || self.fields.iter().any(|(_, field)| *field.name == *key && field.takes_any())
        };
        for rows in files.values() {
            let cells = rows.iter().map(|row| row.1).filter(|row| row.is_from_table());
            text_among_numbers(cells, is_unchecked).into_iter().for_each(|fault| self.report(fault));
            // A patch says only what changes, and a template only what others share.
            let own = rows.iter().filter(|(draft, row)| !draft.template && row.span == draft.layers[0].span);
            let own: Vec<_> = own.map(|&(draft, row)| (&*draft.id, row, &draft.body)).collect();
            // Most games have one plain attack and one plain unit. An empty cell is more likely a slip than a missing line is.
            let (is_table, are_abilities) = (rows[0].1.is_from_table(), rows[0].0.sort == Sort::Ability);
            let plain: &[_] = if are_abilities { &["cooldown", "range"] } else { &["abilities"] };
            let may_lack = |key: &str| key == "like" || (!is_table && plain.contains(&key));
            lone_gaps(&own, may_lack).into_iter().for_each(|fault| self.hints.borrow_mut().push(fault));
        }
    }
}
