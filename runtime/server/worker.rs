//! A thread for slow work, so that the dispatcher never waits for an agent, a forecast or a modder's tool.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};

use crate::rules::{Diagnostic, Fault};

/// Scripts recurse as deeply here as on the main thread.
const STACK_BYTES: usize = 8 << 20;

type Task<Kept> = Box<dyn FnOnce(&mut Kept) + Send>;

/// Does its tasks in turn. Its thread starts with the first, and ends when it is dropped. `Kept` is what stays on
/// that thread from one task to the next, such as a VM.
pub(super) struct Worker<Kept> {
    tasks: Option<mpsc::Sender<Task<Kept>>>,
    /// Stops the tasks so far.
    cancelled: Arc<AtomicBool>,
}

impl<Kept: Default + 'static> Worker<Kept> {
    /// Adds a task, which is handed the flag that cancels it.
    ///
    /// # Errors
    /// If the system gives no thread.
    pub fn queue(&mut self, task: impl FnOnce(&mut Kept, Arc<AtomicBool>) + Send + 'static) -> Result<(), Fault> {
        let (tasks, cancelled) = (self.tasks.take().map_or_else(spawn, Ok)?, self.cancelled.clone());
        // A thread that has died is replaced at the next task.
        tasks.send(Box::new(|kept| task(kept, cancelled))).map_err(|_| Diagnostic::new("a worker has stopped"))?;
        self.tasks = Some(tasks);
        Ok(())
    }
}

impl<Kept> Worker<Kept> {
    pub fn cancel(&mut self) {
        std::mem::take(&mut self.cancelled).store(true, Ordering::Relaxed);
    }
}

impl<Kept> Default for Worker<Kept> {
    fn default() -> Self {
        Self { tasks: None, cancelled: Arc::default() }
    }
}

impl<Kept> Drop for Worker<Kept> {
    fn drop(&mut self) {
        self.cancel();
    }
}

fn spawn<Kept: Default + 'static>() -> Result<mpsc::Sender<Task<Kept>>, Fault> {
    let (sender, tasks) = mpsc::channel::<Task<Kept>>();
    let work = move || {
        let mut kept = Kept::default();
        tasks.into_iter().for_each(|task| task(&mut kept));
    };
    let spawned = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work);
    spawned.map(|_| sender).map_err(|error| Diagnostic::new(format!("cannot start a worker: {error}")))
}
