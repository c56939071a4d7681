//! What the journal shows of a command or a trial.

use smallvec::SmallVec;

use super::{Change, Fact, Holder, Place, State};
use crate::board::Cell;
use crate::rules::{PieceId, Role};

/// The pieces that have been written or have had a load written, and the cells where anything has been.
#[derive(Default)]
pub(in crate::engine) struct Traces {
    pub pieces: Vec<PieceId>,
    pub cells: Vec<Cell>,
}

impl State {
    /// None if a status of a seat or of the match has been written, which applies everywhere.
    pub(in crate::engine) fn traces_since(&self, mark: usize) -> Option<Traces> {
        let mut traces = Traces::default();
        for change in &self.journal[mark..] {
            match *change {
                Change::Statuses(Holder::Seat(_) | Holder::Match, _) => return None,
                Change::Piece { id, piece: then, .. } => {
                    self.trace_piece(id, then.place, &mut traces);
                    self.trace_piece(id, self.piece(id).place, &mut traces);
                }
                Change::Statuses(holder, _) | Change::Variable(holder, ..) => match holder {
                    Holder::Piece(id) => self.trace_piece(id, self.piece(id).place, &mut traces),
                    Holder::Cell(cell) => traces.cells.push(cell),
                    Holder::Seat(_) | Holder::Match => {}
                },
                Change::Terrain(cell, _) | Change::Elevation(cell, _) => traces.cells.push(cell),
                Change::Edge(ends, _) => traces.cells.extend(ends),
                Change::Knowledge(ref fact) => {
                    if let Fact::HiddenFrom(id, _) = **fact {
                        self.trace_piece(id, self.piece(id).place, &mut traces);
                    }
                }
                _ => {}
            }
        }
        traces.cells.sort_unstable();
        traces.cells.dedup();
        Some(traces)
    }

    fn trace_piece(&self, id: PieceId, mut place: Place, traces: &mut Traces) {
        traces.pieces.push(id);
        while let Place::Carried(carrier) = place {
            traces.pieces.push(carrier);
            place = self.piece(carrier).place;
        }
        if let Place::Cell(cell) = place {
            traces.cells.push(cell);
        }
    }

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
        self.journal[mark..].iter().any(|change| matches!(change.variable(), Some((Holder::Cell(_), _))))
    }
}
