//! A match as people see it: views, panels, previews, the rulebook, and the wording of events and refusals.
//!
//! It only reads the engine, through `Match`'s own methods and `engine::inspect`.

mod choice;
mod events;
mod json;
mod mark;
mod offer;
mod page_words;
mod panel;
mod preview;
mod rulebook;
mod translation;
mod view;
mod viewer;
mod wording;

pub use events::events_as_json;
pub use json::to_json;
pub use offer::Offer;
pub use page_words::PageWords;
pub use panel::{Item, Panel, Placing, Row, Shape};
pub use preview::{PiecePreview, Preview, danger};
pub use rulebook::{Label, Rulebook};
pub use translation::Translation;
pub use view::{BoardView, EdgeView, GraphCell, HolderView, ModifierView, PieceView, PileView, StatusView, View};
pub use wording::{Phrases, Wording, language_of};

pub use mark::Mark;

pub use choice::{ArgumentOption, ChoiceView, OptionView};
