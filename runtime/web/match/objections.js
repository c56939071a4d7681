// Why a card or a token of a panel cannot be used.

/** @import { Controls } from "./controls.js" */
/** @import { Pick } from "./draft.js" */

/** @typedef {string | Plan} Objection The game's own reason, or else a plan for the server to refuse with one. */

/** A chip that names verbs is not drawn: it says why its item does not serve them. @param {Item} chip */
export const isReason = (chip) => chip.verbs.length > 0;

/** By verb. @param {Item} item @returns {Record<string, string>} */
export const reasonsOf = (item) =>
  Object.fromEntries(item.chips.flatMap(({ verbs, text }) => (text ? verbs.map((verb) => [verb, text]) : [])));

/** @param {Controls} controls @param {string} verb */
const isListed = (controls, verb) => controls.listed.some((offer) => offer.verb === verb);

/** The verb that a click is most likely for: one that answers the open choice, or else the first. @param {Controls} controls @param {Pick} pick */
function likelyVerb(controls, { verbs = [] }) {
  return verbs.find((verb) => controls.screen.state.view.prompt !== null && isListed(controls, verb)) ?? verbs.at(0);
}

/** Why a pick does not serve a verb. @param {Controls} controls @param {Pick} pick @returns {Objection | undefined} */
export function objectionTo(controls, pick, verb = likelyVerb(controls, pick)) {
  if (verb === undefined) return undefined;
  const { screen, draft } = controls;
  const isOutOfPlace = screen.state.view.prompt !== null && !isListed(controls, verb);
  const reason = !isOutOfPlace && pick.reasons?.[verb];
  if (reason) return screen.library.phrase(reason);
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
  return typeof objection === "string" || (isListed(controls, verb) && !isSecond) ? objection : undefined;
}
