//! What a game shows on cells, edges and pieces, as its `marks` hook describes it.

use serde::{Deserialize, Serialize};

use crate::rules::Seat;

/// A picture, a colour or a few words on one cell, edge or piece.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct Mark {
    /// The cell that it is on.
    pub cell: Option<String>,
    /// The two cells that it is between.
    pub edge: Option<[String; 2]>,
    /// The id of the piece that it is on.
    pub piece: Option<String>,
    /// The name of its picture.
    pub art: Option<String>,
    /// The seat whose colour it has.
    pub seat: Option<Seat>,
    /// Its colour, as `#rrggbb`.
    pub colour: Option<String>,
    /// A few words, or a number.
    #[serde(deserialize_with = "words_or_number")]
    pub text: Option<String>,
}

impl Mark {
    /// Whether it is on exactly one thing.
    pub(super) fn is_placed(&self) -> bool {
        u8::from(self.cell.is_some()) + u8::from(self.edge.is_some()) + u8::from(self.piece.is_some()) == 1
    }
}

fn words_or_number<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let written = Option::<serde_json::Value>::deserialize(deserializer)?;
    Ok(written.map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned)))
}
