// A command in the making. Each click narrows the commands that the server offers, until one is left.

import { recall, remember } from "../storage.js";

/** @import { Spot } from "../board/board.js" */
/** @import { Library } from "./library.js" */

/**
 * @typedef {Offer & { allParts: Part[], stop?: Stop, picks?: string[] }} Candidate An offer whose `parts` are those that have
 *   not been picked yet. `stop` is the move that comes first, and `picks` are the commands that a `done` confirms.
 * @typedef {{ word: string, onBoard: boolean, verbs?: string[], key?: string, argument?: number }} Pick
 * @typedef {{ piece: string | null, verb: string | null, picks: Pick[] }} KeptDraft
 */

/**
 * A number that `presentation.toml` says is aimed gets the sort "column" or "row", and a piece that is
 * not on the board gets "held".
 * @param {Offer} offer @param {Library} library @param {Stop} [stop] @returns {Candidate}
 */
export function candidateOf(offer, library, stop) {
  const aims = library.cue("abilities", library.verbs.get(offer.verb)?.id)?.aims;
  const parts = offer.parts.map((part) => {
    if (aims && part.sort === "number") return { ...part, sort: aims };
    return isPlace(part) && library.pieces.get(part.word)?.cells.length === 0 ? { ...part, sort: "held" } : part;
  });
  return { ...offer, parts, allParts: parts, stop };
}

/** Moves are too many for the server to list. @param {string | null} piece @param {string} cell @returns {Candidate} */
export function moveTo(piece, cell) {
  const parts = [{ word: cell, sort: "cell", argument: 0 }];
  return { text: `move ${piece} ${cell}`, verb: "move", piece, parts, allParts: parts };
}

/** @param {Candidate} offer @returns {Plan} */
export const planOf = ({ text, piece, stop, picks }) => ({
  first: stop && moveTo(piece, stop.cell).text,
  picks,
  command: text,
});

/** The text form of each of an offer's arguments. @param {Candidate} offer */
export const argumentsOf = ({ allParts }) =>
  [...Map.groupBy(allParts, ({ argument }) => argument).values()].map((parts) =>
    parts.map(({ word }) => word).join("+"),
  );

/** Whether a part is picked on the board. @param {{ word: string, sort: string }} part */
export const isPlace = ({ sort }) => !["word", "number", "flag", "held"].includes(sort);

/** How well a spot fits a part: 0 is best, and -1 not at all. @param {Part | undefined} part @param {Spot} spot */
export function fit(part, spot) {
  if (!part) return -1;
  const [column, row] = spot.cell.split(",");
  /** @type {Record<string, string[]>} */
  const words = { cell: [spot.cell], empty: [spot.cell], column: [column], row: [row] };
  return (words[part.sort] ?? spot.pieces).indexOf(part.word);
}

/** Keeps a draft that is begun in the tab's storage, in place of the last. @param {string} moment @param {Draft} draft */
export function keepDraft(moment, { isBegun, piece, verb, picks }) {
  remember("sessionStorage", "draft", isBegun ? JSON.stringify({ moment, draft: { piece, verb, picks } }) : null);
}

/** The draft that was kept at this moment, if any. @param {string} moment @returns {KeptDraft | undefined} */
export function recallDraft(moment) {
  const kept = JSON.parse(recall("sessionStorage", "draft") ?? "null");
  return kept?.moment === moment ? kept.draft : undefined;
}

export class Draft {
  /** The selected piece, which need not be one's own. @type {string | null} */
  piece = null;
  /** @type {string | null} */
  verb = null;
  /** @type {Pick[]} */
  picks = [];

  /** @param {Candidate[]} offers */
  constructor(offers) {
    this.offers = offers;
  }

  /** The offers that the clicks so far leave, each without the parts that they have picked. */
  candidates(picks = this.picks, verb = this.verb) {
    return this.offers.flatMap((offer) => {
      if ((offer.piece !== null && offer.piece !== this.piece) || (verb !== null && offer.verb !== verb)) return [];
      const parts = [...offer.parts];
      for (const { word, onBoard, verbs, argument } of picks) {
        // Places are picked in their order, and what is in a panel in any.
        const index = parts.findIndex((part) =>
          onBoard ? isPlace(part) : part.word === word && (argument ?? part.argument) === part.argument,
        );
        if (parts[index]?.word !== word || (verbs?.length && !verbs.includes(offer.verb))) return [];
        parts.splice(index, 1);
      }
      return { ...offer, parts };
    });
  }

  get isBegun() {
    return this.verb !== null || this.picks.length > 0;
  }

  /** Whether the picks still lead to a command. */
  get isPossible() {
    return this.candidates().length > 0;
  }

  /** Whether there is only one sort of command to give, so that its arguments can be picked at once. */
  get hasOneVerb() {
    const offers = this.candidates([], null);
    return offers.length > 0 && offers.every(({ verb, parts }) => verb === offers[0].verb && parts.length > 0);
  }

  /** The offers that need nothing more. */
  complete() {
    return this.isBegun ? this.candidates().filter(({ parts, stop }) => parts.length === 0 && !stop) : [];
  }

  /**
   * The offers that a click on the board could advance. Until a verb is chosen, that is the seat's
   * own commands, and a piece's blows or its only ability.
   */
  aimable() {
    const placed = this.candidates().filter(({ parts }) => parts.some(isPlace));
    if (this.isBegun || this.hasOneVerb) return placed;
    const own = placed.filter(({ piece, parts }) => piece !== null && parts[0].sort === "enemy");
    return own.length > 0 ? own : placed.filter(({ piece, parts }) => piece === null && isPlace(parts[0]));
  }

  /** Adds a word; or takes it back, or starts again from it, if no command has room for it. @param {Pick} pick */
  toggle(pick) {
    const without = this.picks.filter(({ key }) => key === undefined || key !== pick.key);
    const fits = (/** @type {Pick[]} */ picks) => this.candidates(picks).length > 0;
    if (fits([...this.picks, pick])) this.picks = [...this.picks, pick];
    else if (without.length < this.picks.length) this.picks = without;
    else if (this.candidates([pick], null).length > 0)
      Object.assign(this, { verb: fits([pick]) ? this.verb : null, picks: [pick] });
    else return false;
    return true;
  }
}
