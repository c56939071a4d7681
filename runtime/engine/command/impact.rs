//! What a trial of a command did to each piece, summed up from its events.

use std::collections::BTreeMap;
use std::ops::Deref;

use smallvec::SmallVec;

use crate::board::Cell;
use crate::engine::flow::event::{Bearer, Body, Mention};
use crate::engine::state::add_new;
use crate::engine::{FieldWriter, Match, Place, Record};
use crate::rules::{KindId, PieceId, Ruleset, Seat, StatusId, Value};

const FEW: usize = 16;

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
    /// Those of the given ones that it already bore. This and the rest are filled in only for an AI.
    pub renewed: SmallVec<[StatusId; 8]>,
    /// By how many percent its kind, stats and statuses have made it mightier.
    pub might: i64,
    /// Whose it was, if it has changed hands.
    pub former_owner: Option<Option<Seat>>,
}

impl Impact {
    pub fn is_more_than_a_move(&self) -> bool {
        self.hp != 0 || self.died || self.spawned || self.might != 0 || self.former_owner.is_some()
    }
}

impl Record for Impact {
    fn describe(&self, rules: &Ruleset, out: &mut dyn FieldWriter) {
        out.value("piece", self.piece.into());
        out.value("hp", self.hp.into());
        out.value("died", self.died.then_some(true).into());
        out.value("spawned", self.spawned.then_some(true).into());
        out.value("moved_to", self.moved_to.into());
        out.value("might", Some(self.might).filter(|&might| might != 0).into());
        if let Some(owner) = self.former_owner {
            out.value("former_owner", owner.map_or(false.into(), Value::from));
        }
        for (key, statuses) in [("gained", &self.gained), ("lost", &self.lost), ("renewed", &self.renewed)] {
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

/// The impacts of one run, in the order in which the pieces were first affected.
#[derive(Default)]
pub struct Impacts {
    list: Vec<Impact>,
    /// Where those after the first few lie. Most runs have so few that searching them is quicker.
    positions: BTreeMap<PieceId, usize>,
}

impl Deref for Impacts {
    type Target = [Impact];

    fn deref(&self) -> &[Impact] {
        &self.list
    }
}

/// Sums up the events from `first` on, by piece.
pub fn since(game: &Match, first: usize, impacts: &mut Impacts) {
    let cell = |place: Place| if let Place::Cell(cell) = place { Some(cell) } else { None };
    if impacts.len() > FEW {
        impacts.positions.clear();
    }
    impacts.list.clear();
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

fn impact_on<'a>(impacts: &'a mut Impacts, mention: &Mention) -> &'a mut Impact {
    of_piece(impacts, mention.0.0, mention.0.1)
}

/// The impact on a piece, which is added if there is none.
pub fn of_piece(Impacts { list: impacts, positions }: &mut Impacts, piece: PieceId, kind: KindId) -> &mut Impact {
    let among_first = impacts.iter().take(FEW).position(|impact| impact.piece == piece);
    let index = among_first.or_else(|| positions.get(&piece).copied()).unwrap_or_else(|| {
        positions.extend((impacts.len() >= FEW).then_some((piece, impacts.len())));
        let (gained, lost, renewed, causes) = Default::default();
        impacts.push(Impact {
            renewed,
            might: 0,
            former_owner: None,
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
