//! Scripted AIs.

use super::{Compiler, Keys};
use crate::rules::{Ai, Brain, Node, Scoring, Term, did_you_mean};

impl Compiler<'_> {
    pub fn ai<'s>(&'s self, keys: &mut Keys<'s>) -> Ai {
        let remember = self.hooks_by_topic(keys, "remember");
        let brain = keys.optional("choose", Node::hook).map_or_else(|| Brain::Score(self.scoring(keys)), Brain::Choose);
        Ai { brain, remember }
    }

    fn scoring<'s>(&'s self, keys: &mut Keys<'s>) -> Scoring {
        let written = keys.required("terms", Node::entries).unwrap_or_default();
        let mut terms: Vec<_> = written
            .iter()
            .filter_map(|(name, node)| Some(Term { name: name.clone(), hook: self.keep(node.hook())?, weight: 1 }))
            .collect();
        for (name, node) in keys.optional("weights", Node::entries).unwrap_or_default() {
            let unknown = || {
                node.fault(format!("there is no term `{name}` to weigh"))
                    .help(did_you_mean(name, written.iter().map(|term| &term.0)))
            };
            let term = terms.iter_mut().find(|term| term.name == *name).ok_or_else(unknown);
            if let Some((term, weight)) = self.keep(term).zip(self.keep(node.integer())) {
                term.weight = weight;
            }
        }
        terms.retain(|term| term.weight != 0);
        // Sums of fractions depend on their order.
        terms.sort_by(|a, b| a.name.cmp(&b.name));
        Scoring {
            terms,
            prepare: keys.optional("prepare", Node::hook),
            priority: keys.optional("priority", Node::hook),
            noise: keys.optional("noise", |node| node.within(0, 100)).unwrap_or(0),
        }
    }
}
