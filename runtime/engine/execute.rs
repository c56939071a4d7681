//! Carrying out a command that has been checked.

use super::check::{Prepared, User};
use super::command::copy_arguments;
use super::event::Seen;
use super::hidden::{origin, tracking};
use super::state::{Activity, Actor, Change, Frame, Origin};
use super::{Action, Body, Command, Holder, Input, Match, Rejection, Reply};
use crate::board::{Area, Cell};
use crate::rules::{Cost, Fault, Order, PieceId, Value, VerbId, builtin};

impl Match {
    pub(super) fn execute(&mut self, command: &Command, prepared: Prepared) -> Result<(), Fault> {
        let Some(seat) = self.deciding() else { return Ok(()) };
        let answering = self.choice().is_some();
        origin::begin(self, self.choice().map_or(Origin::OPEN, |choice| origin::of_answer(self, choice)));
        match (command.action, command.piece, prepared) {
            (Action::Move, Some(piece), Some(path)) => self.queue_frame(Frame::Move { piece, path, next: 1 })?,
            (Action::Wait, Some(piece), _) => self.exhaust(piece),
            (Action::End, ..) => self.call_turn_over(),
            (Action::Verb(verb), piece, _) => {
                self.use_verb(User { seat, piece }, verb, &command.arguments, answering)?
            }
            _ => {}
        }
        // The choice stays on the stack while it is answered, so that the answer can read its data.
        if answering {
            self.state.write(Change::Frame(None));
        }
        Ok(())
    }

    /// On a fork, carries out an allowed command with its triggers and frames, but leaves the
    /// turn where it is. Its events add to those of the fork so far.
    pub(crate) fn rehearse(&mut self, command: &Command) -> Result<(), Fault> {
        let prepared = match (command.action, command.piece, command.arguments.first()) {
            (Action::Move, Some(piece), Some(&Value::Cell(goal))) => {
                Some(self.admit_move(piece, goal).map_err(|rejection| rejection.into_fault(&self.text(command)))?)
            }
            _ => None,
        };
        self.rehearse_prepared(command, prepared)
    }

    pub(super) fn rehearse_prepared(&mut self, command: &Command, prepared: Prepared) -> Result<(), Fault> {
        self.open_work();
        self.execute(command, prepared)?;
        self.resolve().map(drop)
    }

    /// Has a piece use one of its abilities at a script's bidding, with the checks, cost and cooldown
    /// of a command. Returns whether it could.
    pub(crate) fn use_ability(&mut self, piece: PieceId, verb: VerbId, arguments: &[Value]) -> Result<bool, Fault> {
        let sorts = self.rules.verbs[verb].arguments.iter().map(|argument| argument.sort);
        let complete = sorts.len() == arguments.len() && sorts.zip(arguments).all(|(sort, value)| sort.fits(value));
        let able = complete && self.abilities(piece).contains(&verb);
        let Some(seat) = self.seat_of(Actor::Piece(piece)).filter(|_| able) else { return Ok(false) };
        let user = User { seat, piece: Some(piece) };
        match self.admit_verb(user, verb, arguments) {
            Ok(()) => {
                let outer = self.work.origin;
                self.use_verb(user, verb, arguments, false)?;
                self.work.origin = outer;
                Ok(true)
            }
            Err(Rejection::Refused(_)) => Ok(false),
            Err(Rejection::Failed(fault)) => Err(fault),
        }
    }

    fn use_verb(&mut self, user: User, id: VerbId, arguments: &[Value], answering: bool) -> Result<(), Fault> {
        let rules = self.rules.clone();
        let verb = &rules.verbs[id];
        if verb.secret {
            origin::conceal(self, user.seat);
        }
        origin::note_given(self, user.seat, user.piece, arguments);
        if verb.cooldown > 0 {
            let others = self.state.uses(user.holder()).iter().copied().filter(|used| used.0 != id);
            self.state.write(Change::Cooldowns(user.holder(), others.chain([(id, self.round())]).collect()));
        }
        if !answering {
            self.pay(user, verb.cost)?;
        }
        self.announce(user, id, arguments)?;
        let own = [Value::from(user.piece)];
        let arguments = if verb.on_self { &own } else { arguments };
        let area = verb.area.map(|area| self.covered(area, user, arguments.first()).into_iter().collect::<Value>());
        let inputs = [Input::Holder(user.holder()), Input::Values(arguments), Input::Values(area.as_slice())];
        self.run(verb.apply, &inputs, Reply::Ignore)
    }

    /// The cost is paid first, so that the verb's script can give it back.
    fn pay(&mut self, user: User, cost: Cost) -> Result<(), Fault> {
        match user.piece.filter(|_| self.rules.game.order != Order::Seats) {
            _ if cost == Cost::Free => {}
            None => self.call_turn_over(),
            Some(piece) => {
                let activity = self.state.activity(piece);
                let acted = activity.acted + 1;
                let spent = acted >= self.count(piece, builtin::ACTIONS)?
                    && !self.rules.kinds[self.piece(piece).kind].moves_after_acting;
                self.state
                    .write(Change::Activity(piece, Activity { acted, done: spent || cost == Cost::Turn, ..activity }));
            }
        }
        Ok(())
    }

    fn announce(&mut self, user: User, verb: VerbId, arguments: &[Value]) -> Result<(), Fault> {
        let aware = origin::audience(self);
        if let Some(piece) = user.piece {
            tracking::hide(self, piece, self.state.hidden_from(piece) & !aware);
        }
        let piece = self.mention_any(user.piece)?;
        let audience = piece.map_or(aware, |piece| piece.1 & aware) | user.seat.into();
        let mut informed = audience;
        for argument in arguments {
            informed = informed & self.witnesses_of_value(argument)?;
        }
        let arguments = Seen(copy_arguments(arguments, None), informed | user.seat.into());
        self.emit(Body::Used { seat: user.seat, piece, verb: Seen(verb, audience), arguments })
    }

    /// The cells that a command's area covers, for a client to show before it is given.
    pub(crate) fn area_of(&self, command: &Command) -> Vec<Cell> {
        let (Action::Verb(verb), Some(seat)) = (command.action, self.deciding()) else { return Vec::new() };
        let user = User { seat, piece: command.piece };
        self.rules.verbs[verb].area.map_or(Vec::new(), |area| self.covered(area, user, command.arguments.first()))
    }

    fn covered(&self, area: Area, user: User, target: Option<&Value>) -> Vec<Cell> {
        let cell_of = |holder| match holder {
            Holder::Piece(id) => self.piece(id).cell(),
            _ => None,
        };
        let origin = cell_of(user.holder());
        let target = match target {
            Some(&Value::Cell(cell)) => Some(cell),
            Some(&Value::Piece(id)) => cell_of(Holder::Piece(id)),
            _ => origin,
        };
        let mut cells = Vec::new();
        if let Some(target) = target {
            area.cells(&self.sight(), origin.unwrap_or(target), target, &mut cells);
        }
        cells
    }
}
