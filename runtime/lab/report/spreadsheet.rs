//! A study as CSV, with a row for each match.

use std::fs::File;
use std::path::{Path, PathBuf};

use crate::engine::Ending;
use crate::files::unwritable;
use crate::lab::simulate::{Entry, Outline, rotation};
use crate::rules::Fault;

/// A CSV file that is written as the matches finish.
pub struct Spreadsheet<'a> {
    outline: &'a Outline,
    path: PathBuf,
    writer: csv::Writer<File>,
}

impl<'a> Spreadsheet<'a> {
    /// Makes or replaces the file, and writes its heading.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn create(path: &Path, outline: &'a Outline) -> Result<Self, Fault> {
        let mut writer = csv::Writer::from_path(path).map_err(|error| unwritable(path, &error))?;
        let seats = (1..=outline.players.len()).map(|seat| format!("seat_{seat}"));
        let rest = ["result", "winners", "reason", "rounds", "commands", "hash"].map(String::from);
        let heading = ["variant".into(), "seed".into()].into_iter().chain(seats).chain(rest);
        writer.write_record(heading).map_err(|error| unwritable(path, &error))?;
        Ok(Self { outline, path: path.into(), writer })
    }

    /// Takes the study's next entry.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn write(&mut self, entry: &Entry) -> Result<(), Fault> {
        let Entry::Match(variant, finished) = entry else {
            return self.writer.flush().map_err(|error| unwritable(&self.path, &error));
        };
        let Outline { players, rotate, seed, variants, .. } = self.outline;
        let mut seats: Vec<_> = players.iter().map(|player| inert(player)).collect();
        seats.rotate_right(rotation(finished.index, players.len(), *rotate));
        let result = match finished.ending {
            None => "unfinished",
            Some(Ending::RoundLimit) => "round limit",
            Some(Ending::Rules) if finished.winners.is_empty() => "draw",
            Some(Ending::Rules) => "win",
        };
        let label = &variants[*variant].0;
        let label = label.parse::<i32>().map_or_else(|_| inert(label), |value| value.to_string());
        let rest = [
            result.into(),
            finished.winners.iter().map(u8::to_string).collect::<Vec<_>>().join(" "),
            inert(finished.reason.as_deref().unwrap_or_default()),
            finished.rounds.to_string(),
            finished.commands.to_string(),
            inert(&finished.hash),
        ];
        let row = [label, seed.wrapping_add(finished.index).to_string()].into_iter().chain(seats).chain(rest);
        self.writer.write_record(row).map_err(|error| unwritable(&self.path, &error))
    }
}

/// Text that a spreadsheet will not run as a formula, even one that splits cells at `;` or at tabs.
fn inert(text: &str) -> String {
    let part = |part: &str| {
        if part.trim_start_matches(|c: char| c.is_whitespace() || c == '"').starts_with(['=', '+', '-', '@']) {
            format!("'{part}")
        } else {
            part.into()
        }
    };
    text.replace(char::is_control, " ").split(';').map(part).collect::<Vec<_>>().join(";")
}
