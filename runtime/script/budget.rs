//! How much work scripts may do for one command or question.
//!
//! Fuel counts loop turns and calls, and is the same on every machine. It cannot see how long one
//! call takes, so a watchdog also limits time. Neither is ever part of a match: running out rolls
//! the command back.

use std::cell::Cell;
use std::sync::Once;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use crate::rules::{Diagnostic, Fault};

const FUEL: i64 = 30_000_000;
const BEAT: Duration = Duration::from_millis(50);
const BEATS: u64 = 26;
/// One call can sweep the whole board, so each so many cells earn the time again.
const CELLS_PER_ALLOWANCE: usize = 1 << 18;
const MOST_REQUESTS: u32 = 50_000;

/// Counts beats, not clock time, so that a process which was suspended is not taken for a slow one.
static HEARTBEAT: AtomicU64 = AtomicU64::new(0);

#[derive(Default)]
pub struct Budget {
    fuel: Cell<i64>,
    /// The beat at which time runs out while scripts run; between calls, the beats that are left.
    time: Cell<u64>,
    /// The beats that a large board adds.
    extra_beats: Cell<u64>,
    requests: Cell<u32>,
}

impl Budget {
    pub fn new() -> Self {
        static WATCHDOG: Once = Once::new();
        WATCHDOG.call_once(|| {
            std::thread::spawn(|| {
                loop {
                    std::thread::sleep(BEAT);
                    HEARTBEAT.fetch_add(1, Ordering::Relaxed);
                }
            });
        });
        let budget = Self::default();
        budget.renew();
        budget
    }

    pub fn allow_for_board(&self, cells: usize) {
        self.extra_beats.set(BEATS * (cells / CELLS_PER_ALLOWANCE) as u64);
    }

    #[inline]
    pub fn renew(&self) {
        self.fuel.set(FUEL);
        self.time.set(BEATS + self.extra_beats.get());
        self.requests.set(0);
    }

    #[inline]
    pub fn start_clock(&self) {
        self.time.set(self.time.get() + HEARTBEAT.load(Ordering::Relaxed));
    }

    #[inline]
    pub fn stop_clock(&self) {
        self.time.set(self.time.get().saturating_sub(HEARTBEAT.load(Ordering::Relaxed)));
    }

    /// Starts afresh in the middle of a call, a limited number of times, so that a test which
    /// never ends is stopped too.
    pub fn spend_on_request(&self) -> Result<(), Fault> {
        let requests = self.requests.get() + 1;
        if requests > MOST_REQUESTS {
            return Err(Diagnostic::new(format!("this test has taken more than {MOST_REQUESTS} steps")));
        }
        self.renew();
        self.start_clock();
        self.requests.set(requests);
        Ok(())
    }

    pub fn spent(&self) -> u64 {
        FUEL.abs_diff(self.fuel.get())
    }

    /// Uses one unit of fuel. Returns false once the budget is spent.
    #[inline]
    pub fn tick(&self) -> bool {
        self.fuel.set(self.fuel.get() - 1);
        self.fuel.get() > 0 && HEARTBEAT.load(Ordering::Relaxed) < self.time.get()
    }

    /// Charges for work that a script asked of native code.
    #[inline]
    pub fn charge(&self, units: usize) -> Result<(), Fault> {
        self.fuel.set(self.fuel.get().saturating_sub_unsigned(units as u64).max(0));
        if self.tick() { Ok(()) } else { Err(self.exceeded()) }
    }

    #[cold]
    pub fn exceeded(&self) -> Fault {
        let limit = if self.fuel.get() > 0 {
            format!("{} ms", (BEAT * (BEATS + self.extra_beats.get()) as u32).as_millis())
        } else {
            format!("{FUEL} steps")
        };
        Diagnostic::new(format!("the script ran for more than {limit}"))
            .help("look for a loop that never ends".to_owned())
    }
}
