//! What a trial of a command did to each piece, summed up from its events.

use smallvec::SmallVec;

use crate::board::Cell;
use crate::engine::flow::event::{Bearer, Body, Mention};
use crate::engine::state::add_new;
use crate::engine::{FieldWriter, Match, Place, Record};
use crate::rules::{KindId, PieceId, Ruleset, StatusId, Value};

/// What one run of a command did to one piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Impact {
    /// The piece.
    pub piece: PieceId,
    /// What it is.
    pub kind: KindId,
    /// The change in its health.
    pub hp: i64,
    /// The damage that it was dealt, and the causes of that.
    pub dealt: i64,
    pub causes: SmallVec<[std::sync::Arc<str>; 2]>,
    /// Whether it died or was removed.
    pub died: bool,
    /// Whether it is new.
    pub spawned: bool,
    /// The cell that it came to, if it moved.
    pub moved_to: Option<Cell>,
    /// Statuses that it was given.
    pub gained: SmallVec<[StatusId; 8]>,
    /// Statuses that it lost.
    pub lost: SmallVec<[StatusId; 8]>,
}

impl Record for Impact {
    fn describe(&self, rules: &Ruleset, out: &mut dyn FieldWriter) {
        out.value("piece", self.piece.into());
        out.value("hp", self.hp.into());
        out.value("died", self.died.then_some(true).into());
        out.value("spawned", self.spawned.then_some(true).into());
        out.value("moved_to", self.moved_to.into());
        for (key, statuses) in [("gained", &self.gained), ("lost", &self.lost)] {
            if !statuses.is_empty() {
                out.value(
                    key,
                    statuses.iter().map(|&status| rules.statuses.label(status).id.clone()).collect::<Value>(),
                );
            }
        }
    }
}

impl Match {
    /// A position in the events, for [`Match::impacts_since`].
    pub(crate) fn event_count(&self) -> usize {
        self.events.len()
    }
}

/// Sums up the events from `first` on, by piece.
pub fn since(game: &Match, first: usize, impacts: &mut Vec<Impact>) {
    let cell = |place: Place| if let Place::Cell(cell) = place { Some(cell) } else { None };
    impacts.clear();
    for event in &game.events[first..] {
        match &event.0 {
            Body::Damaged { piece, lost, amount, cause, .. } => {
                let impact = impact_on(impacts, piece);
                (impact.hp, impact.dealt) = (impact.hp - lost, impact.dealt.saturating_add(*amount));
                impact.causes.extend(cause.clone().filter(|cause| !impact.causes.contains(cause)));
            }
            Body::Healed { piece, amount, .. } => impact_on(impacts, piece).hp += amount,
            Body::Died { piece, lost, .. } => {
                let impact = impact_on(impacts, piece);
                (impact.died, impact.hp) = (true, impact.hp - lost);
            }
            Body::Removed { piece } => impact_on(impacts, piece).died = true,
            Body::Step { piece, to, .. } | Body::Placed { piece, to, .. } => {
                impact_on(impacts, piece).moved_to = cell(to.0)
            }
            Body::Spawned { piece, to } => {
                let impact = impact_on(impacts, piece);
                (impact.spawned, impact.moved_to) = (true, cell(to.0));
            }
            Body::StatusAdded { bearer: Bearer::Piece(piece), status, .. } => {
                add_new(&mut impact_on(impacts, piece).gained, [status.0]);
            }
            Body::StatusRemoved { bearer: Bearer::Piece(piece), status } => {
                add_new(&mut impact_on(impacts, piece).lost, [status.0]);
            }
            _ => {}
        }
    }
}

fn impact_on<'a>(impacts: &'a mut Vec<Impact>, mention: &Mention) -> &'a mut Impact {
    let (piece, kind) = mention.0;
    let index = impacts.iter().position(|impact| impact.piece == piece).unwrap_or_else(|| {
        let (gained, lost, causes) = Default::default();
        impacts.push(Impact {
            piece,
            kind,
            hp: 0,
            dealt: 0,
            causes,
            died: false,
            spawned: false,
            moved_to: None,
            gained,
            lost,
        });
        impacts.len() - 1
    });
    &mut impacts[index]
}
