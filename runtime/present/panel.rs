//! What a game shows beside the board, or in place of one, as its `panels` hook describes it.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::rules::Seat;

/// A titled box of rows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Panel {
    /// Its heading.
    pub title: String,
    /// Its lines.
    pub rows: Vec<Row>,
    /// Where it goes.
    #[serde(default)]
    pub place: Placing,
    /// The seat that it is about.
    #[serde(default)]
    pub seat: Option<Seat>,
}

/// Where a [`Panel`] goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Placing {
    /// In the column beside the board.
    #[default]
    Side,
    /// In the middle, where a card game is played.
    Table,
}

/// One line of a [`Panel`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged, try_from = "Json")]
pub enum Row {
    /// A sentence.
    Text(String),
    /// Things side by side.
    Items(Vec<Item>),
}

/// A card, a token or a counter in a [`Row`]. With no keys it is an empty slot.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct Item {
    /// What it looks like.
    pub shape: Shape,
    /// The id of the piece that it stands for.
    pub piece: Option<String>,
    /// Whether it is face down.
    pub back: bool,
    /// The name of its picture.
    pub art: Option<String>,
    /// The name of a small picture for its corner.
    pub icon: Option<String>,
    /// What it is called.
    pub text: Option<String>,
    /// How many there are.
    pub count: Option<i64>,
    /// A number for its corner.
    pub badge: Option<i64>,
    /// Its colour, as `#rrggbb`.
    pub colour: Option<String>,
    /// Small counters on it, such as a price.
    pub chips: Vec<Item>,
    /// The argument that a click on it adds to a command, if not its piece.
    pub word: Option<Json>,
    /// The only verbs that a click on it is for; none for any.
    pub verbs: Vec<String>,
}

/// What an [`Item`] looks like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// An upright card.
    #[default]
    Card,
    /// A square.
    Tile,
    /// A disc.
    Token,
    /// An icon with a number.
    Chip,
}

// An untagged enum would say only that no variant matched, not which key is wrong.
impl TryFrom<Json> for Row {
    type Error = serde_json::Error;

    fn try_from(json: Json) -> Result<Self, Self::Error> {
        if let Json::String(text) = json { Ok(Self::Text(text)) } else { serde_json::from_value(json).map(Self::Items) }
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::Items(items) => f.write_str(&listed(items, " | ")),
        }
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let words = [
            self.piece.clone(),
            self.count.map(|count| count.to_string()),
            self.text.clone().or_else(|| self.icon.clone()).or_else(|| self.art.clone()),
            self.back.then(|| "face down".into()),
            self.badge.map(|badge| format!("[{badge}]")),
            (!self.chips.is_empty()).then(|| format!("({})", listed(&self.chips, ", "))),
        ];
        let text = words.into_iter().flatten().collect::<Vec<_>>().join(" ");
        f.write_str(if text.is_empty() { "-" } else { &text })
    }
}

fn listed(items: &[Item], separator: &str) -> String {
    items.iter().map(Item::to_string).collect::<Vec<_>>().join(separator)
}
