//! Definitions of whatever plays in a person's place: agents, scripted AIs and hints for the search.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{AiId, Diagnostic, Fault, HookId, KindId, Seats, Topic};

/// Something that chooses commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Agent {
    /// Every listed command is as likely as any other.
    Random,
    /// An AI that a mod declared, or the stock AI.
    Scripted(AiId),
    /// The game's default AI, with this percentage of its commands chosen at random instead.
    Sloppy(u32),
    /// Monte Carlo tree search, with this many simulations for a decision.
    Search(u32),
    /// The same with no guide and random playouts, whatever the game says.
    Uct(u32),
    /// The search, with the work of about this many milliseconds for a turn.
    Thought(u32),
}

impl Agent {
    /// The names that every game has an agent for, weakest first.
    pub const LEVELS: [&str; 3] = ["easy", "normal", "hard"];
    /// The most simulations for one decision.
    pub const MOST_SIMULATIONS: u32 = 1_000_000;
    pub(crate) const SLOPPY: Self = Self::Sloppy(30);
    pub(crate) const HARD: Self = Self::Thought(1000);

    /// The agent of a name that means the same in every game; none for any other name.
    pub(crate) fn built_in(name: &str, ai: AiId, search: &SearchHints) -> Result<Option<Self>, Fault> {
        let number = |text: &str, what: &str, range: RangeInclusive<u32>| {
            text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
                Diagnostic::new(format!("`{name}` must end in {what} from {} to {}", range.start(), range.end()))
            })
        };
        Ok(Some(match (name, name.split_once(':')) {
            ("random", _) => Self::Random,
            ("ai", _) => Self::Scripted(ai),
            ("mcts", _) => Self::Search(search.simulations),
            ("sloppy", _) => Self::SLOPPY,
            (_, Some(("mcts", count))) => Self::Search(number(count, "a count", 1..=Self::MOST_SIMULATIONS)?),
            (_, Some(("uct", count))) => Self::Uct(number(count, "a count", 1..=Self::MOST_SIMULATIONS)?),
            (_, Some(("sloppy", percent))) => Self::Sloppy(number(percent, "a percentage", 0..=100)?),
            _ => return Ok(None),
        }))
    }
}

/// What a game tells the search. It can play with none of it.
#[derive(Clone, Debug)]
pub struct SearchHints {
    /// The AI that orders the commands and plays simulations out. With none, they are random.
    pub guide: Option<AiId>,
    /// Lists the commands that are worth trying besides the guide's.
    pub shortlist: Option<HookId>,
    /// The most of a scoring guide's candidates that are tried.
    pub breadth: usize,
    /// Says how a seat stands, from 0 to 1.
    pub evaluate: Option<HookId>,
    /// After how many turns a simulation is evaluated, if it is not played to the end.
    pub horizon: Option<u32>,
    /// The count that plain `mcts` means.
    pub simulations: u32,
    /// Whether the game gave that count.
    pub has_count: bool,
}

impl SearchHints {
    pub(crate) const USUAL_HORIZON: u32 = 4;

    /// For a game that says nothing. A guide's simulations cost far more than random ones.
    pub(crate) fn guided_by(guide: Option<AiId>) -> Self {
        let simulations = if guide.is_some() { 32 } else { 1000 };
        Self { guide, shortlist: None, breadth: 6, evaluate: None, horizon: None, simulations, has_count: false }
    }
}

/// A scripted AI.
#[derive(Clone, Debug)]
pub struct Ai {
    /// How it decides.
    pub(crate) brain: Brain,
    /// Functions from its memory and an event to its new memory.
    pub(crate) remember: Vec<(Topic, HookId)>,
}

impl Ai {
    /// No mod can declare this id.
    pub(crate) const STOCK: &str = "turnwright:stock-ai";

    /// Whether the runtime keeps its memory: where its seat last saw each enemy in fog.
    pub(crate) fn keeps_sightings(&self) -> bool {
        let has_stock_terms = |scoring: &Scoring| scoring.terms.iter().any(|term| term.hook().is_none());
        self.remember.is_empty() && matches!(&self.brain, Brain::Score(scoring) if has_stock_terms(scoring))
    }
}

/// How an AI decides.
#[derive(Clone, Debug)]
pub enum Brain {
    /// A function returns the command.
    Choose(HookId),
    /// The runtime tries each candidate, and functions score the result.
    Score(Scoring),
    /// A short search, with random playouts.
    Playouts,
    /// A search with a learnt evaluation and ordering.
    Learnt(Learnt),
}

/// By group of features: each feature's name and weight.
pub type Weights = BTreeMap<String, Vec<(String, i64)>>;

/// What `train` has learnt of a game.
#[derive(Clone, Debug, Default)]
pub struct Learnt {
    /// The weights of a position's features, and of a command's.
    pub evaluation: Weights,
    pub ordering: Weights,
    /// The prompts and the words in commands that have features.
    pub words: Vec<String>,
    /// The direction in which pieces pile up, if they do.
    pub falls: Option<usize>,
    /// Its work for a command, in about milliseconds.
    pub thought: u32,
}

impl Learnt {
    /// A weight of this size multiplies the odds by e.
    pub const UNIT: f32 = 10_000.0;
    pub const USUAL_THOUGHT: u32 = 50;
}

/// The parts of a scoring AI.
#[derive(Clone, Debug)]
pub struct Scoring {
    /// Every term, as written.
    pub terms: Vec<Term>,
    /// Those that count. A candidate's score is their sum.
    pub weighed: Vec<Term>,
    /// Changes to the terms for some seats or pieces, applied in this order.
    pub duties: Vec<Duty>,
    /// Works out, once a decision, what the terms share.
    pub prepare: Option<HookId>,
    /// Says which piece acts first: the one with the highest number.
    pub priority: Option<HookId>,
    /// The most, in percent, by which chance changes a score.
    pub noise: u32,
    /// The most abilities and boardings in one plan.
    pub steps: u8,
}

impl Scoring {
    /// Scales the weights of some terms, in its duties too, each to a percentage.
    pub(crate) fn tune(&mut self, tuning: &[(String, i64)]) {
        let of_duties = self.duties.iter_mut().flat_map(|duty| &mut duty.terms);
        for term in self.terms.iter_mut().chain(of_duties) {
            term.percent = tuning.iter().find(|entry| *entry.0 == *term.name).map_or(term.percent, |entry| entry.1);
        }
        self.weighed = Term::weighed(self.terms.clone());
    }
}

/// What measures a candidate.
#[derive(Clone, Copy, Debug)]
pub enum Measure {
    Hook(HookId),
    Stock(StockTerm),
}

/// A measure that the runtime takes from the rules alone.
#[derive(Clone, Copy, Debug)]
pub enum StockTerm {
    Victory,
    Worth,
    Statuses,
    Score,
    Cells,
    Stores,
    Labour,
    Approach,
    Safety,
}

impl StockTerm {
    /// Each with its name and its usual weight.
    pub const ALL: [(&str, Self, i64); 9] = [
        ("victory", Self::Victory, 100_000),
        ("worth", Self::Worth, 1000),
        ("statuses", Self::Statuses, 60),
        ("score", Self::Score, 300),
        ("cells", Self::Cells, 400),
        ("stores", Self::Stores, 20),
        ("labour", Self::Labour, 80),
        ("approach", Self::Approach, 10),
        ("safety", Self::Safety, 6),
    ];
}

/// One named consideration of a scoring AI.
#[derive(Clone, Debug)]
pub struct Term {
    /// What it is called.
    pub name: Arc<str>,
    /// Measures a candidate.
    pub measure: Measure,
    /// Multiplies the measure.
    pub weight: i64,
    /// How much of that weight training has left it.
    pub percent: i64,
}

impl Term {
    pub(crate) fn hook(&self) -> Option<HookId> {
        if let Measure::Hook(hook) = self.measure { Some(hook) } else { None }
    }

    #[inline]
    pub(crate) fn factor(&self) -> f64 {
        self.weight as f64 * self.percent as f64 / 100.0
    }
    /// Adds terms. One that takes the place of another of its name keeps that one's weight.
    pub(crate) fn replace(terms: &mut Vec<Self>, others: &[Self]) {
        for other in others {
            match terms.iter_mut().find(|term| term.name == other.name) {
                Some(term) => term.measure = other.measure,
                None => terms.push(other.clone()),
            }
        }
    }

    pub(crate) fn reweigh(terms: &mut [Self], weights: &[(String, i64)]) {
        for term in terms {
            term.weight = weights.iter().find(|entry| *entry.0 == *term.name).map_or(term.weight, |entry| entry.1);
        }
    }

    /// The terms that have a weight, the mods' first and by name, because a sum of fractions depends on its order.
    pub(crate) fn weighed(mut terms: Vec<Self>) -> Vec<Self> {
        terms.retain(|term| term.weight != 0);
        terms.sort_by(|a, b| (a.hook().is_none(), &a.name).cmp(&(b.hook().is_none(), &b.name)));
        terms
    }
}

/// How a scoring AI thinks otherwise for some seats or pieces. All of its conditions must hold.
#[derive(Clone, Debug)]
pub struct Duty {
    /// The seats that it is for, if not all.
    pub seats: Option<Seats>,
    /// The kinds of piece that it is for; empty for any.
    pub kinds: Vec<KindId>,
    /// Says whether it holds for a seat and a piece.
    pub when: Option<HookId>,
    /// New terms, and others in place of those of the same name, whose weights they keep.
    pub terms: Vec<Term>,
    /// Other weights.
    pub weights: Vec<(String, i64)>,
}

impl Duty {
    pub(crate) fn apply(&self, terms: &mut Vec<Term>) {
        Term::replace(terms, &self.terms);
        Term::reweigh(terms, &self.weights);
    }
}
