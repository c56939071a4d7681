//! Hidden information. What a seat is sent, offered, forecast and allowed to undo, and what its agent
//! does, depends only on what that seat has been shown.
//!
//! - `seeing` says who sees what in the position as it is.
//! - `tracking` and `origin` note secrecy where it arises, while a command runs.
//! - `fork` and `deal` make a match that holds only what one seat knows. Every question is put to that.
//! - `audit` lists what hooks read that might be hidden, for undo, forecasts and `why`.

pub(super) mod audit;
pub(super) mod deal;
pub(super) mod disclosure;
pub(super) mod fork;
pub(super) mod opening;
pub(super) mod origin;
pub(super) mod saved;
pub(super) mod scramble;
pub(super) mod seeing;
pub(super) mod tracking;
