//! Which way a piece looks, and on which side of it another stands.

use std::cmp::Ordering;

use super::{Board, Cell, Offset, Topology};

/// The way that a piece looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Facing {
    /// On a grid, the index of one of the directions in which a cell has neighbours.
    Direction(u8),
    /// On a graph, towards the neighbour with this index.
    Toward(u16),
    /// On a graph, with its back to that neighbour.
    Away(u16),
}

/// Where something is, as a piece sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// At most 45° from the way that it looks.
    Front,
    /// Neither in front nor behind.
    Flank,
    /// Less than 45° from straight behind.
    Back,
}

impl Side {
    /// The word that scripts read.
    pub fn name(self) -> &'static str {
        ["front", "flank", "back"][self as usize]
    }
}

impl Board {
    /// The nearest that a piece on `from` can come to looking at `to`; none if they are one cell, or unconnected.
    pub fn facing_toward(&self, from: Cell, to: Cell) -> Option<Facing> {
        if self.topology() != Topology::Graph {
            return self.nearest_direction(self.offset(from, to));
        }
        let next = self.graph.links[from.index()].iter().find(|&&next| self.graph.between(from, next, to))?;
        Some(Facing::Toward(next.0 as u16))
    }

    /// How a piece looks after a step to a neighbour; none after a step to any other cell.
    pub fn facing_after_step(&self, from: Cell, to: Cell) -> Option<Facing> {
        match self.topology() {
            _ if self.distance(from, to) != 1 => None,
            Topology::Graph => Some(Facing::Away(from.0 as u16)),
            _ => self.facing_toward(from, to),
        }
    }

    /// Towards the middle of a grid, or along the first link of a graph's cell.
    pub fn facing_inward(&self, cell: Cell) -> Facing {
        let (topology, (x, y)) = (self.topology(), self.position(cell));
        if topology == Topology::Graph {
            return Facing::Toward(self.graph.links[cell.index()].first().unwrap_or(&cell).0 as u16);
        }
        let opposite = topology.axial((self.width() as i32 - 1 - x, self.height() as i32 - 1 - y));
        let (q, r) = self.axial(cell);
        self.nearest_direction((opposite.0 - q, opposite.1 - r)).unwrap_or(Facing::Direction(0))
    }

    /// Of two directions that are as near, the one along the rows wins, so that opposite seats fare alike.
    fn nearest_direction(&self, offset: Offset) -> Option<Facing> {
        let topology = self.topology();
        let nearness = |&(_, direction): &(u8, &Offset)| {
            let along = topology.dot(offset, *direction);
            (2 * along * along.abs() / topology.dot(*direction, *direction), direction.0.abs(), direction.1.abs())
        };
        let nearest = (0..).zip(topology.directions()).max_by_key(nearness).filter(|_| offset != (0, 0));
        nearest.map(|(index, _)| Facing::Direction(index))
    }

    /// On which side of a piece on `cell` the cell `other` lies. Its own cell is in front.
    ///
    /// ```
    /// use turnwright::board::{Board, Cell, Side, Topology};
    ///
    /// let board = Board::grid(Topology::Square4, 3, 3, |_| true);
    /// let east = board.parse_facing("east").unwrap();
    /// assert_eq!([5, 1, 3].map(|other| board.side(Cell(4), east, Cell(other))), [Side::Front, Side::Flank, Side::Back]);
    /// ```
    pub fn side(&self, cell: Cell, facing: Facing, other: Cell) -> Side {
        let on_graph = |neighbour: u16, near: Side, far: Side| match self.graph.links[cell.index()].len() {
            _ if self.graph.between(cell, Cell(neighbour.into()), other) => near,
            // Only a cell with two links has a way straight on.
            ..=2 => far,
            _ => Side::Flank,
        };
        match facing {
            _ if cell == other => Side::Front,
            Facing::Toward(neighbour) => on_graph(neighbour, Side::Front, Side::Back),
            Facing::Away(neighbour) => on_graph(neighbour, Side::Back, Side::Front),
            Facing::Direction(index) => {
                let (topology, offset) = (self.topology(), self.offset(cell, other));
                let ahead = topology.directions()[usize::from(index)];
                let along = topology.dot(ahead, offset);
                // The square of the cosine is a half at 45°.
                match (along > 0, (2 * along * along).cmp(&(topology.dot(ahead, ahead) * topology.dot(offset, offset))))
                {
                    (true, Ordering::Greater | Ordering::Equal) => Side::Front,
                    (false, Ordering::Greater) => Side::Back,
                    _ => Side::Flank,
                }
            }
        }
    }

    /// A facing's text form: `east` on a grid, and `toward gate` or `from gate` on a graph.
    pub fn facing_name(&self, facing: Facing) -> String {
        match facing {
            Facing::Direction(index) => self.topology().direction_names()[usize::from(index)].into(),
            Facing::Toward(neighbour) => format!("toward {}", self.name(Cell(neighbour.into()))),
            Facing::Away(neighbour) => format!("from {}", self.name(Cell(neighbour.into()))),
        }
    }

    /// The facing with this text form.
    ///
    /// # Errors
    /// Says which there are.
    pub fn parse_facing(&self, text: &str) -> Result<Facing, String> {
        let names = self.topology().direction_names();
        match (self.topology(), text.split_once(' ')) {
            (Topology::Graph, Some(("toward", cell))) => Ok(Facing::Toward(self.parse(cell)?.0 as u16)),
            (Topology::Graph, Some(("from", cell))) => Ok(Facing::Away(self.parse(cell)?.0 as u16)),
            (Topology::Graph, _) => Err(format!("on a graph a piece faces `toward` or `from` a cell, not `{text}`")),
            _ => (0..)
                .zip(names)
                .find(|(_, name)| name.eq_ignore_ascii_case(text))
                .map(|(index, _)| Facing::Direction(index))
                .ok_or_else(|| format!("a piece cannot face `{text}` on this board; it has {}", names.join(", "))),
        }
    }
}
