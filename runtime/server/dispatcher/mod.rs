//! The thread that owns the match. It answers pages one request at a time, and hands all that is
//! slow to workers.

mod requests;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};

use super::connection::{Connection, Outbox};
use super::links::Links;
use super::media::Assets;
use super::protocol::{Envelope, Push, Success};
use super::save_list::{SaveList, SaveLister};
use super::table::{Guest, Table};
use super::worker::Worker;
use super::workshop::Finish;
use crate::engine::Rejection;
use crate::files::IN_BROWSER;
use crate::host::{Host, Reload, Undo};
use crate::rules::{Fault, Problems, Seat};
use crate::session::{self, Client, Job, Refusal, Thinker, Thought};

/// How many states agents may be ahead of the quickest page, so that they think while it animates
/// and a reload still reaches a match that is being watched.
const LEAD: u64 = 3;
/// The most pages of one guest, or of the host. One more takes the place of the oldest.
const MOST_PAGES: usize = 6;

pub enum Message {
    Arrived {
        connection: u64,
        guest_key: Option<String>,
        languages: Vec<String>,
        outbox: Outbox,
    },
    Asked {
        connection: u64,
        envelope: Envelope,
        /// It is dropped once the request has been taken up.
        permit: Box<dyn Send>,
    },
    Left {
        connection: u64,
    },
    FilesChanged,
    /// The answer to a page's request for saves is ready.
    Listed {
        connection: u64,
        request: u64,
        list: SaveList,
    },
    /// A task of a page's workshop has come so far.
    Progressed {
        connection: u64,
        request: u64,
        done: u64,
        total: Option<u64>,
    },
    /// It is over.
    Worked {
        connection: u64,
        request: u64,
        result: Result<Finish, Refusal>,
    },
    /// A worker has finished the job with this number.
    Thought {
        job: u64,
        thought: Result<Thought, Rejection>,
    },
}

/// What differs from one server to another.
pub struct Settings {
    pub links: Links,
    /// Whether all matches can be undone past dice.
    pub rewind: bool,
    /// The ids of the mods that the lobby has chosen at first: a game, and then any add-ons.
    pub usual: Vec<String>,
    /// Where agents' decisions go, if no thread is to make them.
    pub errands: Option<mpsc::Sender<Errand>>,
}

/// A job, whose thought is to come back as a [`Message::Thought`] unless it is cancelled.
pub struct Errand {
    pub job: Job,
    pub number: u64,
    pub cancelled: Arc<AtomicBool>,
}

pub struct Dispatcher {
    pub assets: Assets,
    pub sender: mpsc::Sender<Message>,
    settings: Settings,
    connections: BTreeMap<u64, Connection>,
    table: Option<Table>,
    lister: SaveLister,
    agents: Worker<Thinker>,
    /// The number of the job that `agents` is busy with.
    agent_job: Option<u64>,
    jobs_started: u64,
}

impl Dispatcher {
    pub fn new(settings: Settings, sender: mpsc::Sender<Message>) -> Self {
        let (assets, connections, table, lister, agents, agent_job, jobs_started) = Default::default();
        Self { assets, sender, settings, connections, table, lister, agents, agent_job, jobs_started }
    }

    pub fn take(&mut self, message: Message) {
        self.handle(message);
        self.start_agent();
    }

    /// The save that holds the match as it is now.
    pub fn saved_in(&mut self) -> Option<&Path> {
        self.table.as_mut()?.host.saved_in()
    }

    /// Tells the pages why no match was opened for them.
    pub fn tell_unopened(&mut self, problems: &Problems) {
        for page in self.connections.values_mut() {
            page.send(&Push::Unopened(Box::new(page.refused(problems.clone().into()))));
        }
    }

    fn handle(&mut self, message: Message) {
        let before = self.version();
        match message {
            Message::Arrived { connection, guest_key, languages, outbox } => {
                self.admit(connection, guest_key.as_deref(), Connection::new(Client::Screen, languages, outbox));
            }
            Message::Left { connection } => {
                if self.connections.remove(&connection).is_some_and(|left| left.client != Client::Screen) {
                    self.update_pages();
                }
            }
            Message::FilesChanged => _ = self.reload(Host::reload_if_changed),
            Message::Listed { connection, request, list } => {
                if let Some(page) = self.connections.get_mut(&connection) {
                    page.reply(request, Ok(Success::Saves(list)));
                }
            }
            Message::Thought { job, thought } => self.take_thought(job, thought),
            Message::Progressed { connection, request, done, total } => {
                if let Some(page) = self.connections.get_mut(&connection) {
                    page.send(&Push::Progress { id: request, done, total });
                }
            }
            Message::Worked { connection, request, result } => {
                let Some(page) = self.connections.get(&connection) else { return };
                let answer = result.and_then(|finish| finish.run(self.table.as_mut(), &page.wording));
                let answer = answer.map(Success::Workshop);
                return self.reply(before, connection, request, Some(answer));
            }
            Message::Asked { connection, envelope: Envelope { id, request }, permit } => {
                let answer = request.and_then(|request| self.answer(connection, id, request)).transpose();
                self.reply(before, connection, id, answer);
                return drop(permit);
            }
        }
        self.catch_up(before);
    }

    /// The new state goes first, so that a page which has its reply is never behind.
    fn reply(
        &mut self,
        before: Option<(u64, u64)>,
        connection: u64,
        id: u64,
        answer: Option<Result<Success, Refusal>>,
    ) {
        self.catch_up(before);
        if let Some((connection, answer)) = self.connections.get_mut(&connection).zip(answer) {
            connection.reply(id, answer);
        }
    }

    fn version(&self) -> Option<(u64, u64)> {
        self.table.as_ref().map(Table::version)
    }

    /// If the match has changed, stops all thinking about it as it was, and tells the pages.
    fn catch_up(&mut self, before: Option<(u64, u64)>) {
        if self.version() != before {
            self.agents.cancel();
            self.agent_job = None;
            self.update_pages();
            self.connections.values_mut().for_each(Connection::cancel_thinking);
        }
    }

    fn update_pages(&mut self) {
        self.connections.retain(|_, connection| connection.is_connected());
        let seat =
            |connection: &Connection| if let Client::Guest(seat) = connection.client { Some(seat) } else { None };
        let present: Vec<_> = self.connections.values().filter_map(seat).collect();
        if let Some(table) = &mut self.table {
            self.connections.values_mut().for_each(|connection| connection.update(table, &present));
        }
    }

    /// Sets the deciding seat's agent thinking, unless the pages are far behind or a file is broken.
    fn start_agent(&mut self) {
        let is_watched = self.connections.values().any(|page| page.feed.number < page.shown + LEAD);
        let table = self.table.as_mut().filter(|table| is_watched && table.host.reload_problems().is_none());
        if let Some(job) = table.filter(|_| self.agent_job.is_none()).and_then(|table| table.host.agent_job()) {
            self.jobs_started += 1;
            self.agent_job = Some(self.jobs_started);
            start_job(&mut self.agents, job, self.jobs_started, &self.sender, &self.settings);
        }
    }

    /// A thought that nobody waits for is about a state that has passed.
    fn take_thought(&mut self, job: u64, thought: Result<Thought, Rejection>) {
        let Some(table) = &mut self.table else { return };
        if self.agent_job.take_if(|waited| *waited == job).is_some() {
            return table.host.change(|session| session.play_for_agent(thought));
        }
        for connection in self.connections.values_mut() {
            let mut requests = connection.thinking.iter_mut().map(|thinking| &mut thinking.request);
            if let Some((id, _)) = requests.find_map(|request| request.take_if(|waited| waited.1 == job)) {
                let answer = session::answer_thought(&mut table.host, connection.client, thought, &connection.wording);
                return connection.reply(id, answer.map(Success::Answer));
            }
        }
    }

    fn admit(&mut self, id: u64, guest_key: Option<&str>, mut connection: Connection) {
        if let Some(key) = guest_key {
            let seat = self
                .table
                .iter()
                .flat_map(|table| &table.guests)
                .find(|guest| guest.key.is(key))
                .map(|guest| guest.seat);
            // A stranger gets the words that a guest does, to read its refusal in.
            connection.client = Client::Guest(seat.unwrap_or(Seat(1)));
            if seat.is_none() {
                connection.send_words(None);
                return connection.send(&Push::Denied);
            }
        }
        if self.table.is_none() {
            connection.send_words(None);
        }
        connection.send(&Push::Welcome { playing: self.table.is_some() });
        let client = connection.client;
        self.connections.insert(id, connection);
        let fellows = self.connections.iter().rev().filter(|(_, other)| other.client == client);
        if let Some(mut oldest) = fellows.map(|(&id, _)| id).nth(MOST_PAGES).and_then(|id| self.connections.remove(&id))
        {
            oldest.send(&Push::Denied);
        }
        self.update_pages();
    }

    /// Takes up edited files. Returns whether there was anything to tell.
    fn reload(&mut self, look: impl FnOnce(&mut Host) -> Reload) -> bool {
        let is_news = self.table.as_mut().is_some_and(|table| table.reload(&self.assets, look));
        if is_news {
            self.update_pages();
        }
        is_news
    }

    /// Opens a match, with new links for `guests` and the old ones for those of its save.
    pub fn open(&mut self, host: Host, guests: &[Seat]) -> Result<(), Fault> {
        let invited: Vec<_> =
            guests.iter().map(|&seat| Guest::new(seat, &self.settings.links)).collect::<Result<_, _>>()?;
        let guests = [Guest::returning(&host, &self.settings.links)?, invited].concat();
        self.seat(host, guests);
        Ok(())
    }

    /// Opens a match in the place of this one. Guests keep their links if it has their seats.
    fn follow_with(&mut self, mut host: Host) {
        let guests = self.table.iter().flat_map(|table| &table.guests);
        let guests = guests.filter(|guest| guest.seat.index() < host.players().len()).cloned().collect();
        host.autosave_at_home(None);
        self.seat(host, guests);
    }

    fn seat(&mut self, mut host: Host, guests: Vec<Guest>) {
        let (former, number) =
            self.table.as_ref().map(|table| (table.guests.clone(), table.number)).unwrap_or_default();
        self.show_out_all_but(|seat| former.iter().any(|old| old.seat == seat && guests.contains(old)));
        if self.settings.rewind {
            host.undo_limit = Undo::Rewind;
        }
        let waker = self.sender.clone();
        // Nothing else can write to the files that a browser holds.
        let unwatched = if IN_BROWSER { None } else { host.watch(move || _ = waker.send(Message::FilesChanged)).err() };
        self.table.insert(Table::new(host, guests, number + 1, &self.assets, &self.settings.links)).unwatched =
            unwatched;
    }

    /// Closes the pages of the guests whose links no longer hold.
    fn show_out_all_but(&mut self, stays: impl Fn(Seat) -> bool) {
        let must_go = |_: &u64, page: &mut Connection| matches!(page.client, Client::Guest(seat) if !stays(seat));
        for (_, mut page) in self.connections.extract_if(.., must_go) {
            page.send(&Push::Denied);
        }
    }
}

/// Has the job's thought, or why it cannot start, come back as a message.
fn start_job(worker: &mut Worker<Thinker>, job: Job, number: u64, sender: &mpsc::Sender<Message>, settings: &Settings) {
    let from_worker = sender.clone();
    worker.cancel();
    if let Some(errands) = settings.errands.as_ref().filter(|_| !job.is_preview()) {
        _ = errands.send(Errand { job, number, cancelled: worker.cancel_flag() });
        return;
    }
    let queued = worker.queue(move |thinker, cancelled| {
        let is_wanted = || !cancelled.load(Ordering::Relaxed);
        if let Some(thought) = is_wanted().then(|| thinker.think(job, cancelled.clone())).filter(|_| is_wanted()) {
            _ = from_worker.send(Message::Thought { job: number, thought });
        }
    });
    if let Err(fault) = queued {
        _ = sender.send(Message::Thought { job: number, thought: Err(fault.into()) });
    }
}
