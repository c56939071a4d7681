// The buttons at the corner of the board, which change how it is seen.

import { iconButton } from "../dom.js";
import { prefer } from "../settings.js";
import { t } from "../text.js";

/** @import { MatchScreen } from "./screen.js" */

/** @param {MatchScreen} screen @param {number} quarters Clockwise. */
export function turnView(screen, quarters) {
  if (!screen.board.layout.isRaised) return;
  screen.board.turns = (screen.board.turns + quarters + 4) % 4;
  screen.drawBoardAgain();
}

/** @param {MatchScreen} screen */
export function switchView(screen) {
  if (!screen.board.canRise) return;
  prefer({ view: screen.board.layout.isRaised ? "flat" : "raised" });
  screen.drawBoardAgain();
}

/** @param {MatchScreen} screen */
export function tools(screen) {
  const { camera, layout, canRise } = screen.board;
  const zoom = (/** @type {"plus" | "minus"} */ sign, /** @type {number} */ factor) =>
    iconButton(sign, t(`zoom.${sign}`), () => camera.zoomBy(factor), { class: "bare zoom" });
  const other = layout.isRaised ? "flat" : "raised";
  return [
    zoom("plus", 1.3),
    zoom("minus", 1 / 1.3),
    iconButton("fit", t("zoom.fit"), () => camera.fit(), { class: "bare zoom" }),
    canRise && iconButton(other, `${t(`view.${other}`)} (V)`, () => switchView(screen), { "data-key": "view" }),
    layout.isRaised && iconButton("turn", `${t("view.turn")} (R)`, () => turnView(screen, 1)),
  ];
}
