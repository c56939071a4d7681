// What appears over a screen: notices, dialogs, and a mod's errors.

import { classes, h, icon, iconButton, select } from "./dom.js";
import { fileLink } from "./editor.js";
import { chooseLanguage, Refusal } from "./link.js";
import { capitalised, currentLanguage, languageNames, t } from "./text.js";

const NOTICE_MS = 4000;

/** A line that goes away by itself. A new one takes its place. @param {string} text @param {"good" | "bad"} mood */
export function notify(text, mood = "good") {
  document.querySelector(".notice")?.remove();
  const notice = h(
    "div",
    { class: `notice ${mood}`, role: "status", popover: "manual" },
    icon(mood === "good" ? "check" : "danger"),
    capitalised(text),
  );
  document.body.append(notice);
  notice.showPopover();
  setTimeout(() => notice.remove(), NOTICE_MS);
}

/**
 * Opens a dialog, in place of any of the same name. One with a title can be dismissed.
 * @param {string} name @param {string | null} title @param {Child[]} content
 */
export function openDialog(name, title, ...content) {
  closeDialog(name);
  const head =
    title !== null &&
    h(
      "header",
      {},
      h("h2", {}, title),
      iconButton("close", t("close"), () => dialog.close()),
    );
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { class: name, closedby: title === null ? "none" : "any", tabindex: -1, onclose: () => dialog.remove() },
    head,
    content,
  );
  // Not every browser knows `closedby`.
  if (title === null) dialog.addEventListener("cancel", (event) => event.preventDefault());
  document.body.append(dialog);
  dialog.showModal();
  if (!dialog.querySelector("[autofocus]")) dialog.focus();
  return dialog;
}

/** @param {string} name Or nothing, for all. */
export function closeDialog(name = "") {
  for (const dialog of document.querySelectorAll(name ? `dialog.${name}` : "dialog")) {
    if (dialog instanceof HTMLDialogElement) dialog.close();
    dialog.remove();
  }
}

/** @param {string} title @param {string} detail @param {string} yes @returns {Promise<boolean>} */
export function confirmed(title, detail, yes) {
  return new Promise((resolve) => {
    const buttons = h(
      "footer",
      {},
      h("button", { onclick: () => dialog.close() }, t("cancel")),
      h("button", { class: "primary", autofocus: true, onclick: () => dialog.close("yes") }, yes),
    );
    const dialog = openDialog("confirm", title, h("p", {}, detail), buttons);
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

/** @param {() => unknown} redraw Called once the new words have come. */
export const languageSelect = (redraw) =>
  select("language", languageNames(), currentLanguage(), (language) => chooseLanguage(language).then(redraw, complain));

/** @param {Problem} problem */
export function problemCard({ message, help, place, warning }) {
  const line = (/** @type {string} */ text, /** @type {number} */ number) =>
    h("div", classes(number === place?.line && "culprit"), h("span", {}, number), text);
  return h(
    "section",
    classes("problem", warning && "warning"),
    h("h3", {}, message),
    place && h("div", "place", fileLink(place.file, place.line)),
    place &&
      h(
        "pre",
        {},
        place.source.map((text, index) => line(text, place.first + index)),
      ),
    help && h("p", {}, capitalised(help)),
  );
}

/** @param {Problem[]} problems @param {string} advice */
export function showProblems(problems, advice = "") {
  openDialog("problems", t("problems"), problems.map(problemCard), advice && h("p", "muted", advice));
}

/** Tells the player why a request was refused. @param {unknown} error */
export function complain(error) {
  if (!(error instanceof Refusal)) throw error;
  if (error.problems?.some((problem) => problem.place || problem.help)) showProblems(error.problems);
  else if (!error.stale) notify(error.message, "bad");
}
