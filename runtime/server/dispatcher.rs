//! The thread that owns the match: it answers pages one request at a time, and lets agents play.

use std::collections::BTreeMap;
use std::sync::{Arc, mpsc};

use serde_json::{Value as Json, json};
use tokio::sync::OwnedSemaphorePermit;

use super::door::Door;
use super::media::Assets;
use super::protocol::{Envelope, Refusal, Request};
use super::sitting::{Guest, Sitting};
use super::visitor::Visitor;
use super::{lobby, seat_guests};
use crate::host::{Host, Player, Start, Undo, fresh_seed};
use crate::mods::Selection;
use crate::rules::{Fault, Problems, Seat};

/// How many states agents may be ahead of the quickest page, so that they think while it animates
/// and a reload still reaches a match that is being watched.
const LEAD: u64 = 3;
/// The most pages of one guest, or of the host. One more takes the place of the oldest.
const MOST_PAGES: usize = 6;

pub(super) enum Message {
    Arrived { visitor: u64, guest_key: Option<String>, outbox: tokio::sync::mpsc::Sender<String> },
    Asked { visitor: u64, envelope: Envelope, permit: OwnedSemaphorePermit },
    Left { visitor: u64 },
    FilesChanged,
}

pub(super) struct Dispatcher {
    pub assets: Assets,
    pub sender: mpsc::Sender<Message>,
    door: Arc<Door>,
    rewind: bool,
    visitors: BTreeMap<u64, Visitor>,
    sitting: Option<Sitting>,
}

impl Dispatcher {
    pub fn new(door: Arc<Door>, sender: mpsc::Sender<Message>, rewind: bool) -> Self {
        Self { assets: Assets::default(), sender, door, rewind, visitors: BTreeMap::new(), sitting: None }
    }

    pub fn run(mut self, inbox: &mpsc::Receiver<Message>) {
        loop {
            let waiting: Vec<_> =
                if self.let_agent_play() { inbox.try_iter().collect() } else { inbox.recv().into_iter().collect() };
            waiting.into_iter().for_each(|message| self.handle(message));
        }
    }

    fn let_agent_play(&mut self) -> bool {
        let is_watched = self.visitors.values().any(|visitor| visitor.state < visitor.shown + LEAD);
        let sitting = self.sitting.as_mut().filter(|_| is_watched);
        let played = sitting.is_some_and(Sitting::let_agent_play);
        if played {
            self.update_pages();
        }
        played
    }

    fn handle(&mut self, message: Message) {
        match message {
            Message::Arrived { visitor, guest_key, outbox } => self.admit(visitor, guest_key, outbox),
            Message::Left { visitor } => {
                if self.visitors.remove(&visitor).is_some_and(|visitor| visitor.guest.is_some()) {
                    self.update_pages();
                }
            }
            Message::FilesChanged => {
                if self.sitting.as_mut().is_some_and(|sitting| sitting.reload(&self.assets, Host::reload_if_changed)) {
                    self.update_pages();
                }
            }
            Message::Asked { visitor, envelope, permit } => {
                let Some(guest) = self.visitors.get(&visitor).map(|visitor| visitor.guest) else { return };
                let before = self.state();
                let answer = envelope.request.and_then(|request| self.answer(visitor, guest, request));
                // The new state goes first, so that a page which has its reply is never behind.
                if self.state() != before {
                    self.update_pages();
                }
                let mut reply =
                    answer.map_or_else(|refusal| refusal.to_json(guest.is_none()), |ok| json!({ "ok": ok }));
                (reply["type"], reply["id"]) = (json!("reply"), json!(envelope.id));
                self.visitors.entry(visitor).and_modify(|visitor| visitor.send(&reply));
                drop(permit);
            }
        }
    }

    fn state(&self) -> u64 {
        self.sitting.as_ref().map_or(0, |sitting| sitting.state)
    }

    fn admit(&mut self, id: u64, guest_key: Option<String>, outbox: tokio::sync::mpsc::Sender<String>) {
        let mut guests = self.sitting.iter().flat_map(|sitting| &sitting.guests);
        let seat = guest_key.as_ref().and_then(|key| guests.find(|guest| guest.key.is(key))).map(|guest| guest.seat);
        let mut visitor = Visitor::new(seat, outbox);
        if guest_key.is_some() && seat.is_none() {
            return visitor.send(&json!({ "type": "denied" }));
        }
        visitor.send(&json!({ "type": "welcome", "playing": self.sitting.is_some() }));
        self.visitors.insert(id, visitor);
        let fellows = self.visitors.iter().rev().filter(|(_, other)| other.guest == seat);
        if let Some(mut oldest) = fellows.map(|(&id, _)| id).nth(MOST_PAGES).and_then(|id| self.visitors.remove(&id)) {
            oldest.send(&json!({ "type": "denied" }));
        }
        self.update_pages();
    }

    fn update_pages(&mut self) {
        self.visitors.retain(|_, visitor| visitor.is_connected());
        let present: Vec<_> = self.visitors.values().filter_map(|visitor| visitor.guest).collect();
        if let Some(sitting) = &mut self.sitting {
            self.visitors.values_mut().for_each(|visitor| visitor.update(sitting, &present));
        }
    }

    fn answer(&mut self, visitor: u64, guest: Option<Seat>, request: Request) -> Result<Json, Refusal> {
        if guest.is_some() && !request.is_for_guests() {
            return Err("only the host can do that".into());
        }
        let (now, sent) = (self.state(), self.visitors.get(&visitor).map_or(0, |visitor| visitor.state));
        let sitting = self.sitting.as_mut().ok_or(Refusal::from("no match is being played"));
        match request {
            Request::Lobby => return Ok(lobby::shelf(&self.assets, self.door.is_open())),
            Request::Describe { mods } => return Ok(lobby::describe(mods)?),
            Request::Install(zip) => return Ok(lobby::install(&zip)?),
            Request::Save => return Ok(lobby::save(&mut sitting?.host)?),
            Request::Replay { index } => return sitting?.replay(guest, index),
            Request::At { state, ask } if state == sent => return sitting?.answer(guest, ask),
            Request::At { .. } => return Err(Refusal::Stale),
            Request::Shown { state } => {
                _ = self.visitors.entry(visitor).and_modify(|page| page.shown = state.min(sent))
            }
            Request::Invite { seat } => sitting?.invite(Guest::new(seat, &self.door)?)?,
            Request::Start { mods, scenario, seats, seed } => {
                let mut players: Vec<_> = seats.into_iter().map(Player::from).collect();
                let guests = seat_guests(&mut players)?;
                let start = Start { scenario, players, seed: seed.unwrap_or_else(fresh_seed), ..Start::default() };
                let mut host = Host::start(Selection { mods, map: None }, start, Player::ai())?;
                host.autosave_at_home(None);
                self.open(host, &guests)?;
            }
            Request::Load { name } => self.seat(lobby::load(&name)?, Vec::new()),
            Request::Rematch => {
                let sitting = sitting?;
                let (mut host, guests) = (sitting.host.rematch(fresh_seed())?, sitting.guests.clone());
                host.autosave_at_home(None);
                self.seat(host, guests);
            }
            Request::Reload => {
                let sitting = sitting?;
                let is_news = sitting.reload(&self.assets, Host::reload);
                let problems = sitting.host.reload_problems().cloned();
                if is_news {
                    self.update_pages();
                }
                return problems.map_or(Ok(is_news.into()), |problems| Err(problems.into()));
            }
            Request::NextChapter => {
                let sitting = sitting?;
                if !sitting.host.next_chapter()? {
                    return Err("no chapter follows".into());
                }
                sitting.begin(now + 1, &self.assets);
                let guests = sitting.guests.clone();
                self.show_out_all_but(|seat| guests.iter().any(|guest| guest.seat == seat));
            }
        }
        Ok(Json::Null)
    }

    /// Opens a match, with new links for its guests.
    pub fn open(&mut self, host: Host, guests: &[Seat]) -> Result<(), Fault> {
        let guests = guests.iter().map(|&seat| Guest::new(seat, &self.door)).collect::<Result<_, _>>()?;
        self.seat(host, guests);
        Ok(())
    }

    fn seat(&mut self, mut host: Host, guests: Vec<Guest>) {
        let former = self.sitting.as_ref().map(|sitting| sitting.guests.clone()).unwrap_or_default();
        self.show_out_all_but(|seat| former.iter().any(|old| old.seat == seat && guests.contains(old)));
        if self.rewind {
            host.undo_limit = Undo::Rewind;
        }
        let waker = self.sender.clone();
        let unwatched = host.watch(move || _ = waker.send(Message::FilesChanged)).err();
        let mut sitting = Sitting::new(host, guests, self.state() + 1, &self.assets);
        sitting.mishap = unwatched.map(Problems::from);
        self.sitting = Some(sitting);
    }

    /// Closes the pages of the guests whose links no longer hold.
    fn show_out_all_but(&mut self, stays: impl Fn(Seat) -> bool) {
        for (_, mut visitor) in self.visitors.extract_if(.., |_, visitor| !visitor.guest.is_none_or(&stays)) {
            visitor.send(&json!({ "type": "denied" }));
        }
    }
}
