// The event log, in the player's language.

import { classes, fill, h, seatClass } from "../dom.js";
import { t } from "../text.js";

/** @import { Library } from "./library.js" */

const UNSAID = ["start", "turn_start", "turn_end", "round_end", "asked"];
const MOST_LINES = 400;

export class Log {
  element = h("ol", { class: "log", "aria-live": "polite" });
  /** @type {GameEvent[]} */
  events = [];
  /** @type {View["piles"]} */
  piles = [];
  scrolling = 0;
  /** Every piece that has been seen, since the log outlives them. @type {Map<string, Piece>} */
  pieces = new Map();

  /** @param {() => Library} library */
  constructor(library) {
    this.library = library;
  }

  /** @param {View} view */
  meet(view) {
    this.piles = view.piles;
    for (const piece of view.pieces) this.pieces.set(piece.id, piece);
  }

  /** @param {GameEvent[]} events */
  restart(events) {
    this.events = [];
    fill(this.element);
    // Setting out the pieces is no news.
    const opening = events.findIndex(({ type }) => type === "round_start" || type === "used");
    const isSetup = (/** @type {GameEvent} */ { type }, /** @type {number} */ index) =>
      index < opening && ["spawned", "placed", "status_added"].includes(type);
    for (const [index, event] of events.entries()) if (!isSetup(event, index)) this.add(event);
  }

  /** @param {GameEvent} event */
  add(event) {
    if (UNSAID.includes(event.type)) return;
    const last = this.events.at(-1);
    // A walk is one line.
    if (event.type === "step" && last?.type === "step" && last.piece === event.piece) {
      this.events.pop();
      this.element.lastElementChild?.remove();
    }
    if (this.events.push(event) > MOST_LINES) {
      this.events.shift();
      this.element.firstElementChild?.remove();
    }
    const seat = event.seat ?? this.pieces.get(event.piece ?? "")?.owner;
    this.element.append(
      h(
        "li",
        classes(seatClass(seat), event.type === "round_start" && "round", event.type === "died" && "grave"),
        this.tell(event),
      ),
    );
    // One scroll a frame, since each needs a layout.
    cancelAnimationFrame(this.scrolling);
    this.scrolling = requestAnimationFrame(() => this.element.scrollTo(0, this.element.scrollHeight));
  }

  /** @param {GameEvent} event */
  tell(event) {
    const library = this.library();
    if (event.type === "round_start") return t("round", event);
    /** @param {unknown} value @returns {string} */
    const named = (value) => {
      const piece = this.pieces.get(String(value));
      if (piece) return `${library.name("kind", piece.kind)} ${piece.id}`;
      if (Array.isArray(value)) return value.map(named).join(" ");
      return typeof value === "string"
        ? value
            .split("+")
            .map((word) => library.words.phrase(word))
            .join(", ")
        : String(value);
    };
    const variables = Object.fromEntries(Object.entries(event).map(([key, value]) => [key, named(value)]));
    if (event.type.includes(":"))
      return library.words.defined("event", event.type, "", variables) ?? library.words.phrase(event.text);
    if (event.type === "over") {
      const winners = /** @type {number[]} */ (event.winners ?? []);
      return t(winners.length > 0 ? "ending.won" : "ending.draw", { seats: winners.join(", "), count: winners.length });
    }
    const goal = /** @type {{ pile?: string, seat?: number } | undefined} */ (event.to);
    const pile = this.piles.find(({ id }) => id === goal?.pile);
    if (pile) {
      const piece = this.pieces.has(event.piece ?? "") ? variables.piece : t("log-unseen");
      return t("log-piled", { piece, pile: library.words.name("pile", pile), seat: goal?.seat ?? "none" });
    }
    const isKnown = event.piece === undefined ? event.type === "used" : this.pieces.has(event.piece);
    const goesOnBoard =
      event.to === undefined ? !["step", "placed", "spawned"].includes(event.type) : typeof event.to === "string";
    const details = {
      ...variables,
      piece: variables.piece ?? t("seat", event),
      aimed: event.args ? "yes" : "no",
      ability: library.name("ability", event.ability),
      status: library.name("status", event.status),
    };
    return (
      (isKnown && goesOnBoard && library.words.find(`log-${event.type}`, details)) || library.words.phrase(event.text)
    );
  }
}
