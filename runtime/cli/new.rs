//! `turnwright new`

use std::io::Write;
use std::path::{Component, Path, PathBuf};

use super::Failure;
use crate::files::Bundled;
use crate::lab::{Scaffold, Template, mod_id};
use crate::mods::{Pack, Selection};
use crate::rules::{Diagnostic, Fault};

/// Make a working add-on, AI or game, with a test and the set-up for an editor.
#[derive(clap::Args)]
#[command(after_help = "Example: turnwright new storm --for skirmish")]
pub struct Arguments {
    /// The folder to make. Its name becomes the mod's id.
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The game that the add-on or AI is for, if not the default one.
    #[arg(long = "for", value_name = "GAME")]
    base: Option<String>,
    /// Make an AI.
    #[arg(long)]
    ai: bool,
    /// Make a whole game.
    #[arg(long, conflicts_with_all = ["ai", "base"])]
    game: bool,
    /// Only set an editor up for the mod that is in DIR, or bring its types and schemas up to date.
    #[arg(long, conflicts_with_all = ["ai", "game"])]
    editor: bool,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let (folder, mut output) = (&arguments.folder, std::io::stdout());
    // A bare name could be taken for the id of an installed mod. Every shell of Windows takes `./`, but not all `.\`.
    let is_bare = matches!(folder.components().next(), Some(Component::Normal(_) | Component::ParentDir));
    let path = format!("{}{}", if is_bare { "./" } else { "" }, folder.display());
    if arguments.editor {
        let others = Selection { mods: arguments.base.iter().cloned().collect(), ..Selection::default() };
        let (pack, subjects) = Pack::around(&path, &others)?;
        let [subject] = &subjects[..] else { return Err(Failure::Usage("give the folder of one mod".into())) };
        let kept = write(&Scaffold::for_editor(&pack, &subject.manifest.id)?, folder)?;
        return Ok(writeln!(output, "Wrote the types and schemas to {path}/{}.{kept}", Scaffold::GENERATED)?);
    }

    let id = id_of(folder)?;
    let base = arguments.base.clone().unwrap_or_else(Bundled::default_game);
    let pack = (!arguments.game).then(|| Pack::gather(&Selection::of(&base))).transpose()?;
    let template = pack.as_ref().map_or(Template::Game, if arguments.ai { Template::Ai } else { Template::AddOn });
    let scaffold = Scaffold::new(&id, template)?;
    let mut content = scaffold.own.keys().filter(|name| !name.starts_with('.'));
    if let Some(name) = content.find(|name| folder.join(name).symlink_metadata().is_ok()) {
        let help = "choose another folder, or add `--editor` to set an editor up for the mod that is there".to_owned();
        return Err(Diagnostic::new(format!("{path}/{name} exists already, so nothing was written")).help(help).into());
    }
    let kept = write(&scaffold, folder)?;

    writeln!(output, "Made the mod `{id}`. Start with {path}/main.lua.{kept}\n")?;

    let is_bundled = arguments.game || Bundled::mod_ids().contains(&base);
    let (path, base) = (super::quoted(&path), super::quoted(&base));
    let others = if is_bundled { String::new() } else { format!(" --mod {base}") };
    let play = match template {
        Template::AddOn(_) => format!("{base} --mod {path}"),
        Template::Ai(_) => format!("{base} --mod {path} --seats human,{id}:rookie"),
        Template::Game => path.clone(),
    };
    Ok(writeln!(
        output,
        "  turnwright test {path}{others}\n  turnwright check {path}{others}\n  turnwright play {play}"
    )?)
}

/// The folder's name, in the letters that an id can have.
pub(super) fn id_of(folder: &Path) -> Result<String, Failure> {
    let whole = folder.canonicalize().or_else(|_| std::path::absolute(folder))?;
    let name = whole.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let unfit = || Failure::Usage(format!("{name:?} cannot be the id of a mod: start it with a letter from a to z"));
    let id = mod_id(&name).ok_or_else(unfit)?;
    if Bundled::mod_ids().contains(&id) {
        return Err(Failure::Usage(format!("`{id}` is the id of a bundled mod; choose another name")));
    }
    Ok(id)
}

/// Writes the files. Returns a line that names those of the modder's own that stayed, if any.
fn write(scaffold: &Scaffold, folder: &Path) -> Result<String, Fault> {
    let kept = scaffold.write(folder)?;
    Ok(if kept.is_empty() { String::new() } else { format!("\nYour own {} stayed as it was.", kept.join(", ")) })
}
