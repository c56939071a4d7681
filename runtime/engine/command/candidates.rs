//! Where the values that an argument might take come from.

use std::hash::BuildHasher;

use crate::board::Offset;
use crate::engine::command::obstacles::{Aim, User};
use crate::engine::{Input, Match, PileRef, Relation, Reply, Secret, cargo, obstacles};
use crate::rules::{Alternative, Append, Argument, Choices, Fault, HookId, Step, Value};

pub(in crate::engine) const MOST_OPTIONS: usize = 1_000_000;

/// The values that an argument might take.
pub fn of(game: &mut Match, aim: &Aim) -> Result<Vec<Value>, Fault> {
    let mut values = Vec::new();
    append(game, aim, &mut values).map(|()| values)
}

/// Appends the values that an argument might take, each once.
#[inline]
pub fn append(game: &mut Match, aim: &Aim, values: &mut Vec<Value>) -> Result<(), Fault> {
    if matches!(aim.argument.choices, Choices::Steps(_) | Choices::Columns | Choices::Rows)
        || (matches!(aim.argument.choices, Choices::Board) && aim.argument.sort.is_piece())
    {
        game.note(Secret::Board);
    }
    match &aim.argument.choices {
        Choices::Fixed(fixed) => {
            values.extend_from_slice(fixed);
            aim.argument.described.iter().for_each(|option| game.listing.describe(aim, option));
        }
        &Choices::Hook(hook) => return scripted(game, aim, hook, values),
        Choices::Board => on_board(game, aim, values),
        Choices::Passengers => {
            values.extend(aim.user.piece.iter().flat_map(|&id| cargo::passengers(game, id)).map(Value::Piece))
        }
        Choices::Landings => {
            if let (Some(carrier), Some(&Value::Piece(passenger))) = (aim.user.piece, aim.earlier.last()) {
                values.extend(cargo::landings(game, carrier, passenger)?.into_iter().map(Value::Cell));
            }
        }
        Choices::Own => {
            for piece in game.pieces().iter().map(|&id| game.piece(id)) {
                let is_own = piece.owner == Some(aim.user.seat) && game.rules.kinds[piece.kind].solid;
                if let (true, Some(cell)) = (is_own, piece.cell()) {
                    values.append_one(cell.into());
                }
            }
        }
        Choices::Steps(steps) => by_steps(game, aim, steps, values),
        Choices::Columns => open_lines(game, |column, row| (column, row), values),
        Choices::Rows => open_lines(game, |row, column| (column, row), values),
        &Choices::Pile(pile) => {
            let seat = game.rules.piles[pile].per_seat.then_some(aim.user.seat);
            // A refusal lists the candidates, so the hidden ones must go here and not in the later check.
            let known = game.pile(PileRef { pile, seat }).iter().filter(|&&id| game.is_known(aim.user.seat, id));
            values.extend(known.map(|&id| Value::Piece(id)));
        }
    }
    Ok(())
}

/// A number that an argument's candidates cannot exceed, whatever the arguments before it; none if only finding
/// them would tell. Of the pieces of a board it counts those on cells. It depends on nothing that the user cannot see.
#[inline(always)]
pub fn most(game: &mut Match, user: User, argument: &Argument) -> Result<Option<u64>, Fault> {
    let slots = game.board().slots();
    let most = match &argument.choices {
        Choices::Fixed(fixed) => fixed.len(),
        Choices::Steps(steps) => steps.len(),
        Choices::Columns => game.board().width() as usize,
        Choices::Rows => game.board().height() as usize,
        Choices::Passengers => user.piece.map_or(0, |id| cargo::passengers(game, id).count()),
        Choices::Hook(_) | Choices::Own | Choices::Landings if argument.sort.is_cell() => slots,
        Choices::Board => {
            let range = obstacles::range_of(game, argument, user.piece)?;
            let cells = range.zip(user.piece).map_or(slots, |((min, max), id)| {
                game.board().most_within(min, max) * (1 + game.state.footprint(&game.piece(id)).len())
            });
            cells + if argument.sort.is_piece() { game.state.loose_on_board() } else { 0 }
        }
        Choices::Hook(_) | Choices::Own | Choices::Landings | Choices::Pile(_) => return Ok(None),
    };
    Ok(Some(most as u64))
}

#[inline(never)]
fn scripted(game: &mut Match, aim: &Aim, hook: HookId, values: &mut Vec<Value>) -> Result<(), Fault> {
    let (sort, start) = (aim.argument.sort, values.len());
    game.consult(hook, &[Input::Holder(aim.user.holder()), Input::Values(aim.earlier)], Reply::List(values))?;
    if !values[start..].iter().all(|value| sort.fits(value)) {
        for (position, written) in (1..).zip(values.split_off(start)) {
            let option = match written {
                Value::Map(_) => Alternative::read(&written, position)
                    .map_err(|fault| fault.at(&game.rules.hooks[hook.0 as usize]))?,
                _ => Alternative { value: written.clone(), ..Alternative::default() },
            };
            if !sort.fits(&option.value) {
                let found = option.value.as_text().map_or(option.value.sort().into(), |text| format!("{text:?}"));
                return Err(game
                    .rules
                    .blame(hook, format!("these options are of type `{}`, and {found} is not", sort.name())));
            }
            let is_unseen = option.value.as_piece().is_some_and(|id| !game.is_known(aim.user.seat, id));
            if written != option.value && !is_unseen {
                game.listing.describe(aim, &option);
            }
            values.extend(option.refused.is_none().then_some(option.value));
        }
    }
    drop_repeats(values, start);
    Ok(())
}

fn by_steps(game: &Match, aim: &Aim, steps: &[Step], values: &mut Vec<Value>) {
    let origin = match aim.earlier.last() {
        Some(&Value::Cell(cell)) => Some(cell),
        Some(&Value::Piece(piece)) => game.piece(piece).cell(),
        _ => aim.from.first().copied(),
    };
    let Some(origin) = origin else { return };
    let forward = if aim.user.seat.0 % 2 == 1 { 1 } else { -1 };
    let shifted = game.board().shifts_of(origin);
    for step in steps {
        let Some(cell) = shifted((step.offset.0, step.offset.1 * forward)) else { continue };
        let is_enemy = |other| game.relation(Some(aim.user.seat), game.piece(other).owner) == Relation::Enemy;
        if game.state.solid_on(cell).map_or(step.onto_empty, |other| step.onto_enemy && is_enemy(other)) {
            values.append_one(cell.into());
        }
    }
}

/// The numbers of the columns or rows that have an empty cell. `position` says where the cell
/// so far along a line is.
#[inline]
fn open_lines(game: &Match, position: impl Fn(i32, i32) -> Offset, values: &mut Vec<Value>) {
    let board = game.board();
    let (lines, length) = position(board.width() as i32, board.height() as i32);
    for line in 0..lines {
        if (0..length).any(|along| board.cell(position(line, along)).is_some_and(|cell| game.is_empty(cell))) {
            values.append_one(Value::Int(line.into()));
        }
    }
}

#[inline(never)]
fn on_board(game: &Match, aim: &Aim, values: &mut Vec<Value>) {
    let (of_pieces, start) = (aim.argument.sort.is_piece(), values.len());
    // A ring of radius r has about 2r² cells; past that it is quicker to try every piece.
    let worth_scanning = |max: u32| !of_pieces || u64::from(max).pow(2) <= 4 * game.pieces().len() as u64;
    match aim.range.filter(|range| worth_scanning(range.1)) {
        Some((min, max)) => {
            for &origin in &aim.from {
                game.board().for_each_within(origin, min, max, |cell| match of_pieces {
                    true => game.occupants(cell).for_each(|piece| values.append_one(piece.into())),
                    false if values.len() > MOST_OPTIONS => {}
                    false => values.append_one(cell.into()),
                });
            }
            if of_pieces || aim.from.len() > 1 {
                values[start..].sort_unstable();
                drop_repeats(values, start);
            }
        }
        None if of_pieces => values.extend(game.pieces().iter().map(|&id| Value::Piece(id))),
        None => game.board().cells().take(MOST_OPTIONS + 1).for_each(|cell| values.append_one(cell.into())),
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
