// What a game's `marks` hook puts on the board, and whose each cell is.

import { classes, seatClass, svg } from "../dom.js";
import { patch } from "./patch.js";

/** @import { Library } from "../match/library.js" */
/** @import { Layout } from "./layout.js" */

const [HEIGHT, ICON, GAP] = [16, 14, 2];

/** @param {Mark} mark */
const paint = ({ seat, colour }) => ({
  className: seat !== null && seatClass(seat),
  "--mark": colour && CSS.supports("color", colour) ? colour : seat !== null && "var(--seat)",
});

/** Text cannot be measured before it is laid out. Chinese is about twice as wide as Latin. @param {string} text */
const widthOf = (text) => [...text].reduce((sum, letter) => sum + (letter > "\u2e80" ? 11 : 6.6), 0);

/** Marks side by side, each a pill with its picture and its words. @param {Mark[]} marks @param {Library} library @param {Point} at */
export function badges(marks, library, at) {
  let right = 0;
  const pills = marks.map((mark) => {
    const [art, text] = [library.art(mark.art), mark.text === null ? "" : library.phrase(mark.text)];
    const start = art ? ICON + 3 : 5;
    const [left, width] = [right, text ? start + widthOf(text) + 5 : HEIGHT];
    const { className, ...colour } = paint(mark);
    right += width + GAP;
    return svg(
      "g",
      { class: classes("badge", className, !art && !text && "blank"), transform: `translate(${left})`, ...colour },
      svg("rect", { y: -HEIGHT / 2, width, height: HEIGHT, rx: HEIGHT / 2 }),
      !!art && svg("image", { href: art, x: text ? 2 : 1, y: -ICON / 2, width: ICON, height: ICON }),
      text !== "" && svg("text", { x: (start + width - 5) / 2 }, text),
    );
  });
  return marks.length > 0 && svg("g", { transform: `translate(${at.x - (right - GAP) / 2} ${at.y})` }, pills);
}

/** What lies under the pieces: a marked cell's colour, and a picture that has no words. @param {Mark[]} marks @param {Layout} layout @param {Library} library */
export function groundMarks(marks, layout, library) {
  return marks.map((mark) => {
    if (mark.cell === null) return false;
    const [{ className, ...colour }, art] = [paint(mark), mark.text === null && library.art(mark.art)];
    const { x, y } = layout.centre(mark.cell);
    return [
      !!colour["--mark"] &&
        patch(layout, [mark.cell], 0.86, { class: classes("tint", className), "data-cell": mark.cell, ...colour }),
      !!art && svg("image", { href: art, x: x - 18, y: y - (layout.isRaised ? 28 : 18), width: 36, height: 36 }),
    ];
  });
}

/** What lies over them: the words on cells, and the marks on edges. @param {Mark[]} marks @param {Layout} layout @param {Library} library */
export function raisedMarks(marks, layout, library) {
  const shown = marks.filter(({ cell, edge, text }) => edge !== null || (cell !== null && text !== null));
  return [...Map.groupBy(shown, ({ cell, edge }) => cell ?? edge?.toSorted().join(" ")).values()].map((together) => {
    const { cell, edge } = together[0];
    const { x, y } = layout.centre(...(edge ?? [cell ?? ""]));
    const below = layout.isRaised ? (edge ? -22 : 8) : edge ? 0 : 13;
    return badges(together, library, { x, y: y + below });
  });
}

/** A border and a pennant in the owner's colour. @param {View["owners"]} owners @param {Layout} layout */
export function ownedCells(owners, layout) {
  const pole = layout.isRaised ? { x: 27, y: 2 } : layout.isHex ? { x: 14, y: -8 } : { x: 15, y: -11 };
  return [...Map.groupBy(Object.keys(owners), (cell) => owners[cell])].map(([seat, cells]) => {
    const pennants = cells
      .map((cell) => layout.centre(cell))
      .map(({ x, y }) => `M${x + pole.x} ${y + pole.y}v-18l13 5-13 5z`);
    return svg(
      "g",
      `owned ${seatClass(seat)}`,
      patch(layout, cells, 0.93, { class: "plot" }),
      svg("path", { class: "pennant", d: pennants.join("") }),
    );
  });
}
