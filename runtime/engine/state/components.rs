//! The components and resources that make up a match.

use std::sync::Arc;

use bevy_ecs::prelude::{Component, Resource};

use super::Origin;
use crate::board::{Cell, Facing, Ground};
use crate::engine::Outcome;
use crate::rules::{
    EffectId, FieldId, KindId, MAX_SEATS, PieceId, PileId, Scope, Seat, Seats, StatusId, Value, VerbId,
};

/// Something that takes variables and statuses.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holder {
    /// A piece.
    Piece(PieceId),
    /// A cell.
    Cell(Cell),
    /// A seat.
    Seat(Seat),
    /// The match.
    Match,
}

impl Holder {
    /// The scope of the fields that it has.
    pub fn scope(self) -> Scope {
        match self {
            Self::Piece(_) => Scope::Piece,
            Self::Cell(_) => Scope::Cell,
            Self::Seat(_) => Scope::Seat,
            Self::Match => Scope::Match,
        }
    }
}

/// What a piece is, whose, and where.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// What it is.
    pub kind: KindId,
    /// Whose it is.
    pub owner: Option<Seat>,
    /// Where it is or, if it is dead, was.
    pub place: Place,
    /// The way that it looks, in a game with facing.
    pub facing: Option<Facing>,
    /// Seats that see it wherever it is, until it next moves.
    pub shown: Seats,
    /// Whether it is in the match.
    pub life: Life,
}

impl Piece {
    pub(crate) const GONE: Self = Self {
        kind: KindId(0),
        owner: None,
        place: Place::Nowhere,
        facing: None,
        shown: Seats::NONE,
        life: Life::Gone,
    };

    /// The cell that it stands on, if it is on the board.
    #[inline]
    pub fn cell(&self) -> Option<Cell> {
        if let Place::Cell(cell) = self.place { Some(cell) } else { None }
    }

    /// Whether effects still work on it.
    #[inline]
    pub fn alive(&self) -> bool {
        self.life == Life::Alive
    }
}

/// Whether a piece is in the match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Life {
    /// It is.
    Alive,
    /// It left during this command. It holds no place, but can be read until the command ends.
    Dead,
    /// It is no more, and references to it read as nil.
    Gone,
}

/// Where a piece is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    /// Set aside.
    Nowhere,
    /// On the board.
    Cell(Cell),
    /// In a pile.
    Pile(PileRef),
    /// Held by another piece.
    Carried(PieceId),
}

/// One pile of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PileRef {
    /// Its definition.
    pub pile: PileId,
    /// Whose it is, if each seat has one.
    pub seat: Option<Seat>,
}

/// What a piece has used up this round.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Activity {
    /// The movement points that it has spent.
    pub spent: u32,
    /// The actions that it has taken.
    pub acted: u32,
    /// Whether it has finished.
    pub done: bool,
}

/// The variables that have been set, and the lasting bonuses to stats, in no order.
#[derive(Component, Default)]
pub struct Variables(pub Vec<(FieldId, Value)>);

/// The statuses that have been applied, oldest first.
#[derive(Component, Default)]
pub struct Statuses(pub Vec<Applied>);

/// A status on its bearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Applied {
    /// Which it is.
    pub status: StatusId,
    /// The ticks that it has left, if it runs out.
    pub turns: Option<u32>,
    /// Applied during the bearer's current turn, which therefore does not count.
    pub fresh: bool,
    /// The piece that applied it.
    pub by: Option<PieceId>,
}

/// A verb and the round of its last use. The round in which it is ready follows from the
/// definition, so a reloaded cooldown applies at once.
pub type Use = (VerbId, u32);

#[derive(Component, Default)]
pub struct Cooldowns(pub Vec<Use>);

/// What a seat's AI remembers.
#[derive(Component, Default)]
pub struct Memory(pub Value);

#[derive(Resource)]
pub struct Tiles(pub Ground);

#[derive(Resource)]
pub struct Piles(pub Vec<Vec<PieceId>>);

/// Where the turn machine stands.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Turn {
    pub round: u32,
    pub stage: Stage,
    pub active: Option<Actor>,
    /// How the active turn ends once nothing is left to resolve, if it does.
    pub closing: Option<Closing>,
    /// The position in the queue of the next turn.
    pub next: u32,
    /// Who had the last turn, which breaks ties of speed.
    pub last_seat: Option<Seat>,
    pub commands: u64,
}

/// The step whose events were announced last. The machine goes on from it when all is resolved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    #[default]
    Setup,
    RoundStart,
    TurnStart,
    Acting,
    TurnEnd,
    BetweenTurns,
    RoundEnd,
    RoundTicked,
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Closing {
    End,
    /// The turn is put off until later in the round.
    Delay,
}

/// Who has a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    /// A seat, with all its pieces.
    Seat(Seat),
    /// One piece.
    Piece(PieceId),
}

impl From<Actor> for Holder {
    fn from(actor: Actor) -> Self {
        match actor {
            Actor::Seat(seat) => Self::Seat(seat),
            Actor::Piece(id) => Self::Piece(id),
        }
    }
}

/// One entry in a round's queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Turn(Actor),
    /// A turn that comes with fresh points and actions: a granted one, or one that follows it.
    Extra(Actor),
    /// The rest of a turn that was put off.
    Resume(Actor),
    Effect(EffectId),
}

impl Slot {
    pub fn actor(self) -> Option<Actor> {
        match self {
            Self::Turn(actor) | Self::Extra(actor) | Self::Resume(actor) => Some(actor),
            Self::Effect(_) => None,
        }
    }
}

/// Everything that is still to happen.
#[derive(Resource, Default)]
pub struct Schedule {
    pub queue: Vec<Slot>,
    /// The last is resolved first.
    pub frames: Vec<Frame>,
    /// A hook that waits for a choice comes before them all.
    pub pause: Option<Arc<super::Pause>>,
    pub agenda: Vec<Due>,
    /// What pieces had used up of a turn that was put off, while they have a granted one.
    pub interrupted: Vec<(PieceId, Activity)>,
    pub outcome: Option<Outcome>,
}

/// Something that waits its turn to be resolved. Frames are data, so a match can be saved among them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Frame {
    /// A piece on its way to `path[next]`. Where a script listens for the end of moves, `from` is where it set out.
    Move {
        piece: PieceId,
        path: Arc<[Cell]>,
        next: usize,
        from: Option<Cell>,
    },
    Choice(Arc<Choice>),
    Effect {
        effect: EffectId,
        data: Value,
        origin: Origin,
    },
}

/// A question to a seat, answered by one of some verbs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub seat: Seat,
    pub piece: Option<PieceId>,
    pub verbs: Vec<VerbId>,
    pub optional: bool,
    pub prompt: Option<Arc<str>>,
    pub data: Value,
    pub origin: Origin,
}

/// An effect that is put off to the start or the end of a round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Due {
    pub round: u32,
    pub at_end: bool,
    pub effect: EffectId,
    pub data: Value,
    pub origin: Origin,
}

/// How many dice were rolled, and how many pieces of each series were made.
#[derive(Resource, Default)]
pub struct Counters {
    /// Those rolled in the open, then those of each seat's secret commands.
    pub rolls: [u64; MAX_SEATS as usize + 1],
    pub made: [u32; PieceId::COUNTED_SERIES],
    /// The ids that secret commands have given out.
    pub secret_ids: Vec<PieceId>,
}
