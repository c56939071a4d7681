//! Objects: their templates, their properties, and the cells that they stand on and cover.

use std::collections::BTreeMap;

use super::element::Element;
use super::frame::{Frame, Orientation};
use super::layers::{Layer, MOST_LAYER_CELLS};
use super::tileset::{Shelf, Tileset, Tilesets};
use crate::board::Cell;
use crate::formats::MapObject;
use crate::rules::{Content, Fault, Node, Stamp};

type Point = [f64; 2];

pub struct Objects<'a> {
    shelf: Shelf<'a>,
    /// The id of the map's file.
    file: &'a str,
    tilesets: &'a Tilesets,
    frame: &'a Frame,
    templates: BTreeMap<String, (Element, Tilesets)>,
    /// The work that is left: a unit is a byte copied, or a cell tested against a shape or one of its edges.
    allowance: usize,
}

impl<'a> Objects<'a> {
    pub fn new(shelf: Shelf<'a>, file: &'a str, tilesets: &'a Tilesets, frame: &'a Frame) -> Self {
        Self { shelf, file, tilesets, frame, templates: BTreeMap::new(), allowance: MOST_LAYER_CELLS }
    }

    /// An object takes what it does not say itself from its template, and then from its tile.
    pub fn read(&mut self, own: &Element, layer: &Layer) -> Result<MapObject, Fault> {
        let template = own.text("template").map(|path| self.load_template(own, path)).transpose()?;
        let (mut object, mut tilesets) = (own.clone(), self.tilesets);
        if let Some((template, its_tilesets)) = template.map(|id| &self.templates[&id]) {
            tilesets = if own.text("gid").is_some() { tilesets } else { its_tilesets };
            inherit(&mut object, template, &["x", "y"]);
        }
        let id = object.optional("gid")?.and_then(|gid| Stamp(gid).id());
        let tile = id.map(|id| tilesets.find(id, own)).transpose()?;
        if let Some(tile) = tile.and_then(|(tileset, id)| tileset.tile(id)) {
            inherit(&mut object, tile, &["x", "y", "width", "height"]);
        }
        let shape = Shape::read(&object, layer, self.frame, tile.map(|tile| tile.0))?;
        // What a template hands on is copied for each object that uses it.
        self.spend(weight(&object) as f64, own)?;
        let at = self.frame.slot(self.frame.tiling.position(shape.placed(shape.foot)));
        let mut cells = self.covered(&shape, own)?;
        cells.extend(at.filter(|_| cells.is_empty()));
        let [name, class] = [object.text("name"), object.class()].map(|text| text.unwrap_or_default().to_owned());
        Ok(MapObject { name, class, properties: properties(&object), at, cells })
    }

    fn load_template(&mut self, user: &Element, path: &str) -> Result<String, Fault> {
        let id = self.shelf.locate(user, self.file, path)?;
        if !self.templates.contains_key(&id) {
            let root = self.shelf.open(user, &id, "template")?;
            let object = root.all("object").next().ok_or_else(|| root.fault("this template has no object"))?;
            self.templates.insert(id.clone(), (object.clone(), self.shelf.tilesets(&root, &id)?));
        }
        Ok(id)
    }

    fn spend(&mut self, work: f64, object: &Element) -> Result<(), Fault> {
        let refusal = || object.fault("the objects of this map cover too many cells, or are too many or too intricate");
        self.allowance = self.allowance.checked_sub(work as usize).ok_or_else(refusal)?;
        Ok(())
    }

    /// The cells whose centres lie in a shape, or through which a line runs.
    fn covered(&mut self, shape: &Shape, object: &Element) -> Result<Vec<Cell>, Fault> {
        let (frame, tiling) = (self.frame, self.frame.tiling);
        let corners: Vec<_> = shape.corners.iter().map(|&corner| shape.placed(corner)).collect();
        let mut positions = Vec::new();
        if shape.outline == Outline::Line {
            for &[from, to] in corners.array_windows() {
                let length = (to[0] - from[0]).abs() / tiling.size[0] + (to[1] - from[1]).abs() / tiling.size[1];
                let steps = (8.0 * length).ceil().max(1.0);
                self.spend(steps, object)?;
                let point = |step| [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * f64::from(step) / steps);
                positions.extend((0..=steps as u32).filter_map(|step| frame.slot(tiling.position(point(step)))));
            }
        } else if !corners.is_empty() {
            let [(left, top), (right, bottom)] = bounds(&corners).map(|corner| tiling.position(corner));
            let edges = if shape.outline == Outline::Polygon { corners.len() } else { 1 };
            self.spend(f64::from(right - left + 3) * f64::from(bottom - top + 3) * edges as f64, object)?;
            let nearby = (top - 1..=bottom + 1).flat_map(|y| (left - 1..=right + 1).map(move |x| (x, y)));
            positions.extend(nearby.filter(|&at| shape.holds(tiling.centre(at))).filter_map(|at| frame.slot(at)));
        }
        positions.sort_unstable();
        positions.dedup();
        Ok(positions)
    }
}

/// Roughly how many bytes an element takes.
fn weight(element: &Element) -> usize {
    let attributes = element.attributes.iter().map(|(name, value)| name.len() + value.len());
    size_of::<Element>() + attributes.chain(element.children.iter().map(weight)).sum::<usize>()
}

fn inherit(object: &mut Element, parent: &Element, but: &[&str]) {
    let has_class = object.class().is_some();
    for (name, value) in &parent.attributes {
        let is_overruled = but.contains(&name.as_str()) || (has_class && matches!(name.as_str(), "class" | "type"));
        if !is_overruled && object.text(name).is_none() {
            object.attributes.insert(name.clone(), value.clone());
        }
    }
    object.children.splice(0..0, parent.all("property").cloned());
}

/// Whole numbers and booleans are what they look like, because Tiled's default type is text.
fn properties(object: &Element) -> Node {
    let entry = |property: &Element| {
        let node = Node { content: Content::of_word(property.text("value")?), span: property.span.clone() };
        Some((property.text("name")?.to_lowercase(), node))
    };
    let latest: BTreeMap<_, _> = object.all("property").filter_map(entry).collect();
    Node { content: Content::Table(latest.into_iter().collect()), span: object.span.clone() }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outline {
    Rectangle,
    Ellipse,
    Capsule,
    Polygon,
    Line,
}

/// Measured from the object's own origin, before it is turned.
struct Shape {
    outline: Outline,
    corners: Vec<Point>,
    /// The point that decides which cell it stands on.
    foot: Point,
    origin: Point,
    /// The sine and cosine of its rotation.
    turn: (f64, f64),
}

impl Shape {
    fn read(object: &Element, layer: &Layer, frame: &Frame, tileset: Option<&Tileset>) -> Result<Self, Fault> {
        let [width, height] = object.pair(["width", "height"])?;
        let (outline, corners) = match (object.text("polygon"), object.text("polyline")) {
            _ if tileset.is_some() => (Outline::Rectangle, Vec::new()),
            (Some(points), _) => (Outline::Polygon, read_points(object, points)?),
            (_, Some(points)) => (Outline::Line, read_points(object, points)?),
            _ => {
                let rounded = [("ellipse", Outline::Ellipse), ("capsule", Outline::Capsule)];
                let outline = rounded.iter().find(|outline| object.flag(outline.0) == Some(true));
                let corners = vec![[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]];
                (outline.map_or(Outline::Rectangle, |outline| outline.1), corners)
            }
        };
        let [low, high] = bounds(&corners);
        let centre = [0, 1].map(|axis| low[axis].midpoint(high[axis]));
        let foot = tileset.map_or(centre, |tileset| foot_of_tile([width, height], tileset, frame));
        let ([x, y], [dx, dy]) = (object.pair(["x", "y"])?, frame.object_offset(layer.offset));
        let turn = libm::sincos(object.measure("rotation")?.to_radians());
        Ok(Self { outline, corners, foot, origin: [x + dx, y + dy], turn })
    }

    fn placed(&self, [x, y]: Point) -> Point {
        let (sin, cos) = self.turn;
        [self.origin[0] + x * cos - y * sin, self.origin[1] + x * sin + y * cos]
    }

    fn holds(&self, point: Point) -> bool {
        let ((sin, cos), x, y) = (self.turn, point[0] - self.origin[0], point[1] - self.origin[1]);
        let (x, y) = (x * cos + y * sin, y * cos - x * sin);
        if self.outline == Outline::Polygon {
            let edges = self.corners.iter().zip(self.corners.iter().cycle().skip(1));
            let crosses = |(a, b): &(&Point, &Point)| {
                (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0])
            };
            return edges.filter(crosses).count() % 2 == 1;
        }
        let [width, height] = self.corners[2];
        let [across, down] = match self.outline {
            Outline::Ellipse => [width / 2.0, height / 2.0],
            Outline::Capsule => [width.min(height) / 2.0; 2],
            _ => return (0.0..width).contains(&x) && (0.0..height).contains(&y),
        };
        // Both are a rectangle whose corners are rounded with these radii.
        let past = |at: f64, length: f64, radius: f64| (at - at.min(length - radius).max(radius)) / radius;
        let (x, y) = (past(x, width, across), past(y, height, down));
        x * x + y * y <= 1.0
    }
}

/// A tile object stands on the cell under the lowest part of its picture, however tall that is.
fn foot_of_tile([width, height]: Point, tileset: &Tileset, frame: &Frame) -> Point {
    let is_isometric = frame.orientation == Orientation::Isometric;
    let usual = if is_isometric { "bottom" } else { "bottomleft" };
    let anchor = tileset.root.text("objectalignment").filter(|&anchor| anchor != "unspecified").unwrap_or(usual);
    let share = |start, end| match (anchor.contains(start), anchor.contains(end)) {
        (true, _) => 0.0,
        (_, true) => 1.0,
        _ => 0.5,
    };
    // Objects from old versions of Tiled have no size.
    let [width, height] = if width > 0.0 && height > 0.0 { [width, height] } else { frame.tiling.size };
    let right = width * (0.5 - share("left", "right"));
    let down = height * (1.0 - share("top", "bottom")) - height.min(frame.tiling.size[1]) / 2.0;
    frame.object_offset([right, down])
}

fn read_points(object: &Element, points: &str) -> Result<Vec<Point>, Fault> {
    let number = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
    let point = |pair: &str| pair.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
    let points = points.split_whitespace().map(point).collect::<Option<_>>();
    points.ok_or_else(|| object.fault("expected points such as `0,0 16,8`"))
}

/// The top left and bottom right of the box round some points.
fn bounds(points: &[Point]) -> [Point; 2] {
    [f64::min, f64::max].map(|pick| [0, 1].map(|axis| points.iter().map(|at| at[axis]).reduce(pick).unwrap_or(0.0)))
}
