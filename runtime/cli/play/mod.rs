//! `turnwright play`: a match in the terminal, a line at a time.

mod board;
mod session;
mod sheet;
mod words;

use std::io::BufRead;
use std::sync::mpsc;

use super::start::MatchOptions;
use super::{Failure, tell_problems};
use crate::files::Bundled;
use crate::host::{Host, Player, Undo};
use session::{Input, Session};

/// Play a match. Edit its mods meanwhile, and the next move uses the new rules.
#[derive(clap::Args)]
#[command(after_help = "Example: turnwright play skirmish --text --scenario seize --seats human,ai")]
pub struct Arguments {
    /// The game, by id or folder, if not the default one.
    pub game: Option<String>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(clap::Args)]
pub struct Options {
    /// Play in the terminal.
    #[arg(long)]
    text: bool,
    /// Allow undoing past a roll of the dice or a discovery.
    #[arg(long)]
    rewind: bool,
    #[command(flatten)]
    start: MatchOptions,
}

pub fn run(Arguments { game, options }: &Arguments) -> Result<(), Failure> {
    let selection = options.start.selection(&game.clone().unwrap_or_else(Bundled::default_game));
    let mut start = options.start.start();
    start.seed = options.start.seed.unwrap_or_else(fresh_seed);
    let mut host = Host::start(selection, start, Player::Agent("ai".into()))?;
    tell_problems(&host.warnings);

    // Typing and saving a file both wake the one loop.
    let (sender, inputs) = mpsc::channel();
    let waker = sender.clone();
    if let Err(fault) = host.watch(move || _ = waker.send(Input::FilesChanged)) {
        tell_problems(&fault.into());
    }
    let (go_on, wanted) = mpsc::channel();
    std::thread::spawn(move || {
        let mut lines = std::io::stdin().lock().split(b'\n');
        for () in wanted {
            let line = lines.next().and_then(Result::ok).map(|line| encoding_rs::UTF_8.decode(&line).0.into_owned());
            _ = sender.send(line.map_or(Input::Closed, Input::Line));
        }
    });
    Session::new(host, if options.rewind { Undo::Rewind } else { Undo::Fair }, inputs, go_on).run()
}

/// The standard library seeds its hashers from the system.
fn fresh_seed() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()) >> 11
}

/// The board and what stands beside it, as a referee sees them.
pub(super) fn picture(game: &mut crate::engine::Match) -> Result<String, crate::rules::Fault> {
    let view = game.view(None)?;
    Ok(board::draw(game, &view, &Default::default()) + &sheet::overview(game, &view))
}
