// Panels: cards, tokens and counters as a mod describes them, or as its piles and variables suggest.

import { classes, h, picture, seatClass } from "../dom.js";
import { t } from "../text.js";
import { telling } from "./cards.js";
import { doubtAbout, isReason, reasonsOf } from "./objections.js";

/** @import { Library } from "./library.js" */
/** @import { MatchScreen } from "./screen.js" */

/** The argument that an item stands for, if any. @param {Item} item @returns {string[]} */
export const wordOf = ({ word, piece }) => ((word ?? piece) === null ? [] : [String(word ?? piece)]);

/** @param {Partial<Item>} keys @returns {Item} */
const itemOf = (keys) => ({
  shape: "chip",
  piece: null,
  back: false,
  art: null,
  icon: null,
  text: null,
  count: null,
  badge: null,
  colour: null,
  chips: [],
  word: null,
  verbs: [],
  ...keys,
});

/** For a game that describes no panels: a panel for each pile, and one for the match and each seat. @param {View} view @param {Library} library @returns {Panel[]} */
export function defaultPanels(view, library) {
  const place = view.board?.terrain.length ? "side" : "table";
  const pieces = new Map(view.pieces.map((piece) => [piece.id, piece]));
  /** @param {string} scope @param {Fields} fields @returns {Item[]} */
  const chips = (scope, fields) =>
    telling(library, scope, fields).map(({ name, label }) => {
      const value = fields[name];
      if (typeof value === "number") return itemOf({ art: name, text: label, count: value });
      return itemOf({ text: `${label}: ${library.value(value)}` });
    });
  const piles = view.piles
    .filter((pile) => pile.pieces.length > 0)
    .map((pile) => {
      const known = pile.pieces.flatMap((id) => pieces.get(id ?? "") ?? []);
      const items = known.map(({ id, kind, fields }) =>
        itemOf({
          shape: "card",
          piece: id,
          art: kind,
          text: library.name("kind", kind),
          chips: chips("piece", fields),
        }),
      );
      if (known.length < pile.pieces.length)
        items.unshift(itemOf({ shape: "card", back: true, count: pile.pieces.length - known.length }));
      return /** @type {Panel} */ ({ title: library.name("pile", pile.id), rows: [items], place, seat: pile.seat });
    });
  const seats = library.book.teams.map((_, index) => index + 1);
  const holders = [null, ...seats].flatMap((seat) => {
    const scope = seat === null ? "match" : "seat";
    const { fields = {}, statuses = [] } = view.holders[seat === null ? "match" : `seat ${seat}`] ?? {};
    const items = [
      ...chips(scope, fields),
      ...statuses.map(({ id }) => itemOf({ art: id, text: library.name("status", id) })),
    ];
    const title = seat === null ? t("match") : t("seat", { seat });
    return items.length > 0 ? /** @type {Panel} */ ({ title, rows: [items], place: "side", seat }) : [];
  });
  return [...piles, ...holders];
}

/** All that an item shows, in words: "Ruby, 2, Red, Blue 3". @param {MatchScreen} screen @param {Item} item @returns {string} */
function describe(screen, item) {
  const { library } = screen;
  const kind = screen.piece(item.piece)?.kind;
  const word = item.word ?? item.art;
  const name = item.text ? library.value(item.text) : kind ? library.name("kind", kind) : word && library.value(word);
  return [
    item.back && t("face-down"),
    [name, item.count].join(" ").trim(),
    item.badge,
    item.icon && library.value(item.icon),
    ...item.chips.filter((chip) => !isReason(chip)).map((chip) => describe(screen, chip)),
  ]
    .filter(Boolean)
    .join(", ");
}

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

/** @param {MatchScreen} screen @param {Panel["place"]} place */
export function drawPanels(screen, place) {
  const { library, controls, state } = screen;

  /** @param {Item} item @param {string} key @returns {HTMLElement} */
  const drawItem = (item, key) => {
    const [word] = wordOf(item);
    const { verbs } = item;
    const pick = { word, onBoard: false, verbs, reasons: reasonsOf(item), key };
    const possible = word === undefined ? [] : controls.draft.candidates([pick], null);
    const picks = controls.draft.picks.filter((each) => each.key === key).length;
    const isLive = possible.length > 0 || (word !== undefined && verbs.length > 0 && controls.isToPlay);
    const art = library.art(item.art);
    const text = item.text && library.value(item.text);
    const isEmpty = !art && !text && !item.back && !item.piece && item.count === null;
    const piece = screen.piece(item.piece);
    // A card that shows all there is to it needs no second card beside it.
    const subject =
      piece && (library.kinds.get(piece.kind)?.description || piece.abilities.length > 0) ? piece : undefined;
    const chips = item.chips
      .filter((chip) => !isReason(chip))
      .map((chip, index) => drawItem({ ...chip, shape: "chip", word: null, piece: null }, `${key}.${index}`));
    // Only the first verb lights an item up: a card that can be bought, not every card that can be put aside.
    const isLit = possible.some(({ verb }) => verb === (verbs[0] ?? verb) || state.view.prompt !== null);
    // Two quick clicks on a stack pick two of it. Neither gives a command.
    const takesMore =
      possible.length > 0 &&
      state.view.prompt === null &&
      controls.draft.isBegun &&
      controls.draft.candidates([...controls.draft.picks, pick]).length > 0;
    return h(
      isLive ? "button" : "div",
      {
        class: classes(
          "item",
          `as-${item.shape}`,
          item.back && "back",
          isEmpty && "empty",
          item.count === 0 && "none",
          isLit && "lit",
          art && "drawn",
          library.isFigure(item.art) && "whole",
        ),
        "--colour": item.colour && CSS.supports("color", item.colour) ? item.colour : null,
        "data-key": key,
        "data-piece": item.piece,
        "data-word": word,
        "data-repeats": takesMore,
        "aria-pressed": isLive ? picks > 0 : null,
        role: !isLive && !isEmpty && "img",
        "aria-label": !isEmpty && describe(screen, item),
        title: text,
        onclick: () => (isLive ? controls.pick(pick) : screen.inspect(subject)),
        onpointerenter: () => {
          if (subject) screen.inspect(subject);
          if (isLive) controls.doubt(doubtAbout(controls, pick, item.shape === "token"));
        },
        onpointerleave: () => isLive && controls.doubt(undefined),
      },
      picture(art, "art"),
      (!!item.badge || item.icon) &&
        h("span", "top", h("b", {}, item.badge || ""), picture(library.art(item.icon), "corner")),
      text && (!art || item.shape === "card" || item.shape === "tile") && h("span", "name", text),
      chips.length > 0 && h("span", "chips", chips),
      typeof item.count === "number" && h("b", "count", item.count),
      picks > 0 && item.shape === "token" && h("b", "picks", `+${picks}`),
    );
  };

  /** @param {Panel} panel @param {number} index */
  const drawPanel = ({ title, rows, seat }, index) =>
    h(
      "section",
      classes(
        "panel",
        seat !== null && `owned ${seatClass(seat)}`,
        seat !== null && seat === state.view.deciding && "current",
      ),
      title && h("h3", {}, seat !== null && h("span", "pip", seat), library.phrase(title)),
      rows.map((row, line) =>
        typeof row === "string"
          ? h("p", {}, library.phrase(row))
          : row.length > 0 &&
            h(
              "div",
              "items",
              row.map((item, column) => drawItem(item, `${index}.${line}.${column}`)),
            ),
      ),
    );
  return screen.panels.flatMap((panel, index) => (panel.place === place ? drawPanel(panel, index) : []));
}

/** Draws the panels anew, and shows what changed: cards slide to their new places, and counts pulse. @param {HTMLElement} root @param {() => void} draw @param {number} pace */
export function morph(root, draw, pace) {
  const items = () => [...root.querySelectorAll(".item")].filter((item) => item instanceof HTMLElement);
  const countOf = (/** @type {Element} */ item) => item.querySelector(":scope > .count");
  const places = new Map(
    items().map((item) => [item.dataset.piece, item.dataset.piece && item.getBoundingClientRect()]),
  );
  const counts = new Map(items().map((item) => [item.dataset.key, countOf(item)?.textContent]));
  draw();
  if (pace === 0 || counts.size === 0) return;
  const timing = { duration: 450 * pace, easing: "ease-out" };
  for (const item of items()) {
    const [before, count] = [places.get(item.dataset.piece), countOf(item)];
    if (before) {
      const now = item.getBoundingClientRect();
      item.animate({ translate: [`${before.x - now.x}px ${before.y - now.y}px`, "0 0"] }, timing);
    } else if (item.dataset.piece) item.animate({ rotate: ["y 90deg", "y 0deg"] }, timing);
    else if (count && count.textContent !== counts.get(item.dataset.key)) item.animate({ scale: [1, 1.25, 1] }, timing);
  }
}
