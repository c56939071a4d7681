// Whose ground each cell is, for a game that says so.

import { classes, seatClass, svg } from "../dom.js";
import { t } from "../text.js";
import { patch } from "./patch.js";

/** @import { Layout } from "./layout.js" */

/** Each seat's cells in its colour, and a caption under the viewer's. @param {Pick<View, "seat" | "holders">} view @param {Layout} layout @param {string} field */
export function territories(view, layout, field) {
  const bySeat = Map.groupBy(layout.cells.values(), ({ id }) => view.holders[id]?.fields[field]);
  return [...bySeat].map(([seat, cells]) => {
    if (typeof seat !== "number" || seat < 1) return false;
    const ids = cells.map(({ id }) => id);
    const bottom = cells.reduce((lowest, { y }) => Math.max(lowest, y), 0) + layout.half.y;
    return svg(
      "g",
      classes("territory", seatClass(seat), seat === view.seat && "own"),
      patch(layout, ids, 1, {}),
      seat === view.seat && svg("text", { x: layout.centre(...ids).x, y: bottom + 4 }, t("territory")),
    );
  });
}
