//! What the journal shows of a trial, for agents that judge it.

use smallvec::SmallVec;

use super::{Change, Holder, Place, State};
use crate::rules::{PieceId, Role};

impl State {
    /// The pieces whose kind, owner, bonuses, statuses or load have been written since a mark, in id order.
    pub fn pieces_reshaped_since(&self, mark: usize) -> SmallVec<[PieceId; 4]> {
        let mut pieces = SmallVec::new();
        for change in &self.journal[mark..] {
            match *change {
                Change::Piece { id, piece: then, .. } => {
                    let now = self.piece(id);
                    pieces.extend(((then.kind, then.owner) != (now.kind, now.owner)).then_some(id));
                    let carrier = |place| if let Place::Carried(carrier) = place { Some(carrier) } else { None };
                    pieces.extend([then.place, now.place].into_iter().filter_map(carrier));
                }
                Change::Variable(Holder::Piece(id), field, _) => {
                    pieces.extend(matches!(self.rules.fields[field].role, Role::Stat { .. }).then_some(id));
                }
                Change::Statuses(Holder::Piece(id), _) => pieces.push(id),
                _ => {}
            }
        }
        pieces.sort_unstable();
        pieces.dedup();
        pieces
    }

    /// Whether terrain, elevation or an edge has been written since a mark.
    pub fn has_rebuilt_since(&self, mark: usize) -> bool {
        self.journal[mark..]
            .iter()
            .any(|change| matches!(change, Change::Terrain(..) | Change::Elevation(..) | Change::Edge(..)))
    }

    /// Whether a variable of a cell has been.
    pub fn has_marked_cells_since(&self, mark: usize) -> bool {
        self.journal[mark..].iter().any(|change| matches!(change, Change::Variable(Holder::Cell(_), ..)))
    }
}
