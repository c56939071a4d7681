//! `turnwright play`: a match in the browser, or in the terminal a line at a time.

mod board;
mod completion;
pub mod console;
mod sheet;
mod style;
mod terminal;
mod why;
mod words;

use std::io::{BufRead, Write};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::mpsc;

use super::language::Language;
use super::start::MatchOptions;
use super::{Failure, tell, tell_problems, window};
use crate::files::Bundled;
use crate::host::{Host, Player, Start, Undo, fresh_seed, read_saves};
use crate::rules::Diagnostic;
use crate::server::{Server, seat_guests};
pub(super) use sheet::picture;
use terminal::{Input, Terminal};

/// Play a match. Edit its mods meanwhile, and the next move uses the new rules.
#[derive(clap::Args)]
#[command(after_help = "Example: turnwright play skirmish --scenario seize --seats human,ai")]
pub struct Arguments {
    /// The game, by id, folder or zip, if not the default one.
    pub game: Option<String>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(clap::Args)]
pub struct Options {
    /// Play in the terminal.
    #[arg(long)]
    text: bool,
    /// The port to serve the page on, if not 7420 or any that is free.
    #[arg(long, value_name = "N", conflicts_with = "text")]
    port: Option<u16>,
    /// Print the address without opening a browser.
    #[arg(long, conflicts_with = "text")]
    no_open: bool,
    /// Let guests join from other machines: an address of this one, or 0.0.0.0 for all.
    #[arg(long, value_name = "ADDRESS", conflicts_with = "text")]
    listen: Option<String>,
    /// Where guests reach this server through a proxy, such as `https://games.example.org`.
    #[arg(long, value_name = "URL", conflicts_with = "text")]
    public_url: Option<String>,
    /// On leaving, print the time that each hook took.
    #[arg(long, requires = "text")]
    profile: bool,
    /// The language of the log and of refusals, such as zh-CN.
    #[arg(long, value_name = "TAG", requires = "text")]
    language: Option<String>,
    /// Allow undoing past a roll of the dice or a discovery.
    #[arg(long)]
    rewind: bool,
    /// Go on with a saved match.
    #[arg(long, value_name = "FILE", conflicts_with_all = ["scenario", "map", "seed", "seats", "options"])]
    load: Option<PathBuf>,
    /// Go on with the match that was saved last and is not over, or with its next chapter.
    #[arg(long = "continue", conflicts_with_all = ["load", "scenario", "map", "seed", "seats", "options"])]
    resume: bool,
    #[command(flatten)]
    start: MatchOptions,
}

pub fn run(Arguments { game, options }: &Arguments) -> Result<(), Failure> {
    if options.text {
        if options.start.seats_a_guest() {
            return Err(Failure::Usage("a guest joins in a browser, so leave out `--text`".into()));
        }
        return in_terminal(open(game.as_deref(), options, options.start.start())?, options);
    }
    let with_port = options.listen.as_ref().and_then(|address| address.parse::<SocketAddr>().ok());
    let address = with_port.map(|address| address.ip().to_string()).or_else(|| options.listen.clone());
    let port = options.port.or(with_port.map(|address| address.port()));
    let mut server = Server::bind(address.as_deref(), port, options.public_url.as_deref(), options.rewind)?;
    // With no match named, the page opens on the lobby.
    if game.is_some() || options.resume || options.load.is_some() || options.start.any_given() {
        let mut start = options.start.start();
        let guests = seat_guests(&mut start.players)?;
        server.open(open(game.as_deref(), options, start)?, &guests)?;
    }
    writeln!(std::io::stdout(), "{}", server.address())?;
    tell(match window::is_our_own() {
        true => "Play at that address, in your browser. Keep this window open while you play, and close it to stop.",
        false => "Play at that address. Press Ctrl-C here to stop.",
    });
    if !options.no_open
        && let Err(error) = open::that_detached(server.address())
    {
        tell(&format!("No browser could be opened: {error}"));
    }
    Ok(server.run()?)
}

fn in_terminal(mut host: Host, options: &Options) -> Result<(), Failure> {
    let language = Language::chosen(&host, options.language.as_deref())?;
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
    let mut terminal = Terminal::new(host, inputs, go_on);
    (terminal.profile, terminal.language) = (options.profile.then(Default::default), language);
    terminal.run()
}

/// Starts or loads the match that the command line names, and has it autosaved.
fn open(game: Option<&str>, options: &Options, start: Start) -> Result<Host, Failure> {
    // One that cannot be read may be the match that is meant, so no older one is opened in its place.
    let latest = || match read_saves().find(|save| save.as_ref().map_or(true, |save| save.can_go_on)) {
        Some(Ok(save)) => Ok(save.path),
        Some(Err(fault)) if fault.help.is_some() => Err(fault),
        Some(Err(fault)) => Err(fault.help("move it out of that folder, or name another with --load".to_owned())),
        None => Err(Diagnostic::new("there is no saved match to continue")),
    };
    let saved = if options.resume { Some(latest()?) } else { options.load.clone() };
    let mut host = match &saved {
        Some(path) => Host::load(
            path,
            &game.map(str::to_owned).into_iter().chain(options.start.mods.clone()).collect::<Vec<_>>(),
        )?,
        None => {
            let selection = options.start.selection(&game.map_or_else(Bundled::default_game, str::to_owned));
            let start = Start { seed: options.start.seed.unwrap_or_else(fresh_seed), ..start };
            Host::start(selection, start, Player::ai())?
        }
    };
    if options.rewind {
        host.undo_limit = Undo::Rewind;
    }
    host.autosave_at_home(saved.as_deref());
    tell_problems(&host.warnings);
    Ok(host)
}
