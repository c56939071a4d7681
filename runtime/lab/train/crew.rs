//! Threads that each keep a match, with its VM, from one batch to the next.

use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread::JoinHandle;

use crate::ai::Agent;
use crate::engine::Match;
use crate::host::Start;
use crate::lab::simulate::WORKER_STACK;
use crate::mods::Pack;
use crate::rules::{Diagnostic, Fault, Problems};

type Task = Box<dyn FnOnce(&mut Match) + Send>;

pub(super) struct Crew {
    tasks: Option<mpsc::Sender<Task>>,
    threads: Vec<JoinHandle<()>>,
}

/// A match in which every seat keeps the memory of the game's AI.
pub(super) fn set_up(pack: &Pack, start: &Start) -> Result<Match, Problems> {
    let (loaded, mut start) = (pack.load()?, start.clone());
    start.seat_by_default(&loaded.rules, crate::host::Player::ai(), crate::host::Player::ai())?;
    let mut setup = start.setup(&loaded.rules)?;
    setup.minds.fill(Agent::Scripted(loaded.rules.game.ai).mind(&loaded.rules));
    Ok(loaded.start(setup)?)
}

impl Crew {
    /// The caller has seen that the match starts.
    pub fn new(pack: &Pack, start: &Start, jobs: usize) -> Result<Self, Fault> {
        let (sender, tasks) = mpsc::channel::<Task>();
        let (tasks, mut crew) = (Arc::new(Mutex::new(tasks)), Self { tasks: Some(sender), threads: Vec::new() });
        for _ in 0..jobs {
            let (pack, start, tasks) = (pack.clone(), start.clone(), tasks.clone());
            let thread = std::thread::Builder::new().stack_size(WORKER_STACK).spawn(move || {
                let Ok(mut game) = set_up(&pack, &start) else { return };
                let next = || tasks.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
                std::iter::from_fn(next).for_each(|task| task(&mut game));
            });
            crew.threads
                .push(thread.map_err(|error| Diagnostic::new(format!("cannot start {jobs} threads: {error}")))?);
        }
        Ok(crew)
    }

    /// Runs `play` for each index below `count`, and returns the results in order.
    pub fn map<T: Send + 'static>(
        &self,
        count: u64,
        play: impl Fn(&mut Match, u64) -> Result<T, Fault> + Send + Sync + 'static,
    ) -> Result<Vec<T>, Fault> {
        let (play, lost) = (Arc::new(play), || Diagnostic::new("a thread of the training has stopped"));
        let mut answers = Vec::new();
        for index in 0..count {
            let (play, (sender, answer)) = (play.clone(), mpsc::channel());
            let task: Task = Box::new(move |game| _ = sender.send(play(game, index)));
            self.tasks.as_ref().and_then(|tasks| tasks.send(task).ok()).ok_or_else(lost)?;
            answers.push(answer);
        }
        answers.iter().map(|answer| answer.recv().map_err(|_| lost())?).collect()
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        self.tasks = None;
        self.threads.drain(..).for_each(|thread| _ = thread.join());
    }
}
