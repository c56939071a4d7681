//! Whether a command is allowed, and if not, why.
//!
//! Listing and checking ask the same two questions, [`Match::bar_to_using`] and
//! [`Match::bar_to_argument`], so they cannot disagree. A [`Bar`] is put into words only when a
//! player is refused.

use std::sync::Arc;

use smallvec::SmallVec;

use super::state::Actor;
use super::{Action, Command, Holder, Input, Match, Rejection, Relation, Secret};
use crate::board::Cell;
use crate::rules::{
    Argument, ArgumentType, Bound, Choices, Cost, Fault, Order, PieceId, Seat, StatusId, Value, VerbId, builtin,
};

/// What checking found out that carrying the command out needs: the path of a move.
pub(super) type Prepared = Option<Arc<[Cell]>>;

/// Who uses a verb.
#[derive(Clone, Copy)]
pub(super) struct User {
    pub seat: Seat,
    pub piece: Option<PieceId>,
}

impl User {
    pub fn holder(self) -> Holder {
        self.piece.map_or(Holder::Seat(self.seat), Holder::Piece)
    }
}

/// What is worked out once for all the candidates of an argument.
pub(super) struct Aim<'a> {
    pub user: User,
    pub argument: &'a Argument,
    pub earlier: &'a [Value],
    pub from: SmallVec<[Cell; 4]>,
    pub range: Option<(u32, u32)>,
}

/// What stands in the way of a verb or an argument.
pub(super) enum Bar {
    Done,
    NoAction,
    Forbidden(StatusId),
    CoolingUntil(u32),
    Unseen,
    NotA(ArgumentType),
    OffTheBoard,
    OutOfRange { distance: u32, min: u32, max: u32 },
    NoSight,
    Script(Option<String>),
}

fn refuse<T>(reason: String) -> Result<T, Rejection> {
    Err(Rejection::Refused(reason))
}

impl Match {
    /// Says whether a command would be accepted.
    ///
    /// # Errors
    /// Why not.
    pub fn check(&mut self, command: &Command) -> Result<(), Rejection> {
        self.admit(command).map(drop)
    }

    pub(super) fn admit(&mut self, command: &Command) -> Result<Prepared, Rejection> {
        let Some(seat) = self.deciding() else { return refuse("the match is over".into()) };
        if self.listed && self.options.as_ref().is_some_and(|options| options.contains(command)) {
            let (Action::Move, Some(piece), Some(&Value::Cell(goal))) =
                (command.action, command.piece, command.arguments.first())
            else {
                return Ok(None);
            };
            self.renew_budget();
            return self.as_known_to_decider(seat, |game| game.admit_move(piece, goal).map(Some));
        }
        self.renew_budget();
        self.as_known_to_decider(seat, |game| game.admit_as_known(seat, command))
    }

    fn admit_as_known(&mut self, seat: Seat, command: &Command) -> Result<Prepared, Rejection> {
        let values = || command.piece.map(Value::Piece).into_iter().chain(command.arguments.iter().cloned());
        let signature = self.signature(command.action);
        let on_board = |value: &Value| !matches!(value, Value::Cell(cell) if !self.board().has(*cell));
        let well_formed = command.piece.is_some() == self.is_by_piece(command.action)
            && signature.len() == values().count()
            && signature.iter().zip(values()).all(|(sort, value)| sort.fits(&value) && on_board(&value));
        if !well_formed {
            return refuse(format!("write it as `{}`", self.usage(command.action)));
        }
        let user = User { seat, piece: command.piece };
        self.admit_user(user, command.action)?;
        match (command.action, command.piece, command.arguments.first()) {
            (Action::Move, Some(piece), Some(&Value::Cell(goal))) => return self.admit_move(piece, goal).map(Some),
            (Action::Wait, Some(piece), _) if !self.is_ready(piece)? => {
                return refuse(format!("{} has nothing left to do", self.title(piece)));
            }
            (Action::Verb(verb), ..) => self.admit_verb(user, verb, &command.arguments)?,
            _ => {}
        }
        let last_resort = match command.action {
            Action::Verb(verb) => self.rules.verbs[verb].last_resort,
            Action::End => self.rules.game.order == Order::Seats,
            Action::Decline => self.choice().is_some_and(|choice| !choice.optional),
            Action::Move | Action::Wait => false,
        };
        if last_resort && !self.list_afresh(seat)?.contains(command) {
            return refuse(format!("`{}` is allowed only when nothing else is", self.verb_word(command.action)));
        }
        Ok(None)
    }

    /// Whether this user may be given this action now, whatever its arguments.
    fn admit_user(&mut self, user: User, action: Action) -> Result<(), Rejection> {
        let word = self.verb_word(action).to_owned();
        if let Some(id) = user.piece {
            if !self.is_known(user.seat, id) {
                return refuse(format!("no piece {id} is seen"));
            }
            if self.piece(id).owner != Some(user.seat) {
                return refuse(format!("{} is not {}'s", self.title(id), user.seat));
            }
        }
        if let Some(choice) = self.choice() {
            let answers = matches!(action, Action::Verb(verb) if self.is_answer(user, verb));
            if answers || action == Action::Decline {
                return Ok(());
            }
            let usages: Vec<_> =
                choice.verbs.iter().map(|&verb| format!("`{}`", self.usage(Action::Verb(verb)))).collect();
            let with = choice.piece.map_or(String::new(), |piece| format!(" for {}", self.title(piece)));
            return refuse(format!("{} must first choose{with}: {}", user.seat, usages.join(" or ")));
        }
        match (action, user.piece, self.active()) {
            (Action::Decline, ..) => refuse("there is no choice to decline".into()),
            (Action::Verb(verb), ..) if self.rules.verbs[verb].asked => {
                refuse(format!("`{word}` answers a choice, and there is none"))
            }
            (Action::Move | Action::Wait, ..) if !self.rules.game.order.native_words().contains(&word.as_str()) => {
                refuse(format!("this game has no `{word}`"))
            }
            (_, Some(id), Some(Actor::Piece(active))) if id != active => {
                refuse(format!("it is the turn of {}", self.title(active)))
            }
            (Action::Verb(verb), Some(id), _) if !self.abilities(id).contains(&verb) => {
                refuse(format!("{} does not have {}", self.title(id), self.rules.verbs.label(verb).name))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn admit_move(&mut self, id: PieceId, goal: Cell) -> Result<Arc<[Cell]>, Rejection> {
        let points = self.points(id)?;
        let piece = self.piece(id);
        if let Some((_, path)) = self.path(id, goal, points).filter(|_| piece.cell() != Some(goal)) {
            return Ok(path);
        }
        let (title, name) = (self.title(id), self.board().name(goal));
        let other = self.occupants(goal).next().filter(|&other| other != id && !self.is_empty(goal));
        refuse(match (piece.cell(), self.forbidding(id, |status| status.forbids_moving), other) {
            (None, ..) => format!("{title} is not on the board"),
            (Some(cell), ..) if cell == goal => format!("{title} is already on {name}"),
            (_, Some(status), _) => format!("{title} is {} and cannot move", self.rules.statuses.label(status).name),
            _ if self.state.activity(id).done => format!("{title} has finished its turn"),
            (.., Some(other)) => format!("{} is on {name}", self.title(other)),
            _ if !self.fits(id, &piece, goal) => {
                format!(
                    "{title} cannot stand on {name}, which is {}",
                    self.rules.terrains.label(self.terrain(goal)).name
                )
            }
            _ => match self.path(id, goal, u32::MAX) {
                Some((cost, _)) => format!("{title} needs {cost} points to reach {name}, and has {points}"),
                None => format!("{title} has no way to {name}: terrain, pieces or a zone of control bar it"),
            },
        })
    }

    pub(super) fn admit_verb(&mut self, user: User, verb: VerbId, arguments: &[Value]) -> Result<(), Rejection> {
        let rules = self.rules.clone();
        if let Some(bar) = self.bar_to_using(user, verb)? {
            return refuse(self.explain(&bar, user, verb, &Value::Nil));
        }
        for (index, (argument, value)) in rules.verbs[verb].arguments.iter().zip(arguments).enumerate() {
            let aim = self.aim(user, argument, &arguments[..index])?;
            let mut offered = Vec::new();
            let scripted = !matches!(argument.choices, Choices::Board);
            if scripted {
                self.candidates(&aim, &mut offered)?;
            }
            let unseen = value.as_piece().is_some_and(|id| !self.is_known(user.seat, id));
            if scripted && !unseen && !offered.contains(value) {
                const LISTED: usize = 12;
                let mut words: Vec<_> =
                    offered.iter().take(LISTED).map(|value| super::record::to_text(value, self.board())).collect();
                words.extend((offered.len() > LISTED).then(|| format!("and {} more", offered.len() - LISTED)));
                let hint = if words.is_empty() {
                    "there is none now".into()
                } else {
                    format!("they are {}", words.join(", "))
                };
                return refuse(format!(
                    "{} is not among the options of {}; {hint}",
                    self.phrase(value),
                    rules.verbs.label(verb).name
                ));
            }
            if let Some(bar) = self.bar_to_argument(&aim, value)? {
                return refuse(self.explain(&bar, user, verb, value));
            }
        }
        Ok(())
    }

    /// What keeps a user from a verb that it has. An answer to a choice needs no action.
    pub(super) fn bar_to_using(&mut self, user: User, id: VerbId) -> Result<Option<Bar>, Fault> {
        let verb = &self.rules.verbs[id];
        let (cost, usable) = (verb.cost, verb.usable);
        if let Some(round) = self.ready_in(user.holder(), id) {
            return Ok(Some(Bar::CoolingUntil(round)));
        }
        if let Some(piece) = user.piece {
            if let Some(status) = self.forbidding(piece, |status| status.forbids_acting) {
                return Ok(Some(Bar::Forbidden(status)));
            }
            let activity = self.state.activity(piece);
            let is_spent =
                activity.done || (cost != Cost::Free && activity.acted >= self.count(piece, builtin::ACTIONS)?);
            if is_spent && !self.is_answer(user, id) {
                return Ok(Some(if activity.done { Bar::Done } else { Bar::NoAction }));
            }
        }
        let Some(hook) = usable else { return Ok(None) };
        Ok(self.objection(hook, &[Input::Holder(user.holder())])?.map(Bar::Script))
    }

    fn is_answer(&self, user: User, verb: VerbId) -> bool {
        self.choice().is_some_and(|choice| choice.piece == user.piece && choice.verbs.contains(&verb))
    }

    /// The round in which a verb that is cooling down is ready again.
    #[inline]
    pub(crate) fn ready_in(&self, holder: Holder, verb: VerbId) -> Option<u32> {
        let cooldown = Some(self.rules.verbs[verb].cooldown).filter(|&cooldown| cooldown > 0)?;
        let used = self.state.uses(holder).iter().find(|used| used.0 == verb)?.1;
        Some(used.saturating_add(cooldown)).filter(|&ready| ready > self.round())
    }

    #[inline(always)]
    pub(super) fn aim<'a>(
        &mut self,
        user: User,
        argument: &'a Argument,
        earlier: &'a [Value],
    ) -> Result<Aim<'a>, Fault> {
        let from = user.piece.map(|piece| self.cells_of(piece)).unwrap_or_default();
        Ok(Aim { user, argument, earlier, from, range: self.range_of(argument, user.piece)? })
    }

    #[inline]
    pub(super) fn range_of(
        &mut self,
        argument: &Argument,
        piece: Option<PieceId>,
    ) -> Result<Option<(u32, u32)>, Fault> {
        let (Some((min, max)), Some(piece)) = (argument.range, piece) else { return Ok(None) };
        let mut cells = |bound| match bound {
            Bound::Fixed(cells) => Ok(cells),
            Bound::Stat(field) => self.count(piece, field),
        };
        Ok(Some((cells(min)?, cells(max)?)))
    }

    /// What keeps a value of the right type from being an argument.
    #[inline]
    pub(super) fn bar_to_argument(&mut self, aim: &Aim, value: &Value) -> Result<Option<Bar>, Fault> {
        if let (&Value::Cell(cell), ArgumentType::Empty) = (value, aim.argument.sort) {
            self.note(Secret::Occupant(cell));
        }
        let bar = match *value {
            Value::Piece(id) => self.bar_to_piece(aim, id),
            Value::Cell(cell) if aim.argument.sort == ArgumentType::Empty && !self.is_empty(cell) => {
                Some(Bar::NotA(ArgumentType::Empty))
            }
            Value::Cell(cell) => self.bar_to_reaching(aim, &[cell]),
            _ => None,
        };
        let (None, Some(hook)) = (&bar, aim.argument.allow) else { return Ok(bar) };
        let inputs = [Input::Holder(aim.user.holder()), Input::Values(aim.earlier), Input::Value(value.clone())];
        Ok(self.objection(hook, &inputs)?.map(Bar::Script))
    }

    fn bar_to_piece(&self, aim: &Aim, id: PieceId) -> Option<Bar> {
        let (piece, sort) = (self.piece(id), aim.argument.sort);
        let relation = self.relation(Some(aim.user.seat), piece.owner);
        if !self.is_known(aim.user.seat, id) {
            Some(Bar::Unseen)
        } else if (sort == ArgumentType::Enemy && relation != Relation::Enemy)
            || (sort == ArgumentType::Ally && relation != Relation::Ally)
        {
            Some(Bar::NotA(sort))
        } else if piece.cell().is_some() {
            self.bar_to_reaching(aim, &self.state.cells_of(&piece))
        } else {
            (aim.range.is_some() || matches!(aim.argument.choices, Choices::Board)).then_some(Bar::OffTheBoard)
        }
    }

    #[inline]
    fn bar_to_reaching(&self, aim: &Aim, target: &[Cell]) -> Option<Bar> {
        let Some(distance) = self.distance_between(&aim.from, target) else {
            return aim.range.map(|_| Bar::OffTheBoard);
        };
        match aim.range {
            Some((min, max)) if distance < min || distance > max => Some(Bar::OutOfRange { distance, min, max }),
            _ => (aim.argument.needs_sight && distance > 1 && !self.sight_between(&aim.from, target))
                .then_some(Bar::NoSight),
        }
    }

    /// Whether a piece could aim an ability at a target from where it stands, action or no action.
    pub(crate) fn can_target(&mut self, id: PieceId, verb: VerbId, target: &Value) -> Result<bool, Fault> {
        let rules = self.rules.clone();
        let (piece, argument) = (self.piece(id), rules.verbs[verb].arguments.first());
        let (true, Some(seat), Some(argument)) =
            (piece.alive(), piece.owner, argument.filter(|argument| argument.sort.fits(target)))
        else {
            return Ok(false);
        };
        if self.forbidding(id, |status| status.forbids_acting).is_some() {
            return Ok(false);
        }
        let aim = self.aim(User { seat, piece: Some(id) }, argument, &[])?;
        if !matches!(argument.choices, Choices::Board) {
            let mut offered = Vec::new();
            self.candidates(&aim, &mut offered)?;
            if !offered.contains(target) {
                return Ok(false);
            }
        }
        Ok(self.bar_to_argument(&aim, target)?.is_none())
    }

    pub(super) fn explain(&self, bar: &Bar, user: User, verb: VerbId, value: &Value) -> String {
        let who = user.piece.map_or(user.seat.to_string(), |piece| self.title(piece));
        let name = self.rules.verbs.label(verb).name.clone();
        if let (Bar::Unseen, Value::Piece(id)) = (bar, value) {
            return format!("no piece {id} is seen");
        }
        let target = self.phrase(value);
        match bar {
            Bar::Done => format!("{who} has finished its turn"),
            Bar::NoAction => format!("{who} has no action left this round"),
            Bar::Forbidden(status) => format!("{who} is {} and cannot act", self.rules.statuses.label(*status).name),
            Bar::CoolingUntil(round) => format!("{name} is ready in round {round}, and this is round {}", self.round()),
            Bar::NotA(ArgumentType::Empty) => format!("{name} needs an empty cell, and {target} is not"),
            Bar::NotA(sort) => format!("{name} needs an {}, and {target} is not one", sort.name()),
            Bar::OffTheBoard | Bar::Unseen => format!("{name} needs {who} and {target} to be on the board"),
            Bar::OutOfRange { distance, min, max } => {
                let range = if min == max { min.to_string() } else { format!("{min} to {max}") };
                format!("{target} is at distance {distance} from {who}, and {name} has range {range}")
            }
            Bar::NoSight => format!("{who} has no line of sight to {target}"),
            Bar::Script(Some(reason)) => reason.clone(),
            Bar::Script(None) if *value == Value::Nil => format!("{who} cannot use {name} now"),
            Bar::Script(None) => format!("{who} cannot use {name} on {target}"),
        }
    }
}
