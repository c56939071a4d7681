//! `turnwright console`: a Lua prompt on a match, in which one person plays every seat.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::mpsc;

use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor};

use super::completion::Completion;
use super::style::{BOLD, say};
use super::terminal::Terminal;
use super::{sheet, words};
use crate::cli::start::MatchOptions;
use crate::cli::{Failure, tell, tell_problems};
use crate::engine::{Match, Rejection, grammar};
use crate::files::{Bundled, home};
use crate::host::{Host, Player, Reload, Undo};
use crate::rules::Diagnostic;

const HELP: &str =
    "Anything else is Lua, in which `game` is the match and `a1` a piece: try `a1.hp`, or `game:damage(a1, 5)`.
Tab completes. Saved edits of the mods apply from the next line, or at `reload`.
`restart` sets the match up again with the same seed, under the mods as they are now.";

/// Look into a match and change it, at a Lua prompt.
#[derive(clap::Args)]
#[command(after_help = "Example: turnwright console skirmish --mod ./storm")]
pub struct Arguments {
    /// The game, by id, folder or zip, if not the default one.
    game: Option<String>,
    /// Open a saved match. The file is only read.
    #[arg(long, value_name = "FILE", conflicts_with_all = ["scenario", "map", "seed", "seats", "options"])]
    load: Option<PathBuf>,
    /// On leaving, print the time that each hook took.
    #[arg(long)]
    profile: bool,
    #[command(flatten)]
    start: MatchOptions,
}

pub fn run(Arguments { game, load, profile, start }: &Arguments) -> Result<(), Failure> {
    let mut host = match load {
        Some(path) => Host::load(path, &game.iter().chain(&start.mods).cloned().collect::<Vec<_>>())?,
        None => {
            let selection = start.selection(&game.clone().unwrap_or_else(Bundled::default_game));
            Host::start(selection, start.start(), Player::ai())?
        }
    };
    tell_problems(&host.warnings);
    host.undo_limit = Undo::Rewind;
    // The editor reads the lines, so the terminal's own channels stay idle.
    let mut terminal = Terminal::new(host, mpsc::channel().1, mpsc::channel().0);
    (terminal.referee, terminal.profile) = (true, profile.then(Default::default));
    let failures = terminal.converse()?;
    terminal.show_profile()?;
    // A script that is piped in should not pass in spite of its mistakes.
    if failures > 0 && !std::io::stdin().is_terminal() { Err(Failure::Reported) } else { Ok(()) }
}

impl Terminal {
    /// Answers lines until they end. Returns how many failed.
    fn converse(&mut self) -> Result<usize, Failure> {
        let failure = |error| Failure::from(Diagnostic::new(format!("cannot read a line: {error}")));
        let config = Config::builder().completion_type(CompletionType::List).auto_add_history(true).build();
        let mut editor = Editor::<Completion, FileHistory>::with_config(config).map_err(failure)?;
        let interactive = std::io::stdin().is_terminal();
        let history = home().filter(|_| interactive).map(|home| home.join("console_history.txt"));
        // There is none the first time.
        history.iter().for_each(|path| _ = editor.load_history(path));
        if interactive {
            say(&format!("{}\n\n{}\n{HELP}", sheet::title(self.host.game()), sheet::picture(self.host.game())?))?;
        }
        self.skip_events();
        while !self.quit {
            editor.set_helper(if interactive { self.completion().ok() } else { None });
            let prompt = self.host.game().deciding().map_or("over> ".into(), |seat| format!("{seat}> "));
            match editor.readline(&if interactive { prompt } else { String::new() }) {
                Ok(line) => {
                    let reload = self.host.reload();
                    self.refusals += usize::from(matches!(reload, Reload::Failed(_)));
                    self.report(reload)?;
                    self.keep_profiling()?;
                    self.answer(line.trim())?;
                }
                Err(ReadlineError::Interrupted) => {}
                Err(ReadlineError::Eof) => break,
                Err(error) => return Err(failure(error)),
            }
        }
        if let Some(path) = history {
            let saved = path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(ReadlineError::from);
            if let Err(error) = saved.and_then(|()| editor.append_history(&path)) {
                tell(&format!("The history was not saved to {}: {error}", path.display()));
            }
        }
        Ok(self.refusals)
    }

    fn answer(&mut self, line: &str) -> Result<(), Failure> {
        match line {
            "" => {}
            "reload" => self.host.reload_problems().into_iter().for_each(tell_problems),
            "restart" if grammar::action_named(self.host.game(), line).is_err() => self.restart()?,
            "undo" => self.go_back(1, Undo::Rewind, "Took back the last command.")?,
            "board" => say(&sheet::picture(self.host.game())?)?,
            "log" => self.print_log(0)?,
            "auto all" => self.play_to_the_end()?,
            _ if is_command(self.host.game(), line) => {
                self.referee_seat = self.host.game().deciding();
                self.obey(line)?;
                self.referee_seat = None;
                if line == "help" {
                    say(&format!("\n{HELP}"))?;
                }
            }
            _ => match self.evaluate(line) {
                Ok(text) if text.is_empty() => {}
                Ok(text) => say(&format!("{BOLD}{text}{BOLD:#}"))?,
                Err(rejection) => self.reject(&rejection)?,
            },
        }
        self.show_events()
    }

    fn restart(&mut self) -> Result<(), Failure> {
        let seed = self.host.game().setup().seed;
        match self.host.rematch(seed) {
            Ok(host) => self.host = host,
            Err(problems) => {
                self.refusals += 1;
                tell_problems(&problems);
                return Ok(());
            }
        }
        self.unchanged_by_edit = None;
        self.skip_events();
        say("The match starts again.")
    }

    fn evaluate(&mut self, line: &str) -> Result<String, Rejection> {
        let (text, after) = self.probe()?.evaluate(self.host.game(), line)?;
        if after.hash() != self.host.game().hash() || !after.events().is_empty() {
            self.host.rearrange(&after)?;
        }
        Ok(text)
    }

    fn play_to_the_end(&mut self) -> Result<(), Failure> {
        while self.host.game().deciding().is_some() {
            if !self.let_decide() {
                self.refusals += 1;
                break;
            }
            self.show_events()?;
        }
        Ok(())
    }
}

/// Whether a line starts with a verb of the game or a word of the terminal's, and is no Lua that
/// uses a global of the same name.
fn is_command(game: &Match, line: &str) -> bool {
    let mut parts = line.split_whitespace();
    let (first, second) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let is_known =
        grammar::action_named(game, first).is_ok() || words::words().any(|word| word == first) || first == "exit";
    line.starts_with(['/', '?']) || (is_known && !second.starts_with(['=', '(']) && !second.ends_with('='))
}
