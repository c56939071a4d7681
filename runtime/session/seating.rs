//! Who plays each seat, and whose eyes the host's screen is.

use std::ops::RangeInclusive;

use super::Player;
use crate::rules::{Seat, Seats};

#[derive(Clone)]
pub struct Seating {
    pub players: Vec<Player>,
    /// The players of the further seats that earlier chapters had.
    pub sitting_out: Vec<Player>,
    /// The people who play from elsewhere. The others share the host's screen.
    pub guests: Seats,
    /// Whose eyes that screen is; none while only agents play.
    pub screen: Option<Seat>,
    /// Whether nobody has taken it since the match was resumed, so that anyone may be in front of it.
    pub is_unclaimed: bool,
}

impl Seating {
    pub fn new(players: Vec<Player>, sitting_out: Vec<Player>) -> Self {
        Self { players, sitting_out, guests: Seats::NONE, screen: None, is_unclaimed: false }
    }

    pub fn is_person(&self, seat: Seat) -> bool {
        self.players.get(seat.index()) == Some(&Player::Human)
    }

    pub fn is_at_screen(&self, seat: Seat) -> bool {
        self.is_person(seat) && !self.guests.contains(seat)
    }

    pub fn is_screen_shared(&self) -> bool {
        (1..=self.players.len() as u8).filter(|&seat| self.is_at_screen(Seat(seat))).count() > 1
    }

    /// Gives the screen to the seat that is to decide, or else to the first that is at it.
    pub fn open_screen(&mut self, deciding: Option<Seat>) {
        let seats = (1..=self.players.len() as u8).map(Seat);
        self.guests = self.guests & seats.clone().collect();
        // A host with no seat of its own must not see more than a guest does.
        self.screen =
            deciding.into_iter().chain(seats).find(|&seat| self.is_at_screen(seat)).or(self.guests.iter().next());
    }

    /// The seating of a chapter with so many seats.
    ///
    /// Each seat keeps its player, and the default AI takes the seats that the chapter adds. A player
    /// whose seat it lacks sits out; but if that would leave no person in play, the first changes
    /// places with seat 1.
    pub fn for_chapter(&self, seats: &RangeInclusive<u8>) -> Self {
        let mut players = [&self.players[..], &self.sitting_out].concat();
        let count = players.len().clamp((*seats.start()).into(), (*seats.end()).into());
        players.resize(players.len().max(count), Player::ai());
        if let Some(first) = players.iter().position(|player| *player == Player::Human).filter(|&first| first >= count)
        {
            players.swap(0, first);
        }
        let sitting_out = players.split_off(count);
        Self { guests: self.guests, ..Self::new(players, sitting_out) }
    }
}
