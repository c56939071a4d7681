//! Agents: whatever gives commands in a player's place.
//!
//! An agent keeps nothing between decisions. It works on its seat's fork, and its chance comes from
//! [`Match::entropy`], so the same state always gets the same command.

mod answers;
mod explain;
mod goals;
pub(crate) mod learnt;
mod likeness;
mod plan;
mod planner;
mod scoring;
mod scripted;
mod search;
mod standing;
mod stock;
mod tree;
mod work;
mod worth;

use std::sync::Arc;

pub use explain::Candidate;
use scripted::Thinker;
use search::Budget;
pub(crate) use work::MILLISECOND;

use crate::engine::{Command, Match, Stream, blame_stand_ins, fork, is_choosing_blindly};
pub use crate::rules::Agent;
use crate::rules::{Ai, AiId, Brain, Diagnostic, Fault, Ruleset, Scoring, SearchHints, Seats, did_you_mean};

const SLIP_STREAM: u64 = 4;
/// The search of the stock AI, in a game where no units move.
const STOCK_BUDGET: Budget = Budget::Work { turn: 40 * MILLISECOND, most: 200 };
/// More simulations than this are a waste of a level's time in the small games that allow them.
const MOST_FOR_A_LEVEL: u32 = 50_000;

impl Agent {
    /// The agent that a user names: one of [`Agent::names`], `mcts:N`, `uct:N` or `sloppy:N`. A game with no
    /// AI of its own has the stock AI for `ai`.
    ///
    /// # Errors
    /// If there is no such agent.
    pub fn named(name: &str, rules: &Ruleset) -> Result<Self, Fault> {
        let game = &rules.game;
        let level = Self::LEVELS.iter().position(|&level| level == name).map(|level| game.levels[level]);
        if let Some(agent) = level.or(Self::built_in(name, game.ai, &game.search)?) {
            return Ok(agent);
        }
        let known = || Self::names(rules).into_iter().chain(["human".into()]);
        rules.ais.find(name).map(Self::Scripted).map_err(|fault| fault.help(did_you_mean(name, known())))
    }

    /// The names to offer a user: the levels, weakest first, then the built-in agents and the mods' AIs.
    pub fn names(rules: &Ruleset) -> Vec<String> {
        let scripted = rules.ais.ids().map(|ai| &*rules.ais.label(ai).id).filter(|&id| id != Ai::STOCK);
        Self::LEVELS.into_iter().chain(["ai", "mcts", "random"]).chain(scripted).map(String::from).collect()
    }

    /// The AI whose memory a seat must keep for this agent.
    pub(crate) fn mind(self, rules: &Ruleset) -> Option<AiId> {
        let has_fog = || rules.scenarios.iter().any(|(_, scenario)| scenario.fog);
        let remembers = |ai: &Ai| !ai.remember.is_empty() || (ai.keeps_sightings() && has_fog());
        self.scripted_ai(rules).filter(|&ai| remembers(&rules.ais[ai]))
    }

    /// The AI that this agent is, or leans on.
    pub(crate) fn scripted_ai(self, rules: &Ruleset) -> Option<AiId> {
        match self {
            Self::Random | Self::Uct(_) => None,
            Self::Scripted(ai) => Some(ai),
            Self::Sloppy(_) => Some(rules.game.ai),
            Self::Search(_) | Self::Thought(_) => rules.game.search.guide,
        }
    }

    /// A command for the seat that is to decide.
    ///
    /// # Errors
    /// If the match is over, or a script fails.
    pub fn decide(self, game: &mut Match) -> Result<Command, Fault> {
        let entropy = game.entropy();
        if self == Self::Random || is_choosing_blindly(game)? {
            return any_command(game, entropy);
        }
        let command = self.think(game, entropy).map_err(|fault| blame_stand_ins(game, fault))?;
        let has_guessed = game.rules().game.guess.is_some() || game.rules().uses.secrets;
        if !has_guessed || game.check(&command).is_ok() {
            return Ok(command);
        }
        // Only a guess, or its own deal of the hidden cards, allowed it. So it thinks again with what the seat is sure of.
        let seat = game.deciding().ok_or_else(match_is_over)?;
        fork::without_guess(game, seat, 0, |game| fork::imagine(game, Seats::NONE, |game| self.think(game, entropy)))
    }

    fn think(self, game: &mut Match, entropy: u64) -> Result<Command, Fault> {
        let slips = |percent| Stream::scale(Stream::new(entropy, SLIP_STREAM).at(0), 100) < u64::from(percent);
        let rules = game.rules().clone();
        match (self, self.scripted_ai(&rules).map(|ai| (ai, &rules.ais[ai].brain))) {
            (Self::Search(count), _) => search::decide(game, &rules.game.search, Budget::Simulations(count), entropy),
            (Self::Uct(count), _) => {
                search::decide(game, &SearchHints::guided_by(None), Budget::Simulations(count), entropy)
            }
            (Self::Thought(time), _) => {
                let budget = Budget::Work { turn: u64::from(time) * MILLISECOND, most: MOST_FOR_A_LEVEL };
                search::decide(game, &rules.game.search, budget, entropy)
            }
            (Self::Sloppy(percent), _) if slips(percent) => any_command(game, entropy),
            (_, None) => any_command(game, entropy),
            (_, Some((_, Brain::Playouts))) => {
                search::decide(game, &SearchHints { guide: None, ..rules.game.search.clone() }, STOCK_BUDGET, entropy)
            }
            (_, Some((_, Brain::Learnt(learnt)))) => learnt::decide(game, learnt, entropy),
            (_, Some((ai, _))) => {
                let thinker = Thinker::of_deciding_seat(game, ai)?;
                let command = game.fork(thinker.seat, entropy, |game| thinker.choose(game, Some(entropy)))?;
                if fork::is_guessing(game) { Ok(command) } else { thinker.vetted(game, command) }
            }
        }
    }
}

/// What a scoring AI would give with other weights. Its work is added to `spent`.
pub(crate) fn decide_tuned(
    game: &mut Match,
    ai: AiId,
    tuned: &Arc<Scoring>,
    spent: &mut u64,
) -> Result<Command, Fault> {
    let (thinker, entropy) =
        (Thinker { tuned: Some(tuned.clone()), ..Thinker::of_deciding_seat(game, ai)? }, game.entropy());
    game.fork(thinker.seat, entropy, |game| work::counted(game, spent, |game| thinker.choose(game, Some(entropy))))
}

/// Plays a command that has been listed.
#[inline]
pub(crate) fn play(game: &mut Match, command: &Command) -> Result<(), Fault> {
    game.play(command).err().map_or(Ok(()), |rejection| Err(rejection.into_fault(&game.text(command))))
}

/// An option at random.
#[inline]
pub(crate) fn any_command(game: &mut Match, entropy: u64) -> Result<Command, Fault> {
    game.draw_option(entropy)?.ok_or_else(match_is_over)
}

fn match_is_over() -> Fault {
    Diagnostic::new("the match is over")
}
