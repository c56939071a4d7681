// A card shown large, with all of its text.

import { openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { pieceCard } from "./cards.js";

/** @import { MatchScreen } from "./screen.js" */

const LONG_PRESS_MS = 500;

/** @param {MatchScreen} screen @param {Element | null | undefined} card An item of a panel. Anything else is ignored. */
export function enlarge(screen, card) {
  if (!(card instanceof HTMLElement) || !card.matches(".enlargeable") || document.querySelector("dialog")) return;
  const piece = screen.piece(card.dataset.piece);
  const face = h("div", { class: card.className, role: "img", "aria-label": card.ariaLabel });
  face.style.cssText = card.style.cssText;
  face.classList.remove("refused");
  face.append(...card.cloneNode(true).childNodes);
  const saysMore = piece && (card.matches(".drawn") || piece.abilities.length + piece.statuses.length > 0);
  openDialog("enlarged", "", face, saysMore && pieceCard(screen.library, piece, []));
}

/** Enlarges the card that has the focus, is pointed at or was picked. @param {MatchScreen} screen */
export function enlargeCurrent(screen) {
  const cards = [":focus-visible", ":hover", '[aria-pressed="true"]'].map((state) =>
    screen.element.querySelector(`.enlargeable${state}`),
  );
  enlarge(screen, cards.find(Boolean));
}

/** The right button enlarges a card, and so does a long press, for which not every browser has an event. @param {MatchScreen} screen */
export function listenForEnlarging(screen) {
  const { element } = screen;
  const cardAt = (/** @type {Event} */ { target }) =>
    target instanceof Element ? target.closest(".enlargeable") : null;
  /** @type {number | undefined} */
  let pressing;
  element.addEventListener("contextmenu", (event) => {
    if (cardAt(event)) event.preventDefault();
    enlarge(screen, cardAt(event));
  });
  element.addEventListener("pointerdown", (event) => {
    clearTimeout(pressing);
    if (event.pointerType !== "mouse") pressing = setTimeout(() => enlarge(screen, cardAt(event)), LONG_PRESS_MS);
  });
  for (const type of ["pointerup", "pointercancel"]) element.addEventListener(type, () => clearTimeout(pressing));
}
