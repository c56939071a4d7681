//! Printing, in colour if standard output is a terminal.

use std::io::Write;

use anstyle::{AnsiColor, Style};

use crate::cli::Failure;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const NOTICE: Style = AnsiColor::Green.on_default().bold();
pub const REFUSAL: Style = AnsiColor::Yellow.on_default();

pub fn say(text: &str) -> Result<(), Failure> {
    Ok(writeln!(anstream::stdout(), "{text}")?)
}
