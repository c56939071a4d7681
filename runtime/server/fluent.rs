//! A Fluent file as JSON, in a form that the page fills in without a parser of its own.

use std::sync::Arc;

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement, VariantKey};
use fluent_syntax::unicode::unescape_unicode_to_string;
use serde_json::{Map, Value as Json, json};

use crate::rules::{Diagnostic, Fault, Source};

/// The parser recurses once a brace.
const DEEPEST: usize = 32;

/// Each message, `-term` and `message.attribute`, as a list of text and placeables.
pub(super) fn compile(source: &Arc<Source>) -> Result<Json, Fault> {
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
    }
    let resource = fluent_syntax::parser::parse_runtime(&*source.text)
        .map_err(|(_, errors)| fault(errors[0].to_string(), errors[0].pos.start))?;
    let mut messages = Map::new();
    for entry in resource.body {
        let (key, value, attributes) = match entry {
            Entry::Message(message) => (message.id.name.to_owned(), message.value, message.attributes),
            Entry::Term(term) => (format!("-{}", term.id.name), Some(term.value), term.attributes),
            _ => continue,
        };
        let attributes = attributes.into_iter().map(|each| (format!("{key}.{}", each.id.name), each.value));
        for (key, value) in value.map(|value| (key.clone(), value)).into_iter().chain(attributes) {
            // A function's name is a slice of the source, which tells where it stands.
            let unknown = |name: &str| {
                fault(format!("there is no function `{name}`"), name.as_ptr().addr() - source.text.as_ptr().addr())
            };
            messages.insert(key, pattern(&value).map_err(unknown)?);
        }
    }
    Ok(messages.into())
}

fn pattern<'a>(pattern: &Pattern<&'a str>) -> Result<Json, &'a str> {
    let element = |element: &PatternElement<&'a str>| match element {
        PatternElement::TextElement { value } => Ok(json!(value)),
        PatternElement::Placeable { expression } => placeable(expression),
    };
    pattern.elements.iter().map(element).collect()
}

fn placeable<'a>(expression: &Expression<&'a str>) -> Result<Json, &'a str> {
    let (selector, variants) = match expression {
        Expression::Inline(expression) => return inline(expression),
        Expression::Select { selector, variants } => (selector, variants),
    };
    let variants = variants.iter().map(|variant| {
        let (VariantKey::Identifier { name: key } | VariantKey::NumberLiteral { value: key }) = variant.key;
        Ok(json!({ "key": key, "value": pattern(&variant.value)?, "default": variant.default }))
    });
    Ok(json!({ "select": inline(selector)?, "variants": variants.collect::<Result<Json, &str>>()? }))
}

fn inline<'a>(expression: &InlineExpression<&'a str>) -> Result<Json, &'a str> {
    let (prefix, id, attribute) = match expression {
        InlineExpression::StringLiteral { value } => return Ok(json!(unescape_unicode_to_string(value))),
        InlineExpression::NumberLiteral { value } => return Ok(json!(value)),
        InlineExpression::VariableReference { id } => return Ok(json!({ "variable": id.name })),
        InlineExpression::Placeable { expression } => return placeable(expression),
        InlineExpression::FunctionReference { id, .. } => return Err(id.name),
        InlineExpression::MessageReference { id, attribute } => ("", id, attribute),
        InlineExpression::TermReference { id, attribute, .. } => ("-", id, attribute),
    };
    let suffix = attribute.as_ref().map_or(String::new(), |attribute| format!(".{}", attribute.name));
    Ok(json!({ "message": format!("{prefix}{}{suffix}", id.name) }))
}
