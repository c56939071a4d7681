//! A ruleset as plain data: ids, values, definitions and diagnostics.
//!
//! Nothing here runs a script. A definition names its Lua functions by [`HookId`].

mod ai;
mod append;
mod art;
mod catalog;
mod diagnostic;
mod field;
mod game;
mod ids;
mod map;
mod node;
mod piece;
mod ruleset;
mod source;
mod status;
mod trigger;
mod value;
mod verb;

pub use ai::{Agent, Ai, Brain, Duty, Scoring, Search, Term};
pub(crate) use append::Append;
pub use art::{Art, Image, Sprite, Stamp, Tile, TileLayer, Tiling};
pub use catalog::{Catalog, Id, Label};
pub use diagnostic::{Diagnostic, Fault, Problems, did_you_mean};
pub use field::{Field, Fields, Role, Scope, Visibility, builtin};
pub use game::{Game, Order, Pile, Placement, Scenario, Victory};
pub use ids::*;
pub use map::{Map, Unknown};
pub use node::{Content, Node};
pub use piece::{Category, Kind, Movement, Terrain};
pub use ruleset::{Migration, ModInfo, Ruleset, Uses};
pub use source::{Source, Span};
pub use status::{Aura, Modifier, Status, Tick};
pub use trigger::{Listener, Listens, Topic};
pub use value::{MAX_INTEGER, Value};
pub use verb::{Argument, Bound, Choices, Cost, Sort, Step, Verb};
