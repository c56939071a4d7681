//! What Tab offers in the console.

use std::collections::BTreeSet;

use rustyline::Context;

use super::terminal::Terminal;
use super::words;
use crate::rules::{Fault, Scope};
use crate::script::method_names;

const MOST_COMMANDS: usize = 20_000;

/// The names of a match as it is now.
pub(super) struct Completion {
    commands: Vec<String>,
    words: Vec<String>,
    globals: Vec<String>,
    definitions: Vec<String>,
    /// What can follow a dot, for each scope.
    fields: [Vec<String>; 4],
}

impl Terminal {
    pub(super) fn completion(&mut self) -> Result<Completion, Fault> {
        let (probe, game) = (self.probe()?, self.host.game());
        let commands: Vec<_> = game.options()?.iter().take(MOST_COMMANDS).collect();
        let pieces = game.pieces().iter().map(ToString::to_string);
        let fields = Scope::NAMES.map(|(_, scope)| {
            let declared = game.rules().fields.of(scope).map(|(_, field)| &*field.name);
            declared.chain(scope.reserved().iter().copied()).map(str::to_owned).collect()
        });
        let ids = probe.origins().ids();
        Ok(Completion {
            commands: commands.iter().map(|command| game.text(command)).collect(),
            words: words::words().chain(["restart"]).map(str::to_owned).collect(),
            globals: probe.global_names()?.into_iter().chain(pieces).chain(["game".into()]).collect(),
            definitions: ids.flat_map(|id| [id, id.rsplit(':').next().unwrap_or(id)]).map(str::to_owned).collect(),
            fields,
        })
    }
}

impl Completion {
    /// Where the word that a line ends in starts, and what it could become.
    fn of(&self, line: &str) -> (usize, Vec<String>) {
        let asked = ["why ", "forecast ", "? "].iter().find_map(|word| line.strip_prefix(word));
        let (command, is_name) = (asked.unwrap_or(line), |letter: char| letter.is_alphanumeric() || letter == '_');
        let (done, word) = command.split_at(command.rfind(' ').map_or(0, |at| at + 1));
        let next_words = self.commands.iter().filter_map(|text| text.strip_prefix(done)?.split(' ').next());
        let mut known: Vec<_> = next_words.collect();
        let mut start = line.len() - word.len();
        if done.is_empty() && asked.is_some() && !word.contains('.') {
            known.extend(self.definitions.iter().chain(&self.globals).map(String::as_str));
        } else if done.is_empty() || known.is_empty() {
            let before = line.trim_end_matches(is_name);
            let owner = before.trim_end_matches(['.', ':']).rsplit(|letter| !is_name(letter)).next();
            let scope = match owner {
                Some("game") => Scope::Match,
                Some("cell") => Scope::Cell,
                Some("") if before.contains("seats[") => Scope::Seat,
                _ => Scope::Piece,
            };
            start = before.len();
            match before.chars().last() {
                None => known.extend(self.words.iter().chain(&self.globals).map(String::as_str)),
                Some(':') if scope == Scope::Match => known = method_names().collect(),
                Some('.') => known = self.fields[scope as usize].iter().map(String::as_str).collect(),
                Some('"' | '\'') => known = self.definitions.iter().map(String::as_str).collect(),
                Some(_) => known = self.globals.iter().map(String::as_str).collect(),
            }
        }
        let fitting: BTreeSet<_> = known.into_iter().filter(|name| name.starts_with(&line[start..])).collect();
        (start, fitting.into_iter().map(str::to_owned).collect())
    }
}

impl rustyline::completion::Completer for Completion {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(self.of(&line[..cursor]))
    }
}

impl rustyline::hint::Hinter for Completion {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Completion {}

impl rustyline::validate::Validator for Completion {}

impl rustyline::Helper for Completion {}

#[cfg(test)]
mod tests {
    use super::Completion;

    #[test]
    fn it_completes_commands_methods_fields_and_ids() {
        let list = |names: &str| names.split(';').map(str::to_owned).collect();
        let completion = Completion {
            commands: list("move a1 1,2;move a1 1,3;move a2 0,0;end"),
            words: list("why"),
            globals: list("game;math;a1"),
            definitions: list("mod:mage;mage"),
            fields: ["attack;alive", "terrain", "gold", "round"].map(list),
        };
        for (line, start, expected) in [
            ("m", 0, "math;move"),
            ("move a1 1,", 8, "1,2;1,3"),
            ("why move a", 9, "a1;a2"),
            ("why mag", 4, "mage"),
            ("why a1.at", 7, "attack"),
            ("x = game:dam", 9, "damage"),
            ("game.r", 5, "round"),
            ("a1.cell.", 8, "terrain"),
            ("game.seats[1].", 14, "gold"),
            ("game:spawn(\"mo", 12, "mod:mage"),
        ] {
            assert_eq!(completion.of(line), (start, list(expected)), "{line}");
        }
    }
}
