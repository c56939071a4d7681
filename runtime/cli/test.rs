//! `turnwright test`

use std::io::Write;

use anstyle::{AnsiColor, Style};

use super::{Failure, play, tell, tell_problems};
use crate::host::Watch;
use crate::lab::{Coverage, TestResult, TestRun};
use crate::mods::{Pack, Selection};
use crate::rules::Diagnostic;

const PASSED: Style = AnsiColor::Green.on_default();
const FAILED: Style = AnsiColor::Red.on_default().bold();
const LOG_SHOWN: usize = 30;

/// Run a mod's tests, which are the Lua files in its folder `tests`.
#[derive(clap::Args)]
#[command(after_help = "Example: turnwright test ./frost --filter bolt --watch")]
pub struct Arguments {
    /// The mod, by id, folder or zip.
    #[arg(value_name = "MOD")]
    subject: String,
    /// Another mod to load with it. Give it once for each.
    #[arg(long = "mod", value_name = "ID|DIR|ZIP")]
    mods: Vec<String>,
    /// Run only the tests with this in their name or their file's.
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    filter: String,
    /// Run them again whenever a file changes.
    #[arg(long)]
    watch: bool,
    /// List the lines of Lua that no test ran.
    #[arg(long)]
    coverage: bool,
    /// Write the event snapshots that are missing or differ.
    #[arg(long)]
    update: bool,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let gather =
        || Pack::around(&arguments.subject, &Selection { mods: arguments.mods.clone(), ..Selection::default() });
    let mut gathered = Ok(gather()?);
    if !arguments.watch {
        return run_once(arguments, gathered?);
    }
    let (sender, changes) = std::sync::mpsc::channel();
    let mut watch = Watch::new(move || _ = sender.send(()))?;
    loop {
        watch.aim_at(&gathered.iter().flat_map(|(pack, _)| pack.trees()).collect::<Vec<_>>(), std::iter::empty());
        match gathered.map_err(Failure::Content).and_then(|gathered| run_once(arguments, gathered)) {
            Err(Failure::Content(problems)) => tell_problems(&problems),
            Ok(()) | Err(Failure::Reported) => {}
            Err(failure) => return Err(failure),
        }
        tell("Waiting for a change…");
        while !watch.take_change() {
            _ = changes.recv();
        }
        gathered = gather();
    }
}

fn run_once(arguments: &Arguments, (pack, subjects): (Pack, Vec<crate::mods::Mod>)) -> Result<(), Failure> {
    let (mut output, mut written, mut passed, mut failed) = (anstream::stdout(), Ok(()), 0, 0);
    for subject in &subjects {
        let run = TestRun {
            pack: &pack,
            subject,
            filter: &arguments.filter,
            coverage: arguments.coverage,
            update: arguments.update,
        };
        let coverage = run.run(|result| {
            *if result.problems.0.is_empty() { &mut passed } else { &mut failed } += 1;
            if written.is_ok() {
                written = writeln!(output, "{}", report(result));
            }
        });
        write!(output, "{}", uncovered(&coverage))?;
    }
    written?;
    if passed + failed == 0 {
        let help = "tests are Lua files in the mod's folder `tests`; `turnwright new` makes an example".to_owned();
        return Err(Diagnostic::new(if arguments.filter.is_empty() {
            "there are no tests"
        } else {
            "no test fits the filter"
        })
        .help(help)
        .into());
    }
    writeln!(output, "\n{passed} passed, {failed} failed")?;
    if failed == 0 { Ok(()) } else { Err(Failure::Reported) }
}

fn report(TestResult { file, name, problems, game, log }: TestResult) -> String {
    if problems.0.is_empty() {
        return format!("{PASSED}ok{PASSED:#}      {file}: {name}");
    }
    let board = game.and_then(|game| play::picture(game).ok()).unwrap_or_default();
    let skipped = log.len().saturating_sub(LOG_SHOWN);
    let earlier = if skipped > 0 { format!("({skipped} earlier lines)\n") } else { String::new() };
    format!(
        "{FAILED}FAILED{FAILED:#}  {file}: {name}\n\n{}\n\n{board}\n\n{earlier}{}\n",
        problems.render(true),
        log[skipped..].join("\n")
    )
}

fn uncovered(coverage: &Coverage) -> String {
    let line = |(name, (_, counts)): (&String, &(_, std::collections::BTreeMap<usize, u64>))| {
        let lines: Vec<_> = counts.iter().map(|(&line, &count)| (line, count > 0)).collect();
        let gap = |run: &[(usize, bool)]| {
            if let [(first, _), .., (last, _)] = run { format!("{first}-{last}") } else { run[0].0.to_string() }
        };
        let gaps: Vec<_> = lines.chunk_by(|a, b| a.1 == b.1).filter(|run| !run[0].1).map(gap).collect();
        let run = lines.iter().filter(|line| line.1).count();
        let missing = if gaps.is_empty() { String::new() } else { format!("; not run: {}", gaps.join(", ")) };
        format!("{name}: {run} of {} lines{missing}\n", lines.len())
    };
    coverage.iter().map(line).collect()
}
