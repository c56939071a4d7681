//! `turnwright debug`

use super::Failure;
use crate::lab::serve_debugger;

/// Debug a mod's Lua from an editor, by the Debug Adapter Protocol on standard input and output.
///
/// The editor starts this command, and says whether to run a mod's tests, a save or the running match.
/// `turnwright new DIR --editor` sets VS Code up for it.
#[derive(clap::Args)]
#[command(after_help = "Example: turnwright debug")]
pub struct Arguments {}

pub fn run(_: &Arguments) -> Result<(), Failure> {
    Ok(serve_debugger(std::io::stdin(), std::io::stdout())?)
}
