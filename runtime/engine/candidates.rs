//! Where the values that an argument might take come from.

use std::hash::BuildHasher;

use super::check::Aim;
use super::{Input, Match, PileRef, Relation, Reply, Secret};
use crate::board::Offset;
use crate::rules::{Append, Choices, Fault, HookId, Step, Value};

pub(super) const MOST_OPTIONS: usize = 1_000_000;

impl Match {
    /// Appends the values that an argument might take, each once.
    #[inline]
    pub(super) fn candidates(&mut self, aim: &Aim, values: &mut Vec<Value>) -> Result<(), Fault> {
        if matches!(aim.argument.choices, Choices::Steps(_) | Choices::Columns | Choices::Rows)
            || (matches!(aim.argument.choices, Choices::Board) && aim.argument.sort.is_piece())
        {
            self.note(Secret::Board);
        }
        match &aim.argument.choices {
            Choices::Fixed(fixed) => values.extend_from_slice(fixed),
            &Choices::Hook(hook) => return self.scripted_candidates(aim, hook, values),
            Choices::Board => self.board_candidates(aim, values),
            Choices::Own => {
                for piece in self.pieces().iter().map(|&id| self.piece(id)) {
                    let is_own = piece.owner == Some(aim.user.seat) && self.rules.kinds[piece.kind].solid;
                    if let (true, Some(cell)) = (is_own, piece.cell()) {
                        values.append_one(cell.into());
                    }
                }
            }
            Choices::Steps(steps) => self.step_candidates(aim, steps, values),
            Choices::Columns => self.open_lines(|column, row| (column, row), values),
            Choices::Rows => self.open_lines(|row, column| (column, row), values),
            &Choices::Pile(pile) => {
                let seat = self.rules.piles[pile].per_seat.then_some(aim.user.seat);
                // A refusal lists the candidates, so the hidden ones must go here and not in the later check.
                let known = self.pile(PileRef { pile, seat }).iter().filter(|&&id| self.is_known(aim.user.seat, id));
                values.extend(known.map(|&id| Value::Piece(id)));
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn scripted_candidates(&mut self, aim: &Aim, hook: HookId, values: &mut Vec<Value>) -> Result<(), Fault> {
        let (sort, start) = (aim.argument.sort, values.len());
        self.consult(hook, &[Input::Holder(aim.user.holder()), Input::Values(aim.earlier)], Reply::List(values))?;
        if let Some(misfit) = values[start..].iter().find(|value| !sort.fits(value)) {
            let found = misfit.as_text().map_or(misfit.sort().into(), |text| format!("{text:?}"));
            return Err(self
                .rules
                .blame(hook, format!("these options are of type `{}`, and {found} is not", sort.name())));
        }
        drop_repeats(values, start);
        Ok(())
    }

    fn step_candidates(&self, aim: &Aim, steps: &[Step], values: &mut Vec<Value>) {
        let origin = match aim.earlier.last() {
            Some(&Value::Cell(cell)) => Some(cell),
            Some(&Value::Piece(piece)) => self.piece(piece).cell(),
            _ => aim.from.first().copied(),
        };
        let Some(origin) = origin else { return };
        let forward = if aim.user.seat.0 % 2 == 1 { 1 } else { -1 };
        let shifted = self.board().shifts_of(origin);
        for step in steps {
            let Some(cell) = shifted((step.offset.0, step.offset.1 * forward)) else { continue };
            let is_enemy = |other| self.relation(Some(aim.user.seat), self.piece(other).owner) == Relation::Enemy;
            if self.state.solid_on(cell).map_or(step.onto_empty, |other| step.onto_enemy && is_enemy(other)) {
                values.append_one(cell.into());
            }
        }
    }

    /// The numbers of the columns or rows that have an empty cell. `position` says where the cell
    /// so far along a line is.
    #[inline]
    fn open_lines(&self, position: impl Fn(i32, i32) -> Offset, values: &mut Vec<Value>) {
        let board = self.board();
        let (lines, length) = position(board.width() as i32, board.height() as i32);
        for line in 0..lines {
            if (0..length).any(|along| board.cell(position(line, along)).is_some_and(|cell| self.is_empty(cell))) {
                values.append_one(Value::Int(line.into()));
            }
        }
    }

    #[inline(never)]
    fn board_candidates(&self, aim: &Aim, values: &mut Vec<Value>) {
        let (of_pieces, start) = (aim.argument.sort.is_piece(), values.len());
        // A ring of radius r has about 2r² cells; past that it is quicker to try every piece.
        let worth_scanning = |max: u32| !of_pieces || u64::from(max).pow(2) <= 4 * self.pieces().len() as u64;
        match aim.range.filter(|range| worth_scanning(range.1)) {
            Some((min, max)) => {
                for &origin in &aim.from {
                    self.board().for_each_within(origin, min, max, |cell| match of_pieces {
                        true => self.occupants(cell).for_each(|piece| values.append_one(piece.into())),
                        false if values.len() > MOST_OPTIONS => {}
                        false => values.append_one(cell.into()),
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
    const COMPARED_IN_PAIRS: usize = 32;
    let listed = &values[start..];
    let is_distinct = || {
        let mut digests = [0; COMPARED_IN_PAIRS];
        listed.iter().enumerate().all(|(index, value)| {
            digests[index] = rustc_hash::FxBuildHasher.hash_one(value);
            !digests[..index].contains(&digests[index])
        })
    };
    if !(if listed.len() <= COMPARED_IN_PAIRS { is_distinct() } else { listed.is_sorted_by(|a, b| a < b) }) {
        let mut seen = std::collections::BTreeSet::new();
        let distinct: Vec<_> = values.drain(start..).filter(|value| seen.insert(value.clone())).collect();
        values.extend(distinct);
    }
}
