//! The browser client's server: a thin transport over a [`Session`](crate::session::Session).
//!
//! A match cannot leave its thread, so one thread, the dispatcher, owns it and takes messages from a channel. Agents
//! and forecasts think on workers, each with a copy of the match. In the program, pages reach the dispatcher through
//! `network`. In an exported site it runs inside the browser, and `site` carries the messages.

#[cfg(feature = "app")]
mod client_files;
mod connection;
mod dispatcher;
mod links;
mod lobby;
mod media;
mod media_lint;
#[cfg(feature = "app")]
mod network;
mod protocol;
mod save_list;
mod saves;
mod sheet;
mod table;
mod tiles;
mod worker;
mod workshop;

#[cfg(feature = "app")]
pub use client_files::client_files;
pub use dispatcher::{Dispatcher, Errand, Message, Settings};
pub use media_lint::check_media;
#[cfg(feature = "app")]
pub use network::Server;
pub use protocol::Envelope;
#[cfg(test)]
pub use protocol::visit_types;
pub use worker::{do_deferred_task, has_deferred_task};

use crate::host::Player;
use crate::rules::{Diagnostic, Fault, Seat};

/// Makes people of the players named `guest`, who join by a link, and returns their seats.
///
/// # Errors
/// If that leaves no seat for the host, who would then see what the guests hide from each other.
pub fn seat_guests(players: &mut [Player]) -> Result<Vec<Seat>, Fault> {
    let (has_seat, guest) = (players.contains(&Player::Human), Player::Agent("guest".into()));
    let mut seats = Vec::new();
    for (number, player) in (1..=u8::MAX).zip(players).filter(|seated| *seated.1 == guest) {
        *player = Player::Human;
        seats.push(Seat(number));
    }
    if has_seat || seats.is_empty() {
        Ok(seats)
    } else {
        Err(Diagnostic::new("a match with guests needs a seat for the host"))
    }
}
