//! Agents: whatever gives commands in a player's place.
//!
//! An agent keeps nothing between decisions. It works on its seat's fork, and its chance comes from
//! [`Match::entropy`], so the same state always gets the same command.

mod plan;
mod scoring;

use crate::engine::{Command, Input, Match, Rejection, Stream};
use crate::rules::{AiId, Brain, Diagnostic, Fault, HookId, Ruleset, Seat, did_you_mean};

/// Something that chooses commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Agent {
    /// Every listed command is as likely as any other.
    Random,
    /// An AI that a mod declared.
    Scripted(AiId),
}

impl Agent {
    /// The agent that a user names: `random`, `ai` for the game's default, or the id of a mod's AI.
    /// A game with no AI of its own has `random` for its default.
    ///
    /// # Errors
    /// If there is no such agent.
    pub fn named(name: &str, rules: &Ruleset) -> Result<Self, Fault> {
        match name {
            "random" => Ok(Self::Random),
            "ai" => Ok(rules.game.ai.map_or(Self::Random, Self::Scripted)),
            id => rules.ais.find(id).map(Self::Scripted).map_err(|fault| {
                let scripted = rules.ais.ids().map(|ai| &*rules.ais.label(ai).id);
                fault.help(did_you_mean(id, ["human", "random", "ai"].into_iter().chain(scripted)))
            }),
        }
    }

    /// The AI whose memory a seat must keep for this agent.
    pub fn mind(self, rules: &Ruleset) -> Option<AiId> {
        if let Self::Scripted(ai) = self { Some(ai).filter(|&ai| !rules.ais[ai].remember.is_empty()) } else { None }
    }

    /// A command for the seat that is to decide.
    ///
    /// # Errors
    /// If the match is over, or a script fails.
    pub fn decide(self, game: &mut Match) -> Result<Command, Fault> {
        let over = || Diagnostic::new("the match is over");
        let entropy = game.entropy();
        let Self::Scripted(ai) = self else {
            let options = game.options()?;
            return options.get(Stream::scale(entropy, options.len() as u64) as usize).ok_or_else(over);
        };
        let (seat, rules) = (game.deciding().ok_or_else(over)?, game.rules().clone());
        let memory = if game.setup().minds[seat.index()] == Some(ai) { game.memory(seat) } else { Default::default() };
        match &rules.ais[ai].brain {
            Brain::Score(scoring) => {
                game.fork(seat, entropy, |game| scoring::decide(game, scoring, seat, memory, entropy))
            }
            Brain::Choose(hook) => ask_script(game, *hook, seat, memory, entropy),
        }
    }
}

/// Has a `choose` function name a command, as an array of its verb and what follows it.
fn ask_script(
    game: &mut Match,
    hook: HookId,
    seat: Seat,
    memory: crate::rules::Value,
    entropy: u64,
) -> Result<Command, Fault> {
    let words = game.fork(seat, entropy, |game| {
        game.renew_budget();
        game.ask(hook, &[Input::Value(seat.into()), Input::Value(memory)])
    })?;
    let rules = game.rules().clone();
    let Some((verb, rest)) = words.as_list().and_then(|words| Some((words.first()?.as_text()?, &words[1..]))) else {
        return Err(
            rules.blame(hook, "`choose` must return a command, such as `{ \"move\", piece, cell }` or `{ \"end\" }`")
        );
    };
    let command = game.action_named(verb).map(|action| game.command_of(action, rest));
    command.and_then(|command| game.check(&command).map(|()| command)).map_err(|rejection| match rejection {
        Rejection::Refused(reason) => rules.blame(hook, format!("the AI chose a command that is refused: {reason}")),
        Rejection::Failed(fault) => fault,
    })
}
