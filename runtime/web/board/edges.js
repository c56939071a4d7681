// Walls, doors and fences between cells, and links between distant ones.

import { classes, svg } from "../dom.js";
import { distance, SIZE } from "./layout.js";
import { behind } from "./patch.js";
import { faceOn } from "./polygons.js";

/** @import { Library } from "../match/library.js" */
/** @import { Layout } from "./layout.js" */
/** @import { Polygon } from "./polygons.js" */

/**
 * @typedef {object} Wall An edge as it is drawn.
 * @property {SVGGElement} node
 * @property {string[]} cells
 * @property {number} depth
 * @property {Polygon} [face] What it hides, if it is tall.
 */

const PANEL_HEIGHT = 44;
/** A panel gets its thickness from copies behind it, this far from the edge. */
const SLICES = [-3, -1.5, 0, 1.5, 3];
const PLAIN = [176, 164, 140];

/** @param {EdgeView} edge @param {Library} library */
const colourOf = (edge, library) => `rgb(${library.edges.get(edge.kind)?.colour ?? PLAIN})`;

/** @param {Point} from @param {Point} way @param {number} length */
const along = (from, way, length) => ({ x: from.x + way.x * length, y: from.y + way.y * length });

/** An arrowhead that lies on the ground. @param {Layout} layout @param {Point} at @param {Point} way One unit, on the plan. */
function arrow(layout, at, way) {
  const [ahead, aside] = [layout.project(way), layout.project({ x: -way.y, y: way.x })];
  const d = "M9 0L-5 8-1 0-5-8z";
  return svg("path", { class: "one-way", d, transform: `matrix(${[ahead.x, ahead.y, aside.x, aside.y, at.x, at.y]})` });
}

/** An edge between neighbours. @param {EdgeView} edge @param {Layout} layout @param {Library} library @returns {Wall[]} */
export function wallOf(edge, layout, library) {
  const [from, to] = [layout.cells.get(edge.from), layout.cells.get(edge.to)];
  if (!from || !to) return [];
  const [start, end] = [layout.plan.centre(from.id), layout.plan.centre(to.id)];
  const apart = distance(start, end) || 1;
  const way = { x: (end.x - start.x) / apart, y: (end.y - start.y) / apart };
  // Cells that meet at a corner, or by a graph's link, share no side.
  const length = layout.isHex ? apart / Math.sqrt(3) : apart > SIZE + 1 ? SIZE / 2 : SIZE;
  const [across, run] = [layout.project(way), layout.project({ x: -way.y, y: way.x })];
  const higher = to.elevation > from.elevation ? to : from;
  const middle = along(higher, across, higher === from ? apart / 2 : -apart / 2);
  const [left, right] = [-0.5, 0.5].map((share) => along(middle, run, share * length)).sort((a, b) => a.x - b.x);
  const [kind, art] = [library.edges.get(edge.kind), library.art(edge.kind, "edges")];
  const depth = (from.depth + to.depth) / 2;
  const node = svg("g", { class: "wall", "data-edge": `${from.id} ${to.id}`, "--colour": colourOf(edge, library) });
  // An edge that bars the way does so against its arrow, which shows the way that is open.
  const isBar = kind?.cost === null;
  const open = isBar ? { x: -way.x, y: -way.y } : way;
  const sign = edge.one_way && arrow(layout, along(middle, across, higher === from ? -12 : 12), open);
  const face = faceOn(left, right, PANEL_HEIGHT, 0);
  const drawn = layout.isRaised
    ? behind(panel(left, right, across, art, kind), layout.covers(face, depth, higher.elevation), "unseen")
    : bar(left, right, art, kind);
  node.append(svg("g", {}, drawn, sign));
  return [{ node, depth, cells: [from.id, to.id], face: layout.isRaised && kind?.opaque ? face : undefined }];
}

/** @param {Point} left @param {Point} right @param {Point} across @param {string | undefined} art @param {EdgeKind} [kind] */
function panel(left, right, across, art, kind) {
  const height = kind?.opaque ? SIZE : kind?.cost === 0 ? 4 : SIZE / 3;
  return SLICES.map((offset, index) => {
    const { x, y } = along(left, across, across.y > 0 ? offset : -offset);
    const shear = [(right.x - left.x) / SIZE, (right.y - left.y) / SIZE, 0, PANEL_HEIGHT / SIZE, x, y - PANEL_HEIGHT];
    const isFront = index === SLICES.length - 1;
    const shared = { class: isFront ? right.y < left.y && "shaded" : "slice", transform: `matrix(${shear})` };
    return art
      ? svg("image", { ...shared, href: art, width: SIZE, height: SIZE })
      : svg("rect", { ...shared, y: SIZE - height, width: SIZE, height });
  });
}

/** From above, an edge is a strip of the foot of its picture. @param {Point} left @param {Point} right @param {string | undefined} art @param {EdgeKind} [kind] */
function bar(left, right, art, kind) {
  const [width, height] = [distance(left, right), kind?.opaque ? 12 : kind?.cost === 0 ? 4 : 7];
  const angle = (Math.atan2(right.y - left.y, right.x - left.x) * 180) / Math.PI;
  const box = { y: -height / 2, width, height };
  return svg(
    "g",
    { transform: `translate(${left.x} ${left.y}) rotate(${angle})` },
    svg("rect", { ...box, class: "strip", rx: 1.5 }),
    !!art &&
      svg(
        "svg",
        { ...box, viewBox: `0 ${SIZE - 4 - height} ${SIZE} ${height}`, preserveAspectRatio: "none" },
        svg("image", { href: art, width: SIZE, height: SIZE }),
      ),
  );
}

/** The glyphs at both ends of a link. @param {EdgeView} edge @param {Layout} layout @param {Library} library */
export function linkEnds(edge, layout, library) {
  const art = library.art(edge.kind, "edges");
  return [edge.from, edge.to].map((id) => {
    const cell = layout.cells.get(id);
    if (!cell) return false;
    const isExit = edge.one_way && id === edge.to;
    const [radius, squash] = [isExit ? 17 : 27, layout.half.y / layout.half.x];
    const glyph = svg(
      "g",
      { transform: `translate(${cell.x} ${cell.y}) scale(1 ${layout.isRaised ? squash : 1})` },
      art
        ? svg("image", { href: art, x: -radius, y: -radius, width: 2 * radius, height: 2 * radius })
        : [svg("circle", { r: radius - 4 }), svg("circle", { r: radius / 2.5 })],
    );
    return svg(
      "g",
      { class: classes("link", isExit && "exit"), "data-cell": id, "--colour": colourOf(edge, library) },
      behind(glyph, layout.covers(layout.topOf(cell, 0.8), cell.depth, cell.elevation), "faint"),
    );
  });
}

/** The arc that joins the ends of a link. @param {EdgeView} edge @param {Layout} layout */
export function linkLine(edge, layout) {
  const [from, to] = [layout.centre(edge.from), layout.centre(edge.to)];
  const bend = { x: (from.x + to.x) / 2, y: Math.min(from.y, to.y) - distance(from, to) / 8 };
  const d = `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${to.x} ${to.y}`;
  /** @param {Point} end */
  const head = (end) => {
    const angle = (Math.atan2(end.y - bend.y, end.x - bend.x) * 180) / Math.PI;
    return svg("path", {
      class: "head",
      d: "M2 0L-13 7V-7z",
      transform: `translate(${end.x} ${end.y}) rotate(${angle})`,
    });
  };
  return svg(
    "g",
    "link-line",
    svg("path", { class: "under", d }),
    svg("path", { d }),
    head(to),
    !edge.one_way && head(from),
  );
}
