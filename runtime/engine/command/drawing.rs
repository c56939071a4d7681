//! Drawing one allowed command at random, without listing them all.
//!
//! The commands form a tree: pieces and verbs, then a level for each argument. Each branch that has
//! not been looked into has a bound on its number of commands, and so a stretch of that many points.
//! A point is drawn among all stretches and followed down. If no command lies on it, the bounds on
//! its way shrink to what was found, and another is drawn. At each try every allowed command has
//! exactly one point, so all are equally likely.

use crate::board::Cell;
use crate::engine::command::candidates::MOST_OPTIONS;
use crate::engine::command::listing::Part;
use crate::engine::command::obstacles::User;
use crate::engine::command::types::copy_arguments;
use crate::engine::{Action, Arguments, Command, Match, Stream, candidates, fork, listing, obstacles, paths};
use crate::rules::{Append, Argument, Choices, Fault, PieceId, Ruleset, Seat, Value, VerbId};

/// Once so many branches have been made or passed over, listing all commands is the quicker way.
const MOST_STEPS: usize = 1 << 16;
/// A branch with a greater bound is looked into at once, which keeps the sum of all from overflowing.
const LARGEST_BOUND: u64 = 1 << 32;

/// The tree of one draw. Its buffers serve the next.
#[derive(Default)]
pub struct Drawing {
    /// Each with its bound.
    branches: Vec<(u64, Branch)>,
    total: u64,
    values: Vec<Value>,
    goals: Vec<Cell>,
    steps: usize,
}

#[derive(Clone, Copy)]
enum Branch {
    Unopened(Part),
    /// One command that is allowed.
    Bare(Action, Option<PieceId>),
    /// The moves of a piece, whose goals start at this position of `goals`.
    Goals(PieceId, usize),
    /// The values of an argument that have not been tried. Each has `each` points.
    Candidates {
        stem: Stem,
        start: usize,
        each: u64,
    },
}

/// A verb with its first `given` arguments, which start at a position of `values`.
#[derive(Clone, Copy)]
struct Stem {
    user: User,
    verb: VerbId,
    start: usize,
    given: usize,
}

impl Match {
    /// One of [`Match::options`], each as likely as any other, or none when the match is over. It depends only on
    /// `entropy` and on what the deciding seat knows. Few of the hooks of a full listing need to run.
    ///
    /// # Errors
    /// If a script fails.
    pub fn draw_option(&mut self, entropy: u64) -> Result<Option<Command>, Fault> {
        let mut entropy = entropy;
        if let Some(seat) = self.deciding().filter(|_| self.pause().is_none()) {
            let (mut drawing, first) = (self.listing.drawing.take().unwrap_or_default(), entropy);
            let drawn = fork::as_known_to_decider(self, seat, |game| {
                entropy = first;
                drawing.draw(game, seat, &mut entropy)
            });
            self.listing.drawing = Some(drawing);
            if let Some(command) = drawn? {
                listing::vouch_for(self, &command);
                return Ok(Some(command));
            }
        }
        let options = self.options()?;
        Ok(options.get(Stream::scale(entropy, options.len() as u64) as usize))
    }
}

impl Drawing {
    /// None if it takes a full listing: the search is long, or finds nothing, so that a last resort may be due.
    fn draw(&mut self, game: &mut Match, seat: Seat, entropy: &mut u64) -> Result<Option<Command>, Fault> {
        self.branches.clear();
        self.values.clear();
        self.goals.clear();
        (self.total, self.steps) = (0, 0);
        let rules = game.rules.clone();
        let rest = listing::for_each_part(game, seat, |game, part| self.add(game, &rules, part))?;
        if rest.is_always_closable {
            if !rest.last_resorts.is_empty() {
                return Ok(None);
            }
            self.push(1, Branch::Bare(rest.closing, None));
        }
        while self.total > 0 && !self.is_too_long() {
            let (mut index, mut point) = (0, Stream::scale(*entropy, self.total));
            while let Some(beyond) = point.checked_sub(self.branches[index].0) {
                (index, point) = (index + 1, beyond);
            }
            self.steps += index + 1;
            if let Some(command) = self.follow(game, &rules, index, point)? {
                return Ok(Some(command));
            }
            *entropy = Stream::stir(*entropy);
        }
        Ok(None)
    }

    fn is_too_long(&self) -> bool {
        self.steps > MOST_STEPS || self.values.len() > MOST_OPTIONS
    }

    #[inline(always)]
    fn add(&mut self, game: &mut Match, rules: &Ruleset, part: Part) -> Result<(), Fault> {
        let bound = match part {
            Part::Moves(piece) => Some(paths::most_goals(game, piece)?),
            Part::Wait(_) => Some(1),
            Part::Verb(user, verb) => most_commands(game, user, &rules.verbs[verb].arguments)?,
        };
        match bound {
            Some(bound) => self.push(bound, Branch::Unopened(part)),
            None => self.open(game, rules, part)?,
        }
        Ok(())
    }

    #[inline(always)]
    fn push(&mut self, bound: u64, branch: Branch) {
        if bound > 0 {
            self.branches.append_one((bound, branch));
            self.total += bound;
        }
    }

    /// The command on a point of a branch, if there is one.
    fn follow(
        &mut self,
        game: &mut Match,
        rules: &Ruleset,
        mut index: usize,
        mut point: u64,
    ) -> Result<Option<Command>, Fault> {
        // What a branch turns into has a bound too, and so is one branch, or none if it is empty.
        while let Some(&(bound, branch)) = self.branches.get(index).filter(|entry| point < entry.0) {
            let next = self.branches.len();
            match branch {
                Branch::Bare(action, piece) => return Ok(Some(Command::bare(action, piece))),
                Branch::Goals(piece, start) => {
                    let goals = &mut self.goals[start..start + bound as usize];
                    return Ok(Some(Command::moving(piece, *goals.select_nth_unstable(point as usize).1)));
                }
                Branch::Unopened(part) => {
                    self.shrink(index, bound);
                    self.open(game, rules, part)?;
                }
                Branch::Candidates { stem, start, each } => {
                    let last = start + (bound / each) as usize - 1;
                    self.values.swap(start + (point / each) as usize, last);
                    self.shrink(index, each);
                    point %= each;
                    let Some(arguments) = self.admitted(game, rules, stem, last)? else { break };
                    if arguments.len() == rules.verbs[stem.verb].arguments.len() {
                        return Ok(Some(Command {
                            action: Action::Verb(stem.verb),
                            piece: stem.user.piece,
                            arguments,
                        }));
                    }
                    self.open_argument(game, rules, stem.user, stem.verb, &arguments)?;
                }
            }
            index = next;
        }
        Ok(None)
    }

    fn shrink(&mut self, index: usize, points: u64) {
        self.branches[index].0 -= points;
        self.total -= points;
    }

    fn open(&mut self, game: &mut Match, rules: &Ruleset, part: Part) -> Result<(), Fault> {
        match part {
            Part::Moves(piece) => {
                let start = self.goals.len();
                listing::append_goals(game, piece, &mut self.goals)?;
                self.push((self.goals.len() - start) as u64, Branch::Goals(piece, start));
            }
            Part::Wait(piece) => self.push(game.is_ready(piece)?.into(), Branch::Bare(Action::Wait, Some(piece))),
            Part::Verb(user, verb) if obstacles::to_using(game, user, verb)?.is_some() => {}
            Part::Verb(user, verb) if rules.verbs[verb].arguments.is_empty() => {
                self.push(1, Branch::Bare(Action::Verb(verb), user.piece));
            }
            Part::Verb(user, verb) => self.open_argument(game, rules, user, verb, &[])?,
        }
        Ok(())
    }

    /// Adds the candidates of the argument that follows the `earlier` ones.
    fn open_argument(
        &mut self,
        game: &mut Match,
        rules: &Ruleset,
        user: User,
        verb: VerbId,
        earlier: &[Value],
    ) -> Result<(), Fault> {
        let (argument, later) = rules.verbs[verb].arguments[earlier.len()..].split_first().expect("an argument");
        let stem = Stem { user, verb, start: self.values.len(), given: earlier.len() };
        earlier.iter().for_each(|value| self.values.append_one(value.clone()));
        let (start, aim) = (self.values.len(), obstacles::aim(game, user, verb, argument, earlier)?);
        candidates::append(game, &aim, &mut self.values).map_err(|fault| fault.at(&rules.verbs.label(verb).span))?;
        if argument.sort.is_piece() && matches!(argument.choices, Choices::Board) {
            // Only those in range keep within the bound, and unseen ones must not sway the draw.
            let is_out =
                |value: &mut Value| value.as_piece().is_some_and(|id| obstacles::to_piece(game, &aim, id).is_some());
            self.values.extract_if(start.., is_out).for_each(drop);
        }
        let count = self.values.len() - start;
        if let Some(each) = most_commands(game, user, later)? {
            self.push(count as u64 * each, Branch::Candidates { stem, start, each });
            return Ok(());
        }
        for position in start..start + count {
            self.steps += 1;
            if self.is_too_long() {
                break;
            }
            if let Some(arguments) = self.admitted(game, rules, stem, position)? {
                self.open_argument(game, rules, user, verb, &arguments)?;
            }
        }
        Ok(())
    }

    /// The arguments of a stem and then the value at a position, if that is allowed after them.
    #[inline(always)]
    fn admitted(
        &self,
        game: &mut Match,
        rules: &Ruleset,
        Stem { user, verb, start, given }: Stem,
        position: usize,
    ) -> Result<Option<Arguments>, Fault> {
        let (earlier, value) = (&self.values[start..start + given], &self.values[position]);
        let aim = obstacles::aim(game, user, verb, &rules.verbs[verb].arguments[given], earlier)?;
        let obstacle = obstacles::to_argument(game, &aim, value);
        let obstacle = obstacle.map_err(|fault| fault.at(&rules.verbs.label(verb).span))?;
        Ok(obstacle.is_none().then(|| copy_arguments(earlier, Some(value.clone()))))
    }
}

/// No more ways than this fill some arguments. None if there is no telling.
#[inline(always)]
fn most_commands(game: &mut Match, user: User, arguments: &[Argument]) -> Result<Option<u64>, Fault> {
    let mut most = 1_u64;
    for argument in arguments {
        match candidates::most(game, user, argument)?.map(|values| most.saturating_mul(values)) {
            Some(0) => return Ok(Some(0)),
            Some(product @ ..=LARGEST_BOUND) => most = product,
            _ => return Ok(None),
        }
    }
    Ok(Some(most))
}
