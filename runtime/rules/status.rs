//! Statuses: lasting conditions that modify stats, forbid things and react to events.

use super::{FieldId, HookId, MovementId, VerbId, Visibility};

/// A condition of a piece, cell, seat or the match.
#[derive(Clone, Debug)]
pub struct Status {
    /// How many ticks it lasts; none to last until it is removed.
    pub(crate) turns: Option<u32>,
    /// When it ticks.
    pub(crate) tick: Tick,
    /// What it does to its bearer's stats.
    pub(crate) modifiers: Vec<Modifier>,
    /// What it does to the stats of pieces near its bearer.
    pub(crate) aura: Option<Aura>,
    /// Abilities that its bearer has meanwhile.
    pub(crate) abilities: Vec<VerbId>,
    /// Whether its bearer cannot move.
    pub(crate) forbids_moving: bool,
    /// Whether its bearer cannot use abilities.
    pub(crate) forbids_acting: bool,
    /// How it hides its bearer from other teams.
    pub(crate) hiding: Option<Hiding>,
    /// The movement class that its bearer has meanwhile.
    pub(crate) movement: Option<MovementId>,
    /// Whether it reacts to events that are not about its bearer.
    pub(crate) watches: bool,
    /// Who sees that its bearer has it.
    pub(crate) visible: Visibility,
}

impl Status {
    /// Whether the definition shows it to help its bearer (1), to harm it (-1), or neither (0).
    /// An AI goes by this, so that a new status needs no hint.
    pub(crate) fn leaning(&self) -> i64 {
        let harms = i64::from(self.forbids_acting) + i64::from(self.forbids_moving);
        let helps = i64::from(self.hiding.is_some()) + i64::from(!self.abilities.is_empty());
        let modifiers: i64 =
            self.modifiers.iter().map(|modifier| modifier.add.signum() + modifier.percent.signum()).sum();
        (modifiers + helps - harms).signum()
    }
}

/// When a status hides its bearer.
#[derive(Clone, Copy, Debug)]
pub struct Hiding {
    /// Whether it does so only in a scenario with fog.
    pub only_in_fog: bool,
    /// A team sees the bearer all the same from this near; 0 for never.
    pub seen_within: u32,
}

/// The phase in which a duration counts down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tick {
    /// When the bearer's turn ends, unless the status was applied in that turn.
    TurnEnd,
    /// When the bearer's turn starts.
    TurnStart,
    /// When the round ends. Statuses of cells and of the match always tick then.
    RoundEnd,
}

impl Tick {
    /// Each phase with the word that mods use for it.
    pub const NAMES: [(&'static str, Self); 3] =
        [("turn_end", Self::TurnEnd), ("turn_start", Self::TurnStart), ("round_end", Self::RoundEnd)];
}

/// A change to one stat. All of them combine as
/// `(base + sum of adds) * (100 + sum of percents) / 100`, rounded down once.
#[derive(Clone, Copy, Debug)]
pub struct Modifier {
    /// The stat.
    pub field: FieldId,
    /// Points to add.
    pub add: i64,
    /// Percent to add.
    pub percent: i64,
    /// A function of the bearer that gives further points to add.
    pub hook: Option<HookId>,
}

/// Modifiers for the pieces around a bearer. Several bearers of one status count as one.
#[derive(Clone, Debug)]
pub struct Aura {
    /// How far it reaches.
    pub range: u32,
    /// Whether it affects the bearer's enemies, not its allies.
    pub hostile: bool,
    /// What it does to them.
    pub modifiers: Vec<Modifier>,
}
