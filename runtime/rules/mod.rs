//! A ruleset as plain data: ids, values, definitions and diagnostics.
//!
//! Nothing here runs a script. A definition names its Lua functions by [`HookId`].

mod ai;
mod alternative;
mod append;
mod art;
mod catalog;
mod diagnostic;
mod edit;
mod field;
mod game;
mod ids;
mod map;
mod message;
mod near_number;
mod node;
mod piece;
mod ruleset;
mod source;
mod status;
mod trigger;
mod value;
mod verb;

pub use ai::{Agent, Ai};
pub(crate) use ai::{Brain, Duty, Learnt, Measure, Scoring, SearchHints, StockTerm, Term, Weights};
pub(crate) use alternative::Alternative;
pub(crate) use append::Append;
pub use art::{Art, ArtLayer, Image, Placed, Sheet, Sprite, Stamp, Tile, TileLayer, Tiling};
pub use catalog::{Catalog, Id, Label};
pub use diagnostic::{Diagnostic, Fault, Problems};
pub(crate) use diagnostic::{Suggestion, did_you_mean, suggest};
pub(crate) use edit::{Difference, Edit, differences};
pub use field::{Field, Fields, Scope};
pub(crate) use field::{Role, Visibility, builtin};
pub use game::{Game, Pile, Scenario};
pub(crate) use game::{Order, Placement, Score, Timeline, Victory};
pub use ids::*;
pub use map::Map;
pub(crate) use map::Unknown;
pub(crate) use message::message;
pub use message::{Detail, Message};
pub(crate) use near_number::{NearNumber, not_a_number};
#[doc(hidden)]
pub use node::{Content, Node};
pub(crate) use piece::{Category, Hold, Movement};
pub use piece::{EdgeKind, Kind, Terrain};
pub(crate) use ruleset::{Migration, Uses};
pub use ruleset::{ModInfo, Ruleset};
pub use source::{Source, Span};
pub use status::Status;
pub(crate) use status::{Aura, Hiding, Modifier, Tick};
pub(crate) use trigger::{Listener, Listens, Topic};
pub use value::Value;
pub(crate) use value::{MAX_INTEGER, MOST_DATA};
pub use verb::Verb;
pub(crate) use verb::{Apply, Argument, ArgumentType, Bound, Choices, Cost, Step};
