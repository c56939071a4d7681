//! How `simulate` and `merge` print and write a study's results.

use std::io::Write;
use std::path::PathBuf;

use super::Failure;
use crate::files::write_atomically;
use crate::lab::{Collector, Entry, Outline, Profile, Results, Spreadsheet};
use crate::rules::{Fault, Problems};

#[derive(clap::Args)]
pub struct Output {
    /// Print the result as JSON.
    #[arg(long)]
    json: bool,
    /// Add what each piece and ability did to the JSON. Text and reports always have that.
    #[arg(long)]
    stats: bool,
    /// Write a page with charts and heat maps.
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Write a table with a row for each match.
    #[arg(long, value_name = "FILE.csv")]
    csv: Option<PathBuf>,
}

pub type Take<'a> = &'a mut dyn FnMut(Entry) -> Result<(), Fault>;

impl Output {
    /// Whether anything that is asked for shows what pieces and abilities did.
    pub fn needs_statistics(&self) -> bool {
        !self.json || self.stats || self.report.is_some()
    }

    /// Sums up the entries that `source` gives, and writes the CSV as they come.
    pub fn collect(
        &self,
        outline: &Outline,
        source: impl FnOnce(Take) -> Result<(), Problems>,
    ) -> Result<Results, Failure> {
        let mut collector = Collector::new(outline);
        let mut spreadsheet = self.csv.as_ref().map(|path| Spreadsheet::create(path, outline)).transpose()?;
        source(&mut |entry| {
            spreadsheet.as_mut().map_or(Ok(()), |spreadsheet| spreadsheet.write(&entry)).map(|()| collector.take(entry))
        })?;
        Ok(collector.finish())
    }

    pub fn present(&self, results: &Results, profile: Option<Profile>) -> Result<(), Failure> {
        // A long run's result is printed even if its report cannot be written.
        let reported = self.report.as_ref().map_or(Ok(()), |path| write_atomically(path, results.html().as_bytes()));
        let text = if self.json {
            let mut json = results.json(self.stats);
            profile.iter().for_each(|profile| json["profile"] = serde_json::json!(profile.times()));
            json.to_string()
        } else {
            results.to_string() + &profile.map_or(String::new(), |profile| format!("\n\n{profile}"))
        };
        writeln!(std::io::stdout(), "{text}")?;
        Ok(reported?)
    }
}
