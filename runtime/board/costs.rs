//! What terrain, edges and directions cost, and all else that decides where one piece can go.

use super::{Cell, Edge, Offset, TerrainId};

/// What one kind of terrain means to one movement class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Points to enter; 0 where it cannot be entered.
    pub cost: u8,
    /// Whether a move may end there. A flier crosses some terrain that it cannot land on.
    pub can_stop: bool,
}

impl Entry {
    /// Terrain that cannot be entered.
    pub const IMPASSABLE: Self = Self { cost: 0, can_stop: false };

    /// Ordinary terrain that costs this much, which must be at least 1.
    pub const fn costing(cost: u8) -> Self {
        Self { cost, can_stop: true }
    }
}

/// What one kind of edge adds to a step of one movement class; none where it cannot be crossed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Toll {
    /// Between neighbours.
    pub across: Option<u8>,
    /// As a link.
    pub link: Option<u8>,
}

/// A movement class's [`Entry`] for each kind of terrain, and its [`Toll`] for each kind of edge.
#[derive(Clone, Debug)]
pub struct Costs {
    entries: Vec<Entry>,
    tolls: Vec<Toll>,
    pub(super) cheapest: u32,
    pub(super) dearest: u32,
    pub(super) dearest_toll: u32,
}

impl Costs {
    /// Takes one entry for each [`TerrainId`].
    pub fn new(entries: Vec<Entry>) -> Self {
        let costs = || entries.iter().map(|entry| u32::from(entry.cost)).filter(|&cost| cost > 0);
        let (cheapest, dearest) = (costs().min().unwrap_or(1), costs().max().unwrap_or(1));
        Self { cheapest, dearest, entries, tolls: Vec::new(), dearest_toll: 0 }
    }

    /// Takes one toll for each [`EdgeId`](super::EdgeId).
    #[must_use]
    pub fn with_tolls(self, tolls: Vec<Toll>) -> Self {
        let dearest_toll = tolls.iter().filter_map(|toll| toll.across.max(toll.link)).max().unwrap_or(0).into();
        Self { tolls, dearest_toll, ..self }
    }

    /// What an edge adds to a step; none if the class cannot cross it.
    #[inline]
    pub fn toll(&self, edge: &Edge) -> Option<u32> {
        let toll = self.tolls.get(usize::from(edge.kind.0))?;
        if edge.is_link { toll.link } else { toll.across }.map(u32::from)
    }

    /// What this terrain means to the class.
    #[inline]
    pub fn entry(&self, terrain: TerrainId) -> Entry {
        self.entries[usize::from(terrain.0)]
    }
}

/// How direction counts on [`Topology::Square8`](super::Topology::Square8). Other topologies ignore it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Diagonals {
    /// Multiplies the cost of a step across an edge. At least 1.
    pub straight: u8,
    /// Multiplies the cost of a step across a corner. From `straight` to twice that.
    pub diagonal: u8,
    /// Whether a diagonal step may pass beside impassable terrain.
    pub cut_corners: bool,
}

impl Default for Diagonals {
    fn default() -> Self {
        Self { straight: 1, diagonal: 1, cut_corners: false }
    }
}

/// Everything about a piece that decides where it can go. Sides are bits of [`Presence`](super::Presence).
#[derive(Clone, Copy, Debug)]
pub struct Mover<'a> {
    /// What terrain costs it.
    pub costs: &'a Costs,
    /// The cells that it holds besides the one that it is said to stand on.
    pub footprint: &'a [Offset],
    /// Where it stands now, so that it is not in its own way.
    pub origin: Option<Cell>,
    /// Sides whose cells it cannot enter.
    pub blocked_by: u16,
    /// Sides on whose cells it cannot end a move.
    pub crowded_by: u16,
    /// Sides whose zone of control ends its move.
    pub halted_by: u16,
    /// The most that one step may rise.
    pub climb: u32,
    /// The most that one step may fall.
    pub drop: u32,
    /// In order, the cells of carriers on which it may end a move, whatever their terrain.
    pub berths: &'a [Cell],
}

impl<'a> Mover<'a> {
    /// A mover of one cell that takes no notice of pieces or of elevation.
    pub fn alone(costs: &'a Costs) -> Self {
        let (climb, drop) = (u32::MAX, u32::MAX);
        Self {
            costs,
            footprint: &[],
            origin: None,
            blocked_by: 0,
            crowded_by: 0,
            halted_by: 0,
            climb,
            drop,
            berths: &[],
        }
    }
}
