//! The workshop beside a match: the host's requests for [`crate::lab::workshop`]'s tools, and anyone's "why".
//!
//! Whether a page is the host's is checked once, by the dispatcher, for all of them.

mod folders;
mod protocol;
mod requests;
mod tasks;
mod why;

pub(super) use folders::folders;
pub(super) use protocol::{SourceFolder, WhyAsk, WorkshopAnswer, WorkshopAsk};
pub(super) use requests::Workshop;
pub(super) use tasks::{Finish, ReplyTo};
