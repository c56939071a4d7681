// Showing what has changed in the panels: cards travel to their new places, and counts pulse.

import { pileKey } from "./piles.js";

const TRAVEL_MS = 450;

/** @param {HTMLElement} root */
const itemsOf = (root) => [...root.querySelectorAll(".items > .item")].filter((item) => item instanceof HTMLElement);

/** @param {Element} item */
const countOf = (item) => item.querySelector(":scope > .count");

/** @typedef {{ item: HTMLElement, box: DOMRect, unit: string }} Drawn */

/** Where each piece and each face-down pile is drawn. @param {HTMLElement} root @returns {Map<string, Drawn>} */
function survey(root) {
  const drawn = new Map();
  for (const item of itemsOf(root)) {
    const key = item.dataset.piece ?? item.dataset.pile;
    const box = key && item.getBoundingClientRect();
    if (box && box.width > 0) drawn.set(key, { item, box, unit: `${box.width}px` });
  }
  return drawn;
}

/**
 * A copy flies over the page, since a panel cuts off what leaves it.
 * @param {HTMLElement} root @param {Drawn} card @param {DOMRect} from @param {DOMRect} to @param {KeyframeAnimationOptions} timing
 */
function fly(root, { item, box, unit }, from, to, timing) {
  const copy = document.createElement("div");
  copy.className = `${item.className} flying`;
  copy.ariaHidden = "true";
  copy.style.cssText = item.style.cssText;
  copy.style.setProperty("--unit", unit);
  copy.append(...item.cloneNode(true).childNodes);
  root.append(copy);
  const frame = (/** @type {DOMRect} */ { x, y, width }) => ({ translate: `${x}px ${y}px`, scale: width / box.width });
  const flight = copy.animate([frame(from), frame(to)], timing);
  flight.onfinish = flight.oncancel = () => copy.remove();
  item.animate({ opacity: [0, 0] }, timing);
}

/** Draws the panels anew, and shows what changed. @param {HTMLElement} root @param {() => void} draw @param {GameEvent[]} events @param {number} pace */
export function morph(root, draw, events, pace) {
  for (const copy of root.querySelectorAll(".flying")) copy.remove();
  if (pace === 0) return draw();
  const before = survey(root);
  const counts = new Map(itemsOf(root).map((item) => [item.dataset.key, countOf(item)?.textContent]));
  draw();
  if (counts.size === 0 || root.hidden) return;
  const after = survey(root);
  const timing = { duration: TRAVEL_MS * pace, easing: "ease-out" };
  const moves = Map.groupBy(
    events.filter(({ type }) => type === "placed"),
    ({ piece }) => piece,
  );
  const pileAt = (/** @type {unknown} */ place) => {
    const { pile, seat } = /** @type {{ pile?: string, seat?: number }} */ (place ?? {});
    const key = pileKey(pile ?? "", seat ?? null);
    return (after.get(key) ?? before.get(key))?.box;
  };

  for (const [key, card] of after) {
    if (!card.item.dataset.piece) continue;
    const [was, last] = [before.get(key)?.box, moves.get(key)?.at(-1)];
    const from = was ?? pileAt(last?.from);
    if (from && last) fly(root, card, from, card.box, timing);
    else if (was) card.item.animate({ translate: [`${was.x - card.box.x}px ${was.y - card.box.y}px`, "0 0"] }, timing);
    else card.item.animate({ rotate: ["y 90deg", "y 0deg"] }, timing);
  }
  for (const [key, card] of before) {
    const to = !after.has(key) && pileAt(moves.get(key)?.at(-1)?.to);
    if (to) fly(root, card, card.box, to, timing);
  }
  // An unseen card goes from one face-down pile to another as a back.
  const unseen = new Map(moves.get(undefined)?.map((move) => [JSON.stringify([move.from, move.to]), move]));
  const back = [...before.values()].find(({ item }) => item.dataset.pile);
  for (const move of unseen.values()) {
    const [from, to] = [pileAt(move.from), pileAt(move.to)];
    if (back && from && to) fly(root, back, from, to, timing);
  }
  for (const item of itemsOf(root)) {
    const count = countOf(item);
    if (count && count.textContent !== counts.get(item.dataset.key)) item.animate({ scale: [1, 1.25, 1] }, timing);
  }
}
