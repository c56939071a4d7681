//! Handing agents' decisions to the copy of the player that thinks, one at a time, so that the game never waits.

use std::error::Error;
use std::sync::atomic::Ordering;
use std::sync::mpsc;

use super::orders::Verdict;
use super::thinking::{Parcel, SentErrand};
use crate::rules::Diagnostic;
use crate::server::{Errand, Message};
use crate::session::{Thinker, Thought};

pub(super) struct Errands {
    waiting: mpsc::Receiver<Errand>,
    dispatcher: mpsc::Sender<Message>,
    running: Option<Errand>,
    /// The hash of the rules that the other copy has the mods of.
    sent_rules: Option<String>,
}

impl Errands {
    pub fn new(waiting: mpsc::Receiver<Errand>, dispatcher: mpsc::Sender<Message>) -> Self {
        Self { waiting, dispatcher, running: None, sent_rules: None }
    }

    /// Whether the running one is no longer wanted. No flag reaches the other copy, so that must be started afresh.
    pub fn drop_cancelled(&mut self) -> bool {
        let is_cancelled = self.running.take_if(|errand| errand.cancelled.load(Ordering::Relaxed)).is_some();
        self.sent_rules.take_if(|_| is_cancelled);
        is_cancelled
    }

    /// The next one as it is sent, unless one is running.
    pub fn next(&mut self) -> Result<Option<String>, Box<dyn Error>> {
        if self.running.is_some() {
            return Ok(None);
        }
        self.running = self.waiting.try_iter().find(|errand| !errand.cancelled.load(Ordering::Relaxed));
        let Some(Errand { job, .. }) = &self.running else { return Ok(None) };
        let decision = job.decision().ok_or("a forecast cannot be sent")?;
        let are_rules_new = self.sent_rules.replace(decision.rules.clone()).as_ref() != Some(&decision.rules);
        let parcel = are_rules_new.then(|| Parcel::of(job.pack()));
        Ok(Some(serde_json::to_string(&SentErrand { decision, parcel })?))
    }

    pub fn finish(&mut self, verdict: &Verdict) {
        let Some(Errand { job, number, cancelled }) = self.running.take() else { return };
        let thought = match verdict {
            Verdict::Command(text) => Ok(Thought::Command(text.clone())),
            // A script fails here as it did there, and here the error has its place in the mods.
            Verdict::Failed => Thinker::default().think(job, cancelled),
            Verdict::Crashed(why) => {
                self.sent_rules = None;
                Err(Diagnostic::new(format!("the browser has stopped the AI: {why}")).into())
            }
        };
        _ = self.dispatcher.send(Message::Thought { job: number, thought });
    }
}
