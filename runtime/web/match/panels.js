// Panels: titled rows of text and of items, on the table, beside it or in the hand.

import { classes, h, seatClass } from "../dom.js";
import { drawItem } from "./items.js";

/** @import { PlacedPanel } from "./piles.js" */
/** @import { MatchScreen } from "./screen.js" */

/** A row of more pieces than this overlaps their cards, unless one of them is for clicking. */
const MOST_SPREAD = { side: 4, table: 12, hand: Infinity };

/**
 * The titles of the game's panels for its seats, where it gives their points. A small screen shows them
 * together, and a tap on one scrolls to its panel.
 * @param {MatchScreen} screen
 */
export function standings({ state, library, side }) {
  const panels = state.view.panels.filter(({ place }) => place === "side");
  return panels.map(
    ({ title, seat }, index) =>
      seat !== null &&
      !!title &&
      h(
        "button",
        { class: `bare ${seatClass(seat)}`, onclick: () => side.children[index].scrollIntoView() },
        library.phrase(title),
      ),
  );
}

/** @param {MatchScreen} screen @param {PlacedPanel["place"]} place */
export function drawPanels(screen, place) {
  const { library, state } = screen;

  /** @param {Item[]} row @param {string} key */
  const drawRow = (row, key) => {
    const items = row.map((item, column) => drawItem(screen, item, `${key}.${column}`));
    const isFanned =
      row.length > MOST_SPREAD[place] &&
      row.every(({ piece, verbs }, column) => piece && verbs.length === 0 && items[column].matches("div.as-card"));
    return h("div", classes("items", isFanned && "fanned"), items);
  };

  /** @param {PlacedPanel} panel @param {number} index */
  const drawPanel = ({ title, rows, seat }, index) =>
    h(
      "section",
      classes(
        "panel",
        seat !== null && `owned ${seatClass(seat)}`,
        seat !== null && state.view.awaited.includes(seat) && "current",
      ),
      title && h("h3", {}, seat !== null && h("span", "pip", seat), library.phrase(title)),
      rows.map((row, line) =>
        typeof row === "string" ? h("p", {}, library.phrase(row)) : row.length > 0 && drawRow(row, `${index}.${line}`),
      ),
    );
  return screen.panels.flatMap((panel, index) => (panel.place === place ? drawPanel(panel, index) : []));
}
