//! Scripted AIs, and what a game says of its levels and of searching it.

use super::{Compiler, Keys};
use crate::rules::{Agent, Ai, AiId, Brain, Duty, MAX_SEATS, Node, Scoring, SearchHints, Seat, Term, did_you_mean};

impl Compiler<'_> {
    pub fn ai<'s>(&'s self, keys: &mut Keys<'s>) -> Ai {
        let remember = self.hooks_by_topic(keys, "remember");
        let brain = keys.optional("choose", Node::hook).map_or_else(|| Brain::Score(self.scoring(keys)), Brain::Choose);
        Ai { brain, remember }
    }

    fn scoring<'s>(&'s self, keys: &mut Keys<'s>) -> Scoring {
        let mut terms = self.terms(keys.required("terms", Node::entries).unwrap_or_default());
        let weights = self.weights(keys, &terms);
        Term::reweigh(&mut terms, &weights);
        let duties = keys.optional("duties", Node::entries).unwrap_or_default();
        Scoring {
            duties: duties.iter().map(|(_, node)| self.table(node, |keys| self.duty(keys, &terms))).collect(),
            weighed: Term::weighed(terms.clone()),
            terms,
            prepare: keys.optional("prepare", Node::hook),
            priority: keys.optional("priority", Node::hook),
            noise: keys.optional("noise", |node| node.within(0, 100)).unwrap_or(0),
        }
    }

    fn duty<'s>(&'s self, keys: &mut Keys<'s>, usual: &[Term]) -> Duty {
        let terms = self.terms(keys.optional("terms", Node::entries).unwrap_or_default());
        let seats = |node: &Node| node.items().iter().map(|seat| seat.within(1, MAX_SEATS).map(Seat)).collect();
        Duty {
            seats: keys.optional("seats", seats),
            kinds: keys.ids("kinds", &self.kinds),
            when: keys.optional("when", Node::hook),
            weights: self.weights(keys, &[usual, &terms].concat()),
            terms,
        }
    }

    fn terms(&self, written: &[(String, Node)]) -> Vec<Term> {
        let term = |(name, node): &(String, Node)| {
            Some(Term { name: name.as_str().into(), hook: self.keep(node.hook())?, weight: 1 })
        };
        written.iter().filter_map(term).collect()
    }

    fn weights(&self, keys: &mut Keys, terms: &[Term]) -> Vec<(String, i64)> {
        let weight = |(name, node): &(String, Node)| {
            if terms.iter().any(|term| *term.name == **name) {
                return Ok((name.clone(), node.integer()?));
            }
            let help = did_you_mean(name, terms.iter().map(|term| &term.name));
            Err(node.fault(format!("there is no term `{name}` to weigh")).help(help))
        };
        let written = keys.optional("weights", Node::entries).unwrap_or_default();
        written.iter().filter_map(|entry| self.keep(weight(entry))).collect()
    }

    /// The game's key `search`.
    pub fn search<'s>(&'s self, keys: &mut Keys<'s>, ai: Option<AiId>) -> SearchHints {
        let usual = SearchHints::guided_by(ai);
        let read = |keys: &mut Keys<'s>| {
            let written = keys.raw("guide").is_some();
            let guide = keys.optional("guide", |node| node.id(&self.ais)).or(ai.filter(|_| !written));
            let (usual, evaluate) = (SearchHints::guided_by(guide), keys.optional("evaluate", Node::hook));
            let horizon = keys.optional("horizon", |node| node.within(0, 10_000));
            let simulations = keys.optional("simulations", |node| node.within(1, Agent::MOST_SIMULATIONS));
            SearchHints {
                guide,
                evaluate,
                shortlist: keys.optional("shortlist", Node::hook),
                breadth: keys.optional("breadth", |node| node.within(1, 1000)).unwrap_or(usual.breadth),
                horizon: horizon.or(evaluate.map(|_| SearchHints::USUAL_HORIZON)),
                simulations: simulations.unwrap_or(usual.simulations),
            }
        };
        keys.optional("search", |node| Ok(self.table(node, read))).unwrap_or(usual)
    }

    /// The game's key `levels`.
    pub fn levels<'s>(&'s self, keys: &mut Keys<'s>, ai: Option<AiId>, search: &SearchHints) -> [Agent; 3] {
        let hard = Agent::Search(search.simulations);
        let weaker = |times: u32| Agent::Search(search.simulations.div_ceil(times));
        let usual = ai.map_or([weaker(100), weaker(10), hard], |ai| [Agent::SLOPPY, Agent::Scripted(ai), hard]);
        let agent = |node: &Node| {
            let built_in = Agent::built_in(node.text()?, ai, search).map_err(|fault| fault.at(&node.span))?;
            built_in.map_or_else(|| node.id(&self.ais).map(Agent::Scripted), Ok)
        };
        let read = |keys: &mut Keys<'s>| {
            std::array::from_fn(|level| keys.optional(Agent::LEVELS[level], agent).unwrap_or(usual[level]))
        };
        keys.optional("levels", |node| Ok(self.table(node, read))).unwrap_or(usual)
    }
}
