//! Scripted AIs, and what a game says of its levels and of searching it.

use super::compiler::of_sort;
use super::{Compiler, Keys};
use crate::mods::sort::Sort;
use crate::rules::*;

const STOCK_STEPS: u8 = 3;
const MOST_STEPS: u8 = 8;

/// The label of the AI that every game has.
pub fn stock_label(span: &Span) -> Label {
    Label {
        id: Ai::STOCK.into(),
        short: Ai::STOCK.into(),
        name: "Stock AI".into(),
        description: "Plays by what the rules show.".into(),
        numbers: Value::Nil,
        formerly: Vec::new(),
        span: span.clone(),
    }
}

fn stock_terms() -> Vec<Term> {
    let term = |(name, term, weight): (&str, _, _)| Term {
        name: name.into(),
        measure: Measure::Stock(term),
        weight,
        percent: 100,
    };
    StockTerm::ALL.map(term).into()
}

impl Compiler<'_> {
    pub fn ai<'s>(&'s self, keys: &mut Keys<'s>) -> Ai {
        let remember = self.hooks_by_topic(keys, "remember");
        // The game reads this.
        keys.flag("default", true);
        let chosen = keys.optional("choose", Node::hook).map(Brain::Choose);
        let learnt = keys.optional("learnt", |node| Ok(self.table(node, |keys| self.learnt(keys)))).map(Brain::Learnt);
        Ai { brain: chosen.or(learnt).unwrap_or_else(|| Brain::Score(self.scoring(keys))), remember }
    }

    /// It scores the plans of units where pieces move, and otherwise searches.
    pub fn stock_ai(&self, order: Order) -> Ai {
        let (terms, duties) = (stock_terms(), Vec::new());
        let weighed = Term::weighed(terms.clone());
        let scoring = Scoring { terms, weighed, duties, prepare: None, priority: None, noise: 0, steps: STOCK_STEPS };
        Ai {
            brain: if self.is_tactical(order) { Brain::Score(scoring) } else { Brain::Playouts },
            remember: Vec::new(),
        }
    }

    fn is_tactical(&self, order: Order) -> bool {
        order != Order::Seats && self.categories.contains(&Category::Unit)
    }

    /// The first that is declared and does not stand back; else the stock AI.
    pub fn default_ai(&self) -> AiId {
        let stands_back = |body: &Node| body.get("default").is_some_and(|flag| flag.value() == Ok(false.into()));
        let first = of_sort(self.drafts, Sort::Ai).position(|draft| !stands_back(&draft.body));
        AiId::from_index(first.unwrap_or(self.ais.ids().len() - 1))
    }

    /// An AI that is itself a search guides none.
    fn can_guide(&self, ai: AiId, order: Order) -> bool {
        let declared = of_sort(self.drafts, Sort::Ai).nth(ai.index());
        declared.map_or(self.is_tactical(order), |draft| draft.body.get("learnt").is_none())
    }

    fn learnt<'s>(&'s self, keys: &mut Keys<'s>) -> Learnt {
        let group = |(name, group): &(String, Node)| {
            let weight = |(name, weight): &(String, Node)| Ok((name.clone(), weight.integer()?));
            Ok((name.clone(), group.entries()?.iter().map(weight).collect::<Result<_, Fault>>()?))
        };
        let weights = |node: &Node| node.entries()?.iter().map(group).collect();
        let words = |node: &Node| node.items().iter().map(|word| word.text().map(Into::into)).collect();
        Learnt {
            evaluation: keys.optional("evaluation", weights).unwrap_or_default(),
            ordering: keys.optional("ordering", weights).unwrap_or_default(),
            words: keys.optional("words", words).unwrap_or_default(),
            falls: keys.optional("falls", |node| node.within(1, 8)).map(|direction: u32| direction as usize - 1),
            thought: keys.optional("thought", |node| node.within(1, 60_000)).unwrap_or(Learnt::USUAL_THOUGHT),
        }
    }

    fn scoring<'s>(&'s self, keys: &mut Keys<'s>) -> Scoring {
        let is_stock = keys.flag("stock", false);
        let written =
            if is_stock { keys.optional("terms", Node::entries) } else { keys.required("terms", Node::entries) };
        let mut terms = if is_stock { stock_terms() } else { Vec::new() };
        Term::replace(&mut terms, &self.terms(written.unwrap_or_default()));
        let weights = self.weights(keys, "weights", &terms);
        Term::reweigh(&mut terms, &weights);
        let duties = keys.optional("duties", Node::entries).unwrap_or_default();
        let mut scoring = Scoring {
            duties: duties.iter().map(|(_, node)| self.table(node, |keys| self.duty(keys, &terms))).collect(),
            weighed: Term::weighed(terms.clone()),
            terms,
            prepare: keys.optional("prepare", Node::hook),
            priority: keys.optional("priority", Node::hook),
            noise: keys.optional("noise", |node| node.within(0, 100)).unwrap_or(0),
            steps: keys.optional("steps", |node| node.within(1, MOST_STEPS)).unwrap_or(if is_stock {
                STOCK_STEPS
            } else {
                1
            }),
        };
        let all: Vec<_> =
            scoring.terms.iter().chain(scoring.duties.iter().flat_map(|duty| &duty.terms)).cloned().collect();
        scoring.tune(&self.weights(keys, "tuning", &all));
        scoring
    }

    fn duty<'s>(&'s self, keys: &mut Keys<'s>, usual: &[Term]) -> Duty {
        let terms = self.terms(keys.optional("terms", Node::entries).unwrap_or_default());
        let seats = |node: &Node| node.items().iter().map(|seat| seat.within(1, MAX_SEATS).map(Seat)).collect();
        Duty {
            seats: keys.optional("seats", seats),
            kinds: keys.ids("kinds", &self.kinds),
            when: keys.optional("when", Node::hook),
            weights: self.weights(keys, "weights", &[usual, &terms].concat()),
            terms,
        }
    }

    fn terms(&self, written: &[(String, Node)]) -> Vec<Term> {
        let term = |(name, node): &(String, Node)| {
            Some(Term {
                name: name.as_str().into(),
                measure: Measure::Hook(self.keep(node.hook())?),
                weight: 1,
                percent: 100,
            })
        };
        written.iter().filter_map(term).collect()
    }

    fn weights(&self, keys: &mut Keys, key: &'static str, terms: &[Term]) -> Vec<(String, i64)> {
        let weight = |(name, node): &(String, Node)| {
            if terms.iter().any(|term| *term.name == **name) {
                return Ok((name.clone(), node.integer()?));
            }
            let help = did_you_mean(name, terms.iter().map(|term| &term.name));
            Err(node.fault(format!("there is no term `{name}` to weigh")).help(help))
        };
        let written = keys.optional(key, Node::entries).unwrap_or_default();
        written.iter().filter_map(|entry| self.keep(weight(entry))).collect()
    }

    /// The game's key `search`.
    pub fn search<'s>(&'s self, keys: &mut Keys<'s>, ai: AiId, order: Order) -> SearchHints {
        let ai = Some(ai).filter(|&ai| self.can_guide(ai, order));
        let named = |node: &Node| {
            let guide = Some(node.id(&self.ais)?).filter(|&guide| self.can_guide(guide, order));
            guide.ok_or_else(|| node.fault("an AI that is a search cannot guide one"))
        };
        let usual = SearchHints::guided_by(ai);
        let read = |keys: &mut Keys<'s>| {
            let written = keys.raw("guide").is_some();
            let guide = keys.optional("guide", named).or(ai.filter(|_| !written));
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
                has_count: simulations.is_some(),
            }
        };
        keys.optional("search", |node| Ok(self.table(node, read))).unwrap_or(usual)
    }

    /// The game's key `levels`.
    pub fn levels<'s>(&'s self, keys: &mut Keys<'s>, ai: AiId, search: &SearchHints) -> [Agent; 3] {
        let hard = if search.has_count { Agent::Search(search.simulations) } else { Agent::HARD };
        let usual = [Agent::SLOPPY, Agent::Scripted(ai), hard];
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
