//! A match as the server holds it: who looks at it from which seat, and what they may do there.

use serde_json::{Value as Json, json};

use super::door::{Door, Key};
use super::media::{Assets, Media};
use super::protocol::{Ask, Plan, Refusal};
use super::tiles;
use crate::engine::Match;
use crate::host::{Host, Played, Player, Reload, Undo, changed_files};
use crate::mods::{Loaded, Pack};
use crate::rules::{Diagnostic, Fault, PieceId, Problems, Seat};

/// How far back the log goes for a page that joins.
pub(super) const LOG_LENGTH: usize = 600;

/// A seat that is played from another browser.
#[derive(Clone, PartialEq)]
pub(super) struct Guest {
    pub seat: Seat,
    pub key: Key,
    link: String,
}

impl Guest {
    pub fn new(seat: Seat, door: &Door) -> Result<Self, Fault> {
        let key = Key::new().map_err(|error| Diagnostic::new(error.to_string()))?;
        Ok(Self { seat, link: door.guest_link(&key), key })
    }
}

/// How the match looks and sounds, and what is wrong in the files that say so.
#[derive(Default)]
pub(super) struct Dressing {
    pub media: Media,
    pub tiles: Option<Json>,
    problems: Problems,
}

pub(super) struct Sitting {
    pub host: Host,
    pub guests: Vec<Guest>,
    /// The number of its first state, which tells it from other matches.
    pub number: u64,
    /// Goes up at every change, and is never used again.
    pub state: u64,
    /// The state at which the rules or the media last changed, and the files that did.
    pub edition: u64,
    pub changed: Vec<String>,
    pub dressing: Dressing,
    /// What has failed around the match: watching its files, or saving it.
    pub mishap: Option<Problems>,
    /// The files that `dressing` was read from.
    pack: Pack,
    /// A second VM for the replay viewer, made when it is first needed.
    replayer: Option<Loaded>,
    /// Whose eyes the host's screen is; none while only agents play.
    viewer: Option<Seat>,
    /// An agent's script failed, and the match waits for a mended one.
    stuck: Option<Problems>,
}

impl Sitting {
    pub fn new(host: Host, guests: Vec<Guest>, number: u64, assets: &Assets) -> Self {
        let (dressing, replayer, (changed, mishap, viewer, stuck)) = (Dressing::default(), None, Default::default());
        let (pack, state, edition) = (host.pack().clone(), number, number);
        let mut sitting =
            Self { host, guests, number, state, edition, changed, dressing, mishap, pack, replayer, viewer, stuck };
        sitting.begin(number, assets);
        sitting
    }

    /// Makes ready for the match that the host now holds.
    pub fn begin(&mut self, number: u64, assets: &Assets) {
        (self.number, self.state, self.changed) = (number, number, Vec::new());
        let game = self.host.game();
        let (count, mut seats) = (game.seat_count(), game.deciding().into_iter().chain(game.seats()));
        self.guests.retain(|guest| guest.seat.0 <= count);
        // A host with no seat of its own must not see more than a guest does.
        self.viewer = seats.find(|&seat| self.is_local(seat)).or(self.guests.first().map(|guest| guest.seat));
        self.dress(assets);
    }

    fn dress(&mut self, assets: &Assets) {
        let (media, problems) = Media::of(self.host.pack().mods(), assets);
        self.dressing = Dressing { media, tiles: tiles::of(self.host.game(), assets), problems };
        (self.pack, self.replayer, self.stuck, self.edition) = (self.host.pack().clone(), None, None, self.state);
    }

    pub fn invite(&mut self, guest: Guest) -> Result<(), Refusal> {
        let is_seat = self.host.game().seats().any(|seat| seat == guest.seat);
        if !is_seat || !self.is_local(guest.seat) || self.viewer == Some(guest.seat) {
            return Err("only another person's seat at this screen can go to a guest".into());
        }
        self.guests.push(guest);
        self.move_on();
        Ok(())
    }

    /// The seat from which a guest, or else the host, sees the match.
    pub fn seat_of(&self, guest: Option<Seat>) -> Option<Seat> {
        guest.or(self.viewer)
    }

    fn is_local(&self, seat: Seat) -> bool {
        self.is_person(seat) && self.guests.iter().all(|guest| guest.seat != seat)
    }

    fn is_person(&self, seat: Seat) -> bool {
        self.host.players()[seat.index()] == Player::Human
    }

    pub fn is_to_play(&mut self, seat: Option<Seat>) -> bool {
        self.host.game().deciding() == seat && seat.is_some_and(|seat| self.is_person(seat))
    }

    /// The seat that waits to take the host's screen.
    pub fn handover(&mut self) -> Option<Seat> {
        self.host.game().deciding().filter(|&seat| self.is_local(seat) && self.viewer != Some(seat))
    }

    pub fn seats(&self, for_host: bool, present: &[Seat]) -> Json {
        let describe = |(number, player): (u8, &Player)| match self.guests.iter().find(|guest| guest.seat.0 == number) {
            Some(guest) if *player == Player::Human => json!({
                "player": "guest", "away": !present.contains(&guest.seat), "link": for_host.then_some(&guest.link),
            }),
            _ => json!({ "player": player }),
        };
        (1..).zip(self.host.players()).map(describe).collect()
    }

    /// Why the files as they are now are not all in play.
    pub fn problems(&self) -> Problems {
        let all = self
            .host
            .reload_problems()
            .into_iter()
            .chain(&self.stuck)
            .chain(&self.mishap)
            .chain([&self.dressing.problems]);
        Problems(all.flat_map(|problems| problems.0.clone()).collect())
    }

    /// Has the deciding seat play if an agent has it, unless the match waits for a mended file. Says whether it did.
    pub fn let_agent_play(&mut self) -> bool {
        let is_sound = self.stuck.is_none() && self.host.reload_problems().is_none();
        let is_due = is_sound && self.host.game().deciding().is_some_and(|seat| !self.is_person(seat));
        if is_due {
            self.stuck = self.host.play_suggestion().err().map(Problems::from);
            self.move_on();
        }
        is_due
    }

    /// Takes up edited files, and says whether there is anything to tell.
    pub fn reload(&mut self, assets: &Assets, look: fn(&mut Host) -> Reload) -> bool {
        let reload = look(&mut self.host);
        if matches!(reload, Reload::Applied(_)) || self.pack != *self.host.pack() {
            self.changed = changed_files(&self.pack, self.host.pack()).unwrap_or_default();
            self.move_on();
            self.dress(assets);
            return true;
        }
        reload != Reload::Unchanged
    }

    pub fn answer(&mut self, guest: Option<Seat>, ask: Ask) -> Result<Json, Refusal> {
        let seat = self.seat_of(guest);
        let eyes = seat.or(self.host.game().deciding()).unwrap_or(Seat(1));
        let own = seat.filter(|&seat| guest.is_some() || self.is_local(seat));
        let to_play = self.is_to_play(own);
        let game = self.host.game();
        match ask {
            Ask::Outlook(piece) => {
                return Ok(json!(game.outlook(eyes, PieceId::parse(&piece).ok_or("that is not a piece")?)?));
            }
            Ask::Danger => {
                return Ok(game
                    .danger(eyes)?
                    .into_iter()
                    .map(|(cell, count)| (game.board().name(cell), count))
                    .collect());
            }
            Ask::Sit => self.viewer = Some(self.handover().filter(|_| guest.is_none()).ok_or("nobody is waiting")?),
            Ask::Resign => self.host.resign(own.ok_or("you have no seat")?)?,
            Ask::Undo => self.take_back(own)?,
            _ if !to_play => return Err("it is not your turn".into()),
            Ask::Hint => return Ok(json!(self.host.suggest(&Player::Human)?)),
            Ask::Preview(Plan { first, command }) => {
                let (first, command) = (first.map(|text| game.parse(&text)).transpose()?, game.parse(&command)?);
                return Ok(json!(game.preview(first.as_ref(), &command)?));
            }
            Ask::Redo => {
                let next = self.host.next_redo().map(str::to_owned).filter(|_| self.can_redo(own));
                self.host.play(&next.ok_or("there is nothing to redo")?)?;
            }
            Ask::Play(plan) => return self.play(own, &plan),
        }
        self.move_on();
        Ok(Json::Null)
    }

    /// The command is dropped if the move before it brought a surprise, so that the player can think again.
    fn play(&mut self, seat: Option<Seat>, plan: &Plan) -> Result<Json, Refusal> {
        if let Some(first) = &plan.first {
            let stopped = self.host.play(first)?.iter().any(|report| report.is("stopped"));
            self.move_on();
            if stopped || !self.is_to_play(seat) {
                return Ok(Json::Null);
            }
        }
        self.host.play(&plan.command)?;
        self.move_on();
        Ok(Json::Null)
    }

    /// The match after so many commands as a seat saw it, with the last one's events and the log.
    pub fn replay(&mut self, guest: Option<Seat>, index: usize) -> Result<Json, Refusal> {
        let seat = self.seat_of(guest);
        // A seat counts only the commands that it knows of.
        let known = (1..).zip(self.host.commands()).filter(|(_, played)| played.is_known_to(seat));
        let index = known.take(index).last().map_or(0, |(count, _)| count);
        let snapshot = self.host.snapshot_after(index)?;
        let loaded = self.replayer.take().map_or_else(|| self.pack.load(), Ok)?;
        let loaded = self.replayer.insert(loaded);
        let view = Match::restore(loaded.rules.clone(), loaded.scripts.clone(), &snapshot)?.view(seat)?;
        let last = index.checked_sub(1).and_then(|last| self.host.commands().nth(last));
        let events: Vec<_> = last.iter().flat_map(|played| &played.events).filter_map(|it| it.seen_by(seat)).collect();
        let next = self.host.commands().skip(index).flat_map(|played| &played.events).next();
        let earlier = self.host.log().take_while(|&report| next.is_none_or(|next| !std::ptr::eq(report, next)));
        let log: Vec<_> = earlier.filter_map(|report| report.seen_by(seat)).collect();
        Ok(json!({ "view": view, "events": events, "log": log[log.len().saturating_sub(LOG_LENGTH)..] }))
    }

    fn move_on(&mut self) {
        self.state += 1;
        self.mishap = self.host.take_autosave_problem().map(Problems::from).or(self.mishap.take());
        if !self.host.game().has_secrets() {
            self.viewer = self.handover().or(self.viewer);
        }
    }

    /// How many commands an undo takes back: the seat's last, and what agents did since. Where no
    /// guest plays and nothing is secret, the last person's, who may share the screen.
    fn undo_count(&mut self, seat: Option<Seat>) -> Result<usize, &'static str> {
        let shared = self.guests.is_empty() && !self.host.game().has_secrets();
        let is_over = self.host.game().outcome().is_some();
        let is_own = |played: &Played| if shared { self.is_person(played.seat) } else { Some(played.seat) == seat };
        let last = self.host.commands().rev().enumerate().find(|(_, played)| is_own(played));
        let Some((index, first)) = last.filter(|_| seat.is_some()) else {
            let has_other = self.host.commands().any(|played| played.is_known_to(seat) && self.is_person(played.seat));
            return Err(if has_other { "another player has played since" } else { "there is nothing to undo" });
        };
        let taken = || self.host.commands().rev().take(index + 1);
        // This comes first, because who has played since may be a secret.
        if self.host.undo_limit == Undo::Fair && taken().any(|played| played.is_final_for(first.seat)) {
            return Err("dice were rolled or something was revealed");
        }
        if taken().any(|played| played.seat != first.seat && self.is_person(played.seat)) {
            return Err("another player has played since");
        }
        if !self.guests.is_empty() && is_over {
            return Err("the match is over");
        }
        Ok(index + 1)
    }

    pub fn bar_to_undoing(&mut self, seat: Option<Seat>) -> Option<&'static str> {
        self.undo_count(seat).err()
    }

    fn take_back(&mut self, seat: Option<Seat>) -> Result<(), Refusal> {
        let count = self.undo_count(seat)?;
        self.host.undo(count, self.host.undo_limit)?;
        self.stuck = None;
        Ok(())
    }

    pub fn can_redo(&mut self, seat: Option<Seat>) -> bool {
        self.host.next_redo().is_some() && self.is_to_play(seat)
    }
}
