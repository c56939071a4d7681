//! The commands that are allowed now, as a set that is counted and indexed without being built.

use std::ops::Range;

use smallvec::SmallVec;

use super::check::{Aim, User};
use super::{Action, Arguments, Command, Input, Match, Relation, Reply};
use crate::board::Cell;
use crate::rules::{Choices, Diagnostic, Fault, Order, PieceId, Seat, Sort, Step, Value, VerbId};

const MOST_OPTIONS: usize = 1_000_000;
/// Arguments multiply, and values that native rules turn down run no script for the budget to count.
const MOST_TRIED: usize = 10_000_000;

/// Commands in a stable order: each piece in id order with its moves, abilities and `wait`, then
/// the seat's own commands, then `end`. Cells and pieces are in their own order, and a script's
/// options in the script's.
#[derive(Debug, Default)]
pub struct Options {
    groups: Vec<Group>,
    /// The goals of moves, as searches found them. A group is sorted only if it is read.
    goals: Vec<Cell>,
    values: Vec<Value>,
    count: usize,
    /// How many values were tried for arguments after the first.
    tried: usize,
}

/// Commands that differ in their last argument at most.
#[derive(Debug)]
struct Group {
    action: Action,
    piece: Option<PieceId>,
    earlier: Arguments,
    /// Into `goals` for a move, else into `values`; none for a command without arguments.
    last: Option<Range<usize>>,
    first_index: usize,
}

impl Options {
    /// How many commands there are. There are none only when the match is over.
    pub fn len(&self) -> usize {
        self.count
    }

    /// Whether there are no commands.
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// The command at a position.
    pub fn get(&self, index: usize) -> Option<Command> {
        let group = self.groups[..self.groups.partition_point(|group| group.first_index <= index)]
            .last()
            .filter(|_| index < self.count)?;
        let offset = index - group.first_index;
        Some(group.command(group.last.clone().map(|range| match group.action {
            Action::Move => {
                Value::Cell(*SmallVec::<[Cell; 64]>::from_slice(&self.goals[range]).select_nth_unstable(offset).1)
            }
            _ => self.values[range.start + offset].clone(),
        })))
    }

    /// Every command, in order.
    pub fn iter(&self) -> impl Iterator<Item = Command> + '_ {
        self.groups.iter().flat_map(|group| {
            let mut lasts: Vec<_> = match (group.last.clone(), group.action) {
                (None, _) => vec![None],
                (Some(range), Action::Move) => self.goals[range].iter().map(|&goal| Some(goal.into())).collect(),
                (Some(range), _) => self.values[range].iter().cloned().map(Some).collect(),
            };
            if group.action == Action::Move {
                lasts.sort_unstable();
            }
            lasts.into_iter().map(|last| group.command(last))
        })
    }

    /// Whether a command is among them.
    pub fn contains(&self, command: &Command) -> bool {
        let mut groups =
            self.groups.iter().filter(|group| group.action == command.action && group.piece == command.piece);
        groups.any(|group| match (group.last.clone(), command.arguments.split_last()) {
            (None, None) => true,
            (Some(range), Some((Value::Cell(goal), []))) if group.action == Action::Move => {
                self.goals[range].contains(goal)
            }
            (Some(range), Some((last, earlier))) => {
                group.action != Action::Move && *earlier == *group.earlier && self.values[range].contains(last)
            }
            _ => false,
        })
    }

    pub(crate) fn clear(&mut self) {
        self.groups.clear();
        self.goals.clear();
        self.values.clear();
        self.count = 0;
        self.tried = 0;
    }

    fn add(&mut self, action: Action, piece: Option<PieceId>, earlier: &[Value], last: Option<Range<usize>>) {
        let size = last.as_ref().map_or(1, Range::len);
        if size > 0 {
            let earlier = earlier.iter().fold(Arguments::new(), |mut copy, value| {
                copy.push(value.clone());
                copy
            });
            self.groups.push(Group { action, piece, earlier, last, first_index: self.count });
            self.count += size;
        }
    }
}

impl Group {
    fn command(&self, last: Option<Value>) -> Command {
        let mut arguments = self.earlier.clone();
        arguments.extend(last);
        Command { action: self.action, piece: self.piece, arguments }
    }
}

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
            let mut options = std::mem::take(&mut self.options);
            options.clear();
            let listing = self.deciding().map_or(Ok(()), |seat| {
                self.as_known_to_decider(seat, |game| {
                    options.clear();
                    game.list(seat, &mut options)
                })
            });
            self.options = options;
            listing?;
            self.listed = true;
        }
        Ok(&self.options)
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
            self.list_arguments(user, verb, &mut Arguments::new(), options)
        } else {
            Ok(())
        }
    }

    fn list_arguments(
        &mut self,
        user: User,
        verb: VerbId,
        earlier: &mut Arguments,
        options: &mut Options,
    ) -> Result<(), Fault> {
        let rules = self.rules.clone();
        let arguments = &rules.verbs[verb].arguments;
        let Some(argument) = arguments.get(earlier.len()) else {
            options.add(Action::Verb(verb), user.piece, &[], None);
            return Ok(());
        };
        let start = options.values.len();
        let aim = self.aim(user, argument, earlier)?;
        let span = &rules.verbs.label(verb).span;
        let tried = self.allowed_values(&aim, &mut options.values).map_err(|fault| fault.at(span))?;
        drop(aim);
        options.tried += if earlier.is_empty() { 0 } else { tried };
        if options.tried > MOST_TRIED {
            return Err(too_many(MOST_TRIED, "combinations of arguments to try").at(span));
        }
        if earlier.len() + 1 == arguments.len() {
            options.add(Action::Verb(verb), user.piece, earlier, Some(start..options.values.len()));
            return Ok(());
        }
        for index in start..options.values.len() {
            earlier.push(options.values[index].clone());
            self.list_arguments(user, verb, earlier, options)?;
            earlier.pop();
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
    fn allowed_values(&mut self, aim: &Aim, values: &mut Vec<Value>) -> Result<usize, Fault> {
        let mut kept = values.len();
        let start = kept;
        self.candidates(aim, values)?;
        if values.len() > MOST_OPTIONS {
            return Err(too_many(MOST_OPTIONS, "commands to choose from"));
        }
        let (argument, tried) = (aim.argument, values.len() - start);
        if argument.allow.is_none()
            && (matches!(argument.sort, Sort::Number | Sort::Word)
                || (argument.sort == Sort::Cell && aim.user.piece.is_none()))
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

    /// Appends the values that an argument might take, each once.
    pub(super) fn candidates(&mut self, aim: &Aim, values: &mut Vec<Value>) -> Result<(), Fault> {
        let (sort, start) = (aim.argument.sort, values.len());
        match &aim.argument.choices {
            Choices::Fixed(fixed) => values.extend_from_slice(fixed),
            Choices::Hook(hook) => {
                self.consult(
                    *hook,
                    &[Input::Holder(aim.user.holder()), Input::Values(aim.earlier)],
                    Reply::List(values),
                )?;
                if let Some(misfit) = values[start..].iter().find(|value| !sort.fits(value)) {
                    let found = misfit.as_text().map_or(misfit.sort().into(), |text| format!("{text:?}"));
                    return Err(self
                        .rules
                        .blame(*hook, format!("these options are of type `{}`, and {found} is not", sort.name())));
                }
                drop_repeats(values, start);
            }
            Choices::Board => self.board_candidates(aim, values),
            Choices::Own => {
                let own =
                    self.pieces().iter().map(|&id| self.piece(id)).filter(|piece| piece.owner == Some(aim.user.seat));
                values.extend(
                    own.filter(|piece| self.rules.kinds[piece.kind].solid)
                        .filter_map(|piece| piece.cell())
                        .map(Value::Cell),
                );
            }
            Choices::Steps(steps) => {
                self.step_candidates(aim, steps, values);
                drop_repeats(values, start);
            }
        }
        Ok(())
    }

    fn step_candidates(&self, aim: &Aim, steps: &[Step], values: &mut Vec<Value>) {
        let origin = match aim.earlier.last() {
            Some(&Value::Cell(cell)) => Some(cell),
            Some(&Value::Piece(piece)) => self.piece(piece).cell(),
            _ => aim.from.first().copied(),
        };
        let forward = if aim.user.seat.0 % 2 == 1 { 1 } else { -1 };
        for step in steps {
            let Some(cell) =
                origin.and_then(|origin| self.board().shifted(origin, (step.offset.0, step.offset.1 * forward)))
            else {
                continue;
            };
            let is_enemy = |other| self.relation(Some(aim.user.seat), self.piece(other).owner) == Relation::Enemy;
            if self.state.solid_on(cell).map_or(step.onto_empty, |other| step.onto_enemy && is_enemy(other)) {
                values.push(cell.into());
            }
        }
    }

    fn board_candidates(&self, aim: &Aim, values: &mut Vec<Value>) {
        let (of_pieces, start) = (aim.argument.sort.is_piece(), values.len());
        // A ring of radius r has about 2r² cells; past that it is quicker to try every piece.
        let worth_scanning = |max: u32| !of_pieces || u64::from(max).pow(2) <= 4 * self.pieces().len() as u64;
        match aim.range.filter(|range| worth_scanning(range.1)) {
            Some((min, max)) => {
                for &origin in &aim.from {
                    self.board().for_each_within(origin, min, max, |cell| match of_pieces {
                        true => self.occupants(cell).for_each(|piece| values.push(piece.into())),
                        false if values.len() > MOST_OPTIONS => {}
                        false => values.push(cell.into()),
                    });
                }
                if of_pieces || aim.from.len() > 1 {
                    values[start..].sort_unstable();
                    drop_repeats(values, start);
                }
            }
            None if of_pieces => values.extend(self.pieces().iter().map(|&id| Value::Piece(id))),
            None => values.extend(self.board().cells().take(MOST_OPTIONS + 1).map(Value::Cell)),
        }
    }
}

/// Keeps the first of each value from `start` on.
fn drop_repeats(values: &mut Vec<Value>, start: usize) {
    const COMPARED_IN_PAIRS: usize = 24;
    let listed = &values[start..];
    let is_distinct = || listed.iter().enumerate().all(|(index, value)| !listed[..index].contains(value));
    if !(listed.is_sorted_by(|a, b| a < b) || (listed.len() <= COMPARED_IN_PAIRS && is_distinct())) {
        let mut seen = std::collections::BTreeSet::new();
        let distinct: Vec<_> = values.drain(start..).filter(|value| seen.insert(value.clone())).collect();
        values.extend(distinct);
    }
}
