//! The outlines of objects.

use super::element::Element;
use crate::rules::Fault;

pub type Point = [f64; 2];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outline {
    Rectangle,
    Ellipse,
    Capsule,
    Polygon,
    Line,
}

/// Measured from the object's own origin, before it is turned.
pub struct Shape {
    pub outline: Outline,
    pub corners: Vec<Point>,
    /// The point that decides which cell it stands on.
    pub foot: Point,
    origin: Point,
    /// The sine and cosine of its rotation.
    turn: (f64, f64),
}

impl Shape {
    /// The shape of an object whose layer moves it by `offset`.
    pub fn read(object: &Element, offset: Point) -> Result<Self, Fault> {
        let [width, height] = object.pair(["width", "height"])?;
        let (outline, corners) = match (object.text("polygon"), object.text("polyline")) {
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
        let foot = [0, 1].map(|axis| low[axis].midpoint(high[axis]));
        let [x, y] = object.pair(["x", "y"])?;
        let turn = libm::sincos(object.measure("rotation")?.to_radians());
        Ok(Self { outline, corners, foot, origin: [x + offset[0], y + offset[1]], turn })
    }

    pub fn is_point(&self) -> bool {
        !self.corners.is_empty() && self.corners.iter().all(|corner| *corner == self.corners[0])
    }

    pub fn placed(&self, [x, y]: Point) -> Point {
        let (sin, cos) = self.turn;
        [self.origin[0] + x * cos - y * sin, self.origin[1] + x * sin + y * cos]
    }

    pub fn holds(&self, point: Point) -> bool {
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

fn read_points(object: &Element, points: &str) -> Result<Vec<Point>, Fault> {
    let number = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
    let point = |pair: &str| pair.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
    let points = points.split_whitespace().map(point).collect::<Option<_>>();
    points.ok_or_else(|| object.fault("expected points such as `0,0 16,8`"))
}

/// The top left and bottom right of the box round some points.
pub fn bounds(points: &[Point]) -> [Point; 2] {
    [f64::min, f64::max].map(|pick| [0, 1].map(|axis| points.iter().map(|at| at[axis]).reduce(pick).unwrap_or(0.0)))
}
