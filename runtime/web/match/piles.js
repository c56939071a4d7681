// Where panels go, and the panels of a game that describes none, as its piles and variables suggest.

import { t } from "../text.js";
import { telling } from "./cards.js";
import { itemOf } from "./items.js";

/** @import { Library } from "./library.js" */

/** @typedef {Omit<Panel, "place"> & { place: Placing | "hand" }} PlacedPanel */

/** @param {string} id @param {number | null} seat */
export const pileKey = (id, seat) => `${id}/${seat ?? ""}`;

/** The game's panels, or else the default ones. One on the table that shows the player's hand goes below it. @param {View} view @param {Library} library @returns {PlacedPanel[]} */
export function panelsOf(view, library) {
  if (view.panels.length === 0) return defaultPanels(view, library);
  const held = new Set(view.piles.filter((pile) => isHand(pile, view, library)).flatMap(({ pieces }) => pieces));
  return view.panels.map((panel) => {
    const pieces = panel.rows.flatMap((row) => (Array.isArray(row) ? row.flatMap(({ piece }) => piece ?? []) : []));
    const showsHand = panel.place === "table" && pieces.length > 0 && pieces.every((id) => held.has(id));
    return showsHand ? { ...panel, place: "hand" } : panel;
  });
}

/** @param {PileView} pile @param {View} view @param {Library} library */
const isHand = ({ id, seat }, view, library) => seat !== null && seat === view.seat && library.book.hands.includes(id);

/** @param {Library} library @param {string} scope @param {Fields} fields @returns {Item[]} */
const chipsOf = (library, scope, fields) =>
  telling(library, scope, fields).map(({ name, label }) => {
    const value = fields[name];
    if (typeof value === "number") return itemOf({ art: name, text: label, count: value });
    return itemOf({ text: `${label}: ${library.value(value)}` });
  });

/** A panel for each shared pile, the player's hand, the match and each seat with its other piles. @param {View} view @param {Library} library @returns {PlacedPanel[]} */
function defaultPanels(view, library) {
  const pieces = new Map(view.pieces.map((piece) => [piece.id, piece]));
  const hasBoard = !!view.board?.terrain.length;
  const knownIn = (/** @type {PileView} */ pile) => pile.pieces.flatMap((id) => pieces.get(id ?? "") ?? []);
  /** @param {PileView} pile @param {string | null} text */
  const backOf = (pile, text) => {
    const [count, key] = [pile.pieces.length - knownIn(pile).length, pileKey(pile.id, pile.seat)];
    return count > 0 ? [{ ...itemOf({ shape: "card", back: true, text, count }), pile: key }] : [];
  };
  /** @param {PileView} pile */
  const cardsOf = (pile) => [
    ...backOf(pile, null),
    ...knownIn(pile).map(({ id, kind, portrait, fields }) =>
      itemOf({ shape: "card", piece: id, art: portrait ?? kind, chips: chipsOf(library, "piece", fields) }),
    ),
  ];
  const nameOf = (/** @type {PileView} */ { id }) => library.name("pile", id);
  const isApart = (/** @type {PileView} */ pile) => pile.seat === null || isHand(pile, view, library);
  const filled = view.piles.filter((pile) => pile.pieces.length > 0);

  /** @type {PlacedPanel[]} */
  const piles = filled.filter(isApart).map((pile) => ({
    title: nameOf(pile),
    rows: [cardsOf(pile)],
    place: pile.seat !== null ? "hand" : hasBoard ? "side" : "table",
    seat: null,
  }));
  const isTableBare = !hasBoard && !library.book.interlude && view.piles.every(({ seat }) => seat !== null);
  const holders = [null, ...library.book.teams.map((_, index) => index + 1)].flatMap((seat) => {
    const { fields = {}, statuses = [] } = view.holders[seat === null ? "match" : `seat ${seat}`] ?? {};
    const own = filled.filter((pile) => pile.seat === seat && !isApart(pile));
    const rows = [
      [
        ...chipsOf(library, seat === null ? "match" : "seat", fields),
        ...statuses.map(({ id }) => itemOf({ art: id, text: library.name("status", id) })),
      ],
      own.flatMap((pile) => (knownIn(pile).length === 0 ? backOf(pile, nameOf(pile)) : [])),
      ...own.flatMap((pile) => (knownIn(pile).length > 0 ? [nameOf(pile), cardsOf(pile)] : [])),
    ].filter((row) => row.length > 0);
    const [title, place] = [seat === null ? t("match") : t("seat", { seat }), isTableBare ? "table" : "side"];
    return rows.length > 0 ? /** @type {PlacedPanel} */ ({ title, rows, place, seat }) : [];
  });
  return [...piles, ...holders];
}
