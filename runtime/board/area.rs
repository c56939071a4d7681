//! The shapes that an effect can cover.

use super::{Board, Cell, Sight, Topology};

/// A shape, laid out from a caster's cell towards a target cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Area {
    /// The target cell alone.
    Cell,
    /// Every cell within this distance of the target, the target included.
    Burst(u32),
    /// Every cell within this distance of the caster, except its own.
    Around(u32),
    /// A line of this length from the caster through the target. It pierces pieces.
    Line(u32),
    /// A wedge of this length from the caster: 90° wide on squares, 60° on hexes.
    Cone(u32),
}

/// Makes an [`Area`] of a given size.
pub type Shape = fn(u32) -> Area;

impl Area {
    /// The shapes that have a size, with the words that mods use for them.
    pub const SHAPES: [(&'static str, Shape); 4] =
        [("burst", Self::Burst), ("around", Self::Around), ("line", Self::Line), ("cone", Self::Cone)];
    /// The largest size that a mod can give a shape.
    pub const LARGEST: u32 = 128;

    /// Appends the cells that the shape covers: a line's from the caster outwards, others in cell
    /// order. Whatever blocks sight shelters what lies behind it.
    pub fn cells(self, sight: &Sight, caster: Cell, target: Cell, cells: &mut Vec<Cell>) {
        let board = sight.board;
        let mut spread = |centre, min, max, keep: &dyn Fn(Cell) -> bool| {
            board.for_each_within(centre, min, max, |cell| {
                if keep(cell) && sight.clear(centre, cell) {
                    cells.push(cell);
                }
            });
        };
        match self {
            Self::Cell => cells.push(target),
            Self::Burst(radius) => spread(target, 0, radius, &|_| true),
            Self::Around(radius) => spread(caster, 1, radius, &|_| true),
            Self::Cone(length) => spread(caster, 1, length, &|cell| in_cone(board, caster, target, cell)),
            Self::Line(length) => {
                let over_relief = Sight { opaque: &[], ..*sight };
                let is_reached =
                    |&cell: &Cell| board.distance(caster, cell) <= length && over_relief.clear(caster, cell);
                for cell in board.ray(caster, target).take_while(is_reached) {
                    cells.push(cell);
                    if sight.blocks(cell) {
                        break;
                    }
                }
            }
        }
    }
}

fn in_cone(board: &Board, apex: Cell, target: Cell, cell: Cell) -> bool {
    if board.topology() == Topology::Graph {
        return apex != target && (board.graph.between(apex, target, cell) || board.graph.between(apex, cell, target));
    }
    let dot = |a, b| board.topology().dot(a, b);
    let (axis, ray) = (board.offset(apex, target), board.offset(apex, cell));
    let cosine_squared_in_quarters = if board.topology().is_hex() { 3 } else { 2 };
    dot(axis, ray) > 0 && 4 * dot(axis, ray).pow(2) >= cosine_squared_in_quarters * dot(axis, axis) * dot(ray, ray)
}
