//! A match with its players: who sits where and who looks, its history, what may be undone, and the
//! agents' turns.
//!
//! It has no files, clock or threads. The terminal, the server and `engine` carry requests to it and
//! its answers back, and [`Host`](crate::host::Host) gives it saves and reloading.

mod feed;
mod history;
mod live;
mod patching;
mod players;
mod protocol;
mod requests;
mod seating;
mod thinking;
mod undo;

pub(crate) use feed::{Feed, replay_frame};
pub(crate) use history::{History, Segment, reports};
pub use live::Session;
pub(crate) use players::{OptionSetting, title};
pub use players::{Player, Start};
pub(crate) use protocol::{Answer, Ask, Problem, Refusal, SeatInfo, State};
pub(crate) use requests::{Client, Response, answer, answer_thought};
pub(crate) use seating::Seating;
pub(crate) use thinking::{Decision, Job, Thinker, Thought};
pub use undo::Undo;
