//! Running the setup or a command of a save again, under a debugger.

use std::cell::Cell;
use std::rc::Rc;

use super::target::Follower;
use crate::ai::Agent;
use crate::engine::{Input, Match, Reply, Scripts};
use crate::host::compare_events;
use crate::lab::inspect::{Interposed, SavedState, Watcher, play_again};
use crate::mods::Loaded;
use crate::rules::{Fault, HookId, Seat};
use crate::session::{Player, Segment};

/// In place of a command to try, has the seat's agent decide.
const AUTO: &str = "auto";

/// One run of a part. Each method returns its events, and the hash of the state that it leaves.
pub struct Rerun<'a> {
    pub loaded: &'a Loaded,
    pub follower: Rc<dyn Follower>,
    pub players: &'a [Player],
    /// Whether an agent thinks again before its command.
    pub trials: bool,
}

impl Rerun<'_> {
    pub fn setup(&self, segment: &mut Segment) -> Result<Vec<String>, Fault> {
        let game = self.follow(&SavedState::in_segment(segment, 0)?, |game| game.restart(game.setup().seed))?;
        Ok(outcome(&game, compare_events(&segment.opening.events, &game)))
    }

    pub fn command(&self, segment: &mut Segment, position: usize) -> Result<Vec<String>, Fault> {
        let (before, played) = (SavedState::in_segment(segment, position)?, &segment.commands[position]);
        let game = self.follow(&before, |game| {
            if let Some(agent) = self.agent(game, played.seat)?.filter(|_| self.trials) {
                game.as_seat(played.seat, |game| agent.decide(game))
                    .map_err(|refusal| refusal.into_fault(&played.command))??;
            }
            play_again(game, played.seat, &played.command).map_err(|rejection| rejection.into_fault(&played.command))
        })?;
        Ok(outcome(&game, compare_events(&played.events, &game)))
    }

    pub fn attempt(&self, segment: &mut Segment, command: &str) -> Result<Vec<String>, Fault> {
        let mut text = command.to_owned();
        let game = self.follow(&SavedState::in_segment(segment, segment.commands.len())?, |game| {
            let seat = game.deciding().unwrap_or(Seat(1));
            if command == AUTO && game.parse(command).is_err() {
                let agent = self.agent(game, seat)?.map_or_else(|| Agent::named("ai", game.rules()), Ok)?;
                text = agent.decide(game).map(|command| game.text(&command))?;
            }
            play_again(game, seat, &text).map_err(|rejection| rejection.into_fault(&text))
        })?;
        Ok((text != command).then(|| format!("> {text}")).into_iter().chain(outcome(&game, None)).collect())
    }

    fn agent(&self, game: &Match, seat: Seat) -> Result<Option<Agent>, Fault> {
        let player = usize::from(seat.0).checked_sub(1).and_then(|index| self.players.get(index));
        player.map_or(Ok(None), |player| player.agent(game.rules()))
    }

    /// Restores a match unobserved, and then has the follower hear all that `job` runs on it.
    fn follow(&self, state: &SavedState, job: impl FnOnce(&mut Match) -> Result<(), Fault>) -> Result<Match, Fault> {
        let scripts: Rc<dyn Scripts> = self.loaded.scripts.clone();
        let mut game = state.restore(&self.loaded.rules, &scripts)?;
        let watcher = Nesting { follower: self.follower.clone(), depth: Cell::new(0) };
        *game.scripts_mut() = Rc::new(Interposed { scripts, watcher });
        self.loaded.scripts.observe(self.follower.clone(), || job(&mut game)).map(|()| game)
    }
}

fn outcome(game: &Match, difference: Option<(String, String)>) -> Vec<String> {
    let events = game.events().iter().filter_map(|event| game.word(event, None));
    let difference =
        difference.map(|(was, now)| format!("It comes out otherwise than in the save. Was: {was} Now: {now}"));
    events.chain(difference).chain([format!("(state {})", game.hash())]).collect()
}

/// Luau does not say when its outermost function returns.
struct Nesting {
    follower: Rc<dyn Follower>,
    depth: Cell<usize>,
}

impl Nesting {
    fn around<T>(&self, call: impl FnOnce() -> T) -> T {
        let outer = self.depth.replace(self.depth.get() + 1);
        let result = call();
        self.depth.set(outer);
        if outer == 0 {
            self.follower.outermost_hook_ended();
        }
        result
    }
}

impl Watcher for Nesting {
    fn call(
        &self,
        scripts: &dyn Scripts,
        game: &mut Match,
        hook: HookId,
        inputs: &[Input],
        reply: Reply,
    ) -> Result<(), Fault> {
        self.around(|| scripts.call(game, hook, inputs, reply))
    }

    fn measure(
        &self,
        scripts: &dyn Scripts,
        game: &mut Match,
        terms: &[HookId],
        inputs: &[Input],
        measures: &mut [f64],
    ) -> Result<(), Fault> {
        self.around(|| scripts.measure(game, terms, inputs, measures))
    }
}
