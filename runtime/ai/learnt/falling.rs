//! Finding out whether pieces pile up in one direction, as discs do in an upright board.
//!
//! A line that can be completed now and one that hangs in the air are very different things there, and no small group
//! of cells tells them apart. So an empty cell with nothing to rest on gets a name of its own.

use super::position::LARGEST_BOARD;
use crate::board::Cell;
use crate::engine::Match;

/// Fewer arrivals than this could all rest on something by chance.
const LEAST_ARRIVALS: u64 = 50;

/// What has been seen of the cells that pieces come to.
#[derive(Default)]
pub(crate) struct Arrivals {
    /// For each cell: whether it was taken when last seen.
    was_taken: Vec<bool>,
    count: u64,
    /// A bit for each direction in which some arrival had an empty neighbour, and the same for a taken one.
    beside: [u8; 2],
}

impl Arrivals {
    /// Looks at a match before each of its commands.
    pub fn watch(&mut self, game: &Match) {
        if game.board().slots() > LARGEST_BOARD {
            return;
        }
        let is_taken = |cell| game.occupants(cell).next().is_some();
        let now: Vec<_> = (0..game.board().slots() as u32).map(Cell).map(is_taken).collect();
        let before = std::mem::replace(&mut self.was_taken, now);
        let is_new = |cell: &Cell| game.command_count() > 0 && is_taken(*cell) && !before[cell.index()];
        for cell in game.board().cells().filter(is_new) {
            self.count += 1;
            let mut note = |direction: usize, beside| self.beside[usize::from(is_taken(beside))] |= 1_u8 << direction;
            game.board().for_each_neighbour(cell, &mut note);
        }
    }

    /// The direction in which every piece had a piece or the edge beside it when it came.
    pub fn direction(&self) -> Option<usize> {
        let directions = self.beside[1] & !self.beside[0];
        (directions != 0 && self.count >= LEAST_ARRIVALS).then(|| directions.trailing_zeros() as usize)
    }
}
