//! Stops a script whose single steps are so slow that counting them would take hours, such as one
//! that compares two huge strings in a loop. Luau reports such a step as it does any other.
//!
//! What decides is the processor time of this thread, which does not pass while other programs run.
//! Reading it takes a system call, so the ordinary clock only says when it is worth reading.

use std::cell::Cell;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

/// A browser has only the ordinary clock, runs no native code, and may be on a slow phone.
const ALLOWED: Duration = Duration::from_secs(if crate::files::IN_BROWSER { 10 } else { 2 });
/// Nearly all commands end before this, and never read the processor time.
const FIRST_READING: Duration = Duration::from_millis(10);
const SLOW_LAP: Duration = Duration::from_millis(1);
/// One call can sweep the whole board, so each so many cells earn the time again.
const CELLS_PER_ALLOWANCE: usize = 1 << 18;

#[derive(Default)]
pub struct Stopwatch {
    lap_start: Cell<Option<Instant>>,
    /// Whether scripts have paused in this lap. It then holds time that is not theirs, and does not count.
    has_paused: Cell<bool>,
    /// Set after a slow lap that did not count, so that many short calls cannot go untimed.
    times_each_call: Cell<bool>,
    /// The laps that counted, by the ordinary clock.
    in_scripts: Cell<Duration>,
    /// What `in_scripts` must reach before the processor time is read again.
    next_reading: Cell<Duration>,
    first_reading: Cell<Option<ThreadTime>>,
    extra_allowances: Cell<u32>,
    /// How many times slower than usual scripts run, less one.
    slowdown: Cell<u32>,
}

#[expect(clippy::disallowed_methods, reason = "the clock only says when to read the processor time")]
impl Stopwatch {
    pub fn allow_for_board(&self, cells: usize) {
        self.extra_allowances.set((cells / CELLS_PER_ALLOWANCE) as u32);
    }

    pub fn allow_for_slowdown(&self, times: u32) {
        self.slowdown.set(times - 1);
    }

    pub fn allowed(&self) -> Duration {
        ALLOWED * (1 + self.extra_allowances.get()) * (1 + self.slowdown.get())
    }

    #[inline]
    pub fn reset(&self) {
        if self.lap_start.take().is_some() {
            self.times_each_call.set(false);
            self.in_scripts.take();
            self.next_reading.take();
            self.first_reading.take();
        }
    }

    /// Scripts start to run.
    #[inline]
    pub fn resume(&self) {
        if self.times_each_call.get() {
            self.end_lap();
        }
    }

    /// Scripts stop running, for now.
    #[inline]
    pub fn pause(&self) {
        if self.times_each_call.get() {
            self.end_lap();
        }
        self.has_paused.set(true);
    }

    /// Whether the running script may go on.
    pub fn has_time(&self) -> bool {
        self.end_lap();
        if self.in_scripts.get() < self.next_reading.get().max(FIRST_READING) {
            return true;
        }
        let now = ThreadTime::now();
        let first = self.first_reading.get().unwrap_or(now);
        self.first_reading.set(Some(first));
        let left = self.allowed().saturating_sub(now.duration_since(first));
        self.next_reading.set(self.in_scripts.get() + left);
        !left.is_zero()
    }

    fn end_lap(&self) {
        let now = Instant::now();
        let lap = now - self.lap_start.replace(Some(now)).unwrap_or(now);
        if !self.has_paused.take() {
            self.in_scripts.set(self.in_scripts.get() + lap);
        } else if lap > SLOW_LAP {
            self.times_each_call.set(true);
        }
    }
}
