//! The twin test: two matches that differ only in something hidden from a seat must give it the same
//! views, events, options, forecasts, right to undo and agents' decisions, until the rules reveal it.

use super::claims::{Draws, same};
use crate::ai::Agent;
use crate::engine::{Action, Command, Forecast, Match, View, disclosure, is_choosing_blindly, scramble, scramble_dice};
use crate::rules::{Fault, Seat, Seats, Value};

/// How many commands the twins play on for.
const FOLLOWED: usize = 6;
/// Enough for a search to find a secret that it can see.
const SIMULATIONS: u32 = 16;

/// A match and a copy of it in another VM. The copy is spoilt by each check, and the match left as it was.
pub(super) struct Twins<'a> {
    pub game: &'a mut Match,
    pub twin: &'a mut Match,
    pub draws: &'a mut Draws,
    /// The commands that led here. After a failure they go on to it.
    pub commands: &'a mut Vec<String>,
}

/// All that a seat is told at one moment.
#[derive(Debug, PartialEq)]
struct Told {
    view: View,
    commands: Vec<Command>,
    forecast: Option<Forecast>,
    decisions: Vec<Command>,
}

impl Twins<'_> {
    /// Compares what each seat is told now with what it would be told under other dice and secrets.
    /// Forecasts and the AI are compared only if a command is given to forecast. It spoils nothing.
    pub fn compare_now(&mut self, forecast: Option<&Command>) -> Result<(), Fault> {
        let agents = [usual_agent(self.game)];
        for seat in self.game.seats() {
            let (entropy, costly) = (self.draws.number(), forecast.map(|command| (command, &agents[..])));
            let scrambled = self.twin.try_out(|twin| {
                scramble_dice(twin, entropy);
                scramble(twin, seat, entropy).and_then(|()| tell(twin, seat, costly))
            })?;
            let claim = format!("{seat} is told the same whatever is hidden from it");
            same(&claim, &tell(self.game, seat, costly)?, &scrambled)?;
        }
        Ok(())
    }

    /// Changes what is hidden from one seat in the twin, and plays both on.
    pub fn follow_scrambled(&mut self) -> Result<(), Fault> {
        let seat = self.draws.pick(&self.game.seats().collect::<Vec<_>>()).unwrap_or(Seat(1));
        scramble(self.twin, seat, self.draws.number())?;
        self.follow(seat, "what is hidden from it")
    }

    /// Both have just played a secret command of `giver`, one of `listed`. Has the twin give another
    /// in its place, or one more, and plays both on.
    pub fn follow_other_secret(&mut self, giver: Seat, listed: &[Command]) -> Result<(), Fault> {
        let outsiders = self.game.seats().filter(|&seat| !self.game.team(Some(giver)).contains(seat));
        let Some(seat) = self.draws.pick(&outsiders.collect::<Vec<_>>()) else { return Ok(()) };
        let is_repeated = self.twin.deciding() == Some(giver) && self.draws.below(2) == 0;
        let (listed, expected) = if is_repeated {
            (self.twin.options()?.iter().collect(), Vec::new())
        } else {
            self.twin.undo();
            (listed.to_vec(), events(self.game, seat))
        };
        let secret: Vec<_> = listed.into_iter().filter(|command| is_secret(self.game, command)).collect();
        let Some(other) = self.draws.pick(&secret) else { return Ok(()) };
        let text = self.twin.text(&other);
        self.twin.play(&other).map_err(|rejection| rejection.into_fault(&text))?;
        // What a secret command does in the open, such as paying for it, is the rules' own telling.
        if events(self.twin, seat) != expected || self.game.view(Some(seat))? != self.twin.view(Some(seat))? {
            return Ok(());
        }
        let how = if is_repeated { "also" } else { "instead" };
        self.follow(seat, &format!("whether {giver} {how} gave `{text}` as command {}", self.twin.command_count()))
    }

    fn follow(&mut self, seat: Seat, difference: &str) -> Result<(), Fault> {
        let (depth, claim) = (self.game.undo_depth(), format!("{seat} is told the same, apart from {difference}"));
        // The stock AI is compared by itself, and would only be slow as a guide.
        let is_stock = self.game.rules().is_stock(self.game.rules().game.ai);
        let search = if is_stock { Agent::Uct(SIMULATIONS) } else { Agent::Search(SIMULATIONS) };
        let mut agents = vec![usual_agent(self.game), search];
        for _ in 0..FOLLOWED {
            let listed: Vec<_> = self.game.options()?.iter().collect();
            let command = self.draws.pick(&listed);
            let costly = command.as_ref().map(|command| (command, &agents[..]));
            same(&claim, &tell(self.game, seat, costly)?, &tell(self.twin, seat, costly)?)?;
            if self.game.deciding() == Some(seat) {
                agents.retain(|&agent| agent != search);
            }
            let Some(command) = command.filter(|command| self.twin.check(command).is_ok()) else { break };
            if !self.play_in_both(seat, &command, &claim)? {
                break;
            }
        }
        while self.game.undo_depth() > depth {
            self.game.undo();
            self.commands.pop();
        }
        Ok(())
    }

    /// Returns false if the rules have now shown the seat a difference.
    fn play_in_both(&mut self, seat: Seat, command: &Command, claim: &str) -> Result<bool, Fault> {
        let (text, is_own) = (self.game.text(command), self.game.deciding() == Some(seat));
        self.commands.push(text.clone());
        let play = |game: &mut Match| {
            let rolls = game.roll_count();
            let disclosure = disclosure::play(game, command).map_err(|rejection| rejection.into_fault(&text))?;
            // More dice or more new pieces out of sight shift those that follow in sight.
            let unseen_work = (game.roll_count() - rolls, game.events().len());
            Ok::<_, Fault>((disclosure.by_rules, (events(game, seat), game.view(Some(seat))?), unseen_work))
        };
        let (one, other) = (play(self.game)?, play(self.twin)?);
        let may_know = |informed: Seats| informed.contains(seat);
        if is_own {
            same(&format!("{claim}, and so may undo the same"), &may_know(one.0), &may_know(other.0))?;
        }
        if !may_know(one.0 | other.0) {
            same(&format!("{claim}, by a command that touches no secret"), &one.1, &other.1)?;
        }
        // A seat knows the data of its choice, if its answers are made from that.
        let has_data = self.game.choice().is_some_and(|choice| choice.seat == seat && choice.data != Value::Nil);
        let is_told_data = has_data && may_know(one.0 | other.0) && !is_choosing_blindly(self.game)?;
        Ok(!is_told_data && (one.1, one.2) == (other.1, other.2))
    }
}

pub(super) fn is_secret(game: &Match, command: &Command) -> bool {
    matches!(command.action, Action::Verb(verb) if game.rules().verbs[verb].secret)
}

fn events(game: &Match, seat: Seat) -> Vec<serde_json::Value> {
    game.events().iter().filter_map(|event| game.event_json(event, Some(seat))).collect()
}

/// `costly` is a command to forecast and the agents to ask, should the seat be deciding.
fn tell(game: &mut Match, seat: Seat, costly: Option<(&Command, &[Agent])>) -> Result<Told, Fault> {
    let mut told = Told { view: game.view(Some(seat))?, commands: Vec::new(), forecast: None, decisions: Vec::new() };
    if game.deciding() == Some(seat) {
        told.commands = game.options()?.iter().collect();
        if let Some((command, agents)) = costly.filter(|costly| told.commands.contains(costly.0)) {
            told.forecast =
                Some(game.forecast(command).map_err(|rejection| rejection.into_fault(&game.text(command)))?);
            told.decisions = agents.iter().map(|agent| agent.decide(game)).collect::<Result<_, _>>()?;
        }
    }
    Ok(told)
}

/// Checks that an agent gives the same command when the coming dice, and all that is hidden from
/// the deciding seat, are changed as `entropy` says. Returns that command.
///
/// # Errors
/// If it gives another, or a script fails.
pub fn decide_blindly(game: &mut Match, agent: Agent, entropy: u64) -> Result<Command, Fault> {
    let (command, seat) = (agent.decide(game)?, game.deciding().unwrap_or(Seat(1)));
    let other = game.try_out(|game| {
        scramble_dice(game, entropy);
        scramble(game, seat, entropy).and_then(|()| agent.decide(game))
    })?;
    same("the agent decides the same whatever is hidden from it", &command, &other).map(|()| command)
}

/// The game's `ai`. Where that is a search, a shorter one of the same sort shows as much.
fn usual_agent(game: &Match) -> Agent {
    let ai = game.rules().game.ai;
    if matches!(game.rules().ais[ai].brain, crate::rules::Brain::Playouts) {
        Agent::Thought(1)
    } else {
        Agent::Scripted(ai)
    }
}
