//! Hidden information. What a seat is sent, offered, forecast and allowed to undo, and what its agent
//! does, depends only on what that seat has been shown.
//!
//! - `seeing` says who sees what in the position as it is.
//! - `tracking` and `origin` note secrecy where it arises, while a command runs.
//! - `fork` and `deal` make a match that holds only what one seat knows. Every question is put to that.
//! - `references` keeps a stored name of a hidden piece from telling what or where it is.
//! - `carry` keeps the secrets of pieces that come from the chapter before.
//! - `audit` lists what hooks read that might be hidden, for undo, forecasts and `why`.
//! - `following` says how much of a command's hooks `why` can show to a seat.

pub mod audit;
pub mod carry;
pub mod deal;
pub mod disclosure;
mod discovery;
pub mod following;
pub mod fork;
pub mod opening;
pub mod origin;
pub mod references;
pub mod saved;
pub mod scramble;
pub mod seeing;
pub mod tracking;
