//! `turnwright merge`

use std::path::PathBuf;

use super::Failure;
use super::results::Output;
use crate::lab::Shards;

/// Join the shards of a simulation into the result that one run would have had.
#[derive(clap::Args)]
#[command(after_help = "Example: turnwright merge part-*.jsonl --report report.html")]
pub struct Arguments {
    /// What each `simulate --shard` printed, in any order.
    #[arg(value_name = "FILE", required = true)]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let shards = Shards::open(&arguments.shards)?;
    let results = arguments.output.collect(&shards.outline, |take| Ok(shards.read(take)?))?;
    arguments.output.present(&results, None)
}
