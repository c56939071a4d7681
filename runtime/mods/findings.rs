//! All that one load finds, by how much it matters.

use crate::rules::{Fault, Problems};

#[derive(Default)]
pub(super) struct Findings {
    /// No ruleset comes of a load that has any.
    pub errors: Problems,
    /// Told wherever the mods are loaded.
    pub warnings: Problems,
    /// Told by `check`.
    pub hints: Problems,
}

impl Findings {
    /// Takes errors and warnings, until there are more of either than anyone will read.
    pub fn extend(&mut self, faults: impl IntoIterator<Item = Fault>) {
        for fault in faults {
            let list = if fault.warning { &mut self.warnings } else { &mut self.errors };
            if !list.is_full() {
                list.push(fault);
            }
        }
    }

    /// The errors, and after them the warnings, which often tell their cause.
    pub fn into_failure(self) -> Problems {
        Problems([self.errors.0, self.warnings.0].concat())
    }
}
