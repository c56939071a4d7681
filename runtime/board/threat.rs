//! Which cells a piece could strike after one move.

use super::{Cell, CellSet, Sight};

/// Fills `cells` with every cell that is in sight, and within one of `ranges`, from any of `stands`:
/// the result of a reach.
pub fn threatened(sight: &Sight, stands: &[(Cell, u32)], ranges: &[(u32, u32)], cells: &mut CellSet) {
    cells.reset(sight.board.slots());
    for &range in ranges {
        for &(stand, _) in stands {
            sight.add_seen(stand, range, cells);
        }
    }
}
