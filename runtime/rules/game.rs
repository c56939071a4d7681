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
    /// Whether entering a cell beside an enemy unit ends a move.
    pub(crate) zones_of_control: bool,
    /// Whether a piece may move through its allies.
    pub(crate) pass_allies: bool,
    /// How direction counts on squares with eight neighbours.
    pub(crate) diagonals: Diagonals,
    /// The scenario that is played when none is named.
    pub scenario: ScenarioId,
    /// The AI that plays when none is named.
    pub(crate) ai: Option<AiId>,
    /// The agents behind [`Agent::LEVELS`].
    pub(crate) levels: [Agent; 3],
    /// What the game tells `mcts`.
    pub(crate) search: SearchHints,
    /// Sets up every match, before the scenario does.
    pub(crate) setup: Option<HookId>,
    /// Describes what a seat sees beside the board.
    pub(crate) panels: Option<HookId>,
    /// Fills in what is hidden from a seat, for its agent and its forecasts.
    pub(crate) guess: Option<HookId>,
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
}

impl Order {
    /// Each order with the word that mods use for it.
    pub const NAMES: [(&'static str, Self); 3] =
        [("sides", Self::Sides), ("initiative", Self::Initiative), ("seats", Self::Seats)];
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
