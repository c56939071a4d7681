// One piece as it stands on the board, drawn round its own centre.

import { classes, seatClass, svg } from "../dom.js";

/** @import { Library } from "../match/library.js" */

const BAR = 40;
const MOST_STATUSES = 4;

/** @param {PieceView} piece @param {Library} library @param {boolean} spent @param {boolean} isShared Whether several seats have its kind. */
export function figure(piece, library, spent, isShared) {
  const [art, kind] = [library.art(piece.kind), library.kinds.get(piece.kind)];
  const mirrored = (piece.owner ?? 1) % 2 === 0;
  const isUnit = kind?.category === "unit";
  const lift = isUnit ? -5 : 0;
  const body = art
    ? [
        // A plain counter that only one seat has is that seat's mark already.
        piece.owner !== null &&
          (isUnit || isShared) &&
          svg("ellipse", { class: "base", cy: 16, rx: piece.cells.length > 1 ? 46 : 27, ry: 11 }),
        svg("image", { href: art, x: -32, y: lift - 32, width: 64, height: 64, transform: mirrored && "scale(-1 1)" }),
      ]
    : [
        svg("circle", { class: "shadow", cy: lift + 3, r: 24 }),
        svg("circle", { class: "disc", cy: lift, r: 24 }),
        svg("circle", { class: "rim", cy: lift, r: 18.5 }),
        library.kinds.size > 1 && svg("text", { class: "glyph", y: lift }, library.glyph(piece.kind)),
      ];
  const statuses = piece.statuses.filter(({ id }) => !kind?.traits.includes(id)).slice(0, MOST_STATUSES);
  const { count } = piece.fields;
  return svg(
    "g",
    classes("figure", seatClass(piece.owner), spent && "spent"),
    svg("g", "body", body),
    piece.max_hp > 0 && [
      svg("rect", { class: "track", x: -BAR / 2 - 1, y: 23, width: BAR + 2, height: 7, rx: 2.5 }),
      svg("rect", { class: "health", x: -BAR / 2, y: 24, width: barWidth(piece.hp, piece.max_hp), height: 5, rx: 1.5 }),
    ],
    typeof count === "number" && count > 0 && svg("text", { class: "count", x: mirrored ? -21 : 21, y: 14 }, count),
    statuses.map(({ id }, index) => statusMark(id, library, { x: -23, y: -23 + 14 * index })),
  );
}

/** @param {number} hp @param {number} most */
export const barWidth = (hp, most) => (hp > 0 ? Math.max(2, (BAR * Math.min(hp, most)) / most) : 0);

/** @param {string} id @param {Library} library @param {Point} at */
export function statusMark(id, library, at) {
  const art = library.art(id);
  return svg(
    "g",
    { class: classes("status", library.mood(id)), transform: `translate(${at.x} ${at.y})` },
    svg("circle", { r: 8 }),
    art
      ? svg("image", { href: art, x: -7, y: -7, width: 14, height: 14 })
      : svg("text", {}, [...library.name("status", id)][0]),
  );
}
