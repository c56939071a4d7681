//! `turnwright simulate` and `turnwright merge`

use std::io::{BufWriter, Write};
use std::num::NonZero;
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::start::MatchOptions;
use super::{Failure, tell_problems};
use crate::files::write_atomically;
use crate::host::Player;
use crate::lab::{
    Collector, Comparison, Design, Entry, Outline, Profile, Results, Shard, ShardWriter, Shards, Spreadsheet, Study,
    Sweep,
};
use crate::rules::{Fault, Problems};

const MOST_GAMES: u64 = 1_000_000_000_000;

/// Play many matches between agents, and sum them up.
#[derive(clap::Args)]
#[command(after_help = "Example: turnwright simulate skirmish --games 200 --seats ai,skirmish:simple --rotate")]
pub struct Arguments {
    /// The game, by id or folder.
    game: String,
    #[command(flatten)]
    options: MatchOptions,
    /// How many matches to play. Their seeds count up from --seed.
    #[arg(long, value_name = "N", default_value = "100", value_parser = clap::value_parser!(u64).range(1..=MOST_GAMES))]
    games: u64,
    /// How many threads to use, if not one for each core. The result is the same for any number.
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// Leave a match unfinished after this round.
    #[arg(long, value_name = "N")]
    max_rounds: Option<u32>,
    /// Move the players on by one seat with each match.
    #[arg(long)]
    rotate: bool,
    /// Play the same seeds without the add-ons too, and compare.
    #[arg(long, requires = "mods", conflicts_with = "sweep")]
    against_base: bool,
    /// Play the same seeds for each value of a number. A step follows a colon, as in 10..50:5.
    #[arg(long, value_name = "ID.FIELD=A..B")]
    sweep: Option<Sweep>,
    /// Play only the I-th of N parts, and print it for `turnwright merge`.
    #[arg(long, value_name = "I/N", conflicts_with_all = ["stats", "report", "csv", "profile"])]
    shard: Option<Shard>,
    /// Then play up to 20 of the matches again on one thread, and print the time that each hook took.
    #[arg(long)]
    profile: bool,
    #[command(flatten)]
    output: Output,
}

/// Join the shards of a simulation into the result that one run would have had.
#[derive(clap::Args)]
#[command(after_help = "Example: turnwright merge part-*.jsonl --report report.html")]
pub struct MergeArguments {
    /// What each `simulate --shard` printed, in any order.
    #[arg(value_name = "FILE", required = true)]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
struct Output {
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

type Take<'a> = &'a mut dyn FnMut(Entry) -> Result<(), Fault>;

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { games, max_rounds, rotate, ref output, .. } = *arguments;
    let start = arguments.options.start();
    if start.players.contains(&Player::Human) {
        return Err(Failure::Usage("a simulation has no seat for a human; use ai, random or the id of an AI".into()));
    }
    let comparison = match &arguments.sweep {
        Some(sweep) => Comparison::Sweep(sweep.clone()),
        None if arguments.against_base => Comparison::AgainstBase,
        None => Comparison::None,
    };
    let selection = arguments.options.selection(&arguments.game);
    let study = Study::new(Design { selection, start, games, max_rounds, rotate, comparison })?;
    tell_problems(&study.warnings);
    let jobs = arguments.jobs.map_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get), usize::from);
    let play = |shard: Shard, statistics, take: Take| {
        let indices = shard.indices(games);
        let bar = progress_bar((indices.end - indices.start) * study.outline.variants.len() as u64);
        study.run(shard, jobs, statistics, |entry| {
            bar.inc(matches!(entry, Entry::Match(..)).into());
            take(entry)
        })
    };
    if let Some(shard) = arguments.shard {
        let mut writer = ShardWriter::new(BufWriter::new(std::io::stdout().lock()), &study.outline, shard)?;
        return Ok(play(shard, true, &mut |entry| writer.write(&entry))?);
    }
    let statistics = !output.json || output.stats || output.report.is_some();
    let results = output.collect(&study.outline, |take| play(Shard::WHOLE, statistics, take))?;
    output.present(&results, arguments.profile.then(|| Profile::of(&study.simulation())).transpose()?)
}

pub fn merge(arguments: &MergeArguments) -> Result<(), Failure> {
    let shards = Shards::open(&arguments.shards)?;
    let results = arguments.output.collect(&shards.outline, |take| Ok(shards.read(take)?))?;
    arguments.output.present(&results, None)
}

fn progress_bar(matches: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} matches, {eta} left");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(matches).with_style(style).with_finish(ProgressFinish::AndClear)
}

impl Output {
    /// Sums up the entries that `source` gives, and writes the CSV as they come.
    fn collect(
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

    fn present(&self, results: &Results, profile: Option<Profile>) -> Result<(), Failure> {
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
