//! The features of a position: what each seat has, and what stands on small groups of cells.

use std::collections::BTreeSet;

use smallvec::SmallVec;

use super::table::{Axis, Table, axis};
use crate::board::{Cell, Topology};
use crate::engine::{Holder, Match, Place, actors, stats};
use crate::rules::{Category, Fault, FieldId, Id, Role, Scope, Seat, builtin};

/// Groups of cells are as large as keeps their features below this.
const MOST_PATTERN_FEATURES: usize = 300_000;
const LARGEST_PATTERN: usize = 4;
/// A larger board has no features of its cells.
pub(super) const LARGEST_BOARD: usize = 1024;
/// Up to this size there are few enough groups of cells for each to count otherwise in each seat's turn.
const SMALL_BOARD: usize = 49;
/// Amounts up to this have a feature each, and any more count as this.
const MOST_EXACTLY: usize = 10;

pub(crate) struct Features {
    pub table: Table,
    contents: Contents,
    /// Where pieces fall: each cell that has another under it, with that. They are in the air while both are empty.
    perches: Vec<[u16; 2]>,
    patterns: Vec<Pattern>,
    amounts: Amounts,
    /// Where the groups start that count each amount: always, by lateness, in the seat's turn, and exactly.
    starts: [usize; 4],
    seats: usize,
    /// How many sets of weights the patterns have: one, or one for each seat's turn.
    pub turns: usize,
}

/// What can be on a cell, numbered from 0 for nothing.
pub(super) struct Contents {
    pub labels: Axis,
    /// By kind: the number of one that nobody owns. Those of the seats follow it.
    first: Vec<u16>,
}

/// A few cells. What is on them is one feature of their own, and one that all groups of that shape share.
struct Pattern {
    cells: SmallVec<[u16; LARGEST_PATTERN]>,
    seat: Seat,
    starts: [usize; 2],
}

/// The numbers that each seat has: first its pieces by kind and place, then fields, and last cells.
struct Amounts {
    labels: Axis,
    /// In all, on the board, and in each pile.
    places: usize,
    fields: Vec<(FieldId, Scope)>,
    /// Whether the fields of pieces can be other than 0.
    of_pieces: bool,
}

impl Contents {
    pub fn of(game: &Match) -> Self {
        let (kinds, mut labels, mut first) = (&game.rules().kinds, vec!["empty".to_owned()], Vec::new());
        for (id, kind) in kinds.iter() {
            let (name, is_card) = (&kinds.label(id).short, kind.category == Category::Card);
            first.push(labels.len() as u16);
            let owned = game.seats().map(|seat| format!("{name} {}", seat.0));
            labels.extend([name.to_string()].into_iter().chain(owned).filter(|_| !is_card || game.board().slots() > 0));
        }
        Self { labels: labels.into(), first }
    }

    #[inline]
    pub fn on(&self, game: &Match, cell: Cell) -> usize {
        let Some(piece) = game.occupants(cell).next().map(|id| game.piece(id)) else { return 0 };
        usize::from(self.first[piece.kind.index()]) + piece.owner.map_or(0, |seat| usize::from(seat.0))
    }
}

impl Amounts {
    fn of(game: &Match) -> Self {
        let (rules, mut labels) = (game.rules(), Vec::new());
        let piles = rules.piles.ids().map(|pile| format!("in {}", rules.piles.label(pile).short));
        let places: Vec<_> = ["in all".into(), "on the board".into()].into_iter().chain(piles).collect();
        for kind in rules.kinds.ids() {
            labels.extend(places.iter().map(|place| format!("{} {place}", rules.kinds.label(kind).short)));
        }
        let is_number = |field: &crate::rules::Field| field.role == Role::Variable && field.default.as_int().is_some();
        let fields = rules.fields.iter().filter(|(_, field)| is_number(field) && field.scope != Scope::Cell);
        let fields: Vec<_> = fields.map(|(id, field)| (id, field.scope)).collect();
        labels.extend(fields.iter().map(|&(id, scope)| format!("{} of the {}", rules.fields[id].name, scope.name())));
        labels.push("cells owned".into());
        let of_pieces =
            rules.has_units() || fields.iter().any(|&(id, scope)| scope == Scope::Piece && id != builtin::WOUNDS);
        Self { labels: labels.into(), places: places.len(), fields, of_pieces }
    }

    /// A seat's amounts follow those of the seat before. The match's belong to the seat whose turn it is.
    fn count(&self, game: &Match, active: Option<Seat>) -> SmallVec<[f32; 256]> {
        let (stride, first_field) = (self.labels.len(), self.labels.len() - 1 - self.fields.len());
        let mut amounts = smallvec::smallvec![0.0; stride * usize::from(game.seat_count())];
        let number = |holder, field| stats::plain_number(game, holder, field).unwrap_or(0) as f32;
        for &id in game.pieces() {
            let piece = game.piece(id);
            let Some(own) = piece.owner.map(|seat| &mut amounts[seat.index() * stride..][..stride]) else { continue };
            let by_place = &mut own[piece.kind.index() * self.places..];
            by_place[0] += 1.0;
            match piece.place {
                Place::Cell(_) => by_place[1] += 1.0,
                Place::Pile(pile) => by_place[2 + pile.pile.index()] += 1.0,
                Place::Carried(_) | Place::Nowhere => {}
            }
            for (amount, &(field, scope)) in own[first_field..].iter_mut().zip(&self.fields).filter(|_| self.of_pieces)
            {
                *amount += if scope == Scope::Piece { number(Holder::Piece(id), field) } else { 0.0 };
            }
        }
        for seat in game.seats() {
            for (amount, &(field, scope)) in amounts[seat.index() * stride + first_field..].iter_mut().zip(&self.fields)
            {
                *amount += match scope {
                    Scope::Seat => number(Holder::Seat(seat), field),
                    Scope::Match if active == Some(seat) => number(Holder::Match, field),
                    _ => 0.0,
                };
            }
        }
        game.owned_cells().for_each(|(_, seat)| amounts[(seat.index() + 1) * stride - 1] += 1.0);
        amounts
    }
}

impl Features {
    pub(super) fn of(game: &Match, falls: Option<usize>) -> Self {
        let (mut table, mut contents, amounts) = (Table::default(), Contents::of(game), Amounts::of(game));
        let mut perches = Vec::new();
        if let Some(down) = falls.filter(|_| game.board().slots() <= LARGEST_BOARD) {
            contents.labels = axis(contents.labels.iter().map(String::as_str).chain(["in the air"]));
            let perch = |cell: Cell| Some([cell.0 as u16, beside(game, cell, down)?.0 as u16]);
            perches.extend(game.board().cells().filter_map(perch));
        }
        let exactly = axis(1..=MOST_EXACTLY);
        let starts = [
            table.add("each", &[&amounts.labels]),
            table.add("each, more as the match goes on", &[&amounts.labels]),
            table.add("each, in its turn", &[&amounts.labels]),
            table.add("exactly", &[&amounts.labels, &exactly]),
        ];
        let seats = table.add("seat", &[&axis(game.seats().map(|seat| seat.0)), &axis(["waiting", "in its turn"])]);
        let turns = if (1..=SMALL_BOARD).contains(&game.board().slots()) { game.seat_count().into() } else { 1 };
        let patterns = patterns(game, &contents, turns, &mut table);
        Self { table, contents, perches, patterns, amounts, starts, seats, turns }
    }

    /// What looking at a position costs, as work.
    pub fn cost(&self, game: &Match) -> u64 {
        (self.patterns.len() + game.pieces().len() + self.amounts.labels.len()) as u64 * 2 / 3 + 20
    }

    /// Visits each feature, with the seat that it speaks for and how much of it there is.
    #[inline]
    pub fn for_each(&self, game: &mut Match, mut visit: impl FnMut(Seat, usize, f32)) -> Result<(), Fault> {
        let active = game.active().and_then(|actor| actors::seat_of(game, actor));
        let (amounts, lateness) = (self.amounts.count(game, active), super::lateness(game));
        for (seat, own) in game.seats().zip(amounts.chunks(self.amounts.labels.len())) {
            let is_active = active == Some(seat);
            visit(seat, self.seats + 2 * seat.index() + usize::from(is_active), 1.0);
            for (index, &amount) in own.iter().enumerate().filter(|entry| *entry.1 != 0.0) {
                visit(seat, self.starts[0] + index, amount);
                visit(seat, self.starts[1] + index, amount * lateness);
                if is_active {
                    visit(seat, self.starts[2] + index, amount);
                }
                if amount > 0.0 {
                    visit(seat, self.starts[3] + index * MOST_EXACTLY + (amount as usize).min(MOST_EXACTLY) - 1, 1.0);
                }
            }
        }
        if !self.patterns.is_empty() {
            let on = |slot| self.contents.on(game, Cell(slot)) as u16;
            let mut contents: SmallVec<[u16; 256]> = (0..game.board().slots() as u32).map(on).collect();
            let in_the_air = self.contents.labels.len() as u16 - 1;
            for [cell, under] in self.perches.iter().map(|perch| perch.map(usize::from)) {
                if contents[cell] == 0 && [0, in_the_air].contains(&contents[under]) {
                    contents[cell] = in_the_air;
                }
            }
            let turn = active.filter(|_| self.turns > 1).map_or(0, Seat::index);
            for Pattern { cells, seat, starts } in &self.patterns {
                let digit =
                    |index, &cell: &u16| index * self.contents.labels.len() + usize::from(contents[usize::from(cell)]);
                let index = cells.iter().fold(turn, digit);
                starts.iter().for_each(|start| visit(*seat, start + index, 1.0));
            }
        }
        Ok(())
    }
}

/// The last seat has none: only how it stands against the others matters.
fn patterns(game: &Match, contents: &Contents, turns: usize, table: &mut Table) -> Vec<Pattern> {
    let (board, seats) = (game.board(), usize::from(game.seat_count()).max(2) - 1);
    let fits = |shapes: &Vec<Shape>| {
        let features = |shape: &Shape| {
            shape.groups.iter().map(|cells| contents.labels.len().pow(cells.len() as u32)).sum::<usize>()
        };
        seats * turns * shapes.iter().map(features).sum::<usize>() <= MOST_PATTERN_FEATURES
    };
    let sizes = (1..=LARGEST_PATTERN).rev().filter(|_| board.slots() <= LARGEST_BOARD);
    let shapes = sizes.map(|size| shapes(game, size)).find(fits).unwrap_or_default();
    let (mut patterns, whose_turn) = (Vec::new(), axis(game.seats().map(|seat| format!("turn of {}", seat.0))));
    for (seat, shape) in game.seats().take(seats).flat_map(|seat| shapes.iter().map(move |shape| (seat, shape))) {
        let Some(cells) = shape.groups.first() else { continue };
        let axes: Vec<_> =
            (turns > 1).then_some(&whose_turn).into_iter().chain(vec![&contents.labels; cells.len()]).collect();
        let shared = table.add(format!("seat {}, any {}", seat.0, shape.name), &axes);
        for cells in &shape.groups {
            let names: Vec<_> = cells.iter().map(|&cell| board.name(cell)).collect();
            let own = table.add(format!("seat {}, cells {}", seat.0, names.join(" ")), &axes);
            patterns.push(Pattern {
                cells: cells.iter().map(|cell| cell.0 as u16).collect(),
                seat,
                starts: [own, shared],
            });
        }
    }
    patterns
}

fn beside(game: &Match, cell: Cell, wanted: usize) -> Option<Cell> {
    let mut found = None;
    game.board().for_each_neighbour(cell, |direction, next| found = found.or((direction == wanted).then_some(next)));
    found
}

/// Groups of cells that lie alike.
struct Shape {
    name: String,
    groups: Vec<Vec<Cell>>,
}

/// Single cells, lines of a size in each direction, and with four also blocks of two by two.
fn shapes(game: &Match, size: usize) -> Vec<Shape> {
    let board = game.board();

    let mut shapes = vec![Shape { name: "cell".into(), groups: board.cells().map(|cell| vec![cell]).collect() }];
    // A board too small for such lines has shorter ones.
    let longest = if board.topology() == Topology::Graph { 2 } else { board.width().max(board.height()) as usize };
    let (length, mut seen) = (size.min(longest), BTreeSet::new());
    for direction in (0..8).filter(|_| length > 1) {
        let line =
            |cell| std::iter::successors(Some(cell), |&cell| beside(game, cell, direction)).take(length).collect();
        let is_new =
            |line: &Vec<Cell>| line.len() == length && seen.insert(line.iter().copied().collect::<BTreeSet<_>>());
        let groups = board.cells().map(line).filter(is_new).collect();
        shapes.push(Shape { name: format!("line in direction {}", direction + 1), groups });
    }
    if size == 4 && matches!(board.topology(), Topology::Square4 | Topology::Square8) {
        let block =
            |cell| [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().map(|offset| board.shifted(cell, offset)).collect();
        shapes.push(Shape { name: "block".into(), groups: board.cells().filter_map(block).collect() });
    }
    shapes
}
