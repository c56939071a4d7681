//! Asking a mod's AI, of either sort, what it would do.

use std::sync::Arc;

use super::match_is_over;
use super::scoring::{Scored, score_candidates};
use crate::engine::{Command, Input, Match, Rejection, grammar, memory};
use crate::rules::{AiId, Brain, Fault, HookId, Scoring, Seat, Value};

/// A mod's AI in a seat. It thinks on whatever match it is given, so give it a fork.
#[derive(Clone)]
pub(super) struct Thinker {
    pub ai: AiId,
    pub seat: Seat,
    pub memory: Value,
    /// Terms in place of its own, while its weights are being tuned.
    pub tuned: Option<Arc<Scoring>>,
}

impl Thinker {
    pub fn of_deciding_seat(game: &Match, ai: AiId) -> Result<Self, Fault> {
        let seat = game.deciding().ok_or_else(match_is_over)?;
        let memory =
            if game.setup().minds[seat.index()] == Some(ai) { memory::of_seat(game, seat) } else { Value::Nil };
        Ok(Self { ai, seat, memory, tuned: None })
    }

    /// The same AI in the seat that decides now. What another seat remembers is its secret.
    pub fn in_seat(&self, seat: Seat) -> Self {
        Self { seat, memory: if seat == self.seat { self.memory.clone() } else { Value::Nil }, ..self.clone() }
    }

    /// Its command, unchecked. Of candidates with equal scores it takes the first.
    pub fn choose(&self, game: &mut Match, entropy: Option<u64>) -> Result<Command, Fault> {
        if let Brain::Choose(hook) = game.rules().ais[self.ai].brain {
            let command = self.ask(game, hook).and_then(|words| read_command(game, hook, &words));
            // An add-on may put a choice that the AI was not written for.
            let is_stumped =
                game.pause().is_some() && !command.as_ref().is_ok_and(|command| game.check(command).is_ok());
            return if is_stumped { super::any_command(game, entropy.unwrap_or(0)) } else { command };
        }
        let mut best: Option<(f64, Command)> = None;
        self.score(game, entropy, &mut |_, candidate| {
            if best.as_ref().is_none_or(|best| candidate.score > best.0) {
                best = Some((candidate.score, candidate.commands[0].clone()));
            }
        })?;
        best.map(|best| best.1).ok_or_else(match_is_over)
    }

    /// Shows `take` each candidate of a scoring AI. Another sort has none.
    pub fn score(
        &self,
        game: &mut Match,
        entropy: Option<u64>,
        take: &mut dyn FnMut(&Match, Scored),
    ) -> Result<(), Fault> {
        let rules = game.rules().clone();
        let Brain::Score(scoring) = &rules.ais[self.ai].brain else { return Ok(()) };
        let scoring = self.tuned.as_deref().unwrap_or(scoring);
        game.with_budget(|game| score_candidates(game, scoring, self.seat, self.memory.clone(), entropy, take))
    }

    /// The commands that are worth a search, each once, with its own choice first.
    pub fn shortlist(&self, game: &mut Match) -> Result<Vec<Command>, Fault> {
        let rules = game.rules().clone();
        let search = &rules.game.search;
        let mut listed = match &rules.ais[self.ai].brain {
            Brain::Choose(_) => vec![self.choose(game, None).and_then(|command| self.vetted(game, command))?],
            _ => self.best_scored(game, search.breadth)?,
        };
        if let Some(hook) = search.shortlist {
            let answer = self.ask(game, hook)?;
            for words in answer.as_list().ok_or_else(|| rules.blame(hook, "`shortlist` must return an array"))? {
                let command = read_command(game, hook, words)?;
                match game.check(&command) {
                    Ok(()) if !listed.contains(&command) => listed.push(command),
                    // A game's list stays good under an add-on that forbids some of it.
                    Ok(()) | Err(Rejection::Refused(_)) => {}
                    Err(Rejection::Failed(fault)) => return Err(fault),
                }
            }
        } else if let Brain::Choose(_) = rules.ais[self.ai].brain {
            let own = listed[0].clone();
            listed.extend(game.options()?.iter().filter(|other| *other != own));
        }
        Ok(listed)
    }

    /// The first commands of the best candidates, best first.
    fn best_scored(&self, game: &mut Match, count: usize) -> Result<Vec<Command>, Fault> {
        let mut best: Vec<(f64, Command)> = Vec::new();
        self.score(game, None, &mut |_, candidate| {
            let (rank, first) = (best.partition_point(|known| known.0 >= candidate.score), &candidate.commands[0]);
            if rank < count && best[..rank].iter().all(|known| known.1 != *first) {
                best.retain(|known| known.1 != *first);
                best.insert(rank, (candidate.score, first.clone()));
                best.truncate(count);
            }
        })?;
        Ok(best.into_iter().map(|entry| entry.1).collect())
    }

    /// Blames a `choose` function for a command that is refused. The runtime's own candidates never are.
    pub fn vetted(&self, game: &mut Match, command: Command) -> Result<Command, Fault> {
        match game.rules().ais[self.ai].brain {
            Brain::Choose(hook) => game.check(&command).map(|()| command).map_err(|why| blame(game, hook, why)),
            _ => Ok(command),
        }
    }

    fn ask(&self, game: &mut Match, hook: HookId) -> Result<Value, Fault> {
        game.with_budget(|game| game.ask(hook, &[Input::Value(self.seat.into()), Input::Value(self.memory.clone())]))
    }
}

/// Reads a command that a script wrote as an array of its verb and what follows it.
fn read_command(game: &Match, hook: HookId, words: &Value) -> Result<Command, Fault> {
    let Some((verb, rest)) = words.as_list().and_then(|words| Some((words.first()?.as_text()?, &words[1..]))) else {
        let message = "an AI must return a command, such as `{ \"move\", piece, cell }` or `{ \"end\" }`";
        return Err(game.rules().blame(hook, message));
    };
    grammar::action_named(game, verb)
        .map(|action| grammar::command_of(game, action, rest))
        .map_err(|why| blame(game, hook, why))
}

fn blame(game: &Match, hook: HookId, rejection: Rejection) -> Fault {
    match rejection {
        Rejection::Refused(why) => game.rules().blame(hook, format!("the AI chose a command that is refused: {why}")),
        Rejection::Failed(fault) => fault,
    }
}
