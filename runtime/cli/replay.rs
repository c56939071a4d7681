//! `turnwright replay`

use std::io::Write;
use std::path::PathBuf;

use super::Failure;
use crate::host::Replay;

/// Run a saved match again, and fail at the first event that differs.
#[derive(clap::Args)]
#[command(after_help = "Example: turnwright replay battle.save --mod ./frost")]
pub struct Arguments {
    /// The save.
    file: PathBuf,
    /// A mod to load too, or in place of the saved one with its id. Give it once for each.
    #[arg(long = "mod", value_name = "ID|DIR|ZIP")]
    mods: Vec<String>,
    /// Only print the match as it was recorded, which needs none of its mods.
    #[arg(long, conflicts_with = "mods")]
    log: bool,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let mut output = std::io::stdout();
    if arguments.log {
        return Ok(writeln!(output, "{}", Replay::transcript_of(&arguments.file)?.join("\n"))?);
    }
    let replay = Replay::of(&arguments.file, &arguments.mods)?;
    writeln!(output, "{}", replay.title.replace(char::is_control, " "))?;
    for (number, segment) in (1..).zip(&replay.segments) {
        let (first, count) = (segment.commands.start, segment.commands.len());
        let span = if count == 0 { "no commands".into() } else { format!("commands {first} to {}", first + count - 1) };
        if !segment.other_rules.is_empty() {
            let changes = segment.other_rules.join(", ");
            writeln!(
                output,
                "Segment {number} was played under rules that are not at hand ({changes}), and is run under the present ones."
            )?;
        }
        match &segment.difference {
            None => writeln!(output, "Segment {number} ({span}): every event is the same.")?,
            Some(difference) => writeln!(output, "Segment {number} ({span}): {difference}")?,
        }
    }
    if replay.segments.iter().all(|segment| segment.difference.is_none()) { Ok(()) } else { Err(Failure::Reported) }
}
