//! A thread that thinks, so that the dispatcher never waits for an agent or a forecast.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};

use crate::engine::Rejection;
use crate::rules::{Diagnostic, Fault};
use crate::session::{Job, Thinker, Thought};

/// Scripts recurse as deeply here as on the main thread.
const STACK_BYTES: usize = 8 << 20;

type Report = Box<dyn FnOnce(Result<Thought, Rejection>) + Send>;

/// Does one job at a time. Its thread starts with the first job, and ends when it is dropped.
#[derive(Default)]
pub(super) struct Worker {
    jobs: Option<mpsc::Sender<(Job, Arc<AtomicBool>, Report)>>,
    /// Stops the last job.
    cancelled: Arc<AtomicBool>,
}

impl Worker {
    /// Starts on a job in place of any other. `report` is called on the worker's thread, unless the
    /// job is cancelled first.
    ///
    /// # Errors
    /// If the system gives no thread.
    pub fn start(
        &mut self,
        job: Job,
        report: impl FnOnce(Result<Thought, Rejection>) + Send + 'static,
    ) -> Result<(), Fault> {
        self.cancel();
        self.cancelled = Arc::default();
        let jobs = self.jobs.take().map_or_else(spawn, Ok)?;
        // A thread that has died is replaced at the next job.
        jobs.send((job, self.cancelled.clone(), Box::new(report)))
            .map_err(|_| Diagnostic::new("a worker has stopped"))?;
        self.jobs = Some(jobs);
        Ok(())
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.cancel();
    }
}

fn spawn() -> Result<mpsc::Sender<(Job, Arc<AtomicBool>, Report)>, Fault> {
    let (sender, jobs) = mpsc::channel::<(Job, Arc<AtomicBool>, Report)>();
    let work = move || {
        let mut thinker = Thinker::default();
        for (job, cancelled, report) in jobs.into_iter().filter(|entry| !entry.1.load(Ordering::Relaxed)) {
            let thought = thinker.think(job, cancelled.clone());
            if !cancelled.load(Ordering::Relaxed) {
                report(thought);
            }
        }
    };
    let spawned = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work);
    spawned.map(|_| sender).map_err(|error| Diagnostic::new(format!("cannot start a worker: {error}")))
}
