//! A match: its state, commands, turns, events, dice and forks.
//!
//! The engine has no files, clock or threads, and words nothing for players. It reaches mods only
//! through one trait. [`Match`] holds the state and is the way in; each job is a module that works on one.

mod choice;
mod command;
mod flow;
mod hidden;
pub(crate) mod inspect;
mod mode;
pub(crate) mod naming;
mod piece;
mod play;
mod record;
mod scripts;
mod state;
mod trials;

pub(crate) use choice::{answering, asking, guessing, rerun};
pub use command::forecast::{Forecast, Prospect};
pub(crate) use command::impact::{Impact, Impacts};
pub use command::options::Options;
pub use command::types::{Action, Arguments, Command};
pub(crate) use command::{candidates, check, execute, forecast, grammar, impact, listing, obstacles, refusal};
pub(crate) use flow::dice::Luck;
pub use flow::dice::Stream;
pub use flow::event::Event;
pub(crate) use flow::event::{Bearer, Body, Chosen, Mention, Seen};
pub use flow::outcome::{Ending, Outcome};
pub use flow::setup::Setup;
pub use flow::turns::Phase;
pub(crate) use flow::{
    actors, dice, memory, outcome, queue, resolve, setup, speech, timeline, triggers, turns, waiting,
};
pub(crate) use hidden::audit::Secret;
pub(crate) use hidden::fork::blame_stand_ins;
pub(crate) use hidden::origin::{deciding_as_known_to, is_choosing_blindly};
pub(crate) use hidden::scramble::{scramble, scramble_dice};
pub(crate) use hidden::{audit, carry, disclosure, following, fork, seeing};
pub(crate) use piece::damage::Blame;
pub(crate) use piece::placing::Destination;
pub use piece::queries::Relation;
pub(crate) use piece::{
    cargo, cells, damage, facing, movement, paths, placing, readiness, records, stats, statuses, threat,
};
pub(crate) use play::Transaction;
pub use play::{Match, Rejection};
pub(crate) use record::{FieldWriter, Record};
pub(crate) use scripts::{Input, Reply, STEPS_PER_COMMAND, Scripts};
pub use state::snapshot::Snapshot;
pub use state::{Activity, Actor, Applied, Holder, Life, Piece, PileRef, Place, Statuses, Variables};
pub(crate) use state::{Ask, Aspect, Choice, Due, Origin, Question, restore, size, snapshot, touched};

// Programs find what `Match::view` returns beside `Match`. Nothing in the engine uses these.
pub use crate::present::{
    BoardView, ChoiceView, EdgeView, GraphCell, HolderView, Item, Mark, ModifierView, OptionView, Panel, PieceView,
    PileView, Placing, Row, Shape, StatusView, View,
};
