//! The benchmark: `cargo bench`, or `cargo bench -- WORD` for the rows that have a word.
//!
//! The product and its peers are timed in one run, on one thread, in CPU time, because runs differ
//! by far more than ratios do. docs/performance.md says how to install the peers.
#![expect(clippy::disallowed_methods, reason = "a benchmark reads the clock")]

mod crowds;
mod growth;
mod matches;
mod paths;
mod program;

use std::process::Command;

use cpu_time::ProcessTime;

/// Prints the rows that were asked for.
pub struct Table {
    filter: Option<String>,
}

impl Table {
    /// Measures and prints a row, unless it is filtered out.
    pub fn row(&self, name: &str, measure: impl FnOnce() -> String) {
        if self.filter.as_ref().is_none_or(|filter| name.contains(filter)) {
            println!("{name:<58} {}", measure());
        }
    }
}

/// The median of five rates, a second of CPU time. `work` returns how many things it did.
pub fn rate(mut work: impl FnMut() -> u64) -> f64 {
    let mut rates = [0.0; 5].map(|_| {
        let (start, mut done) = (ProcessTime::now(), 0);
        while start.elapsed().as_secs_f64() < 0.2 {
            done += work();
        }
        done as f64 / start.elapsed().as_secs_f64()
    });
    rates.sort_by(f64::total_cmp);
    rates[2]
}

/// A figure of `peers.py`; none if that peer is not installed.
pub fn peer(name: &str) -> Option<serde_json::Value> {
    let python = std::env::var("TURNWRIGHT_PYTHON").unwrap_or_else(|_| "python3".into());
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/bench/peers.py");
    serde_json::from_slice(&Command::new(python).args([script, name]).output().ok()?.stdout).ok()
}

/// A ratio against its target, which it should reach or pass.
pub fn versus(ratio: Option<f64>, target: f64, peer: &str) -> String {
    match ratio {
        Some(ratio) => {
            format!("{ratio:7.3} × {peer} (target {target}: {})", if ratio >= target { "met" } else { "MISSED" })
        }
        None => format!("{peer} is not installed"),
    }
}

fn main() {
    let table = Table { filter: std::env::args().skip(1).find(|argument| !argument.starts_with('-')) };
    growth::run_memory(&table);
    paths::run(&table);
    matches::run(&table);
    growth::run(&table);
    crowds::run(&table);
}
