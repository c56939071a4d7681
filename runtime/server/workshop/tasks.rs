//! One page's slow requests, each on a thread for its sort, so that a long one holds up no other.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};

use super::protocol::{Lane, WorkshopAnswer};
use crate::lab::Probe;
use crate::mods::Pack;
use crate::present::Wording;
use crate::rules::{Problems, message};
use crate::server::dispatcher::Message;
use crate::server::protocol::stale;
use crate::server::table::Table;
use crate::server::worker::Worker;
use crate::session::Refusal;

/// The most requests of one page that may wait for its workers.
const MOST_WAITING: usize = 64;

/// What is left to do on the dispatcher's thread when a task is over, with the match and the page's language.
pub struct Finish(Box<Finishing>);

type Finishing = dyn FnOnce(Option<&mut Table>, &Wording) -> Result<WorkshopAnswer, Refusal> + Send;

impl Finish {
    pub fn new(
        finish: impl FnOnce(Option<&mut Table>, &Wording) -> Result<WorkshopAnswer, Refusal> + Send + 'static,
    ) -> Self {
        Self(Box::new(finish))
    }

    /// Nothing is left but to reply.
    pub fn with(answer: WorkshopAnswer) -> Self {
        Self::new(|_, _| Ok(answer))
    }

    pub fn run(self, table: Option<&mut Table>, wording: &Wording) -> Result<WorkshopAnswer, Refusal> {
        self.0(table, wording)
    }
}

#[derive(Default)]
pub struct Tasks {
    workers: BTreeMap<Lane, Worker<KeptProbe>>,
    /// Each task holds a copy until it is over.
    waiting: Arc<()>,
}

/// The VM of the last task. The console's globals are in it.
#[derive(Default)]
pub struct KeptProbe(Option<(Pack, Probe)>);

impl KeptProbe {
    /// Any change of the files makes a new one, since even a comment moves the lines that it reports.
    pub fn of(&mut self, pack: &Pack) -> Result<&Probe, Problems> {
        let kept = self.0.take().filter(|kept| kept.0 == *pack);
        Ok(&self.0.insert(kept.map_or_else(|| Probe::new(pack).map(|probe| (pack.clone(), probe)), Ok)?).1)
    }
}

/// The way back to the page that has asked.
#[derive(Clone)]
pub struct ReplyTo {
    pub sender: mpsc::Sender<Message>,
    pub connection: u64,
    pub request: u64,
}

/// What a task has on its thread.
pub struct Context<'a> {
    pub probe: &'a mut KeptProbe,
    pub cancelled: Arc<AtomicBool>,
    reply_to: &'a ReplyTo,
}

impl Context<'_> {
    pub fn report(&self, done: u64, total: Option<u64>) {
        let ReplyTo { ref sender, connection, request } = *self.reply_to;
        _ = sender.send(Message::Progressed { connection, request, done, total });
    }
}

impl Tasks {
    /// Edits and lines of Lua are done in turn. Any other task takes the place of the last of its lane.
    pub fn start(
        &mut self,
        lane: Lane,
        reply_to: ReplyTo,
        task: impl FnOnce(Context) -> Result<Finish, Refusal> + Send + 'static,
    ) -> Result<(), Refusal> {
        if Arc::strong_count(&self.waiting) > MOST_WAITING {
            return Err(message!("refusal-busy").into());
        }
        let (is_in_turn, waiting) = (matches!(lane, Lane::Files | Lane::Console), self.waiting.clone());
        if !is_in_turn {
            self.cancel(lane);
        }
        Ok(self.workers.entry(lane).or_default().queue(move |probe, cancelled| {
            let is_wanted = || !cancelled.load(Ordering::Relaxed);
            let result =
                is_wanted().then(|| task(Context { probe, cancelled: cancelled.clone(), reply_to: &reply_to }));
            // A file that has been written is told of, however late the page changed its mind.
            let result = result.filter(|_| is_in_turn || is_wanted()).unwrap_or_else(|| Err(stale().into()));
            drop(waiting);
            _ = reply_to.sender.send(Message::Worked {
                connection: reply_to.connection,
                request: reply_to.request,
                result,
            });
        })?)
    }

    pub fn cancel(&mut self, lane: Lane) {
        self.workers.get_mut(&lane).into_iter().for_each(Worker::cancel);
    }
}
