//! The turn machine: beginning and ending rounds and turns.

use crate::engine::hidden::origin;
use crate::engine::state::{Actor, Change, Closing, Frame, Origin, Slot, Stage, Turn};
use crate::engine::{
    Body, Ending, Holder, Match, Outcome, actors, outcome, queue, rerun, resolve, seeing, statuses, timeline, triggers,
    waiting,
};
use crate::rules::{Fault, Order, Seat, Seats, Tick, Value};

/// What a match is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The pieces are being set out.
    Setup,
    /// A round is starting.
    RoundStart,
    /// A turn is starting.
    TurnStart,
    /// The active seat is to give a command.
    AwaitingCommand,
    /// A command is being carried out.
    Resolving,
    /// A seat is to answer a choice.
    AwaitingChoice,
    /// A turn is ending.
    TurnEnd,
    /// A round is ending.
    RoundEnd,
    /// There is a result.
    Over,
}

impl Phase {
    /// The word that scripts and clients read.
    pub fn name(self) -> &'static str {
        ["setup", "round_start", "turn_start", "command", "resolving", "choice", "turn_end", "round_end", "over"]
            [self as usize]
    }
}

impl Match {
    /// The round, counted from 1; 0 during the setup.
    pub fn round(&self) -> u32 {
        self.state.turn().round
    }

    /// What the match is doing.
    pub fn phase(&self) -> Phase {
        match self.state.turn().stage {
            _ if self.pause().is_some() || (!self.work.resolving && self.choice().is_some()) => Phase::AwaitingChoice,
            Stage::Setup => Phase::Setup,
            Stage::RoundStart => Phase::RoundStart,
            Stage::TurnStart => Phase::TurnStart,
            Stage::Acting if self.work.resolving => Phase::Resolving,
            Stage::Acting => Phase::AwaitingCommand,
            Stage::TurnEnd | Stage::BetweenTurns => Phase::TurnEnd,
            Stage::RoundEnd | Stage::RoundTicked => Phase::RoundEnd,
            Stage::Over => Phase::Over,
        }
    }

    /// Whose turn it is.
    pub fn active(&self) -> Option<Actor> {
        self.state.turn().active
    }

    /// The seat whose turn it is.
    pub fn active_seat(&self) -> Option<Seat> {
        actors::seat_of(self, self.active()?)
    }

    /// The seat that gives the next command: the one that is asked, else the active one. None when
    /// the match is over. Of seats that choose together it is the first that has yet to.
    pub fn deciding(&self) -> Option<Seat> {
        if let Some(awaited) = self.pause().map(|pause| pause.awaited()) {
            return self.answering.filter(|&seat| awaited.contains(seat)).or_else(|| awaited.iter().next());
        }
        self.choice().map(|choice| choice.seat).or_else(|| self.active_seat())
    }

    /// Who is still to have a turn this round, in order.
    pub fn upcoming(&self) -> impl Iterator<Item = Actor> + '_ {
        queue::remaining(self)
            .iter()
            .filter_map(|slot| slot.actor())
            .filter(|&actor| actors::seat_of(self, actor).is_some())
    }
}

/// Who is still to have a turn this round or, on a timeline, has the next few.
pub fn next_turns(game: &mut Match) -> Result<Vec<Actor>, Fault> {
    match game.rules.game.timeline.filter(|_| game.outcome().is_none()) {
        Some(timeline) => timeline::preview(game, timeline),
        None => Ok(game.upcoming().collect()),
    }
}

/// Runs the match on until a seat must decide or it is over.
pub fn settle(game: &mut Match) -> Result<(), Fault> {
    while resolve::run(game)? && (!game.work.is_rehearsal || game.recording.is_catching_up()) {
        origin::begin(game, Origin::OPEN);
        rerun::move_on(game);
        let &Turn { stage, round, active, closing, .. } = game.state.turn();
        // A script that is waiting for the end of the round must not be asked before its ticks.
        let unjudged = game.work.judged != Some(game.state.writes) && !matches!(stage, Stage::Setup | Stage::RoundEnd);
        match stage {
            Stage::Over => break,
            _ if unjudged => outcome::judge(game)?,
            Stage::Setup if game.rules.scenarios[game.setup.scenario].interlude => outcome::pass_on(game)?,
            Stage::Setup => start_round(game)?,
            Stage::RoundStart => {
                queue::begin_round(game)?;
                start_next_turn(game)?;
            }
            Stage::TurnStart => game.change_turn(|turn| turn.stage = Stage::Acting),
            Stage::Acting => match (closing, active) {
                (Some(Closing::Delay), Some(actor)) => queue::delay_turn(game, actor)?,
                (None, Some(actor)) if can_go_on(game, actor)? => break,
                _ => end_turn(game)?,
            },
            Stage::TurnEnd => {
                if let Some(actor) = active {
                    statuses::tick_turn(game, actor, Tick::TurnEnd)?;
                    if let (Actor::Piece(piece), Some(_)) = (actor, game.rules.game.timeline) {
                        actors::refresh(game, piece);
                    }
                }
                game.change_turn(|turn| (turn.stage, turn.active) = (Stage::BetweenTurns, None));
            }
            Stage::BetweenTurns => start_next_turn(game)?,
            Stage::RoundEnd => {
                statuses::tick_round(game)?;
                game.change_turn(|turn| turn.stage = Stage::RoundTicked);
                game.work.judged = None;
            }
            Stage::RoundTicked if round >= game.rules.scenarios[game.setup.scenario].rounds => {
                let reason = Some(format!("round {round} was the last").into());
                outcome::finish(
                    game,
                    Outcome { winners: Seats::NONE, ending: Ending::RoundLimit, reason, next: None, carry: Value::Nil },
                )?;
            }
            Stage::RoundTicked => {
                queue::take_interrupted(game, |_, _| true);
                if game.state.has_activity() {
                    game.state.living().to_vec().into_iter().for_each(|piece| actors::refresh(game, piece));
                }
                start_round(game)?;
            }
        }
    }
    Ok(())
}

pub fn start_round(game: &mut Match) -> Result<(), Fault> {
    game.change_turn(|turn| (turn.round, turn.stage) = (turn.round + 1, Stage::RoundStart));
    let round = game.round();
    game.work.judged = None;
    waiting::queue_due(game, round, false);
    triggers::emit(game, Body::RoundStart { round })
}

pub fn start_next_turn(game: &mut Match) -> Result<(), Fault> {
    if game.rules.game.order == Order::Initiative && game.rules.game.round.is_none() {
        queue::keep_seats_alternating(game)?;
    }
    let playable = |game: &Match, slot: &Slot| slot.actor().is_none_or(|actor| actors::seat_of(game, actor).is_some());
    if let Some(timeline) = game.rules.game.timeline
        && !queue::remaining(game).iter().any(|slot| playable(game, slot) && !matches!(slot, Slot::Resume(_)))
    {
        timeline::queue_next_turn(game, timeline)?;
    }
    let remaining = queue::remaining(game);
    let Some(skipped) = remaining.iter().position(|slot| playable(game, slot)) else {
        let (round, passed) = (game.round(), remaining.len() as u32);
        game.change_turn(|turn| (turn.stage, turn.next) = (Stage::RoundEnd, turn.next + passed));
        waiting::queue_due(game, round, true);
        return triggers::emit(game, Body::RoundEnd { round });
    };
    let slot = remaining[skipped];
    let seat = slot.actor().and_then(|actor| actors::seat_of(game, actor));
    game.change_turn(|turn| {
        turn.stage = match slot {
            Slot::Turn(_) | Slot::Extra(_) => Stage::TurnStart,
            Slot::Resume(_) => Stage::Acting,
            Slot::Effect(_) => Stage::BetweenTurns,
        };
        (turn.next, turn.active, turn.last_seat) =
            (turn.next + skipped as u32 + 1, slot.actor(), seat.or(turn.last_seat));
    });
    match (slot, seat) {
        (Slot::Turn(actor) | Slot::Extra(actor), Some(seat)) => {
            if slot == Slot::Extra(actor) {
                queue::begin_extra_turn(game, actor)?;
            }
            statuses::tick_turn(game, actor, Tick::TurnStart)?;
            let piece = seeing::mention_actor(game, actor)?;
            triggers::emit(game, Body::TurnStart { seat, piece })
        }
        (Slot::Resume(actor), _) => {
            for (piece, activity) in
                queue::take_interrupted(game, |game, piece| actors::acts_for(game, actor, Holder::Piece(piece)))
            {
                game.state.write(Change::Activity(piece, activity));
            }
            Ok(())
        }
        (Slot::Effect(effect), _) => {
            waiting::queue_frame(game, Frame::Effect { effect, data: Value::Nil, origin: Origin::OPEN })
        }
        _ => Ok(()),
    }
}

/// A seat always ends its own turn. A piece's ends when it has nothing left to do.
pub fn can_go_on(game: &mut Match, actor: Actor) -> Result<bool, Fault> {
    let Actor::Piece(piece) = actor else { return Ok(true) };
    Ok(actors::seat_of(game, actor).is_some() && game.is_ready(piece)?)
}

pub fn end_turn(game: &mut Match) -> Result<(), Fault> {
    game.change_turn(|turn| (turn.stage, turn.closing) = (Stage::TurnEnd, None));
    let turn = game.state.turn();
    let (Some(actor), Some(seat)) = (turn.active, turn.last_seat) else { return Ok(()) };
    // A piece that died in its own turn may be gone by the time that a choice has been answered.
    if actors::seat_of(game, actor).is_none() {
        return Ok(());
    }
    let piece = seeing::mention_actor(game, actor)?;
    triggers::emit(game, Body::TurnEnd { seat, piece })
}

/// Ends or delays the active turn once the command is resolved, or, given none, lets it go on.
pub fn close_turn(game: &mut Match, closing: Option<Closing>) {
    if matches!(game.state.turn().stage, Stage::TurnStart | Stage::Acting) {
        game.change_turn(|turn| turn.closing = closing);
    }
}

/// Ends the active turn once the command is resolved.
pub fn end_active(game: &mut Match) {
    close_turn(game, Some(Closing::End));
}

/// Puts the rest of the active turn off to the end of the round.
pub fn delay_active(game: &mut Match) {
    close_turn(game, Some(Closing::Delay));
}
