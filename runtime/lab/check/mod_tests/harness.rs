//! The native side of `@turnwright/test`.

use std::rc::Rc;

use serde_json::Value as Json;

use crate::ai::Agent;
use crate::engine::{Match, Prospect, Rejection, Scripts, Snapshot, Transaction};
use crate::mods::Loaded;
use crate::rules::{Diagnostic, Fault, PieceId, Ruleset, Seat, Value};

/// One test in progress.
#[derive(Default)]
pub(super) struct Harness {
    /// Commands, and under each its events.
    pub log: Vec<String>,
    /// The log as it was when the test asked for it to be compared with its snapshot.
    pub snapshot: Option<Vec<String>>,
    /// The events of the last `t.play` or `t.arrange`.
    events: Vec<String>,
    /// The forced results, from the roll with this number on.
    dice: (u64, Vec<i64>),
    played: Vec<Recipe>,
    arranging: Option<Transaction>,
    /// The same mods in another VM.
    spare: Option<(Rc<Ruleset>, Rc<dyn Scripts>)>,
}

/// All that is needed to play a command again somewhere else.
struct Recipe {
    before: Snapshot,
    dice: Vec<i64>,
    command: String,
    seat: Option<Seat>,
    hash: String,
}

impl Harness {
    pub fn new(spare: Option<&Loaded>) -> Self {
        Self { spare: spare.map(|spare| (spare.rules.clone(), spare.scripts.clone() as _)), ..Self::default() }
    }

    /// Whether a request leaves the match and the test as they are.
    pub fn only_looks(request: &str) -> bool {
        ["refusal", "piece", "legal", "seat", "suggest", "result", "view", "forecast", "events"].contains(&request)
    }

    /// No garbage is collected while a test's function runs, so the stock AI, which makes much, thinks in the spare VM.
    /// A mod's own AI stays here, where its lines count as covered.
    fn suggest(&self, game: &mut Match, agent: Agent) -> Result<String, Fault> {
        let is_stock = agent.scripted_ai(game.rules()).is_some_and(|ai| game.rules().is_stock(ai));
        let copy = |(rules, scripts): &(Rc<Ruleset>, Rc<dyn Scripts>)| {
            Match::restore(rules.clone(), scripts.clone(), &game.snapshot())
        };
        let copy = self.spare.as_ref().filter(|_| is_stock).map(copy).transpose();
        let mut copy = copy.map_err(|problems| Diagnostic::new(problems.to_string()))?;
        let game = copy.as_mut().unwrap_or(game);
        agent.decide(game).map(|command| game.text(&command))
    }
    pub fn answer(&mut self, game: &mut Match, request: &str, arguments: &[Value]) -> Result<Value, Fault> {
        let first = arguments.first().unwrap_or(&Value::Nil);
        let text = || {
            first
                .as_text()
                .ok_or_else(|| Diagnostic::new(format!("`t.{request}` expected text, found {}", first.sort())))
        };
        if self.arranging.is_some() && !matches!(request, "arranged" | "piece" | "dice") {
            return Err(Diagnostic::new(format!("`t.{request}` cannot be called inside `t.arrange`")));
        }
        match request {
            "play" => {
                let seat = arguments.get(1).and_then(Value::as_int).map(|seat| game.seat_numbered(seat)).transpose()?;
                self.play(game, text()?, seat).map_err(|rejection| rejection.into_fault(text().unwrap_or_default()))?;
            }
            "refusal" => {
                return match game.parse(text()?).and_then(|command| game.check(&command)) {
                    Ok(()) => Ok(Value::Nil),
                    Err(Rejection::Refused(reason)) => Ok(reason.to_string().into()),
                    Err(Rejection::Failed(fault)) => Err(fault),
                };
            }
            "dice" => {
                let results = arguments.iter().map(Value::as_int).collect::<Option<Vec<_>>>();
                self.dice =
                    (game.roll_count(), results.ok_or_else(|| Diagnostic::new("`t.dice` takes whole numbers"))?);
                game.force_dice(self.dice.1.clone());
            }
            "piece" => {
                return Ok(PieceId::parse(text()?)
                    .ok_or_else(|| Diagnostic::new("a piece's id is a letter and a number, such as a1"))?
                    .into());
            }
            "legal" => {
                return Ok(game
                    .options()?
                    .iter()
                    .collect::<Vec<_>>()
                    .iter()
                    .map(|command| game.text(command))
                    .collect());
            }
            "seat" => return Ok(game.deciding().into()),
            "suggest" => {
                let agent = Agent::named(first.as_text().unwrap_or("ai"), game.rules())?;
                return self.suggest(game, agent).map(Value::from);
            }
            "result" => return Ok(result(game)),
            "view" => {
                let seat = first.as_int().map(|seat| game.seat_numbered(seat)).transpose()?;
                return Ok(from_json(&serde_json::json!(game.view(seat)?)));
            }
            "forecast" => {
                let forecast = game.parse(text()?).and_then(|command| game.forecast(&command));
                let forecast = forecast.map_err(|rejection| rejection.into_fault(text().unwrap_or_default()))?;
                return Ok(Value::map(forecast.pieces.iter().map(|piece| (piece.id.as_str().into(), prospect(piece)))));
            }
            "undo" if game.undo() => self.log.push("> undo".into()),
            "undo" => return Err(Diagnostic::new("there is nothing to undo")),
            "events" => return Ok(self.events.iter().map(String::as_str).collect()),
            "forget" => self.events.clear(),
            "arrange" => self.arranging = Some(game.open_transaction()),
            "arranged" => {
                self.arranging.take().map_or(Ok(()), |transaction| game.close_transaction(transaction, Ok(())))?;
                self.note_events(game);
            }
            "snapshot" => self.snapshot = Some(self.log.clone()),
            _ => return Err(Diagnostic::new(format!("a test cannot ask for `{request}`"))),
        }
        Ok(Value::Nil)
    }

    fn play(&mut self, game: &mut Match, text: &str, seat: Option<Seat>) -> Result<(), Rejection> {
        self.log.push(format!("> {text}"));
        let used = game.roll_count().saturating_sub(self.dice.0) as usize;
        let dice = self.dice.1.get(used..).filter(|_| game.roll_count() >= self.dice.0).unwrap_or_default().to_vec();
        let before = game.snapshot();
        give(game, text, seat)?;
        self.note_events(game);
        self.played.push(Recipe { before, dice, command: text.into(), seat, hash: game.hash() });
        Ok(game.check_invariants()?)
    }

    pub fn note_events(&mut self, game: &Match) {
        for text in game.events().iter().filter_map(|event| game.word(event, None)) {
            self.log.push(format!("  {text}"));
            self.events.push(text);
        }
    }

    /// Plays each of the test's commands again from a snapshot, in a VM that has seen nothing else.
    pub fn check_replay(&self, second: &Loaded) -> Result<(), Fault> {
        for Recipe { before, dice, command, seat, hash } in &self.played {
            let differs = || Diagnostic::new(format!("`{command}` does not come out the same when it is replayed"));
            let mut game = Match::restore(second.rules.clone(), second.scripts.clone(), before)
                .map_err(|problems| differs().help(problems.to_string()))?;
            game.force_dice(dice.clone());
            give(&mut game, command, *seat).map_err(|rejection| differs().help(rejection.to_string()))?;
            if game.hash() != *hash {
                return Err(differs());
            }
        }
        Ok(())
    }
}

/// For a seat or, given none, for the deciding one.
fn give(game: &mut Match, text: &str, seat: Option<Seat>) -> Result<(), Rejection> {
    let play = |game: &mut Match| game.parse(text).and_then(|command| game.play(&command).map(drop));
    if let Some(seat) = seat { game.as_seat(seat, play)? } else { play(game) }
}

fn result(game: &Match) -> Value {
    let Some(outcome) = game.outcome() else { return Value::Nil };
    Value::map([
        ("winners".into(), outcome.winners.iter().collect()),
        ("reason".into(), outcome.reason.clone().into()),
        ("next".into(), outcome.next.map(|next| game.rules().scenarios.label(next).id.clone()).into()),
        ("carry".into(), outcome.carry.clone()),
    ])
}

/// The least and the greatest change in health, and the chance of death in percent.
fn prospect(piece: &Prospect) -> Value {
    Value::map([
        ("least".into(), piece.hp.keys().next().copied().into()),
        ("most".into(), piece.hp.keys().next_back().copied().into()),
        ("dies".into(), Value::Int((piece.dies * 100.0).round() as i64)),
    ])
}

/// Null is nil in a table, and false in an array, which cannot have holes.
fn from_json(json: &Json) -> Value {
    match json {
        Json::Null => Value::Nil,
        Json::Bool(flag) => Value::Bool(*flag),
        Json::Number(number) => number.as_i64().into(),
        Json::String(text) => text.as_str().into(),
        Json::Array(items) => {
            items.iter().map(|item| if item.is_null() { Value::Bool(false) } else { from_json(item) }).collect()
        }
        Json::Object(object) => Value::map(object.iter().map(|(key, value)| (key.as_str().into(), from_json(value)))),
    }
}
