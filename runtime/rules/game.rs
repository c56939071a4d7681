//! Definitions of a game as a whole: its turn order, scenarios, piles and victories.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{
    Agent, AiId, FieldId, HookId, KindId, Map, ScenarioId, SearchHints, Seat, Span, StatusId, Value, Visibility,
};
use crate::board::Diagonals;

/// The frame of a game. A ruleset has exactly one.
#[derive(Clone, Debug)]
pub struct Game {
    /// Who takes turns.
    pub(crate) order: Order,
    /// Lists the turns of a round, in place of the order's own list.
    pub(crate) round: Option<HookId>,
    /// How units gain charge, in the order of that name.
    pub(crate) timeline: Option<Timeline>,
    /// Whether pieces face the way of their last step or target.
    pub(crate) facing: bool,
    /// Whether a piece's first move takes all its points.
    pub(crate) one_move: bool,
    /// Whether entering a cell beside an enemy unit ends a move.
    pub(crate) zones_of_control: bool,
    /// Whether a piece may move through its allies.
    pub(crate) pass_allies: bool,
    /// How direction counts on squares with eight neighbours.
    pub(crate) diagonals: Diagonals,
    /// The scenario that is played when none is named.
    pub scenario: ScenarioId,
    /// The AI that plays when none is named.
    pub(crate) ai: AiId,
    /// The agents behind [`Agent::LEVELS`].
    pub(crate) levels: [Agent; 3],
    /// What the game tells `mcts`.
    pub(crate) search: SearchHints,
    /// Sets up every match, before the scenario does.
    pub(crate) setup: Option<HookId>,
    /// Describes what a seat sees beside the board.
    pub(crate) panels: Option<HookId>,
    /// Describes what a seat sees on cells, edges and pieces.
    pub(crate) marks: Option<HookId>,
    /// Where a seat's score comes from.
    pub(crate) score: Option<Score>,
    /// Fills in what is hidden from a seat, for its agent and its forecasts.
    pub(crate) guess: Option<HookId>,
}

/// Where a seat's score comes from.
#[derive(Clone, Copy, Debug)]
pub enum Score {
    /// A field of the seat.
    Field(FieldId),
    /// A function of the seat.
    Hook(HookId),
}

/// Charge time. At each tick a unit gains its speed, and with a full charge it has a turn.
#[derive(Clone, Copy, Debug)]
pub struct Timeline {
    /// The charge that a turn takes.
    pub full: i64,
    /// The ticks of a round.
    pub round: i64,
    /// The variable of each piece that holds its charge.
    pub charge: FieldId,
    /// The variable of the match that counts the ticks of this round.
    pub clock: FieldId,
}

/// Who takes turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Each seat in turn moves any of its pieces, then ends its turn.
    Sides,
    /// Each unit in turn, fastest first.
    Initiative,
    /// Each seat in turn gives one command.
    Seats,
    /// Each unit when its charge is full.
    Timeline,
}

impl Order {
    /// Each order with the word that mods use for it.
    pub const NAMES: [(&'static str, Self); 4] = [
        ("sides", Self::Sides),
        ("initiative", Self::Initiative),
        ("seats", Self::Seats),
        ("timeline", Self::Timeline),
    ];
}

/// One way to start a match.
#[derive(Clone, Debug)]
pub struct Scenario {
    /// Its map, or the one that was given in its place. It has no cells in a game with no board.
    pub(crate) map: Arc<Map>,
    /// How many seats it can have.
    pub seats: RangeInclusive<u8>,
    /// The team of each seat, counted from 1; empty where each seat plays for itself.
    pub(crate) teams: Vec<u8>,
    /// Whether seats see only what their pieces see.
    pub fog: bool,
    /// The round after which the match is a draw.
    pub rounds: u32,
    /// The options that it takes, with their defaults.
    pub options: Value,
    /// The pieces that it starts with.
    pub(crate) pieces: Vec<Placement>,
    /// Whether it is no battle, but a scene between two: its `setup` is all of it.
    pub interlude: bool,
    /// The scenario that follows an interlude whose `setup` names none.
    pub(crate) next: Option<ScenarioId>,
    /// What a seat sees beside the board, in place of what the game shows.
    pub(crate) panels: Option<HookId>,
    /// Whether the game's `setup` runs before its own.
    pub(crate) game_setup: bool,
    /// Finishes setting up.
    pub(crate) setup: Option<HookId>,
}

/// A piece that a scenario starts with.
#[derive(Clone, Debug)]
pub struct Placement {
    /// What it is.
    pub kind: KindId,
    /// Whose it is.
    pub owner: Option<Seat>,
    /// The text form of its cell. A map given at the start of a match may lack that cell.
    pub at: Arc<str>,
    /// The text form of the way that it faces.
    pub facing: Option<Arc<str>>,
    /// Variables that it starts with.
    pub values: Vec<(FieldId, Value)>,
    /// Statuses that it starts with.
    pub statuses: Vec<StatusId>,
    /// Where it was written.
    pub span: Span,
}

/// An ordered place for pieces off the board.
#[derive(Clone, Debug)]
pub struct Pile {
    /// Whether each seat has one of its own.
    pub per_seat: bool,
    /// Who sees which pieces are in it. Everyone sees their backs.
    pub(crate) visible: Visibility,
}

/// A win condition.
#[derive(Clone, Debug)]
pub struct Victory {
    /// Returns the outcome, or nil while the match goes on.
    pub check: HookId,
    /// The one scenario that it belongs to, if not to all.
    pub scenario: Option<ScenarioId>,
}
