//! Definitions of what stands and lies on a board: kinds of piece, terrain and movement classes.

use std::sync::Arc;

use super::{Bound, KindId, MovementId, StatusId, Value, VerbId};
use crate::board::{Costs, Entry, Offset};

/// The broad sort of a piece, which sets its defaults.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    /// It has health, takes turns and holds the cells around it.
    Unit,
    /// A plain counter that fills a cell.
    Piece,
    /// It lives in piles.
    Card,
    /// It is carried, or lies on a cell without blocking it.
    Item,
}

impl Category {
    /// Each category with the word that mods use for it.
    pub const NAMES: [(&'static str, Self); 4] =
        [("unit", Self::Unit), ("piece", Self::Piece), ("card", Self::Card), ("item", Self::Item)];

    /// The word that mods use for it.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}

/// A kind of piece.
#[derive(Clone, Debug)]
pub struct Kind {
    /// Its broad sort.
    pub(crate) category: Category,
    /// What a text board shows for it, if not the first letter of its name.
    pub glyph: Option<char>,
    /// The starting value of each field, by field id.
    pub(crate) values: Vec<Value>,
    /// Its movement class; none to pay each terrain's own cost.
    pub(crate) movement: Option<MovementId>,
    /// What it can do.
    pub(crate) abilities: Vec<VerbId>,
    /// Statuses that it always has.
    pub(crate) traits: Vec<StatusId>,
    /// Statuses that whoever carries it has.
    pub(crate) grants: Vec<StatusId>,
    /// The other cells that it holds, for odd seats and, mirrored, for even seats.
    pub(crate) footprint: [Vec<Offset>; 2],
    /// Whether it fills its cell. Pieces that do not can share one.
    pub solid: bool,
    /// Which units can board it.
    pub(crate) hold: Option<Hold>,
    /// Whether it keeps its movement points when it acts.
    pub(crate) moves_after_acting: bool,
    /// What shows when it is face down. Hidden pieces with one back cannot be told apart.
    pub(crate) back: Arc<str>,
    /// A number that the kinds with this back share.
    pub(crate) look_alikes: usize,
}

/// The room of a carrier.
#[derive(Clone, Debug)]
pub struct Hold {
    /// How many units it takes.
    pub capacity: usize,
    /// The kinds that it takes. With no classes either, it takes any unit that is no carrier.
    pub kinds: Vec<KindId>,
    /// The movement classes that it takes.
    pub classes: Vec<MovementId>,
}

/// A kind of edge.
#[derive(Clone, Debug)]
pub struct EdgeKind {
    /// What it adds to a step, unless a movement class says otherwise; none if it cannot be crossed.
    pub(crate) cost: Option<u8>,
    /// Whether it blocks sight.
    pub opaque: bool,
    /// Its colour as red, green and blue.
    pub(crate) colour: Option<[u8; 3]>,
}

/// A kind of terrain.
#[derive(Clone, Debug)]
pub struct Terrain {
    /// What stands for it in text maps, in upper case.
    pub letter: Option<char>,
    /// What a text board shows for it.
    pub(crate) glyph: char,
    /// Its colour as red, green and blue.
    pub(crate) colour: Option<[u8; 3]>,
    /// What it costs a piece whose movement class says nothing else.
    pub(crate) entry: Entry,
    /// Whether it blocks sight.
    pub opaque: bool,
    /// How far the owner of such a cell sees from it in fog, if the definition says.
    pub(crate) sight: Option<u32>,
    /// The starting value of each field, by field id.
    pub(crate) values: Vec<Value>,
    /// Statuses that a piece has while it stands there.
    pub(crate) traits: Vec<StatusId>,
}

/// A movement class.
#[derive(Clone, Debug)]
pub struct Movement {
    /// What each terrain costs it.
    pub costs: Costs,
    /// Whether it passes over pieces and impassable terrain, and needs only a free destination.
    pub flies: bool,
    /// The most that a step may rise.
    pub climb: Option<Bound>,
    /// The most that a step may fall.
    pub drop: Option<Bound>,
}
