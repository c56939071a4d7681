//! An edit's target: which of the modder's files a key of a definition is written to.

use super::own_mod::OwnMod;
use crate::mods::{Definition, Mod, is_data_file};
use crate::rules::{Diagnostic, Fault, Node, Span, message};
use crate::session::Refusal;

pub(super) struct Target<'a> {
    pub own: OwnMod<'a>,
    /// A data file, which may not be there yet.
    pub path: String,
    /// The id under which the definition stands in it; none for the mod's own game.
    pub section: Option<String>,
}

/// Why a key has no target.
pub(super) enum NoTarget {
    /// Only Lua can set it, or the modder's own Lua does.
    InScript(Span),
    /// The modder has no mod that may patch it.
    NoMod,
}

impl<'a> Target<'a> {
    /// A key stays where the modder has written it. Otherwise it goes to its definition if that is the modder's, or
    /// else into a patch in the last of the modder's mods that may make one.
    pub fn of(mods: &[OwnMod<'a>], definition: &Definition, key: &str) -> Result<Self, NoTarget> {
        let (owner, name) = definition.id.split_once(':').unwrap_or_default();
        let own_called = |id: &str| mods.iter().find(|own| own.id() == id);
        let written = definition.last_writing(key).map(|node| &node.span);
        let (own, path) = match written.and_then(|span| Some((own_called(span.owner())?, span))) {
            Some((own, span)) => (own, data_path(own.found, span).ok_or_else(|| NoTarget::InScript(span.clone()))?),
            None => {
                let stem = definition.data_file.ok_or_else(|| NoTarget::InScript(definition.layers[0].span.clone()))?;
                let patcher = || mods.iter().rfind(|own| own.may_use(owner));
                let own = own_called(owner).filter(|_| written.is_none()).or_else(patcher).ok_or(NoTarget::NoMod)?;
                let begun = definition.layers.iter().rev().find_map(|layer| data_path(own.found, &layer.span));
                (own, begun.unwrap_or_else(|| file_for(own.found, stem)))
            }
        };
        let is_there = |layer: &Node| data_path(own.found, &layer.span).as_ref() == Some(&path);
        let is_patch = own.id() != owner || definition.layers.iter().skip(1).any(is_there);
        let section = if is_patch { Some(&*definition.id) } else { Some(name).filter(|_| definition.sort != "game") };
        Ok(Self { own: own.clone(), path, section: section.map(Into::into) })
    }

    /// What a user calls the file.
    pub fn label(&self) -> String {
        format!("{}/{}", self.own.found.files.label(), self.path)
    }
}

/// The path in a mod of the data file that has a place, if one of them has.
pub(super) fn data_path(found: &Mod, span: &Span) -> Option<String> {
    let path = span.source.name.strip_prefix(found.files.label())?.strip_prefix('/')?;
    (span.owner() == found.manifest.id && is_data_file(path)).then(|| path.into())
}

/// The mod's data file with this stem: its TOML if it has one, else its table, else a new TOML.
fn file_for(found: &Mod, stem: &str) -> String {
    let called = |extension| {
        found.files.files().map(|file| file.0).find(|path| path.eq_ignore_ascii_case(&format!("{stem}.{extension}")))
    };
    ["toml", "csv", "tsv"].into_iter().find_map(called).map_or_else(|| format!("{stem}.toml"), Into::into)
}

fn in_script(key: &str, span: &Span) -> Fault {
    Diagnostic::new(format!("`{key}` is set in Lua, which the workshop does not rewrite"))
        .at(span)
        .help("change it in your editor, or move it to a data file".to_owned())
}

impl NoTarget {
    pub fn refusal(self, key: &str) -> Refusal {
        match self {
            Self::InScript(span) => in_script(key, &span).into(),
            Self::NoMod => message!("refusal-no-own-mod").into(),
        }
    }
}
