//! Listing the commands that are allowed now.

use smallvec::SmallVec;

use crate::board::Cell;
use crate::engine::command::candidates::MOST_OPTIONS;
use crate::engine::command::drawing::Drawing;
use crate::engine::command::obstacles::{Aim, User};
use crate::engine::command::types::copy_arguments;
use crate::engine::{Action, Command, Match, Options, actors, answering, candidates, fork, obstacles};
use crate::rules::{
    Alternative, Argument, ArgumentType, Choices, Diagnostic, Fault, Order, PieceId, Ruleset, Seat, Value, VerbId,
};

/// Arguments multiply, and values that native rules turn down run no script for the budget to count.
const MOST_TRIED: usize = 10_000_000;

#[cold]
fn too_many(limit: usize, things: &str) -> Fault {
    Diagnostic::new(format!("there are more than {limit} {things}"))
        .help("give it a range, or split the decision into several with `game:choose`".to_owned())
}

/// The commands that were listed last.
#[derive(Default)]
pub struct Listing {
    /// Taken out while it is being filled, and so boxed.
    options: Option<Box<Options>>,
    /// The version of the state that they are of.
    version: Option<u64>,
    /// There while someone wants to know how options are described.
    described: Option<Vec<Described>>,
    /// Taken out while it is in use, and so boxed.
    pub(super) drawing: Option<Box<Drawing>>,
    /// The command that was drawn last, and the version of the state in which it is allowed.
    drawn: Option<(u64, Command)>,
}

/// Some of a seat's commands.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Moves(PieceId),
    Verb(User, VerbId),
    Wait(PieceId),
}

/// The commands that come after all parts.
pub(super) struct Rest {
    /// These verbs are offered, to this user, if no part has a command.
    pub last_resorts: SmallVec<[VerbId; 2]>,
    user: User,
    /// `end` or `decline`. It is offered always, or else if there is still nothing.
    pub closing: Action,
    pub is_always_closable: bool,
}

/// An option of an argument that has more than a value.
pub struct Described {
    pub verb: VerbId,
    pub piece: Option<PieceId>,
    pub earlier: Vec<Value>,
    pub option: Alternative,
}

impl Listing {
    pub fn forget(&mut self) {
        (self.version, self.drawn) = (None, None);
    }

    pub fn describe(&mut self, aim: &Aim, option: &Alternative) {
        if let Some(described) = &mut self.described {
            described.push(Described {
                verb: aim.verb,
                piece: aim.user.piece,
                earlier: aim.earlier.to_vec(),
                option: option.clone(),
            });
        }
    }
}

/// Runs `job`, and returns the described options that it came across.
pub fn describing<T>(game: &mut Match, job: impl FnOnce(&mut Match) -> T) -> (T, Vec<Described>) {
    let outer = game.listing.described.replace(Vec::new());
    let result = job(game);
    (result, std::mem::replace(&mut game.listing.described, outer).unwrap_or_default())
}

/// The described options of the deciding seat's commands, those that are refused among them.
pub fn described(game: &mut Match) -> Result<Vec<Described>, Fault> {
    let can_describe =
        |argument: &Argument| matches!(argument.choices, Choices::Hook(_)) || !argument.described.is_empty();
    let has_any = game.rules.verbs.iter().any(|(_, verb)| verb.arguments.iter().any(can_describe));
    let Some(seat) = game.deciding().filter(|_| has_any) else { return Ok(Vec::new()) };
    let (listed, described) = describing(game, |game| fork::as_known_to(game, seat, |game| afresh(game, seat)));
    listed.map(|_| described)
}

/// The commands that are allowed now, if they have been listed. An audit must see their hooks run.
#[inline]
fn current(game: &Match) -> Option<&Options> {
    let is_current = game.listing.version == Some(game.state.version()) && !game.is_audited();
    game.listing.options.as_deref().filter(|_| is_current)
}

/// Notes that a command is allowed now, so that playing it need not check it again.
#[inline]
pub(super) fn vouch_for(game: &mut Match, command: &Command) {
    let arguments = copy_arguments(&command.arguments, None);
    game.listing.drawn = Some((game.state.version(), Command { arguments, ..*command }));
}

/// Whether a command has been listed or drawn in the state as it is now.
#[inline]
pub fn has_allowed(game: &Match, command: &Command) -> bool {
    let is_drawn = |(version, drawn): &(u64, Command)| *version == game.state.version() && drawn == command;
    (game.listing.drawn.as_ref().is_some_and(is_drawn) && !game.is_audited())
        || current(game).is_some_and(|options| options.contains(command))
}

impl Match {
    /// The commands that the deciding seat may give. They depend only on what it knows.
    ///
    /// # Errors
    /// If a script fails.
    pub fn options(&mut self) -> Result<&Options, Fault> {
        if current(self).is_none() {
            let mut options = self.listing.options.take().unwrap_or_default();
            options.clear();
            let listed = self.deciding().map_or(Ok(()), |seat| {
                if self.pause().is_some() {
                    return list(self, seat, &mut options);
                }
                fork::as_known_to_decider(self, seat, |game| {
                    options.clear();
                    list(game, seat, &mut options)
                })
            });
            (self.listing.options, self.listing.version) =
                (Some(options), listed.is_ok().then(|| self.state.version()));
            listed?;
        }
        Ok(self.listing.options.get_or_insert_default())
    }
}

/// Lists a seat's commands in the state as it is, whatever that hides.
pub fn afresh(game: &mut Match, seat: Seat) -> Result<Options, Fault> {
    let mut options = Options::default();
    list(game, seat, &mut options).map(|()| options)
}

fn list(game: &mut Match, seat: Seat, options: &mut Options) -> Result<(), Fault> {
    if let Some(pause) = game.pause() {
        answering::list(pause, seat, options);
        return Ok(());
    }
    let rest = for_each_part(game, seat, |game, part| list_part(game, part, options))?;
    list_last_resorts(game, rest.user, &rest.last_resorts, options)?;
    if rest.is_always_closable || options.is_empty() {
        options.add(rest.closing, None, &[], None);
    }
    Ok(())
}

/// Visits the parts of a seat's commands in their order. No hook may be waiting for a choice.
#[inline(always)]
pub(super) fn for_each_part(
    game: &mut Match,
    seat: Seat,
    mut visit: impl FnMut(&mut Match, Part) -> Result<(), Fault>,
) -> Result<Rest, Fault> {
    let (rules, choice) = (game.rules.clone(), game.choice().cloned());
    let order = rules.game.order;
    let (piece, verbs, closing, is_always_closable) = match &choice {
        Some(choice) => {
            // The piece may have been lost or hidden since the question was put.
            let can_answer =
                choice.piece.is_none_or(|id| game.is_known(seat, id) && game.piece(id).owner == Some(seat));
            (choice.piece, if can_answer { &choice.verbs[..] } else { &[] }, Action::Decline, choice.optional)
        }
        None => (None, &rules.seat_verbs[..], Action::End, order != Order::Seats),
    };
    if let Some(actor) = game.active().filter(|_| choice.is_none() && (order != Order::Seats || rules.uses.abilities)) {
        for piece in actors::pieces_of(game, actor) {
            if game.state.activity(piece).done || !game.is_known(seat, piece) {
                continue;
            }
            if order != Order::Seats {
                visit(game, Part::Moves(piece))?;
            }
            for_each_ability(game, piece, &mut visit)?;
            if order == Order::Sides {
                visit(game, Part::Wait(piece))?;
            }
        }
    }
    let user = User { seat, piece };
    Ok(Rest { last_resorts: for_each_verb(game, user, verbs, visit)?, user, closing, is_always_closable })
}

#[inline(always)]
fn for_each_ability(
    game: &mut Match,
    piece: PieceId,
    mut visit: impl FnMut(&mut Match, Part) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let (Some(seat), true) = (game.piece(piece).owner, game.piece(piece).alive()) else { return Ok(()) };
    for &verb in &game.abilities(piece) {
        if !game.rules.verbs[verb].asked {
            visit(game, Part::Verb(User { seat, piece: Some(piece) }, verb))?;
        }
    }
    Ok(())
}

/// Visits some verbs, but for the last resorts, which it returns.
#[inline(always)]
fn for_each_verb(
    game: &mut Match,
    user: User,
    verbs: &[VerbId],
    mut visit: impl FnMut(&mut Match, Part) -> Result<(), Fault>,
) -> Result<SmallVec<[VerbId; 2]>, Fault> {
    let mut last_resorts = SmallVec::new();
    for &verb in verbs {
        if game.rules.verbs[verb].last_resort {
            last_resorts.push(verb);
        } else {
            visit(game, Part::Verb(user, verb))?;
        }
    }
    Ok(last_resorts)
}

fn list_part(game: &mut Match, part: Part, options: &mut Options) -> Result<(), Fault> {
    match part {
        Part::Moves(piece) => {
            let start = options.goals.len();
            append_goals(game, piece, &mut options.goals)?;
            options.add(Action::Move, Some(piece), &[], Some(start..options.goals.len()));
        }
        Part::Verb(user, verb) => list_verb(game, user, verb, options)?,
        Part::Wait(piece) if game.is_ready(piece)? => options.add(Action::Wait, Some(piece), &[], None),
        Part::Wait(_) => {}
    }
    Ok(())
}

/// Appends the cells that a piece can move to, in no useful order.
pub(super) fn append_goals(game: &mut Match, piece: PieceId, goals: &mut Vec<Cell>) -> Result<(), Fault> {
    match game.points(piece)? {
        0 => Ok(()),
        points => game.reach(piece, points, |reach| goals.extend(reach[1..].iter().map(|entry| entry.0))),
    }
}

/// Appends what a piece can do where it stands.
pub fn list_abilities(game: &mut Match, piece: PieceId, options: &mut Options) -> Result<(), Fault> {
    for_each_ability(game, piece, |game, part| list_part(game, part, options))
}

/// Appends what a seat can do without a piece.
pub fn list_seat_verbs(game: &mut Match, seat: Seat, options: &mut Options) -> Result<(), Fault> {
    let (rules, user) = (game.rules.clone(), User { seat, piece: None });
    let last_resorts = for_each_verb(game, user, &rules.seat_verbs, |game, part| list_part(game, part, options))?;
    list_last_resorts(game, user, &last_resorts, options)
}

fn list_last_resorts(game: &mut Match, user: User, verbs: &[VerbId], options: &mut Options) -> Result<(), Fault> {
    let verbs = if options.is_empty() { verbs } else { &[] };
    verbs.iter().try_for_each(|&verb| list_verb(game, user, verb, options))
}

fn list_verb(game: &mut Match, user: User, verb: VerbId, options: &mut Options) -> Result<(), Fault> {
    if obstacles::to_using(game, user, verb)?.is_none() {
        list_arguments(game, &game.rules.clone(), user, verb, &[], options)
    } else {
        Ok(())
    }
}

fn list_arguments(
    game: &mut Match,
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
    let aim = obstacles::aim(game, user, verb, argument, earlier)?;
    let place = |fault: Fault| fault.at(&rules.verbs.label(verb).span);
    let tried = allowed_values(game, &aim, &mut options.values).map_err(place)?;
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
        list_arguments(game, rules, user, verb, &given, options)?;
    }
    Ok(())
}

/// What a piece could aim an ability at from where it stands, action or no action.
pub fn targets(game: &mut Match, piece: PieceId, verb: VerbId, targets: &mut Vec<Value>) -> Result<(), Fault> {
    let rules = game.rules.clone();
    let (Some(seat), Some(argument)) = (game.piece(piece).owner, rules.verbs[verb].arguments.first()) else {
        return Ok(());
    };
    let aim = obstacles::aim(game, User { seat, piece: Some(piece) }, verb, argument, &[])?;
    allowed_values(game, &aim, targets).map(drop)
}

/// Appends the values that an argument may take, and returns how many were tried.
#[inline]
fn allowed_values(game: &mut Match, aim: &Aim, values: &mut Vec<Value>) -> Result<usize, Fault> {
    let mut kept = values.len();
    let start = kept;
    candidates::append(game, aim, values)?;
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
        if obstacles::to_argument(game, aim, &values[index])?.is_none() {
            values.swap(kept, index);
            kept += 1;
        }
    }
    values.truncate(kept);
    Ok(tried)
}
