// Why a card or a token of a panel cannot be used.

import { t } from "../text.js";
import { argumentsOf } from "./draft.js";

/** @import { Controls } from "./controls.js" */
/** @import { Pick } from "./draft.js" */

/** @typedef {string | Plan} Objection A reason, or else a plan for the server to refuse with one. */

/** @param {Controls} controls @param {string} verb */
const isListed = (controls, verb) => controls.listed.some((offer) => offer.verb === verb);

/** The verb that a click is most likely for: one that answers the open choice, or else the first. @param {Controls} controls @param {Pick} pick */
function likelyVerb(controls, { verbs = [] }) {
  return verbs.find((verb) => controls.isAsked && isListed(controls, verb)) ?? verbs.at(0);
}

/**
 * A pick is only one of its command's arguments, so the others are borrowed from an offer that was allowed.
 * @param {Controls} controls @param {Pick} pick @param {string} verb @returns {Objection}
 */
function withOtherArguments(controls, pick, verb) {
  const { screen, draft } = controls;
  const isOfVerb = (/** @type {Offer} */ offer) => offer.verb === verb;
  const past = controls.lastOffers.get(verb) ?? [];
  const isTaken = (/** @type {Part} */ { word }) => screen.state.view.pieces.some(({ cells }) => cells.includes(word));
  const offer = draft.candidates().find(isOfVerb) ?? past.find(({ allParts }) => !allParts.some(isTaken)) ?? past.at(0);
  const sorts = screen.piece(pick.word) ? ["held", "piece", "ally", "enemy"] : ["word", "number"];
  const part = offer?.allParts.find(({ sort }) => sorts.includes(sort));
  if (!offer || !part) return t("not-now", { verb: screen.library.verbName(verb) });
  return { command: [verb, offer.piece ?? [], argumentsOf(offer).with(part.argument, pick.word)].flat().join(" ") };
}

/** Why a pick does not serve a verb. @param {Controls} controls @param {Pick} pick @returns {Objection | undefined} */
export function objectionTo(controls, pick, verb = likelyVerb(controls, pick)) {
  if (verb === undefined) return undefined;
  const { screen, draft } = controls;
  if (screen.state.view.choice) return t("choice.refused");
  if ((screen.library.verbs.get(verb)?.sorts.length ?? 0) > 1) return withOtherArguments(controls, pick, verb);
  // Words add up to one argument, and pieces do not.
  const earlier = screen.piece(pick.word)
    ? []
    : draft.picks.filter((each) => each !== pick && !screen.piece(each.word));
  return { command: `${verb} ${[...earlier, pick].map(({ word }) => word).join("+")}` };
}

/**
 * What to tell a player who only points at an item, if anything.
 * @param {Controls} controls @param {Pick} pick @param {boolean} isStack Whether it could be picked twice.
 */
export function doubtAbout(controls, pick, isStack) {
  const verb = likelyVerb(controls, pick);
  if (verb === undefined || !controls.isToPlay) return undefined;
  const { picks } = controls.draft;
  const isSecond = isStack && picks.length === 1 && picks[0].key === pick.key;
  if (controls.draft.candidates(isSecond ? [pick, pick] : [pick], verb).length > 0) return undefined;
  const objection = objectionTo(controls, pick, verb);
  // The server would only say that this is not the time for that verb, or that the argument is unknown.
  const isWorthAsking = (isListed(controls, verb) || !controls.isAsked) && !isSecond;
  return typeof objection === "string" || isWorthAsking ? objection : undefined;
}
