//! What the checks share: seeded choices, and saying where two results differ.

use std::fmt::Debug;

use crate::engine::Stream;
use crate::rules::{Diagnostic, Fault};

/// Random choices that follow from one number.
pub(super) struct Draws {
    stream: Stream,
    drawn: u64,
}

impl Draws {
    pub fn new(entropy: u64) -> Self {
        Self { stream: Stream::new(entropy, 0), drawn: 0 }
    }

    pub fn number(&mut self) -> u64 {
        self.drawn += 1;
        self.stream.at(self.drawn)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        Stream::scale(self.number(), bound as u64) as usize
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).cloned()
    }
}

/// Fails with the claim, and the first line on which two results differ.
pub(super) fn same<T: PartialEq + Debug>(claim: &str, expected: &T, actual: &T) -> Result<(), Fault> {
    if expected == actual {
        return Ok(());
    }
    let (expected, actual) = (format!("{expected:#?}"), format!("{actual:#?}"));
    let differing = expected.lines().zip(actual.lines()).find(|(a, b)| a != b).unwrap_or_default();
    Err(Diagnostic::new(format!(
        "it does not hold that {claim}: `{}` against `{}`",
        differing.0.trim(),
        differing.1.trim()
    )))
}
