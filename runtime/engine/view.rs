//! What one seat may know, as data for a client.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value as Json;

use super::record::to_json;
use super::{Actor, Holder, Input, Life, Match, Panel, PileRef, Place};
use crate::rules::{Fault, FieldId, PieceId, Role, Seat, Value, builtin};

/// A match as one seat, or a referee, sees it. Pieces and cells go by their text forms.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct View {
    /// Whose view it is; none for a referee's.
    pub seat: Option<Seat>,
    /// The round.
    pub round: u32,
    /// What the match is doing.
    pub phase: &'static str,
    /// The seat that gives the next command.
    pub deciding: Option<Seat>,
    /// The piece whose turn it is.
    pub active: Option<String>,
    /// The pieces that are still to have a turn this round.
    pub queue: Vec<String>,
    /// What this seat is being asked.
    pub prompt: Option<String>,
    /// Who won, once the match is over.
    pub winners: Option<Vec<Seat>>,
    /// The board. A server leaves out one that its client has already.
    pub board: Option<BoardView>,
    /// The cells that the seat sees; none where there is no fog.
    pub in_sight: Option<Vec<String>>,
    /// The pieces that it sees, in id order.
    pub pieces: Vec<PieceView>,
    /// Every pile.
    pub piles: Vec<PileView>,
    /// The fields and statuses of each seat, of the match, and of the cells that have any.
    pub holders: BTreeMap<String, HolderView>,
    /// What the game shows beside the board.
    pub panels: Vec<Panel>,
}

/// The board in a [`View`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BoardView {
    /// The name of its topology.
    pub topology: &'static str,
    /// Its columns; for a graph, its cells.
    pub width: u32,
    /// Its rows.
    pub height: u32,
    /// The ids of the terrains.
    pub legend: Vec<String>,
    /// Row by row, an index into `legend` for each cell that exists.
    pub terrain: Vec<Option<u16>>,
    /// For a graph, the id, tags and links of each cell.
    pub cells: Vec<Json>,
}

/// A piece in a [`View`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PieceView {
    /// Its id.
    pub id: String,
    /// The id of its kind.
    pub kind: String,
    /// What players call its kind.
    pub name: String,
    /// Whose it is.
    pub owner: Option<Seat>,
    /// The cells that it holds, the one that it is said to stand on first.
    pub cells: Vec<String>,
    /// The piece that carries it.
    pub carrier: Option<String>,
    /// Its health; 0 if it has none.
    pub hp: i64,
    /// Its health when unhurt.
    pub max_hp: i64,
    /// The movement points that it has left.
    pub points: u32,
    /// Whether it can still move or act this round.
    pub ready: bool,
    /// Its abilities, each with the round in which it is ready if it is cooling down.
    pub abilities: Vec<(String, Option<u32>)>,
    /// Its fields and statuses.
    #[serde(flatten)]
    pub holder: HolderView,
}

/// The fields and statuses of something in a [`View`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct HolderView {
    /// The stats, properties and variables that are not nil.
    pub fields: BTreeMap<String, Json>,
    /// The statuses, applied or innate.
    pub statuses: Vec<StatusView>,
    /// What makes its stats differ from their definitions.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub modifiers: Vec<ModifierView>,
}

/// A change to a stat in a [`View`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ModifierView {
    /// The stat.
    pub field: String,
    /// The id of the status that it comes from; none for a lasting bonus.
    pub source: Option<String>,
    /// The points that it adds now.
    pub add: i64,
    /// The percent that it adds.
    pub percent: i64,
}

/// A status in a [`View`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StatusView {
    /// Its id.
    pub id: String,
    /// What players call it.
    pub name: String,
    /// The ticks that it has left, if it runs out.
    pub turns: Option<u32>,
}

/// A pile in a [`View`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PileView {
    /// The id of its definition.
    pub id: String,
    /// What players call it.
    pub name: String,
    /// Whose it is.
    pub seat: Option<Seat>,
    /// Top first: each piece's id, or none where only its back is seen.
    pub pieces: Vec<Option<String>>,
}

impl Match {
    /// What a seat may know or, given none, everything.
    ///
    /// # Errors
    /// If a script fails.
    pub fn view(&mut self, seat: Option<Seat>) -> Result<View, Fault> {
        self.renew_budget();
        let deciding = self.deciding();
        let Some(viewer) = seat else { return self.view_as_known(None, deciding, None) };
        self.seat_numbered(viewer.0.into())?;
        let in_sight =
            self.cells_in_sight(viewer)?.map(|cells| cells.into_iter().map(|cell| self.board().name(cell)).collect());
        self.as_known_to(viewer, |game| game.view_as_known(seat, deciding, in_sight))
    }

    fn view_as_known(
        &mut self,
        seat: Option<Seat>,
        deciding: Option<Seat>,
        in_sight: Option<Vec<String>>,
    ) -> Result<View, Fault> {
        let (mut pieces, mut holders) = (Vec::new(), BTreeMap::new());
        for holder in self.state.holders(self.seat_count()) {
            let key = match holder {
                Holder::Piece(id) => {
                    if self.is_shown(seat, id) {
                        pieces.push(self.piece_view(seat, id)?);
                    }
                    continue;
                }
                Holder::Cell(_)
                    if self.state.variables(holder).is_empty() && self.state.statuses(holder).is_empty() =>
                {
                    continue;
                }
                Holder::Cell(cell) => self.board().name(cell),
                Holder::Seat(seat) => seat.to_string(),
                Holder::Match => "match".into(),
            };
            holders.insert(key, self.holder_view(seat, holder)?);
        }
        let shown_piece = |actor| match actor {
            Actor::Piece(id) if self.is_shown(seat, id) => Some(id.to_string()),
            _ => None,
        };
        let choice = self.choice().filter(|choice| seat.is_none_or(|seat| seat == choice.seat));
        Ok(View {
            seat,
            round: self.round(),
            phase: self.phase().name(),
            deciding,
            active: self.active().and_then(shown_piece),
            queue: self.upcoming().filter_map(shown_piece).collect(),
            prompt: choice.and_then(|choice| choice.prompt.as_deref()).map(str::to_owned),
            winners: self.outcome().map(|outcome| outcome.winners.iter().collect()),
            board: Some(self.board_view()),
            in_sight,
            pieces,
            piles: self.pile_views(seat),
            holders,
            panels: self.rules.game.panels.map_or(Ok(Vec::new()), |hook| self.panels(hook, seat))?,
        })
    }

    pub(super) fn is_shown(&self, seat: Option<Seat>, id: PieceId) -> bool {
        seat.map_or(self.piece(id).life != Life::Gone, |seat| self.is_known(seat, id))
    }

    fn board_view(&self) -> BoardView {
        let board = self.board();
        let slots = || (0..board.slots() as u32).map(crate::board::Cell);
        let terrain: Vec<_> = slots().map(|cell| board.has(cell).then(|| self.terrain(cell).0)).collect();
        let legend: Vec<_> = self.rules.terrains.ids().map(|id| self.rules.terrains.label(id).id.to_string()).collect();
        // A grid can have millions of cells, and needs no list of them.
        let tags = if board.topology() == crate::board::Topology::Graph { &self.state.map().tags[..] } else { &[] };
        let position = |(cell, tags)| {
            let mut links = Vec::new();
            board.for_each_neighbour(cell, |_, other| links.push(board.name(other)));
            serde_json::json!({ "id": board.name(cell), "tags": to_json(tags, board), "links": links })
        };
        let cells: Vec<_> = slots().zip(tags).map(position).collect();
        BoardView {
            topology: board.topology().name(),
            width: board.width(),
            height: board.height(),
            legend,
            terrain,
            cells,
        }
    }

    pub(super) fn piece_view(&mut self, seat: Option<Seat>, id: PieceId) -> Result<PieceView, Fault> {
        let (piece, holder, rules) = (self.piece(id), Holder::Piece(id), self.rules.clone());
        let ability = |verb| (rules.verbs.label(verb).short.to_string(), self.ready_in(holder, verb));
        Ok(PieceView {
            id: id.to_string(),
            kind: rules.kinds.label(piece.kind).id.to_string(),
            name: rules.kinds.label(piece.kind).name.to_string(),
            owner: piece.owner,
            cells: self.cells_of(id).into_iter().map(|cell| self.board().name(cell)).collect(),
            carrier: if let Place::Carried(carrier) = piece.place { Some(carrier.to_string()) } else { None },
            abilities: self.abilities(id).into_iter().map(ability).collect(),
            hp: self.hp(id)?,
            max_hp: self.stat(holder, builtin::MAX_HP)?,
            points: self.points(id)?,
            ready: self.is_ready(id)?,
            holder: self.holder_view(seat, holder)?,
        })
    }

    pub(super) fn holder_view(&mut self, seat: Option<Seat>, holder: Holder) -> Result<HolderView, Fault> {
        let rules = self.rules.clone();
        let owner = self.owner_of(holder);
        let (mut fields, mut modifiers) = (BTreeMap::new(), Vec::new());
        for (id, field) in rules.fields.of(holder.scope()) {
            let open = field.role != Role::Variable
                || seat.is_none_or(|seat| self.allowed(field.visible, owner).contains(seat));
            if matches!(field.role, Role::Stat { .. }) {
                self.add_modifier_views(holder, id, &mut modifiers)?;
            }
            let value = if open { self.get(holder, id)? } else { Value::Nil };
            match value.without_pieces(&|piece| !self.is_shown(seat, piece)) {
                Value::Nil => {}
                value => drop(fields.insert(field.name.to_string(), to_json(&value, self.board()))),
            }
        }
        let statuses = self.statuses_of(holder).map(|status| StatusView {
            id: rules.statuses.label(status).id.to_string(),
            name: rules.statuses.label(status).name.to_string(),
            turns: self.status_details(holder, status).0,
        });
        Ok(HolderView { fields, statuses: statuses.collect(), modifiers })
    }

    fn add_modifier_views(&mut self, holder: Holder, id: FieldId, views: &mut Vec<ModifierView>) -> Result<(), Fault> {
        let rules = self.rules.clone();
        let field = &rules.fields[id];
        let mut changes = vec![(None, self.state.variable(holder, id).and_then(Value::as_int).unwrap_or(0), 0)];
        for (status, modifier) in if field.modified { self.modifiers(holder, id) } else { Default::default() } {
            let asked = modifier.hook.map(|hook| self.ask(hook, &[Input::Holder(holder)])).transpose()?;
            let add = modifier.add + asked.and_then(|points| points.as_int()).unwrap_or(0);
            changes.push((Some(rules.statuses.label(status).id.to_string()), add, modifier.percent));
        }
        for (source, add, percent) in changes.into_iter().filter(|change| (change.1, change.2) != (0, 0)) {
            views.push(ModifierView { field: field.name.to_string(), source, add, percent });
        }
        Ok(())
    }

    /// Every pile of the match.
    pub(super) fn pile_refs(&self) -> impl Iterator<Item = PileRef> + '_ {
        self.rules.piles.iter().flat_map(|(pile, definition)| {
            let seats: Vec<_> = if definition.per_seat { self.seats().map(Some).collect() } else { vec![None] };
            seats.into_iter().map(move |seat| PileRef { pile, seat })
        })
    }

    fn pile_views(&self, seat: Option<Seat>) -> Vec<PileView> {
        let view = |pile: PileRef| PileView {
            id: self.rules.piles.label(pile.pile).id.to_string(),
            name: self.rules.piles.label(pile.pile).name.to_string(),
            seat: pile.seat,
            pieces: self.pile(pile).iter().map(|&id| self.is_shown(seat, id).then(|| id.to_string())).collect(),
        };
        self.pile_refs().map(view).collect()
    }
}
