//! What the dispatcher does for each request of a page.

use super::{Dispatcher, Message, Settings, start_job};
use crate::files::IN_BROWSER;
use crate::host::{Host, Player, Reload, Start, Undo, fresh_seed};
use crate::mods::Selection;
use crate::rules::message;
use crate::server::protocol::{Request, Success, Uploaded, stale};
use crate::server::table::Guest;
use crate::server::workshop::ReplyTo;
use crate::server::{lobby, saves, seat_guests};
use crate::session::{self, Answer, Client, Refusal, Response};

impl Dispatcher {
    /// None if the answer will come from a worker.
    pub(super) fn answer(&mut self, connection: u64, id: u64, request: Request) -> Result<Option<Success>, Refusal> {
        let Some(page) = self.connections.get_mut(&connection) else { return Ok(None) };
        if page.client != Client::Screen && !request.is_for_guests() {
            return Err(message!("refusal-host-only").into());
        }
        let table = self.table.as_mut().ok_or_else(|| message!("refusal-no-match"));
        let reply_to = ReplyTo { sender: self.sender.clone(), connection, request: id };
        let Settings { links, usual, .. } = &self.settings;
        match request {
            // This also keeps the workshop's code out of what players download.
            Request::MakeMod { .. } | Request::AddMod { .. } | Request::Workshop { .. } if IN_BROWSER => {
                return Err(message!("refusal-no-workshop").into());
            }
            Request::Lobby => {
                // A page asks for this whenever the mods may have changed.
                self.lister.forget_mods()?;
                return Ok(Some(Success::Shelf(lobby::shelf(&self.assets, usual, links, &page.languages))));
            }
            Request::Describe { mods } => {
                return Ok(Some(Success::Offering(lobby::describe(mods, links, &page.languages)?)));
            }
            Request::Save => return Ok(Some(Success::Text(saves::save(&mut table?.host)?))),
            Request::Saves { search, count } => {
                let sender = self.sender.clone();
                let reply = move |list| _ = sender.send(Message::Listed { connection, request: id, list });
                self.lister.list(search, count, page.languages.clone(), reply)?;
                return Ok(None);
            }
            Request::RenameSave { name, to } => saves::rename(&name, &to)?,
            Request::RemoveMod { key } => crate::mods::remove(&key)?,
            Request::DeleteSave { name } => saves::delete(&name)?,
            Request::DownloadSave { name } => return Ok(Some(Success::Text(saves::download(&name)?))),
            Request::Replay { index } => {
                return Ok(Some(Success::Answer(table?.replay(page.client, index, &page.wording)?)));
            }
            Request::Upload { name, bytes } if saves::is_meant(&name, &bytes) => {
                return Ok(Some(Success::Uploaded(Uploaded::Save(saves::upload(&name, &bytes)?))));
            }
            Request::Upload { name, bytes } => {
                let names = lobby::install(&name, &bytes)?;
                page.send_words(table.ok().as_deref());
                return Ok(Some(Success::Uploaded(Uploaded::Mods(names))));
            }
            Request::Reload => {
                table?;
                let is_news = self.reload(Host::reload);
                let problems = self.table.as_ref().and_then(|table| table.host.reload_problems());
                return problems.map_or(Ok(Some(Success::IsNews(is_news))), |problems| Err(problems.clone().into()));
            }
            Request::At { state, .. } if state != page.feed.number => return Err(stale().into()),
            Request::At { ask, .. } => {
                let response =
                    table?.host.change(|session| session::answer(session, page.client, ask, &page.wording))?;
                let job = match response {
                    Response::Now(answer) => return Ok(Some(Success::Answer(answer))),
                    Response::Later(job) => job,
                };
                let index = usize::from(job.is_preview());
                page.cancel_job(index);
                self.jobs_started += 1;
                page.thinking[index].request = Some((id, self.jobs_started));
                start_job(&mut page.thinking[index].worker, job, self.jobs_started, &self.sender, &self.settings);
                return Ok(None);
            }
            Request::Language { language } => {
                page.languages = vec![language];
                page.start_afresh();
                if table.is_ok() { self.update_pages() } else { page.send_words(None) }
            }
            Request::Shown { state } => page.shown = state.min(page.feed.number),
            Request::Invite { seat } => table?.invite(Guest::new(seat, links)?)?,
            Request::Start { mods, scenario, seats, seed, rewind } => {
                let mut players: Vec<_> = seats.into_iter().map(Player::from).collect();
                let guests = seat_guests(&mut players)?;
                let start = Start { scenario, players, seed: seed.unwrap_or_else(fresh_seed), ..Start::default() };
                let mut host = Host::start(Selection { mods, map: None }, start, Player::ai())?;
                host.undo_limit = if rewind { Undo::Rewind } else { Undo::Fair };
                host.autosave_at_home(None);
                self.open(host, &guests)?;
            }
            Request::Load { name } => {
                let host = saves::load(&name, table.ok().map(|table| &mut table.host))?;
                self.open(host, &[])?;
            }
            Request::Rematch => {
                let host = table?.host.rematch(fresh_seed())?;
                self.follow_with(host);
            }
            Request::PlayScenario { scenario } => {
                let host = table?.host.rematch_in(&scenario, fresh_seed())?;
                self.follow_with(host);
            }
            Request::AddMod { name } => {
                table?;
                let mut added = Reload::Unchanged;
                self.reload(|host| {
                    added = host.add_mod(&name);
                    added.clone()
                });
                if let Reload::Failed(problems) = added {
                    return Err(problems.into());
                }
            }
            Request::MakeMod { name, mods } => {
                let mods = mods.map_or_else(|| table.map(|table| table.host.selection().mods.clone()), Ok)?;
                return page.workshop.make_mod(name, mods, reply_to).map(|()| None);
            }
            Request::Workshop { ask } => {
                return Ok(page.workshop.answer(ask, table?, &self.assets, reply_to)?.map(Success::Workshop));
            }
            Request::Why { ask } => return page.workshop.why(ask, table?, page.client, reply_to).map(|()| None),
            Request::NextChapter => {
                let table = table?;
                if !table.next_chapter(&self.assets)? {
                    return Err(message!("refusal-no-chapter").into());
                }
                let guests = table.host.seating.guests;
                self.show_out_all_but(|seat| guests.contains(seat));
            }
        }
        Ok(Some(Success::Answer(Answer::Done)))
    }
}
