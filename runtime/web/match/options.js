// The options that are open now, of a hook's choice or of a command's arguments, as their mod describes them.

import { capitalised, t } from "../text.js";
import { argumentsOf } from "./draft.js";

/** @import { Controls } from "./controls.js" */
/** @import { Library } from "./library.js" */
/** @import { MatchScreen } from "./screen.js" */

/** @typedef {{ argument: number, options: OptionView[] }} OptionGroup The options of one argument, or of the choice. */

/** @param {Part} part @returns {OptionView} */
function plainOption({ word, sort }) {
  const sorts = /** @type {const} */ ({ word: "word", number: "number", cell: "cell", empty: "cell" });
  const isLine = sort === "column" || sort === "row";
  const known = isLine ? "cell" : (sorts[/** @type {keyof typeof sorts} */ (sort)] ?? "piece");
  return { word, sort: known, text: null, art: null, description: null, price: null, refused: null };
}

/** What the mods say of the arguments of the seat's commands, and of the selected piece's. @param {Controls} controls */
export const describedFor = ({ screen, draft }) =>
  screen.state.described.filter(({ piece }) => piece === null || piece === draft.piece);

/**
 * How an option is described, whichever command it is for. One that some command allows comes first.
 * @param {Controls} controls @param {string} word @param {string[]} [verbs] The only commands that count, if any.
 */
export function optionCalled(controls, word, verbs = []) {
  const { choice } = controls.screen.state.view;
  if (choice) return choice.options.find((option) => option.word === word);
  const options = describedFor(controls)
    .filter(({ verb, option }) => option.word === word && (verbs.length === 0 || verbs.includes(verb)))
    .map(({ option }) => option);
  return options.find(({ refused }) => refused === null) ?? options.at(0);
}

/** How the arguments of a whole command are described. @param {Controls} controls @param {import("./draft.js").Candidate} offer */
export function optionsOf(controls, offer) {
  const words = argumentsOf(offer);
  return describedFor(controls)
    .filter(({ verb, earlier, option }) => verb === offer.verb && startsWith(words, [...earlier, option.word]))
    .map(({ option }) => option);
}

/** @param {string[]} words @param {string[]} start */
const startsWith = (words, start) => start.every((word, index) => words[index] === word);

/** The arguments that the command in the making still needs, each with its options. @param {Controls} controls @returns {OptionGroup[]} */
export function openArguments(controls) {
  const { draft } = controls;
  const candidates = draft.candidates();
  const verbs = new Set([draft.verb, ...candidates.map(({ verb }) => verb)]);
  const picked = draft.picks.map(({ word }) => word);
  const ways = candidates.map(argumentsOf);
  const fits = (/** @type {string[]} */ earlier) =>
    earlier.every((word) => picked.includes(word)) || ways.some((words) => startsWith(words, earlier));
  const described = describedFor(controls).filter(({ verb, earlier }) => verbs.has(verb) && fits(earlier));

  /** @type {Map<number, Map<string, OptionView>>} */
  const groups = new Map();
  const groupOf = (/** @type {number} */ argument) => {
    const group = groups.get(argument) ?? new Map();
    groups.set(argument, group);
    return group;
  };
  for (const { parts } of candidates)
    for (const part of parts) groupOf(part.argument).set(part.word, plainOption(part));
  const byArgument = Map.groupBy(described, ({ earlier }) => earlier.length);
  if (candidates.length === 0 && byArgument.size > 0) groupOf(Math.min(...byArgument.keys()));

  return [...groups]
    .sort(([a], [b]) => a - b)
    .map(([argument, allowed]) => {
      const shown = (byArgument.get(argument) ?? [])
        .map(({ option }) => option)
        .filter(({ word, refused }) => allowed.has(word) === (refused === null));
      // The mod's order keeps a refused option in its place.
      const options = new Map(shown.map((option) => [option.word, option]));
      for (const [word, option] of allowed) if (!options.has(word)) options.set(word, option);
      return { argument, options: [...options.values()] };
    });
}

/** @param {MatchScreen} screen @param {string} word @param {string} sort */
export function wordName(screen, word, sort) {
  const { library } = screen;
  if (sort === "flag") return library.value(word === "true");
  if (sort === "cell" || sort === "empty") return word;
  const piece = sort === "word" ? undefined : screen.piece(word);
  if (piece) return library.pieceName(piece);
  const one = (/** @type {string} */ each) =>
    (sort === "word" && library.kindCalled(each)?.name) || library.value(each);
  return word.split("+").map(one).join(" + ");
}

/** @param {MatchScreen} screen @param {OptionView} option */
export const optionName = (screen, { text, word, sort }) =>
  text ? screen.library.phrase(text) : wordName(screen, word, sort);

/** Why an option cannot be chosen, if it cannot. @param {Library} library @param {OptionView | undefined} option */
export function refusalOf(library, option) {
  if (typeof option?.refused !== "string") return undefined;
  return capitalised(library.phrase(option.refused)) || t("choice.refused");
}

/** Each amount of a price, with the field that it is paid in, if any. @param {JsonValue} price @returns {[string | null, JsonValue][]} */
export function amountsOf(price) {
  if (price === null) return [];
  return typeof price === "object" && !Array.isArray(price) ? Object.entries(price) : [[null, price]];
}

/** "4 Coins, 1 Wood". @param {Library} library @param {JsonValue} price */
export const priceText = (library, price) =>
  amountsOf(price)
    .map(([field, amount]) => [library.value(amount), field && library.fieldName(field)].join(" ").trim())
    .join(", ");
