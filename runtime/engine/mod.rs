//! A match: its state, the turn machine, commands, events, dice, forks and views.
//!
//! The engine has no files, clock or threads. It reaches mods only through one trait. All of it
//! is methods of [`Match`], with a file for each stage: a command is listed (`listing`), checked
//! (`check`), carried out (`execute`), and its consequences settled (`resolve`, `triggers`, `turns`).

mod candidates;
mod check;
mod command;
mod dice;
mod effects;
mod event;
mod event_text;
mod execute;
mod forecast;
mod hidden;
mod impact;
mod listing;
mod memory;
mod movement;
mod options;
mod outcome;
mod outlook;
mod panel;
mod pieces;
mod placing;
mod play;
mod record;
mod resolve;
mod restore;
mod rulebook;

mod scripts;

mod setup;
mod snapshot;
mod state;
mod stats;
mod statuses;
mod triggers;
mod turns;
mod view;

pub use command::{Action, Arguments, Command};
pub(crate) use dice::Luck;
pub use dice::Stream;
pub(crate) use effects::Blame;
pub(crate) use event::Body;
pub use event::Event;
pub use forecast::{Forecast, Prospect};
pub(crate) use hidden::audit::Secret;
pub(crate) use hidden::fork::blame_stand_ins;
pub(crate) use hidden::origin::is_choosing_blindly;
pub(crate) use hidden::scramble::{scramble, scramble_dice};
pub(crate) use impact::Impact;
pub use options::Options;
pub use outcome::{Ending, Outcome};
pub use panel::{Item, Panel, Placing, Row, Shape};
pub use pieces::Relation;
pub(crate) use placing::Destination;
pub(crate) use play::Transaction;
pub use play::{Match, Rejection};
pub(crate) use record::{FieldWriter, Record};
pub(crate) use rulebook::labelled;
pub(crate) use scripts::{Input, Reply, Scripts};
pub use setup::Setup;
pub use snapshot::Snapshot;
pub use state::{Actor, Holder, Life, Piece, PileRef, Place};
pub(crate) use state::{Aspect, Choice, Due, Origin};
pub use turns::Phase;
pub use view::{BoardView, HolderView, ModifierView, PieceView, PileView, StatusView, View};
