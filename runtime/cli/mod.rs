//! The command line: arguments and printing, with a file for each command.

mod check;
mod completions;
mod debug;
mod engine;
mod export;
mod language;
mod map;
mod merge;
mod mods;
mod new;
mod perft;
mod play;
mod replay;
mod results;
mod simulate;
mod start;
mod test;
mod train;
mod window;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::rules::{Fault, Problems};

/// A runtime for moddable turn-based tactics and board games.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Example: turnwright new storm && turnwright play --mod ./storm")]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Options,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Arguments),
    Simulate(simulate::Arguments),
    Merge(merge::Arguments),
    Train(train::Arguments),
    Engine(engine::Arguments),
    Replay(replay::Arguments),
    /// List, pack, install or remove mods.
    #[command(subcommand, after_help = "Example: turnwright mods install frost.zip")]
    Mods(mods::Command),
    Export(export::Arguments),
    New(new::Arguments),
    Check(check::Arguments),
    Test(test::Arguments),
    Console(play::console::Arguments),
    Debug(debug::Arguments),
    Perft(perft::Arguments),
    /// Inspect or draw a map, or find paths on it.
    #[command(subcommand, after_help = "Example: turnwright map info maps/map_01.txt")]
    Map(map::Command),
    Completions(completions::Arguments),
}

/// Why a command did not finish.
enum Failure {
    /// The content or a check failed.
    Content(Problems),
    /// A check failed, and has said so.
    Reported,
    /// The command line makes no sense.
    Usage(String),
    Io(io::Error),
}

impl From<Problems> for Failure {
    fn from(problems: Problems) -> Self {
        Self::Content(problems)
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Content(fault.into())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// Runs the program. The status is 0 when done, 1 if the content or a check failed, and 2 for wrong usage.
pub fn main() -> ExitCode {
    // A panic has printed its message by then, and 101 is the status that Rust gives it.
    let status = std::panic::catch_unwind(run).unwrap_or(ExitCode::from(101));
    if status != ExitCode::SUCCESS && window::is_our_own() {
        window::wait_for_reader();
    }
    status
}

fn run() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        // The help and the version come this way too.
        Err(error) => {
            _ = error.print();
            return ExitCode::from(if error.use_stderr() { 2 } else { 0 });
        }
    };
    let result = match arguments.command {
        None => play::run(&play::Arguments { game: None, options: arguments.play }),
        Some(Command::Play(arguments)) => play::run(&arguments),
        Some(Command::Simulate(arguments)) => simulate::run(&arguments),
        Some(Command::Merge(arguments)) => merge::run(&arguments),
        Some(Command::Train(arguments)) => train::run(&arguments),
        Some(Command::Engine(arguments)) => engine::run(&arguments),
        Some(Command::Replay(arguments)) => replay::run(&arguments),
        Some(Command::Mods(command)) => mods::run(&command),
        Some(Command::Export(arguments)) => export::run(&arguments),
        Some(Command::Check(arguments)) => check::run(&arguments),
        Some(Command::Test(arguments)) => test::run(&arguments),
        Some(Command::New(arguments)) => new::run(&arguments),
        Some(Command::Console(arguments)) => play::console::run(&arguments),
        Some(Command::Debug(arguments)) => debug::run(&arguments),
        Some(Command::Completions(arguments)) => completions::run(&arguments),
        Some(Command::Perft(arguments)) => perft::run(&arguments),
        Some(Command::Map(command)) => map::run(&command),
    };
    let (message, status) = match result {
        Ok(()) => return ExitCode::SUCCESS,
        // Whoever was reading has seen enough.
        Err(Failure::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(Failure::Reported) => return ExitCode::FAILURE,
        Err(Failure::Io(error)) => (format!("error: {error}"), 1),
        Err(Failure::Content(problems)) => (problems.render(true), 1),
        Err(Failure::Usage(message)) => (format!("error: {message}"), 2),
    };
    tell(&message);
    ExitCode::from(status)
}

/// Writes a line to standard error, in colour if that is a terminal.
fn tell(message: &str) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{message}");
}

fn tell_problems(problems: &Problems) {
    if !problems.0.is_empty() {
        tell(&problems.render(true));
    }
}

/// Shows on standard error, if that is a terminal, how many matches have been played.
fn progress_bar(matches: u64) -> ProgressBar {
    bar_of(matches, "{pos}/{len} matches")
}

/// A bar of so many steps, with a template that says how far it is. It is cleared when it is dropped.
fn bar_of(steps: u64, how_far: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{{wide_bar}} {how_far}, {{eta}} left"));
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(steps).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// The threads that `--jobs` asks for, or else one for each core.
fn thread_count(jobs: Option<u16>) -> usize {
    jobs.map_or_else(|| std::thread::available_parallelism().map_or(1, std::num::NonZero::get), usize::from)
}

/// A path as one word of a command that the user is told to type.
fn quoted(path: &str) -> String {
    let is_plain = path.chars().all(|c| c.is_alphanumeric() || "._-/:".contains(c) || c == std::path::MAIN_SEPARATOR);
    match is_plain {
        true => path.to_owned(),
        // cmd.exe knows only these quotes, and a name on Windows cannot hold one.
        false if cfg!(windows) => format!("\"{path}\""),
        false => format!("'{}'", path.replace('\'', r"'\''")),
    }
}
