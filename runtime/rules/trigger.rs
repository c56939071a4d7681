//! What scripts can listen for, and who listens.

use super::{HookId, Id, ScenarioId, SignalId, StatusId};

/// A kind of event, or a question that is put before something happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Topic(pub u16);

macro_rules! topics {
    ($($(#[$doc:meta])* $constant:ident $name:literal,)*) => {
        #[expect(non_camel_case_types, clippy::upper_case_acronyms, reason = "only numbers the constants")]
        enum Index { $($constant,)* }

        impl Topic {
            $($(#[$doc])* pub const $constant: Self = Self(Index::$constant as u16);)*
            /// The names of the built-in topics, in order.
            pub const NAMES: &'static [&'static str] = &[$($name,)*];
        }
    };
}

topics! {
    /// The pieces are set up.
    START "start",
    /// A round starts.
    ROUND_START "round_start",
    /// A round ends.
    ROUND_END "round_end",
    /// A seat's or a piece's turn starts.
    TURN_START "turn_start",
    /// A seat's or a piece's turn ends.
    TURN_END "turn_end",
    /// An ability or command is used.
    USED "used",
    /// A moving piece enters a cell.
    STEP "step",
    /// A move ends before its goal.
    STOPPED "stopped",
    /// A script puts a piece somewhere else.
    PLACED "placed",
    /// A piece is made.
    SPAWNED "spawned",
    /// A piece loses health.
    DAMAGED "damaged",
    /// A piece regains health.
    HEALED "healed",
    /// A piece dies.
    DIED "died",
    /// A piece leaves the match without dying.
    REMOVED "removed",
    /// A piece changes owner or kind.
    CHANGED "changed",
    /// A status is applied or renewed.
    STATUS_ADDED "status_added",
    /// A status runs out or is removed.
    STATUS_REMOVED "status_removed",
    /// A cell's terrain changes.
    TERRAIN_CHANGED "terrain_changed",
    /// A move is over, and the piece is on another cell or aboard.
MOVED "moved",
/// A cell's elevation changes.
ELEVATION_CHANGED "elevation_changed",
/// An edge is set or taken away.
EDGE_CHANGED "edge_changed",
/// A cell's owner changes.
OWNER_CHANGED "owner_changed",
/// A script says something.
    LOG "log",
    /// A seat must choose.
    ASKED "asked",
    /// A seat has answered a hook's question.
CHOSE "chose",
/// The match ends.
    OVER "over",
    /// A piece is about to be damaged.
    BEFORE_DAMAGE "before_damage",
    /// A piece is about to die.
    BEFORE_DEATH "before_death",
    /// A moving piece is about to enter a cell.
    BEFORE_STEP "before_step",
}

impl Topic {
    /// The topic of an event that a mod declared.
    pub fn signal(signal: SignalId) -> Self {
        Self((Self::NAMES.len() + signal.index()) as u16)
    }

    /// Whether scripts can listen for it. The match has stopped when it asks or is over.
    pub fn is_heard(self) -> bool {
        self != Self::ASKED && self != Self::OVER
    }

    /// Whether its name means a mod's own event, where the mod declares one.
    pub fn yields(self) -> bool {
        [Self::MOVED, Self::ELEVATION_CHANGED, Self::EDGE_CHANGED, Self::OWNER_CHANGED, Self::CHOSE].contains(&self)
    }

    /// The built-in topic with this name.
    pub(crate) fn builtin(name: &str) -> Option<Self> {
        Self::NAMES.iter().position(|&known| known == name).map(|index| Self(index as u16))
    }
}

/// A hook that runs on a topic.
#[derive(Clone, Copy, Debug)]
pub struct Listener {
    /// The function.
    pub hook: HookId,
    /// On whose behalf it runs.
    pub listens: Listens,
    /// Higher runs first; equals run in load order.
    pub priority: i64,
}

/// On whose behalf a [`Listener`] runs.
#[derive(Clone, Copy, Debug)]
pub enum Listens {
    /// Once for each event, in one scenario or in all.
    Always(Option<ScenarioId>),
    /// For each bearer of a status that the event is about.
    Bearer(StatusId),
    /// For each piece with a status, whatever the event is about.
    Watcher(StatusId),
}
