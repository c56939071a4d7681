//! Chance. A match stores only how many dice it has rolled, so taking a roll back costs nothing
//! and the same roll comes again.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::Match;
use super::state::Change;
use crate::rules::{Diagnostic, Fault};

const BLOCK: usize = 32;

/// A ChaCha8 stream that can be read at any position.
#[derive(Clone, Debug)]
pub struct Stream {
    seed: u64,
    id: u64,
    block: Option<(u64, Box<[u64; BLOCK]>)>,
}

impl Stream {
    /// One of the independent streams of a seed. Nothing is computed until it is read.
    pub fn new(seed: u64, id: u64) -> Self {
        Self { seed, id, block: None }
    }

    /// The number at a position.
    #[inline]
    pub fn at(&mut self, position: u64) -> u64 {
        let (number, offset) = (position / BLOCK as u64, position as usize % BLOCK);
        match &self.block {
            Some((cached, block)) if *cached == number => block[offset],
            _ => {
                let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
                rng.set_stream(self.id);
                // The generator counts in words of 32 bits.
                rng.set_word_pos(u128::from(number) * BLOCK as u128 * 2);
                self.block.insert((number, Box::new(std::array::from_fn(|_| rng.next_u64())))).1[offset]
            }
        }
    }

    /// Maps a number of a stream to one below `bound`. The bias is under `bound / 2^64`.
    #[inline]
    pub fn scale(number: u64, bound: u64) -> u64 {
        ((u128::from(number) * u128::from(bound)) >> 64) as u64
    }
}

/// Where the results of dice come from.
#[derive(Debug)]
pub(crate) enum Luck {
    Seeded(Stream),
    /// Every die shows its middle, and a chance comes true if it is at least even.
    Midpoint,
    Enumerated(Tape),
}

/// One way through the tree of outcomes of a command, and the means to go on to the next.
#[derive(Debug, Default)]
pub(crate) struct Tape {
    branches: Vec<Branch>,
    read: usize,
}

#[derive(Debug)]
struct Branch {
    taken: u64,
    die: Die,
}

#[derive(Clone, Copy, Debug)]
enum Die {
    Sides(u64),
    /// Shows 1 in this many cases of a hundred, else 0. It has two branches, not a hundred.
    Percent(u64),
}

impl Die {
    fn faces(self) -> u64 {
        if let Self::Sides(sides) = self { sides } else { 2 }
    }
}

impl Tape {
    /// The chance of the way that was just run.
    pub fn chance(&self) -> f64 {
        let chance = |branch: &Branch| match branch.die {
            Die::Sides(sides) => 1.0 / sides as f64,
            Die::Percent(percent) => (if branch.taken == 1 { percent } else { 100 - percent }) as f64 / 100.0,
        };
        self.branches.iter().map(chance).product()
    }

    /// How many ways there are if all of them branch as this one did.
    pub fn breadth(&self) -> u64 {
        self.branches.iter().fold(1, |ways, branch| branch.die.faces().saturating_mul(ways))
    }

    /// Winds on to the next way. Returns false after the last.
    pub fn advance(&mut self) -> bool {
        self.read = 0;
        while let Some(branch) = self.branches.last_mut() {
            branch.taken += 1;
            if branch.taken < branch.die.faces() {
                return true;
            }
            self.branches.pop();
        }
        false
    }

    fn next(&mut self, die: Die) -> u64 {
        if self.read == self.branches.len() {
            self.branches.push(Branch { taken: 0, die });
        }
        self.read += 1;
        self.branches[self.read - 1].taken
    }
}

/// Results that a test has fixed, from one roll of the match onwards.
#[derive(Debug, Default)]
pub(super) struct Forced {
    from: u64,
    results: Vec<i64>,
}

impl Match {
    /// Fixes the results of the next rolls, for tests. A chance is forced with 1 or 0. Forks keep
    /// their own dice.
    pub fn force_dice(&mut self, results: impl IntoIterator<Item = i64>) {
        self.forced = Forced { from: self.state.counters().rolls, results: results.into_iter().collect() };
    }

    /// How many dice have been rolled.
    pub fn roll_count(&self) -> u64 {
        self.state.counters().rolls
    }

    /// A whole number from `low` to `high`.
    pub(crate) fn roll(&mut self, low: i64, high: i64) -> Result<i64, Fault> {
        if low > high {
            return Err(Diagnostic::new(format!("cannot roll from {low} to {high}: the first is the greater")));
        }
        if low == high { Ok(low) } else { self.throw(Die::Sides(high.abs_diff(low) + 1), low) }
    }

    /// True in `percent` cases of a hundred.
    pub(crate) fn chance(&mut self, percent: i64) -> Result<bool, Fault> {
        if (1..100).contains(&percent) {
            Ok(self.throw(Die::Percent(percent as u64), 0)? == 1)
        } else {
            Ok(percent > 0)
        }
    }

    fn throw(&mut self, die: Die, low: i64) -> Result<i64, Fault> {
        let position = self.state.counters().rolls;
        self.state.write(Change::Rolls(position + 1));
        let forced = position.checked_sub(self.forced.from).and_then(|index| self.forced.results.get(index as usize));
        if let Some(&result) = forced.filter(|_| self.forks == 0) {
            let high = low + (die.faces() - 1) as i64;
            let outside = || Diagnostic::new(format!("the forced result {result} is not from {low} to {high}"));
            return (low..=high).contains(&result).then_some(result).ok_or_else(outside);
        }
        let face = match (&mut self.luck, die) {
            (Luck::Seeded(stream), Die::Sides(sides)) => Stream::scale(stream.at(position), sides),
            (Luck::Seeded(stream), Die::Percent(percent)) => {
                u64::from(Stream::scale(stream.at(position), 100) < percent)
            }
            (Luck::Midpoint, Die::Sides(sides)) => (sides - 1) / 2,
            (Luck::Midpoint, Die::Percent(percent)) => u64::from(percent >= 50),
            (Luck::Enumerated(tape), die) => tape.next(die),
        };
        Ok(low + face as i64)
    }
}
