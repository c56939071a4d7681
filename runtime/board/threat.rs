//! Which cells a piece could strike after one move.

use smallvec::SmallVec;

use super::{Cell, CellSet, Offset, Sight, Topology};

/// Up to this range, the offsets of a ring are worked out once for all the cells of a reach.
const WIDEST_PATTERN: u32 = 4;

/// Adds to `cells` every cell that is within one of `ranges` of any of `stands`, which is the result of a
/// reach. Each range says whether it needs sight.
pub fn threatened(sight: &Sight, stands: &[(Cell, u32)], ranges: &[(u32, u32, bool)], cells: &mut CellSet) {
    let (board, topology) = (sight.board, sight.board.topology());
    for &(min, max, needs_sight) in ranges {
        if !needs_sight {
            stands.iter().for_each(|&(stand, _)| board.for_each_within(stand, min, max, |cell| cells.insert(cell)));
            continue;
        }
        if max > WIDEST_PATTERN || topology == Topology::Graph {
            stands.iter().for_each(|&(stand, _)| sight.add_seen(stand, (min, max), cells));
            continue;
        }
        let span = || -(max as i32)..=max as i32;
        let mut ring = SmallVec::<[Offset; 32]>::new();
        for offset in span().flat_map(|r| span().map(move |q| (q, r))) {
            if (min..=max).contains(&topology.length(offset)) {
                ring.push(offset);
            }
        }
        let is_open = sight.is_open_within(max);
        for &(stand, _) in stands {
            let around = ring.iter().copied().filter_map(board.shifts_of(stand));
            if is_open {
                cells.insert_all(around, ring.len());
                continue;
            }
            for cell in around {
                if !cells.contains(cell) && sight.clear(stand, cell) {
                    cells.insert(cell);
                }
            }
        }
    }
}
