//! Counting command sequences, which checks a game's rules against another program's.

use crate::engine::Match;
use crate::rules::{Diagnostic, Fault};

/// The longest sequences that [`perft`] counts.
pub const DEEPEST_PERFT: u32 = 64;

/// How many sequences of exactly `depth` commands can be played from here. A match that ends sooner
/// adds none. Dice fall as the seed has them, and the match is left as it was.
///
/// # Errors
/// If `depth` is over [`DEEPEST_PERFT`], or a script fails.
pub fn perft(game: &mut Match, depth: u32) -> Result<u64, Fault> {
    match depth {
        0 => Ok(1),
        // Options are counted without being built, so the last command of a sequence is never played.
        1 => Ok(game.options()?.len() as u64),
        2..=DEEPEST_PERFT => {
            let commands: Vec<_> = game.options()?.iter().collect();
            let mut count = 0;
            for command in &commands {
                game.play(command).map(drop).map_err(|rejection| rejection.into_fault(&game.text(command)))?;
                let deeper = perft(game, depth - 1);
                game.undo();
                count += deeper?;
            }
            Ok(count)
        }
        _ => Err(Diagnostic::new(format!("the depth is at most {DEEPEST_PERFT}, not {depth}"))),
    }
}
