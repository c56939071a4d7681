//! `turnwright train`

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use super::start::MatchOptions;
use super::{Failure, quoted};
use crate::files::write_atomically;
use crate::lab::{Shard, Subject, Trained, Training};
use crate::mods::Pack;
use crate::rules::Diagnostic;

const CHART_WIDTH: f64 = 60.0;
const BAR_STEPS: f64 = 1000.0;

/// Learn a game by self-play, and write the AI as an add-on.
#[derive(clap::Args)]
#[command(after_help = "Example: turnwright train breakthrough -o runner")]
pub struct Arguments {
    /// The game, by id, folder or zip.
    game: String,
    /// The add-on's folder. Its name is the add-on's id, and the AI is ID:trained.
    #[arg(short, long, value_name = "DIR", required_unless_present = "shard")]
    output: Option<PathBuf>,
    #[command(flatten)]
    options: MatchOptions,
    /// What to learn. Unless given, the weights if the game's AI scores its candidates.
    #[arg(long, value_parser = ["weights", "evaluation"])]
    learn: Option<String>,
    /// How much work to do, as about how many seconds one core takes.
    #[arg(long, value_name = "SECONDS", default_value = "540", value_parser = clap::value_parser!(u64).range(1..=10_000_000))]
    work: u64,
    /// How many threads to use, if not one for each core. The result is the same for any number.
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// Do only the I-th of N parts of the work, and print it for --merge.
    #[arg(long, value_name = "I/N", conflicts_with_all = ["output", "merge"])]
    shard: Option<Shard>,
    /// Finish the training from what each --shard printed. Give the options that they had.
    #[arg(long, value_name = "FILE", num_args = 1..)]
    merge: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let training = Training {
        pack: Pack::gather(&arguments.options.selection(&arguments.game))?,
        start: arguments.options.start(),
        subject: arguments
            .learn
            .as_deref()
            .map(|learn| if learn == "weights" { Subject::Weights } else { Subject::Evaluation }),
        seconds: arguments.work,
        jobs: super::thread_count(arguments.jobs),
    };
    let Some(folder) = &arguments.output else {
        let out = BufWriter::new(std::io::stdout().lock());
        return Ok(training.run_shard(arguments.shard.unwrap_or(Shard::WHOLE), out, progress_bar())?);
    };
    let id = super::new::id_of(folder)?;
    if training.pack.mods().iter().any(|each| each.manifest.id == id) {
        return Err(Failure::Usage(format!("`{id}` is the id of a mod that is trained with; choose another folder")));
    }
    check_free(folder)?;
    let trained = match &arguments.merge[..] {
        [] => training.run(progress_bar())?,
        shards => training.merge(shards, progress_bar())?,
    };
    for (name, text) in trained.files(&id, &training.pack) {
        write_atomically(&folder.join(name), text.as_bytes())?;
    }
    Ok(report(&trained, arguments, folder, &id)?)
}

/// Takes how far the training is, from 0 to 1.
fn progress_bar() -> impl FnMut(f64) {
    let bar = super::bar_of(BAR_STEPS as u64, "{percent}%");
    move |done| bar.set_position((done * BAR_STEPS) as u64)
}

/// The folder is made first, so that a training is not lost for want of one.
/// An earlier training's files may be written over, and nothing else.
fn check_free(folder: &Path) -> Result<(), Failure> {
    std::fs::create_dir_all(folder)
        .map_err(|error| Diagnostic::new(format!("cannot make {}: {error}", folder.display())))?;
    let is_other = |path: &PathBuf| {
        path.exists() && !std::fs::read(path).is_ok_and(|bytes| bytes.starts_with(Trained::HEADING.as_bytes()))
    };
    let Some(path) = ["mod.toml", "ai.toml"].map(|name| folder.join(name)).into_iter().find(is_other) else {
        return Ok(());
    };
    let fault = Diagnostic::new(format!("{} exists already, and `train` did not write it", path.display()));
    Err(fault.help("choose another folder".to_owned()).into())
}

fn report(trained: &Trained, arguments: &Arguments, folder: &Path, id: &str) -> std::io::Result<()> {
    let mut output = std::io::stdout().lock();
    let measured = trained.strength.first().map_or(0, |point| point.measured);
    writeln!(
        output,
        "Strength on the way: the score against the finished AI, over {measured} matches each. 50% is even.\n"
    )?;
    for point in &trained.strength {
        let bar = "█".repeat((point.score * CHART_WIDTH).round() as usize);
        writeln!(output, "  after {:>9} matches {:>4.0}%  {bar}", point.matches, 100.0 * point.score)?;
    }
    let what = if trained.subject == Subject::Weights { "weights" } else { "an evaluation and an ordering" };
    writeln!(
        output,
        "\nLearnt {what} from {} matches, and wrote the AI `{id}:trained`. To measure it:\n",
        trained.matches
    )?;
    let path = Path::new(".").join(folder).display().to_string();
    let mods: String =
        arguments.options.mods.iter().chain([&path]).map(|each| format!(" --mod {}", quoted(each))).collect();
    writeln!(output, "  turnwright simulate {}{mods} --seats {id}:trained,ai --rotate", quoted(&arguments.game))
}
