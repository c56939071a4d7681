//! Chance. A match stores only how many dice it has rolled, so taking a roll back costs nothing
//! and the same roll comes again.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::engine::Match;
use crate::engine::hidden::origin;
use crate::engine::state::Die;
use crate::rules::{Append, Diagnostic, Fault, PieceId};

const BLOCK: usize = 32;

/// A ChaCha8 stream that can be read at any position.
#[derive(Clone, Debug)]
pub struct Stream {
    seed: u64,
    id: u64,
    /// Added to each number.
    shift: u64,
    block: Option<(u64, Box<[u64; BLOCK]>)>,
}

impl Stream {
    /// One of the independent streams of a seed. Nothing is computed until it is read.
    pub fn new(seed: u64, id: u64) -> Self {
        Self { seed, id, shift: 0, block: None }
    }

    /// One of `count` streams whose numbers at each position are spread evenly over all numbers.
    pub(crate) fn spread(index: u64, count: u64) -> Self {
        Self { shift: u64::MAX / count * index, ..Self::new(0, 0) }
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
                self.block
                    .insert((number, Box::new(std::array::from_fn(|_| rng.next_u64().wrapping_add(self.shift)))))
                    .1[offset]
            }
        }
    }

    /// A further random number from one that has been used, by SplitMix64. Starting a stream would cost far more.
    #[inline]
    pub(crate) fn stir(number: u64) -> u64 {
        let fold = |number: u64, shift: u32| number ^ number >> shift;
        let number = fold(number.wrapping_add(0x9e37_79b9_7f4a_7c15), 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        fold(fold(number, 27).wrapping_mul(0x94d0_49bb_1331_11eb), 31)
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
    ways: u64,
    /// That of the way which is taken.
    chance: f64,
}

impl Die {
    /// What it shows for a number of a stream.
    #[inline]
    pub fn face(self, number: u64) -> u64 {
        match self {
            Self::Sides(sides) => Stream::scale(number, sides),
            Self::Percent(percent) => u64::from(Stream::scale(number, 100) < percent),
        }
    }
    fn faces(self) -> u64 {
        if let Self::Sides(sides) = self { sides } else { 2 }
    }
}

impl Tape {
    /// The chance of the way that was just run.
    pub fn chance(&self) -> f64 {
        self.branches.iter().map(|branch| branch.chance).product()
    }

    /// How many ways there are if all of them branch as this one did.
    pub fn breadth(&self) -> u64 {
        self.branches.iter().fold(1, |ways, branch| branch.ways.saturating_mul(ways))
    }

    /// Winds on to the next way. Returns false after the last.
    pub fn advance(&mut self) -> bool {
        self.read = 0;
        while let Some(branch) = self.branches.last_mut() {
            branch.taken += 1;
            if branch.taken < branch.ways {
                return true;
            }
            self.branches.pop();
        }
        false
    }

    /// Which of some weighted alternatives this way takes.
    pub fn choose(&mut self, weights: &[u64]) -> usize {
        let total = weights.iter().sum::<u64>() as f64;
        self.next(weights.len() as u64, |taken| weights[taken as usize] as f64 / total) as usize
    }

    fn next(&mut self, ways: u64, chance_of: impl FnOnce(u64) -> f64) -> u64 {
        if self.read == self.branches.len() {
            self.branches.push(Branch { taken: 0, ways, chance: 0.0 });
        }
        let branch = &mut self.branches[self.read];
        branch.chance = chance_of(branch.taken);
        self.read += 1;
        branch.taken
    }
}

const DICE_STREAM: u64 = 0;
const AGENT_STREAM: u64 = 1;

/// Where a match's chance comes from.
pub struct Dice {
    pub luck: Luck,
    forced: Forced,
    /// The random numbers of agents.
    pub entropy: Stream,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        let (luck, entropy) = (Luck::Seeded(Stream::new(seed, DICE_STREAM)), Stream::new(seed, AGENT_STREAM));
        Self { luck, forced: Forced::default(), entropy }
    }

    pub fn is_forced(&self) -> bool {
        !self.forced.results.is_empty()
    }

    pub fn reseed(&mut self, seed: u64) {
        *self = Self { forced: std::mem::take(&mut self.forced), ..Self::new(seed) };
    }
}

/// Results that a test has fixed, from one roll of the match onwards.
#[derive(Debug, Default)]
struct Forced {
    from: u64,
    results: Vec<i64>,
}

impl Match {
    /// Fixes the results of the next rolls, for tests. A chance is forced with 1 or 0. Forks keep
    /// their own dice.
    pub fn force_dice(&mut self, results: impl IntoIterator<Item = i64>) {
        self.dice.forced = Forced { from: self.roll_count(), results: results.into_iter().collect() };
    }

    /// How many dice have been rolled.
    pub fn roll_count(&self) -> u64 {
        self.state.counters().rolls.iter().sum()
    }
}

/// A whole number from `low` to `high`.
pub fn roll(game: &mut Match, low: i64, high: i64) -> Result<i64, Fault> {
    if low > high {
        return Err(Diagnostic::new(format!("cannot roll from {low} to {high}: the first is the greater")));
    }
    if low == high { Ok(low) } else { throw_for_script(game, Die::Sides(high.abs_diff(low) + 1), low) }
}

/// Some pieces in a random order. No script learns what the dice showed.
pub fn shuffled(game: &mut Match, mut pieces: Vec<PieceId>) -> Result<Vec<PieceId>, Fault> {
    if let Some(earlier) = game.recording.earlier_order(&pieces) {
        (1..pieces.len()).for_each(|_| _ = origin::next_die(game));
        pieces = earlier;
    } else {
        for last in (1..pieces.len()).rev() {
            pieces.swap(last, throw(game, Die::Sides(last as u64 + 1), 0)? as usize);
        }
    }
    game.recording.chance.shuffles.push(pieces.clone());
    Ok(pieces)
}

/// True in `percent` cases of a hundred.
pub fn chance(game: &mut Match, percent: i64) -> Result<bool, Fault> {
    if (1..100).contains(&percent) {
        Ok(throw_for_script(game, Die::Percent(percent as u64), 0)? == 1)
    } else {
        Ok(percent > 0)
    }
}

fn throw_for_script(game: &mut Match, die: Die, low: i64) -> Result<i64, Fault> {
    (game.work.has_rolled, game.work.has_ever_rolled) = (true, true);
    let result = match game.recording.earlier_face(die) {
        Some(face) => {
            origin::next_die(game);
            low + face as i64
        }
        None => throw(game, die, low)?,
    };
    game.recording.chance.rolls.append_one((die, result.abs_diff(low)));
    Ok(result)
}

fn throw(game: &mut Match, die: Die, low: i64) -> Result<i64, Fault> {
    let is_forcing = game.mode.is_real() && game.dice.is_forced();
    let index = is_forcing.then(|| game.roll_count().checked_sub(game.dice.forced.from)).flatten();
    let position = origin::next_die(game);
    if let Some(&result) = index.and_then(|index| game.dice.forced.results.get(index as usize)) {
        let high = low + (die.faces() - 1) as i64;
        let outside = || Diagnostic::new(format!("the forced result {result} is not from {low} to {high}"));
        return (low..=high).contains(&result).then_some(result).ok_or_else(outside);
    }
    let face = match (&mut game.dice.luck, die) {
        (Luck::Seeded(stream), _) => die.face(stream.at(position)),
        (Luck::Midpoint, Die::Sides(sides)) => (sides - 1) / 2,
        (Luck::Midpoint, Die::Percent(percent)) => u64::from(percent >= 50),
        (Luck::Enumerated(tape), Die::Sides(sides)) => tape.next(sides, |_| 1.0 / sides as f64),
        (Luck::Enumerated(tape), Die::Percent(percent)) => tape.choose(&[100 - percent, percent]) as u64,
    };
    Ok(low + face as i64)
}

pub fn with_luck<T>(game: &mut Match, luck: Luck, run: impl FnOnce(&mut Match) -> T) -> T {
    let outer = std::mem::replace(&mut game.dice.luck, luck);
    let result = run(game);
    game.dice.luck = outer;
    result
}
