//! `turnwright perft`

use std::io::Write;

use super::start::MatchOptions;
use super::{Failure, tell_problems};
use crate::host::Player;
use crate::lab::{DEEPEST_PERFT, perft};
use crate::mods::Pack;

/// Count the command sequences of exactly one length.
#[derive(clap::Args)]
#[command(after_help = "Example: turnwright perft connect_four 6")]
pub struct Arguments {
    /// The game, by id, folder or zip.
    game: String,
    /// How many commands a sequence has.
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(DEEPEST_PERFT)))]
    depth: u32,
    #[command(flatten)]
    options: MatchOptions,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let loaded = Pack::gather(&arguments.options.selection(&arguments.game))?.load()?;
    tell_problems(&loaded.warnings);
    let mut start = arguments.options.start();
    start.seat_by_default(&loaded.rules, Player::Human, Player::Human)?;
    let setup = start.setup(&loaded.rules)?;
    let count = perft(&mut loaded.start(setup)?, arguments.depth)?;
    Ok(writeln!(std::io::stdout(), "{count}")?)
}
