//! `turnwright mods`

use std::io::Write;
use std::path::PathBuf;

use serde_json::json;

use super::{Failure, tell_problems};
use crate::files::{Remark, Tree, write_atomically};
use crate::mods::{self, Available, Mod, Replaced};
use crate::rules::Problems;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the bundled and the installed mods.
    #[command(after_help = "Example: turnwright mods list")]
    List {
        /// Print them as JSON.
        #[arg(long)]
        json: bool,
    },
    /// Make a zip of one or several mods.
    #[command(after_help = "Example: turnwright mods pack ./frost -o frost.zip")]
    Pack {
        /// A mod's folder, or a folder of mods.
        #[arg(value_name = "DIR", required = true)]
        folders: Vec<String>,
        /// The zip to write.
        #[arg(short, long, value_name = "FILE.zip")]
        output: PathBuf,
    },
    /// Install the mods of a zip or a folder, so that they can be chosen by id.
    #[command(after_help = "Example: turnwright mods install frost.zip")]
    Install {
        /// The zip or folder.
        file: PathBuf,
    },
    /// Remove an installed mod.
    #[command(after_help = "Example: turnwright mods remove frost")]
    Remove {
        /// Its id, or `ID@VERSION` for a version that has been replaced.
        id: String,
    },
}

pub fn run(command: &Command) -> Result<(), Failure> {
    let text = match command {
        Command::List { json: true } => json!(mods::available().iter().map(as_json).collect::<Vec<_>>()).to_string(),
        Command::List { json: false } => table(&mods::available()),
        Command::Pack { folders, output } => {
            let packed = folders.iter().map(|folder| mods::find(folder)).collect::<Result<Vec<_>, _>>()?.concat();
            write_atomically(output, &mods::pack(&packed)?)?;
            // A folder of mods can hold a link to another, which is no part of any that was found.
            let sources = folders.iter().filter_map(|folder| mods::read_files(folder.as_ref()).ok());
            let left_out: String = sources.map(|files| left_out(&files)).collect();
            format!("Packed {} into {}.{left_out}", names(&packed), output.display())
        }
        Command::Install { file } => {
            let files = mods::read_files(file)?;
            let installed = mods::install(&files)?;
            let garbled = files.remarks().filter(|(_, remark)| *remark == Remark::LegacyName);
            tell_problems(&Problems(
                garbled.map(|(path, remark)| *files.remarked(path, remark).into_warning()).collect(),
            ));
            format!("Installed {}.{}", names(&installed), left_out(&files))
        }
        Command::Remove { id } => mods::remove(id).map(|()| format!("Removed {id}."))?,
    };
    Ok(writeln!(std::io::stdout(), "{text}")?)
}

fn names(mods: &[Mod]) -> String {
    mods.iter().map(|each| format!("{} {}", each.manifest.id, each.manifest.version)).collect::<Vec<_>>().join(", ")
}

/// A line for each file or folder that a pack of these files lacks.
fn left_out(files: &Tree) -> String {
    let remarks = files.remarks().filter(|(_, remark)| *remark != Remark::LegacyName);
    remarks.map(|(path, remark)| format!("\nLeft out: {}.", files.remarked(path, remark).message)).collect()
}

fn table(available: &[Available]) -> String {
    let width = available.iter().map(|each| each.id.len()).max().unwrap_or(0);
    let line = |each: &Available| {
        let (version, about) = match &each.found {
            Ok(found) => {
                let needs: Vec<_> = found.manifest.depends.iter().map(|need| need.id.as_str()).collect();
                let role = if found.is_game() {
                    "game".into()
                } else if needs.is_empty() {
                    "library".into()
                } else {
                    format!("for {}", needs.join(", "))
                };
                (found.manifest.version.to_string(), format!("{} ({role})", found.manifest.name))
            }
            Err(problems) => (
                String::new(),
                format!("cannot be read: {}", problems.0.first().map_or("", |problem| &problem.message)),
            ),
        };
        format!("{:width$}  {version:8} {:10} {about}", each.id, if each.installed { "installed" } else { "bundled" })
    };
    let kept = |old: Replaced| format!("{:width$}  {:8} {:10} kept for old saves", old.id, old.version, "replaced");
    available.iter().map(line).chain(Replaced::all().into_iter().map(kept)).collect::<Vec<_>>().join("\n")
}

fn as_json(each: &Available) -> serde_json::Value {
    let needs = |needs: &[mods::Need]| {
        needs.iter().map(|need| (need.id.clone(), need.versions.to_string())).collect::<serde_json::Value>()
    };
    match &each.found {
        Ok(found @ Mod { manifest, .. }) => json!({
            "id": each.id, "installed": each.installed, "name": manifest.name, "version": manifest.version, "game": found.is_game(),
            "depends": needs(&manifest.depends), "optional": needs(&manifest.optional), "conflicts": needs(&manifest.conflicts),
        }),
        Err(problems) => json!({ "id": each.id, "installed": each.installed, "error": problems.to_string() }),
    }
}
