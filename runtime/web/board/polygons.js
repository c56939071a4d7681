// Convex polygons, as lists of corners that go clockwise on the screen. Two corners are a line.

/** @typedef {Point[]} Polygon */

/** Shapes that only touch are apart by this much, as `side` measures it. */
const SLACK = 0.01;

/** Positive if a point is to the right of a line. @param {Point} from @param {Point} to @param {Point} point */
const side = (from, to, point) => (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);

/** @param {Polygon} polygon @returns {[Point, Point][]} */
export const sidesOf = (polygon) => polygon.map((from, index) => [from, polygon[(index + 1) % polygon.length]]);

/** @param {Polygon} polygon @param {Point} point */
export const holds = (polygon, point) => sidesOf(polygon).every(([from, to]) => side(from, to, point) >= -SLACK);

/** @param {Polygon} polygon */
export const pathOf = (polygon) => `M${polygon.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}z`;

/** @param {Point} centre @param {number} across Half its width. @param {number} up @param {number} down @returns {Polygon} */
export const boxAt = ({ x, y }, across, up, down) => [
  { x: x - across, y: y - up },
  { x: x + across, y: y - up },
  { x: x + across, y: y + down },
  { x: x - across, y: y + down },
];

/** The upright face between two heights over a line. @param {Point} left @param {Point} right @param {number} up @param {number} down */
export const faceOn = (left, right, up, down) => [
  { x: left.x, y: left.y - up },
  { x: right.x, y: right.y - up },
  { x: right.x, y: right.y + down },
  { x: left.x, y: left.y + down },
];

/** Cutting can leave two corners at one place, and no line runs through those. @param {Point} from @param {Point} to */
const hasLength = (from, to) => Math.abs(to.x - from.x) + Math.abs(to.y - from.y) > 0.1;

/** @param {Polygon} a @param {Polygon} b */
export function overlap(a, b) {
  const isOutside = (/** @type {Polygon} */ fence, /** @type {Polygon} */ other) =>
    sidesOf(fence).some(([from, to]) => hasLength(from, to) && other.every((point) => side(from, to, point) <= SLACK));
  return !isOutside(a, b) && !isOutside(b, a);
}

/** The part of a polygon to the right of a line. @param {Polygon} polygon @param {Point} from @param {Point} to */
function rightOf(polygon, from, to) {
  const kept = [];
  for (const [start, end] of sidesOf(polygon)) {
    const [before, after] = [side(from, to, start), side(from, to, end)];
    if (before >= 0) kept.push(start);
    if (before * after >= 0) continue;
    const share = before / (before - after);
    kept.push({ x: start.x + (end.x - start.x) * share, y: start.y + (end.y - start.y) * share });
  }
  return kept;
}

/** What is left of some polygons outside some others. @param {Polygon[]} polygons @param {Polygon[]} covers */
export function subtract(polygons, covers) {
  let left = polygons;
  for (const cover of covers) left = left.flatMap((polygon) => outside(polygon, cover));
  return left;
}

/** @param {Polygon} polygon @param {Polygon} cover */
function outside(polygon, cover) {
  if (!overlap(polygon, cover)) return [polygon];
  const parts = [];
  let rest = polygon;
  for (const [from, to] of sidesOf(cover)) {
    if (rest.some((point) => side(from, to, point) < -SLACK)) parts.push(rightOf(rest, to, from));
    rest = rightOf(rest, from, to);
  }
  return parts;
}
