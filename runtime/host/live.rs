//! A session with the files that it came from, autosaved at each change.

use std::ops::{Deref, DerefMut};

use super::autosave::Autosave;
use super::watch::Watch;
use crate::engine::Rejection;
use crate::formats::{LARGEST_SAVE, Report};
use crate::mods::{Pack, Selection};
use crate::rules::{Problems, Seat};
use crate::session::{Player, Seating, Session, Start, Undo};

/// A [`Session`] that can be saved and reloaded, with the files that its rules came from.
pub struct Host {
    pub(super) session: Session,
    pub(super) selection: Selection,
    pub(super) watch: Option<Watch>,
    pub(super) autosave: Option<Autosave>,
    /// The most bytes that a save of it may have.
    pub(super) largest_save: u64,
    /// The last reload's problems, while they stand.
    pub(super) broken: Option<Problems>,
    /// The key of each guest's link. Only a server seats guests, and a terminal just keeps these.
    guest_keys: Vec<(Seat, String)>,
    /// What the mods were warned of when they last loaded.
    pub warnings: Problems,
}

impl Host {
    /// Loads the selected mods and starts a match. With no players given, a person plays seat 1
    /// and `others` the rest.
    ///
    /// # Errors
    /// If the mods do not load, or the match cannot be set up.
    pub fn start(selection: Selection, mut start: Start, others: Player) -> Result<Self, Problems> {
        let pack = Pack::gather(&selection)?;
        let mut loaded = pack.load()?;
        start.seat_by_default(&loaded.rules, Player::Human, others)?;
        let warnings = std::mem::take(&mut loaded.warnings);
        Ok(Self::new(Session::start(pack, loaded, start)?, selection, warnings))
    }

    pub(super) fn new(session: Session, selection: Selection, warnings: Problems) -> Self {
        Self {
            session,
            selection,
            watch: None,
            autosave: None,
            largest_save: LARGEST_SAVE,
            broken: None,
            guest_keys: Vec::new(),
            warnings,
        }
    }

    /// Those of the seats that people still play.
    pub(crate) fn guest_keys(&self) -> Vec<(Seat, String)> {
        self.guest_keys.iter().filter(|guest| guest.0.0 > 0 && self.seating.is_person(guest.0)).cloned().collect()
    }

    /// Saves will have them, so that a resumed match has everyone in their own seat.
    pub(crate) fn set_guest_keys(&mut self, keys: Vec<(Seat, String)>) {
        if std::mem::replace(&mut self.guest_keys, keys) != self.guest_keys {
            self.update_autosave();
        }
    }

    /// A new match with this one's mods, scenario, players and setup, and other dice.
    ///
    /// # Errors
    /// As for [`Host::start`].
    pub fn rematch(&self, seed: u64) -> Result<Self, Problems> {
        self.follow_with(self.start_again(seed), self.seating.sitting_out.clone())
    }

    /// The same in any scenario of the mods as they are now. Another one has its own options, and seats as a chapter does.
    pub(crate) fn rematch_in(&self, scenario: &str, seed: u64) -> Result<Self, Problems> {
        let (rules, again) = (Pack::gather(&self.selection)?.load()?.rules, self.start_again(seed));
        let id = rules.scenarios.find(scenario)?;
        if again.scenario.as_deref() == Some(&rules.scenarios.label(id).id) {
            return self.rematch(seed);
        }
        let Seating { players, sitting_out, .. } = self.seating.for_chapter(&rules.scenarios[id].seats);
        self.follow_with(Start { scenario: Some(scenario.into()), players, seed, ..Start::default() }, sitting_out)
    }

    fn follow_with(&self, start: Start, sitting_out: Vec<Player>) -> Result<Self, Problems> {
        let mut host = Self::start(self.selection.clone(), start, Player::Human)?;
        (host.undo_limit, host.seating.sitting_out) = (self.undo_limit, sitting_out);
        Ok(host)
    }

    /// How this match started, with other dice.
    pub(crate) fn start_again(&self, seed: u64) -> Start {
        let setup = self.game.setup();
        let scenario = Some(self.game.rules().scenarios.label(setup.scenario).id.to_string());
        Start {
            scenario,
            players: self.players().to_vec(),
            seed,
            options: setup.options.clone(),
            carry: setup.carry.clone(),
        }
    }

    /// The mods as they were chosen.
    pub(crate) fn selection(&self) -> &Selection {
        &self.selection
    }

    /// Lets `change` work on the session, and then brings the autosave up to date.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Session) -> T) -> T {
        let before = self.revision();
        let result = change(&mut self.session);
        if self.revision() != before {
            self.update_autosave();
        }
        result
    }

    /// As [`Session::play`], and autosaves.
    ///
    /// # Errors
    /// The same.
    pub fn play(&mut self, text: &str) -> Result<&[Report], Rejection> {
        self.change(|session| session.play(text).map(drop))?;
        Ok(self.last_events())
    }

    /// As [`Session::play_as`], and autosaves.
    ///
    /// # Errors
    /// The same.
    pub fn play_as(&mut self, seat: Seat, text: &str) -> Result<&[Report], Rejection> {
        self.change(|session| session.play_as(seat, text).map(drop))?;
        Ok(self.last_events())
    }

    /// As [`Session::undo`], and autosaves.
    ///
    /// # Errors
    /// The same.
    pub fn undo(&mut self, count: usize, undo_limit: Undo) -> Result<(), Problems> {
        self.change(|session| session.undo(count, undo_limit))
    }

    /// As [`Session::resign`], and autosaves.
    ///
    /// # Errors
    /// The same.
    pub fn resign(&mut self, seat: Seat) -> Result<(), Problems> {
        self.change(|session| session.resign(seat))
    }

    /// Starts the scenario that the outcome names as `next`, with its `carry`, the following seed
    /// and a history of its own. Returns false, and changes nothing, if there is no such outcome.
    ///
    /// Each seat keeps its player, and the default AI takes the seats that the chapter adds. A player
    /// whose seat it lacks sits out until a chapter has that seat again; but if that would leave no
    /// person in play, the first changes places with seat 1. A match that was autosaved still is.
    ///
    /// # Errors
    /// If the chapter cannot be set up. The finished match then stays.
    pub fn next_chapter(&mut self) -> Result<bool, Problems> {
        // A chapter that has only been loaded has its autosave opened, to note there that the next has begun.
        if self.awaits_chapter() {
            self.update_autosave();
        }
        let has_next = self.session.next_chapter()?;
        if let Some(autosave) = self.autosave.take_if(|_| has_next) {
            self.take_over_autosave(autosave);
        }
        Ok(has_next)
    }
}

impl Deref for Host {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.session
    }
}

impl DerefMut for Host {
    fn deref_mut(&mut self) -> &mut Session {
        &mut self.session
    }
}

/// A seed that nobody can guess, small enough for Lua and JavaScript to hold exactly.
pub fn fresh_seed() -> u64 {
    // The standard library seeds its hashers from the system.
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()) >> 11
}
