//! Changing one number of a definition, in the modder's own file or by a patch.

use serde::Deserialize;

use super::edit::Edit;
use super::numbers::{Numbers, added};
use super::own_mod::{OwnMod, Seen};
use super::target::Target;
use crate::mods::{Definition, Loaded, Pack};
use crate::rules::{Content, Diagnostic, Fault, Value, message};
use crate::session::Refusal;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NumberEdit {
    pub sort: String,
    pub id: String,
    /// With a dot before each key within it.
    pub key: String,
    /// As it was typed. If it is empty, the modder's own value is taken out.
    pub value: String,
    pub seen: Seen,
}

/// Writes an edit, and returns the numbers as they then are.
///
/// # Errors
/// If the value is none, it has no file to go to, that file has changed, or the mods would not load with it.
pub fn set_number(pack: &Pack, wanted: &NumberEdit) -> Result<Numbers, Refusal> {
    let (key, definition) = (&*wanted.key, find(&pack.load()?, wanted)?);
    let present = definition.setting(key).and_then(|setting| setting.value.integer().ok());
    let value = read_value(key, &wanted.value, present.is_some())?;
    let target = Target::of(&OwnMod::all(pack), &definition, key).map_err(|reason| reason.refusal(key))?;
    let mut edit = Edit::new(target.own.clone(), &wanted.seen);

    // A patch that adds to a number goes on adding, so that it still follows the game's.
    let own = definition.last_writing(key).filter(|node| node.span.owner() == target.own.id());
    let (place, written) = match (own.and_then(added), present, &value) {
        (Some(more), Some(present), Value::Int(number)) => {
            (format!("{key}.add"), Value::Int(number.saturating_sub(present).saturating_add(more)))
        }
        _ => (key.to_owned(), value.clone()),
    };
    edit.set(&target.path, target.section.as_deref(), &place, &written)?;

    let edited = edit.applied_to(pack);
    let loaded = edited.load()?;
    check_effect(&find(&loaded, wanted)?, key, &value, &target)?;
    edit.write()?;
    Ok(Numbers::of(&edited, &loaded))
}

fn find(loaded: &Loaded, wanted: &NumberEdit) -> Result<Definition, Fault> {
    let found = loaded.origins.definitions().find(|each| each.id == wanted.id && each.sort == wanted.sort);
    found.ok_or_else(|| Diagnostic::new(format!("there is no {} `{}`", wanted.sort, wanted.id)))
}

/// A whole number or several. The loader judges a word or a list, except where no type is declared: there a word is
/// refused, and so is a list for what `is_single` now, since `1,5` or `1 000` was meant as one number.
fn read_value(key: &str, text: &str, is_single: bool) -> Result<Value, Refusal> {
    let is_typed = !key.starts_with("numbers.") && !key.starts_with("options.");
    let item = |word: &str| match Content::of_word(word) {
        Content::Int(number) => Some(Value::Int(number)),
        Content::Text(_) if is_typed && word.chars().all(|letter| letter.is_alphabetic() || letter == '_') => {
            Some(word.into())
        }
        _ => None,
    };
    let plain = text.replace('−', "-");
    let words = plain.split([',', '，', ' ']).filter(|word| !word.is_empty() && *word != "to");
    let items = words.map(item).collect::<Option<Vec<_>>>().filter(|items| is_typed || !is_single || items.len() < 2);
    let items = items.ok_or_else(|| message!("refusal-not-a-number", word = text))?;
    Ok(if items.len() > 1 { items.into_iter().collect() } else { items.into_iter().next().unwrap_or_default() })
}

/// An edit that would change nothing in play is not written.
fn check_effect(definition: &Definition, key: &str, value: &Value, target: &Target) -> Result<(), Fault> {
    let is_own = definition.last_writing(key).is_some_and(|node| node.span.source.name == target.label());
    match definition.last_writing(key) {
        _ if is_own != (*value == Value::Nil) => Ok(()),
        Some(node) if !is_own => Err(Diagnostic::new(format!("`{}` sets `{key}` later", node.span.owner()))
            .at(&node.span)
            .help(format!("add it under `[depends]` in the mod.toml of `{}`, which then loads last", target.own.id()))),
        _ => Err(Diagnostic::new(format!("`{key}` of `{}` cannot be written to {}", definition.id, target.label()))),
    }
}
