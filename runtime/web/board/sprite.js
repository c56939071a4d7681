// A sheet of frames behind a window of one frame. The style sheet moves it, by the piece's `data-pose`.

import { svg } from "../dom.js";
import { SIZE } from "./layout.js";

/** How long a frame of a blow lasts. */
const STRIKE_FRAME_MS = 110;

/** @param {SpriteSheet} sheet @param {number} y Of its top. */
export function sprite({ art, grid: [columns, rows], idle, walk, strike }, y) {
  return svg(
    "svg",
    { class: "sprite", x: -SIZE / 2, y, width: SIZE, height: SIZE },
    svg("image", {
      href: art,
      width: columns * SIZE,
      height: rows * SIZE,
      "--idle": idle,
      "--walk": walk || idle,
      "--walk-row": walk ? 1 : 0,
      "--strike": strike || idle,
      "--strike-row": strike ? (walk ? 2 : 1) : 0,
    }),
  );
}

/** How long a blow takes, and how much of that passes before it lands. @param {SpriteSheet} sheet */
export function strikeTiming({ strike, lands }) {
  const before = lands === null ? Math.floor(strike / 2) : lands - 1;
  return { whole: strike * STRIKE_FRAME_MS, lands: before * STRIKE_FRAME_MS };
}
