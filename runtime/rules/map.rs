//! A board with its starting terrain, and whatever else its file says.

use std::collections::BTreeMap;

use super::{Art, Fault, Placement, Seat, Value};
use crate::board::{Board, Cell, Diagonals, Relief, TerrainId};

/// A board with its starting terrain.
#[derive(Debug)]
pub struct Map {
    /// The shape.
    pub board: Board,
    /// The terrain of each slot of the board.
    pub terrain: Vec<TerrainId>,
    /// Its elevations and edges.
    pub relief: Relief,
    /// The cells that start with an owner.
    pub owners: BTreeMap<Cell, Seat>,
    /// How direction counts in a match: the game's weights, and the map's rule for corners if it has one.
    pub diagonals: Diagonals,
    /// The rule by which the map's format measures paths, if it has one.
    pub measure: Option<Diagonals>,
    /// The tags of each slot, or nil; empty where no cell has any.
    pub tags: Vec<Value>,
    /// The cells that have each tag and value, in order.
    pub tagged: BTreeMap<(Value, Value), Vec<Cell>>,
    /// Where each seat starts, by its number, for the seats of which the map says so.
    pub starts: BTreeMap<u8, Cell>,
    /// The pieces that the map sets out.
    pub(crate) pieces: Vec<Placement>,
    /// The map's own tiles, if it has them and all their images are there.
    pub art: Option<Art>,
    /// What its file has that `art` does not show, each with the reason.
    pub(crate) not_drawn: Vec<Fault>,
    /// What the legend leaves unexplained. Such a map can be inspected, but not played on.
    pub(crate) unknown: Option<Unknown>,
}

/// Symbols of a map that stand for no terrain.
#[derive(Debug)]
pub struct Unknown {
    /// The cells of each such symbol, in order. They have the first terrain as a stand-in.
    pub cells: BTreeMap<String, Vec<Cell>>,
    /// Says so.
    pub fault: Fault,
    /// The lines of a legend that would explain them, to be filled in; none where they are plain mistakes.
    pub blanks: Option<String>,
}

impl Map {
    /// A board of one terrain.
    pub fn even(board: Board, terrain: TerrainId, diagonals: Diagonals) -> Self {
        let (measure, tags, tagged, starts, pieces, art, not_drawn, unknown) = Default::default();
        let terrain = vec![terrain; board.slots()];
        let (relief, owners) = Default::default();
        Self {
            board,
            terrain,
            relief,
            owners,
            diagonals,
            measure,
            tags,
            tagged,
            starts,
            pieces,
            art,
            not_drawn,
            unknown,
        }
    }

    /// Checks that every cell has a terrain. `scenario` is the id of the one that is played on this
    /// map; none in a game that declares no scenarios.
    ///
    /// # Errors
    /// If one has not. Its help is a legend that is ready to be filled in.
    pub fn check(&self, scenario: Option<&str>) -> Result<(), Fault> {
        let Some(Unknown { fault, blanks, .. }) = &self.unknown else { return Ok(()) };
        let place = scenario.map_or("the game's game.toml:\n\n[legend]".into(), |id| {
            format!("scenarios.toml of your mod, or of an add-on:\n\n[\"{id}\".legend]")
        });
        let advice = fault.help.as_deref().unwrap_or_default();
        Err(fault.clone().help(blanks.as_ref().map(|lines| format!("{advice}\nIt goes in {place}{lines}"))))
    }
}
