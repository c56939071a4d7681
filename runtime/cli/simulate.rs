//! `turnwright simulate`

use std::io::BufWriter;

use super::results::{Output, Take};
use super::start::MatchOptions;
use super::{Failure, progress_bar, tell_problems};
use crate::host::Player;
use crate::lab::{Comparison, Design, Entry, Profile, Shard, ShardWriter, Study, Sweep};

const MOST_GAMES: u64 = 1_000_000_000_000;

/// Play many matches between agents, and sum them up.
#[derive(clap::Args)]
#[command(after_help = "Example: turnwright simulate skirmish --games 200 --seats ai,skirmish:simple --rotate")]
pub struct Arguments {
    /// The game, by id, folder or zip.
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
    let jobs = super::thread_count(arguments.jobs);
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
        play(shard, true, &mut |entry| writer.write(&entry))?;
        return Ok(writer.finish()?);
    }
    let results = output.collect(&study.outline, |take| play(Shard::WHOLE, output.needs_statistics(), take))?;
    output.present(&results, arguments.profile.then(|| Profile::of(&study.simulation())).transpose()?)
}
