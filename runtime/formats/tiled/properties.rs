//! Custom properties as data.

use std::collections::BTreeMap;

use super::element::Element;
use crate::rules::{Content, Node};

/// A table of an element's properties, with their names in lower case. One with no value is left out.
pub fn properties(element: &Element) -> Node {
    Node { content: members(&[element]), span: element.span.clone() }
}

/// A later property replaces an earlier one of its name. Of a class, it replaces only the members that it has.
fn members(holders: &[&Element]) -> Content {
    let mut by_name = BTreeMap::<_, Vec<_>>::new();
    for property in holders.iter().flat_map(|holder| holder.all("property")) {
        by_name.entry(property.text("name").unwrap_or_default().to_lowercase()).or_default().push(property);
    }
    Content::Table(by_name.into_iter().filter_map(|(name, all)| Some((name, value(&all)?))).collect())
}

/// Whole numbers and booleans are what they look like, because Tiled's default type is text.
fn value(versions: &[&Element]) -> Option<Node> {
    let last = versions.last()?;
    let content = if last.text("type") == Some("list") || last.all("item").next().is_some() {
        Content::List(last.all("item").filter_map(|item| value(&[item])).collect())
    } else if let Some(text) = last.text("value") {
        Content::of_word(text)
    } else if versions.iter().any(|version| version.all("property").next().is_some()) {
        members(versions)
    } else {
        return None;
    };
    Some(Node { content, span: last.span.clone() })
}
