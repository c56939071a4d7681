//! Listing the commands that are allowed now.

use crate::engine::command::candidates::MOST_OPTIONS;
use crate::engine::command::obstacles::{Aim, User};
use crate::engine::command::types::copy_arguments;
use crate::engine::{Action, Match, Options, actors, answering, candidates, fork, obstacles};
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
        self.version = None;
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
pub fn current(game: &Match) -> Option<&Options> {
    let is_current = game.listing.version == Some(game.state.version()) && !game.is_audited();
    game.listing.options.as_deref().filter(|_| is_current)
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
    let rules = game.rules.clone();
    if let Some(choice) = game.choice().cloned() {
        // The piece may have been lost or hidden since the question was put.
        if choice.piece.is_none_or(|id| game.is_known(seat, id) && game.piece(id).owner == Some(seat)) {
            list_verbs(game, User { seat, piece: choice.piece }, &choice.verbs, options)?;
        }
        if choice.optional || options.is_empty() {
            options.add(Action::Decline, None, &[], None);
        }
        return Ok(());
    }
    let order = rules.game.order;
    if let Some(actor) = game.active().filter(|_| order != Order::Seats || rules.uses.abilities) {
        for piece in actors::pieces_of(game, actor) {
            if game.state.activity(piece).done || !game.is_known(seat, piece) {
                continue;
            }
            if order != Order::Seats {
                list_moves(game, piece, options)?;
            }
            list_abilities(game, piece, options)?;
            if order == Order::Sides && game.is_ready(piece)? {
                options.add(Action::Wait, Some(piece), &[], None);
            }
        }
    }
    list_seat_verbs(game, seat, options)?;
    if order != Order::Seats || options.is_empty() {
        options.add(Action::End, None, &[], None);
    }
    Ok(())
}

fn list_moves(game: &mut Match, piece: PieceId, options: &mut Options) -> Result<(), Fault> {
    let (points, start) = (game.points(piece)?, options.goals.len());
    if points > 0 {
        game.reach(piece, points, |reach| options.goals.extend(reach[1..].iter().map(|entry| entry.0)))?;
    }
    options.add(Action::Move, Some(piece), &[], Some(start..options.goals.len()));
    Ok(())
}

/// Appends what a piece can do where it stands.
pub fn list_abilities(game: &mut Match, piece: PieceId, options: &mut Options) -> Result<(), Fault> {
    let (Some(seat), true) = (game.piece(piece).owner, game.piece(piece).alive()) else { return Ok(()) };
    for verb in game.abilities(piece) {
        if !game.rules.verbs[verb].asked {
            list_verb(game, User { seat, piece: Some(piece) }, verb, options)?;
        }
    }
    Ok(())
}

/// Appends what a seat can do without a piece.
pub fn list_seat_verbs(game: &mut Match, seat: Seat, options: &mut Options) -> Result<(), Fault> {
    list_verbs(game, User { seat, piece: None }, &game.rules.clone().seat_verbs, options)
}

fn list_verbs(game: &mut Match, user: User, verbs: &[VerbId], options: &mut Options) -> Result<(), Fault> {
    for last_resort in [false, true] {
        if last_resort && !options.is_empty() {
            break;
        }
        for &verb in verbs {
            if game.rules.verbs[verb].last_resort == last_resort {
                list_verb(game, user, verb, options)?;
            }
        }
    }
    Ok(())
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
