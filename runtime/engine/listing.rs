//! Listing the commands that are allowed now.

use super::candidates::MOST_OPTIONS;
use super::check::{Aim, User};
use super::command::copy_arguments;
use super::{Action, Match, Options};
use crate::rules::{ArgumentType, Diagnostic, Fault, Order, PieceId, Ruleset, Seat, Value, VerbId};

/// Arguments multiply, and values that native rules turn down run no script for the budget to count.
const MOST_TRIED: usize = 10_000_000;

#[cold]
fn too_many(limit: usize, things: &str) -> Fault {
    Diagnostic::new(format!("there are more than {limit} {things}"))
        .help("give it a range, or split the decision into several with `game:ask`".to_owned())
}

impl Match {
    /// The commands that the deciding seat may give. They depend only on what it knows.
    ///
    /// # Errors
    /// If a script fails.
    pub fn options(&mut self) -> Result<&Options, Fault> {
        if !self.listed {
            self.renew_budget();
            let mut options = self.options.take().unwrap_or_default();
            options.clear();
            let listing = self.deciding().map_or(Ok(()), |seat| {
                self.as_known_to_decider(seat, |game| {
                    options.clear();
                    game.list(seat, &mut options)
                })
            });
            self.options = Some(options);
            listing?;
            self.listed = true;
        }
        Ok(self.options.get_or_insert_default())
    }

    /// Lists a seat's commands in the state as it is, whatever that hides.
    pub(crate) fn list_afresh(&mut self, seat: Seat) -> Result<Options, Fault> {
        let mut options = Options::default();
        self.list(seat, &mut options).map(|()| options)
    }

    fn list(&mut self, seat: Seat, options: &mut Options) -> Result<(), Fault> {
        let rules = self.rules.clone();
        if let Some(choice) = self.choice().cloned() {
            // The piece may have been lost or hidden since the question was put.
            if choice.piece.is_none_or(|id| self.is_known(seat, id) && self.piece(id).owner == Some(seat)) {
                self.list_verbs(User { seat, piece: choice.piece }, &choice.verbs, options)?;
            }
            if choice.optional || options.is_empty() {
                options.add(Action::Decline, None, &[], None);
            }
            return Ok(());
        }
        let order = rules.game.order;
        if let Some(actor) = self.active().filter(|_| order != Order::Seats || rules.uses.abilities) {
            for piece in self.pieces_of(actor) {
                if self.state.activity(piece).done || !self.is_known(seat, piece) {
                    continue;
                }
                if order != Order::Seats {
                    self.list_moves(piece, options)?;
                }
                self.list_abilities(piece, options)?;
                if order == Order::Sides && self.is_ready(piece)? {
                    options.add(Action::Wait, Some(piece), &[], None);
                }
            }
        }
        self.list_seat_verbs(seat, options)?;
        if order != Order::Seats || options.is_empty() {
            options.add(Action::End, None, &[], None);
        }
        Ok(())
    }

    fn list_moves(&mut self, piece: PieceId, options: &mut Options) -> Result<(), Fault> {
        let (points, start) = (self.points(piece)?, options.goals.len());
        if points > 0 {
            self.reach(piece, points, |reach| options.goals.extend(reach[1..].iter().map(|entry| entry.0)));
        }
        options.add(Action::Move, Some(piece), &[], Some(start..options.goals.len()));
        Ok(())
    }

    /// Appends what a piece can do where it stands.
    pub(crate) fn list_abilities(&mut self, piece: PieceId, options: &mut Options) -> Result<(), Fault> {
        let (Some(seat), true) = (self.piece(piece).owner, self.piece(piece).alive()) else { return Ok(()) };
        for verb in self.abilities(piece) {
            if !self.rules.verbs[verb].asked {
                self.list_verb(User { seat, piece: Some(piece) }, verb, options)?;
            }
        }
        Ok(())
    }

    /// Appends what a seat can do without a piece.
    pub(crate) fn list_seat_verbs(&mut self, seat: Seat, options: &mut Options) -> Result<(), Fault> {
        self.list_verbs(User { seat, piece: None }, &self.rules.clone().seat_verbs, options)
    }

    fn list_verbs(&mut self, user: User, verbs: &[VerbId], options: &mut Options) -> Result<(), Fault> {
        for last_resort in [false, true] {
            if last_resort && !options.is_empty() {
                break;
            }
            for &verb in verbs {
                if self.rules.verbs[verb].last_resort == last_resort {
                    self.list_verb(user, verb, options)?;
                }
            }
        }
        Ok(())
    }

    fn list_verb(&mut self, user: User, verb: VerbId, options: &mut Options) -> Result<(), Fault> {
        if self.bar_to_using(user, verb)?.is_none() {
            self.list_arguments(&self.rules.clone(), user, verb, &[], options)
        } else {
            Ok(())
        }
    }

    fn list_arguments(
        &mut self,
        rules: &Ruleset,
        user: User,
        verb: VerbId,
        earlier: &[Value],
        options: &mut Options,
    ) -> Result<(), Fault> {
        let arguments = &rules.verbs[verb].arguments;
        let Some(argument) = arguments.get(earlier.len()) else {
            options.add(Action::Verb(verb), user.piece, &[], None);
            return Ok(());
        };
        let start = options.values.len();
        let aim = self.aim(user, argument, earlier)?;
        let place = |fault: Fault| fault.at(&rules.verbs.label(verb).span);
        let tried = self.allowed_values(&aim, &mut options.values).map_err(place)?;
        options.tried += if earlier.is_empty() { 0 } else { tried };
        if options.tried > MOST_TRIED {
            return Err(place(too_many(MOST_TRIED, "combinations of arguments to try")));
        }
        if earlier.len() + 1 == arguments.len() {
            options.add(Action::Verb(verb), user.piece, earlier, Some(start..options.values.len()));
            return Ok(());
        }
        for index in start..options.values.len() {
            let given = copy_arguments(earlier, Some(options.values[index].clone()));
            self.list_arguments(rules, user, verb, &given, options)?;
        }
        Ok(())
    }

    /// What a piece could aim an ability at from where it stands, action or no action.
    pub(crate) fn targets(&mut self, piece: PieceId, verb: VerbId, targets: &mut Vec<Value>) -> Result<(), Fault> {
        let rules = self.rules.clone();
        let (Some(seat), Some(argument)) = (self.piece(piece).owner, rules.verbs[verb].arguments.first()) else {
            return Ok(());
        };
        let aim = self.aim(User { seat, piece: Some(piece) }, argument, &[])?;
        self.allowed_values(&aim, targets).map(drop)
    }

    /// Appends the values that an argument may take, and returns how many were tried.
    #[inline]
    fn allowed_values(&mut self, aim: &Aim, values: &mut Vec<Value>) -> Result<usize, Fault> {
        let mut kept = values.len();
        let start = kept;
        self.candidates(aim, values)?;
        if values.len() > MOST_OPTIONS {
            return Err(too_many(MOST_OPTIONS, "commands to choose from"));
        }
        let (argument, tried) = (aim.argument, values.len() - start);
        if argument.allow.is_none()
            && (matches!(argument.sort, ArgumentType::Number | ArgumentType::Word)
                || (argument.sort == ArgumentType::Cell && aim.user.piece.is_none()))
        {
            return Ok(tried);
        }
        for index in start..values.len() {
            if self.bar_to_argument(aim, &values[index])?.is_none() {
                values.swap(kept, index);
                kept += 1;
            }
        }
        values.truncate(kept);
        Ok(tried)
    }
}
