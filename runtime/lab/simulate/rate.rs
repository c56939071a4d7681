//! Shares of matches, and how sure they are.

use std::fmt;

use serde::Serialize;

/// The normal quantile for 95% confidence.
const Z: f64 = 1.959_963_984_540_054;

/// A share of some matches, with its 95% interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rate {
    /// The share that was seen.
    pub rate: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Rate {
    /// By Wilson's score interval, which stays honest near 0 and 1.
    pub fn of(successes: f64, trials: u64) -> Self {
        if trials == 0 {
            return Self { rate: 0.0, low: 0.0, high: 1.0 };
        }
        let (trials, rate) = (trials as f64, successes / trials as f64);
        let centre = rate + Z * Z / (2.0 * trials);
        let reach = Z * (rate * (1.0 - rate) / trials + Z * Z / (4.0 * trials * trials)).sqrt();
        let scale = 1.0 + Z * Z / trials;
        Self { rate, low: ((centre - reach) / scale).max(0.0), high: ((centre + reach) / scale).min(1.0) }
    }

    /// The change from `base`, by Newcombe's interval. It takes the two as independent, so for
    /// matches on the same seeds it is on the wide side.
    pub fn minus(self, base: Self) -> Self {
        let rate = self.rate - base.rate;
        Self {
            rate,
            low: rate - libm::hypot(self.rate - self.low, base.high - base.rate),
            high: rate + libm::hypot(self.high - self.rate, base.rate - base.low),
        }
    }
}

/// `55.0% (45.2 to 64.4)`, or with `{:+}` as a change in points.
impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [rate, low, high] = [self.rate, self.low, self.high].map(|share| 100.0 * share);
        if f.sign_plus() {
            write!(f, "{rate:+.1} ({low:+.1} to {high:+.1})")
        } else {
            write!(f, "{rate:.1}% ({low:.1} to {high:.1})")
        }
    }
}
