// The event log, in the player's language.

import { classes, fill, h, picture, seatClass } from "../dom.js";
import { t } from "../text.js";

const UNSAID = ["start", "turn_start", "turn_end", "round_end", "asked", "moved"];
const SETUP = [
  "spawned",
  "placed",
  "status_added",
  "terrain_changed",
  "elevation_changed",
  "edge_changed",
  "owner_changed",
];
const MOST_LINES = 400;

export class Log {
  element = h("ol", { class: "log", "aria-live": "polite" });
  /** @type {GameEvent[]} */
  events = [];
  scrolling = 0;
  /** Every piece that has been seen, since the log outlives them. @type {Map<string, PieceView>} */
  pieces = new Map();

  /**
   * @param {(place: string | undefined) => void} light Shows the piece or the cell that a line is about.
   * @param {(name: string) => string | undefined} portrait Finds the own picture of a piece, by its id or its name.
   * @param {(event: GameEvent) => unknown} explain Shows why a line came about.
   */
  constructor(light, portrait, explain) {
    this.explain = explain;
    this.portrait = portrait;
    this.light = light;
    new ResizeObserver(() => this.scroll()).observe(this.element);
  }

  /** @param {View} view */
  meet(view) {
    for (const piece of view.pieces) this.pieces.set(piece.id, piece);
  }

  /** Sets one line apart, or none. @param {GameEvent | undefined} event */
  mark(event) {
    for (const [index, line] of [...this.element.children].entries())
      if (line.classList.toggle("marked", this.events[index].log_index === event?.log_index))
        line.scrollIntoView({ block: "nearest" });
  }

  /** @param {GameEvent[]} events */
  restart(events) {
    this.events = [];
    fill(this.element);
    // Setting out the board and the pieces is no news.
    const opening = events.findIndex(({ type }) => ["round_start", "used", "chose"].includes(type));
    const isSetup = (/** @type {GameEvent} */ { type }, /** @type {number} */ index) =>
      (opening < 0 || index < opening) && SETUP.includes(type);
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
        {
          class: classes(seatClass(seat), event.type === "round_start" && "round", event.type === "died" && "grave"),
          title: t("why"),
          onclick: () => this.explain(event),
          // On a phone, the card of what is lit would push the line from under the finger.
          onpointerenter: ({ pointerType }) =>
            pointerType !== "touch" &&
            this.light([event.piece, event.cell, event.to].find((each) => typeof each === "string")),
          onpointerleave: () => this.light(undefined),
        },
        picture(this.portrait(String(event.piece ?? event.speaker)), "mini"),
        event.type === "round_start" ? t("round", event) : event.text,
      ),
    );
    // One scroll a frame, since each needs a layout.
    cancelAnimationFrame(this.scrolling);
    this.scrolling = requestAnimationFrame(() => this.element.scrollTo(0, this.element.scrollHeight));
  }

  /** Keeps the marked line in sight, or else the last, when the lines wrap anew. */
  scroll() {
    const { element } = this;
    const marked = element.querySelector(".marked");
    if (marked) marked.scrollIntoView({ block: "nearest" });
    else element.scrollTo(0, element.scrollHeight);
  }
}
