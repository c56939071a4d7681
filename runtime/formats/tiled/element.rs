//! Tiled's XML and JSON as one kind of tree, so that the rest is written once.
//!
//! The tree has the shape of the JSON and the names of the XML: a layer is `layer`, `objectgroup`,
//! `imagelayer` or `group`, and what XML wraps in `<data>` and `<image>` are attributes.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::Arc;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use serde_json::value::RawValue;

use crate::formats::json::Document;
use crate::rules::{Diagnostic, Fault, Source, Span};

const DEEPEST: usize = 32;
const MOST_ELEMENTS: usize = 500_000;

#[derive(Clone)]
pub struct Element {
    pub kind: String,
    pub attributes: BTreeMap<String, String>,
    pub children: Vec<Element>,
    /// Where it starts.
    pub span: Span,
}

impl Element {
    /// Reads a file whose root must be of this kind.
    pub fn read(source: &Arc<Source>, kind: &str) -> Result<Self, Fault> {
        let root = Self::read_any(source)?;
        if root.kind == kind {
            return Ok(root);
        }
        Err(root.fault(format!("expected a Tiled {kind}, but this file holds a `{}`", root.kind)))
    }

    pub fn read_any(source: &Arc<Source>) -> Result<Self, Fault> {
        if source.text.trim_start().starts_with('<') {
            return read_xml(source);
        }
        let document = Document::new(source)?;
        let mut root = read_json(&document, document.parse()?, "", 0, &mut 0)?;
        let implied = if root.attributes.contains_key("orientation") { "map" } else { "tileset" };
        root.kind = root.text("type").unwrap_or(implied).into();
        Ok(root)
    }

    fn new(kind: &str, span: Span, depth: usize, count: &mut usize) -> Result<Self, Fault> {
        *count += 1;
        if depth > DEEPEST || *count > MOST_ELEMENTS {
            let message = format!("a Tiled file has at most {MOST_ELEMENTS} elements, nested {DEEPEST} deep");
            return Err(Diagnostic::new(message).at(&span));
        }
        Ok(Self { kind: kind.into(), attributes: BTreeMap::new(), children: Vec::new(), span })
    }

    /// An attribute, unless it is absent or empty.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.attributes.get(name).map(|text| text.trim()).filter(|text| !text.is_empty())
    }

    pub fn optional<T: FromStr>(&self, name: &str) -> Result<Option<T>, Fault> {
        let wrong = |text: &str| self.fault(format!("{text:?} is not a number that `{name}` can be"));
        self.text(name).map(|text| text.parse().map_err(|_| wrong(text))).transpose()
    }

    pub fn required<T: FromStr>(&self, name: &str) -> Result<T, Fault> {
        self.optional(name)?.ok_or_else(|| self.fault(format!("this {} has no `{name}`", self.kind)))
    }

    /// Two measures in pixels, which are 0 unless given.
    pub fn pair(&self, names: [&str; 2]) -> Result<[f64; 2], Fault> {
        Ok([self.measure(names[0])?, self.measure(names[1])?])
    }

    pub fn measure(&self, name: &str) -> Result<f64, Fault> {
        let number = self.optional::<f64>(name)?.unwrap_or(0.0);
        if number.is_finite() { Ok(number) } else { Err(self.fault(format!("`{name}` cannot be {number}"))) }
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.text(name).map(|text| matches!(text, "1" | "true"))
    }

    /// Tiled has called it `type` in some versions and `class` in others.
    pub fn class(&self) -> Option<&str> {
        self.text("class").or_else(|| self.text("type"))
    }

    pub fn all<'a>(&'a self, kind: &'a str) -> impl DoubleEndedIterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.kind == kind)
    }

    /// The value of a custom property.
    pub fn property(&self, name: &str) -> Option<&str> {
        let is_named = |property: &&Self| property.text("name").is_some_and(|own| own.eq_ignore_ascii_case(name));
        self.all("property").rfind(is_named)?.text("value")
    }

    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Diagnostic::new(message).at(&self.span)
    }

    /// Keeps the text between an XML element's tags, if it is of a kind that has any.
    fn keep_body(&mut self, body: String) {
        let name = match self.kind.as_str() {
            "data" | "chunk" => "data",
            "property" => "value",
            _ => return,
        };
        if self.children.is_empty() {
            self.attributes.entry(name.into()).or_insert(body);
        }
    }

    /// Takes in a finished XML element.
    fn adopt(&mut self, mut child: Self) {
        match child.kind.as_str() {
            "properties" | "wangsets" | "terraintypes" => self.children.append(&mut child.children),
            "data" => {
                self.attributes.append(&mut child.attributes);
                self.children.append(&mut child.children);
            }
            "image" => {
                let renamed = |name: String| if name == "source" { "image".into() } else { format!("image{name}") };
                self.attributes.extend(child.attributes.into_iter().map(|(name, value)| (renamed(name), value)));
            }
            "ellipse" | "capsule" | "point" => drop(self.attributes.insert(child.kind, "true".into())),
            "polygon" | "polyline" => {
                let points = child.attributes.remove("points").unwrap_or_default();
                self.attributes.insert(child.kind, points);
            }
            // The oldest encoding has an element for each cell.
            "tile" if matches!(self.kind.as_str(), "data" | "chunk") => {
                let data = self.attributes.entry("data".into()).or_default();
                data.extend([child.text("gid").unwrap_or("0"), ","]);
            }
            _ => self.children.push(child),
        }
    }
}

fn read_xml(source: &Arc<Source>) -> Result<Element, Fault> {
    let mut reader = Reader::from_str(&source.text);
    let (mut open, mut count, mut body) = (Vec::<Element>::new(), 0, String::new());
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event();
        let span = source.span(start..reader.buffer_position() as usize);
        let event = event.map_err(|error| malformed(&error, &span))?;
        if let Event::Start(tag) | Event::Empty(tag) = &event {
            let is_cell = open.last().is_some_and(|parent| matches!(parent.kind.as_str(), "data" | "chunk"));
            count -= usize::from(is_cell && tag.name().0 == "tile");
            open.push(read_tag(tag, span.clone(), open.len(), &mut count)?);
            body.clear();
        }
        match event {
            Event::End(_) | Event::Empty(_) => {
                let mut element = open.pop().ok_or_else(|| malformed(&"this closes nothing", &span))?;
                element.keep_body(std::mem::take(&mut body));
                let Some(parent) = open.last_mut() else { return Ok(element) };
                parent.adopt(element);
            }
            Event::Text(_) | Event::GeneralRef(_) => {
                body += &quick_xml::escape::unescape(span.text()).map_err(|error| malformed(&error, &span))?;
            }
            Event::CData(text) => body += &text,
            Event::Eof => {
                let place = open.last().map_or(&span, |element| &element.span);
                return Err(Diagnostic::new("the file ends before this is closed").at(place));
            }
            _ => {}
        }
    }
}

fn read_tag(tag: &BytesStart, span: Span, depth: usize, count: &mut usize) -> Result<Element, Fault> {
    let mut element = Element::new(tag.name().0, span, depth, count)?;
    for attribute in tag.attributes() {
        let attribute = attribute.map_err(|error| malformed(&error, &element.span))?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0);
        let value = value.map_err(|error| malformed(&error, &element.span))?;
        element.attributes.insert(attribute.key.0.into(), value.into_owned());
    }
    Ok(element)
}

fn malformed(why: &dyn std::fmt::Display, span: &Span) -> Fault {
    let start = span.source.span(span.bytes.start..span.bytes.start + 1);
    Diagnostic::new(format!("this is not well-formed XML: {why}")).at(&start)
}

fn read_json(
    document: &Document,
    raw: &RawValue,
    key: &str,
    depth: usize,
    count: &mut usize,
) -> Result<Element, Fault> {
    let start = document.span(raw);
    let span = start.source.span(start.bytes.start..start.bytes.start + 1);
    let wrong = |_| Diagnostic::new("this is not as Tiled writes it").at(&span);
    let kind = match key {
        "properties" => "property",
        "colors" => "wangcolor",
        _ => key.strip_suffix('s').unwrap_or(key),
    };
    let mut element = Element::new(kind, span.clone(), depth, count)?;
    for (key, value) in serde_json::from_str::<BTreeMap<String, &RawValue>>(raw.get()).map_err(wrong)? {
        let json = value.get();
        let items = json.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let text = match items {
            Some(_) if matches!(key.as_str(), "polygon" | "polyline") => {
                let points: Vec<BTreeMap<&str, f64>> = serde_json::from_str(json).map_err(wrong)?;
                let point = |point: &BTreeMap<_, f64>| Some(format!("{},{} ", point.get("x")?, point.get("y")?));
                points.iter().filter_map(point).collect()
            }
            Some(items) if items.trim_start().starts_with('{') => {
                for item in serde_json::from_str::<Vec<&RawValue>>(json).map_err(wrong)? {
                    element.children.push(read_json(document, item, &key, depth + 1, count)?);
                }
                continue;
            }
            Some(numbers) => numbers.into(),
            None if json.starts_with('{') && matches!(key.as_str(), "properties" | "tiles" | "tileproperties") => {
                let fault = element.fault("JSON from before Tiled 1.2 is not supported");
                return Err(fault.help("open the file in a newer Tiled, and save it".to_owned()));
            }
            None if json.starts_with('{') => {
                element.children.push(read_json(document, value, &key, depth + 1, count)?);
                continue;
            }
            None => serde_json::from_str(json).unwrap_or_else(|_| json.to_owned()),
        };
        element.attributes.insert(key, text);
    }
    if key == "layers" {
        element.kind = element.attributes.remove("type").filter(|kind| kind != "tilelayer").unwrap_or("layer".into());
    }
    Ok(element)
}
