//! Tiled's XML and JSON as one kind of tree, so that the rest is written once.
//!
//! The tree has the shape of the JSON and the names of the XML: a layer is `layer`, `objectgroup`,
//! `imagelayer` or `group`, and what XML wraps in `<data>` and `<image>` are attributes. A `property`
//! has a `value`, or holds an `item` for each value of a list, or a `property` for each member of a class.

use std::collections::BTreeMap;
use std::str::FromStr;

use crate::rules::{Diagnostic, Fault, Span};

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
    /// `count` is how many elements its file has had so far.
    pub fn new(kind: &str, span: Span, depth: usize, count: &mut usize) -> Result<Self, Fault> {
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

    /// The legend's keys for the properties that are ticked.
    pub fn ticked(&self) -> impl Iterator<Item = String> {
        let latest: BTreeMap<_, _> = self.all("property").filter_map(|each| Some((each.text("name")?, each))).collect();
        let ticked = latest.into_iter().filter(|(_, property)| property.text("value") == Some("true"));
        ticked.map(|(name, _)| format!("property:{name}"))
    }

    /// Roughly how many bytes it takes.
    pub fn weight(&self) -> usize {
        let attributes = self.attributes.iter().map(|(name, value)| name.len() + value.len());
        size_of::<Self>() + attributes.chain(self.children.iter().map(Self::weight)).sum::<usize>()
    }

    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Diagnostic::new(message).at(&self.span)
    }
}
