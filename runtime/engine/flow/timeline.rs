//! Turns by charge time: at each tick a unit gains its speed, and with a full charge it has a turn.

use std::cmp::Reverse;

use crate::engine::state::{Actor, Change, Slot};
use crate::engine::{Holder, Match, queue, stats};
use crate::rules::{Fault, MAX_INTEGER, PieceId, Seat, Timeline, Value, builtin};

/// How many turns ahead scripts and players are shown.
const PREVIEWED: usize = 12;

struct Runner {
    id: PieceId,
    seat: Option<Seat>,
    charge: i64,
    speed: i64,
}

/// The units on the board, whose charges can be run on without touching the match.
struct Race {
    runners: Vec<Runner>,
    full: i64,
    last_seat: Option<Seat>,
}

impl Race {
    fn of(game: &mut Match, timeline: Timeline) -> Result<Self, Fault> {
        let mut runners = Vec::new();
        for id in queue::units_with_turns(game) {
            let charge = stats::plain_number(game, Holder::Piece(id), timeline.charge).unwrap_or(0);
            runners.push(Runner {
                id,
                seat: game.piece(id).owner,
                charge,
                speed: game.stat(Holder::Piece(id), builtin::SPEED)?,
            });
        }
        Ok(Self { runners, full: timeline.full, last_seat: game.state.turn().last_seat })
    }

    /// Runs on to the next turn, or for `most` ticks. Returns how many passed, and whose turn it is.
    /// The fullest charge goes first. Among equals the seats alternate, and a seat's own go in id order.
    fn run(&mut self, most: i64) -> (i64, Option<PieceId>) {
        let wait = |runner: &Runner| match self.full - runner.charge {
            ..=0 => Some(0),
            missing => (missing + runner.speed - 1).checked_div(runner.speed),
        };
        let ticks = self.runners.iter().filter_map(wait).min().unwrap_or(most).min(most);
        for runner in &mut self.runners {
            runner.charge = runner.charge.saturating_add(ticks.saturating_mul(runner.speed)).min(MAX_INTEGER);
        }
        let charged = self.runners.iter_mut().filter(|runner| runner.charge >= self.full);
        let first =
            charged.min_by_key(|runner| (Reverse(runner.charge), queue::precedence(runner.seat, self.last_seat)));
        let Some(first) = first else { return (ticks, None) };
        (first.charge, self.last_seat) = (first.charge - self.full, first.seat);
        (ticks, Some(first.id))
    }
}

/// Starts the ticks of a round.
pub fn begin_round(game: &mut Match, timeline: Timeline) {
    game.state.write(Change::Variable(Holder::Match, timeline.clock, Value::Nil));
}

/// Lets time pass until a unit's charge is full and queues its turn, or else until the round ends.
pub fn queue_next_turn(game: &mut Match, timeline: Timeline) -> Result<(), Fault> {
    let (mut race, clock) = (Race::of(game, timeline)?, stats::plain_number(game, Holder::Match, timeline.clock));
    let (ticks, next) = race.run((timeline.round - clock.unwrap_or(0)).max(0));
    for runner in race.runners.iter().filter(|runner| ticks > 0 || Some(runner.id) == next) {
        game.state.write(Change::Variable(Holder::Piece(runner.id), timeline.charge, runner.charge.into()));
    }
    game.state.write(Change::Variable(Holder::Match, timeline.clock, (clock.unwrap_or(0) + ticks).into()));
    next.map_or(Ok(()), |piece| queue::grant_turn(game, Actor::Piece(piece)))
}

/// Who has the next turns, in this round or later, if no speed or charge changes meanwhile.
pub fn preview(game: &mut Match, timeline: Timeline) -> Result<Vec<Actor>, Fault> {
    let granted =
        queue::remaining(game).iter().filter_map(|&slot| slot.actor().filter(|_| !matches!(slot, Slot::Resume(_))));
    let mut turns: Vec<_> = granted.filter(|&actor| crate::engine::actors::seat_of(game, actor).is_some()).collect();
    let mut race = Race::of(game, timeline)?;
    turns.extend(
        std::iter::from_fn(|| race.run(MAX_INTEGER).1.map(Actor::Piece)).take(PREVIEWED.saturating_sub(turns.len())),
    );
    Ok(turns)
}
