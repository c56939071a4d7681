//! The commands that are allowed now, as a set that is counted and indexed without being built.

use std::ops::Range;

use smallvec::SmallVec;

use crate::board::Cell;
use crate::engine::command::types::copy_arguments;
use crate::engine::{Action, Command};
use crate::rules::{Append, PieceId, Value};

/// Commands in a stable order: each piece in id order with its moves, abilities and `wait`, then
/// the seat's own commands, then `end`. Cells and pieces are in their own order, and a script's
/// options in the script's.
#[derive(Debug, Default)]
pub struct Options {
    groups: Vec<Group>,
    /// The goals of moves, as searches found them. A group is sorted only if it is read.
    pub(in crate::engine) goals: Vec<Cell>,
    /// The last arguments of other commands.
    pub(in crate::engine) values: Vec<Value>,
    earlier: Vec<Value>,
    count: usize,
    /// How many values were tried for arguments after the first.
    pub(in crate::engine) tried: usize,
}

/// Commands that differ in their last argument at most.
#[derive(Debug)]
struct Group {
    action: Action,
    piece: Option<PieceId>,
    earlier: Range<usize>,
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
        Some(self.command(
            group,
            group.last.clone().map(|range| match group.action {
                Action::Move => {
                    Value::Cell(*SmallVec::<[Cell; 64]>::from_slice(&self.goals[range]).select_nth_unstable(offset).1)
                }
                _ => self.values[range.start + offset].clone(),
            }),
        ))
    }

    /// Every command, in order.
    pub fn iter(&self) -> impl Iterator<Item = Command> + '_ {
        self.groups.iter().flat_map(move |group| {
            let (range, mut goals) = (group.last.clone().unwrap_or(0..1), Vec::new());
            if group.action == Action::Move {
                goals.extend_from_slice(&self.goals[range.clone()]);
                goals.sort_unstable();
            }
            (0..range.len()).map(move |offset| {
                let last =
                    || goals.get(offset).map_or_else(|| self.values[range.start + offset].clone(), |&goal| goal.into());
                self.command(group, group.last.is_some().then(last))
            })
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
                group.action != Action::Move
                    && *earlier == self.earlier[group.earlier.clone()]
                    && self.values[range].contains(last)
            }
            _ => false,
        })
    }

    pub(crate) fn clear(&mut self) {
        self.groups.clear();
        self.goals.clear();
        self.values.clear();
        self.earlier.clear();
        self.count = 0;
        self.tried = 0;
    }

    #[inline(always)]
    pub(in crate::engine) fn add(
        &mut self,
        action: Action,
        piece: Option<PieceId>,
        earlier: &[Value],
        last: Option<Range<usize>>,
    ) {
        let size = last.as_ref().map_or(1, Range::len);
        if size > 0 {
            let start = self.earlier.len();
            earlier.iter().for_each(|value| self.earlier.append_one(value.clone()));
            self.groups.append_one(Group {
                action,
                piece,
                earlier: start..self.earlier.len(),
                last,
                first_index: self.count,
            });
            self.count += size;
        }
    }

    #[inline]
    fn command(&self, group: &Group, last: Option<Value>) -> Command {
        let arguments = copy_arguments(&self.earlier[group.earlier.clone()], last);
        Command { action: group.action, piece: group.piece, arguments }
    }
}
