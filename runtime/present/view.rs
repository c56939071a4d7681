//! What one seat may know, as data for a client.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value as Json;

use super::{Mark, Panel};
use crate::rules::Seat;

/// A match as one seat, or a referee, sees it. Pieces and cells go by their text forms.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct View {
    /// Whose view it is; none for a referee's.
    pub seat: Option<Seat>,
    /// The round.
    pub round: u32,
    /// What the match is doing.
    pub phase: &'static str,
    /// The seat that gives the next command. Of several that choose together it is this one, if it has yet to.
    pub deciding: Option<Seat>,
    /// The piece whose turn it is.
    pub active: Option<String>,
    /// The pieces that are still to have a turn this round or, on a timeline, that have the next few.
    pub queue: Vec<String>,
    /// What this seat is being asked.
    pub prompt: Option<String>,
    /// The options of that, if a hook asks it.
    pub choice: Option<super::ChoiceView>,
    /// The seats that may give a command. There are several only where they choose together.
    pub awaited: Vec<Seat>,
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
    /// What it shows on the board.
    pub marks: Vec<Mark>,
    /// The cells that have an owner.
    pub owners: BTreeMap<String, Seat>,
}

/// The board in a [`View`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
    pub cells: Vec<GraphCell>,
    /// Row by row, the elevation of each cell; empty if all are at 0.
    pub elevation: Vec<i16>,
    /// The walls, doors and links between cells.
    pub edges: Vec<EdgeView>,
}

/// An edge in a [`View`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EdgeView {
    /// The id of its kind.
    pub kind: String,
    /// One end.
    pub from: String,
    /// The other.
    pub to: String,
    /// Whether it counts only from the first to the second.
    pub one_way: bool,
    /// Whether its ends are not neighbours.
    pub link: bool,
}

/// A cell of a graph in a [`View`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GraphCell {
    /// Its id.
    pub id: String,
    /// What the map says of it.
    pub tags: Json,
    /// The ids of its neighbours.
    pub links: Vec<String>,
}

/// A piece in a [`View`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PieceView {
    /// Its id.
    pub id: String,
    /// The id of its kind.
    pub kind: String,
    /// What players call it: a name of its own, or else that of its kind.
    pub name: String,
    /// Whether that name is its own.
    pub named: bool,
    /// The name of a picture of its own.
    pub portrait: Option<String>,
    /// Whose it is.
    pub owner: Option<Seat>,
    /// The cells that it holds, the one that it is said to stand on first.
    pub cells: Vec<String>,
    /// The way that it looks, such as `east`.
    pub facing: Option<String>,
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
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HolderView {
    /// The stats, properties and variables that are not nil.
    pub fields: BTreeMap<String, Json>,
    /// The statuses, applied or innate.
    pub statuses: Vec<StatusView>,
    /// What makes its stats differ from their definitions.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub modifiers: Vec<ModifierView>,
}

/// A change to a stat in a [`View`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
#[cfg_attr(test, derive(ts_rs::TS))]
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
#[cfg_attr(test, derive(ts_rs::TS))]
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
