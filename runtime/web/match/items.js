// One item of a panel: a card, a tile, a token or a chip.

import { classes, h, picture } from "../dom.js";
import { t } from "../text.js";
import { enlarge } from "./enlarge.js";
import { doubtAbout } from "./objections.js";
import { amountsOf, optionCalled, priceText, refusalOf } from "./options.js";

/** @import { MatchScreen } from "./screen.js" */

/** The argument that an item stands for, if any. @param {Item} item @returns {string[]} */
const wordOf = ({ word, piece }) => ((word ?? piece) === null ? [] : [String(word ?? piece)]);

/** The arguments that the items of some panels stand for. @param {{ rows: Row[] }[]} panels */
export const wordsIn = (panels) =>
  new Set(panels.flatMap(({ rows }) => rows.flatMap((row) => (Array.isArray(row) ? row.flatMap(wordOf) : []))));

/** @param {Partial<Item>} keys @returns {Item} */
export const itemOf = (keys) => ({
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

/** An item's own text or, on a card that has no picture of the mod's choosing, the name of its piece. @param {MatchScreen} screen @param {Item} item */
function nameOf(screen, item) {
  const [{ library }, piece] = [screen, screen.piece(item.piece)];
  if (item.text) return library.value(item.text);
  const isUnnamed = !library.art(item.art) || item.art === piece?.kind || item.art === piece?.portrait;
  return piece && isUnnamed && !item.back ? library.pieceName(piece) : "";
}

/** All that an item shows, in words: "Ruby, 2, Red, Blue 3". @param {MatchScreen} screen @param {Item} item @returns {string} */
function describe(screen, item) {
  const { library } = screen;
  const [piece, word] = [screen.piece(item.piece), item.word ?? item.art];
  const name = item.text ? library.value(item.text) : piece ? library.pieceName(piece) : word && library.value(word);
  return [
    item.back && t("face-down"),
    [name, item.count].join(" ").trim(),
    item.badge,
    item.icon && library.value(item.icon),
    ...item.chips.map((chip) => describe(screen, chip)),
  ]
    .filter(Boolean)
    .join(", ");
}

/** What a click on an item would do. @param {MatchScreen} screen @param {Item} item @param {string} key */
function useOf({ controls, library, state }, item, key) {
  const { draft, isAsked } = controls;
  const [word] = wordOf(item);
  // A hook can ask for any piece, whichever commands its card is for.
  const verbs = state.view.choice && item.piece ? [] : item.verbs;
  const pick = { word, onBoard: false, verbs, key };
  const possible = word === undefined ? [] : draft.candidates([pick], null);
  const option = word !== undefined && controls.isToPlay ? optionCalled(controls, word, verbs) : undefined;
  const refusal = possible.length === 0 ? refusalOf(library, option) : undefined;
  const isMeantFor = word !== undefined && verbs.length > 0 && controls.isToPlay;
  const isChosen = !!state.view.choice && controls.isPicked(word);
  return {
    pick,
    option,
    refusal,
    picks: isChosen ? 1 : draft.picks.filter((each) => each.key === key).length,
    isLive: possible.length > 0 || isMeantFor || !!option || isChosen,
    // Only the first verb lights an item up: a card that can be bought, not every card that can be put aside.
    isLit: possible.some(({ verb }) => verb === (verbs[0] ?? verb) || isAsked),
    // Two quick clicks on a stack pick two of it. Neither gives a command.
    takesMore: possible.length > 0 && !isAsked && draft.isBegun && draft.candidates([...draft.picks, pick]).length > 0,
  };
}

/** @param {MatchScreen} screen @param {Item & { pile?: string }} item @param {string} key @returns {HTMLElement} */
export function drawItem(screen, item, key) {
  const { library, controls } = screen;
  const { pick, option, refusal, picks, isLive, isLit, takesMore } = useOf(screen, item, key);
  const [art, text, piece] = [library.art(item.art), nameOf(screen, item), screen.piece(item.piece)];
  const isEmpty = !art && !text && !item.back && !item.piece && item.count === null;
  const isCard = item.shape === "card" || item.shape === "tile";
  const isFace = isCard && !item.back && !isEmpty;
  const rules = (isFace && piece && library.kinds.get(piece.kind)?.description) || "";
  // A card that shows all there is to it needs no second card beside it.
  const subject = piece && (rules || piece.abilities.length > 0) ? piece : undefined;
  const chips = item.chips.map((chip, index) =>
    drawItem(screen, { ...chip, shape: "chip", word: null, piece: null }, `${key}.${index}`),
  );
  const price = priceText(library, option?.price ?? null);
  const showsPrice = amountsOf(option?.price ?? null).every(([field, amount]) =>
    item.chips.some(({ art, count }) => count === amount && [field, "price", "cost"].includes(art)),
  );
  /** @type {HTMLElement} */
  const element = h(
    isLive ? "button" : "div",
    {
      class: classes(
        "item",
        `as-${item.shape}`,
        item.back && "back",
        isEmpty && "empty",
        item.count === 0 && "none",
        isLit && "lit",
        refusal && "refused",
        art ? "drawn" : isFace && "written",
        rules && !art && "with-rules",
        isFace && "enlargeable",
        library.isFigure(item.art) && "whole",
      ),
      "--colour": item.colour && CSS.supports("color", item.colour) ? item.colour : null,
      "data-key": key,
      "data-piece": item.piece,
      "data-pile": item.pile,
      "data-word": pick.word,
      "data-repeats": takesMore || !!controls.selection,
      "aria-pressed": isLive ? picks > 0 : null,
      role: !isLive && !isEmpty && "img",
      tabindex: !isLive && !!rules && 0,
      "aria-label": !isEmpty && describe(screen, item),
      "aria-description": [rules, price && t("price", { price }), refusal].filter(Boolean).join(" ") || null,
      title: text || null,
      onclick: () => (isLive ? controls.pick(pick) : isFace ? enlarge(screen, element) : screen.inspect(subject)),
      onpointerenter: () => {
        if (subject) screen.inspect(subject);
        if (isLive) controls.doubt(refusal ?? doubtAbout(controls, pick, item.shape === "token"));
      },
      onpointerleave: () => isLive && controls.doubt(undefined),
    },
    picture(art, "art"),
    (!!item.badge || item.icon) &&
      h("span", "top", h("b", {}, item.badge || ""), picture(library.art(item.icon), "corner")),
    !!text && (!art || isCard) && h("span", "name", text),
    !!rules && !art && h("span", "rules-text", rules),
    chips.length > 0 && h("span", "chips", chips),
    !showsPrice && h("span", "price", price),
    typeof item.count === "number" && h("b", "count", item.count),
    picks > 0 && item.shape === "token" && h("b", "picks", `+${picks}`),
  );
  return element;
}
