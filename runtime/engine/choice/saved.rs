//! A waiting hook as plain data: what set it off, and the answers so far. The rest of the snapshot is
//! the match before that, so opening it runs the hook again under the rules of the day.

use compact_str::CompactString as Name;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::rerun::{self, Script};
use crate::engine::state::{Answer, Cause, Chance, Pause};
use crate::engine::{Action, Command, Match, Rejection, check, grammar, resolve, restore, setup, snapshot};
use crate::rules::{Fault, PieceId, Seat, Value};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedPause {
    /// None for the setup, and for the turn machine.
    command: Option<SavedCommand>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    settling: bool,
    /// Whether its owner will resume it itself.
    #[serde(skip)]
    is_dormant: bool,
    answers: Vec<SavedAnswer>,
    /// What the dice showed, if a test has fixed any. Otherwise the seed gives that again.
    #[serde(skip)]
    forced: Chance,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedCommand {
    /// One of the runtime's words, or a full id.
    verb: Name,
    piece: Option<Name>,
    arguments: Vec<Json>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedAnswer {
    seat: Seat,
    values: Vec<Json>,
    given: bool,
}

impl SavedPause {
    pub fn of(game: &Match, pause: &Pause) -> Self {
        let values = |values: &[Value]| values.iter().map(|value| snapshot::save_value(game, value)).collect();
        let command = match &pause.run.cause {
            Some(Cause::Command(Command { action, piece, arguments }, _)) => Some(SavedCommand {
                verb: match *action {
                    Action::Verb(verb) => game.rules.verbs.label(verb).id.as_ref().into(),
                    native => grammar::verb_word(game, native).into(),
                },
                piece: piece.map(PieceId::name),
                arguments: values(arguments),
            }),
            _ => None,
        };
        let answer =
            |answer: &Answer| SavedAnswer { seat: answer.seat, values: values(&answer.values), given: answer.is_given };
        Self {
            command,
            is_dormant: false,
            forced: if game.dice.is_forced() { pause.run.chance.clone() } else { Chance::default() },
            settling: matches!(pause.run.cause, Some(Cause::Settling)),
            answers: pause.answers.iter().map(answer).collect(),
        }
    }

    pub fn is_in_setup(&self) -> bool {
        self.command.is_none() && !self.settling
    }

    pub fn is_settling(&self) -> bool {
        self.command.is_none() && self.settling
    }

    /// A copy that [`SavedPause::resume`] leaves alone.
    pub fn dormant(&self) -> Self {
        Self { is_dormant: true, ..self.clone() }
    }

    /// Runs on from the match before the command to where the answers end. A command that the rules no
    /// longer allow is dropped, and its seat decides again.
    ///
    /// # Errors
    /// If a script fails.
    pub fn resume(&self, game: &mut Match) -> Result<(), Fault> {
        if self.is_dormant { Ok(()) } else { self.resume_after(game, |_| Ok(())) }
    }

    /// The same, once `prepare` and its triggers have changed the match.
    pub fn resume_after(
        &self,
        game: &mut Match,
        prepare: impl Fn(&mut Match) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let values = |game: &Match, saved: &[Json]| -> Vec<_> {
            saved.iter().map(|json| restore::read_value(json, game.board()).unwrap_or_default()).collect()
        };
        let cause = match &self.command {
            None if self.settling => Cause::Settling,
            None => {
                setup::run_other_openings(game);
                Cause::Setup
            }
            Some(saved) => {
                let declared = game.rules.verbs.now_called(&saved.verb).map(Action::Verb);
                let Some(action) = declared.or_else(|| grammar::action_named(game, &saved.verb).ok()) else {
                    return Ok(());
                };
                let (piece, arguments) =
                    (saved.piece.as_deref().and_then(PieceId::parse), values(game, &saved.arguments).into());
                let command = Command { action, piece, arguments };
                match check::admit(game, &command) {
                    Ok(path) => Cause::Command(command, path),
                    Err(Rejection::Refused(_)) => return Ok(()),
                    Err(Rejection::Failed(fault)) => return Err(fault),
                }
            }
        };
        let answer = |saved: &SavedAnswer| Answer::private(saved.seat, values(game, &saved.values), saved.given);
        let answers: Vec<_> = self.answers.iter().map(answer).collect();
        game.transact(|game| {
            let unchanged = game.state.mark();
            prepare(game)?;
            if game.state.mark() > unchanged {
                resolve::run(game)?;
            }
            rerun::start(game, Script::new(game, cause.clone(), answers.clone(), self.forced.clone(), None))
        })?;
        game.events.clear();
        Ok(())
    }
}
