//! A trained AI as an ordinary add-on.

use super::{Subject, Trained};
use crate::mods::Pack;

impl Trained {
    /// Starts each file, and so tells one that may be written over.
    pub const HEADING: &str = "# Written by `turnwright train`.";

    /// The files of an add-on to the mods that it was trained with, by name.
    pub fn files(&self, id: &str, pack: &Pack) -> [(&'static str, String); 2] {
        let depends: toml::Table = pack.mods().iter().map(|each| (each.manifest.id.clone(), "*".into())).collect();
        let description = format!("An AI that has learnt from {} matches against itself.", self.matches);
        let (name, id, summary) = (format!("Trained ({id})"), id.to_owned(), description.clone());
        let manifest = toml::toml! { id = id version = "1.0.0" description = summary depends = depends };
        let mut ai = toml::toml! { name = name description = description default = false };
        ai.extend(self.definition.clone());
        let legend = match self.subject {
            Subject::Weights => "# Each number under `tuning` is a percentage of the weight that the term had.",
            Subject::Evaluation => {
                "# A weight is what a feature adds to the odds of a win, or of a command being the best.\n# 10,000 multiplies them by 2.7."
            }
        };
        let (heading, ai) = (Self::HEADING, toml::toml! { trained = ai });
        [("mod.toml", format!("{heading}\n{manifest}")), ("ai.toml", format!("{heading}\n{legend}\n\n{ai}"))]
    }
}
