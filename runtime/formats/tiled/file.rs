//! Reading one of Tiled's files, whether it is XML or JSON.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::element::Element;
use super::json::read_json;
use super::xml::read_xml;
use crate::rules::{Fault, Source};

/// Reads a file whose root must be of this kind.
pub fn read(source: &Arc<Source>, kind: &str) -> Result<Element, Fault> {
    let root = read_any(source)?;
    if root.kind == kind {
        return Ok(root);
    }
    Err(root.fault(format!("expected a Tiled {kind}, but this file holds a `{}`", root.kind)))
}

pub fn read_any(source: &Arc<Source>) -> Result<Element, Fault> {
    if source.text.trim_start().starts_with('<') { read_xml(source) } else { read_json(source) }
}

/// The paths of other files that a file has, as written.
pub fn references(source: &Arc<Source>) -> Vec<String> {
    fn gather(element: &Element, paths: &mut BTreeSet<String>) {
        let names: &[_] = match element.kind.as_str() {
            "tileset" => &["source", "image"],
            "project" => &["objectTypesFile"],
            "tile" | "imagelayer" => &["image"],
            _ => &["template"],
        };
        paths.extend(names.iter().filter_map(|name| element.text(name)).map(str::to_owned));
        element.children.iter().for_each(|child| gather(child, paths));
    }
    let mut paths = BTreeSet::new();
    read_any(source).iter().for_each(|root| gather(root, &mut paths));
    paths.into_iter().collect()
}
