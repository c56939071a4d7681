//! `turnwright check`

use std::io::Write;

use serde_json::json;

use super::{Failure, progress_bar, tell_problems};
use crate::lab::{Conformance, lint};
use crate::mods::{Pack, Selection};
use crate::rules::{Diagnostic, Problems};
use crate::server::check_media;

/// Find a mod's mistakes: first by reading it, then by playing random matches.
#[derive(clap::Args)]
#[command(after_help = "Example: turnwright check ./frost")]
pub struct Arguments {
    /// The mod, by id, folder or zip.
    #[arg(value_name = "MOD")]
    subject: String,
    /// Another mod to load with it. Give it once for each.
    #[arg(long = "mod", value_name = "ID|DIR|ZIP")]
    mods: Vec<String>,
    /// Play only this scenario.
    #[arg(long, value_name = "ID")]
    scenario: Option<String>,
    /// How many random matches of each scenario to play.
    #[arg(long, value_name = "N", default_value_t = 3)]
    games: u64,
    /// The most commands of each of those matches.
    #[arg(long, value_name = "N", default_value_t = 150)]
    commands: u64,
    /// Print the problems as JSON, for editors.
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let (problems, played) = examine(arguments).unwrap_or_else(|problems| (problems, 0));
    let errors = problems.0.iter().filter(|problem| !problem.warning).count();
    let mut output = std::io::stdout();
    if arguments.json {
        writeln!(
            output,
            "{}",
            json!({ "problems": problems.0.iter().map(as_json).collect::<Vec<_>>(), "commands": played })
        )?;
    } else {
        tell_problems(&problems);
        let warnings = problems.0.len() - errors;
        let [errors, warnings] = [(errors, "error"), (warnings, "warning")]
            .map(|(count, noun)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }));
        writeln!(output, "{errors} and {warnings}; {played} random commands were checked.")?;
    }
    if errors == 0 { Ok(()) } else { Err(Failure::Reported) }
}

fn examine(arguments: &Arguments) -> Result<(Problems, u64), Problems> {
    let (pack, subjects) =
        Pack::around(&arguments.subject, &Selection { mods: arguments.mods.clone(), ..Selection::default() })?;
    let mut problems = Problems::default();
    for subject in &subjects {
        lint(&pack, subject).0.into_iter().for_each(|problem| problems.push(Box::new(problem)));
    }
    if problems.0.iter().any(|problem| !problem.warning) {
        return Err(problems);
    }
    problems.0.extend(check_media(&pack, &subjects)?.0);
    let (conformance, bar) = (Conformance { seeds: 0..arguments.games, commands: arguments.commands }, progress_bar(0));
    let played = conformance.run_in(&pack, arguments.scenario.as_deref(), |done, total| {
        bar.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
    });
    let played = played.map_err(|found| problems.0.extend(found.0)).unwrap_or(0);
    Ok((problems, played))
}

fn as_json(problem: &Diagnostic) -> serde_json::Value {
    let span = problem.span.as_ref();
    json!({
        "severity": if problem.warning { "warning" } else { "error" },
        "message": problem.message,
        "help": problem.help,
        "file": span.map(|span| &span.source.name),
        "line": span.map(|span| span.line()),
        "column": span.map(|span| span.column()),
        "rendered": problem.render(false),
    })
}
