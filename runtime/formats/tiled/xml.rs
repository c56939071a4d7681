//! Tiled's XML as elements.

use std::sync::Arc;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::element::Element;
use crate::rules::{Diagnostic, Fault, Source, Span};

pub fn read_xml(source: &Arc<Source>) -> Result<Element, Fault> {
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

impl Element {
    /// Keeps the text between an XML element's tags, if it is of a kind that has any.
    fn keep_body(&mut self, body: String) {
        let name = match self.kind.as_str() {
            "data" | "chunk" => "data",
            "property" | "item" => "value",
            _ => return,
        };
        if self.children.is_empty() {
            self.attributes.entry(name.into()).or_insert(body);
        }
    }

    /// Takes in a finished XML element.
    fn adopt(&mut self, mut child: Self) {
        match child.kind.as_str() {
            "properties" | "wangsets" | "terraintypes" | "animation" => self.children.append(&mut child.children),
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
