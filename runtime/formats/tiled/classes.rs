//! The defaults of classes. Tiled keeps them in its project, and writes into a map only what differs.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use super::element::Element;
use super::file::read_any;
use crate::files::{extension, file_name};
use crate::formats::MapFiles;
use crate::rules::Fault;

/// Bounds the bytes that defaults add to one map. Classes can hold each other, even in a circle.
const MOST_COPIED: usize = 1 << 28;
const DEEPEST: usize = 64;

/// Whether a file with this name holds classes: a project, or an export of its types under the name that Tiled offers.
pub fn is_class_file(path: &str) -> bool {
    let exports = ["propertytypes.json", "objecttypes.json", "objecttypes.xml"];
    extension(path) == "tiled-project" || exports.iter().any(|name| name.eq_ignore_ascii_case(file_name(path)))
}

/// The members of each class.
#[derive(Default)]
pub struct Classes {
    members: BTreeMap<String, Vec<Element>>,
    copied: Cell<usize>,
}

impl Classes {
    /// The classes for the map `id`, from the nearest folder at or above it that has any.
    pub fn find(files: &dyn MapFiles, id: &str) -> Result<Self, Fault> {
        let candidates: Vec<_> = files.ids().into_iter().filter(|path| is_class_file(path)).collect();
        let steps_up = |path: &str| {
            let leads_there =
                |steps| files.locate(id, &("../".repeat(steps) + file_name(path))).is_ok_and(|found| found == path);
            (0..=id.matches('/').count() + path.matches("../").count()).find(|&steps| leads_there(steps))
        };
        let nearest = candidates.iter().filter_map(|path| steps_up(path)).min();
        let mut classes = Self::default();
        for path in candidates.iter().filter(|path| nearest.is_some() && steps_up(path) == nearest) {
            // Before Tiled 1.9, a project named a file of types.
            let older = classes.read(files, path)?.and_then(|older| files.locate(path, &older).ok());
            older.map(|older| classes.read(files, &older)).transpose()?;
        }
        Ok(classes)
    }

    fn read(&mut self, files: &dyn MapFiles, id: &str) -> Result<Option<String>, Fault> {
        let Some(source) = files.source(id) else { return Ok(None) };
        let root = read_any(&source?)?;
        for class in root.all("objecttype") {
            let member = |member: &Element| {
                let mut member = member.clone();
                let default = member.attributes.remove("default");
                member.attributes.extend(default.map(|default| ("value".into(), default)));
                member
            };
            let name = class.text("name").unwrap_or_default();
            self.members.insert(name.into(), class.all("property").map(member).collect());
        }
        Ok(root.text("objectTypesFile").map(str::to_owned))
    }

    /// Puts the defaults of its class before an element's own properties, and does the same within those.
    pub fn complete(&self, element: &mut Element) -> Result<(), Fault> {
        if self.members.is_empty() { Ok(()) } else { self.complete_at(element, 0) }
    }

    /// Completes the layers of a map, in their groups.
    pub fn complete_layers(&self, group: &mut Element) -> Result<(), Fault> {
        let mut layers =
            group.children.iter_mut().filter(|child| matches!(&*child.kind, "layer" | "objectgroup" | "group"));
        layers.try_for_each(|layer| self.complete(layer).and_then(|()| self.complete_layers(layer)))
    }

    fn complete_at(&self, element: &mut Element, depth: usize) -> Result<(), Fault> {
        let is_value = |element: &Element| matches!(&*element.kind, "property" | "item");
        let class = if is_value(element) { element.text("propertytype") } else { element.class() };
        let defaults = class.and_then(|class| self.members.get(class)).map_or(&[][..], Vec::as_slice);
        self.copied.set(self.copied.get() + defaults.iter().map(Element::weight).sum::<usize>());
        if self.copied.get() > MOST_COPIED || depth > DEEPEST {
            return Err(element.fault("the classes of this map have too many members, or hold each other in a circle"));
        }
        element.children.splice(0..0, defaults.iter().cloned());
        // A property that overrides another has only the members that it changes.
        let mut names = BTreeSet::new();
        for child in element.children.iter_mut().filter(|child| is_value(child)) {
            if child.text("name").is_none_or(|name| names.insert(name.to_owned())) {
                self.complete_at(child, depth + 1)?;
            }
        }
        Ok(())
    }
}
