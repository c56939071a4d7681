// The answer to a choice of several, in the making. Its picks stay on the page until they are confirmed.

import { t } from "../text.js";
import { Draft, isPlace } from "./draft.js";

/** @import { Candidate, Pick } from "./draft.js" */

export class Selection extends Draft {
  /** @param {Candidate[]} offers @param {[number, number]} bounds @param {string[]} given What the server has as picked, after a hint or a redo. */
  constructor(offers, [least, most], given) {
    super(offers);
    this.least = least;
    this.most = most;
    this.given = given;
  }

  get count() {
    return this.given.length + this.picks.length;
  }

  /** @param {string} word */
  offerOf(word) {
    return this.offers.find(({ parts }) => parts[0]?.word === word);
  }

  /** @override */
  get isPossible() {
    return this.count <= this.most && this.picks.every(({ word }) => this.offerOf(word));
  }

  /** @override @returns {Candidate[]} */
  complete() {
    const picks = this.picks.flatMap(({ word }) => this.offerOf(word)?.text ?? []);
    const done = { text: "done", verb: "done", piece: null, parts: [], allParts: [], picks };
    return this.count >= this.least ? [done] : [];
  }

  /** @override */
  aimable() {
    return this.offers.filter(({ parts }) => parts.some(isPlace));
  }

  /** @override @param {Pick} pick */
  toggle(pick) {
    const without = this.picks.filter(({ word }) => word !== pick.word);
    if (without.length < this.picks.length) this.picks = without;
    else if (!this.offerOf(pick.word)) return false;
    else if (this.count < this.most) this.picks = [...this.picks, pick];
    else if (this.most === 1) this.picks = [pick];
    else return false;
    return true;
  }

  /** Why an option that is allowed could not be picked. @param {string} word */
  objectionTo(word) {
    return this.given.includes(word) ? t("choice.given") : t("choice.too-many", { most: this.most });
  }

  /** "1 picked, of up to 3". */
  tally() {
    const { count: picked, least, most } = this;
    return t(`choice.${least === most ? "exactly" : least === 0 ? "up-to" : "between"}`, { picked, least, most });
  }
}
