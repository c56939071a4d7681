//! Tiled's JSON as elements, in the forms of every version.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::element::Element;
use crate::files::extension;
use crate::formats::json::Document;
use crate::rules::{Fault, Source};

pub fn read_json(source: &Arc<Source>) -> Result<Element, Fault> {
    let document = Document::new(source)?;
    let (raw, mut reader) = (document.parse::<&RawValue>()?, Reader { document: &document, count: 0 });
    // Exported classes are a bare list.
    if raw.get().starts_with('[') {
        let mut root = reader.start(raw, "objecttypes", 0)?;
        reader.add(&mut root, "objecttypes", raw, 0)?;
        return Ok(root);
    }
    let mut root = reader.element(raw, "", 0)?;
    let implied = match root.text("orientation") {
        Some(_) => "map",
        None if extension(&source.name) == "tiled-project" => "project",
        None => "tileset",
    };
    root.kind = root.text("type").unwrap_or(implied).into();
    Ok(root)
}

type Members<'a> = BTreeMap<String, &'a RawValue>;

struct Reader<'a> {
    document: &'a Document<'a>,
    count: usize,
}

impl Reader<'_> {
    fn start(&mut self, raw: &RawValue, kind: &str, depth: usize) -> Result<Element, Fault> {
        let whole = self.document.span(raw);
        Element::new(kind, whole.source.span(whole.bytes.start..whole.bytes.start + 1), depth, &mut self.count)
    }

    /// An object that stands under `key`, alone or in a list.
    fn element(&mut self, raw: &RawValue, key: &str, depth: usize) -> Result<Element, Fault> {
        let kind = match key {
            "properties" | "members" => "property",
            "value" => "item",
            "colors" => "wangcolor",
            "cornercolors" => "wangcornercolor",
            "edgecolors" => "wangedgecolor",
            "propertyTypes" => "objecttype",
            "animation" => "frame",
            _ => key.strip_suffix('s').unwrap_or(key),
        };
        let mut element = self.start(raw, kind, depth)?;
        for (key, value) in parse::<Members>(raw, &element)? {
            self.add(&mut element, &key, value, depth)?;
        }
        if key == "layers" {
            element.kind =
                element.attributes.remove("type").filter(|kind| kind != "tilelayer").unwrap_or("layer".into());
        }
        Ok(element)
    }

    fn add(&mut self, element: &mut Element, key: &str, raw: &RawValue, depth: usize) -> Result<(), Fault> {
        let (json, depth) = (raw.get(), depth + 1);
        let items = json.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let text = match items {
            Some(_) if matches!(key, "polygon" | "polyline") => {
                let point = |point: &BTreeMap<&str, f64>| Some(format!("{},{} ", point.get("x")?, point.get("y")?));
                parse::<Vec<_>>(raw, element)?.iter().filter_map(point).collect()
            }
            Some(items) if key == "value" || items.trim_start().starts_with('{') => {
                for item in parse::<Vec<&RawValue>>(raw, element)? {
                    let child = if key == "value" && !item.get().starts_with('{') {
                        self.value(item, "item", depth)?
                    } else {
                        self.element(item, key, depth)?
                    };
                    element.children.push(child);
                }
                return Ok(());
            }
            Some(numbers) => numbers.into(),
            None if json.starts_with('{') => return self.add_object(element, key, raw, depth),
            None if json == "null" => return Ok(()),
            None => serde_json::from_str(json).unwrap_or_else(|_| json.to_owned()),
        };
        let name = match key {
            "transparentcolor" => "imagetrans",
            "propertyType" => "propertytype",
            _ => key,
        };
        element.attributes.insert(name.into(), text);
        Ok(())
    }

    /// Before Tiled 1.2, properties stood under their names and tiles under their ids. The members of a class still do.
    fn add_object(&mut self, element: &mut Element, key: &str, raw: &RawValue, depth: usize) -> Result<(), Fault> {
        if !matches!(key, "properties" | "value" | "tiles" | "tileproperties") {
            // The types of properties are plain from their values.
            if !key.ends_with("propertytypes") {
                element.children.push(self.element(raw, key, depth)?);
            }
            return Ok(());
        }
        for (name, member) in parse::<Members>(raw, element)? {
            let (mut child, attribute) = match key {
                "tiles" => (self.element(member, key, depth)?, "id"),
                "tileproperties" => {
                    let mut tile = self.start(member, "tile", depth)?;
                    self.add(&mut tile, "properties", member, depth)?;
                    (tile, "id")
                }
                _ => (self.value(member, "property", depth)?, "name"),
            };
            child.attributes.insert(attribute.into(), name);
            element.children.push(child);
        }
        Ok(())
    }

    /// A property or an item that is written as its value alone.
    fn value(&mut self, raw: &RawValue, kind: &str, depth: usize) -> Result<Element, Fault> {
        let mut element = self.start(raw, kind, depth)?;
        self.add(&mut element, "value", raw, depth).map(|()| element)
    }
}

fn parse<'a, T: Deserialize<'a>>(raw: &'a RawValue, within: &Element) -> Result<T, Fault> {
    serde_json::from_str(raw.get()).map_err(|_| within.fault("this is not as Tiled writes it"))
}
