//! A thread for slow work, so that the dispatcher never waits for an agent, a forecast or a modder's tool.
//!
//! A browser gives no threads to a page from a plain file server. There a task is deferred until no request waits.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};

use crate::files::IN_BROWSER;
use crate::rules::{Diagnostic, Fault};

/// Scripts recurse as deeply here as on the main thread.
const STACK_BYTES: usize = 8 << 20;

type Task<Kept> = Box<dyn FnOnce(&mut Kept) + Send>;
/// Takes a task, unless its thread has died.
type Queue<Kept> = Box<dyn Fn(Task<Kept>) -> bool>;

thread_local! {
    static DEFERRED: RefCell<VecDeque<Box<dyn FnOnce()>>> = RefCell::default();
}

/// Does its tasks in turn. Its thread starts with the first, and ends when it is dropped. `Kept` is what stays on
/// that thread from one task to the next, such as a VM.
pub(super) struct Worker<Kept> {
    queue: Option<Queue<Kept>>,
    /// Stops the tasks so far.
    cancelled: Arc<AtomicBool>,
}

impl<Kept: Default + 'static> Worker<Kept> {
    /// Adds a task, which is handed the flag that cancels it.
    ///
    /// # Errors
    /// If the system gives no thread.
    pub fn queue(&mut self, task: impl FnOnce(&mut Kept, Arc<AtomicBool>) + Send + 'static) -> Result<(), Fault> {
        let start = || if IN_BROWSER { Ok(defer()) } else { spawn() };
        let (queue, cancelled) = (self.queue.take().map_or_else(start, Ok)?, self.cancel_flag());
        // A thread that has died is replaced at the next task.
        if !queue(Box::new(|kept| task(kept, cancelled))) {
            return Err(Diagnostic::new("a worker has stopped"));
        }
        self.queue = Some(queue);
        Ok(())
    }
}

impl<Kept> Worker<Kept> {
    /// The flag that the next [`Worker::cancel`] will set.
    pub fn cancel_flag(&self) -> Arc<AtomicBool> {
        self.cancelled.clone()
    }

    pub fn cancel(&mut self) {
        std::mem::take(&mut self.cancelled).store(true, Ordering::Relaxed);
    }
}

impl<Kept> Default for Worker<Kept> {
    fn default() -> Self {
        Self { queue: None, cancelled: Arc::default() }
    }
}

impl<Kept> Drop for Worker<Kept> {
    fn drop(&mut self) {
        self.cancel();
    }
}

fn spawn<Kept: Default + 'static>() -> Result<Queue<Kept>, Fault> {
    let (sender, tasks) = mpsc::channel::<Task<Kept>>();
    let work = move || {
        let mut kept = Kept::default();
        tasks.into_iter().for_each(|task| task(&mut kept));
    };
    let spawned = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work);
    spawned.map_err(|error| Diagnostic::new(format!("cannot start a worker: {error}")))?;
    Ok(Box::new(move |task| sender.send(task).is_ok()))
}

fn defer<Kept: Default + 'static>() -> Queue<Kept> {
    let kept = Rc::new(RefCell::new(Kept::default()));
    Box::new(move |task| {
        let kept = kept.clone();
        DEFERRED.with_borrow_mut(|tasks| tasks.push_back(Box::new(move || task(&mut kept.borrow_mut()))));
        true
    })
}

pub fn has_deferred_task() -> bool {
    DEFERRED.with_borrow(|tasks| !tasks.is_empty())
}

/// Does the oldest, if there is any.
pub fn do_deferred_task() {
    DEFERRED.with_borrow_mut(VecDeque::pop_front).into_iter().for_each(|task| task());
}
