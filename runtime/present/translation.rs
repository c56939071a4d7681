//! One Fluent file, ready to format.

use std::collections::BTreeMap;
use std::sync::Arc;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use fluent_syntax::ast::Entry;

use crate::rules::{Diagnostic, Fault, Source};

/// The parser recurses once a brace.
const DEEPEST: usize = 32;
const FUNCTIONS: [&str; 2] = ["NUMBER", "CAPITALISED"];

/// The messages of one language that the runtime, or one mod, has.
pub struct Translation {
    bundle: FluentBundle<FluentResource>,
    /// Each message that has a value, and each `message.attribute`.
    keys: Vec<String>,
}

impl Translation {
    /// # Errors
    /// If the file is not Fluent, or calls a function that there is not.
    pub fn parse(language: &str, source: &Arc<Source>) -> Result<Self, Fault> {
        let fault = |message: String, at: usize| {
            let at = source.text.floor_char_boundary(at);
            Diagnostic::new(message).at(&source.span(at..at))
        };
        let mut depth = 0_usize;
        for (at, brace) in source.text.match_indices(['{', '}']) {
            depth = if brace == "{" { depth + 1 } else { depth.saturating_sub(1) };
            if depth > DEEPEST {
                return Err(fault(format!("placeables nest more than {DEEPEST} deep"), at));
            }
            let inside = source.text[at + 1..].trim_start();
            let (name, rest) = inside.split_at(inside.find(|letter: char| !letter.is_ascii_uppercase()).unwrap_or(0));
            if brace == "{" && !name.is_empty() && rest.starts_with('(') && !FUNCTIONS.contains(&name) {
                return Err(fault(format!("there is no function `{name}`"), source.text.len() - inside.len()));
            }
        }
        let resource = FluentResource::try_new(source.text.to_string())
            .map_err(|(_, errors)| fault(errors[0].to_string(), errors[0].pos.start))?;
        let mut keys = Vec::new();
        for entry in resource.entries() {
            if let Entry::Message(message) = entry {
                keys.extend(message.value.as_ref().map(|_| message.id.name.to_owned()));
                keys.extend(message.attributes.iter().map(|each| format!("{}.{}", message.id.name, each.id.name)));
            }
        }
        let language = language.parse().map_err(|_| {
            let help = "name the file by a language's code, such as de.ftl or pt-BR.ftl".to_owned();
            fault(format!("`{language}` is not a language"), 0).help(help)
        })?;
        let mut bundle = FluentBundle::new_concurrent(vec![language]);
        // The marks would end up in logs and saves.
        bundle.set_use_isolating(false);
        bundle.add_resource_overriding(resource);
        // These fail only where a message has a function's name, and then that stands.
        _ = bundle.add_builtins();
        _ = bundle.add_function("CAPITALISED", |arguments, _| match arguments.first() {
            Some(FluentValue::String(text)) => capitalised(text).into(),
            other => other.cloned().unwrap_or(FluentValue::Error),
        });
        Ok(Self { bundle, keys })
    }

    pub fn keys(&self) -> &[String] {
        &self.keys
    }

    /// A message or, given `message.attribute`, an attribute; none if there is no such thing.
    pub fn format(&self, key: &str, arguments: Option<&FluentArgs>) -> Option<String> {
        let pattern = match key.split_once('.') {
            Some((id, attribute)) => self.bundle.get_message(id)?.get_attribute(attribute)?.value(),
            None => self.bundle.get_message(key)?.value()?,
        };
        // What cannot be resolved shows as its name, which is more use to a player than nothing.
        Some(self.bundle.format_pattern(pattern, arguments, &mut Vec::new()).into_owned())
    }

    /// The messages that name the string which they translate, by that string.
    pub fn sources(&self) -> BTreeMap<String, String> {
        let with_source = self.keys.iter().filter_map(|key| Some((key, key.strip_suffix(".source")?)));
        with_source.filter_map(|(key, id)| Some((self.format(key, None)?, id.to_owned()))).collect()
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
