//! How much work scripts may do for one command or question.
//!
//! Work is counted in steps, the same on every machine: a loop turn, a call, or about as much work
//! inside a native function. The count is never part of a match: running out rolls the command back.

use std::cell::Cell;

use super::stopwatch::Stopwatch;
use crate::rules::{Diagnostic, Fault};

const STEPS: i64 = crate::engine::STEPS_PER_COMMAND as i64;
/// How often the stopwatch is asked, while no string is long.
const STEPS_PER_LAP: i64 = 128;
/// One step can read a whole string. With long ones about, laps are short enough to read no more than this.
const BYTES_PER_LAP: usize = 32 << 20;
pub const LONG_TEXT: usize = BYTES_PER_LAP / STEPS_PER_LAP as usize;
const MOST_REQUESTS: u32 = 50_000;

#[derive(Default)]
pub struct Budget {
    steps_left: Cell<i64>,
    /// What `steps_left` will be when the stopwatch is next asked.
    lap_end: Cell<i64>,
    lap_length: Cell<i64>,
    requests: Cell<u32>,
    /// The steps before it was last renewed.
    earlier: Cell<u64>,
    pub stopwatch: Stopwatch,
}

impl Budget {
    pub fn new() -> Self {
        let budget = Self { lap_length: Cell::new(STEPS_PER_LAP), ..Self::default() };
        budget.renew();
        budget
    }

    #[inline]
    pub fn renew(&self) {
        self.earlier.set(self.spent_so_far());
        self.steps_left.set(STEPS);
        self.lap_end.set(STEPS - self.lap_length.get());
        self.requests.set(0);
        self.stopwatch.reset();
    }

    /// Lua has made a string of more than [`LONG_TEXT`] bytes.
    #[cold]
    pub fn note_long_text(&self, bytes: usize) {
        self.lap_length.set(self.lap_length.get().min(lap_length(bytes)));
        self.lap_end.set(self.steps_left.get());
    }

    /// The collector has left this many bytes, so no string is longer.
    pub fn note_collection(&self, bytes: usize) {
        self.lap_length.set(self.lap_length.get().max(lap_length(bytes)));
    }

    /// Starts afresh in the middle of a call, a limited number of times, so that a test which
    /// never ends is stopped too.
    pub fn spend_on_request(&self) -> Result<(), Fault> {
        let requests = self.requests.get() + 1;
        if requests > MOST_REQUESTS {
            return Err(Diagnostic::new(format!("this test has taken more than {MOST_REQUESTS} steps")));
        }
        self.renew();
        self.requests.set(requests);
        Ok(())
    }

    /// Runs `job` on an allowance of its own, in the middle of a call whose count it leaves as it is.
    pub fn aside<T>(&self, job: impl FnOnce() -> T) -> T {
        let (steps_left, requests, earlier) = (self.steps_left.get(), self.requests.get(), self.earlier.get());
        self.renew();
        let result = job();
        self.renew();
        self.steps_left.set(steps_left);
        self.lap_end.set(steps_left);
        self.requests.set(requests);
        self.earlier.set(earlier);
        result
    }

    pub fn spent(&self) -> u64 {
        STEPS.abs_diff(self.steps_left.get())
    }

    #[inline]
    pub fn spent_so_far(&self) -> u64 {
        self.earlier.get() + self.spent()
    }

    /// Counts one step. Returns false once the budget is spent.
    #[inline]
    pub fn tick(&self) -> bool {
        self.steps_left.set(self.steps_left.get() - 1);
        self.steps_left.get() > self.lap_end.get() || self.start_lap()
    }

    #[cold]
    fn start_lap(&self) -> bool {
        let goes_on = self.steps_left.get() > 0 && self.stopwatch.has_time();
        if goes_on {
            self.lap_end.set((self.steps_left.get() - self.lap_length.get()).max(0));
        }
        goes_on
    }

    /// Counts work that a script asked of native code.
    #[inline]
    pub fn charge(&self, steps: usize) -> Result<(), Fault> {
        self.steps_left.set(self.steps_left.get().saturating_sub_unsigned(steps as u64).max(0));
        if self.steps_left.get() > self.lap_end.get() || self.start_lap() { Ok(()) } else { Err(self.exceeded()) }
    }

    #[cold]
    pub fn exceeded(&self) -> Fault {
        let limit = if self.steps_left.get() > 0 {
            format!("{} seconds of processor time", self.stopwatch.allowed().as_secs())
        } else {
            format!("{STEPS} steps")
        };
        Diagnostic::new(format!("the script ran for more than {limit}"))
            .help("look for a loop that never ends".to_owned())
    }
}

fn lap_length(longest_text: usize) -> i64 {
    (BYTES_PER_LAP / longest_text.max(LONG_TEXT)).max(1) as i64
}
