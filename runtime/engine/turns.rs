//! The turn machine: rounds, turns and the queue that orders them.

use smallvec::SmallVec;

use super::hidden::origin;
use super::state::{Activity, Actor, Change, Closing, Frame, Origin, Slot, Stage, Turn};
use super::{Body, Ending, Holder, Match, Outcome, Place};
use crate::rules::{Category, Diagnostic, Fault, HookId, Order, PieceId, Seat, Seats, Tick, Value, builtin};

const LONGEST_QUEUE: usize = 100_000;

pub(super) type Queue = SmallVec<[Slot; 8]>;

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
            _ if !self.work.resolving && self.choice().is_some() => Phase::AwaitingChoice,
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
        self.seat_of(self.active()?)
    }

    /// The seat that gives the next command: the one that is asked, else the active one. None when
    /// the match is over.
    pub fn deciding(&self) -> Option<Seat> {
        self.choice().map(|choice| choice.seat).or_else(|| self.active_seat())
    }

    /// Who is still to have a turn this round, in order.
    pub fn upcoming(&self) -> impl Iterator<Item = Actor> + '_ {
        self.remaining().iter().filter_map(|slot| slot.actor()).filter(|&actor| self.seat_of(actor).is_some())
    }

    /// Runs the match on until a seat must decide or it is over.
    pub(super) fn settle(&mut self) -> Result<(), Fault> {
        while self.resolve()? {
            origin::begin(self, Origin::OPEN);
            let &Turn { stage, round, active, closing, .. } = self.state.turn();
            // A script that is waiting for the end of the round must not be asked before its ticks.
            let unjudged =
                self.work.judged != Some(self.state.writes) && !matches!(stage, Stage::Setup | Stage::RoundEnd);
            match stage {
                Stage::Over => break,
                _ if unjudged => self.judge()?,
                Stage::Setup => self.start_round()?,
                Stage::RoundStart => {
                    self.queue_round()?;
                    self.start_next_turn()?;
                }
                Stage::TurnStart => self.change_turn(|turn| turn.stage = Stage::Acting),
                Stage::Acting => match (closing, active) {
                    (Some(Closing::Delay), Some(actor)) => self.delay_turn(actor)?,
                    (None, Some(actor)) if self.can_go_on(actor)? => break,
                    _ => self.end_turn()?,
                },
                Stage::TurnEnd => {
                    if let Some(actor) = active {
                        self.tick_turn(actor, Tick::TurnEnd)?;
                    }
                    self.change_turn(|turn| (turn.stage, turn.active) = (Stage::BetweenTurns, None));
                }
                Stage::BetweenTurns => self.start_next_turn()?,
                Stage::RoundEnd => {
                    self.tick_round()?;
                    self.change_turn(|turn| turn.stage = Stage::RoundTicked);
                    self.work.judged = None;
                }
                Stage::RoundTicked if round >= self.rules.scenarios[self.setup.scenario].rounds => {
                    let reason = Some(format!("round {round} was the last").into());
                    self.finish(Outcome {
                        winners: Seats::NONE,
                        ending: Ending::RoundLimit,
                        reason,
                        next: None,
                        carry: Value::Nil,
                    })?;
                }
                Stage::RoundTicked => {
                    self.take_interrupted(|_, _| true);
                    if self.state.has_activity() {
                        self.state.living().to_vec().into_iter().for_each(|piece| self.refresh(piece));
                    }
                    self.start_round()?;
                }
            }
        }
        Ok(())
    }

    fn start_round(&mut self) -> Result<(), Fault> {
        self.change_turn(|turn| (turn.round, turn.stage) = (turn.round + 1, Stage::RoundStart));
        let round = self.round();
        self.work.judged = None;
        self.queue_due(round, false);
        self.emit(Body::RoundStart { round })
    }

    /// Lists the round's turns after those that were granted since the last round ran out.
    fn queue_round(&mut self) -> Result<(), Fault> {
        let mut queue = Queue::from_slice(self.remaining());
        self.list_usual_turns(&mut queue)?;
        self.set_queue(&queue)
    }

    /// Appends the turns of a round that started now, before any is granted or skipped.
    #[inline]
    pub(super) fn list_usual_turns(&mut self, queue: &mut Queue) -> Result<(), Fault> {
        match (self.rules.game.round, self.rules.game.order) {
            (Some(hook), _) => queue.extend(self.scripted_round(hook)?),
            (None, Order::Initiative) => {
                queue.extend(self.initiative()?.into_iter().map(|piece| Slot::Turn(Actor::Piece(piece))));
            }
            (None, _) => self.seats().for_each(|seat| queue.push(Slot::Turn(Actor::Seat(seat)))),
        }
        Ok(())
    }

    fn scripted_round(&mut self, hook: HookId) -> Result<Vec<Slot>, Fault> {
        let steps = self.ask(hook, &[])?;
        let span = &self.rules.hooks[hook.0 as usize];
        let wrong = || Diagnostic::new("`round` must return a list of seats, pieces and ids of effects");
        let slot = |step: &Value| match step {
            Value::Int(seat) => Ok(Slot::Turn(Actor::Seat(self.seat_numbered(*seat)?))),
            Value::Piece(piece) => Ok(Slot::Turn(Actor::Piece(*piece))),
            Value::Text(effect) => Ok(Slot::Effect(self.rules.effects.resolve(effect, span.owner())?)),
            _ => Err(wrong()),
        };
        steps
            .as_list()
            .ok_or_else(wrong)
            .and_then(|steps| steps.iter().map(slot).collect())
            .map_err(|fault| fault.at(span))
    }

    /// The seats' units on the board, fastest first.
    pub(crate) fn initiative(&mut self) -> Result<Vec<PieceId>, Fault> {
        let takes_turns = |&id: &PieceId| {
            let piece = self.piece(id);
            piece.owner.is_some() && piece.cell().is_some() && self.rules.kinds[piece.kind].category == Category::Unit
        };
        let units: Vec<_> = self.state.living().iter().copied().filter(takes_turns).collect();
        self.by_speed(&units, -1, self.state.turn().last_seat)
    }

    /// Sorts by speed times `sign`. Among equals the seats alternate, beginning after the one that
    /// moved last, and a seat's own pieces go in id order.
    fn by_speed(&mut self, pieces: &[PieceId], sign: i64, mut last: Option<Seat>) -> Result<Vec<PieceId>, Fault> {
        let mut ranked = Vec::with_capacity(pieces.len());
        for &id in pieces {
            ranked.push((sign * self.stat(Holder::Piece(id), builtin::SPEED)?, id, self.piece(id).owner));
        }
        ranked.sort_unstable();
        for first in 0..ranked.len() {
            let equals = (first..ranked.len()).take_while(|&index| ranked[index].0 == ranked[first].0);
            let next = equals.min_by_key(|&index| precedence(ranked[index].2, last)).unwrap_or(first);
            ranked[first..=next].rotate_right(1);
            last = ranked[first].2;
        }
        Ok(ranked.into_iter().map(|entry| entry.1).collect())
    }

    /// A death or a skipped turn can leave a seat next that has just moved. A piece of another seat
    /// that is as fast then goes before it.
    fn keep_seats_alternating(&mut self) -> Result<(), Fault> {
        let (last, mut tie, mut best) = (self.state.turn().last_seat, None, None);
        for index in 0..self.remaining().len() {
            let slot = self.remaining()[index];
            let (Slot::Turn(Actor::Piece(id)) | Slot::Resume(Actor::Piece(id))) = slot else { break };
            let Some(seat) = self.seat_of(Actor::Piece(id)) else { continue };
            let rank = (matches!(slot, Slot::Resume(_)), self.stat(Holder::Piece(id), builtin::SPEED)?);
            if tie.get_or_insert((rank, index)).0 != rank {
                break;
            }
            let claim = (precedence(Some(seat), last), index);
            best = Some(best.map_or(claim, |best| claim.min(best)));
        }
        match (tie, best) {
            (Some((_, first)), Some((_, next))) if first != next => {
                let mut queue = self.remaining().to_vec();
                queue[first..=next].rotate_right(1);
                self.set_queue(&queue)
            }
            _ => Ok(()),
        }
    }

    /// Refreshes the pieces of a granted turn, and has the turns that they still have this round
    /// do so too, or they would come to those with nothing left. A turn that was put off goes on
    /// with what was left of it.
    fn begin_extra_turn(&mut self, actor: Actor) -> Result<(), Fault> {
        let mut interrupted = self.state.schedule().interrupted.clone();
        for piece in self.pieces_of(actor) {
            let is_resumed =
                |slot: &Slot| matches!(*slot, Slot::Resume(other) if self.acts_for(other, Holder::Piece(piece)));
            if self.remaining().iter().any(is_resumed) && interrupted.iter().all(|entry| entry.0 != piece) {
                interrupted.push((piece, self.state.activity(piece)));
            }
            self.refresh(piece);
        }
        self.state.write(Change::Interrupted(interrupted));
        let shares = |other: Actor| self.acts_for(actor, other.into()) || self.acts_for(other, actor.into());
        let renewed = |&slot: &Slot| match slot {
            Slot::Turn(other) if shares(other) => Slot::Extra(other),
            slot => slot,
        };
        let queue: Vec<_> = self.remaining().iter().map(renewed).collect();
        self.set_queue(&queue)
    }

    /// Takes out what some pieces had used up of the turns that they put off.
    fn take_interrupted(&mut self, is_taken: impl Fn(&Self, PieceId) -> bool) -> Vec<(PieceId, Activity)> {
        let (taken, kept): (Vec<_>, _) =
            self.state.schedule().interrupted.iter().partition(|entry| is_taken(self, entry.0));
        if !taken.is_empty() {
            self.state.write(Change::Interrupted(kept));
        }
        taken
    }

    fn start_next_turn(&mut self) -> Result<(), Fault> {
        if self.rules.game.order == Order::Initiative && self.rules.game.round.is_none() {
            self.keep_seats_alternating()?;
        }
        let playable = |slot: &Slot| slot.actor().is_none_or(|actor| self.seat_of(actor).is_some());
        let remaining = self.remaining();
        let Some(skipped) = remaining.iter().position(playable) else {
            let (round, passed) = (self.round(), remaining.len() as u32);
            self.change_turn(|turn| (turn.stage, turn.next) = (Stage::RoundEnd, turn.next + passed));
            self.queue_due(round, true);
            return self.emit(Body::RoundEnd { round });
        };
        let slot = remaining[skipped];
        let seat = slot.actor().and_then(|actor| self.seat_of(actor));
        self.change_turn(|turn| {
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
                    self.begin_extra_turn(actor)?;
                }
                self.tick_turn(actor, Tick::TurnStart)?;
                let piece = self.mention_actor(actor)?;
                self.emit(Body::TurnStart { seat, piece })
            }
            (Slot::Resume(actor), _) => {
                for (piece, activity) in self.take_interrupted(|game, piece| game.acts_for(actor, Holder::Piece(piece)))
                {
                    self.state.write(Change::Activity(piece, activity));
                }
                Ok(())
            }
            (Slot::Effect(effect), _) => {
                self.queue_frame(Frame::Effect { effect, data: Value::Nil, origin: Origin::OPEN })
            }
            _ => Ok(()),
        }
    }

    /// A seat always ends its own turn. A piece's ends when it has nothing left to do.
    fn can_go_on(&mut self, actor: Actor) -> Result<bool, Fault> {
        let Actor::Piece(piece) = actor else { return Ok(true) };
        Ok(self.seat_of(actor).is_some() && self.is_ready(piece)?)
    }

    fn end_turn(&mut self) -> Result<(), Fault> {
        self.change_turn(|turn| (turn.stage, turn.closing) = (Stage::TurnEnd, None));
        let turn = self.state.turn();
        let (Some(actor), Some(seat)) = (turn.active, turn.last_seat) else { return Ok(()) };
        // A piece that died in its own turn may be gone by the time that a choice has been answered.
        if self.seat_of(actor).is_none() {
            return Ok(());
        }
        let piece = self.mention_actor(actor)?;
        self.emit(Body::TurnEnd { seat, piece })
    }

    /// Moves the rest of a turn to the end of the round. Pieces that wait resume slowest first.
    fn delay_turn(&mut self, actor: Actor) -> Result<(), Fault> {
        let (mut queue, mut waiting) = (Vec::new(), Vec::new());
        for &slot in self.remaining().iter().chain([&Slot::Resume(actor)]) {
            match slot {
                Slot::Resume(Actor::Piece(piece)) => waiting.extend(self.piece(piece).alive().then_some(piece)),
                _ => queue.push(slot),
            }
        }
        let last = queue.iter().rev().find_map(|slot| self.seat_of(slot.actor()?)).or(self.state.turn().last_seat);
        queue.extend(self.by_speed(&waiting, 1, last)?.into_iter().map(|piece| Slot::Resume(Actor::Piece(piece))));
        self.change_turn(|turn| (turn.stage, turn.active, turn.closing) = (Stage::BetweenTurns, None, None));
        self.set_queue(&queue)
    }

    /// Ends or delays the active turn once the command is resolved, or, given none, lets it go on.
    pub(super) fn close_turn(&mut self, closing: Option<Closing>) {
        if matches!(self.state.turn().stage, Stage::TurnStart | Stage::Acting) {
            self.change_turn(|turn| turn.closing = closing);
        }
    }

    /// Ends the active turn once the command is resolved.
    pub(crate) fn call_turn_over(&mut self) {
        self.close_turn(Some(Closing::End));
    }

    /// Puts the rest of the active turn off to the end of the round.
    pub(crate) fn call_turn_delayed(&mut self) {
        self.close_turn(Some(Closing::Delay));
    }

    /// Gives a turn, with fresh points and actions, straight after the active one.
    pub(crate) fn grant_turn(&mut self, actor: Actor) -> Result<(), Fault> {
        let queue: Vec<_> = [Slot::Extra(actor)].iter().chain(self.remaining()).copied().collect();
        self.set_queue(&queue)
    }

    /// Drops the next turn that an actor has this round. Returns whether it had one.
    pub(crate) fn skip_turn(&mut self, actor: Actor) -> Result<bool, Fault> {
        let mut queue = self.remaining().to_vec();
        let Some(position) = queue.iter().position(|slot| slot.actor() == Some(actor)) else { return Ok(false) };
        queue.remove(position);
        self.set_queue(&queue).map(|()| true)
    }

    /// Gives a piece back its points and actions. This is the only place that does.
    pub(crate) fn refresh(&mut self, piece: PieceId) {
        if self.state.activity(piece) != Activity::default() {
            self.state.write(Change::Activity(piece, Activity::default()));
        }
    }

    pub(super) fn remaining(&self) -> &[Slot] {
        &self.state.schedule().queue[self.state.turn().next as usize..]
    }

    pub(super) fn set_queue(&mut self, queue: &[Slot]) -> Result<(), Fault> {
        if queue.len() > LONGEST_QUEUE {
            return Err(Diagnostic::new(format!("a round has more than {LONGEST_QUEUE} turns")));
        }
        if self.state.schedule().queue != queue {
            self.state.write(Change::Queue(queue.to_vec()));
        }
        self.change_turn(|turn| turn.next = 0);
        Ok(())
    }

    /// The seat that plays an actor's turn; none for a piece that is unowned, dead, or about to go
    /// with its dead carrier.
    pub(super) fn seat_of(&self, actor: Actor) -> Option<Seat> {
        match actor {
            Actor::Seat(seat) => Some(seat),
            Actor::Piece(id) => self.piece(id).owner.filter(|_| self.is_staying(id)),
        }
    }

    #[inline]
    fn is_staying(&self, id: PieceId) -> bool {
        let piece = self.piece(id);
        piece.alive() && !matches!(piece.place, Place::Carried(carrier) if !self.is_staying(carrier))
    }

    /// Whether an actor's turn is also that of a holder.
    pub(super) fn acts_for(&self, actor: Actor, holder: Holder) -> bool {
        holder == actor.into() || matches!(actor, Actor::Seat(seat) if self.owner_of(holder) == Some(seat))
    }

    /// The pieces whose turn an actor's turn is.
    pub(crate) fn pieces_of(&self, actor: Actor) -> Vec<PieceId> {
        match actor {
            Actor::Piece(piece) => vec![piece],
            Actor::Seat(seat) => {
                let mut pieces = Vec::with_capacity(self.pieces().len());
                pieces.extend(self.pieces().iter().filter(|&&id| self.piece(id).owner == Some(seat)));
                pieces
            }
        }
    }

    /// Everything whose turn an actor's turn is.
    pub(super) fn holders_of(&self, actor: Actor) -> Vec<Holder> {
        let seat = if let Actor::Seat(seat) = actor { Some(Holder::Seat(seat)) } else { None };
        self.pieces_of(actor).into_iter().map(Holder::Piece).chain(seat).collect()
    }
}

/// Among pieces of equal speed the least goes first: the seat after the one that moved last.
fn precedence(seat: Option<Seat>, last: Option<Seat>) -> (bool, Option<Seat>) {
    (seat <= last, seat)
}
