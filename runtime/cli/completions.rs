//! `turnwright completions`

use std::io::Write;

use clap::CommandFactory;

use super::Failure;

/// Print a script with which a shell completes this program's commands and options.
#[derive(clap::Args)]
#[command(after_help = "Example: source <(turnwright completions bash)")]
pub struct Arguments {
    /// The shell.
    shell: clap_complete::Shell,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    // The generator panics if it cannot write, as when a pipe closes.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut super::Arguments::command(), env!("CARGO_PKG_NAME"), &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}
