// One piece as it stands on the board, drawn round its own centre.

import { classes, seatClass, svg } from "../dom.js";
import { badges } from "./badges.js";
import { behind } from "./patch.js";
import { TILT } from "./raised.js";
import { sprite } from "./sprite.js";

/** @import { Library } from "../match/library.js" */
/** @import { Polygon } from "./polygons.js" */

/**
 * @typedef {object} Look All that a figure shows, besides its piece.
 * @property {boolean} isSpent
 * @property {boolean} isShared Whether several seats have its kind.
 * @property {boolean} isRaised Whether it is in the isometric view.
 * @property {Point} [heading] The way that it faces.
 * @property {boolean} isMirrored
 * @property {string[]} cargo The kinds of its passengers.
 * @property {Mark[]} marks
 * @property {Polygon[]} covers The ground in front of it, from its centre.
 */

/** How far below its centre a figure's feet are. */
export const FEET = 16;
const BAR = 40;
const [MOST_STATUSES, MOST_PASSENGERS] = [4, 3];

/** @param {PieceView} piece @param {Library} library @param {Look} look */
export function figure(piece, library, look) {
  const kind = library.kinds.get(piece.kind);
  const statuses = piece.statuses.filter(({ id }) => !kind?.traits.includes(id)).slice(0, MOST_STATUSES);
  const { count } = piece.fields;
  const pointer = look.heading && facingMark(look.heading, look.isRaised);
  return svg(
    "g",
    classes("figure", seatClass(piece.owner), look.isSpent && "spent"),
    behind([look.isRaised && pointer, svg("g", "body", body(piece, library, look))], look.covers, "faint"),
    piece.max_hp > 0 &&
      svg(
        "g",
        "gauge",
        svg("rect", { class: "track", x: -BAR / 2 - 1, y: 23, width: BAR + 2, height: 7, rx: 2.5 }),
        svg("rect", {
          class: "health",
          x: -BAR / 2,
          y: 24,
          width: barWidth(piece.hp, piece.max_hp),
          height: 5,
          rx: 1.5,
        }),
      ),
    !look.isRaised && pointer,
    typeof count === "number" &&
      count > 0 &&
      svg("text", { class: "count", x: look.isMirrored ? -21 : 21, y: 14 }, count),
    statuses.map(({ id }, index) => statusMark(id, library, { x: -23, y: -23 + 14 * index })),
    passengers(look.cargo, library),
    badges(look.marks, library, { x: 0, y: look.isRaised ? -45 : -35 }),
  );
}

/** @param {PieceView} piece @param {Library} library @param {Look} look */
function body(piece, library, { isShared, isRaised, isMirrored }) {
  const [art, sheet] = [library.art(piece.kind, "kinds"), library.cue("kinds", piece.kind)?.sheet];
  const isUnit = library.kinds.get(piece.kind)?.category === "unit";
  const lift = isUnit ? (isRaised ? -9 : -5) : 0;
  if (!art) {
    return [
      svg("circle", { class: "shadow", cy: lift + 3, r: 24 }),
      svg("circle", { class: "disc", cy: lift, r: 24 }),
      svg("circle", { class: "rim", cy: lift, r: 18.5 }),
      library.kinds.size > 1 && svg("text", { class: "glyph", y: lift }, library.glyph(piece.kind)),
    ];
  }
  const rx = piece.cells.length > 1 ? 46 : isRaised ? 20 : 27;
  return [
    // A plain counter that only one seat has is that seat's mark already.
    piece.owner !== null && (isUnit || isShared) && svg("ellipse", { class: "base", cy: FEET, rx, ry: 11 }),
    svg(
      "g",
      { class: "picture", transform: isMirrored && "scale(-1 1)" },
      sheet ? sprite(sheet, lift - 32) : svg("image", { href: art, x: -32, y: lift - 32, width: 64, height: 64 }),
    ),
  ];
}

/** An arrowhead on the ground. @param {Point} heading @param {boolean} isRaised */
function facingMark({ x, y }, isRaised) {
  // On foreshortened ground, the way across is not at a right angle to the way ahead.
  const squash = isRaised ? TILT : 1;
  const transform = `matrix(${[x, y, -y / squash, x * squash, 0, isRaised ? FEET : 0]})`;
  return svg("path", { class: "facing", d: isRaised ? "M36 0L16 12V-12z" : "M38 0L28 7V-7z", transform });
}

/** @param {string[]} kinds @param {Library} library */
function passengers(kinds, library) {
  const shown = kinds.length > MOST_PASSENGERS ? kinds.slice(0, MOST_PASSENGERS - 1) : kinds;
  /** @param {number} index @param {Child} content */
  const seat = (index, content) =>
    svg("g", { class: "passenger", transform: `translate(21 ${-19 + 17 * index})` }, svg("circle", { r: 11 }), content);
  return [
    shown.map((kind, index) => {
      const href = library.art(kind, "kinds");
      return seat(
        index,
        href ? svg("image", { href, x: -11, y: -12, width: 22, height: 22 }) : svg("text", {}, library.glyph(kind)),
      );
    }),
    shown.length < kinds.length && seat(shown.length, svg("text", {}, `+${kinds.length - shown.length}`)),
  ];
}

/** @param {number} hp @param {number} most */
export const barWidth = (hp, most) => (hp > 0 ? Math.max(2, (BAR * Math.min(hp, most)) / most) : 0);

/** @param {string} id @param {Library} library @param {Point} at */
export function statusMark(id, library, at) {
  const art = library.art(id, "statuses");
  return svg(
    "g",
    { class: classes("status", library.mood(id)), transform: `translate(${at.x} ${at.y})` },
    svg("circle", { r: 8 }),
    art
      ? svg("image", { href: art, x: -7, y: -7, width: 14, height: 14 })
      : svg("text", {}, [...library.name("status", id)][0]),
  );
}
