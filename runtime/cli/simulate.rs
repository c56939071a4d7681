//! `turnwright simulate`

use std::io::Write;
use std::num::NonZero;

use super::start::MatchOptions;
use super::{Failure, tell_problems};
use crate::host::Player;
use crate::lab::{Profile, Simulation, Summary};
use crate::mods::Pack;

/// Play many matches between agents, and sum them up.
#[derive(clap::Args)]
#[command(after_help = "Example: turnwright simulate skirmish --games 200 --seats ai,skirmish:simple")]
pub struct Arguments {
    /// The game, by id or folder.
    game: String,
    #[command(flatten)]
    options: MatchOptions,
    /// How many matches to play. Their seeds count up from --seed.
    #[arg(long, value_name = "N", default_value = "100")]
    games: NonZero<u64>,
    /// How many threads to use, if not one for each core. The result is the same for any number.
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// Leave a match unfinished after this round.
    #[arg(long, value_name = "N")]
    max_rounds: Option<u32>,
    /// Then play up to 20 of the matches again on one thread, and print the time that each hook took.
    #[arg(long)]
    profile: bool,
    /// Print the result as JSON.
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let mut start = arguments.options.start();
    if start.players.contains(&Player::Human) {
        return Err(Failure::Usage("a simulation has no seat for a human; use ai, random or the id of an AI".into()));
    }
    let pack = Pack::gather(&arguments.options.selection(&arguments.game))?;
    let loaded = pack.load()?;
    tell_problems(&loaded.warnings);
    start.seat_by_default(&loaded.rules, Player::Agent("ai".into()), Player::Agent("ai".into()))?;
    let jobs = arguments.jobs.map_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get), usize::from);
    let simulation = Simulation { pack, start, games: arguments.games.get(), jobs, max_rounds: arguments.max_rounds };
    let bar = indicatif::ProgressBar::new(simulation.games);
    let summary = simulation.run(|done| bar.set_position(done));
    bar.finish_and_clear();
    let summary = summary?;
    let profile = arguments.profile.then(|| Profile::of(&simulation)).transpose()?;
    let text = if arguments.json {
        let mut json = serde_json::json!(summary);
        profile.iter().for_each(|profile| json["profile"] = serde_json::json!(profile.times()));
        json.to_string()
    } else {
        in_words(&summary, &simulation.start.players)
            + &profile.map_or(String::new(), |profile| format!("\n\n{profile}"))
    };
    Ok(writeln!(std::io::stdout(), "{text}")?)
}

fn in_words(summary: &Summary, players: &[Player]) -> String {
    let share = |count: u64| format!("{count:>7}  {:5.1}%", 100.0 * count as f64 / summary.games as f64);
    let seats = (1..)
        .zip(players)
        .zip(&summary.wins)
        .map(|((seat, player), &wins)| (format!("Seat {seat} ({}) wins", String::from(player.clone())), wins));
    let rows: Vec<_> =
        seats.chain([("Draws".into(), summary.draws), ("Unfinished".into(), summary.unfinished)]).collect();
    let width = rows.iter().map(|row| row.0.chars().count()).max().unwrap_or(0);
    let mut lines: Vec<_> = rows.iter().map(|(name, count)| format!("{name:width$}{}", share(*count))).collect();
    let each = |total: u64| total as f64 / summary.games as f64;
    lines.push(format!(
        "\n{} matches in {:.2} s, with {:.1} rounds and {:.1} commands each; {} ended by the round limit.\nHash {}",
        summary.games,
        summary.seconds,
        each(summary.rounds),
        each(summary.commands),
        summary.round_limit,
        summary.hash
    ));
    lines.join("\n")
}
