//! One connected page. Everything that it is sent goes through here.

use super::lobby::available_mods;
use super::protocol::{Push, Refused, Reply, ReplyResult, Rules, Success, stale};
use super::table::Table;
use super::worker::Worker;
use super::workshop::{Workshop, folders};
use crate::files::IN_BROWSER;
use crate::present::{PageWords, Rulebook, Wording};
use crate::rules::{Problems, Seat, message};
use crate::session::{Client, Feed, Problem, Refusal, Thinker};

/// Takes a message for a page, unless the page has fallen too far behind. Dropping it closes the connection.
pub type Outbox = Box<dyn FnMut(String) -> bool + Send>;

pub(super) struct Connection {
    pub client: Client,
    /// The languages that it prefers, the best first.
    pub languages: Vec<String>,
    pub wording: Wording,
    pub feed: Feed,
    /// The number of the last state that it has finished animating.
    pub shown: u64,
    /// One for forecasts and one for hints, so that neither waits for the other.
    pub thinking: [Thinking; 2],
    pub workshop: Workshop,
    /// None once it has fallen too far behind.
    outbox: Option<Outbox>,
    /// The match and the edition of the rules that it has.
    rules: Option<(u64, u64)>,
    problems: Problems,
    trouble: Option<String>,
}

#[derive(Default)]
pub(super) struct Thinking {
    pub worker: Worker<Thinker>,
    /// The id of the request that the worker is busy with, and the number of that job.
    pub request: Option<(u64, u64)>,
}

impl Connection {
    pub fn new(client: Client, languages: Vec<String>, outbox: Outbox) -> Self {
        let (wording, feed, shown, thinking, workshop, rules, problems) = Default::default();
        Self {
            client,
            languages,
            wording,
            feed,
            shown,
            thinking,
            workshop,
            outbox: Some(outbox),
            rules,
            problems,
            trouble: None,
        }
    }

    pub fn is_connected(&self) -> bool {
        self.outbox.is_some()
    }

    pub fn send(&mut self, push: &Push) {
        self.outbox.take_if(|outbox| !outbox(push.to_text()));
    }

    pub fn reply(&mut self, id: u64, answer: Result<Success, Refusal>) {
        let result =
            answer.map_or_else(|refusal| ReplyResult::Refused(self.refused(refusal)), |ok| ReplyResult::Done { ok });
        self.send(&Push::Reply(Box::new(Reply { id, result })));
    }

    /// A script's error may quote a secret or name the host's files, so a guest is not shown it.
    pub fn refused(&self, refusal: Refusal) -> Refused {
        let (refusal, problems) = match refusal {
            Refusal::Because(reason) => (reason, None),
            Refusal::Broken(problems) => {
                (message!("refusal-mod-failed"), Some(problems).filter(|_| self.client == Client::Screen))
            }
        };
        let first = problems.iter().flat_map(|problems| &problems.0).next();
        Refused {
            error: first.map_or_else(|| self.wording.say(&refusal), |problem| problem.message.clone()),
            stale: refusal == stale(),
            refusal,
            problems: problems.as_ref().map(Problem::list),
        }
    }

    /// Stops the work that the page has asked for, which is about a state that has passed.
    pub fn cancel_thinking(&mut self) {
        (0..self.thinking.len()).for_each(|index| self.cancel_job(index));
    }

    pub fn cancel_job(&mut self, index: usize) {
        if let Some((id, _)) = self.thinking[index].request.take() {
            self.thinking[index].worker.cancel();
            self.reply(id, Err(stale().into()));
        }
    }

    /// Sends the page's own words. The host can also choose a language that a mod outside the match brings.
    pub fn send_words(&mut self, table: Option<&Table>) {
        let others = if self.client == Client::Screen { available_mods().0 } else { Vec::new() };
        let in_play = table.map_or(&[][..], |table| table.host.pack().mods());
        let others = others.iter().filter(|other| in_play.iter().all(|each| each.manifest.id != other.manifest.id));
        let wording = Wording::new(&self.languages, others.clone().chain(in_play));
        self.send(&Push::Words(PageWords::new(&wording, Wording::languages(others.chain(in_play)))));
        let rules = table.map(|table| table.host.game.rules());
        self.wording = rules.into_iter().fold(wording, |wording, rules| wording.for_rules(rules).without_ids(rules));
    }

    /// Has the next update tell everything again.
    pub fn start_afresh(&mut self) {
        self.rules = None;
    }

    /// Sends the match as this page's seat knows it. `present` are the guests who are connected.
    pub fn update(&mut self, table: &mut Table, present: &[Seat]) {
        let known = self.rules.replace((table.number, table.edition));
        if known != self.rules {
            let is_same_match = known.is_some_and(|known| known.0 == table.number);
            if is_same_match {
                self.feed.repeat()
            } else {
                self.feed.start_afresh()
            }
            // The page closes its overlay at new rules, so what is still wrong is told again.
            self.problems = Problems::default();
            self.send_words(Some(table));
            self.send(&Push::Rules(Box::new(Rules {
                match_number: table.number,
                rulebook: Rulebook::of(&table.host.game, &self.wording),
                media: table.media.clone(),
                tiles: table.tiles.clone(),
                changed: if is_same_match && self.client == Client::Screen {
                    table.changed.clone()
                } else {
                    Vec::new()
                },
                other_origins: if self.client == Client::Screen { table.other_origins.clone() } else { Vec::new() },
                folders: if self.client == Client::Screen && !IN_BROWSER {
                    folders(table.host.pack())
                } else {
                    Vec::new()
                },
            })));
        }
        let (mut problems, seats) = (table.problems(), table.seats(self.client, present, &self.wording));
        if let Some(state) = problems.keep(self.feed.next(&mut table.host, self.client, seats, &self.wording)).flatten()
        {
            self.send(&Push::State(Box::new(state)));
        }
        let trouble =
            table.trouble().filter(|_| self.client == Client::Screen).map(|trouble| self.wording.say(&trouble));
        if std::mem::replace(&mut self.trouble, trouble.clone()) != trouble {
            self.send(&Push::Trouble { text: trouble });
        }
        if problems != self.problems {
            let details = if self.client == Client::Screen { Problem::list(&problems) } else { Vec::new() };
            self.send(&Push::Problems { broken: !problems.0.is_empty(), problems: details });
            self.problems = problems;
        }
    }
}
