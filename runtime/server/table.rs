//! A match as the server holds it: its guests' links, its media, and what has failed around it.

use super::links::{Key, Links};
use super::media::{Assets, Media};
use super::tiles::{self, Tiles};
use crate::engine::Rejection;
use crate::host::{Host, Player, Reload, changed_files};
use crate::mods::{Loaded, Pack};
use crate::present::Wording;
use crate::rules::{Fault, Message, Problems, Seat, message};
use crate::session::{Answer, Client, SeatInfo, replay_frame};

/// A seat that is played from another browser.
#[derive(Clone, PartialEq)]
pub struct Guest {
    pub seat: Seat,
    pub key: Key,
    link: String,
}

impl Guest {
    pub fn new(seat: Seat, links: &Links) -> Result<Self, Fault> {
        Self::with_key(seat, Key::new()?, links)
    }

    fn with_key(seat: Seat, key: Key, links: &Links) -> Result<Self, Fault> {
        Ok(Self { seat, link: links.link(&key)?, key })
    }

    /// Those of a match that was loaded, with the links that they had. Where none can join, they share the screen.
    pub fn returning(host: &Host, links: &Links) -> Result<Vec<Self>, Fault> {
        let guest =
            |(seat, key): (Seat, String)| Self::with_key(seat, Key::read(&key).map_or_else(Key::new, Ok)?, links);
        host.guest_keys().into_iter().filter(|_| links.has_guests()).map(guest).collect()
    }
}

pub struct Table {
    pub host: Host,
    pub guests: Vec<Guest>,
    /// The further addresses at which their links work.
    pub other_origins: Vec<String>,
    /// Tells the match from all others of this server.
    pub number: u64,
    /// Goes up whenever the rules or the media change. `changed` are the files that did.
    pub edition: u64,
    pub changed: Vec<String>,
    pub last_edit: Option<RulesEdit>,
    pub media: Media,
    pub tiles: Option<Tiles>,
    /// Why edits of its files will not be noticed.
    pub unwatched: Option<Fault>,
    /// The files that the media were read from, and what is wrong in them.
    pack: Pack,
    media_problems: Problems,
    /// A second VM for the replay viewer, made when it is first needed.
    replayer: Option<Loaded>,
}

/// A change of the rules in the middle of a match.
#[derive(Clone)]
pub struct RulesEdit {
    pub old: Pack,
    pub new: Pack,
    /// How many segments of the history come before it.
    pub closed: usize,
}

impl Table {
    pub fn new(mut host: Host, guests: Vec<Guest>, number: u64, assets: &Assets, links: &Links) -> Self {
        host.seat_guests(guests.iter().map(|guest| guest.seat).collect());
        let (edition, changed, media, tiles, unwatched, media_problems, replayer) = Default::default();
        let (pack, other_origins) = (host.pack().clone(), links.other_origins().to_vec());
        let mut table = Self {
            host,
            guests,
            other_origins,
            number,
            edition,
            changed,
            last_edit: None,
            media,
            tiles,
            unwatched,
            pack,
            media_problems,
            replayer,
        };
        table.read_media(assets);
        table.save_guests();
        table
    }

    /// Gives a seat that was played at the host's screen to a guest.
    pub fn invite(&mut self, guest: Guest) -> Result<(), Rejection> {
        self.host.invite(guest.seat)?;
        self.guests.push(guest);
        self.save_guests();
        Ok(())
    }

    fn save_guests(&mut self) {
        self.host.set_guest_keys(self.guests.iter().map(|guest| (guest.seat, guest.key.text().into())).collect());
    }

    /// Starts the next chapter, for which guests keep their links if it has their seats. Returns false if none follows.
    pub fn next_chapter(&mut self, assets: &Assets) -> Result<bool, Problems> {
        if !self.host.next_chapter()? {
            return Ok(false);
        }
        (self.number, self.changed, self.last_edit) = (self.number + 1, Vec::new(), None);
        self.guests.retain(|guest| self.host.seating.guests.contains(guest.seat));
        self.save_guests();
        self.read_media(assets);
        Ok(true)
    }

    /// Changes whenever the match does.
    pub fn version(&self) -> (u64, u64) {
        (self.number, self.host.revision())
    }

    /// Takes up edited files, and says whether there is anything to tell.
    pub fn reload(&mut self, assets: &Assets, look: impl FnOnce(&mut Host) -> Reload) -> bool {
        let rules = self.host.game.rules().hash.clone();
        let reload = look(&mut self.host);
        if rules != self.host.game.rules().hash {
            let (old, new, closed) = (self.pack.clone(), self.host.pack().clone(), self.host.history.earlier.len());
            self.last_edit = Some(RulesEdit { old, new, closed });
        }
        if matches!(reload, Reload::Applied(_)) || self.pack != *self.host.pack() {
            self.changed = changed_files(&self.pack, self.host.pack()).unwrap_or_default();
            self.read_media(assets);
            return true;
        }
        reload != Reload::Unchanged
    }

    fn read_media(&mut self, assets: &Assets) {
        (self.media, self.media_problems) = Media::of(self.host.pack().mods(), assets);
        self.tiles = tiles::of(self.host.game(), assets);
        (self.pack, self.replayer, self.edition) = (self.host.pack().clone(), None, self.edition + 1);
    }

    /// `present` are the guests who are connected.
    pub fn seats(&self, client: Client, present: &[Seat], wording: &Wording) -> Vec<SeatInfo> {
        let describe = |(number, player): (u8, &Player)| {
            let guest = self.guests.iter().find(|guest| guest.seat.0 == number && *player == Player::Human);
            let player = guest.map_or_else(|| player.clone().into(), |_| "guest".to_owned());
            SeatInfo {
                name: wording.player(&player, self.host.game.rules()),
                player,
                away: guest.is_some_and(|guest| !present.contains(&guest.seat)),
                link: guest.filter(|_| client == Client::Screen).map(|guest| guest.link.clone()),
            }
        };
        (1..).zip(self.host.players()).map(describe).collect()
    }

    /// Why the files as they are now are not all in play.
    pub fn problems(&self) -> Problems {
        let all = [self.host.reload_problems(), self.host.stuck(), Some(&self.media_problems)];
        Problems(all.into_iter().flatten().flat_map(|problems| problems.0.clone()).collect())
    }

    /// What has failed around the match, which is no fault of a mod's and does not stop it.
    pub fn trouble(&self) -> Option<Message> {
        let unwatched = || Some(message!("trouble-watch", reason = &*self.unwatched.as_ref()?.message));
        self.host.autosave_problem().or_else(unwatched)
    }

    pub fn replay(&mut self, client: Client, index: usize, wording: &Wording) -> Result<Answer, Problems> {
        let loaded = self.replayer.take().map_or_else(|| self.pack.load(), Ok)?;
        let frame = replay_frame(&mut self.host, client, index, self.replayer.insert(loaded), wording)?;
        Ok(Answer::Replay(Box::new(frame)))
    }
}
