//! Agents: whatever gives commands in a player's place.
//!
//! An agent keeps nothing between decisions. It works on its seat's fork, and its chance comes from
//! [`Match::entropy`], so the same state always gets the same command.

mod explain;
mod plan;
mod scoring;
mod scripted;
mod search;
mod tree;

pub use explain::Candidate;
use scripted::Thinker;

use crate::engine::{Command, Match, Stream, blame_stand_ins, fork, is_choosing_blindly};
pub use crate::rules::Agent;
use crate::rules::{AiId, Diagnostic, Fault, Ruleset, Seats, did_you_mean};

const SLIP_STREAM: u64 = 4;

impl Agent {
    /// The agent that a user names: one of [`Agent::names`], `mcts:N` or `sloppy:N`. A game with no
    /// AI of its own has `random` for `ai`.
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
        let scripted = rules.ais.ids().map(|ai| &*rules.ais.label(ai).id);
        Self::LEVELS.into_iter().chain(["ai", "mcts", "random"]).chain(scripted).map(String::from).collect()
    }

    /// The AI whose memory a seat must keep for this agent.
    pub(crate) fn mind(self, rules: &Ruleset) -> Option<AiId> {
        self.scripted_ai(rules).filter(|&ai| !rules.ais[ai].remember.is_empty())
    }

    /// The mod's AI that this agent is, or leans on.
    fn scripted_ai(self, rules: &Ruleset) -> Option<AiId> {
        match self {
            Self::Random => None,
            Self::Scripted(ai) => Some(ai),
            Self::Sloppy(_) => rules.game.ai,
            Self::Search(_) => rules.game.search.guide,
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
        if game.rules().game.guess.is_none() || game.check(&command).is_ok() {
            return Ok(command);
        }
        // Only a guess allowed it, so the agent thinks again with what the seat is sure of.
        let seat = game.deciding().ok_or_else(match_is_over)?;
        fork::without_guess(game, seat, 0, |game| fork::imagine(game, Seats::NONE, |game| self.think(game, entropy)))
    }

    fn think(self, game: &mut Match, entropy: u64) -> Result<Command, Fault> {
        let slips = |percent| Stream::scale(Stream::new(entropy, SLIP_STREAM).at(0), 100) < u64::from(percent);
        match (self, self.scripted_ai(game.rules())) {
            (Self::Search(simulations), _) => search::decide(game, simulations, entropy),
            (Self::Sloppy(percent), _) if slips(percent) => any_command(game, entropy),
            (_, None) => any_command(game, entropy),
            (_, Some(ai)) => {
                let thinker = Thinker::of_deciding_seat(game, ai)?;
                let command = game.fork(thinker.seat, entropy, |game| thinker.choose(game, Some(entropy)))?;
                if fork::is_guessing(game) { Ok(command) } else { thinker.vetted(game, command) }
            }
        }
    }
}

/// The option that a random number falls on.
#[inline]
fn any_command(game: &mut Match, entropy: u64) -> Result<Command, Fault> {
    let options = game.options()?;
    options.get(Stream::scale(entropy, options.len() as u64) as usize).ok_or_else(match_is_over)
}

fn match_is_over() -> Fault {
    Diagnostic::new("the match is over")
}
