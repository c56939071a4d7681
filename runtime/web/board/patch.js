// Colour laid on cells, without the parts that nearer ground hides.

import { svg } from "../dom.js";
import { holds, pathOf, sidesOf, subtract } from "./polygons.js";

/** @import { Attributes } from "../dom.js" */
/** @import { Layout } from "./layout.js" */
/** @import { Polygon } from "./polygons.js" */

/** @param {Polygon[]} polygons */
const pathOfAll = (polygons) => polygons.map(pathOf).join("");

/**
 * Some cells, each shrunk to `scale`. One whose middle is hidden shows through as a dotted outline.
 * @param {Layout} layout @param {string[]} ids @param {number} scale @param {Attributes} attributes
 */
export function patch(layout, ids, scale, attributes) {
  if (ids.length === 0) return false;
  let [whole, inside, border, hidden] = ["", "", "", ""];
  for (const cell of ids.flatMap((id) => layout.cells.get(id) ?? [])) {
    const top = layout.topOf(cell, scale);
    const covers = layout.covers(top, cell.depth, cell.elevation);
    if (covers.length === 0) whole += pathOf(top);
    else {
      inside += pathOfAll(subtract([top], covers));
      border += pathOfAll(subtract(sidesOf(top), covers));
      if (covers.some((cover) => holds(cover, cell))) hidden += pathOf(layout.topOf(cell, scale * 0.8));
    }
  }
  if (!inside && !hidden) return svg("path", { ...attributes, d: whole });
  const parts = Object.entries({ whole, inside, border, hidden });
  return svg(
    "g",
    attributes,
    parts.map(([name, d]) => d !== "" && svg("path", { class: `part-${name}`, d })),
  );
}

/** All that is seen of each cell of a layout, as path data. Fog needs most cells at every step. @type {WeakMap<Layout, Map<string, string>>} */
const outlines = new WeakMap();

/** Some cells with their cliffs. @param {Layout} layout @param {string[]} ids @param {string} className */
export function shroud(layout, ids, className) {
  const known = outlines.get(layout) ?? new Map();
  outlines.set(layout, known);
  for (const cell of ids.flatMap((id) => (known.has(id) ? [] : (layout.cells.get(id) ?? [])))) {
    const seen = layout
      .surfacesOf(cell)
      .flatMap((surface, index) =>
        subtract([surface], layout.covers(surface, cell.depth, index === 0 ? cell.elevation : -Infinity)),
      );
    known.set(cell.id, pathOfAll(seen));
  }
  return ids.length > 0 && svg("path", { class: className, d: ids.map((id) => known.get(id)).join("") });
}

let masks = 0;

/**
 * Has what lies behind some covers show through them faintly, or not at all.
 * @param {Child} content @param {Polygon[]} covers @param {"faint" | "unseen"} how
 */
export function behind(content, covers, how) {
  if (covers.length === 0) return content;
  const id = `mask-${masks++}`;
  const all = { x: "-50%", y: "-50%", width: "200%", height: "200%" };
  return [
    svg(
      "mask",
      { id, ...all },
      svg("rect", { x: -1e5, y: -1e5, width: 2e5, height: 2e5, fill: "#fff" }),
      svg("path", { d: pathOfAll(covers), fill: how === "faint" ? "#a3a3a3" : "#000" }),
    ),
    svg("g", { class: "covered", mask: `url(#${id})` }, content),
  ];
}
