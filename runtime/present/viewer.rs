//! Making a [`View`].

use std::collections::BTreeMap;

use super::choice::ChoiceView;
use super::json::to_json;
use super::mark::Mark;
use super::panel::{Item, Panel, Row};
use super::view::{BoardView, EdgeView, GraphCell, HolderView, ModifierView, PieceView, PileView, StatusView, View};
use crate::board::{Cell, Topology};
use crate::engine::{
    Actor, Holder, Input, Life, Match, PileRef, Place, fork, inspect, naming, obstacles, seeing, stats, statuses, turns,
};
use crate::rules::{Diagnostic, Fault, Field, FieldId, HookId, MOST_DATA, PieceId, Role, Seat, Value, builtin};

impl Match {
    /// What a seat may know or, given none, everything.
    ///
    /// # Errors
    /// If a script fails.
    pub fn view(&mut self, seat: Option<Seat>) -> Result<View, Fault> {
        // The fork may lack the piece whose turn it is.
        let deciding = seat.map_or(self.deciding(), |seat| crate::engine::deciding_as_known_to(self, seat));
        let Some(viewer) = seat else { return self.with_budget(|game| Viewer::new(game, seat).view(deciding, None)) };
        self.seat_numbered(viewer.0.into())?;
        let in_sight = self.with_budget(|game| seeing::cells_in_sight(game, viewer))?;
        fork::as_known_to(self, viewer, |game| Viewer::new(game, seat).view(deciding, in_sight))
    }
}

/// Looks at a seat's fork through that seat's eyes, or at the match itself through a referee's.
pub(super) struct Viewer<'a> {
    pub game: &'a mut Match,
    pub seat: Option<Seat>,
    /// How many more values the fields may have.
    room: usize,
}

/// Each piece shows the properties of its kind too, so a view can be far larger than the match's data.
const LARGEST_VIEW: usize = 2 * MOST_DATA;

impl<'a> Viewer<'a> {
    pub fn new(game: &'a mut Match, seat: Option<Seat>) -> Self {
        Self { game, seat, room: LARGEST_VIEW }
    }
    fn view(&mut self, deciding: Option<Seat>, in_sight: Option<Vec<Cell>>) -> Result<View, Fault> {
        let (mut pieces, mut holders) = (Vec::new(), BTreeMap::new());
        for holder in inspect::holders(self.game) {
            let key = match holder {
                Holder::Piece(id) => {
                    pieces.extend(self.sees(id).then(|| self.piece(id)).transpose()?);
                    continue;
                }
                Holder::Cell(cell) => self.game.board().name(cell),
                Holder::Seat(seat) => seat.to_string(),
                Holder::Match => "match".into(),
            };
            holders.insert(key, self.holder(holder)?);
        }
        let rules = self.game.rules().clone();
        let scenario = &rules.scenarios[self.game.setup().scenario];
        let of_game = |hook: Option<HookId>| hook.filter(|_| !scenario.interlude);
        let panels = scenario.panels.or(of_game(rules.game.panels)).map_or(Ok(Vec::new()), |hook| self.panels(hook))?;
        let marks = of_game(rules.game.marks).map_or(Ok(Vec::new()), |hook| self.marks(hook))?;
        let next_turns = turns::next_turns(self.game)?;
        let game = &*self.game;
        let seen_piece = |actor| match actor {
            Actor::Piece(id) if self.sees(id) => Some(id.to_string()),
            _ => None,
        };
        let choice = game.choice().filter(|choice| self.seat.is_none_or(|seat| seat == choice.seat));
        let asked = ChoiceView::of(game, self.seat);
        let prompt = game
            .pause()
            .filter(|_| asked.is_some())
            .map(|pause| &pause.question.prompt)
            .or(choice.map(|choice| &choice.prompt));
        Ok(View {
            choice: asked,
            awaited: game.pause().map_or(deciding.into_iter().collect(), |pause| pause.awaited()).iter().collect(),
            seat: self.seat,
            round: game.round(),
            phase: game.phase().name(),
            deciding,
            active: game.active().and_then(seen_piece),
            marks,
            owners: game.owned_cells().map(|(cell, seat)| (game.board().name(cell), seat)).collect(),
            queue: next_turns.into_iter().filter_map(seen_piece).collect(),
            prompt: prompt.and_then(Option::as_deref).map(str::to_owned),
            winners: game.outcome().map(|outcome| outcome.winners.iter().collect()),
            board: Some(self.board()),
            in_sight: in_sight.map(|cells| cells.into_iter().map(|cell| game.board().name(cell)).collect()),
            pieces,
            piles: inspect::piles(game).map(|pile| self.pile(pile)).collect(),
            holders,
            panels,
        })
    }

    fn sees(&self, id: PieceId) -> bool {
        self.seat.map_or(self.game.piece(id).life != Life::Gone, |seat| self.game.is_known(seat, id))
    }

    fn board(&self) -> BoardView {
        let (game, board, rules) = (&*self.game, self.game.board(), self.game.rules());
        let slots = || (0..board.slots() as u32).map(Cell);
        // A grid can have millions of cells, and needs no list of them.
        let tags = if board.topology() == Topology::Graph { &rules.map(game.setup().scenario).tags[..] } else { &[] };
        let graph_cell = |(cell, tags)| {
            let mut links = Vec::new();
            board.for_each_neighbour(cell, |_, other| links.push(board.name(other)));
            GraphCell { id: board.name(cell), tags: to_json(tags, board), links }
        };
        let edge = |edge: &crate::board::Edge| EdgeView {
            kind: rules.edges.label(edge.kind).id.to_string(),
            from: board.name(edge.from),
            to: board.name(edge.to),
            one_way: edge.one_way,
            link: edge.is_link,
        };
        let is_level = game.sight().ground.relief.is_level();
        BoardView {
            elevation: if is_level { Vec::new() } else { slots().map(|cell| game.elevation(cell)).collect() },
            edges: game.edges().map(edge).collect(),
            topology: board.topology().name(),
            width: board.width(),
            height: board.height(),
            legend: rules.terrains.ids().map(|id| rules.terrains.label(id).id.to_string()).collect(),
            terrain: slots().map(|cell| board.has(cell).then(|| game.terrain(cell).0)).collect(),
            cells: slots().zip(tags).map(graph_cell).collect(),
        }
    }

    pub fn piece(&mut self, id: PieceId) -> Result<PieceView, Fault> {
        let (game, holder) = (&mut *self.game, Holder::Piece(id));
        let (piece, rules) = (game.piece(id), game.rules().clone());
        let ability = |verb| (rules.verbs.label(verb).short.to_string(), obstacles::ready_in(game, holder, verb));
        let abilities = game.abilities(id).into_iter().map(ability).collect();
        Ok(PieceView {
            id: id.to_string(),
            kind: rules.kinds.label(piece.kind).id.to_string(),
            name: naming::own_name(game, id).unwrap_or(&rules.kinds.label(piece.kind).name).to_string(),
            named: naming::own_name(game, id).is_some(),
            portrait: game.get(holder, rules.portrait)?.as_text().map(Into::into),
            owner: piece.owner,
            cells: game.cells_of(id).into_iter().map(|cell| game.board().name(cell)).collect(),
            facing: game.facing(id).map(|facing| game.board().facing_name(facing)),
            carrier: if let Place::Carried(carrier) = piece.place { Some(carrier.to_string()) } else { None },
            abilities,
            hp: game.hp(id)?,
            max_hp: game.stat(holder, builtin::MAX_HP)?,
            points: game.points(id)?,
            ready: game.is_ready(id)?,
            holder: self.holder(holder)?,
        })
    }

    pub fn holder(&mut self, holder: Holder) -> Result<HolderView, Fault> {
        let rules = self.game.rules().clone();
        let (mut fields, mut modifiers) = (BTreeMap::new(), Vec::new());
        for (id, field) in rules.fields.of(holder.scope()) {
            if matches!(field.role, Role::Stat { .. }) {
                self.add_modifiers(holder, id, &mut modifiers)?;
            }
            if inspect::shows(self.game, holder, id, self.seat) {
                let value = self.game.get(holder, id)?.without_pieces(&|piece| !self.sees(piece));
                if value != Value::Nil {
                    self.room = self.room.checked_sub(1 + value.size()).ok_or_else(|| too_large(field))?;
                    fields.insert(field.name.to_string(), to_json(&value, self.game.board()));
                }
            }
        }
        let statuses = statuses::active(self.game, holder).map(|status| StatusView {
            id: rules.statuses.label(status).id.to_string(),
            name: rules.statuses.label(status).name.to_string(),
            turns: statuses::details(self.game, holder, status).0,
        });
        Ok(HolderView { fields, statuses: statuses.collect(), modifiers })
    }

    fn add_modifiers(&mut self, holder: Holder, id: FieldId, views: &mut Vec<ModifierView>) -> Result<(), Fault> {
        let rules = self.game.rules().clone();
        let mut add_view = |source: Option<&str>, add, percent| {
            if (add, percent) != (0, 0) {
                views.push(ModifierView {
                    field: rules.fields[id].name.to_string(),
                    source: source.map(Into::into),
                    add,
                    percent,
                });
            }
        };
        add_view(None, inspect::bonus(self.game, holder, id), 0);
        if !rules.fields[id].modified {
            return Ok(());
        }
        stats::for_each_modifier(self.game, holder, id, |status, add, percent| {
            add_view(Some(&rules.statuses.label(status).id), add, percent);
        })
    }

    fn pile(&self, pile: PileRef) -> PileView {
        let label = self.game.rules().piles.label(pile.pile);
        PileView {
            id: label.id.to_string(),
            name: label.name.to_string(),
            seat: pile.seat,
            pieces: self.game.pile(pile).iter().map(|&id| self.sees(id).then(|| id.to_string())).collect(),
        }
    }

    fn marks(&mut self, hook: HookId) -> Result<Vec<Mark>, Fault> {
        let answer = self.game.ask(hook, &[Input::Value(self.seat.into())])?;
        let wrong = |why: &dyn std::fmt::Display| {
            let example = "`{ { cell = cell, text = \"3\" } }`";
            self.game.rules().blame(hook, format!("`marks` must return a list such as {example}: {why}"))
        };
        let mut marks: Vec<Mark> =
            serde_json::from_value(to_json(&answer, self.game.board())).map_err(|error| wrong(&error))?;
        if !marks.iter().all(Mark::is_placed) {
            return Err(wrong(&"each is on one `cell`, `edge` or `piece`"));
        }
        for name in marks.iter().flat_map(|mark| mark.cell.iter().chain(mark.edge.iter().flatten())) {
            self.game.board().parse(name).map_err(|why| wrong(&why))?;
        }
        marks.retain(|mark| mark.piece.as_deref().is_none_or(|id| PieceId::parse(id).is_some_and(|id| self.sees(id))));
        Ok(marks)
    }

    fn panels(&mut self, hook: HookId) -> Result<Vec<Panel>, Fault> {
        let answer = self.game.ask(hook, &[Input::Value(self.seat.into())])?;
        let mut panels: Vec<Panel> = serde_json::from_value(to_json(&answer, self.game.board())).map_err(|error| {
            let example = "`{ { title = \"Score\", rows = { \"3 to 1\" } } }`";
            self.game.rules().blame(hook, format!("`panels` must return a list such as {example}: {error}"))
        })?;
        for row in panels.iter_mut().flat_map(|panel| &mut panel.rows) {
            let Row::Items(items) = row else { continue };
            for item in items {
                // The hook saw a piece that was dealt afresh, and what it says of that one is untrue.
                if item.piece.as_deref().and_then(PieceId::parse).is_some_and(|id| !self.sees(id)) {
                    *item = Item {
                        shape: item.shape,
                        back: true,
                        art: item.art.take().filter(|_| item.back),
                        ..Item::default()
                    };
                }
            }
        }
        Ok(panels)
    }
}

#[cold]
fn too_large(field: &Field) -> Fault {
    let fault =
        Diagnostic::new(format!("a view can have at most {LARGEST_VIEW} values, and `{}` passes that", field.name))
            .help("every piece shows its properties; keep a large table in a module of the mod instead".to_owned());
    field.span.iter().fold(fault, Diagnostic::at)
}
