// The tray above the action bar: the options that cannot be clicked where they are, and those that have more to say.

import { classes, h, icon, picture } from "../dom.js";
import { t } from "../text.js";
import { isPlace } from "./draft.js";
import { wordsIn } from "./items.js";
import { openArguments, optionName, priceText, refusalOf } from "./options.js";
import { speakerOf } from "./speech.js";

/** @import { OptionGroup } from "./options.js" */
/** @import { MatchScreen } from "./screen.js" */

const MOST_ARGUMENTS_OPTIONS = 200;

/** Gives a test of whether a word can be clicked in a panel or on the board. @param {MatchScreen} screen */
export function clickableOn(screen) {
  const inPanels = wordsIn(screen.panels);
  return (/** @type {Pick<Part, "word" | "sort">} */ part) =>
    inPanels.has(part.word) || (isPlace(part) && screen.piece(part.word)?.cells.length !== 0);
}

/** @param {MatchScreen} screen @returns {OptionGroup[]} */
function groupsOf(screen) {
  const { controls } = screen;
  const { choice } = screen.state.view;
  const [isClickable, inPanels] = [clickableOn(screen), wordsIn(screen.panels)];
  const saysMore = (/** @type {OptionView} */ { text, description, art, price, word }) =>
    text || description || art || (price !== null && !inPanels.has(word));
  if (choice) {
    // A panel's word may only happen to be the same as an option's, and a side panel may be out of sight.
    const isInPlace = (/** @type {OptionView} */ { sort, word }) =>
      sort === "cell" ||
      (sort === "piece" && (!!screen.piece(word)?.cells.length || (!choice.speaker && inSight.has(word))));
    const inSight = wordsIn(screen.panels.filter(({ place }) => place !== "side"));
    return [{ argument: 0, options: choice.options.filter((option) => !isInPlace(option) || saysMore(option)) }];
  }
  if (!controls.draft.isBegun && !controls.draft.hasOneVerb) return [];
  return openArguments(controls).map(({ argument, options }) => ({
    argument,
    options: options.filter((option) => !isClickable(option) || saysMore(option)).slice(0, MOST_ARGUMENTS_OPTIONS),
  }));
}

/** @param {MatchScreen} screen @param {OptionView} option @param {number} argument @param {string} key */
function optionButton(screen, option, argument, key) {
  const { controls, library } = screen;
  const { draft, selection } = controls;
  const { word, sort } = option;
  const piece = sort === "piece" ? screen.piece(word) : undefined;
  const kind = sort === "word" ? library.kindCalled(word) : undefined;
  const isSentence = !!screen.state.view.choice?.speaker;
  const usualArt = piece ? library.pieceArt(piece) : !isSentence && sort === "word" && library.art(kind?.id ?? word);
  const rules = piece?.cells.length === 0 && library.kinds.get(piece.kind)?.description;
  const about = option.description ? library.phrase(option.description) : rules;
  const [price, refusal] = [priceText(library, option.price), refusalOf(library, option)];
  const pick = { word, onBoard: false, key, argument };
  /** The command that it would complete, if there is just one. */
  const sole = () => {
    const [first, second] = selection ? [] : draft.candidates([...draft.picks, pick]);
    return !second && first?.parts.length === 0 ? first : undefined;
  };
  return h(
    "button",
    {
      class: classes("choice", (about || price || refusal || option.art) && "described"),
      "data-key": key,
      "data-repeats": !!selection,
      "aria-pressed": selection && String(controls.isPicked(word)),
      "aria-disabled": !!refusal,
      onclick: () => (refusal ? screen.explain(refusal) : controls.pick(pick, screen.presses.isByMouse)),
      onpointerenter: () => {
        screen.inspect(kind ?? piece);
        controls.consider(sole());
      },
      onpointerleave: () => controls.consider(undefined),
    },
    picture(library.art(option.art) ?? (usualArt || undefined), "mini"),
    h(
      "span",
      "wording",
      h(
        "span",
        "option-name",
        optionName(screen, option),
        !!piece?.max_hp && h("small", {}, `${piece.hp}/${piece.max_hp}`),
      ),
      about && h("span", "about", about),
      refusal && h("span", "reason", refusal),
    ),
    !!price && h("span", { class: "price", "aria-label": t("price", { price }) }, price),
    selection && controls.isPicked(word) && icon("check"),
  );
}

/** What a hook asks, in the player's language. @param {MatchScreen} screen */
export const promptOf = ({ state, library }) => (state.view.prompt ? library.phrase(state.view.prompt) : t("choice"));

/** @param {MatchScreen} screen */
export function drawTray(screen) {
  const { controls, library } = screen;
  const { choice } = screen.state.view;
  if (!controls.isToPlay || controls.boarding) return false;
  const rows = groupsOf(screen)
    .filter(({ options }) => options.length > 0)
    .map(({ argument, options }, row) =>
      h(
        "div",
        { class: "options", role: "group" },
        options.map((option) =>
          optionButton(screen, option, argument, `choice-${row === 0 ? "" : `${argument}-`}${option.word}`),
        ),
      ),
    );
  if (!choice) return rows;
  // A scene shows the picture large, behind the tray.
  const art = screen.isScene ? undefined : library.art(choice.art);
  const prompt = h("p", "prompt", promptOf(screen));
  if (!choice.speaker) return [h("div", "question", picture(art, "illustration"), prompt), rows];
  const { face, name } = speakerOf(screen, choice.speaker);
  const isFace = face && face.querySelector("img")?.getAttribute("src") === art;
  return h(
    "div",
    "speech",
    face,
    h("div", "grow", h("h3", {}, name), prompt),
    !isFace && picture(art, "illustration"),
    rows,
  );
}
