//! What a player can type besides the game's own commands.

use std::collections::BTreeMap;
use std::path::Path;

use super::style::{BOLD, say};
use super::terminal::{Terminal, refused};
use super::{board, sheet};
use crate::cli::{Failure, tell_problems};
use crate::engine::{Action, Command, Rejection, fork, grammar};
use crate::host::{Player, Undo};
use crate::present::danger;
use crate::rules::{Diagnostic, PieceId, Seat, message};
use crate::session::Client;

const HELP: [(&str, &str); 16] = [
    ("show PIECE", "its numbers and abilities, and where it can move"),
    ("legal [PIECE]", "the commands that are allowed now"),
    ("forecast COMMAND", "what a command may do, without doing it (also `? COMMAND`)"),
    ("threat", "how many enemies could strike each cell"),
    ("hint", "what the AI would do"),
    ("why …", "where a stat, a key, damage or the AI's choice comes from; `why` alone says how to ask"),
    ("auto [all]", "let the AI play this turn, or the rest of the match"),
    ("undo", "take back your last command"),
    ("redo", "give it again"),
    ("reload", "read the mods again now, without waiting for an edit to be noticed"),
    ("rewind", "after an edit, go back to the first command that it changes"),
    ("save FILE", "save the match; `play` also autosaves after every command"),
    ("log", "everything that has happened"),
    ("board", "draw the board again"),
    ("help", "this list"),
    ("quit", "leave"),
];

/// The words themselves.
pub(super) fn words() -> impl Iterator<Item = &'static str> {
    HELP.into_iter().filter_map(|(usage, _)| usage.split(' ').next())
}

impl Terminal {
    /// Does what a line says. The game's own verbs come first, and a leading `/` skips them.
    pub(super) fn obey(&mut self, line: &str) -> Result<(), Failure> {
        let line = line.strip_prefix('?').map_or_else(|| line.to_owned(), |rest| format!("/forecast {rest}"));
        let (word, rest) =
            line.split_once(char::is_whitespace).map_or((line.as_str(), ""), |(word, rest)| (word, rest.trim()));
        let is_verb = grammar::action_named(self.host.game(), word).is_ok();
        let done = match word.trim_start_matches('/').to_lowercase().as_str() {
            _ if is_verb => self.give(&line),
            "" => Ok(String::new()),
            "forecast" if rest.is_empty() => self.help(),
            "help" | "h" => self.help(),
            "quit" | "exit" | "q" => {
                self.quit = true;
                Ok(String::new())
            }
            "board" => {
                self.redraw = true;
                Ok(String::new())
            }
            "log" => return self.print_log(0),
            "undo" => return self.take_back(),
            "reload" => return self.reload_by_hand(),
            "rewind" => return self.rewind(),
            "save" if rest.is_empty() => Err(refused("write it as `save FILE`")),
            "save" => self.host.save(Path::new(rest)).map(|()| format!("Saved to {rest}.")).map_err(Rejection::from),
            "redo" => self.give_again(),
            "show" => self.inspect(rest),
            "legal" | "moves" => self.list(rest),
            "forecast" => self.forecast(rest),
            "why" => self.why(rest),
            "threat" => self.threat(),
            "hint" => self.host.suggest(&Player::Human).map_err(Rejection::from),
            "auto" => return self.autoplay(rest == "all"),
            _ => self.give(&line).map_err(|rejection| match rejection {
                Rejection::Refused(reason) => Rejection::Refused(message!("refusal-with-help", reason = reason)),
                failed => failed,
            }),
        };
        match done {
            Ok(text) if text.is_empty() => Ok(()),
            Ok(text) => say(&text),
            Err(rejection) => self.reject(&rejection),
        }
    }

    fn give(&mut self, command: &str) -> Result<String, Rejection> {
        self.own_turn()?;
        self.host.play(command)?;
        self.redraw = true;
        Ok(String::new())
    }

    fn give_again(&mut self) -> Result<String, Rejection> {
        let command =
            self.host.next_redo().ok_or_else(|| Rejection::Refused(message!("refusal-nothing-to-redo")))?.to_owned();
        self.give(&command)
    }

    /// Goes back to before a person's last command, and so past whatever agents did since.
    fn take_back(&mut self) -> Result<(), Failure> {
        match Client::Screen.undo_count(&self.host) {
            Ok(count) => {
                let command = self.host.commands().nth_back(count - 1).map(|played| played.command.clone());
                self.go_back(count, self.host.undo_limit, &format!("Took back `{}`.", command.unwrap_or_default()))
            }
            Err(reason) => {
                let problem = Diagnostic::new(self.wording().say(&reason));
                let is_final = self.host.commands().any(|played| Some(played.seat) == self.viewer());
                let help = "start the match with --rewind to allow that".to_owned();
                tell_problems(&if is_final { problem.help(help) } else { problem }.into());
                Ok(())
            }
        }
    }

    /// Whoever edits the rules is past cheating, so this goes back over dice too.
    fn rewind(&mut self) -> Result<(), Failure> {
        let Some(kept) = self.unchanged_by_edit.take() else {
            return self.refuse(&refused("no edit has changed what has happened"));
        };
        let count = self.host.commands().count().saturating_sub(kept);
        self.go_back(count, Undo::Rewind, &format!("Went back to before command {}.", kept + 1))
    }

    pub(super) fn go_back(&mut self, count: usize, limit: Undo, done: &str) -> Result<(), Failure> {
        if let Err(problems) = self.host.undo(count, limit) {
            tell_problems(&problems);
            return Ok(());
        }
        self.forget_undone_events();
        self.redraw = true;
        say(done)
    }

    fn autoplay(&mut self, to_the_end: bool) -> Result<(), Failure> {
        let game = self.host.game();
        let turn = (game.round(), game.active(), game.deciding());
        if let (true, Some(seat)) = (to_the_end, self.viewer()) {
            self.host.change(|session| session.hand_to_agent(seat, "ai"));
            return Ok(());
        }
        while {
            let game = self.host.game();
            (game.round(), game.active(), game.deciding()) == turn
        } {
            if let Err(rejection) =
                self.host.suggest(&Player::Human).map_err(Rejection::from).and_then(|command| self.give(&command))
            {
                return self.refuse(&rejection);
            }
        }
        Ok(())
    }

    fn help(&mut self) -> Result<String, Rejection> {
        let mut actions = Vec::new();
        let commands = self.own_commands()?;
        let (viewer, game) = (self.viewer(), self.host.game());
        let known = game
            .pieces()
            .iter()
            .filter(|&&piece| game.piece(piece).owner == viewer)
            .flat_map(|&piece| game.abilities(piece));
        for action in commands.iter().map(|command| command.action).chain(known.map(Action::Verb)) {
            actions.extend((!actions.contains(&action)).then_some(action));
        }
        let mut rows: Vec<_> =
            actions.into_iter().map(|action| (game.usage(action), sheet::purpose(game.rules(), action))).collect();
        let own = rows.len();
        let slash = |word| if grammar::action_named(game, word).is_ok() { "/" } else { "" };
        rows.extend(
            words().zip(HELP).map(|(word, (usage, purpose))| (format!("{}{usage}", slash(word)), purpose.into())),
        );
        let width = rows.iter().map(|row| row.0.chars().count()).max().unwrap_or(0);
        let mut lines: Vec<_> =
            rows.iter().map(|(usage, purpose)| format!("  {BOLD}{usage:width$}{BOLD:#}  {purpose}")).collect();
        lines.insert(own, String::new());
        lines.push("\nName a cell by column and row (3,4), and a piece by its id (a1) or its cell.".into());
        lines.extend(commands.first().map(|command| format!("For example: {}", game.text(command))));
        Ok(lines.join("\n"))
    }

    /// The viewer's commands: none while another seat decides.
    fn own_commands(&mut self) -> Result<Vec<Command>, Rejection> {
        let (viewer, game) = (self.viewer(), self.host.game());
        Ok(if game.deciding() == viewer { game.options()?.iter().collect() } else { Vec::new() })
    }

    /// Commands that differ only in their last word share a line.
    fn list(&mut self, piece: &str) -> Result<String, Rejection> {
        let only = if piece.is_empty() { None } else { Some(self.piece_named(piece)?) };
        let commands = self.own_commands()?;
        let texts: Vec<_> = commands
            .iter()
            .filter(|command| only.is_none() || command.piece == only)
            .map(|command| self.host.game().text(command))
            .collect();
        let split: Vec<_> = texts.iter().map(|text| text.rsplit_once(' ').unwrap_or((text, ""))).collect();
        let line = |group: &[(&str, &str)]| {
            format!(
                "  {BOLD}{}{BOLD:#} {}",
                group[0].0,
                group.iter().map(|words| words.1).collect::<Vec<_>>().join(" | ")
            )
        };
        let lines: Vec<_> = split.chunk_by(|a, b| a.0 == b.0).map(line).collect();
        Ok(if lines.is_empty() { "Nothing is allowed now.".into() } else { lines.join("\n") })
    }

    fn forecast(&mut self, text: &str) -> Result<String, Rejection> {
        let game = self.own_turn()?;
        let command = game.parse(text)?;
        let forecast = game.forecast(&command)?;
        Ok(sheet::forecast(game.rules(), &forecast))
    }

    fn piece_named(&mut self, name: &str) -> Result<PieceId, Rejection> {
        let viewer = self.viewer();
        let view = self.host.game().view(viewer)?;
        let found = view
            .pieces
            .iter()
            .find(|piece| piece.id.eq_ignore_ascii_case(name) || piece.cells.iter().any(|cell| cell == name));
        found
            .and_then(|piece| PieceId::parse(&piece.id))
            .ok_or_else(|| refused(format!("no piece `{name}` is seen; write its id or its cell")))
    }

    fn inspect(&mut self, name: &str) -> Result<String, Rejection> {
        let id = self.piece_named(name)?;
        let (viewer, game, mut marks) = (self.viewer(), self.host.game(), BTreeMap::new());
        let view = game.view(viewer)?;
        fork::without_guess(game, viewer.unwrap_or(Seat(1)), 0, |game| {
            let points = game.points(id)?;
            game.reach(id, points, |reach| marks.extend(reach[1..].iter().copied()))?;
            Ok::<_, Rejection>(())
        })?;
        let drawing = if marks.is_empty() {
            String::new()
        } else {
            board::draw(game, &view, &marks) + "Numbers are the points that it costs to move there.\n"
        };
        Ok(view
            .pieces
            .iter()
            .find(|piece| piece.id == id.to_string())
            .map_or(String::new(), |piece| drawing + &sheet::card(game.rules(), piece)))
    }

    fn threat(&mut self) -> Result<String, Rejection> {
        let (viewer, game) = (self.viewer(), self.host.game());
        let (view, marks) = (game.view(viewer)?, danger(game, viewer.unwrap_or(Seat(1)))?);
        Ok(board::draw(game, &view, &marks) + "Numbers are how many enemies could strike there after one move.")
    }
}
