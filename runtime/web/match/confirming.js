// Asking before a command that cannot be taken lightly, as its mod's `presentation.toml` says.

import { confirmed } from "../dialogs.js";
import { t } from "../text.js";
import { planOf } from "./draft.js";

/** @import { Candidate } from "./draft.js" */
/** @import { Library } from "./library.js" */
/** @import { MatchScreen } from "./screen.js" */

/** The board acts at `pointerup`. A dialog that opened at once would take the rest of that press for its own. */
const PRESS_ENDS_MS = 80;

/** @type {typeof confirmed} */
const ask = (...words) => new Promise((resolve) => setTimeout(() => resolve(confirmed(...words)), PRESS_ENDS_MS));

/** The harmful statuses that a command's new pieces would have, each as a sentence. @param {Library} library @param {Forecast} forecast */
export function harmsOf(library, forecast) {
  const gained = forecast.pieces.filter(({ appears }) => appears > 0).flatMap(({ gains }) => Object.keys(gains));
  return library.book.statuses
    .filter(({ name, leaning }) => leaning < 0 && gained.includes(name))
    .map(({ name, description }) => (description ? t("confirm-command.status", { name, description }) : name));
}

/** How a command's mod wants it confirmed, if at all. @param {Library} library @param {Candidate} offer */
export const confirmationOf = (library, { verb }) => library.cue("abilities", library.verbs.get(verb)?.id)?.confirm;

/** Whether the player goes on with such a command. @param {MatchScreen} screen @param {Candidate} offer */
export async function isConfirmed(screen, offer) {
  const { library } = screen;
  const verb = library.verbName(offer.verb);
  if (confirmationOf(library, offer) === "always")
    return ask(t("confirm-command", { verb }), library.verbs.get(offer.verb)?.description ?? "", verb);
  const preview = await screen.controls.foresee(planOf(offer));
  if (!preview) return false;
  const harms = harmsOf(library, preview.forecast);
  return harms.length === 0 || ask(t("confirm-command.harmful"), harms.join(" "), verb);
}
